use std::collections::BTreeMap;

use planlens_value::{Key, Value};

use super::{Call, Step, Subject};

/// A call's config, state and plan, as they stand after some of its steps.
#[derive(Clone)]
pub struct Replay {
    subjects: [Draft; 3],
}

/// A value with edits beneath it that are not yet built in, so that a step costs its depth and not its siblings.
#[derive(Clone)]
struct Draft {
    value: Value,
    edits: BTreeMap<usize, Draft>,
}

impl Replay {
    /// Before the call's first step.
    pub fn new(call: &Call) -> Self {
        Self { subjects: [&call.config, &call.state, &call.plan].map(|value| Draft::new(value.unmarked())) }
    }

    pub fn apply(&mut self, step: &Step) {
        if step.writes() {
            self.subjects[step.stage.subject() as usize].write(&step.path.keys(), &step.after);
        }
    }

    /// Without marks. See [`Call::masked`].
    pub fn value(&mut self, subject: Subject) -> Value {
        self.subjects[subject as usize].settle()
    }
}

impl Draft {
    fn new(value: Value) -> Self {
        Self { value, edits: BTreeMap::new() }
    }

    fn write(&mut self, keys: &[&Key], value: &Value) {
        let Some((key, rest)) = keys.split_first() else { return *self = Self::new(value.clone()) };
        if let Some(position) = self.value.place(key) {
            let child = || Self::new(self.value.elements()[position].clone());
            self.edits.entry(position).or_insert_with(child).write(rest, value);
        }
    }

    fn settle(&mut self) -> Value {
        if !self.edits.is_empty() {
            let mut elements = self.value.elements().to_vec();
            for (position, mut edit) in std::mem::take(&mut self.edits) {
                elements[position] = edit.settle();
            }
            self.value = self.value.with_elements(elements);
        }
        self.value.clone()
    }
}
