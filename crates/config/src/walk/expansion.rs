//! `count` and `for_each`.

use planlens_engine::{Failed, InstanceKey};
use planlens_source::Span;
use planlens_value::convert::convert;
use planlens_value::{Marks, Str, Type, Value};

use super::Walk;
use super::scope::Repeated;
use crate::eval::{keyed_elements, unfit, untyped};
use crate::limits::{Limit, MAX_INSTANCES};
use crate::{Phase, Repetition, ResourceBlock};

const INVALID_COUNT: &str = "Invalid count argument";
const INVALID_FOR_EACH: &str = "Invalid for_each argument";
const INVALID_SET: &str = "Invalid for_each set argument";

pub enum Expanded {
    Instances(Vec<(Option<InstanceKey>, Repeated)>),
    /// Only in validation.
    Unknown,
    NotSimulated(Str),
}

impl Repeated {
    /// What validation has in place of any one instance.
    pub fn any(repetition: Repetition) -> Self {
        match repetition {
            Repetition::Single => Self::No,
            Repetition::Count => Self::Count(Value::unknown(Type::Number)),
            Repetition::ForEach => Self::Each(Value::unknown(Type::String), untyped()),
        }
    }
}

impl Walk<'_> {
    pub(super) fn expand(&mut self, block: &ResourceBlock) -> Result<Expanded, Failed> {
        let Some(expr) = &block.written.repetition else { return Ok(Expanded::Instances(vec![(None, Repeated::No)])) };
        let value = self.value_of(expr)?;
        if block.repetition == Repetition::Count {
            self.count(&value, expr.span)
        } else {
            self.for_each(&value, expr.span)
        }
    }

    fn count(&mut self, value: &Value, span: Span) -> Result<Expanded, Failed> {
        let value =
            convert(value, &Type::Number).map_err(|error| self.fail(unfit("Incorrect value type", &error, span)))?;
        if value.marks().contains(Marks::EPHEMERAL) {
            return self.error(INVALID_COUNT, "The count is kept in the plan, so it cannot be ephemeral.", span);
        }
        if value.is_pending() {
            return self.undecided(&value, INVALID_COUNT, span);
        }
        let Some(count) = value.as_number().and_then(|number| number.as_i64()).filter(|count| *count >= 0) else {
            return self.error(INVALID_COUNT, "The count must be a whole number, zero or more.", span);
        };
        let count = self.admit(usize::try_from(count).unwrap_or(usize::MAX), span)?;
        let instance = |index| (Some(InstanceKey::Count(index)), Repeated::Count(Value::number(index as i64)));
        Ok(Expanded::Instances((0..count).map(instance).collect()))
    }

    fn for_each(&mut self, value: &Value, span: Span) -> Result<Expanded, Failed> {
        let (title, detail) = match value.type_ref() {
            _ if value.marks().are_heeded() => {
                (INVALID_FOR_EACH, "Its keys become addresses, so it cannot be sensitive or ephemeral.")
            }
            _ if value.is_pending() || value.is_set() && !value.is_wholly_known() => {
                return self.undecided(value, INVALID_FOR_EACH, span);
            }
            ty if value.is_null() || !ty.is_mapping() && !value.is_set() => {
                (INVALID_FOR_EACH, "It must be a map, or a set of strings. Convert a list with toset.")
            }
            Type::Set(_) if value.elements().iter().any(|element| element.as_str().is_none()) => {
                (INVALID_SET, "A set must hold only strings here, and no null.")
            }
            _ => {
                self.admit(value.elements().len(), span)?;
                let instance = |(key, element): (Value, &Value)| {
                    let element = element.clone().marked(value.marks());
                    (key.as_str().map(|key| InstanceKey::Each(key.into())), Repeated::Each(key, element))
                };
                return Ok(Expanded::Instances(keyed_elements(value).map(instance).collect()));
            }
        };
        self.error(title, detail, span)
    }

    fn undecided(&mut self, value: &Value, title: &str, span: Span) -> Result<Expanded, Failed> {
        match value.first_not_simulated() {
            _ if self.scope.phase == Phase::Validate => Ok(Expanded::Unknown),
            Some(gap) => Ok(Expanded::NotSimulated(gap.missing.clone())),
            None => {
                let detail = "It depends on a value that is known only after apply, so Terraform cannot tell which \
                              instances to plan. Derive it from the configuration alone.";
                self.error(title, detail, span)
            }
        }
    }

    fn admit(&mut self, count: usize, span: Span) -> Result<usize, Failed> {
        self.instance_count = self.instance_count.saturating_add(count);
        let outcome = if self.instance_count > MAX_INSTANCES { Err(Limit::Instances) } else { Ok(()) };
        if self.budget.check(outcome, span) { Ok(count) } else { Err(Failed) }
    }
}
