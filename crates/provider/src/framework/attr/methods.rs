//! The methods of base values.

use planlens_engine::Base;
use planlens_go::{Go, Native, Result, Stop, Type, Value, native};
use planlens_value::{Number, Path};

use super::{Attr, text, types};
use crate::companions::big;
use crate::framework::tfsdk::{Leniency, Reader};
use crate::framework::tftypes::Terraform;
use crate::framework::{Failure, Family, diag};

pub fn find(family: Family, name: &str) -> Option<Native> {
    Some(match name {
        "IsNull" => native!(|this: &Attr| this.is_null()),
        "IsUnknown" => native!(|this: &Attr| this.is_unknown()),
        "Equal" => native!(|go, this: &Attr, other: &Value| equal(go, this, other)?),
        "String" => native!(|go, this: &Attr| text_of(go, this)?),
        "Type" => native!(|this: &Attr| types::to_go(&this.ty)),
        "ToTerraformValue" => native!(|this: &Attr| (Terraform::to_go(this.ty.terraform(), &this.raw), Value::NIL)),
        _ => return of_family(family, &family.generalize(name)),
    })
}

fn of_family(family: Family, name: &str) -> Option<Native> {
    let is_scalar = !family.is_composite() && !matches!(family, Family::Number | Family::Dynamic);
    Some(match (name, family) {
        ("To$Value", _) => native!(|this: Value| (this, diag::to_go(Vec::new()))),
        ("Value$", _) if is_scalar => native!(|this: &Attr| scalar(this)),
        ("Value$Pointer", _) if is_scalar => native!(|this: &Attr| {
            let value = scalar(this);
            if this.is_null() { Type::pointer(value.ty).zero() } else { value.boxed() }
        }),
        ("ValueBigFloat", Family::Number) => native!(|this: &Attr| big::float_to_go(this.raw.as_number())),
        ("$SemanticEquals", Family::Float32 | Family::Float64) => native!(|this: &Attr, _, other: &Value| {
            let other = other.known()?.as_object::<Attr>().ok_or_else(|| Stop::unsupported("SemanticEquals"))?;
            (scalar(this).equals(&scalar(other))?, diag::to_go(Vec::new()))
        }),

        ("UnderlyingValue", Family::Dynamic) => {
            native!(|go, this: &Attr| this.children(go)?.pop().unwrap_or(Value::NIL))
        }
        ("IsUnderlyingValueNull", Family::Dynamic) => native!(|this: &Attr| this.raw.is_null() && !this.is_null()),
        ("IsUnderlyingValueUnknown", Family::Dynamic) => {
            native!(|this: &Attr| this.raw.is_unknown() && !this.is_unknown())
        }

        ("Elements", Family::Map) | ("Attributes", Family::Object) => native!(|go, this: &Attr| {
            let names = this.raw.names().iter().map(|name| Value::string(name.as_str()));
            Value::map(Type::map(Type::STRING, types::value_interface()), names.zip(this.children(go)?).collect())?
        }),
        ("Elements", Family::List | Family::Set | Family::Tuple) => {
            native!(|go, this: &Attr| Value::slice(Type::slice(types::value_interface()), this.children(go)?))
        }
        ("ElementType", Family::List | Family::Set | Family::Map)
        | ("AttributeTypes", Family::Object)
        | ("ElementTypes", Family::Tuple) => native!(|this: &Attr| types::within_to_go(&this.ty)),
        ("Length", Family::List | Family::Set | Family::Map) => native!(|this: &Attr, options: &Value| {
            let (option, state) = if this.is_null() {
                ("UnhandledNullAsZero", "a null")
            } else {
                ("UnhandledUnknownAsZero", "an unknown")
            };
            if !this.raw.is_present() && !options.field(option)?.to::<bool>()? {
                return Err(Stop::panic(format!("cannot call Length on {state} {}", this.family().word())));
            }
            this.raw.elements().len()
        }),
        ("ElementsAs", Family::List | Family::Set | Family::Map) => {
            native!(|go, this: &Attr, _, target: &Value, lenient: bool| {
                read(go, this, target, Leniency { null: lenient, unknown: lenient })?
            })
        }
        ("As", Family::Object) => native!(|go, this: &Attr, _, target: &Value, options: &Value| {
            let null = options.field("UnhandledNullAsEmpty")?.to()?;
            read(go, this, target, Leniency { null, unknown: options.field("UnhandledUnknownAsEmpty")?.to()? })?
        }),
        _ => return None,
    })
}

fn read(go: &mut Go, this: &Attr, target: &Value, leniency: Leniency) -> Result<Value> {
    Failure::diagnostics_of(Reader::new(go, leniency).read(&this.ty, &this.raw, target, &Path::root()))
}

/// The Go value, which is zero for a null or an unknown.
fn scalar(this: &Attr) -> Value {
    let integer = || this.raw.as_number().and_then(Number::as_i64).unwrap_or(0);
    let float = || this.raw.as_number().map_or(0.0, Number::to_f64);
    match this.ty.base() {
        Base::Bool => Value::new(this.raw.as_bool().unwrap_or(false)),
        Base::Int32 => Value::new(integer() as i32),
        Base::Int64 => Value::new(integer()),
        Base::Float32 => Value::new(float() as f32),
        Base::Float64 => Value::new(float()),
        _ => Value::string(this.raw.as_str().unwrap_or_default()),
    }
}

fn equal(go: &mut Go, this: &Attr, other: &Value) -> Result<bool> {
    let Some(other) = other.known()?.as_object::<Attr>().filter(|other| other.family() == this.family()) else {
        return Ok(false);
    };
    if this.family().is_collection() && !types::equal(go, &this.ty, &other.ty)? {
        return Ok(false);
    }
    let [state, other_state] = [this, other].map(|attr| (attr.is_null(), attr.is_unknown()));
    if state != (false, false) || other_state != (false, false) {
        return Ok(state == other_state);
    }
    if matches!(this.family(), Family::Object | Family::Tuple) && !types::equal(go, &this.ty, &other.ty)? {
        return Ok(false);
    }
    if this.is_plain() && other.is_plain() {
        return Ok(this.raw == other.raw);
    }
    let (ours, theirs) = (this.children(go)?, other.children(go)?);
    if ours.len() != theirs.len() || this.raw.names() != other.raw.names() {
        return Ok(false);
    }
    'elements: for (position, element) in ours.iter().enumerate() {
        let elsewhere = if this.family() == Family::Set { &theirs[..] } else { &[] };
        for candidate in theirs[position..=position].iter().chain(elsewhere) {
            if go.call_method(element.known()?, "Equal", std::slice::from_ref(candidate))?.to()? {
                continue 'elements;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

fn text_of(go: &mut Go, this: &Attr) -> Result<String> {
    if this.is_plain() || !this.raw.is_present() {
        go.allocate(this.raw.size())?;
        return Ok(text::of_value(&this.ty, &this.raw));
    }
    let mut children = Vec::new();
    for child in this.children(go)? {
        children.push(go.call_method(child.known()?, "String", &[])?.to()?);
    }
    Ok(if this.ty.is_dynamic() { children.concat() } else { text::of_composite(&this.raw, children) })
}
