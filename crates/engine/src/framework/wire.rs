//! What happens to a value on its way between Terraform and the provider.

use planlens_value::{Kind, Number, Path, Refinement, Str, Type, Value, normalize};

use crate::hooks::Snapshot;
use crate::run::Run;
use crate::walk::{At, child_or_absent};
use crate::{Attribute, Nesting, Object, Reason, Stage, Step, Traits};

/// The three values as the provider gets them. The trace follows the plan.
pub(crate) fn send_all(run: &mut Run, asked: &Snapshot) -> Snapshot {
    let root = &asked.schema.root;
    run.stage = Stage::Send;
    let plan = encoded(root, &asked.plan);
    let nulled = root.rewrite(&plan, &At::root(), Traits::BLOCK, &mut |attribute, value, at| {
        let null = null_if_no_blocks(attribute, value)?;
        run.record(Step::setting(at.path(), value, &null, Reason::EmptyBlockIsNull).at(attribute.span));
        Some(null)
    });
    let (config, state) = (send(root, &asked.config), send(root, &asked.state));
    Snapshot { config, state, plan: nulled.unwrap_or(plan), ..asked.clone() }
}

pub(crate) fn send(root: &Object, value: &Value) -> Value {
    let value = encoded(root, value);
    let nulled =
        root.rewrite(&value, &At::root(), Traits::BLOCK, &mut |attribute, v, _| null_if_no_blocks(attribute, v));
    nulled.unwrap_or(value)
}

/// The provider's value as Terraform gets it.
pub(crate) fn receive(run: &mut Run, root: &Object, value: Value) -> Value {
    run.stage = Stage::Receive;
    let filled = root.rewrite(&value, &At::root(), Traits::BLOCK, &mut |attribute, value, at| {
        let empty = empty_if_null_blocks(attribute, value)?;
        run.record(Step::setting(at.path(), value, &empty, Reason::NullBlockIsEmpty).at(attribute.span));
        Some(empty)
    });
    let value = filled.unwrap_or(value);
    let value = with_declared_types(&value, root.ty().terraform()).unwrap_or(value);
    let Some(received) = normalized(&value) else { return value };
    // Sorting alone is no step, so that elements keep their places in the trace.
    if !received.raw_equals(&value) {
        run.record(Step::setting(&Path::root(), &value, &received, Reason::Normalized));
    }
    received
}

/// Makes null list and set blocks empty, in a value that the trace does not follow.
pub(crate) fn fill_blocks(root: &Object, value: Value) -> Value {
    root.rewrite(&value, &At::root(), Traits::BLOCK, &mut |attribute, v, _| empty_if_null_blocks(attribute, v))
        .unwrap_or(value)
}

fn is_repeated_block(attribute: &Attribute) -> bool {
    attribute.nested.as_ref().is_some_and(|nested| nested.is_block && nested.nesting != Nesting::Single)
}

fn null_if_no_blocks(attribute: &Attribute, value: &Value) -> Option<Value> {
    (is_repeated_block(attribute) && value.is_present() && value.elements().is_empty()).then(|| Value::null(value.ty()))
}

fn empty_if_null_blocks(attribute: &Attribute, value: &Value) -> Option<Value> {
    (is_repeated_block(attribute) && value.is_null()).then(|| Value::sequence(value.ty(), Vec::new()))
}

fn encoded(root: &Object, value: &Value) -> Value {
    let value = with_declared_types(value, root.ty().terraform()).unwrap_or_else(|| value.clone());
    transmitted(&value).unwrap_or(value)
}

/// Only a dynamic value travels with its type, so a null or unknown object around one forgets what type that had.
fn with_declared_types(value: &Value, declared: &Type) -> Option<Value> {
    match value.kind() {
        _ if *declared == Type::Dynamic || value.type_ref() == declared => None,
        Kind::Null(_) => Some(Value::null(declared.clone())),
        Kind::Unknown(_) => Some(child_or_absent(value, None, declared)),
        _ => value.changed_elements(|position, child| with_declared_types(child, declared.parts().get(position)?)),
    }
}

/// Without refinements, and with numbers as the protocol carries them.
pub(crate) fn transmitted(value: &Value) -> Option<Value> {
    match value.kind() {
        _ if !value.has_fine_detail() => None,
        Kind::Unknown(_) => Some(value.clone().refined(Refinement::default())),
        Kind::Number(_) => Some(value.with_numbers(Number::transmitted)),
        _ => value.changed_elements(|_, child| transmitted(child)),
    }
}

/// With text in NFC and sets in order, as Terraform holds every value.
pub(crate) fn normalized(value: &Value) -> Option<Value> {
    match value.kind() {
        Kind::String(text) if !text.is_ascii() => Some(normalize(text)).filter(|nfc| nfc != text).map(Value::string),
        Kind::Number(_) => transmitted(value),
        Kind::Map(_) if !value.names().iter().all(|key| key.is_ascii()) => {
            let entry =
                |(key, child): (&Str, &Value)| (normalize(key), normalized(child).unwrap_or_else(|| child.clone()));
            Some(Value::map(value.type_ref().element()?.clone(), value.entries().map(entry).collect()))
        }
        Kind::Set(_) => {
            let changed = value.changed_elements(|_, child| normalized(child));
            Some(changed.as_ref().unwrap_or(value).normalized_set()).filter(|sorted| !sorted.is(value))
        }
        _ => value.items().and_then(|_| value.changed_elements(|_, child| normalized(child))),
    }
}
