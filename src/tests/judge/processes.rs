//! Signals, write errors and cleanup. `build_shell_command` detects a leaked process.

use super::*;
use crate::support::{run_with_timeout, spawn_piped, wait_for_output};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::{process::Child, thread, time::Duration};

/// Under this limit, only the judge's exit can stop a program before the test times out.
const MAX_TIME_LIMIT: &str = "// Time limit: 3600 s\n";

/// Starts `script` in a new process group, and returns when the stub reaches `stub_commands`.
fn start_judge(comment: &str, script: &str, stub_commands: &str) -> (TempWorkspace, Child) {
    let workspace = create_stub_workspace(&[]);
    let marker_path = workspace.root.join("started");
    let input = format!("!create-file {};{stub_commands}", marker_path.display());
    workspace.save_case("stub", "a", &input, "");
    workspace.write_file("bin/stub.rs", format!("{STUB_SOURCE}{comment}"));
    workspace.write_file("src/stub/generator.rs", format!("fn main() {{ print!({input:?}) }}"));
    workspace.write_file("src/stub/brute.rs", "fn main() {}");
    let judge = spawn_piped(build_shell_command(&workspace, script).process_group(0));
    run_with_timeout(600, move || {
        while !marker_path.exists() {
            thread::sleep(Duration::from_millis(10));
        }
    });
    (workspace, judge)
}

pub fn signal_group(name: &str, leader: &Child) {
    capture_output(
        Command::new("bash").args(["-c", &format!("kill -{name} -- -{}", leader.id())]),
        0,
    );
}

#[test]
fn solution_runs_in_scratch_directory_and_its_children_are_killed() {
    let workspace = create_stub_workspace(&[]);
    let result = run_command(
        &mut build_judge_command(&workspace, &["run", "stub"]),
        b"!spawn-child;create-file output_file;print-cwd",
    );
    let scratch = workspace.root.canonicalize().unwrap().join("tmp/run_tests.");
    assert!(result.stdout.starts_with(scratch.to_str().unwrap()), "{result:?}");
    assert_eq!(
        [list_directory(&workspace, "tmp"), list_directory(&workspace, "cwd")].concat(),
        [""; 0]
    );
}

#[test]
fn signal_stops_all_processes_and_sets_exit_status() {
    for (script, name, number) in [
        (r#"for iteration in 1 2; do "$0"; done; echo the loop continued"#, "INT", 2),
        (r#"exec "$0" stress stub"#, "INT", 2),
        (r#"exec "$0""#, "TERM", 15),
        (r#"exec "$0" stress stub"#, "HUP", 1),
        (r#"ulimit -c 0; exec "$0""#, "QUIT", 3),
        (r#"exec "$0" run stub <../inputs/a.txt"#, "TERM", 15),
    ] {
        if !can_test_signal(name) {
            continue;
        }
        let (workspace, judge) = start_judge(MAX_TIME_LIMIT, script, "spawn-child;sleep 6000000");
        signal_group(name, &judge);
        let result = wait_for_output(judge);
        // The script does not re-raise these two signals.
        let expected = match name {
            "HUP" | "QUIT" => (None, Some(128 + number)),
            _ => (Some(number), None),
        };
        let status = (result.status.signal(), result.status.code());
        assert_eq!(status, expected, "{script}: {result:?}");
        assert!(!result.stdout.contains("TLE"), "{script}: {result:?}");
        assert!(!result.stderr.contains("crashed"), "{script}: {result:?}");
        assert_eq!(
            [list_directory(&workspace, "tmp"), list_directory(&workspace, "inputs")].concat(),
            ["a.txt"]
        );
    }
}

#[test]
fn solution_is_killed_when_script_alone_is_signaled_or_killed() {
    for (target, name, number) in [("", "TERM", 15), ("-", "KILL", 9)] {
        let (_workspace, judge) =
            start_judge(MAX_TIME_LIMIT, r#"exec "$0""#, "spawn-child;sleep 6000000");
        let kill = format!("kill -{name} -- {target}{}", judge.id());
        capture_output(Command::new("bash").args(["-c", &kill]), 0);
        let result = wait_for_output(judge);
        assert_eq!(result.status.signal(), Some(number), "{result:?}");
        assert_eq!(result.stdout.lines().count(), 1, "no verdict: {result:?}");
    }
}

/// Without the file `stdout`, the watchdog cannot check the output limit.
#[test]
fn watchdog_error_kills_the_solution_and_is_judge_error() {
    let workspace = create_stub_workspace(&[("a", "!remove-file stdout;sleep 6000000", "")]);
    workspace.write_file("bin/stub.rs", format!("{STUB_SOURCE}{MAX_TIME_LIMIT}"));
    assert_contains(&run_judge(&workspace, &[], 2), "I/O error in the scratch directory");
}

#[test]
fn sigstop_does_not_cause_tle() {
    let (_workspace, judge) = start_judge("", r#"exec "$0""#, "sleep 1000");
    signal_group("STOP", &judge);
    thread::sleep(Duration::from_millis(3_500));
    signal_group("CONT", &judge);
    let result = wait_for_output(judge);
    assert!(result.status.success(), "{result:?}");
}

#[test]
fn write_error_ends_the_run() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    let marker_path = workspace.root.join("continued");
    workspace.save_case("stub", "b", &format!("!create-file {}", marker_path.display()), "");
    let mut judge = spawn_piped(&mut build_judge_command(&workspace, &[]));
    drop(judge.stdout.take());
    let result = wait_for_output(judge);
    assert_eq!((result.status.success(), result.stderr.as_str()), (false, ""));
    if cfg!(target_os = "linux") {
        assert_contains(
            &capture_output(&mut build_shell_command(&workspace, r#""$0" >/dev/full"#), 2),
            "cannot write",
        );
    }
    assert!(!marker_path.exists());
    assert_eq!(list_directory(&workspace, "tmp"), [""; 0]);
}

/// Under a file size limit of 64 MiB, only the limits line fits in the log.
#[test]
fn verdict_write_error_ends_the_run() {
    let limits = "stub: 1 s, 1024 MB\n";
    for input in ["right", "wrong", "!exit 1", "\0not UTF-8"] {
        let workspace = create_stub_workspace(&[("a", input, "right")]);
        let marker_path = workspace.root.join("continued");
        workspace.save_case("stub", "b", &format!("!create-file {}", marker_path.display()), "");
        let log = fs::File::create(workspace.root.join("log")).unwrap();
        log.set_len((64 << 20) - limits.len() as u64).unwrap();
        let script = r#"trap '' XFSZ; ulimit -f 65536; "$0" >>../log"#;
        assert_contains(
            &capture_output(&mut build_shell_command(&workspace, script), 2),
            "cannot write",
        );
        assert_eq!(
            (log.metadata().unwrap().len(), marker_path.exists()),
            (64 << 20, false),
            "{input}"
        );
    }
}

#[test]
fn full_tmpdir_is_judge_error() {
    let workspace = create_stub_workspace(&[("a", "!flood-stderr", "")]);
    let output =
        capture_output(build_judge_command(&workspace, &[]).env("TMPDIR", "/no/such/directory"), 2);
    assert_contains(&output, "cannot create a directory in TMPDIR '/no/such/directory'");

    // It is full from the start, or the solution's debug output fills it.
    for size in ["4k", "48m"] {
        let Some(mut command) = build_small_disk_command(&workspace, "tmp", size, r#""$0""#) else {
            return;
        };
        let output = capture_output(&mut command, 2);
        assert_contains(&output, "TMPDIR is full");
        assert!(!output.contains("stub a"), "{output}");
    }
}
