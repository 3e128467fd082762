//! Text outside any declaration: loose code as bug reports quote it, and the prose around it.

use planlens_source::{SourceFile, Span};

use super::ast::{ExprKind, StmtKind, Target};
use super::lexer::{Keyword, Token, is_name_character, line_end};
use super::literal::unquote;
use super::outline::Outline;
use super::parser::{Parsed, Parser};
use super::skip::statement_end;
use crate::{PieceKind, Problem};

const MAX_PROBLEMS: usize = 50;

pub struct Loose<'a> {
    file: &'a SourceFile,
    /// The last thing read was a statement, so the next one joins its piece.
    among_statements: bool,
    /// Bytes left for failed attempts, which could otherwise read the same text again and again.
    fuel: usize,
}

impl<'a> Loose<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        Self { file, among_statements: false, fuel: 8 * file.text.len() + 100_000 }
    }

    pub fn is_among_statements(&self) -> bool {
        self.among_statements
    }

    pub fn is_exhausted(&self) -> bool {
        self.fuel == 0
    }

    pub fn interrupt(&mut self) {
        self.among_statements = false;
    }

    /// Reads one piece or skips one line of prose, and returns where to go on. `refusal` is why it is no declaration.
    pub fn read(&mut self, start: usize, refusal: Problem, outline: &mut Outline) -> usize {
        let text = &*self.file.text;
        let mut parser = Parser::new(self.file, Span::new(self.file.id, start..text.len()));
        let first = parser.token();
        let is_declaration =
            matches!(first, Token::Keyword(Keyword::Func | Keyword::Import | Keyword::Const | Keyword::Type));
        let problem = match parser.piece() {
            Ok(Some((kind, code))) => {
                let whole = Span { start: start as u32, ..code };
                self.add(kind, whole, code, outline);
                return parser.previous_end.max(start + 1);
            }
            Ok(None) => return parser.previous_end.max(parser.current.start.min(line_end(text, start))),
            Err(_) if is_declaration => refusal,
            Err(problem) => *problem,
        };
        self.interrupt();
        self.fuel = self.fuel.saturating_sub(parser.current.end.saturating_sub(start));
        let end = line_end(text, start);
        let line = text[start..end].trim_end();
        let is_code = looks_like_go(line) || self.is_exhausted();
        if is_code && outline.problems.len() < MAX_PROBLEMS {
            outline.problems.push(problem);
        }
        // A line that opens a block takes the block with it, be it broken Go, HCL or a plan.
        if is_code || line.ends_with('{') { block_end(text, start).max(end) } else { end }
    }

    fn add(&mut self, kind: PieceKind, whole: Span, code: Span, outline: &mut Outline) {
        let is_statement = kind == PieceKind::Statements;
        match outline.pieces.last_mut() {
            Some((_, all, statements)) if self.among_statements && self.is_adjacent(*all, whole) && is_statement => {
                (*all, *statements) = (all.to(whole), all.to(whole));
            }
            _ => outline.pieces.push((kind, whole, code)),
        }
        self.among_statements = is_statement;
    }

    fn is_adjacent(&self, earlier: Span, later: Span) -> bool {
        let mut between = Parser::new(self.file, Span { start: earlier.end, end: later.start, ..later });
        while between.eat(Token::Semicolon) || between.eat(Token::Ellipsis) {}
        between.current.start == later.start as usize
    }
}

/// Like [`statement_end`], but a comma after a closing bracket does not join the next line.
fn block_end(text: &str, start: usize) -> usize {
    let end = statement_end(text, start);
    let indent = |at: usize| text[at..].len() - text[at..].trim_start_matches([' ', '\t']).len();
    let own_indent = indent(text[..start].rfind('\n').map_or(0, |at| at + 1));
    let mut lines = text[start..end].match_indices('\n').map(|(at, _)| start + at + 1);
    let closing = lines.find(|&at| indent(at) <= own_indent && text[at + indent(at)..].starts_with(['}', ')']));
    closing.filter(|&at| !text[at..line_end(text, at)].contains('{')).map_or(end, |at| line_end(text, at))
}

/// Whether a line that does not parse was meant as Go.
fn looks_like_go(line: &str) -> bool {
    let opens_literal = |(at, _): (usize, &str)| {
        let before = &line[..at];
        let name = before.trim_end_matches(is_name_character);
        name.len() < before.len() && name.ends_with(['.', ']'])
    };
    let is_prose = line.ends_with(['.', '?', '!', ':']) || line.contains('`');
    let keyword = line.split([' ', '(']).next().unwrap_or_default();
    let opens = line.ends_with(['{', '(']);
    !is_prose
        && (line.contains(":=")
            || line.match_indices('{').any(opens_literal)
            || (opens
                && ["func", "if", "for", "switch", "type", "var", "const", "import", "return"].contains(&keyword))
            || (keyword == "import" && line.contains(['"', '“']))
            || is_member_use(line))
}

/// `resp.PlanValue = …`, `resp.Diagnostics.Append(…` or `Required: true,`
fn is_member_use(line: &str) -> bool {
    let rest = line.trim_start_matches(|character| is_name_character(character) || character == '.');
    let is_selector = line[..line.len() - rest.len()].contains('.');
    (is_selector && (rest.starts_with('(') || rest.starts_with(" = ")))
        || (rest.starts_with(':') && rest.contains('“') && rest.ends_with(','))
}

impl Parser<'_> {
    /// `None` for text that parses but does nothing, such as a heading of one word.
    fn piece(&mut self) -> Parsed<Option<(PieceKind, Span)>> {
        if matches!(self.token(), Token::Close(_) | Token::Comma | Token::Ellipsis) {
            self.advance();
            return Ok(None);
        }
        let start = self.span();
        let is_keyed = matches!(self.token(), Token::Name | Token::String) && self.peek().token == Token::Colon;
        if is_keyed {
            match self.keyed_piece() {
                Err(_) if matches!(self.token(), Token::Keyword(Keyword::For | Keyword::Switch)) => {}
                result => return result,
            }
            self.seek(start.start as usize);
        }
        if let Ok(value) = self.expression()
            && self.ends_value()
        {
            let is_member_call = |kind: &ExprKind| match kind {
                ExprKind::Call(call) => matches!(call.callee.kind, ExprKind::Select(..) | ExprKind::Name),
                _ => false,
            };
            let is_listed = self.eat(Token::Comma);
            return Ok(match &value.kind {
                ExprKind::Call(_) if !is_listed && is_member_call(&value.kind) => {
                    Some((PieceKind::Statements, value.span))
                }
                ExprKind::Call(_) | ExprKind::Composite(_) => Some((PieceKind::Expression, value.span)),
                ExprKind::Unary(_, inner) if matches!(inner.kind, ExprKind::Composite(_)) => {
                    Some((PieceKind::Expression, value.span))
                }
                _ => None,
            });
        }
        self.seek(start.start as usize);
        (self.nesting, self.in_header) = (0, false);
        Ok(match self.terminated_statement()?.kind {
            StmtKind::Block(_) | StmtKind::Empty => None,
            // `name = "value"` is more likely HCL.
            StmtKind::Assign(targets, values)
                if matches!((&targets[..], &values[..]), ([Target::Existing(target)], [value])
                    if matches!((&target.kind, &value.kind), (ExprKind::Name, ExprKind::Constant(_))))
                    && !self.text[..start.start as usize].contains(self.spelling(start)) =>
            {
                None
            }
            _ => Some((PieceKind::Statements, self.since(start))),
        })
    }

    fn keyed_piece(&mut self) -> Parsed<Option<(PieceKind, Span)>> {
        let (token, key) = (self.token(), self.advance());
        let kind = match unquote(self.spelling(key)) {
            Some(key) if token == Token::String => PieceKind::Entry(String::from_utf8_lossy(&key).into()),
            _ => PieceKind::Field(self.spelling(key).into()),
        };
        self.advance();
        let start = self.span();
        let on_same_line = !self.text[self.previous_end..self.current.start].contains('\n');
        if !on_same_line {
            return Err(self.unexpected("a value"));
        }
        let value = self.expression()?;
        let span = self.since(start);
        if !self.ends_value() {
            return Err(self.unexpected("`,`"));
        }
        let is_code = self.eat(Token::Comma) || matches!(value.kind, ExprKind::Composite(_) | ExprKind::Call(_));
        Ok(is_code.then_some((kind, span)))
    }

    fn ends_value(&self) -> bool {
        match self.token() {
            Token::Comma => self.ends_line() || self.peek().token == Token::String,
            token => matches!(token, Token::Semicolon | Token::End),
        }
    }
}
