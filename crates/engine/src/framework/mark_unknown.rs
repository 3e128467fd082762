//! If anything differs from the state, every computed attribute that is not configured becomes unknown.

use planlens_value::{Path, Str, Type, Value};

use crate::hooks::Snapshot;
use crate::run::{Run, missing_in};
use crate::walk::{At, Difference, counterpart, difference};
use crate::{Attribute, Behaviour, Object, Reason, Stage, Step, StepId, Traits};

pub(super) fn apply(run: &mut Run, request: &Snapshot) -> Value {
    let Snapshot { schema, config, state, plan, .. } = request;
    run.stage = Stage::MarkUnknown;
    let declared = |path: &Path| schema.attribute_at(path).and_then(|attribute| attribute.span);
    let value_at = |path: &Path| plan.at_place(path).unwrap_or(plan);
    let (step, undecided) = match difference(plan, state, &At::root(), Value::equals_ignoring_types) {
        _ if state.is_null() => (Step::keeping(&Path::root(), plan, Reason::NewResource), None),
        Difference::At(path) => {
            let step = Step::keeping(&path, value_at(&path), Reason::DiffersFromState).at(declared(&path));
            (step.because(last_change_to(run, &path)), None)
        }
        Difference::Undecided(path) => {
            let missing = missing_in(if plan.has_not_simulated() { plan } else { state });
            (Step::undecided(&path, value_at(&path)).at(declared(&path)), Some(missing))
        }
        Difference::None => {
            run.record(Step::skipping(&Path::root(), plan, Reason::NoDifference));
            return plan.clone();
        }
    };
    let trigger = run.record(step);
    let changed = Marking { run, trigger, undecided }.object(&schema.root, plan, Some(config), &At::root());
    changed.unwrap_or_else(|| plan.clone())
}

/// The step that made the difference, if it did not come straight from the configuration.
fn last_change_to(run: &mut Run, path: &Path) -> Option<StepId> {
    let steps = run.call().steps.clone();
    steps.rev().find(|&id| {
        let step = &run.trace.steps[id as usize];
        let decides = matches!(step.stage, Stage::Defaults | Stage::IgnoreChanges | Stage::Refresh) && step.writes();
        (decides || matches!(step.reason, Reason::WasConfigured(_)))
            && (path.is_within(&step.path) || step.path.is_within(path))
    })
}

struct Marking<'r, 'a> {
    run: &'r mut Run<'a>,
    trigger: StepId,
    /// What the comparison with the state depends on, if it has no answer.
    undecided: Option<Str>,
}

impl Marking<'_, '_> {
    /// `config` is what the framework's lookup ends on. Beneath a null it stays on that null. Anywhere else that it
    /// loses its way it ends on something that is not null, which is `None` here.
    fn object(&mut self, schema: &Object, plan: &Value, config: Option<&Value>, at: &At) -> Option<Value> {
        fn descend<'v>(config: Option<&'v Value>, container: &Value, position: Option<usize>) -> Option<&'v Value> {
            config.and_then(
                |config| if config.is_null() { Some(config) } else { counterpart(config, container, position) },
            )
        }
        schema.change_attributes(plan, at, Traits::COMPUTED, &mut |(position, attribute), value, at| {
            let config = descend(config, plan, Some(position));
            let unconfigured = attribute.computed && config.is_some_and(Value::is_null);
            if unconfigured && attribute.default.is_none() {
                return Some(self.mark(attribute, value, at));
            }
            if unconfigured || attribute.computed && attribute.default.is_none() && config.is_none() {
                let reason = if unconfigured { Reason::HasDefault } else { Reason::ElementNotInConfig };
                self.run.record(Step::skipping(at.path(), value, reason).at(attribute.span).because(self.trigger));
            }
            let nested = attribute.nested.as_ref()?;
            nested.change_objects(value, at, &mut |position, element, at| {
                self.object(&nested.object, element, descend(config, value, position), at)
            })
        })
    }

    fn mark(&mut self, attribute: &Attribute, before: &Value, at: &At) -> Value {
        let loses_type = attribute.ty.is_dynamic() && self.run.release.has(Behaviour::UnknownDynamicLosesType);
        let ty = if loses_type { Type::Dynamic } else { before.ty() };
        let (after, reason) = match &self.undecided {
            Some(missing) => (Value::not_simulated(ty, missing.clone()), Reason::Undecided(missing.clone())),
            None => (Value::unknown_from_step(ty, self.run.next_id()), Reason::MarkedUnknown),
        };
        self.run.record(Step::setting(at.path(), before, &after, reason).at(attribute.span).because(self.trigger));
        after
    }
}
