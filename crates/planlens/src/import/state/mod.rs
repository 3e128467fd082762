//! Prior state, in each form that people have it in.

mod private;
mod read;
mod sensitive;
mod write;

pub use read::{StateInput, read_state};
pub use write::write_state;

pub(super) use read::printout_problem;
