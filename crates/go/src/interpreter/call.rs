//! Function values and calls, with `defer` and `recover`.

use std::rc::Rc;

use planlens_source::Span;

use super::builtin::Builtin;
use super::expression::{opaque_or_stop, typed_opaque};
use super::operand::Frame;
use super::statement::Flow;
use super::{Go, Operand};
use crate::meter::{self, Level};
use crate::program::Section;
use crate::syntax::ast::{Block, Body, Call, Expr, ExprKind, Function, StmtKind};
use crate::value::release;
use crate::{Absence, Data, Func, IntoGo, Kind, Native, Opaque, Pointer, Result, Stop, Type, Value};

#[derive(Clone)]
pub(crate) struct Callable {
    code: Code,
    pub(super) receiver: Option<Value>,
    type_arguments: Vec<Type>,
}

#[derive(Clone)]
enum Code {
    Native(Native),
    Go(Closure),
}

#[derive(Clone)]
pub(super) struct Closure {
    pub function: Rc<Function>,
    pub section: Rc<Section>,
    /// One for each of the function's captures.
    pub captured: Vec<Option<Operand>>,
    /// [`Type::FUNC`] until all type arguments are known.
    pub signature: Type,
}

/// A call whose function and arguments have been evaluated.
#[derive(Clone)]
pub(super) struct Deferred {
    callee: Operand,
    arguments: Vec<Value>,
    /// Only where they can matter: for a function whose type arguments are to be inferred.
    static_types: Vec<Type>,
    spread: bool,
    span: Span,
}

impl Callable {
    pub fn native(native: Native) -> Self {
        Self { code: Code::Native(native), receiver: None, type_arguments: Vec::new() }
    }

    pub(super) fn go(closure: Closure) -> Self {
        Self { code: Code::Go(closure), receiver: None, type_arguments: Vec::new() }
    }

    pub(super) fn bound_to(mut self, receiver: Value) -> Self {
        self.receiver = Some(receiver);
        self
    }

    pub(super) fn closure(&self) -> Option<&Closure> {
        if let Code::Go(closure) = &self.code { Some(closure) } else { None }
    }

    pub(super) fn into_value(self) -> Value {
        Value {
            ty: self.closure().map_or(Type::FUNC, |closure| closure.signature.clone()),
            data: Data::Func(Func(Rc::new(self))),
        }
    }
}

impl Drop for Callable {
    fn drop(&mut self) {
        if self.receiver.as_ref().is_some_and(Value::can_refer) {
            release(self.receiver.take());
        }
    }
}

pub(super) fn callable(function: &Value) -> Result<&Callable> {
    if let Data::Func(function) = &function.data { Ok(&function.0) } else { Err(function.mismatch("a function")) }
}

impl Go {
    /// A function with type arguments, some of which may be left to inference, and perhaps a receiver.
    pub(super) fn instance_of(
        &mut self,
        generic: &Callable,
        arguments: Vec<Type>,
        receiver: Option<Value>,
    ) -> Result<Value> {
        let mut code = generic.code.clone();
        if let Code::Go(closure) = &mut code
            && !arguments.is_empty()
            && arguments.len() >= closure.function.constraints.len()
        {
            let mut frame = Frame::new(closure.section.clone());
            frame.slots = arguments.iter().map(|ty| Some(Operand::Type(ty.clone()))).collect();
            closure.signature = self.signature(&closure.function.signature, &mut frame)?;
        }
        Ok(Callable { code, receiver, type_arguments: arguments }.into_value())
    }

    /// `for_effect` says that the results are not used.
    pub(super) fn call_expression(
        &mut self,
        call: &Call,
        span: Span,
        for_effect: bool,
        frame: &mut Frame,
    ) -> Result<Operand> {
        let call = self.prepare(call, span, frame)?;
        self.perform(call, for_effect)
    }

    pub(super) fn prepare(&mut self, call: &Call, span: Span, frame: &mut Frame) -> Result<Deferred> {
        let callee = self.callee(&call.callee, frame)?;
        let mut prepared = Deferred {
            callee,
            arguments: Vec::with_capacity(call.arguments.len()),
            static_types: Vec::new(),
            spread: call.spread,
            span,
        };
        match &call.arguments[..] {
            [] => {}
            [only] => prepared.add(self.operand(only, frame)?, true).map_err(|stop| stop.at(only.span))?,
            several => {
                for (operand, argument) in self.operands(several, frame)?.into_iter().zip(several) {
                    prepared.add(operand, false).map_err(|stop| stop.at(argument.span))?;
                }
            }
        }
        Ok(prepared)
    }

    /// A method that is missing could write to its receiver.
    fn callee(&mut self, callee: &Expr, frame: &mut Frame) -> Result<Operand> {
        let ExprKind::Select(base, name) = &callee.kind else { return self.operand(callee, frame) };
        if let Some(member) = self.qualified(callee, &frame.section).map_err(|stop| stop.at(callee.span))? {
            return Ok(member);
        }
        let base = self.operand(base, frame)?;
        self.select(&base, frame.section.text(*name)).or_else(|stop| {
            let stop = stop.at(callee.span);
            if let Stop::Missing(cause) = &stop {
                self.taint_receiver(base, cause);
            }
            opaque_or_stop(stop, callee.span)
        })
    }

    pub(super) fn perform(&mut self, mut call: Deferred, for_effect: bool) -> Result<Operand> {
        let outer_span = std::mem::replace(&mut self.call_span, call.span);
        let result = match &call.callee {
            Operand::Value(function, _) if !call.spread => {
                self.call_or_taint(function, &call.arguments, &call.static_types, for_effect)
            }
            Operand::Builtin(builtin) => self.builtin(*builtin, call.arguments, &call.static_types, call.spread),
            Operand::Type(ty) if ty.target().unwrap_or(ty).kind() != Kind::Opaque || ty.is_named() => {
                self.conversion(call.arguments, ty.clone())
            }
            callee => callee.read().and_then(|function| {
                call.spread_for(&function)?;
                self.call_or_taint(&function, &call.arguments, &call.static_types, for_effect)
            }),
        };
        self.call_span = outer_span;
        result.or_else(|stop| opaque_or_stop(stop, call.span))
    }

    /// Starts a goroutine, which is to say that whatever it could write becomes opaque.
    pub(super) fn start_goroutine(&mut self, call: Deferred) -> Result<()> {
        self.forgo(&Opaque::new("a goroutine", Absence::Unsupported, call.span), call);
        Ok(())
    }

    fn forgo(&mut self, cause: &Opaque, call: Deferred) {
        call.arguments.iter().chain(&call.callee.value().ok()).for_each(|value| self.taint(value, cause));
    }

    /// A call that cannot be run to its end has an opaque result, and taints what it could have written.
    pub(super) fn call_or_taint(
        &mut self,
        function: &Value,
        arguments: &[Value],
        static_types: &[Type],
        for_effect: bool,
    ) -> Result<Operand> {
        let (mut cause, gave_up) =
            match callable(function).and_then(|callable| self.invoke(callable, arguments, static_types)) {
                Ok((value, ty)) => return Ok(Operand::Value(value, ty)),
                Err(Stop::Missing(cause)) => (cause.at(self.call_span), true),
                Err(Stop::Undecided(branch)) => (branch.0.clone(), false),
                Err(stop) => return Err(stop),
            };
        // A native function that has a result writes, if at all, through the pointers that it is given.
        let native = callable(function).ok().filter(|callable| gave_up && !for_effect && callable.closure().is_none());
        let receiver = native.map_or(Some(function), |native| native.receiver.as_ref());
        // A body that stops part of the way has itself tainted what the rest could write.
        let has_started = !gave_up && callable(function)?.closure().is_some_and(|closure| body(closure).is_ok());
        for value in arguments.iter().chain(receiver).filter(|_| !has_started) {
            if native.is_none() || matches!(value.data, Data::Pointer(_)) {
                self.taint(value, &cause);
            } else if matches!(&value.data, Data::Object(object) if !object.writable().is_empty()) {
                cause = cause.aliasing(value.clone());
            }
        }
        Ok(typed_opaque(
            cause,
            function
                .ty
                .signature()
                .filter(|signature| signature.results.len() == 1)
                .map(|signature| &signature.results[0]),
        ))
    }

    /// The result and its static type.
    pub(super) fn invoke(
        &mut self,
        callable: &Callable,
        arguments: &[Value],
        static_types: &[Type],
    ) -> Result<(Value, Type)> {
        let _level = Level::enter()?;
        let closure = match &callable.code {
            Code::Go(closure) => closure,
            Code::Native(native) => return self.invoke_native(native, callable, arguments),
        };
        let block = body(closure)?;
        let mut frame = self.frame_for(closure, callable, arguments, static_types)?;
        let result = self.run_body(block, &mut frame)?;
        Ok(match frame.signature.signature().map(|signature| &signature.results[..]) {
            Some([ty]) => (result, ty.clone()),
            _ => (result, frame.signature),
        })
    }

    fn invoke_native(&mut self, native: &Native, callable: &Callable, arguments: &[Value]) -> Result<(Value, Type)> {
        let plain = |value: &Value| match &value.data {
            Data::Exact(exact) if value.ty.kind().is_float() => {
                Value { ty: value.ty.clone(), data: Data::Float(exact.nearest) }
            }
            Data::Exact(exact) => Value::integer(Type::UINT64, exact.truncated()),
            Data::Str(bytes) => {
                meter::charge(bytes.len() / 32, 0);
                value.clone()
            }
            _ => value.clone(),
        };
        let arguments = match (&callable.receiver, arguments) {
            (Some(object @ Value { data: Data::Object(_), .. }), []) => std::slice::from_ref(object),
            (receiver, _) => &receiver.iter().chain(arguments).map(plain).collect::<Vec<_>>(),
        };
        meter::charge(10, 0);
        let outer = std::mem::replace(&mut self.type_arguments, callable.type_arguments.clone());
        let result = native.run(self, arguments);
        self.type_arguments = outer;
        let (declared, result) = (self.declared_result.take(), result?.typed());
        let ty = declared.unwrap_or_else(|| Operand::static_type_of(&result));
        Ok((result, ty))
    }

    pub(super) fn frame_for(
        &mut self,
        closure: &Closure,
        callable: &Callable,
        arguments: &[Value],
        static_types: &[Type],
    ) -> Result<Frame> {
        let (function, mut frame) = (&*closure.function, Frame::new(closure.section.clone()));
        for (&slot, captured) in function.captures.iter().zip(&closure.captured) {
            captured.iter().for_each(|operand| frame.set(slot, operand.clone()));
        }
        if !function.constraints.is_empty() {
            self.infer(function, &callable.type_arguments, arguments, static_types, &mut frame)?;
        }
        let ty = match closure.signature.signature() {
            Some(_) => closure.signature.clone(),
            None => self.signature(&function.signature, &mut frame)?,
        };
        let Some(signature) = ty.signature() else { return Ok(frame) };
        if let (Some(slot), Some(receiver)) = (function.receiver, &callable.receiver) {
            frame.declare(slot, receiver.ty.clone(), receiver.clone());
        }
        let fixed = signature.parameters.len() - usize::from(signature.variadic);
        if !function.signature.elided && (arguments.len() < fixed || (arguments.len() > fixed && !signature.variadic)) {
            return Err(Stop::invalid(format!(
                "this call has {} arguments, and its function takes {fixed}",
                arguments.len()
            )));
        }
        meter::charge(arguments.len() + 4, 0);
        for (index, (parameter, ty)) in function.signature.parameters.iter().zip(&signature.parameters).enumerate() {
            let rest = arguments.get(index..).unwrap_or_default();
            let value = match rest {
                [first, ..] if index < fixed => first.clone(),
                [] => ty.zero(),
                [Value { data: Data::Tuple(spread), .. }] if spread.len() == 1 => spread[0].clone(),
                _ => Value::slice(ty.clone(), rest.to_vec()),
            };
            if let Some(slot) = parameter.slot {
                frame.declare(slot, ty.clone(), value);
            }
        }
        for (slot, ty) in function
            .signature
            .results
            .iter()
            .zip(&signature.results)
            .filter_map(|(result, ty)| Some((result.slot?, ty)))
        {
            let variable = Pointer::new(ty.clone(), ty.zero());
            frame.named_results.push(variable.clone());
            frame.set(slot, Operand::Variable(variable));
        }
        frame.signature = ty;
        Ok(frame)
    }

    pub(super) fn run_body(&mut self, block: &Block, frame: &mut Frame) -> Result<Value> {
        self.calls += 1;
        let outcome = self.block(block, frame);
        let outcome = if frame.deferred.is_empty() { outcome } else { self.run_deferred(outcome, frame) };
        self.calls -= 1;
        if self.calls == self.log.outer_calls {
            self.log.returned = frame.returned.as_ref().map(|returned| returned.0);
        }
        if !matches!(outcome?, Flow::Next | Flow::Return) {
            return Err(Stop::invalid("a break, continue or goto has nowhere to go"));
        }
        let mut results = match frame.returned.take() {
            _ if !frame.named_results.is_empty() => frame.named_results.iter().map(Pointer::load).collect(),
            Some((_, results)) => results,
            None => {
                frame.signature.signature().iter().flat_map(|signature| &signature.results).map(Type::zero).collect()
            }
        };
        Ok(if results.len() == 1 { results.swap_remove(0) } else { Value::tuple(results) })
    }

    fn run_deferred(&mut self, mut outcome: Result<Flow>, frame: &mut Frame) -> Result<Flow> {
        while matches!(outcome, Ok(_) | Err(Stop::Panic(_)))
            && let Some(call) = frame.deferred.pop()
        {
            let panic =
                if let Err(Stop::Panic(panic)) = &outcome { Some((self.calls + 1, panic.clone())) } else { None };
            let outer = std::mem::replace(&mut self.recoverable, panic);
            let result = self.perform(call, true);
            let recovered = std::mem::replace(&mut self.recoverable, outer).is_none();
            match result {
                Err(stop) => outcome = Err(stop),
                Ok(_) if recovered => outcome = outcome.or(Ok(Flow::Return)),
                Ok(_) => {}
            }
        }
        if let Some(cause) = outcome.as_ref().err().and_then(Stop::opaque) {
            std::mem::take(&mut frame.deferred).into_iter().for_each(|call| self.forgo(cause, call));
        }
        outcome
    }
}

fn body(closure: &Closure) -> Result<&Block> {
    let (absence, span) = match &closure.function.body {
        Body::Block(block) => match &block[..] {
            [only] if matches!(only.kind, StmtKind::Elided) => (Absence::Elided, only.span),
            _ => return Ok(block),
        },
        Body::Absent => (Absence::Elided, closure.function.span),
        Body::Broken(problem) => (Absence::Syntax(problem.clone()), problem.span),
    };
    let name = closure.function.name.map_or("a function literal", |name| closure.section.text(name));
    Err(Stop::undecided(Opaque::new(name, absence, span), span))
}

impl Deferred {
    /// `alone` lets a call's several results be the arguments.
    fn add(&mut self, operand: Operand, alone: bool) -> Result<()> {
        let (value, ty) = match (&self.callee, operand) {
            // A type is given as its static type, with nothing for a value.
            (Operand::Builtin(Builtin::Make | Builtin::New), Operand::Type(ty)) if self.arguments.is_empty() => {
                (().into_go(), ty)
            }
            // What is missing may be a generic type, or `new` of something.
            (Operand::Value(callee, _), Operand::Type(_) | Operand::Generic(_)) if callee.as_opaque().is_some() => {
                return Ok(());
            }
            (_, operand) => match operand.typed_value()? {
                (Value { data: Data::Tuple(results), .. }, _) if alone => {
                    self.arguments.extend_from_slice(&results);
                    return Ok(());
                }
                (Value { data: Data::Tuple(_), .. }, _) => {
                    return Err(Stop::invalid("this call does not have one result"));
                }
                typed => typed,
            },
        };
        let count = match &self.callee {
            Operand::Value(callee, _) if alone && value.as_opaque().is_some() && !self.spread => {
                callee.ty.signature().map_or(1, |signature| signature.parameters.len().max(1))
            }
            _ => 1,
        };
        (1..count).for_each(|_| self.arguments.push(value.clone()));
        self.arguments.push(value);
        if !matches!(&self.callee, Operand::Value(callee, _) if callee.ty.signature().is_some()) {
            self.static_types.push(ty);
        }
        Ok(())
    }

    /// For `f(slice...)`: a native function gets the elements, and any other the slice itself, marked as a tuple of one.
    fn spread_for(&mut self, function: &Value) -> Result<()> {
        let Some(last) = self.arguments.pop_if(|_| self.spread && function.as_opaque().is_none()) else {
            return Ok(());
        };
        if callable(function)?.closure().is_some() {
            self.static_types.truncate(self.arguments.len());
            self.static_types.push(last.ty.element().cloned().unwrap_or(Type::NIL));
            self.arguments.push(Value::tuple(vec![last]));
        } else if last.as_opaque().is_some() {
            self.arguments.push(last);
        } else {
            self.arguments.extend(last.elements()?);
        }
        Ok(())
    }
}
