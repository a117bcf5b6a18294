//! A case that `stress` saved without a brute force, and so with the placeholder as its answer.
//! The problem: print YES and a proper divisor of the input, or NO. The input is always 6.

use super::checker::{DIVISOR_CHECK, OPTIMUM_CHECK, ZIP_CHECK, format_checker};
use super::*;

/// A literal copy of `PLACEHOLDER_ANSWER`, so that a change to users' saved text fails a test.
pub const PLACEHOLDER: &str = "This case has no answer yet. Replace this line with one.\n";
const ANSWER_PATH: &str = "expected/divisor/stress_divisor_1.txt";
const CHECKER_PATH: &str = "src/divisor/checker.rs";
const BRUTE_FORCE_PATH: &str = "src/divisor/brute.rs";
const SOLUTION_PATH: &str = "bin/divisor.rs";
const STRESS_ARGS: [&str; 3] = ["stress", "divisor", "1"];
const TITLE: &str = "divisor stress_divisor_1";

/// Runs `stress` on a solution that prints `YES 1`. The solution then prints `solution_output`.
fn create_placeholder_case(solution_output: &str) -> TempWorkspace {
    let workspace = create_empty_workspace();
    workspace.write_file(SOLUTION_PATH, format_print_program("YES 1"));
    workspace.write_file("src/divisor/generator.rs", format_print_program("6"));
    workspace.write_file(CHECKER_PATH, format_checker(DIVISOR_CHECK));
    let output = run_judge(&workspace, &STRESS_ARGS, 1);
    assert_contains(&output, "not a divisor");
    assert_contains(&output, &format!(", with the placeholder in {ANSWER_PATH}\n"));
    assert_eq!(workspace.read_file(ANSWER_PATH), PLACEHOLDER);
    workspace.write_file(SOLUTION_PATH, format_print_program(solution_output));
    workspace
}

#[track_caller]
fn assert_missing_answer_fail(output: &str) {
    let cause = format!("the checker reads ANSWER; replace the placeholder in {ANSWER_PATH}");
    assert_contains(output, &format!("\nFAIL {TITLE}: {cause}\n  input\n    6\n  output\n"));
    assert_contains(output, &format!("\nFailures:\nFAIL {TITLE}: {cause}\n"));
}

#[test]
fn placeholder_with_wrong_output_is_fail_and_run_continues() {
    let workspace = create_placeholder_case("NO");
    workspace.save_case("divisor", "valid", "7", "NO");
    for text in [
        PLACEHOLDER.into(),
        PLACEHOLDER.trim_end().into(),
        PLACEHOLDER.replace(". ", ".\n").replace(' ', "\u{a0}"),
        format!("\u{feff}{} \r\n\r\n", PLACEHOLDER.trim()),
    ] {
        workspace.write_file(ANSWER_PATH, text);
        let output = run_judge(&workspace, &[], 1);
        assert_missing_answer_fail(&output);
        assert_eq!(list_accepted(&output), ["divisor valid"]);
    }
    workspace.write_file(ANSWER_PATH, "YES 2");
    assert_eq!(find_verdict(&run_judge(&workspace, &[], 1), TITLE), "WA");
}

#[test]
fn placeholder_with_correct_output_is_fail() {
    let workspace = create_placeholder_case("YES 2");
    let parses_answer = r#"let min_divisor: u32 = read_answer().trim().parse().unwrap();
        assert_eq!(output.trim(), format!("YES {min_divisor}"))"#;
    let discards_error = "std::fs::read(&args[3]).ok().unwrap()";
    for code in [discards_error, ZIP_CHECK, OPTIMUM_CHECK, parses_answer] {
        workspace.write_file(CHECKER_PATH, format_checker(code));
        assert_missing_answer_fail(&run_judge(&workspace, &[], 1));
    }
    workspace.write_file(ANSWER_PATH, "2");
    run_judge(&workspace, &[], 0);
}

#[test]
fn placeholder_is_replaced_by_stress_and_command_reproduces_verdict() {
    let workspace = create_placeholder_case("NO");
    workspace.write_file(BRUTE_FORCE_PATH, format_print_program("YES 2"));
    let output = run_judge(&workspace, &STRESS_ARGS, 1);
    assert_contains(&output, "\nWA ");
    assert_contains(&output, "\nalready saved as inputs/stress_divisor_1.txt, with its answer in ");
    assert_eq!(workspace.read_file(ANSWER_PATH), "YES 2\n");
    for directory in ["inputs", "expected/divisor"] {
        assert_eq!(list_directory(&workspace, directory), ["stress_divisor_1.txt"]);
    }
    let command = output.split_once("\nto reproduce: ").expect(&output).1;
    let output =
        capture_output(&mut build_shell_command(&workspace, &format!("cd ..; {command}")), 1);
    assert_eq!(find_verdict(&output, TITLE), "WA");
}

#[test]
fn placeholder_is_judged_by_checker_that_ignores_answer() {
    let workspace = create_placeholder_case("YES 1");
    assert_contains(
        &run_judge(&workspace, &STRESS_ARGS, 1),
        "\nalready saved as inputs/stress_divisor_1",
    );
    assert_eq!(workspace.read_file(ANSWER_PATH), PLACEHOLDER);
    let report = find_report(&run_judge(&workspace, &[], 1), TITLE);
    assert!(report.starts_with("WA ") && report.ends_with("not a divisor\n"), "{report}");
    workspace.write_file(SOLUTION_PATH, format_print_program("YES 3"));
    assert_eq!(list_accepted(&run_judge(&workspace, &[], 0)), [TITLE]);
}

#[test]
fn placeholder_without_checker_is_always_fail() {
    let workspace = create_placeholder_case("");
    fs::remove_file(workspace.root.join(CHECKER_PATH)).unwrap();
    for text in ["", PLACEHOLDER, &"too much".repeat(10_000)] {
        workspace.write_file(SOLUTION_PATH, format_print_program(text));
        let output = run_judge(&workspace, &[], 1);
        assert_contains(
            &output,
            &format!("FAIL {TITLE}: missing answer; replace the placeholder in {ANSWER_PATH}\n"),
        );
    }
}

#[test]
fn placeholder_next_to_answer_is_fail() {
    let workspace = create_placeholder_case("NO");
    for text in [
        format!("{PLACEHOLDER}NO\n"),
        format!("YES 2\n{PLACEHOLDER}"),
        format!("YES 2{PLACEHOLDER}"),
        PLACEHOLDER.replace(". ", ".\n") + "NO\n",
    ] {
        workspace.write_file(ANSWER_PATH, text);
        let cause = "has both an answer and the placeholder; delete the placeholder line";
        assert_contains(
            &run_judge(&workspace, &[], 1),
            &format!("FAIL {TITLE}: {ANSWER_PATH} {cause}\n"),
        );
    }
}

#[test]
fn empty_answer_is_valid_and_stress_replaces_only_placeholder() {
    let workspace = create_placeholder_case("YES 1");
    workspace.write_file(BRUTE_FORCE_PATH, format_print_program("YES 2"));
    let with_placeholder = format!("{PLACEHOLDER}YES 3\n");
    for (contents, description) in
        [(&*with_placeholder, "its"), ("YES 3", "its"), ("\n", "an empty"), ("", "an empty")]
    {
        workspace.write_file(ANSWER_PATH, contents);
        let output = run_judge(&workspace, &STRESS_ARGS, 1);
        assert_contains(&output, "\nalready saved as ");
        assert_contains(&output, &format!(", with {description} answer in {ANSWER_PATH}\n"));
        assert_eq!(workspace.read_file(ANSWER_PATH), contents);
    }
    workspace.write_file(CHECKER_PATH, format_checker("assert!(read_answer().is_empty())"));
    run_judge(&workspace, &[], 0);
}

#[test]
fn placeholder_remains_if_answer_write_fails() {
    let workspace = create_placeholder_case("NO");
    workspace
        .write_file(BRUTE_FORCE_PATH, r#"fn main() { print!("{}", "YES 2\n".repeat(100_000)) }"#);
    workspace.write_file("placeholder", PLACEHOLDER);
    let script = format!(
        r#"cd ..; cp placeholder {ANSWER_PATH}; "$0" stress divisor 1
        ls -A expected/divisor; cat {ANSWER_PATH}"#
    );
    let Some(mut command) =
        build_small_disk_command(&workspace, "expected/divisor", "128k", &script)
    else {
        return;
    };
    let output = capture_output(&mut command, 0);
    assert_contains(&output, &format!("\nwarning: cannot write {ANSWER_PATH}: No space left"));
    assert!(output.contains(&format!("\nstress_divisor_1.txt\n{PLACEHOLDER}")), "{output}");
    assert!(!output.contains(".tmp."), "{output}");
}
