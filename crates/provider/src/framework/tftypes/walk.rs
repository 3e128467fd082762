//! `Walk`, `Transform` and `WalkAttributePath`.

use planlens_go::{Error, Go, Member, Result, Value, native};
use planlens_value::Path;

use super::{Terraform, path, rebuild, types};

pub fn member(name: &str) -> Option<Member> {
    Some(Member::from(match name {
        "Walk" => native!(|go, value: &Value, visit: &Value| walk(go, value, &Path::root(), visit)?),
        "Transform" => native!(|go, value: &Value, change: &Value| {
            transform(go, value, &Path::root(), change)?
                .map_or_else(|error| (value.clone(), error), |new| (new, Value::NIL))
        }),
        "WalkAttributePath" => native!(|go, root: Value, path: &Value| follow(go, root, &path::from_go(path)?)?),
        _ => return None,
    }))
}

/// The first error, or nil.
fn walk(go: &mut Go, value: &Value, at: &Path, visit: &Value) -> Result<Value> {
    let results = go.call(visit, &[path::to_go(at), value.clone()])?;
    if !results.result(1).known()?.is_nil() {
        return located(go, at, results.result(1));
    }
    if !results.result(0).to::<bool>()? {
        return Ok(Value::NIL);
    }
    let this: &Terraform = value.to()?;
    for (position, (key, _)) in this.raw().into_iter().flat_map(|raw| raw.children()).enumerate() {
        let error = go.nested(|go| walk(go, &this.child(position), &at.child(key), visit))?;
        if !error.is_nil() {
            return Ok(error);
        }
    }
    Ok(Value::NIL)
}

/// Children first. The new value, or a Go error.
fn transform(go: &mut Go, value: &Value, at: &Path, change: &Value) -> Result<Result<Value, Value>> {
    let mut value = value.clone();
    if let Some(this @ Terraform(Some((ty, raw)))) =
        value.clone().as_object().filter(|this: &&Terraform| this.raw().is_some_and(|raw| raw.items().is_some()))
    {
        let mut elements = Vec::with_capacity(raw.elements().len());
        for (position, (key, _)) in raw.children().enumerate() {
            match go.nested(|go| transform(go, &this.child(position), &at.child(key), change))? {
                Ok(child) => elements.push(Terraform::raw_of(go, &child, types::child(ty, position))?),
                Err(error) => return Ok(Err(error)),
            }
        }
        match rebuild(ty, raw.names().to_vec(), elements)? {
            Some(rebuilt) => value = Terraform::to_go(ty, &rebuilt),
            None => return Ok(Err(path::error_at(at, "invalid transform: value changed type"))),
        }
    }
    let results = go.call(change, &[path::to_go(at), value])?;
    if results.result(1).known()?.is_nil() {
        Ok(Ok(results.result(0)))
    } else {
        located(go, at, results.result(1)).map(Err)
    }
}

fn located(go: &mut Go, at: &Path, error: Value) -> Result<Value> {
    if at.is_root() { Ok(error) } else { Ok(path::error_at(at, &go.format("%v", &[error])?)) }
}

/// Where the path leads, what is left of it, and an error.
fn follow(go: &mut Go, mut current: Value, path: &Path) -> Result<(Value, Value, Value)> {
    const STEP: &str = "ApplyTerraform5AttributePathStep";
    let keys = path.keys();
    for (position, key) in keys.iter().enumerate() {
        let results = match go.has_method(&current.known()?.ty, STEP) {
            true => go.call_method(&current, STEP, &[path::step_to_go(key)])?,
            false => Value::new((Value::NIL, Error::new("doesn't fill tftypes.AttributePathStepper interface"))),
        };
        if !results.result(1).known()?.is_nil() {
            let remaining = keys[position..].iter().copied().cloned().collect();
            return Ok((current, path::to_go(&remaining), results.result(1)));
        }
        current = results.result(0);
    }
    Ok((current, path::to_go(&Path::root()), Value::NIL))
}
