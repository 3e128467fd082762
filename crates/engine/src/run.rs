//! Recording one call: its steps, its diagnostics, and what it could not simulate.

use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Hop, Path, Str, Type, Value};
use rustc_hash::FxHashSet;

use crate::hooks::{Effects, Missing};
use crate::{
    Call, Diagnostic, Outcome, Party, Pass, Reason, Release, Resource, Stage, Step, StepId, Trace, Unresolved,
};

/// Runs the stages for any number of instances, into one trace.
pub struct Engine {
    pub release: Release,
    pub trace: Trace,
    /// Those since they were last taken.
    pub diagnostics: Vec<Diagnostic>,
}

/// The call failed, and the diagnostics say why.
#[derive(Clone, Copy, Debug)]
pub struct Failed;

pub(crate) struct Run<'a> {
    pub trace: &'a mut Trace,
    pub release: Release,
    pub stage: Stage,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// Counts the ones that were dropped as repeats too.
    pub errors: usize,
    reported: FxHashSet<Diagnostic>,
    /// The paths that took their prior value, once a stage has needed them.
    pub carried_over: Option<FxHashSet<String>>,
}

impl Engine {
    pub fn new(release: Release) -> Self {
        Self { release, trace: Trace::default(), diagnostics: Vec::new() }
    }

    pub(crate) fn begin(
        &mut self,
        address: Str,
        pass: Pass,
        resource: Option<&Rc<Resource>>,
        config: &Value,
    ) -> Run<'_> {
        let null = Value::null(resource.map_or(Type::Dynamic, |resource| resource.schema.ty().clone()));
        let next = self.trace.steps.len() as StepId;
        self.trace.calls.push(Call {
            address,
            pass,
            is_replacement: false,
            resource: resource.cloned(),
            config: config.clone(),
            state: null.clone(),
            plan: null,
            steps: next..next,
            action: None,
        });
        self.resume()
    }

    /// Adds steps to the latest call.
    pub(crate) fn resume(&mut self) -> Run<'_> {
        let (trace, diagnostics, reported) = (&mut self.trace, &mut self.diagnostics, FxHashSet::default());
        Run { trace, release: self.release, stage: Stage::Schema, diagnostics, errors: 0, reported, carried_over: None }
    }
}

impl Run<'_> {
    pub fn call_index(&self) -> u32 {
        self.trace.calls.len() as u32 - 1
    }

    pub fn call(&mut self) -> &mut Call {
        let index = self.call_index() as usize;
        &mut self.trace.calls[index]
    }

    pub fn next_id(&self) -> StepId {
        self.trace.steps.len() as StepId
    }

    pub fn status(&self) -> Result<(), Failed> {
        if self.errors == 0 { Ok(()) } else { Err(Failed) }
    }

    /// Adds a step to the current stage. Its effects decide whether it failed or is not simulated.
    pub fn record(&mut self, mut step: Step) -> StepId {
        let id = self.next_id();
        (step.call, step.stage) = (self.call_index(), self.stage);
        step.cause = step.cause.or_else(|| birth(&step.before));
        self.call().veil_step(&mut step);
        if let Some(effects) = step.effects.as_deref_mut() {
            for diagnostic in &mut effects.diagnostics {
                diagnostic.address = Some(self.call().address.clone());
                self.errors += usize::from(diagnostic.is_error());
                // The framework drops a diagnostic that it already has.
                if self.stage.party() == Party::Terraform || self.reported.insert(as_compared(diagnostic)) {
                    self.diagnostics.push(diagnostic.clone());
                }
                diagnostic.unveiled_detail = None;
            }
            if let Some(missing) = &effects.missing {
                (step.outcome, step.reason) = (Outcome::NotSimulated, Reason::Undecided(missing.name.clone()));
                self.trace.note_unresolved(missing, Some(id));
            }
            if effects.failed() {
                (step.outcome, step.reason) = (Outcome::Failed, Reason::Refused);
            } else if step.reason == Reason::Passed && !effects.diagnostics.is_empty() {
                step.reason = Reason::Refused;
            }
        }
        self.trace.steps.push(step);
        self.call().steps.end = id + 1;
        id
    }

    /// Records a step of which only the diagnostic is of interest.
    pub fn report(&mut self, path: &Path, value: &Value, span: Option<Span>, diagnostic: Diagnostic) {
        let effects = Effects { diagnostics: vec![diagnostic.about(path)], ..Effects::default() };
        self.record(Step::keeping(path, value, Reason::Refused).at(span).with(effects));
    }

    /// Records a step only if a conversion or a check had anything to say. Tells whether all is well.
    pub fn note(&mut self, path: &Path, value: &Value, span: Option<Span>, effects: Effects) -> bool {
        let failed = effects.failed();
        if !effects.diagnostics.is_empty() || effects.missing.is_some() {
            self.record(Step::keeping(path, value, Reason::Passed).at(span).with(effects));
        }
        !failed
    }

    /// Unless the call has failed, records that a check of a whole value found nothing wrong, as far as it could look.
    pub fn conclude(&mut self, value: &Value) -> Result<(), Failed> {
        self.status()?;
        let root = Path::root();
        self.record(if value.has_not_simulated() {
            Step::undecided(&root, value)
        } else {
            Step::keeping(&root, value, Reason::Passed)
        });
        Ok(())
    }

    /// A value as it may appear in a message.
    pub fn masked(&mut self, path: &Path, value: &Value) -> Value {
        self.call().masked(path, value)
    }
}

impl Trace {
    pub fn note_unresolved(&mut self, missing: &Missing, step: Option<StepId>) {
        match self.unresolved.iter_mut().rfind(|entry| entry.missing == *missing) {
            Some(entry) => entry.steps.extend(step),
            None => self.unresolved.push(Unresolved { missing: missing.clone(), steps: Vec::from_iter(step) }),
        }
    }
}

/// The framework knows no lines, and names a set's element by its value, where our messages give its position.
fn as_compared(diagnostic: &Diagnostic) -> Diagnostic {
    let named = diagnostic.path.as_ref().map(Path::to_string).unwrap_or_default();
    Diagnostic { detail: diagnostic.detail.replace(&named, ""), span: None, ..diagnostic.clone() }
}

/// The step in which an unknown was born, if it has not been through the configuration since.
fn birth(value: &Value) -> Option<StepId> {
    match value.as_unknown()?.origin.as_ref()?.hop {
        Hop::Step(step) => Some(step),
        _ => None,
    }
}

/// Gives the unknowns that provider code made the step as their origin.
pub(crate) fn born_in(step: StepId, value: &Value) -> Option<Value> {
    match value.as_unknown() {
        Some(unknown) => unknown.origin.is_none().then(|| value.through(&Hop::Step(step), None)),
        None if value.has_unknown() => value.changed_elements(|_, child| born_in(step, child)),
        None => None,
    }
}

/// The name of what a value that is not wholly simulated depends on.
pub(crate) fn missing_in(value: &Value) -> Str {
    value.first_not_simulated().map(|gap| gap.missing.clone()).unwrap_or_default()
}
