//! Formats excerpts of a text that fit on a screen and are safe to print on a terminal.

use super::split_lines;
use std::ops::Range;

/// Formats all of a `text` of up to 25 lines, and the first 10 lines of a longer one.
pub fn format_head(title: &str, text: &[u8]) -> String {
    let mut lines: Vec<&[u8]> = split_lines(text).take(26).collect();
    if lines.len() > 25 {
        lines.truncate(10);
        lines.push(b"...");
    }
    format_block(title, &lines)
}

/// Formats the last four lines of `text`.
pub fn format_tail(title: &str, text: &[u8]) -> String {
    format_block(title, &take_last_lines(text, 4))
}

/// Formats the tail of a program's diagnostics, and the first lines of a panic that precedes it.
pub fn format_log(title: &str, text: &[u8]) -> String {
    const TAIL_LINE_COUNT: usize = 8;
    let mut lines = take_last_lines(text, 500);
    // The note does not apply, because only `run` passes RUST_BACKTRACE through.
    lines.retain(|line| !line.is_empty() && !line.starts_with(b"note: run with `RUST_BACKTRACE"));
    let tail_start = lines.len().saturating_sub(TAIL_LINE_COUNT);
    let is_panic_start = |line: &&[u8]| line.starts_with(b"thread '");
    let panic_range = match lines[..tail_start].iter().position(is_panic_start) {
        Some(start) => start..tail_start.min(start + 3),
        None => tail_start..tail_start,
    };
    for omitted_range in [panic_range.end..tail_start, 0..panic_range.start] {
        if !omitted_range.is_empty() {
            lines.splice(omitted_range, [&b"..."[..]]);
        }
    }
    format_block(title, &lines)
}

/// Returns the last `line_count` lines, preceded by `...` if `text` has more.
fn take_last_lines(text: &[u8], line_count: usize) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = split_lines(text).rev().take(line_count + 1).collect();
    if lines.len() > line_count {
        lines[line_count] = b"...";
    }
    lines.reverse();
    lines
}

fn format_block(title: &str, lines: &[&[u8]]) -> String {
    let indented = lines.iter().map(|line| format!("    {}\n", truncate_middle(line)));
    match lines {
        [] => String::new(),
        _ => format!("  {title}\n{}", indented.collect::<String>()),
    }
}

/// Formats the byte `range` of `line`, rounded to character boundaries, with `...` where truncated.
pub fn format_slice(line: &[u8], range: Range<usize>) -> String {
    let is_continuation_byte = |index: usize| line.get(index).is_some_and(|byte| byte >> 6 == 0b10);
    let [start, end] = [range.start, range.end].map(|offset| {
        let offset = offset.min(line.len());
        let mut candidates = (offset.saturating_sub(3)..=offset).rev();
        candidates.find(|&index| !is_continuation_byte(index)).unwrap_or(offset)
    });
    let prefix = if start > 0 { "..." } else { "" };
    let suffix = if end < line.len() { "..." } else { "" };
    format!("{prefix}{}{suffix}", escape_text(&line[start..end]))
}

/// Escapes `line`, and replaces its middle with `...` if it is long.
pub fn truncate_middle(line: &[u8]) -> String {
    if line.len() <= 160 {
        return escape_text(line);
    }
    format_slice(line, 0..100) + format_slice(line, line.len() - 50..line.len()).trim_prefix("...")
}

/// Replaces non-printing characters and invalid UTF-8 with `<TAB>`, `<U+00A0>` or `<0xFF>`.
fn escape_text(text: &[u8]) -> String {
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        escaped.extend(chunk.valid().chars().map(escape_character));
        escaped.extend(chunk.invalid().iter().map(|byte| format!("<0x{byte:02X}>")));
    }
    escaped
}

fn escape_character(character: char) -> String {
    let code = character as u32;
    // Joiners, fillers and bidirectional controls.
    let is_zero_width = matches!(code, 0xAD | 0x61C | 0x180E | 0x200B..=0x200F | 0x202A..=0x202E)
        || matches!(code, 0x2060..=0x206F | 0x3164 | 0xFEFF);
    let is_special_whitespace = character.is_whitespace() && character != ' ';
    if character == '\t' {
        "<TAB>".to_string()
    } else if character.is_control() || is_special_whitespace || is_zero_width {
        format!("<U+{code:04X}>")
    } else {
        character.to_string()
    }
}
