//! Cuts a file into its declarations and loose pieces, reading little more than their names.

use std::rc::Rc;

use planlens_source::{SourceFile, Span};

use super::elision::is_elision;
use super::lexer::{Keyword, Token, line_end};
use super::literal::unquote;
use super::loose::Loose;
use super::parser::{Parsed, Parser};
use super::skip::statement_end;
use crate::{PieceKind, Problem};

/// The part of a file from one package clause to the next. Only a paste has more than one.
#[derive(Default)]
pub struct Outline {
    pub package: Option<Span>,
    pub imports: Vec<Import>,
    pub items: Vec<Item>,
    /// The kind of each piece, all of it, and the code to run.
    pub pieces: Vec<(PieceKind, Span, Span)>,
    pub problems: Vec<Problem>,
}

pub struct Import {
    pub alias: Option<Span>,
    pub path: Rc<str>,
}

pub struct Item {
    /// Several only for variables and constants.
    pub names: Vec<Span>,
    pub kind: ItemKind,
    /// The text to parse: a function from `func`, a type from its name, and values from after their names.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Function,
    Method { receiver: Span, by_pointer: bool },
    Type { generic: bool },
    Var,
    Const { iota: usize },
}

pub fn outline(file: &SourceFile) -> Vec<Outline> {
    let mut parser = Parser::new(file, Span::new(file.id, 0..file.text.len()));
    let (mut done, mut outline, mut loose) = (Vec::new(), Outline::default(), Loose::new(file));
    while parser.current.start < file.text.len() && !loose.is_exhausted() {
        let start = parser.current.start;
        let declared = match parser.token() {
            Token::Semicolon => {
                parser.advance();
                continue;
            }
            Token::End => {
                parser.seek(after_fence(&file.text, start));
                continue;
            }
            Token::Keyword(Keyword::Package) => parser.package_clause().map(|name| {
                if outline.package.is_some() || !outline.items.is_empty() || !outline.pieces.is_empty() {
                    done.push(std::mem::take(&mut outline));
                }
                outline.package = Some(name);
            }),
            Token::Keyword(Keyword::Import) => parser.group(&mut |parser| parser.import(&mut outline)),
            Token::Keyword(Keyword::Func) => parser.function_item(&mut outline),
            Token::Keyword(Keyword::Var) if loose.is_among_statements() => Err(parser.unexpected("")),
            Token::Keyword(keyword @ (Keyword::Type | Keyword::Var | Keyword::Const))
                if outline.package.is_some() || !is_sentence(file, start) =>
            {
                parser.items(keyword, &mut outline)
            }
            _ => Err(parser.unexpected("")),
        };
        match declared {
            Ok(()) => loose.interrupt(),
            Err(problem) => parser.seek(loose.read(start, *problem, &mut outline)),
        }
    }
    done.push(outline);
    done
}

/// Whether a line has only words, and is no declaration: "type checking fails for me".
fn is_sentence(file: &SourceFile, start: usize) -> bool {
    let line = start..line_end(&file.text, start);
    file.text[line.clone()].chars().all(|letter| letter.is_alphabetic() || " ,.'\r".contains(letter))
        && Parser::new(file, Span::new(file.id, line)).whole(Parser::terminated_statement).is_err()
}

/// Whether a function's body goes from `...` to the middle of a literal, so that it is only loose pieces.
fn quotes_a_literal(body: &str) -> bool {
    let mut lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_keyed = |line: &str| line.split_once(": ").is_some_and(|(key, _)| !key.contains([' ', '(', '/']));
    lines.next().is_some_and(|line| is_elision(line.trim_start_matches('/'))) && lines.next().is_some_and(is_keyed)
}

/// Skips the line of a Markdown fence, and the whole block if it names another language.
fn after_fence(text: &str, start: usize) -> usize {
    let end = line_end(text, start);
    match text[start..end].trim_start_matches('`').trim().to_ascii_lowercase().as_str() {
        "" | "go" | "golang" => end,
        _ => text[end..].find("```").map_or(text.len(), |length| line_end(text, end + length)),
    }
}

impl Parser<'_> {
    fn package_clause(&mut self) -> Parsed<Span> {
        self.advance();
        let name = self.name()?;
        if self.token() != Token::End {
            self.expect(Token::Semicolon, "the end of the line")?;
        }
        Ok(name)
    }

    /// After a keyword, one specification or several in parentheses.
    fn group(&mut self, spec: &mut dyn FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.advance();
        if self.token() == Token::Open(b'(') {
            self.bracketed(b'(', Token::Semicolon, spec).map(drop)
        } else {
            spec(self)
        }
    }

    fn import(&mut self, outline: &mut Outline) -> Parsed<()> {
        let alias = matches!(self.token(), Token::Name | Token::Dot).then(|| self.advance());
        let path = self.expect(Token::String, "an import path in quotes")?;
        let path = unquote(self.spelling(path)).unwrap_or_default();
        outline.imports.push(Import { alias, path: String::from_utf8_lossy(&path).into() });
        Ok(())
    }

    fn function_item(&mut self, outline: &mut Outline) -> Parsed<()> {
        let start = self.advance();
        let kind = self.receiver()?.map_or(ItemKind::Function, |receiver| ItemKind::Method {
            receiver: receiver.ty,
            by_pointer: receiver.by_pointer,
        });
        let names = vec![self.name()?];
        if !matches!(self.token(), Token::Open(b'(' | b'[')) {
            return Err(self.unexpected("`(`"));
        }
        let header_end = line_end(self.text, self.current.start);
        if outline.package.is_none() && quotes_a_literal(&self.text[header_end..]) {
            self.seek(header_end);
        } else {
            outline.items.push(Item { names, kind, span: self.skip_rest(start) });
        }
        Ok(())
    }

    fn items(&mut self, keyword: Keyword, outline: &mut Outline) -> Parsed<()> {
        let (mut iota, mut previous) = (0, self.span());
        self.group(&mut |parser| {
            let start = parser.span();
            let names = parser.names()?;
            let rest = parser.span_of(parser.previous_end..parser.previous_end);
            let (kind, span) = match keyword {
                Keyword::Type => (ItemKind::Type { generic: parser.starts_type_parameters() }, parser.skip_rest(start)),
                Keyword::Var => (ItemKind::Var, parser.skip_rest(rest)),
                _ if matches!(parser.token(), Token::Semicolon | Token::Close(_)) => {
                    (ItemKind::Const { iota }, previous)
                }
                _ => (ItemKind::Const { iota }, parser.skip_rest(rest)),
            };
            (iota, previous) = (iota + 1, span);
            outline.items.push(Item { names, kind, span });
            Ok(())
        })
    }

    /// Skips to the end of the declaration, and returns its span from `start`.
    fn skip_rest(&mut self, start: Span) -> Span {
        let end = statement_end(self.text, start.start as usize);
        self.current = super::lexer::Lexeme { token: Token::Name, start: end, end };
        self.advance();
        self.since(start)
    }
}
