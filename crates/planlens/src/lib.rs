//! A scenario goes in, and a report comes out.

mod report;
mod state;

pub use report::{Applied, OutputChange, Plan, Report, ResourceChange, Status};
pub use state::{State, StoredInstance};
