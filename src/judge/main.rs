//! The core of the local judge. `build.sh` builds it with rustc alone, and `run_tests.sh` runs it
//! once per step, as `core ROOT SCRATCH STEP...`. The exit status is 0, 1 if the solution failed,
//! or 2 on an error. DIR is a solution's build directory, which `solution/mod.rs` describes.
//!
//! ```text
//! step                          input                    output
//! select ARG...                 the workspace            each DIR, and any FAIL lines
//! print-limits DIR              problem.rs               the limits line
//! report-compile-error DIR      title                    the CE line
//! judge-case DIR INPUT ANSWER   the programs, the case   the verdict and its report
//! stress DIR ARG...             the programs             statistics, or a report and a saved case
//! run DIR                       the programs, stdin      the output and the resource usage
//! explain CASE                  the case's input         an optimal solution
//! keeper STACK_BYTES            requests on stdin        a reply to each, on the same socket
//! ```
//!
//! The last row is not a step of the script: each `Runner` starts it, without ROOT and SCRATCH.
//!
//! A failure in `select`, `report-compile-error` or `judge-case` also appends a line to
//! `SCRATCH/failures`. `select` lists the skipped inputs without an answer in `SCRATCH/unjudged`.
//!
//! Imports are acyclic. Each module imports only from `error`, `status` and those to its right:
//!
//! ```text
//! saved_case, stress, run, explain > selection > workspace, report > verdict > solution
//!                                  > case_file > process > text
//! ```

#![deny(unsafe_code)]

mod case_file;
mod error;
mod explain;
mod process;
mod report;
mod run;
mod saved_case;
mod selection;
mod solution;
mod status;
mod stress;
mod text;
mod verdict;
mod workspace;

// The library is included as a module, so that one rustc invocation builds the core.
#[path = "../lib.rs"]
pub mod library;
// The library's modules refer to these names as `crate::NAME`.
use library::{Puzzle, build_boards, rng, split_tokens};

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;

use error::JudgeResult;
use process::{keeper, scratch::check_disk_space};
use solution::{Solution, case::CasePaths};
use status::Status;
use std::{env, ffi::OsString, path::Path, process::ExitCode};
use verdict::Verdict;

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let result = match &args[..] {
        [step, stack_bytes] if step == "keeper" => match keeper::serve_requests(stack_bytes) {
            Ok(()) => Ok(Status::Passed),
            Err(error) => Err(error.to_string()),
        },
        [root, scratch, step, args @ ..] => {
            run_step(Path::new(root), Path::new(scratch), &step.to_string_lossy(), args)
        }
        _ => Err("missing arguments; only ./run_tests.sh should run the core".to_string()),
    };
    match result {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(message) => {
            eprintln!("run_tests.sh: {}", message.trim_end());
            ExitCode::from(2)
        }
    }
}

fn run_step(root: &Path, scratch: &Path, step: &str, args: &[OsString]) -> JudgeResult<Status> {
    let load_solution = |directory: &OsString| Solution::load(root, Path::new(directory));
    match (step, args) {
        ("select", args) => {
            check_disk_space(scratch)?;
            selection::prepare_solutions(root, scratch, args).map(|()| Status::Passed)
        }
        ("print-limits", [directory]) => {
            report::print_limits(&load_solution(directory)?).map(|()| Status::Passed)
        }
        ("report-compile-error", [directory]) => {
            check_disk_space(scratch)?; // A full disk also makes rustc fail.
            let title = load_solution(directory)?.title;
            report::report_failure(scratch, Verdict::CompileError, &title).map(|()| Status::Failed)
        }
        ("judge-case", [directory, input, answer]) => {
            let paths = CasePaths { input: input.into(), answer: answer.into() };
            saved_case::judge_saved_case(scratch, &load_solution(directory)?, &paths)
        }
        ("stress", [directory, args @ ..]) => {
            stress::run_stress_test(&load_solution(directory)?, args)
        }
        ("run", [directory]) => run::run_solution(&load_solution(directory)?),
        ("explain", args) => explain::explain_case(root, args).map(|()| Status::Passed),
        _ => Err(format!("unknown core step {step:?} with arguments {args:?}")),
    }
}
