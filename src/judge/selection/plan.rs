//! Expands a selection into cases. Nothing is skipped silently: an input, an answer or a binary
//! that has no counterpart is a failure, or is listed as not judged.

use super::{command::format_command, external, model::Selection};
use crate::text::name::{has_extension, sanitize_name, shell_quote};
use crate::{solution::case::CasePaths, workspace::Workspace};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

#[derive(Default)]
pub struct TestPlan {
    pub cases_by_binary: BTreeMap<OsString, Vec<CasePaths>>,
    /// The message of each FAIL.
    pub failures: Vec<String>,
    /// A message for each input without any answer. It may belong to a binary that is not selected.
    pub unjudged: Vec<String>,
}

impl TestPlan {
    pub fn new(workspace: &Workspace, selection: &Selection) -> TestPlan {
        let mut plan = TestPlan::default();
        for binary in workspace.answers.keys().filter(|binary| selection.includes_binary(binary)) {
            for name in workspace.list_answers(binary).filter(|name| selection.includes_case(name))
            {
                plan.add_case(binary, locate_saved_case(workspace, binary, name));
            }
        }
        for input in &selection.external_inputs {
            let case = locate_external_case(workspace, selection, input);
            plan.add_case(&selection.binaries[0], case);
        }
        if selection.includes_all_cases() {
            plan.failures.extend(find_misplaced_answers(workspace));
            plan.failures.extend(find_binaries_without_cases(workspace, selection));
        }
        let inputs = workspace.inputs.iter().filter(|name| selection.includes_case(name));
        if selection.binaries.is_empty() {
            let has_answer =
                |name: &OsStr| workspace.find_answer_directories(name).next().is_some();
            plan.failures.extend(inputs.filter(|name| !has_answer(name)).map(format_orphan_input));
        } else {
            // An answer whose directory matches no binary was not reported above, so it is ignored.
            let has_answer = |name: &OsStr| {
                workspace.find_answer_directories(name).any(|binary| workspace.has_binary(binary))
            };
            plan.unjudged.extend(inputs.filter(|name| !has_answer(name)).map(format_orphan_input));
        }
        if plan.cases_by_binary.is_empty() && plan.failures.is_empty() {
            plan.failures.push("no cases found in inputs/ and expected/".to_string());
        }
        plan
    }

    fn add_case(&mut self, binary: &OsStr, case: Result<CasePaths, String>) {
        match case {
            Ok(case) => self.cases_by_binary.entry(binary.to_os_string()).or_default().push(case),
            Err(message) => self.failures.push(message),
        }
    }
}

/// Returns the paths of the case whose answer is `expected/binary/file_name`.
fn locate_saved_case(
    workspace: &Workspace,
    binary: &OsStr,
    file_name: &OsStr,
) -> Result<CasePaths, String> {
    let input = Path::new("inputs").join(file_name);
    let answer_name = sanitize_name(Path::new("expected").join(binary).join(file_name));
    if !has_extension(file_name, "txt") {
        Err(format!("{answer_name} has an invalid file name; expected NAME.txt"))
    } else if !workspace.inputs.contains(file_name) {
        Err(format!("{answer_name} has no input: {} is missing", sanitize_name(input)))
    } else if !workspace.has_binary(binary) {
        Err(format!("{answer_name} has no binary: bin/{}.rs is missing", sanitize_name(binary)))
    } else {
        Ok(workspace.case_paths(binary, file_name))
    }
}

fn locate_external_case(
    workspace: &Workspace,
    selection: &Selection,
    input: &Path,
) -> Result<CasePaths, String> {
    if let Some(answer) = external::find_answer_path(input)? {
        return Ok(CasePaths { input: input.into(), answer });
    }
    let candidates = external::list_answer_candidates(input).into_iter().map(sanitize_name);
    let (name, paths) = (sanitize_name(input), Vec::from_iter(candidates).join(" or "));
    let run_args = [vec!["run".into()], selection.list_solution_args()].concat();
    let command =
        format!("{} < {}", format_command(&workspace.root, &run_args), shell_quote(input));
    Err(format!("{name} has no answer; expected {paths}; to run it without one: {command}"))
}

fn format_orphan_input(file_name: &OsString) -> String {
    let name = sanitize_name(file_name);
    format!("inputs/{name} has no answer; a case is inputs/NAME.txt with expected/BINARY/NAME.txt")
}

/// Returns a message for each file directly in `expected/`. Each could belong to any binary.
fn find_misplaced_answers(workspace: &Workspace) -> Vec<String> {
    let is_file = |name: &&OsString| !workspace.root.join("expected").join(name).is_dir();
    let names = workspace.answers.keys().filter(is_file).map(sanitize_name);
    names.map(|name| format!("expected/{name} is misplaced; move it to expected/BINARY/")).collect()
}

fn find_binaries_without_cases(workspace: &Workspace, selection: &Selection) -> Vec<String> {
    let mut messages = Vec::new();
    for binary in workspace.list_binaries() {
        let has_case = workspace.list_answers(binary).any(|answer| has_extension(answer, "txt"));
        if selection.includes_binary(binary) && !has_case {
            let name = sanitize_name(binary);
            messages.push(format!(
                "bin/{name}.rs has no case; create expected/{name}/NAME.txt for inputs/NAME.txt"
            ));
        }
    }
    messages
}
