//! The limits that keep a configuration from exhausting time, memory or the stack.

use planlens_engine::Diagnostic;
use planlens_source::Span;
use planlens_value::{MAX_DEPTH, MAX_VALUES, Type, Value};

/// How deep blocks and expressions may nest.
pub const MAX_NESTING: usize = 64;
/// How many bytes of text one value may hold.
pub const MAX_TEXT: usize = if cfg!(fuzzing) { 128 << 10 } else { 32 << 20 };
pub const MAX_INSTANCES: usize = if cfg!(fuzzing) { 50 } else { 100_000 };

/// What making one value costs. Visiting one costs 1.
const VALUE_COST: usize = 8;
const BYTES_PER_UNIT: usize = 4;

pub fn nested_too_deeply(span: Span) -> Diagnostic {
    let detail = format!("Blocks and expressions nest more than {MAX_NESTING} levels deep here, which is the limit.");
    Diagnostic::unusable("Configuration is nested too deeply", detail).at(span)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Values,
    Depth,
    Text,
    Instances,
    Exponent,
}

impl Limit {
    pub fn diagnostic(self, span: Span) -> Diagnostic {
        let (summary, detail) = match self {
            Self::Values => ("Too many values", format!("takes more than {MAX_VALUES} values, or as much work")),
            Self::Depth => ("Value is nested too deeply", format!("nests a value more than {MAX_DEPTH} levels deep")),
            Self::Text => ("Text is too long", format!("puts more than {} MiB of text in a value", MAX_TEXT >> 20)),
            Self::Exponent => ("Number is too large", "makes a number of more than 10000 digits".to_owned()),
            Self::Instances => ("Too many instances", format!("makes more than {MAX_INSTANCES} resource instances")),
        };
        Diagnostic::unusable(summary, format!("Evaluating the configuration this far {detail}, which is the limit."))
            .at(span)
    }

    pub fn on_text(bytes: usize) -> Result<(), Self> {
        if bytes > MAX_TEXT { Err(Self::Text) } else { Ok(()) }
    }

    pub fn on_values(count: usize) -> Result<(), Self> {
        if count > MAX_VALUES { Err(Self::Values) } else { Ok(()) }
    }

    /// Values share their parts, so one that was cheap to make can be vast to walk.
    pub fn on_shape(value: &Value) -> Result<(), Self> {
        if value.depth() > MAX_DEPTH { Err(Self::Depth) } else { Self::on_values(value.size()) }
    }

    /// Types share their parts too, and a null or an unknown does not show the size of its own.
    pub fn on_type(ty: &Type) -> Result<usize, Self> {
        fn count(ty: &Type, depth: usize, seen: &mut usize) -> Result<(), Limit> {
            *seen += 1;
            Limit::on_values(*seen)?;
            let mut children = ty.element().into_iter().chain(ty.parts());
            children
                .try_for_each(|child| if depth < MAX_DEPTH { count(child, depth + 1, seen) } else { Err(Limit::Depth) })
        }
        let mut seen = 0;
        count(ty, 0, &mut seen).map(|()| seen)
    }
}

/// The work that one walk may still do. Passing any limit ends all evaluation, and `try` cannot catch that.
pub struct Budget {
    left: usize,
    passed: Option<Diagnostic>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: MAX_VALUES * VALUE_COST, passed: None }
    }
}

impl Budget {
    pub fn passed(&self) -> Option<&Diagnostic> {
        self.passed.as_ref()
    }

    /// Whether evaluation may go on.
    pub fn check(&mut self, outcome: Result<(), Limit>, span: Span) -> bool {
        if let (Err(limit), None) = (outcome, &self.passed) {
            self.passed = Some(limit.diagnostic(span));
        }
        self.passed.is_none()
    }

    pub fn visit(&mut self, values: usize, span: Span) -> bool {
        let outcome = self.left.checked_sub(values).map(|left| self.left = left).ok_or(Limit::Values);
        self.check(outcome, span)
    }

    pub fn make(&mut self, values: usize, span: Span) -> bool {
        self.visit(values.saturating_mul(VALUE_COST), span)
    }

    pub fn text(&mut self, bytes: usize, span: Span) -> bool {
        self.check(Limit::on_text(bytes), span) && self.visit(bytes / BYTES_PER_UNIT, span)
    }

    /// For a value that is about to be read or written out in full.
    pub fn whole(&mut self, value: &Value, span: Span) -> bool {
        self.visit(value.size(), span) && self.text(value.text_size(), span)
    }

    pub fn whole_type(&mut self, ty: &Type, span: Span) -> bool {
        match Limit::on_type(ty) {
            Ok(size) => self.visit(size, span),
            Err(limit) => self.check(Err(limit), span),
        }
    }
}
