//! Turns the output of `terraform providers schema -json` into Go.

use std::borrow::Cow;
use std::collections::BTreeSet;

use planlens_engine::{AttrType, Mode};
use planlens_value::json::{Error, Node};
use planlens_value::{Str, Type, quote};

use super::form::Form;
use crate::FRAMEWORK;
use crate::inserted::Inserted;

pub(super) const CAVEAT: &str = "is a provider's schema as Terraform sees it. It holds no plan modifiers, defaults or \
                                 validators, so the plan has none either.";
const FLAGS: [(&str, &str); 5] = [
    ("required", "Required"),
    ("optional", "Optional"),
    ("computed", "Computed"),
    ("sensitive", "Sensitive"),
    ("write_only", "WriteOnly"),
];

/// One resource's or data source's schema.
pub(super) struct Entry<'a> {
    pub mode: Mode,
    pub type_name: Cow<'a, str>,
    schema: Node<'a>,
}

pub(super) fn entries(root: Node) -> impl Iterator<Item = Entry> {
    members(root, "provider_schemas").flat_map(|(_, provider)| {
        let of =
            move |mode, key| members(provider, key).map(move |(type_name, schema)| Entry { mode, type_name, schema });
        of(Mode::Managed, "resource_schemas").chain(of(Mode::Data, "data_source_schemas"))
    })
}

/// Every word in the configuration files among these names and texts. The types that it uses are among them.
pub(super) fn words_in_config<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeSet<Str> {
    let configs = files.filter(|(name, _)| matches!(Form::of_name(name), Some(Form::Config | Form::ConfigJson)));
    configs
        .flat_map(|(_, text)| text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'))
        .map(Str::from)
        .inserted()
}

impl Entry<'_> {
    pub fn file_name(&self) -> String {
        format!("{}_{}.go", self.identifier(), self.package())
    }

    pub fn go_source(&self) -> Result<String, Error> {
        let (package, type_name) = (self.package(), quote(&self.type_name));
        let receiver = format!("{package}_{}", self.identifier());
        let version = self.schema.get("version").and_then(|version| version.text().parse::<i64>().ok());
        let mut fields = Vec::from_iter(version.filter(|&v| v != 0).map(|v| ("Version".into(), v.to_string())));
        fields.extend(contents(self.schema.get("block").unwrap_or(self.schema))?);
        let schema = literal("schema.Schema", fields).replace('\n', "\n\t");
        let used = [("attr.Type{\n", "attr"), ("", package), ("", &format!("{package}/schema")), (": types.", "types")]
            .map(
                |(sign, path)| {
                    if schema.contains(sign) { format!("\t\"{FRAMEWORK}/{path}\"\n") } else { String::new() }
                },
            );
        let method = |name| {
            let parameters = format!("_ context.Context, _ {package}.{name}Request, resp *{package}.{name}Response");
            format!("func (*{receiver}) {name}({parameters}) {{")
        };
        let (imports, metadata, schema_method) = (used.concat(), method("Metadata"), method("Schema"));
        Ok(format!(
            "package provider\n\nimport (\n\t\"context\"\n\n{imports})\n\ntype {receiver} struct{{}}\n\n\
             {metadata}\n\tresp.TypeName = {type_name}\n}}\n\n\
             // Add the plan modifiers, defaults and validators here: Terraform's schema does not hold them.\n\
             {schema_method}\n\tresp.Schema = {schema}\n}}\n"
        ))
    }

    fn package(&self) -> &'static str {
        if self.mode == Mode::Data { "datasource" } else { "resource" }
    }

    fn identifier(&self) -> String {
        self.type_name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }
}

/// Keys and values of a composite literal.
type Fields = Vec<(String, String)>;

/// The `Attributes` and `Blocks` of a block, or of a nested attribute's object.
fn contents(object: Node) -> Result<Fields, Error> {
    let mut fields = Fields::new();
    let kinds: [(_, _, fn(Node) -> _); 2] = [("attributes", "Attribute", attribute), ("block_types", "Block", block)];
    for (key, word, write) in kinds {
        let children = members(object, key).map(|(name, child)| Ok((quote(&name), write(child)?)));
        let children: Fields = children.collect::<Result<_, Error>>()?;
        if !children.is_empty() {
            fields.push((format!("{word}s"), literal(&format!("map[string]schema.{word}"), children)));
        }
    }
    Ok(fields)
}

fn attribute(node: Node) -> Result<String, Error> {
    let is_set = |(key, _): &(&str, &str)| node.get(key).is_some_and(|flag| flag.text() == "true");
    let mut fields: Fields = FLAGS.into_iter().filter(is_set).map(|(_, field)| (field.into(), "true".into())).collect();
    if let Some(object) = node.get("nested_type") {
        return nested("Attribute", object, fields, contents(object)?);
    }
    let ty = node.get("type").unwrap_or(node).decode_type()?;
    if let Type::Tuple(_) = ty {
        return Err(node.mismatch("the framework has no tuple attribute"));
    }
    fields.extend(type_field(&ty, "ElementType", "AttributeTypes"));
    Ok(literal(&format!("schema.{}Attribute", AttrType::of(&ty).base().name()), fields))
}

fn block(node: Node) -> Result<String, Error> {
    nested("Block", node, Fields::new(), contents(node.get("block").unwrap_or(node))?)
}

fn nested(word: &str, node: Node, mut fields: Fields, contents: Fields) -> Result<String, Error> {
    let nesting = match node.get("nesting_mode").and_then(Node::as_str).as_deref() {
        Some("single") => "Single",
        Some("list") => "List",
        Some("set") => "Set",
        Some("map") if word == "Attribute" => "Map",
        _ => return Err(node.get("nesting_mode").unwrap_or(node).mismatch("the framework has no such nesting")),
    };
    match nesting {
        "Single" => fields.extend(contents),
        _ => fields.push(("NestedObject".into(), literal(&format!("schema.Nested{word}Object"), contents))),
    }
    Ok(literal(&format!("schema.{nesting}Nested{word}"), fields))
}

fn go_type(ty: &Type) -> String {
    let name = format!("types.{}Type", AttrType::of(ty).base().name());
    type_field(ty, "ElemType", "AttrTypes").map_or_else(|| name.clone(), |field| literal(&name, vec![field]))
}

/// The field that says what a collection, object or tuple holds.
fn type_field(ty: &Type, for_elements: &str, for_attributes: &str) -> Option<(String, String)> {
    Some(match ty {
        Type::Object(object) => {
            let types = object.iter().map(|(name, ty)| (quote(name), go_type(ty))).collect();
            (for_attributes.into(), literal("map[string]attr.Type", types))
        }
        Type::Tuple(types) => {
            ("ElemTypes".into(), literal("[]attr.Type", types.iter().map(|ty| (String::new(), go_type(ty))).collect()))
        }
        _ => (for_elements.into(), go_type(ty.element()?)),
    })
}

/// One field a line, with the values of neighbouring one-line fields aligned, as gofmt has them.
fn literal(ty: &str, fields: Fields) -> String {
    let mut out = format!("{ty}{{\n");
    for run in fields.chunk_by(|a, b| !a.1.contains('\n') && !b.1.contains('\n')) {
        let width = run.iter().map(|(key, _)| key.chars().count()).max().unwrap_or_default();
        for (key, value) in run {
            let key =
                if key.is_empty() { String::new() } else { format!("{key}: {:1$}", "", width - key.chars().count()) };
            out += &format!("\t{key}{},\n", value.replace('\n', "\n\t"));
        }
    }
    out + "}"
}

fn members<'a>(object: Node<'a>, key: &str) -> impl Iterator<Item = (Cow<'a, str>, Node<'a>)> + use<'a> {
    object.get(key).into_iter().flat_map(Node::entries)
}
