//! YAML exactly as Terraform lays it out, since the text itself is what a plan compares.

use planlens_value::{Kind, Value};

use crate::functions::{Outcome, string};
use crate::limits::Limit;

/// A quoted string breaks at the first space past this column.
const WIDTH: usize = 80;
const MAX_INLINE_KEY: usize = 128;

pub fn encode(value: &Value) -> Outcome {
    let mut writer = Writer::default();
    writer.node(value, None)?;
    writer.line(0);
    if value.items().is_none() && value.as_str().is_none() {
        writer.write("...\n");
    }
    Ok(string(&writer.text))
}

#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
    /// The line holds more than spaces and the indicators of nested blocks.
    has_content: bool,
}

impl Writer {
    /// `outer` is the indentation of the collection around it.
    fn node(&mut self, value: &Value, outer: Option<usize>) -> Result<(), Limit> {
        Limit::on_text(self.text.len())?;
        let indent = outer.map_or(0, |outer| outer + 2);
        match value.kind() {
            Kind::String(text) => self.string(text, indent.max(2), true),
            Kind::Map(_) | Kind::Object(_) if !value.elements().is_empty() => {
                return value.entries().try_for_each(|(key, child)| self.entry(key, child, indent));
            }
            _ if value.elements().is_empty() => self.word(&value.to_string()),
            _ => {
                // A list under a key is not indented.
                let indent = if self.has_content { outer.unwrap_or(0) } else { indent };
                for element in value.elements() {
                    self.indicator("-", indent);
                    self.node(element, Some(indent))?;
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, value: &Value, indent: usize) -> Result<(), Limit> {
        if key.len() > MAX_INLINE_KEY || key.contains(is_break) {
            self.indicator("?", indent);
            self.string(key, indent + 2, true);
            self.indicator(":", indent);
        } else {
            self.line(indent);
            self.string(key, indent + 2, false);
            self.write(":");
        }
        self.node(value, Some(indent))
    }

    fn string(&mut self, text: &str, indent: usize, may_break: bool) {
        let is_plain = text.chars().all(is_printable) && !text.contains(" \n") && !text.ends_with(' ');
        if text.contains('\n') && is_plain { self.block(text, indent) } else { self.quoted(text, indent, may_break) }
    }

    fn block(&mut self, text: &str, indent: usize) {
        let depth = if text.starts_with([' ', '\n']) { "2" } else { "" };
        let ending = match text.strip_suffix('\n') {
            None => "-",
            Some(rest) if rest.is_empty() || rest.ends_with('\n') => "+",
            Some(_) => "",
        };
        self.word(&format!("|{depth}{ending}\n"));
        for line in text.split_inclusive('\n') {
            self.line(if line == "\n" { 0 } else { indent });
            self.write(line);
        }
    }

    fn quoted(&mut self, text: &str, indent: usize, may_break: bool) {
        self.word("\"");
        for (at, c) in text.char_indices() {
            let is_inner = || at > 0 && at + 1 < text.len() && !text[..at].ends_with(' ');
            if c == ' ' && may_break && self.column > WIDTH && is_inner() {
                self.line(indent);
                self.write(if text[at + 1..].starts_with(' ') { "\\" } else { "" });
            } else {
                self.write(&escaped(c));
            }
        }
        self.write("\"");
    }

    fn indicator(&mut self, sign: &str, indent: usize) {
        self.line(indent);
        self.write(sign);
        self.has_content = false;
    }

    /// Moves to a column, on a new line if this one is taken.
    fn line(&mut self, indent: usize) {
        if self.has_content || self.column > indent {
            self.write("\n");
        }
        self.text.extend(std::iter::repeat_n(' ', indent - self.column));
        self.column = indent;
    }

    fn word(&mut self, text: &str) {
        if self.column > 0 && !self.text.ends_with(' ') {
            self.write(" ");
        }
        self.write(text);
    }

    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.has_content = !text.ends_with('\n');
        self.column = if self.has_content { self.column + text.chars().count() } else { 0 };
    }
}

fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && c != '\u{feff}'
}

fn escaped(c: char) -> String {
    const NAMED: [(char, char); 14] = [
        ('\0', '0'),
        ('\x07', 'a'),
        ('\x08', 'b'),
        ('\t', 't'),
        ('\n', 'n'),
        ('\x0b', 'v'),
        ('\x0c', 'f'),
        ('\r', 'r'),
        ('\x1b', 'e'),
        ('"', '"'),
        ('\\', '\\'),
        ('\u{85}', 'N'),
        ('\u{2028}', 'L'),
        ('\u{2029}', 'P'),
    ];
    match (NAMED.iter().find(|(named, _)| *named == c), u32::from(c)) {
        (Some((_, letter)), _) => format!("\\{letter}"),
        _ if is_printable(c) => c.to_string(),
        (_, code @ ..0x100) => format!("\\x{code:02X}"),
        (_, code @ ..0x10000) => format!("\\u{code:04X}"),
        (_, code) => format!("\\U{code:08X}"),
    }
}
