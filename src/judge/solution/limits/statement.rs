//! Rule 1: whether a clause states a limit. Any other clause is prose or code, and has no effect.
//! A *quantity* is a number followed by one of the limit's units.

use super::clauses::Clause;
use super::comments::Placement;
use super::tokens::Kind::{self, Colon, Number, Word};
use super::tokens::Token;

pub fn states_limit(clause: &Clause<'_>) -> bool {
    let has_value = has_value_after_leading_colon(clause)
        || has_quantity_near_label(clause)
        || has_quantity_after_is(clause)
        || has_lone_number(clause)
        || has_value_after_any_colon(clause)
        || clause.is_incomplete_table;
    let is_exception = names_verdict(clause) || is_code(clause) || is_prose_inside_code(clause);
    has_value && !is_exception
}

fn has_value_after_leading_colon(clause: &Clause<'_>) -> bool {
    match list_kinds_outside_remarks(clause)[..] {
        // `Time limit: 2000`, `Time limit (ms): 2000`
        [Colon, Number(_), ..] => true,
        // `Time limit: C/C++ 2 s`
        [Colon, ..] => clause.contains_quantity(clause.tokens),
        _ => false,
    }
}

/// At most one word may intervene: `time limit 2 s`, `a memory limit of 256 MB`.
fn has_quantity_near_label(clause: &Clause<'_>) -> bool {
    let tokens = Vec::from_iter(iterate_without_colons(clause));
    tokens.windows(2).take(2).any(|pair| clause.starts_with_quantity(pair))
}

/// `The time limit for this problem is 4s`
fn has_quantity_after_is(clause: &Clause<'_>) -> bool {
    let mut triples = clause.tokens.windows(3);
    triples.any(|triple| triple[0].is_word("is") && clause.starts_with_quantity(&triple[1..]))
}

fn has_lone_number(clause: &Clause<'_>) -> bool {
    let is_lone_number = matches!(
        list_kinds_outside_remarks(clause)[..],
        [Number(_)] // `Tolerance 1e-6`
            | [Number(_), Word] // `Time limit 2 min`
            | [Word, Number(_)] // `Tolerance is 1e-6`
    );
    // Not `Stop at a tolerance of 1e-9`.
    is_lone_number && clause.line_starts_with_label()
}

fn has_value_after_any_colon(clause: &Clause<'_>) -> bool {
    let Some(colon_index) = clause.tokens.iter().position(Token::is_colon) else { return false };
    let after_colon = &clause.tokens[colon_index + 1..];
    let has_value = if clause.is_tolerance() {
        // `Tolerance: about 1e-6 or so`. A tolerance has no unit, so its range identifies it.
        let mut numbers = after_colon.iter().filter_map(Token::number);
        numbers.any(|number| clause.syntax.range.contains(&number))
    } else {
        // `Time limit for each test: 2 s`
        clause.contains_quantity(after_colon)
    };
    // Not `Fits the time limit easily: about 20 ms`.
    has_value && clause.line_starts_with_label() && clause.placement() == Placement::TopLevel
}

/// `Time limit exceeded: 3 s`
fn names_verdict(clause: &Clause<'_>) -> bool {
    iterate_without_colons(clause).next().is_some_and(|token| token.is_word("exceeded"))
}

/// Of the labels, only `tolerance` is a common variable name. No variable is spelled `Tolerance`.
fn is_code(clause: &Clause<'_>) -> bool {
    let Clause { label, line, .. } = clause;
    let may_be_variable = clause.is_tolerance() && label.text != "Tolerance";
    // `tolerance = 1e-9`
    let is_assigned = label.rest().trim_start().starts_with('=');
    // `tolerance: 1e-9,`, also in `/* */`
    let starts_line = label.suffix == line.tokens[0].suffix;
    let punctuation = line.tokens[line.tokens.len() - 1].rest().trim_end_matches([' ', '/']);
    let is_field = starts_line && punctuation.ends_with([',', ';', '}']);
    may_be_variable && (is_assigned || is_field)
}

/// `let deadline_ms = 1900; // the time limit is 2 s`
fn is_prose_inside_code(clause: &Clause<'_>) -> bool {
    clause.placement() != Placement::TopLevel && !clause.line_starts_with_label()
}

fn list_kinds_outside_remarks(clause: &Clause<'_>) -> Vec<Kind> {
    clause.tokens.iter().filter(|token| !token.is_remark).map(|token| token.kind).collect()
}

fn iterate_without_colons<'a>(clause: &Clause<'a>) -> impl Iterator<Item = Token<'a>> {
    clause.tokens.iter().copied().filter(|token| !token.is_colon())
}
