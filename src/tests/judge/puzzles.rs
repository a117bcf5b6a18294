//! `stress` and `explain` on the two puzzles, whose cases come from their reference solvers.

use super::*;
use crate::support::LIGHT_OUT;
use ::puzzles::{Puzzle, card_pairs::CardBoard, light_out::LightBoard, rng::Rng};

fn create_puzzle_workspace() -> TempWorkspace {
    let workspace = create_empty_workspace();
    ["bin/light_out.rs", "bin/card_pairs.rs"]
        .iter()
        .for_each(|path| workspace.copy_from_project(path, path));
    workspace
}

/// Returns the board that `stress` saved. Asserts that `output` has it and its answer is correct.
fn read_saved_board<P: Puzzle>(workspace: &TempWorkspace, output: &str) -> P {
    let name = output.split_once("saved as inputs/").expect(output).1.split_once(", ").unwrap().0;
    let board = P::parse_boards(&workspace.read_file(&format!("inputs/{name}"))).unwrap().remove(0);
    let answer = format!("{}\n", board.compute_answer());
    assert_eq!(workspace.read_file(&format!("expected/{}/{name}", P::BINARY)), answer);
    assert_contains(&output.replace("\n    ", "\n"), &board.to_string());
    board
}

/// Returns a light_out solver that runs `bug` if `condition` holds, and is otherwise correct.
fn format_buggy_solver(condition: &str, bug: &str) -> String {
    format!(
        r#"fn main() {{
            let board = std::io::read_to_string(std::io::stdin()).unwrap();
            if {condition} {{ {bug} }} else {{
                let args = ["-c", "echo \"$1\" | \"$0\"", {LIGHT_OUT:?}, &board];
                std::process::Command::new("sh").args(args).status().unwrap();
            }}
        }}"#
    )
}

#[test]
fn saved_cases_detect_the_shortcut_bug() {
    let workspace = create_puzzle_workspace();
    ["inputs", "expected"].iter().for_each(|path| workspace.copy_from_project(path, path));
    workspace.copy_from_project("src/tests/fixtures/shortcut.rs", "cwd/mine.rs");
    let output = run_judge(&workspace, &["card_pairs", "mine.rs"], 1);
    let cases = ["cards_sample_1", "cards_sample_2", "cards_row_then_column"];
    assert_eq!(
        cases.map(|case| find_verdict(&output, &format!("mine.rs {case}"))),
        ["AC", "AC", "WA"]
    );
    assert_contains(&output, "    line 1  - 10\n            + 11\n");
}

#[test]
fn stress_finds_shortcut_bug_and_saves_it_once() {
    let workspace = create_puzzle_workspace();
    workspace.copy_from_project("src/tests/fixtures/shortcut.rs", "cwd/mine.rs");
    let existing_paths =
        ["inputs/stress_card_pairs_1.txt", "expected/other/stress_card_pairs_2.txt"];
    existing_paths.iter().for_each(|path| workspace.write_file(path, "mine"));
    let stress_args = ["stress", "card_pairs", "mine.rs", "10000", "1"];

    let output = run_judge(&workspace, &stress_args, 1);
    assert_contains(&output, "seed 1\n");
    assert_contains(&output, "\nsaved as inputs/stress_card_pairs_3.txt");
    assert_eq!(existing_paths.map(|path| workspace.read_file(path)), ["mine"; 2]);
    let board: CardBoard = read_saved_board(&workspace, &output);
    assert_contains(
        &run_judge(&workspace, &stress_args, 1),
        "already saved as inputs/stress_card_pairs_3",
    );
    assert_eq!(list_directory(&workspace, "inputs").len(), 2);

    // The saved board fails, and no board with one pair fewer does.
    for (index, smaller) in board.shrink().iter().enumerate() {
        let answer = smaller.compute_answer().to_string();
        workspace.save_case("card_pairs", &index.to_string(), &smaller.to_string(), &answer);
    }
    let output = run_judge(&workspace, &["card_pairs", "mine.rs"], 1);
    assert_eq!(find_verdict(&output, "mine.rs stress_card_pairs_3"), "WA");
    assert_contains(&output, &format!("\n{} passed, 1 failed\n", (16 - board.count_label(0)) / 2));
}

#[test]
fn stress_passes_submissions_and_shrinks_each_failure() {
    let workspace = create_puzzle_workspace();
    for (binary, limits, sizes) in
        [("light_out", "1 s, 128 MB", "0 to 100"), ("card_pairs", "1 s, 1024 MB", "1 to 6")]
    {
        let output = run_judge(&workspace, &["stress", binary, "202"], 0);
        assert!(output.starts_with(&format!("{binary}: {limits}\n")), "{output}");
        assert_contains(&output, &format!("\nsizes {sizes}, "));
        assert_contains(&output, "\n202 passed, 0 failed");
    }
    assert!(!workspace.root.join("inputs").exists());

    for (bug, verdict) in [
        ("println!(\"x\")", "\nWA "),
        ("panic!()", "\nRE "),
        ("print!(\"0{}\", \" \".repeat(100_000))", "\nOLE "),
    ] {
        workspace
            .write_file("bin/light_out.rs", format_buggy_solver("board.starts_with('O')", bug));
        let output = run_judge(&workspace, &["stress", "light_out", "1000", "1"], 1);
        assert_contains(&output, verdict);
        assert_contains(&output, ", shrunk");
        assert_eq!(read_saved_board::<LightBoard>(&workspace, &output).list_lit_cells(), [(0, 0)]);
    }
    workspace.write_file("bin/card_pairs.rs", "fn main() { loop { std::thread::park() } }");
    let output = run_judge(&workspace, &["stress", "card_pairs"], 1);
    assert_contains(&output, "random cases 1 to 10000, ");
    assert_contains(&output, "\nTLE ");
    assert_eq!(
        read_saved_board::<CardBoard>(&workspace, &output).count_label(0),
        14,
        "shrinking must keep one pair"
    );

    workspace.write_file("bin/card_pairs.rs", "fn main() {");
    assert_contains(&run_judge(&workspace, &["stress", "card_pairs"], 1), "CE   card_pairs");
}

#[test]
fn puzzle_helpers_replace_the_reference_solver() {
    let generator = r#"fn main() { print!("{}", "OOOOOOOOOO\n".repeat(10)) }"#;
    let brute_force = r#"fn main() { println!("mine") }"#;
    for binary in ["light_out", "card_pairs"] {
        for (present, missing) in [("generator", "brute"), ("brute", "generator")] {
            let workspace = create_puzzle_workspace();
            workspace.write_file(&format!("src/{binary}/{present}.rs"), brute_force);
            let output = run_judge(&workspace, &["stress", binary, "1"], 2);
            assert_contains(&output, &format!("create src/{binary}/{missing}.rs"));
        }
    }
    let workspace = create_puzzle_workspace();
    workspace.write_file("src/light_out/generator.rs", generator);
    workspace.write_file("src/light_out/brute.rs", brute_force);
    let output = run_judge(&workspace, &["stress", "light_out", "1"], 1);
    assert_contains(&output, "- mine\n            + 44\n");
}

#[test]
fn stress_seed_determines_boards_across_workers() {
    let mut rng = Rng(7);
    let boards: Vec<_> = LightBoard::SIZE_RANGE
        .cycle()
        .take(250)
        .map(|size| LightBoard::generate(&mut rng, size))
        .collect();
    let workspace = create_puzzle_workspace();
    workspace.write_file(
        "bin/light_out.rs",
        format_buggy_solver(&format!("board == {:?}", boards[249].to_string()), ""),
    );
    run_judge(&workspace, &["stress", "light_out", "249", "7"], 0);
    assert_contains(
        &run_judge(&workspace, &["stress", "light_out", "250", "7"], 1),
        "random case 250\n",
    );
}

#[test]
fn explain_needs_only_the_input_and_ignores_rustc() {
    let workspace = create_puzzle_workspace();
    workspace.write_file(
        "inputs/a b.txt",
        "\u{feff}[[0,0,0,0],[0,1,2,0],[0,0,1,0],[2,0,0,0]], 3, 0\r\n",
    );
    let output = capture_output(
        build_judge_command(&workspace, &["explain", "a b"]).env("RUSTC", "false"),
        0,
    );
    assert!(output.ends_with("\n10 keys in total\n"), "{output}");

    let all_on = "oooooooooo\r\n".repeat(10);
    workspace.save_case("second_solution", "on", &all_on, "44");
    let output = run_judge(&workspace, &["explain", "inputs/on.txt"], 0);
    assert_eq!(output, LightBoard::parse_boards(&all_on).unwrap()[0].explain_solution());

    workspace.write_file("inputs/on.txt", "OOOO");
    assert_contains(&run_judge(&workspace, &["explain", "on"], 2), "invalid row \"OOOO\"");
}
