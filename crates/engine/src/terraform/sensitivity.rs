use planlens_value::{Marks, Value};

use crate::walk::At;
use crate::{Object, Traits};

/// A value from the provider, marked where `model` is sensitive and where the schema says so.
pub(crate) fn marked(root: &Object, value: &Value, model: &Value) -> Value {
    let value = value.marked_like(&model.without_marks(Marks::EPHEMERAL));
    let marked = root.rewrite(&value, &At::root(), Traits::SENSITIVE, &mut |attribute, value, _| match () {
        // Nothing in a set has a path of its own, so the set takes the marks.
        () if value.is_set() && !value.deep_marks().is_empty() => Some(value.unmarked().marked(Marks::SENSITIVE)),
        () if attribute.sensitive => Some(value.clone().marked(Marks::SENSITIVE)),
        () => None,
    });
    marked.unwrap_or(value)
}
