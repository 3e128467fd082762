//! The two kinds of value that have no content: unknown until apply, and not simulated.

use std::rc::Rc;

use planlens_source::Span;

use crate::{Number, Str, Type, Value};

#[derive(Clone, Debug)]
pub struct Unknown {
    pub ty: Type,
    pub refinement: Option<Rc<Refinement>>,
    pub origin: Option<Origin>,
}

/// What Terraform knows of an unknown. The framework drops all of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinement {
    pub not_null: bool,
    pub prefix: Str,
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    pub min_length: usize,
    pub max_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub limit: Number,
    pub inclusive: bool,
}

/// How an unknown came to be where it is, latest hop first.
#[derive(Clone, Debug)]
pub struct Origin {
    pub hop: Hop,
    pub span: Option<Span>,
    pub earlier: Option<Rc<Origin>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hop {
    /// Born in the trace step with this id.
    Step(u32),
    /// Read through a reference, such as `local.name` or `data.demo_settings.x.merged`.
    Reference(Str),
    /// Returned by a function.
    Function(Str),
    /// Returned in place of calling a function, which takes no unknown argument.
    FunctionNotCalled(Str),
}

/// Stands for whatever code that could not be run would have produced.
#[derive(Clone, Debug)]
pub struct NotSimulated {
    pub ty: Type,
    /// The name of what was missing.
    pub missing: Str,
}

impl Refinement {
    /// Whether the unknown could turn out to be this known or null value.
    pub fn admits(&self, value: &Value) -> bool {
        if value.is_null() {
            return !self.not_null;
        }
        if let Some(text) = value.as_str() {
            return text.starts_with(self.prefix.as_str());
        }
        if let Some(number) = value.as_number() {
            let above = self.lower.as_ref().is_none_or(|b| *number > b.limit || b.inclusive && *number == b.limit);
            let below = self.upper.as_ref().is_none_or(|b| *number < b.limit || b.inclusive && *number == b.limit);
            return above && below;
        }
        let most = value.elements().len();
        // A set's unknown elements may yet turn out to be equal.
        let least = if value.is_set() && value.has_unknown() { 1 } else { most };
        most >= self.min_length && self.max_length.is_none_or(|max| least <= max)
    }
}

/// A chain can be as long as a module, so it is dropped without recursion.
impl Drop for Origin {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut origin) = next.and_then(Rc::into_inner) {
            next = origin.earlier.take();
        }
    }
}
