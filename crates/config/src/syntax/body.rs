use std::borrow::Cow;
use std::cell::OnceCell;

use planlens_source::Span;
use planlens_value::{Str, Type, Value};

use super::Expr;

#[derive(Clone, Default)]
pub struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
    /// JSON writes blocks as it writes attributes, so they stay attributes until [`Body::with_blocks`] tells them apart.
    pub is_json: bool,
    /// With its braces.
    pub span: Span,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: Str,
    pub name_span: Span,
    pub expr: Expr,
    /// A constant as it was converted to a type, which every pass and instance would otherwise do again.
    pub converted: OnceCell<(Type, Value)>,
}

#[derive(Clone)]
pub struct Block {
    pub kind: Str,
    pub labels: Vec<Str>,
    /// Its kind and labels.
    pub header: Span,
    pub body: Body,
}

impl Body {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn expr(&self, name: &str) -> Option<&Expr> {
        self.attribute(name).map(|attribute| &attribute.expr)
    }

    pub fn blocks_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    /// In JSON, turns into blocks the attributes for whose names `label_count` has an answer.
    pub fn with_blocks(&self, label_count: &dyn Fn(&str) -> Option<usize>) -> Cow<'_, Self> {
        if !self.is_json {
            return Cow::Borrowed(self);
        }
        let mut body = Self { attributes: Vec::new(), ..self.clone() };
        for attribute in &self.attributes {
            let model = Block {
                kind: attribute.name.clone(),
                labels: Vec::new(),
                header: attribute.name_span,
                body: Self::default(),
            };
            let mut blocks = Vec::new();
            match label_count(&attribute.name).and_then(|count| unfold(&attribute.expr, count, &model, &mut blocks)) {
                Some(()) => body.blocks.append(&mut blocks),
                None => body.attributes.push(attribute.clone()),
            }
        }
        Cow::Owned(body)
    }

    pub(super) fn from_json(object: &Expr) -> Option<Self> {
        let attribute = |(key, expr): &(Expr, Expr)| {
            let name = key.as_str().filter(|name| *name != "//")?;
            Some(Attribute::new(name, key.span, expr.clone()))
        };
        let attributes = object.as_object()?.iter().filter_map(attribute).collect();
        Some(Self { attributes, blocks: Vec::new(), is_json: true, span: object.span })
    }
}

impl Block {
    pub fn span(&self) -> Span {
        self.header.to(self.body.span)
    }
}

impl Attribute {
    pub(super) fn new(name: &str, name_span: Span, expr: Expr) -> Self {
        Self { name: name.into(), name_span, expr, converted: OnceCell::new() }
    }

    pub fn span(&self) -> Span {
        self.name_span.to(self.expr.span)
    }
}

/// Each label is one level of objects, and an array at any level stands for its elements.
fn unfold(expr: &Expr, label_count: usize, model: &Block, blocks: &mut Vec<Block>) -> Option<()> {
    if let Some(elements) = expr.as_tuple() {
        return elements.iter().try_for_each(|element| unfold(element, label_count, model, blocks));
    }
    if expr.constant().is_some_and(|value| value.is_null()) {
        return Some(());
    }
    let body = Body::from_json(expr)?;
    if model.labels.len() == label_count {
        blocks.push(Block { body, ..model.clone() });
        return Some(());
    }
    body.attributes.iter().try_for_each(|label| {
        let mut model = Block { header: label.name_span, ..model.clone() };
        model.labels.push(label.name.clone());
        unfold(&label.expr, label_count, &model, blocks)
    })
}
