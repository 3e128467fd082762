use planlens_value::{Path, Value};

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
    /// One for each child, or none while there is no edit.
    children: Vec<Draft>,
}

impl Replay {
    /// Before the call's first step.
    pub fn new(call: &Call) -> Self {
        Self { subjects: [&call.config, &call.state, &call.plan].map(|value| Draft::new(value.unmarked())) }
    }

    pub fn apply(&mut self, step: &Step) {
        if step.writes()
            && let Some(draft) = self.subjects[step.stage.subject() as usize].at(&step.path)
        {
            *draft = Draft::new(step.after.clone());
        }
    }

    /// Without marks. See [`Call::masked`].
    pub fn value(&mut self, subject: Subject) -> Value {
        let draft = &mut self.subjects[subject as usize];
        *draft =
            Draft::new(Draft { value: draft.value.clone(), children: std::mem::take(&mut draft.children) }.built());
        draft.value.clone()
    }
}

impl Draft {
    fn new(value: Value) -> Self {
        Self { value, children: Vec::new() }
    }

    fn at(&mut self, path: &Path) -> Option<&mut Self> {
        let Some((above, key)) = path.parent().zip(path.last()) else { return Some(self) };
        let parent = self.at(above)?;
        let position = parent.value.place(key)?;
        if parent.children.is_empty() {
            parent.children = parent.value.elements().iter().cloned().map(Self::new).collect();
        }
        parent.children.get_mut(position)
    }

    fn built(self) -> Value {
        match self.children.is_empty() {
            true => self.value,
            false => self.value.with_elements(self.children.into_iter().map(Self::built).collect()),
        }
    }
}
