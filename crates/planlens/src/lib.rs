//! A scenario goes in, and a report comes out.

pub mod import;
mod lifecycle;
pub mod output;
mod redact;
mod report;
mod state;
pub mod view;

pub use lifecycle::{Options, plausible, run};
pub use report::{Applied, OutputChange, Plan, Report, ResourceChange, Status};
pub use state::{State, StoredInstance};

/// The release of Terraform whose behaviour is simulated.
pub const TERRAFORM_VERSION: &str = "1.15.5";
