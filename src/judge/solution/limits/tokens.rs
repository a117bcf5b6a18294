//! Splits a comment line into labels, numbers, words and colons. Other punctuation is skipped.

use super::syntax::{LimitSyntax, iterate_labels};

#[derive(Clone, Copy)]
pub enum Kind {
    Label(&'static LimitSyntax),
    /// `None` if the number is malformed, as `1,024` is.
    Number(Option<f64>),
    Word,
    Colon,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The line from the start of this token.
    pub suffix: &'a str,
    /// Whether the token is inside parentheses that opened after the last label.
    pub is_remark: bool,
}

impl<'a> Token<'a> {
    pub fn is_word(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_colon(&self) -> bool {
        matches!(self.kind, Kind::Colon)
    }

    /// Also `None` for a malformed number.
    pub fn number(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(number) => number,
            _ => None,
        }
    }

    /// Returns the line after this token.
    pub fn rest(&self) -> &'a str {
        &self.suffix[self.text.len()..]
    }
}

/// Collapses whitespace and Markdown's `*`, and converts full-width forms and dashes to ASCII.
pub fn normalize_comment(line: &str) -> String {
    let convert_character = |character: char| match character {
        '！'..='～' => char::from(b'!' + (character as u32 - '！' as u32) as u8),
        '】' => ':',
        '\u{2212}' | '\u{2013}' => '-', // The minus sign and the en dash.
        _ => character,
    };
    let parts = line.split(|c: char| c == '*' || c.is_whitespace()).filter(|part| !part.is_empty());
    Vec::from_iter(parts).join(" ").chars().map(convert_character).collect()
}

/// `line` is the result of `normalize_comment`.
pub fn tokenize_line(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut suffix, mut is_remark) = (Vec::<Token<'_>>::new(), line, false);
    while let Some(first) = suffix.chars().next() {
        let (kind, length) = match (tokens.last().map(|token| token.kind), first) {
            (Some(Kind::Colon), ':') | (_, ' ') => (None, 1),
            (_, ':') => (Some(Kind::Colon), 1),
            (Some(Kind::Label(_)), ',') | (_, '%') => (Some(Kind::Word), 1),
            // TeX's math delimiters enclose no remark.
            _ if suffix.starts_with(r"\(") || suffix.starts_with(r"\)") => (None, 2),
            (_, '\\') => (None, 1 + measure_word(&suffix[1..], true)), // A TeX command.
            _ if let Some((number, length)) = scan_number(suffix) => (Some(number), length),
            _ if !first.is_alphanumeric() => (None, first.len_utf8()),
            _ if let Some((label, length)) = scan_label(suffix) => (Some(label), length),
            _ => (Some(Kind::Word), measure_word(suffix, first.is_ascii())),
        };
        let ends_remark = first == ')' || matches!(kind, Some(Kind::Label(_)));
        is_remark = first == '(' || (is_remark && !ends_remark);
        tokens.extend(kind.map(|kind| Token { kind, text: &suffix[..length], suffix, is_remark }));
        suffix = &suffix[length..];
        if let [.., Token { kind: Kind::Label(_), .. }, per, test] = tokens[..]
            && (per.is_word("per") && test.is_word("test"))
        {
            tokens.truncate(tokens.len() - 2);
        }
    }
    tokens
}

/// A word has only ASCII letters, or no ASCII. It ends at a label, as in `secondsmemory limit`.
fn measure_word(text: &str, is_ascii: bool) -> usize {
    let is_word_character = |character: char| match is_ascii {
        true => character.is_ascii_alphabetic(),
        false => !character.is_ascii() && character.is_alphanumeric(),
    };
    let is_end = |&(offset, character): &(usize, char)| {
        !is_word_character(character) || scan_label(&text[offset..]).is_some()
    };
    text.char_indices().find(is_end).map_or(text.len(), |(offset, _)| offset)
}

/// Returns the label at the start of `text`, and its byte length.
fn scan_label(text: &str) -> Option<(Kind, usize)> {
    let to_lowercase = |length: usize| text.bytes().take(length).map(|b| b.to_ascii_lowercase());
    let found = iterate_labels().find(|(_, label)| to_lowercase(label.len()).eq(label.bytes()));
    found.map(|(syntax, label)| (Kind::Label(syntax), label.len()))
}

/// Returns the number at the start of `text`, such as `-.5`, `1e-6` or `10^{-6}`, and its length.
fn scan_number(text: &str) -> Option<(Kind, usize)> {
    text.trim_prefix('-').trim_prefix('.').strip_prefix(|c: char| c.is_ascii_digit())?;
    let continuation = text.as_bytes().array_windows().take_while(|pair| {
        matches!(pair, [_, b'0'..=b'9' | b'.' | b',' | b'^'] | [b'0'..=b'9', b'e' | b'E'])
            || matches!(pair, [b'^', b'{'] | [b'e' | b'E' | b'^' | b'{', b'-'])
    });
    let literal = text[..=continuation.count()].trim_end_matches(['.', ',']);
    let has_braces = literal.contains('{') && text[literal.len()..].starts_with('}');
    let number = literal.replace('{', "").replace("10^", "1e").parse().ok();
    Some((Kind::Number(number), literal.len() + usize::from(has_braces)))
}
