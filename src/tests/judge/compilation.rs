//! The compilation of solutions and helpers.

use super::*;

#[test]
fn solution_is_recompiled_in_isolation_and_ce_counts_once() {
    let workspace = create_stub_workspace(&[("a", "1", "1"), ("b", "1", "1")]);
    run_judge(&workspace, &[], 0);
    workspace.write_file("src/shared.rs", "pub fn print_one() { println!(\"1\") }");
    workspace.write_file(
        "bin/stub.rs",
        "#[path = \"../src/shared.rs\"] mod s; fn main() { s::print_one() }",
    );
    workspace.write_file("bin/1000 a.rs", "fn main() { println!(\"1\") }");
    workspace.save_case("1000 a", "c", "", "1");
    let output = run_judge(&workspace, &[], 1);
    assert_eq!([find_verdict(&output, "1000 a c"), find_verdict(&output, "stub")], ["AC", "CE"]);
    assert_contains(&output, "--> bin/stub.rs:1");
    assert_contains(&output, "\n1 passed, 1 failed\n");
}

#[test]
fn ce_from_other_file_explains_isolation_without_scratch_path() {
    let workspace = create_stub_workspace(&[("a", "", "")]);
    workspace.write_file("bin/util/mod.rs", "");
    for item in ["mod util;", r#"include!("util/mod.rs");"#, r#"#[path = "util/mod.rs"] mod util;"#]
    {
        workspace.write_file("bin/stub.rs", format!("{item} fn main() {{}}"));
        let output = run_judge(&workspace, &[], 1);
        assert_contains(&output, "note: bin/stub.rs is compiled alone, as on an online judge");
        assert_eq!(find_verdict(&output, "stub"), "CE");
        assert!(!output.contains("/run_tests.") && !output.contains("EDITION"), "{output}");
    }
}

#[test]
fn solution_build_is_optimized() {
    assert_verdicts("", &[("AC", "!print-debug-assertions", "false")]);
}

#[test]
fn edition_applies_to_all_programs_and_ce_names_it() {
    let only_2021 = r#"fn main() { let gen = u8::try_from(1).unwrap(); println!("{gen}") }"#;
    let only_2024 = r#"fn main() { if let Ok(n) = u8::try_from(1) && n > 0 { println!("{n}") } }"#;
    // An empty EDITION is the default.
    for (variable, edition, valid_source, invalid_source) in
        [("", "2024", only_2024, only_2021), ("2021", "2021", only_2021, only_2024)]
    {
        let note = format!("compiled as edition {edition}; set EDITION");
        for (solution, checker, status) in [
            (valid_source, valid_source, 0),
            (invalid_source, valid_source, 1),
            (valid_source, invalid_source, 2),
        ] {
            let workspace = create_stub_workspace(&[("a", "", "1")]);
            workspace.write_file("bin/stub.rs", solution);
            workspace.write_file("src/stub/checker.rs", checker);
            let output = capture_output(
                build_judge_command(&workspace, &[]).env("EDITION", variable),
                status,
            );
            assert_eq!(output.matches(&note).count(), usize::from(status > 0), "{output}");
        }
    }
}

#[test]
fn broken_compiler_is_not_ce() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    for (name, value) in [("RUSTC", "no-such-rustc"), ("RUSTC", "true"), ("EDITION", "1999")] {
        let output = capture_output(build_judge_command(&workspace, &[]).env(name, value), 2);
        assert_contains(&output, "cannot compile an empty program as edition ");
        assert!(!output.contains("CE ") && !output.contains("set EDITION"), "{output}");
    }
}

#[test]
fn empty_rustc_variable_is_rejected() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    for args in [&[][..], &["run", "stub"], &["stress", "stub"]] {
        let output = capture_output(build_judge_command(&workspace, args).env("RUSTC", ""), 2);
        assert!(output.starts_with("run_tests.sh: RUSTC is empty"), "{output}");
    }
}

#[test]
fn build_directory_is_removed_after_its_binary() {
    let workspace = create_empty_workspace();
    let count_directories =
        r#"fn main() { print!("{}", std::fs::read_dir("../..").unwrap().count()) }"#;
    for (binary, directory_count) in [("a", "3"), ("b", "2"), ("c", "1")] {
        workspace.write_file(&format!("bin/{binary}.rs"), count_directories);
        workspace.save_case(binary, binary, "", directory_count);
    }
    run_judge(&workspace, &[], 0);
}

#[test]
fn compiler_warnings_are_printed_once() {
    let workspace = create_stub_workspace(&[("a", "", "")]);
    for file in ["bin/stub.rs", "src/stub/generator.rs", "src/stub/brute.rs"] {
        workspace.write_file(file, "fn main() { let unused = 1; }");
    }
    for args in [&["stub"][..], &["stress", "stub", "1"]] {
        // A cache hit in `cached_rustc.sh` would print no warning.
        let output = capture_output(build_judge_command(&workspace, args).env_remove("RUSTC"), 0);
        assert_eq!(output.matches("unused variable").count(), 1, "{output}");
    }
}

/// Linked statically with glibc, `cube_root` computes 14, and `large_local` cannot spawn a thread.
#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn static_link_is_used_only_for_generator() {
    let cube_root = "fn main() { assert_eq!(std::hint::black_box(3375f64).cbrt() as u64, 15) }";
    let large_local = "thread_local!(static BYTES: [u8; 8 << 20] = const { [0; 8 << 20] });
        fn main() {
            let thread = std::thread::spawn(|| BYTES.with(|bytes| _ = std::hint::black_box(bytes)));
            thread.join().unwrap()
        }";
    let is_static = r#"fn main() { assert!(cfg!(target_feature = "crt-static")) }"#;
    for program in [cube_root, large_local] {
        let workspace = create_stub_workspace(&[("a", "", "")]);
        for file in ["bin/stub.rs", "src/stub/brute.rs", "src/stub/checker.rs"] {
            workspace.write_file(file, program);
        }
        workspace.write_file("src/stub/generator.rs", is_static);
        for args in [&["stub"][..], &["run", "stub"], &["stress", "stub", "1"]] {
            run_judge(&workspace, args, 0);
        }
    }
}

/// The core is linked in the same way as a generator.
#[test]
fn static_link_works_when_cc_adds_rpath() {
    let workspace = create_stub_workspace(&[]);
    workspace.write_file("src/stub/generator.rs", "fn main() {}");
    workspace.write_file("src/stub/brute.rs", "fn main() {}");
    let rustc = "#!/bin/sh\nexec rustc -C link-arg=-Wl,-rpath,/lib \"$@\"";
    workspace.write_file("cwd/rustc", rustc);
    capture_output(
        &mut build_shell_command(&workspace, r#"chmod +x rustc; RUSTC=./rustc "$0" stress stub 1"#),
        0,
    );
}
