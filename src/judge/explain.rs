//! `explain`: prints an optimal solution of each board in a case. It runs no submission.

use crate::case_file::read_case_file;
use crate::library::{Puzzle, card_pairs::CardBoard, light_out::LightBoard};
use crate::selection::args::parse_explain_args;
use crate::{error::JudgeResult, report, text::name::sanitize_name, workspace::Workspace};
use std::{ffi::OsString, path::Path};

pub fn explain_case(root: &Path, args: &[OsString]) -> JudgeResult<()> {
    let file_name = parse_explain_args(&Workspace::scan(root), args)?;
    let input_path = Path::new("inputs").join(file_name);
    let name = sanitize_name(&input_path);
    let input = String::from_utf8_lossy_owned(read_case_file(&root.join(input_path), &name)?);
    // No input is valid for both puzzles, so the parser that accepts it identifies the puzzle.
    match (explain_boards::<LightBoard>(&input), explain_boards::<CardBoard>(&input)) {
        (Ok(explanation), _) | (_, Ok(explanation)) => report::write_stdout(&explanation),
        (Err(light_error), Err(card_error)) => Err(format!(
            "{name} is not a valid input of either puzzle\n  \
                 light_out: {light_error}\n  card_pairs: {card_error}"
        )),
    }
}

fn explain_boards<P: Puzzle>(input: &str) -> JudgeResult<String> {
    Ok(P::parse_boards(input)?.iter().map(P::explain_solution).collect::<Vec<String>>().join("\n"))
}
