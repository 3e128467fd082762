//! A provider's schemas as `terraform providers schema -json` prints them.

use std::collections::BTreeMap;
use std::rc::Rc;

use planlens_engine::hooks::{Effects, Missing};
use planlens_engine::{
    Attribute, Diagnostic, Fault, Function, Mode, Nesting, Object, Parameter, Provider, Release, Schema,
};
use planlens_protocol::Files;
use planlens_provider::GoProvider;
use planlens_source::Sources;
use planlens_value::json::shown::planned_json;
use planlens_value::json::{decode_implied, encode_type};
use planlens_value::{Path, Str, Type, Value};
use serde::Serialize;

use super::json::{diagnostics_output, range_output};
use super::{DiagnosticOutput, Json, RangeOutput, diagnostic_text};
use crate::Status;
use crate::import::{self, Inputs};

/// A fragment has no `Metadata`, and so no name of its own.
const UNNAMED: &str = "unnamed";

#[derive(Default, Serialize)]
pub struct SchemaOutput {
    format_version: &'static str,
    provider_schemas: BTreeMap<String, Json>,
    unresolved: Vec<SchemaGap>,
    diagnostics: Vec<DiagnosticOutput>,
    #[serde(skip)]
    pub diagnostics_text: String,
    #[serde(skip)]
    pub status: Status,
    /// A line for each resource, data source and function.
    #[serde(skip)]
    pub listing: String,
}

/// Code that could not be run, so that a schema may lack attributes, or an attribute its type and flags.
#[derive(Serialize)]
struct SchemaGap {
    name: String,
    range: Option<RangeOutput>,
    affects: Vec<String>,
    resource: String,
}

pub fn schemas(files: &Files) -> SchemaOutput {
    let (inputs, provider) = load(files);
    describe(inputs, &provider)
}

/// Like [`schemas`], but a provider with too many resources to load them all only for that gets its listing alone.
pub fn schema_listing(files: &Files) -> SchemaOutput {
    const FEW: usize = 8;
    let (inputs, provider) = load(files);
    if !inputs.diagnostics.is_empty() || provider.type_names(Mode::Managed).len() <= FEW {
        return describe(inputs, &provider);
    }
    let [resources, data] = [Mode::Managed, Mode::Data].map(|mode| {
        let mut names = provider.type_names(mode);
        tiny_sort::stable::sort(&mut names);
        names
    });
    let kinds = [("resource", &resources), ("data", &data), ("function", &provider.function_names())];
    let lines = kinds.iter().flat_map(|(kind, names)| names.iter().map(|name| listed(kind, name)));
    SchemaOutput { listing: super::printable(lines.collect()), ..SchemaOutput::default() }
}

fn load(files: &Files) -> (Inputs, Rc<GoProvider>) {
    let inputs = import::read(files);
    let provider = planlens_provider::load(&inputs.sources, Release::NEWEST);
    (inputs, provider)
}

fn listed(kind: &str, name: &str) -> String {
    format!("{kind:8} {name}\n")
}

fn describe(inputs: Inputs, provider: &GoProvider) -> SchemaOutput {
    let diagnostics = inputs.diagnostics;
    let mut writer = Writer { sources: &inputs.sources, owner: Str::new(), diagnostics, gaps: Vec::new() };

    let settings =
        provider.config_schema().map_or_else(|| Schema::new(Object::new(Vec::new(), None)), |s| (*s).clone());
    let mut fields = vec![("provider", Some(writer.schema("provider", &settings)))];
    let mut listing = String::new();
    let functions = provider
        .function_names()
        .into_iter()
        .filter_map(|name| Some((name.clone(), function(provider.function(&name, &mut Effects::default())?.as_ref()))));
    for (key, kind, entries) in [
        ("resource_schemas", "resource", writer.resources(provider, Mode::Managed)),
        ("data_source_schemas", "data", writer.resources(provider, Mode::Data)),
        ("functions", "function", functions.collect()),
    ] {
        listing.extend(entries.iter().map(|(name, _)| listed(kind, name)));
        fields.push((key, named(entries)));
    }
    let Writer { mut diagnostics, gaps, .. } = writer;
    if listing.is_empty() && diagnostics.is_empty() && gaps.is_empty() {
        diagnostics
            .push(Diagnostic::unusable("No schema found", "No Go here declares a terraform-plugin-framework schema."));
    }
    SchemaOutput {
        format_version: "1.0",
        provider_schemas: [(address(&inputs.sources, provider.type_name()), Json(planned_json(&object(fields))))]
            .into(),
        status: match () {
            () if listing.is_empty() && gaps.is_empty() || diagnostics.iter().any(Diagnostic::is_error) => {
                Status::Unusable
            }
            () if gaps.is_empty() => Status::Planned,
            () => Status::PartlySimulated,
        },
        unresolved: gaps,
        diagnostics: diagnostics_output(&inputs.sources, &diagnostics),
        diagnostics_text: diagnostic_text(&inputs.sources, &diagnostics),
        listing: super::printable(listing),
    }
}

/// The address that `main.go` serves the provider under, or else the one that Terraform would assume.
fn address(sources: &Sources, type_name: Option<Str>) -> String {
    let name = type_name.as_deref().unwrap_or(UNNAMED).trim_end_matches('_');
    let literals = sources.iter().filter(|file| &*file.name == "main.go").flat_map(|file| file.text.split('"'));
    let mut addresses = literals.filter(|text| text.split('/').count() == 3 && text.ends_with(&format!("/{name}")));
    addresses.next().map_or_else(|| format!("registry.terraform.io/hashicorp/{name}"), str::to_owned)
}

struct Writer<'a> {
    sources: &'a Sources,
    /// Whose schema is being written.
    owner: Str,
    diagnostics: Vec<Diagnostic>,
    gaps: Vec<SchemaGap>,
}

impl Writer<'_> {
    fn resources(&mut self, provider: &dyn Provider, mode: Mode) -> Vec<(Str, Value)> {
        let mut names = provider.type_names(mode);
        if names.is_empty() && mode == Mode::Managed {
            names.push(UNNAMED.into());
        }
        tiny_sort::stable::sort(&mut names);
        let has_others = names.len() > 1;
        let schema = |name: Str| {
            let mut effects = Effects::default();
            let resource = provider.resource(mode, &name, &mut effects);
            // One schema that is too much work does not make the others unusable.
            if let Some(limit) = effects.diagnostics.pop_if(|it| has_others && it.fault == Some(Fault::GoPastLimit)) {
                effects.missing = Some(Missing { name: "a schema past the limit on Go code".into(), span: limit.span });
            }
            self.owner = name.clone();
            self.note(&effects.missing, &Path::root());
            self.diagnostics.extend(effects.diagnostics);
            Some((name.clone(), self.schema(&name, &resource?.schema)))
        };
        names.into_iter().filter_map(schema).collect()
    }

    fn schema(&mut self, owner: &str, schema: &Schema) -> Value {
        self.owner = owner.into();
        let mut block = self.contents(&schema.root, &Path::root());
        block.extend(about(&schema.description, schema.description_is_markdown, &schema.deprecation));
        object(vec![("version", Some(Value::number(schema.version))), ("block", Some(object(block)))])
    }

    fn contents(&mut self, object: &Object, path: &Path) -> Fields {
        self.note(&object.missing, path);
        let (mut attributes, mut blocks) = (Vec::new(), Vec::new());
        for attribute in object.attributes() {
            let entry = (attribute.name.clone(), self.attribute(attribute, &path.attribute(attribute.name.clone())));
            if attribute.is_block() { blocks.push(entry) } else { attributes.push(entry) }
        }
        vec![("attributes", named(attributes)), ("block_types", named(blocks))]
    }

    fn attribute(&mut self, attribute: &Attribute, path: &Path) -> Value {
        self.note(&attribute.missing, path);
        let mut fields = about(&attribute.description, attribute.description_is_markdown, &attribute.deprecation);
        match &attribute.nested {
            // A guess must not pass for its type and flags.
            None if attribute.missing.is_some() => return object(fields),
            None => fields.push(("type", type_json(attribute.ty.terraform()))),
            Some(nested) => {
                let mut contents = self.contents(&nested.object, path);
                let nesting = ("nesting_mode", text(nesting_name(nested.nesting)));
                if nested.is_block {
                    contents.extend(fields);
                    return object(vec![nesting, ("block", Some(object(contents)))]);
                }
                contents.push(nesting);
                fields.push(("nested_type", Some(object(contents))));
            }
        }
        fields.extend([
            ("required", flag(attribute.required)),
            ("optional", flag(attribute.optional)),
            ("computed", flag(attribute.computed)),
            ("sensitive", flag(attribute.sensitive)),
            ("write_only", flag(attribute.write_only)),
        ]);
        object(fields)
    }

    fn note(&mut self, missing: &Option<Missing>, path: &Path) {
        self.gaps.extend(missing.iter().map(|missing| SchemaGap {
            name: missing.name.to_string(),
            range: range_output(self.sources, missing.span),
            affects: vec![format!("{}{}{path}", self.owner, if path.is_root() { "" } else { "." })],
            resource: self.owner.to_string(),
        }));
    }
}

/// A field without a value is left out, as Terraform leaves out what is false or empty.
type Fields = Vec<(&'static str, Option<Value>)>;

fn function(function: &Function) -> Value {
    let parameter = |Parameter { name, ty, allow_null, .. }: &Parameter| {
        object(vec![("name", text(name)), ("type", type_json(ty)), ("is_nullable", flag(*allow_null))])
    };
    let parameters = Value::tuple(function.parameters.iter().map(parameter).collect());
    object(vec![
        ("return_type", type_json(&function.returns)),
        ("parameters", (!function.parameters.is_empty()).then_some(parameters)),
        ("variadic_parameter", function.variadic.as_ref().map(parameter)),
    ])
}

fn about(description: &str, is_markdown: bool, deprecation: &str) -> Fields {
    vec![
        ("description", text(description)),
        ("description_kind", text(if is_markdown { "markdown" } else { "plain" })),
        ("deprecated", flag(!deprecation.is_empty())),
        ("deprecation_message", text(deprecation)),
    ]
}

fn nesting_name(nesting: Nesting) -> &'static str {
    match nesting {
        Nesting::Single => "single",
        Nesting::List => "list",
        Nesting::Set => "set",
        Nesting::Map => "map",
    }
}

fn object(fields: Fields) -> Value {
    Value::object(fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect())
}

fn named(entries: Vec<(Str, Value)>) -> Option<Value> {
    (!entries.is_empty()).then(|| Value::object(entries))
}

fn type_json(ty: &Type) -> Option<Value> {
    decode_implied(&encode_type(ty)).ok()
}

fn text(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| Value::string(text))
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then(|| Value::bool(true))
}
