//! Formats a command that the user can paste into the shell from which the judge was started.

use super::args::parse_test_args;
use super::model::Selection;
use crate::{text::name::shell_quote, workspace::Workspace};
use std::ffi::OsString;
use std::{env, path::Path};

/// These select the compiler, and may have been set for only one command.
const COMPILER_VARIABLES: [&str; 3] = ["RUSTC", "RUSTUP_TOOLCHAIN", "EDITION"];

/// Formats an invocation of `run_tests.sh` with `args` and the current compiler.
pub fn format_command(root: &Path, args: &[OsString]) -> String {
    let mut tokens = Vec::new();
    for name in COMPILER_VARIABLES {
        tokens.extend(env::var_os(name).map(|value| format!("{name}={}", shell_quote(value))));
    }
    let script_directory = if is_working_directory(root) { Path::new(".") } else { root };
    tokens.push(shell_quote(script_directory.join("run_tests.sh")));
    tokens.extend(args.iter().map(shell_quote));
    tokens.join(" ")
}

/// Returns the arguments that judge the solution of `selection` on the saved case `input_path`.
/// Returns `None` if they would select something else, as when FILE.rs is another binary.
pub fn build_case_args(
    workspace: &Workspace,
    selection: &Selection,
    input_path: &Path,
) -> Option<Vec<OsString>> {
    let root = &workspace.root;
    let input_path =
        if is_working_directory(root) { input_path.trim_prefix(root) } else { input_path };
    let mut args = selection.list_solution_args();
    args.push(input_path.into());
    let parsed = parse_test_args(workspace, &args).ok()?;
    let is_same_solution = parsed.source_override == selection.source_override;
    is_same_solution.then_some(args)
}

fn is_working_directory(root: &Path) -> bool {
    root.canonicalize().ok() == env::current_dir().ok()
}
