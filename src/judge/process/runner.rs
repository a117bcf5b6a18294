//! The keeper's client: it sends a request, and collects the program's output.

use super::protocol::{Reply, Request};
use super::resources::{KIB, MIB, Resource, ResourceLimits, ResourceUsage};
use super::scratch::{ensure_directory, format_scratch_error};
use crate::error::JudgeResult;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::{env, ffi::OsString, net::Shutdown};

pub struct RunResult {
    pub limits: ResourceLimits,
    pub usage: ResourceUsage,
    pub failure: Option<Failure>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub is_probe_consumed: bool,
}

#[derive(Clone, Copy)]
pub enum Failure {
    LimitExceeded(Resource, ResourceLimits),
    /// A signal or a non-zero exit status.
    Crash(ExitStatus),
}

impl Failure {
    pub fn format_cause(&self) -> String {
        let (resource, limits) = match self {
            Failure::Crash(status) => return status.to_string().replace(':', ""),
            Failure::LimitExceeded(resource, limits) => (resource, limits),
        };
        let (name, limit) = match resource {
            Resource::Memory => ("memory", format!("{} MB", limits.memory_bytes / MIB)),
            Resource::Stdout => ("stdout", format_size(limits.stdout_bytes)),
            Resource::Stderr => ("stderr", format_size(limits.stderr_bytes)),
            Resource::CpuTime => ("CPU time", format!("{} ms", limits.cpu_ms)),
            Resource::IdleTime => ("idle time", format!("{} s", limits.idle_ms / 1000)),
        };
        format!("exceeded the {name} limit of {limit}")
    }
}

fn format_size(bytes: u64) -> String {
    if bytes < 64 * MIB { format!("{} KiB", bytes / KIB) } else { format!("{} MiB", bytes / MIB) }
}

#[derive(Default)]
pub struct RunnerOptions {
    /// Whether stderr is redirected to stdout, which preserves the order of the writes.
    pub is_stderr_merged: bool,
    /// The value of RUST_BACKTRACE for the programs. `None` disables backtraces.
    pub rust_backtrace: Option<OsString>,
}

/// Runs one program at a time, with its own keeper and its own working directory.
pub struct Runner {
    directory: PathBuf,
    keeper: Child,
    socket: UnixStream,
    stdout: File,
    stderr: File,
}

impl Runner {
    /// `directory` is the programs' working directory. Concurrent runners need different ones.
    pub fn spawn(directory: PathBuf, stack_bytes: u64, options: RunnerOptions) -> io::Result<Self> {
        ensure_directory(&directory)?;
        let stdout = open_file(&directory.join("stdout"))?;
        let stderr = open_file(&directory.join("stderr"))?;
        let stderr_target = if options.is_stderr_merged { &stdout } else { &stderr };
        let (socket, keeper_socket) = UnixStream::pair()?;
        let keeper = Command::new(env::current_exe()?)
            .args(["keeper", &stack_bytes.to_string()])
            .current_dir(&directory)
            .env("RUST_BACKTRACE", options.rust_backtrace.unwrap_or("0".into()))
            .env_remove("RUST_MIN_STACK") // A thread has the default stack, as on an online judge.
            .stdin(OwnedFd::from(keeper_socket))
            .stdout(stdout.try_clone()?)
            .stderr(stderr_target.try_clone()?)
            .spawn()?;
        Ok(Runner { directory, keeper, socket, stdout, stderr })
    }

    /// Writes a file in the working directory. Truncation is slow, so it is done only if needed,
    /// and after the write: ext4 flushes a file to disk if it was truncated to zero first.
    pub fn write_file(&self, name: &str, contents: &[u8]) -> JudgeResult<()> {
        let result = open_file(&self.directory.join(name)).and_then(|mut file| {
            file.write_all(contents)?;
            let length = contents.len() as u64;
            if file.metadata()?.len() > length { file.set_len(length) } else { Ok(()) }
        });
        result.map_err(format_scratch_error)
    }

    /// `input` is the program's stdin, and also its file `input`.
    pub fn run_program(&mut self, request: Request<'_>, input: &[u8]) -> JudgeResult<RunResult> {
        self.write_file("input", input)?;
        let limits = request.limits;
        let reply = self.send_request(&(request.encode() + "\n"));
        let stdout =
            drain_file(&mut self.stdout, limits.stdout_bytes).map_err(format_scratch_error)?;
        let stderr =
            drain_file(&mut self.stderr, limits.stderr_bytes).map_err(format_scratch_error)?;
        let Some(reply) = reply else {
            let stderr = String::from_utf8_lossy(&stderr);
            return Err(format!("the keeper exited unexpectedly; stderr: {stderr:.200?}"));
        };
        let Reply { usage, status, is_probe_consumed } = Reply::decode(&reply).ok_or(&reply)?;
        let failure = match usage.find_exceeded_limit(&limits) {
            Some(resource) => Some(Failure::LimitExceeded(resource, limits)),
            None if status.success() => None,
            None => Some(Failure::Crash(status)),
        };
        Ok(RunResult { limits, usage, failure, stdout, stderr, is_probe_consumed })
    }

    /// Returns the reply, or `None` if the keeper has exited.
    fn send_request(&mut self, request: &str) -> Option<String> {
        self.socket.write_all(request.as_bytes()).ok()?;
        BufReader::new(&self.socket).lines().next()?.ok()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write); // The keeper exits at EOF.
        let _ = self.keeper.wait();
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Returns the first `max_bytes` of `file`, and truncates it for the next program.
fn drain_file(file: &mut File, max_bytes: u64) -> io::Result<Vec<u8>> {
    // A growing buffer would make glibc trim and regrow the heap on every large case.
    let mut contents = Vec::with_capacity(file.metadata()?.len().min(max_bytes) as usize);
    file.rewind()?;
    if file.take(max_bytes).read_to_end(&mut contents)? > 0 {
        file.set_len(0)?;
        file.rewind()?;
    }
    Ok(contents)
}
