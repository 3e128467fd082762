//! `terraform plan`: a change for every instance that the configuration or the state has, and for every output.

use std::collections::BTreeMap;

use planlens_config::{Expansion, Instance, Lookup, Output, Phase, Repetition, ResourceBlock, Trigger};
use planlens_engine::{
    Action, ActionReason, Address, Change, Diagnostic, Failed, InstanceKey, Lifecycle, Mode, Pass, Prior, has_error,
};
use planlens_value::{Key, Number, Path, Str, Type, Value};

use rustc_hash::{FxHashMap, FxHashSet};

use super::host::{Session, Visitor, drop_repeats, merge_errors};
use super::moves::{Placed, instances_of, place};
use super::results::Results;
use crate::inserted::Inserted;
use crate::{OutputChange, Plan, ResourceChange, State, StoredInstance};

/// A plan, and what applying it needs besides.
#[derive(Default)]
pub struct Planned {
    pub plan: Plan,
    pub priors: BTreeMap<Address, Prior>,
    /// The data sources that were read.
    pub reads: BTreeMap<Address, Value>,
    /// What is in the state but not simulated, and so stays there as it is.
    pub untouched: BTreeMap<Address, StoredInstance>,
}

/// `earlier` holds the diagnostics of loading and validation. After an error in those, nothing is planned.
pub fn run(session: &mut Session, pass: Pass, state: &State, results: &Results, earlier: &[Diagnostic]) -> Planned {
    let mut planned = Planned::default();
    let mut diagnostics = earlier.to_vec();
    if !has_error(earlier) {
        let placed = place(state, session.module, &mut diagnostics);
        let mut planner =
            Planner { pass, state, results, placed, keys: FxHashMap::default(), changes: BTreeMap::new(), planned };
        let walked = session.walk(Phase::Plan, pass, &mut planner);
        planner.remove_undeclared(session);
        planned = planner.planned;
        tiny_sort::stable::sort_by(&mut planned.plan.drift, |a, b| a.address.cmp(&b.address));
        let is_declared = |address: &Address| {
            planner.keys.get(&address.with_key(None)).is_some_and(|keys| keys.contains(&address.key))
        };
        // A faulty move is the likely cause of any other error, so Terraform reports it alone.
        let mut found = session.module.check_moves(&is_declared);
        let of_walk = walked.diagnostics.into_iter().chain(std::mem::take(&mut session.engine.diagnostics));
        let moves_are_sound = found.is_empty();
        found.extend(of_walk.filter(|_| moves_are_sound));
        merge_errors(&mut found, session.module);
        diagnostics.append(&mut found);
        planned.plan.resources = planner.changes.into_values().collect();
        planned.plan.outputs = output_changes(&state.outputs, walked.outputs, has_error(&diagnostics));
    }
    let is_unsavable = |output: &&OutputChange| output.after.is_wholly_known() && holds_infinity(&output.after);
    if let Some(output) = planned.plan.outputs.iter().find(is_unsavable) {
        let detail = format!("The output {} holds an infinite number, which JSON cannot.", output.name);
        diagnostics.push(Diagnostic::error("Failed to write plan file", detail));
    }
    drop_repeats(&mut diagnostics);
    planned.plan.diagnostics = diagnostics;
    planned
}

struct Planner<'s> {
    pass: Pass,
    state: &'s State,
    results: &'s Results<'s>,
    /// The stored instances that have not been planned yet.
    placed: BTreeMap<Address, Placed<'s>>,
    /// The instances of each block that has been expanded.
    keys: FxHashMap<Address, FxHashSet<Option<InstanceKey>>>,
    changes: BTreeMap<Address, ResourceChange>,
    planned: Planned,
}

impl Visitor for Planner<'_> {
    fn changes(&self, block: &ResourceBlock) -> bool {
        let may_change = |change: &Change| change.action != Action::NoOp || !change.action_is_certain;
        block.address.mode == Mode::Data || self.changes_of(&block.address).any(|planned| may_change(&planned.change))
    }

    fn expanded(&mut self, session: &mut Session, block: &ResourceBlock, expansion: &Expansion) -> Result<(), Failed> {
        let Expansion::Keys(keys) = expansion else { return Ok(()) };
        let keys: FxHashSet<_> = keys.iter().cloned().collect();
        let surplus = instances_of(&self.placed, &block.address).filter(|address| !keys.contains(&address.key));
        for address in surplus.cloned().collect::<Vec<_>>() {
            let reason = match (block.repetition, &address.key) {
                (Repetition::Count, Some(InstanceKey::Count(_))) => ActionReason::CountIndex,
                (Repetition::ForEach, Some(InstanceKey::Each(_))) => ActionReason::EachKey,
                _ => ActionReason::WrongRepetition,
            };
            // A failed destroy does not keep the other instances from being planned.
            _ = self.destroy(session, &address, reason, &block.lifecycle);
        }
        self.keys.insert(block.address.clone(), keys);
        Ok(())
    }

    fn instance(
        &mut self,
        session: &mut Session,
        instance: &Instance,
        named: planlens_engine::Instance,
    ) -> Result<Value, Failed> {
        let Instance { block, address, config, .. } = *instance;
        if address.mode == Mode::Data {
            return self.data(session, instance, named);
        }
        let mut is_triggered = false;
        for trigger in instance.triggers {
            is_triggered = is_triggered || self.fires(session, trigger)?;
        }
        let lifecycle = Lifecycle { is_triggered, ..block.lifecycle.clone() };
        let placed = self.placed.remove(address);
        let (prior, mut change) = match &placed {
            Some(Placed { stored, .. }) => session.with_stored(stored, instance.resource, |session, stored| {
                session.engine.plan(named, config, Some(stored), &lifecycle)
            }),
            None => session.engine.plan(named, config, None, &lifecycle),
        }?;
        // The plan file holds numbers as the wire does. References read them before they are saved.
        let seen = change.referenced.take().unwrap_or_else(|| change.after.clone());
        // The precision of a whole number matters only to an expression that computes with it.
        let is_sent = instance.resource.uses_framework && block.is_read;
        let seen = if is_sent { seen.with_numbers(Number::transmitted) } else { seen };
        if change.after.has_fine_detail() {
            change.after = change.after.with_numbers(Number::transmitted);
        }
        let previous_address = placed.and_then(|placed| placed.moved_from);
        self.keep(
            ResourceChange {
                address: address.clone(),
                previous_address,
                provider: block.provider.source.clone(),
                change,
            },
            prior,
        );
        Ok(seen)
    }
}

impl Planner<'_> {
    fn keep(&mut self, planned: ResourceChange, prior: Prior) {
        if !prior.value.raw_equals(&prior.stored) {
            let action = if prior.value.is_null() { Action::Delete } else { Action::Update };
            let change = Change::new(&planned.change.resource, action, prior.stored.clone(), prior.value.clone());
            self.planned.plan.drift.push(ResourceChange { change, ..planned.clone() });
        }
        self.planned.priors.insert(planned.address.clone(), prior);
        if !planned.change.before.is_null() || !planned.change.after.is_null() {
            self.changes.insert(planned.address.clone(), planned);
        }
    }

    fn changes_of(&self, resource: &Address) -> impl Iterator<Item = &ResourceChange> {
        instances_of(&self.changes, resource).filter_map(|address| self.changes.get(address))
    }

    /// A trigger fires on an update or a replacement, but not on a creation.
    fn fires(&self, session: &mut Session, Trigger { address, path, span }: &Trigger) -> Result<bool, Failed> {
        let is_named = |other: &&ResourceChange| address.key.is_none() || other.address == *address;
        let mut named = self.changes_of(address).filter(is_named).peekable();
        if named.peek().is_none() && self.keys.contains_key(&address.with_key(None)) {
            let title = format!("no change found for {address} in the root module");
            let refusal = Diagnostic::error(title, "replace_triggered_by names an instance that does not exist.");
            session.engine.diagnostics.push(refusal.at(*span).repeating());
            return Err(Failed);
        }
        Ok(named.any(|other| {
            let Change { action, before, after, .. } = &other.change;
            let same = match (reach(before, path), reach(after, path)) {
                (Some(old), Some(new)) => old.raw_equals(new),
                (old, new) => old.is_none() && new.is_none(),
            };
            (*action == Action::Update || action.is_replacement()) && (path.is_root() || !same)
        }))
    }

    fn data(
        &mut self,
        session: &mut Session,
        instance: &Instance,
        named: planlens_engine::Instance,
    ) -> Result<Value, Failed> {
        let Instance { block, address, config, resource, .. } = *instance;
        let is_pending = |other: &Address| {
            other.mode == Mode::Managed && self.changes_of(other).any(|other| other.change.action != Action::NoOp)
        };
        let reason = match () {
            () if config.has_unknown() => ActionReason::ConfigUnknown,
            () if block.awaited.iter().any(is_pending) => ActionReason::DependencyPending,
            () => {
                let assumed = self.results.read_by(session, address, resource, self.state.instances.get(address))?;
                let value = session.engine.read(named, config, assumed)?;
                self.planned.reads.insert(address.clone(), value.clone());
                return Ok(value.with_numbers(Number::transmitted));
            }
        };
        let change = session.engine.defer_read(named, config, reason)?;
        let seen = change.after.clone();
        let provider = block.provider.source.clone();
        self.changes.insert(
            address.clone(),
            ResourceChange { address: address.clone(), previous_address: None, provider, change },
        );
        Ok(seen)
    }

    /// Deals with the stored instances that the walk did not reach.
    fn remove_undeclared(&mut self, session: &mut Session) {
        for address in self.placed.keys().cloned().collect::<Vec<_>>() {
            if session.module.resource(&address).is_none() {
                let has_moved = self.placed.get(&address).is_some_and(|placed| placed.moved_from.is_some());
                let reason = if has_moved { ActionReason::NoMoveTarget } else { ActionReason::NoResourceConfig };
                _ = self.destroy(session, &address, reason, &Lifecycle::default());
            }
        }
        let left = std::mem::take(&mut self.placed).into_iter();
        self.planned.untouched.extend(left.map(|(address, placed)| (address, placed.stored.clone())));

        let forgotten = self.changes.values().filter(|planned| planned.change.action == Action::Forget);
        let listed: String = forgotten.map(|planned| format!("\n - {}", planned.address)).collect();
        if !listed.is_empty() {
            let detail = format!("These objects leave the state, but are not destroyed:{listed}");
            session
                .engine
                .diagnostics
                .push(Diagnostic::warning("Some objects will no longer be managed by Terraform", detail));
        }
    }

    fn destroy(
        &mut self,
        session: &mut Session,
        address: &Address,
        reason: ActionReason,
        lifecycle: &Lifecycle,
    ) -> Result<(), Failed> {
        let resource = match session.catalog.orphan(address, session.module, &mut session.engine) {
            Lookup::Found(resource) => resource,
            Lookup::Failed => return Err(Failed),
            Lookup::Absent | Lookup::NotSimulated => {
                session.not_simulated(
                    address.type_name.clone(),
                    self.placed.get(address).and_then(|placed| placed.stored.span),
                );
                return Ok(());
            }
        };
        let Some(Placed { stored, moved_from }) = self.placed.remove(address) else { return Ok(()) };
        let forgets =
            session.module.removed.iter().any(|removed| !removed.destroy && removed.from == address.with_key(None));
        let action = if forgets { Action::Forget } else { Action::Delete };
        let named =
            planlens_engine::Instance { address: &address.to_string().into(), resource: &resource, pass: self.pass };
        let (prior, change) = session.about(address, |session| {
            session.with_stored(stored, &resource, |session, stored| {
                session.engine.remove(named, stored, action, reason, lifecycle)
            })
        })?;
        let provider = stored.provider.clone();
        self.keep(ResourceChange { address: address.clone(), previous_address: moved_from, provider, change }, prior);
        Ok(())
    }
}

/// What a trigger's path leads to. It may end beneath an unknown, if that has the right kind of type.
fn reach<'v>(value: &'v Value, path: &Path) -> Option<&'v Value> {
    path.keys().into_iter().try_fold(value, |parent, key| match (key, parent.type_ref()) {
        (Key::Attribute(_), Type::Object(_))
        | (Key::Entry(_), Type::Map(_))
        | (Key::Index(_), Type::List(_) | Type::Tuple(_))
            if !parent.is_present() && !parent.is_null() =>
        {
            Some(parent)
        }
        _ => parent.child(key),
    })
}

fn holds_infinity(value: &Value) -> bool {
    value.as_number().map_or_else(|| value.elements().iter().any(holds_infinity), Number::is_infinite)
}

/// After a failure, an output that is absent may only have been skipped.
fn output_changes(before: &BTreeMap<Str, Value>, after: Vec<Output>, failed: bool) -> Vec<OutputChange> {
    let null = || Value::null(Type::Dynamic);
    let removed = before.iter().filter(|_| !failed);
    let mut changes: BTreeMap<_, _> =
        removed.map(|(name, old)| (name.clone(), (Action::Delete, old.clone(), null()))).inserted();
    for Output { name, value, .. } in after {
        let (old, value) = (before.get(&name), value.with_numbers(Number::transmitted));
        let action = match old {
            _ if value.is_null() && old.is_none_or(Value::is_null) => Action::NoOp,
            None => Action::Create,
            Some(old) if value.equals(old) == Some(true) && value.is_sensitive() == old.is_sensitive() => Action::NoOp,
            Some(_) => Action::Update,
        };
        changes.insert(name, (action, old.cloned().unwrap_or_else(null), value));
    }
    changes.into_iter().map(|(name, (action, before, after))| OutputChange { name, action, before, after }).collect()
}
