//! Compares an output with its answer, line by line. Trailing whitespace on a line and trailing
//! blank lines are ignored. Both texts must be normalized by `normalize_text`.

use crate::text::{excerpt::format_slice, split_lines};

const MAX_REPORTED_LINES: usize = 3;
/// Below this, two integers must be equal under any tolerance. Every larger `f64` prints as an
/// integer, so the tolerance applies again.
const EXACT_INTEGER_LIMIT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Returns `None` if `output` matches `answer`, and otherwise a report of the first mismatches.
pub fn compare_output(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<String> {
    if answer == output {
        return None;
    }
    let mut expected_lines = split_lines(answer).map(trim_trailing_whitespace);
    let mut actual_lines = split_lines(output).map(trim_trailing_whitespace);
    let (mut mismatch_count, mut report) = (0, String::new());
    for line_number in 1.. {
        let (expected_line, actual_line) = (expected_lines.next(), actual_lines.next());
        if expected_line.is_none() && actual_line.is_none() {
            break;
        }
        let (expected, actual) = (expected_line.unwrap_or(b""), actual_line.unwrap_or(b""));
        let Some((expected_offset, actual_offset)) = find_mismatch(expected, actual, tolerance)
        else {
            continue;
        };
        mismatch_count += 1;
        if mismatch_count <= MAX_REPORTED_LINES {
            let position = format_position(line_number, &expected[..expected_offset]);
            let padding = " ".repeat(position.len());
            report += &format!(
                "    {position}  - {}\n",
                format_diff_line(expected_line, expected_offset)
            );
            report +=
                &format!("    {padding}  + {}\n", format_diff_line(actual_line, actual_offset));
        }
    }
    (mismatch_count > 0).then(|| format_diff_header(mismatch_count, answer, output) + &report)
}

/// Returns the byte offsets of the first mismatch in `expected` and `actual`.
fn find_mismatch(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<(usize, usize)> {
    let (mut expected_offset, mut actual_offset) = (0, 0);
    // Each token includes its trailing separator, so whitespace is significant.
    let mut expected_tokens = expected.split_inclusive(is_separator);
    let mut actual_tokens = actual.split_inclusive(is_separator);
    loop {
        let (expected, actual) = match (expected_tokens.next(), actual_tokens.next()) {
            (None, None) => return None,
            (expected, actual) => (expected.unwrap_or(b""), actual.unwrap_or(b"")),
        };
        let is_match = expected == actual
            || tolerance.is_some_and(|tolerance| is_within_tolerance(expected, actual, tolerance));
        if !is_match {
            let prefix_length = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
            return Some((expected_offset + prefix_length, actual_offset + prefix_length));
        }
        expected_offset += expected.len();
        actual_offset += actual.len();
    }
}

/// Returns whether both tokens are numbers with the same trailing separator, and their absolute or
/// relative error is within `tolerance`.
fn is_within_tolerance(expected_token: &[u8], actual_token: &[u8], tolerance: f64) -> bool {
    let get_separator = |token: &[u8]| token.last().copied().filter(is_separator);
    let (Some(expected), Some(actual)) = (parse_float(expected_token), parse_float(actual_token))
    else {
        return false;
    };
    let are_integers = is_integer(expected_token) && is_integer(actual_token);
    let max_error = if are_integers && expected.abs() < EXACT_INTEGER_LIMIT {
        0.0
    } else {
        let rounding_error = 2.0 * f64::EPSILON; // An error of exactly `tolerance` must pass.
        (tolerance + rounding_error) * expected.abs().max(1.0)
    };
    get_separator(expected_token) == get_separator(actual_token)
        && (expected - actual).abs() <= max_error
}

fn parse_float(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(trim_trailing_whitespace(token)).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn is_integer(number_token: &[u8]) -> bool {
    !number_token.iter().any(|byte| b".eE".contains(byte))
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn trim_trailing_whitespace(line: &[u8]) -> &[u8] {
    &line[..line.iter().rposition(|byte| !is_separator(byte)).map_or(0, |index| index + 1)]
}

// The remaining functions only format a mismatch. They do not affect the verdict.

fn format_diff_header(mismatch_count: usize, answer: &[u8], output: &[u8]) -> String {
    let [expected_count, actual_count] = [answer, output].map(|text| {
        split_lines(text).rev().skip_while(|line| trim_trailing_whitespace(line).is_empty()).count()
    });
    let line_counts = if expected_count == actual_count {
        format!(" of {expected_count}")
    } else {
        format!("; line count: expected {expected_count}, actual {actual_count}")
    };
    format!("  mismatched lines: {mismatch_count}{line_counts} (- expected, + actual)\n")
}

/// Formats the position that follows `prefix`, which is the start of line `line_number`.
fn format_position(line_number: usize, prefix: &[u8]) -> String {
    let token_ends = prefix.array_windows().filter(|[a, b]| !is_separator(a) && is_separator(b));
    match 1 + token_ends.count() {
        1 if prefix.len() < 24 => format!("line {line_number}"),
        1 => format!("line {line_number}, byte {}", prefix.len() + 1),
        token_number => format!("line {line_number}, token {token_number}"),
    }
}

/// Formats `line`, or the part around `offset` if it is long.
fn format_diff_line(line: Option<&[u8]>, offset: usize) -> String {
    match line {
        None => "(end of file)".to_string(),
        Some([]) => "(blank line)".to_string(),
        Some(line) => {
            let start = if offset > 40 { offset - 24 } else { 0 };
            format_slice(line, start..start + 56)
        }
    }
}
