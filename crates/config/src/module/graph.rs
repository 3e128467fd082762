//! What each declaration needs, and an order that respects it.

use std::collections::BTreeSet;

use planlens_engine::{Address, Diagnostic, Mode};
use planlens_value::{Path, Str};
use rustc_hash::FxHashSet;

use super::reader::Reader;
use super::{Condition, Declared, Module, ResourceBlock, Subject, Written, split_instance};
use crate::shape::type_made_by;
use crate::syntax::{Body, Expr, Reference, Step};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    Done,
}

impl Reader {
    pub fn link(&mut self) {
        self.imply_providers();
        let module = &mut self.module;
        for position in 0..module.nodes.len() {
            let mut needs = module.needs_of(&module.nodes[position].declared);
            tiny_sort::stable::sort(&mut needs);
            needs.dedup();
            // A variable's validation refers to the variable. Any other such reference is refused when it is evaluated.
            needs.retain(|needed| *needed != position);
            module.nodes[position].needs = needs;
        }
        match module.sorted() {
            Ok(order) => module.order = order,
            Err(cycle) => return self.diagnostics.push(module.cycle_error(&cycle)),
        }
        module.describe_dependencies();
    }

    fn imply_providers(&mut self) {
        for position in 0..self.module.resources.len() {
            let block = &self.module.resources[position];
            let (name, span, provider) = (block.written.provider.to_string(), block.span, block.provider.clone());
            if self.module.by_name.contains_key(name.as_str()) {
                continue;
            }
            if name.matches('.').count() > 1 {
                self.error("Provider configuration not present", format!("No block declares {name}."), span);
            } else {
                self.declare(name, span, Declared::Provider(provider, None), "");
            }
        }
    }
}

impl Module {
    /// The parts of resources that go into a resource or an `output.NAME`, by way of locals and of other resources'
    /// arguments. A path is as written.
    pub fn reads(&self, name: &str) -> Vec<(Address, Path)> {
        let mut open = Vec::from_iter(self.by_name.get(name).map(|&node| (node, None)));
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((node, argument)) = open.pop() {
            for reference in self.references_behind(node, argument) {
                let Some((read, subject)) = self.node_named_by(&reference).zip(Subject::of(&reference).ok()) else {
                    continue;
                };
                let steps = &reference.steps[subject.length..];
                let keys = || steps.iter().filter_map(Step::to_key).collect();
                found.extend(self.address_of(read).map(|address| split_instance(&address, keys())));
                let next = (read, steps.iter().find_map(Step::as_attribute));
                open.extend(seen.insert(next).then_some(next));
            }
        }
        found
    }

    /// Those that decide one argument of a resource, or else all of a node's.
    fn references_behind(&self, node: usize, argument: Option<&Str>) -> Vec<Reference<'_>> {
        let block = self.address_of(node).and_then(|address| self.resource(&address));
        let Some((Written { body, repetition, .. }, name)) = block.map(|block| &block.written).zip(argument) else {
            return self.references_in(&self.nodes[node].declared);
        };
        let blocks = body.blocks.iter().filter(|block| type_made_by(block) == *name);
        let exprs = body.expr(name).into_iter().chain(repetition);
        exprs.flat_map(Expr::references).chain(blocks.flat_map(|block| block.body.references())).collect()
    }

    fn needs_of(&self, declared: &Declared) -> Vec<usize> {
        let block = if let Declared::Resource(address) = declared { self.resource(address) } else { None };
        let provider = block.and_then(|block| self.by_name.get(&block.written.provider).copied());
        self.references_in(declared)
            .iter()
            .filter_map(|reference| self.node_named_by(reference))
            .chain(provider)
            .collect()
    }

    fn references_in<'a>(&'a self, declared: &'a Declared) -> Vec<Reference<'a>> {
        let (mut exprs, mut conditions): (Vec<&Expr>, Vec<&Condition>) = Default::default();
        let mut body = None;
        match declared {
            Declared::Ephemeral => {}
            Declared::Local(expr) => exprs.push(expr),
            Declared::Variable(variable) => conditions.extend(&variable.validations),
            Declared::Check(assertions) => conditions.extend(assertions),
            Declared::Provider(_, config) => body = config.as_ref(),
            Declared::Output(output) => {
                exprs.extend(output.depends_on.iter().chain([&output.value]));
                conditions.extend(&output.preconditions);
            }
            Declared::Resource(address) => {
                if let Some(written) = self.resource(address).map(|block| &block.written) {
                    exprs.extend(written.repetition.iter().chain(&written.depends_on).chain(&written.triggers));
                    conditions.extend(written.preconditions.iter().chain(&written.postconditions));
                    body = Some(&written.body);
                }
            }
        }
        exprs.extend(conditions.into_iter().flat_map(|condition| [&condition.test, &condition.message]));
        let mut references = body.map(Body::references).unwrap_or_default();
        references.extend(exprs.into_iter().flat_map(Expr::references));
        references
    }

    fn node_named_by(&self, reference: &Reference) -> Option<usize> {
        self.by_name.get(&Subject::of(reference).ok()?.name).copied()
    }

    /// Depth first, without recursion, since a chain can be as long as the module. A provider that no resource uses is
    /// left out, as in Terraform. The error is a cycle.
    fn sorted(&self) -> Result<Vec<usize>, Vec<usize>> {
        let (mut order, mut visits) = (Vec::new(), vec![Visit::Unseen; self.nodes.len()]);
        for root in (0..self.nodes.len()).filter(|&root| !matches!(self.nodes[root].declared, Declared::Provider(..))) {
            let mut open = Vec::new();
            let mut next = Some(root);
            loop {
                match next.map(|node| (node, visits[node])) {
                    Some((node, Visit::Unseen)) => {
                        visits[node] = Visit::Open;
                        open.push((node, self.nodes[node].needs.iter()));
                    }
                    Some((node, Visit::Open)) => {
                        return Err(open.iter().map(|(open, _)| *open).skip_while(|open| *open != node).collect());
                    }
                    Some((_, Visit::Done)) => {}
                    None => order.extend(open.pop().map(|(node, _)| node).inspect(|&node| visits[node] = Visit::Done)),
                }
                let Some((_, needs)) = open.last_mut() else { break };
                next = needs.next().copied();
            }
        }
        Ok(order)
    }

    fn cycle_error(&self, cycle: &[usize]) -> Diagnostic {
        let name = |&node: &usize| match self.nodes[node].declared {
            Declared::Local(_) => format!("{} (expand)", self.nodes[node].name),
            _ => self.nodes[node].name.to_string(),
        };
        let names: Vec<_> = cycle.iter().map(name).collect();
        Diagnostic::error(
            format!("Cycle: {}", names.join(", ")),
            "Each of these needs the next, and the last needs the first.",
        )
        .at(cycle.first().map(|&node| self.nodes[node].span))
    }

    fn describe_dependencies(&mut self) {
        let mut creates_first = vec![false; self.nodes.len()];
        let mut is_needed = creates_first.clone();
        for &node in self.order.iter().rev() {
            if let Some(position) = self.address_of(node).and_then(|address| self.resource_position(&address)) {
                let resources =
                    |nodes: BTreeSet<usize>| nodes.into_iter().filter_map(|node| self.address_of(node)).collect();
                let mut named = BTreeSet::new();
                named.extend(self.with_locals(node).into_iter().flat_map(|node| self.nodes[node].needs.clone()));
                let found = (resources(self.awaited(node, &self.resources[position])), resources(named));
                let block = &mut self.resources[position];
                (block.awaited, block.dependencies) = found;
                block.is_read = is_needed[node] || !block.written.postconditions.is_empty();
                creates_first[node] |= block.lifecycle.create_before_destroy;
                block.lifecycle.create_before_destroy = creates_first[node] && block.address.mode == Mode::Managed;
            }
            for &needed in &self.nodes[node].needs {
                creates_first[needed] |= creates_first[node];
                is_needed[needed] = true;
            }
        }
    }

    /// A data source waits for what it names, and for all that lies behind a local in `depends_on`. One that has
    /// conditions waits for all that lies behind it.
    fn awaited(&self, node: usize, ResourceBlock { address, written, .. }: &ResourceBlock) -> BTreeSet<usize> {
        if address.mode != Mode::Data {
            return BTreeSet::new();
        }
        let listed = written.depends_on.iter().filter_map(|expr| self.node_named_by(&expr.as_reference()?));
        let mut open: Vec<_> = listed.filter(|&listed| self.address_of(listed).is_none()).collect();
        open.extend((!written.preconditions.is_empty() || !written.postconditions.is_empty()).then_some(node));
        let mut found = BTreeSet::new();
        while let Some(next) = open.pop() {
            open.extend(self.nodes[next].needs.iter().filter(|&&needed| found.insert(needed)));
        }
        found.extend(&self.nodes[node].needs);
        found
    }

    /// A node, and the locals that it needs directly or through other locals.
    fn with_locals(&self, node: usize) -> Vec<usize> {
        let (mut found, mut seen, mut next) = (vec![node], FxHashSet::default(), 0);
        while let Some(&node) = found.get(next) {
            let locals = self.nodes[node]
                .needs
                .iter()
                .filter(|&&needed| matches!(self.nodes[needed].declared, Declared::Local(_)));
            found.extend(locals.filter(|&&local| seen.insert(local)));
            next += 1;
        }
        found
    }

    pub(crate) fn address_of(&self, node: usize) -> Option<Address> {
        if let Declared::Resource(address) = &self.nodes[node].declared { Some(address.clone()) } else { None }
    }
}
