//! Package `tftypes`: Terraform's own values, beneath the framework's.

mod diff;
pub mod path;
pub mod protocol;
pub mod types;
mod walk;

use planlens_engine::AttrType;
use planlens_go::{Definition, Error, Go, Kind, Member, Native, Object, Pointer, Result, Stop, Type, Value, native};
use planlens_value::{Number, Path, Str};

use super::attr::{self, compose, simulated};
use super::declare::from_table;
use super::{Failure, Outcome, Raw, RawType, TFTYPES};
use crate::companions::big;
use crate::session::Session;

/// A `tftypes.Value`. The zero value has no type.
#[derive(Clone, Default)]
pub struct Terraform(Option<(RawType, Raw)>);

impl Terraform {
    /// `declared` may be dynamic in places where the value's own type is not.
    pub fn to_go(declared: &RawType, raw: &Raw) -> Value {
        if let Some(opaque) = attr::opaque_in(raw).filter(|_| raw.is_not_simulated()) {
            return Value::opaque(opaque);
        }
        let ty = if *declared == RawType::Dynamic { raw.ty() } else { declared.clone() };
        Value::new(Self(Some((ty, raw.clone()))))
    }

    /// An opaque value is not simulated, and one with no type is null. Both get the type that was expected.
    pub fn raw_of(go: &mut Go, value: &Value, expected: &RawType) -> Result<Raw> {
        if let Some(opaque) = value.as_opaque() {
            return Ok(Session::of(go)?.not_simulated(expected, opaque));
        }
        Ok(value.to::<&Self>()?.raw().cloned().unwrap_or_else(|| Raw::null(expected.clone())))
    }

    pub fn raw(&self) -> Option<&Raw> {
        self.0.as_ref().map(|(_, raw)| raw)
    }

    /// The value, if a framework type can take it.
    pub fn conformed_to(&self, ty: &AttrType) -> Outcome<Raw> {
        let wanted = ty.terraform();
        match &self.0 {
            Some((own, raw)) if own.conforms_to(wanted) => Ok(raw.clone()),
            Some((_, raw)) if raw.is_unknown() && wanted.is_primitive() => Ok(Raw::unknown(wanted.clone())),
            Some((own, raw)) if !raw.is_null() || !wanted.is_primitive() => {
                let problem = format!("expected {}, got {}", types::text(wanted), types::text(own));
                Err(Failure::conversion(&Path::root(), problem))
            }
            _ => Ok(Raw::null(wanted.clone())),
        }
    }

    fn child(&self, position: usize) -> Value {
        match &self.0 {
            Some((ty, raw)) => Self::to_go(types::child(ty, position), &raw.elements()[position]),
            None => Value::NIL,
        }
    }

    fn text(&self) -> String {
        self.0.as_ref().map_or_else(|| "invalid typeless tftypes.Value<>".into(), |(ty, raw)| text(ty, raw))
    }
}

impl Object for Terraform {
    fn go_type(&self) -> Type {
        thread_local! {
            static TYPE: Type = Type::host(TFTYPES, "Value", || Definition::object(Terraform::default()).methods(method));
        }
        TYPE.with(Type::clone)
    }

    fn identity(&self) -> Option<String> {
        self.raw().is_none_or(|raw| !raw.has_not_simulated()).then(|| format!("{} {:?}", self.text(), self.raw()))
    }
}

pub fn member(name: &str) -> Option<Member> {
    let interfaces = [
        ("Type", "interface Is UsableAs Equal String"),
        ("ValueConverter", "interface FromTerraform5Value"),
        ("ValueCreator", "interface ToTerraform5Value"),
        ("AttributePathStep", "interface Equal"),
        ("ValueFromJSONOpts", "struct IgnoreUndefinedAttributes bool"),
        ("AttributePathStepper", "interface ApplyTerraform5AttributePathStep"),
    ];
    Some(match name {
        "Value" => Terraform::default().go_type().into(),
        "ValueDiff" => diff::go_type().into(),
        "UnknownValue" => unknown_type().zero().into(),
        "NewValue" => native!(|go, ty: &Value, content: &Value| {
            let ty = types::from_go(ty)?;
            let raw = build(go, &ty, content).or_else(|failure| Err(Stop::panic(failure.into_text()?)))?;
            Terraform::to_go(&ty, &raw)
        })
        .into(),
        "ValidateValue" => native!(|go, ty: &Value, content: &Value| {
            Failure::with_error(build(go, &types::from_go(ty)?, content).map(|_| Value::NIL), Value::NIL)?.1
        })
        .into(),
        _ => types::member(name)
            .or_else(|| path::member(name))
            .or_else(|| walk::member(name))
            .or_else(|| from_table(TFTYPES, name, &interfaces))?,
    })
}

fn unknown_type() -> Type {
    Type::host(TFTYPES, "unknown", || Definition::new(Type::BYTE))
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "IsNull" => native!(|this: &Terraform| this.raw().is_none_or(Raw::is_null)),
        "IsKnown" => native!(|this: &Terraform| !this.raw().is_some_and(Raw::is_unknown)),
        "IsFullyKnown" => native!(|this: &Terraform| match this.raw() {
            Some(raw) => !raw.has_unknown() && simulated(raw).map(|_| true)?,
            None => true,
        }),
        "IsFullyNull" => native!(|this: &Terraform| this.raw().map(simulated).transpose()?.is_none_or(is_fully_null)),
        "Type" => native!(|this: &Terraform| this.0.as_ref().map_or(Value::NIL, |(ty, _)| types::to_go(ty))),
        "Diff" => native!(|this: &Terraform, other: &Terraform| diff::diff(this, other)?),
        "Copy" => native!(|this: Value| this),
        "String" => native!(|go, this: &Terraform| {
            go.allocate(this.raw().map(simulated).transpose()?.map_or(0, Raw::size))?;
            this.text()
        }),
        "Equal" => native!(|this: &Terraform, other: &Terraform| match (&this.0, &other.0) {
            (Some((a, ours)), Some((b, theirs))) => {
                a == b && ours.is_present() == theirs.is_present() && {
                    simulated(ours)?.equals_ignoring_types(simulated(theirs)?)
                }
            }
            (a, b) => a.is_none() && b.is_none(),
        }),
        "As" => native!(|go, this: &Terraform, target: &Value| {
            if go.has_method(&target.known()?.ty, "FromTerraform5Value") {
                return go.call_method(target, "FromTerraform5Value", &[Value::new(this.clone())]);
            }
            Failure::with_error(unpack(this, &target.to()?).map(|()| Value::NIL), Value::NIL)?.1
        }),
        "ApplyTerraform5AttributePathStep" => native!(|go, this: &Terraform, step: &Value| {
            let key = path::step_from_go(step)?;
            match this.raw().and_then(|raw| raw.position(&key)) {
                Some(position) => (this.child(position), Value::NIL),
                None => (Value::NIL, invalid_step(go)?),
            }
        }),
        _ => return None,
    })
}

fn invalid_step(go: &mut Go) -> Result<Value> {
    match go.member(TFTYPES, "ErrInvalidStep")? {
        Some(Member::Value(error)) => Ok(error),
        _ => Ok(Error::new("invalid step").0),
    }
}

fn is_fully_null(raw: &Raw) -> bool {
    raw.is_null() || raw.items().is_some() && raw.elements().iter().all(is_fully_null)
}

pub fn text(declared: &RawType, raw: &Raw) -> String {
    let ty = if *declared == RawType::Dynamic { raw.type_ref() } else { declared };
    let child = |(position, child)| {
        let label = raw.names().get(position).map(|name: &Str| format!("\"{name}\":")).unwrap_or_default();
        label + &text(types::child(ty, position), child)
    };
    let content = match raw.kind() {
        planlens_value::Kind::Null(_) => "null".into(),
        planlens_value::Kind::Bool(flag) => format!("\"{flag}\""),
        planlens_value::Kind::Number(number) => format!("\"{}\"", number.ten_digits()),
        planlens_value::Kind::String(text) => format!("\"{text}\""),
        _ if !raw.is_present() => "unknown".into(),
        _ => raw.elements().iter().enumerate().map(child).collect::<Vec<_>>().join(", "),
    };
    format!("{}<{content}>", types::text(ty))
}

/// `Value.As`.
fn unpack(this: &Terraform, target: &Pointer) -> Outcome<()> {
    let refusal = |problem: String| Failure::conversion(&Path::root(), problem);
    let (ty, null) = (target.target_type().clone(), Raw::null(RawType::Dynamic));
    let raw = this.raw().unwrap_or(&null);
    if raw.is_unknown() {
        return Err(refusal("unmarshaling unknown values is not supported".into()));
    }
    let children = || (0..raw.elements().len()).map(|position| this.child(position));
    let is_keyed = matches!(raw.type_ref(), RawType::Map(_) | RawType::Object(_));
    let is_composite = raw.items().is_some();
    let value = match (ty.kind(), raw.kind()) {
        (Kind::Pointer, _) if !raw.is_null() => {
            if target.load().is_nil() {
                target.store(ty.target().map_or(Value::NIL, |inner| inner.zero().boxed()));
            }
            return unpack(this, &target.load().to()?);
        }
        (Kind::String, planlens_value::Kind::String(text)) => Some(Value::string(text.as_str())),
        (Kind::Bool, planlens_value::Kind::Bool(flag)) => Some(Value::new(*flag)),
        (Kind::Object, planlens_value::Kind::Number(number)) => big::number_to_go(number, &ty),
        (Kind::Slice, _) if raw.is_null() || is_composite && !is_keyed => {
            Some(Value::slice(ty.clone(), children().collect()))
        }
        (Kind::Map, _) if raw.is_null() || is_keyed => {
            let names = raw.names().iter().map(|name| Value::string(name.as_str()));
            Some(Value::map(ty.clone(), names.zip(children()).collect())?)
        }
        (Kind::Pointer | Kind::String | Kind::Bool | Kind::Object, _) if raw.is_null() => Some(ty.zero()),
        _ => None,
    };
    target.store(value.ok_or_else(|| refusal(format!("can't unmarshal {} into *{ty}", types::text(raw.type_ref()))))?);
    Ok(())
}

/// `NewValue`.
pub fn build(go: &mut Go, ty: &RawType, content: &Value) -> Outcome<Raw> {
    let refusal = || {
        let problem = format!("tftypes.NewValue can't use {} as a {}", content.ty, types::text(ty));
        Failure::conversion(&Path::root(), problem)
    };
    if content.known()?.ty == unknown_type() {
        return Ok(Raw::unknown(ty.clone()));
    }
    if go.has_method(&content.ty, "ToTerraform5Value") {
        let results = go.call_method(content, "ToTerraform5Value", &[])?;
        let content = Failure::unless_error(go, &results)?;
        return go.nested(|go| Ok(build(go, ty, &content)))?;
    }
    if content.is_nil() && !matches!(content.ty.kind(), Kind::Slice | Kind::Map) {
        return Ok(Raw::null(ty.clone()));
    }
    let content = content.indirect()?;
    if let Some(raw) = primitive(&content)? {
        return if raw.type_ref().conforms_to(ty) { Ok(raw) } else { Err(refusal()) };
    }
    let (mut names, mut children) = (Vec::new(), Vec::new());
    match (content.ty.kind(), ty) {
        (Kind::Slice, RawType::List(_) | RawType::Set(_) | RawType::Tuple(_)) => children = content.elements()?,
        (Kind::Map, RawType::Map(_) | RawType::Object(_)) => {
            for (name, child) in content.entries()? {
                names.push(Str::from(name.to::<&str>()?));
                children.push(child);
            }
        }
        (_, RawType::Dynamic) => return Err(Stop::unsupported("a composite tftypes.Value with a dynamic type").into()),
        _ => return Err(refusal()),
    }
    let mut elements = Vec::with_capacity(children.len());
    for (position, child) in children.iter().enumerate() {
        elements.push(Terraform::raw_of(go, child, types::child(ty, position))?);
    }
    rebuild(ty, names, elements)?.ok_or_else(refusal)
}

/// A composite value, if these children fit its type.
fn rebuild(ty: &RawType, names: Vec<Str>, mut elements: Vec<Raw>) -> Result<Option<Raw>> {
    let has_shape = match ty {
        RawType::Object(object) => **object.names() == *names,
        RawType::Tuple(types) => types.len() == elements.len(),
        _ => true,
    };
    for (position, element) in elements.iter_mut().enumerate() {
        let wanted = types::child(ty, position);
        if element.is_null() && *element.type_ref() == RawType::Dynamic {
            *element = Raw::null(wanted.clone());
        } else if !element.type_ref().conforms_to(wanted) {
            return Ok(None);
        }
    }
    has_shape.then(|| compose(ty, names, elements)).transpose()
}

/// The Terraform value of a Go boolean, string or number.
pub fn primitive(value: &Value) -> Result<Option<Raw>> {
    Ok(Some(match value.ty.kind() {
        Kind::Bool => Raw::bool(value.to()?),
        Kind::String => Raw::string(value.to::<&str>()?),
        kind if kind.is_float() => attr::construct::float(value.to()?)?,
        kind if kind.is_integer() => match value.to::<i64>() {
            Ok(integer) => Raw::number(integer),
            Err(stop) => Raw::number(Number::parse(&value.to::<i128>()?.to_string()).map_err(|_| stop)?),
        },
        _ if big::is_number_type(&value.ty) => Raw::number(big::number_from_go(value)?),
        _ => return Ok(None),
    }))
}
