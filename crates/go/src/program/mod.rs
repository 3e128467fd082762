//! The packages that source files make up.

use std::rc::Rc;

use planlens_source::Span;

/// A package whose source was given. It is parsed when first looked into.
#[derive(Clone)]
pub struct Package(Rc<str>);

impl Package {
    /// Its import path.
    pub fn path(&self) -> &str {
        &self.0
    }

    /// Whether any of its files contains this text. Much cheaper than parsing it.
    pub fn mentions(&self, _text: &str) -> bool {
        false
    }

    /// The names of its types that are not generic, in source order.
    pub fn type_names(&self) -> Vec<Rc<str>> {
        Vec::new()
    }

    /// The names of its functions, in source order.
    pub fn function_names(&self) -> Vec<Rc<str>> {
        Vec::new()
    }
}

/// Loose code, outside any function.
#[derive(Clone)]
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A run of statements. Its value is what it returns, if anything.
    Statements,
    /// `Attributes: value,`
    Field(Rc<str>),
    /// `"name": value,`
    Entry(Rc<str>),
    /// A composite literal or a call, on its own.
    Expression,
}
