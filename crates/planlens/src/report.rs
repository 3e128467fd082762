use std::rc::Rc;

use planlens_config::Module;
use planlens_engine::{Action, Address, Change, Diagnostic, Release, Severity, Trace};
use planlens_provider::GoProvider;
use planlens_source::Sources;
use planlens_value::{Str, Value};

use crate::State;
use crate::insight::Finding;

/// Everything that came of a scenario.
pub struct Report {
    pub sources: Sources,
    pub release: Release,
    pub plan: Plan,
    /// Present when the scenario says what the API returns, and the plan succeeded.
    pub apply: Option<Applied>,
    pub trace: Trace,
    /// The most serious first.
    pub findings: Vec<Finding>,
    /// Sentences on how files were read that the user might not expect.
    pub notes: Vec<String>,
    /// The hooks in the trace's schemas can be called as long as it lives.
    pub provider: Rc<GoProvider>,
    /// Absent if the configuration could not be parsed.
    pub module: Option<Module>,
}

#[derive(Default)]
pub struct Plan {
    pub diagnostics: Vec<Diagnostic>,
    /// By address, no-ops included. After an error, those that were planned all the same.
    pub resources: Vec<ResourceChange>,
    /// By name, no-ops included.
    pub outputs: Vec<OutputChange>,
    /// What the refresh changed, as updates and deletes.
    pub drift: Vec<ResourceChange>,
}

#[derive(Clone)]
pub struct ResourceChange {
    pub address: Address,
    /// Where the state had it, if it moves.
    pub previous_address: Option<Address>,
    /// The provider's source address.
    pub provider: Str,
    pub change: Change,
}

#[derive(Clone)]
pub struct OutputChange {
    pub name: Str,
    pub action: Action,
    /// A sensitive output is marked as a whole.
    pub before: Value,
    pub after: Value,
}

pub struct Applied {
    pub diagnostics: Vec<Diagnostic>,
    /// What Terraform would save, after an error too.
    pub state: State,
    /// What the API returned, invented results included, as the text of an `applied.json`.
    pub returned: String,
    /// Present when the apply succeeded.
    pub next_plan: Option<Plan>,
}

/// The numbers are the command line's exit statuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Planned = 0,
    /// Terraform would fail, in plan or apply.
    Fails = 1,
    Unusable = 2,
    PartlySimulated = 3,
}

impl Report {
    /// Those of the plan, the apply and the next plan.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let later = self.apply.iter().flat_map(|applied| {
            applied.diagnostics.iter().chain(applied.next_plan.iter().flat_map(|plan| &plan.diagnostics))
        });
        self.plan.diagnostics.iter().chain(later)
    }

    pub fn status(&self) -> Status {
        match self.diagnostics().map(|diagnostic| diagnostic.severity).max() {
            Some(Severity::Unusable) => Status::Unusable,
            Some(Severity::Error) => Status::Fails,
            _ if self.trace.unresolved.is_empty() => Status::Planned,
            _ => Status::PartlySimulated,
        }
    }

    pub(crate) fn next_plan(&self) -> Option<&Plan> {
        self.apply.as_ref()?.next_plan.as_ref()
    }
}

impl Plan {
    pub fn change(&self, address: &Address) -> Option<&Change> {
        let position = self.resources.binary_search_by(|planned| planned.address.cmp(address)).ok()?;
        Some(&self.resources[position].change)
    }

    pub fn failed(&self) -> bool {
        planlens_engine::has_error(&self.diagnostics)
    }
}
