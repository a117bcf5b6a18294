//! Extracts the comments of a Rust source file. String literals are skipped, since they may
//! contain `//` or `/*`.

/// The characters that may start a comment, a literal or a line.
const TOKEN_STARTS: [char; 5] = ['/', '"', '\'', 'r', '\n'];

/// One line of a line comment or of a block comment.
pub struct CommentLine<'a> {
    pub line_number: usize,
    /// Includes any comment delimiters.
    pub text: &'a str,
    /// Whether code precedes the comment on its line.
    pub is_trailing: bool,
    /// The number of code tokens before the comment. It is equal for consecutive comments.
    pub code_position: usize,
}

pub fn extract_comments(mut source: &str) -> Vec<CommentLine<'_>> {
    let mut comments = Vec::new();
    let (mut line_number, mut code_position, mut last_code_line) = (1, 0, 0);
    while !source.is_empty() {
        let token;
        (token, source) = source.split_at(measure_token(source));
        let is_comment = token.starts_with("//") || token.starts_with("/*");
        if is_comment {
            for (line_number, text) in (line_number..).zip(token.lines()) {
                let is_trailing = line_number == last_code_line;
                comments.push(CommentLine { line_number, text, is_trailing, code_position });
            }
        }
        line_number += token.matches('\n').count();
        if !is_comment && !token.trim().is_empty() {
            code_position += 1;
            last_code_line = line_number;
        }
    }
    comments
}

/// Returns the byte length of the comment, literal or run of other code at the start of `source`.
fn measure_token(source: &str) -> usize {
    let length = match source.as_bytes() {
        [b'/', b'/', ..] => source.find('\n'),
        [b'/', b'*', ..] => measure_block_comment(source.as_bytes()),
        [b'"', ..] => measure_string(source.as_bytes()),
        [b'\'', b'"', b'\'', ..] => Some(3),
        [b'\'', b'\\', b'"', b'\'', ..] => Some(4),
        [b'r', ..] if source[1..].trim_start_matches('#').starts_with('"') => {
            measure_raw_string(source)
        }
        _ => {
            let first_length = source.ceil_char_boundary(1);
            source[first_length..].find(TOKEN_STARTS).map(|offset| first_length + offset)
        }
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

fn measure_string(source: &[u8]) -> Option<usize> {
    let mut offset = 1;
    loop {
        match source.get(offset)? {
            b'"' => return Some(offset + 1),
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
