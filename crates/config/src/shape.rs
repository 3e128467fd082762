//! Which arguments and blocks a body may hold, and Terraform's errors for the rest.

use planlens_engine::Diagnostic;
use planlens_source::Span;
use planlens_value::{Str, quote};

use crate::suggest::did_you_mean;
use crate::syntax::{Attribute, Block, Body, Expr};

/// The layout of a block that Terraform itself defines.
#[derive(Clone, Copy)]
pub struct Shape {
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
    /// Each kind, with what its labels are called.
    pub blocks: &'static [(&'static str, &'static [&'static str])],
}

impl Shape {
    pub const EMPTY: Self = Self { required: &[], optional: &[], blocks: &[] };

    /// What fits the shape. All else is an error.
    pub fn read(&self, block: &Block, errors: &mut Vec<Diagnostic>) -> Body {
        let (known, rest) = self.split(block, errors);
        let kinds = self.blocks.iter().map(|(kind, _)| kind);
        let names: Vec<_> =
            self.required.iter().chain(self.optional).chain(kinds).map(|name| Str::from(*name)).collect();
        errors.extend(rest.attributes.iter().map(|attribute| stray_argument(attribute, &rest, &names)));
        errors.extend(rest.blocks.iter().map(|block| stray_block(block, &names)));
        known
    }

    /// What fits the shape, and the rest.
    pub fn split(&self, block: &Block, errors: &mut Vec<Diagnostic>) -> (Body, Body) {
        let labels = |kind: &str| self.blocks.iter().find(|(known, _)| *known == kind).map(|(_, labels)| *labels);
        let mut rest = block.body.with_blocks(&|kind| labels(kind).map(<[_]>::len)).into_owned();
        let is_known = |name: &str| self.required.contains(&name) || self.optional.contains(&name);
        let attributes = rest.attributes.extract_if(.., |attribute| is_known(&attribute.name)).collect();
        let blocks = rest.blocks.extract_if(.., |block| labels(&block.kind).is_some());
        let blocks =
            blocks.filter(|block| has_labels(block, labels(&block.kind).unwrap_or_default(), errors)).collect();
        let known = Body { attributes, blocks, is_json: rest.is_json, span: rest.span };
        let absent = self.required.iter().filter(|name| known.attribute(name).is_none());
        errors.extend(absent.map(|name| missing_argument(name, block.header)));
        (known, rest)
    }
}

/// A `dynamic` block.
pub struct Dynamic {
    pub for_each: Expr,
    pub iterator: Str,
    pub content: Body,
}

impl Dynamic {
    pub fn read(block: &Block, errors: &mut Vec<Diagnostic>) -> Option<Self> {
        const SHAPE: Shape = Shape { required: &["for_each"], optional: &["iterator"], blocks: &[("content", &[])] };
        let before = errors.len();
        let mut body = has_labels(block, &["type"], errors).then(|| SHAPE.read(block, errors))?;
        let for_each = body.expr("for_each").filter(|_| errors.len() == before)?.clone();
        let iterator = match body.expr("iterator") {
            Some(name) if body.is_json => name.unquoted().as_keyword().cloned(),
            Some(name) => name.as_keyword().cloned(),
            None => block.labels.first().cloned(),
        };
        let (title, detail) = match (iterator, body.blocks.pop()) {
            (Some(iterator), Some(only)) if body.blocks.is_empty() => {
                return Some(Self { for_each, iterator, content: only.body });
            }
            (None, _) if body.expr("iterator")?.as_reference().is_none() => {
                ("Invalid expression", "The iterator must be a bare name.")
            }
            (None, _) => ("Invalid dynamic iterator name", "The iterator must be a single name."),
            (_, None) => ("Missing dynamic content block", "A dynamic block needs a content block."),
            _ => ("Extraneous dynamic content block", "A dynamic block takes only one content block."),
        };
        errors.push(Diagnostic::error(title, detail).at(block.header));
        None
    }
}

/// A block's kind, or the kind of the blocks that a `dynamic` one makes.
pub fn type_made_by(block: &Block) -> &str {
    block.labels.first().filter(|_| block.kind == "dynamic").unwrap_or(&block.kind)
}

pub fn has_labels(block: &Block, names: &[&str], errors: &mut Vec<Diagnostic>) -> bool {
    let kind = &block.kind;
    let title = match names.get(block.labels.len()) {
        Some(name) => format!("Missing {name} for {kind}"),
        None if block.labels.len() > names.len() => format!("Extraneous label for {kind}"),
        None => return true,
    };
    let labels: String = names.iter().map(|name| format!(" \"{name}\"")).collect();
    errors.push(Diagnostic::error(title, format!("This block is written `{kind}{labels} {{ }}`.")).at(block.header));
    false
}

pub fn missing_argument(name: &str, header: Span) -> Diagnostic {
    Diagnostic::error("Missing required argument", format!("This block must set {}.", quote(name))).at(header)
}

pub fn duplicate_block(kind: &str, header: Span) -> Diagnostic {
    Diagnostic::error(format!("Duplicate {kind} block"), "Only one such block is allowed here.").at(header)
}

pub fn stray_argument(attribute: &Attribute, body: &Body, names: &[Str]) -> Diagnostic {
    let title = if body.is_json { "Extraneous JSON object property" } else { "Unsupported argument" };
    let detail = stray("argument", &attribute.name, names, "It is a block, which is written without `=`.");
    Diagnostic::error(title, detail).at(attribute.name_span)
}

pub fn stray_block(block: &Block, names: &[Str]) -> Diagnostic {
    let detail = stray("block", type_made_by(block), names, "It is an argument, which is set with `=`.");
    Diagnostic::error("Unsupported block type", detail).at(block.header)
}

fn stray(what: &str, name: &str, names: &[Str], other_form: &str) -> String {
    let hint =
        if names.iter().any(|known| known == name) { format!(" {other_form}") } else { did_you_mean(name, names) };
    format!("No {what} named {} belongs here.{hint}", quote(name))
}
