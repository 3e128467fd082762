//! The page's end of a worker, with a watchdog.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use futures_channel::oneshot;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use planlens_protocol::{Reply, Request, wire};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

use crate::{EDITABLE, glue};

/// Well past the engine's own budgets, which end a runaway program first and explain it better.
const PATIENCE_SECONDS: u32 = 20;

/// A worker that starts with the first request, and again after a crash. Dropping the last clone ends it.
#[derive(Clone, Default)]
pub struct Engine(Rc<RefCell<Link>>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct Link {
    running: Option<Running>,
    waiting: VecDeque<oneshot::Sender<Reply>>,
    watchdog: Option<Timeout>,
    /// Sent again to a restarted worker.
    provider: Option<JsValue>,
}

struct Running {
    worker: Worker,
    /// A slow download is not a hang, so the watchdog waits for this.
    loaded: bool,
    _listeners: [EventListener; 2],
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Engine {
    /// Sends the request at once, so that requests keep the order of the calls.
    pub fn ask(&self, request: Request) -> impl Future<Output = Reply> + use<> {
        let message = JsValue::from(Uint8Array::from(&*wire::encode(&request)));
        if self.0.borrow().running.is_none() {
            self.start();
        }
        let reply = self.post(&message);
        if matches!(request, Request::LoadProvider(_)) {
            self.0.borrow_mut().provider = Some(message);
        }
        async { reply.await.unwrap_or_else(|_| Reply::Crashed("The engine was stopped.".into())) }
    }

    /// Another worker for the same provider, whose work delays nothing of this one's.
    pub fn spare(&self) -> Self {
        Self(Rc::new(RefCell::new(Link { provider: self.0.borrow().provider.clone(), ..Link::default() })))
    }

    fn start(&self) {
        // Which parts are fetched would tell the server something of what a visitor typed.
        let worker = glue::spawn_worker(!EDITABLE);
        let link = Rc::downgrade(&self.0);
        let on_message = EventListener::new(&worker, "message", move |event| {
            Self::with(&link, |engine| engine.receive(event.unchecked_ref::<MessageEvent>().data()));
        });
        let link = Rc::downgrade(&self.0);
        let on_error = EventListener::new(&worker, "error", move |_| {
            Self::with(&link, |engine| engine.crash("The engine could not be loaded.".into()));
        });
        self.0.borrow_mut().running = Some(Running { worker, loaded: false, _listeners: [on_message, on_error] });
        let provider = self.0.borrow().provider.clone();
        if let Some(message) = provider {
            drop(self.post(&message));
        }
    }

    fn with(link: &Weak<RefCell<Link>>, act: impl FnOnce(Engine)) {
        if let Some(link) = link.upgrade() {
            act(Engine(link));
        }
    }

    fn post(&self, message: &JsValue) -> oneshot::Receiver<Reply> {
        let (sender, receiver) = oneshot::channel();
        let mut link = self.0.borrow_mut();
        if link.running.as_ref().is_some_and(|running| running.worker.post_message(message).is_ok()) {
            link.waiting.push_back(sender);
        }
        if link.watchdog.is_none() {
            self.watch(&mut link);
        }
        receiver
    }

    fn receive(&self, message: JsValue) {
        let reply = match message.as_string() {
            Some(text) if text == "loaded" => None,
            Some(cause) => return self.crash(cause),
            None => match wire::decode(&message.unchecked_into::<Uint8Array>().to_vec()) {
                None => return self.crash("Its answer is damaged.".into()),
                reply => reply,
            },
        };
        let mut link = self.0.borrow_mut();
        link.running.iter_mut().for_each(|running| running.loaded = true);
        if let Some(reply) = reply
            && let Some(sender) = link.waiting.pop_front()
        {
            _ = sender.send(reply);
        }
        self.watch(&mut link);
    }

    /// Gives the oldest unanswered request its time.
    fn watch(&self, link: &mut Link) {
        let busy = !link.waiting.is_empty() && link.running.as_ref().is_some_and(|running| running.loaded);
        link.watchdog = busy.then(|| {
            let link = Rc::downgrade(&self.0);
            let cause = format!("It gave no answer for {PATIENCE_SECONDS} seconds.");
            Timeout::new(PATIENCE_SECONDS * 1000, move || Self::with(&link, |engine| engine.crash(cause)))
        });
    }

    fn crash(&self, cause: String) {
        let mut link = self.0.borrow_mut();
        link.running = None;
        link.watchdog = None;
        for sender in link.waiting.drain(..) {
            drop(sender.send(Reply::Crashed(cause.clone())));
        }
    }
}
