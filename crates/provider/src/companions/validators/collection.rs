//! Validators of a collection's elements, and of a block's presence.

use planlens_engine::hooks::{Effects, ValidatorRequest};
use planlens_engine::{AttrType, Base};
use planlens_value::Key;
use rustc_hash::FxHashMap;

use super::combination::Parts;
use super::report::{self, path_text, refuse};
use super::{Maker, Rule};
use crate::framework::{Family, Raw};

pub(super) fn maker(family: Family, name: &str) -> Option<Maker> {
    Some(match (name, family) {
        ("IsRequired", Family::List | Family::Set | Family::Object) => Box::new(|_, _| Ok(Box::new(Required))),
        _ if !family.is_collection() => return None,
        ("NoNullValues", _) => Box::new(move |_, _| Ok(Box::new(NoNulls(family)))),
        ("UniqueValues", Family::List) => Box::new(|_, _| Ok(Box::new(Unique))),
        ("KeysAre", Family::Map) => Box::new(|go, parts| Ok(Box::new(Keys(Parts::read(go, parts)?)))),
        _ => {
            let (element, "sAre") = Family::split(name.strip_prefix("Value")?)? else { return None };
            Box::new(move |go, parts| Ok(Box::new(Elements(element, Parts::read(go, parts)?))))
        }
    })
}

struct Required;

impl Rule for Required {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if asked.config.is_null() {
            let detail = format!("Block {} {}", path_text(asked, asked.path), self.description());
            refuse(asked, effects, report::BLOCK, detail);
        }
    }

    fn description(&self) -> String {
        "must have a configuration value as the provider has marked it as required".into()
    }
}

struct NoNulls(Family);

impl Rule for NoNulls {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if asked.config.elements().iter().any(|element| report::is_simulated(element, effects) && element.is_null()) {
            let detail = format!("Attribute {} must hold no null.", path_text(asked, asked.path));
            refuse(asked, effects, &format!("Null {} Value", self.0.word()), detail);
        }
    }

    fn description(&self) -> String {
        format!("All values in the {} must be configured", self.0.word().to_ascii_lowercase())
    }
}

struct Unique;

impl Rule for Unique {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        if !report::is_wholly_simulated(asked.config, effects) {
            return;
        }
        // Each value's first position, until its repeat has been reported.
        let mut firsts = FxHashMap::default();
        for (position, element) in asked.config.elements().iter().enumerate().filter(|(_, it)| !it.is_unknown()) {
            if let Some(first) = firsts.entry(element).or_insert(Some(position)).take_if(|first| *first != position) {
                let path = path_text(asked, asked.path);
                let detail =
                    format!("Attribute {path} must have unique elements, but {first} and {position} are equal.");
                refuse(asked, effects, "Duplicate List Value", detail);
            }
        }
    }

    fn description(&self) -> String {
        "all values must be unique".into()
    }
}

struct Keys(Parts);

impl Rule for Keys {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let ty = AttrType::from(Base::String);
        for key in asked.config.names() {
            let (path, config) = (asked.path.child(Key::Entry(key.clone())), Raw::string(key.clone()));
            self.0.check_all(&ValidatorRequest { path: &path, ty: &ty, config: &config, ..*asked }, effects);
        }
    }

    fn description(&self) -> String {
        self.0.describe("key must satisfy all validations")
    }

    fn parts(&self) -> Option<&Parts> {
        Some(&self.0)
    }
}

struct Elements(Family, Parts);

impl Rule for Elements {
    fn check(&self, asked: &ValidatorRequest, effects: &mut Effects) {
        let Some(ty) = asked.ty.child_at(0).filter(|_| asked.config.is_present()) else { return };
        if Family::of(ty) != self.0 {
            let (path, actual, wanted) = (path_text(asked, asked.path), ty.base().name(), self.0.word());
            let detail = format!("The provider validates the elements of {path} as {wanted}, but they are {actual}.");
            return refuse(asked, effects, "Invalid Validator for Element Type", detail);
        }
        for (key, element) in asked.config.children() {
            let config = ty.custom().map_or_else(|| element.clone(), |custom| custom.to_base(element, effects));
            self.1
                .check_all(&ValidatorRequest { path: &asked.path.child(key), ty, config: &config, ..*asked }, effects);
        }
    }

    fn description(&self) -> String {
        self.1.describe("element value must satisfy all validations")
    }

    fn parts(&self) -> Option<&Parts> {
        Some(&self.1)
    }
}
