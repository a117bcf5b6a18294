//! Time, memory, stack, output and tolerance.

use super::*;

#[test]
fn default_limits_are_1_s_and_1024_mb_and_failure_explains_comment() {
    let reports = assert_verdicts("", &[("TLE", "!spin 1100", ""), ("AC", "!allocate 100", "")]);
    assert_contains(
        &reports[0],
        "exceeded the CPU time limit of 1000 ms (the default; to change it, add",
    );
    assert_contains(&reports[0], "'// Time limit: 2 s' to bin/stub.rs");
    assert!((101..110).contains(&parse_megabytes(&reports[1])), "{}", reports[1]);
    let reports = assert_verdicts("// Time limit: 60 s\n", &[("MLE", "!allocate-loop", "")]);
    assert_contains(&reports[0], "1024 MB (the default; to change it, add '// Memory limit: ");
}

#[test]
fn stated_limits_decide_the_verdict() {
    let cases = [("AC", "!spin 1100", ""), ("MLE", "!allocate 200", "")];
    assert_verdicts("// 总时间限制: 2000ms\n// **Memory limit:** 128 MB\n", &cases);
}

#[test]
fn cpu_limit_kills_the_program() {
    let reports = assert_verdicts("// Time limit: 999 ms\n", &[("TLE", "!spin 600000", "")]);
    assert_contains(&reports[0], "stub 0: exceeded the CPU time limit of 999 ms\n");
    let threaded_input = "!spin-in-thread 2000;eprint not stopped";
    let cases =
        [("TLE", "!spin 100", ""), ("TLE", "!syscall-loop", ""), ("TLE", threaded_input, "")];
    for report in assert_verdicts("// Time Limit: 50 ms\n", &cases) {
        assert_contains(&report, "limit of 50 ms");
        assert!(!report.contains("stderr"), "{report}");
    }
}

#[test]
fn idle_limit_is_at_least_3_s() {
    let cases =
        [("AC", "!sleep 995", ""), ("RE", "!sleep 1000;exit 3", ""), ("TLE", "!sleep-loop", "")];
    assert_contains(
        &assert_verdicts("// Time limit: 0.9 s\n", &cases)[2],
        "exceeded the idle time limit of 3 s",
    );
}

#[test]
fn idle_limit_is_three_times_the_stated_time_limit() {
    let cases = [("AC", "!spin 1050", ""), ("TLE", "!sleep 600000", "")];
    assert_contains(
        &assert_verdicts("// 시간 제한: 1.6 초\n", &cases)[1],
        "exceeded the idle time limit of 5 s",
    );
}

/// With five competing processes per core, it runs for over 3 s while its main thread is blocked.
#[test]
fn idle_time_excludes_run_queue_time() {
    assert_verdicts("", &[("AC", "!spawn-cpu-load 5;spin-in-thread 700", "")]);
}

/// A new thread inherits the name. Linux truncates a long name, possibly inside a character.
#[test]
#[cfg(target_os = "linux")]
fn thread_name_with_invalid_utf8_does_not_affect_limits() {
    assert_verdicts(
        "",
        &[("AC", "!set-invalid-thread-name;spawn-cpu-load 5;spin-in-thread 700", "")],
    );
    let input = "!set-invalid-thread-name;spin 2000;eprint not stopped";
    let reports = assert_verdicts("// Time limit: 50 ms\n", &[("TLE", input, "")]);
    assert!(!reports[0].contains("stderr"), "{reports:?}");
}

#[test]
fn memory_limit_applies_to_peak_resident_memory() {
    let reports = assert_verdicts(
        "// Time limit: 20 s / Memory limit: 64 MB\n",
        &[
            ("AC", "!allocate 55", ""),
            ("MLE", "!allocate 65", ""),
            ("MLE", "!allocate 65;abort", ""),
            ("MLE", "!recurse 70", ""),
            ("MLE", "!allocate-loop", ""),
            ("AC", "!reserve 2048;sleep 100", ""),
            ("AC", "!reserve-stack 1024", ""),
        ],
    );
    assert_contains(&reports[1], "stub 1: exceeded the memory limit of 64 MB\n");
    assert!(
        parse_megabytes(&reports[4]) < 1024 && parse_megabytes(&reports[5]) < 10,
        "{reports:?}"
    );

    // It exceeds the limit and exits before the keeper's first poll.
    assert_verdicts("// Memory limit: 1 MB\n", &[("MLE", "!allocate 1", "")]);
}

#[test]
fn memory_usage_excludes_case_size() {
    let workspace = create_empty_workspace();
    workspace.write_file("bin/small.rs", "// Memory limit: 16 MB\nfn main() { println!(\"1\") }");
    let large_text = "x".repeat(40 << 20);
    workspace.save_case("small", "a", &(large_text.clone() + "\r\n"), &large_text);
    workspace.save_case("small", "b", "", "1");
    let output = run_judge(&workspace, &[], 1);
    assert_eq!(["small a", "small b"].map(|title| find_verdict(&output, title)), ["WA", "AC"]);
    assert!(
        output.len() < 1_000 && parse_megabytes(&find_report(&output, "small a")) < 10,
        "{output}"
    );

    workspace.write_file(
        "src/small/generator.rs",
        r#"fn main() { print!("{}", "x".repeat(40 << 20)) }"#,
    );
    workspace.write_file("src/small/brute.rs", workspace.read_file("bin/small.rs"));
    assert_contains(&run_judge(&workspace, &["stress", "small", "3"], 0), "\n3 passed");
}

#[test]
fn limits_are_printed_first_or_rejected() {
    let workspace = create_empty_workspace();
    workspace.save_case("a", "a", "", "");
    workspace.write_file("bin/a.rs", "/* Time limit: 2500 ms, memory limit: 64 MB */ fn main() {}");
    assert!(run_judge(&workspace, &[], 0).starts_with("a: 2.5 s, 64 MB\nAC "));
    workspace.write_file("bin/a.rs", "\n// Time limit: 2 min\nfn main() {}");
    assert_contains(&run_judge(&workspace, &[], 2), "bin/a.rs:2: ");
    let comment = "// The Time limit is 3 seconds";
    workspace.write_file("bin/a.rs", format!("{comment}\nfn main() {{}}"));
    for args in [&["a"][..], &["run", "a"], &["stress", "a"]] {
        let output = run_judge(&workspace, args, 2);
        assert_contains(&output, "bin/a.rs:1: cannot parse the time limit");
        assert_contains(&output, "add a top-level line such as '// Time limit: 2 s'");
        assert_contains(&output, &format!("\n    {comment}\n"));
    }
}

#[test]
fn limits_ignore_comments_on_the_solutions_own_epsilon() {
    let comment = "/// Returns true if a equals b within a tolerance of 1e-9.\nfn is_close() {}\n";
    assert_verdicts(comment, &[("WA", "1.0000000001", "1.0")]);
    let workspace = create_empty_workspace();
    workspace.save_case("a", "a", "", "314.16");
    workspace.write_file("bin/a.rs", "fn main() {\n// tolerance 1e-4\nprintln!(\"314.13\") }");
    assert_contains(&run_judge(&workspace, &[], 2), "bin/a.rs:2: cannot parse the tolerance");
}

/// Returns whether this system allows a stack of 1 GiB. On macOS it is always 256 MiB.
fn can_grow_stack() -> bool {
    let hard_limit = run_command(Command::new("bash").args(["-c", "ulimit -Hs"]), b"").stdout;
    cfg!(target_os = "linux") && hard_limit.trim().parse().map_or(true, |kib: u64| kib >= 1 << 20)
}

#[test]
fn stack_is_256_mib_or_the_hard_limit() {
    if can_grow_stack() || cfg!(target_os = "macos") {
        let cases = [("AC", "!recurse 192", ""), ("RE", "!recurse 300", "")];
        assert_contains(
            &assert_verdicts("// Time limit: 5 s\n", &cases)[1],
            "overflowed its stack",
        );
    }
    let workspace = create_stub_workspace(&[("a", "!recurse 20", "")]);
    capture_output(&mut build_shell_command(&workspace, r#"ulimit -Hs 32768; "$0""#), 0);
}

#[test]
fn stack_grows_to_stated_memory_limit() {
    if !can_grow_stack() {
        eprintln!("a stack of over 256 MiB is not tested: this system does not allow one");
        return;
    }
    let workspace = create_stub_workspace(&[("a", "!recurse 430", "")]);
    workspace.write_file(
        "bin/stub.rs",
        format!("{STUB_SOURCE}// Time limit: 9 s / Memory limit: 1024 MB"),
    );
    run_judge(&workspace, &[], 0);
    workspace
        .write_file("src/stub/generator.rs", r#"fn main() { print!("!recurse 430;print 1") }"#);
    workspace.write_file("src/stub/brute.rs", STUB_SOURCE);
    run_judge(&workspace, &["stress", "stub", "1"], 0);
}

#[test]
fn stack_of_brute_force_ignores_small_memory_limit() {
    let workspace = create_empty_workspace();
    workspace.write_file("bin/small.rs", "// Memory limit: 16 MB\nfn main() { println!(\"1\") }");
    workspace
        .write_file("src/small/generator.rs", r#"fn main() { print!("!recurse 20;print 1") }"#);
    workspace.write_file("src/small/brute.rs", STUB_SOURCE);
    assert_contains(&run_judge(&workspace, &["stress", "small", "1"], 0), "\n1 passed");
}

#[test]
fn thread_stack_ignores_rust_min_stack() {
    let workspace = create_stub_workspace(&[("a", "!recurse-in-thread 8", "")]);
    let output =
        capture_output(build_judge_command(&workspace, &[]).env("RUST_MIN_STACK", "100000000"), 1);
    assert_contains(&find_report(&output, "stub a"), "overflowed its stack");
}

/// GLIBC_TUNABLES makes glibc request huge pages, for systems that use them only on request.
#[test]
fn memory_usage_excludes_huge_pages() {
    let workspace = create_stub_workspace(&[("a", "!allocate-sparse 400", "")]);
    let mut judge = build_judge_command(&workspace, &[]);
    let output = capture_output(judge.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"), 0);
    assert!(parse_megabytes(&find_report(&output, "stub a")) < 20, "{output}");
}

#[test]
fn output_limit_is_twice_the_answer_plus_64_kib() {
    let answer = "1".repeat(999) + "\n";
    let pad_answer =
        |extra_bytes: usize| answer.clone() + &" ".repeat(999 + (64 << 10) + extra_bytes) + "\n";
    let reports = assert_verdicts(
        "",
        &[
            ("AC", &pad_answer(0), &answer),
            ("OLE", &pad_answer(1), &answer),
            ("OLE", "!print-loop again", "1"),
            ("OLE", "!flood-stdout", "1"),
            ("OLE", "!flood-stderr", "1"),
        ],
    );
    assert_contains(&reports[2], "  output\n    ...\n    again\n");
    assert_contains(&reports[4], "64 MiB");
    assert!(reports.iter().all(|report| report.len() < 900), "{reports:?}");
}

#[test]
fn tolerance_applies_and_raises_output_limit() {
    let [short_output, long_output] = ["0.5\n", "0.500000000000\n"].map(|line| line.repeat(20_000));
    let cases =
        [("AC", "0.500001", "0.5"), ("WA", "0.500002", "0.5"), ("AC", &long_output, &short_output)];
    assert_verdicts("// Tolerance: 1e-6\n", &cases);
}
