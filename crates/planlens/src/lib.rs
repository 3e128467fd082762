//! A scenario goes in, and a report comes out.

pub mod import;
mod inserted;
pub mod insight;
mod lifecycle;
pub mod output;
mod redact;
mod report;
mod repository;
mod scenario;
mod state;
pub mod view;

pub use lifecycle::plausible;
pub use report::{Applied, OutputChange, Plan, Report, ResourceChange, Status};
pub use repository::Repository;
pub use scenario::{Options, run};
pub use state::{State, StoredInstance};

/// The release of Terraform whose behaviour is simulated.
pub const TERRAFORM_VERSION: &str = "1.15.5";

/// The path of the framework's Go module.
const FRAMEWORK: &str = "github.com/hashicorp/terraform-plugin-framework";
