//! A test case.

use crate::text::normalize_text;
use std::path::PathBuf;

/// The placeholder: the whole answer file of a case without an answer. An empty file is an answer.
/// Users' saved cases contain this line, so it must never change.
pub const PLACEHOLDER_ANSWER: &str = "This case has no answer yet. Replace this line with one.\n";

pub struct CasePaths {
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// `input` is normalized by `normalize_input`, and `answer` by `normalize_text`.
pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    /// `None` in a stress test without a brute force, and in a saved case with the placeholder.
    pub answer: Option<Vec<u8>>,
}

/// Normalizes the `contents` of an answer file. Returns `None` for the placeholder.
pub fn parse_answer(contents: Vec<u8>) -> Option<Vec<u8>> {
    let answer = normalize_text(contents);
    let rest = str::from_utf8(&answer).ok().and_then(strip_placeholder);
    let is_placeholder = rest.is_some_and(|rest| rest.trim().is_empty());
    (!is_placeholder).then_some(answer)
}

pub fn contains_placeholder(answer: &[u8]) -> bool {
    let text = String::from_utf8_lossy(answer);
    let first_token = PLACEHOLDER_ANSWER.split(' ').next().unwrap_or_default();
    text.match_indices(first_token).any(|(offset, _)| strip_placeholder(&text[offset..]).is_some())
}

/// Returns the rest of `text` if it starts with the placeholder. Whitespace is ignored, since an
/// editor may wrap the line or change its spaces.
fn strip_placeholder(text: &str) -> Option<&str> {
    PLACEHOLDER_ANSWER
        .split_whitespace()
        .try_fold(text, |rest, token| rest.trim_start().strip_prefix(token))
}
