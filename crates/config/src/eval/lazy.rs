//! The functions that take expressions rather than values.

use planlens_source::Span;
use planlens_value::convert::convert;
use planlens_value::{Type, Value};

use super::access::child_at;
use super::call::INVALID_ARGUMENT;
use super::{Evaluator, unfit};
use crate::constraint::Constraint;
use crate::syntax::{Call, Expr, ExprKind, parse_template};

impl Evaluator<'_> {
    /// `try`. An unknown might still fail once it is known, so a result that holds one says nothing.
    pub(super) fn first_success(&mut self, call: &Call, span: Span) -> Value {
        let mut titles = Vec::new();
        for (position, expr) in call.arguments.iter().enumerate() {
            let (mut value, errors) = self.attempt(expr);
            if call.spreads && position + 1 == call.arguments.len() && !value.is_pending() {
                let Some(first) = child_at(&value, 0) else { break };
                value = first;
            }
            match errors.into_iter().next() {
                Some(error) => titles.push(error.summary),
                None if value.is_wholly_known() => return value,
                None => return Value::pending(Type::Dynamic, [&value]),
            }
        }
        self.call_failed("try", &format!("no expression succeeded ({})", titles.join("; ")), span)
    }

    pub(super) fn can(&mut self, expr: &Expr) -> Value {
        match self.attempt(expr) {
            (value, errors) if errors.is_empty() && !value.is_wholly_known() => Value::pending(Type::Bool, [&value]),
            (_, errors) => Value::bool(errors.is_empty()),
        }
    }

    /// `convert`.
    pub(super) fn convert_to(&mut self, expr: &Expr, ty: &Expr) -> Value {
        let value = self.eval(expr);
        let result = match Constraint::read(ty, self.budget) {
            Ok(constraint) if value.is_pending() => Ok(Value::pending(constraint.ty, [&value])),
            Ok(constraint) => constraint.apply(&value).map_err(|error| unfit(INVALID_ARGUMENT, &error, expr.span)),
            Err(error) => Err(*error),
        };
        result.map_or_else(|error| self.report(error), |result| result.unmarked().marked(value.deep_marks()))
    }

    /// `templatestring`. Its messages quote nothing from the template, which may be secret.
    pub(super) fn render(&mut self, source: &Expr, given: &Expr, span: Span) -> Value {
        const NAME: &str = "templatestring";
        if self.in_template_string {
            return self.call_failed(NAME, "it cannot be called from within a template", span);
        }
        if !matches!(source.kind, ExprKind::Variable(_) | ExprKind::Traversal(..)) {
            let detail = "The template must be a reference to a string that is defined elsewhere.";
            return self.fail(INVALID_ARGUMENT, detail, source.span);
        }
        let (template, variables) = (self.eval(source), self.eval(given));
        let marks = template.marks() | variables.deep_marks();
        if template.is_pending() || variables.is_pending() {
            return Value::pending(Type::String, [&template, &variables]).never_null().marked(marks);
        }
        if variables.is_null() || !variables.type_ref().is_mapping() {
            return self.fail(INVALID_ARGUMENT, "The variables must be a map or an object.", given.span);
        }
        let text = template.as_str().filter(|text| self.budget.make(text.len(), span));
        let Some(parsed) = text.and_then(|text| parse_template(text, source.span).ok()) else {
            return self.fail(INVALID_ARGUMENT, "This is not a string that holds a valid template.", source.span);
        };
        if !parsed.references().iter().all(|reference| variables.get(reference.root).is_some()) {
            return self.fail(INVALID_ARGUMENT, "The template names a variable that is not given here.", given.span);
        }
        let bindings = variables.unmarked().entries().map(|(name, value)| (name.clone(), value.clone())).collect();
        let outer = std::mem::replace(&mut self.bindings, bindings);
        self.in_template_string = true;
        let (result, errors) = self.attempt(&parsed);
        (self.bindings, self.in_template_string) = (outer, false);
        match (errors.first(), convert(&result, &Type::String)) {
            (None, Ok(result)) if !result.is_null() => result.never_null().marked(marks),
            (error, _) => {
                self.call_failed(NAME, error.map_or("the result is not a string", |error| &error.summary), span)
            }
        }
    }
}
