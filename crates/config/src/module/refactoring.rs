//! `moved` and `removed` blocks.

use std::collections::BTreeMap;

use planlens_engine::{Address, Diagnostic, Mode};
use planlens_value::Key;

use super::reader::Reader;
use super::{Module, Moved, Removed, split_instance};
use crate::shape::Shape;
use crate::syntax::{Block, Body, Step};

impl Reader {
    pub fn moved(&mut self, block: &Block) {
        let body = Shape { required: &["from", "to"], ..Shape::EMPTY }.read(block, &mut self.diagnostics);
        if let (Some(from), Some(to)) = (self.address(&body, "from"), self.address(&body, "to")) {
            if from.type_name != to.type_name {
                self.out_of_scope(
                    "Moves between resource types",
                    "Give the moved object as state instead.",
                    block.header,
                );
            }
            self.module.moved.push(Moved { from, to, span: block.header });
        }
    }

    pub fn removed(&mut self, block: &Block) {
        const SHAPE: Shape = Shape { required: &["from"], optional: &[], blocks: &[("lifecycle", &[])] };
        let body = SHAPE.read(block, &mut self.diagnostics);
        let mut destroy = true;
        for lifecycle in &body.blocks {
            let body = Shape { optional: &["destroy"], ..Shape::EMPTY }.read(lifecycle, &mut self.diagnostics);
            destroy = self.flag(&body, "destroy").unwrap_or(true);
        }
        match self.address(&body, "from") {
            Some(from) if from.key.is_none() => self.module.removed.push(Removed { from, destroy, span: block.header }),
            Some(_) => {
                self.error("Resource instance keys not allowed", "Only a whole resource can be removed.", block.header)
            }
            None => {}
        }
    }

    fn address(&mut self, body: &Body, name: &str) -> Option<Address> {
        let expr = Some(body.expr(name)?.unquoted()).filter(|expr| self.is_reference(expr))?;
        let reference = expr.as_reference()?;
        if reference.root == "module" {
            self.out_of_scope("Modules", "Remove this block.", expr.span);
            return None;
        }
        let mut keys = vec![Key::Attribute(reference.root.clone())];
        keys.extend(reference.steps.iter().filter_map(Step::to_key));
        let mode = if reference.root == "data" { Mode::Data } else { Mode::Managed };
        let address = match &keys[usize::from(mode == Mode::Data)..] {
            [Key::Attribute(type_name), Key::Attribute(name), rest @ ..] => {
                let resource = Address { mode, type_name: type_name.clone(), name: name.clone(), key: None };
                let (address, path) = split_instance(&resource, rest.to_vec());
                path.is_root().then_some(address)
            }
            _ => None,
        };
        if address.is_none() {
            self.error("Invalid address", "An address is TYPE.NAME, with at most one key in brackets.", expr.span);
        }
        address
    }

    pub fn check_removed(&mut self) {
        let module = &self.module;
        let kept = module.removed.iter().filter(|removed| module.resource(&removed.from).is_some());
        self.diagnostics.extend(
            kept.map(|removed| still_declared("Removed resource still exists", &removed.from).at(removed.span)),
        );
    }
}

impl Moved {
    /// Whether it moves every instance, each with its key.
    pub fn is_whole(&self) -> bool {
        self.from.key.is_none() && self.to.key.is_none()
    }

    fn leads_to(&self, next: &Self) -> bool {
        let is_same_resource = self.to.with_key(None) == next.from.with_key(None);
        self.to == next.from || is_same_resource && (self.is_whole() || next.is_whole())
    }
}

impl Module {
    /// Each move comes after those that lead to its source. The error is a move that a cycle holds up.
    pub fn moves_in_order(&self) -> Result<Vec<&Moved>, &Moved> {
        let mut waiting: Vec<_> = self.moved.iter().enumerate().collect();
        let mut ordered = Vec::new();
        let feeders = |(at, later): &(usize, &Moved), among: &[(usize, &Moved)]| {
            among.iter().any(|(other, earlier)| other != at && earlier.leads_to(later))
        };
        while let Some(&(_, first)) = waiting.first() {
            let ready = waiting.iter().position(|later| !feeders(later, &waiting)).ok_or(first)?;
            ordered.push(waiting.remove(ready).1);
        }
        Ok(ordered)
    }

    /// Terraform checks moves after it has planned, since only then does it know which instances are declared.
    pub fn check_moves(&self, is_declared: &dyn Fn(&Address) -> bool) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let (mut targets, mut sources) = (BTreeMap::new(), BTreeMap::new());
        for moved @ Moved { from, to, span } in &self.moved {
            let mut refuse = |diagnostic: Diagnostic| found.push(diagnostic.at(*span));
            if from == to {
                refuse(Diagnostic::error("Redundant move statement", "This block moves an object to where it is."));
                continue;
            }
            let remains = if moved.is_whole() { self.resource(from).is_some() } else { is_declared(from) };
            if remains {
                refuse(still_declared("Moved object still exists", from));
            }
            for (ends, end, other, verb) in
                [(&mut targets, from, to, "moves to"), (&mut sources, to, from, "comes from")]
            {
                let earlier = *ends.entry((end, moved.is_whole())).or_insert(other);
                if earlier != other {
                    let detail = format!("Another block says that {end} {verb} {earlier}.");
                    refuse(Diagnostic::error("Ambiguous move statements", detail));
                }
            }
        }
        if let (Err(Moved { from, span, .. }), true) = (self.moves_in_order(), found.is_empty()) {
            let detail = format!("The moves that lead to {from} go round in a circle.");
            found.push(Diagnostic::error("Cyclic dependency in move statements", detail).at(*span));
        }
        found
    }
}

fn still_declared(title: &str, address: &Address) -> Diagnostic {
    Diagnostic::error(title, format!("{address} is still declared. Remove its block, or this one."))
}
