//! What holds for a whole run, whichever step is selected.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Finding, Range};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    /// The input is unusable, so the plan text, the findings and the frames are those of the last usable one.
    pub stale: bool,
    pub plan_text: Rc<String>,
    /// The most serious first.
    pub findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    pub gaps: Vec<Gap>,
    /// What was assumed about the inputs.
    pub notes: Vec<String>,
    /// The framework release that was simulated.
    pub framework: String,
    /// Every release on offer, newest first.
    pub frameworks: Vec<String>,
    pub can_apply: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub tone: Tone,
    /// Such as "Update in place".
    pub headline: String,
    /// Such as "2 values unknown until apply".
    pub details: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// There is nothing to plan yet.
    #[default]
    Blank,
    NoChanges,
    Create,
    Update,
    Replace,
    Destroy,
    Failed,
    NotSimulated,
}

/// A diagnostic of Terraform, the provider or planlens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub is_error: bool,
    pub summary: String,
    pub detail: String,
    pub range: Option<Range>,
}

/// Something that could not be run and could have changed the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub name: String,
    pub range: Option<Range>,
    pub affects: Vec<String>,
    pub stub: Option<Stub>,
}

/// Go for the visitor to fill in, and the file to add it to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stub {
    pub file: String,
    pub text: String,
}
