//! The messages between the page and the worker.
//!
//! The worker keeps the trace. The page describes what it has in view with a [`Query`] and gets a [`Frame`] that
//! holds just those rows. Every [`Request`] gets exactly one [`Reply`], in order.

mod frame;
mod insight;
mod query;
mod scenario;
mod summary;
pub mod wire;

use serde::{Deserialize, Serialize};

pub use frame::*;
pub use insight::*;
pub use query::*;
pub use scenario::*;
pub use summary::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Plans the scenario, if there is one, and answers with [`Reply::Shown`]. A `fresh` scenario is no edit of the
    /// last one, so nothing of that one's result carries over.
    Show { scenario: Option<Scenario>, fresh: bool, query: Box<Query> },
    /// Answers with [`Reply::Hover`]: the values that the source at this place stands for, at this step.
    Hover { place: Place, step: u32, revealed: bool },
    /// Answers with [`Reply::Edited`] or [`Reply::Refused`].
    Edit { scenario: Scenario, edit: Edit },
    /// Keeps a provider's repository for later plans, and answers with [`Reply::Resources`].
    LoadProvider(Files),
    /// Answers with [`Reply::Redacted`].
    Redact(Shared),
    /// Answers with [`Reply::Why`], about the plan last shown.
    Why { selection: Selection, revealed: bool },
    /// Answers with [`Reply::Begun`] or [`Reply::Refused`].
    Begin(Study, Scenario),
    /// Answers with [`Reply::Studied`]: the next result of the study last begun.
    Continue,
    /// Answers with [`Reply::Tried`]: the scenario behind one of that study's tried edits, counted from 0.
    OpenTried(u32),
    /// Answers with [`Reply::Markdown`]: a report for a bug tracker. It quotes the files, so redact them first.
    Markdown(Scenario),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// The summary comes only when it may have changed.
    Shown {
        summary: Option<Box<Summary>>,
        frame: Box<Frame>,
    },
    Hover(Option<Hover>),
    Edited(Edited),
    /// The type names of a provider's resources.
    Resources(Vec<String>),
    Redacted(Box<Redacted>),
    Why(Option<Box<Why>>),
    /// How many results a study will give.
    Begun {
        total: u32,
    },
    Studied(Box<Studied>),
    Tried(Scenario),
    Markdown(String),
    /// Why the request could not be met, as a sentence.
    Refused(String),
    /// The worker died or hung, and has lost its trace.
    Crashed(String),
}

/// A change to a scenario's text that takes the engine's knowledge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// Fills in what the API returns and, if the checks pass, starts the next round from the new state.
    Apply,
    /// Makes one argument of the configuration unknown or null.
    SetInput { address: String, path: String, to: Input },
    /// Puts each text in the file where it belongs, going by its content.
    Import(Files),
    /// The same for pasted text, which goes to the named file unless it clearly belongs in another.
    Paste { file: String, text: String },
    /// Writes a configuration with the required arguments of a resource type, or of the only one.
    Start { resource: Option<String> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Unknown,
    Null,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edited {
    pub scenario: Scenario,
    /// After a successful apply: the same provider and configuration over the new state.
    pub next_round: Option<Scenario>,
    /// What was done, for the visitor.
    pub note: String,
    /// Resource types to choose from, when the edit needs a choice.
    pub choices: Vec<String>,
}

/// A scenario that is fit to leave the browser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redacted {
    pub shared: Shared,
    /// What stands in the files in place of each secret.
    pub placeholders: Vec<String>,
    /// What the visitor should know before sending it, as sentences.
    pub notes: Vec<String>,
}
