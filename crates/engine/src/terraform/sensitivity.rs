use planlens_value::{Marks, Value};

use super::CRASH;
use crate::run::Run;
use crate::walk::At;
use crate::{Diagnostic, Failed, Nesting, Object, Traits};

/// A value from the provider, marked where `model` is sensitive and where the schema says so.
pub(crate) fn marked(root: &Object, value: &Value, model: &Value) -> Value {
    let value = value.marked_like(&model.without_marks(Marks::EPHEMERAL));
    let marked = root.rewrite(&value, &At::root(), Traits::SENSITIVE, &mut |attribute, value, _| match () {
        // Nothing in a set has a path of its own, so the set takes the marks.
        () if value.is_set() && !value.deep_marks().is_empty() => Some(value.unmarked().marked(value.deep_marks())),
        () if attribute.sensitive => Some(value.clone().marked(Marks::SENSITIVE)),
        () => None,
    });
    marked.unwrap_or(value)
}

/// Terraform looks into every element of a nested attribute for secrets, and panics on one that is null.
pub(crate) fn refuse_null_elements(run: &mut Run, root: &Object, plan: &Value) -> Result<(), Failed> {
    let secret = Traits::SENSITIVE | Traits::WRITE_ONLY;
    root.rewrite(plan, &At::root(), secret, &mut |attribute, value, at| {
        let nested =
            attribute.nested.as_ref().filter(|nested| !nested.is_block && nested.nesting != Nesting::Single)?;
        let searched = Traits::SENSITIVE.when(!attribute.sensitive) | Traits::WRITE_ONLY.when(!attribute.write_only);
        if nested.object.traits().any_of(searched) && value.elements().iter().any(Value::is_null) && run.errors == 0 {
            let detail = format!(
                "{} has a null element. Terraform panics when it looks there for sensitive or write-only values.",
                at.path()
            );
            run.report(at.path(), value, attribute.span, Diagnostic::error(CRASH, detail));
        }
        None
    });
    run.status()
}
