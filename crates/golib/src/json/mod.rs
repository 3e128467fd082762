//! JSON text as Go's `encoding/json` reads and writes it, with its error messages.

mod parse;
mod write;

pub use parse::{parse, parse_first};
pub use write::{compact, indent, quote};

const MAX_DEPTH: usize = 256;

pub struct Node<'a> {
    /// As written.
    pub text: &'a [u8],
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    String(String),
    Array(Vec<Node<'a>>),
    /// In the order written, repeats included.
    Object(Vec<(String, Node<'a>)>),
}

#[derive(Debug)]
pub enum Error {
    /// An unexpected byte, with the count of bytes up to and including it, and what was being read.
    Invalid(u8, usize, String),
    /// The text ended. Go blames a space if this was within a literal, whose description is given.
    Ended(Option<String>),
    /// Nested more deeply than is supported here.
    TooDeep,
}
