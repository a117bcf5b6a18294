//! User-supplied text: normalization for a program, and escaping for the terminal.

pub mod excerpt;
pub mod name;

/// Converts CRLF and CR to LF, and removes each leading BOM.
pub fn normalize_text(mut text: Vec<u8>) -> Vec<u8> {
    const BOM: &[u8] = "\u{feff}".as_bytes();
    let bom_count = text.chunks(BOM.len()).take_while(|&bytes| bytes == BOM).count();
    text.drain(..bom_count * BOM.len());
    if text.contains(&b'\r') {
        let mut previous = 0;
        text.retain(|&byte| (std::mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
        text.iter_mut().for_each(|byte| *byte = if *byte == b'\r' { b'\n' } else { *byte });
    }
    text
}

/// Like `normalize_text`, and terminates the last line, as an online judge's input is. Solutions
/// rely on that, as in `read_line` followed by `pop`.
pub fn normalize_input(input: Vec<u8>) -> Vec<u8> {
    let mut input = normalize_text(input);
    if input.last().is_some_and(|&byte| byte != b'\n') {
        input.push(b'\n');
    }
    input
}

pub fn is_blank(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_whitespace)
}

/// Returns the lines of `text`, without their newlines.
pub fn split_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.trim_suffix(b"\n"))
}
