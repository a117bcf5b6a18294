//! `run`, on an input that has no answer.

use super::*;
use crate::support::ProcessOutput;

fn run_script(workspace: &TempWorkspace, script: &str, input: &str) -> ProcessOutput {
    run_command(&mut build_shell_command(workspace, script), input.as_bytes())
}

#[test]
fn run_forwards_all_output_and_ends_with_summary_on_stderr() {
    let workspace = create_stub_workspace(&[]);
    let input = "\u{feff}!debug 5000;print-cr \x1b1r;print-spaces 200000;eprint no newline\r\n";
    let result = run_script(&workspace, r#""$0" run stub"#, input);
    assert_eq!(result.status.code(), Some(0));
    assert!(result.stdout == "\x1b1\r".to_string() + &" ".repeat(200_000));
    let debug: String = (1..=5000).map(|line| format!("debug {line}\n")).collect();
    let summary = result.stderr.strip_prefix(&(debug + "no newline\n")).unwrap();
    assert!(summary.starts_with("ran  0.") && summary.lines().count() == 1, "{summary}");
    assert_contains(summary, " MB  stub: within 1 s, 1024 MB\n");

    let result = run_script(&workspace, r#""$0" run stub 2>&1"#, "!print 1;debug 1;print 2");
    assert!(result.stdout.starts_with("1\ndebug 1\n2\nran "), "{result:?}");
}

#[test]
fn run_prints_overflow_hint_before_summary() {
    let workspace = create_stub_workspace(&[]);
    let input = "!eprint once;square 65536;allocate 50";
    let result = run_script(&workspace, r#""$0" run stub"#, input);
    assert_eq!((result.status.code(), result.stdout.as_str()), (Some(0), "0\n"));
    let lines: Vec<&str> = result.stderr.lines().collect();
    let ["once", hint, code, summary] = lines[..] else { panic!("{result:?}") };
    assert_contains(hint, "hint: integer overflow at bin/stub.rs:");
    assert_contains(code, "\"square\" =>");
    // The run with overflow checks panics before it allocates.
    assert!(
        summary.starts_with("ran ") && (50..60).contains(&parse_megabytes(summary)),
        "{summary}"
    );

    let merged = run_script(&workspace, r#""$0" run stub 2>&1"#, input).stdout;
    assert!(merged.starts_with(&format!("once0\n{hint}\n{code}\nran ")), "{merged}");
}

#[test]
fn run_prints_hint_for_panic_inside_std() {
    let workspace = create_stub_workspace(&[]);
    for script in [r#""$0" run stub"#, r#""$0" run stub >&2"#] {
        let result = run_script(&workspace, script, "!step-by 0");
        assert_contains(&result.stderr, "\n  hint: the panic is inside a call at bin/stub.rs:");
        assert_eq!(result.status.code(), Some(1));
    }
}

#[test]
fn run_passes_rust_backtrace_through_without_changing_verdict() {
    let workspace = create_stub_workspace(&[]);
    // With the smaller limit, printing the backtrace needs more memory than the program may use.
    for comment in ["", "// Memory limit: 6 MB"] {
        workspace.write_file("bin/stub.rs", format!("{STUB_SOURCE}{comment}"));
        for (value, has_backtrace) in [("1", true), ("0", false)] {
            let script = format!(r#"RUST_BACKTRACE={value} "$0" run stub"#);
            let stderr = run_script(&workspace, &script, "!panic").stderr;
            assert_eq!(stderr.contains("stack backtrace:"), has_backtrace, "{stderr}");
            assert!(stderr.lines().last().unwrap().starts_with("RE "), "{stderr}");
        }
    }
}

#[test]
fn run_applies_limits_and_stack_size() {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file("bin/stub.rs", "// Time limit: 0.5 s / Memory limit: 64 MB");
    workspace.write_file("cwd/mine.rs", STUB_SOURCE);
    for (command, verdict) in [("spin 600", "TLE "), ("allocate 70", "MLE "), ("exit 3", "RE ")] {
        let result = run_script(
            &workspace,
            r#""$0" run stub mine.rs"#,
            &format!("!recurse 20;print 1;{command}"),
        );
        assert_eq!((result.status.code(), result.stdout.as_str()), (Some(1), "1\n"));
        assert!(result.stderr.starts_with(verdict), "{result:?}");
    }
}

#[test]
fn run_accepts_binary_path_from_any_directory() {
    let workspace = create_stub_workspace(&[]);
    for file in ["bin/stub.rs", "../bin/stub.rs"] {
        let result = run_script(&workspace, &format!(r#""$0" run {file}"#), "1");
        assert_contains(&result.stderr, " MB  stub: within ");
    }
}

/// Either delay alone would exceed the idle limit.
#[test]
fn run_does_not_count_time_blocked_on_pipes() {
    let workspace = create_stub_workspace(&[]);
    let script = r#"{ sleep 4; cat; } | "$0" run stub | { sleep 8; head -c 1; }"#;
    let result = run_script(&workspace, script, "!print-spaces 200000");
    assert!(result.stderr.starts_with("ran "), "{result:?}");
}

#[test]
fn run_prints_compiler_diagnostics_on_stderr() {
    let workspace = create_empty_workspace();
    for (code, status, stdout, stderr) in
        [("let unused = 1; print!(\"1\")", 0, "1", "warning"), ("oops", 1, "", "CE   new")]
    {
        workspace.write_file("bin/new.rs", format!("fn main() {{ {code} }}"));
        let result = run_script(&workspace, r#""$0" run new"#, "");
        assert_eq!((result.status.code(), result.stdout.as_str()), (Some(status), stdout));
        assert_contains(&result.stderr, stderr);
    }
}
