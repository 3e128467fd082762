//! Stored instances change address before anything is planned.

use std::collections::BTreeMap;

use planlens_config::{Module, Repetition};
use planlens_engine::{Address, Diagnostic, InstanceKey, Mode};

use crate::inserted::Inserted;
use crate::{State, StoredInstance};

pub struct Placed<'s> {
    pub stored: &'s StoredInstance,
    /// Its address in the state, if that differs.
    pub moved_from: Option<Address>,
}

/// The managed instances of a state, at the addresses that `moved` blocks and changes of `count` give them.
pub fn place<'s>(
    state: &'s State,
    module: &Module,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<Address, Placed<'s>> {
    let managed = state.instances.iter().filter(|(address, _)| address.mode == Mode::Managed);
    let mut placed: BTreeMap<_, _> =
        managed.map(|(address, stored)| (address.clone(), Placed { stored, moved_from: None })).inserted();
    let mut blocked = Vec::new();
    for moved in module.moves_in_order().unwrap_or_default() {
        let whole = moved.is_whole();
        let sources: Vec<_> = match whole {
            true => instances_of(&placed, &moved.from).cloned().collect(),
            false => Vec::from_iter(placed.contains_key(&moved.from).then(|| moved.from.clone())),
        };
        let is_taken =
            if whole { instances_of(&placed, &moved.to).next().is_some() } else { placed.contains_key(&moved.to) };
        if is_taken && !sources.is_empty() {
            blocked.push(format!("\n  - {} could not move to {}", moved.from, moved.to));
            continue;
        }
        for from in sources {
            let to = if whole { moved.to.with_key(from.key.clone()) } else { moved.to.clone() };
            relocate(&mut placed, from, to);
        }
    }

    for block in &module.resources {
        let (plain, first) = (block.address.clone(), block.address.with_key(Some(InstanceKey::Count(0))));
        let is_named =
            module.moved.iter().any(|moved| moved.from.with_key(None) == plain || moved.to.with_key(None) == plain);
        let (from, to) = match block.repetition {
            Repetition::Count if !is_named => (plain, first),
            Repetition::Single if !is_named => (first, plain),
            _ => continue,
        };
        if !placed.contains_key(&to) {
            relocate(&mut placed, from, to);
        } else if placed.contains_key(&from) {
            blocked.push(format!("\n  - {from} could not move to {to}"));
        }
    }
    if !blocked.is_empty() {
        let detail =
            format!("The state already has an object where these were to go, so they stay:{}", blocked.concat());
        diagnostics.push(Diagnostic::warning("Unresolved resource instance address changes", detail));
    }
    placed
}

/// The addresses of one resource's instances.
pub fn instances_of<'m, T>(all: &'m BTreeMap<Address, T>, resource: &Address) -> impl Iterator<Item = &'m Address> {
    let first = resource.with_key(None);
    all.range(first.clone()..).map(|(address, _)| address).take_while(move |address| address.with_key(None) == first)
}

fn relocate(placed: &mut BTreeMap<Address, Placed>, from: Address, to: Address) {
    if let Some(Placed { stored, moved_from }) = placed.remove(&from) {
        placed.insert(to, Placed { stored, moved_from: moved_from.or(Some(from)) });
    }
}
