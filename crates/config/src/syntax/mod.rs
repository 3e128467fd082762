//! HCL text, in its native and JSON forms, and the tree that both become.

mod body;
mod expression;
mod json;
mod parser;
mod reference;
mod template;

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Kind, Str, Type, Value};

pub use body::{Attribute, Block, Body};
pub use json::parse_json;
pub use parser::{is_identifier, parse_body, parse_expression, parse_template};
pub use reference::{Reference, key_from};

/// Cheap to clone.
#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum ExprKind {
    Literal(Value),
    /// With its value, if every element is constant.
    Tuple(Rc<[Expr]>, Option<Value>),
    /// Keys and values, and the object itself if all are constant.
    Object(Rc<[(Expr, Expr)]>, Option<Value>),
    Template(Rc<[Expr]>),
    /// A template's `for` directive, whose results are joined.
    Repeat(Rc<For>),
    Variable(Str),
    Traversal(Rc<Expr>, Rc<[Step]>),
    Call(Rc<Call>),
    Negate(Rc<Expr>),
    Not(Rc<Expr>),
    /// Operators that apply from left to right. They form a list, so that a long chain is not a deep tree.
    Operations(Rc<Expr>, Rc<[(Operator, Expr)]>),
    /// The condition and the two branches.
    Conditional(Rc<[Expr; 3]>),
    For(Rc<For>),
}

pub struct Step {
    pub kind: StepKind,
    pub span: Span,
}

pub enum StepKind {
    Attribute(Str),
    Index(Expr),
    /// The steps to take from each element.
    Splat(Vec<Step>),
}

pub struct Call {
    pub name: Str,
    pub arguments: Vec<Expr>,
    /// The last argument is followed by `...`.
    pub spreads: bool,
}

pub struct For {
    pub source: Iteration,
    /// Present when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    /// The value is followed by `...`.
    pub groups: bool,
    pub filter: Option<Expr>,
}

/// `for key, value in collection`
pub struct Iteration {
    pub key: Option<Str>,
    pub value: Str,
    pub collection: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

impl Expr {
    pub fn literal(value: Value, span: Span) -> Self {
        Self { kind: ExprKind::Literal(value), span }
    }

    fn tuple(elements: Vec<Expr>, span: Span) -> Self {
        let values: Option<Vec<_>> = elements.iter().map(|element| element.constant().cloned()).collect();
        Self { kind: ExprKind::Tuple(elements.into(), values.map(Value::tuple)), span }
    }

    /// `last_type` is that of the constant object before this one.
    fn object(items: Vec<(Expr, Expr)>, span: Span, last_type: &mut Type) -> Self {
        let mut entries = Vec::with_capacity(items.len());
        for (key, value) in &items {
            let (Some(Kind::String(name)), Some(value)) = (key.constant().map(Value::kind), value.constant()) else {
                return Self { kind: ExprKind::Object(items.into(), None), span };
            };
            entries.push((name, value));
        }
        let object = Value::object_like(&mut entries, last_type);
        *last_type = object.ty();
        Self { kind: ExprKind::Object(items.into(), Some(object)), span }
    }

    /// Its value, if that was known when it was parsed.
    pub fn constant(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value),
            ExprKind::Tuple(_, value) | ExprKind::Object(_, value) => value.as_ref(),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.constant()?.as_str()
    }

    pub fn as_keyword(&self) -> Option<&Str> {
        if let ExprKind::Variable(name) = &self.kind { Some(name) } else { None }
    }

    pub fn as_tuple(&self) -> Option<&[Expr]> {
        if let ExprKind::Tuple(elements, _) = &self.kind { Some(elements) } else { None }
    }

    pub fn as_object(&self) -> Option<&[(Expr, Expr)]> {
        if let ExprKind::Object(items, _) = &self.kind { Some(items) } else { None }
    }

    /// The expression that a string spells. JSON has no other way to write a type or an address.
    pub fn unquoted(&self) -> Self {
        self.as_str().and_then(|text| parse_expression(text, self.span).ok()).unwrap_or_else(|| self.clone())
    }
}

impl Step {
    pub fn as_attribute(&self) -> Option<&Str> {
        if let StepKind::Attribute(name) = &self.kind { Some(name) } else { None }
    }

    /// The key of an index that is written as a literal.
    pub fn as_key(&self) -> Option<&Value> {
        match &self.kind {
            StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => Some(key),
            _ => None,
        }
    }
}

impl Call {
    /// Without the `core::` that any built-in function may have.
    pub fn short_name(&self) -> &str {
        self.name.strip_prefix("core::").unwrap_or(&self.name)
    }

    /// The second argument of `convert` is a type.
    fn value_arguments(&self) -> &[Expr] {
        match (self.short_name(), &self.arguments[..]) {
            ("convert", [_, _]) => &self.arguments[..1],
            (_, all) => all,
        }
    }
}
