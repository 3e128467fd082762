//! `tftypes.AttributePath` and its steps.

use planlens_go::{Definition, Error, Member, Native, Object, Result, Type, Value, native};
use planlens_value::{Key, Path};

use super::Terraform;
use crate::framework::path::extended;
use crate::framework::{Raw, RawType, TFTYPES, declare};

#[derive(Clone, Default)]
struct AttributePath(Path);

impl Object for AttributePath {
    fn go_type(&self) -> Type {
        Type::host(TFTYPES, "AttributePath", || Definition::object(Self::default()).pointer_methods(method))
    }

    fn identity(&self) -> Option<String> {
        Some(text(&self.0))
    }
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "AttributePath" => AttributePath::default().go_type().into(),
        "NewAttributePath" => native!(|| to_go(&Path::root())).into(),
        "NewAttributePathWithSteps" => {
            let follow = |steps: &[Value]| {
                steps.iter().try_fold(Path::root(), |path, step| extended(&path, step_from_go(step)?))
            };
            native!(move |steps: Vec<Value>| to_go(&follow(&steps)?)).into()
        }
        "ErrInvalidStep" => Error::new("step cannot be applied to this value").0.into(),
        "AttributeName" | "ElementKeyString" | "ElementKeyInt" | "ElementKeyValue" => step_type(name).into(),
        _ => return None,
    })
}

/// A `*tftypes.AttributePath`.
pub fn to_go(path: &Path) -> Value {
    Value::new(AttributePath(path.clone())).boxed()
}

pub fn from_go(pointer: &Value) -> Result<Path> {
    if pointer.is_nil() { Ok(Path::root()) } else { Ok(pointer.indirect()?.to::<&AttributePath>()?.0.clone()) }
}

pub fn step_from_go(step: &Value) -> Result<Key> {
    key_from_go(step.known()?.ty.name().unwrap_or_default(), step)
}

fn key_from_go(kind: &str, value: &Value) -> Result<Key> {
    Ok(match kind {
        "AttributeName" => Key::Attribute(value.to::<&str>()?.into()),
        "ElementKeyString" => Key::Entry(value.to::<&str>()?.into()),
        "ElementKeyInt" => Key::Index(value.to::<isize>()? as usize),
        _ => {
            let element = value.to::<&Terraform>()?.raw().cloned();
            Key::Member { value: element.unwrap_or_else(|| Raw::null(RawType::Dynamic)), position: None }
        }
    })
}

pub fn step_to_go(key: &Key) -> Value {
    match key {
        Key::Attribute(name) => Value::string(name.as_str()).with_type(step_type("AttributeName")),
        Key::Entry(key) => Value::string(key.as_str()).with_type(step_type("ElementKeyString")),
        Key::Index(index) => Value::integer(step_type("ElementKeyInt"), *index as i128),
        Key::Member { value, .. } => Terraform::to_go(&RawType::Dynamic, value).with_type(step_type("ElementKeyValue")),
    }
}

fn step_type(name: &str) -> Type {
    let kind = name.to_owned();
    Type::host(TFTYPES, name, move || {
        let definition = match kind.as_str() {
            "ElementKeyInt" => Definition::new(Type::INT64),
            "ElementKeyValue" => Definition::object(Terraform::default()),
            _ => Definition::new(Type::STRING),
        };
        definition.methods(|name| {
            (name == "Equal").then(|| {
                native!(|this: &Value, other: &Value| !other.is_nil() && step_from_go(this)? == step_from_go(other)?)
            })
        })
    })
}

pub fn text(path: &Path) -> String {
    let steps = path.keys().into_iter().map(|key| match key {
        Key::Attribute(name) => format!("AttributeName(\"{name}\")"),
        Key::Entry(key) => format!("ElementKeyString(\"{key}\")"),
        Key::Index(index) => format!("ElementKeyInt({index})"),
        Key::Member { value, .. } => format!("ElementKeyValue({})", super::text(&RawType::Dynamic, value)),
    });
    steps.collect::<Vec<_>>().join(".")
}

/// An error's text, after the path that it is about.
pub fn error_at(path: &Path, message: &str) -> Value {
    Error::new(if path.is_root() { message.into() } else { format!("{}: {message}", text(path)) }).0
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Steps" => native!(|this: &Value| {
            let steps = from_go(this)?.keys().into_iter().map(step_to_go).collect();
            Value::slice(declare::parse(TFTYPES, "[]AttributePathStep"), steps)
        }),
        "String" => native!(|this: &Value| text(&from_go(this)?)),
        "Equal" => native!(|this: &Value, other: &Value| from_go(this)? == from_go(other)?),
        "LastStep" => native!(|this: &Value| from_go(this)?.last().map_or(Value::NIL, step_to_go)),
        "NextStep" => native!(|this: &Value| from_go(this)?.keys().first().copied().map_or(Value::NIL, step_to_go)),
        "WithoutLastStep" => {
            native!(|this: &Value| from_go(this)?.parent().map_or_else(|| this.ty.zero(), to_go))
        }
        "NewError" => native!(|go, this: &Value, error: Value| error_at(&from_go(this)?, &go.format("%v", &[error])?)),
        "NewErrorf" => native!(|go, this: &Value, format: &str, ..arguments: Value| {
            error_at(&from_go(this)?, &go.format(format, &arguments)?)
        }),
        "WithAttributeName" | "WithElementKeyString" | "WithElementKeyInt" | "WithElementKeyValue" => {
            let kind = name["With".len()..].to_owned();
            native!(move |this: &Value, key: &Value| to_go(&extended(&from_go(this)?, key_from_go(&kind, key)?)?))
        }
        _ => return None,
    })
}
