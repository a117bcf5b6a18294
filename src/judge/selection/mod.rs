//! Turns the command line into a build directory for each selected solution.

pub mod args;
pub mod command;
mod errors;
mod external;
pub mod model;
mod plan;
mod usage;

use crate::error::JudgeResult;
use crate::solution::create_build_directory;
use crate::text::name::compute_natural_sort_key;
use crate::workspace::Workspace;
use crate::{report, verdict::Verdict};
use args::{parse_run_args, parse_stress_args, parse_test_args};
use model::Selection;
use std::{ffi::OsString, path::Path};

/// Creates the build directories in `scratch`, and reports the files that have no counterpart.
pub fn prepare_solutions(root: &Path, scratch: &Path, args: &[OsString]) -> JudgeResult<()> {
    let workspace = Workspace::scan(root);
    let selection = match args.first().and_then(|arg| arg.to_str()) {
        Some("run") => parse_run_args(&workspace, &args[1..])?,
        Some("stress") => parse_stress_args(&workspace, &args[1..])?.selection,
        _ => return prepare_cases(&workspace, scratch, &parse_test_args(&workspace, args)?),
    };
    let source_override = selection.source_override.as_deref();
    create_build_directory(root, scratch, &selection.binaries[0], source_override, &[])
}

fn prepare_cases(workspace: &Workspace, scratch: &Path, selection: &Selection) -> JudgeResult<()> {
    let plan = plan::TestPlan::new(workspace, selection);
    let source_override = selection.source_override.as_deref();
    for (binary, mut cases) in plan.cases_by_binary {
        cases.sort_by_cached_key(|case| compute_natural_sort_key(&case.input));
        create_build_directory(&workspace.root, scratch, &binary, source_override, &cases)?;
    }
    for message in &plan.unjudged {
        report::record_unjudged(scratch, message)?;
    }
    for message in &plan.failures {
        report::report_failure(scratch, Verdict::InvalidCase, message)?;
    }
    Ok(())
}
