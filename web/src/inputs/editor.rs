//! CodeMirror, kept in step with one file.

use js_sys::Promise;
use planlens_protocol::{Hover, Place, Position, Range, Reply, Request, Role, Seek};
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::future_to_promise;
use yew::html::Scope;
use yew::prelude::*;

use super::Sources;
use crate::glue::{self, CodeEditor};
use crate::model::{Action, Same};
use crate::results::cell;

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub file: AttrValue,
    pub sources: Sources,
}

pub struct Editor {
    host: NodeRef,
    mounted: Option<Mounted>,
    /// What CodeMirror was last given.
    drawn: Option<Props>,
    /// What CodeMirror last reported, which need not be sent back.
    typed: Option<String>,
    /// The last request for source that was met.
    answered: Same<Range>,
    hover: Option<Hover>,
}

struct Mounted {
    editor: CodeEditor,
    _on_change: Closure<dyn Fn(String, bool)>,
    _on_cursor: Closure<dyn Fn(u32, u32)>,
    _on_hover: Closure<dyn Fn(u32, u32) -> Promise>,
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}

pub enum Message {
    Changed { text: String, pasted_over: bool },
    Cursor(Position),
    Point(Position, futures_channel::oneshot::Sender<bool>),
    Hover(Option<Hover>),
}

impl Component for Editor {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { host: NodeRef::default(), mounted: None, drawn: None, typed: None, answered: Same(None), hover: None }
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        let Props { file, sources } = ctx.props();
        let file = file.to_string();
        match message {
            Message::Changed { text, pasted_over } => {
                self.typed = Some(text.clone());
                let action = if pasted_over { Action::Paste { file, text } } else { Action::Write { file, text } };
                sources.dispatch.emit(action);
            }
            Message::Cursor(at) => sources.dispatch.emit(Action::Seek(Seek::Source(Place { file, at }))),
            Message::Point(at, found) => {
                let Some(step) = sources.frame.selection.step.filter(|_| !sources.summary.stale) else { return false };
                let place = Place { file, at };
                let reply = sources.engine.ask(Request::Hover { place, step, revealed: sources.revealed });
                ctx.link().send_future(async {
                    let hover = if let Reply::Hover(hover) = reply.await { hover } else { None };
                    found.send(hover.is_some()).unwrap_or_default();
                    Message::Hover(hover)
                });
            }
            Message::Hover(hover) => {
                self.hover = hover;
                return true;
            }
        }
        false
    }

    /// The host's children show through a slot in CodeMirror's tooltip.
    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <div ref={&self.host} class="editor">
                if let Some(hover) = &self.hover {
                    <div class="hover" role="tooltip">
                        <strong>{ &hover.title }</strong>
                        <dl>for (name, value) in &hover.values { <dt>{ name }</dt><dd>{ cell(value) }</dd> }</dl>
                    </div>
                }
            </div>
        }
    }

    fn rendered(&mut self, ctx: &Context<Self>, _: bool) {
        if self.mounted.is_none() {
            self.mounted = self.host.cast().map(|host| mount(&host, ctx.link()));
        }
        let Some(Mounted { editor, .. }) = &self.mounted else { return };
        let Props { file, sources } = ctx.props();
        let old = self.drawn.replace(ctx.props().clone()).filter(|old| old.file == *file).map(|old| old.sources);
        let old = old.as_ref();

        let text = sources.text(file).unwrap_or_default();
        let changed = old.is_none_or(|old| old.text(file).unwrap_or_default() != text);
        let replaced = changed && self.typed.take().is_none_or(|typed| old.is_none() || typed != text);
        if replaced {
            editor.show(file, text, placeholder(Role::of(file)));
        }
        if replaced || old.is_none_or(|old| old.summary != sources.summary || old.frame != sources.frame) {
            editor.mark(&serde_json::to_string(&(sources.lit_in(file), sources.problems_in(file))).unwrap_or_default());
        }
        let reveal = |range: &Range, asked| editor.reveal(range.start.line, range.start.column, asked);
        let focus = |sources: &Sources| sources.focus(|name| name == file);
        let wanted = sources.wanted.0.as_ref().filter(|range| range.file == **file && self.answered != sources.wanted);
        if let Some(range) = wanted {
            self.answered = sources.wanted.clone();
            reveal(range, true);
        } else if let Some(range) = focus(sources).filter(|range| old.and_then(focus).as_ref() != Some(range)) {
            reveal(&range, false);
        } else if let Some(range) = sources.schema().filter(|range| range.file == **file)
            && old.and_then(Sources::schema).is_none()
        {
            reveal(range, false);
        }
    }
}

fn mount(host: &web_sys::Element, link: &Scope<Editor>) -> Mounted {
    let [changes, cursors, hovers] = [(); 3].map(|()| link.clone());
    let on_change = Closure::new(move |text, pasted_over| changes.send_message(Message::Changed { text, pasted_over }));
    let on_cursor = Closure::new(move |line, column| cursors.send_message(Message::Cursor(Position { line, column })));
    let on_hover = Closure::new(move |line, column| {
        let (sender, found) = futures_channel::oneshot::channel();
        hovers.send_message(Message::Point(Position { line, column }, sender));
        future_to_promise(async { Ok(found.await.unwrap_or(false).into()) })
    });
    let editor = glue::mount_editor(host, &on_change, &on_cursor, &on_hover);
    Mounted { editor, _on_change: on_change, _on_cursor: on_cursor, _on_hover: on_hover }
}

fn placeholder(role: Role) -> &'static str {
    match role {
        Role::Provider => "Paste your schema and plan modifiers as they are. A fragment needs no package or imports.",
        Role::Config => "A resource block that uses the schema.",
        Role::State => "Optional. Paste a state file or a JSON object of attributes, or press Apply to make one.",
        Role::Applied => "What Create or Update returns, by resource address. Press Apply to have it filled in.",
    }
}
