use planlens_value::Value;

use crate::run::Run;
use crate::walk::At;
use crate::{Attribute, Object, Reason, Stage, Step, Traits};

/// Nulls every write-only value of a plan.
pub(crate) fn null(run: &mut Run, root: &Object, plan: Value) -> Value {
    run.stage = Stage::WriteOnly;
    let nulled = root.rewrite(&plan, &At::root(), Traits::WRITE_ONLY, &mut |attribute, value, at| {
        let null = nulled(attribute, value)?;
        run.record(Step::setting(at.path(), value, &null, Reason::WriteOnlyNulled).at(attribute.span));
        Some(null)
    });
    nulled.unwrap_or(plan)
}

/// Like [`null`], for a value that the trace does not follow.
pub(crate) fn null_quietly(root: &Object, value: Value) -> Value {
    root.rewrite(&value, &At::root(), Traits::WRITE_ONLY, &mut |attribute, v, _| nulled(attribute, v)).unwrap_or(value)
}

fn nulled(attribute: &Attribute, value: &Value) -> Option<Value> {
    (attribute.write_only && !value.is_null()).then(|| Value::null(attribute.ty.terraform().clone()))
}
