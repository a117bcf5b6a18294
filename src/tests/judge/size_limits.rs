//! The size limits of case files, of the stdin of `run`, and of a helper's output.

use super::*;

const MAX_CASE_FILE_BYTES: u64 = 512 << 20;

/// Extends an existing file with a hole, which needs no disk space.
fn set_file_size(workspace: &TempWorkspace, path: &str, size: u64) {
    let file = fs::File::options().write(true).open(workspace.root.join(path)).unwrap();
    file.set_len(size).unwrap();
}

#[test]
fn case_file_above_512_mib_is_fail() {
    let workspace = create_stub_workspace(&["a", "b", "c", "d"].map(|name| (name, "1\n", "1\n")));
    for path in ["cwd/e.in", "cwd/e.out", "cwd/e.ans"] {
        workspace.write_file(path, "1\n");
    }
    set_file_size(&workspace, "inputs/a.txt", MAX_CASE_FILE_BYTES + 1);
    set_file_size(&workspace, "expected/stub/b.txt", 1 << 40);
    set_file_size(&workspace, "cwd/e.ans", 1 << 40);
    fs::remove_file(workspace.root.join("inputs/c.txt")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", workspace.root.join("inputs/c.txt")).unwrap();
    let output = run_judge(&workspace, &["stub", "a", "b", "c", "d", "e.in"], 1);
    for subject in
        ["stub a: inputs/a.txt", "stub b: expected/stub/b.txt", "stub c: inputs/c.txt", "e.ans"]
    {
        assert_contains(&output, &format!("FAIL {subject} exceeds the size limit of 512 MiB\n"));
    }
    assert_eq!(list_accepted(&output), ["stub d"]);
    assert_contains(&run_judge(&workspace, &["explain", "a"], 2), "size limit of 512 MiB");
}

#[test]
fn case_file_of_exactly_512_mib_is_judged() {
    let workspace = create_stub_workspace(&[("a", "1\n", "")]);
    workspace.write_file("bin/stub.rs", "fn main() {}");
    set_file_size(&workspace, "inputs/a.txt", MAX_CASE_FILE_BYTES);
    assert_eq!(list_accepted(&run_judge(&workspace, &[], 0)), ["stub a"]);
}

#[test]
fn run_rejects_stdin_above_512_mib() {
    let workspace = create_stub_workspace(&[]);
    let output = capture_output(&mut build_shell_command(&workspace, r#"yes | "$0" run stub"#), 2);
    assert_contains(&output, "stdin exceeds the size limit of 512 MiB");
}

#[test]
fn helper_output_above_64_mib_is_judge_error() {
    for helper in ["generator", "brute", "checker"] {
        for stream in ["stdout", "stderr"] {
            let workspace = create_stub_workspace(&[]);
            for name in ["generator", "brute", "checker"] {
                workspace.write_file(&format!("src/stub/{name}.rs"), "fn main() {}");
            }
            let path = format!("src/stub/{helper}.rs");
            let flood =
                format!("std::io::copy(&mut std::io::repeat(49), &mut std::io::{stream}())");
            workspace.write_file(&path, format!("fn main() {{ {flood}.unwrap(); }}"));
            let output = run_judge(&workspace, &["stress", "stub", "1"], 2);
            assert_contains(&output, &path);
            assert_contains(&output, &format!("exceeded the {stream} limit of 64 MiB"));
            assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);
        }
    }
}
