use planlens_value::Value;

use crate::run::Run;
use crate::walk::At;
use crate::{Attribute, Diagnostic, Failed, Object, Reason, Stage, Step, Traits};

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

/// Terraform's answer to each write-only value that the framework leaves in a state.
pub(crate) fn refuse(run: &mut Run, root: &Object, state: &Value, title: &str, remark: &str) -> Result<(), Failed> {
    let mut outcome = Ok(());
    root.rewrite(state, &At::root(), Traits::WRITE_ONLY, &mut |attribute, value, at| {
        let null = nulled(attribute, value).filter(|_| !value.is_not_simulated())?;
        let detail =
            format!("The state of {} has a value for the write-only {}. {remark}", run.call().address, at.path());
        run.report(at.path(), &null, attribute.span, Diagnostic::error(title, detail));
        outcome = Err(Failed);
        None
    });
    outcome
}

fn nulled(attribute: &Attribute, value: &Value) -> Option<Value> {
    (attribute.write_only && !value.is_null()).then(|| Value::null(attribute.ty.terraform().clone()))
}
