//! Runs a program under resource limits, and measures its usage. This module has no verdicts.

pub mod keeper;
pub mod protocol;
pub mod resources;
pub mod runner;
pub mod scratch;
mod sys;
