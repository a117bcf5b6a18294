//! Checks both submissions against the reference solvers and the simulation of the rules.

use crate::support::{CARD_PAIRS, LIGHT_OUT, solve_input};
use crate::temp_workspace::get_project_root;
use puzzles::card_pairs::{self, CardBoard};
use puzzles::light_out::{self, LightBoard};
use puzzles::{Puzzle, format_answers, format_input, rng::Rng, split_tokens};
use std::fs;

fn assert_answers<P: Puzzle>(binary: &str, boards: &[P], get_expected: impl Fn(usize) -> usize) {
    let output = solve_input(binary, format_input(boards));
    assert_eq!(output.lines().count(), boards.len());
    for (index, line) in output.lines().enumerate() {
        assert_eq!(line, get_expected(index).to_string(), "on\n{}", boards[index]);
    }
}

fn assert_matches_reference<P: Puzzle>(binary: &str, boards: &[P]) {
    assert_answers(binary, boards, |index| boards[index].compute_answer());
}

/// Returns every board that results from adding a pair of `label` to one of `boards`.
fn add_pair(boards: &[CardBoard], label: u8) -> Vec<CardBoard> {
    let mut extended = Vec::new();
    for &board in boards {
        let iterate_empty_cells =
            || card_pairs::iterate_cells().filter(|&cell| board.label(cell) == 0);
        for a in iterate_empty_cells() {
            for b in iterate_empty_cells().filter(|&b| a < b) {
                let mut next = board;
                (next.labels[a.0][a.1], next.labels[b.0][b.1]) = (label, label);
                extended.push(next);
            }
        }
    }
    extended
}

#[test]
fn card_pairs_solves_every_board_of_up_to_two_pairs() {
    let no_pairs: Vec<_> = card_pairs::iterate_cells()
        .map(|cursor| CardBoard { cursor, ..CardBoard::default() })
        .collect();
    let one_pair = add_pair(&no_pairs, 1);
    let two_pairs = add_pair(&one_pair, 2);
    assert_eq!((one_pair.len(), two_pairs.len()), (16 * 120, 16 * 120 * 91));
    assert_matches_reference(CARD_PAIRS, &[no_pairs, one_pair, two_pairs].concat());
}

#[test]
fn card_pairs_solves_random_boards_of_three_to_six_pairs() {
    let mut rng = Rng(1);
    let boards = Vec::from_fn(8_000, |index| CardBoard::generate(&mut rng, 3 + index % 4));
    assert_matches_reference(CARD_PAIRS, &boards);
}

#[test]
fn light_out_solves_every_one_bulb_board() {
    let boards: Vec<_> =
        light_out::iterate_cells().map(|bulb| LightBoard::from_lit_cells(&[bulb])).collect();
    assert_eq!(boards.len(), 100);
    assert_matches_reference(LIGHT_OUT, &boards);
}

/// With the first nine rows off, light chasing presses nothing, so the bottom row is the residual.
#[test]
fn light_out_solves_every_bottom_row() {
    let build_board = |row_mask: usize| {
        let lit: Vec<_> = light_out::iterate_cells()
            .filter(|&(row, column)| row == 9 && (row_mask >> column) & 1 == 1)
            .collect();
        LightBoard::from_lit_cells(&lit)
    };
    assert_matches_reference(LIGHT_OUT, &Vec::from_fn(1024, build_board));
}

#[test]
fn light_out_recovers_known_presses() {
    let mut rng = Rng(2);
    let get_press_count = |index: usize| index % 101;
    let mut boards = vec![LightBoard::default(); 2_020];
    for (index, board) in boards.iter_mut().enumerate() {
        rng.sample(light_out::iterate_cells(), get_press_count(index))
            .into_iter()
            .for_each(|switch| board.press_switch(switch));
        assert_eq!(board.compute_answer(), get_press_count(index), "the reference, on\n{board}");
    }
    assert_answers(LIGHT_OUT, &boards, get_press_count);
}

#[test]
fn saved_answers_match_the_reference_solvers() {
    fn assert_saved_answers<P: Puzzle>() {
        let answers = fs::read_dir(get_project_root().join("expected").join(P::BINARY)).unwrap();
        let mut case_count = 0;
        for entry in answers.map(Result::unwrap) {
            let name = entry.file_name();
            if name.to_str().is_some_and(|name| name.ends_with(".txt") && !name.starts_with('.')) {
                let input =
                    fs::read_to_string(get_project_root().join("inputs").join(&name)).unwrap();
                let expected = format_answers(&P::parse_boards(&input).unwrap());
                let saved = fs::read_to_string(entry.path()).unwrap();
                assert_eq!(split_tokens(&saved, ""), split_tokens(&expected, ""), "{name:?}");
                case_count += 1;
            }
        }
        assert!(case_count > 0, "{} has no saved case", P::BINARY);
    }
    assert_saved_answers::<LightBoard>();
    assert_saved_answers::<CardBoard>();
}

/// A seed must generate the same boards in every release. These are SplitMix64's published values.
#[test]
fn rng_output_is_pinned() {
    let mut rng = Rng(0);
    assert_eq!([rng.word(), rng.word()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    // Derived from those values: they are 5 mod 10 and 0 mod 9, and 35 and 0 mod 100.
    assert_eq!(Rng(0).sample(0..10, 2), [5, 0]);
    let mut rng = Rng(0);
    assert_eq!([rng.between(-50, 49), rng.between(-50, 49)], [-15, -50]);
}

/// These boards were computed by an independent implementation of the same algorithm.
#[test]
fn seeded_boards_are_pinned() {
    assert_eq!(
        LightBoard::generate(&mut Rng(0), 4).list_lit_cells(),
        [(3, 5), (3, 7), (5, 4), (9, 9)]
    );
    let cards = CardBoard::generate(&mut Rng(0), 6).to_string();
    assert_eq!(cards, "6 3 0 2\n3 5 1 2\n0 5 0 0\n4 1 4 6\n3 0\n");
}

#[test]
fn generated_boards_have_the_requested_size_and_round_trip() {
    let mut rng = Rng(3);
    for size in LightBoard::SIZE_RANGE {
        let board = LightBoard::generate(&mut rng, size);
        assert_eq!(board.list_lit_cells().len(), size);
        assert_eq!(LightBoard::parse_boards(&board.to_string()), Ok(vec![board]));
    }
    for size in CardBoard::SIZE_RANGE {
        let board = CardBoard::generate(&mut rng, size);
        assert_eq!(board.count_label(0), 16 - 2 * size);
        assert_eq!(CardBoard::parse_boards(&board.to_string()), Ok(vec![board]));
    }
}
