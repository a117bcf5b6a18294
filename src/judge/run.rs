//! `run`: runs a solution on stdin, with no answer, under the problem's limits and stack size.

use crate::process::protocol::Request;
use crate::process::runner::{Failure, RunResult, RunnerOptions};
use crate::report::details::{format_failure_cause, format_usage};
use crate::verdict::{Verdict, hint};
use crate::{case_file::read_case_stream, text::normalize_input};
use crate::{error::JudgeResult, solution::Solution, status::Status};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::{env, ffi::OsString, fs::File};

/// The output is forwarded after the program exits, so a slow terminal or pager cannot cause a TLE.
pub fn run_solution(solution: &Solution) -> JudgeResult<Status> {
    if io::stdin().is_terminal() {
        eprintln!("Reading the input from stdin. Press Ctrl-D to end it.");
    }
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    let input = normalize_input(read_case_stream(stdin, "stdin")?);

    // On one terminal, or after `2>&1`, the two streams stay interleaved in order.
    let is_stderr_merged = get_file_id(io::stdout().as_fd()) == get_file_id(io::stderr().as_fd());
    let run = run_with_backtrace(solution, &input, is_stderr_merged)?;
    forward_output(io::stdout(), "stdout", &run.stdout)?;
    forward_output(io::stderr(), "stderr", &run.stderr)?;

    let stderr = if is_stderr_merged { &run.stdout } else { &run.stderr };
    let hint = hint::rerun_for_hint(solution, &input, &run, stderr);
    let (label, detail) = match &run.failure {
        Some(failure) => (Verdict::from(failure).name(), format_failure_cause(solution, failure)),
        None => ("ran", format!("within {}", solution.limits)),
    };
    let newline = if stderr.last().is_none_or(|&byte| byte == b'\n') { "" } else { "\n" };
    let usage = format_usage(&run.usage);
    let summary = format!("{newline}{hint}{label:4} {usage}  {}: {detail}\n", solution.title);
    forward_output(io::stderr(), "stderr", summary.as_bytes())?;
    Ok(if run.failure.is_none() { Status::Passed } else { Status::Failed })
}

/// Runs the solution with the user's RUST_BACKTRACE. Printing a backtrace takes time and memory, so
/// if a limit is then exceeded, a second run without it decides the verdict.
fn run_with_backtrace(
    solution: &Solution,
    input: &[u8],
    is_stderr_merged: bool,
) -> JudgeResult<RunResult> {
    let run_program = |rust_backtrace: Option<OsString>| {
        let options = RunnerOptions { is_stderr_merged, rust_backtrace };
        let request = Request::new("../program", solution.limits.solution_limits());
        solution.spawn_runner("runner", options)?.run_program(request, input)
    };
    let run = run_program(env::var_os("RUST_BACKTRACE"))?;
    let has_backtrace =
        |output: &[u8]| String::from_utf8_lossy(output).contains("stack backtrace:");
    let is_over_limit = matches!(run.failure, Some(Failure::LimitExceeded(..)));
    if !(is_over_limit && (has_backtrace(&run.stdout) || has_backtrace(&run.stderr))) {
        return Ok(run);
    }
    let second_run = run_program(None)?;
    Ok(match second_run.failure {
        Some(_) => RunResult { stdout: run.stdout, stderr: run.stderr, ..second_run },
        None => second_run, // The solution recovered from the panic, and this output is complete.
    })
}

/// A broken pipe, as after `| head`, is not an error.
fn forward_output(mut stream: impl Write, name: &str, output: &[u8]) -> JudgeResult<()> {
    match stream.write_all(output).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write {name}: {error}"))
        }
        _ => Ok(()),
    }
}

/// Returns the device and inode numbers of `stream`.
fn get_file_id(stream: BorrowedFd<'_>) -> Option<(u64, u64)> {
    let metadata = File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}
