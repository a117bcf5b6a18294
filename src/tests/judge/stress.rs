//! `stress` with a problem's own generator and brute force.

use super::*;

pub const GENERATOR_PATH: &str = "src/echo/generator.rs";
pub const BRUTE_FORCE_PATH: &str = "src/echo/brute.rs";

/// Returns a program that runs `code`, which can use `seed` and `size`, and then prints both.
fn format_program(token_iterator: &str, code: &str) -> String {
    format!(
        r#"fn main() {{
            let values: Vec<i32> = {token_iterator}.map(|token| token.parse().unwrap()).collect();
            let (seed, size) = (values[0], values[1]);
            {code};
            println!("{{seed}}\n{{size}}");
        }}"#
    )
}

pub fn format_generator(code: &str) -> String {
    format_program("std::env::args().skip(1)", code)
}

pub fn format_solver(code: &str) -> String {
    format_program("std::io::stdin().lines().map(Result::unwrap)", code)
}

/// The input and the answer are both a case's seed and size. The solution also runs `code`.
pub fn create_echo_problem(code: &str) -> TempWorkspace {
    let workspace = create_empty_workspace();
    workspace.write_file("bin/echo.rs", format_solver(code));
    workspace.write_file(GENERATOR_PATH, format_generator(""));
    workspace.write_file(BRUTE_FORCE_PATH, format_solver(""));
    workspace
}

#[test]
fn readme_example_adds_problem_and_finds_bug() {
    let readme = fs::read_to_string(get_project_root().join("README.md")).unwrap();
    let section = readme.split_once("Adding a problem\n").unwrap().1;
    let mut examples =
        section.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let workspace = create_empty_workspace();
    workspace.write_file("bin/.keep", "");
    workspace.write_file("inputs/.keep", "");
    let mut run_next_example = |status: i32| {
        let example = examples.next().unwrap();
        capture_output(
            &mut build_shell_command(&workspace, &format!("set -e; cd ..\n{example}")),
            status,
        )
    };
    let output = run_next_example(0);
    assert!(output.starts_with("product: 2 s, 256 MB\nAC "), "{output}");
    let output = run_next_example(1);
    assert_contains(&output, "\nWA ");
    assert_contains(&output, "\nsaved as inputs/stress_product_1.txt, ");
    assert_eq!(workspace.read_file("inputs/stress_product_1.txt").lines().count(), 3);
    assert_eq!(find_verdict(&run_judge(&workspace, &[], 1), "product stress_product_1"), "WA");
}

#[test]
fn stress_size_grows_linearly_and_seed_determines_case_seeds() {
    let workspace = create_echo_problem("");
    let log = workspace.root.join("log");
    let append_to_log = format!(
        "let mut log = std::fs::File::options().append(true).create(true).open({log:?}).unwrap();
        let line = format!(\"{{size:03}} {{seed}}\\n\");
        std::io::Write::write_all(&mut log, line.as_bytes()).unwrap()"
    );
    workspace.write_file(GENERATOR_PATH, format_generator(&append_to_log));
    let runs = [("150", "5"), ("3", "5"), ("3", "18446744073709551615")];
    let [long_log, short_log, other_seed_log] = runs.map(|(count, seed)| {
        workspace.write_file("log", "");
        let summary = format!("\nsizes 1 to 50, {count} distinct inputs\n{count} passed, 0 failed");
        assert_contains(&run_judge(&workspace, &["stress", "echo", count, seed], 0), &summary);
        workspace
            .read_file("log")
            .lines()
            .map(String::from)
            .collect::<std::collections::BTreeSet<_>>()
    });
    for size in 1..=50 {
        assert_eq!(
            long_log.iter().filter(|line| line.starts_with(&format!("{size:03}"))).count(),
            3
        );
    }
    assert_eq!(Vec::from_iter(&short_log), ["001 5000016", "026 5000017", "050 5000018"]);
    assert!(long_log.contains("001 5000016") && short_log.is_disjoint(&other_seed_log));
}

#[test]
fn vacuous_stress_test_names_defective_helper() {
    let (silent, constant) = ("fn main() {}", r#"fn main() { println!("1\n1") }"#);
    // In the second and the last row the solution also fails, but the helper is the cause.
    for (solution, generator, brute_force, defect) in [
        (silent, silent, silent, "generator.rs printed only blank output"),
        (&format_solver(""), silent, constant, "generator.rs printed only blank output"),
        (constant, constant, constant, "generator.rs printed the same input"),
        (
            silent,
            &format_generator(""),
            "fn main() { println!() }",
            "brute.rs printed only blank output",
        ),
        (constant, &format_generator(""), silent, "brute.rs printed only blank output"),
    ] {
        let workspace = create_empty_workspace();
        for (path, source) in [
            ("bin/echo.rs", solution),
            (GENERATOR_PATH, generator),
            (BRUTE_FORCE_PATH, brute_force),
        ] {
            workspace.write_file(path, source);
        }
        let output = run_judge(&workspace, &["stress", "echo", "10"], 2);
        assert_contains(&output, &format!("src/echo/{defect}"));
        assert!(!output.contains("passed") && list_directory(&workspace, "inputs").is_empty());
    }
}

#[test]
fn stress_reports_failure_if_only_first_answers_are_empty() {
    let workspace = create_echo_problem("");
    workspace.write_file(BRUTE_FORCE_PATH, format_solver("if size < 40 { return }"));
    let output = run_judge(&workspace, &["stress", "echo", "10", "0"], 1);
    let title = "echo random case 1 (SEED=1, SIZE=1)";
    assert_eq!(find_verdict(&output, title), "WA");
}

#[test]
fn generator_output_is_normalized() {
    let workspace = create_echo_problem("");
    workspace.write_file(
        GENERATOR_PATH,
        format_generator(r#"print!("\u{feff}{seed}\r\n{size}\r"); return"#),
    );
    assert_contains(&run_judge(&workspace, &["stress", "echo", "10"], 0), "\n10 passed");
}

#[test]
fn stress_saves_first_failure_and_reports_failed_save() {
    // Case 81 is the first of size 5. It is slow to fail, so another worker's case fails sooner.
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(100))";
    let workspace =
        create_echo_problem(&format!("if seed == 1000084 {{ {sleep} }} if size >= 5 {{ return }}"));
    let stress_args = ["stress", "echo", "1000", "1"];
    workspace.write_file("expected", "not a directory");
    let output = run_judge(&workspace, &stress_args, 1);
    let title = "echo random case 81 (SEED=1000084, SIZE=5)";
    assert_contains(&find_report(&output, title), "  input\n    1000084\n    5\n");
    assert_contains(&output, "\nto reproduce: ");
    assert!(output.ends_with("/run_tests.sh' stress echo 1000 1\n"), "{output}");
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);

    fs::remove_file(workspace.root.join("expected")).unwrap();
    let saved = "inputs/stress_echo_1.txt, with its answer in expected/echo/stress_echo_1.txt\n";
    assert_contains(&run_judge(&workspace, &stress_args, 1), &format!("\nsaved as {saved}"));
    let input = workspace.read_file("inputs/stress_echo_1.txt");
    assert!(
        input.ends_with("\n5\n") && input == workspace.read_file("expected/echo/stress_echo_1.txt")
    );

    workspace.write_file("expected/echo/stress_echo_1.txt", "mine");
    assert_contains(
        &run_judge(&workspace, &stress_args, 1),
        &format!("{saved}warning: expected/echo/stress_echo_1.txt differs"),
    );
    assert_eq!(workspace.read_file("expected/echo/stress_echo_1.txt"), "mine");
}

#[test]
fn stress_prints_command_that_judges_saved_case() {
    let workspace = create_echo_problem("");
    let source_override = "it's $(mine).rs";
    workspace.write_file(source_override, format_solver("if size == 50 { return }"));
    let build_root_command =
        |script: &str| build_shell_command(&workspace, &format!("cd ..; {script}"));
    let output =
        capture_output(build_root_command(r#""$0" stress echo "$1" 2"#).arg(source_override), 1);
    let command = output.split_once("\nto reproduce: ").expect(&output).1;
    assert_contains(command, " ./run_tests.sh echo ");
    assert!(command.ends_with(" inputs/stress_echo_1.txt\n"), "{command}");
    let output = capture_output(&mut build_root_command(command), 1);
    assert_eq!(find_verdict(&output, &format!("{source_override} stress_echo_1")), "WA");
    assert_contains(&output, "\n0 passed, 1 failed\n");
}

/// Runs `script` in `directory`, then the command that it prints in the same shell. Returns the
/// output of that command, which must fail.
#[track_caller]
fn rerun_printed_command(workspace: &TempWorkspace, directory: &str, script: &str) -> String {
    let script = format!(
        r#"unset RUSTC; cd {directory}; eval "$({script} | sed -n 's/^to reproduce: //p')""#
    );
    capture_output(&mut build_shell_command(workspace, &script), 1)
}

#[test]
fn stress_command_reproduces_verdict_with_same_compiler_in_any_directory() {
    // It fails only with the mock RUSTC, and compiles only in an edition before 2024.
    let workspace = create_echo_problem(r#"let gen = option_env!("MOCK"); assert!(gen.is_none())"#);
    workspace.write_file("my tools/rustc", "#!/bin/sh\nMOCK=1 exec rustc \"$@\"");
    workspace.write_file("cwd/inputs/stress_echo_1.txt", "another file");
    let script = r#"rustc="${0%/*}/my tools/rustc"; chmod +x "$rustc"
        RUSTC=$rustc EDITION=2021 "$0" stress echo 1 7"#;
    for directory in [".", ".."] {
        let output = rerun_printed_command(&workspace, directory, script);
        assert_eq!(find_verdict(&output, "echo stress_echo_1"), "RE");
    }
}

#[test]
fn stress_command_reproduces_verdict_for_ambiguous_names() {
    let workspace = create_echo_problem("");
    for path in ["bin/other.rs", "bin/run.rs", "new\nline.rs"] {
        workspace.write_file(path, "fn main() {}");
    }
    workspace.save_case("other", "other", "", "");
    workspace.write_file("src/run/generator.rs", format_generator(""));
    workspace.write_file("src/run/brute.rs", format_solver(""));
    for args in ["echo bin/other.rs", "bin/run.rs", "echo new?line.rs"] {
        let output = rerun_printed_command(&workspace, "..", &format!(r#""$0" stress {args} 1"#));
        assert_contains(&output, "\nWA ");
    }

    // Both binaries pass this case, so `echo bin/other.rs inputs/shared.txt` would print no WA.
    workspace.save_case("echo", "shared", "1\n1\n", "1\n1\n");
    workspace.save_case("other", "shared", "1\n1\n", "");
    let output = rerun_printed_command(&workspace, "..", r#""$0" stress echo bin/other.rs 1 0"#);
    assert_contains(&output, "\nWA ");
}

#[test]
fn stress_saves_no_input_without_answer() {
    let workspace = create_echo_problem("return");
    fs::create_dir(workspace.root.join("expected")).unwrap();
    let unwritable = "/dev/fd"; // Even for root.
    std::os::unix::fs::symlink(unwritable, workspace.root.join("expected/echo")).unwrap();
    assert_contains(&run_judge(&workspace, &["stress", "echo", "1"], 1), "\nnot saved: ");
    assert_eq!(list_directory(&workspace, "inputs"), [""; 0]);
}

#[test]
fn helper_failure_is_named_and_nothing_is_saved() {
    let crash = "if size == 3 { eprintln!(\"error message\"); std::process::exit(4) }";
    for (path, source, cause) in [
        (GENERATOR_PATH, format_generator("oops"), "--> src/echo/generator.rs:4"),
        (BRUTE_FORCE_PATH, format_solver("oops"), "--> src/echo/brute.rs:4"),
        (
            GENERATOR_PATH,
            format_generator(crash),
            " SIZE=3): exit status 4\n  stderr\n    error message\n",
        ),
        (BRUTE_FORCE_PATH, format_solver(crash), "\n    3\n  stderr\n    error message\n"),
        (BRUTE_FORCE_PATH, format_solver("let _ = i32::MAX - 1 + size"), "with overflow"),
    ] {
        let workspace = create_echo_problem("");
        workspace.write_file(path, source);
        let output = run_judge(&workspace, &["stress", "echo", "100"], 2);
        assert_contains(&output, &format!("{path} "));
        assert_contains(&output, cause);
        assert!(
            !output.contains("echo random case ")
                && list_directory(&workspace, "inputs").is_empty()
        );
    }
}

#[test]
fn brute_force_may_exceed_time_limit() {
    let workspace = create_echo_problem("");
    workspace.write_file("bin/echo.rs", format!("// Time limit: 100 ms\n{}", format_solver("")));
    workspace.write_file(
        BRUTE_FORCE_PATH,
        format_solver("std::thread::sleep(std::time::Duration::from_millis(3200))"),
    );
    assert_contains(&run_judge(&workspace, &["stress", "echo", "1"], 0), "\n1 passed");
}

#[test]
fn brute_force_timeout_is_judge_error() {
    let workspace = create_echo_problem("");
    workspace.write_file(
        BRUTE_FORCE_PATH,
        format_solver("eprintln!(\"stuck\"); while size > 0 { std::thread::park() }"),
    );
    let output = run_judge(&workspace, &["stress", "echo", "1"], 2);
    assert_contains(&output, "src/echo/brute.rs failed on random case 1 (SEED=");
    assert_contains(&output, "exceeded the idle time limit of 11 s");
    assert_contains(&output, "  stderr\n    stuck\n");
}

#[test]
fn stress_lists_missing_helpers() {
    let workspace = create_echo_problem("");
    for (path, missing_count) in [(BRUTE_FORCE_PATH, 1), (GENERATOR_PATH, 2)] {
        fs::remove_file(workspace.root.join(path)).unwrap();
        let output = run_judge(&workspace, &["stress", "echo"], 2);
        assert_contains(&output, &format!("create {path}"));
        assert_eq!(output.matches("create ").count(), missing_count);
    }
}

#[test]
fn scratch_directory_does_not_grow_with_case_count() {
    let assert_file_counts = r#"assert!(std::fs::read_dir(".").unwrap().count() <= 3);
        assert!(std::fs::read_dir("..").unwrap().count() <= 20)"#;
    run_judge(&create_echo_problem(assert_file_counts), &["stress", "echo", "100"], 0);
}
