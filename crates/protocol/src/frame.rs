//! The rows that the page draws for one query.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Gap, Range, Selection};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub selection: Selection,
    /// Whether the selection is the visitor's. If not, the next plan picks its own.
    pub chosen: bool,
    pub step: Option<StepDetail>,
    pub path: Option<PathDetail>,
    pub steps: Rc<Page<StepListRow>>,
    pub tree: Rc<Page<TreeRow>>,
    pub map: Rc<Map>,
    /// Whether anything in this resource is masked, or would be.
    pub has_secrets: bool,
    /// The most characters that a row's name takes, with two for each level of indentation.
    pub label_length: u32,
}

/// The part of a long list that is in view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<T> {
    pub total: u32,
    pub start: u32,
    pub items: Vec<T>,
    /// The index of the selected item in the whole list.
    pub selected: Option<u32>,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { total: 0, start: 0, items: Vec::new(), selected: None }
    }
}

impl<T> Page<T> {
    /// The items with their indexes in the whole list.
    pub fn indexed(&self) -> impl Iterator<Item = (u32, &T)> {
        (self.start..).zip(&self.items)
    }

    pub fn selected_in_view(&self) -> Option<u32> {
        self.selected.filter(|&selected| self.indexed().any(|(index, _)| index == selected))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepListRow {
    /// Starts the steps of one resource in one pass.
    Resource {
        address: String,
        pass: String,
    },
    Stage(String),
    /// One of the steps under a stage's heading.
    Step(StepRow),
    /// A stage of one step, which needs no heading.
    Lone(StepRow),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepRow {
    pub id: u32,
    /// Its place among the listed steps, from 0.
    pub position: u32,
    pub outcome: Outcome,
    pub path: String,
    /// A few words, such as the modifier's name.
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Changed,
    /// It changed no value, but set off what follows, such as the marking of unknowns or a replacement.
    Decisive,
    Unchanged,
    Skipped,
    Failed,
    NotSimulated,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepDetail {
    pub row: StepRow,
    /// How many steps are listed.
    pub count: u32,
    pub address: String,
    pub pass: String,
    pub stage: String,
    /// Whose code does this stage: Terraform's, the framework's or the provider's.
    pub actor: String,
    /// What the tree's last column holds at this step.
    pub result_title: String,
    /// What it did and why. Code stands between backticks.
    pub sentence: String,
    pub cause: Option<StepRow>,
    pub source: Vec<Lit>,
    /// Where its resource's schema is written.
    pub schema: Option<Range>,
    /// What the provider's Go printed or logged.
    pub output: Vec<String>,
    pub gap: Option<Gap>,
}

/// Source that takes part in a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lit {
    pub range: Range,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The declaration that the step is about.
    Subject,
    Ran,
    /// The `return` that ended a call.
    Returned,
    /// Where the selected path is declared or set.
    Path,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathDetail {
    pub row: TreeRow,
    /// Its type and flags, such as "string" and "computed".
    pub traits: Vec<String>,
    /// Where the schema declares it, the configuration sets it and the API returns it.
    pub source: Vec<Range>,
    /// The last step so far that changed it.
    pub changed_by: Option<StepRow>,
    /// Whether [`Edit::SetInput`](crate::Edit::SetInput) applies.
    pub is_input: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathLabel {
    pub path: String,
    /// The path's last part.
    pub name: String,
    pub depth: u32,
    /// None for a leaf.
    pub expanded: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeRow {
    pub label: PathLabel,
    pub config: Side,
    pub state: Side,
    pub plan: Side,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// Present if the selected step changed it.
    pub before: Option<Cell>,
    pub now: Cell,
}

/// One value, in a few words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub kind: Kind,
    pub text: String,
    /// The parent whose null, unknown or "not simulated" this is.
    pub from_parent: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// There is no such element or resource on this side.
    #[default]
    Absent,
    Known,
    Null,
    Empty,
    Unknown,
    /// Known itself, with an unknown somewhere inside.
    HoldsUnknown,
    Sensitive,
    NotSimulated,
}

/// The tree's paths down, the steps of the selected resource across.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    pub columns: Page<MapColumn>,
    pub rows: Page<MapRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapColumn {
    pub step: StepRow,
    pub stage: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapRow {
    pub label: PathLabel,
    /// One for each column in view.
    pub cells: Vec<MapCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapCell {
    pub kind: Kind,
    pub from_parent: bool,
    /// Whether this column's step changed this path.
    pub changed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    pub title: String,
    pub values: Vec<(String, Cell)>,
}
