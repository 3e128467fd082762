//! The visitor's work, and its copies in local storage.
//!
//! Whatever is opened becomes a draft with a key of its own, so no example, link or second tab overwrites another.

use std::rc::Rc;

use planlens_protocol::{Files, Scenario, Selection};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::glue;

const FORMAT: u32 = 1;
const KEY_PREFIX: &str = "planlens.draft.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    pub id: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// The lesson that it began as.
    pub lesson: Option<Lesson>,
    pub edited: bool,
    /// One scenario for each round of plan and apply. Never empty.
    rounds: Vec<Rc<Scenario>>,
    round: usize,
    pub selection: Selection,
    /// Whether a provider's folder is kept beside it.
    #[serde(default)]
    pub has_folder: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub about: String,
}

impl Draft {
    pub fn new(scenario: Scenario, lesson: Option<Lesson>, selection: Selection) -> Self {
        let id = format!("{:x}", (js_sys::Math::random() * 2f64.powi(52)) as u64);
        let rounds = vec![Rc::new(scenario)];
        Self { version: FORMAT, id, saved_at: 0, lesson, edited: false, rounds, round: 0, selection, has_folder: false }
    }

    pub fn blank() -> Self {
        Self::new(Scenario::default(), None, Selection::default())
    }

    pub fn scenario(&self) -> &Rc<Scenario> {
        &self.rounds[self.round]
    }

    pub fn edit(&mut self) -> &mut Scenario {
        self.edited = true;
        Rc::make_mut(&mut self.rounds[self.round])
    }

    pub fn round(&self) -> usize {
        self.round
    }

    pub fn round_count(&self) -> usize {
        self.rounds.len()
    }

    pub fn go_to_round(&mut self, round: usize) {
        self.round = round.min(self.rounds.len() - 1);
    }

    /// Later rounds followed from another apply, so they give way.
    pub fn start_round(&mut self, scenario: Scenario) {
        self.round += 1;
        self.rounds.truncate(self.round);
        self.rounds.push(Rc::new(scenario));
    }

    /// Every stored draft that this release can read, latest first.
    pub fn stored() -> Vec<Draft> {
        let Some(storage) = storage() else { return Vec::new() };
        let mut drafts: Vec<Draft> = (0..storage.length().unwrap_or(0))
            .filter_map(|index| storage.key(index).ok().flatten().filter(|key| key.starts_with(KEY_PREFIX)))
            .filter_map(|key| serde_json::from_str(&storage.get_item(&key).ok()??).ok())
            .filter(|draft: &Draft| draft.version == FORMAT && draft.round < draft.rounds.len())
            .collect();
        tiny_sort::unstable::sort_by_key(&mut drafts, |draft| std::cmp::Reverse(draft.saved_at));
        drafts
    }

    /// False if storage is full or switched off.
    pub fn store(&mut self) -> bool {
        self.saved_at = js_sys::Date::now() as u64;
        let text = serde_json::to_string(self).ok();
        storage().zip(text).is_some_and(|(storage, text)| storage.set_item(&self.key(), &text).is_ok())
    }

    pub fn keep_folder(&mut self, files: &Files) {
        (self.has_folder, self.edited) = (true, true);
        glue::keep_folder(&self.id, &glue::files_to_js(files));
    }

    pub fn forget(&self) {
        if self.has_folder {
            glue::forget_folder(&self.id);
        }
        drop(storage().map(|storage| storage.remove_item(&self.key())));
    }

    fn key(&self) -> String {
        format!("{KEY_PREFIX}{}", self.id)
    }
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}
