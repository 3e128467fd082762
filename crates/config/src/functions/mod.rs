//! Terraform's built-in functions. No message quotes an argument, which may be secret.

mod builtin;
mod collections;
mod conversions;
mod csv;
mod decimal;
mod encoding;
mod environment;
mod format;
mod mappings;
mod network;
mod numbers;
mod patterns;
mod sequences;
mod sets;
mod strings;
mod time;
mod yaml;

use planlens_value::{Marks, NumberError, Str, Type, Value, normalize};

pub use builtin::Builtin;
pub use strings::starting_with;

use crate::limits::Limit;

const TABLES: [&[Builtin]; 13] = [
    collections::TABLE,
    conversions::TABLE,
    encoding::TABLE,
    environment::TABLE,
    format::TABLE,
    mappings::TABLE,
    network::TABLE,
    numbers::TABLE,
    patterns::TABLE,
    sequences::TABLE,
    sets::TABLE,
    strings::TABLE,
    time::TABLE,
];

pub fn find(name: &str) -> Option<&'static Builtin> {
    TABLES.into_iter().flatten().find(|builtin| builtin.name == name)
}

pub fn names() -> Vec<Str> {
    TABLES.into_iter().flatten().map(|builtin| builtin.name.into()).collect()
}

type Outcome = Result<Value, Failure>;

pub enum Failure {
    /// Blames the argument at a position. Terraform gives this another title than [`Failure::Call`].
    Argument(usize, String),
    Call(String),
    Limit(Limit),
    /// With the type and the marks that the result would have.
    NotSimulated(Type, Marks),
}

impl Failure {
    pub fn null(position: usize) -> Self {
        Self::argument(position, "it must not be null")
    }

    fn argument(position: usize, text: &str) -> Self {
        Self::Argument(position, text.to_owned())
    }

    fn call(text: &str) -> Self {
        Self::Call(text.to_owned())
    }

    fn not_simulated(ty: Type) -> Self {
        Self::NotSimulated(ty, Marks::NONE)
    }

    fn blaming(self, position: usize) -> Self {
        if let Self::Call(text) = self { Self::Argument(position, text) } else { self }
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<NumberError> for Failure {
    fn from(error: NumberError) -> Self {
        if error == NumberError::OutOfRange { Self::Limit(Limit::Exponent) } else { Self::Call(error.to_string()) }
    }
}

/// Reads arguments whose types have been checked.
trait Argument {
    fn text(&self) -> &str;
    fn whole(&self) -> Result<i64, Failure>;
}

impl Argument for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn whole(&self) -> Result<i64, Failure> {
        self.as_number().and_then(|number| number.as_i64()).ok_or_else(|| Failure::call("a whole number is required"))
    }
}

fn string(text: &str) -> Value {
    Value::string(normalize(text))
}

fn strings<'a>(texts: impl Iterator<Item = &'a str>) -> Value {
    Value::list(Type::String, texts.map(string).collect())
}

/// The caller gives it the origin of the arguments' unknowns.
fn unknown(ty: Type) -> Outcome {
    Ok(Value::unknown(ty))
}

fn is_indexed(value: &Value) -> bool {
    matches!(value.type_ref(), Type::List(_) | Type::Tuple(_))
}

fn element_type(collection: &Value) -> Type {
    collection.type_ref().element().cloned().unwrap_or(Type::Dynamic)
}
