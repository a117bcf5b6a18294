//! Splits comment lines into clauses. A clause is a label and its tokens up to the next label.

use super::comments::{CommentLine, Placement};
use super::syntax::{LimitSyntax, TOLERANCE};
use super::tokens::{Kind, Token};

pub struct Line<'a> {
    pub comment: &'a CommentLine<'a>,
    pub tokens: Vec<Token<'a>>,
}

pub struct Clause<'a> {
    pub syntax: &'static LimitSyntax,
    pub label: &'a Token<'a>,
    pub tokens: &'a [Token<'a>],
    /// The line of `label`.
    pub line: &'a Line<'a>,
    /// The line below it, if `tokens` are from there.
    pub row: Option<&'a Line<'a>>,
    /// Whether `row` has a value for the first label of a table, but no column for the second,
    /// as in `Time limit | Memory limit` above `3 s`.
    pub is_incomplete_table: bool,
}

impl Clause<'_> {
    pub fn line_number(&self) -> usize {
        self.row.unwrap_or(self.line).comment.line_number
    }

    pub fn line_starts_with_label(&self) -> bool {
        matches!(self.line.tokens[0].kind, Kind::Label(_))
    }

    pub fn placement(&self) -> Placement {
        self.line.comment.placement
    }

    pub fn is_tolerance(&self) -> bool {
        self.syntax.name == TOLERANCE.name
    }

    /// Returns the unit factor, if `tokens` start with a number and one of this limit's units.
    pub fn find_unit_factor(&self, tokens: &[Token<'_>]) -> Option<f64> {
        let [Token { kind: Kind::Number(_), .. }, unit, ..] = tokens else { return None };
        self.syntax.find_unit_factor(unit.text)
    }

    pub fn starts_with_quantity(&self, tokens: &[Token<'_>]) -> bool {
        self.find_unit_factor(tokens).is_some()
    }

    pub fn contains_quantity(&self, tokens: &[Token<'_>]) -> bool {
        tokens.windows(2).any(|pair| self.starts_with_quantity(pair))
    }
}

pub fn split_clauses<'a>(line: &'a Line<'a>, next_line: Option<&'a Line<'a>>) -> Vec<Clause<'a>> {
    let chunks = line.tokens.chunk_by(|_, next| !matches!(next.kind, Kind::Label(_)));
    let mut clauses = Vec::from_iter(chunks.filter_map(|chunk| {
        let (label, tokens) = chunk.split_first()?;
        let Kind::Label(syntax) = label.kind else { return None };
        Some(Clause { syntax, label, tokens, line, row: None, is_incomplete_table: false })
    }));
    match (&mut clauses[..], next_line.filter(|row| is_heading(line, row))) {
        ([clause], Some(row)) => (clause.row, clause.tokens) = (Some(row), &row.tokens),
        ([first, second, ..], Some(row)) => assign_columns([first, second], row),
        _ => {}
    }
    clauses
}

/// Returns whether `line` is a label alone or a table header, directly above a `row` of values.
fn is_heading(line: &Line<'_>, row: &Line<'_>) -> bool {
    let is_number = |token: &Token<'_>| matches!(token.kind, Kind::Number(_));
    let mut kinds = line.tokens.iter().map(|t| t.kind).filter(|kind| !matches!(kind, Kind::Colon));
    matches!((kinds.next(), kinds.next()), (Some(Kind::Label(_)), None | Some(Kind::Label(_))))
        && !line.tokens.iter().any(is_number)
        && row.tokens.first().is_some_and(is_number)
        && line.comment.placement != Placement::Trailing
        && line.comment.code_position == row.comment.code_position
}

/// A column starts at a number. A second one with the unit of the first is the end of a range.
fn assign_columns<'a>(clauses: [&mut Clause<'a>; 2], row: &'a Line<'a>) {
    let is_first_value = |tokens: &[Token<'_>]| clauses[0].starts_with_quantity(tokens);
    let mut columns =
        row.tokens.chunk_by(|_, next| next.is_remark || !matches!(next.kind, Kind::Number(_)));
    let columns = [columns.next(), columns.next().filter(|column| !is_first_value(column))];
    let is_incomplete_table = columns[1].is_none() && clauses[0].contains_quantity(&row.tokens);
    for (clause, tokens) in clauses.into_iter().zip(columns.map(Option::unwrap_or_default)) {
        *clause = Clause { tokens, row: Some(row), is_incomplete_table, ..*clause };
    }
}
