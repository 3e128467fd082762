//! Package `path`.

use planlens_engine::AttrType;
use planlens_go::{Definition, Field, Go, Limit, Member, Native, Object, Result, Stop, Type, Value, native};
use planlens_value::{Key, MAX_DEPTH, Path, quote};

use super::attr::{self, text};
use super::declare::from_table;
use super::expression::Expression;
use super::path_list::{expressions_type, paths_type};
use super::{RawType, import_path, type_in};

#[derive(Clone, Default)]
pub struct GoPath {
    pub path: Path,
    /// The type at which it starts, if that is known. A set element prints by its type.
    pub root: Option<AttrType>,
}

impl From<Path> for GoPath {
    fn from(path: Path) -> Self {
        Self { path, root: None }
    }
}

impl GoPath {
    pub fn within(root: &AttrType, path: &Path) -> Self {
        Self { path: path.clone(), root: Some(root.clone()) }
    }

    fn moved_to(&self, path: Path) -> Self {
        Self { path, root: self.root.clone() }
    }

    /// Each key, with the type that it leads to.
    fn typed_keys(&self) -> Vec<(&Key, Option<&AttrType>)> {
        let mut ty = self.root.as_ref();
        let with_type = |key| {
            ty = ty.and_then(|parent| parent.child(key));
            (key, ty)
        };
        self.path.keys().into_iter().map(with_type).collect()
    }

    /// Its `String`.
    pub fn text(&self) -> String {
        let mut out = String::new();
        self.typed_keys().into_iter().for_each(|(key, ty)| write_key(&mut out, key, ty));
        out
    }
}

impl Object for GoPath {
    fn go_type(&self) -> Type {
        thread_local! {
            static TYPE: Type =
                Type::host(&import_path("path"), "Path", || Definition::object(GoPath::default()).methods(method));
        }
        TYPE.with(Type::clone)
    }

    fn identity(&self) -> Option<String> {
        Some(Self::from(self.path.clone()).text())
    }
}

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "Path" => GoPath::default().go_type().into(),
        "Paths" => paths_type().into(),
        "Expression" => Expression::default().go_type().into(),
        "Expressions" => expressions_type().into(),
        "Empty" => native!(|| GoPath::default()).into(),
        "Root" => native!(|name: &str| GoPath::from(Path::root().attribute(name))).into(),
        "MatchRelative" => native!(|| Expression::default()).into(),
        "MatchRoot" => native!(|name: &str| Expression::from(&Path::root().attribute(name))).into(),
        "PathSteps" => steps_type().into(),
        "PathStepAttributeName" | "PathStepElementKeyString" | "PathStepElementKeyInt" | "PathStepElementKeyValue" => {
            step_type(name).into()
        }
        _ => return from_table(&import_path("path"), name, &[("PathStep", "interface Equal String")]),
    })
}

/// No path may be deeper than a value.
pub fn extended(path: &Path, key: Key) -> Result<Path> {
    if path.depth() < MAX_DEPTH { Ok(path.child(key)) } else { Err(Limit::Depth.into()) }
}

/// Adds one step to the text of a path. `ty` is the type that the step leads to.
pub fn write_key(out: &mut String, key: &Key, ty: Option<&AttrType>) {
    match key {
        Key::Attribute(name) if out.is_empty() => out.push_str(name),
        Key::Attribute(name) => *out += &format!(".{name}"),
        Key::Index(index) => *out += &format!("[{}]", *index as isize),
        Key::Entry(key) => *out += &format!("[{}]", quote(key)),
        Key::Member { value, .. } => *out += &format!("[Value({})]", text::of_value(&type_or_implied(ty, key), value)),
    }
}

fn type_or_implied(ty: Option<&AttrType>, key: &Key) -> AttrType {
    match (ty, key) {
        (Some(ty), _) => ty.clone(),
        (None, Key::Member { value, .. }) => AttrType::of(value.type_ref()),
        (None, _) => AttrType::of(&RawType::Dynamic),
    }
}

type KeyReader = fn(&mut Go, &Value) -> Result<Key>;

/// What reads the argument of `AtName` and its like.
pub fn key_from_go(method: &str) -> Option<KeyReader> {
    Some(match method {
        "AtName" => |_, name| Ok(Key::Attribute(name.to::<&str>()?.into())),
        "AtMapKey" => |_, key| Ok(Key::Entry(key.to::<&str>()?.into())),
        "AtListIndex" | "AtTupleIndex" => |_, index| Ok(Key::Index(index.to::<isize>()? as usize)),
        "AtSetValue" => |go, value| match attr::raw_of(go, value.known()?, &RawType::Dynamic) {
            Ok(value) => Ok(Key::Member { value, position: None }),
            Err(failure) => Err(Stop::unsupported(failure.into_text()?)),
        },
        _ => return None,
    })
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Copy" => native!(|this: Value| this),
        "Equal" => native!(|this: &GoPath, other: &GoPath| this.path == other.path),
        "Expression" => native!(|this: &GoPath| Expression::from(&this.path)),
        "ParentPath" => native!(|this: &GoPath| this.moved_to(this.path.parent().cloned().unwrap_or_default())),
        "Steps" => native!(|go, this: &GoPath| {
            let steps = this.typed_keys().into_iter().map(|(key, ty)| step_to_go(go, key, ty));
            Value::slice(steps_type(), steps.collect::<Result<_>>()?)
        }),
        "String" => native!(|this: &GoPath| this.text()),
        _ => {
            let read = key_from_go(name)?;
            native!(move |go, this: &GoPath, key: &Value| this.moved_to(extended(&this.path, read(go, key)?)?))
        }
    })
}

fn step_to_go(go: &mut Go, key: &Key, ty: Option<&AttrType>) -> Result<Value> {
    Ok(match key {
        Key::Attribute(name) => Value::string(name.as_str()).with_type(step_type("PathStepAttributeName")),
        Key::Entry(key) => Value::string(key.as_str()).with_type(step_type("PathStepElementKeyString")),
        Key::Index(index) => Value::integer(step_type("PathStepElementKeyInt"), *index as i128),
        Key::Member { value, .. } => {
            let element = attr::child_to_go(go, &type_or_implied(ty, key), value)?;
            Value::structure(step_type("PathStepElementKeyValue"), [("Value", element)])
        }
    })
}

fn step_from_go(go: &mut Go, step: &Value) -> Result<Key> {
    let (method, argument) = match step.known()?.ty.name() {
        Some("PathStepAttributeName") => ("AtName", step.clone()),
        Some("PathStepElementKeyString") => ("AtMapKey", step.clone()),
        Some("PathStepElementKeyInt") => ("AtListIndex", step.clone()),
        _ => ("AtSetValue", step.field("Value")?),
    };
    key_from_go(method).ok_or_else(|| step.mismatch("a path step"))?(go, &argument)
}

fn path_of(go: &mut Go, steps: &[Value]) -> Result<GoPath> {
    steps.iter().try_fold(Path::root(), |path, step| extended(&path, step_from_go(go, step)?)).map(GoPath::from)
}

fn step_type(name: &str) -> Type {
    let kind = name.to_owned();
    Type::host(&import_path("path"), name, move || {
        let underlying = match kind.as_str() {
            "PathStepElementKeyInt" => Type::INT64,
            "PathStepElementKeyValue" => Type::structure([Field::embed(type_in("attr", "Value"))]),
            _ => Type::STRING,
        };
        Definition::new(underlying).methods(|name| {
            Some(match name {
                "String" => native!(|go, this: Value| path_of(go, &[this])?.text()),
                "Equal" => native!(|go, this: &Value, other: &Value| {
                    !other.is_nil() && step_from_go(go, this)? == step_from_go(go, other)?
                }),
                _ => return None,
            })
        })
    })
}

fn steps_type() -> Type {
    fn take(this: &Value, pick: fn(&mut Vec<Value>) -> Option<Value>) -> Result<(Value, Value)> {
        let mut steps = this.elements()?;
        Ok((pick(&mut steps).unwrap_or(Value::NIL), Value::slice(steps_type(), steps)))
    }
    Type::host(&import_path("path"), "PathSteps", || {
        Definition::new(Type::slice(type_in("path", "PathStep"))).methods(|name| {
            Some(match name {
                "Copy" => native!(|this: Vec<Value>| Value::slice(steps_type(), this)),
                "LastStep" => native!(|this: &Value| take(this, Vec::pop)?),
                "NextStep" => native!(|this: &Value| take(this, |steps| (!steps.is_empty()).then(|| steps.remove(0)))?),
                "String" => native!(|go, this: Vec<Value>| path_of(go, &this)?.text()),
                "Equal" => native!(|go, this: Vec<Value>, other: Vec<Value>| {
                    path_of(go, &this)?.path == path_of(go, &other)?.path
                }),
                _ => return None,
            })
        })
    })
}
