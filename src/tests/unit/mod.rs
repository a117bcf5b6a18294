//! Unit tests of the judge's core. `src/judge/main.rs` includes this module.

mod diff;
mod limit_examples;
mod limits;
#[path = "../sequence.rs"]
mod sequence;
