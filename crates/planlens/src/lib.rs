//! A scenario goes in, and a report comes out.

pub mod import;
pub mod output;
mod report;
mod state;

pub use report::{Applied, OutputChange, Plan, Report, ResourceChange, Status};
pub use state::{State, StoredInstance};

/// The release of Terraform whose behaviour is simulated.
pub const TERRAFORM_VERSION: &str = "1.15.5";
