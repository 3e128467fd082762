//! The three equalities, and one hash that agrees with all of them. None of them looks at marks.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

use rustc_hash::FxHasher;

use crate::index::Index;
use crate::{Items, Kind, Number, Value};

/// What a structural comparison makes of numbers and of types.
#[derive(Clone, Copy)]
struct Rules {
    same_number: fn(&Number, &Number) -> bool,
    types_count: bool,
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        same(self, other, Rules { same_number: Number::eq, types_count: true })
    }
}

impl Eq for Value {}

impl Value {
    /// Terraform's structural equality.
    pub fn raw_equals(&self, other: &Value) -> bool {
        same(self, other, Rules { same_number: Number::reads_same, types_count: true })
    }

    /// The equality of raw `tftypes` values, which overlooks the type of a dynamic value: a list can equal a tuple.
    pub fn equals_ignoring_types(&self, other: &Value) -> bool {
        same(self, other, Rules { same_number: Number::eq, types_count: false })
    }

    /// The language's `==`. There is no answer when it depends on an unknown, or on what is not simulated.
    pub fn equals(&self, other: &Value) -> Option<bool> {
        match (self.kind(), other.kind()) {
            (Kind::NotSimulated(_), _) | (_, Kind::NotSimulated(_)) | (Kind::Unknown(_), Kind::Unknown(_)) => None,
            (Kind::Unknown(_), _) => (!self.could_become(other)).then_some(false),
            (_, Kind::Unknown(_)) => other.equals(self),
            (Kind::Null(_), _) | (_, Kind::Null(_)) => Some(self.is_null() && other.is_null()),
            _ if self.has_open_type() || other.has_open_type() => {
                let (a, b) = (self.type_ref(), other.type_ref());
                (!a.conforms_to(b) && !b.conforms_to(a)).then_some(false)
            }
            _ if self.is_wholly_known() && other.is_wholly_known() => Some(self.raw_equals(other)),
            _ if self.type_ref() != other.type_ref() => Some(false),
            (Kind::Set(_), _) => {
                let undecided = |set: &Value| set.has_not_simulated() || set.elements().iter().any(Value::is_unknown);
                (!undecided(self) && !undecided(other)).then_some(false)
            }
            _ if self.names() != other.names() || self.elements().len() != other.elements().len() => Some(false),
            _ => {
                let mut answers = self.elements().iter().zip(other.elements()).map(|(a, b)| a.equals(b));
                answers.find(|answer| *answer != Some(true)).unwrap_or(Some(true))
            }
        }
    }

    /// Holds nothing that is unknown or not simulated.
    pub fn is_wholly_known(&self) -> bool {
        !self.has_unknown() && !self.has_not_simulated()
    }

    /// Whether both are one value in memory, or equal without children. Cheap, and never true of different values.
    pub fn is(&self, other: &Value) -> bool {
        match (self.items(), other.items()) {
            (Some(a), Some(b)) => Rc::ptr_eq(a, b),
            (None, None) => self == other,
            _ => false,
        }
    }

    /// Whether this unknown could turn out to be that known or null value.
    pub fn could_become(&self, value: &Value) -> bool {
        (value.is_null() || value.type_ref().conforms_to(self.type_ref()))
            && self.refinement().is_none_or(|refinement| refinement.admits(value))
    }

    fn has_open_type(&self) -> bool {
        !self.is_wholly_known()
            && self.type_ref().has_dynamic()
            && (!self.is_present() || self.elements().iter().any(Self::has_open_type))
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        match self.kind() {
            Kind::Null(_) | Kind::Unknown(_) | Kind::NotSimulated(_) => discriminant(self.kind()).hash(&mut hasher),
            Kind::Bool(value) => (2 + u8::from(*value)).hash(&mut hasher),
            Kind::Number(number) => number.hash(&mut hasher),
            Kind::String(text) => text.as_str().hash(&mut hasher),
            Kind::Set(items) => {
                let unordered = || items.values.iter().map(Self::fingerprint).fold(1, u64::wrapping_add);
                items.hash.get_or_init(unordered).hash(&mut hasher);
            }
            Kind::List(items) | Kind::Tuple(items) | Kind::Map(items) | Kind::Object(items) => {
                return *items.hash.get_or_init(|| {
                    if matches!(self.kind(), Kind::Map(_)) {
                        self.names().hash(&mut hasher);
                    }
                    items.values.hash(&mut hasher);
                    hasher.finish()
                });
            }
        }
        hasher.finish()
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

impl Items {
    /// The positions, in order, of the elements that could equal `value` by any of the equalities.
    pub fn candidates(&self, value: &Value) -> impl Iterator<Item = usize> {
        self.index.get_or_init(|| Index::new(&self.values)).positions(value)
    }
}

fn same(a: &Value, b: &Value, rules: Rules) -> bool {
    let same_type = || !rules.types_count || a.type_ref() == b.type_ref();
    let (left, right) = match (a.kind(), b.kind()) {
        (Kind::String(a), Kind::String(b)) => return a == b,
        (Kind::Number(a), Kind::Number(b)) => return (rules.same_number)(a, b),
        (Kind::Bool(a), Kind::Bool(b)) => return a == b,
        (Kind::Null(_), Kind::Null(_))
        | (Kind::Unknown(_), Kind::Unknown(_))
        | (Kind::NotSimulated(_), Kind::NotSimulated(_)) => return same_type(),
        (Kind::List(a) | Kind::Tuple(a), Kind::List(b) | Kind::Tuple(b))
        | (Kind::Set(a), Kind::Set(b))
        | (Kind::Map(a), Kind::Map(b))
        | (Kind::Object(a), Kind::Object(b)) => (a, b),
        // Raw values without children have no path at which to differ.
        _ => return !rules.types_count && a.depth() == 1 && b.depth() == 1 && a.size() == 1 && b.size() == 1,
    };
    if Rc::ptr_eq(left, right) {
        return true;
    }
    let same_names = std::ptr::eq(a.names(), b.names()) || a.names() == b.names();
    if left.values.len() != right.values.len() || !same_names || !same_type() {
        return false;
    }
    if !a.is_set() {
        return left.values.iter().zip(&right.values).all(|(a, b)| same(a, b, rules));
    }
    // Even a raw set cannot find an element of another kind of type, be it a null.
    let kind = |set: &Value| set.elements().first().map(|element| discriminant(element.type_ref()));
    if kind(a) != kind(b) {
        return false;
    }
    // Sets that are in the same order need no lookups.
    let in_step = left.values.iter().zip(&right.values).take_while(|(a, b)| same(a, b, rules)).count();
    if in_step == left.values.len() {
        return true;
    }
    // No pair is tried twice, which would double the work at each level of nesting.
    let partner = |set: &Items, others: &Items, position: usize| {
        let value = &others.values[position];
        set.candidates(value).find(|&at| (at, position) != (in_step, in_step) && same(&set.values[at], value, rules))
    };
    let mut is_matched = vec![false; left.values.len()];
    let mut rest = in_step..left.values.len();
    rest.clone().all(|position| partner(left, right, position).inspect(|&at| is_matched[at] = true).is_some())
        && rest.all(|position| is_matched[position] || partner(right, left, position).is_some())
}
