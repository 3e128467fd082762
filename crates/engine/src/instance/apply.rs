//! Applying a change: planning it again, taking what the API returns, and checking both against the saved plan.

use planlens_value::{Path, Str, Value};

use super::plan::first_call;
use super::{Instance, Lifecycle, Prior, builtin, null, snapshot, unknown_paths};
use crate::framework::{semantic, wire, write_only};
use crate::hooks::PlanResponse;
use crate::run::Run;
use crate::terraform::{Problem, compatible, error_path, sensitivity};
use crate::{Action, Change, Diagnostic, Engine, Failed, Pass, Reason, Resource, Schema, Stage, Step};

/// Stands for `Create` and `Update`: given the final plan, the top-level attributes that they set.
pub type Results<'a> = &'a mut dyn FnMut(&Value) -> Result<Vec<(Str, Value)>, Diagnostic>;

impl Engine {
    /// Plans again, now that the configuration is known. The result must keep what the saved plan knew.
    pub fn replan(
        &mut self,
        instance: Instance,
        config: &Value,
        saved: &Change,
        prior: &Prior,
        lifecycle: &Lifecycle,
    ) -> Result<Change, Failed> {
        let (instance, schema) = (Instance { pass: Pass::Replan, ..instance }, &instance.resource.schema);
        // By now the old object of a replacement is out of the way.
        let prior = if saved.action == Action::Update { prior.clone() } else { Prior::none(instance.resource) };
        let mut run = self.start(instance, config);
        run.call().state = prior.value.clone();
        let lifecycle = Lifecycle { is_triggered: false, ..lifecycle.clone() };
        let decision = first_call(&mut run, instance.resource, config, &prior, &lifecycle)?;
        let change = self.finish(instance, config, decision)?;

        let mut run = self.resume();
        run.stage = Stage::FinalPlan;
        let (address, plan) = (instance.address, change.after.unmarked());
        let inconsistent = |problem: String| {
            let detail = format!(
                "Planning {address} again during apply {problem}.\n\nOnce the configuration is known, the provider must \
                 plan the same action, and keep every value that its first plan knew."
            );
            Diagnostic::error("Provider produced inconsistent final plan", detail)
        };
        if change.action.is_replacement() && saved.action_is_certain {
            let problem = format!("changed the planned action from Update to {:?}", change.action);
            run.report(&Path::root(), &plan, None, inconsistent(problem));
        }
        for problem in compatible::problems(&schema.root, &saved.after, &change.after) {
            let text = format!("produced an invalid new value for {}: {}", problem.named, problem.text);
            problem.report(&mut run, schema, &plan, inconsistent(text));
        }
        run.conclude(&plan)?;
        Ok(change)
    }

    /// The new state, with its marks, from a final plan. Terraform saves it even if it then fails the checks.
    pub fn apply(
        &mut self,
        instance: Instance,
        config: &Value,
        change: &Change,
        results: Results,
    ) -> (Option<Value>, Result<(), Failed>) {
        let (resource, plan) = (instance.resource, change.after.unmarked());
        // When only the sensitivity changes, the provider is not called.
        if plan.is_wholly_known() && plan.raw_equals(&change.before) {
            return (Some(change.after.clone()), Ok(()));
        }
        let mut run = self.start(Instance { pass: Pass::Apply, ..instance }, config);
        (run.call().state, run.call().plan) = (change.before.clone(), change.after.clone());
        run.stage = Stage::Apply;
        let returned = match resource.uses_framework {
            true => provider_result(&mut run, &resource.schema, &plan, results),
            false => {
                let returned = builtin::applied(instance.address, &plan);
                run.record(Step::setting(&Path::root(), &plan, &returned, Reason::Returned));
                Ok(returned)
            }
        };
        let Ok(returned) = returned else { return (None, Err(Failed)) };
        let marked = sensitivity::marked(&resource.schema.root, &returned, &change.after);
        let checked = check_result(&mut run, &resource.schema, &change.after, &marked);
        (Some(unknown_as_null(&marked).unwrap_or(marked)).filter(|state| *state != null(resource)), checked)
    }

    /// Once its successor has been applied, the old object of a `create_before_destroy` gets a plan of its own.
    pub fn destroy_replaced(&mut self, resource: &Resource, prior: &Prior) -> Result<(), Failed> {
        let Some(hook) = resource.modify_plan.as_deref().filter(|_| resource.uses_framework) else { return Ok(()) };
        let (mut run, null, mut private) = (self.resume(), null(resource), prior.private.clone());
        let state = wire::send(&resource.schema.root, &prior.value.unmarked());
        let mut response = PlanResponse::new(&null, &mut private, Vec::new());
        hook.modify_plan(&snapshot(&run, resource, &null, &state, &null), &mut response);
        run.stage = Stage::AfterApply;
        run.record(Step::skipping(&Path::root(), &null, Reason::OldObjectDestroyed).by(hook).with(response.effects));
        run.status()
    }
}

fn provider_result(run: &mut Run, schema: &Schema, plan: &Value, results: Results) -> Result<Value, Failed> {
    let (root, sent) = (Path::root(), wire::send(&schema.root, plan));
    let attributes = results(plan).map_err(|diagnostic| {
        run.report(&root, plan, diagnostic.span, diagnostic);
        Failed
    })?;
    if attributes.is_empty() {
        run.record(Step::keeping(&root, plan, Reason::ReturnedAsPlanned));
    }
    let mut values = sent.elements().to_vec();
    for (name, value) in attributes {
        let path = root.attribute(name);
        let Some(position) = path.last().and_then(|key| sent.position(key)) else { continue };
        let span = schema.attribute_at(&path).and_then(|attribute| attribute.span);
        run.record(Step::setting(&path, &plan.elements()[position], &value, Reason::Returned).at(span));
        values[position] = value;
    }
    run.stage = Stage::SemanticEquality;
    let returned = semantic::apply(run, &schema.root, "Plan", &sent, sent.with_elements(values));
    // After an error the framework hands the state back as it is, and Terraform still looks it over.
    if run.errors > 0 {
        write_only::refuse(
            run,
            &schema.root,
            &returned,
            "Provider produced invalid object",
            "Create or Update set it.",
        )?;
    }
    let returned = write_only::null(run, &schema.root, returned);
    Ok(wire::receive(run, &schema.root, returned))
}

fn check_result(run: &mut Run, schema: &Schema, planned: &Value, marked: &Value) -> Result<(), Failed> {
    run.stage = Stage::AfterApply;
    let (address, result) = (run.call().address.clone(), marked.unmarked());
    let mut unknowns = Vec::new();
    unknown_paths(&result, &Path::root(), &mut unknowns);
    for path in unknowns {
        let problem = Problem { named: error_path(&path), path, text: String::new() };
        let detail = format!(
            "After apply, the provider still gave an unknown value for {address}{}.\n\nCreate and Update must set \
             every attribute that was planned as unknown.",
            problem.named
        );
        problem.report(
            run,
            schema,
            &result,
            Diagnostic::error("Provider returned invalid result object after apply", detail),
        );
    }
    sensitivity::refuse_null_elements(run, &schema.root, &result)?;
    for problem in compatible::problems(&schema.root, planned, marked) {
        let detail = format!(
            "Applying {address} produced an unexpected new value: {}: {}.\n\nCreate and Update must return every known \
             planned value as it is. A value that the API decides must be planned as unknown.",
            problem.named, problem.text
        );
        problem.report(
            run,
            schema,
            &result,
            Diagnostic::error("Provider produced inconsistent result after apply", detail),
        );
    }
    run.conclude(&result)
}

fn unknown_as_null(value: &Value) -> Option<Value> {
    match value.is_unknown() {
        true => Some(Value::null(value.ty()).marked(value.marks())),
        false => value.has_unknown().then(|| value.changed_elements(|_, child| unknown_as_null(child)))?,
    }
}
