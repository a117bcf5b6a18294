//! Parses the command-line arguments, and rejects invalid or ambiguous ones.

use super::errors::{
    format_binary_list, format_missing_answer_error, format_standalone_error,
    format_unknown_arg_error, format_unknown_case_error,
};
use super::usage::{EXPLAIN_USAGE, EXTERNAL_USAGE, RUN_USAGE, STRESS_USAGE};
use super::{external, model::Selection};
use crate::text::name::{has_extension, sanitize_name};
use crate::{error::JudgeResult, solution::STANDALONE_BINARY, workspace::Workspace};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const DEFAULT_CASE_COUNT: u64 = 10_000;

pub struct StressArgs {
    pub selection: Selection,
    pub case_count: u64,
    pub seed: u64,
}

/// Parses the arguments after `run`.
pub fn parse_run_args(workspace: &Workspace, args: &[OsString]) -> JudgeResult<Selection> {
    let (selection, rest) = match args {
        [] => return Err(format!("run: missing argument BINARY or FILE.rs\n{RUN_USAGE}")),
        [path, rest @ ..]
            if has_extension(path, "rs") && workspace.resolve_binary(path).is_none() =>
        {
            let mut selection = Selection::default();
            selection.select_standalone_file(path);
            (selection, rest)
        }
        [binary, rest @ ..] => parse_solution_args(workspace, binary, rest)
            .map_err(|error| format!("run: {error}\n{RUN_USAGE}"))?,
    };
    if let Some(arg) = rest.first().map(sanitize_name) {
        return Err(format!(
            "run: unexpected argument '{arg}'; the input is read from stdin\n{RUN_USAGE}"
        ));
    }
    Ok(selection)
}

/// Parses the arguments after `stress`. Two steps call this: `select`, so that an invalid argument
/// is rejected before the build, and `stress`, which is another process and needs COUNT and SEED.
pub fn parse_stress_args(workspace: &Workspace, args: &[OsString]) -> JudgeResult<StressArgs> {
    let format_error = |error: &str| format!("stress: {error}\n{STRESS_USAGE}");
    let [binary, rest @ ..] = args else { return Err(format_error("missing argument BINARY")) };
    let (selection, rest) =
        parse_solution_args(workspace, binary, rest).map_err(|error| format_error(&error))?;
    if let Some(arg) = rest.get(2).map(sanitize_name) {
        return Err(format_error(&format!("unexpected argument '{arg}'")));
    }
    let case_count =
        rest.first().map_or(Ok(DEFAULT_CASE_COUNT), |arg| parse_integer(arg, "COUNT", 1))?;
    let default_seed = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();
    let seed = rest.get(1).map_or(Ok(default_seed.into()), |arg| parse_integer(arg, "SEED", 0))?;
    Ok(StressArgs { selection, case_count, seed })
}

fn parse_integer(arg: &OsStr, name: &str, min: u64) -> JudgeResult<u64> {
    let arg = sanitize_name(arg);
    match arg.parse() {
        Ok(value) if value >= min => Ok(value),
        _ => Err(format!(
            "stress: invalid {name} '{arg}'; expected an integer from {min} to 2^64 - 1"
        )),
    }
}

/// Parses `BINARY [FILE.rs]` from `binary_arg` and `args`, and also returns the rest of `args`.
fn parse_solution_args<'a>(
    workspace: &Workspace,
    binary_arg: &OsStr,
    args: &'a [OsString],
) -> JudgeResult<(Selection, &'a [OsString])> {
    let Some(binary) = workspace.resolve_binary(binary_arg) else {
        let name = sanitize_name(binary_arg);
        return Err(format!("unknown binary '{name}'\n{}", format_binary_list(workspace)));
    };
    let source_override = args.first().filter(|arg| has_extension(arg, "rs")).map(PathBuf::from);
    let rest = &args[usize::from(source_override.is_some())..];
    Ok((Selection { binaries: vec![binary], source_override, ..Selection::default() }, rest))
}

/// Parses the arguments after `explain`, and returns the file name of the case.
pub fn parse_explain_args(workspace: &Workspace, args: &[OsString]) -> JudgeResult<OsString> {
    let error = match args {
        [] => "missing argument CASE".to_string(),
        [arg] => return workspace.resolve_case(arg)?.ok_or_else(|| format_unknown_case_error(arg)),
        [_, arg, ..] => format!("unexpected argument '{}'", sanitize_name(arg)),
    };
    Err(format!("explain: {error}\n{EXPLAIN_USAGE}"))
}

/// Parses a command line that has no subcommand.
pub fn parse_test_args(workspace: &Workspace, args: &[OsString]) -> JudgeResult<Selection> {
    let mut selection = Selection::default();
    for (index, arg) in args.iter().enumerate() {
        let is_source = has_extension(arg, "rs");
        let has_override = selection.source_override.is_some();
        let binary = workspace.resolve_binary(arg).filter(|_| !has_override);
        let follows_binary = index == 1 && selection.binaries.len() == 1 && !has_override;
        // A file in bin/ that has no saved cases can also be a source override.
        let has_cases = binary.as_ref().is_some_and(|name| workspace.answers.contains_key(name));
        if is_source && follows_binary && !has_cases {
            selection.source_override = Some(arg.into());
        } else if let Some(binary) = binary {
            selection.binaries.push(binary);
        } else if let Some(case) = workspace.resolve_case(arg)? {
            selection.saved_cases.push(case);
        } else if is_source && selection.binaries.is_empty() {
            selection.select_standalone_file(arg);
        } else if external::is_input_path(Path::new(arg)) {
            selection.external_inputs.push(arg.into());
        } else {
            return Err(format_unknown_arg_error(workspace, &selection, arg));
        }
    }
    validate_selection(workspace, &selection).map(|()| selection)
}

fn validate_selection(workspace: &Workspace, selection: &Selection) -> JudgeResult<()> {
    let Selection { binaries, source_override, saved_cases, external_inputs } = selection;
    if let Some(source_path) = source_override
        && *binaries == [STANDALONE_BINARY]
        && (external_inputs.is_empty() || !saved_cases.is_empty())
    {
        return Err(format_standalone_error(workspace, source_path));
    }
    if let Some(input) = external_inputs.first().map(sanitize_name)
        && binaries.len() != 1
    {
        return Err(format!(
            "expected one BINARY or FILE.rs for external case '{input}', found {}\n\
             {EXTERNAL_USAGE}",
            binaries.len()
        ));
    }
    if let Some(input) = external_inputs.iter().find(|input| !input.exists()) {
        return Err(format!("input file '{}' does not exist", sanitize_name(input)));
    }
    validate_answers(workspace, selection)
}

/// Each named binary and case must receive a verdict, or it would appear to have passed.
fn validate_answers(workspace: &Workspace, selection: &Selection) -> JudgeResult<()> {
    let Selection { binaries, saved_cases, .. } = selection;
    if binaries.is_empty() || saved_cases.is_empty() {
        return Ok(());
    }
    for case in saved_cases {
        if !binaries.iter().any(|binary| workspace.has_answer(binary, case)) {
            return Err(format_missing_answer_error(&binaries[0], case));
        }
    }
    for binary in binaries {
        if !saved_cases.iter().any(|case| workspace.has_answer(binary, case)) {
            return Err(format_missing_answer_error(binary, &saved_cases[0]));
        }
    }
    Ok(())
}
