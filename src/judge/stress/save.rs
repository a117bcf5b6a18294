//! Saves the failed case of a stress test. It overwrites nothing, and leaves no partial file.

use super::atomic_file::StagedFile;
use crate::solution::case::{Case, CasePaths, PLACEHOLDER_ANSWER};
use crate::solution::{Solution, helper::Helper};
use crate::text::is_blank;
use crate::workspace::Workspace;
use crate::{error::JudgeResult, verdict::diff::compare_output};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;

/// The file name of every case that `stress` saves starts with this.
pub const STRESS_CASE_PREFIX: &str = "stress_";

pub struct SavedCase {
    pub paths: CasePaths,
    /// The lines to print.
    pub message: String,
}

pub fn save_case(solution: &Solution, case: &Case) -> JudgeResult<SavedCase> {
    let workspace = Workspace::scan(&solution.root);
    let has_same_input =
        |paths: &CasePaths| solution.read_input(paths).is_ok_and(|input| input == case.input);
    if let Some(paths) = workspace.list_regular_cases(&solution.binary).find(has_same_input) {
        return Ok(SavedCase { message: describe_existing_case(solution, case, &paths)?, paths });
    }

    let mut number = 1;
    let paths = loop {
        let mut file_name = OsString::from(STRESS_CASE_PREFIX);
        file_name.extend([solution.binary.clone(), format!("_{number}.txt").into()]);
        if !workspace.has_case(&file_name) {
            break workspace.case_paths(&solution.binary, &file_name);
        }
        number += 1;
    };
    let answer = case.answer.as_deref();
    let answer_contents = answer.unwrap_or(PLACEHOLDER_ANSWER.as_bytes());
    write_case(&paths, &case.input, answer_contents).map_err(|error| {
        let (input, answer) =
            (solution.format_path(&paths.input), solution.format_path(&paths.answer));
        format!("cannot write {input} and {answer}: {error}")
    })?;
    Ok(SavedCase { message: format_saved_paths(solution, &paths, answer), paths })
}

/// Both files are complete before either is visible. The answer appears last, and without it the
/// case is a FAIL, so an interruption cannot cause a wrong verdict.
fn write_case(paths: &CasePaths, input: &[u8], answer: &[u8]) -> io::Result<()> {
    for directory in [&paths.input, &paths.answer].into_iter().filter_map(|path| path.parent()) {
        fs::create_dir_all(directory)?;
    }
    let staged_input = StagedFile::create(&paths.input, input)?;
    let staged_answer = StagedFile::create(&paths.answer, answer)?;
    File::create_new(&paths.input)?; // Fails if a concurrent stress test has taken the name.
    let result = staged_input.commit().and_then(|()| staged_answer.commit());
    result.or_else(|error| fs::remove_file(&paths.input).and(Err(error)))
}

/// The input of `case` is already saved at `paths`.
fn describe_existing_case(
    solution: &Solution,
    case: &Case,
    paths: &CasePaths,
) -> JudgeResult<String> {
    let saved_answer = solution.read_answer(paths)?;
    let mut message =
        format!("already {}", format_saved_paths(solution, paths, saved_answer.as_deref()));
    if let (Some(saved_answer), Some(new_answer)) = (&saved_answer, &case.answer)
        && !solution.has_checker
    {
        message.extend(find_answer_conflict(solution, paths, saved_answer, new_answer));
    }
    Ok(message)
}

/// Returns a warning if `saved_answer` differs from `new_answer`. With a checker, both may be
/// correct, so the caller must not compare them.
pub fn find_answer_conflict(
    solution: &Solution,
    paths: &CasePaths,
    saved_answer: &[u8],
    new_answer: &[u8],
) -> Option<String> {
    compare_output(saved_answer, new_answer, solution.limits.tolerance)?;
    let uses_brute_force = solution.has_helper(Helper::BruteForce);
    let solver = if uses_brute_force { "brute force" } else { "reference solver" };
    let path = solution.format_path(&paths.answer);
    let remedy = "correct the file, or delete it and its input";
    Some(format!("warning: {path} differs from the {solver}'s output; {remedy}\n"))
}

/// Includes the answer path, since an incorrect brute force leaves an incorrect answer there.
fn format_saved_paths(solution: &Solution, paths: &CasePaths, answer: Option<&[u8]>) -> String {
    let description = match answer {
        None => "the placeholder",
        Some(answer) if is_blank(answer) => "an empty answer",
        Some(_) => "its answer",
    };
    let (input, answer) = (solution.format_path(&paths.input), solution.format_path(&paths.answer));
    format!("saved as {input}, with {description} in {answer}\n")
}
