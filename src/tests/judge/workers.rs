//! How `stress` distributes its cases over workers. With SEED 0, a case's seed is its number.

use super::stress::{BRUTE_FORCE_PATH, GENERATOR_PATH};
use super::stress::{create_echo_problem, format_generator, format_solver};
use super::*;

const SLEEP: &str = "std::thread::sleep(std::time::Duration::from_millis(500))";

fn get_worker_count() -> usize {
    std::thread::available_parallelism().unwrap().get().min(4)
}

/// Returns the CPUs on which this process may run.
#[cfg(target_os = "linux")]
fn list_allowed_cpus() -> Vec<String> {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let list = status.split_once("Cpus_allowed_list:").unwrap().1.split_whitespace().next();
    let ranges =
        list.unwrap().split(',').map(|range| range.split_once('-').unwrap_or((range, range)));
    let cpus =
        ranges.flat_map(|(first, last)| first.parse::<u32>().unwrap()..=last.parse().unwrap());
    cpus.map(|cpu| cpu.to_string()).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn stress_runs_one_worker_per_core_with_same_cases_and_first_failure() {
    // Each run logs its case and its working directory, which identifies its worker.
    let workspace = create_echo_problem(
        r#"let worker = std::env::current_dir().unwrap().file_name().unwrap().to_owned();
        let log = format!("{}/{size}-{seed}", std::env::var("LOG_DIRECTORY").unwrap());
        std::fs::write(log, worker.as_encoded_bytes()).unwrap();
        if size > 40 { return }"#,
    );
    let cpus = list_allowed_cpus();
    for core_count in 1..=std::thread::available_parallelism().unwrap().get().min(5) {
        let script = format!(
            r#"export LOG_DIRECTORY=$PWD/{core_count}; mkdir "$LOG_DIRECTORY"
            taskset -c {} "$0" stress echo 50 0"#,
            cpus[..core_count].join(",")
        );
        let output = capture_output(&mut build_shell_command(&workspace, &script), 1);
        assert_eq!(find_verdict(&output, "echo random case 41 (SEED=41, SIZE=41)"), "WA");
        let workers: std::collections::BTreeSet<String> =
            (1..=40).map(|n| workspace.read_file(&format!("cwd/{core_count}/{n}-{n}"))).collect();
        assert_eq!(workers.len(), core_count.min(4));
    }
}

#[test]
fn stress_runs_later_cases_during_slow_case() {
    if get_worker_count() == 1 {
        eprintln!("a slow case is not tested: there is only one core");
        return;
    }
    // The first case ends only after the last has started. All workers share the directory `..`.
    let workspace = create_echo_problem("");
    let wait_for_last_case = format!(
        r#"if seed == 20 {{ std::fs::write("../last", "").unwrap() }}
        while seed == 1 && !std::fs::exists("../last").unwrap() {{ {SLEEP} }}"#
    );
    workspace.write_file(BRUTE_FORCE_PATH, format_solver(&wait_for_last_case));
    // The time limit extends the brute force's idle limit, for a busy machine.
    workspace.write_file("bin/echo.rs", format!("// Time limit: 60 s\n{}", format_solver("")));
    assert_contains(&run_judge(&workspace, &["stress", "echo", "20", "0"], 0), "\n20 passed");
}

#[test]
fn stress_stops_within_one_case_per_worker_after_failure() {
    // Only the first case passes, and it is still running when the second fails.
    let workspace = create_echo_problem(&format!("if seed > 1 {{ return }} {SLEEP}"));
    let log_directory = workspace.root.join("log");
    fs::create_dir(&log_directory).unwrap();
    let log_case = format!(
        r#"let directory = std::path::Path::new({log_directory:?});
        std::fs::write(directory.join(seed.to_string()), "").unwrap()"#
    );
    workspace.write_file(GENERATOR_PATH, format_generator(&log_case));
    let output = run_judge(&workspace, &["stress", "echo", "1000", "0"], 1);
    assert_eq!(find_verdict(&output, "echo random case 2 (SEED=2, SIZE=1)"), "WA");
    let generated_cases = list_directory(&workspace, "log");
    assert!(generated_cases.len() <= 1 + get_worker_count(), "{generated_cases:?}");
}

#[test]
fn stress_outcome_is_independent_of_completion_order() {
    let slow_failure = format!("if seed == 1 {{ {SLEEP}; return }}");
    let slow_error = format!("if seed == 1 {{ {SLEEP}; panic!() }}");
    let blank_answer_then_error =
        format!("if seed == 1 {{ return }} if seed == 2 {{ {SLEEP}; panic!() }}");
    for (solution, brute_force, status, expected) in [
        (&*slow_failure, "assert!(seed == 1)", 1, " echo random case 1 "),
        ("return", &slow_error, 2, "brute.rs failed on random case 1 "),
        ("", &format!("{slow_error} panic!()"), 2, "brute.rs failed on random case 1 "),
        // Case 1 fails, but the brute force's error precedes its first non-blank answer.
        ("", &blank_answer_then_error, 2, "brute.rs failed on random case 2 "),
    ] {
        let workspace = create_echo_problem(solution);
        workspace.write_file(BRUTE_FORCE_PATH, format_solver(brute_force));
        assert_contains(&run_judge(&workspace, &["stress", "echo", "10", "0"], status), expected);
    }
}
