//! All tests except those in `unit/`. Most run the real executables or the real script.

mod explain;
mod input;
mod judge;
mod sequence;
mod solvers;
mod support;
#[path = "../temp_workspace.rs"]
mod temp_workspace;
