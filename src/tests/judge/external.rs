//! External cases and standalone files.

use super::*;

#[test]
fn external_cases_are_judged_without_copying() {
    let workspace = create_stub_workspace(&[("1", "saved", "saved")]);
    for (file, text) in [
        ("10.in", "\u{feff}a\r\n"),
        ("10.out", "a"),
        ("2.in", "b"),
        ("2.ans", "b"),
        ("both.in", "c"),
        ("both.out", "c"),
        ("both.ans", "c"),
        ("wrong.in", "d"),
        ("wrong.out", "e"),
        ("unpaired.in", "f"),
        ("ambiguous.in", "g"),
        ("ambiguous.out", "g"),
        ("ambiguous.ans", "h"),
    ] {
        workspace.write_file(&format!("cwd/my test/{file}"), text);
    }
    let output =
        capture_output(&mut build_shell_command(&workspace, r#""$0" stub "my test"/*.in"#), 1);
    let names = ["2", "10", "both"].map(|name| format!("stub my test/{name}.in"));
    assert_eq!(list_accepted(&output), names);
    assert_eq!(find_verdict(&output, "stub my test/wrong.in"), "WA");
    assert_contains(&output, "FAIL my test/unpaired.in has no answer");
    assert_contains(&output, "/run_tests.sh' run stub < 'my test/unpaired.in'\n");
    assert_contains(&output, "FAIL my test/ambiguous.in has conflicting answer files");
    assert_contains(&output, "\n3 passed, 3 failed\n");
    assert_eq!(
        [list_directory(&workspace, "inputs"), list_directory(&workspace, "expected/stub")],
        [["1.txt"]; 2]
    );

    workspace.write_file("cwd/mine.rs", "fn main() { println!(\"b\") }");
    workspace.write_file("bin/new.rs", "");
    let output = run_judge(&workspace, &["new", "mine.rs", "my test/2.in"], 0);
    assert_eq!(list_accepted(&output), ["mine.rs my test/2.in"]);
}

#[test]
fn external_input_in_directory_in_has_answer_in_out() {
    let workspace = create_stub_workspace(&[("01", "saved", "saved")]);
    for (input, answer, text) in [
        ("in/01.txt", "out/01.txt", "01.txt"),
        ("in/bare", "out/bare", "bare"),
        ("in/sibling.in", "in/sibling.out", "sibling.in"),
        ("in/x.in", "out/x.out", "x.in"),
        ("in/y.1.in", "out/y.1.ans", "y.1.in"),
        ("in/wrong.txt", "out/wrong.txt", "something else"),
        ("in/unpaired.txt", "out/other.txt", ""),
        ("in/ambiguous.in", "out/ambiguous.out", "ambiguous.in"),
        ("in/ambiguous.in", "in/ambiguous.ans", "an old output"),
    ] {
        workspace.write_file(&format!("cwd/A/{input}"), &input["in/".len()..]);
        workspace.write_file(&format!("cwd/A/{answer}"), text);
    }
    let output = capture_output(
        &mut build_shell_command(&workspace, r#""$0" stub A/in/{*.txt,*.in,bare}"#),
        1,
    );
    let mut names = list_accepted(&output);
    names.sort();
    let accepted = ["01.txt", "bare", "sibling.in", "x.in", "y.1.in"];
    assert_eq!(names, accepted.map(|name| format!("stub A/in/{name}")));
    assert_eq!(find_verdict(&output, "stub A/in/wrong.txt"), "WA");
    assert_contains(&output, "FAIL A/in/unpaired.txt has no answer; expected A/out/unpaired.txt;");
    assert_contains(
        &output,
        "conflicting answer files; remove A/out/ambiguous.out or A/in/ambiguous.ans\n",
    );
    assert_contains(&output, "\n5 passed, 3 failed\n");

    let output =
        capture_output(&mut build_shell_command(&workspace, r#"cd A; "$0" stub in/01.txt"#), 0);
    assert_eq!(list_accepted(&output), ["stub in/01.txt"]);
}

#[test]
fn external_directory_must_be_named_exactly_in() {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file("cwd/main/a.txt", "1");
    workspace.write_file("cwd/out/a.txt", "1");
    assert_contains(
        &run_judge(&workspace, &["stub", "main/a.txt"], 2),
        "'main/a.txt' is not a case",
    );
}

#[test]
fn standalone_file_is_its_own_problem() {
    let workspace = create_empty_workspace();
    // The limits and the checker of a binary with the same name do not apply.
    workspace.write_file("bin/a.rs", "// Memory limit: 16 MB");
    workspace.write_file("src/a/checker.rs", "fn main() {}");
    for (name, input, answer) in [("1", "!allocate 30;print 1.01", "1"), ("2", "wrong", "right")] {
        workspace.write_file(&format!("cwd/{name}.in"), input);
        workspace.write_file(&format!("cwd/{name}.out"), answer);
    }
    let source = format!("{STUB_SOURCE}// Memory limit: 64 MB\n// Tolerance: 0.1\n");
    for path in ["a.rs", ".hidden.rs", "../bin/abc301/a.rs"] {
        workspace.write_file(&format!("cwd/{path}"), &source);
        let output = run_judge(&workspace, &[path, "1.in", "2.in"], 1);
        assert!(output.starts_with(&format!("{path}: 1 s, 64 MB, tolerance 1e-1\n")), "{output}");
        assert_eq!(list_accepted(&output), [format!("{path} 1.in")]);
        assert_eq!(find_verdict(&output, &format!("{path} 2.in")), "WA");
    }
    let output = capture_output(&mut build_shell_command(&workspace, r#""$0" run a.rs <1.in"#), 0);
    assert!(output.starts_with("1.01\nran ") && output.contains("a.rs: within 1 s, 64 MB"));
}

#[test]
fn standalone_file_is_named_in_messages() {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file("cwd/main.rs", STUB_SOURCE);
    for (file, text) in [("slow.in", "!spin 1100"), ("slow.out", ""), ("unpaired.in", "")] {
        workspace.write_file(&format!("cwd/{file}"), text);
    }
    let output = run_judge(&workspace, &["main.rs", "slow.in", "unpaired.in"], 1);
    assert_contains(&output, "'// Time limit: 2 s' to main.rs)\n");
    assert_contains(&output, "/run_tests.sh' run main.rs < unpaired.in\n");
    let output = run_judge(&workspace, &["stub", "main.rs", "unpaired.in"], 1);
    assert_contains(&output, "/run_tests.sh' run stub main.rs < unpaired.in\n");

    workspace.write_file("cwd/main.rs", "// Time limit: 2 min");
    assert_contains(&run_judge(&workspace, &["main.rs", "slow.in"], 2), ": main.rs:1: ");
}
