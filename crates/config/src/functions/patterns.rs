//! Functions that take a regular expression.

use planlens_golib::regexp::{Error, Regexp};
use planlens_value::{Str, Type, Value};
use regex_lite::{Captures, Regex};

use super::builtin::{Shape, function, text};
use super::{Argument, Builtin, Failure, Outcome, string, unknown};
use crate::limits::Limit;

/// How many steps a search may take for the cost of making one value.
const STEPS_PER_VALUE: usize = 32;

pub const TABLE: &[Builtin] = &[
    function("regex", &[text("pattern"), text("string")], Shape::Any, first_match).costing(search),
    function("regexall", &[text("pattern"), text("string")], Shape::Any, all_matches).costing(search),
    function("replace", &[text("str"), text("substr"), text("replace")], Shape::String, replace).costing(replacing),
];

fn search(arguments: &[Value]) -> usize {
    work(arguments[0].as_str(), &arguments[1])
}

fn replacing(arguments: &[Value]) -> usize {
    work(arguments[1].as_str().and_then(between_slashes), &arguments[0])
}

fn work(pattern: Option<&str>, text: &Value) -> usize {
    let regexp = pattern.and_then(|pattern| Regexp::parse(pattern).ok());
    regexp.map_or(1, |regexp| regexp.cost(text.as_str().unwrap_or_default()) / STEPS_PER_VALUE)
}

/// `replace` takes a text in slashes for a pattern.
fn between_slashes(text: &str) -> Option<&str> {
    text.strip_prefix('/')?.strip_suffix('/')
}

fn first_match(arguments: &[Value]) -> Outcome {
    let Some((regexp, ty)) = pattern(&arguments[0])? else { return unknown(Type::Dynamic) };
    let Some(text) = arguments[1].as_str() else { return unknown(ty) };
    let found =
        matcher(&regexp, text, &ty)?.captures(text).ok_or_else(|| Failure::call("the pattern does not match"))?;
    Ok(groups(&regexp, &found, &ty))
}

fn all_matches(arguments: &[Value]) -> Outcome {
    let Some((regexp, element)) = pattern(&arguments[0])? else { return unknown(Type::list(Type::Dynamic)) };
    let ty = Type::list(element.clone());
    let Some(text) = arguments[1].as_str() else { return unknown(ty) };
    let mut matches = Vec::new();
    for found in matcher(&regexp, text, &ty)?.captures_iter(text) {
        Limit::on_values(matches.len() * found.len())?;
        matches.push(groups(&regexp, &found, &element));
    }
    Ok(Value::sequence(ty, matches))
}

fn replace(arguments: &[Value]) -> Outcome {
    let [text, sought, replacement] = [0, 1, 2].map(|position| arguments[position].text());
    let Some(source) = between_slashes(sought) else {
        Limit::on_text(text.matches(sought).count().saturating_mul(replacement.len()))?;
        return Ok(string(&text.replace(sought, replacement)));
    };
    let regexp = Regexp::parse(source).map_err(invalid)?;
    let (mut result, mut copied) = (String::new(), 0);
    for found in matcher(&regexp, text, &Type::String)?.captures_iter(text) {
        let range = found.get(0).map_or(copied..copied, |whole| whole.range());
        result.push_str(&text[copied..range.start]);
        for part in regexp.expand(replacement, &|group| found.get(group).map(|group| group.as_str())) {
            Limit::on_text(result.len() + part.len())?;
            result.push_str(part);
        }
        copied = range.end;
    }
    Ok(string(&(result + &text[copied..])))
}

/// A known pattern, and the type of one match: a string, or a tuple or object of its groups.
fn pattern(source: &Value) -> Result<Option<(Regexp, Type)>, Failure> {
    let Some(source) = source.as_str() else { return Ok(None) };
    let regexp = Regexp::parse(source).map_err(|error| invalid(error).blaming(0))?;
    let names = regexp.names().get(1..).unwrap_or_default();
    let ty = match names.iter().filter(|name| name.is_empty()).count() {
        _ if names.is_empty() => Type::String,
        0 => Type::object(names.iter().map(|name| (Str::from(name), Type::String)).collect()),
        unnamed if unnamed == names.len() => Type::tuple(vec![Type::String; unnamed]),
        _ => return Err(Failure::argument(0, "either all groups have names, or none has")),
    };
    Ok(Some((regexp, ty)))
}

fn matcher<'a>(regexp: &'a Regexp, text: &str, result: &Type) -> Result<&'a Regex, Failure> {
    regexp.for_text(text).map_err(|_| Failure::not_simulated(result.clone()))
}

fn groups(regexp: &Regexp, found: &Captures, ty: &Type) -> Value {
    let group = |number| found.get(number).map_or(Value::null(Type::String), |group| string(group.as_str()));
    match ty {
        Type::Tuple(_) => Value::tuple((1..found.len()).map(group).collect()),
        Type::Object(_) => {
            Value::object(regexp.names().iter().enumerate().skip(1).map(|(n, name)| (name.into(), group(n))).collect())
        }
        _ => group(0),
    }
}

fn invalid(error: Error) -> Failure {
    match error {
        Error::Syntax(reason, _) => Failure::Call(format!("the pattern is invalid: {reason}")),
        Error::Unsupported(_) => Failure::not_simulated(Type::Dynamic),
    }
}
