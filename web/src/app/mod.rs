//! The root component: it owns the model, and keeps it in step with the worker and with storage.

mod folder;
mod layout;
mod update;

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use planlens_protocol::{Files, Reply, Request, Scenario};
use yew::prelude::*;

use crate::EDITABLE;
use crate::draft::Draft;
use crate::engine::Engine;
use crate::model::{Action, Dispatch, Model, Notice};
use crate::share::{is_full_page, use_opened};
use crate::shell;

const SAVE_DELAY_MS: u32 = 400;

#[component]
pub fn App() -> Html {
    let opened = use_opened();
    html! { <Playground {opened} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    opened: Option<Result<Rc<Draft>, String>>,
}

struct Playground {
    model: Model,
    engine: Engine,
    dispatch: Dispatch,
    /// The most that the worker has yet to be told.
    unsent: Change,
    /// Changes wait for the answer under way, so fast typing never builds a queue.
    asking: bool,
    awaits_folder: bool,
    /// Whether the draft came from a link, which a reload would open again.
    from_link: bool,
    play_timer: Option<Timeout>,
    save_timer: Option<Timeout>,
    /// What that timer would save. A page that is being left may never get to another message.
    unsaved: Rc<Cell<Option<Draft>>>,
    _on_leave: EventListener,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    #[default]
    Nothing,
    View,
    Text,
    Everything,
}

enum Message {
    Act(Action),
    Shown(Reply),
    /// The answer to an edit, and the scenario that it may replace.
    Edited(Reply, Rc<Scenario>),
    /// These two name the draft that they are for.
    Restored(String, Option<Files>),
    Resources(String, Reply),
    PlayOn,
    Save,
}

impl Component for Playground {
    type Message = Message;
    type Properties = Props;

    fn create(ctx: &Context<Self>) -> Self {
        let own = is_full_page().then(|| Draft::stored().into_iter().next().or_else(shell::first_example)).flatten();
        let unsaved = Rc::<Cell<Option<Draft>>>::default();
        let mut playground = Self {
            model: Model::new(own.unwrap_or_else(Draft::blank)),
            engine: Engine::default(),
            dispatch: ctx.link().callback(Message::Act),
            unsent: Change::Everything,
            asking: false,
            awaits_folder: false,
            from_link: false,
            save_timer: None,
            play_timer: None,
            unsaved: unsaved.clone(),
            _on_leave: EventListener::new(&gloo::utils::window(), "pagehide", move |_| {
                if let Some(mut draft) = unsaved.take().filter(|_| is_full_page()) {
                    draft.store();
                }
            }),
        };
        playground.restore_folder(ctx);
        playground.open_link(ctx);
        playground.ask(ctx);
        playground
    }

    fn changed(&mut self, ctx: &Context<Self>, old: &Props) -> bool {
        if ctx.props().opened != old.opened {
            self.open_link(ctx);
            self.ask(ctx);
        }
        true
    }

    fn update(&mut self, ctx: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(action) => self.act(ctx, action),
            Message::Shown(reply) => self.shown(ctx, reply),
            Message::PlayOn => self.play_on(ctx),
            // Only editing leads to these, and this arm keeps them out of the read-only build.
            _ if !EDITABLE => {}
            Message::Edited(reply, over) => self.edited(ctx, reply, &over),
            Message::Restored(draft, files) => self.restored(ctx, &draft, files),
            Message::Resources(draft, reply) => self.listed(&draft, reply),
            Message::Save => self.save(),
        }
        self.model.draft.selection = self.model.query.selection.clone();
        self.unsaved.set(self.save_timer.is_some().then(|| self.model.draft.clone()));
        self.ask(ctx);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        layout::view(&self.model, &self.engine, &self.dispatch)
    }
}

impl Playground {
    fn open_link(&mut self, ctx: &Context<Self>) {
        match &ctx.props().opened {
            Some(Ok(draft)) => {
                self.open(ctx, Draft::clone(draft));
                self.from_link = true;
            }
            Some(Err(cause)) => self.model.notice = Some(Notice::new(cause)),
            None => {}
        }
    }

    fn open(&mut self, ctx: &Context<Self>, draft: Draft) {
        self.save();
        if self.model.provider.0.is_some() {
            self.engine = Engine::default();
        }
        let old = std::mem::replace(&mut self.model, Model::new(draft));
        let query = &mut self.model.query;
        (query.steps, query.tree) = (old.query.steps, old.query.tree);
        (query.map_rows, query.map_columns) = (old.query.map_rows, old.query.map_columns);
        (self.model.summary, self.model.frame, self.model.carried_over) = (old.summary, old.frame, true);
        self.unsent = Change::Everything;
        self.restore_folder(ctx);
    }

    fn note(&mut self, ctx: &Context<Self>, change: Change) {
        self.unsent = self.unsent.max(change);
        if is_full_page() && (self.model.draft.edited || !self.from_link) {
            let save = ctx.link().callback(|()| Message::Save);
            self.save_timer = Some(Timeout::new(SAVE_DELAY_MS, move || save.emit(())));
        }
    }

    fn save(&mut self) {
        if !is_full_page() || self.save_timer.take().is_none() {
            return;
        }
        let draft = &mut self.model.draft;
        if !draft.edited {
            // Only the last untouched example is worth keeping: a reload returns to it.
            Draft::stored().iter().filter(|stored| !stored.edited).for_each(Draft::forget);
        }
        if !draft.store() && draft.edited {
            let text = "This browser has no room for your draft, so a reload would lose it. Save it to a file.";
            self.model.notice.get_or_insert_with(|| Notice::new(text));
        } else if std::mem::take(&mut self.from_link) || !draft.edited {
            forget_link();
        }
    }

    fn ask(&mut self, ctx: &Context<Self>) {
        // What crashed the worker is not sent again until the visitor changes it or asks.
        let least = if self.model.crash.is_some() { Change::Text } else { Change::View };
        if self.asking || self.awaits_folder || self.unsent < least {
            return;
        }
        let change = std::mem::take(&mut self.unsent);
        let scenario = (change >= Change::Text).then(|| Scenario::clone(self.model.draft.scenario()));
        let query = Box::new(self.model.query.clone());
        self.model.query.seeks.clear();
        self.asking = true;
        let reply = self.engine.ask(Request::Show { scenario, fresh: change == Change::Everything, query });
        ctx.link().send_future(async { Message::Shown(reply.await) });
    }

    fn shown(&mut self, ctx: &Context<Self>, reply: Reply) {
        self.asking = false;
        match reply {
            _ if self.unsent == Change::Everything => {}
            Reply::Shown { summary, frame } => {
                let model = &mut self.model;
                (model.crash, model.carried_over) = (None, false);
                model.summary = summary.map(Rc::from).or(model.summary.take());
                model.show(*frame);
                self.keep_playing(ctx);
            }
            Reply::Crashed(cause) => {
                self.model.crash = Some(cause.into());
                self.model.playing = false;
            }
            _ => {}
        }
    }
}

/// Takes a shared scenario out of the address, so that a reload opens the draft.
fn forget_link() {
    let window = gloo::utils::window();
    if let (Ok(history), Ok(path)) = (window.history(), window.location().pathname()) {
        drop(history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&path)));
    }
}
