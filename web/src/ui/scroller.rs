//! A scrolling box that holds only the rows and columns in view.

use std::ops::Range;

use planlens_protocol::{Page, Window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Resizes, set_variable};

/// The rows or the columns.
#[derive(Clone, PartialEq)]
pub struct Track {
    pub total: u32,
    pub drawn: Range<u32>,
    /// Kept in view when it changes.
    pub selected: Option<u32>,
    /// Of one item, in pixels.
    pub size: u32,
    pub on_window: Callback<Window>,
}

impl Track {
    pub fn new<T>(page: &Page<T>, size: u32, on_window: Callback<Window>) -> Self {
        let drawn = page.start..page.start + page.items.len() as u32;
        Self { total: page.total, drawn, selected: page.selected, size, on_window }
    }

    /// Asks for other items when the view comes near the edge of those drawn, or too many are drawn.
    fn cover(&self, view: View) {
        let (first, count) = (view.offset / self.size, view.length / self.size + 2);
        let start = first.saturating_sub(Window::MARGIN);
        let wanted = Window { start, len: count + 2 * Window::MARGIN, selected: self.selected };
        let is_short = self.drawn.start > first.saturating_sub(1) || self.drawn.end < self.total.min(first + count);
        if is_short || self.drawn.len() > wanted.len as usize {
            self.on_window.emit(wanted);
        }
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
#[derive(Clone, Copy, Default)]
struct View {
    offset: u32,
    length: u32,
}

/// This makes the browser lay out the page.
fn measure(scroller: &Element) -> [View; 2] {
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
    pub label: &'static str,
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
    /// Without keys, so that scrolling changes the elements that are there and makes none.
    pub children: Html,
}

impl Props {
    fn tracks(&self) -> impl Iterator<Item = &Track> {
        std::iter::once(&self.rows).chain(&self.columns)
    }
}

#[derive(Default)]
pub struct Scroller {
    node: NodeRef,
    resizes: Option<Resizes>,
    views: [View; 2],
    /// The selected row and column that it last scrolled to. None until it is first drawn.
    followed: Option<[Option<u32>; 2]>,
}

impl Scroller {
    fn cover(&self, props: &Props) {
        props.tracks().zip(self.views).for_each(|(track, view)| track.cover(view));
    }
}

impl Component for Scroller {
    /// It was scrolled or resized.
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &Context<Self>, (): ()) -> bool {
        self.views = self.node.cast().as_ref().map(measure).unwrap_or_default();
        self.cover(ctx.props());
        false
    }

    fn view(&self, ctx: &Context<Self>) -> Html {
        let props = ctx.props();
        html! {
            <div ref={&self.node} class={classes!("scroller", props.class)} role={props.role} aria-label={props.label}
                tabindex="0" aria-activedescendant={&props.active}
                aria-rowcount={props.role.ends_with("grid").then(|| (props.rows.total + 1).to_string())}
                onscroll={ctx.link().callback(|_| ())} onkeydown={props.onkeydown.clone()}>
                { props.head.clone() }
                <div class="rows">{ props.children.clone() }</div>
            </div>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        let (Some(scroller), props) = (self.node.cast::<Element>(), ctx.props()) else { return };
        let link = ctx.link().clone();
        self.resizes.get_or_insert_with(|| Resizes::of(&scroller, move || link.send_message(())));
        set_variable(&scroller, "--label-length", &props.label_length.to_string());
        for (axis, track) in ["row", "column"].iter().zip(props.tracks()) {
            set_variable(&scroller, &format!("--{axis}-count"), &track.total.to_string());
            set_variable(&scroller, &format!("--{axis}-start"), &track.drawn.start.to_string());
            set_variable(&scroller, &format!("--{axis}-size"), &format!("{}px", track.size));
        }
        let selected = [props.rows.selected, props.columns.as_ref().and_then(|columns| columns.selected)];
        let followed = self.followed.replace(selected);
        if followed != Some(selected) {
            self.views = measure(&scroller);
            for (axis, track) in props.tracks().enumerate() {
                if followed.is_none_or(|followed| followed[axis] != track.selected) {
                    let view = &mut self.views[axis];
                    view.offset = track.offset_to_selected(*view);
                    [Element::set_scroll_top, Element::set_scroll_left][axis](&scroller, view.offset as i32);
                }
            }
        }
        self.cover(props);
    }
}
