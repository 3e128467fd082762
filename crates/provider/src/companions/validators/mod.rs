//! terraform-plugin-framework-validators.
//!
//! Titles and paths of diagnostics are the module's. So is their number, since details vary with the same things.

mod collection;
mod combination;
mod relation;
mod report;
mod value;

use std::rc::Rc;

use planlens_engine::hooks::{Effects, Hook, Validator, ValidatorRequest};
use planlens_go::{Go, Member, Result, Value, native};
use planlens_source::Span;
use planlens_value::Str;
pub use value::duration;

use crate::framework::Family;
use crate::framework::validator::NativeValidator;
use crate::session::place;

/// The packages whose validators look at a whole configuration, without their common suffix.
const CONFIGURATIONS: [&str; 6] = ["resource", "datasource", "provider", "ephemeral", "action", "listresource"];

trait Rule {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects);
    fn description(&self) -> String;

    fn example(&self) -> Option<String> {
        None
    }

    /// The validators within it.
    fn parts(&self) -> Option<&combination::Parts> {
        None
    }
}

/// Makes a rule from the arguments of its constructor.
type Maker = Box<dyn Fn(&mut Go, &[Value]) -> Result<Box<dyn Rule>>>;

pub fn member(package: &str, name: &str) -> Option<Member> {
    let stem = match package {
        "helpers/validatordiag" => return report::diagnostic_helper(name).map(Member::from),
        "helpers/validatorfuncerr" => return report::error_helper(name).map(Member::from),
        _ => package.strip_suffix("validator")?,
    };
    let make = combination::maker(name).or_else(|| match Family::split_package(stem) {
        Some((family, "")) => (value::maker(family, name))
            .or_else(|| collection::maker(family, name))
            .or_else(|| relation::of_attribute(family, name)),
        _ => relation::of_configuration(name).filter(|_| CONFIGURATIONS.contains(&stem)),
    })?;
    let name = Str::from(name);
    Some(
        native!(move |go, ..arguments: Value| {
            let span = place(go.call_span());
            stock(name.clone(), span, make(go, &arguments)?)
        })
        .into(),
    )
}

/// The path within the module of the package with this name.
pub fn package(name: &str) -> Option<String> {
    if matches!(name, "validatordiag" | "validatorfuncerr") {
        return Some(format!("helpers/{name}"));
    }
    let stem = name.strip_suffix("validator")?;
    (CONFIGURATIONS.contains(&stem) || matches!(Family::split_package(stem), Some((_, "")))).then(|| name.into())
}

fn stock(name: Str, span: Option<Span>, rule: Box<dyn Rule>) -> Value {
    Value::new(NativeValidator(Rc::new(Stock { name, span, rule })))
}

struct Stock {
    name: Str,
    span: Option<Span>,
    rule: Box<dyn Rule>,
}

impl Hook for Stock {
    fn name(&self) -> Str {
        self.name.clone()
    }

    fn span(&self) -> Option<Span> {
        self.span
    }
}

impl Validator for Stock {
    fn validate(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if report::is_simulated(asked.config, effects) {
            self.rule.check(asked, effects);
        }
    }

    fn description(&self) -> String {
        self.rule.description()
    }

    fn example(&self) -> Option<String> {
        self.rule.example()
    }
}
