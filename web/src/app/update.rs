//! What each action, and each answer to an edit, does to the model.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use planlens_protocol::{Edit, Edited, Reply, Request, Role, Scenario, Seek, Selection, Study};
use yew::Context;

use super::{Change, Message, Playground};
use crate::EDITABLE;
use crate::draft::Draft;
use crate::model::{Action, Notice, Same, Switch, only};

const PLAY_DELAY_MS: u32 = 1400;

impl Playground {
    pub(super) fn act(&mut self, ctx: &Context<Self>, action: Action) {
        let model = &mut self.model;
        let change = match action {
            Action::Round(round, file) => {
                model.draft.go_to_round(round);
                model.query.selection = Selection::default();
                model.notice = None;
                file.into_iter().for_each(|file| model.want_line(file, 1));
                Change::Everything
            }
            Action::Seek(seek) => {
                model.playing = false;
                if matches!(seek, Seek::Row(_) | Seek::RowBy(_)) {
                    model.asked_why = Same::new(false);
                }
                model.query.seeks.push(seek);
                Change::View
            }
            Action::Scroll(axis, window) => {
                if std::mem::replace(model.window(axis), window) != window {
                    self.unsent = self.unsent.max(Change::View);
                }
                return;
            }
            Action::Search(text) => {
                model.query.filter.search = text;
                Change::View
            }
            Action::Toggle(switch) => {
                *model.switch(switch) ^= true;
                if matches!(switch, Switch::Playing) && model.playing {
                    model.query.seeks.push(if model.at_last_step() { Seek::To(0) } else { Seek::By(1) });
                }
                // The plan's text comes only with a run.
                if matches!(switch, Switch::Revealed) { Change::Text } else { Change::View }
            }
            Action::ToggleCollapsed(path) => {
                let collapsed = &mut model.query.filter.collapsed;
                match collapsed.iter().position(|other| *other == path) {
                    Some(index) => drop(collapsed.swap_remove(index)),
                    None => collapsed.push(path),
                }
                Change::View
            }
            Action::Retry => Change::Text,
            Action::AskWhy => return model.asked_why = Same::new(true),
            Action::Study(study) => return model.study = study,
            Action::ShowSource(range) => return model.wanted = Same::new(range),
            Action::PickResource(open) => return model.picking_resource = open,
            Action::Notify(notice) => return model.notice = notice,
            // The rest change the scenario.
            _ if !EDITABLE => return,
            Action::Open(draft) => {
                self.open(ctx, *draft);
                self.from_link = false;
                Change::Everything
            }
            Action::OpenTried { scenario, note } => {
                let back = Action::BackToEdits(model.draft.clone().into());
                let mut draft = Draft::new(scenario, None, Selection::default());
                model.provider.0.iter().for_each(|files| draft.keep_folder(files));
                self.act(ctx, Action::Open(draft.into()));
                return self.model.notice = Some(Notice::new(note).offering("Back to the table", back));
            }
            Action::BackToEdits(draft) => {
                self.act(ctx, Action::Open(draft));
                return self.model.study = Some(Study::Edits);
            }
            Action::Write { file, text } => {
                model.draft.edit().files.insert(file, text);
                // An offer to undo would now take this typing with it.
                model.notice.take_if(|notice| notice.offer.is_some());
                Change::Text
            }
            Action::Paste { file, text } => {
                let before = Scenario::clone(model.draft.scenario());
                self.act(ctx, Action::Write { file: file.clone(), text: text.clone() });
                return self.ask_for_edit(ctx, before, Edit::Paste { file, text });
            }
            Action::RemoveFile(file) => {
                let mut scenario = Scenario::clone(model.draft.scenario());
                scenario.files = only(scenario.files, |name| name != file);
                let note = Some(format!("Removed `{file}`."));
                return self.act(ctx, Action::Replace { scenario: scenario.into(), note });
            }
            Action::SetFramework(version) => {
                model.draft.edit().framework = Some(version);
                Change::Text
            }
            Action::AddStub(stub) => {
                let text = model.draft.edit().files.entry(stub.file.clone()).or_default();
                text.push_str(if text.is_empty() { "" } else { "\n" });
                let line = text.matches('\n').count() as u32 + 1;
                text.push_str(&stub.text);
                model.want_line(&stub.file, line);
                Change::Text
            }
            Action::Edit(edit) => {
                model.picking_resource = false;
                let scenario = Scenario::clone(model.draft.scenario());
                return self.ask_for_edit(ctx, scenario, edit);
            }
            Action::Replace { scenario, note } => {
                let undo = Action::Replace { scenario: model.draft.scenario().clone(), note: None };
                model.notice = note.map(|note| Notice::new(note).offering("Undo", undo));
                *model.draft.edit() = Rc::unwrap_or_clone(scenario);
                Change::Text
            }
            Action::ReadFiles(files) => return self.read_files(ctx, files),
        };
        self.note(ctx, change);
    }

    fn ask_for_edit(&self, ctx: &Context<Self>, scenario: Scenario, edit: Edit) {
        let over = self.model.draft.scenario().clone();
        let reply = self.engine.ask(Request::Edit { scenario, edit });
        ctx.link().send_future(async { Message::Edited(reply.await, over) });
    }

    pub(super) fn edited(&mut self, ctx: &Context<Self>, reply: Reply, over: &Rc<Scenario>) {
        let Reply::Edited(Edited { scenario, next_round, note, choices }) = reply else { return self.refused(reply) };
        if !Rc::ptr_eq(over, self.model.draft.scenario()) {
            return;
        }
        if !choices.is_empty() {
            self.model.resources = choices.into();
            self.model.picking_resource = true;
        }
        if let Some(next) = next_round {
            let round = self.model.draft.round();
            *self.model.draft.edit() = scenario;
            self.model.draft.start_round(next);
            self.act(ctx, Action::Round(round + 1, None));
            let back = Action::Round(round, Some(Role::Applied.usual_file()));
            self.model.notice = Some(Notice::new(note).offering("Edit what the API returned", back));
        } else if scenario != **over {
            self.act(ctx, Action::Replace { scenario: scenario.into(), note: Some(note) });
        } else {
            self.model.notice = (!note.is_empty()).then(|| Notice::new(note));
        }
    }

    pub(super) fn refused(&mut self, reply: Reply) {
        match reply {
            Reply::Refused(cause) => self.model.notice = Some(Notice::new(cause)),
            Reply::Crashed(cause) => (self.model.crash, self.model.notice) = (Some(cause.into()), None),
            _ => {}
        }
    }

    pub(super) fn keep_playing(&mut self, ctx: &Context<Self>) {
        self.model.playing &= !self.model.at_last_step() || !self.model.query.seeks.is_empty();
        if !self.model.playing {
            self.play_timer = None;
        } else if self.play_timer.is_none() {
            let play_on = ctx.link().callback(|()| Message::PlayOn);
            self.play_timer = Some(Timeout::new(PLAY_DELAY_MS, move || play_on.emit(())));
        }
    }

    pub(super) fn play_on(&mut self, ctx: &Context<Self>) {
        self.play_timer = None;
        if self.model.playing {
            self.model.query.seeks.push(Seek::By(1));
            self.note(ctx, Change::View);
        }
    }
}
