//! A temporary workspace for the tests and the benchmark. Every I/O error panics.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

pub fn get_project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Returns the files that rustc reads to build the core. They exclude a user's own problems.
fn list_core_sources(dep_info_path: &Path) -> Vec<String> {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--emit=dep-info", "src/judge/main.rs", "-o"]).arg(dep_info_path);
    assert!(rustc.current_dir(get_project_root()).status().expect("cannot run rustc").success());
    let dep_info = fs::read_to_string(dep_info_path).expect("cannot read the dep-info file");
    dep_info.lines().filter_map(|rule| rule.strip_suffix(':')).map(String::from).collect()
}

pub struct TempWorkspace {
    pub root: PathBuf,
}

impl TempWorkspace {
    /// Creates a directory that contains the judge, but no solution and no case.
    pub fn new(prefix: &str) -> TempWorkspace {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let root = env::temp_dir().join(format!("{prefix}.{}.{id}", process::id()));
        fs::create_dir(&root).expect("cannot create the workspace directory");
        let workspace = TempWorkspace { root };
        for script in ["run_tests.sh", "src/judge/build.sh"] {
            workspace.copy_from_project(script, script);
        }
        static CORE_SOURCES: OnceLock<Vec<String>> = OnceLock::new();
        for path in CORE_SOURCES.get_or_init(|| list_core_sources(&workspace.root.join("core.d"))) {
            workspace.write_file(path, fs::read(get_project_root().join(path)).expect(path));
        }
        workspace
    }

    /// `source` may be a file or a directory.
    pub fn copy_from_project(&self, source: &str, destination: &str) {
        let mut cp = Command::new("cp");
        cp.arg("-R").arg(get_project_root().join(source)).arg(self.prepare_path(destination));
        assert!(cp.status().expect("cannot run cp").success(), "cannot copy {source}");
    }

    pub fn write_file(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.prepare_path(path), contents).expect(path);
    }

    pub fn read_file(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).expect(path)
    }

    pub fn save_case(&self, binary: &str, name: &str, input: &str, answer: &str) {
        self.write_file(&format!("inputs/{name}.txt"), input);
        self.write_file(&format!("expected/{binary}/{name}.txt"), answer);
    }

    /// Creates the parent directory of `path`, and returns the absolute path.
    fn prepare_path(&self, path: &str) -> PathBuf {
        let absolute_path = self.root.join(path);
        fs::create_dir_all(absolute_path.parent().expect("the path has no parent")).expect(path);
        absolute_path
    }
}

impl Drop for TempWorkspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}
