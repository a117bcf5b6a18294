//! Lists `bin/`, `inputs/` and `expected/`, and resolves arguments to binaries and cases.
//! Names are compared with directory listings, so they are case-sensitive on every file system.

use crate::text::name::{append_extension, has_extension, sanitize_name};
use crate::{error::JudgeResult, solution::case::CasePaths};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

type FileNames = BTreeSet<OsString>;

pub struct Workspace {
    pub root: PathBuf,
    /// The entries of `bin/`.
    sources: FileNames,
    /// The entries of `inputs/`.
    pub inputs: FileNames,
    /// Maps each entry of `expected/` to the files in it.
    pub answers: BTreeMap<OsString, FileNames>,
}

impl Workspace {
    pub fn scan(root: &Path) -> Workspace {
        let expected = root.join("expected");
        let answers = list_directory(&expected).into_iter().map(|binary| {
            let file_names = list_directory(&expected.join(&binary));
            (binary, file_names)
        });
        Workspace {
            root: root.to_path_buf(),
            sources: list_directory(&root.join("bin")),
            inputs: list_directory(&root.join("inputs")),
            answers: answers.collect(),
        }
    }

    pub fn has_binary(&self, binary: &OsStr) -> bool {
        self.sources.contains(&append_extension(binary, "rs"))
    }

    pub fn has_answer(&self, binary: &OsStr, file_name: &OsStr) -> bool {
        self.answers.get(binary).is_some_and(|answers| answers.contains(file_name))
    }

    pub fn has_case(&self, file_name: &OsStr) -> bool {
        self.inputs.contains(file_name) || self.find_answer_directories(file_name).next().is_some()
    }

    /// Returns the subdirectories of `expected/` that contain `file_name`.
    pub fn find_answer_directories<'a>(
        &'a self,
        file_name: &'a OsStr,
    ) -> impl Iterator<Item = &'a OsString> {
        self.answers.keys().filter(move |binary| self.has_answer(binary, file_name))
    }

    pub fn list_binaries(&self) -> impl Iterator<Item = &OsStr> {
        let sources = self.sources.iter().filter(|source| has_extension(source, "rs"));
        sources.filter_map(|source| Path::new(source).file_stem())
    }

    pub fn list_answers(&self, binary: &OsStr) -> impl Iterator<Item = &OsString> {
        self.answers.get(binary).into_iter().flatten()
    }

    pub fn case_paths(&self, binary: &OsStr, file_name: &OsStr) -> CasePaths {
        CasePaths {
            input: self.root.join("inputs").join(file_name),
            answer: self.root.join("expected").join(binary).join(file_name),
        }
    }

    /// Returns the `NAME.txt` cases of `binary` whose input and answer are both regular files, or
    /// links to them. Reading any other file could block.
    pub fn list_regular_cases(&self, binary: &OsStr) -> impl Iterator<Item = CasePaths> {
        let file_names = self.list_answers(binary).filter(|name| has_extension(name, "txt"));
        let cases = file_names.map(move |name| self.case_paths(binary, name));
        cases.filter(|paths| paths.input.is_file() && paths.answer.is_file())
    }

    pub fn resolve_binary(&self, arg: &OsStr) -> Option<OsString> {
        self.resolve_stem(Path::new(arg), "bin", "rs").filter(|binary| self.has_binary(binary))
    }

    /// Returns the case's file name, `NAME.txt`. Fails if `arg` is also the path of another file.
    pub fn resolve_case(&self, arg: &OsStr) -> JudgeResult<Option<OsString>> {
        let arg = Path::new(arg);
        let stem = self.resolve_stem(arg, "inputs", "txt");
        let file_name = stem.map(|stem| append_extension(&stem, "txt"));
        let Some(file_name) = file_name.filter(|name| self.has_case(name)) else { return Ok(None) };
        let input_path = Path::new("inputs").join(&file_name);
        if arg.is_file() && !self.is_same_file(arg, &input_path) {
            let (arg, input_path) = (sanitize_name(arg), sanitize_name(input_path));
            return Err(format!(
                "ambiguous argument '{arg}': it is both a file and the name of a saved case\n\
                 expected {input_path} for the saved case, \
                 or NAME.in or in/FILE for an external case"
            ));
        }
        Ok(Some(file_name))
    }

    /// Returns NAME if `arg` is NAME, NAME.txt or a path to `directory/NAME.extension`.
    fn resolve_stem(&self, arg: &Path, directory: &str, extension: &str) -> Option<OsString> {
        let stem = if has_extension(arg, extension) { arg.file_stem() } else { arg.file_name() }?;
        let full_path = Path::new(directory).join(append_extension(stem, extension));
        let short_forms =
            [stem.into(), append_extension(stem, "txt").into(), Path::new(directory).join(stem)];
        let is_short_form = short_forms.iter().any(|form| form == arg);
        (is_short_form || self.is_same_file(arg, &full_path)).then(|| stem.to_os_string())
    }

    /// `arg` is relative to the working directory, and `workspace_path` to the workspace root.
    fn is_same_file(&self, arg: &Path, workspace_path: &Path) -> bool {
        match arg.canonicalize() {
            Ok(path) => {
                self.root.join(workspace_path).canonicalize().is_ok_and(|other| other == path)
            }
            Err(_) => arg == workspace_path,
        }
    }
}

/// Omits hidden files and editor backups, such as `1.txt~` or `1.txt.bak`.
fn list_directory(directory: &Path) -> FileNames {
    let is_included = |name: &OsString| {
        let name = name.to_string_lossy();
        let is_backup = name.ends_with('~') || (name.contains(".txt") && !name.ends_with(".txt"));
        !name.starts_with('.') && !is_backup
    };
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).filter(is_included).collect()
}
