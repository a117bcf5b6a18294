//! Reads an input or an answer, from a file or from stdin, within the size limit.

use crate::error::JudgeResult;
use crate::process::resources::MIB;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_CASE_FILE_BYTES: u64 = 512 * MIB;

/// `name` identifies the file in an error message.
pub fn read_case_file(path: &Path, name: &str) -> JudgeResult<Vec<u8>> {
    read_case_stream(File::open(path), name)
}

/// Reads the newly opened `file`, which may be a pipe or a terminal.
pub fn read_case_stream(file: io::Result<File>, name: &str) -> JudgeResult<Vec<u8>> {
    let contents =
        file.and_then(read_within_limit).map_err(|error| format!("cannot read {name}: {error}"))?;
    let Some(contents) = contents else {
        return Err(format!("{name} exceeds the size limit of {} MiB", MAX_CASE_FILE_BYTES / MIB));
    };
    // UTF-16 would fail a correct solution. It has a BOM, or a NUL in its first two bytes.
    match contents[..] {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, _, ..] | [_, 0, ..] => {
            Err(format!("{name} is UTF-16; expected UTF-8"))
        }
        _ => Ok(contents),
    }
}

/// Returns `None` if `file` is too large. A pipe has no size, so one extra byte is read to decide.
fn read_within_limit(file: File) -> io::Result<Option<Vec<u8>>> {
    let file_size = file.metadata()?.len();
    if file_size > MAX_CASE_FILE_BYTES {
        return Ok(None);
    }
    let mut contents = Vec::with_capacity(file_size as usize);
    let byte_count = file.take(MAX_CASE_FILE_BYTES + 1).read_to_end(&mut contents)?;
    Ok((byte_count as u64 <= MAX_CASE_FILE_BYTES).then_some(contents))
}
