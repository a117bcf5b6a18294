//! Compares `./run_tests.sh` with online-judge-tools, with rustc alone and with minimal loops.

use crate::temp_workspace::TempWorkspace;
use crate::{Seconds, check_installed, compile_program, print_row, time_command, time_interleaved};
use puzzles::{Puzzle, card_pairs::CardBoard, light_out::LightBoard, rng::Rng};
use puzzles::{format_answers, format_input};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{fs::File, ops::Range, thread, time::Instant};

const SAVED_CASE_COUNT: usize = 500;
const STRESS_CASE_COUNT: usize = 2_000;
const DIFF_LOOP: &str = r#"for input in inputs/*; do
    ./light_out <"$input" >out; diff out "expected/light_out/${input##*/}" || exit
done"#;
/// Prints a Lights Out board. oj passes no seed, so the default seed is the process ID.
const GENERATOR: &str = r##"#[path = "../rng.rs"] #[allow(dead_code)] mod rng;
fn main() {
    let seed = std::env::args().nth(1).map_or(std::process::id().into(), |s| s.parse().unwrap());
    let mut rng = rng::Rng(seed);
    let get_char = |index: usize| if index % 11 == 10 { '\n' } else { ['#', 'O'][rng.below(2)] };
    print!("{}", (0..110).map(get_char).collect::<String>());
}"##;
/// Spins for 100 ms on a pseudorandom 5% of the seeds, as an exponential brute force may.
const UNEVEN_BRUTE_FORCE: &str = r#"#[path = "../rng.rs"] mod rng;
fn main() {
    let seed = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    let is_slow = rng::Rng(seed).below(20) == 0;
    let start = std::time::Instant::now();
    while is_slow && start.elapsed().as_millis() < 100 {}
    println!("0");
}"#;
const CHECKER: &str = "fn main() {
    let read_arg = |index: usize| std::fs::read(std::env::args().nth(index).unwrap()).unwrap();
    assert_eq!(read_arg(2), read_arg(3));
}";

pub fn run_suite(workspace: &TempWorkspace, rng: &mut Rng) {
    save_cases(workspace, rng, 0..9);
    write_problems(workspace);
    let scripts = ["./run_tests.sh light_out", &format_build_command("light_out")];
    let [judge_time, rustc_time] = time_scripts(workspace, 31, scripts);
    print_row("from an edit to 9 verdicts", judge_time, "rustc alone", rustc_time);
    measure_stress_overhead(workspace);
    measure_core_utilization(workspace);
    if check_installed("oj") {
        measure_edit_cycles(workspace);
        measure_stress_tests(workspace);
    }
    save_cases(workspace, rng, 9..SAVED_CASE_COUNT);
    let scripts = ["./run_tests.sh light_out", "./run_tests.sh light_out 0", DIFF_LOOP];
    let [all_cases_time, one_case_time, loop_time] = time_scripts(workspace, 11, scripts);
    print_row(
        &format!("a saved case of {SAVED_CASE_COUNT}, without the build"),
        (all_cases_time - one_case_time) / (SAVED_CASE_COUNT - 1) as f64,
        "bash loop with diff",
        loop_time / SAVED_CASE_COUNT as f64,
    );
}

fn save_cases(workspace: &TempWorkspace, rng: &mut Rng, indices: Range<usize>) {
    for index in indices {
        let boards = [LightBoard::generate(rng, 50)];
        let (input, answer) = (format_input(&boards), format_answers(&boards));
        workspace.save_case(LightBoard::BINARY, &index.to_string(), &input, &answer);
        workspace.write_file(&format!("test/{index}.in"), input); // oj's default directory.
        workspace.write_file(&format!("test/{index}.out"), answer);
    }
}

/// Each problem is a copy of light_out, which is also its brute force. `off_by_one` adds 1 to each
/// answer, `float` prints 4 as 4.0 and has a tolerance, and `checked` has a checker.
fn write_problems(workspace: &TempWorkspace) {
    let source = workspace.read_file("bin/light_out.rs");
    let patch_source = |old: &str, new: &str| {
        assert!(source.contains(old), "light_out.rs does not contain {old:?}");
        source.replacen(old, new, 1)
    };
    workspace.write_file("bin/off_by_one.rs", patch_source("count_ones()", "count_ones() + 1"));
    let float_source = patch_source(r"% 10, b'\n']", r"% 10, b'.', b'0', b'\n']");
    workspace.write_file("bin/float.rs", format!("// Tolerance: 1e-6\n{float_source}"));
    for problem in ["custom", "checked"] {
        workspace.write_file(&format!("bin/{problem}.rs"), &source);
    }
    for problem in ["custom", "float"] {
        workspace.write_file(&format!("src/{problem}/brute.rs"), &source);
        workspace.write_file(&format!("src/{problem}/generator.rs"), GENERATOR);
    }
    workspace.write_file("src/checked/checker.rs", CHECKER);
    for path in ["src/custom/generator.rs", "src/checked/checker.rs"] {
        compile_program(workspace, path.as_ref());
    }
}

fn format_build_command(binary: &str) -> String {
    format!("rustc -O --edition 2024 bin/{binary}.rs")
}

/// Each of the bash `scripts` must exit with a non-zero status on an unexpected verdict.
fn time_scripts<const N: usize>(
    workspace: &TempWorkspace,
    round_count: usize,
    scripts: [&str; N],
) -> [Seconds; N] {
    time_interleaved(round_count, |index| {
        time_command(workspace, &["bash", "-c", scripts[index]], Stdio::null()).0
    })
}

fn measure_edit_cycles(workspace: &TempWorkspace) {
    for (title, binary, oj_options, status) in [
        ("all pass", "light_out", "", 0),
        ("all fail", "off_by_one", "", 1),
        ("with a checker", "checked", "--judge-command ./checker", 0),
    ] {
        let judge_script = format!("./run_tests.sh {binary} test/*.in; (($? == {status}))");
        let build = format_build_command(binary);
        let oj_script =
            format!("{build} && oj test -c ./{binary} {oj_options}; (($? == {status}))");
        let [judge_time, oj_time] = time_scripts(workspace, 21, [&judge_script, &oj_script]);
        let title = format!("from an edit to 9 verdicts, {title}");
        print_row(&title, judge_time, "rustc and oj test", oj_time);
    }
}

fn time_stress_case(workspace: &TempWorkspace, binary: &str) -> Seconds {
    let time_stress = |case_count: usize| {
        let argv = ["./run_tests.sh", "stress", binary, &case_count.to_string(), "1"];
        time_command(workspace, &argv, Stdio::null()).0
    };
    (time_stress(STRESS_CASE_COUNT + 1) - time_stress(1)) / STRESS_CASE_COUNT as f64
}

fn measure_stress_overhead(workspace: &TempWorkspace) {
    // The judge's own function links the generator, so that the executable is the same.
    let build = "root=$PWD scratch=$PWD; source src/judge/build.sh
        try_static_link compile_program src/custom/generator.rs static_generator -O";
    time_command(workspace, &["bash", "-c", build], Stdio::null());
    for (title, binary, programs) in [
        (LightBoard::BINARY, LightBoard::BINARY, &["light_out"][..]),
        ("an added problem", "custom", &["static_generator", "light_out", "light_out"]),
    ] {
        let [judge_time, bare_time] = time_interleaved(9, |index| match index {
            0 => time_stress_case(workspace, binary),
            _ => time_bare_case(workspace, programs),
        });
        let title = format!("a stress case of {title}");
        print_row(&title, judge_time, "bare process starts", bare_time);
    }
}

fn get_stress_worker_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(4)
}

/// Each of the `programs` is spawned once per case, with as many threads as `stress` has workers.
fn time_bare_case(workspace: &TempWorkspace, programs: &[&str]) -> Seconds {
    let thread_count = get_stress_worker_count();
    let run_cases = || {
        for program in (0..STRESS_CASE_COUNT / thread_count).flat_map(|_| programs) {
            let stdin =
                File::open(workspace.root.join("test/0.in")).expect("cannot open the input");
            let mut command = Command::new(workspace.root.join(program));
            assert!(command.stdin(stdin).stdout(Stdio::null()).status().expect(program).success());
        }
    };
    let start = Instant::now();
    thread::scope(|scope| (0..thread_count).for_each(|_| _ = scope.spawn(run_cases)));
    start.elapsed().as_secs_f64() / STRESS_CASE_COUNT as f64
}

/// The ratio in this row is the fraction of the time in which the workers' cores are busy.
fn measure_core_utilization(workspace: &TempWorkspace) {
    let generator = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    workspace.write_file("src/uneven/generator.rs", generator);
    workspace.write_file("src/uneven/brute.rs", UNEVEN_BRUTE_FORCE);
    workspace.write_file("bin/uneven.rs", r#"fn main() { println!("0") }"#);
    let time_stress = |case_count: usize| {
        let stress = format!("./run_tests.sh stress uneven {case_count} 1 >/dev/null");
        let script = format!("exec 2>&1; LC_ALL=C TIMEFORMAT='%U %S'; time {stress}");
        let (wall_time, output) = time_command(workspace, &["bash", "-c", &script], Stdio::null());
        let cpu_times = output.split_whitespace().map(|t| t.parse::<Seconds>().expect(&output));
        (wall_time, cpu_times.sum::<Seconds>() / get_stress_worker_count() as f64)
    };
    // Both times of a sample are from the same runs, so that noise does not distort their ratio.
    let mut samples = Vec::from_fn(5, |_| {
        let (wall_time, busy_time) = time_stress(STRESS_CASE_COUNT + 1);
        let (build_wall_time, build_busy_time) = time_stress(1);
        [wall_time - build_wall_time, busy_time - build_busy_time]
    });
    samples.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [wall_time, busy_time] = samples[2].map(|seconds| seconds / STRESS_CASE_COUNT as f64);
    print_row("a stress case of an uneven problem", wall_time, "its CPU time per core", busy_time);
}

/// oj's stress test has no tolerance and no reference solver, so its work is the same in each row.
fn measure_stress_tests(workspace: &TempWorkspace) {
    for (title, binary) in [
        (LightBoard::BINARY, LightBoard::BINARY),
        (CardBoard::BINARY, CardBoard::BINARY),
        ("an added problem", "custom"),
        ("one with a tolerance", "float"),
    ] {
        let [judge_time, oj_time] = time_interleaved(3, |index| match index {
            0 => time_stress_case(workspace, binary),
            _ => time_oj_case(workspace),
        });
        print_row(&format!("a stress case of {title}"), judge_time, "oj generate-input", oj_time);
    }
}

/// oj's stress test has no case limit, so its cases are timed by the arrival of their log lines.
fn time_oj_case(workspace: &TempWorkspace) -> Seconds {
    let options = "--hack-actual ./light_out --hack-expected ./light_out";
    let mut command = Command::new("bash");
    command.args(["-c", &format!("exec oj generate-input {options} ./generator 2>&1")]);
    command.current_dir(&workspace.root).stdout(Stdio::piped());
    let mut oj = command.spawn().expect("cannot run oj");
    let log = BufReader::new(oj.stdout.as_mut().expect("stdout is not piped"));
    let case_lines = log.lines().map_while(Result::ok).filter(|line| line.ends_with("-th attempt"));
    let times: Vec<Instant> =
        case_lines.take(STRESS_CASE_COUNT + 1).map(|_| Instant::now()).collect();
    oj.kill().and_then(|()| oj.wait()).expect("cannot stop oj");
    (times[STRESS_CASE_COUNT] - times[0]).as_secs_f64() / STRESS_CASE_COUNT as f64
}
