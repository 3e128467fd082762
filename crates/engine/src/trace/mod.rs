//! The record of what every stage did, and why.
//!
//! A step holds the value at its path before and after, never a copy of the plan or any text. [`Replay`] rebuilds the
//! whole plan at any step, and [`Trace::sentence`] puts a step into words.

mod reason;
mod replay;
mod secrecy;
mod sentence;
mod step;

use std::ops::Range;
use std::rc::Rc;

use planlens_value::{Path, Str, Value};

pub use reason::{Absence, Guard, Reason};
pub use replay::Replay;
pub use step::{Outcome, Step};

use crate::hooks::Missing;
use crate::{Action, Resource};

/// A step's position in [`Trace::steps`].
pub type StepId = u32;

#[derive(Default)]
pub struct Trace {
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    pub pairings: Vec<Pairing>,
    pub unresolved: Vec<Unresolved>,
}

/// A run of steps about one resource instance in one pass, or one call of a provider function.
pub struct Call {
    pub address: Str,
    pub pass: Pass,
    /// The second planning call that a replacement gets, with no prior state.
    pub is_replacement: bool,
    /// None for a function, whose `config` is an object of its arguments and whose plan is its result.
    pub resource: Option<Rc<Resource>>,
    /// The three values before the first step, with their marks.
    pub config: Value,
    pub state: Value,
    pub plan: Value,
    pub steps: Range<StepId>,
    /// What a planning call decided, unless it failed or is not simulated.
    pub action: Option<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pass {
    /// Before planning, with every variable unknown.
    Validation,
    Plan,
    /// Planning again during apply, when the configuration is known.
    Replan,
    Apply,
    NextPlan,
}

/// Whose code a stage is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Terraform,
    Framework,
    Provider,
    Api,
}

impl Party {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terraform => "terraform",
            Self::Framework => "framework",
            Self::Provider => "provider",
            Self::Api => "api",
        }
    }
}

/// The value that a stage works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Config,
    State,
    Plan,
}

macro_rules! stages {
    ($($stage:ident: $name:literal, $title:literal, $party:ident, $subject:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Stage {
            $($stage,)*
        }

        impl Stage {
            const fn facts(self) -> (&'static str, &'static str, Party, Subject) {
                match self {
                    $(Self::$stage => ($name, $title, Party::$party, Subject::$subject),)*
                }
            }
        }
    };
}

stages! {
    Schema: "schema", "Check the schema", Framework, Config;
    Upgrade: "upgrade", "Upgrade the state", Framework, State;
    Refresh: "refresh", "Refresh", Provider, State;
    Validate: "validate", "Validate", Framework, Config;
    IgnoreChanges: "ignore_changes", "Ignore changes", Terraform, Config;
    Propose: "propose", "Propose a new state", Terraform, Plan;
    Send: "send", "Send to the provider", Framework, Plan;
    Defaults: "defaults", "Apply defaults", Framework, Plan;
    WriteOnly: "write_only", "Null write-only values", Framework, Plan;
    MarkUnknown: "mark_unknown", "Mark computed values unknown", Framework, Plan;
    Modifiers: "modifiers", "Run plan modifiers", Provider, Plan;
    ModifyPlan: "modify_plan", "Run ModifyPlan", Provider, Plan;
    Receive: "receive", "Return to Terraform", Terraform, Plan;
    Validity: "validity", "Check the plan", Terraform, Plan;
    Action: "action", "Choose the action", Terraform, Plan;
    FinalPlan: "final_plan", "Compare with the saved plan", Terraform, Plan;
    Apply: "apply", "Create or update", Api, Plan;
    SemanticEquality: "semantic_equality", "Apply semantic equality", Provider, Plan;
    AfterApply: "after_apply", "Check the result", Terraform, Plan;
    ReadData: "read_data", "Read the data source", Terraform, Plan;
    Function: "function", "Call the function", Terraform, Plan;
}

impl Stage {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub fn title(self) -> &'static str {
        self.facts().1
    }

    pub fn party(self) -> Party {
        self.facts().2
    }

    pub fn subject(self) -> Subject {
        self.facts().3
    }
}

/// Which config and state elements were taken to be which elements of a planned list or set.
pub struct Pairing {
    pub call: u32,
    pub path: Path,
    /// Terraform pairs to propose a new state, and the framework pairs again for modifiers.
    pub by: Party,
    /// One for each planned element.
    pub partners: Vec<Partners>,
}

/// Positions in the call's own config and state, where sets are in Terraform's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partners {
    pub config: Option<u32>,
    pub state: Option<u32>,
}

impl Partners {
    pub(crate) fn by_position(count: usize, config: &Value, state: &Value) -> Vec<Self> {
        let within = |value: &Value, position: usize| (position < value.elements().len()).then_some(position as u32);
        (0..count).map(|position| Self { config: within(config, position), state: within(state, position) }).collect()
    }
}

/// Code that could not be run, and could have changed the result.
pub struct Unresolved {
    pub missing: Missing,
    /// The steps that needed it.
    pub steps: Vec<StepId>,
}

impl Trace {
    pub fn call_of(&self, step: &Step) -> &Call {
        &self.calls[step.call as usize]
    }

    pub fn pairing(&self, call: u32, path: &Path, by: Party) -> Option<&Pairing> {
        let first = self.pairings.partition_point(|pairing| pairing.call < call);
        let mut own = self.pairings[first..].iter().take_while(|pairing| pairing.call == call);
        own.find(|pairing| pairing.by == by && pairing.path.same_place(path))
    }

    pub fn steps_of(&self, call: &Call) -> &[Step] {
        &self.steps[call.steps.start as usize..call.steps.end as usize]
    }
}

impl Call {
    /// Its pass's name in JSON.
    pub fn pass_name(&self) -> &'static str {
        match self.pass {
            Pass::Plan if self.is_replacement => "replacement",
            Pass::Validation => "validation",
            Pass::Plan => "plan",
            Pass::Replan => "replan",
            Pass::Apply => "apply",
            Pass::NextPlan => "next_plan",
        }
    }
}
