//! The binaries and cases that a command line selects, and the arguments that it rejects.

use super::*;

#[test]
fn cases_run_in_natural_order_and_summary_lists_failures() {
    let workspace =
        create_stub_workspace(&["10", "2", "1", "b_10", "b_9"].map(|name| (name, "1", "1")));
    workspace.save_case("stub", "3", "1", "2");
    for backup in ["1.txt~", "#1.txt#", "2.txt.bak", ".1.txt.swp"] {
        workspace.write_file(&format!("inputs/{backup}"), "");
        workspace.write_file(&format!("expected/stub/x{backup}"), "");
    }
    let output = run_judge(&workspace, &[], 1);
    assert_eq!(list_accepted(&output), ["stub 1", "stub 2", "stub 10", "stub b_9", "stub b_10"]);
    assert!(output.ends_with("\nFailures:\nWA   stub 3\n\n5 passed, 1 failed\n"), "{output}");
}

#[test]
fn case_with_missing_counterpart_is_fail() {
    assert_contains(&run_judge(&create_empty_workspace(), &[], 1), "no cases");
    for (extra_path, arg, message) in [
        ("inputs/b.txt", "b", "inputs/b.txt has no answer"),
        ("inputs/b.in", "", "inputs/b.in has no answer"),
        ("expected/stub/b.txt", "b", "expected/stub/b.txt has no input"),
        (
            "expected/stub/a.out",
            "stub",
            "expected/stub/a.out has an invalid file name; expected NAME.txt",
        ),
        ("expected/other/a.txt", "a", "expected/other/a.txt has no binary"),
        ("expected/a.txt", "stub", "expected/a.txt is misplaced; move it to expected/BINARY/"),
        ("bin/other.rs", "other", "bin/other.rs has no case"),
    ] {
        let workspace = create_stub_workspace(&[("a", "1", "1")]);
        workspace.write_file("bin/stub.rs", "fn main() { println!(\"1\") }");
        workspace.write_file(extra_path, "1");
        let output = run_judge(&workspace, &[], 1);
        assert_contains(&output, message);
        assert_contains(&output, "\n1 passed, 1 failed\n");
        if !arg.is_empty() {
            assert_contains(&run_judge(&workspace, &[arg], 1), message);
        }
    }
}

/// Creates two binaries that print 1. Both have the case 3, and only `one` has the case 4.
fn create_two_binaries() -> TempWorkspace {
    let workspace = create_empty_workspace();
    for binary in ["one", "two"] {
        workspace.write_file(&format!("bin/{binary}.rs"), "fn main() { println!(\"1\") }");
        workspace.save_case(binary, "3", "", "1");
    }
    workspace.save_case("one", "4", "", "1");
    workspace
}

#[test]
fn summary_lists_inputs_without_answer_as_not_judged() {
    let workspace = create_two_binaries();
    workspace.write_file("inputs/forgotten.txt", "");
    workspace.save_case("twoo", "misfiled", "", "1");
    let output = run_judge(&workspace, &["two"], 0);
    let (_, summary) = output.split_once("\nNot judged:\n").expect(&output);
    let lines: Vec<&str> = summary.lines().map(|line| line.split(';').next().unwrap()).collect();
    let inputs = ["inputs/forgotten.txt has no answer", "inputs/misfiled.txt has no answer"];
    assert_eq!(lines, [inputs[0], inputs[1], "", "1 passed, 0 failed"]);

    assert!(!run_judge(&workspace, &["two", "3"], 0).contains("Not judged"));
    let output = run_judge(&workspace, &["two", "forgotten"], 2);
    assert_contains(&output, "expected/two/forgotten.txt is missing");
}

#[test]
fn cli_names_filter_binaries_and_cases() {
    let workspace = create_two_binaries();
    for (args, expected) in [
        (&["3"][..], &["one 3", "two 3"][..]),
        (&["one", "3"], &["one 3"]),
        (&["4", "two", "3", "one"], &["one 3", "one 4", "two 3"]),
        (&["bin/two.rs"], &["two 3"]),
        (&["../bin/one.rs", "../bin/two.rs"], &["one 3", "one 4", "two 3"]),
        (&["4.txt", "inputs/4.txt", "../inputs/4.txt"], &["one 4"]),
    ] {
        assert_eq!(list_accepted(&run_judge(&workspace, args, 0)), expected, "{args:?}");
    }
    let special_name = "$(touch x) %s *\\n";
    ["one", "stress", "-x", special_name]
        .iter()
        .for_each(|name| workspace.save_case("two", name, "", "1"));
    let output =
        run_judge(&workspace, &["stress.txt", "one.txt", "inputs/-x.txt", special_name], 0);
    assert_contains(&output, &format!(" two {special_name}\n"));
    assert_contains(&output, "\n4 passed, 0 failed\n");
}

#[test]
fn cli_rejects_file_that_shadows_saved_case() {
    let workspace = create_two_binaries();
    for file in ["3.txt", "4", "one"] {
        workspace.write_file(&format!("cwd/{file}"), "");
    }
    for (args, message) in [
        (["one", "3.txt"], "'3.txt': it is both a file and the name of a saved case"),
        (["one", "4"], "expected inputs/4.txt for the saved case"),
        (["explain", "3.txt"], "ambiguous argument '3.txt'"),
    ] {
        assert_contains(&run_judge(&workspace, &args, 2), message);
    }
    for script in [r#""$0" one 3 inputs/4.txt"#, r#"cd ../inputs; "$0" one *"#] {
        assert_eq!(
            list_accepted(&capture_output(&mut build_shell_command(&workspace, script), 0)),
            ["one 3", "one 4"]
        );
    }
}

#[test]
fn cli_explains_binary_for_other_source_file() {
    let workspace = create_two_binaries();
    workspace.write_file("cwd/main.rs", "fn main() {}");
    workspace.write_file("bin/abc301/a.rs", "fn main() {}");
    for args in [["stress", "main.rs"], ["stress", "../bin/abc301/a.rs"], ["main.rs", "3"]] {
        assert_contains(
            &run_judge(&workspace, &args, 2),
            "binaries (files directly in bin/): one, two\n",
        );
    }
}

#[test]
fn cli_lists_at_most_ten_binaries_for_unknown_name() {
    let workspace = create_two_binaries();
    assert!(run_judge(&workspace, &["three"], 2).ends_with("bin/): one, two\n"));
    for index in 10..22 {
        workspace.write_file(&format!("bin/a{index}.rs"), "");
    }
    assert!(run_judge(&workspace, &["three"], 2).ends_with(" a18, a19, and 4 more\n"));
}

#[test]
fn cli_rejects_ambiguous_args() {
    let workspace = create_two_binaries();
    workspace.write_file("cwd/mine.rs", "fn main() {}");
    workspace.write_file("cwd/1.in", "");
    for (args, message) in [
        (&["3", "5"][..], "unknown binary or case '5'"),
        (&["two", "3", "4"], "expected/two/4.txt is missing"),
        (&["two", "mine.rs", "4"], "expected/two/4.txt is missing"),
        (&["two", "one", "4"], "expected/two/4.txt is missing"),
        (&["one", "two", "4"], "expected/two/4.txt is missing"),
        (&["mine.rs"], "./run_tests.sh BINARY mine.rs [CASE]...\n"),
        (&["mine.rs"], "./run_tests.sh mine.rs test/*.in\n"),
        (&["mine.rs", "3"], "'mine.rs' is not a binary, so it has no saved cases"),
        (&["mine.rs", "1.in", "3"], "'mine.rs' is not a binary, so it has no saved cases"),
        (&["mine.rs", "other.rs", "1.in"], "unexpected source file 'other.rs'"),
        (
            &["mine.rs", "one", "1.in"],
            "unexpected binary 'one' after 'mine.rs'; expected one BINARY, before FILE.rs",
        ),
        (&["run", "mine.rs", "1.in"], "run: unexpected argument '1.in'"),
        (&["run", "gone.rs"], "cannot read source file 'gone.rs'"),
        (&["one", "two", "mine.rs"], "./run_tests.sh BINARY FILE.rs [CASE]..."),
        (&["one", "mine.rs", "two"], "unexpected binary 'two' after 'mine.rs'"),
        (&["one", "mine.rs", "5"], "unknown case '5'"),
        (&["one", "stress"], "'stress'; a subcommand must be the first argument\nusage: "),
        (&["one", "gone.rs"], "cannot read source file 'gone.rs'"),
        (&["*"], "unknown binary or case '*'"),
        (&[""], "unknown binary or case ''"),
        (&["other/3.txt"], "unknown binary or case"),
        (&["one", "../bin"], "'../bin' is not a case; expected an external input to be"),
        (&["one", "in/*"], "input file 'in/*' does not exist"),
        (&["3", "-x"], "unknown option '-x'"),
        (&["stress"], "missing argument BINARY\nusage: ./run_tests.sh stress BINARY [FILE.rs]"),
        (&["stress", "mine.rs"], "stress BINARY [FILE.rs]"),
        (&["stress", "3"], "stress: unknown binary '3'"),
        (&["stress", "one", "0"], "invalid COUNT '0'; expected an integer from 1"),
        (&["stress", "one", "9", "x[$(touch y)]"], "invalid SEED 'x[$(touch y)]'"),
        (&["stress", "one", "9", "9", "9"], "stress: unexpected argument '9'\nusage: "),
        (&["stress", "one", "gone.rs"], "cannot read source file 'gone.rs'"),
        (&["run"], "run [BINARY] [FILE.rs] < INPUT"),
        (&["run"], "run: missing argument BINARY or FILE.rs\nusage: "),
        (&["run", "one", "3"], "run: unexpected argument '3'; the input is read from stdin"),
        (&["one", "test/*.in"], "input file 'test/*.in' does not exist"),
        (&["1.in"], "expected one BINARY or FILE.rs"),
        (&["one", "two", "1.in"], "expected one BINARY or FILE.rs"),
        (&["explain"], "explain: missing argument CASE\nusage: "),
        (&["explain", "3", "4"], "explain: unexpected argument '4'"),
        (&["explain", "5"], "unknown case '5'"),
    ] {
        assert_contains(&run_judge(&workspace, args, 2), message);
    }
    assert_contains(&run_judge(&workspace, &["--help"], 0), "usage:");
}

#[test]
fn source_override_uses_cases_and_limits_of_binary() {
    let workspace = create_two_binaries();
    let original = "// Tolerance: 0.1\nfn main() { not even Rust }";
    workspace.write_file("bin/one.rs", original);
    workspace.write_file("expected/one/4.txt", "1.3");
    let source_override = "// Tolerance: 0.9\nfn main() { println!(\"1.05\") }";
    // The last path is not the binary: it is in a bin/ under the working directory.
    for path in ["my try.rs", "../bin/new.rs", "bin/one.rs"] {
        workspace.write_file(&format!("cwd/{path}"), source_override);
        let output = run_judge(&workspace, &["one", path], 1);
        assert_eq!(
            ["3", "4"].map(|case| find_verdict(&output, &format!("{path} {case}"))),
            ["AC", "WA"]
        );
        assert_contains(&output, "\n1 passed, 1 failed\n");
    }
    assert_eq!(
        list_accepted(&run_judge(&workspace, &["one", "my try.rs", "3"], 0)),
        ["my try.rs 3"]
    );
    assert_eq!(workspace.read_file("bin/one.rs"), original);

    workspace.write_file("cwd/my try.rs", "fn main() { oops }");
    let output = run_judge(&workspace, &["one", "my try.rs"], 1);
    assert_contains(&output, "--> my try.rs:1");
    assert_contains(&output, "CE   my try.rs\n");
}

#[test]
#[cfg(target_os = "linux")] // APFS accepts only UTF-8 names.
fn case_name_may_be_invalid_utf8() {
    let workspace = create_two_binaries();
    let script = r#"for directory in inputs expected/two; do
            echo 1 >../$directory/$'caf\xe9.txt'
        done
        "$0" $'caf\xe9'"#;
    assert_eq!(
        list_accepted(&capture_output(&mut build_shell_command(&workspace, script), 0)),
        ["two caf\u{fffd}"]
    );
}
