//! How a function is declared, and what every call does with nulls, unknowns and marks.

use planlens_source::Span;
use planlens_value::{Marks, Type, Value};

use super::{Failure, Outcome};
use crate::Phase;
use crate::limits::Budget;

pub struct Builtin {
    pub name: &'static str,
    parameters: &'static [Parameter],
    /// The last parameter takes any number of arguments.
    is_variadic: bool,
    /// Where this is [`Shape::Any`], `run` is called on unknown arguments too, to give the result's type.
    returns: Shape,
    /// Terraform does not rule out that an unknown result is null.
    may_be_null: bool,
    is_known_only_at_apply: bool,
    /// What a call costs beyond reading its arguments and making its result, in values.
    work: fn(&[Value]) -> usize,
    run: fn(&[Value]) -> Outcome,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    name: &'static str,
    shape: Shape,
    takes_null: bool,
    /// A value without a type otherwise makes the result an unknown without a type.
    takes_untyped: bool,
    needs: Needs,
    marking: Marking,
}

/// A type that a constant can hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Any,
    Bool,
    Number,
    String,
    List(&'static Shape),
    Set(&'static Shape),
    Map(&'static Shape),
}

pub const LIST: Shape = Shape::List(&Shape::Any);
pub const STRINGS: Shape = Shape::List(&Shape::String);

/// What must be known of an argument for the result to be known.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    Itself,
    Everything,
}

/// Which of an argument's marks are taken off it and put on the result.
#[derive(Clone, Copy, PartialEq)]
enum Marking {
    All,
    Outer,
    None,
}

pub const fn any(name: &'static str) -> Parameter {
    of(name, Shape::Any)
}

pub const fn number(name: &'static str) -> Parameter {
    of(name, Shape::Number)
}

pub const fn text(name: &'static str) -> Parameter {
    of(name, Shape::String)
}

pub const fn of(name: &'static str, shape: Shape) -> Parameter {
    Parameter { name, shape, takes_null: false, takes_untyped: false, needs: Needs::Itself, marking: Marking::All }
}

impl Parameter {
    pub const fn or_null(self) -> Self {
        Self { takes_null: true, takes_untyped: true, ..self }
    }

    pub const fn or_untyped(self) -> Self {
        Self { takes_untyped: true, ..self }
    }

    pub const fn or_unknown(self) -> Self {
        Self { needs: Needs::Nothing, ..self }
    }

    pub const fn wholly_known(self) -> Self {
        Self { needs: Needs::Everything, ..self }
    }

    /// Its elements keep their own marks.
    pub const fn shallow(self) -> Self {
        Self { marking: Marking::Outer, ..self }
    }

    /// The function sees its marks, and decides what becomes of them.
    pub const fn marked(self) -> Self {
        Self { marking: Marking::None, ..self }
    }

    fn waits_for(self, argument: &Value) -> bool {
        match self.needs {
            Needs::Nothing => false,
            Needs::Itself => argument.is_pending(),
            Needs::Everything => !argument.is_wholly_known(),
        }
    }
}

impl Shape {
    fn to_type(self) -> Type {
        match self {
            Self::Any => Type::Dynamic,
            Self::Bool => Type::Bool,
            Self::Number => Type::Number,
            Self::String => Type::String,
            Self::List(element) => Type::list(element.to_type()),
            Self::Set(element) => Type::set(element.to_type()),
            Self::Map(element) => Type::map(element.to_type()),
        }
    }
}

pub const fn function(
    name: &'static str,
    parameters: &'static [Parameter],
    returns: Shape,
    run: fn(&[Value]) -> Outcome,
) -> Builtin {
    let (is_variadic, may_be_null, is_known_only_at_apply) = (false, false, false);
    Builtin { name, parameters, is_variadic, returns, may_be_null, is_known_only_at_apply, work: |_| 1, run }
}

impl Builtin {
    pub(super) const fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    pub(super) const fn maybe_null(self) -> Self {
        Self { may_be_null: true, ..self }
    }

    pub(super) const fn costing(self, work: fn(&[Value]) -> usize) -> Self {
        Self { work, ..self }
    }

    pub(super) const fn at_apply(self) -> Self {
        Self { is_known_only_at_apply: true, ..self }
    }

    pub fn required(&self) -> usize {
        self.parameters.len() - usize::from(self.is_variadic)
    }

    pub fn describe(&self, position: usize) -> Option<(&'static str, Type)> {
        self.each_parameter().nth(position.min(self.parameters.len())).map(|found| (found.name, found.shape.to_type()))
    }

    /// The arguments are of the right number and types.
    pub fn call(&self, given: &[Value], phase: Phase, budget: &mut Budget, span: Span) -> Outcome {
        let paired = || self.each_parameter().zip(given);
        let is_untyped =
            |(parameter, value): (&Parameter, &Value)| !parameter.takes_untyped && *value.type_ref() == Type::Dynamic;
        let (mut arguments, mut marks, mut outer_marks) = (Vec::with_capacity(given.len()), Marks::NONE, Marks::NONE);
        for (position, (parameter, value)) in paired().enumerate() {
            if value.is_null() && !parameter.takes_null && !paired().take(position).any(is_untyped) {
                return Err(Failure::null(position));
            }
            arguments.push(match parameter.marking {
                Marking::All if !budget.whole(value, span) => return Ok(Value::unknown(Type::Dynamic)),
                Marking::All => {
                    marks |= value.deep_marks();
                    value.unmarked()
                }
                Marking::Outer => {
                    outer_marks |= if value.is_null() { Marks::NONE } else { value.marks() };
                    value.clone().with_marks(Marks::NONE)
                }
                Marking::None => value.clone(),
            });
        }
        if paired().any(is_untyped) {
            return Ok(Value::pending(Type::Dynamic, given).marked(marks));
        }
        let waits = paired().any(|(parameter, value)| parameter.waits_for(value));
        let is_early = self.is_known_only_at_apply && phase != Phase::Apply;
        let result = match (waits || is_early) && self.returns != Shape::Any {
            true => Value::unknown(self.returns.to_type()),
            false if !budget.make((self.work)(&arguments), span) => return Ok(Value::unknown(Type::Dynamic)),
            false => (self.run)(&arguments).map_err(|failure| match failure {
                Failure::NotSimulated(ty, _) => Failure::NotSimulated(ty, marks | outer_marks),
                other => other,
            })?,
        };
        budget.make(result.elements().len(), span);
        budget.text(result.as_str().map_or(0, str::len), span);
        // Terraform forgets the marks of a shallow argument when it does not make the call.
        let is_skipped = waits && !given.iter().any(Value::has_not_simulated);
        let result = if is_skipped && result.is_present() { Value::unknown(result.ty()) } else { result };
        let result = with_origin(result, given).marked(if is_skipped { marks } else { marks | outer_marks });
        Ok(if self.may_be_null { result } else { result.never_null() })
    }

    fn each_parameter(&self) -> impl Iterator<Item = &'static Parameter> {
        self.parameters.iter().chain(self.parameters.last().filter(|_| self.is_variadic).into_iter().cycle())
    }
}

/// Gives an unknown that the function made the origin of the arguments, or their lack of simulation.
fn with_origin(result: Value, arguments: &[Value]) -> Value {
    match result.as_unknown() {
        Some(unknown) if unknown.origin.is_none() => {
            let refinement = result.refinement().cloned().unwrap_or_default();
            Value::pending(result.ty(), arguments).refined(refinement).marked(result.marks())
        }
        _ => result,
    }
}
