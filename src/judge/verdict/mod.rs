//! Decides the verdict of one case, saved or generated.

mod checker;
pub mod diff;
pub mod hint;

use crate::process::resources::Resource;
use crate::process::runner::{Failure, RunResult, Runner};
use crate::solution::{Solution, case::Case};
use crate::{error::JudgeResult, text::normalize_text};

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

impl Verdict {
    pub fn from_failure(failure: &Failure) -> Verdict {
        match failure {
            Failure::LimitExceeded(resource, _) => match resource {
                Resource::CpuTime | Resource::IdleTime => Verdict::TimeLimitExceeded,
                Resource::Memory => Verdict::MemoryLimitExceeded,
                Resource::Stdout | Resource::Stderr => Verdict::OutputLimitExceeded,
            },
            Failure::Crash(_) => Verdict::RuntimeError,
        }
    }

    pub fn get_name(self) -> &'static str {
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

/// The result of comparing an output with the answer, or of running the checker on it.
pub enum OutputCheck {
    Accepted,
    /// Holds the lines to print below the verdict.
    WrongAnswer(String),
    /// The checker needs an answer, and the case has none. Holds the lines to print.
    MissingAnswer(String),
}

pub struct CaseResult {
    pub run: RunResult,
    /// `None` if the run failed, since its output is then not checked.
    pub output_check: Option<OutputCheck>,
}

impl CaseResult {
    pub fn get_verdict(&self) -> Verdict {
        match (&self.run.failure, &self.output_check) {
            (Some(failure), _) => Verdict::from_failure(failure),
            (None, Some(OutputCheck::WrongAnswer(_))) => Verdict::WrongAnswer,
            (None, Some(OutputCheck::MissingAnswer(_))) => Verdict::InvalidCase,
            (None, Some(OutputCheck::Accepted) | None) => Verdict::Accepted,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.get_verdict() == Verdict::Accepted
    }
}

/// If `case` has no answer, `solution` must have a checker.
pub fn judge_case(
    runner: &mut Runner,
    solution: &Solution,
    case: &Case,
) -> JudgeResult<CaseResult> {
    let limits = solution.limits.get_case_limits(case.answer.as_deref(), solution.has_checker);
    let mut run = runner.run_program("../program", &case.input, limits)?;
    run.stdout = normalize_text(run.stdout);
    let output_check = if run.failure.is_some() {
        None
    } else if !solution.has_checker
        && let Some(answer) = &case.answer
    {
        let report = diff::compare_output(answer, &run.stdout, solution.limits.tolerance);
        Some(report.map_or(OutputCheck::Accepted, OutputCheck::WrongAnswer))
    } else {
        let check = checker::check_output(runner, solution, case, &run.stdout);
        Some(
            check
                .map_err(|error| format!("{}: {error}", solution.format_case_title(&case.name)))?,
        )
    };
    Ok(CaseResult { run, output_check })
}
