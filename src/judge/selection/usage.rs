//! The usage lines that follow an error. `run_tests.sh --help` prints all forms.

use std::ffi::OsStr;

pub const OVERRIDE_USAGE: &str = "usage: ./run_tests.sh BINARY FILE.rs [CASE]...";
pub const EXTERNAL_USAGE: &str = "usage: ./run_tests.sh [BINARY] [FILE.rs] test/*.in";
pub const RUN_USAGE: &str = "usage: ./run_tests.sh run [BINARY] [FILE.rs] < INPUT";
pub const STRESS_USAGE: &str = "usage: ./run_tests.sh stress BINARY [FILE.rs] [COUNT [SEED]]";
pub const EXPLAIN_USAGE: &str = "usage: ./run_tests.sh explain CASE";

/// Returns `None` if `arg` is not a subcommand.
pub fn get_subcommand_usage(arg: &OsStr) -> Option<&'static str> {
    match arg.to_str()? {
        "run" => Some(RUN_USAGE),
        "stress" => Some(STRESS_USAGE),
        "explain" => Some(EXPLAIN_USAGE),
        _ => None,
    }
}
