//! The verdicts for crashes, for unnormalized text and for unusable case files.

use super::*;

#[test]
fn crash_is_re_even_with_correct_output() {
    let reports = assert_verdicts(
        "",
        &[
            ("RE", "!print 1;exit 3", "1"),
            ("RE", "!abort", ""),
            ("RE", "!exit 153", ""),
            ("RE", "!exit 137", ""),
        ],
    );
    assert_contains(&reports[0], "exit status 3\n");
    assert_contains(&reports[1], "signal 6 (SIGABRT)");
    assert_contains(&reports[3], "exit status 137\n");
}

#[test]
fn case_text_normalizes_crlf_and_bom() {
    let long_line = "x".repeat(5_000);
    assert_verdicts(
        "",
        &[
            ("AC", "!print-escaped 1\r\n2\r\n", "1\\n2"),
            ("AC", "!print-escaped 1\r2\r", "1\\n2"),
            ("AC", "\u{feff}!print 1", "1"),
            ("AC", "!print \u{feff}1;print-cr 2r\n3r", "1\n2\n3"),
            ("AC", "1\n2", "\u{feff}1\r\n2\r"),
            ("WA", "1 2", "1\n2"),
            ("AC", &format!("\u{feff}!print {long_line}"), &long_line),
            ("AC", &format!("!print-escaped {long_line}\r\n2"), &format!("{long_line}\\n2")),
        ],
    );
}

#[test]
fn unreadable_case_file_is_fail_and_named() {
    let workspace = create_stub_workspace(&["a", "b", "c", "d"].map(|name| (name, "1\n", "1\n")));
    workspace.write_file("expected/stub/a.txt", b"\xFF\xFE\x00\xAC");
    workspace.write_file("expected/stub/b.txt", b"1\0\n\0");
    workspace.write_file("inputs/c.txt", b"\xFE\xFF\x001");
    fs::remove_file(workspace.root.join("inputs/d.txt")).unwrap();
    workspace.write_file("inputs/d.txt/file", "");
    let output = run_judge(&workspace, &[], 1);
    assert_contains(&output, "FAIL stub a: expected/stub/a.txt is UTF-16");
    assert_contains(&output, "FAIL stub b: expected/stub/b.txt is UTF-16");
    assert_contains(&output, "FAIL stub c: inputs/c.txt is UTF-16");
    assert_contains(&output, "FAIL stub d: cannot read inputs/d.txt");
}
