//! `applied.json`: what the API returns, by address and top-level attribute. It stands for `Create` and `Update`.

use std::collections::BTreeMap;

use planlens_engine::{Address, Diagnostic, Failed, Release, Resource};
use planlens_source::{SourceFile, Span};
use planlens_value::json::{self, Document, Node, Shape};
use planlens_value::{Str, Value};
use rustc_hash::FxHashMap;

use super::host::Session;
use super::plausible;
use crate::StoredInstance;
use crate::import::json_problem;

type Attributes = Vec<(Str, Value)>;

#[derive(Default)]
pub struct Results<'a> {
    file: Option<&'a SourceFile>,
    /// Where each address's object stands in the file. A resource type leads to the last of its own.
    entries: FxHashMap<Str, Span>,
    invent: bool,
}

impl<'a> Results<'a> {
    pub fn read(file: Option<&'a SourceFile>, invent: bool) -> Result<Self, Diagnostic> {
        let mut results = Self { file, invent, ..Self::default() };
        let Some(file) = file else { return Ok(results) };
        let problem = |error: json::Error| json_problem(&error, Span::new(file.id, 0..file.text.len()));
        let document = Document::parse(&file.text).map_err(problem)?;
        let is_object = |node: Node| match node.shape() {
            Shape::Object => Ok(()),
            _ => Err(problem(node.mismatch(r#"an object is required, as in {"demo_vm.x": {"id": "vm-1"}}"#))),
        };
        is_object(document.root())?;
        for (key, attributes) in document.root().members() {
            let address = key.as_str().unwrap_or_default();
            let no_address =
                || key.mismatch(r#"a resource's address is required, as in {"demo_vm.x": {"id": "vm-1"}}"#);
            let (type_name, _) = address.split_once('.').ok_or_else(no_address).map_err(problem)?;
            is_object(attributes)?;
            let span = Span::new(file.id, attributes.bytes());
            results.entries.insert(type_name.into(), span);
            results.entries.insert(address.as_ref().into(), span);
        }
        Ok(results)
    }

    pub fn asks_to_apply(&self) -> bool {
        self.invent || self.file.is_some()
    }

    /// What `Create` or `Update` sets. An instance without an entry takes its resource's, or else its type's, since a
    /// provider is never told which instance it is working on.
    pub fn returned_by(
        &self,
        address: &Address,
        resource: &Resource,
        plan: &Value,
        prior: &Value,
        release: Release,
    ) -> Result<Attributes, Diagnostic> {
        let by_type = || self.entries.get(&address.type_name).filter(|_| !self.invent).copied();
        let mut attributes =
            self.entry(address).or_else(by_type).map_or(Ok(Vec::new()), |entry| self.decode(entry, resource))?;
        if self.invent {
            let filled = plausible::fill(resource, release, plan, prior, address);
            let open = plan.entries().zip(filled.elements()).filter(|((_, planned), _)| !planned.is_wholly_known());
            let invented: Vec<_> =
                open.filter(|((name, _), _)| attributes.iter().all(|(given, _)| given != *name)).collect();
            attributes.extend(invented.into_iter().map(|((name, _), value)| (name.clone(), value.clone())));
        }
        Ok(attributes)
    }

    /// What a data source is taken to read if that needs the API: its entry, or else what the state has.
    pub fn read_by(
        &self,
        session: &mut Session,
        address: &Address,
        resource: &Resource,
        stored: Option<&StoredInstance>,
    ) -> Result<Option<Attributes>, Failed> {
        if let Some(entry) = self.entry(address) {
            return self.decode(entry, resource).map(Some).map_err(|problem| {
                session.engine.diagnostics.push(problem);
                Failed
            });
        }
        // Terraform never reads a data source's old state, so one that does not fit is no error.
        let value = stored.and_then(|stored| stored.decode(resource).ok());
        Ok(value.map(|value| value.entries().map(|(name, value)| (name.clone(), value.clone())).collect()))
    }

    fn entry(&self, address: &Address) -> Option<Span> {
        [address, &address.with_key(None)]
            .into_iter()
            .find_map(|address| self.entries.get(address.to_string().as_str()).copied())
    }

    fn decode(&self, entry: Span, resource: &Resource) -> Result<Attributes, Diagnostic> {
        let text = self.file.map_or("{}", |file| &file.text[entry.bytes()]);
        let problem = |error: json::Error| json_problem(&error, entry);
        let document = Document::parse(text).map_err(problem)?;
        let attribute = |(key, node): (Node, Node)| {
            let name = key.as_str().unwrap_or_default();
            let unknown = || key.mismatch(format!("the schema of {} has no attribute {name:?}", resource.type_name));
            let attribute = resource.schema.root.get(&name).ok_or_else(unknown)?;
            Ok((attribute.name.clone(), node.decode_raw(attribute.ty.terraform())?))
        };
        document.root().members().map(attribute).collect::<Result<_, _>>().map_err(problem)
    }
}

/// What was returned during an apply, to be written as `applied.json`.
#[derive(Default)]
pub struct Returned(BTreeMap<Address, String>);

impl Returned {
    pub fn add(&mut self, address: &Address, resource: &Resource, attributes: &Attributes) {
        let mut text = String::new();
        let items = attributes
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), (resource.schema.root.get(name)?, value))));
        json::write_sequence(&mut text, true, items, |out, (attribute, value)| {
            *out += &json::encode_as(value, attribute.ty.terraform())
        });
        self.0.insert(address.clone(), text);
    }

    pub fn to_json(&self) -> String {
        let (mut text, entries): (_, Vec<_>) =
            (String::new(), self.0.iter().map(|(at, text)| (at.to_string(), text)).collect());
        json::write_sequence(&mut text, true, entries.iter().map(|(at, text)| (at.as_str(), text)), |out, text| {
            *out += text
        });
        Document::parse(&text).map(|document| document.root().indented() + "\n").unwrap_or_default()
    }
}
