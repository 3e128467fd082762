//! What the page has in view.

use serde::{Deserialize, Serialize};

use crate::{Place, Selection};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub collapsed: Vec<String>,
}

/// A run of rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub start: u32,
    pub len: u32,
    /// The index of the selected item when the window was placed.
    pub selected: Option<u32>,
}

impl Default for Window {
    /// Enough to fill a screen before it has been measured.
    fn default() -> Self {
        Self { start: 0, len: 40, selected: None }
    }
}

impl Window {
    /// How far a window reaches past the view on each side, so that slow scrolling asks for little.
    pub const MARGIN: u32 = 4;

    /// If the selection has moved, so does the window, just as far as the page will scroll to show it.
    pub fn following(self, selected: Option<u32>) -> Self {
        let Some(index) = selected.filter(|_| selected != self.selected) else { return Self { selected, ..self } };
        let beside = (Self::MARGIN + 1).min(self.len.saturating_sub(1) / 2);
        let start = self.start.max((index + beside + 1).saturating_sub(self.len)).min(index.saturating_sub(beside));
        Self { start, selected, ..self }
    }

    /// The indexes that it covers in a list, moved back if the list has become too short.
    pub fn within(self, total: usize) -> std::ops::Range<usize> {
        let end = (self.start.saturating_add(self.len) as usize).min(total);
        end.saturating_sub(self.len as usize)..end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(start: u32, len: u32) -> Window {
        Window { start, len, selected: Some(0) }
    }

    #[test]
    fn a_window_past_the_end_shows_the_last_rows() {
        assert_eq!(window(2, 3).within(10), 2..5);
        assert_eq!(window(50, 3).within(10), 7..10);
        assert_eq!(window(0, 40).within(2), 0..2);
    }

    #[test]
    fn a_window_follows_only_a_selection_that_leaves_it() {
        let shown = |selected| window(100, 20).following(selected).within(1000);
        assert_eq!([Some(0), Some(110), None].map(shown), [100..120, 100..120, 100..120]);
        assert_eq!([Some(3), Some(50), Some(500)].map(shown), [0..20, 45..65, 486..506]);
        assert_eq!(window(0, 1).following(Some(7)).within(10), 7..8);
    }
}
