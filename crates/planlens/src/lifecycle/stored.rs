//! Between the state's JSON and the engine's values.

use planlens_engine::hooks::Private;
use planlens_engine::{Diagnostic, Failed, Resource, Stored, StoredAttributes};
use planlens_value::json::{self, Excerpt, Fault};
use planlens_value::{Marks, Number, Str, Value};

use super::host::Session;
use crate::StoredInstance;
use crate::import::json_problem;

impl StoredInstance {
    /// How a state holds this value, which carries its marks.
    pub(super) fn new(resource: &Resource, provider: &Str, value: &Value, private: Private) -> Self {
        let plain = value.unmarked();
        Self {
            provider: provider.clone(),
            schema_version: Some(resource.schema.version),
            attributes: Excerpt::new(&json::encode_as(&plain, resource.schema.ty())),
            // A number comes back from a state file with 512 bits, which is why a default of 0.1 never equals it.
            value: Some(plain.with_numbers(Number::stored)),
            sensitive_paths: value.marked_paths(Marks::SENSITIVE),
            private,
            ..Self::default()
        }
    }

    pub(super) fn decode(&self, resource: &Resource) -> Result<Value, Diagnostic> {
        if let Some(value) = &self.value {
            return Ok(value.clone());
        }
        let decoded = self.attributes.document().and_then(|document| match self.plain {
            true => document.root().decode_plain(resource.schema.ty()),
            false => document.root().decode(resource.schema.ty()),
        });
        decoded.map_err(|error| {
            let problem = json_problem(&error, self.span.unwrap_or_default());
            let span = problem.span.filter(|_| self.span.is_some());
            match error.fault {
                Fault::Mismatch => {
                    let detail =
                        format!("The state does not fit the schema of {}. {}", resource.type_name, problem.detail);
                    Diagnostic::error("Unable to Read Previously Saved State for UpgradeResourceState", detail).at(span)
                }
                _ => problem.at(span),
            }
        })
    }
}

impl Session<'_> {
    /// Hands an instance to the engine in the form that it takes.
    pub fn with_stored<T>(
        &mut self,
        instance: &StoredInstance,
        resource: &Resource,
        work: impl FnOnce(&mut Self, Stored) -> Result<T, Failed>,
    ) -> Result<T, Failed> {
        let attributes = match instance.schema_version.filter(|version| *version != resource.schema.version) {
            Some(version) => StoredAttributes::Other { version, json: instance.attributes.text() },
            None => StoredAttributes::Current(instance.decode(resource).map_err(|problem| {
                self.engine.diagnostics.push(problem);
                Failed
            })?),
        };
        let (private, tainted, refresh) = (instance.private.clone(), instance.tainted, self.refresh);
        work(self, Stored { attributes, mark: &|value| instance.marked(value), private, tainted, refresh })
    }
}
