//! `resource` and `data` blocks, apart from what their schemas decide.

use planlens_engine::{Address, IgnoreChanges, Lifecycle, Mode};
use planlens_value::{Path, Str, quote};

use super::reader::Reader;
use super::{Declared, Kind, Repetition, ResourceBlock, Subject, Written};
use crate::shape::{Shape, duplicate_block};
use crate::syntax::{Block, Body, Expr, Step};

const META: Shape = Shape {
    required: &[],
    optional: &["count", "depends_on", "for_each", "provider"],
    blocks: &[("_", &[]), ("connection", &[]), ("lifecycle", &[]), ("provisioner", &["type"])],
};

const LIFECYCLE: Shape = Shape {
    required: &[],
    optional: &["create_before_destroy", "ignore_changes", "prevent_destroy", "replace_triggered_by"],
    blocks: &[("action_trigger", &[]), ("postcondition", &[]), ("precondition", &[])],
};

impl Reader {
    pub fn resource(&mut self, block: &Block, mode: Mode) {
        let titles = match mode {
            Mode::Managed => ["Invalid resource type name", "Invalid resource name"],
            Mode::Data => ["Invalid data source name", "Invalid data resource name"],
        };
        let (type_name, name) = (self.name(block, 0, titles[0]), self.name(block, 1, titles[1]));
        let address = Address { mode, type_name, name, key: None };
        let (meta, mut body) = META.split(block, &mut self.diagnostics);
        // The `_` block holds arguments whose names Terraform would otherwise take for its own.
        for escaped in meta.blocks_of("_") {
            body.attributes.extend(escaped.body.attributes.iter().cloned());
            body.blocks.extend(escaped.body.blocks.iter().cloned());
        }
        for provisioner in meta.blocks_of("provisioner") {
            self.out_of_scope("Provisioners", "Remove this block: it has no effect on a plan.", provisioner.header);
        }
        let (repetition, expr) = self.repetition(&meta);
        let provider = self.provider_reference(&meta, &address.type_name);
        let mut written = Written {
            body,
            repetition: expr,
            provider: format!("provider.{provider}").into(),
            depends_on: self.references(&meta, "depends_on"),
            ..Written::default()
        };
        let mut lifecycles = meta.blocks_of("lifecycle");
        let lifecycle = lifecycles.next().map(|block| self.lifecycle(block, mode, &mut written)).unwrap_or_default();
        self.diagnostics.extend(lifecycles.map(|extra| duplicate_block("lifecycle", extra.header)));

        let title = format!("Duplicate {} {} configuration", block.kind, quote(&address.type_name));
        if self.declare(address.to_string(), block.header, Declared::Resource(address.clone()), &title) {
            self.module.resources.push(ResourceBlock {
                address,
                span: block.header,
                provider: self.module.provider_named(provider.split('.').next().unwrap_or_default()),
                repetition,
                lifecycle,
                awaited: Vec::new(),
                dependencies: Vec::new(),
                is_read: true,
                written,
            });
        }
    }

    fn repetition(&mut self, meta: &Body) -> (Repetition, Option<Expr>) {
        match (meta.expr("count"), meta.expr("for_each")) {
            (Some(count), None) => return (Repetition::Count, Some(count.clone())),
            (None, Some(for_each)) => return (Repetition::ForEach, Some(for_each.clone())),
            (Some(_), Some(for_each)) => {
                let title = r#"Invalid combination of "count" and "for_each""#;
                self.error(title, "A block is repeated by one of them, not both.", for_each.span);
            }
            (None, None) => {}
        }
        (Repetition::Single, None)
    }

    /// `demo`, or with an alias, `demo.west`.
    fn provider_reference(&mut self, meta: &Body, type_name: &str) -> Str {
        let implied = type_name.split('_').next().unwrap_or_default();
        let Some(written) = meta.expr("provider").map(|expr| self.unquoted(expr, meta)) else { return implied.into() };
        match written.as_reference() {
            Some(reference) if reference.steps.len() == usize::from(reference.name(0).is_some()) => {
                reference.to_string().into()
            }
            _ => {
                self.error("Invalid provider configuration reference", "Write NAME or NAME.ALIAS.", written.span);
                implied.into()
            }
        }
    }

    fn lifecycle(&mut self, block: &Block, mode: Mode, written: &mut Written) -> Lifecycle {
        let mut body = LIFECYCLE.read(block, &mut self.diagnostics);
        written.preconditions = self.conditions(&body, "precondition");
        written.postconditions = self.conditions(&body, "postcondition");
        for trigger in body.blocks_of("action_trigger") {
            self.out_of_scope("Actions", "Remove this block.", trigger.header);
        }
        for attribute in body.attributes.extract_if(.., |_| mode == Mode::Data) {
            let detail = format!("{} has no meaning for a data source.", quote(&attribute.name));
            self.error("Invalid data resource lifecycle argument", detail, attribute.name_span);
        }
        written.triggers = self.elements(&body, "replace_triggered_by");
        written.triggers.iter().for_each(|trigger| self.check_trigger(trigger));

        let is_all = |expr: &Expr| expr.unquoted().as_keyword().is_some_and(|word| word == "all");
        let ignore_changes = if body.expr("ignore_changes").is_some_and(is_all) {
            IgnoreChanges::All
        } else {
            written.ignore_changes = self.references(&body, "ignore_changes");
            IgnoreChanges::Paths(written.ignore_changes.iter().filter_map(relative_path).collect())
        };
        Lifecycle {
            create_before_destroy: self.flag(&body, "create_before_destroy").unwrap_or(false),
            prevent_destroy: self.flag(&body, "prevent_destroy").unwrap_or(false),
            ignore_changes,
            is_triggered: false,
        }
    }

    fn check_trigger(&mut self, trigger: &Expr) {
        let mut resources = 0;
        for reference in trigger.references() {
            let Some(subject) = self.kept(Subject::of(&reference)) else { continue };
            let title = match subject.kind {
                Kind::Resource if !subject.name.starts_with("data.") => {
                    resources += 1;
                    continue;
                }
                _ if subject.name == "count.index" || subject.name == "each.key" => continue,
                Kind::Count => "Invalid count reference in replace_triggered_by expression",
                Kind::Each => "Invalid each reference in replace_triggered_by expression",
                _ => "Invalid reference in replace_triggered_by expression",
            };
            self.error(
                title,
                "Only a resource can trigger a replacement, indexed by count.index or each.key.",
                reference.span,
            );
        }
        if resources != 1 || trigger.split_reference().is_none() {
            self.error("Invalid replace_triggered_by expression", "Each element must name one resource.", trigger.span);
        }
    }
}

/// The path that an element of `ignore_changes` names.
pub fn relative_path(expr: &Expr) -> Option<Path> {
    let reference = expr.as_reference()?;
    Step::extend(&Path::root().attribute(reference.root.clone()), reference.steps)
}
