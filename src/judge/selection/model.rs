//! The binaries and cases that a command line selects.

use super::usage::get_subcommand_usage;
use crate::{solution::STANDALONE_BINARY, text::name::append_extension};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// With no binary, all binaries are selected. With no case, all saved cases are selected.
#[derive(Default)]
pub struct Selection {
    pub binaries: Vec<OsString>,
    /// FILE.rs. It replaces the source of the only binary, which may be `STANDALONE_BINARY`.
    pub source_override: Option<PathBuf>,
    /// File names, as `NAME.txt`.
    pub saved_cases: Vec<OsString>,
    /// The input paths of external cases.
    pub external_inputs: Vec<PathBuf>,
}

impl Selection {
    pub fn select_standalone_file(&mut self, path: &OsStr) {
        self.binaries = vec![STANDALONE_BINARY.into()];
        self.source_override = Some(path.into());
    }

    /// Returns the arguments `[BINARY] [FILE.rs]`.
    pub fn list_solution_args(&self) -> Vec<OsString> {
        let binaries = self.binaries.iter().filter(|&binary| binary != STANDALONE_BINARY);
        binaries
            .map(format_binary_arg)
            .chain(self.source_override.clone().map(OsString::from))
            .collect()
    }

    pub fn includes_binary(&self, binary: &OsStr) -> bool {
        self.binaries.is_empty() || self.binaries.iter().any(|name| name == binary)
    }

    pub fn includes_all_cases(&self) -> bool {
        self.saved_cases.is_empty() && self.external_inputs.is_empty()
    }

    pub fn includes_case(&self, file_name: &OsString) -> bool {
        self.includes_all_cases() || self.saved_cases.contains(file_name)
    }
}

/// Returns `bin/BINARY.rs` if `binary` alone would be parsed as a subcommand or an option.
fn format_binary_arg(binary: &OsString) -> OsString {
    if get_subcommand_usage(binary).is_some() || binary.as_encoded_bytes().starts_with(b"-") {
        Path::new("bin").join(append_extension(binary, "rs")).into()
    } else {
        binary.clone()
    }
}
