//! A later value must keep everything that an earlier plan knew.

use std::hash::{Hash, Hasher};

use planlens_value::{Key, Type, Value, quote};
use rustc_hash::{FxHashMap, FxHasher};

use super::{Problem, go_value};
use crate::walk::{At, attribute_of, counterpart};
use crate::{Nested, Nesting, Object};

/// Both values carry their marks.
pub(crate) fn problems(root: &Object, planned: &Value, actual: &Value) -> Vec<Problem> {
    let mut check = Check::default();
    check.block(root, planned, actual, &At::root());
    check.problems
}

#[derive(Default)]
struct Check {
    problems: Vec<Problem>,
    /// While set elements are tried against each other, problems are counted and not worded.
    trial: Option<usize>,
    /// Beneath a marked block or attribute, values are secret although they carry no mark.
    hidden: bool,
}

impl Check {
    fn problem(&mut self, at: &At, text: impl FnOnce(&dyn Fn(&Value) -> String) -> String) {
        let show = |value: &Value| if self.hidden { "(sensitive value)".into() } else { go_value(value) };
        match &mut self.trial {
            Some(count) => *count += 1,
            None => self.problems.push(Problem::new(at.path(), text(&show))),
        }
    }

    fn passes(check: impl FnOnce(&mut Self)) -> bool {
        let mut trial = Self { trial: Some(0), ..Self::default() };
        check(&mut trial);
        trial.trial == Some(0)
    }

    fn block(&mut self, object: &Object, planned: &Value, actual: &Value, at: &At) {
        match (planned.is_null(), actual.is_null()) {
            _ if planned.is_not_simulated() || actual.is_not_simulated() => return,
            (true, false) => return self.problem(at, |_| "was absent, but now present".into()),
            (false, true) => return self.problem(at, |_| "was present, but now absent".into()),
            _ => {}
        }
        for (position, (attribute, old)) in object.attributes().iter().zip(planned.elements()).enumerate() {
            let (new, at) = (&attribute_of(actual, position, attribute), at.child(planned, position));
            let (outer, marks) = (self.hidden, old.deep_marks() | new.deep_marks());
            self.hidden |= !if attribute.is_block() { old.marks() | new.marks() } else { marks }.is_empty();
            match &attribute.nested {
                Some(nested) if nested.is_block => self.blocks(nested, old, new, &at),
                _ if !marks.are_heeded() => self.value(old, new, &at),
                _ if Self::passes(|trial| trial.value(old, new, &at)) => {}
                _ => self.problem(&at, |_| "inconsistent values for sensitive attribute".into()),
            }
            self.hidden = outer;
        }
    }

    fn blocks(&mut self, nested: &Nested, planned: &Value, actual: &Value, at: &At) {
        let (old, new) = (planned.elements().len(), actual.elements().len());
        match nested.nesting {
            Nesting::Single if planned.is_unknown() => {}
            Nesting::Single => self.block(&nested.object, planned, actual, at),
            _ if !planned.is_present() || !actual.is_present() => {}
            Nesting::Set => {
                self.correlate(planned, actual, at, &|trial, old, new| trial.block(&nested.object, old, new, at));
                if old < new {
                    self.problem(at, |_| format!("block set length changed from {old} to {new}"));
                }
            }
            _ if old != new => self.problem(at, |_| format!("block count changed from {old} to {new}")),
            _ => {
                for (position, (old, new)) in planned.elements().iter().zip(actual.elements()).enumerate() {
                    self.block(&nested.object, old, new, &at.child(planned, position));
                }
            }
        }
    }

    fn value(&mut self, planned: &Value, actual: &Value, at: &At) {
        let ty = planned.type_ref();
        if *ty == Type::Dynamic || planned.is_not_simulated() || actual.is_not_simulated() || planned.is(actual) {
            return;
        }
        if !actual.type_ref().conforms_to(ty) {
            return self.problem(at, |_| format!("wrong final value type: {ty} required"));
        }
        if planned.is_unknown() {
            if !actual.is_unknown() && !planned.could_become(actual) {
                self.problem(at, |show| {
                    format!("final value {} does not conform to planning placeholder {}", show(actual), show(planned))
                });
            }
        } else if actual.is_null() && planned.is_null() {
        } else if actual.is_null() {
            self.problem(at, |show| format!("was {}, but now null", show(planned)));
        } else if planned.is_null() {
            self.problem(at, |show| format!("was null, but now {}", show(actual)));
        } else if actual.is_unknown() {
            self.problem(at, |_| "was known, but now unknown".into());
        } else if planned.is_set() {
            self.correlate(planned, actual, at, &|trial, old, new| trial.value(old, new, at));
            let (old, new) = (planned.elements().len(), actual.elements().len());
            if old < new {
                self.problem(at, |_| format!("length changed from {old} to {new}"));
            }
        } else if planned.items().is_some() {
            self.children(planned, actual, at);
        } else if !planned.raw_equals(actual) {
            self.problem(at, |show| format!("was {}, but now {}", show(planned), show(actual)));
        }
    }

    fn children(&mut self, planned: &Value, actual: &Value, at: &At) {
        let hidden = self.hidden;
        let named = |container: &Value, position| match container.key_at(position) {
            Key::Entry(_) if hidden => "(sensitive value)".into(),
            Key::Entry(key) => quote(&key),
            _ => position.to_string(),
        };
        for (position, old) in planned.elements().iter().enumerate() {
            match counterpart(actual, planned, Some(position)) {
                Some(new) => self.value(old, new, &at.child(planned, position)),
                None => self.problem(at, |_| format!("element {} has vanished", named(planned, position))),
            }
        }
        for position in (0..actual.elements().len()).filter(|&at| counterpart(planned, actual, Some(at)).is_none()) {
            self.problem(at, |_| format!("new element {} has appeared", named(actual, position)));
        }
    }

    /// Each element of either set must suit some element of the other.
    fn correlate(&mut self, planned: &Value, actual: &Value, at: &At, compare: &dyn Fn(&mut Self, &Value, &Value)) {
        let suits =
            |old: usize, new: usize| Self::passes(|it| compare(it, &planned.elements()[old], &actual.elements()[new]));
        let key = known_part(planned, actual);
        let unmatched = |these: &Value, others: &Value, suits: &mut dyn FnMut(usize, usize) -> bool| {
            let mut by_key: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
            others.elements().iter().enumerate().for_each(|(at, other)| by_key.entry(key(other)).or_default().push(at));
            let mut alone = |at, this| !by_key.get(&key(this)).into_iter().flatten().any(|&other| suits(at, other));
            Vec::from_iter(
                these.elements().iter().enumerate().filter(|&(at, this)| alone(at, this)).map(|it| it.1.clone()),
            )
        };
        // Trying each pair in both directions would double the work at each level of nesting.
        let mut is_matched = vec![false; actual.elements().len()];
        let (mut side, mut other) = ("planned", "actual");
        let mut elements = unmatched(planned, actual, &mut |old, new| {
            let is_match = suits(old, new);
            is_matched[new] |= is_match;
            is_match
        });
        if elements.is_empty() {
            (side, other) = ("actual", "plan");
            elements = unmatched(actual, planned, &mut |new, old| is_matched[new] || suits(old, new));
        }
        for element in elements {
            self.problem(at, |show| {
                format!("{side} set element {} does not correlate with any element in {other}", show(&element))
            });
        }
    }
}

/// Hashes the part of an element that is known in every element of both sets, so that few pairs need be tried.
fn known_part(planned: &Value, actual: &Value) -> impl Fn(&Value) -> u64 {
    let all = || planned.elements().iter().chain(actual.elements());
    let whole = all().all(Value::is_wholly_known);
    let attributes = planned.type_ref().element().and_then(Type::as_object).map_or(0, |object| object.names().len());
    let is_known = |&at: &usize| all().all(|element| element.elements().get(at).is_some_and(Value::is_wholly_known));
    let known: Vec<usize> = (0..attributes).filter(is_known).collect();
    move |element| {
        let mut hasher = FxHasher::default();
        if whole {
            element.hash(&mut hasher);
        } else {
            known.iter().for_each(|&at| element.elements().get(at).hash(&mut hasher));
        }
        hasher.finish()
    }
}
