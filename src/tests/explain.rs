//! Parses the solutions that `explain` prints, and replays them in the simulation of the rules.

use puzzles::card_pairs::{self, CardBoard};
use puzzles::light_out::{self, LightBoard};
use puzzles::{Puzzle, rng::Rng};

fn parse_total(text: &str) -> usize {
    text.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn explain_presses_clear_the_light_board() {
    let mut rng = Rng(5);
    for size in LightBoard::SIZE_RANGE {
        let mut board = LightBoard::generate(&mut rng, size);
        let text = board.explain_solution();
        let rows = text.lines().skip(1).take(10).map(|line| line.split_once("   ").unwrap());
        let (board_text, press_rows): (Vec<&str>, Vec<&str>) = rows.unzip();
        assert_eq!(board_text.join("\n") + "\n", board.to_string());
        let presses: Vec<_> = light_out::iterate_cells()
            .filter(|&(row, column)| &press_rows[row][column..=column] == "X")
            .collect();
        presses.iter().for_each(|&switch| board.press_switch(switch));
        assert_eq!((board.list_lit_cells(), presses.len()), (vec![], parse_total(&text)), "{text}");
    }
}

#[test]
fn explain_keys_clear_the_card_board_pair_by_pair() {
    let mut rng = Rng(6);
    for size in (0..=6).cycle().take(350) {
        let mut board = CardBoard::generate(&mut rng, size);
        let (text, min_keys) = (board.explain_solution(), board.compute_answer());
        let lines: Vec<&str> = text.lines().collect();
        let board_text = lines[..4].join(" ").replace('.', "0").replace(['[', ']'], " ");
        let cursor = (0..4).find_map(|row| Some(format!(" {row} {}", lines[row].find('[')? / 3)));
        assert_eq!(CardBoard::parse_boards(&(board_text + &cursor.unwrap())), Ok(vec![board]));

        let mut key_count = 0;
        for line in &lines[6..6 + size] {
            let tokens: Vec<&str> = line.split_whitespace().collect();
            let label = tokens[0].parse().unwrap();
            assert_eq!(board.count_label(label), 2, "{text}");
            for name in &tokens[2..] {
                board.press_key(
                    card_pairs::ALL_KEYS.into_iter().find(|key| key.to_string() == *name).unwrap(),
                );
                key_count += 1;
            }
            assert_eq!((board.count_label(label), tokens[1].parse()), (0, Ok(key_count)), "{text}");
        }
        assert!(board.is_cleared(), "{text}");
        assert_eq!([key_count, parse_total(&text)], [min_keys; 2], "{text}");
    }
}
