//! Go's predeclared names.

use std::cmp::Ordering;
use std::rc::Rc;

use planlens_source::Span;

use super::operators::boolean;
use super::{Go, Operand};
use crate::stdlib::fmt::{self, Style};
use crate::{Absence, Data, IntoGo, Kind, Map, Opaque, Panic, Pointer, Result, Slice, Stop, Type, Value, meter};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Builtin {
    Append,
    Cap,
    Clear,
    Copy,
    Delete,
    Len,
    Make,
    Max,
    Min,
    New,
    Panic,
    Print,
    Println,
    Recover,
}

pub(super) fn predeclared(name: &str) -> Option<Operand> {
    use Kind::{Bool, Float32, Float64, Int, Int8, Int16, Int32, Int64, Uint, Uint8, Uint16, Uint32, Uint64, Uintptr};
    Some(Operand::Builtin(match name {
        "append" => Builtin::Append,
        "cap" => Builtin::Cap,
        "clear" => Builtin::Clear,
        "copy" => Builtin::Copy,
        "delete" => Builtin::Delete,
        "len" => Builtin::Len,
        "make" => Builtin::Make,
        "max" => Builtin::Max,
        "min" => Builtin::Min,
        "new" => Builtin::New,
        "panic" => Builtin::Panic,
        "print" => Builtin::Print,
        "println" => Builtin::Println,
        "recover" => Builtin::Recover,
        "nil" => return Some(Operand::of(Value::NIL)),
        "true" | "false" => return Some(Operand::of(boolean(name == "true"))),
        "any" | "comparable" => return Some(Operand::Type(Type::ANY)),
        "error" => return Some(Operand::Type(Type::error())),
        "byte" => return Some(Operand::Type(Type::BYTE)),
        "rune" => return Some(Operand::Type(Type::INT32)),
        "close" | "complex" | "complex64" | "complex128" | "imag" | "real" => {
            return Some(Operand::opaque(Opaque::new("", Absence::Unsupported, Span::default())));
        }
        _ => {
            let kinds = [
                Kind::String,
                Bool,
                Int,
                Int64,
                Float64,
                Int8,
                Int16,
                Int32,
                Uint,
                Uint8,
                Uint16,
                Uint32,
                Uint64,
                Uintptr,
                Float32,
            ];
            return kinds.into_iter().find(|kind| kind.name() == name).map(|kind| Operand::Type(Type::basic(kind)));
        }
    }))
}

impl Go {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: Vec<Value>,
        types: &[Type],
        spread: bool,
    ) -> Result<Operand> {
        if let (Builtin::Clear | Builtin::Copy | Builtin::Delete, [target, ..]) = (builtin, &arguments[..])
            && let Some(cause) = target.as_opaque()
        {
            self.taint(target, cause);
        }
        let value = match (builtin, &arguments[..]) {
            (Builtin::Len | Builtin::Cap, [value]) => size(&value.indirect()?, builtin == Builtin::Cap)?.into_go(),
            (Builtin::Append, [slice, more]) if spread => self.append(slice, elements_or_bytes(more)?)?,
            (Builtin::Append, [slice, more @ ..]) => self.append(slice, more.to_vec())?,
            (Builtin::Make, [ty, sizes @ ..]) => self.make(
                types.first().filter(|_| ty.as_opaque().is_none()).ok_or_else(|| ty.mismatch("a type"))?,
                sizes,
            )?,
            (Builtin::New, [value]) => return new(value, types.first().unwrap_or(&value.ty)),
            (Builtin::Min | Builtin::Max, [first, rest @ ..]) => extreme(first, rest, builtin == Builtin::Max)?,
            (Builtin::Copy, [target, source]) => self.copy(target, source)?.into_go(),
            (Builtin::Delete | Builtin::Clear, [Value { data: Data::Nil | Data::Opaque(_), .. }, ..]) => ().into_go(),
            (Builtin::Delete, [map, key]) => map.to::<Map>()?.remove(key)?.into_go(),
            (Builtin::Clear, [Value { data: Data::Map(map), .. }]) => {
                map.clear();
                ().into_go()
            }
            (Builtin::Clear, [slice]) => {
                let zero = slice.ty.element().map_or(Value::NIL, Type::zero);
                write(&slice.to()?, 0, vec![zero; size(slice, false)?]);
                ().into_go()
            }
            (Builtin::Panic, [value]) => return Err(self.panic(value.clone().typed())),
            (Builtin::Recover, []) => {
                let calls = self.calls;
                let panic = self.recoverable.take_if(|recoverable| recoverable.0 == calls);
                return Ok(Operand::Value(panic.map_or(Value::NIL, |panic| panic.1.value.clone()), Type::ANY));
            }
            (Builtin::Print | Builtin::Println, _) => {
                fmt::print(self, if builtin == Builtin::Print { Style::Plain } else { Style::Line }, &arguments)?
            }
            _ => return Err(Stop::invalid("wrong number of arguments in this call")),
        };
        Ok(Operand::of(value))
    }

    fn panic(&mut self, value: Value) -> Stop {
        if value.ty == Type::NIL {
            return Stop::error_panic(
                "panic called with nil argument (obsolete and should use runtime.PanicNilError)".into(),
            );
        }
        let message = match self.format("%v", std::slice::from_ref(&value)) {
            Ok(message) => message,
            // Whether the code panics is known. Only the text is not.
            Err(stop) => stop.opaque().map_or_else(|| value.ty.to_string(), |opaque| format!("({opaque})")),
        };
        Stop::Panic(Rc::new(Panic { value, message, span: self.call_span }))
    }

    pub(crate) fn make(&mut self, ty: &Type, sizes: &[Value]) -> Result<Value> {
        let (Kind::Slice, Some(element), Some(length)) = (ty.kind(), ty.element(), sizes.first()) else {
            return match ty.kind() {
                Kind::Map => Value::map(ty.clone(), Vec::new()),
                Kind::Chan => Err(Stop::unsupported("a channel")),
                _ => Err(ty
                    .zero()
                    .known()
                    .err()
                    .unwrap_or_else(|| Stop::invalid(format!("cannot make a {ty} like this")))),
            };
        };
        let length: i128 = length.to()?;
        // A capacity only saves time, so it may be opaque.
        let capacity = sizes.get(1).and_then(|capacity| capacity.to().ok()).unwrap_or(length);
        if length < 0 || capacity < length {
            return Err(Stop::runtime_error(format!(
                "makeslice: {} out of range",
                if length < 0 { "len" } else { "cap" }
            )));
        }
        let slice = self.with_capacity(element, Vec::new(), capacity.try_into().unwrap_or(usize::MAX))?;
        Ok(Value { ty: ty.clone(), data: Data::Slice(slice.window(0..length as usize)) })
    }

    pub(super) fn with_capacity(&mut self, element: &Type, mut elements: Vec<Value>, capacity: usize) -> Result<Slice> {
        meter::room_for_values(capacity)?;
        if capacity > elements.len() {
            elements.resize(capacity, element.zero());
        }
        Ok(Slice::new(element.clone(), elements))
    }

    /// Go's `append`.
    pub fn append(&mut self, slice: &Value, elements: Vec<Value>) -> Result<Value> {
        let (length, capacity) = (size(slice, false)?, size(slice, true)?);
        let needed = length + elements.len();
        let roomy = match &slice.data {
            _ if elements.is_empty() => return Ok(slice.clone()),
            Data::Slice(slice) if needed <= capacity => slice.window(0..needed),
            _ => {
                let element = slice.ty.element().cloned().unwrap_or(Type::ANY);
                self.with_capacity(&element, slice.elements()?, grown(capacity, needed, &element))?.window(0..needed)
            }
        };
        write(&roomy, length, elements);
        let ty = if slice.ty.kind() == Kind::Slice { slice.ty.clone() } else { Type::slice(Type::ANY) };
        Ok(Value { ty, data: Data::Slice(roomy) })
    }

    pub(crate) fn copy(&mut self, target: &Value, source: &Value) -> Result<usize> {
        if let Some(cause) = source.as_opaque() {
            self.taint(target, cause);
        }
        let (room, mut elements) = (size(target, false)?, elements_or_bytes(source)?);
        elements.truncate(room);
        let count = elements.len();
        if count > 0 {
            write(&target.to()?, 0, elements);
        }
        Ok(count)
    }
}

fn write(slice: &Slice, from: usize, elements: Vec<Value>) {
    meter::charge(elements.len(), 0);
    elements.into_iter().enumerate().for_each(|(index, element)| slice.set(from + index, element));
}

fn elements_or_bytes(value: &Value) -> Result<Vec<Value>> {
    let Data::Str(bytes) = &value.data else { return value.elements() };
    meter::room_for_values(bytes.len())?;
    Ok(bytes.iter().map(|byte| byte.into_go()).collect())
}

/// Go's `len`, or `cap`.
pub(crate) fn size(value: &Value, capacity: bool) -> Result<usize> {
    match &value.data {
        Data::Nil => Ok(0),
        Data::Str(bytes) => Ok(bytes.len()),
        Data::Slice(slice) => Ok(if capacity { slice.capacity() } else { slice.len() }),
        Data::Array(items) => Ok(items.len()),
        Data::Map(map) => map.count(),
        _ => Err(value.mismatch("something with a length")),
    }
}

fn new(value: &Value, ty: &Type) -> Result<Operand> {
    let pointer = match value.data {
        Data::Tuple(_) => Pointer::new(ty.clone(), ty.zero()).into_go(),
        _ if ty.is_untyped() => value.known()?.clone().boxed(),
        _ => Pointer::new(ty.clone(), value.clone()).into_go(),
    };
    Ok(Operand::Value(pointer.clone(), pointer.ty))
}

fn extreme(first: &Value, rest: &[Value], greatest: bool) -> Result<Value> {
    let (mut best, mut ty) = (first.known()?, &first.ty);
    for value in rest {
        match value.order(best)? {
            None if best.order(best)?.is_none() => {}
            Some(order) if order != if greatest { Ordering::Greater } else { Ordering::Less } => {}
            _ => best = value,
        }
        if ty.is_untyped() && (!value.ty.is_untyped() || value.ty.kind() > ty.kind()) {
            ty = &value.ty;
        }
    }
    Ok(if ty.is_untyped() { best.clone().with_type(ty.clone()) } else { best.clone().assigned_to(ty) })
}

/// The capacity after growing. It decides which later appends alias, so it follows Go's allocator for small slices.
fn grown(capacity: usize, needed: usize, element: &Type) -> usize {
    let wanted = needed.max(if capacity < 256 { 2 * capacity } else { capacity + (capacity + 768) / 4 });
    let each = bytes_of(element, 0).max(1);
    let bytes = wanted.saturating_mul(each);
    let step = match bytes {
        ..=32 => 8,
        33..=256 => 16,
        257..=512 => 32,
        513..=768 => 64,
        769..=1536 => 128,
        _ => return wanted,
    };
    bytes.next_multiple_of(step) / each
}

fn bytes_of(ty: &Type, depth: usize) -> usize {
    match ty.kind() {
        Kind::Bool => 1,
        Kind::String | Kind::Interface => 16,
        Kind::Slice | Kind::Object => 24,
        Kind::Struct if depth < 2 => ty.fields().iter().take(64).map(|field| bytes_of(&field.ty, depth + 1)).sum(),
        kind => kind.bits() as usize / 8,
    }
}
