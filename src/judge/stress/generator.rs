//! Generates random cases, with a puzzle's reference solver or with a problem's helpers.

use crate::error::JudgeResult;
use crate::library::{Puzzle, format_answers, format_input, rng::Rng};
use crate::process::{protocol::Request, runner::Runner};
use crate::solution::{Solution, case::Case, helper::Helper};
use crate::text::excerpt::{format_head, format_log};
use crate::text::{normalize_input, normalize_text};
use std::marker::PhantomData;

const MAX_SIZE: u64 = 50;

pub struct GeneratedCase {
    pub case: Case,
    pub size: u64,
}

/// Each worker has its own clone, and calls it with increasing case numbers.
pub trait CaseGenerator: Clone + Send {
    /// `case_number` starts at 1.
    fn generate_case(
        &mut self,
        case_number: u64,
        runner: &mut Runner,
    ) -> JudgeResult<GeneratedCase>;

    /// Returns the cases that are one shrink step smaller than `case`.
    fn shrink_case(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }
}

/// A seeded sequence of boards, whose sizes cycle through `P::SIZE_RANGE`.
#[derive(Clone)]
pub struct BoardGenerator<P> {
    rng: Rng,
    board_count: u64,
    puzzle: PhantomData<fn() -> P>,
}

impl<P: Puzzle> BoardGenerator<P> {
    pub fn new(seed: u64) -> BoardGenerator<P> {
        BoardGenerator { rng: Rng(seed), board_count: 0, puzzle: PhantomData }
    }
}

impl<P: Puzzle> CaseGenerator for BoardGenerator<P> {
    fn generate_case(
        &mut self,
        case_number: u64,
        _runner: &mut Runner,
    ) -> JudgeResult<GeneratedCase> {
        loop {
            let size = P::SIZE_RANGE.start() + self.board_count as usize % P::SIZE_RANGE.count();
            let board = P::generate(&mut self.rng, size);
            self.board_count += 1;
            if self.board_count == case_number {
                let case = build_case(board, format!("random case {case_number}"));
                return Ok(GeneratedCase { case, size: size as u64 });
            }
        }
    }

    fn shrink_case(&self, case: &Case) -> Vec<Case> {
        let boards = P::parse_boards(&String::from_utf8_lossy(&case.input)).unwrap_or_default();
        let name = format!("{}, shrunk", case.name.trim_suffix(", shrunk"));
        boards.iter().flat_map(P::shrink).map(|board| build_case(board, name.clone())).collect()
    }
}

fn build_case(board: impl Puzzle, name: String) -> Case {
    let boards = [board];
    Case { name, input: format_input(&boards).into(), answer: Some(format_answers(&boards).into()) }
}

/// Runs a problem's generator, and its brute force if it has one.
#[derive(Clone)]
pub struct HelperGenerator<'a> {
    solution: &'a Solution,
    has_brute_force: bool,
    case_count: u64,
    seed: u64,
}

impl<'a> HelperGenerator<'a> {
    pub fn new(solution: &'a Solution, case_count: u64, seed: u64) -> JudgeResult<Self> {
        let has_brute_force = solution.has_helper(Helper::BruteForce);
        let mut help = String::new();
        let mut add_help = |helper: Helper, contract: &str| {
            help += &format!("\n  create {}: it {contract}", solution.format_helper_path(helper));
        };
        if !solution.has_helper(Helper::Generator) {
            add_help(Helper::Generator, "takes the arguments SEED and SIZE, and prints an input");
        }
        if !has_brute_force && !solution.has_checker {
            add_help(Helper::BruteForce, "reads an input on stdin, and prints the answer");
        }
        if !help.is_empty() {
            return Err(format!(
                "stress: missing helper; expected a generator, and a brute force or a checker{help}"
            ));
        }
        Ok(HelperGenerator { solution, has_brute_force, case_count, seed })
    }
}

impl CaseGenerator for HelperGenerator<'_> {
    fn generate_case(
        &mut self,
        case_number: u64,
        runner: &mut Runner,
    ) -> JudgeResult<GeneratedCase> {
        // The generator's SEED fits in an i32.
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(case_number) % (1 << 31);
        let size = compute_case_size(case_number, self.case_count);
        let name = format!("random case {case_number} (SEED={seed}, SIZE={size})");
        let mut run_on_case = |helper: Helper, args: &str, input: &[u8]| {
            run_helper(runner, self.solution, helper, args, input, &name)
        };
        let input =
            normalize_input(run_on_case(Helper::Generator, &format!(" {seed} {size}"), b"")?);
        let answer = self.has_brute_force.then(|| run_on_case(Helper::BruteForce, "", &input));
        Ok(GeneratedCase { case: Case { answer: answer.transpose()?, name, input }, size })
    }
}

/// Returns the normalized stdout of `helper`. `args` is empty or starts with a space.
pub fn run_helper(
    runner: &mut Runner,
    solution: &Solution,
    helper: Helper,
    args: &str,
    input: &[u8],
    case_name: &str,
) -> JudgeResult<Vec<u8>> {
    let command = format!("../{}{args}", helper.name());
    let run = runner.run_program(Request::new(&command, solution.limits.helper_limits()), input)?;
    let Some(failure) = run.failure else { return Ok(normalize_text(run.stdout)) };
    let (path, cause) = (solution.format_helper_path(helper), failure.format_cause());
    let details = format_head("input", input) + &format_log("stderr", &run.stderr);
    Err(format!("{path} failed on {case_name}: {cause}\n{details}"))
}

/// The size grows linearly, from 1 for the first case to `MAX_SIZE` for the last.
fn compute_case_size(case_number: u64, case_count: u64) -> u64 {
    let increment = ((case_number - 1) * MAX_SIZE).checked_div(case_count - 1).unwrap_or(0);
    (1 + increment).min(MAX_SIZE)
}
