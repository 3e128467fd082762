use std::rc::Rc;

use planlens_protocol::{Frame, Page, PathLabel, Seek, Side, TreeRow};
use yew::prelude::*;

use super::marks::cell;
use crate::model::{Action, Axis, Dispatch};
use crate::ui::{Icon, Scroller, Track, icon, on_keys, send};

const ROW_HEIGHT: u32 = 26;
/// Deeper paths are indented no further, to leave room for their names.
const DEEPEST_INDENT: u32 = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Rc<Page<TreeRow>>,
    /// The heading of the last column.
    pub result_title: AttrValue,
    pub paths: Paths,
    pub dispatch: Dispatch,
}

/// Each path's config, prior state and plan at the selected step.
#[component]
pub fn ValueTree(Props { page, result_title, paths, dispatch }: &Props) -> Html {
    let row = |(index, row): (u32, &TreeRow)| {
        html! {
            <div id={format!("path-{index}")} class={classes!("row", row.plan.before.as_ref().map(|_| "touched"))}
                role="row" data-path={row.label.path.clone()} aria-rowindex={(index + 2).to_string()}
                aria-level={(row.label.depth + 1).to_string()}
                aria-expanded={row.label.expanded.map(|expanded| expanded.to_string())}
                aria-selected={(page.selected == Some(index)).to_string()}
                onclick={send(dispatch, Action::Seek(Seek::Row(index)))}>
                { path_label(&row.label, dispatch) }
                { side("config", &row.config) }{ side("state", &row.state) }{ side("plan", &row.plan) }
            </div>
        }
    };
    let head = html! {
        <div class="row head" role="row" aria-rowindex="1">
            <div role="columnheader" class="corner">{ "Path" }</div>
            <div role="columnheader" class="config">{ "Config" }</div>
            <div role="columnheader" class="state">{ "Prior state" }</div>
            <div role="columnheader" class="plan">{ result_title }</div>
        </div>
    };
    html! {
        <Scroller class="tree" role="treegrid" label="Values by path. Up and down choose a path, Enter folds it, left and right step."
            {head} label_length={paths.label_length} onkeydown={paths.keys(dispatch)}
            rows={Track::new(page, ROW_HEIGHT, dispatch.reform(|window| Action::Scroll(Axis::Tree, window)))}
            active={page.selected_in_view().map(|index| AttrValue::from(format!("path-{index}")))}>
            { for page.indexed().map(row) }
        </Scroller>
    }
}

fn side(class: &'static str, side: &Side) -> Html {
    html! {
        <div role="gridcell" {class}>
            if let Some(before) = &side.before {
                <span class="before">{ cell(before) }</span>
                <span class="arrow" role="img" aria-label="becomes">{ "→" }</span>
            }
            <span class="after">{ cell(&side.now) }</span>
        </div>
    }
}

/// A row's heading, which the map shares.
pub fn path_label(label: &PathLabel, dispatch: &Dispatch) -> Html {
    let (dispatch, path) = (dispatch.clone(), label.path.clone());
    let fold = move |event: MouseEvent| {
        event.stop_propagation();
        dispatch.emit(Action::ToggleCollapsed(path.clone()));
    };
    html! {
        <div role="rowheader" class="path" title={label.path.clone()} aria-label={label.path.clone()}>
            for _ in 0..label.depth.min(DEEPEST_INDENT) { <span class="indent" /> }
            if let Some(expanded) = label.expanded {
                <span class={classes!("twisty", (!expanded).then_some("shut"))} onclick={fold}>{ icon(Icon::Down) }</span>
            } else {
                <span class="twisty" />
            }
            <code>{ &label.name }</code>
        </div>
    }
}

/// What the tree and the map share, besides their rows.
#[derive(PartialEq)]
pub struct Paths {
    pub label_length: u32,
    /// The selected path, if it has children.
    foldable: Option<String>,
}

impl Paths {
    pub fn of(frame: &Frame) -> Self {
        let parent = frame.path.as_ref().map(|path| &path.row.label).filter(|label| label.expanded.is_some());
        Self { label_length: frame.label_length, foldable: parent.map(|label| label.path.clone()) }
    }

    pub fn keys(&self, dispatch: &Dispatch) -> Callback<KeyboardEvent> {
        let foldable = self.foldable.clone();
        on_keys(dispatch, move |key| {
            Some(Action::Seek(match key {
                "ArrowUp" => Seek::RowBy(-1),
                "ArrowDown" => Seek::RowBy(1),
                "PageUp" => Seek::RowBy(-10),
                "PageDown" => Seek::RowBy(10),
                "Home" => Seek::Row(0),
                "End" => Seek::Row(u32::MAX),
                "Enter" | " " => return foldable.clone().map(Action::ToggleCollapsed),
                _ => return None,
            }))
        })
    }
}
