//! Go's values.

mod compare;
mod exact;
mod items;
mod map;
mod pointer;
mod release;
mod slice;

use std::any::Any;
use std::fmt;
use std::rc::Rc;

pub(crate) use exact::Exact;
pub use items::Items;
pub use map::Map;
pub use pointer::Pointer;
pub(crate) use release::{Written, release};
pub use slice::Slice;

use crate::interpreter::Callable;
use crate::{FromGo, IntoGo, Kind, Object, Opaque, Result, Stop, Type};

/// A Go string: any bytes.
pub type Str = Rc<[u8]>;

/// Cloning is cheap, and is Go's assignment: structs and arrays are copies, while slices, maps and pointers alias.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub data: Data,
}

#[derive(Clone)]
#[non_exhaustive]
pub enum Data {
    /// A nil interface, or a nil pointer, slice, map, function or channel of the value's type.
    Nil,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float(f64),
    Str(Str),
    /// In the order of [`Type::fields`].
    Struct(Items),
    Array(Items),
    Slice(Slice),
    Map(Map),
    Pointer(Pointer),
    Func(Func),
    Object(Rc<dyn Object>),
    /// The results of a call that has none, or several.
    Tuple(Items),
    Opaque(Opaque),
    /// An untyped constant that is not a small integer. Native code never gets one.
    #[doc(hidden)]
    Exact(Rc<Exact>),
}

#[derive(Clone)]
pub struct Func(pub(crate) Rc<Callable>);

impl Value {
    /// The nil interface. It becomes a typed nil wherever it is stored.
    pub const NIL: Self = Self { ty: Type::NIL, data: Data::Nil };

    pub fn new(value: impl IntoGo) -> Self {
        value.into_go()
    }

    /// A Go `int`. A Rust `i64` converts to `int64`, and an `isize` or `usize` to `int`.
    pub fn int(number: i64) -> Self {
        Self { ty: Type::INT, data: Data::Int(number) }
    }

    /// A number of any numeric type, wrapped to its width.
    pub fn integer(ty: Type, number: i128) -> Self {
        let kind = ty.kind();
        let spare = 64 - kind.bits();
        let data = match kind {
            Kind::Float32 => Data::Float(f64::from(number as f32)),
            Kind::Float64 => Data::Float(number as f64),
            _ if kind.is_unsigned() => Data::Uint((number as u64) << spare >> spare),
            _ => Data::Int((number as i64) << spare >> spare),
        };
        Self { ty, data }
    }

    /// A number of any numeric type, rounded or truncated as a conversion does.
    pub fn float(ty: Type, number: f64) -> Self {
        match ty.kind() {
            Kind::Float32 => Self { ty, data: Data::Float(f64::from(number as f32)) },
            Kind::Float64 => Self { ty, data: Data::Float(number) },
            _ => Self::integer(ty, number as i128),
        }
    }

    pub fn string(bytes: impl AsRef<[u8]>) -> Self {
        bytes.as_ref().into_go()
    }

    /// `ty` is the slice's type, not its elements'.
    pub fn slice(ty: Type, elements: Vec<Self>) -> Self {
        let element = ty.element().cloned().unwrap_or(Type::ANY);
        let elements = elements.into_iter().map(|value| value.assigned_to(&element)).collect();
        Self { data: Data::Slice(Slice::new(element, elements)), ty }
    }

    /// `ty` is the array's type.
    pub fn array(ty: Type, elements: Vec<Self>) -> Self {
        Self { ty, data: Data::Array(elements.into()) }
    }

    /// `ty` is the map's type.
    pub fn map(ty: Type, entries: Vec<(Self, Self)>) -> Result<Self> {
        let map = Map::new(&ty);
        for (key, value) in entries {
            map.insert(key, value)?;
        }
        Ok(Self { ty, data: Data::Map(map) })
    }

    /// A struct with these fields, and the others zero. Names that the type lacks are ignored.
    pub fn structure<const N: usize>(ty: Type, fields: [(&str, Self); N]) -> Self {
        Self::structure_from(ty, &mut { fields })
    }

    fn structure_from(ty: Type, given: &mut [(&str, Self)]) -> Self {
        let mut values = Vec::with_capacity(ty.fields().len());
        for field in ty.fields() {
            values.push(match given.iter_mut().find(|(name, _)| **name == *field.name) {
                Some((_, value)) if !value.is_nil() || !value.ty.is_untyped() => {
                    std::mem::replace(value, Self::NIL).assigned_to(&field.ty)
                }
                _ => field.ty.zero(),
            });
        }
        Self { data: Data::Struct(values.into()), ty }
    }

    /// A pointer to a new variable that holds this value: Go's `new(value)`.
    pub fn boxed(self) -> Self {
        let ty = self.ty.clone().typed();
        Pointer::new(ty, self).into_go()
    }

    pub fn tuple(values: Vec<Self>) -> Self {
        Self { ty: Type::NIL, data: Data::Tuple(values.into()) }
    }

    /// An opaque value whose type is not known either.
    pub fn opaque(opaque: Opaque) -> Self {
        Self { ty: Type::ANY, data: Data::Opaque(opaque) }
    }

    /// `room` is how many more values it may hold. One that is too large, or contains itself, is opaque.
    pub(crate) fn zero(ty: &Type, room: &mut usize, depth: usize) -> Self {
        let size = ty.array_length().unwrap_or_else(|| ty.fields().len());
        let data = match ty.kind() {
            Kind::Invalid | Kind::Interface => return Self::NIL,
            Kind::Bool => Data::Bool(false),
            Kind::String => Data::Str(Str::default()),
            _ if size > *room || depth > 64 => {
                *room = 0;
                Data::Opaque(Opaque::new("a value this large", crate::Absence::Unsupported, Default::default()))
            }
            Kind::Struct => {
                *room -= size;
                Data::Struct(
                    ty.fields().iter().map(|field| Self::zero(&field.ty, room, depth + 1)).collect::<Vec<_>>().into(),
                )
            }
            Kind::Array => {
                *room -= size;
                Data::Array(
                    vec![ty.element().map_or(Self::NIL, |element| Self::zero(element, room, depth + 1)); size].into(),
                )
            }
            Kind::Object => {
                ty.as_named().and_then(|named| named.definition().zero.clone()).map_or(Data::Nil, Data::Object)
            }
            Kind::Opaque => ty.as_opaque().cloned().map_or(Data::Nil, Data::Opaque),
            kind if kind.is_nillable() => Data::Nil,
            _ => return Self::integer(ty.clone(), 0),
        };
        Self { ty: ty.clone(), data }
    }

    /// The same data under another type with the same underlying type, such as `time.Duration` for an `int64`.
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// This value as a variable of the given type holds it: constants and `nil` take the type.
    pub fn assigned_to(self, ty: &Type) -> Self {
        if self.ty.is(ty) { self } else { self.adapted_to(ty) }
    }

    fn adapted_to(self, ty: &Type) -> Self {
        if self.ty.is_untyped() {
            return self.constant_as(ty);
        }
        let retyped = match (ty.kind(), &self.data) {
            (Kind::Interface | Kind::Invalid, _) | (Kind::Opaque, Data::Opaque(_)) => false,
            (_, Data::Opaque(_)) => true,
            (kind, _) => {
                kind >= Kind::Array
                    && kind != Kind::String
                    && self.ty.is_named() != ty.is_named()
                    && self.ty.kind() == kind
            }
        };
        if retyped { self.with_type(ty.clone()) } else { self }
    }

    /// A constant that does not suit the type takes its own default type.
    fn constant_as(self, ty: &Type) -> Self {
        let kind = ty.kind();
        let suits = match self.data {
            Data::Nil => kind.is_nillable() && kind != Kind::Interface,
            Data::Bool(_) | Data::Str(_) => kind == self.ty.kind(),
            _ => self.is_number() && (kind.is_integer() || kind.is_float()),
        };
        let ty = match self.data {
            _ if suits => ty.clone().typed(),
            Data::Nil | Data::Tuple(_) => return self,
            _ => self.ty.clone().typed(),
        };
        match &self.data {
            Data::Int(number) => Self::integer(ty, (*number).into()),
            Data::Uint(number) => Self::integer(ty, (*number).into()),
            Data::Float(number) => Self::float(ty, *number),
            Data::Exact(exact) if ty.kind().is_float() => Self::float(ty, exact.nearest),
            Data::Exact(exact) => Self::integer(ty, exact.truncated()),
            _ => self.with_type(ty),
        }
    }

    /// An untyped constant at its default type, and any other value as it is.
    pub fn typed(self) -> Self {
        self.assigned_to(&Type::ANY)
    }

    /// Converts to a Rust value: `value.to::<&str>()?`. An opaque value gives [`Stop::Missing`].
    pub fn to<'a, T: FromGo<'a>>(&'a self) -> Result<T> {
        T::from_go(self)
    }

    /// True for the nil interface and for typed nils.
    pub fn is_nil(&self) -> bool {
        matches!(self.data, Data::Nil)
    }

    pub fn as_opaque(&self) -> Option<&Opaque> {
        if let Data::Opaque(opaque) = &self.data { Some(opaque) } else { None }
    }

    /// Fails with [`Stop::Missing`] if this value itself is opaque.
    pub fn known(&self) -> Result<&Self> {
        self.as_opaque().map_or(Ok(self), |opaque| Err(Stop::Missing(opaque.clone())))
    }

    pub fn as_object<T: Object>(&self) -> Option<&T> {
        if let Data::Object(object) = &self.data { (&**object as &dyn Any).downcast_ref() } else { None }
    }

    /// The object that this value is, points to, or embeds at any depth.
    pub fn embedded<T: Object>(&self) -> Option<Rc<T>> {
        self.find_embedded(&|object| object.is::<T>(), 0)?.downcast().ok()
    }

    fn find_embedded(&self, wanted: &dyn Fn(&dyn Any) -> bool, depth: usize) -> Option<Rc<dyn Any>> {
        match &self.data {
            _ if depth > 16 => None,
            Data::Object(object) if wanted(&**object) => Some(object.clone()),
            Data::Pointer(pointer) => pointer.load().find_embedded(wanted, depth + 1),
            Data::Struct(values) => (self.ty.fields().iter().zip(values.iter()))
                .filter(|(field, _)| field.embedded)
                .find_map(|(_, value)| value.find_embedded(wanted, depth + 1)),
            _ => None,
        }
    }

    /// What a pointer points to, and any other value as it is.
    pub fn indirect(&self) -> Result<Self> {
        match &self.data {
            Data::Pointer(pointer) => Ok(pointer.load()),
            Data::Nil if self.ty.kind() == Kind::Pointer => Err(Stop::nil_dereference()),
            _ => Ok(self.clone()),
        }
    }

    /// A struct's own field, through a pointer if need be. A field of an opaque value is opaque.
    pub fn field(&self, name: &str) -> Result<Self> {
        let value = if matches!(self.data, Data::Struct(_)) { self } else { &self.indirect()? };
        match (&value.data, value.ty.field_index(name)) {
            (Data::Struct(fields), Some(index)) => Ok(fields[index].clone()),
            (Data::Opaque(opaque), _) => Ok(Self::opaque(opaque.clone())),
            _ => Err(Stop::invalid(format!("{} has no field {name}", value.ty))),
        }
    }

    /// The elements of a slice, an array or a tuple. A nil slice has none.
    pub fn elements(&self) -> Result<Vec<Self>> {
        match &self.data {
            Data::Nil => Ok(Vec::new()),
            Data::Slice(slice) => Ok(slice.to_vec()),
            Data::Array(items) | Data::Tuple(items) => Ok(items.to_vec()),
            _ => Err(self.mismatch("a slice")),
        }
    }

    /// The entries of a map, sorted by key. A nil map has none.
    pub fn entries(&self) -> Result<Vec<(Self, Self)>> {
        match &self.data {
            Data::Nil => Ok(Vec::new()),
            Data::Map(map) => map.entries(),
            _ => Err(self.mismatch("a map")),
        }
    }

    /// One of a call's several results. Each result of an opaque call is opaque.
    pub fn result(&self, index: usize) -> Self {
        match &self.data {
            Data::Tuple(results) => results.get(index).cloned().unwrap_or(Self::NIL),
            _ => self.clone(),
        }
    }

    /// The stop for finding this value where something else is needed: [`Stop::Missing`] if it is opaque.
    #[cold]
    pub fn mismatch(&self, wanted: &str) -> Stop {
        match &self.data {
            Data::Opaque(opaque) => Stop::Missing(opaque.clone()),
            Data::Nil => Stop::nil_dereference(),
            _ => Stop::invalid(format!("cannot use a value of type {} as {wanted}", self.ty)),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({})", self.ty)
    }
}
