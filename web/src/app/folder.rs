//! A provider's folder: opening it, choosing one of its resources, and having it back after a reload.

use planlens_protocol::{Edit, Files, Reply, Request, Role};
use wasm_bindgen_futures::JsFuture;
use yew::Context;

use super::{Change, Message, Playground};
use crate::EDITABLE;
use crate::draft::Draft;
use crate::glue;
use crate::model::{Action, Notice, Same, only};

/// More than this are a repository, even if a configuration lies beside them.
const MOST_LOOSE_FILES: usize = 20;

impl Playground {
    /// A repository stays with the worker. Anything smaller joins the scenario.
    pub(super) fn read_files(&mut self, ctx: &Context<Self>, files: Files) {
        if let Some(action) = crate::share::open_saved(&files) {
            return self.act(ctx, action);
        }
        if !is_repository(&files) {
            let files = only(files, |name| !name.contains('/') || Role::of(name) == Role::Provider);
            return self.act(ctx, Action::Edit(Edit::Import(files)));
        }
        let files = only(files, |name| Role::of(name) == Role::Provider);
        // A shared scenario comes without its folder, and waits for this one.
        let mut own = self.model.draft.scenario().files.keys().filter(|name| Role::of(name) == Role::Provider);
        if self.model.provider.0.is_some() || own.any(|name| !files.contains_key(name)) {
            self.act(ctx, Action::Open(Draft::blank().into()));
        }
        // The worker starts first, since storing takes a while too.
        self.load_folder(ctx, files);
        self.model.provider.0.iter().for_each(|files| self.model.draft.keep_folder(files));
        self.note(ctx, Change::Text);
    }

    /// Nothing is planned until the draft's folder is back, if it has one.
    pub(super) fn restore_folder(&mut self, ctx: &Context<Self>) {
        self.awaits_folder = EDITABLE && self.model.draft.has_folder;
        if self.awaits_folder {
            let draft = self.model.draft.id.clone();
            let kept = JsFuture::from(glue::kept_folder(&draft));
            ctx.link().send_future(async { Message::Restored(draft, kept.await.ok().and_then(glue::files_from_js)) });
        }
    }

    pub(super) fn restored(&mut self, ctx: &Context<Self>, draft: &str, files: Option<Files>) {
        if draft != self.model.draft.id {
            return;
        }
        self.awaits_folder = false;
        match files {
            Some(files) => {
                self.load_folder(ctx, files);
                self.note(ctx, Change::Text);
            }
            None => {
                self.model.notice = Some(Notice::new("This browser did not keep the provider’s folder. Open it again."))
            }
        }
    }

    fn load_folder(&mut self, ctx: &Context<Self>, files: Files) {
        self.model.notice = Some(Notice::working(format!("Looking for resources in {} files…", files.len())));
        let reply = self.engine.ask(Request::LoadProvider(files.clone()));
        self.model.provider = Same::new(files);
        let draft = self.model.draft.id.clone();
        ctx.link().send_future(async { Message::Resources(draft, reply.await) });
    }

    pub(super) fn listed(&mut self, draft: &str, reply: Reply) {
        if draft != self.model.draft.id {
            return;
        }
        let Reply::Resources(resources) = reply else { return self.refused(reply) };
        self.model.notice = None;
        self.model.resources = resources.into();
        self.model.picking_resource = !self.model.draft.scenario().has(Role::Config);
    }
}

fn is_repository(files: &Files) -> bool {
    let go = || files.keys().filter(|name| Role::of(name) == Role::Provider);
    let has_config = files.keys().any(|name| !name.contains('/') && Role::of(name) == Role::Config);
    go().count() > MOST_LOOSE_FILES || !has_config && go().any(|name| name.contains('/'))
}
