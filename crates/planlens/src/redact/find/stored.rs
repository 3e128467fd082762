//! Secrets in the state, and in what the API returns.

use planlens_engine::Mode;
use planlens_value::json::{Document, Node, Shape};
use planlens_value::{Key, Path};

use super::config::Config;
use super::{Finder, Secrecy};
use crate::StoredInstance;
use crate::import::StateInput;
use crate::redact::file::{Content, File};
use crate::redact::layout::typed_value;

impl Finder {
    pub(super) fn in_stored(&mut self, file: &File, config: &Config) {
        match &file.content {
            Content::State(state) => match &**state {
                StateInput::Bare(instance) => self.in_instance(instance, Mode::Managed, config.only_type(), config),
                StateInput::Whole(state) => {
                    for (address, instance) in &state.instances {
                        self.in_instance(instance, address.mode, &address.type_name, config);
                    }
                    for (name, value) in &state.outputs {
                        self.in_marked(value, config.secret_outputs.contains(name) || !self.is_config_whole);
                    }
                }
            },
            Content::Applied => {
                let Ok(document) = Document::parse(&file.text) else { return };
                if document.root().shape() != Shape::Object {
                    self.in_json(document.root(), &Secrecy::Unsure(file.name.as_str().into()));
                }
                for (address, attributes) in document.root().entries() {
                    let (mode, rest) =
                        address.strip_prefix("data.").map_or((Mode::Managed, &*address), |rest| (Mode::Data, rest));
                    self.in_attributes(attributes, mode, rest.split('.').next().unwrap_or(rest), config);
                }
            }
            Content::Code | Content::Config(_) | Content::Variables(_) => {}
        }
    }

    fn in_instance(&mut self, instance: &StoredInstance, mode: Mode, type_name: &str, config: &Config) {
        let Ok(document) = instance.attributes.document() else { return };
        self.in_attributes(document.root(), mode, type_name, config);
        let mut paths: Vec<_> = instance.sensitive_paths.iter().map(Path::keys).collect();
        tiny_sort::stable::sort_by(&mut paths, |a, b| {
            a.iter().copied().map(step_of).cmp(b.iter().copied().map(step_of))
        });
        self.at_paths(document.root(), &paths, 0);
    }

    fn in_attributes(&mut self, attributes: Node, mode: Mode, type_name: &str, config: &Config) {
        let secrecy = self.of_resource(mode, type_name);
        self.in_json(attributes, &secrecy);
        for (name, value) in attributes.entries() {
            if config.flow.feeds_secret(type_name, &name) {
                self.in_json(value, &Secrecy::Secret);
            }
        }
    }

    /// `paths` are sorted, and their first `depth` keys lead to the node. One that leads nowhere from here, as into a
    /// set, makes the whole node secret.
    fn at_paths(&mut self, node: Node, paths: &[Vec<&Key>], depth: usize) {
        let node = typed_value(node).filter(|_| depth > 0).unwrap_or(node);
        let step = |keys: &Vec<&Key>| keys.get(depth).and_then(|key| step_of(key));
        if paths.iter().any(|keys| step(keys).is_none()) {
            return self.in_json(node, &Secrecy::Secret);
        }
        let elements = node.elements().enumerate().map(|(index, element)| (index.to_string(), element));
        for (name, child) in elements.chain(node.entries().map(|(name, value)| (name.into_owned(), value))) {
            let name = Some(name);
            let (from, to) =
                (paths.partition_point(|keys| step(keys) < name), paths.partition_point(|keys| step(keys) <= name));
            if from < to {
                self.at_paths(child, &paths[from..to], depth + 1);
            }
        }
    }

    fn in_json(&mut self, node: Node, secrecy: &Secrecy) {
        let node =
            typed_value(node).filter(|_| matches!(secrecy, Secrecy::Secret | Secrecy::Unsure(_))).unwrap_or(node);
        match node.shape() {
            _ if matches!(secrecy, Secrecy::Public) => {}
            Shape::String => self.add(&node.as_str().unwrap_or_default(), secrecy),
            Shape::Number => self.add(node.text(), secrecy),
            _ => {
                node.elements().for_each(|element| self.in_json(element, secrecy));
                for (name, value) in node.entries() {
                    if matches!(secrecy, Secrecy::Secret) {
                        self.secrets.add_key(&name);
                    }
                    self.in_json(value, &secrecy.of_member(&name));
                }
            }
        }
    }
}

fn step_of(key: &Key) -> Option<String> {
    match key {
        Key::Attribute(name) | Key::Entry(name) => Some(name.to_string()),
        Key::Index(index) => Some(index.to_string()),
        Key::Member { .. } => None,
    }
}
