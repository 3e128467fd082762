use super::types::{element_for, holding, outcome, unify};
use super::{ConvertError, Optional};
use crate::types::position;
use crate::{Kind, Marks, Number, ObjectType, Type, Value, quote};

type Converted = Result<Value, ConvertError>;

pub(super) fn convert(value: &Value, to: &Type, optional: &Optional) -> Converted {
    let from = value.type_ref();
    if *to == Type::Dynamic || from == to && !optional.has_defaults() {
        return Ok(value.clone());
    }
    let ty = || outcome(from, to, optional).ok_or_else(|| ConvertError::mismatch(from, to));
    let converted = match (value.kind(), to) {
        (Kind::Null(_), _) => Value::null(ty()?),
        (Kind::Unknown(_) | Kind::NotSimulated(_), _) => retyped(value, ty()?),
        (Kind::Bool(value), Type::String) => Value::string(if *value { "true" } else { "false" }),
        (Kind::Number(number), Type::String) => Value::string(ecow::eco_format!("{number}")),
        (Kind::String(text), Type::Number) => {
            Value::number(Number::parse(text).map_err(|error| ConvertError::new(error.to_string()))?)
        }
        (Kind::String(text), Type::Bool) => Value::bool(match text.as_str() {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return Err(ConvertError::new(r#"a bool is required, or "true" or "false" in lowercase"#)),
        }),
        // Unknown elements of a set may turn out to be equal, or to sort anywhere.
        (Kind::Set(_), Type::List(_)) if value.known_length().is_none() => Value::pending(ty()?, [value]),
        (Kind::List(_) | Kind::Set(_) | Kind::Tuple(_), Type::List(_) | Type::Set(_))
        | (Kind::Map(_) | Kind::Object(_), Type::Map(_)) => match value.elements().is_empty() {
            true => Value::composite(ty()?, None, Vec::new()),
            false => collection(value, to, optional.child(0))?,
        },
        (Kind::Tuple(_), Type::Tuple(wanted)) if wanted.len() == value.elements().len() => {
            let each = wanted.iter().enumerate().map(|(at, wanted)| child(value, at, wanted, optional.child(at)));
            Value::tuple(each.collect::<Result<_, _>>()?)
        }
        (Kind::Object(_) | Kind::Map(_), Type::Object(wanted)) => {
            Value::sequence(to.clone(), attributes(value, wanted, optional)?)
        }
        _ => return Err(ConvertError::mismatch(from, to)),
    };
    Ok(converted.marked(value.marks()))
}

fn child(parent: &Value, position: usize, to: &Type, optional: &Optional) -> Converted {
    convert(&parent.elements()[position], to, optional).map_err(|error| error.inside(parent, position))
}

/// Of an unknown's refinement, only nullness and length outlive a conversion.
fn retyped(value: &Value, ty: Type) -> Value {
    let (least, most) = value.length_range();
    let length = match ty {
        Type::Set(_) => (least.min(1), most),
        Type::List(_) | Type::Map(_) => (least, most),
        _ => (0, None),
    };
    Value::pending(ty, [value])
        .narrowed(|refinement| refinement.not_null = value.is_never_null())
        .with_length_range(length)
}

fn collection(value: &Value, to: &Type, optional: &Optional) -> Converted {
    let mixed = || ConvertError::new(format!("the elements of a {to} must all have one type"));
    let mut element = element_for(value.type_ref(), to).ok_or_else(mixed)?;
    let mut elements = Vec::with_capacity(value.elements().len());
    for position in 0..value.elements().len() {
        let each = child(value, position, &element, optional)?;
        elements.push(if matches!(to, Type::Set(_)) { unmarked_if_null(each) } else { each });
    }
    if element.has_dynamic() {
        let concrete = || elements.iter().map(Value::type_ref).filter(|ty| **ty != Type::Dynamic);
        if let Some(first) = concrete().next() {
            let may_differ = !matches!(to, Type::Set(_)) && element != Type::Dynamic;
            element = unify(concrete()).filter(|_| may_differ || concrete().all(|ty| ty == first)).ok_or_else(mixed)?;
        }
        for each in &mut elements {
            *each = convert(each, &element, &Optional::NONE)?;
        }
        if let [first, rest @ ..] = &elements[..] {
            element =
                rest.iter().all(|each| each.type_ref() == first.type_ref()).then(|| first.ty()).ok_or_else(mixed)?;
        }
    }
    let keys = value.shared_names().cloned();
    let collection = Value::composite(holding(to, element), keys, elements);
    Ok(if collection.is_set() { collection.normalized_set() } else { collection })
}

fn attributes(value: &Value, wanted: &ObjectType, optional: &Optional) -> Result<Vec<Value>, ConvertError> {
    let (given, mut next) = (value.names(), 0);
    let mut attributes = Vec::with_capacity(wanted.types().len());
    for (at, (name, ty)) in wanted.iter().enumerate() {
        let optional = optional.child(at);
        let found = if given.get(next) == Some(name) { Some(next) } else { position(given, name) };
        next = found.map_or(next, |position| position + 1);
        let attribute = match found {
            Some(position) => child(value, position, ty, optional)?,
            None if optional.may_be_absent => Value::null(ty.clone()),
            None => return Err(ConvertError::new(format!("attribute {} is required", quote(name)))),
        };
        attributes.push(match &optional.default {
            Some(default) if attribute.is_null() => default.clone(),
            Some(default) if !default.is_null() => attribute.never_null(),
            _ => unmarked_if_null(attribute),
        });
    }
    Ok(attributes)
}

/// Terraform forgets the marks of a null on its way into a set or an object.
fn unmarked_if_null(value: Value) -> Value {
    if value.is_null() { value.with_marks(Marks::NONE) } else { value }
}
