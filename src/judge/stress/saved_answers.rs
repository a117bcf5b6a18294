//! Runs the brute force on saved cases, before a stress test. It replaces each placeholder, and
//! warns of each `stress_` answer that it contradicts.

use super::atomic_file::StagedFile;
use super::generator::run_helper;
use super::save::{STRESS_CASE_PREFIX, find_answer_conflict};
use crate::process::runner::{Runner, RunnerOptions};
use crate::solution::{Solution, case::CasePaths, helper::Helper};
use crate::{error::JudgeResult, report::write_stdout, text::is_blank, workspace::Workspace};

/// A failure on a saved case is only a warning, so that an old case cannot block a stress test.
pub fn review_saved_answers(workspace: &Workspace, solution: &Solution) -> JudgeResult<()> {
    let mut runner = solution.spawn_runner("runner", RunnerOptions::default())?;
    for paths in workspace.list_regular_cases(&solution.binary) {
        match review_answer(&mut runner, solution, &paths) {
            Ok(message) => write_stdout(&message.unwrap_or_default())?,
            Err(error) => write_stdout(&format!("warning: {}\n", error.trim_end()))?,
        }
    }
    Ok(())
}

/// Returns the line to print, if there is one.
fn review_answer(
    runner: &mut Runner,
    solution: &Solution,
    paths: &CasePaths,
) -> JudgeResult<Option<String>> {
    let path = solution.format_path(&paths.answer);
    let file_name = paths.answer.file_name().unwrap_or_default();
    let is_stress_case = file_name.as_encoded_bytes().starts_with(STRESS_CASE_PREFIX.as_bytes());
    let mut run_brute_force = || {
        let (input, input_name) = (solution.read_input(paths)?, solution.format_path(&paths.input));
        run_helper(runner, solution, Helper::BruteForce, "", &input, &input_name)
    };
    match solution.read_answer(paths)? {
        None => {
            let answer = run_brute_force()?;
            if is_blank(&answer) {
                let cause = "the brute force's output is blank";
                return Err(format!("{path} keeps its placeholder: {cause}"));
            }
            let result = StagedFile::create(&paths.answer, &answer).and_then(StagedFile::commit);
            result.map_err(|error| format!("cannot write {path}: {error}"))?;
            Ok(Some(format!("replaced the placeholder in {path} with the brute force's output\n")))
        }
        Some(answer) if is_stress_case && !solution.has_checker => {
            Ok(find_answer_conflict(solution, paths, &answer, &run_brute_force()?))
        }
        Some(_) => Ok(None),
    }
}
