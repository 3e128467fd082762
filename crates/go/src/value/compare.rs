//! Go's `==` and `<`, and the order of map keys.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Data, Exact, Str, Value};
use crate::meter::{self, Level};
use crate::{Kind, Object, Result, Stop};

impl Value {
    /// Go's `==`. Values of different types are unequal, but constants and `nil` first take the other's type.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        let (a, b) = (self.known()?, other.known()?);
        if !a.ty.is_untyped() && !b.ty.is_untyped() && a.ty != b.ty {
            return Ok(false);
        }
        Ok(match (&a.data, &b.data) {
            (Data::Nil, _) | (_, Data::Nil) => a.is_nil() && b.is_nil(),
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Pointer(a), Data::Pointer(b)) => a == b,
            (Data::Str(_), Data::Str(_)) => a.order(b)? == Some(Ordering::Equal),
            (Data::Struct(left), Data::Struct(right)) | (Data::Array(left), Data::Array(right)) => {
                let _level = Level::enter()?;
                meter::charge(left.len(), 0);
                for (left, right) in left.iter().zip(right.iter()) {
                    if left.ty != right.ty || !left.equals(right)? {
                        return Ok(false);
                    }
                }
                true
            }
            (Data::Object(left), Data::Object(right)) => {
                Rc::ptr_eq(left, right) || a.identity(left)? == b.identity(right)?
            }
            (Data::Slice(_), Data::Slice(_)) | (Data::Map(_), Data::Map(_)) | (Data::Func(_), Data::Func(_)) => {
                return Err(Stop::runtime_error(format!("comparing uncomparable type {}", a.ty)));
            }
            _ => a.is_number() && b.is_number() && a.order(b)? == Some(Ordering::Equal),
        })
    }

    /// Orders numbers or strings. `None` if either is NaN.
    pub fn order(&self, other: &Self) -> Result<Option<Ordering>> {
        Ok(match (&self.data, &other.data) {
            (Data::Int(a), Data::Int(b)) => Some(a.cmp(b)),
            (Data::Opaque(opaque), _) | (_, Data::Opaque(opaque)) => return Err(Stop::Missing(opaque.clone())),
            (Data::Str(a), Data::Str(b)) => {
                meter::charge(a.len().min(b.len()) / 256, 0);
                Some(a.cmp(b))
            }
            _ if self.ty.is_untyped() && other.ty.is_untyped() => Some(Exact::order(self, other)?),
            _ if self.ty.kind() == Kind::Float32 || other.ty.kind() == Kind::Float32 => {
                self.to::<f32>()?.partial_cmp(&other.to()?)
            }
            (Data::Float(_), _) | (_, Data::Float(_)) => self.to::<f64>()?.partial_cmp(&other.to()?),
            _ => Some(self.to::<i128>()?.cmp(&other.to()?)),
        })
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.data, Data::Int(_) | Data::Uint(_) | Data::Float(_) | Data::Exact(_))
    }

    fn identity(&self, object: &Rc<dyn Object>) -> Result<String> {
        object.identity().ok_or_else(|| Stop::unsupported(format!("comparing values of type {}", self.ty)))
    }
}

/// Equal for equal values, and ordered as `fmt` sorts maps.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Number(i64),
    Text(Str),
    Parts(Vec<Key>),
}

impl Key {
    pub fn new(value: &Value, with_type: bool) -> Result<Self> {
        let key = match &value.known()?.data {
            Data::Nil => Self::Number(i64::MIN),
            Data::Bool(flag) => Self::Number((*flag).into()),
            Data::Int(number) => Self::Number(*number),
            Data::Uint(number) => Self::Number(*number as i64 ^ i64::MIN),
            Data::Float(number) if number.is_nan() => return Err(Stop::unsupported("NaN as a map key")),
            Data::Float(number) => Self::Number(number.abs().to_bits() as i64 * number.signum() as i64),
            Data::Str(bytes) => {
                meter::charge(bytes.len() / 64, 0);
                Self::Text(bytes.clone())
            }
            Data::Pointer(pointer) => {
                Self::Parts(pointer.address().iter().map(|&part| Self::Number(part as i64)).collect())
            }
            Data::Object(object) => Self::Text(value.identity(object)?.as_bytes().into()),
            Data::Struct(parts) | Data::Array(parts) => {
                let _level = Level::enter()?;
                meter::charge_values(parts.len());
                Self::Parts(parts.iter().map(|part| Self::new(part, true)).collect::<Result<_>>()?)
            }
            _ => return Err(Stop::runtime_error(format!("hash of unhashable type {}", value.ty))),
        };
        Ok(if with_type { Self::Parts(vec![Self::Text(value.ty.to_string().as_bytes().into()), key]) } else { key })
    }
}
