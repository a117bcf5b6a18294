//! The state that the workers of a stress test share. A worker claims the next case when it is
//! free, so cases finish in any order. Every claimed case finishes, and the lowest case number
//! decides, so the outcome is that of a single worker.

use super::generator::GeneratedCase;
use super::statistics::Statistics;
use crate::error::JudgeResult;
use crate::solution::{Solution, case::Case};
use crate::verdict::CaseResult;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

/// Fewer cases may be blank or equal by chance.
const MIN_CASE_COUNT_FOR_DEFECT: u64 = 10;
const CASES_PER_PROGRESS_LINE: u64 = 20;

pub struct FailedCase {
    pub case: Case,
    pub result: CaseResult,
}

pub enum Outcome {
    Passed(Statistics),
    Failed(Box<FailedCase>),
}

#[derive(Default)]
pub struct Progress {
    case_count: u64,
    claimed_count: u64,
    passed_count: u64,
    statistics: Statistics,
    /// By case number. Each map gets at most one entry per worker.
    failures: BTreeMap<u64, FailedCase>,
    errors: BTreeMap<u64, String>,
}

impl Progress {
    pub fn new(case_count: u64) -> Progress {
        Progress { case_count, ..Progress::default() }
    }

    /// Returns the next case number, or `None` if no later case can change the outcome.
    pub fn claim_case(&mut self) -> Option<u64> {
        if self.claimed_count == self.case_count
            || !self.errors.is_empty()
            || self.has_confirmed_failure(self.claimed_count)
        {
            return None;
        }
        self.claimed_count += 1;
        Some(self.claimed_count)
    }

    /// Returns whether a case from 1 to `last_case_number` is known to have failed.
    pub fn has_failure(&self, last_case_number: u64) -> bool {
        self.failures.keys().any(|&case_number| case_number <= last_case_number)
    }

    /// While all inputs or all answers are blank, a defective helper may have caused the failure.
    fn has_confirmed_failure(&self, last_case_number: u64) -> bool {
        self.has_failure(last_case_number) && !self.statistics.is_all_blank(last_case_number)
    }

    /// `result` is `None` if the case was not judged.
    pub fn record_case(
        &mut self,
        case_number: u64,
        generated: GeneratedCase,
        result: Option<CaseResult>,
    ) {
        self.statistics.record_case(case_number, &generated);
        let Some(result) = result else { return };
        if !result.is_accepted() {
            self.failures.insert(case_number, FailedCase { case: generated.case, result });
            return;
        }
        self.passed_count += 1;
        if self.passed_count.is_multiple_of(CASES_PER_PROGRESS_LINE) {
            print_progress_line(&format!("{} passed", self.passed_count));
        }
    }

    pub fn record_error(&mut self, case_number: u64, message: String) {
        self.errors.insert(case_number, message);
    }

    /// Requires that all workers have exited.
    pub fn into_outcome(mut self, solution: &Solution) -> JudgeResult<Outcome> {
        if let Some((case_number, message)) = self.errors.pop_first()
            && !self.has_confirmed_failure(case_number)
        {
            return Err(message);
        }
        let case_count = self.case_count;
        if case_count >= MIN_CASE_COUNT_FOR_DEFECT
            && !self.has_confirmed_failure(case_count)
            && let Some((helper, defect)) = self.statistics.find_defective_helper()
        {
            let path = solution.format_helper_path(helper);
            return Err(format!(
                "{path} {defect} in {case_count} cases, so the stress test is invalid"
            ));
        }
        Ok(match self.failures.pop_first() {
            Some((_, failed)) => Outcome::Failed(Box::new(failed)),
            None => Outcome::Passed(self.statistics),
        })
    }
}

/// Replaces the previous progress line.
pub fn print_progress_line(text: &str) {
    if io::stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    }
}
