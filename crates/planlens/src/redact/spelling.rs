//! The ways in which a text can be written without looking like itself.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// Reads one escape at the start of a text, as its bytes and its length.
type Escape = fn(&[u8]) -> Option<(Vec<u8>, usize)>;

/// The order in which escapes come off: a string literal's, those of JSON within it, and a URL's.
pub const LAYERS: [Escape; 3] = [literal_escape, literal_escape, percent_escape];

/// A text with one layer of escapes taken off.
pub struct Unescaped {
    pub bytes: Vec<u8>,
    /// Where each escape ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

impl Unescaped {
    /// None if there is no such escape in the text.
    pub fn new(text: &[u8], escape: Escape) -> Option<Self> {
        let (mut bytes, mut ends, mut done) = (Vec::new(), Vec::new(), 0);
        for at in memchr::memchr3_iter(b'\\', b'$', b'%', text) {
            if let Some((meaning, length)) = (at >= done).then(|| escape(&text[at..])).flatten() {
                bytes.extend(&text[done..at]);
                bytes.extend(meaning);
                done = at + length;
                ends.push((bytes.len(), done));
            }
        }
        ends.last()?;
        bytes.extend(&text[done..]);
        Some(Self { bytes, ends })
    }

    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        let original = |at: usize| {
            let (here, there) =
                self.ends[..self.ends.partition_point(|end| end.0 <= at)].last().copied().unwrap_or_default();
            there + (at - here)
        };
        original(range.start)..original(range.end)
    }
}

/// The escapes of Go, HCL and JSON together.
fn literal_escape(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    let character = |code, length| Some((char::from_u32(code)?.to_string().into_bytes(), length));
    match text {
        [sign @ (b'$' | b'%'), again, b'{', ..] if sign == again => Some((vec![*sign, b'{'], 3)),
        [b'\\', b'n', ..] => Some((vec![b'\n'], 2)),
        [b'\\', b'r', ..] => Some((vec![b'\r'], 2)),
        [b'\\', b't', ..] => Some((vec![b'\t'], 2)),
        [b'\\', b'b', ..] => Some((vec![8], 2)),
        [b'\\', b'f', ..] => Some((vec![12], 2)),
        [b'\\', byte @ (b'\\' | b'"' | b'/'), ..] => Some((vec![*byte], 2)),
        [b'\\', b'x', ..] => Some((vec![number(text, 2..4, 16)? as u8], 4)),
        [b'\\', b'0'..=b'3', ..] => Some((vec![number(text, 1..4, 8)? as u8], 4)),
        [b'\\', b'U', ..] => character(number(text, 2..10, 16)?, 10),
        [b'\\', b'u', ..] => character(number(text, 2..6, 16)?, 6).or_else(|| {
            let pair = [number(text, 2..6, 16)? as u16, number(text, 8..12, 16)? as u16];
            character(char::decode_utf16(pair).next()?.ok()?.into(), 12)
        }),
        _ => None,
    }
}

fn percent_escape(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    text.starts_with(b"%").then(|| Some((vec![number(text, 1..3, 16)? as u8], 3)))?
}

fn number(text: &[u8], digits: Range<usize>, radix: u32) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(text.get(digits)?).ok()?, radix).ok()
}

/// Each run of base64 that holds text, with that text.
pub fn base64_runs(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let mut end = 0;
    text.as_bytes().chunk_by(move |a, b| is_digit(a) && is_digit(b) && (*a != b'=' || *b == b'=')).filter_map(
        move |run| {
            end += run.len();
            let decoded = (run.len() >= 8 && run.len() % 4 == 0).then(|| BASE64_STANDARD.decode(run))?.ok()?;
            Some((end - run.len()..end, String::from_utf8(decoded).ok()?))
        },
    )
}
