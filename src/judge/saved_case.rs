//! `judge-case`: judges one case whose input and answer are files.

use crate::process::runner::RunnerOptions;
use crate::report::{self, details::format_details};
use crate::solution::Solution;
use crate::solution::case::{Case, CasePaths, contains_placeholder};
use crate::text::name::{has_extension, sanitize_name};
use crate::verdict::{Verdict, hint, judge_case};
use crate::{error::JudgeResult, status::Status};
use std::path::Path;

pub fn judge_saved_case(
    scratch: &Path,
    solution: &Solution,
    paths: &CasePaths,
) -> JudgeResult<Status> {
    let name = format_case_name(&solution.root, &paths.input);
    let title = solution.format_case_title(&name);
    let report_invalid_case = |cause: &str| {
        report::report_failure(scratch, Verdict::InvalidCase, &format!("{title}: {cause}"))
    };
    let case = match load_case(solution, name, paths) {
        Ok(case) => case,
        Err(cause) => return report_invalid_case(&cause).map(|()| Status::Failed),
    };
    let mut runner = solution.spawn_runner("runner", RunnerOptions::default())?;
    let result = judge_case(&mut runner, solution, &case)?;
    if result.verdict == Verdict::InvalidCase {
        let answer_name = solution.format_path(&paths.answer);
        let cause = format!("the checker reads ANSWER; replace the placeholder in {answer_name}");
        report_invalid_case(&cause)?;
        return report::write_stdout(&format_details(&case, &result)).map(|()| Status::Failed);
    }
    report::print_verdict(solution, &case, &result)?;
    if result.is_accepted() {
        return Ok(Status::Passed);
    }
    report::record_failure(scratch, result.verdict, &title)?;
    let hint = hint::rerun_for_hint(solution, &case.input, &result.run, &result.run.stderr);
    report::write_stdout(&hint).map(|()| Status::Failed)
}

/// Returns NAME for a saved case, and the input path for an external case.
fn format_case_name(root: &Path, input: &Path) -> String {
    match input.strip_prefix(root.join("inputs")) {
        Ok(path) if has_extension(path, "txt") => sanitize_name(path.with_extension("")),
        _ => sanitize_name(input),
    }
}

/// An error is the cause of a FAIL.
fn load_case(solution: &Solution, name: String, paths: &CasePaths) -> Result<Case, String> {
    let (input, answer) = (solution.read_input(paths)?, solution.read_answer(paths)?);
    let answer_name = solution.format_path(&paths.answer);
    match &answer {
        None if !solution.has_checker => {
            Err(format!("missing answer; replace the placeholder in {answer_name}"))
        }
        Some(text) if contains_placeholder(text) => Err(format!(
            "{answer_name} has both an answer and the placeholder; delete the placeholder line"
        )),
        _ => Ok(Case { name, input, answer }),
    }
}
