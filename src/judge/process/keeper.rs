//! The keeper spawns programs for a `Runner`, and kills each one that exceeds a limit.
//!
//! It is a separate process for two reasons. Linux includes a parent's memory in its child's peak,
//! so the parent must never load a case. And the keeper outlives a core that is interrupted,
//! stopped or killed, so no program runs unsupervised.
//!
//! Its stdin is a socket, on which it answers each `Request` with a `Reply` or an error message.
//! A program's streams are the files `input`, `stdout` and `stderr` in the working directory.
//! The main thread waits for the program to exit, and a watchdog thread enforces its limits.

use super::protocol::{Reply, Request};
use super::resources::{ResourceLimits, ResourceUsage};
use super::scratch::{check_disk_space, format_scratch_error};
use super::sys::{self, ProcessSample};
use crate::error::JudgeResult;
use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ffi::OsStr, path::Path, thread, time::Duration};

const POLL_INTERVAL_MS: u64 = 10;

struct Program {
    child: Child,
    limits: ResourceLimits,
    /// The usage at the last sample, or the error for which the watchdog killed `child`.
    usage: JudgeResult<ResourceUsage>,
}

/// A `Child` must leave this mutex to be reaped, so the watchdog never signals a reaped process.
fn lock_current_program() -> MutexGuard<'static, Option<Program>> {
    static CURRENT_PROGRAM: Mutex<Option<Program>> = Mutex::new(None);
    CURRENT_PROGRAM.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `stack_bytes` is the stack size of each program. macOS uses the size that the linker set.
pub fn serve_requests(stack_bytes: &OsStr) -> io::Result<()> {
    let core_pid = parent_id();
    sys::detach_from_terminal()?;
    sys::disable_huge_pages();
    sys::set_soft_limit(sys::RLIMIT_CORE, 0)?;
    let stack_bytes = stack_bytes.to_string_lossy().parse().map_err(io::Error::other)?;
    sys::set_soft_limit(sys::RLIMIT_STACK, stack_bytes)?;
    thread::Builder::new().spawn(move || run_watchdog(core_pid))?;
    let mut socket = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    for request in io::stdin().lines() {
        let reply = handle_request(&request?).unwrap_or_else(|message| message);
        socket.write_all((reply + "\n").as_bytes())?;
    }
    Ok(())
}

fn handle_request(request: &str) -> JudgeResult<String> {
    let Request { limits, has_probe, command } =
        Request::decode(request).ok_or_else(|| format!("malformed keeper request {request:?}"))?;
    let probe = has_probe.then(create_probe).transpose();
    let probe = probe.map_err(|error| format!("cannot create a pipe: {error}"))?;
    let child = spawn_process(command, probe.as_ref())
        .map_err(|error| format!("cannot start '{command}' in TMPDIR: {error}"))?;
    let pid = child.id();
    *lock_current_program() = Some(Program { child, limits, usage: Ok(ResourceUsage::default()) });
    let wait_result = sys::wait_for_exit(pid);
    let Program { child, usage, .. } = lock_current_program().take().expect("it was just set");
    sys::kill_process_group(&child); // Also after a normal exit, to kill its descendants.
    let (status, sample) = wait_result
        .and(sys::reap_child(child))
        .map_err(|error| format!("cannot wait for '{command}': {error}"))?;
    let usage = update_usage(usage?, &sample)?;
    let is_probe_consumed = probe.is_some_and(|mut pipe| matches!(pipe.read(&mut [0]), Ok(0)));
    Ok(Reply { usage, status, is_probe_consumed }.encode())
}

/// Returns a pipe that holds one byte. Its write end is closed, so no read of it blocks.
fn create_probe() -> io::Result<PipeReader> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(b"\n")?;
    sys::duplicate_inheritable(reader.as_fd()).map(PipeReader::from)
}

fn spawn_process(command: &str, probe: Option<&PipeReader>) -> io::Result<Child> {
    let argv: Vec<&str> = command.split(' ').collect();
    let probe_path = probe.map(|pipe| format!("/dev/fd/{}", pipe.as_raw_fd()));
    let mut command = Command::new(argv[0]);
    command.args(&argv[1..]).args(probe_path).stdin(File::open("input")?).process_group(0).spawn()
}

/// Never returns, and must not panic, or the program would run without limits. On an error it kills
/// the program, and stores the error in `usage`.
fn run_watchdog(core_pid: u32) {
    loop {
        thread::sleep(Duration::from_millis(POLL_INTERVAL_MS));
        let Some(Program { child, limits, usage }) = &mut *lock_current_program() else { continue };
        let Ok(previous_usage) = *usage else { continue }; // `child` is already killed.
        *usage = poll_usage(child, previous_usage, core_pid);
        let must_kill = match usage {
            Ok(usage) => usage.find_exceeded_limit(limits).is_some(),
            Err(_) => true,
        };
        if must_kill {
            sys::kill_process_group(child);
        }
    }
}

/// Samples `child`, and returns its usage one poll interval after `usage`.
fn poll_usage(
    child: &Child,
    mut usage: ResourceUsage,
    core_pid: u32,
) -> JudgeResult<ResourceUsage> {
    if parent_id() != core_pid {
        return Err("the core exited".to_string());
    }
    let sample = sys::sample_process(child.id()).unwrap_or_default();
    if !sample.is_runnable {
        usage.idle_ms += POLL_INTERVAL_MS;
    }
    update_usage(usage, &sample)
}

/// Fails on a full disk, which could make a correct program crash or lose output.
fn update_usage(usage: ResourceUsage, sample: &ProcessSample) -> JudgeResult<ResourceUsage> {
    check_disk_space(Path::new("."))?;
    let get_file_size =
        |path: &str| fs::metadata(path).map(|file| file.len()).map_err(format_scratch_error);
    Ok(ResourceUsage {
        cpu_ms: usage.cpu_ms.max(sample.cpu_ms),
        idle_ms: usage.idle_ms,
        memory_bytes: usage.memory_bytes.max(sample.resident_bytes),
        stdout_bytes: get_file_size("stdout")?,
        stderr_bytes: get_file_size("stderr")?,
    })
}
