//! Terraform's automatic conversions between types, and the search for one type that several can take.

mod types;
mod values;

use std::fmt;

pub use types::unify;

use crate::{Key, Path, Type, Value};

/// Marks, and the origins of unknowns, are kept. Attributes that an object type does not name are dropped.
pub fn convert(value: &Value, to: &Type) -> Result<Value, ConvertError> {
    convert_with(value, to, &Optional::NONE)
}

/// Like [`convert`], for a type in which some attributes may be left out.
pub fn convert_with(value: &Value, to: &Type, optional: &Optional) -> Result<Value, ConvertError> {
    values::convert(value, to, optional)
}

/// Which attributes of a type may be left out. It has the shape of the type, as far down as there are any.
#[derive(Clone, Debug, Default)]
pub struct Optional {
    /// Whether this attribute may be absent from its object.
    pub may_be_absent: bool,
    /// What takes the place of an absent or null attribute. It already has the attribute's type.
    pub default: Option<Value>,
    /// For a collection's element, a tuple's elements, or an object's attributes in order of name.
    pub within: Vec<Optional>,
}

impl Optional {
    pub const NONE: Self = Self { may_be_absent: false, default: None, within: Vec::new() };

    fn child(&self, position: usize) -> &Self {
        const NONE: &Optional = &Optional::NONE;
        self.within.get(position).unwrap_or(NONE)
    }

    fn has_defaults(&self) -> bool {
        self.within.iter().any(|child| child.default.is_some() || child.has_defaults())
    }
}

/// It never holds a value, nor a key from within a marked one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConvertError {
    /// From the value at fault outwards.
    keys: Vec<Key>,
    problem: String,
}

impl ConvertError {
    pub fn path(&self) -> Path {
        self.keys.iter().rev().cloned().collect()
    }

    fn new(problem: impl Into<String>) -> Self {
        Self { keys: Vec::new(), problem: problem.into() }
    }

    fn mismatch(from: &Type, to: &Type) -> Self {
        Self::new(format!("{to} required, but have {from}"))
    }

    fn inside(mut self, parent: &Value, position: usize) -> Self {
        if !parent.marks().is_empty() {
            self.keys.clear();
        } else if parent.is_set() {
            self.keys.push(Key::Index(position));
        } else {
            self.keys.push(parent.key_at(position));
        }
        self
    }
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.keys.is_empty() {
            true => f.write_str(&self.problem),
            false => write!(f, "at {}, {}", self.path(), self.problem),
        }
    }
}

impl std::error::Error for ConvertError {}
