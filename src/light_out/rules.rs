//! A direct simulation of the rules of Lights Out.

pub const GRID_SIZE: usize = 10;

/// A row and a column, from 0 at the top left.
pub type Cell = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LightBoard {
    pub is_lit: [[bool; GRID_SIZE]; GRID_SIZE],
}

pub fn iterate_cells() -> impl Iterator<Item = Cell> {
    (0..GRID_SIZE).flat_map(|row| (0..GRID_SIZE).map(move |column| (row, column)))
}

impl LightBoard {
    pub fn from_lit_cells(cells: &[Cell]) -> LightBoard {
        let mut board = LightBoard::default();
        for &(row, column) in cells {
            board.is_lit[row][column] = true;
        }
        board
    }

    pub fn list_lit_cells(&self) -> Vec<Cell> {
        iterate_cells().filter(|&(row, column)| self.is_lit[row][column]).collect()
    }

    /// Toggles a bulb and its four orthogonal neighbors.
    pub fn press_switch(&mut self, (row, column): Cell) {
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let cells =
            [(row, column), (above, column), (row + 1, column), (row, left), (row, column + 1)];
        for (row, column) in cells {
            if row < GRID_SIZE && column < GRID_SIZE {
                self.is_lit[row][column] = !self.is_lit[row][column];
            }
        }
    }
}
