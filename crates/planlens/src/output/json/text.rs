//! The output as text.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// Any JSON, with every digit of its numbers. The JavaScript package declares the type, since it decides how to hold them.
pub struct Json(pub(crate) String);

/// As bytes, which [`compact_json`] writes as they are. A `RawValue` would parse them once more.
impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

struct Verbatim;

impl Formatter for Verbatim {
    fn write_byte_array<W: ?Sized + Write>(&mut self, writer: &mut W, json: &[u8]) -> io::Result<()> {
        writer.write_all(json)
    }
}

pub fn compact_json(output: &impl Serialize) -> String {
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), Verbatim);
    output
        .serialize(&mut serializer)
        .ok()
        .and_then(|()| String::from_utf8(serializer.into_inner()).ok())
        .unwrap_or_default()
}

/// One line that is safe to print on a terminal.
pub fn json_text(output: &impl Serialize) -> String {
    crate::output::printable(compact_json(output))
}
