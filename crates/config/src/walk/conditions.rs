//! Validations, preconditions, postconditions and assertions.

use planlens_engine::{Diagnostic, Failed, Severity};
use planlens_value::convert::convert;
use planlens_value::{Marks, Type, Value};

use super::Walk;
use crate::Phase;
use crate::module::Condition;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Validation,
    Precondition,
    Postcondition,
    OutputPrecondition,
    Assertion,
}

impl Rule {
    fn failure(self) -> (Severity, &'static str) {
        match self {
            Self::Validation => (Severity::Error, "Invalid value for variable"),
            Self::Precondition => (Severity::Error, "Resource precondition failed"),
            Self::Postcondition => (Severity::Error, "Resource postcondition failed"),
            Self::OutputPrecondition => (Severity::Error, "Module output value precondition failed"),
            Self::Assertion => (Severity::Warning, "Check block assertion failed"),
        }
    }

    fn is_decided_in_validation(self) -> bool {
        matches!(self, Self::Validation | Self::OutputPrecondition)
    }
}

impl Walk<'_> {
    /// Every condition is tried, also after one has failed.
    pub(super) fn check(&mut self, conditions: &[Condition], rule: Rule) -> Result<(), Failed> {
        conditions.iter().map(|condition| self.check_one(condition, rule)).fold(Ok(()), Result::and)
    }

    fn check_one(&mut self, condition: &Condition, rule: Rule) -> Result<(), Failed> {
        let span = condition.test.span;
        let (test, message) = (self.value_of(&condition.test), self.value_of(&condition.message));
        let (test, message) = (test?, message?);
        if self.scope.phase == Phase::Validate && !rule.is_decided_in_validation() {
            return Ok(());
        }
        if test.is_unknown() && rule == Rule::Assertion {
            let title = "Check block assertion known after apply";
            return self.report(vec![Diagnostic::warning(title, "Its condition is not known yet.").at(span)]);
        }
        match convert(&test, &Type::Bool).ok().and_then(|test| test.as_bool()) {
            Some(false) => {
                let (severity, title) = rule.failure();
                let message = self.message(&message, condition, rule);
                self.report(vec![Diagnostic::new(severity, title, message).at(span).repeating()])
            }
            None if !test.is_pending() => {
                let title = if rule == Rule::Validation {
                    "Invalid variable validation result"
                } else {
                    "Invalid condition result"
                };
                self.error(title, "A condition must be true or false.", span)
            }
            _ => Ok(()),
        }
    }

    fn message(&mut self, message: &Value, condition: &Condition, rule: Rule) -> String {
        let text = convert(message, &Type::String).ok().and_then(|text| Some(text.as_str()?.trim().to_owned()));
        let title = match text {
            _ if message.marks().contains(Marks::SENSITIVE) => "Error message refers to sensitive values",
            _ if message.marks().contains(Marks::EPHEMERAL) => "Error message refers to ephemeral values",
            Some(_) if message.marks().contains(Marks::SECRET) => return message.to_string(),
            Some(text) => return text,
            None if message.is_pending() && rule != Rule::Validation => {
                return "Its message is not known yet.".to_owned();
            }
            None => "Invalid error message",
        };
        let is_error = rule == Rule::Validation || !message.marks().are_heeded();
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        let detail = "An error message must be a known string that is neither sensitive nor ephemeral.";
        self.fail(Diagnostic::new(severity, title, detail).at(condition.message.span));
        "The condition is false, and its message cannot be shown.".to_owned()
    }
}
