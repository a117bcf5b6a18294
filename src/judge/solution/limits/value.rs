//! Rule 2: the value that a stated clause sets, if it has exactly one and that is in range.

use super::clauses::Clause;
use super::comments::Placement;
use super::syntax::{LimitSyntax, TIME_LIMIT};
use super::tokens::{Kind::Number, Token};
use crate::text::excerpt::truncate_middle;

/// A time without a unit is in seconds below this number, and otherwise in milliseconds.
const MIN_UNITLESS_MILLISECONDS: f64 = 100.0;

pub struct Value {
    /// In the base unit of the limit's `LimitSyntax`.
    pub amount: f64,
    /// The number and its unit, for an error message.
    pub text: String,
}

impl Value {
    /// Ignores the rounding of a unit conversion, as between `1.001 s` and `1001 ms`.
    pub fn has_same_amount(&self, other: &Value) -> bool {
        (self.amount / other.amount - 1.0).abs() <= 1e-9
    }
}

/// An error states why `clause` sets no value.
pub fn parse_value(clause: &Clause<'_>) -> Result<Value, String> {
    let LimitSyntax { name, range, range_text, .. } = clause.syntax;
    let cannot_parse = Err(format!("cannot parse the {name} in this comment"));
    if !may_set_limit(clause) {
        return cannot_parse;
    }
    let tokens = match clause.tokens {
        [first, rest @ ..] if first.is_colon() => rest,
        tokens => tokens,
    };
    let [Token { kind: Number(number), .. }, ..] = *tokens else {
        return cannot_parse; // `Time limit: C/C++ 2 s`
    };

    let unit_factor = clause.find_unit_factor(tokens);
    let (value_tokens, rest) = tokens.split_at(if unit_factor.is_some() { 2 } else { 1 });
    if unit_factor.is_some() && is_ambiguous(clause, rest) {
        return cannot_parse;
    }

    let unit_factor = unit_factor.or_else(|| infer_unit_factor(clause, number?, rest));
    let (Some(number), Some(unit_factor)) = (number, unit_factor) else {
        // `Memory limit: 1,024 MB`, `Time limit: 2 min`
        return Err(format!("{name} '{}' is malformed", quote_tokens(tokens)));
    };
    let (amount, text) = (number * unit_factor, quote_tokens(value_tokens));
    if !range.contains(&amount) {
        // `Tolerance: 1e6`
        return Err(format!("{name} '{text}' is out of range; expected {range_text}"));
    }
    Ok(Value { amount, text })
}

/// A comment inside code may describe the code's own deadline or epsilon.
fn may_set_limit(clause: &Clause<'_>) -> bool {
    match clause.placement() {
        // Not `Absolute tolerance: 1e-9`.
        Placement::TopLevel => clause.line_starts_with_label() && !clause.is_incomplete_table,
        // Exactly `Time limit: 2 s`, and not `Time limit: 1.95s to be safe`.
        Placement::Nested => match clause.tokens {
            [first, rest @ ..] if first.is_colon() => {
                rest.len() == 2 && clause.starts_with_quantity(rest)
            }
            _ => false,
        },
        Placement::Trailing => false,
    }
}

/// Returns whether `rest`, which follows a number and its unit, makes that value unreliable.
fn is_ambiguous(clause: &Clause<'_>, rest: &[Token<'_>]) -> bool {
    // `Time limit: 1 s ~ 3 s`, but not `Time limit: 2 s (Java: 4 s)`
    let has_second_value =
        rest.windows(2).any(|pair| !pair[0].is_remark && clause.starts_with_quantity(pair));
    // `Time limit:` above `9 s on the largest case`
    let is_prose_below_label = clause.row.is_some() && !is_only_remarks(rest);
    has_second_value || is_prose_below_label
}

/// Returns the factor of a `number` that has no known unit and precedes `rest`, or `None` if the
/// unit is required.
fn infer_unit_factor(clause: &Clause<'_>, number: f64, rest: &[Token<'_>]) -> Option<f64> {
    if clause.is_tolerance() {
        // `Tolerance: 1e-6 (relative)`, but not `Tolerance: 0.1%`
        is_only_remarks(rest).then_some(1.0)
    } else if !rest.is_empty() || clause.row.is_some() {
        None // `Time limit: 2 min`, or `Time limit:` above `14939`
    } else if clause.syntax.name == TIME_LIMIT.name && number < MIN_UNITLESS_MILLISECONDS {
        Some(1000.0) // `Time limit: 2`
    } else {
        Some(1.0) // `Time limit: 2000`, `Memory limit: 64`
    }
}

fn is_only_remarks(tokens: &[Token<'_>]) -> bool {
    tokens.iter().all(|token| token.is_remark)
}

/// Returns the text from the first of the non-empty `tokens` to the last.
fn quote_tokens(tokens: &[Token<'_>]) -> String {
    let length = tokens[0].suffix.len() - tokens[tokens.len() - 1].rest().len();
    truncate_middle(&tokens[0].suffix.as_bytes()[..length])
}
