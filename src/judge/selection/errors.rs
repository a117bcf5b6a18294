//! The error messages that explain an invalid command line.

use super::model::Selection;
use super::usage::{OVERRIDE_USAGE, get_subcommand_usage};
use crate::text::name::{has_extension, sanitize_name, shell_quote};
use crate::workspace::Workspace;
use std::{ffi::OsStr, path::Path};

const MAX_LISTED_BINARIES: usize = 10;

pub fn format_binary_list(workspace: &Workspace) -> String {
    let mut names: Vec<String> = workspace.list_binaries().map(sanitize_name).collect();
    if names.len() > MAX_LISTED_BINARIES {
        let omitted_count = names.len() - MAX_LISTED_BINARIES;
        names.splice(MAX_LISTED_BINARIES.., [format!("and {omitted_count} more")]);
    }
    let list = if names.is_empty() { "none".to_string() } else { names.join(", ") };
    format!("binaries (files directly in bin/): {list}")
}

/// `selection` holds the arguments before `arg`, in a command line that has no subcommand.
pub fn format_unknown_arg_error(
    workspace: &Workspace,
    selection: &Selection,
    arg: &OsStr,
) -> String {
    let name = sanitize_name(arg);
    let source_name = selection.source_override.as_ref().map(sanitize_name);
    if let Some(source_name) = &source_name
        && workspace.resolve_binary(arg).is_some()
    {
        format!(
            "unexpected binary '{name}' after '{source_name}'; \
             expected one BINARY, before FILE.rs\n{OVERRIDE_USAGE}"
        )
    } else if let Some(usage) = get_subcommand_usage(arg) {
        format!("unexpected argument '{name}'; a subcommand must be the first argument\n{usage}")
    } else if has_extension(arg, "rs") {
        format!(
            "unexpected source file '{name}'; \
             expected one FILE.rs, directly after one BINARY\n{OVERRIDE_USAGE}"
        )
    } else if Path::new(arg).exists() {
        format!("'{name}' is not a case; expected an external input to be NAME.in or in/FILE")
    } else if source_name.is_some() {
        format_unknown_case_error(arg)
    } else {
        format!("unknown binary or case '{name}'\n{}", format_binary_list(workspace))
    }
}

pub fn format_unknown_case_error(arg: &OsStr) -> String {
    format!("unknown case '{}'; expected the NAME of a file inputs/NAME.txt", sanitize_name(arg))
}

pub fn format_standalone_error(workspace: &Workspace, source_path: &Path) -> String {
    let path = shell_quote(source_path);
    format!(
        "'{}' is not a binary, so it has no saved cases\n\
         to judge it on a binary's saved cases: ./run_tests.sh BINARY {path} [CASE]...\n\
         to judge it on external cases:         ./run_tests.sh {path} test/*.in\n{}",
        sanitize_name(source_path),
        format_binary_list(workspace)
    )
}

pub fn format_missing_answer_error(binary: &OsStr, file_name: &OsStr) -> String {
    let (binary, name) = (sanitize_name(binary), sanitize_name(file_name));
    format!(
        "binary '{binary}' has no answer for inputs/{name}: expected/{binary}/{name} is missing"
    )
}
