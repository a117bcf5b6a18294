//! The memory game (Programmers 72415). Up to six pairs of cards lie on a 4×4 board. An arrow moves
//! the cursor one cell, Ctrl+arrow moves it to the next card or the edge, and Enter turns a card
//! up. Two equal cards are removed. Find the minimum number of keys that clears the board.
//!
//! Technique: a bit-parallel BFS over (cursor, remaining-pairs mask), with a bucket queue for the
//! weighted edges and a lower bound on the remaining cost, as in A*.
//!
//! A mismatched flip changes nothing, and a card stops a Ctrl move whether it is face up or down.
//! So an optimal solution removes the pairs one by one: move to a card, Enter, follow a *path* to
//! the matching card, Enter. Between two pairs, the state is the cursor and the *mask* of the
//! remaining pairs.
//!
//! The orders of the pairs need not be enumerated. Six pairs have 64 masks, so one `u64` per cell
//! holds every mask with which the cursor can be in that cell. A set of states is 16 such bitsets,
//! and `expand_states` applies all eight movement keys to all of its states with ANDs and ORs.
//!
//! `compute_path_lengths` first uses it to find each pair's path length under every mask, so the
//! BFS needs no states for a face-up card. A pair's `min_length` is the minimum over all masks and
//! both directions. Every solution spends at least that and two Enters on each pair. The sum is a
//! lower bound, at which `key_count` starts.
//!
//! The BFS then has two kinds of edge. A *move* is one movement key, and costs 1. A *pair edge*
//! leads from a card to its matching card, and removes the pair from the mask. `key_count` already
//! includes its two Enters and `min_length`, so it costs only the excess of its path length over
//! `min_length`, and a bucket queue delays it by that many keys. It ends on a cell that it has just
//! emptied, so no other pair edge can start there. One pass over the pairs per key is therefore
//! enough, in any order, even for cost 0.
//!
//! Input:  any number of boards, each 16 labels (0 for no card), then the cursor's row and column.
//! Output: one answer per line. Invalid input gets one line on stderr and exit status 1.
//! Cost:   about 16 calls of `expand_states` for six pairs, on average.
//! Tested: against src/card_pairs/reference.rs, a simpler solver that is best read first.

use std::io::{self, BufRead, ErrorKind, Write};
use std::{mem::replace, process::ExitCode};

const GRID_SIZE: usize = 4;
const CELL_COUNT: usize = GRID_SIZE * GRID_SIZE;
const MAX_PAIRS: usize = 6;
const MASK_COUNT: usize = 1 << MAX_PAIRS;
const NUMBERS_PER_BOARD: usize = CELL_COUNT + 2;
/// The largest Manhattan distance between two cells.
const MAX_PATH_LENGTH: usize = 2 * (GRID_SIZE - 1);

/// A row-major index, from 0 at the top left.
type Cell = usize;
/// A bitset of masks. Bit `m` is the mask `m`, which contains pair `p` if `m` has bit `p`:
///
/// ```text
/// mask         63 ..  7  6  5  4  3  2  1  0
/// has pair 0    1 ..  1  0  1  0  1  0  1  0     Removing pair `p` is a right
/// has pair 1    1 ..  1  1  0  0  1  1  0  0     shift by 2^p, and mask 0 is
/// has pair 2    1 ..  1  1  1  1  0  0  0  0     the cleared board.
/// ```
type MaskSet = u64;
const CLEARED_BOARD: MaskSet = 1;
/// A set of (cell, mask) states.
type StateSet = [MaskSet; CELL_COUNT];
/// A bitset of one pair's paths: *forward* from its card `a` to its card `b`, and *backward*. They
/// start only at masks with the pair, so the other bits are free, and one BFS covers both
/// directions. From mask `m`, pair `p`'s forward path is bit `m`, and its backward path `m - 2^p`:
///
/// ```text
/// bit           3              2              1              0
/// pair 0   forward 3>2   backward 3>2    forward 1>0   backward 1>0     With two pairs. 3>2 leads
/// pair 1   forward 3>1    forward 2>0   backward 3>1   backward 2>0     from mask 3 to mask 2.
/// ```
type PathSet = u64;
type PathsByLength = [PathSet; MAX_PATH_LENGTH + 1];

/// For each pair, the masks that contain it: the rows of the table at `MaskSet`.
const MASKS_WITH_PAIR: [MaskSet; MAX_PAIRS] = {
    let (mut masks, mut index) = ([0; MAX_PAIRS], 0);
    while index < MAX_PAIRS * MASK_COUNT {
        let (pair, mask) = (index / MASK_COUNT, (index % MASK_COUNT) as u64);
        masks[pair] |= ((mask >> pair) & 1) << mask;
        index += 1;
    }
    masks
};

/// The two cells of each pair.
type PairCells = [[Cell; 2]; MAX_PAIRS];

struct Board {
    /// Meaningful only for the pairs in `mask`.
    pair_cells: PairCells,
    mask: usize,
    cursor: Cell,
}

/// One pair's pending paths. A path of length n enters bucket n, and moves down one bucket per key.
/// It is complete in bucket `min_length`, since the lower bound already counts that many moves.
/// A pair that is not on the board has no paths, so its queue stays empty.
#[derive(Clone, Copy, Default)]
struct BucketQueue {
    paths_by_length: PathsByLength,
    min_length: usize,
    /// Each bucket is refilled from the next, so the last is a sentinel that stays empty.
    buckets: [PathSet; MAX_PATH_LENGTH + 2],
}

fn main() -> ExitCode {
    if let Err(message) = solve_stdin() {
        let _ = io::stderr().write_all(format!("card_pairs: {message}\n").as_bytes());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

// Solver

fn compute_min_keys(board: &Board) -> usize {
    let empty = find_empty_cells(board);
    let mut queues = [BucketQueue::default(); MAX_PAIRS];
    let mut key_count = 0;
    for pair in iterate_pairs(board.mask) {
        let queue = &mut queues[pair];
        queue.paths_by_length = compute_path_lengths(pair, board.pair_cells[pair], empty);
        queue.min_length = queue.paths_by_length.iter().take_while(|&&paths| paths == 0).count();
        key_count += 2 + queue.min_length; // This pair's term of the lower bound.
    }
    // The states whose cost, plus the lower bound on their remaining pairs, is at most `key_count`.
    let mut reachable = [0; CELL_COUNT];
    reachable[board.cursor] = 1 << board.mask;
    loop {
        advance_queues(&mut reachable, &board.pair_cells, &mut queues);
        if reachable.iter().fold(0, |all_masks, masks| all_masks | masks) & CLEARED_BOARD != 0 {
            return key_count;
        }
        reachable = expand_states(&reachable, &empty);
        key_count += 1;
    }
}

/// Enqueues a path for each state on a card, and adds the end states of the completed paths.
fn advance_queues(
    reachable: &mut StateSet,
    pair_cells: &PairCells,
    queues: &mut [BucketQueue; MAX_PAIRS],
) {
    for (pair, queue) in queues.iter_mut().enumerate() {
        let [a, b] = pair_cells[pair];
        let (forward, backward) = (MASKS_WITH_PAIR[pair], !MASKS_WITH_PAIR[pair]);
        let started = (reachable[a] & forward) | (remove_pair(pair, reachable[b]) & backward);
        for length in 1..queue.paths_by_length.len() {
            queue.buckets[length] =
                queue.buckets[length + 1] | (started & queue.paths_by_length[length]);
        }
        let completed = queue.buckets[queue.min_length];
        reachable[b] |= remove_pair(pair, completed & forward);
        reachable[a] |= completed & backward; // Bit `m - 2^p` is already the mask without `pair`.
    }
}

/// Groups the shortest paths between `a` and `b`, the cells of `pair`, by their length.
fn compute_path_lengths(pair: usize, [a, b]: [Cell; 2], mut empty: StateSet) -> PathsByLength {
    let (forward, backward) = (MASKS_WITH_PAIR[pair], !MASKS_WITH_PAIR[pair]);
    // The `backward` bits are masks without `pair`, but its cards remain until the path ends.
    (empty[a], empty[b]) = (0, 0);
    let mut reachable = [0; CELL_COUNT];
    (reachable[a], reachable[b]) = (forward, backward);
    let (mut paths_by_length, mut completed, mut length) = ([0; MAX_PATH_LENGTH + 1], 0, 1);
    let manhattan_distance =
        (a / GRID_SIZE).abs_diff(b / GRID_SIZE) + (a % GRID_SIZE).abs_diff(b % GRID_SIZE);
    while length < manhattan_distance && completed != PathSet::MAX {
        reachable = expand_states(&reachable, &empty);
        paths_by_length[length] =
            ((reachable[b] & forward) | (reachable[a] & backward)) & !completed;
        completed |= paths_by_length[length];
        length += 1;
    }
    paths_by_length[manhattan_distance] = !completed; // Arrows alone complete every other path.
    paths_by_length
}

/// Returns the states that are at most one move from `states`.
#[inline(always)] // Avoids copying the state sets in and out.
fn expand_states(states: &StateSet, empty: &StateSet) -> StateSet {
    let mut next = *states;
    for index in 0..GRID_SIZE {
        // Row `index` and column `index`. In a line a b c d, an arrow reaches a neighbor. Ctrl
        // moves further only over an empty b or c, and then stops at a card or at the edge.
        for (a, stride) in [(index * GRID_SIZE, 1), (index, GRID_SIZE)] {
            let (b, c, d) = (a + stride, a + 2 * stride, a + 3 * stride);
            let (a_over_b, d_over_c) = (states[a] & empty[b], states[d] & empty[c]);
            next[a] |= states[b] | ((states[c] | d_over_c) & empty[b]);
            next[b] |= states[a] | states[c] | (d_over_c & !empty[b]);
            next[c] |= states[d] | states[b] | (a_over_b & !empty[c]);
            next[d] |= states[c] | ((states[b] | a_over_b) & empty[c]);
        }
    }
    next
}

/// Returns, for each cell, the masks under which it has no card.
fn find_empty_cells(board: &Board) -> StateSet {
    let mut empty = [MaskSet::MAX; CELL_COUNT];
    for pair in iterate_pairs(board.mask) {
        let [a, b] = board.pair_cells[pair];
        (empty[a], empty[b]) = (!MASKS_WITH_PAIR[pair], !MASKS_WITH_PAIR[pair]);
    }
    empty
}

/// Removes `pair` from each of the `masks` that contains it, and discards the other masks.
fn remove_pair(pair: usize, masks: MaskSet) -> MaskSet {
    (masks & MASKS_WITH_PAIR[pair]) >> (1 << pair)
}

fn iterate_pairs(mask: usize) -> impl Iterator<Item = usize> {
    (0..MAX_PAIRS).filter(move |pair| mask & (1 << pair) != 0)
}

// Parser

/// Solves the boards as they arrive, with one write per chunk that is read from stdin.
fn solve_stdin() -> Result<(), String> {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let mut parser = Parser { output: Vec::with_capacity(8), ..Parser::default() };
    loop {
        let chunk = stdin.fill_buf().map_err(|error| format!("cannot read stdin: {error}"))?;
        let chunk_size = chunk.len();
        let result = if chunk_size > 0 { parser.parse_chunk(chunk) } else { parser.finish_input() };
        if !parser.output.is_empty() {
            match stdout.write_all(&parser.output).and_then(|()| stdout.flush()) {
                Ok(()) => parser.output.clear(),
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
                Err(error) => return Err(format!("cannot write stdout: {error}")),
            }
        }
        if result.is_err() || chunk_size == 0 {
            return result.map_err(|message| format!("line {}: {message}", parser.line_count + 1));
        }
        stdin.consume(chunk_size);
    }
}

/// The state of a streaming parser, so that a chunk can end at any byte.
#[derive(Default)]
struct Parser {
    numbers: [usize; NUMBERS_PER_BOARD],
    /// Numbers in the whole input.
    number_count: usize,
    /// Newlines and brackets delimit groups of numbers. This is `number_count` at the last one.
    group_start: usize,
    /// Held until its group ends, since the board's cursor could be the start of another row.
    pending_answer: Option<u8>,
    previous_byte: u8,
    line_count: usize,
    output: Vec<u8>,
}

impl Parser {
    fn parse_chunk(&mut self, chunk: &[u8]) -> Result<(), String> {
        chunk.iter().try_for_each(|&byte| self.parse_byte(byte))
    }

    fn parse_byte(&mut self, byte: u8) -> Result<(), String> {
        match (replace(&mut self.previous_byte, byte), byte) {
            (first @ b'0'..=b'9', b'0'..=b'9') => Err(format_digits_error(first, byte)),
            // In UTF-8, C2 A0 is a no-break space and EF BB BF is the BOM.
            (0xC2, 0xA0) | (0xEF, 0xBB) | (0xBB, 0xBF) | (b'\r', b'\n') => Ok(()),
            (incomplete @ (0xC2 | 0xEF | 0xBB), _) => Err(format_byte_error(incomplete)),
            (_, b'0'..=b'9') => self.push_number((byte - b'0').into()),
            (_, b' ' | b'\t' | b',' | b';' | 0xC2 | 0xEF) => Ok(()),
            (_, b'[' | b']' | b'(' | b')' | b'{' | b'}') => self.end_group(),
            (_, b'\r' | b'\n') => self.end_group().map(|()| self.line_count += 1),
            _ => Err(format_byte_error(byte)),
        }
    }

    fn push_number(&mut self, number: usize) -> Result<(), String> {
        let index = self.number_count % NUMBERS_PER_BOARD;
        if number >= GRID_SIZE && index >= CELL_COUNT {
            return Err(format!("cursor coordinate {number} is out of range; expected 0 to 3"));
        } else if number > MAX_PAIRS {
            return Err(format!("label {number} is out of range; expected 0 to 6"));
        }
        self.numbers[index] = number;
        self.number_count += 1;
        if index + 1 == NUMBERS_PER_BOARD {
            self.validate_group()?; // Writes the previous board's answer, if it is still pending.
            self.pending_answer = Some(compute_min_keys(&build_board(&self.numbers)?) as u8);
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<(), String> {
        self.validate_group().map(|()| self.group_start = self.number_count)
    }

    /// Rejects a group that starts or ends inside a row. Otherwise writes `pending_answer`.
    /// A single number is exempt, so that one number per line is accepted.
    fn validate_group(&mut self) -> Result<(), String> {
        if self.number_count - self.group_start > 1 {
            validate_group_boundary(self.group_start % NUMBERS_PER_BOARD)?;
            validate_group_boundary(self.number_count % NUMBERS_PER_BOARD)?;
        }
        if let Some(answer) = self.pending_answer.take() {
            // Two digits are enough, since a pair costs at most 14 keys.
            let line = [b'0' + answer / 10, b'0' + answer % 10, b'\n'];
            self.output.extend_from_slice(if answer < 10 { &line[1..] } else { &line });
        }
        Ok(())
    }

    fn finish_input(&mut self) -> Result<(), String> {
        self.parse_chunk(b" ")?;
        match (self.number_count, self.number_count % NUMBERS_PER_BOARD) {
            (0, _) => Err("input has no board; expected 16 labels and the cursor".into()),
            (_, 0) => self.end_group(),
            (_, count) => Err(format!("input ends after number {count} of a board; expected 18")),
        }
    }
}

fn validate_group_boundary(offset: usize) -> Result<(), String> {
    if offset % GRID_SIZE == 0 {
        return Ok(());
    }
    Err(format!("newline or bracket after number {offset}; expected 4 rows of 4, then the cursor"))
}

fn build_board(numbers: &[usize; NUMBERS_PER_BOARD]) -> Result<Board, String> {
    let (mut pair_cells, mut card_counts, mut mask) = ([[0; 2]; MAX_PAIRS], [0; MAX_PAIRS], 0);
    for cell in (0..CELL_COUNT).filter(|&cell| numbers[cell] > 0) {
        let pair = numbers[cell] - 1;
        pair_cells[pair][card_counts[pair] % 2] = cell;
        card_counts[pair] += 1;
        mask |= 1 << pair;
    }
    if let Some(pair) = iterate_pairs(mask).find(|&pair| card_counts[pair] != 2) {
        return Err(format!("label {} has a count of {}; expected 2", pair + 1, card_counts[pair]));
    }
    let cursor = GRID_SIZE * numbers[CELL_COUNT] + numbers[CELL_COUNT + 1];
    Ok(Board { pair_cells, mask, cursor })
}

fn format_digits_error(first: u8, second: u8) -> String {
    format!("adjacent digits '{}{}'; expected one digit per number", first as char, second as char)
}

fn format_byte_error(byte: u8) -> String {
    format!("unexpected byte '{}'; expected digits, in ASCII or UTF-8", byte.escape_ascii())
}
