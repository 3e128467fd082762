//! Formats and rules of Go's standard library, in plain Rust. Terraform's functions, the framework's companion
//! modules and the Go interpreter all rely on them.

pub mod ip;
pub mod json;
pub mod math;
pub mod regexp;
pub mod time;
pub mod unicode;
