//! What a maintainer would answer: the cause, whose it is, and the fix.
//!
//! All of it comes from the trace and from running the scenario again.

mod edits;
mod findings;
mod fixes;
mod history;
mod markdown;
mod outcome;
mod pairing;
mod rewrite;
mod versions;
mod why;

pub use edits::{TriedEdit, try_edits};
pub(crate) use findings::findings;
pub use findings::{Finding, Symptom};
pub use fixes::{Baseline, Fix, Prover, diff};
pub(crate) use history::beneath;
pub use markdown::markdown;
pub use outcome::Summary;
pub(crate) use outcome::count_unknowns;
pub use pairing::{PairedElement, pairing};
pub(crate) use rewrite::{late_name, make_unknown};
pub use versions::{Divergence, VersionGroup, compare_versions};
pub use why::{Link, Why, explain, why};
