//! What the page has in view.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Place, Selection};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub selection: Selection,
    /// Moves from the selection, in order. The frame says where they ended.
    pub seeks: Vec<Seek>,
    pub filter: Filter,
    /// Whether sensitive values are shown.
    pub revealed: bool,
    pub steps: Window,
    pub tree: Window,
    pub map_rows: Window,
    pub map_columns: Window,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seek {
    /// Forward or back among the listed steps.
    By(i32),
    /// To a position among the listed steps.
    To(u32),
    /// To a step by its id, and to its path.
    Step(u32),
    /// To a step by its id, keeping the path if the step is of the same resource.
    StepAlone(u32),
    /// To a path, keeping the step.
    Path(String),
    /// To a row of the tree, keeping the step.
    Row(u32),
    /// Down or up the tree, keeping the step.
    RowBy(i32),
    /// To the step and path that this source belongs to.
    Source(Place),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub hide_unchanged_steps: bool,
    pub hide_unchanged_paths: bool,
    /// Keeps the paths that contain this text, and their parents.
    pub search: String,
    pub collapsed: BTreeSet<String>,
}

/// A run of rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub start: u32,
    pub len: u32,
}

impl Default for Window {
    /// Enough to fill a screen before it has been measured.
    fn default() -> Self {
        Self { start: 0, len: 40 }
    }
}

impl Window {
    /// The indexes that it covers in a list, moved back if the list has become too short.
    pub fn within(self, total: usize) -> std::ops::Range<usize> {
        let end = (self.start.saturating_add(self.len) as usize).min(total);
        end.saturating_sub(self.len as usize)..end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_past_the_end_shows_the_last_rows() {
        assert_eq!(Window { start: 2, len: 3 }.within(10), 2..5);
        assert_eq!(Window { start: 50, len: 3 }.within(10), 7..10);
        assert_eq!(Window { start: 0, len: 40 }.within(2), 0..2);
    }
}
