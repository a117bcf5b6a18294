//! External cases: files outside `inputs/`, in the layouts of contests and download tools.
//!
//! ```text
//! input        answer
//! NAME.in      NAME.out or NAME.ans
//! in/FILE      out/FILE
//! in/NAME.in   any of those, or out/NAME.out or out/NAME.ans
//! ```

use crate::case_file::read_case_file;
use crate::text::name::{has_extension, sanitize_name};
use std::path::{Path, PathBuf};

pub fn is_input_path(path: &Path) -> bool {
    !list_answer_candidates(path).is_empty()
}

/// Rejects two answer files that differ, since either could be a stale output of the solution.
pub fn find_answer_path(input: &Path) -> Result<Option<PathBuf>, String> {
    let mut existing = list_answer_candidates(input).into_iter().filter(|path| path.exists());
    let Some(answer) = existing.next() else { return Ok(None) };
    let read_answer = |path: &Path| read_case_file(path, &sanitize_name(path));
    for other in existing {
        if read_answer(&answer)? != read_answer(&other)? {
            let [name, answer, other] = [input, &answer, &other].map(sanitize_name);
            return Err(format!("{name} has conflicting answer files; remove {answer} or {other}"));
        }
    }
    Ok(Some(answer))
}

pub fn list_answer_candidates(input: &Path) -> Vec<PathBuf> {
    let out_path = map_to_out_directory(input);
    let mut candidates = Vec::new();
    if has_extension(input, "in") {
        for path in out_path.as_deref().into_iter().chain([input]) {
            candidates.extend(["out", "ans"].map(|extension| path.with_extension(extension)));
        }
    }
    candidates.extend(out_path);
    candidates
}

/// Returns `out/FILE` if `input` is `in/FILE`.
fn map_to_out_directory(input: &Path) -> Option<PathBuf> {
    let directory = input.parent().filter(|directory| directory.ends_with("in"))?;
    Some(directory.with_file_name("out").join(input.file_name()?))
}
