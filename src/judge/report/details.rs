//! Formats the resource usage of a run, and the details of a failure. They fit on one screen.

use crate::process::resources::{MIB, Resource, ResourceUsage};
use crate::process::runner::Failure;
use crate::solution::{Solution, case::Case, limits::syntax::TIME_LIMIT};
use crate::text::excerpt::{format_head, format_log};
use crate::verdict::CaseResult;

/// Returns the lines below the verdict of a failed case.
pub fn format_details(case: &Case, result: &CaseResult) -> String {
    format_head("input", &case.input) + &result.report + &format_log("stderr", &result.run.stderr)
}

/// Memory is rounded up, so that a peak above the limit is never printed as equal to it.
pub fn format_usage(usage: &ResourceUsage) -> String {
    format!("{:.3} s {:4} MB", usage.cpu_ms as f64 / 1000.0, usage.memory_bytes.div_ceil(MIB))
}

/// For a default limit, also explains how to set it, since a comment may have an unknown label.
pub fn format_failure_cause(solution: &Solution, failure: &Failure) -> String {
    let (limits, cause) = (&solution.limits, failure.format_cause());
    let Failure::LimitExceeded(resource, _) = failure else { return cause };
    let example = match resource {
        Resource::CpuTime | Resource::IdleTime if limits.time_ms.is_none() => TIME_LIMIT.example,
        // The syntax's example is below the default, so it could not resolve this failure.
        Resource::Memory if limits.memory_mib.is_none() => "// Memory limit: 2048 MB",
        _ => return cause,
    };
    let source_name = &solution.limits_source_name;
    format!("{cause} (the default; to change it, add '{example}' to {source_name})")
}
