//! Parses a problem's limits from the comments of its source file. Three rules decide whether a
//! clause states a limit, whether it sets one, and whether the file is rejected.

use super::ProblemLimits;
use super::clauses::{Clause, Line, split_clauses};
use super::comments::{Placement, extract_comments};
use super::syntax::{LimitSyntax, MEMORY_LIMIT, TIME_LIMIT, TOLERANCE, iterate_labels};
use super::tokens::Kind::{Colon, Number, Word};
use super::tokens::{Token, normalize_comment, tokenize_line};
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

/// Rule 1: returns whether `clause` states a limit. Any other clause is prose or code.
fn states_limit(clause: &Clause<'_>) -> bool {
    let Clause { syntax, tokens, line, .. } = *clause;
    let is_tolerance = syntax.name == TOLERANCE.name;
    let starts_with_label = clause.line_starts_with_label();
    let is_quantity = |tokens: &[Token<'_>]| clause.parse_quantity(tokens).is_some();
    let outside_remarks = Vec::from_iter(tokens.iter().filter(|t| !t.is_remark).map(|t| t.kind));
    let has_value = match outside_remarks[..] {
        [Colon, Number(_), ..] => true,
        [Colon, ..] => tokens.windows(2).any(is_quantity),
        [Number(_)] | [Number(_), Word] | [Word, Number(_)] if starts_with_label => true,
        _ => clause.is_incomplete_table,
    };
    let no_colons = Vec::from_iter(tokens.iter().copied().filter(|t| !matches!(t.kind, Colon)));
    let has_quantity = no_colons.windows(2).take(2).any(is_quantity)
        || tokens.windows(3).any(|window| window[0].is_word("is") && is_quantity(&window[1..]));
    // A tolerance has no unit, so its range identifies it.
    let starts_with_value = |tokens: &[Token<'_>]| match tokens[0].kind {
        Number(number) if is_tolerance => syntax.range.contains(&number),
        _ => is_quantity(tokens),
    };
    let colon_index = tokens.iter().position(|token| matches!(token.kind, Colon));
    let has_later_value = starts_with_label
        && line.comment.placement == Placement::TopLevel
        && colon_index.is_some_and(|i| (i..tokens.len()).any(|j| starts_with_value(&tokens[j..])));
    let is_exception = no_colons.first().is_some_and(|token| token.is_word("exceeded"))
        || (is_tolerance && clause.label.text != "Tolerance" && clause.is_code())
        || (line.comment.placement != Placement::TopLevel && !starts_with_label);
    (has_value || has_quantity || has_later_value) && !is_exception
}

/// Rule 2: returns the amount that the stated `clause` sets and its text, or why it sets none.
fn parse_value(clause: &Clause<'_>) -> Result<(f64, String), String> {
    let Clause { syntax: LimitSyntax { name, range, range_text, .. }, tokens, row, .. } = *clause;
    let unparsed = Err(format!("cannot parse the {name} in this comment"));
    let has_colon = matches!(tokens, [Token { kind: Colon, .. }, ..]);
    let value = &tokens[usize::from(has_colon)..];
    let [Token { kind: Number(number), .. }, ..] = *value else { return unparsed };
    let quantity = clause.parse_quantity(value);
    let (own_tokens, rest) = value.split_at(if quantity.is_some() { 2 } else { 1 });
    let is_value = |pair: &[Token<'_>]| !pair[0].is_remark && clause.parse_quantity(pair).is_some();
    let is_followed_by_text = rest.iter().any(|token| !token.is_remark);
    let is_eligible = match clause.line.comment.placement {
        Placement::TopLevel => clause.line_starts_with_label() && !clause.is_incomplete_table,
        Placement::Nested => has_colon && quantity.is_some() && rest.is_empty(),
        Placement::Trailing => false,
    };
    let amount = match quantity {
        _ if !is_eligible => return unparsed,
        Some(_) if rest.windows(2).any(is_value) => return unparsed,
        Some(_) if row.is_some() && is_followed_by_text => return unparsed,
        Some(amount) => amount,
        None if *name == TOLERANCE.name && !is_followed_by_text => number,
        None if row.is_some() || !rest.is_empty() => f64::NAN,
        None if *name == TIME_LIMIT.name && number < 100.0 => number * 1000.0, // In seconds.
        None => number,
    };
    let text = quote_tokens(if amount.is_nan() { value } else { own_tokens });
    match range.contains(&amount) {
        true => Ok((amount, text)),
        false if amount.is_nan() => Err(format!("{name} '{text}' is malformed")),
        false => Err(format!("{name} '{text}' is out of range; expected {range_text}")),
    }
}

/// Rule 3: rejects a limit that is stated but not set, or that is set to two different amounts.
fn resolve_limit(syntax: &LimitSyntax, stated: &[Clause<'_>]) -> JudgeResult<Option<f64>> {
    let LimitSyntax { name, example, .. } = syntax;
    let clauses = stated.iter().filter(|clause| clause.syntax.name == *name);
    let mut values = clauses.clone().filter_map(|clause| Some((clause, parse_value(clause).ok()?)));
    if let Some((first, (amount, text))) = values.next() {
        let conflict = values.find(|(_, (other, _))| (other / amount - 1.0).abs() > 1e-9);
        let Some((clause, (_, other_text))) = conflict else { return Ok(Some(amount)) };
        let origin = format!("line {}, which sets '{text}'", first.line_number());
        let message = format!("{name} '{other_text}' conflicts with {origin}; delete one value");
        return Err(format_error(clause, &message));
    }
    let mut failures = clauses.filter_map(|clause| Some((clause, parse_value(clause).err()?)));
    let Some((clause, cause)) = failures.next() else { return Ok(None) };
    let add = &*format!("add a top-level line such as '{example}'");
    let reword = "reword the comment if it is not the problem's limit";
    // Adding a tolerance weakens every comparison, so that remedy is second.
    let (first, second) = if *name == TOLERANCE.name { (reword, add) } else { (add, reword) };
    Err(format_error(clause, &format!("{cause}; {first}, or {second}")))
}

/// Returns the text from the first of the non-empty `tokens` to the last.
fn quote_tokens(tokens: &[Token<'_>]) -> String {
    let length = tokens[0].suffix.len() - tokens[tokens.len() - 1].rest().len();
    truncate_middle(&tokens[0].suffix.as_bytes()[..length])
}

/// Formats the line number and `message`, followed by the original text.
fn format_error(clause: &Clause<'_>, message: &str) -> String {
    let lines = [clause.line].into_iter().chain(clause.row);
    let texts = lines.map(|line| truncate_middle(line.comment.text.trim().as_bytes()));
    format!("{}: {message}\n    {}", clause.line_number(), Vec::from_iter(texts).join("\n    "))
}
