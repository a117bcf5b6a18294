//! Lights Out (Baekjoon 14939). Pressing a bulb of a 10×10 grid toggles it and the bulbs above,
//! below, left and right of it. Find the minimum number of presses that turns every bulb off.
//! Time limit: 1 s / Memory limit: 128 MB
//!
//! Technique: light chasing. It is linear over GF(2), so a compile-time table gives the top row.
//!
//! Presses commute and two presses of one switch cancel, so a solution is a set of switches. Its
//! top row determines the rest, because only the switch below a bulb that is still lit can turn it
//! off. This *light chasing* clears nine rows and leaves a *residual* in the tenth.
//!
//! Linearity makes it unnecessary to enumerate all 1,024 top rows:
//!
//! ```text
//! residual(board, top_row) = residual(board, 0) ^ residual(all-off board, top_row)
//! ```
//!
//! So chase once with `top_row = 0`, look up the top row that has the same residual on the all-off
//! board, and chase again with that row: the two residuals cancel.
//!
//! The table is built at compile time by a BFS over residuals, from 0. An edge presses one more
//! switch of the top row, which XORs in the residual of that switch alone. The BFS must visit all
//! 1,024 residuals, or the file does not compile. As there are only 1,024 top rows, the table
//! `TOP_ROW_BY_RESIDUAL` is then a bijection. So every board has exactly one solution, and -1, the
//! statement's answer for a board with no solution, never occurs.
//!
//! Input:  any number of boards, each ten rows of ten cells, `#` for off and `O` for on.
//! Output: one answer per line. Invalid input gets one line on stderr and exit status 1.
//! Cost:   two chases, one table lookup and one popcount per board.
//! Tested: against src/light_out/reference.rs, a simpler solver that is best read first.

use std::io::{self, BufRead, ErrorKind, Write};
use std::process::ExitCode;

const GRID_SIZE: usize = 10;
const ROW_MASK_COUNT: usize = 1 << GRID_SIZE;
const FULL_ROW: RowMask = (1 << GRID_SIZE) - 1;

/// Ten bulbs or switches, the leftmost in the highest bit: `O#######OO` is 0b10_0000_0011.
type RowMask = u32;
type Board = [RowMask; GRID_SIZE];
/// A bitset of all 100 switches: ten row masks, concatenated.
type SwitchSet = u128;

fn main() -> ExitCode {
    if let Err(message) = solve_stdin() {
        let _ = io::stderr().write_all(format!("light_out: {message}\n").as_bytes());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

// Solver

fn compute_min_presses(board: &Board) -> u32 {
    let (_, residual) = chase_lights(board, 0);
    let (presses, _) = chase_lights(board, TOP_ROW_BY_RESIDUAL[residual as usize]);
    presses.count_ones()
}

/// Presses `top_row`, then the switch below each lit bulb. Returns the presses and the residual.
#[inline(always)] // Removes the computation of `presses` where the caller discards it.
const fn chase_lights(board: &Board, top_row: RowMask) -> (SwitchSet, RowMask) {
    let mut presses = 0;
    let (mut previous, mut current) = (0, top_row); // The presses in rows `row - 1` and `row`.
    let mut row = 0;
    while row < GRID_SIZE {
        presses = (presses << GRID_SIZE) | current as SwitchSet;
        let lit = (board[row] ^ previous ^ current ^ (current << 1) ^ (current >> 1)) & FULL_ROW;
        (previous, current) = (current, lit);
        row += 1;
    }
    (presses, current) // There is no eleventh row, so the bulbs in `current` stay lit.
}

/// Maps each residual to the top row that produces it on the all-off board.
static TOP_ROW_BY_RESIDUAL: [RowMask; ROW_MASK_COUNT] = {
    let mut residual_by_switch = [0; GRID_SIZE];
    let mut switch = 0;
    while switch < GRID_SIZE {
        residual_by_switch[switch] = chase_lights(&[0; GRID_SIZE], 1 << switch).1 as usize;
        switch += 1;
    }
    const UNVISITED: RowMask = RowMask::MAX;
    let mut top_rows = [UNVISITED; ROW_MASK_COUNT];
    top_rows[0] = 0;
    let mut queue = [0; ROW_MASK_COUNT];
    let (mut head, mut tail) = (0, 1);
    while head < tail {
        let residual = queue[head];
        let mut switch = 0;
        while switch < GRID_SIZE {
            let neighbor = residual ^ residual_by_switch[switch];
            if top_rows[neighbor] == UNVISITED {
                top_rows[neighbor] = top_rows[residual] ^ (1 << switch);
                queue[tail] = neighbor;
                tail += 1;
            }
            switch += 1;
        }
        head += 1;
    }
    assert!(tail == ROW_MASK_COUNT, "a residual is unreachable, so some board has no solution");
    top_rows
};

// Parser

/// Solves the boards as they arrive, with one write per chunk that is read from stdin.
fn solve_stdin() -> Result<(), String> {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let output = Vec::with_capacity(8);
    let mut parser = Parser { previous_byte: b'\n', output, ..Parser::default() };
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

/// The bit that each byte encodes. A byte that is not a cell makes its row exceed `FULL_ROW`.
static BIT_BY_BYTE: [RowMask; 256] = {
    let mut bits = [FULL_ROW + 1; 256];
    bits[b'#' as usize] = 0;
    bits[b'O' as usize] = 1;
    bits[b'o' as usize] = 1;
    bits
};

/// The state of a streaming parser, so that a chunk can end at any byte.
#[derive(Default)]
struct Parser {
    board: Board,
    /// Complete rows in the whole input.
    row_count: usize,
    /// Cells in the current row.
    cell_count: usize,
    /// The last byte parsed. It starts as a newline, so the first board can take the fast path.
    previous_byte: u8,
    line_count: usize,
    output: Vec<u8>,
}

impl Parser {
    fn parse_chunk(&mut self, mut chunk: &[u8]) -> Result<(), String> {
        while let [byte, rest @ ..] = chunk {
            let is_board_start = self.row_count % GRID_SIZE == 0 && self.previous_byte == b'\n';
            let canonical = if is_board_start { parse_canonical_board(chunk) } else { None };
            if let Some((board, after_board)) = canonical {
                write_answer(&board, &mut self.output);
                self.row_count += GRID_SIZE;
                self.line_count += GRID_SIZE;
                chunk = after_board;
            } else {
                self.parse_byte(*byte)?;
                chunk = rest;
            }
        }
        Ok(())
    }

    fn parse_byte(&mut self, byte: u8) -> Result<(), String> {
        // In UTF-8, C2 A0 is a no-break space and EF BB BF is the BOM.
        match (std::mem::replace(&mut self.previous_byte, byte), byte) {
            (0xC2, 0xA0) | (0xEF, 0xBB) | (0xBB, 0xBF) | (b'\r', b'\n') => self.end_row(),
            (incomplete @ (0xC2 | 0xEF | 0xBB), _) => Err(format_byte_error(incomplete)),
            (_, 0xC2 | 0xEF) => Ok(()),
            (_, b' ' | b'\t') => self.end_row(),
            (_, b'\r' | b'\n') => self.end_row().map(|()| self.line_count += 1),
            (_, b'#' | b'O' | b'o') => {
                // `row` is not cleared first: ten cells shift out the previous board's bits.
                let row = &mut self.board[self.row_count % GRID_SIZE];
                *row = append_cell(*row, byte) & FULL_ROW;
                self.cell_count += 1;
                Ok(())
            }
            (_, b'0') => Err("ambiguous cell '0'; expected 'O' for on or '#' for off".into()),
            _ => Err(format_byte_error(byte)),
        }
    }

    fn end_row(&mut self) -> Result<(), String> {
        match std::mem::take(&mut self.cell_count) {
            0 => return Ok(()),
            GRID_SIZE => self.row_count += 1,
            count => return Err(format!("row length is {count}; expected {GRID_SIZE} cells")),
        }
        if self.row_count % GRID_SIZE == 0 {
            write_answer(&self.board, &mut self.output);
        }
        Ok(())
    }

    fn finish_input(&mut self) -> Result<(), String> {
        self.parse_byte(b' ')?;
        match (self.row_count, self.row_count % GRID_SIZE) {
            (0, _) => Err("input has no board; expected 10 rows of 10 cells".into()),
            (_, 0) => Ok(()),
            (_, count) => Err(format!("input ends after row {count} of a board; expected 10 rows")),
        }
    }
}

fn append_cell(row: RowMask, byte: u8) -> RowMask {
    2 * row + BIT_BY_BYTE[byte as usize]
}

/// Returns the board and the rest of `text`, if `text` starts with ten complete lines of ten cells.
/// This fast path for an online judge's format costs a tenth of parsing a board with `parse_byte`.
fn parse_canonical_board(mut text: &[u8]) -> Option<(Board, &[u8])> {
    let mut board = [0; GRID_SIZE];
    for row in &mut board {
        *row = text.get(..GRID_SIZE)?.iter().copied().fold(0, append_cell);
        // The guard rejects any byte that is not a cell: see `BIT_BY_BYTE`.
        text = match &text[GRID_SIZE..] {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if *row <= FULL_ROW => rest,
            _ => return None,
        };
    }
    Some((board, text))
}

fn write_answer(board: &Board, output: &mut Vec<u8>) {
    let answer = compute_min_presses(board) as u8;
    let line = [b'0' + answer / 100, b'0' + answer / 10 % 10, b'0' + answer % 10, b'\n'];
    let leading_zero_count = line[..2].iter().take_while(|&&digit| digit == b'0').count();
    output.extend_from_slice(&line[leading_zero_count..]);
}

fn format_byte_error(byte: u8) -> String {
    format!("unexpected byte '{}'; expected '#' or 'O', in ASCII or UTF-8", byte.escape_ascii())
}
