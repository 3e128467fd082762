//! The stages that run inside the provider's process.

mod defaults;
mod mark_unknown;
mod modifiers;
pub(crate) mod schema_check;
pub(crate) mod semantic;
pub(crate) mod validate;
pub(crate) mod wire;
pub(crate) mod write_only;

use planlens_source::Span;
use planlens_value::{Path, Value};

use crate::hooks::{Effects, ModifyPlan, PlanResponse, Private, Snapshot};
use crate::run::{Run, born_in};
use crate::walk::At;
use crate::{AttrType, Behaviour, Diagnostic, Failed, Reason, Resource, Stage, Step, StepId, Traits};

/// A provider's answer to a request for a plan.
pub(crate) struct Planned {
    pub value: Value,
    pub replace: Replace,
    pub private: Private,
}

#[derive(Default)]
pub(crate) struct Replace {
    /// Each with the step that asked for it.
    pub paths: Vec<(Path, StepId)>,
    /// A step that might have asked, but is not simulated.
    pub undecided: Option<StepId>,
}

/// `PlanResourceChange`. The snapshot holds Terraform's own values, and its plan is null for a destroy.
pub(crate) fn plan(run: &mut Run, resource: &Resource, asked: &Snapshot, private: Private) -> Result<Planned, Failed> {
    let mut planned = Planned { value: asked.plan.clone(), replace: Replace::default(), private };
    let earlier = run.diagnostics.len();
    if !resource.uses_framework {
        if let Some(hook) = &resource.modify_plan {
            modify_plan(run, hook.as_ref(), asked, &mut planned, earlier);
        }
        return Ok(planned);
    }
    let root = &resource.schema.root;
    let mut request = wire::send_all(run, asked);
    let nulls_early = !root.traits().any_of(Traits::WRITE_ONLY) || run.release.has(Behaviour::WriteOnlyNulledEarly);
    if request.plan.is_null() {
        if root.traits().any_of(Traits::MODIFIER) {
            run.stage = Stage::Modifiers;
            run.record(Step::skipping(&Path::root(), &request.plan, Reason::Destroying));
        }
    } else {
        request.plan = defaults::apply(run, &request);
        run.status()?;
        if nulls_early {
            request.plan = write_only::null(run, root, request.plan);
        }
        request.plan = mark_unknown::apply(run, &request);
        request.plan = modifiers::apply(run, &request, &mut planned);
    }
    planned.value = request.plan.clone();
    if let Some(hook) = &resource.modify_plan {
        modify_plan(run, hook.as_ref(), &request, &mut planned, earlier);
    }
    run.status()?;
    if !nulls_early {
        planned.value = write_only::null(run, root, planned.value);
    }
    planned.value = wire::receive(run, root, planned.value);
    Ok(planned)
}

/// `earlier` counts the diagnostics from before this request for a plan.
fn modify_plan(run: &mut Run, hook: &dyn ModifyPlan, request: &Snapshot, planned: &mut Planned, earlier: usize) {
    let (root, before) = (Path::root(), &request.plan);
    run.stage = Stage::ModifyPlan;
    if run.errors > 0 {
        run.record(Step::skipping(&root, before, Reason::EarlierError).by(hook));
        return;
    }
    let mut response = PlanResponse::new(before, &mut planned.private, run.diagnostics.split_off(earlier));
    hook.modify_plan(request, &mut response);
    let PlanResponse { plan, requires_replace, deferred, warnings, mut effects, .. } = response;
    run.diagnostics.extend(warnings);
    let mut refuse = |summary, detail| effects.diagnostics.push(Diagnostic::error(summary, detail));
    if deferred {
        refuse("Invalid Deferred Response", "ModifyPlan set resp.Deferred, which Terraform did not allow.");
    } else if before.is_null() && plan.is_present() {
        refuse("Unexpected Planned Resource State on Destroy", "ModifyPlan must leave the plan of a destroy null.");
    } else if !plan.type_ref().conforms_to(request.schema.ty()) {
        refuse("Unable to Convert Plan", "ModifyPlan set a plan that does not have the schema's type.");
    }
    let id = run.next_id();
    // A destroy stays a destroy, whatever could not be run.
    planned.value = if before.is_null() { before.clone() } else { born_in(id, &plan).unwrap_or(plan) };
    let asked = requires_replace.as_ref().is_some_and(|paths| !paths.is_empty());
    let reason = if asked { Reason::AskedForReplacement } else { Reason::Ran };
    run.record(Step::setting(&root, before, &planned.value, reason).by(hook).with(effects));
    match requires_replace {
        Some(paths) => planned.replace.paths.extend(paths.into_iter().map(|path| (path, id))),
        None => planned.replace.undecided = Some(id),
    }
}

/// Gives a raw value its type, as the framework does when it reads `source` at a path. Tells whether it fits.
fn fits(run: &mut Run, source: &str, ty: &AttrType, value: &Value, at: &At, span: Option<Span>) -> bool {
    if !ty.has_checks() {
        return true;
    }
    let mut effects = Effects::default();
    match ty.conversion_error(value) {
        Some(problem) => {
            let detail = format!("The framework cannot read {}. {problem}", at.path());
            effects.diagnostics.push(Diagnostic::error(format!("{source} Read Error"), detail).about(at.path()));
        }
        None if ty.has_own_check() => ty.check(value, at.path(), &mut effects),
        None => return true,
    }
    run.note(at.path(), value, span, effects)
}
