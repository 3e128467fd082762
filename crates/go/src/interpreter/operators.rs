//! Arithmetic, comparison and logic on values.

use std::cmp::Ordering;

use crate::syntax::ast::Operator;
use crate::value::Exact;
use crate::{Data, Kind, Result, Stop, Type, Value, meter};

pub(super) fn boolean(flag: bool) -> Value {
    Value { ty: Type::untyped(Kind::Bool), data: Data::Bool(flag) }
}

/// `==` on values with their static types.
pub(super) fn equal(left: (Value, Type), right: (Value, Type)) -> Result<bool> {
    let in_interface = left.1.kind() == Kind::Interface || right.1.kind() == Kind::Interface;
    let (left, right) = (left.0, right.0);
    if in_interface && left.as_opaque().or(right.as_opaque()).is_none() {
        let (left, right) = (left.typed(), right.typed());
        return Ok(left.ty == right.ty && left.equals(&right)?);
    }
    if left.is_number() && right.is_number() {
        Ok(left.order(&right)? == Some(Ordering::Equal))
    } else {
        // One type may be the other's underlying type.
        left.equals(&if left.ty.is_untyped() { right } else { right.assigned_to(&left.ty) })
    }
}

pub(super) fn unary(operator: Operator, operand: Value) -> Result<Value> {
    let constant = |number| Value { ty: Type::untyped(Kind::Int), data: Data::Int(number) };
    match (operator, &operand.data) {
        (Operator::Not, _) => Ok(Value { data: Data::Bool(!operand.to::<bool>()?), ..operand }),
        (Operator::Subtract, Data::Float(number)) if !operand.ty.is_untyped() => {
            Ok(Value { data: Data::Float(-number), ..operand })
        }
        (Operator::Add | Operator::Subtract, _) => binary(operator, &constant(0), &operand),
        (Operator::Xor, _) => binary(operator, &constant(-1), &operand),
        _ => Err(not_defined(&operand)),
    }
}

/// Any operator but `==`, `!=`, `&&` and `||`.
pub(super) fn binary(operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    if let (Data::Opaque(opaque), _) | (_, Data::Opaque(opaque)) = (&left.data, &right.data) {
        return Err(Stop::Missing(opaque.clone()));
    }
    let wanted: &[Ordering] = match operator {
        Operator::Less => &[Ordering::Less],
        Operator::LessEqual => &[Ordering::Less, Ordering::Equal],
        Operator::Greater => &[Ordering::Greater],
        Operator::GreaterEqual => &[Ordering::Greater, Ordering::Equal],
        Operator::ShiftLeft | Operator::ShiftRight => return shift(operator, left, right),
        _ => return arithmetic(operator, left, right),
    };
    Ok(boolean(left.order(right)?.is_some_and(|order| wanted.contains(&order))))
}

fn arithmetic(operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let ty = if left.ty.is_untyped() { &right.ty } else { &left.ty }.clone();
    if let (Operator::Add, Data::Str(a)) = (operator, &left.data) {
        let b: &[u8] = right.to()?;
        meter::charge(0, a.len() + b.len());
        meter::check()?;
        return Ok(Value { ty, data: Data::Str([a, b].concat().into()) });
    }
    if !left.is_number() || !right.is_number() {
        return Err(not_defined(if left.is_number() { right } else { left }));
    }
    if ty.is_untyped() {
        return Exact::compute(operator, left, right);
    }
    let kind = ty.kind();
    if kind.is_float() {
        let float = |value: &Value| if kind == Kind::Float32 { value.to::<f32>().map(f64::from) } else { value.to() };
        let (a, b) = (float(left)?, float(right)?);
        let number = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Star => a * b,
            Operator::Divide => a / b,
            _ => return Err(not_defined(left)),
        };
        return Ok(Value::float(ty, number));
    }
    let (a, b): (i128, i128) = match (&left.data, &right.data) {
        (Data::Int(a), Data::Int(b)) => ((*a).into(), (*b).into()),
        _ => (left.to()?, right.to()?),
    };
    let number = match operator {
        Operator::Add => a.wrapping_add(b),
        Operator::Subtract => a.wrapping_sub(b),
        Operator::Star => a.wrapping_mul(b),
        Operator::Divide | Operator::Remainder if b == 0 => return Err(Stop::runtime_error("integer divide by zero")),
        Operator::Divide => a.wrapping_div(b),
        Operator::Remainder => a.wrapping_rem(b),
        Operator::BitAnd => a & b,
        Operator::BitOr => a | b,
        Operator::Xor => a ^ b,
        Operator::BitClear => a & !b,
        _ => return Err(not_defined(left)),
    };
    Ok(Value::integer(ty, number))
}

fn shift(operator: Operator, value: &Value, count: &Value) -> Result<Value> {
    let bits: i128 = count.to()?;
    if bits < 0 {
        return Err(Stop::runtime_error("negative shift amount"));
    }
    if value.ty.is_untyped() {
        return Exact::compute(operator, value, count);
    }
    let (number, bits): (i128, _) = (value.to()?, bits.min(64));
    Ok(Value::integer(value.ty.clone(), if operator == Operator::ShiftLeft { number << bits } else { number >> bits }))
}

fn not_defined(operand: &Value) -> Stop {
    operand.known().err().unwrap_or_else(|| Stop::invalid(format!("this operator is not defined on {}", operand.ty)))
}
