//! Locates an integer overflow, or a panic inside std, by running an input again in the checked
//! build, which has overflow checks and line numbers.
//! A hint never changes a verdict or an exit status, so an error in that run only omits the hint.

use crate::process::runner::{Failure, RunResult, RunnerOptions};
use crate::process::{protocol::Request, resources::MIB};
use crate::solution::Solution;
use crate::text::{excerpt::truncate_middle, normalize_text, split_lines};
use std::fs;

const PANIC_PREFIX: &str = "panicked at";

/// Runs `input` again if `run`, whose stderr is `stderr`, may have a hint. Returns that hint, or an
/// empty string.
pub fn rerun_for_hint(solution: &Solution, input: &[u8], run: &RunResult, stderr: &[u8]) -> String {
    let capture_panic = || capture_checked_panic(solution, input, run);
    let hint = match run.failure {
        None => capture_panic().and_then(|panic| format_overflow_hint(solution, &panic)),
        Some(Failure::Crash(_)) => find_std_panic(solution, &String::from_utf8_lossy(stderr))
            .and_then(|header| format_call_hint(solution, header, &capture_panic()?)),
        Some(Failure::LimitExceeded(..)) => None,
    };
    hint.unwrap_or_default()
}

/// Returns the header of the first panic in `stderr`, if its location is outside the solution.
fn find_std_panic<'a>(solution: &Solution, stderr: &'a str) -> Option<&'a str> {
    // `build.sh` replaces each `=` in the name, which --remap-path-prefix cannot express.
    let suffix = format!(" {}", solution.source_name.replace('=', "?"));
    extract_panic_header(stderr.split_once(PANIC_PREFIX)?.1).filter(|text| !text.ends_with(&suffix))
}

fn format_call_hint(solution: &Solution, header: &str, checked_panic: &str) -> Option<String> {
    if extract_panic_header(checked_panic) != Some(header) {
        // The checked build panicked earlier, so its backtrace is not that of the original panic.
        return format_overflow_hint(solution, checked_panic);
    }
    let location = format_source_line(solution, checked_panic)?;
    Some(format!("  hint: the panic is inside a call at {location}\n"))
}

/// Returns `panic` up to the end of its location's path. Before rustc 1.73, the message is first.
fn extract_panic_header(panic: &str) -> Option<&str> {
    Some(&panic[..panic.find(".rs:")? + ".rs".len()])
}

/// Runs the checked build, and returns its stderr after the first `PANIC_PREFIX`.
fn capture_checked_panic(solution: &Solution, input: &[u8], run: &RunResult) -> Option<String> {
    let options = RunnerOptions { rust_backtrace: Some("1".into()), ..RunnerOptions::default() };
    let mut runner = solution.spawn_runner("hint", options).ok()?;
    // The checks need extra time, and the backtrace needs extra memory.
    let mut limits = run.limits;
    limits.cpu_ms = 2 * limits.cpu_ms + 500;
    limits.memory_bytes += 256 * MIB;
    let run = runner.run_program(Request::new("../checked", limits), input).ok()?;
    Some(String::from_utf8_lossy(&run.stderr).split_once(PANIC_PREFIX)?.1.to_string())
}

fn format_overflow_hint(solution: &Solution, panic: &str) -> Option<String> {
    if !panic.lines().any(|line| line.contains("attempt to ") && line.contains(" with overflow")) {
        return None;
    }
    let location = format_source_line(solution, panic).map(|line| format!(" at {line}"));
    Some(format!("  hint: integer overflow{}\n", location.unwrap_or_default()))
}

/// Formats the first line of the solution that `panic` or its backtrace refers to.
fn format_source_line(solution: &Solution, panic: &str) -> Option<String> {
    let line_number: usize = panic.split_once("<source>:")?.1.split(':').next()?.parse().ok()?;
    let source = normalize_text(fs::read(solution.build_directory.join("source.rs")).ok()?);
    let line = split_lines(&source).nth(line_number.checked_sub(1)?)?;
    let code = truncate_middle(line.trim_ascii_start());
    Some(format!("{}:{line_number}\n    {code}", solution.source_name))
}
