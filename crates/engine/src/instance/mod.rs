//! The life of one resource instance: each public method of [`Engine`] is one thing that Terraform does with it.

mod apply;
mod builtin;
mod data;
mod function;
mod plan;
mod refresh;

use std::rc::Rc;

use planlens_value::{Path, Str, Value};

pub use apply::Results;
pub use builtin::terraform_data;
pub use plan::Lifecycle;
pub use refresh::{Prior, Stored, StoredAttributes};

use crate::framework::{self, schema_check};
use crate::hooks::{Effects, Snapshot};
use crate::run::Run;
use crate::{Diagnostic, Engine, Failed, Pass, Reason, Resource, Step};

/// Which instance a call is about, and in which pass.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub address: &'a Str,
    pub resource: &'a Rc<Resource>,
    pub pass: Pass,
}

impl Engine {
    /// Terraform reports all of a schema's problems in one error.
    pub fn check_schema(&mut self, resource: &Rc<Resource>) -> Result<(), Failed> {
        let problems = schema_check::problems(resource, self.release);
        let Some(first) = problems.first() else { return Ok(()) };
        let listed: String =
            problems.iter().map(|problem| format!("\n\n{}: {}", problem.summary, problem.detail)).collect();
        let detail = format!("The schema of {} has an implementation error.{listed}", resource.type_name);
        let (path, null) = (first.path.clone().unwrap_or_default(), Value::null(resource.schema.ty().clone()));
        let mut run = self.begin(resource.type_name.clone(), Pass::Validation, Some(resource), &null);
        let diagnostics = vec![Diagnostic::error("Failed to load plugin schemas", detail).about(&path).at(first.span)];
        run.record(
            Step::keeping(&path, &null, Reason::Refused)
                .at(first.span)
                .with(Effects { diagnostics, ..Effects::default() }),
        );
        Err(Failed)
    }

    /// The first validation, in which every variable is unknown.
    pub fn validate(&mut self, instance: Instance, config: &Value) -> Result<(), Failed> {
        validate(&mut self.start(instance, config), instance.resource, &config.unmarked())
    }

    fn start(&mut self, instance: Instance, config: &Value) -> Run<'_> {
        self.begin(instance.address.clone(), instance.pass, Some(instance.resource), config)
    }
}

fn validate(run: &mut Run, resource: &Resource, config: &Value) -> Result<(), Failed> {
    if resource.uses_framework {
        framework::validate::config(run, resource, config)
    } else {
        builtin::validate(run, config)
    }
}

fn null(resource: &Resource) -> Value {
    Value::null(resource.schema.ty().clone())
}

fn snapshot(run: &Run, resource: &Resource, config: &Value, state: &Value, plan: &Value) -> Snapshot {
    let (config, state, plan) = (config.clone(), state.clone(), plan.clone());
    Snapshot { schema: resource.schema.clone(), release: run.release, config, state, plan }
}

/// Every path at which a value is unknown.
fn unknown_paths(value: &Value, path: &Path, found: &mut Vec<Path>) {
    if value.is_unknown() {
        found.push(path.clone());
    }
    for (key, child) in value.children().filter(|(_, child)| child.has_unknown()) {
        unknown_paths(child, &path.child(key), found);
    }
}
