//! Go's syntax. A file is first cut into an [`outline`] of declarations, each of which is parsed when first used.

pub(crate) mod ast;
mod elision;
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

pub use elision::is_fragment;
pub use literal::unquote;
pub(crate) use parser::Parser;
pub(crate) use skip::statement_end;
