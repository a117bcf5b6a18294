//! Lights Out as a `Puzzle`.

mod reference;
mod rules;

pub use rules::{Cell, GRID_SIZE, LightBoard, iterate_cells};

use crate::{Puzzle, build_boards, rng::Rng, split_tokens};
use std::{fmt, ops::RangeInclusive};

impl Puzzle for LightBoard {
    const BINARY: &'static str = "light_out";
    const SIZE_RANGE: RangeInclusive<usize> = 0..=GRID_SIZE * GRID_SIZE;

    fn parse_boards(text: &str) -> Result<Vec<LightBoard>, String> {
        let rows = split_tokens(text, "");
        let is_valid_row =
            |row: &str| row.len() == GRID_SIZE && row.chars().all(|c| "#Oo".contains(c));
        if let Some(row) = rows.iter().find(|row| !is_valid_row(row)) {
            return Err(format!("invalid row {row:.20?}; expected {GRID_SIZE} of '#' or 'O'"));
        }
        build_boards(&rows, GRID_SIZE, |rows| {
            let is_lit = |&(row, column): &Cell| rows[row].as_bytes()[column] != b'#';
            Ok(LightBoard::from_lit_cells(&Vec::from_iter(iterate_cells().filter(is_lit))))
        })
    }

    fn generate(rng: &mut Rng, size: usize) -> LightBoard {
        LightBoard::from_lit_cells(&rng.sample(iterate_cells(), size))
    }

    fn shrink(&self) -> Vec<LightBoard> {
        let clear_cell = |(row, column): Cell| {
            let mut board = self.clone();
            board.is_lit[row][column] = false;
            board
        };
        self.list_lit_cells().into_iter().map(clear_cell).collect()
    }

    fn compute_answer(&self) -> usize {
        reference::find_presses(self).len()
    }

    fn explain_solution(&self) -> String {
        let presses = reference::find_presses(self);
        let mut text = format!("{:GRID_SIZE$}   press each X\n", "board");
        for (row, line) in self.to_string().lines().enumerate() {
            let get_symbol =
                |column: usize| if presses.contains(&(row, column)) { 'X' } else { '.' };
            text += &format!("{line}   {}\n", (0..GRID_SIZE).map(get_symbol).collect::<String>());
        }
        let noun = if presses.len() == 1 { "press" } else { "presses" };
        text + &format!("\n{} {noun} in total, in any order\n", presses.len())
    }
}

impl fmt::Display for LightBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.is_lit.iter().try_for_each(|row| {
            let symbols = row.map(|is_lit| if is_lit { 'O' } else { '#' });
            writeln!(formatter, "{}", String::from_iter(symbols))
        })
    }
}
