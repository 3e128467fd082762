//! Reading JSON.

use super::{Content, Error, MAX_DEPTH, Node};

pub fn parse(text: &[u8]) -> Result<Node<'_>, Error> {
    let mut parser = Parser { text, at: 0 };
    let node = parser.node(0)?;
    parser.peek_token().map_or(Ok(node), |_| Err(parser.unexpected("after top-level value")))
}

/// The first of a stream of values, and the count of bytes up to its end.
pub fn parse_first(text: &[u8]) -> Result<(Node<'_>, usize), Error> {
    let mut parser = Parser { text, at: 0 };
    Ok((parser.node(0)?, parser.at))
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn eat(&mut self, any_of: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| any_of.contains(&byte));
        self.at += usize::from(found);
        found
    }

    fn peek_token(&mut self) -> Option<u8> {
        while self.eat(b" \t\r\n") {}
        self.peek()
    }

    fn eat_token(&mut self, token: u8) -> bool {
        self.peek_token();
        self.eat(&[token])
    }

    fn unexpected(&self, context: &str) -> Error {
        self.peek().map_or(Error::Ended(None), |byte| Error::Invalid(byte, self.at + 1, context.into()))
    }

    fn unexpected_in_literal(&self, context: &str) -> Error {
        self.peek().map_or_else(|| Error::Ended(Some(context.into())), |_| self.unexpected(context))
    }

    fn node(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        let (first, start) = (self.peek_token(), self.at);
        let content = match first {
            _ if depth > MAX_DEPTH => return Err(Error::TooDeep),
            Some(b'{') => self.object(depth)?,
            Some(b'[') => self.array(depth)?,
            Some(b'"') => Content::String(self.string()?),
            Some(b'-' | b'0'..=b'9') => self.number()?,
            Some(b't') => self.word("true", Content::Bool(true))?,
            Some(b'f') => self.word("false", Content::Bool(false))?,
            Some(b'n') => self.word("null", Content::Null)?,
            _ => return Err(self.unexpected("looking for beginning of value")),
        };
        Ok(Node { text: &self.text[start..self.at], content })
    }

    fn object(&mut self, depth: usize) -> Result<Content<'a>, Error> {
        self.at += 1;
        let mut members = Vec::new();
        while !self.eat_token(b'}') {
            if !members.is_empty() && !self.eat_token(b',') {
                return Err(self.unexpected("after object key:value pair"));
            }
            if self.peek_token() != Some(b'"') {
                return Err(self.unexpected("looking for beginning of object key string"));
            }
            let key = self.string()?;
            if !self.eat_token(b':') {
                return Err(self.unexpected("after object key"));
            }
            members.push((key, self.node(depth + 1)?));
        }
        Ok(Content::Object(members))
    }

    fn array(&mut self, depth: usize) -> Result<Content<'a>, Error> {
        self.at += 1;
        let mut elements = Vec::new();
        while !self.eat_token(b']') {
            if !elements.is_empty() && !self.eat_token(b',') {
                return Err(self.unexpected("after array element"));
            }
            elements.push(self.node(depth + 1)?);
        }
        Ok(Content::Array(elements))
    }

    fn word(&mut self, word: &str, content: Content<'a>) -> Result<Content<'a>, Error> {
        match word.chars().find(|&letter| !self.eat(&[letter as u8])) {
            Some(letter) => Err(self.unexpected_in_literal(&format!("in literal {word} (expecting '{letter}')"))),
            None => Ok(content),
        }
    }

    fn number(&mut self) -> Result<Content<'a>, Error> {
        let start = self.at;
        self.eat(b"-");
        if !self.eat(b"0") {
            self.digits("in numeric literal")?;
        }
        if self.eat(b".") {
            self.digits("after decimal point in numeric literal")?;
        }
        if self.eat(b"eE") {
            self.eat(b"+-");
            self.digits("in exponent of numeric literal")?;
        }
        Ok(Content::Number(str::from_utf8(&self.text[start..self.at]).unwrap_or_default()))
    }

    fn digits(&mut self, context: &str) -> Result<(), Error> {
        let start = self.at;
        while self.eat(b"0123456789") {}
        if self.at == start { Err(self.unexpected_in_literal(context)) } else { Ok(()) }
    }

    /// Each invalid byte and each lone surrogate becomes U+FFFD.
    fn string(&mut self) -> Result<String, Error> {
        self.at += 1;
        let (mut content, mut units) = (String::new(), Vec::new());
        loop {
            if self.text[self.at..].starts_with(br"\u") {
                self.at += 2;
                units.push(self.code_unit()?);
                continue;
            }
            content.extend(char::decode_utf16(units.drain(..)).map(|rune| rune.unwrap_or(char::REPLACEMENT_CHARACTER)));
            let rest = &self.text[self.at..];
            let plain = rest.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count();
            if plain > 0 {
                for chunk in rest[..plain].utf8_chunks() {
                    content += chunk.valid();
                    content.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
                }
                self.at += plain;
            } else if self.eat(b"\"") {
                return Ok(content);
            } else if self.eat(b"\\") {
                let escape = ESCAPES.iter().find(|(letter, _)| self.eat(&[*letter as u8]));
                content.push(escape.ok_or_else(|| self.unexpected_in_literal("in string escape code"))?.1);
            } else {
                return Err(self.unexpected("in string literal"));
            }
        }
    }

    fn code_unit(&mut self) -> Result<u16, Error> {
        (0..4).try_fold(0, |unit, _| {
            let digit = self.peek().and_then(|digit| char::from(digit).to_digit(16));
            let digit = digit.ok_or_else(|| self.unexpected_in_literal(r"in \u hexadecimal character escape"))?;
            self.at += 1;
            Ok(unit << 4 | digit as u16)
        })
    }
}

/// Each letter that may follow a backslash, and what it stands for. The last is read but never written.
pub(super) const ESCAPES: [(char, char); 8] =
    [('"', '"'), ('\\', '\\'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'), ('t', '\t'), ('/', '/')];
