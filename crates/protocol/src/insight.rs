//! Causes, faults and fixes. In every sentence, code stands between backticks.

use serde::{Deserialize, Serialize};

use crate::{Files, Range};

/// A fault that the trace shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// Such as "Needless unknown".
    pub title: String,
    pub address: String,
    pub path: String,
    /// Whose doing it is, such as "the framework".
    pub party: String,
    pub explanation: Sentence,
}

/// A sentence, with the step and the source that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sentence {
    pub text: String,
    pub step: Option<u32>,
    pub range: Option<Range>,
}

/// Why the selected path and its resource end up as they do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    /// How the path came out of the apply, if the selected step is of that.
    pub applied: Option<Chain>,
    pub path: Option<Chain>,
    pub pairing: Option<Pairing>,
    pub action: Option<Chain>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    pub headline: String,
    /// Each is the cause of the one before it.
    pub causes: Vec<Sentence>,
    /// What else bears on the path, such as a modifier that was never called.
    pub besides: Vec<Sentence>,
}

/// Which config and state elements were taken to be each planned element of a list or set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub path: String,
    /// A few of them: the selected one, the mismatched ones, and then the first.
    pub elements: Vec<Paired>,
    pub total: u32,
    pub mismatched: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paired {
    pub position: u32,
    pub planned: String,
    pub by_terraform: Partners,
    /// Absent if the framework has no modifier to hand them to.
    pub by_framework: Option<Partners>,
    pub is_mismatched: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partners {
    pub config: Option<String>,
    pub state: Option<String>,
}

/// Work that runs a scenario many times, and gives its results one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Study {
    Fixes,
    Edits,
    Versions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Studied {
    Fixes(Finding, Vec<Fix>),
    Edit(TriedEdit),
    Versions(VersionGroup),
}

/// A change that re-runs have proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    pub assumes: Option<String>,
    /// The new text of each file that changes.
    pub files: Files,
    /// The hunks of a unified diff, for each of those files.
    pub diffs: Files,
    /// The release to move to.
    pub framework: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TriedEdit {
    pub address: String,
    pub path: String,
    /// Such as "drop the first element".
    pub edit: String,
    pub ending: Ending,
}

/// Releases of the framework that give the same result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionGroup {
    /// Oldest first.
    pub releases: Vec<String>,
    /// Such as "1.4.0 to 1.14.0".
    pub title: String,
    pub ending: Ending,
    pub plan_text: String,
    pub divergence: Option<Divergence>,
}

/// The first step at which a group's oldest release differs from the release before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divergence {
    pub step: Option<u32>,
    pub older: String,
    pub newer: String,
    /// What the release changed.
    pub changes: Vec<String>,
}

/// How a run ended, in a few words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub grade: Grade,
    /// Such as "update, 2 unknown".
    pub plan: String,
    /// Such as "applies and settles". Empty without an apply.
    pub afterwards: String,
    /// The titles of its findings and errors.
    pub troubles: Vec<String>,
}

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    Fault,
    NotSimulated,
    /// The plan ends in an error that is no fault of the provider's, as when a validator does its job.
    Refused,
    Sound,
}
