//! `path.Paths` and `path.Expressions`, which share their methods.

use planlens_go::{Definition, Go, Native, Object, Pointer, Result, Type, Value, native};

use super::expression::Expression;
use super::import_path;
use super::path::GoPath;

pub fn paths_type() -> Type {
    list_type("Paths", || GoPath::default().go_type())
}

pub fn expressions_type() -> Type {
    list_type("Expressions", || Expression::default().go_type())
}

fn list_type(name: &str, element: fn() -> Type) -> Type {
    Type::host(&import_path("path"), name, move || {
        Definition::new(Type::slice(element()))
            .methods(method)
            .pointer_methods(|name| (name == "Append").then(appender))
    })
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Contains" => native!(|go, this: &Value, wanted: &Value| contains(go, this, wanted)?),
        "Matches" => native!(|go, this: Vec<Value>, path: Value| {
            for expression in this {
                if go.call_method(&expression, "Matches", std::slice::from_ref(&path))?.to()? {
                    return Ok(true);
                }
            }
            false
        }),
        "String" => native!(|go, this: Vec<Value>| {
            let mut texts = Vec::new();
            for element in this {
                texts.push(go.call_method(&element, "String", &[])?.to::<String>()?);
            }
            texts.retain(|text| !text.is_empty());
            format!("[{}]", texts.join(","))
        }),
        _ => return None,
    })
}

/// `Append`, which passes over repeats.
fn appender() -> Native {
    native!(|go, this: Pointer, ..added: Value| {
        for element in added {
            let current = this.load();
            if !contains(go, &current, &element)? {
                this.store(go.append(&current, vec![element])?);
            }
        }
        this.load()
    })
}

fn contains(go: &mut Go, list: &Value, wanted: &Value) -> Result<bool> {
    for element in list.elements()? {
        if go.call_method(&element, "Equal", std::slice::from_ref(wanted))?.to()? {
            return Ok(true);
        }
    }
    Ok(false)
}
