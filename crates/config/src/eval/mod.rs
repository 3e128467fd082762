//! Expressions, over values that may be unknown, null, marked or not simulated.
//!
//! As in Terraform, an error does not end an evaluation. It is noted, and an unknown takes the place of the value, so
//! that every independent fault is reported. What is not simulated is treated as an unknown is, and [`Value::pending`]
//! passes on whichever it was.

pub mod access;
mod call;
mod conditional;
mod constant;
mod decode;
mod iterate;
mod lazy;
mod operators;
mod template;

use std::rc::Rc;

use planlens_engine::hooks::Missing;
use planlens_engine::{Diagnostic, Function, FunctionError};
use planlens_source::Span;
use planlens_value::convert::{ConvertError, convert};
use planlens_value::{Marks, Str, Type, Value};

pub use constant::{evaluate, literal};
pub use iterate::keyed_elements;

use crate::limits::{Budget, Limit};
use crate::syntax::{Expr, ExprKind, Reference};
use crate::{Phase, ProviderName};

/// What an expression can name.
pub trait Scope {
    /// The value that a reference starts from, and how many of its steps it took to name that.
    fn resolve(&mut self, reference: &Reference) -> Result<(Value, usize), Box<Diagnostic>>;

    /// None where no function may be called.
    fn phase(&self) -> Option<Phase>;

    /// None if it is not simulated.
    fn provider_function(&mut self, name: &Str, span: Span) -> Result<Option<ProviderFunction>, Box<Diagnostic>>;

    fn call(&mut self, function: &ProviderFunction, arguments: &[Value]) -> Result<Value, FunctionError>;

    fn missing(&mut self, missing: Missing);

    /// All that lies within this expression's value is used, as by an output or a comparison.
    fn use_whole(&mut self, _: &Expr, _: &Value) {}
}

/// A provider's function, where it is called.
pub struct ProviderFunction {
    pub provider: ProviderName,
    pub function: Rc<Function>,
    pub name: Str,
    pub span: Span,
}

pub struct Evaluator<'a> {
    scope: &'a mut dyn Scope,
    budget: &'a mut Budget,
    /// The variables of `for` expressions and `dynamic` blocks, innermost last.
    bindings: Vec<(Str, Value)>,
    in_template_string: bool,
    errors: Vec<Diagnostic>,
}

impl<'a> Evaluator<'a> {
    pub fn new(scope: &'a mut dyn Scope, budget: &'a mut Budget) -> Self {
        Self { scope, budget, bindings: Vec::new(), in_template_string: false, errors: Vec::new() }
    }

    /// Once a limit is passed, that is the only error.
    pub fn into_errors(self) -> Vec<Diagnostic> {
        self.budget.passed().map_or(self.errors, |limit| vec![limit.clone()])
    }

    /// A whole expression, such as an output's value. It is evaluated only if all its references are sound.
    pub fn checked(&mut self, expr: &Expr) -> Value {
        if !self.check_references(expr) {
            return untyped();
        }
        let value = self.eval(expr);
        if self.budget.whole_type(value.type_ref(), expr.span) { value } else { untyped() }
    }

    /// Reports the references that name nothing, even those that would never be evaluated.
    fn check_references(&mut self, expr: &Expr) -> bool {
        let before = self.errors.len();
        for reference in expr.references() {
            if self.binding(reference.root).is_none() {
                self.errors.extend(self.scope.resolve(&reference).err().map(|error| *error));
            }
        }
        self.errors.len() == before
    }

    fn eval(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        if !self.budget.visit(1, span) {
            return untyped();
        }
        let value = match &expr.kind {
            ExprKind::Literal(value) | ExprKind::Tuple(_, Some(value)) | ExprKind::Object(_, Some(value)) => {
                value.clone()
            }
            ExprKind::Tuple(elements, None) => self.tuple(elements, span),
            ExprKind::Object(items, None) => self.object(items, span),
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Repeat(each) => self.repeat(each, span),
            ExprKind::Variable(_) => self.reference(expr),
            ExprKind::Traversal(source, _) if source.as_keyword().is_some() => self.reference(expr),
            ExprKind::Traversal(source, steps) => self.traversal(source, steps),
            ExprKind::Call(call) => self.call(call, span),
            ExprKind::Negate(operand) => self.unary(operand, &Type::Number),
            ExprKind::Not(operand) => self.unary(operand, &Type::Bool),
            ExprKind::Operations(first, rest) => self.operations(first, rest),
            ExprKind::Conditional(parts) => self.conditional(parts, span),
            ExprKind::For(each) => self.comprehension(each),
        };
        if self.budget.check(Limit::on_shape(&value), span) { value } else { untyped() }
    }

    fn tuple(&mut self, elements: &[Expr], span: Span) -> Value {
        self.budget.make(elements.len(), span);
        Value::tuple(elements.iter().map(|element| self.eval(element)).collect())
    }

    fn object(&mut self, items: &[(Expr, Expr)], span: Span) -> Value {
        self.budget.make(items.len(), span);
        let (mut entries, mut marks, mut undecided) = (Vec::with_capacity(items.len()), Marks::NONE, Vec::new());
        for (key_expr, value) in items {
            let key = self.eval(key_expr);
            let key = self.operand(&key, &Type::String, ["Null value as key", "Incorrect key type"], key_expr.span);
            let value = self.eval(value);
            marks |= key.marks();
            match key.as_str() {
                Some(name) => entries.push((name.into(), value)),
                None => undecided.push(key),
            }
        }
        if undecided.is_empty() {
            Value::object(entries).marked(marks)
        } else {
            Value::pending(Type::Dynamic, &undecided)
        }
    }

    /// A value that must be of a type and not null. The titles are for those two faults, null first.
    fn operand(&mut self, value: &Value, ty: &Type, titles: [&str; 2], span: Span) -> Value {
        if value.is_null() {
            return self.fail(titles[0], format!("A {ty} is required here, but the value is null."), span);
        }
        self.converted(value, ty, titles[1], span).unwrap_or_else(untyped)
    }

    fn converted(&mut self, value: &Value, ty: &Type, title: &str, span: Span) -> Option<Value> {
        convert(value, ty).map_err(|error| self.report(unfit(title, &error, span))).ok()
    }

    fn binding(&self, name: &str) -> Option<&Value> {
        self.bindings.iter().rev().find(|(bound, _)| bound == name).map(|(_, value)| value)
    }

    /// Evaluates, and gives back the errors instead of noting them.
    fn attempt(&mut self, expr: &Expr) -> (Value, Vec<Diagnostic>) {
        let before = self.errors.len();
        let value = self.eval(expr);
        (value, self.errors.split_off(before))
    }

    fn fail(&mut self, title: &str, detail: impl Into<String>, span: Span) -> Value {
        self.report(Diagnostic::error(title, detail).at(span))
    }

    fn report(&mut self, error: Diagnostic) -> Value {
        /// So that a loop cannot fill memory with errors.
        const COST: usize = 16;
        self.budget.make(COST, error.span.unwrap_or_default());
        self.errors.push(error);
        untyped()
    }

    fn not_simulated(&mut self, ty: Type, name: Str, span: Span) -> Value {
        self.scope.missing(Missing { name: name.clone(), span: Some(span) });
        Value::not_simulated(ty, name)
    }
}

/// An unknown of which not even the type is known. It also stands for what could not be evaluated.
pub fn untyped() -> Value {
    Value::unknown(Type::Dynamic)
}

pub fn unfit(title: &str, error: &ConvertError, span: Span) -> Diagnostic {
    Diagnostic::error(title, format!("This value is of the wrong type: {error}.")).at(span)
}
