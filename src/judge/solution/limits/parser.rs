//! Parses a problem's limits from the comments of its source file.
//!
//! A comment line sets a limit if it starts with a label and a number follows, as in
//! `// Time limit: 2 s / Memory limit: 256 MB`. So does a line of values below a *heading*, which
//! is a line of labels. Prose and commented-out code set nothing.
//!
//! A stated limit never falls back to the default. If no comment sets a limit, but one has its
//! label and then a number with one of its units, the file is rejected.

use super::ProblemLimits;
use super::comments::{CommentLine, extract_comments};
use super::syntax::{LimitSyntax, MEMORY_LIMIT, TIME_LIMIT, TOLERANCE, split_label};
use super::value::{LimitValue, Quantity, contains_quantity, parse_value, split_quantity};
use crate::error::JudgeResult;
use crate::text::{excerpt::truncate_middle, normalize_text};

struct Comment<'a> {
    source: CommentLine<'a>,
    /// The result of `normalize_comment`.
    text: String,
}

/// A comment line that may state a limit, and the heading directly above it.
struct Statement<'a> {
    heading: Option<&'a Comment<'a>>,
    comment: &'a Comment<'a>,
}

/// An error message starts with `source_name` and the line number.
pub fn parse_limits(source: Vec<u8>, source_name: &str) -> JudgeResult<ProblemLimits> {
    let source = String::from_utf8_lossy_owned(normalize_text(source));
    let comments: Vec<Comment<'_>> = extract_comments(&source)
        .into_iter()
        .filter(|line| line.text.contains(char::is_alphanumeric))
        .map(|line| Comment { text: normalize_comment(line.text), source: line })
        .collect();
    let statements = build_statements(&comments);
    let find_value = |syntax: &LimitSyntax| {
        find_limit(syntax, &statements).map_err(|error| format!("{source_name}:{error}"))
    };
    Ok(ProblemLimits {
        time_ms: find_value(&TIME_LIMIT)?,
        memory_mib: find_value(&MEMORY_LIMIT)?,
        tolerance: find_value(&TOLERANCE)?,
    })
}

/// Converts `line` to lowercase, removes comment delimiters and markup, and collapses whitespace.
fn normalize_comment(line: &str) -> String {
    let convert_character = |character: char| match character {
        '*' | '$' | '【' => ' ', // Markdown's `**`, and TeX's `$10^{-6}$`.
        '：' | '】' => ':',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        _ => character.to_ascii_lowercase(),
    };
    let text: String = line.replace("*/", " ").chars().map(convert_character).collect();
    let text = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    text.trim_start_matches(['/', '!', '-', '#', ' ']).to_string()
}

fn build_statements<'a>(comments: &'a [Comment<'a>]) -> Vec<Statement<'a>> {
    let mut previous: Option<&Comment<'_>> = None;
    let statements = comments.iter().map(|comment| {
        let heading = previous.replace(comment).filter(|above| {
            let is_adjacent = above.source.code_position == comment.source.code_position;
            is_adjacent && !above.source.is_trailing && is_heading(&above.text)
        });
        Statement { heading, comment }
    });
    statements.collect()
}

/// Returns whether `text` is one label, or a table header that starts with two labels.
fn is_heading(text: &str) -> bool {
    let is_punctuation = |character: char| !character.is_alphanumeric();
    let Some((_, _, rest)) = split_label(text.trim_matches(is_punctuation)) else { return false };
    let rest = rest.trim_start_matches(is_punctuation);
    let has_digit = rest.contains(|character: char| character.is_ascii_digit());
    matches!(rest, "" | "per test") || (split_label(rest).is_some() && !has_digit)
}

/// Returns the value on which all `statements` agree.
fn find_limit(syntax: &LimitSyntax, statements: &[Statement<'_>]) -> JudgeResult<Option<f64>> {
    let LimitSyntax { name, range_text, example, .. } = syntax;
    let mut limit: Option<(f64, usize)> = None; // The amount and its line number.
    for statement in statements {
        let Some(value) = statement.parse_limit(syntax) else { continue };
        let cause = match (value.amount, limit) {
            (None, _) => format!("is malformed; expected a comment such as '{example}'"),
            (Some(amount), _) if !syntax.range.contains(&amount) => {
                format!("is out of range; expected {range_text}, as in '{example}'")
            }
            (Some(amount), Some((earlier, line_number)))
                if (earlier / amount - 1.0).abs() > 1e-9 =>
            {
                format!(
                    "conflicts with line {line_number}; expected one comment such as '{example}'"
                )
            }
            (Some(amount), _) => {
                limit = Some((amount, statement.comment.source.line_number));
                continue;
            }
        };
        let text = statement.restore_letter_case(&value.text);
        return Err(statement.format_error(&format!("{name} '{text}' {cause}")));
    }
    if limit.is_none()
        && let Some(statement) =
            statements.iter().find(|statement| statement.mentions_limit(syntax))
    {
        let message =
            format!("cannot parse the {name} in this comment; add a line such as '{example}'");
        return Err(statement.format_error(&message));
    }
    Ok(limit.map(|(amount, _)| amount))
}

impl Statement<'_> {
    fn parse_limit(&self, syntax: &LimitSyntax) -> Option<LimitValue> {
        let Comment { source, text } = self.comment;
        if source.is_trailing {
            None
        } else if split_label(text).is_some() {
            parse_value(syntax, text)
        } else {
            parse_value(syntax, &join_labels_with_values(&self.heading?.text, text)?)
        }
    }

    /// Returns whether a label of `syntax` precedes a number with one of its units.
    fn mentions_limit(&self, syntax: &LimitSyntax) -> bool {
        let text = match self.heading {
            Some(heading) => &format!("{} {}", heading.text, self.comment.text),
            None => &self.comment.text,
        };
        let is_verdict_name =
            |rest: &str| rest.trim_start_matches([' ', ':', '-']).starts_with("exceeded");
        let mut texts_after_label = syntax.labels.iter().filter_map(|label| {
            let mut suffixes =
                text.match_indices(label).map(|(offset, _)| &text[offset + label.len()..]);
            suffixes.find(|rest| !is_verdict_name(rest))
        });
        texts_after_label.any(|rest| contains_quantity(syntax, rest))
    }

    /// Returns `value` as the source spells it, if only the letter case differs.
    fn restore_letter_case(&self, value: &str) -> String {
        let line = self.comment.source.text;
        let offset = line.to_ascii_lowercase().find(value);
        truncate_middle(offset.map_or(value, |offset| &line[offset..][..value.len()]).as_bytes())
    }

    /// Formats the line number and `message`, followed by the original text.
    fn format_error(&self, message: &str) -> String {
        let mut error = format!("{}: {message}", self.comment.source.line_number);
        for comment in self.heading.into_iter().chain([self.comment]) {
            error += &format!("\n    {}", truncate_middle(comment.source.text.trim().as_bytes()));
        }
        error
    }
}

/// Rewrites `heading` and `values` as one line of `label: value`, unless `values` is prose.
fn join_labels_with_values(heading: &str, values: &str) -> Option<String> {
    let (syntax, label, other_labels) = split_label(heading.trim_end_matches([':', ' ']))?;
    let values: String = values.split(['(', ')']).step_by(2).collect(); // Removes the remarks.
    let Quantity { text, number, unit, rest } = split_quantity(&values)?;
    if let Some((_, second_label, _)) = split_label(other_labels) {
        // Baekjoon's table. Its later columns are not limits.
        let has_second_value = split_quantity(rest.trim_start()).is_some();
        return has_second_value.then(|| format!("{label}: {text} / {second_label}: {rest}"));
    }
    let is_value = match other_labels {
        "per test" => true,
        "" if syntax.units.is_empty() => number < 1.0,
        "" => syntax.get_unit_factor(unit).is_some(),
        _ => false,
    };
    let is_whole_line = rest.trim_end_matches(['.', ' ']).is_empty();
    (is_value && is_whole_line).then(|| format!("{label}: {text}"))
}
