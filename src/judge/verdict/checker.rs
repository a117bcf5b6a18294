//! Runs a problem's checker on an output. Its exit status decides between AC and WA, unless it
//! reads ANSWER and the case has no answer. A signal or an exceeded limit is an error.
//!
//! To detect that read, ANSWER is then the keeper's probe. On Linux and on macOS (see fd(4)),
//! opening `/dev/fd/N` gives the same pipe, also in a child process that inherits the descriptor,
//! and `is_file` is false for it.

use super::Verdict;
use crate::error::JudgeResult;
use crate::process::protocol::Request;
use crate::process::runner::{Failure, RunResult, Runner};
use crate::solution::{Solution, case::Case, helper::Helper};
use crate::text::excerpt::{format_head, format_log};
use crate::text::is_blank;

const ANSWER_REJECTED_NOTE: &str = "  note: the checker also rejected the answer file as OUTPUT; \
     that is normal for a partial answer\n";

/// Returns the verdict and its report.
pub fn check_output(
    runner: &mut Runner,
    solution: &Solution,
    case: &Case,
    output: &[u8],
) -> JudgeResult<(Verdict, String)> {
    let run = run_checker(runner, solution, case, output)?;
    if run.is_probe_consumed {
        // The checker's status and message are based on a blank answer, so they are meaningless.
        return Ok((Verdict::InvalidCase, format_head("output", output)));
    }
    let Some(failure) = run.failure else { return Ok((Verdict::Accepted, String::new())) };
    let mut message = [run.stdout, run.stderr].concat();
    if !matches!(failure, Failure::Crash(status) if status.code().is_some()) {
        let (path, cause) = (solution.format_helper_path(Helper::Checker), failure.format_cause());
        let details = format_head("input", &case.input) + &format_log("checker", &message);
        return Err(format!("{path} failed: {cause}\n{details}"));
    }
    if is_blank(&message) {
        message = format!("{}, with no message", failure.format_cause()).into();
    }
    let mut report = format_head("output", output) + &format_log("checker", &message);
    // This second run only adds a note, so an error in it does not change the verdict.
    if let Some(answer) = &case.answer
        && !run_checker(runner, solution, case, answer).is_ok_and(|run| run.failure.is_none())
    {
        report += ANSWER_REJECTED_NOTE;
    }
    Ok((Verdict::WrongAnswer, report))
}

fn run_checker(
    runner: &mut Runner,
    solution: &Solution,
    case: &Case,
    output: &[u8],
) -> JudgeResult<RunResult> {
    runner.write_file("output", output)?;
    if let Some(answer) = &case.answer {
        runner.write_file("answer", answer)?;
    }
    let has_probe = case.answer.is_none();
    let command =
        if has_probe { "../checker input output" } else { "../checker input output answer" };
    let limits = solution.limits.helper_limits();
    runner.run_program(Request { command, limits, has_probe }, &case.input)
}
