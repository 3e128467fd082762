//! What the page shows, and what a visitor can do to it.

use std::rc::Rc;

use planlens_protocol::{Edit, Files, Frame, Position, Query, Range, Scenario, Seek, Stub, Study, Summary, Window};
use yew::{AttrValue, Callback};

use crate::draft::Draft;

pub type Dispatch = Callback<Action>;

#[derive(Clone)]
pub enum Action {
    Open(Box<Draft>),
    /// Opens a tried edit as a draft of its own, with a notice that offers the way back.
    OpenTried {
        scenario: Scenario,
        note: String,
    },
    BackToEdits(Box<Draft>),
    Write {
        file: String,
        text: String,
    },
    /// A paste replaced a whole file, and may belong in another.
    Paste {
        file: String,
        text: String,
    },
    RemoveFile(String),
    SetFramework(String),
    AddStub(Stub),
    Edit(Edit),
    /// Swaps the scenario, with a notice that offers to undo that.
    Replace {
        scenario: Rc<Scenario>,
        note: Option<String>,
    },
    ReadFiles(Files),
    /// Goes to a round, and shows a file of it.
    Round(usize, Option<&'static str>),
    Seek(Seek),
    Scroll(Axis, Window),
    Search(String),
    Toggle(Switch),
    ToggleCollapsed(String),
    ShowSource(Range),
    PickResource(bool),
    Notify(Option<Notice>),
    Retry,
    AskWhy,
    Study(Option<Study>),
}

#[derive(Clone, Copy)]
pub enum Axis {
    Steps,
    Tree,
    MapRows,
    MapColumns,
}

#[derive(Clone, Copy)]
pub enum Switch {
    Playing,
    Revealed,
    HideUnchangedSteps,
    HideUnchangedPaths,
}

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub offer: Option<(AttrValue, Rc<Action>)>,
    /// So many done, out of so many, or out of none if that is not known.
    pub progress: Option<(u32, u32)>,
}

impl Notice {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), offer: None, progress: None }
    }

    pub fn working(text: String) -> Self {
        Self { progress: Some((0, 0)), ..Self::new(text) }
    }

    pub fn offering(self, label: &'static str, action: Action) -> Self {
        Self { offer: Some((label.into(), Rc::new(action))), ..self }
    }
}

pub struct Model {
    pub draft: Draft,
    pub query: Query,
    /// None until the engine first answers.
    pub summary: Option<Rc<Summary>>,
    pub frame: Rc<Frame>,
    /// Whether those two are still of the draft before, which stays in view so that the page does not flash.
    pub carried_over: bool,
    /// Why the worker had to be restarted.
    pub crash: Option<AttrValue>,
    pub notice: Option<Notice>,
    pub playing: bool,
    /// Source that the visitor asked to see. Each request is a new `Rc`.
    pub wanted: Same<Range>,
    /// A provider's repository. The scenario's own files lie over it.
    pub provider: Same<Files>,
    pub resources: Rc<Vec<String>>,
    pub picking_resource: bool,
    /// Each request to see why is a new `Rc`, which says whether the answer takes the focus too.
    pub asked_why: Same<bool>,
    pub study: Option<Study>,
}

impl Model {
    pub fn new(draft: Draft) -> Self {
        Self {
            query: Query { selection: draft.selection.clone(), ..Query::default() },
            draft,
            summary: None,
            frame: Rc::default(),
            carried_over: false,
            crash: None,
            notice: None,
            playing: false,
            wanted: Same(None),
            provider: Same(None),
            resources: Rc::default(),
            picking_resource: false,
            asked_why: Same(None),
            study: None,
        }
    }

    pub fn window(&mut self, axis: Axis) -> &mut Window {
        match axis {
            Axis::Steps => &mut self.query.steps,
            Axis::Tree => &mut self.query.tree,
            Axis::MapRows => &mut self.query.map_rows,
            Axis::MapColumns => &mut self.query.map_columns,
        }
    }

    /// Takes the next frame, and moves each window as the worker did for it.
    pub fn show(&mut self, frame: Frame) {
        let selected = [
            (Axis::Steps, frame.steps.selected),
            (Axis::Tree, frame.tree.selected),
            (Axis::MapRows, frame.map.rows.selected),
            (Axis::MapColumns, frame.map.columns.selected),
        ];
        for (axis, selected) in selected {
            let window = self.window(axis);
            *window = window.following(selected);
        }
        if frame.chosen {
            self.query.selection = frame.selection.clone();
        }
        self.frame = frame.into();
    }

    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Playing => &mut self.playing,
            Switch::Revealed => &mut self.query.revealed,
            Switch::HideUnchangedSteps => &mut self.query.filter.hide_unchanged_steps,
            Switch::HideUnchangedPaths => &mut self.query.filter.hide_unchanged_paths,
        }
    }

    pub fn want_line(&mut self, file: &str, line: u32) {
        let at = Position { line, column: 1 };
        self.wanted = Same::new(Range { file: file.into(), start: at, end: at });
    }

    pub fn at_last_step(&self) -> bool {
        self.frame.step.as_ref().is_none_or(|step| step.row.position + 1 >= step.count)
    }
}

/// The files with some names. Removing from a map in place would add 2 KB to the download.
pub fn only(files: Files, wanted: impl Fn(&str) -> bool) -> Files {
    let mut kept = Files::new();
    kept.extend(files.into_iter().filter(|(name, _)| wanted(name)));
    kept
}

/// An optional shared value that equals only itself, however large it is.
pub struct Same<T>(pub Option<Rc<T>>);

impl<T> Same<T> {
    pub fn new(value: T) -> Self {
        Self(Some(Rc::new(value)))
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }
}
