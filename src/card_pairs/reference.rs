//! The reference solver: a BFS over complete game states, one key per edge, with mismatched flips.

use super::rules::{ALL_KEYS, CardBoard, Cell, GRID_SIZE, Key, MAX_LABEL};

const CELL_COUNT: usize = GRID_SIZE * GRID_SIZE;
const STATE_COUNT: usize = (1 << MAX_LABEL) * CELL_COUNT * (CELL_COUNT + 1);

struct Node {
    board: CardBoard,
    /// The queue index of the parent node, and the key that leads from it to `board`.
    parent: Option<(usize, Key)>,
}

/// Returns a shortest key sequence that clears `start`.
pub fn find_shortest_keys(start: &CardBoard) -> Vec<Key> {
    let mut visited = [false; STATE_COUNT];
    visited[encode_state(start, compute_label_mask(start))] = true;
    let mut queue = vec![Node { board: *start, parent: None }];
    let mut head = 0;
    while !queue[head].board.is_cleared() {
        let parent_mask = compute_label_mask(&queue[head].board);
        for key in ALL_KEYS {
            let mut board = queue[head].board;
            board.press_key(key);
            let mask = if key == Key::Enter { compute_label_mask(&board) } else { parent_mask };
            if !std::mem::replace(&mut visited[encode_state(&board, mask)], true) {
                queue.push(Node { board, parent: Some((head, key)) });
            }
        }
        head += 1;
    }
    let mut keys = Vec::new();
    while let Some((parent_index, key)) = queue[head].parent {
        keys.push(key);
        head = parent_index;
    }
    keys.reverse();
    keys
}

/// Returns a bitmask of the labels on `board`, with label 1 in bit 0.
fn compute_label_mask(board: &CardBoard) -> usize {
    board.labels.iter().flatten().fold(0, |mask, label| mask | (1 << label)) >> 1
}

/// Returns an index that is unique within one game. Cards never move, so `label_mask` determines
/// the cells.
fn encode_state(board: &CardBoard, label_mask: usize) -> usize {
    let encode_cell = |(row, column): Cell| row * GRID_SIZE + column;
    let face_up = board.face_up.map_or(CELL_COUNT, encode_cell);
    (label_mask * CELL_COUNT + encode_cell(board.cursor)) * (CELL_COUNT + 1) + face_up
}
