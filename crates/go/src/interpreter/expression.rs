//! Evaluates expressions.

use std::rc::Rc;

use planlens_source::Span;

use super::call::{Callable, Closure};
use super::operand::Frame;
use super::operators::{binary, boolean, equal, unary};
use super::{Go, Operand};
use crate::meter::{self, Level};
use crate::syntax::ast::{Expr, ExprKind, Function, Operator};
use crate::{Absence, Data, IntoGo, Kind, Opaque, Result, Stop, Type, Value};

impl Go {
    pub(super) fn value(&mut self, expr: &Expr, frame: &mut Frame) -> Result<Value> {
        match &expr.kind {
            ExprKind::Constant(constant) => Ok(constant.clone()),
            ExprKind::Local(slot) if let Some(Operand::Variable(variable)) = frame.get(*slot) => {
                meter::charge(1, 0);
                Ok(variable.load())
            }
            _ => self.operand(expr, frame)?.value().map_err(|stop| stop.at(expr.span)),
        }
    }

    pub(super) fn typed_value(&mut self, expr: &Expr, frame: &mut Frame) -> Result<(Value, Type)> {
        self.operand(expr, frame)?.typed_value().map_err(|stop| stop.at(expr.span))
    }

    /// Variables stay unread, since Go reads those in a list after its calls: `return v, fill(&v)` gives the new `v`.
    pub(super) fn operands(&mut self, exprs: &[Expr], frame: &mut Frame) -> Result<Vec<Operand>> {
        let mut operands = Vec::with_capacity(exprs.len());
        for expr in exprs {
            operands.push(self.operand(expr, frame)?);
        }
        Ok(operands)
    }

    /// An operation that needs what is opaque is opaque itself, so this never fails with [`Stop::Missing`].
    pub(super) fn operand(&mut self, expr: &Expr, frame: &mut Frame) -> Result<Operand> {
        match &expr.kind {
            ExprKind::Local(slot) if let Some(local) = frame.get(*slot) => {
                meter::charge(1, 0);
                Ok(local.clone())
            }
            _ => self.computed(expr, frame),
        }
    }

    /// Apart, so that a local does not pay for its large frame.
    #[inline(never)]
    fn computed(&mut self, expr: &Expr, frame: &mut Frame) -> Result<Operand> {
        let _level = Level::enter().map_err(|limit| Stop::from(limit).at(expr.span))?;
        let operand = match &expr.kind {
            ExprKind::Local(_) => Err(Stop::invalid("this has no value here")),
            ExprKind::Constant(constant) => Ok(Operand::of(constant.clone())),
            ExprKind::Opaque(opaque) => Err(Stop::Missing(opaque.clone())),
            ExprKind::Blank => Err(Stop::invalid("_ has no value")),
            ExprKind::Name => self.name_or_iota(expr.span, frame),
            ExprKind::Select(base, name) => self.selector(expr, base, *name, frame),
            ExprKind::Index(base, indices) => self.index(base, indices, frame),
            ExprKind::Slice(base, bounds) => self.slice(base, bounds, frame),
            ExprKind::Assert(subject, ty) => self.assertion(subject, ty.as_deref(), frame),
            ExprKind::Call(call) => self.call_expression(call, expr.span, false, frame),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand, frame),
            ExprKind::Chain(first, rest) => self.chain(first, rest, frame),
            ExprKind::Composite(literal) => self.composite(literal, expr.span, None, frame).map(Operand::of),
            ExprKind::Closure(function) => self.closure(function, frame),
            ExprKind::Type(literal) => self.type_literal(literal, frame).map(Operand::Type),
        };
        operand.or_else(|stop| opaque_or_stop(stop, expr.span))
    }

    fn name_or_iota(&mut self, span: Span, frame: &Frame) -> Result<Operand> {
        match frame.iota.filter(|_| frame.section.text(span) == "iota") {
            Some(iota) => Ok(Operand::of(iota.into_go().with_type(Type::untyped(Kind::Int)))),
            None => self.name(span, &frame.section),
        }
    }

    fn selector(&mut self, whole: &Expr, base: &Expr, name: Span, frame: &mut Frame) -> Result<Operand> {
        if let Some(member) = self.qualified(whole, &frame.section)? {
            return Ok(member);
        }
        let base = self.operand(base, frame)?;
        self.select(&base, frame.section.text(name))
    }

    fn closure(&mut self, function: &Rc<Function>, frame: &mut Frame) -> Result<Operand> {
        let signature = self.signature(&function.signature, frame)?;
        meter::charge_values(function.captures.len() + 2);
        let captured = function.captures.iter().map(|&slot| frame.get(slot).cloned()).collect();
        let closure = Closure { function: function.clone(), section: frame.section.clone(), captured, signature };
        Ok(Operand::of(Callable::go(closure).into_value()))
    }

    fn unary(&mut self, operator: Operator, operand: &Expr, frame: &mut Frame) -> Result<Operand> {
        let pointer = match (operator, self.operand(operand, frame)?) {
            (Operator::Star, Operand::Type(target)) => return Ok(Operand::Type(Type::pointer(target))),
            (Operator::Star, operand) => return dereference(operand.value()?),
            (Operator::BitAnd, Operand::Variable(variable)) => variable.into_go(),
            (Operator::BitAnd, operand) => operand.value()?.known()?.clone().boxed(),
            (Operator::Arrow, _) => return Err(Stop::unsupported("receiving from a channel")),
            (_, operand) => return unary(operator, operand.value()?).map(Operand::of),
        };
        Ok(Operand::Value(pointer.clone(), pointer.ty))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], frame: &mut Frame) -> Result<Operand> {
        // With nothing to call on the right, a variable on the left can be read at once.
        if let [(operator, right @ Expr { kind: ExprKind::Local(_) | ExprKind::Constant(_), .. })] = rest
            && !matches!(operator, Operator::And | Operator::Or | Operator::Equal | Operator::NotEqual)
        {
            return binary(*operator, &self.value(first, frame)?, &self.value(right, frame)?).map(Operand::of);
        }
        let mut left = self.operand(first, frame)?;
        for (operator, right) in rest {
            let result = match operator {
                Operator::And | Operator::Or => self.logical(*operator, left.value()?, right, frame),
                _ => operate(*operator, left, self.operand(right, frame)?),
            };
            left = result.map(Operand::of).or_else(|stop| opaque_or_stop(stop, first.span.to(right.span)))?;
        }
        Ok(left)
    }

    fn logical(&mut self, operator: Operator, left: Value, right: &Expr, frame: &mut Frame) -> Result<Value> {
        let decisive = operator == Operator::Or;
        let Some(cause) = left.as_opaque() else {
            return if left.to::<bool>()? == decisive { Ok(left) } else { self.value(right, frame) };
        };
        // The right side may not run, so it must have no effect. If it is decisive, the left does not matter.
        if self.skip_expression(right, cause, frame)? {
            return Ok(left);
        }
        Ok(self.value(right, frame).ok().filter(|right| right.to().ok() == Some(decisive)).unwrap_or(left))
    }

    /// The value of a condition, which must be known.
    pub(super) fn condition(&mut self, condition: &Expr, frame: &mut Frame) -> Result<bool> {
        self.value(condition, frame)?.to().map_err(|stop| undecided(stop, condition.span))
    }

    fn assertion(&mut self, subject: &Expr, ty: Option<&Expr>, frame: &mut Frame) -> Result<Operand> {
        let (subject, declared) = self.typed_value(subject, frame)?;
        let ty = self.ty(ty.ok_or_else(|| Stop::invalid(".(type) belongs in a switch"))?, frame)?;
        if subject.as_opaque().is_some() || self.is_instance(&subject, &ty)? {
            return Ok(Operand::Value(subject.assigned_to(&ty), ty));
        }
        let declared = if declared.kind() == Kind::Interface { declared } else { Type::ANY };
        let missing = ty.interface_methods().iter().find(|name| !self.has_method(&subject.ty, name));
        let complaint = match missing {
            Some(_) if subject.ty == Type::NIL => format!("interface is nil, not {ty}"),
            Some(method) => format!("{} is not {ty}: missing method {method}", subject.ty),
            None if subject.ty == Type::NIL => format!("{declared} is nil, not {ty}"),
            None => format!("{declared} is {}, not {ty}", subject.ty),
        };
        Err(Stop::error_panic(format!("interface conversion: {complaint}")))
    }
}

fn operate(operator: Operator, left: Operand, right: Operand) -> Result<Value> {
    match operator {
        Operator::Equal | Operator::NotEqual => {
            Ok(boolean(equal(left.typed_value()?, right.typed_value()?)? == (operator == Operator::Equal)))
        }
        _ => binary(operator, &left.value()?, &right.value()?),
    }
}

fn dereference(pointer: Value) -> Result<Operand> {
    match pointer.data {
        Data::Pointer(target) => Ok(Operand::Variable(target)),
        // `*Missing` may be a type or a value. A type in its place tells which.
        Data::Opaque(opaque) if pointer.ty == Type::ANY && *opaque.absence() != Absence::Elided => {
            Ok(Operand::Type(Type::pointer(Type::opaque(opaque))))
        }
        Data::Opaque(opaque) => Ok(typed_opaque(opaque, pointer.ty.target())),
        _ => Err(pointer.mismatch("a pointer")),
    }
}

pub(super) fn typed_opaque(opaque: Opaque, ty: Option<&Type>) -> Operand {
    let ty = ty.cloned().unwrap_or(Type::NIL);
    Operand::Value(Value::opaque(opaque).assigned_to(&ty), ty)
}

#[cold]
pub(super) fn opaque_or_stop(stop: Stop, span: Span) -> Result<Operand> {
    match stop.at(span) {
        Stop::Missing(opaque) => Ok(Operand::opaque(opaque)),
        stop => Err(stop),
    }
}

/// The stop for a statement, or a branch, that could not be carried out.
#[cold]
pub(super) fn undecided(stop: Stop, span: Span) -> Stop {
    match stop.at(span) {
        Stop::Missing(opaque) => Stop::undecided(opaque, span),
        stop => stop,
    }
}
