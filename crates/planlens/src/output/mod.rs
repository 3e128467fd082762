//! A report as text and as JSON.

mod diagnostics;
mod diff;
mod drift;
mod insight;
mod json;
mod plan;
mod schema;
mod sections;
mod terminal;

pub use diagnostics::{diagnostic_text, diagnostics_text};
pub use insight::why_text;
pub use json::*;
pub use plan::{masked_plan_text, plan_text};
pub use schema::{SchemaOutput, schema_listing, schemas};
pub use sections::text;
pub use terminal::printable;

use planlens_value::{Marks, Value};

use crate::OutputChange;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to include every step.
    pub trace: bool,
}

impl OutputChange {
    /// The values before and after. If either is sensitive, Terraform hides both.
    fn displayed(&self) -> (Value, Value) {
        let is_sensitive = self.before.is_sensitive() || self.after.is_sensitive();
        let shown = |value: &Value| value.clone().marked(if is_sensitive { Marks::SENSITIVE } else { Marks::NONE });
        (shown(&self.before), shown(&self.after))
    }
}
