//! File names and paths, which need not be UTF-8.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Converts `name` for display, with `?` for each control character.
pub fn sanitize_name(name: impl AsRef<OsStr>) -> String {
    name.as_ref().to_string_lossy().replace(char::is_control, "?")
}

/// Formats `name` as one argument of a bash or zsh command, with no raw control character.
pub fn shell_quote(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    match name.to_str().filter(|name| !name.contains(char::is_control)) {
        Some(name) if name.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) => {
            name.to_string()
        }
        Some(name) => format!("'{}'", name.replace('\'', r"'\''")),
        None => format!("$'{}'", name.as_bytes().escape_ascii()),
    }
}

pub fn append_extension(stem: &OsStr, extension: &str) -> OsString {
    Path::new(stem).with_added_extension(extension).into()
}

pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension() == Some(extension.as_ref())
}

/// The key sorts as 1, 2, 10, a, b_9, b_10. Each segment is zero or more digits and one other byte.
pub fn compute_natural_sort_key(path: &Path) -> Vec<(bool, usize, Vec<u8>)> {
    let segments = path.as_os_str().as_bytes().split_inclusive(|byte| !byte.is_ascii_digit());
    segments.map(|bytes| (bytes[0].is_ascii_alphabetic(), bytes.len(), bytes.to_vec())).collect()
}
