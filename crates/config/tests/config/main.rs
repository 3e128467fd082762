//! What a recording from real Terraform cannot show: positions, limits, origins, edits, and what is not simulated.
#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod edits;
mod limits;
mod support;
mod syntax;
mod walks;
