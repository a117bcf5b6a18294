//! The report of a failed case, which gives the cause and fits on one screen.

use super::*;
use crate::sequence::format_sequence;

#[test]
fn report_includes_panic_message_among_other_stderr() {
    let workspace =
        create_stub_workspace(&[("a", "!debug 100;panic", ""), ("b", "!debug 9;panic 50", "")]);
    for backtrace in ["0", "1", "full"] {
        let output = capture_output(
            build_judge_command(&workspace, &[]).env("RUST_BACKTRACE", backtrace),
            1,
        );
        for report in ["stub a", "stub b"].map(|title| find_report(&output, title)) {
            assert_contains(&report, "panicked at ");
            assert_contains(&report, " bin/stub.rs:");
            assert_contains(&report, "the message");
            assert!(report.lines().count() < 20 && !report.contains("BACKTRACE"), "{report}");
        }
        assert_contains(&find_report(&output, "stub a"), "debug 100\n");
    }
}

#[test]
fn report_includes_input_head_and_stderr_tail() {
    let padding = format!("print {}", format_sequence(40, "\n"));
    let inputs = ["print 2", "spin 400", "exit 1", "print-spaces 70000"].map(|command| {
        format!("!debug 100;eprint {}the end;{padding};{command}", format_sequence(100, " "))
    });
    let verdicts = ["WA", "TLE", "RE", "OLE"].into_iter().zip(&inputs);
    let cases: Vec<_> = verdicts.map(|(verdict, input)| (verdict, input.as_str(), "1")).collect();
    for report in assert_verdicts("// Time limit: 200 ms\n", &cases) {
        assert_contains(&report, "  input\n    !debug 100;eprint 1 2 3");
        assert_contains(&report, "    10\n    ...\n");
        assert_contains(&report, "  stderr\n    ...\n    debug 94\n");
        assert_contains(&report, " 99 100 the end\n");
        assert!(report.lines().count() <= 30 && report.len() < 900, "{report}");
    }
}

#[test]
fn report_includes_whole_input_of_up_to_25_lines() {
    let [at_limit, over_limit] = [25, 26].map(|line_count| format_sequence(line_count, "\n"));
    let reports = assert_verdicts("", &[("WA", &at_limit, "0"), ("WA", &over_limit, "0")]);
    assert_contains(
        &reports[0],
        &format!("  input\n    {}\n  mismatched", format_sequence(25, "\n    ").trim_end()),
    );
    assert_contains(
        &reports[1],
        "    10\n    ...\n  mismatched lines: 26; line count: expected 1, actual 26",
    );
}

#[test]
fn report_escapes_only_non_printing_characters() {
    let non_printing = "é\t\u{a0}\u{200b}\u{feff}\u{9b}\x1b[2J\0\\😀";
    let escaped = "é<TAB><U+00A0><U+200B><U+FEFF><U+009B><U+001B>[2J<U+0000>\\😀";
    let long_line = "가나다".repeat(99);
    let reports = assert_verdicts(
        "",
        &[
            ("WA", "가능", "불가능"),
            ("WA", &format!("!print {non_printing};eprint {non_printing}"), "1"),
            ("WA", &format!("{long_line}라{long_line}"), &format!("{long_line}마{long_line}")),
        ],
    );
    assert_contains(&reports[0], "    가능\n");
    assert_contains(&reports[0], "- 불가능\n            + 가능\n");
    assert_eq!(reports[1].matches(escaped).count(), 4, "{}", reports[1]);
    assert_contains(&reports[2], "가나다라가나다");
    assert!(!reports[2].contains("<0x"), "truncation must not split a character:\n{}", reports[2]);

    let workspace = create_stub_workspace(&[("\x1b[2J\nAC", "", "1")]);
    workspace.write_file("inputs/\x1b[2J\nAC.txt", b"caf\xE9 \xEA\xB0!");
    let output = run_judge(&workspace, &[], 1);
    assert_contains(&find_report(&output, "stub ?[2J?AC"), "+ caf<0xE9> <0xEA><0xB0>!\n");
    assert!(!output.contains('\x1b'), "{output}");
}

/// Returns the number of the stub solution's first line that contains `code`.
fn find_stub_line(code: &str) -> usize {
    1 + STUB_SOURCE.lines().position(|line| line.contains(code)).unwrap()
}

#[test]
fn overflow_hint_does_not_change_verdict() {
    let reports = assert_verdicts(
        "",
        &[
            ("WA", "!spin 700;square 100000", "10000000000"),
            ("WA", "!sum 2000000000", "4000000000"),
            ("WA", "!square 3", "10"),
            ("AC", "!square 65536", "0"),
        ],
    );
    for (report, command) in reports.iter().zip(["\"square\" =>", "\"sum\" =>"]) {
        let line = find_stub_line(command);
        assert_contains(report, &format!("overflow at bin/stub.rs:{line}\n    {command}"));
    }
    assert!(!reports[2..].concat().contains("hint"), "{reports:?}");
}

#[test]
fn panic_hint_names_solution_line_only_for_panic_inside_std() {
    let reports = assert_verdicts(
        "",
        &[
            ("RE", "!step-by 0", ""),
            ("RE", "!square 65536;step-by 0", ""),
            ("RE", "!square 65536;panic", ""),
            ("RE", "!square 65536;exit 1", ""),
        ],
    );
    let line_number = find_stub_line("\"step-by\"");
    let hint = format!(
        "hint: the panic is inside a call at bin/stub.rs:{line_number}\n    \"step-by\" =>"
    );
    assert_contains(&reports[0], &hint);
    assert_contains(&reports[1], "hint: integer overflow at bin/stub.rs:");
    assert!(!reports[2..].concat().contains("hint"), "{reports:?}");
}

/// LLVM merges the two panics with one pass if a vector must be dropped, and with another if not.
#[test]
fn overflow_hint_distinguishes_identical_calls() {
    let read_function = "#[inline(never)] fn read_integer() -> i32 {
        std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()
    }";
    for numbers in [
        "[read_integer(), read_integer()]",
        "std::hint::black_box(vec![read_integer(), read_integer()])",
    ] {
        let workspace = create_stub_workspace(&[("2", "99999\n1", "?"), ("3", "1\n99999", "?")]);
        let lines = [
            &format!("fn main() {{ let d = {numbers}; let (dx, dy) = (d[0], d[1]);"),
            "let x = dx.pow(2);",
            "let y = dy.pow(2);",
            "println!(\"{x} {y}\") }",
            read_function,
        ];
        workspace.write_file("bin/stub.rs", lines.join("\n"));
        let output = run_judge(&workspace, &[], 1);
        for line in [2, 3] {
            let report = find_report(&output, &format!("stub {line}"));
            assert_contains(&report, &format!("overflow at bin/stub.rs:{line}\n"));
        }
    }
}

#[test]
fn color_requires_terminal_and_respects_no_color() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    let terminal_script = match cfg!(target_os = "linux") {
        true => "script -qec ../run_tests.sh /dev/null",
        false => "script -q /dev/null ../run_tests.sh",
    };
    assert_contains(
        &capture_output(&mut build_shell_command(&workspace, terminal_script), 0),
        "\x1b[32mAC",
    );
    let uncolored =
        capture_output(build_shell_command(&workspace, terminal_script).env("NO_COLOR", "1"), 0);
    assert!(!(uncolored + &run_judge(&workspace, &[], 0)).contains('\x1b'));
}
