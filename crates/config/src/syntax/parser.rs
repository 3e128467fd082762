//! The cursor that reads native syntax, and bodies. There are no tokens: what a character means depends on where it is.

use planlens_engine::Diagnostic;
use planlens_source::{SourceFile, Span};
use planlens_value::{Str, Type, quote};
use rustc_hash::FxHashSet;

use super::template::Ending;
use super::{Attribute, Block, Body, Expr};
use crate::limits::{MAX_NESTING, nested_too_deeply};

/// The first error ends the parse.
pub type Parsed<T> = Result<T, Box<Diagnostic>>;

pub fn parse_body(file: &SourceFile) -> Parsed<Body> {
    let span = Span::new(file.id, 0..file.text.len());
    let mut parser = Parser::new(&file.text, span);
    let body = parser.items(Body { span, ..Body::default() })?;
    match parser.peek() {
        None => Ok(body),
        Some(_) => Err(parser.expected("Argument or block definition required", "an argument or a block")),
    }
}

/// `span` is where the text came from.
pub fn parse_expression(text: &str, span: Span) -> Parsed<Expr> {
    let mut parser = Parser::new(text, span);
    let expr = parser.nested(true, Parser::expression)?;
    match parser.skip_lines() {
        None => Ok(expr),
        Some(_) => Err(parser.expected("Extra characters after expression", "the end of the expression")),
    }
}

pub fn parse_template(text: &str, span: Span) -> Parsed<Expr> {
    Parser::new(text, span).template(0, Ending::EndOfText)
}

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier_length(text) == text.len()
}

fn identifier_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut ascii = 0;
    while let Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-') = bytes.get(ascii) {
        ascii += 1;
    }
    if bytes.get(ascii).is_none_or(u8::is_ascii) {
        return if matches!(bytes, [b'0'..=b'9' | b'-', ..]) { 0 } else { ascii };
    }
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return 0;
    }
    let continues = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '\u{300}'..='\u{36f}');
    text.find(|c| !continues(c)).unwrap_or(text.len())
}

pub struct Parser<'a> {
    text: &'a str,
    pub at: usize,
    /// Where the last thing that was read ends.
    end: usize,
    origin: Span,
    /// Within brackets, a line break is only space.
    multiline: bool,
    depth: usize,
    /// That of the last constant object, which the next is likely to share.
    pub object_type: Type,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, origin: Span) -> Self {
        Self { text, at: 0, end: 0, origin, multiline: false, depth: 0, object_type: Type::Dynamic }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The byte this far ahead.
    #[inline(always)]
    pub fn byte(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        self.end = self.at;
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        self.advance(bytes);
        &self.text[self.at - bytes..self.at]
    }

    /// The next byte, after any space and comments.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte(0)? {
                b' ' | b'\t' | b'\r' => self.at += 1,
                b'\n' if self.multiline => self.at += 1,
                b'#' | b'/' if self.skip_comment() => {}
                byte => return Some(byte),
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self) -> bool {
        let rest = self.rest();
        let length = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(0, |length| length + 4),
            _ => 0,
        };
        self.at += length;
        length > 0
    }

    /// Where the next thing starts.
    pub fn start(&mut self) -> usize {
        self.peek();
        self.at
    }

    /// Like [`Self::peek`], but a line break is only space.
    pub fn skip_lines(&mut self) -> Option<u8> {
        loop {
            match self.peek() {
                Some(b'\n') => self.at += 1,
                next => return next,
            }
        }
    }

    pub fn sees(&mut self, symbol: &str) -> bool {
        self.peek().as_ref() == symbol.as_bytes().first() && (symbol.len() == 1 || self.rest().starts_with(symbol))
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.sees(symbol);
        if is_next {
            self.advance(symbol.len());
        }
        is_next
    }

    pub fn expect(&mut self, symbol: &str, title: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(title, &format!("`{symbol}`"))) }
    }

    pub fn identifier(&mut self) -> Option<&'a str> {
        self.peek();
        let length = identifier_length(self.rest());
        (length > 0).then(|| self.take(length))
    }

    /// A name that `=` follows, as in most keys of an object.
    pub fn bare_key(&mut self) -> Option<&'a str> {
        let length = identifier_length(self.rest());
        let mut ahead = length;
        while self.byte(ahead) == Some(b' ') {
            ahead += 1;
        }
        (length > 0 && self.byte(ahead) == Some(b'=') && self.byte(ahead + 1) != Some(b'=')).then(|| self.take(length))
    }

    pub fn name(&mut self, title: &str) -> Parsed<Str> {
        self.identifier().map(Str::from).ok_or_else(|| self.expected(title, "a name"))
    }

    pub fn keyword(&mut self, word: &str) -> bool {
        self.sees(word) && identifier_length(self.rest()) == word.len() && self.eat(word)
    }

    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.end.max(start)]
    }

    /// From `start` to the end of the last thing read. Text that was decoded from a string has no finer place than that.
    pub fn span(&self, start: usize) -> Span {
        let Span { file, start: offset, end } = self.origin;
        match (end - offset) as usize == self.text.len() {
            true => Span { file, start: offset + start as u32, end: offset + self.end.max(start) as u32 },
            false => self.origin,
        }
    }

    /// Reads one level deeper.
    pub fn nested<T>(&mut self, multiline: bool, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > MAX_NESTING {
            return Err(Box::new(nested_too_deeply(self.span(self.at))));
        }
        let outer = std::mem::replace(&mut self.multiline, multiline);
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        self.multiline = outer;
        result
    }

    /// Reads one level deeper, with no bracket to change what a line break means.
    pub fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.nested(self.multiline, read)
    }

    pub fn error(&self, title: &str, detail: &str, start: usize) -> Box<Diagnostic> {
        Box::new(Diagnostic::unusable(title, detail).at(self.span(start)))
    }

    /// An error at the next character. One that is wrong wherever it stands is named as the cause.
    pub fn expected(&mut self, title: &str, wanted: &str) -> Box<Diagnostic> {
        let start = self.start();
        let next = self.rest().chars().next();
        let [is_comment, is_fence] = ["/*", "```"].map(|mark| self.rest().starts_with(mark));
        self.advance(next.map_or(0, char::len_utf8));
        let (title, detail) = match next {
            _ if is_comment => ("Unterminated comment", "This comment has no closing `*/`.".to_owned()),
            _ if is_fence => ("Invalid character", "This line is a Markdown fence. Remove it.".to_owned()),
            Some('“' | '”' | '„' | '‘' | '’') => (
                "Invalid character",
                "This is a curly quote, as chat and word processors write them. Use a straight \" instead.".to_owned(),
            ),
            Some('\'' | '`') => ("Invalid character", "Strings go between double quotes.".to_owned()),
            Some(';') => ("Invalid character", "Put each argument on its own line, with no semicolon.".to_owned()),
            Some(c) if !c.is_ascii() && !c.is_alphanumeric() || c.is_control() && c != '\n' => (
                "Invalid character",
                format!("U+{:04X} cannot stand outside a string. It may be invisible: retype this part.", u32::from(c)),
            ),
            Some('\n') => (title, format!("Expected {wanted} before the end of the line.")),
            Some(_) => (title, format!("Expected {wanted} here.")),
            None => (title, format!("Expected {wanted} before the end of the text.")),
        };
        self.error(title, &detail, start)
    }

    /// Arguments and blocks, for as long as there are any.
    fn items(&mut self, mut body: Body) -> Parsed<Body> {
        let mut names = FxHashSet::default();
        loop {
            self.skip_lines();
            let start = self.at;
            let Some(name) = self.identifier() else { return Ok(body) };
            let name_span = self.span(start);
            let title = if self.eat("=") {
                if !names.insert(name) {
                    let detail = format!("The argument {} is set twice in this block.", quote(name));
                    return Err(self.error("Attribute redefined", &detail, start));
                }
                body.attributes.push(Attribute::new(name, name_span, self.expression()?));
                "Missing newline after argument"
            } else {
                body.blocks.push(self.block(name, start)?);
                "Missing newline after block definition"
            };
            if !matches!(self.peek(), None | Some(b'\n')) {
                return Err(self.expected(title, "a new line"));
            }
        }
    }

    fn block(&mut self, kind: &str, start: usize) -> Parsed<Block> {
        let mut labels = Vec::new();
        while !self.sees("{") {
            labels.push(self.label()?);
        }
        let header = self.span(start);
        let open = self.at;
        self.advance(1);
        let mut body = self.nested(false, |parser| match parser.peek() {
            None | Some(b'\n' | b'}') => parser.items(Body::default()),
            Some(_) => parser.one_line_body(),
        })?;
        if self.peek().is_none() {
            let detail = "The file ends before this block's closing brace.";
            return Err(Box::new(Diagnostic::unusable("Unclosed configuration block", detail).at(header)));
        }
        if !self.eat("}") {
            return Err(self.expected("Argument or block definition required", "an argument, a block or `}`"));
        }
        body.span = self.span(open);
        Ok(Block { kind: kind.into(), labels, header, body })
    }

    fn label(&mut self) -> Parsed<Str> {
        let start = self.start();
        if self.sees("\"") {
            let label = self.quoted()?.as_str().map(Str::from);
            return label.ok_or_else(|| self.error("Invalid string literal", "A label cannot be a template.", start));
        }
        let wanted = "`=` to set an argument, or `{` to open a block,";
        self.identifier().map(Str::from).ok_or_else(|| self.expected("Invalid block definition", wanted))
    }

    fn one_line_body(&mut self) -> Parsed<Body> {
        const TITLE: &str = "Invalid single-argument block definition";
        let start = self.at;
        let name = self.name(TITLE)?;
        let name_span = self.span(start);
        self.expect("=", TITLE)?;
        let attributes = vec![Attribute::new(&name, name_span, self.expression()?)];
        match self.sees("}") {
            true => Ok(Body { attributes, ..Body::default() }),
            false => Err(self.expected(TITLE, "`}`, since a block that starts on one line holds one argument,")),
        }
    }
}
