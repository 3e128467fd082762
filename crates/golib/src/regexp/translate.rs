//! Checks a pattern as Go does, and writes it in the part of the syntax that `regex-lite` shares.

use std::fmt::Write;

use super::{Error, Regexp};

const MAX_REPEAT: usize = 1000;

pub(super) struct Translator<'a> {
    pub rest: &'a str,
    pub regexp: Regexp,
    /// The groups that are open.
    groups: Vec<Atom>,
    /// What a repetition here would apply to.
    last: Option<Atom>,
}

#[derive(Clone, Copy)]
struct Atom {
    /// The most copies that counted repetitions make of any part of it.
    copies: usize,
    weight_before: usize,
}

pub(super) fn translate(source: &str) -> Result<Regexp, Error> {
    let regexp = Regexp { source: source.into(), names: vec![String::new()], weight: 1, ..Regexp::default() };
    let mut translator = Translator { rest: source, regexp, groups: Vec::new(), last: None };
    while !translator.rest.is_empty() {
        translator.item()?;
    }
    if !translator.groups.is_empty() {
        return Err(Error::Syntax("missing closing )", source.into()));
    }
    Ok(translator.regexp)
}

impl<'a> Translator<'a> {
    pub fn next(&mut self) -> Option<char> {
        let mut runes = self.rest.chars();
        let rune = runes.next();
        self.rest = runes.as_str();
        rune
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// An error about what has been read since `start` was the rest.
    pub fn error(&self, reason: &'static str, start: &str) -> Error {
        Error::Syntax(reason, start[..start.len() - self.rest.len()].into())
    }

    pub fn write(&mut self, text: &str) {
        self.regexp.translated.push_str(text);
    }

    pub fn write_literal(&mut self, rune: char) {
        if rune.is_ascii() && !rune.is_ascii_alphanumeric() {
            let _ = write!(self.regexp.translated, r"\x{:02x}", rune as u32);
        } else {
            self.regexp.translated.push(rune);
        }
    }

    fn here(&self) -> Atom {
        Atom { copies: 1, weight_before: self.regexp.weight }
    }

    fn begin_atom(&mut self) {
        self.last = Some(self.here());
        self.regexp.weight = self.regexp.weight.saturating_add(1);
    }

    fn item(&mut self) -> Result<(), Error> {
        let start = self.rest;
        if let Some(counts) = self.repetition() {
            return self.repeat(start, counts);
        }
        if self.eat("(") {
            return self.open_group(start);
        }
        if self.eat(")") {
            let group = self.groups.pop().ok_or_else(|| Error::Syntax("unexpected )", self.regexp.source.clone()))?;
            self.write(")");
            self.repeated(group);
        } else if self.eat("|") {
            self.write("|");
            self.last = None;
        } else if self.eat(r"\Q") {
            let (literal, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            self.rest = rest;
            for rune in literal.chars() {
                self.begin_atom();
                self.write_literal(rune);
            }
        } else {
            self.begin_atom();
            self.atom()?;
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<(), Error> {
        if let Some(same) = [".", "^", "$", r"\A", r"\z", r"\b", r"\B"].into_iter().find(|same| self.eat(same)) {
            self.write(same);
        } else if self.rest.starts_with('[') {
            self.bracketed_class()?;
        } else if let Some(class) = self.escaped_class()? {
            self.write_class(class, false);
        } else {
            let rune = self.literal()?;
            self.write_literal(rune);
        }
        Ok(())
    }

    pub fn literal(&mut self) -> Result<char, Error> {
        let start = self.rest;
        if !self.eat("\\") {
            return Ok(self.next().unwrap_or_default());
        }
        let is_octal = |digit: char| digit.is_digit(8);
        let rune = match self.next() {
            None => return Err(Error::Syntax("trailing backslash at end of expression", String::new())),
            Some(digit @ '0'..='7') if digit == '0' || self.rest.starts_with(is_octal) => {
                let length = start[1..].chars().take(3).take_while(|&digit| is_octal(digit)).count();
                self.rest = &start[1 + length..];
                u32::from_str_radix(&start[1..=length], 8).ok().and_then(char::from_u32)
            }
            Some('x') => self.hexadecimal(),
            Some(rune) if rune.is_ascii() && !rune.is_alphanumeric() => Some(rune),
            Some(rune) => "abtnvfr".find(rune).filter(|_| rune != 'b').map(|at| char::from(7 + at as u8)),
        };
        rune.ok_or_else(|| self.error("invalid escape sequence", start))
    }

    fn hexadecimal(&mut self) -> Option<char> {
        let code = if self.eat("{") {
            let mut code = self.next()?.to_digit(16)?;
            while !self.eat("}") {
                code = Some(code * 16 + self.next()?.to_digit(16)?).filter(|&code| code <= char::MAX as u32)?;
            }
            code
        } else {
            let (high, low) = (self.next()?, self.next()?);
            high.to_digit(16)? * 16 + low.to_digit(16)?
        };
        // No text holds a surrogate, so any rune that matches nothing will do.
        Some(char::from_u32(code).unwrap_or(char::MAX))
    }

    /// Reads an operator, and gives its least and greatest count. A brace that starts none is a literal.
    fn repetition(&mut self) -> Option<(usize, Option<usize>)> {
        let count = |digits: &str| {
            let canonical = digits == "0" || digits.starts_with(|digit| ('1'..='9').contains(&digit));
            (canonical && digits.bytes().all(|digit| digit.is_ascii_digit())).then(|| digits.parse().unwrap_or(!0))
        };
        let (length, counts) = match self.rest.bytes().next()? {
            b'*' => (1, (0, None)),
            b'+' => (1, (1, None)),
            b'?' => (1, (0, Some(1))),
            b'{' => {
                let length = self.rest[1..].find(|rune: char| !rune.is_ascii_digit() && rune != ',')?;
                let inner = self.rest.get(1..length + 2)?.strip_suffix('}')?;
                let (least, most) = inner.split_once(',').unwrap_or((inner, inner));
                (length + 2, (count(least)?, if most.is_empty() { None } else { Some(count(most)?) }))
            }
            _ => return None,
        };
        self.rest = &self.rest[length..];
        Some(counts)
    }

    fn repeat(&mut self, start: &'a str, (least, most): (usize, Option<usize>)) -> Result<(), Error> {
        let count = most.unwrap_or(least);
        if count > MAX_REPEAT || least > count {
            return Err(self.error("invalid repeat count", start));
        }
        let lazy = if self.eat("?") { "?" } else { "" };
        let atom = self.last.ok_or_else(|| self.error("missing argument to repetition operator", start))?;
        let copies = if count == 0 && most.is_some() { 1 } else { atom.copies * count.max(1) };
        if copies > MAX_REPEAT {
            return Err(self.error("invalid repeat count", start));
        }
        if self.repetition().is_some() {
            self.eat("?");
            return Err(self.error("invalid nested repetition operator", start));
        }
        let own_weight = (self.regexp.weight - atom.weight_before).saturating_mul(count.max(1));
        self.regexp.weight = atom.weight_before.saturating_add(own_weight);
        let most = most.map(|most| most.to_string()).unwrap_or_default();
        self.write(&format!("{{{least},{most}}}{lazy}"));
        self.repeated(Atom { copies, ..atom });
        Ok(())
    }

    fn repeated(&mut self, atom: Atom) {
        self.last = Some(atom);
        if let Some(group) = self.groups.last_mut() {
            group.copies = group.copies.max(atom.copies);
        }
    }

    fn open_group(&mut self, start: &'a str) -> Result<(), Error> {
        let group = self.here();
        if self.rest.len() > 2 && (self.eat("?<") || self.eat("?P<")) {
            let (name, rest) = self.rest.split_once('>').unwrap_or_default();
            self.rest = rest;
            if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                return Err(self.error("invalid named capture", start));
            }
            self.capture(name);
        } else if self.eat("?") {
            if !self.flags(start)? {
                return Ok(());
            }
        } else {
            self.capture("");
        }
        self.groups.push(group);
        self.last = None;
        Ok(())
    }

    fn capture(&mut self, name: &str) {
        self.regexp.names.push(name.into());
        self.write("(");
    }

    /// Reads `i-s)` or `i-s:`, and tells whether a group opens.
    fn flags(&mut self, start: &'a str) -> Result<bool, Error> {
        let (mut set, mut cleared, mut clearing) = (String::new(), String::new(), false);
        let opens = loop {
            match self.next() {
                Some(flag @ ('i' | 'm' | 's' | 'U')) => {
                    set.retain(|other| other != flag);
                    cleared.retain(|other| other != flag);
                    if clearing { &mut cleared } else { &mut set }.push(flag);
                }
                Some('-') if !clearing => clearing = true,
                Some(end @ (':' | ')')) if !clearing || !cleared.is_empty() => break end == ':',
                _ => return Err(self.error("invalid or unsupported Perl syntax", start)),
            }
        };
        self.regexp.ignores_case |= set.contains('i');
        if opens || clearing || !set.is_empty() {
            let (minus, end) = (if clearing { "-" } else { "" }, if opens { ':' } else { ')' });
            self.write(&format!("(?{set}{minus}{cleared}{end}"));
        }
        Ok(opens)
    }
}
