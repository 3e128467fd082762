//! Quoted strings and heredocs. A template is read as a flat list of pieces, trimmed, and then nested.

use std::rc::Rc;

use planlens_value::{Value, normalize};

use super::parser::{Parsed, Parser};
use super::{Expr, ExprKind, For, Iteration};

const INVALID_DIRECTIVE: &str = "Invalid template directive";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending<'a> {
    Quote,
    Heredoc { marker: &'a str, is_indented: bool },
    EndOfText,
}

enum Piece {
    /// Never more than one line.
    Text(String),
    Value(Expr),
    If(Expr),
    For(Iteration),
    Closing(Closing),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    Else,
    EndIf,
    EndFor,
}

impl Parser<'_> {
    pub fn quoted(&mut self) -> Parsed<Expr> {
        let start = self.at;
        self.advance(1);
        let mut plain = 0;
        while !matches!(self.byte(plain), None | Some(b'"' | b'\\' | b'$' | b'%' | b'\n')) {
            plain += 1;
        }
        if self.byte(plain) != Some(b'"') {
            return self.template(start, Ending::Quote);
        }
        let text = normalize(self.take(plain));
        self.advance(1);
        Ok(Expr::literal(Value::string(text), self.span(start)))
    }

    pub fn heredoc(&mut self) -> Parsed<Expr> {
        const TITLE: &str = "Invalid heredoc";
        let start = self.at;
        self.advance(2);
        let is_indented = self.eat("-");
        let marker = self.identifier().ok_or_else(|| self.expected(TITLE, "a marker such as `EOT`"))?;
        let line = self.rest().split_inclusive('\n').next().filter(|line| line.trim().is_empty());
        let line = line.ok_or_else(|| self.error(TITLE, "A heredoc's text starts on the next line.", start))?;
        self.advance(line.len());
        self.template(start, Ending::Heredoc { marker, is_indented })
    }

    pub fn template(&mut self, start: usize, ending: Ending) -> Parsed<Expr> {
        let mut pieces = self.pieces(start, ending)?;
        if let [Piece::Value(only)] = &pieces[..] {
            return Ok(self.expr(only.kind.clone(), start));
        }
        if let Ending::Heredoc { is_indented: true, .. } = ending {
            remove_indentation(&mut pieces);
        }
        self.parts(&mut pieces.into_iter(), start, &[None]).map(|(template, _)| template)
    }

    fn pieces(&mut self, start: usize, ending: Ending) -> Parsed<Vec<Piece>> {
        let mut pieces = Vec::new();
        let (mut starts_line, mut trims_next) = (true, false);
        loop {
            let rest = self.rest();
            let closing_length = match ending {
                Ending::Quote => rest.starts_with('"').then_some(1),
                Ending::EndOfText => rest.is_empty().then_some(0),
                Ending::Heredoc { marker, .. } if starts_line => {
                    rest.lines().next().filter(|line| line.trim() == marker).map(str::len)
                }
                Ending::Heredoc { .. } => None,
            };
            if let Some(length) = closing_length {
                self.advance(length);
                return Ok(pieces);
            }
            if rest.is_empty() || ending == Ending::Quote && rest.starts_with('\n') {
                let detail = "This string is not closed. Only a heredoc can span lines, and it ends at its marker.";
                return Err(self.error("Unterminated template string", detail, start));
            }
            if rest.starts_with("${") || rest.starts_with("%{") {
                let trims_previous = rest[2..].starts_with('~');
                if let Some(Piece::Text(previous)) = pieces.last_mut().filter(|_| trims_previous) {
                    previous.truncate(previous.trim_end().len());
                }
                self.advance(2 + usize::from(trims_previous));
                let piece;
                (piece, trims_next) = self.nested(true, |parser| parser.sequence(rest.starts_with('%')))?;
                pieces.push(piece);
                starts_line = false;
            } else {
                let text = self.literal_text(ending == Ending::Quote)?;
                starts_line = text.ends_with('\n');
                pieces.push(Piece::Text(if trims_next { text.trim_start().to_owned() } else { text }));
                trims_next = false;
            }
        }
    }

    /// The inside of `${ }` or `%{ }`, and whether it trims the text that follows.
    fn sequence(&mut self, is_directive: bool) -> Parsed<(Piece, bool)> {
        let piece = match () {
            () if !is_directive => Piece::Value(self.expression()?),
            () if self.keyword("if") => Piece::If(self.expression()?),
            () if self.keyword("for") => Piece::For(self.iteration()?),
            () if self.keyword("else") => Piece::Closing(Closing::Else),
            () if self.keyword("endif") => Piece::Closing(Closing::EndIf),
            () if self.keyword("endfor") => Piece::Closing(Closing::EndFor),
            () => return Err(self.expected(INVALID_DIRECTIVE, "`if`, `else`, `endif`, `for` or `endfor`")),
        };
        let trims = self.eat("~");
        self.expect("}", "Unclosed template interpolation sequence")?;
        Ok((piece, trims))
    }

    /// Up to the next sequence, or the end of the line or the string.
    fn literal_text(&mut self, is_quoted: bool) -> Parsed<String> {
        let mut text = String::new();
        loop {
            match self.rest().as_bytes() {
                [] | [b'$' | b'%', b'{', ..] => return Ok(text),
                [b'"' | b'\n', ..] if is_quoted => return Ok(text),
                [b'\n', ..] => return Ok(text + self.take(1)),
                [b'\\', ..] if is_quoted => text.push(self.escape()?),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => text.push_str(&self.take(3)[1..]),
                _ => text.push_str(self.take(self.rest().ceil_char_boundary(1))),
            }
        }
    }

    fn escape(&mut self) -> Parsed<char> {
        let (start, rest) = (self.at, self.rest());
        let code = |length| {
            let digits = rest.get(2..length).filter(|digits: &&str| !digits.starts_with('+'))?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, length))
        };
        let found = match rest.as_bytes().get(1) {
            Some(b'n') => Some(('\n', 2)),
            Some(b'r') => Some(('\r', 2)),
            Some(b't') => Some(('\t', 2)),
            Some(byte @ (b'"' | b'\\')) => Some((char::from(*byte), 2)),
            Some(b'u') => code(6),
            Some(b'U') => code(10),
            _ => None,
        };
        self.advance(found.map_or(1, |(_, length)| length));
        let detail = r#"The escapes are \n, \r, \t, \", \\, \uNNNN and \UNNNNNNNN. Write \\ for a backslash."#;
        found.map(|(c, _)| c).ok_or_else(|| self.error("Invalid escape sequence", detail, start))
    }

    /// A template of the pieces up to the next closing directive, which must be one of `closings`.
    fn parts(
        &mut self,
        pieces: &mut std::vec::IntoIter<Piece>,
        start: usize,
        closings: &[Option<Closing>],
    ) -> Parsed<(Expr, Option<Closing>)> {
        let span = self.span(start);
        let literal = |text: &str| Expr::literal(Value::string(normalize(text)), span);
        let (mut parts, mut text) = (Vec::new(), String::new());
        let closing = loop {
            let part = match pieces.next() {
                None => break None,
                Some(Piece::Closing(closing)) => break Some(closing),
                Some(Piece::Text(more)) => {
                    text.push_str(&more);
                    continue;
                }
                Some(Piece::Value(expr)) => expr,
                Some(Piece::If(condition)) => {
                    let mut branch = |closings| self.deeper(|parser| parser.parts(pieces, start, closings));
                    let (when_true, closing) = branch(&[Some(Closing::Else), Some(Closing::EndIf)][..])?;
                    let when_false = match closing {
                        Some(Closing::Else) => branch(&[Some(Closing::EndIf)])?.0,
                        _ => literal(""),
                    };
                    Expr { kind: ExprKind::Conditional(Rc::new([condition, when_true, when_false])), span }
                }
                Some(Piece::For(source)) => {
                    let (value, _) = self.deeper(|parser| parser.parts(pieces, start, &[Some(Closing::EndFor)]))?;
                    let each = For { source, key: None, value, groups: false, filter: None };
                    Expr { kind: ExprKind::Repeat(Rc::new(each)), span }
                }
            };
            parts.extend([literal(&std::mem::take(&mut text)), part]);
        };
        if !closings.contains(&closing) {
            let detail = "Each `%{ if }` needs one `%{ endif }`, and each `%{ for }` one `%{ endfor }`.";
            return Err(self.error(INVALID_DIRECTIVE, detail, start));
        }
        if parts.is_empty() {
            return Ok((literal(&text), closing));
        }
        parts.push(literal(&text));
        parts.retain(|part| part.as_str() != Some(""));
        Ok((Expr { kind: ExprKind::Template(parts.into()), span }, closing))
    }
}

/// Takes from every line the indentation of the least indented one. Blank lines do not count, and stay as they are.
fn remove_indentation(pieces: &mut [Piece]) {
    let (mut least, mut starts_line, mut lines) = (usize::MAX, true, Vec::new());
    for piece in pieces {
        let is_first = std::mem::replace(&mut starts_line, matches!(piece, Piece::Text(text) if text.ends_with('\n')));
        match piece {
            _ if !is_first => {}
            Piece::Text(text) if starts_line && text.trim().is_empty() => {}
            Piece::Text(text) => {
                least = least.min(text.chars().take_while(|c| c.is_whitespace()).count());
                lines.push(text);
            }
            _ => least = 0,
        }
    }
    for line in lines {
        *line = line.chars().skip(least).collect();
    }
}
