//! The rules and reference solvers of the two puzzles, for the judge, the tests and the benchmark.
//! Cargo builds this library before a binary, so it must stay small and portable.

#![deny(unsafe_code)]

pub mod card_pairs;
pub mod light_out;
pub mod rng;

use rng::Rng;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// A board of a puzzle that has a reference solver. `Display` writes the canonical input format.
pub trait Puzzle: Clone + Display {
    /// The stem of the file in `bin/` that solves the puzzle.
    const BINARY: &'static str;
    /// The valid sizes of a board. The size is the number of lit bulbs or of pairs.
    const SIZE_RANGE: RangeInclusive<usize>;

    fn parse_boards(text: &str) -> Result<Vec<Self>, String>;
    fn generate(rng: &mut Rng, size: usize) -> Self;
    /// Returns each board that results from removing one lit bulb or one pair.
    fn shrink(&self) -> Vec<Self>;
    /// Runs the reference solver.
    fn compute_answer(&self) -> usize;
    /// Formats the board and an optimal solution. The last line starts with the answer.
    fn explain_solution(&self) -> String;
}

pub fn format_input<P: Puzzle>(boards: &[P]) -> String {
    boards.iter().map(P::to_string).collect()
}

/// Returns the expected output for `format_input(boards)`.
pub fn format_answers<P: Puzzle>(boards: &[P]) -> String {
    boards.iter().map(|board| board.compute_answer().to_string() + "\n").collect()
}

/// Splits `text` at the whitespace that both puzzles accept, and at each of the `delimiters`.
pub fn split_tokens<'a>(text: &'a str, delimiters: &str) -> Vec<&'a str> {
    let is_delimiter = |c: char| " \t\r\n\u{a0}\u{feff}".contains(c) || delimiters.contains(c);
    text.split(is_delimiter).filter(|token| !token.is_empty()).collect()
}

/// Calls `build_board` on each chunk of `tokens_per_board` tokens.
pub fn build_boards<T, P>(
    tokens: &[T],
    tokens_per_board: usize,
    build_board: impl Fn(&[T]) -> Result<P, String>,
) -> Result<Vec<P>, String> {
    match (tokens.len(), tokens.len() % tokens_per_board) {
        (0, _) => Err("input has no board".to_string()),
        (_, 0) => tokens.chunks(tokens_per_board).map(build_board).collect(),
        (_, count) => {
            Err(format!("input ends after token {count} of a board; expected {tokens_per_board}"))
        }
    }
}
