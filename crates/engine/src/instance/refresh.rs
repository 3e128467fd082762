//! From a stored instance to the prior state: upgrade, then refresh.

use std::rc::Rc;

use planlens_value::{Path, Value};

use super::{builtin, null, snapshot};
use crate::framework::{semantic, wire, write_only};
use crate::hooks::{Effects, Private};
use crate::run::Run;
use crate::terraform::sensitivity;
use crate::{Diagnostic, Failed, Reason, Resource, Stage, Step, Traits};

const INVALID_UPGRADE: &str = "Invalid resource state upgrade";

/// An instance as the state has it.
pub struct Stored<'a> {
    pub attributes: StoredAttributes<'a>,
    /// Marks the paths that the state calls sensitive.
    pub mark: &'a dyn Fn(&Value) -> Value,
    pub private: Private,
    pub tainted: bool,
    pub refresh: bool,
}

pub enum StoredAttributes<'a> {
    Current(Value),
    /// Of another schema version, which only the provider can read.
    Other {
        version: i64,
        json: &'a str,
    },
}

/// What planning starts from. Values carry their marks.
#[derive(Clone)]
pub struct Prior {
    /// Before the refresh.
    pub stored: Value,
    pub value: Value,
    pub private: Private,
    pub tainted: bool,
}

impl Prior {
    pub(super) fn none(resource: &Resource) -> Self {
        Self { stored: null(resource), value: null(resource), private: Private::new(), tainted: false }
    }
}

pub(super) fn prior(run: &mut Run, resource: &Rc<Resource>, stored: Option<Stored>) -> Result<Prior, Failed> {
    let Some(Stored { attributes, mark, mut private, tainted, refresh }) = stored else {
        return Ok(Prior::none(resource));
    };
    let root = &resource.schema.root;
    let plain = upgrade(run, resource, attributes)?;
    let stored = sensitivity::marked(root, &plain, &mark(&plain));
    let stored = builtin::with_secret_output(resource, &stored, &stored);
    run.call().state = stored.clone();
    let value = match refresh && resource.uses_framework {
        true => sensitivity::marked(root, &read(run, resource, plain, &mut private)?, &stored),
        false => stored.clone(),
    };
    Ok(Prior { stored, value, private, tainted })
}

fn upgrade(run: &mut Run, resource: &Resource, attributes: StoredAttributes) -> Result<Value, Failed> {
    run.stage = Stage::Upgrade;
    let (schema, root, null) = (&resource.schema, Path::root(), null(resource));
    let (version, json) = match attributes {
        StoredAttributes::Current(value) => return current(run, resource, value),
        StoredAttributes::Other { version, json } => (version, json),
    };
    let mut effects = Effects::default();
    let hook = resource.upgrade_state.as_ref().filter(|_| version < schema.version);
    let upgraded = hook.and_then(|hook| hook.upgrade(version, json, schema, &mut effects));
    let problem = match &upgraded {
        _ if effects.failed() || effects.missing.is_some() => None,
        None if version > schema.version => {
            Some(("Resource instance managed by newer provider version", "which is newer"))
        }
        None => Some(("Unable to Upgrade Resource State", "and there is no upgrader for it")),
        Some(value) if value.has_unknown() => Some((INVALID_UPGRADE, "and its upgrader left a value unknown")),
        Some(value) if !value.type_ref().conforms_to(schema.ty()) => {
            Some(("Unable to Upgrade Resource State", "and its upgrader gave a state that does not fit the schema"))
        }
        Some(_) => None,
    };
    if let Some((summary, problem)) = problem {
        let detail = format!(
            "The schema has version {}. The state of {} has version {version}, {problem}.",
            schema.version,
            run.call().address
        );
        effects.diagnostics.push(Diagnostic::error(summary, detail));
    }
    let value = match &effects.missing {
        Some(missing) => schema.root.opened(&Value::not_simulated(schema.ty().clone(), missing.name.clone())),
        None => upgraded.map_or(null.clone(), |value| returned(resource, value)),
    };
    let step = Step::setting(&root, &null, &value, Reason::UpgradedFrom(version)).at(resource.span).with(effects);
    run.record(if let Some(hook) = hook { step.by(hook.as_ref()) } else { step });
    run.status().map(|()| value)
}

/// The framework hands a state of the current version straight back, so it nulls no write-only value in it.
fn current(run: &mut Run, resource: &Resource, state: Value) -> Result<Value, Failed> {
    let (root, cure) = (&resource.schema.root, "Raise the schema's version, and add an upgrader.");
    write_only::refuse(run, root, &state, INVALID_UPGRADE, cure).map(|()| wire::fill_blocks(root, state))
}

fn read(run: &mut Run, resource: &Resource, state: Value, private: &mut Private) -> Result<Value, Failed> {
    run.stage = Stage::Refresh;
    let (schema, root, null) = (&resource.schema, Path::root(), null(resource));
    let Some(hook) = &resource.read else {
        // A `Read` that changes nothing still has its result compared with the state.
        if !schema.root.traits().any_of(Traits::CUSTOM_TYPE) {
            return Ok(state);
        }
        let sent = wire::send(&schema.root, &state);
        return keep_equivalents(run, resource, &sent, sent.clone());
    };
    let (sent, mut written, mut effects) = (wire::send(&schema.root, &state), private.clone(), Effects::default());
    let value = hook.read(&snapshot(run, resource, &null, &sent, &null), &mut written, &mut effects);
    if let Some(missing) = effects.missing.take() {
        effects.diagnostics.clear();
        run.record(Step::skipping(&root, &state, Reason::NeedsApi(missing.name)).by(hook.as_ref()).with(effects));
        return Ok(state);
    }
    *private = written;
    if value.has_unknown() && !effects.failed() {
        effects
            .diagnostics
            .push(Diagnostic::error("Provider produced invalid object", "Read left a value unknown.").repeating());
    }
    let reason = if value.is_null() { Reason::Gone } else { Reason::Ran };
    let first = returned(resource, value.clone());
    run.record(Step::setting(&root, &state, &first, reason).by(hook.as_ref()).with(effects));
    run.status()?;

    keep_equivalents(run, resource, &sent, value)
}

/// `read` is what `Read` made of the state that it was sent.
fn keep_equivalents(run: &mut Run, resource: &Resource, sent: &Value, read: Value) -> Result<Value, Failed> {
    let first = returned(resource, read.clone());
    let kept = returned(resource, semantic::apply_quietly(run, &resource.schema.root, "State", sent, read));
    if kept != first {
        let step = Step::setting(&Path::root(), &first, &kept, Reason::SemanticallyEqual);
        run.record(if let Some(hook) = &resource.read { step.by(hook.as_ref()) } else { step });
    }
    run.status().map(|()| kept)
}

/// A state from the provider, as Terraform gets it.
fn returned(resource: &Resource, state: Value) -> Value {
    let root = &resource.schema.root;
    let state = wire::fill_blocks(root, write_only::null_quietly(root, state));
    wire::normalized(&state).unwrap_or(state)
}
