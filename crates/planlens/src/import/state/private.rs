//! Private state is base64 of a JSON object whose values are base64 again.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use planlens_engine::hooks::Private;
use planlens_value::json::{self, Document};

/// The framework starts afresh when the data is not in its form, as after a move from SDKv2.
pub(super) fn decode(text: &str) -> Option<Private> {
    let text = String::from_utf8(BASE64_STANDARD.decode(text).ok()?).ok()?;
    let document = Document::parse(&text).ok()?;
    // Keys that start with a period are the framework's own.
    let own = document.root().entries().filter(|(key, _)| !key.starts_with('.'));
    own.map(|(key, value)| Some((key.into(), BASE64_STANDARD.decode(&*value.as_str()?).ok()?.into()))).collect()
}

pub(super) fn encode(private: &Private) -> String {
    let mut text = String::new();
    let entries = private.iter().map(|(key, bytes)| (key.as_str(), BASE64_STANDARD.encode(bytes)));
    json::write_sequence(&mut text, true, entries, |out, value| json::write_string(out, &value));
    BASE64_STANDARD.encode(text)
}
