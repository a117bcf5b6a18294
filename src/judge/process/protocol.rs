//! The messages between a `Runner` and its keeper. Each is one line of space-separated fields.

use super::resources::{ResourceLimits, ResourceUsage};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub struct Request<'a> {
    pub limits: ResourceLimits,
    /// Whether to append the argument `/dev/fd/N`, the *probe*: a pipe that holds one byte.
    pub has_probe: bool,
    /// An executable and its arguments, separated by spaces. It never contains user text.
    pub command: &'a str,
}

pub struct Reply {
    pub usage: ResourceUsage,
    pub status: ExitStatus,
    pub is_probe_consumed: bool,
}

pub fn encode_request(Request { limits, has_probe, command }: &Request<'_>) -> String {
    let ResourceLimits { cpu_ms, idle_ms, memory_bytes, stdout_bytes, stderr_bytes, stack_bytes } =
        limits;
    format!(
        "{cpu_ms} {idle_ms} {memory_bytes} {stdout_bytes} {stderr_bytes} {stack_bytes} \
         {has_probe} {command}"
    )
}

pub fn decode_request(mut line: &str) -> Option<Request<'_>> {
    let limits = ResourceLimits {
        cpu_ms: take_field(&mut line)?,
        idle_ms: take_field(&mut line)?,
        memory_bytes: take_field(&mut line)?,
        stdout_bytes: take_field(&mut line)?,
        stderr_bytes: take_field(&mut line)?,
        stack_bytes: take_field(&mut line)?,
    };
    Some(Request { limits, has_probe: take_field(&mut line)?, command: line })
}

pub fn encode_reply(Reply { usage, status, is_probe_consumed }: &Reply) -> String {
    let ResourceUsage { cpu_ms, idle_ms, memory_bytes, stdout_bytes, stderr_bytes } = usage;
    let wait_status = status.into_raw();
    format!(
        "{cpu_ms} {idle_ms} {memory_bytes} {stdout_bytes} {stderr_bytes} \
         {wait_status} {is_probe_consumed}"
    )
}

pub fn decode_reply(mut line: &str) -> Option<Reply> {
    let usage = ResourceUsage {
        cpu_ms: take_field(&mut line)?,
        idle_ms: take_field(&mut line)?,
        memory_bytes: take_field(&mut line)?,
        stdout_bytes: take_field(&mut line)?,
        stderr_bytes: take_field(&mut line)?,
    };
    let status = ExitStatus::from_raw(take_field(&mut line)?);
    Some(Reply { usage, status, is_probe_consumed: line.parse().ok()? })
}

/// Parses the first field of `line`, and advances `line` past it and its trailing space.
fn take_field<T: std::str::FromStr>(line: &mut &str) -> Option<T> {
    let (field, rest) = line.split_once(' ')?;
    *line = rest;
    field.parse().ok()
}
