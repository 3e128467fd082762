//! The parser's state: its place in the text, and the local names in scope there.

use planlens_source::{FileId, SourceFile, Span};
use rustc_hash::FxHashMap;

use super::ast::{Expr, ExprKind, Label, Slot};
use super::lexer::{self, Keyword, Lexeme, Token};
use crate::{Problem, meter};

const MAX_NESTING: usize = 256;

pub type Parsed<T> = Result<T, Box<Problem>>;

pub struct Parser<'a> {
    pub(super) text: &'a str,
    file: FileId,
    pub(super) current: Lexeme,
    pub(super) previous_end: usize,
    pub(super) nesting: usize,
    /// In the header of `if`, `for` or `switch`, where `Name{` opens the block and not a literal.
    pub(super) in_header: bool,
    /// By slot: the name, and the slot that it hides.
    locals: Vec<(&'a str, Option<Slot>)>,
    visible: FxHashMap<&'a str, Slot>,
    block_start: Slot,
    /// Slots below this belong to enclosing functions.
    pub(super) function_start: Slot,
    pub(super) captures: Vec<Slot>,
    pub(super) assigned_names: Vec<Span>,
    labels: FxHashMap<&'a str, Label>,
}

impl<'a> Parser<'a> {
    /// Reads only the text within the span.
    pub fn new(file: &'a SourceFile, span: Span) -> Self {
        let mut parser = Self {
            text: &file.text[..span.end as usize],
            file: file.id,
            current: Lexeme { token: Token::End, start: 0, end: 0 },
            previous_end: 0,
            nesting: 0,
            in_header: false,
            locals: Vec::new(),
            visible: FxHashMap::default(),
            block_start: 0,
            function_start: 0,
            captures: Vec::new(),
            assigned_names: Vec::new(),
            labels: FxHashMap::default(),
        };
        parser.seek(span.start as usize);
        parser
    }

    /// Fails unless `parse` reads all the text.
    pub fn whole<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let parsed = parse(self)?;
        self.eat(Token::Semicolon);
        self.expect(Token::End, "the end of the line")?;
        Ok(parsed)
    }

    pub(super) fn seek(&mut self, at: usize) {
        self.current = Lexeme { token: Token::End, start: at, end: at };
        self.advance();
    }

    /// Moves on, and returns the span of the token left behind.
    pub(super) fn advance(&mut self) -> Span {
        let span = self.span();
        self.previous_end = self.current.end;
        self.current = self.peek();
        span
    }

    pub(super) fn peek(&self) -> Lexeme {
        lexer::next(self.text, self.current)
    }

    pub(super) fn token(&self) -> Token {
        self.current.token
    }

    pub(super) fn span(&self) -> Span {
        self.span_of(self.current.start..self.current.end)
    }

    pub(super) fn span_of(&self, bytes: std::ops::Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    /// From `start` to the end of the last token read.
    pub(super) fn since(&self, start: Span) -> Span {
        Span { end: start.start.max(self.previous_end as u32), ..start }
    }

    pub(super) fn spelling(&self, span: Span) -> &'a str {
        &self.text[span.bytes()]
    }

    /// Whether the next token is on a later line, or there is none.
    pub(super) fn ends_line(&self) -> bool {
        let next = self.peek();
        next.token == Token::End || next.start == next.end || self.text[self.current.end..next.start].contains('\n')
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let found = self.token() == token;
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.eat(Token::Keyword(keyword))
    }

    pub(super) fn expect(&mut self, token: Token, wanted: &str) -> Parsed<Span> {
        if self.token() == token { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    pub(super) fn name(&mut self) -> Parsed<Span> {
        self.expect(Token::Name, "a name")
    }

    pub(super) fn names(&mut self) -> Parsed<Vec<Span>> {
        let mut names = vec![self.name()?];
        while self.eat(Token::Comma) {
            names.push(self.name()?);
        }
        Ok(names)
    }

    #[cold]
    pub(super) fn unexpected(&self, wanted: &str) -> Box<Problem> {
        let found = match self.token() {
            Token::Bad(message) => return problem(message, self.span()),
            Token::End => "the end of the code: is a closing bracket missing?",
            Token::Semicolon if self.current.start == self.current.end => "the end of the line",
            Token::String => "a string",
            _ => &format!("`{}`", self.spelling(self.span())),
        };
        problem(&format!("expected {wanted}, found {found}"), self.span())
    }

    /// Items between brackets. Commas separate them, or else semicolons. A `...` may stand for some: it is returned.
    pub(super) fn bracketed(
        &mut self,
        open: u8,
        separator: Token,
        item: &mut dyn FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<Option<Span>> {
        let (opening, closing) = match open {
            b'(' => ("`(`", "`,` or `)`"),
            b'[' => ("`[`", "`,` or `]`"),
            _ => ("`{`", "`,` or `}`"),
        };
        self.expect(Token::Open(open), opening)?;
        let in_header = std::mem::take(&mut self.in_header);
        let mut elided = None;
        loop {
            if open == b'{' {
                elided = self.eliding_comment().or(elided);
                if let Some(line) = self.elided_line() {
                    elided = Some(line);
                    continue;
                }
            }
            if self.eat(Token::Close(open)) {
                break;
            }
            if let Some(dots) = self.cut_off() {
                elided = Some(dots);
                break;
            }
            if self.token() == Token::Ellipsis
                && (self.ends_line() || matches!(self.peek().token, Token::Comma | Token::Close(_)))
            {
                elided = Some(self.advance());
                self.eat(separator);
                continue;
            }
            item(self)?;
            if self.token() != Token::Close(open) && self.cut_off().is_none() {
                self.expect(separator, if separator == Token::Comma { closing } else { "the end of the line" })?;
            }
        }
        self.in_header = in_header;
        Ok(elided)
    }

    /// Counts one more level of the tree. The caller restores `nesting`.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING || !meter::has_stack(self.nesting) {
            return Err(problem(
                &format!("this code is nested too deeply: the limit is {MAX_NESTING} levels"),
                self.span(),
            ));
        }
        Ok(())
    }

    pub(super) fn next_slot(&self) -> Slot {
        self.locals.len()
    }

    pub fn declare(&mut self, name: &'a str) -> Slot {
        let slot = self.next_slot();
        self.locals.push((name, self.visible.insert(name, slot)));
        slot
    }

    /// Declares a name, unless it is blank.
    pub(super) fn declare_at(&mut self, name: Span) -> Option<Slot> {
        Some(self.spelling(name)).filter(|name| *name != "_").map(|name| self.declare(name))
    }

    pub(super) fn is_in_this_block(&self, slot: Slot) -> bool {
        slot >= self.block_start
    }

    pub(super) fn resolve(&mut self, span: Span) -> Expr {
        let name = self.spelling(span);
        let kind = match self.visible.get(name) {
            _ if name == "_" => ExprKind::Blank,
            Some(&slot) => {
                if slot < self.function_start {
                    self.captures.push(slot);
                }
                ExprKind::Local(slot)
            }
            None => ExprKind::Name,
        };
        Expr { kind, span }
    }

    pub(super) fn label(&mut self) -> Parsed<Label> {
        let name = self.name()?;
        Ok(*self.labels.entry(self.spelling(name)).or_insert(name.start))
    }

    /// Starts a block, and returns what [`Self::close_scope`] needs.
    pub(super) fn open_scope(&mut self) -> (Slot, Slot) {
        let outer = (self.block_start, self.next_slot());
        self.hide_block();
        outer
    }

    /// From here on `:=` declares anew, as in a block that ends with the current one.
    pub(super) fn hide_block(&mut self) {
        self.block_start = self.next_slot();
    }

    pub(super) fn close_scope(&mut self, (outer_start, first): (Slot, Slot)) {
        for (name, hidden) in self.locals.drain(first..).rev() {
            match hidden {
                Some(slot) => self.visible.insert(name, slot),
                None => self.visible.remove(name),
            };
        }
        self.block_start = outer_start;
    }
}

pub(super) fn problem(message: &str, span: Span) -> Box<Problem> {
    Box::new(Problem { message: message.into(), span })
}
