//! A problem's own checker, which replaces the diff for saved and random cases.

use super::*;

const CHECKER_PATH: &str = "src/stub/checker.rs";
const BRUTE_FORCE_PATH: &str = "src/stub/brute.rs";
const MISSING_ANSWER_ERROR: &str =
    "checker.rs reads ANSWER; create src/stub/brute.rs to compute it";
const ANSWER_REJECTED_NOTE: &str =
    "also rejected the answer file as OUTPUT; that is normal for a partial answer";

/// Returns a checker that runs `code`, which can use `input`, `output` and `read_answer()`.
pub fn format_checker(code: &str) -> String {
    format!(
        "fn main() {{
            let args: Vec<String> = std::env::args().collect();
            let read_arg = |index: usize| std::fs::read_to_string(&args[index]).unwrap();
            let (input, output, read_answer) = (read_arg(1), read_arg(2), || read_arg(3));
            {code};
        }}"
    )
}

/// The checker accepts `yes` in any letter case. On a generated input, the stub prints `output`.
fn create_yes_problem(output: &str) -> TempWorkspace {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file(
        CHECKER_PATH,
        format_checker(r#"assert!(output.trim().eq_ignore_ascii_case("yes"), "not yes")"#),
    );
    let input = format!(r#""!eprint {{:?}};print {output}", std::env::args().nth(1)"#);
    workspace.write_file("src/stub/generator.rs", format!("fn main() {{ println!({input}) }}"));
    workspace
}

#[test]
fn checker_receives_three_paths_and_exit_status_decides() {
    let workspace = create_stub_workspace(&[
        ("other", "!print-cr Yesr\r\n", "\u{feff}YES\r\n"),
        ("long", "!print yes;print-spaces 200000", "yes"),
        ("no answer", "!print Yes", ""),
        ("wrong", "!print no", "YES"),
        ("equal but rejected", "", ""),
        ("quiet", "!print silent", "YES"),
        ("crash", "!print YES;exit 1", "YES"),
    ]);
    let code = r#"assert!(!input.contains("YES\n") && !(input + &output).contains('\r'));
        assert!(["YES\n", "YES", "yes", ""].contains(&read_answer().as_str()));
        if output == "silent\n" { std::process::exit(7) }
        if !output.trim().eq_ignore_ascii_case("yes") {
            println!("on stdout");
            panic!("not \x1byes")
        }"#;
    workspace.write_file(CHECKER_PATH, format_checker(code));
    let output = run_judge(&workspace, &[], 1);
    assert!(output.starts_with("stub: 1 s, 1024 MB, with a checker\n"), "{output}");
    let names = ["other", "long", "no answer", "wrong", "equal but rejected", "quiet", "crash"];
    let verdicts = names.map(|name| find_verdict(&output, &format!("stub {name}")));
    assert_eq!(verdicts, ["AC", "AC", "AC", "WA", "WA", "WA", "RE"], "{output}");
    let report = find_report(&output, "stub wrong");
    assert_contains(&report, "  output\n    no\n  checker\n    on stdout\n");
    assert_contains(&report, "not <U+001B>yes");
    assert_contains(&report, "src/stub/checker.rs:");
    assert_contains(&find_report(&output, "stub quiet"), "exit status 7, with no message");
}

#[test]
fn checker_makes_brute_force_optional() {
    let workspace = create_yes_problem("Yes");
    assert_contains(&run_judge(&workspace, &["stress", "stub", "20"], 0), "\n20 passed");
    workspace.write_file(BRUTE_FORCE_PATH, r#"fn main() { println!("YES") }"#);
    assert_contains(&run_judge(&workspace, &["stress", "stub", "20"], 0), "\n20 passed");
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);

    let workspace = create_yes_problem("No");
    assert_contains(&run_judge(&workspace, &["stress", "stub"], 1), "not yes");
    assert_eq!(find_verdict(&run_judge(&workspace, &[], 1), "stub stress_stub_1"), "WA");
}

/// An output is the minimum count of coins that sum to 6, then the coins. ANSWER is that count.
fn create_coin_problem(output: &str) -> TempWorkspace {
    let workspace = create_yes_problem(output);
    let code = r#"let min_count: usize = read_answer().trim().parse().expect("no optimum");
        let output: Vec<usize> = output.split_whitespace().map(|n| n.parse().unwrap()).collect();
        let coins = &output[1..];
        assert!(coins.len() == output[0] && coins.iter().sum::<usize>() == 6, "{coins:?} is not 6");
        assert!(coins.len() <= min_count, "too many coins")"#;
    workspace.write_file(CHECKER_PATH, format_checker(code));
    workspace
}

#[test]
fn checker_accepts_partial_answer() {
    let workspace = create_coin_problem("2 3 3");
    workspace.save_case("stub", "a", "2 3 3", "2");
    workspace.write_file(BRUTE_FORCE_PATH, r#"fn main() { println!("2") }"#);
    assert_eq!(find_verdict(&run_judge(&workspace, &[], 0), "stub a"), "AC");
    assert_contains(&run_judge(&workspace, &["stress", "stub", "20"], 0), "\n20 passed");
}

#[test]
fn checker_runs_once_for_accepted_output() {
    let workspace = create_stub_workspace(&[("a", "1", "2")]);
    let fails_on_second_run = r#"std::fs::create_dir("first_run").expect("the checker ran twice")"#;
    workspace.write_file(CHECKER_PATH, format_checker(fails_on_second_run));
    run_judge(&workspace, &[], 0);
}

#[test]
fn checker_rejection_is_wa_and_notes_rejected_answer() {
    let workspace = create_coin_problem("3 4 1 1");
    workspace.save_case("stub", "a", "3 4 1 1", "2");
    workspace.save_case("stub", "b", "2 3 3", "2");
    let output = run_judge(&workspace, &[], 1);
    let report = find_report(&output, "stub a");
    assert!(report.starts_with("WA ") && report.contains("too many coins"), "{report}");
    assert_contains(report.lines().last().unwrap(), ANSWER_REJECTED_NOTE);
    assert_contains(&output, "\n1 passed, 1 failed\n");

    let workspace = create_yes_problem("");
    workspace.save_case("stub", "a", "No", "Yes");
    assert!(!run_judge(&workspace, &[], 1).contains(ANSWER_REJECTED_NOTE));
}

#[test]
fn checker_timeout_on_partial_answer_keeps_wa() {
    let workspace = create_stub_workspace(&[("a", "wrong", "short")]);
    workspace.write_file(
        CHECKER_PATH,
        format_checker(r#"while output == "short" { std::thread::park() } panic!()"#),
    );
    assert_contains(&find_report(&run_judge(&workspace, &[], 1), "stub a"), ANSWER_REJECTED_NOTE);
}

/// An output is YES and a proper divisor of 6, or NO. Only for NO does the checker read ANSWER.
pub const DIVISOR_CHECK: &str = r#"match output.trim() {
    "NO" => assert!(!read_answer().contains("YES"), "there is a divisor"),
    other => assert!(["YES 2", "YES 3"].contains(&other), "not a divisor"),
}"#;

#[test]
fn checker_reading_answer_requires_brute_force() {
    let workspace = create_yes_problem("NO");
    workspace.write_file(CHECKER_PATH, format_checker(DIVISOR_CHECK));
    assert_contains(&run_judge(&workspace, &["stress", "stub", "200"], 2), MISSING_ANSWER_ERROR);
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);

    workspace.write_file(BRUTE_FORCE_PATH, r#"fn main() { println!("YES") }"#);
    let output = run_judge(&workspace, &["stress", "stub", "200"], 1);
    assert!(output.contains("\nWA ") && output.contains("there is a divisor"), "{output}");
    assert_eq!(workspace.read_file("expected/stub/stress_stub_1.txt"), "YES\n");
}

#[test]
fn checker_with_missing_answer_never_reports_wa() {
    let workspace = create_coin_problem("2 3 3");
    assert_contains(&run_judge(&workspace, &["stress", "stub"], 2), MISSING_ANSWER_ERROR);
    // This checker has a long error message.
    let long_message = r#"let padding = "x".repeat(200);
        let file = std::fs::read_to_string(&args[3]);
        let answer = file.unwrap_or_else(|cause| panic!("{padding} {cause} {padding}"));
        assert!(answer.trim() == "2")"#;
    workspace.write_file(CHECKER_PATH, format_checker(long_message));
    assert_contains(&run_judge(&workspace, &["stress", "stub"], 2), MISSING_ANSWER_ERROR);
    // This one prints no cause.
    let no_message = "if std::fs::read(&args[3]).unwrap_or_default().len() < 2 { panic!() }";
    workspace.write_file(CHECKER_PATH, format_checker(no_message));
    assert_contains(&run_judge(&workspace, &["stress", "stub"], 2), MISSING_ANSWER_ERROR);
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);
}

/// Accepts any output if ANSWER is blank.
pub const ZIP_CHECK: &str = r#"let answer = std::fs::read_to_string(&args[3]).unwrap_or_default();
    assert!(answer.lines().zip(output.lines()).all(|(expected, actual)| expected == actual))"#;
/// Rejects a blank ANSWER with its own message, and cannot parse an output as an answer.
pub const OPTIMUM_CHECK: &str = r#"let answer = std::fs::read_to_string(&args[3]).ok();
    let optimum: usize = answer.and_then(|text| text.trim().parse().ok()).expect("invalid answer");
    assert!(output.starts_with(&format!("{optimum} ")))"#;

#[test]
fn checker_reading_missing_answer_is_detected_whatever_its_status() {
    for (code, answer) in [(ZIP_CHECK, "2 3 3"), (OPTIMUM_CHECK, "2")] {
        for (solution_output, status) in [("2 3 3", 0), ("3 4 1 1", 1)] {
            let workspace = create_yes_problem(solution_output);
            workspace.write_file(CHECKER_PATH, format_checker(code));
            let output = run_judge(&workspace, &["stress", "stub", "20"], 2);
            assert_contains(&output, MISSING_ANSWER_ERROR);
            assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);

            workspace.write_file(BRUTE_FORCE_PATH, format_print_program(answer));
            run_judge(&workspace, &["stress", "stub", "20"], status);
        }
    }
}

#[test]
fn checker_that_does_not_read_missing_answer_decides_the_verdict() {
    let optional_answer = "if std::path::Path::new(&args[3]).is_file() { read_answer(); }";
    let opens_only = "std::fs::File::open(&args[3]).unwrap();";
    for prelude in [optional_answer, opens_only] {
        for (solution_output, status) in [("yes", 0), ("no", 1)] {
            let workspace = create_yes_problem(solution_output);
            let check = r#"assert!(output == "yes\n", "No such file or directory")"#;
            workspace.write_file(CHECKER_PATH, format_checker(&format!("{prelude} {check}")));
            run_judge(&workspace, &["stress", "stub", "20"], status);
        }
    }
}

#[test]
fn checker_whose_child_reads_missing_answer_requires_brute_force() {
    let workspace = create_yes_problem("Yes");
    let code = r#"let diff = std::process::Command::new("diff").args(&args[2..]).output().unwrap();
        assert!(diff.status.success())"#;
    workspace.write_file(CHECKER_PATH, format_checker(code));
    assert_contains(&run_judge(&workspace, &["stress", "stub", "20"], 2), MISSING_ANSWER_ERROR);
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);
    workspace.write_file(BRUTE_FORCE_PATH, format_print_program("Yes"));
    run_judge(&workspace, &["stress", "stub", "20"], 0);
}

#[test]
fn checker_without_answer_reads_input_from_stdin() {
    for (solution_output, status, summary) in [("yes", 0, "\n20 passed"), ("no", 1, "not yes")] {
        let workspace = create_yes_problem(solution_output);
        let code = r#"assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), input);
            assert!(output == "yes\n", "not yes")"#;
        workspace.write_file(CHECKER_PATH, format_checker(code));
        assert_contains(&run_judge(&workspace, &["stress", "stub", "20"], status), summary);
    }
}

/// If a probe stayed open, the keeper would run out of descriptors.
#[test]
fn checker_probe_is_closed_after_each_run() {
    let workspace = create_yes_problem("Yes");
    let script = r#"ulimit -n 128; "$0" stress stub 600"#;
    capture_output(&mut build_shell_command(&workspace, script), 0);
}

#[test]
fn checker_killed_by_signal_is_judge_error() {
    let overflows_stack = "fn recurse() { recurse(); std::hint::black_box(0); } recurse()";
    for code in ["std::process::abort()", overflows_stack] {
        let workspace = create_yes_problem("Yes");
        workspace.save_case("stub", "a", "Yes", "Yes");
        workspace.write_file(CHECKER_PATH, format_checker(code));
        for args in [&["stub"][..], &["stress", "stub", "1"]] {
            let output = run_judge(&workspace, args, 2);
            assert_contains(&output, &format!("{CHECKER_PATH} failed: signal 6"));
            assert!(!output.contains("WA "), "{output}");
            assert_eq!(list_directory(&workspace, "inputs"), ["a.txt"]);
        }
    }
}

#[test]
fn checker_compile_error_is_judge_error() {
    let workspace = create_yes_problem("Yes");
    workspace.save_case("stub", "a", "Yes", "YES");
    workspace.write_file(CHECKER_PATH, format_checker("not yes"));
    for args in [&["stub"][..], &["stress", "stub"]] {
        let output = run_judge(&workspace, args, 2);
        assert_contains(&output, &format!("{CHECKER_PATH} does not compile"));
        assert!(output.contains("not yes") && !output.contains("WA "), "{output}");
        assert_eq!(list_directory(&workspace, "inputs"), ["a.txt"]);
    }
}

#[test]
fn checker_timeout_is_judge_error() {
    let workspace = create_yes_problem("Yes");
    workspace.write_file(
        CHECKER_PATH,
        format_checker(r#"eprintln!("stuck"); loop { std::thread::park() }"#),
    );
    let output = run_judge(&workspace, &["stress", "stub"], 2);
    assert_contains(
        &output,
        &format!("{CHECKER_PATH} failed: exceeded the idle time limit of 11 s"),
    );
    assert_contains(&output, "  checker\n    stuck\n");
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);
}
