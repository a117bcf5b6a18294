//! The reference solver: Gauss-Jordan elimination over GF(2), with one unknown per switch and one
//! equation per bulb. A pivot in every column proves that the solution is unique.

use super::rules::{Cell, GRID_SIZE, LightBoard, iterate_cells};

const SWITCH_COUNT: usize = GRID_SIZE * GRID_SIZE;

/// Returns the switches that turn off every bulb of `board`.
pub fn find_presses(board: &LightBoard) -> Vec<Cell> {
    // Bit s of an equation is set if switch s toggles its bulb, and bit SWITCH_COUNT if it is lit.
    let mut equations = [0u128; SWITCH_COUNT];
    let mut set_column = |column: usize, bulbs: &LightBoard| {
        for (equation, &is_lit) in equations.iter_mut().zip(bulbs.is_lit.iter().flatten()) {
            *equation |= u128::from(is_lit) << column;
        }
    };
    for (column, switch) in iterate_cells().enumerate() {
        let mut toggled = LightBoard::default();
        toggled.press_switch(switch);
        set_column(column, &toggled);
    }
    set_column(SWITCH_COUNT, board);

    for column in 0..SWITCH_COUNT {
        let has_column = |equation: u128| (equation >> column) & 1 == 1;
        let pivot = (column..SWITCH_COUNT).find(|&row| has_column(equations[row]));
        equations.swap(column, pivot.expect("no pivot: the press matrix must have full rank"));
        for row in 0..SWITCH_COUNT {
            if row != column && has_column(equations[row]) {
                equations[row] ^= equations[column];
            }
        }
    }
    let solved = iterate_cells().zip(equations);
    solved.filter(|(_, equation)| equation >> SWITCH_COUNT == 1).map(|(switch, _)| switch).collect()
}
