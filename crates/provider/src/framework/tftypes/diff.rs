//! `tftypes.Value.Diff`.

use planlens_go::{Definition, Error, Result, Type, Value};
use planlens_value::Path;

use super::{Terraform, path};
use crate::framework::attr::simulated;
use crate::framework::{Raw, RawType, TFTYPES, declare};

/// A place, and what each of the two values has there.
type Difference<'v> = (Path, [Option<&'v Raw>; 2]);

pub fn go_type() -> Type {
    let fields = || declare::parse(TFTYPES, "struct Path *AttributePath, Value1 *Value, Value2 *Value");
    Type::host(TFTYPES, "ValueDiff", move || Definition::new(fields()))
}

/// The differences, and an error.
pub fn diff(first: &Terraform, second: &Terraform) -> Result<(Value, Value)> {
    let list = declare::parse(TFTYPES, "[]ValueDiff");
    let mut found = Vec::new();
    match (&first.0, &second.0) {
        (Some((a, first)), Some((b, second))) if a == b => {
            additions(simulated(first)?, simulated(second)?, &Path::root(), &mut found);
            changes(first, Some(second), &Path::root(), &mut found);
        }
        (None, None) => {}
        _ => return Ok((list.zero(), Error::new("the two values are not of one type").0)),
    }
    let pointer = |side: Option<&Raw>| match side {
        Some(raw) => Terraform::to_go(&RawType::Dynamic, raw).boxed(),
        None => declare::parse(TFTYPES, "*Value").zero(),
    };
    let to_go = |(at, [old, new]): Difference| {
        Value::structure(go_type(), [("Path", path::to_go(&at)), ("Value1", pointer(old)), ("Value2", pointer(new))])
    };
    Ok((
        if found.is_empty() { list.zero() } else { Value::slice(list, found.into_iter().map(to_go).collect()) },
        Value::NIL,
    ))
}

/// The outermost places that only the second value has.
fn additions<'v>(first: &Raw, second: &'v Raw, at: &Path, found: &mut Vec<Difference<'v>>) {
    for (key, new) in second.children() {
        match first.child(&key) {
            Some(old) => additions(old, new, &at.child(key), found),
            None => found.push((at.child(key), [None, Some(new)])),
        }
    }
}

/// Every place of the first value that the second lacks or has otherwise. A collection itself differs only by its size.
fn changes<'v>(first: &'v Raw, second: Option<&'v Raw>, at: &Path, found: &mut Vec<Difference<'v>>) {
    let is_same = second.is_some_and(|second| match first.items().and(second.items()) {
        Some(_) => first.elements().len() == second.elements().len(),
        None => first.equals_ignoring_types(second),
    });
    found.extend((!is_same).then(|| (at.clone(), [Some(first), second])));
    for (key, old) in first.children() {
        changes(old, second.and_then(|second| second.child(&key)), &at.child(key), found);
    }
}
