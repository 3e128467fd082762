//! The panels that show a plan.

mod map;
mod marks;
mod outputs;
mod path_panel;
mod step_card;
mod step_list;
mod tree;
mod verdict;
mod welcome;

pub use map::PropagationMap;
pub use marks::{cell, source_link};
pub use outputs::{Outputs, plan_line, plan_lines};
pub use path_panel::PathPanel;
pub use step_card::StepCard;
pub use step_list::StepList;
pub use tree::ValueTree;
pub use verdict::VerdictBar;
pub use welcome::Welcome;
