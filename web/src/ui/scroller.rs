//! A scrolling box that holds only the rows and columns in view.

use std::rc::Rc;

use planlens_protocol::{Page, Window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::set_variable;

/// Windows start at multiples of this and reach as far past the view, so that slow scrolling asks for little.
const MARGIN: u32 = 4;

/// The rows or the columns.
#[derive(Clone, PartialEq)]
pub struct Track {
    pub total: u32,
    /// The index of the first item that is drawn.
    pub start: u32,
    /// Kept in view when it changes.
    pub selected: Option<u32>,
    /// Of one item, in pixels.
    pub size: u32,
    pub on_window: Callback<Window>,
}

impl Track {
    pub fn new<T>(page: &Page<T>, size: u32, on_window: Callback<Window>) -> Self {
        Self { total: page.total, start: page.start, selected: page.selected, size, on_window }
    }

    fn window(&self, view: View) -> Window {
        let first = view.offset / self.size / MARGIN * MARGIN;
        Window { start: first.saturating_sub(MARGIN), len: view.length / self.size + 3 * MARGIN }
    }

    /// The nearest offset that shows the selected item, with a neighbour if there is room.
    fn offset_to_selected(&self, view: View) -> u32 {
        let Some(selected) = self.selected else { return view.offset };
        let context = if view.length >= 4 * self.size { self.size } else { 0 };
        let start = selected * self.size;
        view.offset.max((start + self.size + context).saturating_sub(view.length)).min(start.saturating_sub(context))
    }
}

/// What is in view along one axis, in pixels, less the headings that stay put.
#[derive(Clone, Copy)]
struct View {
    offset: u32,
    length: u32,
}

fn views(scroller: &Element) -> [View; 2] {
    let corner = scroller.query_selector(".corner").ok().flatten().map(Element::unchecked_into::<HtmlElement>);
    let (height, width) = corner.map_or((0, 0), |corner| (corner.offset_height(), corner.offset_width()));
    let view = |offset: i32, length: i32| View { offset: offset.max(0) as u32, length: length.max(0) as u32 };
    [
        view(scroller.scroll_top(), scroller.client_height() - height),
        view(scroller.scroll_left(), scroller.client_width() - width),
    ]
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub class: &'static str,
    pub role: &'static str,
    pub label: AttrValue,
    pub rows: Track,
    #[prop_or_default]
    pub columns: Option<Track>,
    /// Stays above the rows. Its `.corner` is as tall as it, and as wide as the rows' own headings.
    #[prop_or_default]
    pub head: Html,
    /// Of the rows' own headings, in characters.
    #[prop_or_default]
    pub label_length: u32,
    /// The id of the selected item, if it is drawn.
    #[prop_or_default]
    pub active: Option<AttrValue>,
    #[prop_or_default]
    pub onkeydown: Option<Callback<KeyboardEvent>>,
    pub children: Html,
}

#[component]
pub fn Scroller(props: &Props) -> Html {
    let node = use_node_ref();
    let tracks = use_mut_ref(Vec::new);
    *tracks.borrow_mut() = std::iter::once(props.rows.clone()).chain(props.columns.clone()).collect();
    let reported = use_mut_ref(|| [None; 2]);
    let report: Rc<dyn Fn()> = {
        let (node, tracks) = (node.clone(), tracks.clone());
        Rc::new(move || {
            let Some(scroller) = node.cast::<Element>() else { return };
            let tracks = tracks.borrow().clone();
            for (axis, (track, view)) in tracks.iter().zip(views(&scroller)).enumerate() {
                let window = track.window(view);
                if reported.borrow_mut()[axis].replace(window) != Some(window) {
                    track.on_window.emit(window);
                }
            }
        })
    };

    let shape: Vec<_> = tracks.borrow().iter().map(|track| [track.total, track.start, track.size]).collect();
    use_effect_with((node.clone(), shape, props.label_length), |(node, shape, label_length)| {
        let Some(scroller) = node.cast::<Element>() else { return };
        set_variable(&scroller, "--label-length", &label_length.to_string());
        for (axis, [total, start, size]) in ["row", "column"].iter().zip(shape) {
            set_variable(&scroller, &format!("--{axis}-count"), &total.to_string());
            set_variable(&scroller, &format!("--{axis}-start"), &start.to_string());
            set_variable(&scroller, &format!("--{axis}-size"), &format!("{size}px"));
        }
    });
    let selected: Vec<_> = tracks.borrow().iter().map(|track| track.selected).collect();
    use_effect_with((node.clone(), selected), move |(node, _)| {
        let Some(scroller) = node.cast::<Element>() else { return };
        let scroll = [Element::set_scroll_top, Element::set_scroll_left];
        for ((track, view), scroll) in tracks.borrow().iter().zip(views(&scroller)).zip(scroll) {
            scroll(&scroller, track.offset_to_selected(view) as i32);
        }
    });
    let on_resize = report.clone();
    use_effect_with(node.clone(), move |node| {
        let on_resize = Closure::<dyn Fn()>::new(move || on_resize());
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
        observer.iter().zip(node.cast::<Element>()).for_each(|(observer, scroller)| observer.observe(&scroller));
        move || {
            observer.iter().for_each(ResizeObserver::disconnect);
            drop(on_resize);
        }
    });

    let is_grid = props.role.ends_with("grid");
    html! {
        <div ref={node} class={classes!("scroller", props.class)} role={props.role} aria-label={&props.label}
            tabindex="0" aria-activedescendant={&props.active}
            aria-rowcount={is_grid.then(|| (props.rows.total + 1).to_string())}
            onscroll={move |_| report()} onkeydown={props.onkeydown.clone()}>
            { props.head.clone() }
            <div class="rows">{ props.children.clone() }</div>
        </div>
    }
}
