//! Validators of one value's magnitude or content. All of them pass null and unknown.

use std::rc::Rc;

use planlens_engine::hooks::{Effects, Missing, ValidatorRequest};
use planlens_engine::{AttrType, Base};
use planlens_go::stdlib::regexp::Regexp;
use planlens_go::{Go, Result, Stop, Value};
use planlens_golib::{time, unicode};
use planlens_value::{Number, quote};

use super::report::{self, refuse, refuse_value};
use super::{Maker, Rule, stock};
use crate::framework::attr::{construct, text, types};
use crate::framework::{Family, Raw, diag};
use crate::session::Session;

pub(super) fn maker(family: Family, name: &str) -> Option<Maker> {
    let is_number = matches!(family, Family::Int32 | Family::Int64 | Family::Float32 | Family::Float64);
    let make: Maker = match (name, family) {
        ("RegexMatches", Family::String) => Box::new(|_, arguments| {
            let [regexp, message] = arguments else { return Err(Stop::invalid("RegexMatches takes two arguments")) };
            Ok(Box::new(Matches { regexp: regexp.to()?, message: diag::text_of(message)? }))
        }),
        ("Equals", Family::Bool) | ("OneOfCaseInsensitive" | "NoneOfCaseInsensitive", Family::String) => {
            among(family, name)
        }
        ("OneOf" | "NoneOf", _) if is_number || matches!(family, Family::String | Family::Number) => {
            among(family, name)
        }
        _ => {
            let (measure, limits) = match family {
                _ if is_number => (Measure::Itself, name),
                Family::String if name.starts_with("UTF8") => (Measure::Characters, name.strip_prefix("UTF8Length")?),
                Family::String => (Measure::Bytes, name.strip_prefix("Length")?),
                _ => (Measure::Elements, name.strip_prefix("Size").filter(|_| family.is_collection())?),
            };
            let has = [("AtLeast", [true, false]), ("AtMost", [false, true]), ("Between", [true, true])];
            let (_, has) = has.into_iter().find(|(known, _)| *known == limits)?;
            Box::new(move |go, arguments| Bounds::read(go, family, measure, has, arguments))
        }
    };
    Some(Box::new(move |go, arguments| match make(go, arguments) {
        Err(Stop::Missing(opaque)) => Ok(Box::new(Undecided(Session::of(go)?.missing(&opaque)))),
        made => made,
    }))
}

/// Stands for a validator whose arguments are opaque.
struct Undecided(Missing);

impl Rule for Undecided {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if asked.config.is_present() {
            effects.missing.get_or_insert(self.0.clone());
        }
    }

    fn description(&self) -> String {
        format!("value must suit {}", self.0.name)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Itself,
    Bytes,
    Characters,
    Elements,
}

struct Bounds {
    family: Family,
    measure: Measure,
    /// Of the measure.
    ty: AttrType,
    least: Option<Raw>,
    most: Option<Raw>,
}

impl Bounds {
    fn read(go: &mut Go, family: Family, measure: Measure, has: [bool; 2], limits: &[Value]) -> Result<Box<dyn Rule>> {
        let unit = if measure == Measure::Itself { family } else { Family::Int64 };
        let mut read = |limit: Option<&Value>, wanted: bool| {
            limit.filter(|_| wanted).map(|limit| Ok(construct::primitive(go, unit, limit.known()?)?.raw)).transpose()
        };
        let limits: [Result<_>; 2] = [read(limits.first(), has[0]), read(limits.last(), has[1])];
        let [least, most] = limits;
        Ok(Box::new(Self { family, measure, ty: types::unfilled(unit), least: least?, most: most? }))
    }

    fn measured(&self, value: &Raw) -> Option<Number> {
        let count = match (self.measure, self.ty.base()) {
            (Measure::Itself, Base::Float32) => {
                return Number::from_f64((value.as_number()?.to_f64() as f32).into()).ok();
            }
            (Measure::Itself, Base::Float64) => return Number::from_f64(value.as_number()?.to_f64()).ok(),
            (Measure::Itself, _) => return value.as_number().cloned(),
            (Measure::Bytes, _) => value.as_str()?.len(),
            (Measure::Characters, _) => value.as_str()?.chars().count(),
            (Measure::Elements, _) => value.items().map(|_| value.elements().len())?,
        };
        Some((count as i64).into())
    }
}

impl Rule for Bounds {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let [least, most] = [&self.least, &self.most].map(|limit| limit.as_ref().and_then(Raw::as_number));
        let is_length = matches!(self.measure, Measure::Bytes | Measure::Characters);
        let is_negative = is_length && [least, most].into_iter().flatten().any(|limit| *limit < Number::from(0));
        if is_negative || self.measure != Measure::Elements && most.is_some() && least > most {
            let problem = format!("its limits are negative or out of order ({})", self.description());
            return refuse(asked, effects, report::USAGE, report::misuse("for this attribute", &problem));
        }
        let Some(measured) = self.measured(asked.config) else { return };
        if least.is_some_and(|least| measured < *least) || most.is_some_and(|most| measured > *most) {
            let (title, got) = (if is_length { report::LENGTH } else { report::VALUE }, Raw::number(measured));
            refuse_value(asked, effects, title, &self.description(), &text::of_value(&self.ty, &got));
        }
    }

    fn description(&self) -> String {
        let (subject, unit) = match self.measure {
            Measure::Itself => ("value must be".into(), ""),
            Measure::Bytes => ("string length must be".into(), ""),
            Measure::Characters => ("UTF-8 character count must be".into(), ""),
            Measure::Elements => (format!("{} must contain", self.family.word().to_ascii_lowercase()), " elements"),
        };
        let limits = match [&self.least, &self.most].map(|limit| Some(text::of_value(&self.ty, limit.as_ref()?))) {
            [Some(least), Some(most)] if unit.is_empty() => format!("between {least} and {most}"),
            [least, most] => {
                let parts = [least.map(|n| format!("at least {n}{unit}")), most.map(|n| format!("at most {n}{unit}"))];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
            }
        };
        format!("{subject} {limits}")
    }
}

struct Among {
    ty: AttrType,
    listed: Vec<Raw>,
    /// What stands for further values, which are opaque.
    missing: Option<Missing>,
    is_wanted: bool,
    ignores_case: bool,
}

fn among(family: Family, name: &str) -> Maker {
    let (is_wanted, ignores_case) = (!name.starts_with("None"), name.ends_with("CaseInsensitive"));
    Box::new(move |go, arguments| {
        let mut rule =
            Among { ty: types::unfilled(family), listed: Vec::new(), missing: None, is_wanted, ignores_case };
        for argument in arguments {
            match argument.as_opaque() {
                Some(opaque) => rule.missing = Some(Session::of(go)?.missing(opaque)),
                None => rule.listed.push(construct::primitive(go, family, argument)?.raw),
            }
        }
        Ok(Box::new(rule))
    })
}

impl Rule for Among {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let folded = |value| Raw::as_str(value).unwrap_or_default().chars().map(unicode::fold);
        let is_same =
            |listed| if self.ignores_case { folded(listed).eq(folded(asked.config)) } else { listed == asked.config };
        match (self.listed.iter().any(is_same), &self.missing) {
            _ if !asked.config.is_present() => {}
            (false, Some(missing)) => drop(effects.missing.get_or_insert(missing.clone())),
            (is_listed, _) if is_listed == self.is_wanted => {}
            _ => refuse_value(
                asked,
                effects,
                report::MATCH,
                &self.description(),
                &text::of_value(&self.ty, asked.config),
            ),
        }
    }

    fn description(&self) -> String {
        let shown = |value: &Raw| quote(value.as_str().unwrap_or(&text::of_value(&self.ty, value)));
        let listed = self.listed.iter().map(shown).collect::<Vec<_>>().join(" ");
        match self.ty.base() {
            Base::Bool => format!("Value must be {listed}"),
            _ => format!("value must be {} of: [{listed}]", if self.is_wanted { "one" } else { "none" }),
        }
    }
}

struct Matches {
    regexp: Rc<Regexp>,
    message: String,
}

impl Rule for Matches {
    fn example(&self) -> Option<String> {
        self.regexp.pattern().example()
    }

    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        /// About a second of matching.
        const MAX_COST: usize = 200_000_000;
        let (Some(text), pattern) = (asked.config.as_str(), self.regexp.pattern()) else { return };
        let verdict = match pattern.cost(text) {
            ..MAX_COST => pattern.is_match(text).map_err(|error| error.to_string()),
            _ => Err("so long a match of a regular expression".into()),
        };
        match verdict {
            Ok(true) => {}
            Ok(false) => refuse_value(asked, effects, report::MATCH, &self.description(), text),
            Err(what) => drop(effects.missing.get_or_insert(Missing { name: what.into(), span: None })),
        }
    }

    fn description(&self) -> String {
        match &*self.message {
            "" => format!("value must match regular expression '{}'", self.regexp.pattern().source()),
            message => message.into(),
        }
    }
}

/// The validator that the timeouts module puts on each of its attributes.
pub fn duration() -> Value {
    stock("TimeDuration".into(), None, Box::new(Duration))
}

struct Duration;

impl Rule for Duration {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if let Some(text) = asked.config.as_str().filter(|text| time::parse_duration(text).is_err()) {
            refuse_value(asked, effects, "Invalid Attribute Value Time Duration", &self.description(), &quote(text));
        }
    }

    fn description(&self) -> String {
        "value must be a duration, such as \"90s\" or \"1h30m\"".into()
    }
}
