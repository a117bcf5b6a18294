//! Tests of `./run_tests.sh` in temporary workspaces. This file runs it and parses its output.

mod checker;
mod cli;
mod compilation;
mod external;
mod final_newline;
mod limits;
mod placeholder;
mod processes;
mod puzzles;
mod reports;
mod run;
mod saved_answers;
mod size_limits;
mod startup;
mod stress;
mod verdicts;
mod workers;

use crate::support::run_command;
use crate::temp_workspace::{TempWorkspace, get_project_root};
use std::{fs, process::Command, sync::Once};

const STUB_SOURCE: &str = include_str!("../fixtures/stub_solution.rs");

/// Holds the cached core, and the build cache of `cached_rustc.sh`.
const TARGET_DIRECTORY: &str = env!("CARGO_TARGET_TMPDIR");

fn create_empty_workspace() -> TempWorkspace {
    static INITIALIZE: Once = Once::new();
    let workspace = TempWorkspace::new("puzzles, with spaces");
    INITIALIZE.call_once(|| {
        // An existing build cache may be from another rustc.
        let _ = fs::remove_dir_all(format!("{TARGET_DIRECTORY}/builds"));
        fs::create_dir_all(format!("{TARGET_DIRECTORY}/builds")).unwrap();
        run_judge(&workspace, &[], 1); // This builds the core.
    });
    workspace
}

/// The only binary is the stub solution. Each of the `cases` is (name, input, answer).
fn create_stub_workspace(cases: &[(&str, &str, &str)]) -> TempWorkspace {
    let workspace = create_empty_workspace();
    workspace.write_file("bin/stub.rs", STUB_SOURCE);
    for (name, input, answer) in cases {
        workspace.save_case("stub", name, input, answer);
    }
    workspace
}

/// Runs `script` with bash in the workspace's directory `cwd`. "$0" is `run_tests.sh`.
/// Every descendant inherits file descriptor 7, so a leaked process makes the test time out.
fn build_shell_command(workspace: &TempWorkspace, script: &str) -> Command {
    let [working_directory, tmp] = ["cwd", "tmp"].map(|name| workspace.root.join(name));
    [&working_directory, &tmp].iter().for_each(|directory| fs::create_dir_all(directory).unwrap());
    let mut command = Command::new("bash");
    command.args(["-c", &format!("exec 7>&2; {script}")]).arg(workspace.root.join("run_tests.sh"));
    command
        .current_dir(working_directory)
        .env("TMPDIR", tmp)
        .env_remove("EDITION")
        .env_remove("NO_COLOR");
    command.env("CARGO_TARGET_DIR", TARGET_DIRECTORY);
    command.env("RUSTC", get_project_root().join("src/tests/fixtures/cached_rustc.sh"));
    command
}

/// Runs `script` with an empty tmpfs of `size` mounted at `directory`. Needs Linux namespaces.
fn build_small_disk_command(
    workspace: &TempWorkspace,
    directory: &str,
    size: &str,
    script: &str,
) -> Option<Command> {
    let mount = format!("mount -t tmpfs -o size={size} disk ../{directory}");
    let build_command = |script: &str| {
        build_shell_command(
            workspace,
            &format!(r#"unshare -rm bash -c '{mount} && {script}' "$0""#),
        )
    };
    let can_mount = run_command(&mut build_command("true"), b"").status.success();
    if !can_mount {
        eprintln!("a full disk is not tested: unshare cannot mount one here");
    }
    can_mount.then(|| build_command(script))
}

fn build_judge_command(workspace: &TempWorkspace, args: &[&str]) -> Command {
    let mut command = build_shell_command(workspace, r#"exec "$0" "$@""#);
    command.args(args);
    command
}

/// Runs `run_tests.sh`, asserts its exit `status` and an empty TMPDIR, and returns its output.
#[track_caller]
fn run_judge(workspace: &TempWorkspace, args: &[&str], status: i32) -> String {
    let output = capture_output(&mut build_judge_command(workspace, args), status);
    assert_eq!(list_directory(workspace, "tmp"), [""; 0]);
    output
}

/// Asserts the exit `status`, and returns stdout followed by stderr.
#[track_caller]
fn capture_output(command: &mut Command, status: i32) -> String {
    let result = run_command(command, b"");
    let output = result.stdout + &result.stderr;
    assert_eq!(result.status.code(), Some(status), "{output}");
    output
}

/// A process that starts with a signal ignored cannot catch it.
fn can_test_signal(name: &str) -> bool {
    let script = format!("trap 'exit 1' {name}; kill -{name} $$");
    let is_ignored = run_command(Command::new("sh").args(["-c", &script]), b"").status.success();
    if is_ignored {
        eprintln!("SIG{name} is not tested: these tests were started with it ignored");
    }
    !is_ignored
}

/// Returns the source of a program that prints `text` and a newline.
fn format_print_program(text: &str) -> String {
    format!("fn main() {{ println!({text:?}) }}")
}

fn list_directory(workspace: &TempWorkspace, directory: &str) -> Vec<String> {
    let entries = fs::read_dir(workspace.root.join(directory)).into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[track_caller]
fn assert_contains(output: &str, substring: &str) {
    assert!(output.contains(substring), "no {substring:?} in:\n{output}");
}

/// Returns the line that ends with `title`, ignoring any cause, and the indented lines below it.
#[track_caller]
fn find_report(output: &str, title: &str) -> String {
    let is_verdict_line =
        |line: &str| line.split(':').next().unwrap().ends_with(&format!(" {title}"));
    let mut lines = output.lines().skip_while(|line| !is_verdict_line(line));
    let verdict_line = lines.next().unwrap_or_else(|| panic!("no {title:?} in:\n{output}"));
    let details = lines.take_while(|line| line.starts_with(' '));
    details.fold(format!("{verdict_line}\n"), |report, line| report + line + "\n")
}

#[track_caller]
fn find_verdict(output: &str, title: &str) -> String {
    find_report(output, title).split(' ').next().unwrap().to_string()
}

/// Returns the memory usage in the first line of `report`.
fn parse_megabytes(report: &str) -> u64 {
    report.split_once(" MB").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
}

/// Returns the title of each AC, in order.
fn list_accepted(output: &str) -> Vec<&str> {
    let lines = output.lines().filter(|line| line.starts_with("AC "));
    lines.map(|line| line.split_once(" MB  ").unwrap().1).collect()
}

/// Judges the stub solution under the limits in `comment`. Each of the `cases` is (expected
/// verdict, input, answer). Asserts each verdict, and returns each report.
#[track_caller]
fn assert_verdicts(comment: &str, cases: &[(&str, &str, &str)]) -> Vec<String> {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file("bin/stub.rs", format!("{STUB_SOURCE}{comment}"));
    for (index, (_, input, answer)) in cases.iter().enumerate() {
        workspace.save_case("stub", &index.to_string(), input, answer);
    }
    let failed_count = cases.iter().filter(|case| case.0 != "AC").count();
    let output = run_judge(&workspace, &[], (failed_count > 0).into());
    let summary = format!("\n{} passed, {failed_count} failed\n", cases.len() - failed_count);
    let titles = (0..cases.len()).map(|index| format!("stub {index}"));
    for (title, (expected, ..)) in titles.clone().zip(cases) {
        assert_eq!(find_verdict(&output, &title), *expected, "{}", find_report(&output, &title));
    }
    assert!(output.ends_with(&summary), "{output}");
    titles.map(|title| find_report(&output, &title)).collect()
}
