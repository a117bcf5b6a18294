//! Extracts the comments of a Rust source file. Literals are skipped, since they may contain `//`,
//! `/*` or a brace.

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// Code precedes the comment on its line.
    Trailing,
    /// On its own line, inside braces.
    Nested,
    TopLevel,
}

/// One line of a line comment or of a block comment.
pub struct CommentLine<'a> {
    pub line_number: usize,
    /// Includes any comment delimiters.
    pub text: &'a str,
    pub placement: Placement,
    /// The number of code tokens before the comment. It is equal for consecutive comments.
    pub code_position: usize,
}

/// Omits a line that has no letter or digit, such as the separator row of a Markdown table.
pub fn extract_comments(mut source: &str) -> Vec<CommentLine<'_>> {
    let mut comments = Vec::new();
    let (mut line_number, mut code_position, mut last_code_line, mut brace_depth) = (1, 0, 0, 0);
    while !source.is_empty() {
        let token;
        (token, source) = source.split_at(measure_token(source));
        let is_comment = token.starts_with("//") || token.starts_with("/*");
        if is_comment {
            for (line_number, text) in (line_number..).zip(token.lines()) {
                let placement = match brace_depth {
                    _ if line_number == last_code_line => Placement::Trailing,
                    1.. => Placement::Nested,
                    _ => Placement::TopLevel,
                };
                comments.push(CommentLine { line_number, text, placement, code_position });
            }
        }
        line_number += token.bytes().filter(|&byte| byte == b'\n').count();
        if !is_comment && token.contains(|character: char| !character.is_whitespace()) {
            code_position += 1;
            last_code_line = line_number;
            brace_depth += i32::from(token.starts_with('{')) - i32::from(token.starts_with('}'));
        }
    }
    comments.retain(|comment| comment.text.contains(char::is_alphanumeric));
    comments
}

/// Returns the byte length of the comment, literal or run of other code at the start of `source`.
fn measure_token(source: &str) -> usize {
    let length = match source.as_bytes() {
        [b'/', b'/', ..] => source.find('\n'),
        [b'/', b'*', ..] => measure_block_comment(source.as_bytes()),
        [b'"', ..] | [b'\'', b'\\', ..] => measure_quoted(source.as_bytes()),
        // A lifetime has no closing quote.
        [b'\'', ..] if source.chars().nth(2) == Some('\'') => measure_quoted(source.as_bytes()),
        [b'r', ..] if source[1..].trim_start_matches('#').starts_with('"') => {
            measure_raw_string(source)
        }
        // Other code ends where a comment, a literal or a line may start, or at a brace.
        bytes => (1..bytes.len()).find(|&offset| {
            matches!(bytes[offset], b'/' | b'"' | b'\'' | b'\n' | b'{' | b'}')
                || matches!(bytes[offset..], [b'r', b'"' | b'#', ..])
        }),
    };
    length.unwrap_or(source.len()) // An unterminated token extends to the end of the file.
}

fn measure_block_comment(source: &[u8]) -> Option<usize> {
    let (mut depth, mut offset) = (1, 2);
    while depth > 0 {
        (depth, offset) = match source.get(offset..offset + 2)? {
            b"/*" => (depth + 1, offset + 2),
            b"*/" => (depth - 1, offset + 2),
            _ => (depth, offset + 1),
        };
    }
    Some(offset)
}

/// Measures a string or a character literal, whose delimiter is `source[0]`.
fn measure_quoted(source: &[u8]) -> Option<usize> {
    let mut offset = 1;
    loop {
        match source.get(offset)? {
            &byte if byte == source[0] => return Some(offset + 1),
            b'\\' => offset += 2,
            _ => offset += 1,
        }
    }
}

fn measure_raw_string(source: &str) -> Option<usize> {
    let (hashes, body) = source[1..].split_once('"')?;
    let (_, rest) = body.split_once(&format!("\"{hashes}"))?;
    Some(source.len() - rest.len())
}
