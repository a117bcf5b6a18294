//! Parses a problem's limits from the comments of its source file. Three rules decide whether a
//! clause states a limit (`statement.rs`), whether it sets one (`value.rs`), and whether the file
//! is rejected (`resolve_limit`).

use super::ProblemLimits;
use super::clauses::{Clause, Line, split_clauses};
use super::comments::extract_comments;
use super::statement::states_limit;
use super::syntax::{LimitSyntax, MEMORY_LIMIT, TIME_LIMIT, TOLERANCE, iterate_labels};
use super::tokens::{normalize_comment, tokenize_line};
use super::value::{Value, parse_value};
use crate::error::JudgeResult;
use crate::text::{excerpt::truncate_middle, normalize_text};

/// An error message starts with `source_name` and the line number.
pub fn parse_limits(source: Vec<u8>, source_name: &str) -> JudgeResult<ProblemLimits> {
    let source = String::from_utf8_lossy_owned(normalize_text(source));
    let comments = extract_comments(&source);
    let texts = Vec::from_iter(comments.iter().map(|comment| normalize_comment(comment.text)));
    // Only a line with a label, or the line below one, has an effect.
    let mut has_label = false;
    let lines = comments.iter().zip(&texts).filter(|(_, text)| {
        let (is_below_label, text) = (has_label, text.to_ascii_lowercase());
        has_label = iterate_labels().any(|(_, label)| text.contains(label));
        has_label || is_below_label
    });
    let lines =
        Vec::from_iter(lines.map(|(comment, text)| Line { comment, tokens: tokenize_line(text) }));
    let clauses = (0..lines.len()).flat_map(|i| split_clauses(&lines[i], lines.get(i + 1)));
    let stated = Vec::from_iter(clauses.filter(states_limit));
    let resolve = |syntax: &LimitSyntax| {
        resolve_limit(syntax, &stated).map_err(|error| format!("{source_name}:{error}"))
    };
    Ok(ProblemLimits {
        time_ms: resolve(&TIME_LIMIT)?,
        memory_mib: resolve(&MEMORY_LIMIT)?,
        tolerance: resolve(&TOLERANCE)?,
    })
}

/// Rule 3: rejects a limit that is stated but not set, or that is set to two different amounts.
fn resolve_limit(syntax: &LimitSyntax, stated: &[Clause<'_>]) -> JudgeResult<Option<f64>> {
    let mut first_value: Option<(&Clause<'_>, Value)> = None;
    let mut first_failure: Option<(&Clause<'_>, String)> = None;
    for clause in stated.iter().filter(|clause| clause.syntax.name == syntax.name) {
        match (parse_value(clause), &first_value) {
            (Ok(value), None) => first_value = Some((clause, value)),
            // `Time limit: 1 s` and `Time limit: 2 s`
            (Ok(value), Some((first_clause, first))) if !value.has_same_amount(first) => {
                let (name, line_number) = (syntax.name, first_clause.line_number());
                let origin = format!("line {line_number}, which sets '{}'", first.text);
                let conflict = format!("{name} '{}' conflicts with {origin}", value.text);
                return Err(format_error(clause, &format!("{conflict}; delete one value")));
            }
            (Ok(_), Some(_)) => {}
            (Err(cause), _) => first_failure = first_failure.or(Some((clause, cause))),
        }
    }
    match (first_value, first_failure) {
        // `Time limit: 2 s`, with or without `Time limit: 2000/1000 MS`
        (Some((_, value)), _) => Ok(Some(value.amount)),
        // Only `Time limit: 2000/1000 MS`
        (None, Some((clause, cause))) => {
            Err(format_error(clause, &format!("{cause}; {}", format_remedies(clause))))
        }
        (None, None) => Ok(None),
    }
}

/// Adding a tolerance weakens every comparison, so that remedy is second.
fn format_remedies(clause: &Clause<'_>) -> String {
    let add = format!("add a top-level line such as '{}'", clause.syntax.example);
    let reword = "reword the comment if it is not the problem's limit";
    if clause.is_tolerance() {
        format!("{reword}, or {add}")
    } else {
        format!("{add}, or {reword}")
    }
}

/// Formats the line number and `message`, followed by the original text.
fn format_error(clause: &Clause<'_>, message: &str) -> String {
    let lines = [clause.line].into_iter().chain(clause.row);
    let texts = lines.map(|line| truncate_middle(line.comment.text.trim().as_bytes()));
    format!("{}: {message}\n    {}", clause.line_number(), Vec::from_iter(texts).join("\n    "))
}
