//! The programs in `src/BINARY/` that help to judge a solution.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Helper {
    Generator,
    BruteForce,
    Checker,
}

impl Helper {
    /// Returns the stem of the source file, which is also the executable's name in `build.sh`.
    pub fn name(self) -> &'static str {
        match self {
            Helper::Generator => "generator",
            Helper::BruteForce => "brute",
            Helper::Checker => "checker",
        }
    }

    /// Returns the path of the source file, relative to the workspace root.
    pub fn source_path(self, binary: &OsStr) -> PathBuf {
        Path::new("src").join(binary).join(format!("{}.rs", self.name()))
    }
}
