//! Function calls and their arguments.

use planlens_engine::Diagnostic;
use planlens_source::Span;
use planlens_value::convert::convert;
use planlens_value::{Hop, Marks, Type, Value, quote};

use super::{Evaluator, ProviderFunction, untyped};
use crate::Phase;
use crate::functions::{self, Builtin, Failure};
use crate::suggest::did_you_mean;
use crate::syntax::{Call, Expr};

pub(super) const INVALID_ARGUMENT: &str = "Invalid function argument";

/// What a call needs to know of any function.
struct Signature<'a> {
    required: usize,
    /// The name and type of the parameter that takes each position.
    parameter: &'a dyn Fn(usize) -> Option<(&'a str, Type)>,
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Value {
        let Some(phase) = self.scope.phase() else {
            return self.fail("Function calls not allowed", "This value must be a constant.", span);
        };
        let (name, count) = (call.short_name(), call.arguments.len());
        let result = match (name, &call.arguments[..], functions::find(name)) {
            (_, _, Some(builtin)) => self.call_builtin(builtin, call, phase, span),
            // Only the host knows whether the function was called, so it notes the hop.
            _ if name.starts_with("provider::") => return self.call_provider(call, span),
            ("try", _, _) => self.first_success(call, span),
            ("can", [expr], _) => self.can(expr),
            ("convert", [value, ty], _) => self.convert_to(value, ty),
            ("templatestring", [template, variables], _) => self.render(template, variables, span),
            ("can", _, _) => self.wrong_count(call, 1, count, span),
            ("convert" | "templatestring", _, _) => self.wrong_count(call, 2, count, span),
            _ => {
                let hint = did_you_mean(name, &functions::names());
                self.fail("Call to unknown function", format!("No function is named {}.{hint}", quote(name)), span)
            }
        };
        self.through(result, &|| Hop::Function(name.into()), span)
    }

    fn call_builtin(&mut self, builtin: &Builtin, call: &Call, phase: Phase, span: Span) -> Value {
        let signature = Signature { required: builtin.required(), parameter: &|position| builtin.describe(position) };
        match self.arguments(call, &signature, span).map(|arguments| builtin.call(&arguments, phase, self.budget, span))
        {
            Ok(Ok(result)) | Err(result) => result,
            Ok(Err(failure)) => self.failure(failure, call, &signature, span),
        }
    }

    fn call_provider(&mut self, call: &Call, span: Span) -> Value {
        let found = match self.scope.provider_function(&call.name, span) {
            Ok(Some(found)) => found,
            Ok(None) => {
                let arguments = Value::tuple(call.arguments.iter().map(|argument| self.eval(argument)).collect());
                return self.not_simulated(Type::Dynamic, call.name.clone(), span).marked(arguments.deep_marks());
            }
            Err(error) => return self.report(*error),
        };
        let function = &found.function;
        let parameter = |position| function.parameter(position).map(|found| (found.name.as_str(), found.ty.clone()));
        let signature = Signature { required: function.parameters.len(), parameter: &parameter };
        match self.arguments(call, &signature, span).map(|arguments| self.run_provider(&found, &arguments)) {
            Ok(Ok(result)) | Err(result) => result,
            Ok(Err(failure)) => self.failure(failure, call, &signature, span),
        }
    }

    fn run_provider(&mut self, found: &ProviderFunction, arguments: &[Value]) -> Result<Value, Failure> {
        let takes_null = |position| found.function.parameter(position).is_some_and(|parameter| parameter.allow_null);
        if let Some(position) = (0..arguments.len()).find(|&at| arguments[at].is_null() && !takes_null(at)) {
            return Err(Failure::null(position));
        }
        let marks = arguments.iter().fold(Marks::NONE, |all, argument| all | argument.deep_marks());
        let is_affordable = arguments.iter().all(|argument| self.budget.whole(argument, found.span));
        if !is_affordable || arguments.iter().any(Value::has_not_simulated) {
            return Ok(Value::pending(found.function.returns.clone(), arguments).marked(marks));
        }
        self.scope.call(found, arguments).map(|result| result.marked(marks)).map_err(|error| match error.argument {
            Some(position) => Failure::Argument(position, error.text),
            None => Failure::Call(error.text),
        })
    }

    /// Of the right number and types, or else what stands for the call's result.
    fn arguments(&mut self, call: &Call, signature: &Signature, span: Span) -> Result<Vec<Value>, Value> {
        let before = self.errors.len();
        let (written, mut spread) = match call.arguments.split_last() {
            Some((last, others)) if call.spreads => (others, self.spread(last)?),
            _ => (&call.arguments[..], Vec::new()),
        };
        let count = written.len() + spread.len();
        if count < signature.required || count > 0 && (signature.parameter)(count - 1).is_none() {
            return Err(self.wrong_count(call, signature.required, count, span));
        }
        let mut arguments: Vec<_> = written.iter().map(|argument| self.eval(argument)).collect();
        arguments.append(&mut spread);
        for (position, argument) in arguments.iter_mut().enumerate() {
            let ty = (signature.parameter)(position).map_or(Type::Dynamic, |(_, ty)| ty);
            *argument = convert(argument, &ty).unwrap_or_else(|error| {
                self.failure(Failure::Argument(position, error.to_string()), call, signature, span)
            });
        }
        if self.errors.len() == before { Ok(arguments) } else { Err(untyped()) }
    }

    fn spread(&mut self, expr: &Expr) -> Result<Vec<Value>, Value> {
        let list = self.eval(expr);
        let ty = list.type_ref();
        if list.is_null() || !ty.is_sequence() && *ty != Type::Dynamic {
            let detail = "What stands before `...` must be a list, a set or a tuple, and not null.";
            return Err(self.fail("Invalid expanding argument value", detail, expr.span));
        }
        if list.is_pending() || !self.budget.visit(list.elements().len(), expr.span) {
            return Err(Value::pending(Type::Dynamic, [&list]));
        }
        Ok(list.elements().iter().map(|element| element.clone().marked(list.marks())).collect())
    }

    fn wrong_count(&mut self, call: &Call, required: usize, given: usize, span: Span) -> Value {
        let title = if given < required { "Not enough function arguments" } else { "Too many function arguments" };
        self.fail(title, format!("The function {} takes {required}, but is given {given}.", quote(&call.name)), span)
    }

    fn failure(&mut self, failure: Failure, call: &Call, signature: &Signature, span: Span) -> Value {
        match failure {
            Failure::Argument(position, text) if let Some((name, _)) = (signature.parameter)(position) => {
                let span = call.arguments.get(position).map_or(span, |argument| argument.span);
                self.fail_call(INVALID_ARGUMENT, format!("Invalid value for {} parameter: {text}.", quote(name)), span)
            }
            Failure::Argument(_, text) | Failure::Call(text) => self.call_failed(&call.name, &text, span),
            Failure::Limit(limit) => {
                self.budget.check(Err(limit), span);
                untyped()
            }
            Failure::NotSimulated(ty, marks) => self.not_simulated(ty, call.short_name().into(), span).marked(marks),
        }
    }

    pub(super) fn call_failed(&mut self, name: &str, text: &str, span: Span) -> Value {
        self.fail_call("Error in function call", format!("Call to function {} failed: {text}.", quote(name)), span)
    }

    fn fail_call(&mut self, title: &str, detail: String, span: Span) -> Value {
        self.report(Diagnostic::error(title, detail).at(span).repeating())
    }
}
