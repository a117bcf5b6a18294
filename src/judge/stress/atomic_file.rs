//! Writes a file through a temporary file and a rename, so that no interruption leaves it partial.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind::InvalidInput, ErrorKind::Unsupported, Write};
use std::path::{Path, PathBuf};

/// macOS returns this for `sync_all` on an SMB share. It differs from EOPNOTSUPP there.
const ENOTSUP: i32 = if cfg!(target_os = "macos") { 45 } else { 95 };
/// Some versions of macOS return this for `sync_all` on exFAT and WebDAV.
const ENOTTY: i32 = 25;

/// Complete contents that are not yet at their destination. Dropping it discards them.
pub struct StagedFile {
    temporary_path: PathBuf,
    destination: PathBuf,
}

impl StagedFile {
    /// If `path` is a symbolic link, the destination is its target, so the link is preserved.
    pub fn create(path: &Path, contents: &[u8]) -> io::Result<StagedFile> {
        let destination = if path.is_symlink() { path.canonicalize()? } else { path.to_path_buf() };
        // The name is random and hidden, so a file that a signal leaves is never listed as a case.
        let temporary_name = format!(".tmp.{:x}", RandomState::new().hash_one(path));
        let temporary_path = destination.with_file_name(temporary_name);
        let mut file = File::create_new(&temporary_path)?;
        let staged = StagedFile { temporary_path, destination };
        file.write_all(contents)?;
        match file.sync_all() {
            // The file system does not support it. Linux reports that as EINVAL.
            Err(error) if matches!(error.kind(), Unsupported | InvalidInput) => Ok(staged),
            Err(error) if matches!(error.raw_os_error(), Some(ENOTSUP | ENOTTY)) => Ok(staged),
            result => result.map(|()| staged),
        }
    }

    /// Replaces any file at the destination.
    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.temporary_path, &self.destination)
    }
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary_path); // It no longer exists after a commit.
    }
}
