//! The forms in which people have their inputs, recognised by content.

mod form;
mod inputs;
mod paste;
mod provider_schema;
mod quoting;
mod samples;
mod start;
mod starter;
mod state;
#[cfg(test)]
mod tests;

use planlens_engine::Diagnostic;
use planlens_source::Span;
use planlens_value::json::{self, Fault};

pub(crate) use form::{Form, StateForm};
pub use form::{is_configuration, may_be_input};
pub(crate) use inputs::read_after;
pub(crate) use inputs::unless_misplaced;
pub use inputs::{Inputs, not_utf8, read, too_large};
pub use paste::{Imported, import};
pub use planlens_protocol::{MAX_FILE_BYTES, MAX_TOTAL_BYTES};
pub use start::start;
pub use starter::starter_config;
pub use state::{StateInput, read_state, write_state};

/// Why the JSON that stands at `text` cannot be used.
pub fn json_problem(error: &json::Error, text: Span) -> Diagnostic {
    let summary = match error.fault {
        Fault::Syntax => "Invalid JSON",
        Fault::Mismatch => "Unexpected JSON value",
        Fault::Limit(_) => "Input past a limit",
    };
    let mut detail = format!("{error}.");
    if let Some(first) = detail.get_mut(..1).filter(|_| error.path.is_root()) {
        first.make_ascii_uppercase();
    }
    let start = text.start as usize;
    Diagnostic::unusable(summary, detail).at(Span::new(text.file, start + error.bytes.start..start + error.bytes.end))
}
