use planlens_engine::{Address, InstanceKey, Mode};
use planlens_value::json::{self, Document};
use planlens_value::{Key, Path, Value, quote};

use super::private;
use crate::{State, StoredInstance};

/// The text of a `terraform.tfstate` that Terraform itself can read.
pub fn write_state(state: &State) -> String {
    let instances: Vec<_> = state.instances.iter().collect();
    let resources = instances.chunk_by(|a, b| a.0.with_key(None) == b.0.with_key(None));
    let text = object([
        ("version", Some("4".into())),
        ("terraform_version", string(crate::TERRAFORM_VERSION)),
        ("serial", Some("1".into())),
        ("outputs", Some(object(state.outputs.iter().map(|(name, value)| (name.as_str(), Some(output(value))))))),
        ("resources", Some(array(resources.filter_map(resource)))),
    ]);
    Document::parse(&text).map_or_else(|_| text.clone(), |document| document.root().indented())
}

fn output(value: &Value) -> String {
    object([
        ("value", Some(json::encode(value))),
        ("type", Some(json::encode_type(value.type_ref()))),
        ("sensitive", flag(value.is_sensitive())),
    ])
}

fn resource(instances: &[(&Address, &StoredInstance)]) -> Option<String> {
    let (address, first) = instances.first()?;
    Some(object([
        ("mode", string(if address.mode == Mode::Data { "data" } else { "managed" })),
        ("type", string(&address.type_name)),
        ("name", string(&address.name)),
        ("provider", string(&format!("provider[{}]", quote(&first.provider)))),
        ("instances", Some(array(instances.iter().map(|(address, stored)| instance(address, stored))))),
    ]))
}

fn instance(address: &Address, stored: &StoredInstance) -> String {
    let dependencies = stored.dependencies.iter().filter_map(|address| string(address));
    object([
        ("index_key", address.key.as_ref().and_then(instance_key)),
        ("status", string("tainted").filter(|_| stored.tainted)),
        ("schema_version", stored.schema_version.map(|version| version.to_string())),
        ("attributes", Some(stored.attributes.text().to_owned())),
        ("sensitive_attributes", Some(array(stored.sensitive_paths.iter().map(path)))),
        ("private", string(&private::encode(&stored.private)).filter(|_| !stored.private.is_empty())),
        ("dependencies", Some(array(dependencies)).filter(|_| !stored.dependencies.is_empty())),
        ("create_before_destroy", flag(stored.create_before_destroy)),
    ])
}

fn instance_key(key: &InstanceKey) -> Option<String> {
    match key {
        InstanceKey::Count(index) => Some(index.to_string()),
        InstanceKey::Each(name) => string(name),
    }
}

fn path(path: &Path) -> String {
    let typed = |key: Value| Some(json::encode_as(&key, &planlens_value::Type::Dynamic));
    array(path.keys().into_iter().map_while(|key| {
        let (kind, value) = match key {
            Key::Attribute(name) => ("get_attr", string(name)),
            Key::Entry(name) => ("index", typed(Value::string(name.clone()))),
            Key::Index(index) => ("index", typed(Value::number(*index as i64))),
            Key::Member { .. } => return None,
        };
        Some(object([("type", string(kind)), ("value", value)]))
    }))
}

/// Fields stay in Terraform's order, and those without a value are left out.
fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let mut out = String::new();
    let present = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
    json::write_sequence(&mut out, true, present, |out, value| out.push_str(&value));
    out
}

fn array(elements: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(","))
}

fn string(text: &str) -> Option<String> {
    Some(json::encode(&Value::string(text)))
}

fn flag(is_set: bool) -> Option<String> {
    is_set.then(|| "true".into())
}
