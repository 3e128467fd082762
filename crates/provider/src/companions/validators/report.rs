//! The module's diagnostics, for its own validators and, through its helper packages, for a provider's.

use planlens_engine::Diagnostic;
use planlens_engine::hooks::{Effects, Missing, ValidatorRequest};
use planlens_go::{Native, Value, native};
use planlens_value::{Key, Path};

use crate::framework::diag::{Diag, text_of};
use crate::framework::path::GoPath;
use crate::framework::{Raw, function};

pub const VALUE: &str = "Invalid Attribute Value";
pub const LENGTH: &str = "Invalid Attribute Value Length";
pub const MATCH: &str = "Invalid Attribute Value Match";
pub const COMBINATION: &str = "Invalid Attribute Combination";
pub const BLOCK: &str = "Invalid Block";
pub const USAGE: &str = "Invalid Validator Usage";

pub fn refuse(asked: &ValidatorRequest, effects: &mut Effects, title: &str, detail: String) {
    effects.diagnostics.push(Diagnostic::error(title, detail).about(asked.path));
}

/// Says what the value must be and, unless it is secret, what it is.
pub fn refuse_value(asked: &ValidatorRequest, effects: &mut Effects, title: &str, description: &str, got: &str) {
    let got = if asked.is_secret { "a hidden value" } else { got };
    refuse(asked, effects, title, mismatch(&path_text(asked, asked.path), description, got));
}

fn mismatch(path: &str, description: &str, got: &str) -> String {
    format!("Attribute {path} {description}, got: {got}")
}

pub fn misuse(validator: &str, problem: &str) -> String {
    format!("The provider uses the validator {validator} wrongly: {problem}")
}

/// A path holds a set's elements, so beside a secret it is cut short at the first set.
pub fn path_text(asked: &ValidatorRequest, path: &Path) -> String {
    let text = |path| GoPath::within(asked.resource.schema.root.ty(), path).text();
    secret_set(asked, path).map_or_else(|| text(path), |set| format!("{}[…]", text(set)))
}

/// The first set on a path, if its elements could hold a secret.
pub fn secret_set<'a>(asked: &ValidatorRequest, path: &'a Path) -> Option<&'a Path> {
    let member = path.ancestors().filter(|path| matches!(path.last(), Some(Key::Member { .. }))).last();
    member?.parent().filter(|set| asked.is_secret || is_secret(asked, set))
}

fn is_secret(asked: &ValidatorRequest, path: &Path) -> bool {
    use planlens_engine::Traits;
    let along = asked.resource.schema.attributes_along(path);
    along.iter().any(|attribute| attribute.sensitive || attribute.write_only)
        || along.last().is_some_and(|attribute| attribute.traits().any_of(Traits::SENSITIVE | Traits::WRITE_ONLY))
}

/// False, with a note of the cause, if the value itself is not simulated.
pub fn is_simulated(value: &Raw, effects: &mut Effects) -> bool {
    !value.is_not_simulated() || is_wholly_simulated(value, effects)
}

pub fn is_wholly_simulated(value: &Raw, effects: &mut Effects) -> bool {
    let gap = value.first_not_simulated();
    if let Some(gap) = gap {
        effects.missing.get_or_insert(Missing { name: gap.missing.clone(), span: None });
    }
    gap.is_none()
}

/// Package `validatordiag`.
pub fn diagnostic_helper(name: &str) -> Option<Native> {
    let (title, detail): (_, fn(&str, &str, &str) -> String) = match name.strip_suffix("Diagnostic")? {
        "InvalidAttributeValue" => (VALUE, mismatch),
        "InvalidAttributeValueLength" => (LENGTH, mismatch),
        "InvalidAttributeValueMatch" => (MATCH, mismatch),
        "InvalidAttributeType" => ("Invalid Attribute Type", mismatch),
        "InvalidBlock" => (BLOCK, |path, description, _| format!("Block {path} {description}")),
        "InvalidValidatorUsage" => (USAGE, |_, validator, problem| misuse(validator, problem)),
        "InvalidAttributeCombination" => (COMBINATION, |_, description, _| {
            let mut letters = description.chars();
            letters.next().map(planlens_golib::unicode::upper).into_iter().chain(letters).collect()
        }),
        "BugInProvider" => {
            return Some(native!(|title: &Value| Diag(Diagnostic::error(text_of(title)?, "The provider has a bug."))));
        }
        _ => return None,
    };
    Some(native!(move |go, path: &GoPath, first: &Value, ..second: Value| {
        let second = second.first().map(text_of).transpose()?.unwrap_or_default();
        let detail = detail(&path.text(), &text_of(first)?, &second);
        Diag(Diagnostic::error(title, detail).about(&path.path).at(go.call_span()))
    }))
}

/// Package `validatorfuncerr`.
pub fn error_helper(name: &str) -> Option<Native> {
    let title = match name.strip_suffix("FuncError")? {
        "InvalidParameterValue" => VALUE,
        "InvalidParameterValueLength" => LENGTH,
        "InvalidParameterValueMatch" => MATCH,
        "InvalidValidatorUsage" => USAGE,
        _ => return None,
    };
    Some(native!(move |position: i64, first: &Value, second: &Value| {
        let (first, second) = (text_of(first)?, text_of(second)?);
        let detail = if title == USAGE { misuse(&first, &second) } else { format!("{first}, got: {second}") };
        function::error(&format!("{}: {detail}", title.replace("Attribute", "Parameter")), Some(position))
    }))
}
