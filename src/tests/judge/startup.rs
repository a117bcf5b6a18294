//! How the script finds its workspace, and builds and caches the core.

use super::*;
use crate::support::{spawn_piped, wait_for_output};
use std::os::unix::process::{CommandExt, ExitStatusExt};

/// Starts the script with a separate cache, and with `cwd/` first in PATH.
const START_SCRIPT: &str = r#"chmod +x ./*; PATH=$PWD:$PATH CARGO_TARGET_DIR= exec "$0" explain"#;

/// The mock `rustc` delegates dep-info to the real one. For a build, it logs its arguments in
/// `calls`, runs `hook`, and writes a script that prints `complete`.
fn create_mock_rustc_workspace(hook: &str) -> TempWorkspace {
    let workspace = create_empty_workspace();
    let root = workspace.root.display();
    let rustc = format!(
        r#"#!/bin/sh
        case $* in *dep-info*) PATH=${{PATH#*:}} exec rustc "$@" ;; esac
        cd "{root}"; echo "$*" >>calls
        while [ "$1" != -o ]; do shift; done
        echo '#!/bin/sh' >"$2"; chmod +x "$2"; {hook}; echo 'echo complete' >>"$2""#
    );
    workspace.write_file("cwd/rustc", rustc);
    workspace
}

fn count_builds(workspace: &TempWorkspace) -> usize {
    workspace.read_file("calls").lines().count()
}

/// Returns the path of the only core in the workspace's cache.
fn find_cached_core(workspace: &TempWorkspace) -> String {
    let mut files = list_directory(workspace, "target/judge");
    files.retain(|file| file != "sources");
    assert_eq!(files.len(), 1, "{files:?}");
    format!("target/judge/{}", files[0])
}

#[test]
fn core_builds_concurrently_in_separate_directories() {
    let workspace =
        create_mock_rustc_workspace("until [ $(wc -l <calls) = 2 ]; do sleep 0.1; done");
    let spawn_judge = || {
        spawn_piped(
            build_shell_command(&workspace, START_SCRIPT)
                .env("MACHTYPE", "aarch64-apple-darwin23.4.0"),
        )
    };
    for result in [spawn_judge(), spawn_judge()].map(wait_for_output) {
        assert!(
            result.stdout == "complete\n" && result.stderr.starts_with("Building the judge"),
            "{result:?}"
        );
    }
    let calls = workspace.read_file("calls");
    let directories: Vec<&str> =
        calls.lines().map(|file| file.rsplit_once('/').unwrap().0).collect();
    assert_ne!(
        directories[0], directories[1],
        "rustc's temporary files are in its output directory"
    );
    assert_contains(&find_cached_core(&workspace), "darwin23.4.0");
}

#[test]
fn core_is_rebuilt_only_when_sources_or_flags_change() {
    let workspace = create_mock_rustc_workspace("true");
    capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0);
    workspace.write_file("src/third/mod.rs", "mod reference;");
    workspace.write_file("src/third/reference.rs", "");
    for (file, suffix, is_source) in [
        ("bin/broken.rs", "not Rust", false),
        ("src/light_out/generator.rs", "not Rust", false),
        ("src/judge/verdict/diff.rs", "\n", true),
        ("src/judge/build.sh", "\n", true),
        ("src/card_pairs/rules.rs", "\n", true),
        ("src/rng.rs", "\n", true),
        ("src/third/reference.rs", "\n", false),
        ("src/lib.rs", "pub mod third;", true),
        ("src/third/reference.rs", "\n", true),
    ] {
        let build_count = count_builds(&workspace);
        let text = fs::read_to_string(workspace.root.join(file)).unwrap_or_default();
        workspace.write_file(file, text + suffix);
        let output = capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0);
        let outcome = (count_builds(&workspace) - build_count, output.contains("Building"));
        assert_eq!(outcome, (is_source.into(), is_source), "{file}");
    }
}

/// rustup selects by working directory. This `rustc` logs that directory, then runs the real one.
#[test]
fn core_uses_workspace_toolchain_and_solution_uses_callers() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    let rustc = r#"#!/bin/sh
        case $* in *judge/main.rs*) target=core ;; *) target=solution ;; esac
        echo "$target in $(pwd -P)" >>"$CALLS"
        PATH=${PATH#*:} exec rustc "$@""#;
    workspace.write_file("cwd/rustc", rustc);
    let script = r#"chmod +x rustc; mkdir temp
        unset RUSTC
        CALLS=$PWD/calls PATH=$PWD:$PATH TMPDIR=temp CARGO_TARGET_DIR=cache "$0""#;
    assert_contains(
        &capture_output(&mut build_shell_command(&workspace, script), 0),
        "\n1 passed, 0 failed\n",
    );
    let root = workspace.root.canonicalize().unwrap().display().to_string();
    let calls = workspace.read_file("cwd/calls").replace(&root, "ROOT");
    let mut calls: Vec<&str> = calls.lines().collect();
    calls.dedup();
    assert_eq!(calls, ["core in ROOT", "solution in ROOT/cwd"]);
    assert_eq!(list_directory(&workspace, "cwd/cache/judge").len(), 2);
    assert_eq!(list_directory(&workspace, "cwd/temp"), [""; 0]);
}

#[test]
fn core_is_rebuilt_if_empty_and_named_if_it_crashes() {
    let workspace = create_mock_rustc_workspace("true");
    capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0);
    let core = find_cached_core(&workspace);
    for file in [&core, "target/judge/sources"] {
        workspace.write_file(file, "");
        assert_contains(
            &capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0),
            "complete\nBuilding",
        );
    }
    for corrupt_core in ["#!/bin/sh\nkill -KILL $$", "\0\0\0\0"] {
        workspace.write_file(&core, corrupt_core);
        let output = capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 2);
        assert_contains(&output, &format!("delete {}\n", workspace.root.join(&core).display()));
    }
}

#[test]
fn cache_directory_tag_is_written_only_in_new_target_directory() {
    let workspace = create_mock_rustc_workspace("true");
    capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0);
    let mut cargo_clean = Command::new(env!("CARGO"));
    cargo_clean.args(["clean", "--target-dir"]).arg(workspace.root.join("target"));
    capture_output(cargo_clean.current_dir(get_project_root()), 0);
    assert!(!workspace.root.join("target").exists());

    fs::create_dir(workspace.root.join("target")).unwrap();
    capture_output(&mut build_shell_command(&workspace, START_SCRIPT), 0);
    assert_eq!(list_directory(&workspace, "target"), ["judge"]);
}

#[test]
fn core_build_stops_on_sigint() {
    if !can_test_signal("INT") {
        return;
    }
    // Like the real rustc, this one catches the signal and exits by itself.
    let workspace = create_mock_rustc_workspace("trap 'exit 1' INT; kill -INT 0");
    let result = wait_for_output(spawn_piped(
        build_shell_command(&workspace, START_SCRIPT).process_group(0),
    ));
    assert_eq!((result.status.signal(), count_builds(&workspace)), (Some(2), 1), "{result:?}");
    assert_eq!(
        [list_directory(&workspace, "tmp"), list_directory(&workspace, "target")].concat(),
        [""; 0]
    );
}

#[test]
fn scratch_directory_is_removed_on_signal_during_mkdir_or_rm() {
    for (tool, script) in [
        ("mkdir", r#"PATH=${PATH#*:}; mkdir "$@"; kill -TERM 0"#),
        ("rm", r#"PATH=${PATH#*:}; kill -HUP 0; rm "$@""#),
    ] {
        let workspace = create_mock_rustc_workspace("true");
        workspace.write_file(&format!("cwd/{tool}"), format!("#!/bin/sh\n>../called\n{script}"));
        wait_for_output(spawn_piped(
            build_shell_command(&workspace, START_SCRIPT).process_group(0),
        ));
        assert!(workspace.root.join("called").exists(), "{tool}");
        assert_eq!(list_directory(&workspace, "tmp"), [""; 0], "{tool}");
    }
}

#[test]
fn script_works_through_symbolic_links() {
    let workspace = create_stub_workspace(&[("a", "1", "1")]);
    let script =
        r#"ln -s ../run_tests.sh first; mkdir deep; ln -s ../first deep/second; deep/second"#;
    assert_contains(
        &capture_output(&mut build_shell_command(&workspace, script), 0),
        "\n1 passed, 0 failed\n",
    );
}

#[test]
fn script_requires_wsl_under_git_bash() {
    for system in ["msys", "cygwin"] {
        let output = capture_output(
            build_judge_command(&create_empty_workspace(), &[]).env("OSTYPE", system),
            2,
        );
        assert_contains(&output, "the local judge needs WSL 2");
    }
}

#[test]
fn macos_stack_size_flag_applies_to_all_programs_but_the_core() {
    let workspace = create_mock_rustc_workspace("true");
    workspace.write_file("bin/a.rs", "fn main() {}");
    workspace.write_file("src/a/checker.rs", "fn main() {}");
    workspace.save_case("a", "a", "", "complete");
    capture_output(build_shell_command(&workspace, START_SCRIPT).env("OSTYPE", "darwin24"), 0);
    let core = workspace.read_file("calls");
    assert!(core.contains("main.rs") && !core.contains("stack_size") && !core.contains("static"));

    workspace.write_file("calls", "");
    let script = r#"OSTYPE=darwin24 RUSTC=./rustc "$0""#;
    capture_output(&mut build_shell_command(&workspace, script), 0);
    let calls = workspace.read_file("calls");
    assert_eq!(calls.matches("link-arg=-Wl,-stack_size,0x10000000 ").count(), 3, "{calls}");
    assert!(calls.lines().count() == 3 && !calls.contains("static"), "{calls}");
}
