use std::rc::Rc;

use planlens_protocol::{Kind, Map, MapCell, MapColumn, MapRow, Seek};
use web_sys::Element;
use yew::prelude::*;

use super::marks::{kind, outcome};
use super::tree::{Paths, path_label};
use crate::model::{Action, Axis, Dispatch};
use crate::ui::{Scroller, Track, send};

const ROW_HEIGHT: u32 = 22;
const COLUMN_WIDTH: u32 = 22;
const LEGEND: [Kind; 7] =
    [Kind::Known, Kind::Unknown, Kind::HoldsUnknown, Kind::Null, Kind::Empty, Kind::Sensitive, Kind::NotSimulated];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub map: Rc<Map>,
    pub paths: Paths,
    pub dispatch: Dispatch,
}

/// Paths down and steps across: where each unknown was born, how far it spread and what took it back.
#[component]
pub fn PropagationMap(Props { map, paths, dispatch }: &Props) -> Html {
    let (rows, columns) = (&map.rows, &map.columns);
    let heading = |(index, column): (u32, &MapColumn)| {
        let (class, name) = outcome(column.step.outcome);
        let title = format!("{}: {} {} ({name})", column.stage, column.step.path, column.step.label);
        let class = classes!(class, (columns.selected == Some(index)).then_some("current"));
        html! {
            <div role="columnheader" {class} {title} onclick={send(dispatch, Action::Seek(Seek::Step(column.step.id)))}>
                { short_number(column.step.position + 1) }
            </div>
        }
    };
    let head = html! {
        <div class="row head" role="row" aria-rowindex="1">
            <div role="columnheader" class="corner">{ "After step" }</div>
            <div class="columns">{ for columns.indexed().map(heading) }</div>
        </div>
    };
    let row = |(row_index, row): (u32, &MapRow)| {
        let tile = |(index, cell): (u32, &MapCell)| {
            let (class, name) = kind(cell.kind);
            let current = columns.selected == Some(index);
            let class = classes!(
                "tile",
                class,
                cell.from_parent.then_some("inherited"),
                cell.changed.then_some("turn"),
                current.then_some("current"),
            );
            let title =
                if cell.from_parent { format!("{name}, like its parent").into() } else { AttrValue::from(name) };
            html! {
                <div role="gridcell" {class} {title} id={(current && rows.selected == Some(row_index)).then_some("map-selected")} />
            }
        };
        html! {
            <div class="row" role="row" data-path={row.label.path.clone()}
                aria-rowindex={(row_index + 2).to_string()} aria-selected={(rows.selected == Some(row_index)).to_string()}>
                { path_label(&row.label, dispatch) }
                <div class="columns" onclick={select_tile(map, row_index, dispatch)}>
                    { for (columns.start..).zip(&row.cells).map(tile) }
                </div>
            </div>
        }
    };
    let in_view = |kind: &&Kind| rows.items.iter().flat_map(|row| &row.cells).any(|cell| cell.kind == **kind);
    html! {
        <section class="panel map" aria-label="Propagation map">
            <div class="bar">
                <h2>{ "Propagation" }</h2>
                <ul class="legend" aria-label="Legend">
                    for (class, name) in LEGEND.iter().filter(in_view).copied().map(kind) {
                        <li><span class={classes!("tile", class)} />{ name }</li>
                    }
                </ul>
            </div>
            <Scroller class="grid" role="grid" label="Paths by step" {head} label_length={paths.label_length} onkeydown={paths.keys(dispatch)}
                rows={Track::new(rows, ROW_HEIGHT, dispatch.reform(|window| Action::Scroll(Axis::MapRows, window)))}
                columns={Track::new(columns, COLUMN_WIDTH, dispatch.reform(|window| Action::Scroll(Axis::MapColumns, window)))}
                active={rows.selected_in_view().and(columns.selected_in_view()).map(|_| AttrValue::from("map-selected"))}>
                { for rows.indexed().map(row) }
            </Scroller>
        </section>
    }
}

/// One listener serves a row's tiles, of which there are too many to have one each.
fn select_tile(map: &Rc<Map>, row: u32, dispatch: &Dispatch) -> Callback<MouseEvent> {
    let (map, dispatch) = (map.clone(), dispatch.clone());
    Callback::from(move |event: MouseEvent| {
        let tile = event.target_dyn_into::<Element>().filter(|target| target.matches(".tile") == Ok(true));
        let index = std::iter::successors(tile, Element::previous_element_sibling).count().checked_sub(1);
        if let Some(column) = index.and_then(|index| map.columns.items.get(index)) {
            dispatch.emit(Action::Seek(Seek::Step(column.step.id)));
            dispatch.emit(Action::Seek(Seek::Row(row)));
        }
    })
}

/// At most three characters, to fit a column.
fn short_number(number: u32) -> String {
    if number < 1000 { number.to_string() } else { format!("’{:02}", number % 100) }
}
