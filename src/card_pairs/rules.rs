//! A direct simulation of the memory game's rules.

pub const GRID_SIZE: usize = 4;
pub const MAX_LABEL: u8 = 6;

/// A row and a column, from 0 at the top left.
pub type Cell = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Arrow(Direction),
    Ctrl(Direction),
    Enter,
}

pub const ALL_KEYS: [Key; 9] = [
    Key::Enter,
    Key::Arrow(Direction::Up),
    Key::Arrow(Direction::Down),
    Key::Arrow(Direction::Left),
    Key::Arrow(Direction::Right),
    Key::Ctrl(Direction::Up),
    Key::Ctrl(Direction::Down),
    Key::Ctrl(Direction::Left),
    Key::Ctrl(Direction::Right),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardBoard {
    /// 0 where there is no card.
    pub labels: [[u8; GRID_SIZE]; GRID_SIZE],
    pub cursor: Cell,
    pub face_up: Option<Cell>,
}

pub fn iterate_cells() -> impl Iterator<Item = Cell> {
    (0..GRID_SIZE).flat_map(|row| (0..GRID_SIZE).map(move |column| (row, column)))
}

impl CardBoard {
    pub fn label(&self, (row, column): Cell) -> u8 {
        self.labels[row][column]
    }

    pub fn is_cleared(&self) -> bool {
        self.labels == [[0; GRID_SIZE]; GRID_SIZE]
    }

    pub fn press_key(&mut self, key: Key) {
        match key {
            Key::Arrow(direction) => _ = self.try_move_cursor(direction),
            Key::Ctrl(direction) => {
                while self.try_move_cursor(direction) && self.label(self.cursor) == 0 {}
            }
            Key::Enter => self.flip_card(),
        }
    }

    /// Moves the cursor one cell. Returns false if it is already at the edge in `direction`.
    fn try_move_cursor(&mut self, direction: Direction) -> bool {
        let (row, column) = self.cursor;
        self.cursor = match direction {
            Direction::Up if row > 0 => (row - 1, column),
            Direction::Down if row + 1 < GRID_SIZE => (row + 1, column),
            Direction::Left if column > 0 => (row, column - 1),
            Direction::Right if column + 1 < GRID_SIZE => (row, column + 1),
            _ => return false,
        };
        true
    }

    fn flip_card(&mut self) {
        let cursor = self.cursor;
        if self.label(cursor) == 0 || self.face_up == Some(cursor) {
            return;
        }
        match self.face_up.take() {
            None => self.face_up = Some(cursor),
            Some(first) if self.label(first) == self.label(cursor) => {
                self.labels[first.0][first.1] = 0;
                self.labels[cursor.0][cursor.1] = 0;
            }
            Some(_) => {} // Two different cards turn face down again.
        }
    }
}
