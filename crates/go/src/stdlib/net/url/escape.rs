//! Percent-encoding.

use crate::stdlib::text::quoted;

/// A part of a URL, as the punctuation that needs no escape there.
#[derive(Clone, Copy, PartialEq)]
pub struct Part(&'static str);

impl Part {
    pub const QUERY: Self = Self("");
    pub const SEGMENT: Self = Self("$&+:=@");
    pub const PATH: Self = Self("$&+,/:;=@");
    pub const USER: Self = Self("$&+,;=");
    pub const FRAGMENT: Self = Self("$&+,/:;=?@!()*");
    pub const HOST: Self = Self("!$&'()*+,;=:[]<>\"");

    fn allows(self, byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || self.0.as_bytes().contains(&byte)
    }

    pub fn escape(self, text: &[u8]) -> String {
        let escape = |&byte: &u8| match byte {
            b' ' if self == Self::QUERY => "+".into(),
            _ if self.allows(byte) => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        text.iter().map(escape).collect()
    }

    pub fn unescape(self, text: &str) -> Result<Vec<u8>, String> {
        let (mut rest, mut plain) = (text.as_bytes(), Vec::new());
        while let Some(&byte) = rest.first() {
            let taken = &rest[..if byte == b'%' { rest.len().min(3) } else { 1 }];
            let digit = |at: usize| char::from(*taken.get(at)?).to_digit(16);
            plain.push(match byte {
                b'%' => (digit(1).zip(digit(2)).map(|(high, low)| (high << 4 | low) as u8))
                    .filter(|&meant| self != Self::HOST || meant == b'%' || !meant.is_ascii())
                    .ok_or_else(|| format!("invalid URL escape {}", quoted(taken)))?,
                b'+' if self == Self::QUERY => b' ',
                _ if self == Self::HOST && byte.is_ascii() && !self.allows(byte) => {
                    return Err(format!("invalid character {} in host name", quoted(taken)));
                }
                _ => byte,
            });
            rest = &rest[taken.len()..];
        }
        Ok(plain)
    }

    /// The spelling that the text came in, if that is a valid one for it.
    pub fn escape_as_written(self, text: &[u8], written: &str) -> String {
        let valid = written.bytes().all(|byte| self.allows(byte) || b"!$&'()*+,;=:@[]%".contains(&byte));
        if valid && self.unescape(written).is_ok_and(|meant| meant == text) {
            written.into()
        } else {
            self.escape(text)
        }
    }
}
