//! Values and types as JSON, in the form of Terraform's state.
//!
//! ```
//! use planlens_value::{Type, json};
//!
//! let ports = json::decode(r#"[443, "80"]"#, &Type::set(Type::Number))?;
//! assert_eq!(json::encode(&ports), "[80,443]");
//! assert_eq!(json::encode_as(&ports, &Type::Dynamic), r#"{"value":[80,443],"type":["set","number"]}"#);
//! # Ok::<(), json::Error>(())
//! ```

mod decode;
mod document;
mod encode;
mod error;
pub mod shown;

pub use document::{Document, Excerpt, Node, Shape};
pub use encode::{encode, encode_as, encode_type, write_sequence, write_string};
pub use error::{Error, Excess, Fault};

use crate::{Type, Value};

/// See [`Node::decode`].
pub fn decode(text: &str, ty: &Type) -> Result<Value, Error> {
    Document::parse(text)?.root().decode(ty)
}

/// See [`Node::decode_plain`].
pub fn decode_plain(text: &str, ty: &Type) -> Result<Value, Error> {
    Document::parse(text)?.root().decode_plain(ty)
}

/// Arrays become tuples and objects become objects, as in `jsondecode`.
pub fn decode_implied(text: &str) -> Result<Value, Error> {
    decode_plain(text, &Type::Dynamic)
}

#[cfg(test)]
mod tests;
