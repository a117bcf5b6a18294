//! A problem's limits, and the resource limits that they give each kind of run.

mod clauses;
mod comments;
pub mod parser;
mod statement;
pub mod syntax;
mod tokens;
mod value;

use crate::process::resources::{GIB, KIB, MIB, ResourceLimits};
use std::fmt;

const DEFAULT_TIME_MS: u64 = 1000;
const DEFAULT_MEMORY_BYTES: u64 = GIB;
/// The idle limit is this many times the time limit, in whole seconds, and at least the minimum.
const IDLE_LIMIT_FACTOR: u64 = 3;
const MIN_IDLE_LIMIT_SECONDS: u64 = 3;
/// The output limit is a factor times the size of the answer, plus a margin.
const OUTPUT_LIMIT_FACTOR: u64 = 2;
const TOLERANCE_OUTPUT_FACTOR: u64 = 32;
const OUTPUT_MARGIN_BYTES: u64 = 64 * KIB;
const CHECKER_MARGIN_BYTES: u64 = 64 * MIB;
/// For a solution's stderr on a case, and for both streams of a helper.
const MAX_STREAM_BYTES: u64 = 64 * MIB;
const MIN_STACK_BYTES: u64 = 256 * MIB;

/// A limit that no comment sets is `None`.
#[derive(Debug, Default)]
pub struct ProblemLimits {
    pub time_ms: Option<f64>,
    pub memory_mib: Option<f64>,
    pub tolerance: Option<f64>,
}

impl ProblemLimits {
    /// Returns the limits of a solution under `run`, which has no answer.
    pub fn solution_limits(&self) -> ResourceLimits {
        let cpu_ms = self.time_ms.map_or(DEFAULT_TIME_MS, |time_ms| time_ms.round() as u64);
        let stated_bytes = self.memory_mib.map(|mib| (mib * MIB as f64) as u64);
        ResourceLimits {
            cpu_ms,
            idle_ms: (IDLE_LIMIT_FACTOR * cpu_ms).div_ceil(1000).max(MIN_IDLE_LIMIT_SECONDS) * 1000,
            memory_bytes: stated_bytes.unwrap_or(DEFAULT_MEMORY_BYTES),
            stdout_bytes: GIB,
            stderr_bytes: GIB,
        }
    }

    /// Only a stated memory limit enlarges the stack, so that infinite recursion fails quickly.
    pub fn stack_bytes(&self) -> u64 {
        self.memory_mib.map_or(0, |_| self.solution_limits().memory_bytes).max(MIN_STACK_BYTES)
    }

    /// Returns the limits of a solution on a case. With a checker, a correct output may be much
    /// longer than `answer`. With a tolerance, it may have more digits.
    pub fn case_limits(&self, answer: Option<&[u8]>, has_checker: bool) -> ResourceLimits {
        let factor = self.tolerance.map_or(OUTPUT_LIMIT_FACTOR, |_| TOLERANCE_OUTPUT_FACTOR);
        let margin_bytes = if has_checker { CHECKER_MARGIN_BYTES } else { OUTPUT_MARGIN_BYTES };
        let stdout_bytes = factor * answer.unwrap_or_default().len() as u64 + margin_bytes;
        ResourceLimits { stdout_bytes, stderr_bytes: MAX_STREAM_BYTES, ..self.solution_limits() }
    }

    /// Returns the limits of a generator, a brute force or a checker.
    pub fn helper_limits(&self) -> ResourceLimits {
        let limits = self.solution_limits();
        let time_ms = limits.cpu_ms + 10_000;
        ResourceLimits {
            cpu_ms: time_ms,
            idle_ms: time_ms,
            memory_bytes: limits.memory_bytes + 2 * GIB,
            stdout_bytes: MAX_STREAM_BYTES,
            stderr_bytes: MAX_STREAM_BYTES,
        }
    }
}

impl fmt::Display for ProblemLimits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.solution_limits();
        write!(formatter, "{} s, {} MB", limits.cpu_ms as f64 / 1000.0, limits.memory_bytes / MIB)?;
        match self.tolerance {
            Some(tolerance) => write!(formatter, ", tolerance {tolerance:e}"),
            None => Ok(()),
        }
    }
}
