//! Finds secrets three ways, since each sees what the others cannot: in the text of the configuration, which need not
//! run; in stored values, by schema; and in the values of a run.

mod config;
mod flow;
mod stored;

use std::collections::BTreeSet;
use std::rc::Rc;

use planlens_engine::hooks::Effects;
use planlens_engine::{Mode, Nesting, Object, Provider, Traits};
use planlens_value::{Path, Str, Value};

use super::file::File;
use super::secrets::{Secrets, text_of};
use crate::Report;

const MAX_NAMED_IN_NOTE: usize = 3;

pub fn secrets(files: &[File], is_config_whole: bool, report: &Report, notes: &mut Vec<String>) -> Secrets {
    let mut finder = Finder {
        provider: report.provider.clone(),
        is_config_whole,
        secrets: Secrets::default(),
        unsure: BTreeSet::new(),
    };
    let config = finder.in_config(files);
    files.iter().for_each(|file| finder.in_stored(file, &config));
    finder.in_run(report);
    if !finder.unsure.is_empty() {
        let named: Vec<_> = finder.unsure.iter().take(MAX_NAMED_IN_NOTE).map(|name| format!("`{name}`")).collect();
        let more = if finder.unsure.len() > named.len() { " and more" } else { "" };
        notes.push(format!(
            "Nothing tells which values of {}{more} are secret, so all of them are replaced.",
            named.join(", ")
        ));
    }
    finder.secrets
}

struct Finder {
    provider: Rc<dyn Provider>,
    is_config_whole: bool,
    secrets: Secrets,
    /// What was taken for secret because nothing describes it.
    unsure: BTreeSet<Str>,
}

/// What is known of a value, and of all that it holds.
#[derive(Clone)]
enum Secrecy {
    Public,
    Secret,
    /// With the name of what has no description.
    Unsure(Str),
    /// An object of this schema, or a list or set of them.
    Object(Rc<Object>),
    Map(Rc<Object>),
}

impl Secrecy {
    fn of_member(&self, name: &str) -> Self {
        match self {
            Self::Map(object) => Self::Object(object.clone()),
            Self::Object(object) => match object.get(name) {
                Some(attribute) if attribute.sensitive || attribute.write_only => Self::Secret,
                Some(attribute) if attribute.missing.is_none() => match &attribute.nested {
                    Some(nested) if nested.nesting == Nesting::Map => Self::Map(nested.object.clone()),
                    Some(nested) => Self::Object(nested.object.clone()),
                    None => Self::Public,
                },
                _ => Self::Unsure(name.into()),
            },
            whole => whole.clone(),
        }
    }
}

impl Finder {
    fn of_resource(&mut self, mode: Mode, type_name: &str) -> Secrecy {
        let resource = self.provider.resource(mode, type_name, &mut Effects::default());
        let secrecy = self.of_schema(type_name, resource.map(|resource| resource.schema.root.clone()));
        if type_name == "terraform_data" && self.is_config_whole { Secrecy::Public } else { secrecy }
    }

    /// A file that cannot be read may make any value secret.
    fn of_schema(&mut self, name: &str, root: Option<Rc<Object>>) -> Secrecy {
        root.iter().for_each(|root| self.secrets.names.extend(attribute_names(root, false)));
        root.filter(|_| self.is_config_whole).map_or_else(|| Secrecy::Unsure(name.into()), Secrecy::Object)
    }

    fn add(&mut self, text: &str, secrecy: &Secrecy) {
        match secrecy {
            Secrecy::Public => {}
            Secrecy::Unsure(name) if !text.trim().is_empty() => {
                self.secrets.add_unless_small(text);
                self.unsure.insert(name.clone());
            }
            Secrecy::Secret => self.secrets.add(text),
            // A value of the wrong shape.
            Secrecy::Unsure(_) | Secrecy::Object(_) | Secrecy::Map(_) => self.secrets.add_unless_small(text),
        }
    }

    fn in_run(&mut self, report: &Report) {
        let trace = &report.trace;
        for call in &trace.calls {
            for value in [&call.config, &call.state, &call.plan] {
                self.in_marked(&call.masked(&Path::root(), value), false);
            }
            for step in trace.steps_of(call).iter().filter(|step| step.writes()) {
                self.in_marked(&call.masked(&step.path, &step.after), false);
            }
        }
        report.plan.outputs.iter().for_each(|output| self.in_marked(&output.after, false));
    }

    fn in_marked(&mut self, value: &Value, is_within_secret: bool) {
        let is_secret = is_within_secret || !value.marks().is_empty();
        if is_secret {
            text_of(value).inspect(|text| self.secrets.add_unless_small(text));
            value.names().iter().for_each(|key| self.secrets.add_key(key));
        }
        if is_secret || !value.deep_marks().is_empty() {
            value.elements().iter().for_each(|element| self.in_marked(element, is_secret));
        }
    }
}

/// At every depth: all of them, or those that may hold a secret.
fn attribute_names(object: &Object, only_secret: bool) -> Vec<Str> {
    let secret = Traits::SENSITIVE | Traits::WRITE_ONLY | Traits::MISSING;
    let wanted = object.attributes().iter().filter(|attribute| !only_secret || attribute.traits().any_of(secret));
    let names = wanted.flat_map(|attribute| {
        let is_named = !only_secret || attribute.sensitive || attribute.write_only || attribute.missing.is_some();
        let nested = attribute.nested.iter().flat_map(|nested| attribute_names(&nested.object, only_secret));
        nested.chain(is_named.then(|| attribute.name.clone()))
    });
    names.collect()
}
