//! Every path that a resource has at any step, so that rows stay put while the visitor steps.

use std::collections::BTreeMap;

use planlens_engine::{Call, Party, Subject, Trace};
use planlens_protocol::{Filter, PathLabel};
use planlens_value::{Key, Marks, Path, Str, Type, Value};

use super::moment::{Found, Slot, Twins, shown_path, shown_plan};

pub struct Outline {
    pub address: Str,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    /// See [`Frame::label_length`](planlens_protocol::Frame::label_length).
    pub label_length: u32,
}

pub struct Node {
    pub path: Path,
    pub text: String,
    pub parent: Option<usize>,
    /// The first node that is not beneath this one.
    pub end: usize,
    /// Why its value is secret, on any side or at any step.
    pub marks: Marks,
}

#[derive(Default)]
struct Branch(BTreeMap<Slot, (Key, Branch)>);

impl Branch {
    fn child(&mut self, key: &Key) -> &mut Branch {
        &mut self.0.entry(Slot::of(key)).or_insert_with(|| (key.clone(), Branch::default())).1
    }

    fn at(&mut self, path: &Path) -> &mut Branch {
        path.keys().into_iter().fold(self, Branch::child)
    }

    fn add(&mut self, value: &Value) {
        if value.is_unknown() || value.is_not_simulated() {
            self.add_attributes(value.type_ref());
        }
        for (key, child) in value.children() {
            self.child(&key).add(child);
        }
    }

    /// An unknown object still has attributes, each unknown because of it.
    fn add_attributes(&mut self, ty: &Type) {
        for (name, ty) in ty.as_object().into_iter().flat_map(|object| object.iter()) {
            self.child(&Key::Attribute(name.clone())).add_attributes(ty);
        }
    }

    /// Gives each prior set element the row of the planned one that it is paired with, or else a row of its own.
    fn add_paired(&mut self, trace: &Trace, call: u32, state: &Value) {
        let twins = Twins::new(trace, call, Party::Terraform);
        for path in twins.paths() {
            let Found::Value(set) = twins.find(state, path, Subject::State) else { continue };
            for (row, position) in (0..).zip(twins.rows(set, path, Subject::State).unwrap_or_default()) {
                if let Some(element) = position.and_then(|position| set.elements().get(position as usize)) {
                    let key = Key::Member { value: element.clone(), position: Some(row) };
                    self.at(path).child(&key).add(element);
                }
            }
        }
    }
}

impl Outline {
    pub fn new(trace: &Trace, address: &str) -> Self {
        let mut root = Branch::default();
        let mut calls = Vec::new();
        for (index, call) in (0..).zip(&trace.calls).filter(|(_, call)| call.address == address) {
            for value in [&call.config, &call.state, &shown_plan(call, call.plan.clone())] {
                root.add(value);
            }
            root.add_paired(trace, index, &call.state);
            for step in trace.steps_of(call) {
                let branch = root.at(&shown_path(call, step));
                if step.writes() {
                    branch.add(&step.after);
                }
            }
            calls.push(call);
        }
        let mut outline = Self { address: address.into(), nodes: Vec::new(), label_length: 0 };
        outline.list(root, None, &calls);
        outline
    }

    fn list(&mut self, branch: Branch, parent: Option<usize>, calls: &[&Call]) {
        let above = parent.map(|parent| self.nodes[parent].path.clone()).unwrap_or_default();
        let inherited = parent.map_or(Marks::NONE, |parent| self.nodes[parent].marks);
        for (key, children) in branch.0.into_values() {
            let path = above.child(key);
            let marks_in = |call: &&Call| call.masked(&path, &Value::null(Type::Dynamic)).marks();
            let marks = calls.iter().map(marks_in).fold(inherited, |all, marks| all | marks);
            let index = self.nodes.len();
            let before = parent.map_or("", |parent| &self.nodes[parent].text);
            let text = match parent.and(path.last()) {
                Some(key) => format!("{before}{key}"),
                None => path.to_string(),
            };
            if inherited.is_empty() {
                self.label_length = self.label_length.max((text.len() - before.len() + 2 * above.depth()) as u32);
            }
            self.nodes.push(Node { text, path, parent, end: 0, marks });
            self.list(children, Some(index), calls);
            self.nodes[index].end = self.nodes.len();
        }
    }

    pub fn named(&self, path: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.text == path)
    }

    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The nodes that the tree and the map show. Even the keys beneath a secret are secret.
    pub fn visible(&self, filter: &Filter, revealed: bool, has_changed: impl Fn(&Node) -> bool) -> Vec<usize> {
        let search = filter.search.trim().to_lowercase();
        let mut wanted = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let secret = node.parent.is_some_and(|parent| self.nodes[parent].is_masked(revealed));
            wanted[index] = !secret
                && (wanted[index]
                    || (search.is_empty() || node.text.to_lowercase().contains(&search))
                        && (!filter.hide_unchanged_paths || has_changed(node)));
            node.parent.into_iter().for_each(|parent| wanted[parent] |= wanted[index]);
        }
        let mut visible = Vec::new();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let open = wanted[index] && !(search.is_empty() && filter.collapsed.contains(&node.text));
            visible.extend(wanted[index].then_some(index));
            index = if open { index + 1 } else { node.end };
        }
        visible
    }

    pub fn label(&self, index: usize, collapsed: &[String], revealed: bool) -> PathLabel {
        let node = &self.nodes[index];
        let is_parent = node.end > index + 1 && !node.is_masked(revealed);
        PathLabel {
            path: node.text.clone(),
            name: node.path.last().map(Key::to_string).unwrap_or_default().trim_start_matches('.').into(),
            depth: node.path.depth() as u32 - 1,
            expanded: is_parent.then(|| !collapsed.contains(&node.text)),
        }
    }
}

impl Node {
    /// Write-only and ephemeral values are never revealed.
    pub fn is_masked(&self, revealed: bool) -> bool {
        !self.marks.without(if revealed { Marks::SENSITIVE } else { Marks::NONE }).is_empty()
    }
}
