//! How Rust code offers packages, functions and types to Go code.

mod convert;
mod native;

use std::any::Any;

pub use convert::{Error, FromGo, IntoGo, Typed};
pub use native::{Arguments, Native};

use crate::{Type, Value};

/// Supplies packages beyond the standard library. Both win over source that has the same import path.
pub trait Host {
    /// A member of the package with this import path. What is not there is opaque.
    fn member(&self, path: &str, name: &str) -> Option<Member>;

    /// The import path that a bare package name stands for, in a fragment that does not import it.
    fn default_import(&self, name: &str) -> Option<String>;
}

/// The host of programs that use the standard library alone.
impl Host for () {
    fn member(&self, _: &str, _: &str) -> Option<Member> {
        None
    }

    fn default_import(&self, _: &str) -> Option<String> {
        None
    }
}

/// A [`Go`](crate::Go) asks for each member once, so a variable such as `io.EOF` keeps its identity.
#[derive(Clone)]
pub enum Member {
    Type(Type),
    Value(Value),
}

impl Member {
    /// A variable, or a typed constant.
    pub fn value(value: impl IntoGo) -> Self {
        Self::Value(value.into_go())
    }

    /// An untyped constant, from any Rust boolean, number or string.
    pub fn constant(value: impl IntoGo) -> Self {
        Self::untyped(value.into_go())
    }

    fn untyped(value: Value) -> Self {
        let kind = match value.ty.kind() {
            kind if kind.is_integer() => crate::Kind::Int,
            kind if kind.is_float() => crate::Kind::Float64,
            kind => kind,
        };
        Self::Value(value.with_type(Type::untyped(kind)))
    }

    /// Something that depends on the world outside, such as `time.Now`. It is opaque, under the name that code uses.
    pub fn outside() -> Self {
        Self::Value(Value::opaque(crate::Opaque::new("", crate::Absence::Outside, Default::default())))
    }
}

impl From<Type> for Member {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Native> for Member {
    fn from(function: Native) -> Self {
        Self::value(function)
    }
}

impl From<Value> for Member {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

/// A Rust value that Go code holds as a struct with no exported fields. It changes only through
/// [`Pointer::update`](crate::Pointer::update), which keeps value semantics.
pub trait Object: Any {
    /// One Rust type may serve several Go types.
    fn go_type(&self) -> Type;

    /// Text that is the same exactly for equal values of one type. It serves `==`, map keys and `reflect.DeepEqual`,
    /// which are opaque without it.
    fn identity(&self) -> Option<String> {
        None
    }

    /// The values that code could write through by means of this one.
    fn writable(&self) -> Vec<Value> {
        Vec::new()
    }
}
