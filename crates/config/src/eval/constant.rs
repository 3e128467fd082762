//! Expressions that stand outside any module.

use planlens_engine::hooks::Missing;
use planlens_engine::{Diagnostic, FunctionError};
use planlens_source::{FileId, Span};
use planlens_value::{Str, Value};

use super::{Evaluator, ProviderFunction, Scope};
use crate::Phase;
use crate::limits::Budget;
use crate::syntax::{Expr, Reference, parse_expression};

/// The value of one expression that refers to nothing, as a plan would have it. It may call built-in functions.
pub fn evaluate(text: &str) -> Result<Value, Box<Diagnostic>> {
    let expr = parse_expression(text, Span::new(FileId::default(), 0..text.len()))?;
    alone(&expr, Some(Phase::Plan), &mut Budget::default())
}

/// The value of an expression that may not even call a function, such as a variable's default.
pub fn literal(expr: &Expr, budget: &mut Budget) -> Result<Value, Box<Diagnostic>> {
    alone(expr, None, budget)
}

fn alone(expr: &Expr, phase: Option<Phase>, budget: &mut Budget) -> Result<Value, Box<Diagnostic>> {
    let mut scope = Empty(phase);
    let mut evaluator = Evaluator::new(&mut scope, budget);
    let value = evaluator.eval(expr);
    evaluator.into_errors().into_iter().next().map_or(Ok(value), |error| Err(Box::new(error)))
}

struct Empty(Option<Phase>);

impl Scope for Empty {
    fn resolve(&mut self, reference: &Reference) -> Result<(Value, usize), Box<Diagnostic>> {
        Err(Box::new(Diagnostic::error("Variables not allowed", "This value must be a constant.").at(reference.span)))
    }

    fn phase(&self) -> Option<Phase> {
        self.0
    }

    fn provider_function(&mut self, _: &Str, _: Span) -> Result<Option<ProviderFunction>, Box<Diagnostic>> {
        Ok(None)
    }

    fn call(&mut self, _: &ProviderFunction, _: &[Value]) -> Result<Value, FunctionError> {
        Err(FunctionError { text: "there is no provider".to_owned(), argument: None })
    }

    fn missing(&mut self, _: Missing) {}
}
