//! Prints the limits and the verdicts, and records the failures for the summary. It runs nothing.

pub mod details;

use crate::error::JudgeResult;
use crate::process::scratch::format_scratch_error;
use crate::solution::{Solution, case::Case};
use crate::verdict::{CaseResult, Verdict};
use details::{format_details, format_failure_cause, format_usage};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::{env, fs::File, path::Path, process};

const ANSI_GREEN: u8 = 32;
const ANSI_RED: u8 = 31;

/// A failed write ends the run with exit status 2. A broken pipe prints no error message.
pub fn write_stdout(text: &str) -> JudgeResult<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(2),
        result => result.map_err(|error| format!("cannot write stdout: {error}")),
    }
}

pub fn print_limits(solution: &Solution) -> JudgeResult<()> {
    let suffix = if solution.has_checker { ", with a checker" } else { "" };
    write_stdout(&format!("{}: {}{suffix}\n", solution.format_problem_name(), solution.limits))
}

pub fn print_verdict(solution: &Solution, case: &Case, result: &CaseResult) -> JudgeResult<()> {
    let usage = format_usage(&result.run.usage);
    let mut summary = format!("{usage}  {}", solution.format_case_title(&case.name));
    if let Some(failure) = &result.run.failure {
        summary += &format!(": {}", format_failure_cause(solution, failure));
    }
    let mut report = format_verdict_line(result.verdict, &summary);
    if !result.is_accepted() {
        report += &format_details(case, result);
    }
    write_stdout(&report)
}

/// Prints and records a failure that has no resource usage.
pub fn report_failure(scratch: &Path, verdict: Verdict, message: &str) -> JudgeResult<()> {
    record_failure(scratch, verdict, message)?;
    write_stdout(&format_verdict_line(verdict, message))
}

pub fn record_failure(scratch: &Path, verdict: Verdict, message: &str) -> JudgeResult<()> {
    append_line(&scratch.join("failures"), &format_verdict_line(verdict, message))
}

pub fn record_unjudged(scratch: &Path, message: &str) -> JudgeResult<()> {
    append_line(&scratch.join("unjudged"), &format!("{message}\n"))
}

/// `path` is one of the files from which `run_tests.sh` prints the summary.
fn append_line(path: &Path, line: &str) -> JudgeResult<()> {
    let file = File::options().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(line.as_bytes())).map_err(format_scratch_error)
}

fn format_verdict_line(verdict: Verdict, message: &str) -> String {
    let name = verdict.name();
    if io::stdout().is_terminal() && env::var_os("NO_COLOR").unwrap_or_default().is_empty() {
        let color = if verdict == Verdict::Accepted { ANSI_GREEN } else { ANSI_RED };
        format!("\x1b[{color}m{name:4}\x1b[0m {message}\n")
    } else {
        format!("{name:4} {message}\n")
    }
}
