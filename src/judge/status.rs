//! The result of a step of the core that completed without an error.

#[derive(Clone, Copy)]
pub enum Status {
    /// Exit status 0.
    Passed,
    /// Exit status 1: the solution received a verdict other than AC.
    Failed,
}
