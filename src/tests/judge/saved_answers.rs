//! How `stress` writes answers, replaces placeholders and reviews the answers that it saved.

use super::placeholder::PLACEHOLDER;
use super::processes::signal_group;
use super::*;
use crate::support::{spawn_piped, wait_for_output};
use std::os::unix::{fs::symlink, process::CommandExt};
use std::{thread, time::Duration};

const STRESS_ARGS: [&str; 3] = ["stress", "stub", "1"];

/// The stub solution is also the brute force, so every generated case passes.
fn create_passing_problem(cases: &[(&str, &str, &str)]) -> TempWorkspace {
    let workspace = create_stub_workspace(cases);
    workspace.write_file("src/stub/generator.rs", format_print_program("generated"));
    workspace.write_file("src/stub/brute.rs", STUB_SOURCE);
    workspace
}

fn read_answer(workspace: &TempWorkspace, name: &str) -> String {
    workspace.read_file(&format!("expected/stub/{name}.txt"))
}

#[test]
fn placeholders_are_replaced_even_if_stress_passes() {
    let crlf_placeholder = format!("\u{feff}{}\r\n", PLACEHOLDER.trim_end());
    let workspace = create_passing_problem(&[
        ("stress_stub_1", "1\r\n2", PLACEHOLDER),
        ("renamed", "3\n", &crlf_placeholder),
    ]);
    workspace.save_case("other", "other", "4\n", PLACEHOLDER);
    run_judge(&workspace, &["stub"], 1);
    let output = run_judge(&workspace, &STRESS_ARGS, 0);
    for (name, expected) in [("stress_stub_1", "1\n2\n"), ("renamed", "3\n")] {
        assert_contains(&output, &format!("replaced the placeholder in expected/stub/{name}.txt"));
        assert_eq!(read_answer(&workspace, name), expected);
    }
    assert_eq!(workspace.read_file("expected/other/other.txt"), PLACEHOLDER);
    run_judge(&workspace, &["stub"], 0);
}

#[test]
fn placeholder_remains_if_brute_force_prints_nothing_or_fails() {
    let workspace = create_passing_problem(&[
        ("blank", "!print-spaces 3\n", PLACEHOLDER),
        ("crash", "!print 1;exit 3\n", PLACEHOLDER),
        ("valid", "1\n", PLACEHOLDER),
    ]);
    let output = run_judge(&workspace, &STRESS_ARGS, 0);
    assert_contains(&output, "warning: expected/stub/blank.txt keeps its placeholder");
    assert_contains(
        &output,
        "warning: src/stub/brute.rs failed on inputs/crash.txt: exit status 3",
    );
    let answers = ["blank", "crash", "valid"].map(|name| read_answer(&workspace, name));
    assert_eq!(answers, [PLACEHOLDER, PLACEHOLDER, "1\n"]);

    // The same input also fails in the stress test.
    workspace.write_file("src/stub/generator.rs", format_print_program("!print-spaces 3"));
    workspace.write_file("bin/stub.rs", format_print_program("1"));
    assert_contains(&run_judge(&workspace, &STRESS_ARGS, 1), "already saved as inputs/blank.txt");
    assert_eq!(read_answer(&workspace, "blank"), PLACEHOLDER);
}

#[test]
fn stress_reports_contradicted_answers_without_overwriting() {
    let cases = [
        ("sample_empty", "1\n", ""),
        ("sample_incorrect", "1\n", "2\n"),
        ("stress_correct", "1.0\n", "1.01 \r\n"),
        ("stress_empty", "1\n", ""),
        ("stress_incorrect", "1\n", "2\n"),
        ("stress_valid_empty", "\n", ""),
    ];
    let workspace = create_passing_problem(&cases);
    workspace.write_file("bin/stub.rs", format!("{STUB_SOURCE}// Tolerance: 0.1"));
    let list_warnings = || -> Vec<String> {
        let output = run_judge(&workspace, &STRESS_ARGS, 0);
        let warnings =
            output.lines().filter_map(|line| line.strip_prefix("warning: expected/stub/"));
        warnings.map(String::from).collect()
    };
    let warning =
        "differs from the brute force's output; correct the file, or delete it and its input";
    let expected = ["empty", "incorrect"].map(|name| format!("stress_{name}.txt {warning}"));
    assert_eq!(list_warnings(), expected);
    workspace.write_file("src/stub/checker.rs", "fn main() {}");
    assert_eq!(list_warnings(), [""; 0]);
    for (name, _, answer) in cases {
        assert_eq!(read_answer(&workspace, name), answer);
    }
}

#[test]
fn stress_reads_only_regular_txt_files_that_have_an_input() {
    let workspace = create_passing_problem(&[]);
    let ignored_answers = ["orphan.txt", "fifo_input.txt", "other.out"];
    for name in ignored_answers {
        workspace.write_file(&format!("expected/stub/{name}"), PLACEHOLDER);
    }
    workspace.write_file("inputs/other.out", "1\n");
    workspace.write_file("inputs/stress_fifo.txt", "generated\n");
    workspace.write_file("bin/stub.rs", "fn main() {}");
    let script = r#"mkfifo ../inputs/fifo_input.txt ../expected/stub/stress_fifo.txt
        "$0" stress stub 1"#;
    let output = capture_output(&mut build_shell_command(&workspace, script), 1);
    assert_contains(&output, "\nsaved as inputs/stress_stub_1.txt");
    for name in ignored_answers {
        assert_eq!(workspace.read_file(&format!("expected/stub/{name}")), PLACEHOLDER);
    }
}

#[test]
fn placeholder_behind_symbolic_link_is_replaced_in_the_target() {
    let workspace = create_passing_problem(&[("a", "1\n", "")]);
    workspace.write_file("archive/a.ans", PLACEHOLDER);
    let link = workspace.root.join("expected/stub/a.txt");
    fs::remove_file(&link).unwrap();
    symlink("../../archive/a.ans", &link).unwrap();
    run_judge(&workspace, &STRESS_ARGS, 0);
    assert!(link.is_symlink());
    assert_eq!(workspace.read_file("archive/a.ans"), "1\n");
    assert_eq!(list_directory(&workspace, "archive"), ["a.ans"]);
}

/// strace makes `fsync` fail. On Linux, EOPNOTSUPP and ENOTSUP are the same error.
#[test]
fn save_succeeds_if_sync_is_unsupported_and_fails_on_other_errors() {
    let workspace = create_passing_problem(&[]);
    workspace.write_file("bin/stub.rs", format_print_program("1"));
    let strace = "strace -f --seccomp-bpf -o /dev/null -e trace=fsync";
    let mut strace_check = build_shell_command(&workspace, &format!("{strace} true"));
    if !run_command(&mut strace_check, b"").status.success() {
        eprintln!("a failed sync is not tested: strace cannot run here");
        return;
    }
    for (error, message, answer) in [
        ("EIO", "\nnot saved: ", None),
        ("EOPNOTSUPP", "\nsaved as ", Some("generated\n")),
        ("EINVAL", "\nsaved as ", Some("generated\n")),
        ("ENOTTY", "\nsaved as ", Some("generated\n")),
    ] {
        let script = format!(
            r#"rm -rf ../inputs ../expected
            {strace} -e inject=fsync:error={error} "$0" stress stub 1"#
        );
        assert_contains(&capture_output(&mut build_shell_command(&workspace, &script), 1), message);
        let saved = fs::read_to_string(workspace.root.join("expected/stub/stress_stub_1.txt"));
        assert_eq!(saved.ok().as_deref(), answer);
        assert_eq!(list_directory(&workspace, "inputs").len(), usize::from(answer.is_some()));
    }
}

/// The signal is sent as soon as the save creates its first file in `expected/stub`.
#[test]
fn interrupted_save_leaves_no_partial_answer() {
    const ANSWER_BYTES: u64 = 60 << 20;
    for signal in ["INT", "KILL"] {
        let workspace = create_passing_problem(&[]);
        workspace.write_file("bin/stub.rs", format_print_program("1"));
        let input = format!("!print-spaces {};print 2", ANSWER_BYTES - 2);
        workspace.write_file("src/stub/generator.rs", format_print_program(&input));
        let mut judge = spawn_piped(build_judge_command(&workspace, &STRESS_ARGS).process_group(0));
        while list_directory(&workspace, "expected/stub").is_empty() {
            assert!(judge.try_wait().unwrap().is_none(), "the judge exited without saving");
            thread::sleep(Duration::from_millis(1));
        }
        signal_group(signal, &judge);
        wait_for_output(judge);
        let answer = fs::metadata(workspace.root.join("expected/stub/stress_stub_1.txt"));
        let size = answer.ok().map(|metadata| metadata.len());
        assert!(matches!(size, None | Some(ANSWER_BYTES)), "SIG{signal} left {size:?} bytes");
    }
}
