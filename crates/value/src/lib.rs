//! Terraform's types and values.
//!
//! A [`Value`] is immutable and cheap to clone. At any depth it is known, null, unknown, or *not simulated*: the result
//! of code that could not be run. There are three ways to compare two values, because Terraform and the framework
//! disagree:
//!
//! | | Unknowns | Numbers |
//! |---|---|---|
//! | `==`, the framework's | equal each other | exactly |
//! | [`Value::raw_equals`], Terraform's structural test | equal each other | by shortest decimal text |
//! | [`Value::equals`], the language's `==` | may make the answer unknown | by shortest decimal text |

mod compare;
pub mod convert;
mod display;
mod index;
pub mod json;
mod marks;
mod number;
mod path;
mod range;
mod set;
mod types;
mod unicode;
mod unknown;
mod value;

pub use display::quote;
pub use marks::Marks;
pub use number::{Number, NumberError};
pub use path::{Key, Path};
pub use types::{ObjectType, Type};
pub use unicode::{decompose, normalize};
pub use unknown::{Bound, Hop, NotSimulated, Origin, Refinement, Unknown};
pub use value::{Items, Kind, Value};

/// Text that is cheap to clone. Short text needs no allocation.
pub type Str = ecow::EcoString;

/// How deep a value or a type may nest.
pub const MAX_DEPTH: usize = 256;
/// How many values one scenario may hold.
pub const MAX_VALUES: usize = if cfg!(fuzzing) { 20_000 } else { 5_000_000 };
