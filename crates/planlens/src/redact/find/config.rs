//! The places in a configuration that take a secret.

use std::collections::BTreeSet;

use planlens_config::syntax::{Block, Body, Expr, ExprKind};
use planlens_engine::Mode;
use planlens_value::{Str, Value};

use super::flow::{Flow, Scope, Wanted};
use super::{Finder, Secrecy, attribute_names};
use crate::redact::file::{Content, File};

/// Terraform's own arguments and blocks, which hold no data of a resource or a provider.
const META: [&str; 8] = ["count", "for_each", "provider", "depends_on", "lifecycle", "alias", "version", "iterator"];

#[derive(Default)]
pub(super) struct Config {
    pub flow: Flow,
    pub secret_outputs: BTreeSet<Str>,
    resource_types: BTreeSet<Str>,
    public_variables: BTreeSet<Str>,
    secret_variables: BTreeSet<Str>,
}

impl Config {
    /// The type that a state of bare attributes has, or else words for it.
    pub fn only_type(&self) -> &str {
        self.resource_types.first().filter(|_| self.resource_types.len() == 1).map_or("the state", Str::as_str)
    }
}

impl Finder {
    pub(super) fn in_config(&mut self, files: &[File]) -> Config {
        let mut config = Config::default();
        for file in files {
            let Content::Config(body) = &file.content else { continue };
            let body = body.with_blocks(&label_count);
            config.flow.learn(&body);
            self.in_arguments(&body, &Secrecy::Unsure(file.name.as_str().into()), &mut config.flow);
            body.blocks.iter().for_each(|block| self.in_block(block, &mut config));
        }
        for file in files {
            let Content::Variables(body) = &file.content else { continue };
            for attribute in &body.attributes {
                let name = &attribute.name;
                config.flow.define(format!("var.{name}"), &attribute.expr, Scope::Module);
                if config.secret_variables.contains(name) {
                    config.flow.follow(&attribute.expr, Wanted::Secret);
                } else if !config.public_variables.contains(name) {
                    config.flow.follow(&attribute.expr, Wanted::Unsure(format!("var.{name}").into()));
                }
            }
            for block in &body.blocks {
                self.in_body(&block.body, &Secrecy::Unsure(file.name.as_str().into()), &mut config.flow);
            }
        }
        config.flow.trace_back(self);
        config
    }

    fn in_block(&mut self, block: &Block, config: &mut Config) {
        let label = block.labels.first().cloned().unwrap_or_default();
        let is_flagged = ["sensitive", "ephemeral"]
            .iter()
            .filter_map(|flag| block.body.attribute(flag))
            .any(|flag| flag.expr.constant().and_then(Value::as_bool) != Some(false));
        let secrecy = match block.kind.as_str() {
            "variable" | "output" if is_flagged || !self.is_config_whole => {
                if block.kind == "output" {
                    config.secret_outputs.insert(label);
                } else {
                    config.secret_variables.insert(label);
                }
                // A type may hold defaults too. JSON writes it as a string, which is no value.
                let values = ["default", "value", "type"].into_iter().filter_map(|name| block.body.attribute(name));
                for value in values {
                    let expr = if value.name == "type" { value.expr.unquoted() } else { value.expr.clone() };
                    config.flow.follow(&expr, Wanted::Secret);
                }
                return;
            }
            "variable" => {
                config.public_variables.insert(label);
                Secrecy::Public
            }
            "output" => Secrecy::Public,
            "resource" => {
                config.resource_types.insert(label.clone());
                self.of_resource(Mode::Managed, &label)
            }
            "data" => self.of_resource(Mode::Data, &label),
            "provider" => self.of_schema(
                &format!("provider \"{label}\""),
                self.provider.config_schema().map(|schema| schema.root.clone()),
            ),
            "ephemeral" => Secrecy::Secret,
            "locals" | "moved" | "removed" | "check" if self.is_config_whole => Secrecy::Public,
            "terraform" => {
                let body = block.body.with_blocks(&|name| matches!(name, "backend" | "cloud").then_some(0));
                for backend in body.blocks.iter().filter(|block| block.kind != "required_providers") {
                    self.in_body(&backend.body, &Secrecy::Unsure(backend.kind.clone()), &mut config.flow);
                }
                return;
            }
            _ => Secrecy::Unsure(block.kind.clone()),
        };
        let mut body = block.body.clone();
        body.attributes.retain(|attribute| block.kind == "locals" || !META.contains(&attribute.name.as_str()));
        body.blocks.retain(|block| !META.contains(&block.kind.as_str()));
        self.in_body(&body, &secrecy, &mut config.flow);
    }

    fn in_body(&mut self, body: &Body, secrecy: &Secrecy, flow: &mut Flow) {
        self.in_arguments(body, secrecy, flow);
        for block in &body.blocks {
            match (block.kind.as_str(), block.labels.first()) {
                ("dynamic", Some(name)) => {
                    block
                        .body
                        .blocks
                        .iter()
                        .for_each(|content| self.in_body(&content.body, &secrecy.of_member(name), flow));
                }
                (name, _) => self.in_body(&block.body, &secrecy.of_member(name), flow),
            }
        }
    }

    fn in_arguments(&mut self, body: &Body, secrecy: &Secrecy, flow: &mut Flow) {
        body.attributes
            .iter()
            .for_each(|attribute| in_expr(&attribute.expr, &secrecy.of_member(&attribute.name), flow));
    }
}

fn in_expr(expr: &Expr, secrecy: &Secrecy, flow: &mut Flow) {
    match (secrecy, &expr.kind) {
        (Secrecy::Public, _) => {}
        (Secrecy::Secret, _) => flow.follow(expr, Wanted::Secret),
        (Secrecy::Unsure(name), _) => flow.follow(expr, Wanted::Unsure(name.clone())),
        (_, ExprKind::Tuple(elements, _)) => elements.iter().for_each(|element| in_expr(element, secrecy, flow)),
        (_, ExprKind::Object(items, _)) => {
            items.iter().for_each(|(key, value)| {
                in_expr(value, &secrecy.of_member(key.as_str().unwrap_or("a computed key")), flow)
            });
        }
        (Secrecy::Object(object) | Secrecy::Map(object), _) => {
            attribute_names(object, true).into_iter().for_each(|name| flow.follow(expr, Wanted::Member(name)));
        }
    }
}

fn label_count(kind: &str) -> Option<usize> {
    match kind {
        "resource" | "data" | "ephemeral" => Some(2),
        "variable" | "output" | "provider" | "module" | "check" => Some(1),
        _ => Some(0),
    }
}
