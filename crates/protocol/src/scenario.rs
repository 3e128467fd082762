//! What a visitor types and selects. Links, drafts and saved files store these, so their form is stable.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Texts by file name.
pub type Files = BTreeMap<String, String>;

pub const MAX_FILE_BYTES: usize = 32 << 20;
/// Of a scenario with its provider's source.
pub const MAX_TOTAL_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub files: Files,
    /// Such as `1.19.0`. Without one, the version in `go.mod`, else the newest.
    #[serde(default)]
    pub framework: Option<String>,
}

impl Scenario {
    /// Whether some file in this role is not blank.
    pub fn has(&self, role: Role) -> bool {
        self.files.iter().any(|(name, text)| Role::of(name) == role && !text.trim().is_empty())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// An id in the trace. Without one, the worker picks the most telling step.
    pub step: Option<u32>,
    /// Such as `status.version`, within the step's resource.
    pub path: Option<String>,
}

/// What a link or a saved file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shared {
    pub scenario: Scenario,
    #[serde(default)]
    pub selection: Selection,
}

/// The part that a file plays in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Provider,
    Config,
    State,
    Applied,
}

impl Role {
    pub const ALL: [Role; 4] = [Role::Provider, Role::Config, Role::State, Role::Applied];

    pub fn of(file: &str) -> Role {
        match file.rsplit('.').next() {
            Some("go" | "mod") => Role::Provider,
            Some("tfstate") => Role::State,
            _ if file == Role::Applied.usual_file() => Role::Applied,
            _ => Role::Config,
        }
    }

    pub fn usual_file(self) -> &'static str {
        match self {
            Role::Provider => "provider.go",
            Role::Config => "main.tf",
            Role::State => "terraform.tfstate",
            Role::Applied => "applied.json",
        }
    }
}

/// Lines and columns count from 1. Columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub at: Position,
}

/// The end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub file: String,
    pub start: Position,
    pub end: Position,
}
