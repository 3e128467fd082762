//! Go's syntax. A file is first cut into an [`outline`] of declarations, each of which is parsed when first used.

pub(crate) mod ast;
mod expression;
mod function;
mod lexer;
mod literal;
mod loose;
pub(crate) mod outline;
mod parser;
mod skip;
mod statement;
mod types;

pub use literal::unquote;
pub(crate) use parser::Parser;
