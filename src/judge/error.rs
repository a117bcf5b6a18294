//! The error type of the core. An error ends the run with exit status 2, unless a caller handles
//! it: for example, `saved_case.rs` reports an error in loading a case as the verdict FAIL.

/// The message states why the operation failed, and is safe to print on a terminal.
pub type JudgeResult<T> = Result<T, String>;
