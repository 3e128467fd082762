use planlens_source::Span;
use planlens_value::convert::unify;
use planlens_value::{Type, Value};

use super::operators::bounds;
use super::{Evaluator, untyped};
use crate::syntax::Expr;

const INCONSISTENT: &str = "Inconsistent conditional result types";

impl Evaluator<'_> {
    /// Both branches are evaluated, since both decide the type. Only the errors of the chosen one count.
    pub(super) fn conditional(&mut self, [condition, when_true, when_false]: &[Expr; 3], span: Span) -> Value {
        let (yes, yes_errors) = self.attempt(when_true);
        let (no, no_errors) = self.attempt(when_false);
        let Some(ty) = self.result_type(&yes, &no, span) else { return untyped() };
        let test = self.eval(condition);
        let marks = test.marks() | yes.marks() | no.marks();
        if test.is_pending() {
            return either(&test, &yes, &no, ty).marked(marks);
        }
        let test = self.operand(&test, &Type::Bool, ["Null condition", "Incorrect condition type"], condition.span);
        let (chosen, mut errors) = match test.as_bool() {
            Some(true) => (yes, yes_errors),
            Some(false) => (no, no_errors),
            None => return Value::unknown(ty),
        };
        self.errors.append(&mut errors);
        self.converted(&chosen, &ty, INCONSISTENT, span).unwrap_or_else(untyped).marked(marks)
    }

    fn result_type(&mut self, yes: &Value, no: &Value, span: Span) -> Option<Type> {
        let is_bare_null = |value: &Value| value.is_null() && !value.marks().are_heeded();
        match (yes.type_ref(), no.type_ref()) {
            (Type::Dynamic, other) if is_bare_null(yes) => Some(other.clone()),
            (other, Type::Dynamic) if is_bare_null(no) => Some(other.clone()),
            (Type::Dynamic, _) | (_, Type::Dynamic) => Some(Type::Dynamic),
            (a, b) if !self.budget.whole_type(a, span) || !self.budget.whole_type(b, span) => None,
            (a, b) => unify([a, b]).or_else(|| {
                self.fail(INCONSISTENT, format!("No one type can hold both branches: {a} and {b}."), span);
                None
            }),
        }
    }
}

/// Whatever is true of both branches.
fn either(test: &Value, yes: &Value, no: &Value, ty: Type) -> Value {
    if yes.is_null() && no.is_null() {
        return Value::null(ty);
    }
    Value::pending(ty, [test, yes, no]).narrowed(|range| {
        range.not_null = yes.is_never_null() && no.is_never_null();
        if yes.type_ref() != no.type_ref() {
            return;
        }
        let ((yes_lower, yes_upper), (no_lower, no_upper)) = (bounds(yes), bounds(no));
        range.lower = yes_lower
            .zip(no_lower)
            .map(|(a, b)| if (&a.limit, !a.inclusive) < (&b.limit, !b.inclusive) { a } else { b });
        range.upper =
            yes_upper.zip(no_upper).map(|(a, b)| if (&a.limit, a.inclusive) > (&b.limit, b.inclusive) { a } else { b });
        if yes.type_ref().element().is_some() {
            let (a, b) = (yes.length_range(), no.length_range());
            (range.min_length, range.max_length) = (a.0.min(b.0), a.1.zip(b.1).map(|(a, b)| a.max(b)));
        }
    })
}
