//! Measures the two submissions, in instructions and in time.

use crate::temp_workspace::TempWorkspace;
use crate::{Seconds, check_installed, print_row, time_command, time_interleaved};
use puzzles::{Puzzle, card_pairs::CardBoard, light_out::LightBoard, rng::Rng};
use puzzles::{format_answers, format_input};
use std::{fs::File, time::Instant};

const BOARD_COUNT: usize = 10_000;

pub fn run_suite(workspace: &TempWorkspace, rng: &mut Rng) {
    measure_latency::<LightBoard>(workspace, rng, 50);
    measure_latency::<CardBoard>(workspace, rng, 6);
    measure_throughput::<LightBoard>(workspace, "50 lit", rng, 50);
    for (label, pair_count) in [("1 pair", 1), ("3 pairs", 3), ("6 pairs", 6)] {
        measure_throughput::<CardBoard>(workspace, label, rng, pair_count);
    }
    if check_installed("valgrind") {
        measure_instructions::<LightBoard>(workspace, rng, 50);
        measure_instructions::<CardBoard>(workspace, rng, 6);
    }
}

fn measure_instructions<P: Puzzle>(workspace: &TempWorkspace, rng: &mut Rng, size: usize) {
    let boards = Vec::from_fn(1_000, |_| P::generate(rng, size));
    let start_up = count_instructions::<P>(workspace, "empty", &[]);
    let inputs = boards.chunks(1).take(101);
    let mut counts: Vec<u64> =
        inputs.map(|input| count_instructions(workspace, P::BINARY, input)).collect();
    counts.sort();
    let [min, median, max] = [0, 50, 100].map(|rank| counts[rank] - start_up);
    let per_board = (count_instructions(workspace, P::BINARY, &boards) - start_up) / 1_000;
    println!("{}, instructions: one board {} whole process;", P::BINARY, counts[50]);
    println!("  without start-up {median} ({min} to {max}), and {per_board} a board of 1,000");
}

fn count_instructions<P: Puzzle>(workspace: &TempWorkspace, program: &str, boards: &[P]) -> u64 {
    workspace.write_file("in", format_input(boards));
    let program = format!("./{program}");
    let callgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=profile"];
    let exclude_map_scan = ["--toggle-collect=pthread_getattr_np*", "--collect-atstart=yes"];
    let argv = [&callgrind[..], &exclude_map_scan, &[&program]].concat();
    let stdin = File::open(workspace.root.join("in")).expect("cannot open the input");
    let (_, output) = time_command(workspace, &argv, stdin.into());
    assert!(output == format_answers(boards), "{program} printed a wrong answer");
    let profile = workspace.read_file("profile");
    let total = profile.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    total.expect("the callgrind profile has no summary line")
}

/// Times a whole process on one board, as an online judge does.
fn measure_latency<P: Puzzle>(workspace: &TempWorkspace, rng: &mut Rng, size: usize) {
    let boards = [P::generate(rng, size)];
    let (input, answers) = (format_input(&boards), format_answers(&boards));
    let [time, empty_time] = time_with_baseline::<P>(workspace, &input, &answers, 1_001);
    let title = format!("{}, one board, whole process", P::BINARY);
    print_row(&title, time, "empty Rust program", empty_time);
}

/// Measures the time per board, without start-up. The larger input repeats the boards ten times.
fn measure_throughput<P: Puzzle>(
    workspace: &TempWorkspace,
    label: &str,
    rng: &mut Rng,
    size: usize,
) {
    let boards = Vec::from_fn(BOARD_COUNT, |_| P::generate(rng, size));
    let start = Instant::now();
    let answers = format_answers(&boards);
    let reference_time = start.elapsed().as_secs_f64() / BOARD_COUNT as f64;
    for repeat_count in [1, 10] {
        let input = format_input(&boards).repeat(repeat_count);
        let [time, empty_time] =
            time_with_baseline::<P>(workspace, &input, &answers.repeat(repeat_count), 21);
        let board_count = BOARD_COUNT * repeat_count;
        let title = format!("{}, {label}, a board of {board_count}", P::BINARY);
        let time_per_board = (time - empty_time) / board_count as f64;
        print_row(&title, time_per_board, "reference solver", reference_time);
    }
}

/// Returns the times of the submission, which must print `answers`, and of the empty program.
fn time_with_baseline<P: Puzzle>(
    workspace: &TempWorkspace,
    input: &str,
    answers: &str,
    round_count: usize,
) -> [Seconds; 2] {
    workspace.write_file("in", input);
    let programs = [(P::BINARY, answers), ("empty", "")];
    time_interleaved(round_count, |index| {
        let (program, expected) = programs[index];
        let stdin = File::open(workspace.root.join("in")).expect("cannot open the input");
        let path = workspace.root.join(program);
        let (seconds, actual) = time_command(workspace, &[&path.to_string_lossy()], stdin.into());
        assert!(actual == expected, "{program} printed a wrong answer");
        seconds
    })
}
