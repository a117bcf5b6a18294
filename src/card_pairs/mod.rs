//! The memory game as a `Puzzle`.

mod reference;
mod rules;

pub use rules::{ALL_KEYS, CardBoard, Cell, GRID_SIZE, Key, MAX_LABEL, iterate_cells};

use crate::{Puzzle, build_boards, rng::Rng, split_tokens};
use std::{fmt, ops::RangeInclusive};

/// The cells, then the cursor's row and column.
const NUMBERS_PER_BOARD: usize = GRID_SIZE * GRID_SIZE + 2;

impl CardBoard {
    fn from_numbers(numbers: &[u8]) -> Result<CardBoard, String> {
        let (rows, rest) = numbers.as_chunks::<GRID_SIZE>();
        let cursor: Cell = (rest[0].into(), rest[1].into());
        let board =
            CardBoard { labels: std::array::from_fn(|row| rows[row]), cursor, face_up: None };
        match (1..=MAX_LABEL).find(|&label| !matches!(board.count_label(label), 0 | 2)) {
            Some(label) => Err(format!(
                "label {label} has a count of {}; expected 2",
                board.count_label(label)
            )),
            None if cursor.0.max(cursor.1) >= GRID_SIZE => {
                Err(format!("cursor {cursor:?} is out of range; expected coordinates from 0 to 3"))
            }
            None => Ok(board),
        }
    }

    pub fn count_label(&self, label: u8) -> usize {
        iterate_cells().filter(|&cell| self.label(cell) == label).count()
    }
}

impl Puzzle for CardBoard {
    const BINARY: &'static str = "card_pairs";
    const SIZE_RANGE: RangeInclusive<usize> = 1..=MAX_LABEL as usize;

    fn parse_boards(text: &str) -> Result<Vec<CardBoard>, String> {
        let parse_digit = |token: &str| match token.parse::<u8>() {
            Ok(number) if token.len() == 1 && number <= MAX_LABEL => Ok(number),
            _ => Err(format!("invalid number {token:.20?}; expected 0 to {MAX_LABEL}")),
        };
        let is_row_boundary =
            |offset: usize| [0, 4, 8, 12, 16].contains(&(offset % NUMBERS_PER_BOARD));
        let mut numbers = Vec::new();
        for group in text.split(|c| "\r\n[](){}".contains(c)) {
            let start = numbers.len();
            for token in split_tokens(group, ",;") {
                numbers.push(parse_digit(token)?);
            }
            let is_aligned = is_row_boundary(start) && is_row_boundary(numbers.len());
            if numbers.len() - start > 1 && !is_aligned {
                return Err(format!("group {:.40?} is not row-aligned", group.trim()));
            }
        }
        build_boards(&numbers, NUMBERS_PER_BOARD, CardBoard::from_numbers)
    }

    fn generate(rng: &mut Rng, size: usize) -> CardBoard {
        let cursor = (rng.below(GRID_SIZE), rng.below(GRID_SIZE));
        let mut board = CardBoard { cursor, ..CardBoard::default() };
        let labels = rng.sample(1..=MAX_LABEL, size).repeat(2);
        let cells = rng.sample(iterate_cells(), 2 * size);
        for ((row, column), label) in cells.into_iter().zip(labels) {
            board.labels[row][column] = label;
        }
        board
    }

    fn shrink(&self) -> Vec<CardBoard> {
        let remove_pair = |removed: u8| CardBoard {
            labels: self
                .labels
                .map(|row| row.map(|label| if label == removed { 0 } else { label })),
            ..*self
        };
        let boards = (1..=MAX_LABEL).map(remove_pair);
        boards.filter(|board| board != self && !board.is_cleared()).collect()
    }

    fn compute_answer(&self) -> usize {
        reference::find_shortest_keys(self).len()
    }

    fn explain_solution(&self) -> String {
        let mut text = String::new();
        for cell @ (_, column) in iterate_cells() {
            let (open, close) = if cell == self.cursor { ('[', ']') } else { (' ', ' ') };
            let label = self.label(cell);
            let symbol = if label == 0 { b'.' } else { b'0' + label };
            text.extend([open, symbol.into(), close]);
            if column + 1 == GRID_SIZE {
                text = text.trim_end().to_string() + "\n";
            }
        }
        text += "\npair   total  keys, starting from the cursor at [ ]\n";
        let keys = reference::find_shortest_keys(self);
        let (mut board, mut key_names) = (*self, Vec::new());
        for (key_count, &key) in (1..).zip(&keys) {
            let label = board.label(board.cursor);
            board.press_key(key);
            key_names.push(key.to_string());
            if key == Key::Enter && board.count_label(label) == 0 {
                text += &format!("{label:4}  {key_count:6}  {}\n", key_names.join(" "));
                key_names.clear();
            }
        }
        text + &format!("\n{} keys in total\n", keys.len())
    }
}

impl fmt::Display for CardBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for [a, b, c, d] in self.labels {
            writeln!(formatter, "{a} {b} {c} {d}")?;
        }
        writeln!(formatter, "{} {}", self.cursor.0, self.cursor.1)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Arrow(direction) => write!(formatter, "{direction:?}"),
            Key::Ctrl(direction) => write!(formatter, "Ctrl+{direction:?}"),
            Key::Enter => write!(formatter, "Enter"),
        }
    }
}
