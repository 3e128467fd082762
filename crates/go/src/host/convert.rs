//! Conversions between Rust's values and Go's.
//!
//! | Rust | Go |
//! |---|---|
//! | `bool`, `i8` to `i64`, `u8` to `u64`, `f32`, `f64` | the same; any integer type is accepted |
//! | `isize`, `usize` | `int` |
//! | `char` | `rune` |
//! | `&str`, `String` | `string`; an argument that is not UTF-8 makes the call opaque |
//! | `&[u8]`, [`Str`] | `string`, byte for byte |
//! | `Vec<T>` | `[]T`, so `Vec<u8>` is `[]byte` |
//! | `Option<T>` | `*T` |
//! | `BTreeMap<String, T>` | `map[string]T` |
//! | `()`, `(A, B)`, … | no result, several results |
//! | `Result<T, Error>`, `Result<(), Error>` | `(T, error)`, `error` |
//! | `T: Object` | its `go_type`; as an argument `&T`, or `Rc<T>` to see through pointers and embedding |
//! | [`Pointer`], [`Map`], [`Slice`] | the same, not nil |
//! | [`Value`], `&Value` | anything, opaque values too |

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{Data, Func, Map, Native, Object, Pointer, Result, Slice, Stop, Str, Type, Value};

pub trait FromGo<'a>: Sized {
    fn from_go(value: &'a Value) -> Result<Self>;
}

pub trait IntoGo {
    fn into_go(self) -> Value;
}

/// A Rust type that always converts to the same Go type, so that it can be an element, a target or a zero result.
pub trait Typed: IntoGo {
    fn static_type() -> Type;
}

/// A non-nil Go `error`.
#[derive(Clone, Debug)]
pub struct Error(pub Value);

impl Error {
    /// Go's `errors.New`.
    pub fn new(message: impl ToString) -> Self {
        Self(crate::stdlib::errors::new(message.to_string().as_bytes()))
    }
}

impl IntoGo for Error {
    fn into_go(self) -> Value {
        self.0
    }
}

impl<T: Typed> IntoGo for Result<T, Error> {
    fn into_go(self) -> Value {
        match self {
            Ok(value) => (value, Value::NIL).into_go(),
            Err(error) => (T::static_type().zero(), error).into_go(),
        }
    }
}

impl IntoGo for Result<(), Error> {
    fn into_go(self) -> Value {
        self.err().map_or(Value::NIL, Error::into_go)
    }
}

fn string(bytes: &[u8]) -> Data {
    crate::meter::charge(bytes.len() / 64, bytes.len());
    Data::Str(bytes.into())
}

macro_rules! typed {
    ($($rust:ty => $go:expr, |$this:ident| $data:expr;)*) => {$(
        impl IntoGo for $rust {
            fn into_go(self) -> Value {
                let $this = self;
                Value { ty: Self::static_type(), data: $data }
            }
        }

        impl Typed for $rust {
            fn static_type() -> Type {
                $go
            }
        }
    )*};
}

typed! {
    bool => Type::BOOL, |flag| Data::Bool(flag);
    char => Type::INT32, |rune| Data::Int(rune as i64);
    f32 => Type::FLOAT32, |number| Data::Float(number.into());
    f64 => Type::FLOAT64, |number| Data::Float(number);
    &str => Type::STRING, |text| string(text.as_bytes());
    &[u8] => Type::STRING, |bytes| string(bytes);
    String => Type::STRING, |text| string(text.as_bytes());
    Rc<str> => Type::STRING, |text| Data::Str(text.into());
    Str => Type::STRING, |bytes| Data::Str(bytes);
    Native => Type::FUNC, |native| Data::Func(Func(Rc::new(crate::interpreter::Callable::native(native))));
}

macro_rules! integers {
    ($($rust:ty => $kind:ident $data:ident),*) => {$(
        typed! { $rust => Type::basic(crate::Kind::$kind), |number| Data::$data(number as _); }

        impl FromGo<'_> for $rust {
            fn from_go(value: &Value) -> Result<Self> {
                value.to::<i128>()?.try_into().map_err(|_| Stop::runtime_error("argument out of range"))
            }
        }
    )*};
}

integers!(i8 => Int8 Int, i16 => Int16 Int, i32 => Int32 Int, i64 => Int64 Int, isize => Int Int, usize => Int Int);
integers!(u8 => Uint8 Uint, u16 => Uint16 Uint, u32 => Uint32 Uint, u64 => Uint64 Uint);

macro_rules! from_data {
    ($a:lifetime; $($rust:ty, $wanted:literal { $($pattern:pat $(if $guard:expr)? => $result:expr),* })*) => {$(
        impl<$a> FromGo<$a> for $rust {
            fn from_go(value: &$a Value) -> Result<Self> {
                match &value.data {
                    $($pattern $(if $guard)? => Ok($result),)*
                    _ => Err(value.mismatch($wanted)),
                }
            }
        }
    )*};
}

from_data! { 'a;
    bool, "a bool" { Data::Bool(flag) => *flag }
    i128, "an integer" {
        Data::Int(number) => (*number).into(),
        Data::Uint(number) => (*number).into(),
        Data::Exact(exact) => exact.truncated(),
        Data::Float(number) if number.fract() == 0.0 => *number as i128
    }
    f64, "a number" {
        Data::Float(number) => *number,
        Data::Exact(exact) => exact.nearest,
        Data::Int(number) => *number as f64,
        Data::Uint(number) => *number as f64
    }
    &'a [u8], "a string" { Data::Str(bytes) => bytes }
    Str, "a string" { Data::Str(bytes) => bytes.clone() }
    Pointer, "a pointer" { Data::Pointer(pointer) => pointer.clone() }
    Map, "a map" { Data::Map(map) => map.clone() }
    Slice, "a slice" { Data::Slice(slice) => slice.clone() }
}

impl FromGo<'_> for f32 {
    fn from_go(value: &Value) -> Result<Self> {
        Ok(value.to::<f64>()? as f32)
    }
}

impl FromGo<'_> for char {
    fn from_go(value: &Value) -> Result<Self> {
        Ok(value.to::<i128>()?.try_into().ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}

impl<'a> FromGo<'a> for &'a str {
    fn from_go(value: &'a Value) -> Result<Self> {
        str::from_utf8(value.to()?).map_err(|_| Stop::unsupported("a string that is not UTF-8"))
    }
}

impl FromGo<'_> for String {
    fn from_go(value: &Value) -> Result<Self> {
        value.to::<&str>().map(Self::from)
    }
}

impl<'a> FromGo<'a> for &'a Value {
    fn from_go(value: &'a Value) -> Result<Self> {
        Ok(value)
    }
}

impl FromGo<'_> for Value {
    fn from_go(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl IntoGo for Value {
    fn into_go(self) -> Value {
        self
    }
}

impl Typed for Value {
    fn static_type() -> Type {
        Type::ANY
    }
}

impl IntoGo for Pointer {
    fn into_go(self) -> Value {
        Value { ty: Type::pointer(self.target_type().clone()), data: Data::Pointer(self) }
    }
}

impl<T: Object> IntoGo for T {
    fn into_go(self) -> Value {
        Value { ty: self.go_type(), data: Data::Object(Rc::new(self)) }
    }
}

impl<'a, T: Object> FromGo<'a> for &'a T {
    fn from_go(value: &'a Value) -> Result<Self> {
        value.as_object().ok_or_else(|| value.mismatch("this argument"))
    }
}

impl<T: Object> FromGo<'_> for Rc<T> {
    fn from_go(value: &Value) -> Result<Self> {
        value.embedded().map_or_else(|| Err(value.indirect()?.mismatch("this argument")), Ok)
    }
}

impl<T: for<'a> FromGo<'a>> FromGo<'_> for Vec<T> {
    fn from_go(value: &Value) -> Result<Self> {
        value.elements()?.iter().map(T::from_go).collect()
    }
}

impl<T: Typed> IntoGo for Vec<T> {
    fn into_go(self) -> Value {
        Value::slice(Self::static_type(), self.into_iter().map(T::into_go).collect())
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn static_type() -> Type {
        Type::slice(T::static_type())
    }
}

impl<T: for<'a> FromGo<'a>> FromGo<'_> for Option<T> {
    fn from_go(value: &Value) -> Result<Self> {
        if value.is_nil() { Ok(None) } else { value.indirect()?.to().map(Some) }
    }
}

impl<T: Typed> IntoGo for Option<T> {
    fn into_go(self) -> Value {
        self.map_or_else(|| Self::static_type().zero(), |value| value.into_go().boxed())
    }
}

impl<T: Typed> Typed for Option<T> {
    fn static_type() -> Type {
        Type::pointer(T::static_type())
    }
}

impl<T: for<'a> FromGo<'a>> FromGo<'_> for BTreeMap<String, T> {
    fn from_go(value: &Value) -> Result<Self> {
        let mut map = Self::new();
        for (key, value) in value.entries()? {
            map.insert(key.to()?, value.to()?);
        }
        Ok(map)
    }
}

impl<T: Typed> IntoGo for BTreeMap<String, T> {
    fn into_go(self) -> Value {
        let entries = self.into_iter().map(|(key, value)| (key.into_go(), value.into_go())).collect();
        // Strings are always valid keys.
        Value::map(Type::map(Type::STRING, T::static_type()), entries).unwrap_or(Value::NIL)
    }
}

macro_rules! tuples {
    ($(($($name:ident $index:tt),*))*) => {$(
        impl<$($name: IntoGo),*> IntoGo for ($($name,)*) {
            fn into_go(self) -> Value {
                Value::tuple(vec![$(self.$index.into_go()),*])
            }
        }
    )*};
}

tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
