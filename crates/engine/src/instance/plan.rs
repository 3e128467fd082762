//! Planning a managed resource instance.

use planlens_value::{Marks, Path, Value};

use super::{Instance, Prior, Stored, builtin, null, refresh, snapshot, validate};
use crate::framework::{self, Planned};
use crate::hooks::Private;
use crate::run::Run;
use crate::terraform::validity::{self, Values};
use crate::terraform::{action, ignore_changes, propose, sensitivity};
use crate::walk::{At, Difference, difference};
use crate::{
    Action, ActionReason, Change, Diagnostic, Engine, Failed, IgnoreChanges, Outcome, Reason, Resource, Stage, Step,
};

/// What a resource's `lifecycle` block asks for.
#[derive(Clone, Default)]
pub struct Lifecycle {
    pub ignore_changes: IgnoreChanges,
    pub create_before_destroy: bool,
    pub prevent_destroy: bool,
    /// Something in `replace_triggered_by` changes.
    pub is_triggered: bool,
}

impl Engine {
    /// Upgrades and refreshes the stored instance, if there is one, and plans from there. The config carries its marks.
    pub fn plan(
        &mut self,
        instance: Instance,
        config: &Value,
        stored: Option<Stored>,
        lifecycle: &Lifecycle,
    ) -> Result<(Prior, Change), Failed> {
        let mut run = self.start(instance, config);
        let prior = refresh::prior(&mut run, instance.resource, stored)?;
        let decision = first_call(&mut run, instance.resource, config, &prior, lifecycle)?;
        let change = self.finish(instance, config, decision)?;
        self.guard(instance, &change, lifecycle)?;
        Ok((prior, change))
    }

    /// Plans to delete or forget an instance that the configuration no longer has. If the refresh finds it gone, the
    /// change is from null to null.
    pub fn remove(
        &mut self,
        instance: Instance,
        stored: Stored,
        action: Action,
        reason: ActionReason,
        lifecycle: &Lifecycle,
    ) -> Result<(Prior, Change), Failed> {
        let (resource, null) = (instance.resource, null(instance.resource));
        let mut run = self.start(instance, &null);
        let prior = refresh::prior(&mut run, resource, Some(stored))?;
        if prior.value.is_null() {
            return Ok((prior, Change::new(resource, Action::NoOp, null.clone(), null)));
        }
        if action == Action::Delete {
            let asked = snapshot(&run, resource, &null, &prior.value.unmarked(), &null);
            framework::plan(&mut run, resource, &asked, prior.private.clone())?;
        }
        run.stage = Stage::Action;
        run.call().action = Some(action);
        run.record(Step::keeping(&Path::root(), &null, Reason::Chosen(action, Some(reason))));
        let change = Change { reason: Some(reason), ..Change::new(resource, action, prior.value.clone(), null) };
        self.guard(instance, &change, lifecycle)?;
        Ok((prior, change))
    }

    /// The provider's share of planning alone, which is the framework's `PlanResourceChange`.
    pub fn plan_in_provider(
        &mut self,
        instance: Instance,
        config: &Value,
        state: &Value,
        proposed: &Value,
    ) -> Result<Value, Failed> {
        let mut run = self.start(instance, config);
        let asked = snapshot(&run, instance.resource, config, state, proposed);
        framework::plan(&mut run, instance.resource, &asked, Private::new()).map(|planned| planned.value)
    }

    /// A replacement is planned once more, as a new resource.
    pub(super) fn finish(&mut self, instance: Instance, config: &Value, decision: Decision) -> Result<Change, Failed> {
        let Decision { mut change, plans_again } = decision;
        let Some(marks) = plans_again else { return Ok(change) };
        let (resource, reported) = (instance.resource, self.diagnostics.len());
        let mut run = self.start(instance, config);
        (run.call().is_replacement, run.call().action) = (true, Some(change.action));
        let private = std::mem::take(&mut change.private);
        let Planned { value, private, .. } =
            ask_provider(&mut run, resource, &config.unmarked(), &null(resource), private)?;
        // Terraform drops this call's warnings, on the grounds that the first call gave them already.
        run.diagnostics.truncate(reported);
        validity::check_write_only(&mut run, &resource.schema, &value)?;
        sensitivity::refuse_null_elements(&mut run, &resource.schema.root, &value)?;
        run.record(Step::skipping(&Path::root(), &value, Reason::NotChecked));
        let after = sensitivity::marked(&resource.schema.root, &value, &marks);
        let referenced = Some(after.lapsed().marked_like(&marks.without_marks(Marks::EPHEMERAL)));
        Ok(Change { after, referenced, private, ..change })
    }

    fn guard(&mut self, instance: Instance, change: &Change, lifecycle: &Lifecycle) -> Result<(), Failed> {
        if !lifecycle.prevent_destroy || change.action != Action::Delete && !change.action.is_replacement() {
            return Ok(());
        }
        let detail = format!("The plan would destroy {}, which has lifecycle.prevent_destroy set.", instance.address);
        let mut run = self.resume();
        run.stage = Stage::Action;
        run.report(
            &Path::root(),
            &change.after.unmarked(),
            None,
            Diagnostic::error("Instance cannot be destroyed", detail),
        );
        Err(Failed)
    }
}

pub(super) struct Decision {
    change: Change,
    /// If a second plan follows, the configuration whose marks it takes: the one that `ignore_changes` has edited.
    plans_again: Option<Value>,
}

pub(super) fn first_call(
    run: &mut Run,
    resource: &std::rc::Rc<Resource>,
    config: &Value,
    prior: &Prior,
    lifecycle: &Lifecycle,
) -> Result<Decision, Failed> {
    let (schema, root) = (&resource.schema, Path::root());
    let config = &builtin::with_secret_output(resource, config, &prior.value);
    run.call().config = config.clone();
    validate(run, resource, &config.unmarked())?;

    // A tainted instance is planned as if it were not there.
    let (marked_state, private) = match prior.tainted {
        true => (null(resource), Private::new()),
        false => (prior.value.clone(), prior.private.clone()),
    };
    let marked_config = ignore_changes::apply(run, schema, &lifecycle.ignore_changes, config, &marked_state);
    let (config, state) = (marked_config.unmarked(), marked_state.unmarked());
    let Planned { value: plan, replace, private } = ask_provider(run, resource, &config, &state, private)?;
    validity::check(run, schema, Values { config: &config, prior: &state, plan: &plan })?;
    sensitivity::refuse_null_elements(run, &schema.root, &plan)?;

    run.stage = Stage::Action;
    let forcing = action::replace_paths(run, schema, &replace.paths, &state, &plan);
    run.status()?;
    let after = sensitivity::marked(&schema.root, &plan, &marked_config);
    let differs = difference(&plan, &state, &At::root(), Value::raw_equals);
    let replacement = if lifecycle.create_before_destroy { Action::CreateThenDelete } else { Action::DeleteThenCreate };
    let (action, reason) = match differs {
        _ if prior.value.is_null() => (Action::Create, lifecycle.is_triggered.then_some(ActionReason::Triggered)),
        _ if lifecycle.is_triggered => (replacement, Some(ActionReason::Triggered)),
        _ if prior.tainted => (replacement, Some(ActionReason::Tainted)),
        _ if !forcing.is_empty() => (replacement, Some(ActionReason::CannotUpdate)),
        Difference::None if after.marked_paths(Marks::SENSITIVE) == marked_state.marked_paths(Marks::SENSITIVE) => {
            (Action::NoOp, None)
        }
        _ => (Action::Update, None),
    };
    let open_request = replace.undecided.or_else(|| {
        let undecided = |path: &Path| plan.at(path).is_none_or(Value::has_not_simulated);
        replace.paths.iter().find(|(path, _)| plan.has_not_simulated() && undecided(path)).map(|(_, step)| *step)
    });
    let is_certain = !matches!(action, Action::NoOp | Action::Update)
        || open_request.is_none() && !matches!(differs, Difference::Undecided(_));

    let mut step = match differs {
        Difference::None if action == Action::Update => Step::keeping(&root, &plan, Reason::SensitivityChanged),
        _ => {
            Step::keeping(&root, &plan, Reason::Chosen(action, reason)).because(forcing.first().map(|(_, step)| *step))
        }
    };
    if !is_certain {
        (step.outcome, step.reason, step.cause) = (Outcome::NotSimulated, Reason::ActionUndecided, open_request);
    }
    run.record(step);
    run.call().action = is_certain.then_some(action);

    let replace_paths = forcing.iter().map(|(path, _)| run.call().veiled(path)).collect();
    let change = Change::new(resource, action, prior.value.clone(), after);
    let change = Change { action_is_certain: is_certain, reason, replace_paths, private, ..change };
    Ok(Decision { change, plans_again: (action.is_replacement() && !state.is_null()).then_some(marked_config) })
}

fn ask_provider(
    run: &mut Run,
    resource: &Resource,
    config: &Value,
    state: &Value,
    private: Private,
) -> Result<Planned, Failed> {
    // Growing by doubling would copy them all, again and again.
    run.trace.steps.reserve(config.size().min(1 << 20));
    let proposed = propose::apply(run, &resource.schema.root, config, state);
    framework::plan(run, resource, &snapshot(run, resource, config, state, &proposed), private)
}
