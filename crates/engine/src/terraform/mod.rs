//! The stages that run inside Terraform.

pub(crate) mod action;
pub(crate) mod compatible;
mod cty_syntax;
pub(crate) mod ignore_changes;
pub(crate) mod propose;
pub(crate) mod sensitivity;
pub(crate) mod validity;

use planlens_value::{Path, Value};

use crate::run::Run;
use crate::{Diagnostic, Schema};

pub(crate) use cty_syntax::{error_path, go_path, go_value};

/// The title for what makes Terraform itself panic.
const CRASH: &str = "Terraform crashed";

/// Something wrong with a value, in the words by which people know it from Terraform.
pub(crate) struct Problem {
    pub path: Path,
    /// The path as Terraform prints it.
    pub named: String,
    pub text: String,
}

impl Problem {
    fn new(path: &Path, text: String) -> Self {
        Self { path: path.clone(), named: error_path(path), text }
    }

    /// Records a failed step. `whole` is the value that the path is in.
    pub fn report(&self, run: &mut Run, schema: &Schema, whole: &Value, mut diagnostic: Diagnostic) {
        let (veiled, named) = (run.call().veiled(&self.path), format!("{}: ", self.named));
        if veiled.hidden().next().is_some() && diagnostic.detail.contains(&named) {
            let detail = diagnostic.detail.replacen(&named, &format!(".{veiled}: "), 1);
            diagnostic.unveiled_detail = Some(std::mem::replace(&mut diagnostic.detail, detail).into());
        }
        let span = schema.attribute_at(&self.path).and_then(|attribute| attribute.span);
        let missing = Value::null(planlens_value::Type::Dynamic);
        run.report(&self.path, whole.at_place(&self.path).unwrap_or(&missing), span, diagnostic.repeating());
    }
}
