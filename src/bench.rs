//! `cargo bench`: the README's measurements. It takes 10 to 15 minutes, and checks each measured
//! solver against the reference solver. Rows that need `valgrind` or `oj` are skipped without them.
//! `cargo bench solvers` and `cargo bench judge` run one suite.
//!
//! Programs are built with `rustc -O` alone. Boards are seeded, with 50 lit bulbs or six pairs
//! unless a row states otherwise. A time is the median of runs interleaved with their baseline.
//!
//! Instructions are counted by callgrind, and include I/O. The count for one board is the median of
//! 101 boards. "Without start-up" subtracts the count of an empty Rust program. glibc's scan of the
//! memory map is always excluded, since valgrind's own mappings make it vary by 2,200.
//! The rest of start-up is about 210,000, and grows with the number of environment variables.
//!
//! The published solutions are not in this project. They were counted in the same way, built with
//! `rustc -O` 1.100 or `g++ -O2` 12.2, and are the fastest correct ones of 15 and of 10.
//!
//! `oj` is online-judge-tools. `oj test` wraps each case in GNU time if that is installed, and is
//! then slower. From an edit, both tools build the solution, and only ours rebuilds the checker.
//! The time of a stress case excludes start-up and builds. `oj` runs with its default of one job,
//! and `stress` runs a worker per core and links its generator statically. "Bare process starts" is
//! as many threads that only spawn the same executables, with stdout discarded, and wait for them.
//! These ratios vary by 10% or more between runs, so the README gives the median of several runs.

mod bench {
    pub mod judge;
    pub mod solvers;
}
mod temp_workspace;

use puzzles::{Puzzle, card_pairs::CardBoard, light_out::LightBoard, rng::Rng};
use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use temp_workspace::{TempWorkspace, get_project_root};

type Seconds = f64;

const SUITES: [&str; 2] = ["solvers", "judge"];

fn main() {
    remove_cargo_variables();
    // oj cannot run a checker whose path contains a space.
    let workspace = TempWorkspace::new("puzzles");
    workspace.copy_from_project("bin", "bin");
    workspace.write_file("empty.rs", "fn main() {}");
    compile_program(&workspace, Path::new("empty.rs"));
    for binary in [LightBoard::BINARY, CardBoard::BINARY] {
        compile_program(&workspace, &get_project_root().join(format!("bin/{binary}.rs")));
    }
    let mut rng = Rng(2027);
    println!("{:48}{:>14}  {:24}{:>14}{:>17}", "", "ours", "baseline", "", "baseline / ours");
    let is_selected = |suite: &str| !env::args().any(|arg| arg != suite && SUITES.contains(&&*arg));
    if is_selected("solvers") {
        bench::solvers::run_suite(&workspace, &mut rng);
    }
    if is_selected("judge") {
        bench::judge::run_suite(&workspace, &mut rng);
    }
}

/// Re-executes the benchmark without Cargo's environment variables, which slow every process start.
fn remove_cargo_variables() {
    let (removed, retained): (Vec<_>, Vec<_>) = env::vars().partition(|(name, _)| {
        name == "LD_LIBRARY_PATH" || (name.starts_with("CARGO_") && name != "CARGO_HOME")
    });
    if !removed.is_empty() {
        let mut command = Command::new(env::current_exe().expect("cannot locate the benchmark"));
        let error = command.args(env::args().skip(1)).env_clear().envs(retained).exec();
        panic!("cannot re-execute the benchmark: {error}");
    }
}

fn check_installed(tool: &str) -> bool {
    let is_installed = Command::new(tool).arg("--help").output().is_ok();
    if !is_installed {
        println!("{tool} is not installed, so its rows are skipped");
    }
    is_installed
}

/// Returns the median of `measure(index)` for each index below N. Interleaving the calls spreads
/// the machine's noise evenly over them.
fn time_interleaved<const N: usize>(
    round_count: usize,
    measure: impl Fn(usize) -> Seconds,
) -> [Seconds; N] {
    let mut samples = [const { Vec::new() }; N];
    for index in (0..N).cycle().take(N * round_count) {
        samples[index].push(measure(index));
    }
    samples.map(|mut times| *times.select_nth_unstable_by(round_count / 2, f64::total_cmp).1)
}

/// Runs `argv`, and returns its wall-clock time and its stdout.
fn time_command(workspace: &TempWorkspace, argv: &[&str], stdin: Stdio) -> (Seconds, String) {
    let mut command = Command::new(argv[0]);
    command.args(&argv[1..]).current_dir(&workspace.root).stdin(stdin);
    let start = Instant::now();
    let output = command.output().expect("cannot run the command");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{argv:?}: {output:?}");
    (seconds, String::from_utf8_lossy_owned(output.stdout))
}

fn compile_program(workspace: &TempWorkspace, source: &Path) {
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition", "2024"]).arg(source).current_dir(&workspace.root);
    assert!(rustc.status().expect("cannot run rustc").success());
}

fn print_row(title: &str, time: Seconds, baseline_name: &str, baseline_time: Seconds) {
    let ratio = baseline_time / time;
    let [micros, baseline_micros] = [time, baseline_time].map(|seconds| seconds * 1e6);
    println!("{title:48}{micros:11.2} µs  {baseline_name:24}{baseline_micros:11.2} µs{ratio:17.2}");
}
