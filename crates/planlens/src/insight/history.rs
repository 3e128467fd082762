//! One call of the trace, seen from its end.

use planlens_engine::{Address, Attribute, Call, Party, Reason, Replay, Step, StepId, Subject, Trace};
use planlens_source::Span;
use planlens_value::{Key, Path, Value};

use crate::Report;

pub struct History<'r> {
    pub report: &'r Report,
    pub index: u32,
    pub call: &'r Call,
    /// After the last step, and without marks.
    pub config: Value,
    pub state: Value,
    pub plan: Value,
}

impl<'r> History<'r> {
    pub fn new(report: &'r Report, index: u32) -> Self {
        let call = &report.trace.calls[index as usize];
        let mut replay = Replay::new(call);
        let steps = report.trace.steps_of(call);
        // The step that chooses the action holds the whole plan, which saves replaying most of the others.
        let chosen = steps.last().filter(|step| matches!(step.reason, Reason::Chosen(..))).map(|step| &step.after);
        let needed = steps.iter().filter(|step| chosen.is_none() || step.stage.subject() != Subject::Plan);
        needed.for_each(|step| replay.apply(step));
        let [config, state] = [Subject::Config, Subject::State].map(|side| replay.value(side));
        let plan = chosen.cloned().unwrap_or_else(|| replay.value(Subject::Plan));
        Self { report, index, call, config, state, plan }
    }

    pub fn trace(&self) -> &'r Trace {
        &self.report.trace
    }

    pub fn step(&self, id: StepId) -> &'r Step {
        &self.trace().steps[id as usize]
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (StepId, &'r Step)> + use<'r> {
        self.call.steps.clone().zip(self.trace().steps_of(self.call))
    }

    pub fn attribute(&self, path: &Path) -> Option<&'r Attribute> {
        self.call.resource.as_ref()?.schema.attribute_at(path)
    }

    /// The planned value at a path, or the null or unknown that it lies beneath.
    pub fn planned(&self, path: &Path) -> Option<&Value> {
        beneath(&self.plan, &path.keys())
    }

    /// The configured value that Terraform takes to belong at a path of the plan.
    pub fn configured(&self, path: &Path) -> Option<&Value> {
        self.partner(&self.config, path, Subject::Config)
    }

    /// The prior value that Terraform takes to belong at a path of the plan.
    pub fn prior(&self, path: &Path) -> Option<&Value> {
        self.partner(&self.state, path, Subject::State)
    }

    fn partner<'v>(&self, root: &'v Value, path: &Path, side: Subject) -> Option<&'v Value> {
        let Some((above, key)) = path.parent().zip(path.last()) else { return Some(root) };
        let parent = self.partner(root, above, side)?;
        match (key, self.trace().pairing(self.index, above, Party::Terraform)) {
            (Key::Member { position, .. }, Some(pairing)) => {
                let partners = pairing.partners.get((*position)? as usize)?;
                parent.elements().get(if side == Subject::Config { partners.config } else { partners.state }? as usize)
            }
            // Elements are paired whenever there are prior ones.
            (Key::Member { .. }, None) if side == Subject::State => None,
            _ => beneath(parent, &[key]),
        }
    }

    /// The last step that gave a path its planned value.
    pub fn last_writer(&self, path: &Path) -> Option<StepId> {
        let keys = path.keys();
        let decides = |step: &Step| {
            let at = |whole| beneath(whole, &keys[step.path.depth()..]);
            step.reason == Reason::StartsFromConfig
                || match (at(&step.before), at(&step.after)) {
                    (Some(old), Some(new)) if !old.is_present() && !new.is_present() => old.is_null() != new.is_null(),
                    (old, new) => old != new,
                }
        };
        let mut writers = self.steps().rev().filter(|(_, step)| step.writes() && step.stage.subject() == Subject::Plan);
        writers.find(|(_, step)| path.is_within(&step.path) && decides(step)).map(|(id, _)| id)
    }

    /// Where the configuration sets a path.
    pub fn config_span(&self, path: &Path) -> Option<Span> {
        let module = self.report.module.as_ref()?;
        let name = Address::block_of(&self.call.address);
        module.span_of(&module.resources.iter().find(|block| block.address.to_string() == name)?.address, path)
    }
}

/// The value at these keys, or the null or unknown that stands in their way. Set elements go by position.
pub fn beneath<'v>(value: &'v Value, keys: &[&Key]) -> Option<&'v Value> {
    keys.iter().try_fold(value, |parent, key| match parent.is_present() {
        true => parent.elements().get(parent.place(key)?),
        false => Some(parent),
    })
}

/// The first path beneath `path` whose value passes a test that also holds for all its parents.
pub fn first_within(value: &Value, path: &Path, holds: fn(&Value) -> bool) -> Path {
    match value.children().find(|(_, child)| holds(child)) {
        Some((key, child)) => first_within(child, &path.child(key), holds),
        None => path.clone(),
    }
}

/// A path without its indexes and keys, which is the same for every element.
pub fn attribute_of(path: &Path) -> String {
    path.keys().into_iter().filter(|key| matches!(key, Key::Attribute(_))).map(ToString::to_string).collect()
}
