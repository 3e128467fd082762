//! `moved` and `removed` blocks.

use planlens_engine::{Address, Diagnostic, Mode};
use planlens_value::Key;

use super::reader::Reader;
use super::{Moved, Removed, Repetition, split_instance};
use crate::shape::Shape;
use crate::syntax::{Block, Body, Step};

impl Reader {
    pub fn moved(&mut self, block: &Block) {
        let body = Shape { required: &["from", "to"], ..Shape::EMPTY }.read(block, &mut self.diagnostics);
        if let (Some(from), Some(to)) = (self.address(&body, "from"), self.address(&body, "to")) {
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

    /// What has moved or was removed must be gone from the configuration.
    pub fn check_refactoring(&mut self) {
        let module = &self.module;
        let still_declared = |title, from: &Address, span| {
            Diagnostic::error(title, format!("{from} is still declared. Remove its block, or this one.")).at(span)
        };
        for Moved { from, to, span } in &module.moved {
            // Whether an instance with a key exists is known only once its block is expanded.
            let is_declared =
                module.resource(from).is_some_and(|block| to.key.is_none() || block.repetition == Repetition::Single);
            if from == to {
                let detail = "This block moves an object to where it already is.";
                self.diagnostics.push(Diagnostic::error("Redundant move statement", detail).at(*span));
            } else if from.key.is_none() && is_declared {
                self.diagnostics.push(still_declared("Moved object still exists", from, *span));
            }
        }
        let kept = module.removed.iter().filter(|removed| module.resource(&removed.from).is_some());
        self.diagnostics
            .extend(kept.map(|removed| still_declared("Removed resource still exists", &removed.from, removed.span)));
    }
}
