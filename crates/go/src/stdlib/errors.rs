//! Package `errors`, and the errors that `fmt.Errorf` makes.

use crate::{Definition, Field, Go, IntoGo, Kind, Member, Pointer, Result, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "ErrUnsupported" => return Some(new(b"unsupported operation").into()),
        "New" => native!(|message: Value| wrapping(message, Vec::new())),
        "Unwrap" => native!(|go, error: &Value| {
            Some(unwrap(go, error)?).filter(|inner| inner.ty.kind() != Kind::Slice).unwrap_or(Value::NIL)
        }),
        "Join" => native!(|go, ..errors: Value| join(go, errors)?),
        "Is" => native!(|go, error: &Value, target: &Value| is(go, error, target)?),
        "As" => native!(|go, error: &Value, target: Pointer| find_as(go, error, &target)?),
        "AsType" => native!(|go, error: &Value| {
            let ty =
                go.type_arguments().first().cloned().ok_or_else(|| Stop::invalid("AsType needs a type argument"))?;
            let target = Pointer::new(ty.clone(), ty.zero());
            let found = find_as(go, error, &target)?;
            (target.load(), found)
        }),
        _ => return None,
    };
    Some(function.into())
}

pub fn new(message: &[u8]) -> Value {
    wrapping(Value::string(message), Vec::new())
}

/// An error with this message, which may be opaque, around any number of others.
pub(crate) fn wrapping(message: Value, mut inner: Vec<Value>) -> Value {
    match inner.len() {
        0 => error_of(("errors", "errorString"), message, None),
        1 => error_of(("fmt", "wrapError"), message, inner.pop()),
        _ => error_of(("fmt", "wrapErrors"), message, Some(Value::slice(Type::slice(Type::error()), inner))),
    }
}

fn error_of((package, name): (&str, &str), message: Value, inner: Option<Value>) -> Value {
    let wraps = inner.is_some();
    let ty = Type::host(package, name, move || {
        let fields = [Field::new("s", Type::STRING), Field::new("err", Type::ANY)];
        Definition::new(Type::structure(&fields[..=usize::from(wraps)])).methods(move |name| match name {
            "Error" => Some(native!(|this: &Value| this.field("s")?)),
            "Unwrap" if wraps => Some(native!(|this: &Value| this.field("err")?)),
            _ => None,
        })
    });
    Value::structure(ty, [("s", message), ("err", inner.unwrap_or(Value::NIL))]).boxed()
}

fn join(go: &mut Go, mut errors: Vec<Value>) -> Result<Value> {
    errors.retain(|error| error.ty != Type::NIL);
    if errors.is_empty() {
        return Ok(Value::NIL);
    }
    let message = go.format(&"\n%v".repeat(errors.len())[1..], &errors)?;
    Ok(error_of(("errors", "joinError"), message.into_go(), Some(Value::slice(Type::slice(Type::error()), errors))))
}

/// An error, a slice of them, or nil.
fn unwrap(go: &mut Go, error: &Value) -> Result<Value> {
    if go.has_method(&error.known()?.ty, "Unwrap") { go.call_method(error, "Unwrap", &[]) } else { Ok(Value::NIL) }
}

/// Whether any error in the tree passes the test, or says so through its method of this name.
fn any_in_tree(
    go: &mut Go,
    error: &Value,
    method: &str,
    target: &Value,
    test: &dyn Fn(&mut Go, &Value) -> Result<bool>,
) -> Result<bool> {
    let mut pending = vec![error.clone()];
    while let Some(error) = pending.pop() {
        go.spend(1)?;
        if error.ty == Type::NIL {
            continue;
        }
        if test(go, &error)?
            || (go.has_method(&error.ty, method)
                && go.call_method(&error, method, std::slice::from_ref(target))?.to()?)
        {
            return Ok(true);
        }
        match unwrap(go, &error)? {
            inner if inner.ty == Type::slice(Type::error()) => pending.extend(inner.elements()?.into_iter().rev()),
            inner => pending.push(inner),
        }
    }
    Ok(false)
}

fn is(go: &mut Go, error: &Value, target: &Value) -> Result<bool> {
    if target.ty == Type::NIL {
        return Ok(error.known()?.ty == Type::NIL);
    }
    any_in_tree(go, error, "Is", target, &|_, error| match error.equals(target) {
        Err(Stop::Panic(_)) => Ok(false),
        equal => equal,
    })
}

fn find_as(go: &mut Go, error: &Value, target: &Pointer) -> Result<bool> {
    any_in_tree(go, error, "As", &target.clone().into_go(), &|go, error| {
        let fits = go.is_instance(error, target.target_type())?;
        if fits {
            target.store(error.clone());
        }
        Ok(fits)
    })
}
