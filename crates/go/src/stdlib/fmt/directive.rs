//! Reads a format, and hands each argument to its verb.

use super::printer::Printer;
use crate::{Result, Type, Value, utf8};

/// Go refuses larger widths and precisions too.
const MAX_WIDTH: usize = 1_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Directive {
    pub verb: char,
    pub plus: bool,
    pub minus: bool,
    pub sharp: bool,
    pub space: bool,
    pub zero: bool,
    pub width: Option<usize>,
    pub precision: Option<usize>,
}

impl Directive {
    pub fn plain(verb: char) -> Self {
        Self { verb, ..Self::default() }
    }

    /// `%#v`
    pub fn is_go_syntax(self) -> bool {
        self.sharp && self.verb == 'v'
    }
}

struct Reader<'a> {
    format: &'a [u8],
    arguments: &'a [Value],
    next: usize,
    reordered: bool,
    bad_index: bool,
}

impl Printer<'_> {
    pub fn format(&mut self, format: &[u8], arguments: &[Value]) -> Result<()> {
        let mut reader = Reader { format, arguments, next: 0, reordered: false, bad_index: false };
        while let Some(at) = reader.format.iter().position(|&byte| byte == b'%') {
            self.out.extend(&reader.format[..at]);
            reader.format = &reader.format[at + 1..];
            let Some(directive) = self.directive(&mut reader)? else { break };
            match (directive.verb, arguments.get(reader.next)) {
                ('%', _) => self.write("%"),
                (verb, _) if std::mem::take(&mut reader.bad_index) => self.write(&format!("%!{verb}(BADINDEX)")),
                (verb, None) => self.write(&format!("%!{verb}(MISSING)")),
                (_, Some(argument)) => {
                    reader.next += 1;
                    self.argument(argument, directive)?;
                }
            }
        }
        self.out.extend(reader.format);
        let extra = if reader.reordered { &[] } else { &arguments[reader.next..] };
        for (index, argument) in extra.iter().enumerate() {
            self.write(if index == 0 { "%!(EXTRA " } else { ", " });
            self.typed_value(argument)?;
        }
        self.write(if extra.is_empty() { "" } else { ")" });
        Ok(())
    }

    fn directive(&mut self, reader: &mut Reader) -> Result<Option<Directive>> {
        let mut directive = Directive::default();
        while let Some(flag) = b"+-# 0".iter().find(|&&flag| reader.eat(flag)) {
            *match flag {
                b'+' => &mut directive.plus,
                b'-' => &mut directive.minus,
                b'#' => &mut directive.sharp,
                b' ' => &mut directive.space,
                _ => &mut directive.zero,
            } = true;
        }
        if let Some(width) = self.amount(reader, "%!(BADWIDTH)")? {
            directive.minus |= width < 0;
            directive.width = Some(width.unsigned_abs());
        }
        if reader.eat(b'.') {
            directive.precision = self.amount(reader, "%!(BADPREC)")?.unwrap_or(0).try_into().ok();
        }
        reader.index();
        let (verb, length) = utf8::decode(reader.format);
        reader.format = &reader.format[length..];
        self.write(if length == 0 { "%!(NOVERB)" } else { "" });
        self.go.allocate(directive.width.max(directive.precision).unwrap_or(0))?;
        Ok((length > 0).then_some(Directive { verb, zero: directive.zero && !directive.minus, ..directive }))
    }

    /// A width or a precision: digits, or `*` for the next argument.
    fn amount(&mut self, reader: &mut Reader, complaint: &str) -> Result<Option<isize>> {
        reader.index();
        if !reader.eat(b'*') {
            return Ok(reader.number().map(|number| number as isize));
        }
        let argument = reader.arguments.get(reader.next).map(Value::known).transpose()?;
        reader.next += usize::from(argument.is_some());
        let amount = argument
            .filter(|argument| argument.ty.kind().is_integer())
            .and_then(|argument| argument.to::<isize>().ok());
        let amount = amount.filter(|amount| amount.unsigned_abs() <= MAX_WIDTH);
        self.write(if amount.is_none() { complaint } else { "" });
        Ok(amount)
    }

    /// `type=value`
    pub fn typed_value(&mut self, value: &Value) -> Result<()> {
        if value.ty != Type::NIL {
            self.write(&format!("{}=", value.ty));
        }
        self.argument(value, Directive::plain('v'))
    }
}

impl Reader<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        self.format.strip_prefix(&[byte]).map(|rest| self.format = rest).is_some()
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.format.split_at(self.format.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.format = rest;
        str::from_utf8(digits).ok()?.parse().ok().filter(|&number| number <= MAX_WIDTH)
    }

    /// `[2]`
    fn index(&mut self) {
        if self.eat(b'[') {
            self.reordered = true;
            match (self.number().filter(|number| (1..=self.arguments.len()).contains(number)), self.eat(b']')) {
                (Some(number), true) => self.next = number - 1,
                _ => self.bad_index = true,
            }
        }
    }
}
