use planlens_source::Span;
use planlens_value::{Bound, Number, NumberError, Type, Value};

use super::{Evaluator, untyped};
use crate::limits::Limit;
use crate::syntax::{Expr, Operator};

const INVALID: &str = "Invalid operand";
/// Working out and printing a number of 512 bits takes as long as making this many values.
const LONG_NUMBER_COST: usize = 50;
const FAILED: &str = "Operation failed";

impl Evaluator<'_> {
    /// `-` of a number, or `!` of a bool.
    pub(super) fn unary(&mut self, operand: &Expr, ty: &Type) -> Value {
        let value = self.eval(operand);
        let value = match self.converted(&value, ty, INVALID, operand.span) {
            Some(value) if value.is_null() => self.fail(FAILED, "The operand is null.", operand.span),
            value => value.unwrap_or_else(untyped),
        };
        let result = match (value.as_bool(), value.as_number()) {
            (Some(truth), _) => Value::bool(!truth),
            (_, Some(number)) => Value::number(number.negated()),
            _ => Value::pending(ty.clone(), [&value]).never_null(),
        };
        result.marked(value.marks())
    }

    pub(super) fn operations(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Value {
        let before = self.errors.len();
        let (mut left, mut span) = (self.eval(first), first.span);
        self.scope.use_whole(first, &left);
        for (operator, operand) in rest {
            let between = self.errors.len();
            let right = self.eval(operand);
            self.scope.use_whole(operand, &right);
            let (takes, gives) = operator.types();
            let operands =
                (self.converted(&left, &takes, INVALID, span), self.converted(&right, &takes, INVALID, operand.span));
            span = span.to(operand.span);
            left = match operands {
                (Some(left), Some(right)) => {
                    let logic = self.short_circuit(*operator, [&left, &right], [before, between]);
                    let is_sound = self.errors.len() == before;
                    let result = logic.or_else(|| is_sound.then(|| self.apply(*operator, &left, &right, span))?);
                    result.unwrap_or_else(|| Value::unknown(gives)).marked(left.deep_marks() | right.deep_marks())
                }
                _ => Value::unknown(gives),
            };
        }
        left
    }

    /// Where one side of `&&` or `||` decides, or may yet, the errors of the other side do not count. `starts` is where
    /// the errors of each side start.
    fn short_circuit(&mut self, operator: Operator, sides: [&Value; 2], starts: [usize; 2]) -> Option<Value> {
        let decisive = match operator {
            Operator::And => false,
            Operator::Or => true,
            _ => return None,
        };
        let truths = sides.map(|side| (!side.is_pending()).then(|| side.as_bool() == Some(true)));
        if truths == [None, None] && starts[1] > starts[0] {
            return None;
        }
        let position = |wanted| truths.iter().position(|truth| *truth == wanted);
        let side = position(Some(decisive)).or_else(|| position(None))?;
        self.errors.drain(if side == 0 { starts[1]..self.errors.len() } else { starts[0]..starts[1] });
        Some(truth(truths[side], sides))
    }

    fn apply(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Option<Value> {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        if !is_equality && (left.is_null() || right.is_null()) {
            self.fail(FAILED, "An operand is null.", span);
            return None;
        }
        let arithmetic = |operation: fn(&Number, &Number) -> Result<Number, NumberError>| {
            let Some((a, b)) = left.as_number().zip(right.as_number()) else {
                return Ok(Value::pending(Type::Number, [left, right]).never_null());
            };
            operation(a, b).map(Value::number)
        };
        let truth = |answer| Ok(truth(answer, [left, right]));
        let result = match operator {
            Operator::And | Operator::Or => truth(left.as_bool()),
            Operator::Equal | Operator::NotEqual => {
                self.budget.whole(if left.size() < right.size() { left } else { right }, span).then_some(())?;
                truth(left.equals(right).map(|equal| equal == (operator == Operator::Equal)))
            }
            Operator::Less => truth(is_less(left, right)),
            Operator::Greater => truth(is_less(right, left)),
            Operator::LessOrEqual => truth(either(is_less(left, right), left.equals(right))),
            Operator::GreaterOrEqual => truth(either(is_less(right, left), left.equals(right))),
            Operator::Add => arithmetic(Number::plus),
            Operator::Subtract => arithmetic(Number::minus),
            Operator::Multiply => arithmetic(Number::times),
            Operator::Divide => arithmetic(Number::divided_by),
            Operator::Modulo => arithmetic(Number::modulo),
        };
        match result {
            Ok(value) if value.as_number().is_some_and(|number| number.as_i64().is_none()) => {
                return self.budget.make(LONG_NUMBER_COST, span).then_some(value);
            }
            Ok(value) => return Some(value),
            Err(NumberError::OutOfRange) => _ = self.budget.check(Err(Limit::Exponent), span),
            Err(error) => _ = self.fail(FAILED, format!("Here {error}."), span),
        }
        None
    }
}

impl Operator {
    /// The type of its operands, and that of its result.
    fn types(self) -> (Type, Type) {
        match self {
            Self::Or | Self::And => (Type::Bool, Type::Bool),
            Self::Equal | Self::NotEqual => (Type::Dynamic, Type::Bool),
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => (Type::Number, Type::Bool),
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Modulo => (Type::Number, Type::Number),
        }
    }
}

fn truth(answer: Option<bool>, operands: [&Value; 2]) -> Value {
    answer.map_or_else(|| Value::pending(Type::Bool, operands).never_null(), Value::bool)
}

fn either(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(true) || b == Some(true) { Some(true) } else { a.and(b) }
}

/// Of unknowns, Terraform answers only when the ranges do not even touch.
fn is_less(a: &Value, b: &Value) -> Option<bool> {
    if let Some((a, b)) = a.as_number().zip(b.as_number()) {
        return Some(a < b);
    }
    let lies_below = |low, high| bounds(low).1.zip(bounds(high).0).is_some_and(|(top, foot)| top.limit < foot.limit);
    if lies_below(a, b) { Some(true) } else { lies_below(b, a).then_some(false) }
}

/// The least and the greatest that a number can turn out to be.
pub fn bounds(value: &Value) -> (Option<Bound>, Option<Bound>) {
    let exact = value.as_number().map(|number| Bound { limit: number.clone(), inclusive: true });
    value.refinement().map_or((exact.clone(), exact), |range| (range.lower.clone(), range.upper.clone()))
}
