//! The error type of the core. An error is never a verdict: it ends the run with exit status 2.

/// The message states why the judge cannot continue, and is safe to print on a terminal.
pub type JudgeResult<T> = Result<T, String>;
