//! The end of one run as the start of others, each of which edits one block.

use planlens_engine::{Action, Address};
use planlens_value::Value;
use rustc_hash::FxHashMap;

use crate::{Report, State, Status};

#[derive(Clone)]
pub struct Settled {
    pub state: State,
    /// What references see of the single instances that plan no change. Until a change reaches one, it is left out.
    pub(super) unchanged: FxHashMap<Address, Value>,
}

impl Settled {
    /// None unless the apply succeeded.
    pub fn after(report: Report) -> Option<Self> {
        let is_sound = report.status() == Status::Planned;
        let applied = report.apply?;
        let resources = applied.next_plan?.resources.into_iter();
        let unchanged = resources
            .filter(|planned| is_sound && planned.address.key.is_none() && planned.change.action == Action::NoOp)
            .map(|planned| (planned.address, planned.change.after));
        Some(Self { state: applied.state, unchanged: unchanged.collect() })
    }

    /// With no block named, all are planned.
    pub fn editing(&self, block: Option<&Address>) -> Self {
        let mut settled = self.clone();
        settled.unchanged.retain(|address, _| block.is_some_and(|block| block != address));
        settled
    }
}
