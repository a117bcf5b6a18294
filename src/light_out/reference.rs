//! The reference solver: Gauss-Jordan elimination over GF(2) inverts the press matrix, once.
//! A pivot in every column proves that each board has exactly one solution.

use super::rules::{Cell, GRID_SIZE, LightBoard, iterate_cells};
use std::sync::LazyLock;

const CELL_COUNT: usize = GRID_SIZE * GRID_SIZE;

/// A bitset of bulbs or of switches, in row-major order.
type CellSet = u128;

/// For each bulb, the switches that together toggle only that bulb.
static SWITCHES_BY_BULB: LazyLock<[CellSet; CELL_COUNT]> = LazyLock::new(invert_press_matrix);

/// Returns the switches that turn off every bulb of `board`.
pub fn find_presses(board: &LightBoard) -> Vec<Cell> {
    let bulbs = board.is_lit.iter().flatten().zip(*SWITCHES_BY_BULB);
    let presses = bulbs.filter(|(is_lit, _)| **is_lit).fold(0, |all, (_, switches)| all ^ switches);
    iterate_cells().filter(|&cell| presses & encode_cell(cell) != 0).collect()
}

fn invert_press_matrix() -> [CellSet; CELL_COUNT] {
    // Each row is a set of switches, and the bulbs that they toggle.
    let mut rows = Vec::from_iter(iterate_cells().map(|switch| {
        let mut board = LightBoard::default();
        board.press_switch(switch);
        (encode_cell(switch), board.list_lit_cells().into_iter().map(encode_cell).sum::<CellSet>())
    }));
    for column in 0..CELL_COUNT {
        let has_column = |(_, bulbs): (CellSet, CellSet)| (bulbs >> column) & 1 == 1;
        let pivot = (column..CELL_COUNT).find(|&row| has_column(rows[row]));
        rows.swap(column, pivot.expect("no pivot: the press matrix must have full rank"));
        for row in 0..CELL_COUNT {
            if row != column && has_column(rows[row]) {
                rows[row] = (rows[row].0 ^ rows[column].0, rows[row].1 ^ rows[column].1);
            }
        }
    }
    std::array::from_fn(|bulb| rows[bulb].0)
}

fn encode_cell((row, column): Cell) -> CellSet {
    1 << (row * GRID_SIZE + column)
}
