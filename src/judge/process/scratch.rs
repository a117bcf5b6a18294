//! The scratch directory in TMPDIR. A failure there is an error of the judge, never a verdict.

use super::{resources::MIB, sys};
use crate::error::JudgeResult;
use std::{fs, io, path::Path};

/// With less free disk space, a write by a program or by rustc may have failed.
const MIN_FREE_BYTES: u64 = 16 * MIB;

/// Creates no parent, or a step that outlives the script would recreate the scratch directory.
pub fn ensure_directory(directory: &Path) -> io::Result<()> {
    if directory.is_dir() {
        return Ok(());
    }
    fs::create_dir(directory)
}

pub fn check_disk_space(directory: &Path) -> JudgeResult<()> {
    if sys::get_free_bytes(directory).map_err(format_scratch_error)? < MIN_FREE_BYTES {
        let min_mib = MIN_FREE_BYTES / MIB;
        return Err(format!("TMPDIR is full; expected at least {min_mib} MiB of free disk space"));
    }
    Ok(())
}

pub fn format_scratch_error(error: io::Error) -> String {
    format!("I/O error in the scratch directory in TMPDIR: {error}")
}
