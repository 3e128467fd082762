//! Unicode's normal forms. In wasm they come from JavaScript, which saves 45 KB of compressed tables.

use crate::Str;

/// NFC, which Terraform applies to every string and key that it takes in.
pub fn normalize(text: &str) -> Str {
    if text.is_ascii() { text.into() } else { in_form("NFC", text) }
}

/// NFD, in which some systems write the same text.
pub fn decompose(text: &str) -> Str {
    in_form("NFD", text)
}

#[cfg(not(target_arch = "wasm32"))]
fn in_form(form: &str, text: &str) -> Str {
    use unicode_normalization::UnicodeNormalization;
    if form == "NFC" { text.nfc().collect() } else { text.nfd().collect() }
}

#[cfg(target_arch = "wasm32")]
fn in_form(form: &str, text: &str) -> Str {
    String::from(js_sys::JsString::from(text).normalize(form)).into()
}
