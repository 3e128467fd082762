//! What the framework makes of a raw value once it gives it a type.

use planlens_value::{Kind, Number, Path, Type, Value};

use super::{AttrType, Base};
use crate::hooks::Effects;
use crate::{Diagnostic, Severity};

impl AttrType {
    /// `IsNull`. A dynamic value that holds a typed null is not null itself.
    pub fn reads_as_null(&self, value: &Value) -> bool {
        value.is_null() && (!self.is_dynamic() || *value.type_ref() == Type::Dynamic)
    }

    /// `Equal`, as a custom type defines it. `None` is not simulated.
    pub fn equal(&self, a: &Value, b: &Value, effects: &mut Effects) -> Option<bool> {
        match self.custom() {
            Some(custom) => custom.equal(a, b, effects),
            None => self.children_equal(a, b, effects),
        }
    }

    /// `Equal` of the base type, which still asks the custom types within it. `None` is not simulated.
    pub fn children_equal(&self, a: &Value, b: &Value, effects: &mut Effects) -> Option<bool> {
        if a.is_not_simulated() || b.is_not_simulated() {
            return None;
        }
        let simulated = !a.has_not_simulated() && !b.has_not_simulated();
        if simulated && !self.base().any_child(Self::has_custom) || !a.is_present() || !b.is_present() {
            return Some(a == b);
        }
        if a.elements().len() != b.elements().len() || a.names() != b.names() {
            return Some(false);
        }
        let mut undecided = false;
        for (position, element) in a.elements().iter().enumerate() {
            let ty = self.child_at(position).unwrap_or(self);
            let same_place = std::iter::once(&b.elements()[position]);
            let others = same_place.chain(if a.is_set() { b.elements() } else { &[] });
            let mut answers = others.map(|other| ty.equal(element, other, effects));
            match answers.find(|answer| *answer != Some(false)) {
                None => return Some(false),
                Some(answer) => undecided |= answer.is_none(),
            }
        }
        (!undecided).then_some(true)
    }

    /// Why `ValueFromTerraform` would refuse this value: a number that does not fit its Go type.
    pub fn conversion_error(&self, value: &Value) -> Option<String> {
        if !self.has_checks() || !self.has_int32() && !value.has_fine_detail() {
            return None;
        }
        match value.as_number() {
            Some(number) => self.base().misfit(number),
            None => {
                value.elements().iter().enumerate().find_map(|(at, child)| self.child_at(at)?.conversion_error(child))
            }
        }
    }

    /// Whether [`AttrType::check`] could refuse a value that has no conversion error.
    pub fn has_own_check(&self) -> bool {
        match self.base() {
            _ if self.custom().is_some() => true,
            Base::Set(_) => true,
            Base::List(element) | Base::Map(element) => element.has_own_check(),
            _ => false,
        }
    }

    /// The type's own validation, which the framework runs whenever it reads or writes a value at a path.
    pub fn check(&self, value: &Value, path: &Path, effects: &mut Effects) {
        self.check_as(false, value, path, effects);
    }

    fn check_as(&self, is_element: bool, value: &Value, path: &Path, effects: &mut Effects) {
        if !self.has_checks() || self.custom().is_some_and(|it| it.validate(value, path, is_element, effects)) {
            return;
        }
        let mut report = |summary: String, detail: String| {
            effects.diagnostics.push(Diagnostic::new(Severity::Error, summary, detail).about(path));
        };
        match value.kind() {
            Kind::Number(number) => {
                if let Some(problem) = self.base().misfit(number) {
                    report(format!("{} Type Validation Error", self.base().name()), problem);
                }
            }
            Kind::Set(items) => {
                for (position, element) in value.elements().iter().enumerate().filter(|(_, e)| e.is_wholly_known()) {
                    let equal = |other: &usize| value.elements()[*other] == *element;
                    // Equal elements make equal diagnostics, of which the framework keeps one.
                    if items.candidates(element).filter(equal).nth(1) == Some(position) {
                        report(
                            "Duplicate Set Element".into(),
                            format!("Element {position} of {path} repeats an earlier one."),
                        );
                    }
                }
            }
            _ => {}
        }
        // Only collections pass validation on to their elements, and an object element has none to run.
        let (Base::List(element) | Base::Set(element) | Base::Map(element)) = self.base() else { return };
        if element.custom().is_some() || !matches!(element.base(), Base::Object(_)) {
            for (key, child) in value.children().filter(|(_, child)| child.is_wholly_known()) {
                element.check_as(true, child, &path.child(key), effects);
            }
        }
    }
}

impl Base {
    /// Why a number does not fit this type. The number is not quoted, since it could be secret.
    pub fn misfit(&self, number: &Number) -> Option<String> {
        let vanishes = |near: f64| near.is_infinite() || near == 0.0 && number.as_i64() != Some(0);
        let (fits, bits, kind) = match self {
            Self::Int32 | Self::Int64 if !number.is_integer() => {
                return Some("The number is not an integer.".into());
            }
            Self::Int32 => (number.as_i64().is_some_and(|value| i32::try_from(value).is_ok()), 32, "integer"),
            Self::Int64 => (number.as_i64().is_some(), 64, "integer"),
            Self::Float32 => (!vanishes(f64::from(number.to_f64() as f32)), 32, "floating point number"),
            Self::Float64 => (!vanishes(number.to_f64()), 64, "floating point number"),
            _ => return None,
        };
        (!fits).then(|| format!("The number does not fit a {bits}-bit {kind}."))
    }
}
