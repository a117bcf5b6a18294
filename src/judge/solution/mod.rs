//! A source file that is being judged. Its build directory, `SCRATCH/bin/BINARY/`, contains:
//!
//! ```text
//! source.rs            an isolated copy of the file, so that it cannot include another file
//! problem.rs           a copy of the file that sets the limits: bin/BINARY.rs or a standalone file
//! source_name          the display name of source.rs
//! limits_source_name   the display name of problem.rs
//! title                the name of the solution in verdict lines
//! cases                the paths of each input and its answer, NUL-terminated
//! ```
//!
//! `build.sh` adds the executables `program`, `checked`, `checker`, `generator` and `brute`.

pub mod case;
pub mod helper;
pub mod limits;

use crate::error::JudgeResult;
use crate::process::runner::{Runner, RunnerOptions};
use crate::process::scratch::{ensure_directory, format_scratch_error};
use crate::text::name::{append_extension, sanitize_name};
use crate::{case_file::read_case_file, text::normalize_input};
use case::{CasePaths, parse_answer};
use helper::Helper;
use limits::{ProblemLimits, parser::parse_limits};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The BINARY of a standalone file, which is its own problem. No directory in `src/` or
/// `expected/` has such a name, so the file gets no other problem's checker or cases.
pub const STANDALONE_BINARY: &str = "standalone.rs";

pub struct Solution {
    /// The workspace root.
    pub root: PathBuf,
    pub build_directory: PathBuf,
    pub binary: OsString,
    pub source_name: String,
    pub limits_source_name: String,
    pub title: String,
    pub limits: ProblemLimits,
    pub has_checker: bool,
}

/// The source is `source_override` if there is one, and otherwise `bin/BINARY.rs`.
pub fn create_build_directory(
    root: &Path,
    scratch: &Path,
    binary: &OsStr,
    source_override: Option<&Path>,
    cases: &[CasePaths],
) -> JudgeResult<()> {
    let binary_path = root.join("bin").join(append_extension(binary, "rs"));
    let binary_name = format!("bin/{}.rs", sanitize_name(binary));
    let source_path = source_override.unwrap_or(&binary_path);
    let source_name = source_override.map_or(binary_name.clone(), sanitize_name);
    let title = source_override.map_or(sanitize_name(binary), sanitize_name);
    let (limits_source_path, limits_source_name) = if binary == STANDALONE_BINARY {
        (source_path, &source_name)
    } else {
        (binary_path.as_path(), &binary_name)
    };

    let read_source = |path: &Path, name: &str| {
        fs::read(path).map_err(|error| format!("cannot read source file '{name}': {error}"))
    };
    let source = read_source(source_path, &source_name)?;
    let limits_source = read_source(limits_source_path, limits_source_name)?;
    parse_limits(limits_source.clone(), limits_source_name)?;
    let case_paths = cases.iter().flat_map(|case| [&case.input, &case.answer]);
    let case_list: Vec<&[u8]> =
        case_paths.flat_map(|path| [path.as_os_str().as_bytes(), b"\0"]).collect();

    let directory = scratch.join("bin").join(binary);
    ensure_directory(&directory).map_err(format_scratch_error)?;
    let write_file = |name: &str, contents: &[u8]| {
        fs::write(directory.join(name), contents).map_err(format_scratch_error)
    };
    write_file("source.rs", &source)?;
    write_file("problem.rs", &limits_source)?;
    write_file("source_name", source_name.as_bytes())?;
    write_file("limits_source_name", limits_source_name.as_bytes())?;
    write_file("title", title.as_bytes())?;
    write_file("cases", &case_list.concat())
}

impl Solution {
    pub fn load(root: &Path, build_directory: &Path) -> JudgeResult<Solution> {
        let binary = build_directory.file_name().unwrap_or_default();
        let read_string = |name: &str| {
            fs::read_to_string(build_directory.join(name)).map_err(format_scratch_error)
        };
        let limits_source =
            fs::read(build_directory.join("problem.rs")).map_err(format_scratch_error)?;
        let limits_source_name = read_string("limits_source_name")?;
        Ok(Solution {
            root: root.to_path_buf(),
            build_directory: build_directory.to_path_buf(),
            binary: binary.to_os_string(),
            source_name: read_string("source_name")?,
            title: read_string("title")?,
            limits: parse_limits(limits_source, &limits_source_name)?,
            limits_source_name,
            has_checker: root.join(Helper::Checker.source_path(binary)).exists(),
        })
    }

    /// The runner works in the subdirectory `name`, so a command starts with `../`.
    pub fn spawn_runner(&self, name: &str, options: RunnerOptions) -> JudgeResult<Runner> {
        Runner::spawn(self.build_directory.join(name), self.limits.stack_bytes(), options)
            .map_err(format_scratch_error)
    }

    pub fn has_helper(&self, helper: Helper) -> bool {
        self.root.join(helper.source_path(&self.binary)).exists()
    }

    pub fn read_input(&self, paths: &CasePaths) -> JudgeResult<Vec<u8>> {
        read_case_file(&paths.input, &self.format_path(&paths.input)).map(normalize_input)
    }

    /// Returns `None` for the placeholder.
    pub fn read_answer(&self, paths: &CasePaths) -> JudgeResult<Option<Vec<u8>>> {
        read_case_file(&paths.answer, &self.format_path(&paths.answer)).map(parse_answer)
    }

    pub fn format_problem_name(&self) -> String {
        if self.binary == STANDALONE_BINARY {
            self.source_name.clone()
        } else {
            sanitize_name(&self.binary)
        }
    }

    pub fn format_case_title(&self, case_name: &str) -> String {
        format!("{} {case_name}", self.title)
    }

    pub fn format_helper_path(&self, helper: Helper) -> String {
        sanitize_name(helper.source_path(&self.binary))
    }

    /// Formats `path` for a message, relative to the workspace root if it starts with that.
    pub fn format_path(&self, path: &Path) -> String {
        sanitize_name(path.trim_prefix(&self.root))
    }
}
