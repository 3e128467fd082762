//! Validators that are made of others.

use std::any::Any;
use std::rc::Rc;

use planlens_engine::hooks::{Effects, Validator, ValidatorRequest};
use planlens_engine::{Diagnostic, Fault, Severity, has_error};
use planlens_go::{Go, Limit, Result, Value};

use super::{Maker, Rule, Stock};
use crate::hooks;

/// Go can nest and repeat validators without end, and no budget counts their native calls.
const MAX_WEIGHT: usize = 100_000;

/// Validators, and a weight that grows with their number and doubles with each level of nesting.
pub struct Parts(Vec<Rc<dyn Validator>>, usize);

impl Parts {
    pub fn read(go: &mut Go, validators: &[Value]) -> Result<Self> {
        let parts: Vec<_> =
            validators.iter().map(|validator| hooks::validator(go, validator, None)).collect::<Result<_>>()?;
        let inner = |part: &Rc<dyn Validator>| Some((&**part as &dyn Any).downcast_ref::<Stock>()?.rule.parts()?.1);
        let weight = parts.iter().fold(0_usize, |sum, part| sum.saturating_add(1 + 2 * inner(part).unwrap_or(0)));
        if weight > MAX_WEIGHT { Err(Limit::Depth.into()) } else { Ok(Self(parts, weight)) }
    }

    pub fn check_all(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        self.0.iter().for_each(|part| part.validate(asked, effects));
    }

    pub fn describe(&self, lead: &str) -> String {
        format!("{lead}: {}", self.0.iter().map(|part| part.description()).collect::<Vec<_>>().join(" + "))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    All,
    Any,
    AnyWithAllWarnings,
}

struct Combination(Need, Parts);

pub(super) fn maker(name: &str) -> Option<Maker> {
    let need = match name {
        "All" => Need::All,
        "Any" => Need::Any,
        "AnyWithAllWarnings" => Need::AnyWithAllWarnings,
        _ => return None,
    };
    Some(Box::new(move |go, parts| Ok(Box::new(Combination(need, Parts::read(go, parts)?)))))
}

impl Rule for Combination {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let Self(need, parts) = self;
        if *need == Need::All {
            return parts.check_all(asked, effects);
        }
        let (earlier, missing) = (std::mem::take(&mut effects.diagnostics), effects.missing.take());
        let (mut found, mut undecided, mut passed) = (Vec::new(), None, false);
        for part in &parts.0 {
            part.validate(asked, effects);
            let (own, gap) = (std::mem::take(&mut effects.diagnostics), effects.missing.take());
            if own.iter().any(ends_the_run) {
                (found, passed, undecided) = (own, false, None);
                break;
            }
            passed |= gap.is_none() && !has_error(&own);
            undecided = undecided.or(gap);
            if passed && *need == Need::Any {
                found = own;
                break;
            }
            found.extend(own);
        }
        found.retain(|diagnostic| !diagnostic.is_error() || !passed && undecided.is_none());
        effects.diagnostics = [earlier, found].concat();
        effects.missing = missing.or(undecided.filter(|_| !passed));
    }

    fn description(&self) -> String {
        let how_many = if self.0 == Need::All { "all" } else { "at least one" };
        self.1.describe(&format!("Value must satisfy {how_many} of the validations"))
    }

    fn parts(&self) -> Option<&Parts> {
        Some(&self.1)
    }
}

/// A crash, or Go that cannot be run to its end, is no verdict that another part could overrule.
fn ends_the_run(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Unusable || diagnostic.fault == Some(Fault::GoPanic)
}
