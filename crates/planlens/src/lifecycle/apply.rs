//! `terraform apply` of a saved plan.

use planlens_config::{Instance, Phase};
use planlens_engine::hooks::Private;
use planlens_engine::{Action, Failed, Pass};
use planlens_value::{Number, Value};

use super::host::{Session, Visitor, drop_repeats};
use super::plan::Planned;
use super::results::{Results, Returned};
use crate::{Applied, State, StoredInstance};

pub fn run(session: &mut Session, planned: &Planned, results: &Results) -> Applied {
    let state = State { instances: planned.untouched.clone(), ..State::default() };
    let mut applier = Applier { planned, results, state, returned: Returned::default() };
    // An instance that the walk does not reach, because of an error, stays as it was refreshed.
    for entry in
        planned.plan.resources.iter().filter(|entry| !matches!(entry.change.action, Action::Delete | Action::Forget))
    {
        if let Some(prior) = planned.priors.get(&entry.address).filter(|prior| !prior.value.is_null()) {
            let stored =
                StoredInstance::new(&entry.change.resource, &entry.provider, &prior.value, prior.private.clone());
            applier.state.instances.insert(entry.address.clone(), StoredInstance { tainted: prior.tainted, ..stored });
        }
    }
    let walked = session.walk(Phase::Apply, Pass::Apply, &mut applier);
    let (mut state, mut diagnostics) = (applier.state, walked.diagnostics);
    state.outputs.extend(
        walked.outputs.into_iter().filter(|output| !output.value.is_null()).map(|output| (output.name, output.value)),
    );
    diagnostics.extend(session.module.undeclared_values.iter().cloned());
    drop_repeats(&mut diagnostics);
    Applied { diagnostics, state, returned: applier.returned.to_json(), next_plan: None }
}

struct Applier<'p> {
    planned: &'p Planned,
    results: &'p Results<'p>,
    state: State,
    returned: Returned,
}

impl Visitor for Applier<'_> {
    fn saved_output(&self, name: &str) -> Option<Value> {
        let outputs = &self.planned.plan.outputs;
        let saved = &outputs[outputs.binary_search_by(|output| output.name.as_str().cmp(name)).ok()?].after;
        saved.is_wholly_known().then(|| saved.clone())
    }

    fn instance(
        &mut self,
        session: &mut Session,
        instance: &Instance,
        named: planlens_engine::Instance,
    ) -> Result<Value, Failed> {
        let Instance { block, address, config, resource, .. } = *instance;
        let saved = self.planned.plan.change(address);
        let (Some(saved), Some(prior)) = (saved, self.planned.priors.get(address)) else {
            let value = match self.planned.reads.get(address) {
                Some(value) => value.clone(),
                None => {
                    let assumed = self.results.read_by(session, address, resource, None)?;
                    session.engine.read(named, config, assumed)?
                }
            };
            self.store(instance, &value, Private::new(), false);
            return Ok(value.with_numbers(Number::transmitted));
        };
        if saved.action == Action::NoOp {
            return Ok(saved.after.with_numbers(Number::stored));
        }
        let change = session.engine.replan(named, config, saved, prior, &block.lifecycle)?;
        let release = session.engine.release;
        let mut returns = |plan: &Value| {
            let attributes = self.results.returned_by(address, resource, plan, &change.before, release)?;
            self.returned.add(address, resource, &attributes);
            Ok(attributes)
        };
        let (value, outcome) = session.engine.apply(named, config, &change, &mut returns);
        let (value, is_new) = (value.ok_or(Failed)?, saved.action != Action::Update);
        // The framework gives `Create` none of the private data that planning wrote.
        let private = if is_new { Private::new() } else { change.private };
        let received = value.with_numbers(Number::transmitted);
        self.store(instance, &received, private, outcome.is_err() && is_new);
        outcome?;
        if saved.action == Action::CreateThenDelete {
            session.engine.destroy_replaced(resource, prior)?;
        }
        Ok(if resource.uses_framework { received } else { value })
    }
}

impl Applier<'_> {
    fn store(
        &mut self,
        Instance { block, address, resource, .. }: &Instance,
        value: &Value,
        private: Private,
        tainted: bool,
    ) {
        let stored = StoredInstance {
            tainted,
            create_before_destroy: block.lifecycle.create_before_destroy,
            dependencies: block.dependencies.iter().map(|other| other.to_string().into()).collect(),
            ..StoredInstance::new(resource, &block.provider.source, value, private)
        };
        self.state.instances.insert((*address).clone(), stored);
    }
}
