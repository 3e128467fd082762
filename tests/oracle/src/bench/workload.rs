//! The benchmark's scenarios: one resource, with one edited element among many nested ones.

use serde_json::{Value, json};

use crate::case::{CONFIGURATION, Case, Files, SOURCE, STATE};
use crate::state;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Workload {
    List,
    Set,
    Map,
    /// A list with a custom modifier on every element
    Custom,
}

impl Workload {
    pub fn case(self, count: usize) -> Case {
        let (nesting, modifiers) = match self {
            Self::Custom => (Self::List, "[]planmodifier.String{keepState{}}"),
            nesting => (nesting, "stock"),
        };
        let source = include_str!("firewall.go.txt")
            .replace("«nesting»", &format!("{nesting:?}"))
            .replace("«modifiers»", modifiers);

        let name = |index: usize| format!("rule-{index:06}");
        let configured = (0..count).map(|index| {
            let key = if self == Self::Map { format!("{:?} = ", name(index)) } else { String::new() };
            format!("    {key}{{ name = {:?}, port = {} }},\n", name(index), if index == 0 { 1 } else { 1000 + index })
        });
        let (open, close) = if self == Self::Map { ('{', '}') } else { ('[', ']') };
        let rules = String::from_iter(configured);
        let configuration = format!("resource \"demo_firewall\" \"x\" {{\n  rules = {open}\n{rules}  {close}\n}}\n");

        let stored = (0..count).map(|i| {
            json!({"name": name(i), "port": 1000 + i, "note": null, "rule_id": format!("r{i}"), "etag": format!("e{i}")})
        });
        let rules: Value =
            if self == Self::Map { (0..count).map(name).zip(stored).collect() } else { stored.collect() };
        let instance = json!({"schema_version": 0, "attributes": {"id": "fw-1", "rules": rules}});
        let state = state::file(&[state::resource("demo_firewall.x", vec![instance])], &json!({}));

        Case {
            framework: "1.19.0".to_owned(),
            go: Files::from([(SOURCE.to_owned(), source)]),
            module: Files::from([(CONFIGURATION.to_owned(), configuration), (STATE.to_owned(), state)]),
        }
    }
}
