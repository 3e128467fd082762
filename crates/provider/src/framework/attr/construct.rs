//! The functions that make base values.

use planlens_engine::{AttrType, Diagnostic};
use planlens_go::{Go, Native, Result, Stop, Value, native};
use planlens_value::{Number, Path, Str};

use super::{Attr, attributes_of, base_to_go, compose, raw_of, type_of, types};
use crate::companions::big;
use crate::framework::tfsdk::write;
use crate::framework::{Failure, Family, Outcome, Raw, RawType};

/// `kind` is what follows the family's word: `Null` for `types.StringNull` and for `basetypes.NewStringNull`.
pub fn function(family: Family, kind: &str) -> Option<Native> {
    let empty = |state: fn(RawType) -> Raw| {
        native!(move |go, ..within: &Value| {
            let ty = types::filled(go, family, within.first().copied().unwrap_or(&Value::NIL))?;
            Attr::new(&ty, state(ty.terraform().clone()))
        })
    };
    Some(match (kind, family.is_composite()) {
        ("Null", _) => empty(Raw::null),
        ("Unknown", _) => empty(Raw::unknown),
        ("Value", false) => native!(move |go, value: &Value| primitive(go, family, value)?),
        ("PointerValue", false) => native!(move |go, pointer: &Value| {
            if pointer.is_nil() { Attr::zero(family) } else { primitive(go, family, &pointer.indirect()?)? }
        }),
        ("Value", true) => native!(move |go, within: &Value, children: &Value| {
            let ty = types::filled(go, family, within)?;
            Failure::with_diagnostics(composite(go, &ty, children), unknown(&ty))?
        }),
        ("ValueMust", true) => native!(move |go, within: &Value, children: &Value| {
            let ty = types::filled(go, family, within)?;
            composite(go, &ty, children).map_err(|failure| crash(family, failure))?
        }),
        ("ValueFrom", true) => native!(move |go, _, within: &Value, source: &Value| {
            let ty = types::filled(go, family, within)?;
            let converted = write(go, &ty, source.known()?, &Path::root()).map(|raw| base_to_go(&ty, &raw));
            Failure::with_diagnostics(converted, unknown(&ty))?
        }),
        _ => return None,
    })
}

fn unknown(ty: &AttrType) -> Value {
    base_to_go(ty, &Raw::unknown(ty.terraform().clone()))
}

fn crash(family: Family, failure: Failure) -> Stop {
    match failure {
        Failure::Stop(stop) => stop,
        Failure::Refused(errors) => {
            let lines: Vec<_> =
                errors.iter().map(|error| format!("Error | {} | {}", error.summary, error.detail)).collect();
            Stop::panic(format!("{}ValueMust received error(s): {}", family.word(), lines.join("\n")))
        }
    }
}

pub fn primitive(go: &mut Go, family: Family, value: &Value) -> Result<Attr> {
    let zero = Attr::zero(family);
    let raw = match family {
        Family::Number | Family::Dynamic if value.is_nil() => return Ok(zero),
        Family::Bool => Raw::bool(value.to()?),
        Family::String => Raw::string(value.to::<&str>()?),
        Family::Int32 | Family::Int64 => Raw::number(value.to::<i64>()?),
        Family::Float32 => float(value.to::<f32>()?.into())?,
        Family::Float64 => float(value.to()?)?,
        Family::Number => Raw::number(big::number_from_go(value)?),
        _ => {
            let raw = raw_of(go, value.known()?, &RawType::Dynamic)
                .or_else(|failure| Err(Stop::unsupported(failure.into_text()?)))?;
            return Ok(Attr { raw, children: Some(vec![value.clone()].into()), ..zero });
        }
    };
    Ok(Attr { raw, ..zero })
}

pub fn float(value: f64) -> Result<Raw> {
    Number::from_f64(value).map(Raw::number).map_err(|_| Stop::panic("NewFloat(NaN)"))
}

/// `ListValue`, `ObjectValue` and the like, which check the type of each child.
fn composite(go: &mut Go, ty: &AttrType, given: &Value) -> Outcome<Value> {
    let family = Family::of(ty);
    let (mut names, mut children) = (Vec::new(), Vec::new());
    if matches!(family, Family::Map | Family::Object) {
        for (name, child) in given.entries()? {
            names.push(Str::from(name.to::<&str>()?));
            children.push(child);
        }
    } else {
        children = given.elements()?;
    }
    go.spend(children.len())?;

    let mut errors = shape_errors(ty, &names, children.len());
    let mut elements = Vec::with_capacity(children.len());
    for (position, child) in children.iter().enumerate() {
        let place = match ty.terraform().as_object() {
            Some(object) => object.position(&names[position]),
            None => Some(position),
        };
        let Some(expected) = place.and_then(|place| ty.child_at(place)) else { continue };
        if child.as_opaque().is_none() {
            let actual = type_of(go, child)?;
            if !types::equal(go, expected, &actual)? {
                let place =
                    names.get(position).map_or_else(|| format!("Element {position}"), |name| format!("{name:?}"));
                errors.push(wrong_type(family, &place, &types::text_of(go, expected)?, &types::text_of(go, &actual)?));
            }
        }
        elements.push(raw_of(go, child, expected.terraform())?);
    }
    Failure::check(errors)?;

    let is_plain = |child: &Value| child.as_object::<Attr>().is_some_and(|attr| attr.children.is_none());
    let children = (!children.iter().all(is_plain)).then(|| children.into());
    Ok(Value::new(Attr { ty: ty.clone(), raw: compose(ty.terraform(), names, elements)?, children }))
}

fn shape_errors(ty: &AttrType, names: &[Str], count: usize) -> Vec<Diagnostic> {
    match ty.terraform() {
        RawType::Tuple(types) if types.len() != count => {
            let detail = format!("The tuple has {} element types, but was given {count} elements.", types.len());
            vec![Diagnostic::error("Invalid Tuple Elements", detail)]
        }
        RawType::Object(object) => {
            let absent = attributes_of(ty).iter().filter(|(name, _)| names.binary_search(name).is_err());
            let absent = absent.map(|(name, _)| {
                let detail = format!("An object needs a value for each attribute, if only a null. {name:?} has none.");
                Diagnostic::error("Missing Object Attribute Value", detail)
            });
            let extra = names.iter().filter(|name| object.get(name).is_none()).map(|name| {
                let detail = format!("The object was given a value for {name:?}, which its type does not have.");
                Diagnostic::error("Extra Object Attribute Value", detail)
            });
            absent.chain(extra).collect()
        }
        _ => Vec::new(),
    }
}

fn wrong_type(family: Family, place: &str, expected: &str, actual: &str) -> Diagnostic {
    let title = match family {
        Family::Object => "Invalid Object Attribute Type".into(),
        Family::Tuple => "Invalid Tuple Element".into(),
        _ => format!("Invalid {} Element Type", family.word()),
    };
    Diagnostic::error(title, format!("{place} must be of type {expected}, but its value is of type {actual}."))
}
