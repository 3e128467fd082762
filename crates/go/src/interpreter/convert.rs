//! Conversions and type tests.

use std::rc::Rc;

use super::expression::typed_opaque;
use super::{Go, Operand};
use crate::{Absence, Data, IntoGo, Kind, Opaque, Result, Slice, Stop, Type, Value, meter, utf8};

impl Go {
    pub(super) fn conversion(&mut self, arguments: Vec<Value>, ty: Type) -> Result<Operand> {
        let Ok([value]) = <[Value; 1]>::try_from(arguments) else {
            return Err(Stop::invalid("a conversion takes one value"));
        };
        match self.convert(value, &ty) {
            Err(Stop::Missing(opaque)) => Ok(typed_opaque(opaque, Some(&ty))),
            converted => Ok(Operand::Value(converted?, ty)),
        }
    }

    /// Go's `ty(value)`.
    pub fn convert(&mut self, value: Value, ty: &Type) -> Result<Value> {
        let (from, to) = (value.known()?.ty.kind(), ty.kind());
        let is_bytes = |ty: &Type| ty.element().is_some_and(|element| element.kind() == Kind::Uint8);
        let data = match (&value.data, to) {
            (_, Kind::Opaque) => return Err(ty.zero().mismatch("")),
            (_, Kind::Interface) => return Ok(value.typed()),
            (Data::Float(number), _) if to.is_integer() || to.is_float() => {
                return Ok(Value::float(ty.clone(), *number));
            }
            (Data::Exact(_), _) if to.is_float() => return Ok(value.assigned_to(ty)),
            _ if value.is_number() && (to.is_integer() || to.is_float()) => {
                return Ok(Value::integer(ty.clone(), value.to()?));
            }
            (_, Kind::String) if from.is_integer() => value.to::<char>()?.to_string().into_go().data,
            (_, Kind::String) if from == Kind::Slice && is_bytes(&value.ty) => {
                Value::string(value.to::<Vec<u8>>()?).data
            }
            (_, Kind::String) if from == Kind::Slice => String::from_iter(value.to::<Vec<char>>()?).into_go().data,
            (Data::Str(bytes), Kind::Slice) => {
                meter::room_for_values(bytes.len())?;
                let element = ty.element().cloned().unwrap_or(Type::BYTE);
                let number = |number: u32| Value::integer(element.clone(), number.into());
                let elements = match is_bytes(ty) {
                    true => bytes.iter().map(|&byte| number(byte.into())).collect(),
                    false => utf8::characters(bytes).map(|(_, character)| number(character.into())).collect(),
                };
                Data::Slice(Slice::new(element, elements))
            }
            (_, Kind::Array) if from == Kind::Slice => {
                let (mut elements, length) = (value.elements()?, ty.array_length().unwrap_or(0));
                if elements.len() < length {
                    let had = elements.len();
                    return Err(Stop::runtime_error(format!(
                        "cannot convert slice with length {had} to array or pointer to array with length {length}"
                    )));
                }
                elements.truncate(length);
                Data::Array(elements.into())
            }
            (Data::Slice(_), Kind::Pointer) => {
                let cause = Opaque::new("converting a slice to an array pointer", Absence::Unsupported, self.call_span);
                return Err(Stop::Missing(cause.aliasing(value)));
            }
            (Data::Pointer(pointer), Kind::Pointer) => {
                Data::Pointer(pointer.viewed_as(ty.target().unwrap_or(pointer.target_type())))
            }
            (Data::Nil, _) if to.is_nillable() => Data::Nil,
            _ if from == to => value.data,
            _ => return Err(Stop::invalid(format!("cannot convert {} to {ty}", value.ty))),
        };
        Ok(Value { ty: ty.clone(), data })
    }

    /// Whether `value.(ty)` would succeed.
    pub fn is_instance(&self, value: &Value, ty: &Type) -> Result<bool> {
        if value.ty == Type::ANY || value.ty.kind() == Kind::Opaque {
            value.known()?;
        }
        if value.ty == Type::NIL {
            return Ok(false);
        }
        match ty.kind() {
            Kind::Interface | Kind::Opaque => self.implements(&value.ty, ty),
            Kind::Func if value.ty == Type::FUNC => Ok(!ty.is_named()),
            _ => Ok(value.ty == *ty),
        }
    }

    /// Whether a type has the methods of an interface. It fails where that depends on what is missing.
    pub fn implements(&self, ty: &Type, interface: &Type) -> Result<bool> {
        meter::charge(interface.interface_methods().len(), 0);
        for name in interface.interface_methods() {
            if !self.surely_has_method(ty, name)? {
                return Ok(false);
            }
        }
        let differs = |(name, wanted): &(Rc<str>, Kind)| {
            self.result_kind(ty, name).is_some_and(|kind| kind != *wanted && kind != Kind::Opaque)
        };
        if interface.interface_containers().iter().any(differs) {
            return Ok(false);
        }
        // A type with no methods is no missing concrete type, and satisfies no missing interface that is worth having.
        match interface.as_opaque() {
            Some(_)
                if interface.kind() == Kind::Opaque
                    && !ty.target().unwrap_or(ty).is_named()
                    && ty.kind() != Kind::Opaque =>
            {
                Ok(false)
            }
            Some(opaque) if ty != interface => Err(Stop::Missing(opaque.clone())),
            _ => Ok(true),
        }
    }
}
