//! Data sources: read while planning if they can be, and otherwise during apply.

use planlens_value::{Path, Str, Value};

use super::{Instance, null, snapshot, unknown_paths};
use crate::framework::{semantic, validate, wire};
use crate::hooks::{Effects, Missing, Private};
use crate::run::Run;
use crate::terraform::{propose, sensitivity};
use crate::walk::At;
use crate::{Action, ActionReason, Change, Diagnostic, Engine, Failed, Reason, Resource, Stage, Step, Traits};

impl Engine {
    /// Plans a read during apply. Until then, every computed attribute is wholly unknown.
    pub fn defer_read(&mut self, instance: Instance, config: &Value, reason: ActionReason) -> Result<Change, Failed> {
        let (resource, plain) = (instance.resource, config.unmarked());
        let mut run = self.start(instance, config);
        validate::config(&mut run, resource, &plain)?;

        run.stage = Stage::ReadData;
        let mut unknowns = Vec::new();
        unknown_paths(&plain, &Path::root(), &mut unknowns);
        let path = unknowns.into_iter().next().unwrap_or_default();
        let deferral =
            run.record(Step::skipping(&path, plain.at_place(&path).unwrap_or(&plain), Reason::Deferred(reason)));
        let plan =
            propose::apply(&mut run, &resource.schema.root, &plain, &Value::unknown(resource.schema.ty().clone()));
        run.trace.steps[deferral as usize + 1..].iter_mut().for_each(|step| step.cause = Some(deferral));
        run.call().action = Some(Action::Read);
        let after = sensitivity::marked(&resource.schema.root, &plan, config);
        Ok(Change { reason: Some(reason), ..Change::new(resource, Action::Read, null(resource), after) })
    }

    /// Reads now. If `Read` needs the API, `assumed` stands for the attributes that it returns.
    pub fn read(
        &mut self,
        instance: Instance,
        config: &Value,
        assumed: Option<Vec<(Str, Value)>>,
    ) -> Result<Value, Failed> {
        let (resource, plain, root) = (instance.resource, config.unmarked(), Path::root());
        let schema = &resource.schema.root;
        let mut run = self.start(instance, config);
        validate::config(&mut run, resource, &plain)?;

        run.stage = Stage::ReadData;
        let (sent, null, mut effects) = (wire::send(schema, &plain), null(resource), Effects::default());
        let request = snapshot(&run, resource, &sent, &null, &null);
        let mut value =
            resource.read.as_ref().map_or(sent.clone(), |read| read.read(&request, &mut Private::new(), &mut effects));
        let missing = effects.missing.take().or_else(|| {
            resource
                .read
                .is_none()
                .then(|| Missing { name: format!("{}.Read", resource.type_name).into(), span: resource.span })
        });
        let mut reason = Reason::Ran;
        if let Some(missing) = missing {
            effects.diagnostics.clear();
            reason = Reason::NeedsApi(missing.name.clone());
            value = stand_in(resource, &sent, assumed.as_deref(), &missing);
            effects.missing = value.has_not_simulated().then_some(missing);
        }
        let step = Step::setting(&root, &null, &value, reason).at(resource.span).with(effects);
        run.record(if let Some(read) = &resource.read { step.by(read.as_ref()) } else { step });
        run.status()?;
        let value = checked(&mut run, resource, &sent, value)?;
        Ok(sensitivity::marked(schema, &value, config))
    }
}

/// What a read that needs the API is taken to return.
fn stand_in(resource: &Resource, config: &Value, assumed: Option<&[(Str, Value)]>, missing: &Missing) -> Value {
    let filled = match assumed {
        Some(assumed) => config.changed_elements(|position, own| {
            let given = assumed.iter().find(|(name, _)| *name == config.names()[position]);
            given.filter(|_| own.is_null()).map(|(_, value)| value.clone())
        }),
        None => resource.schema.root.rewrite(config, &At::root(), Traits::COMPUTED, &mut |attribute, value, _| {
            (attribute.computed && value.is_null()).then(|| Value::not_simulated(value.ty(), missing.name.clone()))
        }),
    };
    filled.unwrap_or_else(|| config.clone())
}

fn checked(run: &mut Run, resource: &Resource, config: &Value, value: Value) -> Result<Value, Failed> {
    run.stage = Stage::SemanticEquality;
    let value = semantic::apply(run, &resource.schema.root, "Configuration", config, value);
    let value = wire::receive(run, &resource.schema.root, value);
    let problem = match () {
        () if value.is_null() => Some(("Provider produced null object", "Read returned no object.")),
        () if value.has_unknown() => Some(("Provider produced invalid object", "Read left a value unknown.")),
        () => None,
    };
    if let Some((summary, detail)) = problem {
        run.report(&Path::root(), &value, resource.span, Diagnostic::error(summary, detail).repeating());
    }
    run.status().map(|()| value)
}
