//! Decides the verdict of one case, saved or generated.

mod checker;
pub mod diff;
pub mod hint;

use crate::process::runner::{Failure, RunResult, Runner};
use crate::process::{protocol::Request, resources::Resource};
use crate::solution::{Solution, case::Case};
use crate::{error::JudgeResult, text::excerpt::format_tail, text::normalize_text};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RuntimeError,
    CompileError,
    /// An input, an answer or a binary is missing or unusable.
    InvalidCase,
}

impl From<&Failure> for Verdict {
    fn from(failure: &Failure) -> Verdict {
        match failure {
            Failure::LimitExceeded(resource, _) => match resource {
                Resource::CpuTime | Resource::IdleTime => Verdict::TimeLimitExceeded,
                Resource::Memory => Verdict::MemoryLimitExceeded,
                Resource::Stdout | Resource::Stderr => Verdict::OutputLimitExceeded,
            },
            Failure::Crash(_) => Verdict::RuntimeError,
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimitExceeded => "TLE",
            Verdict::MemoryLimitExceeded => "MLE",
            Verdict::OutputLimitExceeded => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::InvalidCase => "FAIL",
        }
    }
}

pub struct CaseResult {
    pub run: RunResult,
    pub verdict: Verdict,
    /// The lines that describe the output of a failed case.
    pub report: String,
}

impl CaseResult {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// If `case` has no answer, `solution` must have a checker.
pub fn judge_case(
    runner: &mut Runner,
    solution: &Solution,
    case: &Case,
) -> JudgeResult<CaseResult> {
    let limits = solution.limits.case_limits(case.answer.as_deref(), solution.has_checker);
    let mut run = runner.run_program(Request::new("../program", limits), &case.input)?;
    run.stdout = normalize_text(run.stdout);
    let (verdict, report) = if let Some(failure) = &run.failure {
        (Verdict::from(failure), format_tail("output", &run.stdout))
    } else if let (Some(answer), false) = (&case.answer, solution.has_checker) {
        match diff::compare_output(answer, &run.stdout, solution.limits.tolerance) {
            Some(report) => (Verdict::WrongAnswer, report),
            None => (Verdict::Accepted, String::new()),
        }
    } else {
        checker::check_output(runner, solution, case, &run.stdout)
            .map_err(|error| format!("{}: {error}", solution.format_case_title(&case.name)))?
    };
    Ok(CaseResult { run, verdict, report })
}
