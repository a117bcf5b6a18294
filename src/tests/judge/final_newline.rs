//! Every non-empty input reaches a program with a final newline.

use super::*;

/// Prints the length of its first line, assuming that the line ends with a newline.
const LINE_LENGTH_SOURCE: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.pop();
    println!("{}", line.len());
}"#;

fn create_length_problem() -> TempWorkspace {
    let workspace = create_empty_workspace();
    workspace.write_file("bin/length.rs", LINE_LENGTH_SOURCE);
    workspace
}

#[test]
fn final_newline_is_added_for_saved_and_external_cases_and_run() {
    let workspace = create_length_problem();
    workspace.save_case("length", "a", "abc", "3");
    workspace.write_file("cwd/b.in", "abc");
    workspace.write_file("cwd/b.out", "3");
    let output = run_judge(&workspace, &["length", "a", "b.in"], 0);
    assert_eq!(list_accepted(&output), ["length a", "length b.in"]);
    let result = run_command(&mut build_judge_command(&workspace, &["run", "length"]), b"abc");
    assert_eq!(result.stdout, "3\n");
}

#[test]
fn final_newline_is_added_once_and_never_to_empty_input() {
    let workspace = create_stub_workspace(&[]);
    for (input, expected) in
        [("", ""), ("\u{feff}", ""), ("a", "a\n"), ("a\r", "a\n"), ("a\n\n", "a\n\n")]
    {
        let mut command = build_judge_command(&workspace, &["run", "stub"]);
        assert_eq!(run_command(&mut command, input.as_bytes()).stdout, expected, "{input:?}");
    }
}

#[test]
fn final_newline_is_added_to_generated_input_and_ignored_in_duplicate_check() {
    let workspace = create_length_problem();
    workspace.write_file("src/length/generator.rs", r#"fn main() { print!("abc") }"#);
    workspace.write_file("src/length/brute.rs", r#"fn main() { print!("3") }"#);
    run_judge(&workspace, &["stress", "length", "1"], 0);

    workspace.write_file("bin/length.rs", "fn main() {}");
    workspace.save_case("length", "a", "abc", "3");
    let output = run_judge(&workspace, &["stress", "length", "1"], 1);
    assert_contains(&output, "already saved as inputs/a.txt");
    assert_eq!(list_directory(&workspace, "inputs"), ["a.txt"]);
}
