//! Parses the value of a limit within one normalized comment line.

use super::syntax::LimitSyntax;
use std::ops::RangeInclusive;

/// A tolerance has no unit, so in prose it is recognized by its magnitude.
const TYPICAL_TOLERANCES: RangeInclusive<f64> = 1e-15..=1e-2;

/// A number and its unit at the start of a text.
pub struct Quantity<'a> {
    /// The number and the unit, as written.
    pub text: &'a str,
    /// NaN if the number is malformed.
    pub number: f64,
    pub unit: &'a str,
    pub rest: &'a str,
}

pub struct LimitValue {
    /// `None` for a malformed number or an unknown unit.
    pub amount: Option<f64>,
    /// The text to quote in an error message.
    pub text: String,
}

/// Returns `None` if `comment` does not set this limit.
pub fn parse_value(syntax: &LimitSyntax, comment: &str) -> Option<LimitValue> {
    let (before, after) = syntax.labels.iter().find_map(|label| comment.split_once(label))?;
    let (separator, value_text) =
        split_while(after.trim_prefix(" per test"), |c| " :=".contains(c));
    let Quantity { text, number, unit, rest } = split_quantity(value_text)?;
    let amount = if let Some(factor) = syntax.get_unit_factor(unit) {
        if is_range_end(syntax, rest) {
            return None;
        }
        number * factor
    } else {
        // Without a known unit, a limit differs from prose by a colon or by filling its line.
        let is_whole_line = before.is_empty() && rest.is_empty();
        let is_stated = separator.contains(':') || comment.contains(" per test") || is_whole_line;
        if !is_stated || separator.contains('=') || ends_like_code(comment) {
            return None;
        }
        let is_unitless = match unit {
            "" => {
                rest.is_empty()
                    || ["(", ", ", "; ", "/ ", "| "].iter().any(|end| rest.starts_with(end))
            }
            token => ["time", "memory", "tolerance"].contains(&token), // The line's next label.
        };
        if is_unitless { (syntax.convert_unitless)(number) } else { f64::NAN }
    };
    Some(match amount.is_nan() {
        true => LimitValue { amount: None, text: value_text.to_string() },
        false => LimitValue { amount: Some(amount), text: text.to_string() },
    })
}

/// Returns whether `text` completes a range, as `~ 3 s` does after `1 s`.
fn is_range_end(syntax: &LimitSyntax, text: &str) -> bool {
    let delimiters = ["~", "～", "-", "–", "to "];
    let upper_bound =
        delimiters.iter().find_map(|delimiter| text.trim_start().strip_prefix(delimiter));
    let quantity = upper_bound.and_then(|text| split_quantity(text.trim_start()));
    quantity.is_some_and(|quantity| syntax.starts_with_unit(quantity.unit))
}

fn ends_like_code(comment: &str) -> bool {
    comment.ends_with([',', ';']) || (comment.ends_with('}') && !comment.contains("^{"))
}

/// Returns whether `text` has a number with a unit of `syntax`, or a typical tolerance.
pub fn contains_quantity(syntax: &LimitSyntax, text: &str) -> bool {
    let is_code = text.contains('=') || ends_like_code(text);
    let mut rest = text;
    while let Some(offset) = rest.find(|character: char| character.is_ascii_digit())
        && let Some(quantity) = split_quantity(&rest[offset..])
    {
        let is_tolerance =
            syntax.units.is_empty() && !is_code && TYPICAL_TOLERANCES.contains(&quantity.number);
        if is_tolerance || syntax.starts_with_unit(quantity.unit) {
            return true;
        }
        rest = quantity.rest;
    }
    false
}

pub fn split_quantity(text: &str) -> Option<Quantity<'_>> {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit() || ".e^-{}".contains(c));
    let (unit, rest) = split_while(rest.trim_start(), char::is_alphabetic);
    let literal = digits.trim_end_matches('.').replace(['{', '}'], "").replace("10^", "1e");
    digits.contains(|character: char| character.is_ascii_digit()).then(|| Quantity {
        text: text[..text.len() - rest.len()].trim_end(),
        number: literal.parse().unwrap_or(f64::NAN),
        unit,
        rest,
    })
}

/// Splits `text` before the first character for which `predicate` is false.
fn split_while(text: &str, predicate: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !predicate(character)).unwrap_or(text.len()))
}
