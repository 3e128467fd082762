//! Values that the configuration computes from secrets, such as `"${user}:${password}"` or a hash.
//!
//! The state's copy of one must become what the redacted configuration computes, or the plan would show a change.

use planlens_value::Value;
use rustc_hash::{FxHashMap, FxHashSet};

use super::replace::Replacer;
use super::secrets::text_of;
use crate::Report;

/// New texts by old. The new ones come from a run that saw no secret, so they give none away.
#[derive(Default)]
pub struct Derived(FxHashMap<String, String>);

impl Derived {
    pub fn between(original: &Report, redacted: &Report, replacer: &Replacer) -> Self {
        let mut derived = FxHashMap::default();
        for (old, new) in computed(original).zip(computed(redacted)) {
            let (mut old, mut new) = (texts(old), texts(new));
            let present: FxHashSet<String> = new.iter().cloned().collect();
            let expected: FxHashSet<String> = old.iter().map(|text| replacer.in_value(text)).collect();
            old.retain(|text| !present.contains(&replacer.in_value(text)));
            new.retain(|text| !expected.contains(text));
            if old.len() == new.len() {
                derived.extend(old.into_iter().zip(new));
            }
        }
        Self(derived)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, old: &str) -> Option<&str> {
        self.0.get(old).map(String::as_str)
    }
}

fn computed(report: &Report) -> impl Iterator<Item = &Value> {
    report.plan.outputs.iter().map(|output| &output.after).chain(report.trace.calls.iter().map(|call| &call.config))
}

fn texts(value: &Value) -> Vec<String> {
    text_of(value).into_iter().chain(value.elements().iter().flat_map(texts)).collect()
}
