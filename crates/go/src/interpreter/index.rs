//! Indexing, slicing and instantiation.

use std::rc::Rc;

use super::expression::typed_opaque;
use super::operand::{Entry, Frame};
use super::{Go, Operand};
use crate::syntax::ast::Expr;
use crate::{Data, IntoGo, Kind, Pointer, Result, Slice, Stop, Type, Value};

impl Go {
    pub(super) fn index(&mut self, base: &Expr, indices: &[Expr], frame: &mut Frame) -> Result<Operand> {
        let base = match self.operand(base, frame)? {
            Operand::Generic(declaration) => {
                let arguments = self.types(indices, frame)?;
                return self.instantiate(&declaration, arguments).map(Operand::Type);
            }
            // A host's generic type has one form for all its instances.
            Operand::Type(ty) => return Ok(Operand::Type(ty)),
            Operand::Value(Value { data: Data::Func(function), .. }, _) => {
                let arguments = self.types(indices, frame)?;
                return Ok(Operand::of(self.instance_of(&function.0, arguments, None)?));
            }
            base => base,
        };
        let index = self.operand(indices.first().ok_or_else(|| Stop::invalid("an index is missing"))?, frame)?;
        let (address, container) = through_array_pointer(base)?;
        if let Some(opaque) = container.as_opaque() {
            return Ok(typed_opaque(opaque.clone(), container.ty.element()));
        }
        let index = index.value()?;
        if container.ty.kind() == Kind::Map || index.as_opaque().is_some() {
            let array = address.filter(|_| container.ty.kind() == Kind::Array);
            return entry(array.map_or(container, slice_of), index);
        }
        element(address, &container, index.to()?)
    }

    pub(super) fn slice(&mut self, base: &Expr, bounds: &[Option<Expr>; 3], frame: &mut Frame) -> Result<Operand> {
        let (address, whole) = through_array_pointer(self.operand(base, frame)?)?;
        let mut given = [None; 3];
        for (bound, expr) in given.iter_mut().zip(bounds) {
            *bound = expr.as_ref().map(|expr| self.value(expr, frame)?.to::<i128>()).transpose()?;
        }
        let (slice, ty) = match &whole.data {
            Data::Str(bytes) => {
                let [low, high, _] = checked_bounds(given, bytes.len(), bytes.len(), "length")?;
                return Ok(Operand::of(bytes[low..high].into_go().with_type(whole.ty.clone().typed())));
            }
            Data::Nil => return checked_bounds(given, 0, 0, "capacity").map(|_| Operand::of(whole)),
            Data::Slice(slice) => (slice.clone(), whole.ty),
            Data::Array(_) => {
                let all = slice_of(address.unwrap_or_else(|| Pointer::new(whole.ty.clone(), whole)));
                (all.to()?, all.ty)
            }
            _ => return Err(whole.mismatch("a slice")),
        };
        let [low, high, limit] = checked_bounds(given, slice.len(), slice.capacity(), "capacity")?;
        Ok(Operand::of(Value { ty, data: Data::Slice(slice.limited_window(low..high, limit)) }))
    }
}

/// A container and its address, if it has one. A pointer to an array stands for the array.
fn through_array_pointer(base: Operand) -> Result<(Option<Pointer>, Value)> {
    let address = base.address().cloned();
    let value = base.value()?;
    Ok(match &value.data {
        Data::Pointer(array) => (Some(array.clone()), array.load()),
        _ => (address, value.indirect()?),
    })
}

/// Go's `array[:]`.
pub(super) fn slice_of(array: Pointer) -> Value {
    let ty = Type::slice(array.target_type().element().cloned().unwrap_or(Type::ANY));
    Value { ty, data: Data::Slice(Slice::of_array(array)) }
}

/// An entry of a map, or an element of anything else at an opaque index.
fn entry(map: Value, key: Value) -> Result<Operand> {
    let found = match &map.data {
        Data::Map(entries) => entries.get(&key),
        Data::Nil if map.ty.kind() == Kind::Map => Ok(None),
        _ => key.known().map(|_| None),
    };
    let found = match found {
        Err(Stop::Missing(opaque)) => Some(typed_opaque(opaque.aliasing(map.clone()), map.ty.element()).value()?),
        found => found?,
    };
    Ok(Operand::Entry(Rc::new(Entry { map, key, found })))
}

fn element(address: Option<Pointer>, container: &Value, index: i128) -> Result<Operand> {
    let at = usize::try_from(index).unwrap_or(usize::MAX);
    let (found, length) = match &container.data {
        Data::Slice(slice) => (slice.pointer(at).map(Operand::Variable), slice.len()),
        Data::Str(bytes) => (bytes.get(at).map(|byte| Operand::of(byte.into_go())), bytes.len()),
        Data::Array(items) => {
            let unaddressed =
                |item: &Value| Operand::Value(item.clone(), container.ty.element().cloned().unwrap_or(Type::NIL));
            (
                items
                    .get(at)
                    .map(|item| address.map_or_else(|| unaddressed(item), |array| Operand::Variable(array.part(at)))),
                items.len(),
            )
        }
        Data::Nil => (None, 0),
        _ => return Err(container.mismatch("something to index")),
    };
    found.ok_or_else(|| match index {
        ..0 => Stop::runtime_error(format!("index out of range [{index}]")),
        _ => Stop::runtime_error(format!("index out of range [{index}] with length {length}")),
    })
}

fn checked_bounds(given: [Option<i128>; 3], length: usize, capacity: usize, measure: &str) -> Result<[usize; 3]> {
    let room = capacity as i128;
    let (low, high, limit) = (given[0].unwrap_or(0), given[1].unwrap_or(length as i128), given[2].unwrap_or(room));
    let tail = if given[2].is_some() { ":" } else { "" };
    let complaint = match () {
        () if limit > room => format!("[::{limit}] with {measure} {capacity}"),
        () if high < 0 => format!("[:{high}{tail}]"),
        () if high > limit && given[2].is_some() => format!("[:{high}:{limit}]"),
        () if high > limit => format!("[:{high}] with {measure} {capacity}"),
        () if low < 0 => format!("[{low}:{tail}]"),
        () if low > high => format!("[{low}:{high}{tail}]"),
        () => return Ok([low, high, limit].map(|bound| bound as usize)),
    };
    Err(Stop::runtime_error(format!("slice bounds out of range {complaint}")))
}
