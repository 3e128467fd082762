//! The panels that show a plan.

mod map;
mod marks;
mod outputs;
mod path_panel;
mod plan_text;
mod problems;
mod step_card;
mod step_list;
mod tree;
mod values;
mod verdict;
mod welcome;

pub use map::PropagationMap;
pub use marks::{cell, source_link};
pub use outputs::Outputs;
pub use plan_text::{plan_line, plan_lines};
pub use step_card::step_card;
pub use step_list::StepList;
pub use tree::Paths;
pub use values::values;
pub use verdict::verdict;
pub use welcome::welcome;
