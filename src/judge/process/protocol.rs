//! The messages between a `Runner` and its keeper. Each is one line of space-separated fields.

use super::resources::{ResourceLimits, ResourceUsage};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub struct Request<'a> {
    /// An executable and its arguments, separated by spaces. It never contains user text.
    pub command: &'a str,
    pub limits: ResourceLimits,
    /// Whether to append the argument `/dev/fd/N`, the *probe*: a pipe that holds one byte.
    pub has_probe: bool,
}

pub struct Reply {
    pub usage: ResourceUsage,
    pub status: ExitStatus,
    pub is_probe_consumed: bool,
}

impl<'a> Request<'a> {
    pub fn new(command: &'a str, limits: ResourceLimits) -> Request<'a> {
        Request { command, limits, has_probe: false }
    }

    pub fn decode(mut line: &'a str) -> Option<Request<'a>> {
        let (limits, has_probe) = (take_resources(&mut line)?, take_field(&mut line)?);
        Some(Request { command: line, limits, has_probe })
    }

    pub fn encode(&self) -> String {
        format!("{} {} {}", encode_resources(self.limits), self.has_probe, self.command)
    }
}

impl Reply {
    pub fn decode(mut line: &str) -> Option<Reply> {
        let usage = take_resources(&mut line)?;
        let status = ExitStatus::from_raw(take_field(&mut line)?);
        Some(Reply { usage, status, is_probe_consumed: line.parse().ok()? })
    }

    pub fn encode(&self) -> String {
        let wait_status = self.status.into_raw();
        format!("{} {wait_status} {}", encode_resources(self.usage), self.is_probe_consumed)
    }
}

fn encode_resources(resources: ResourceUsage) -> String {
    let ResourceUsage { cpu_ms, idle_ms, memory_bytes, stdout_bytes, stderr_bytes } = resources;
    format!("{cpu_ms} {idle_ms} {memory_bytes} {stdout_bytes} {stderr_bytes}")
}

fn take_resources(line: &mut &str) -> Option<ResourceUsage> {
    Some(ResourceUsage {
        cpu_ms: take_field(line)?,
        idle_ms: take_field(line)?,
        memory_bytes: take_field(line)?,
        stdout_bytes: take_field(line)?,
        stderr_bytes: take_field(line)?,
    })
}

/// Parses the first field of `line`, and advances `line` past it and its trailing space.
fn take_field<T: std::str::FromStr>(line: &mut &str) -> Option<T> {
    let (field, rest) = line.split_once(' ')?;
    *line = rest;
    field.parse().ok()
}
