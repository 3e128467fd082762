//! Writes a schema, with random hooks, as the Go source of a resource.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::hooks::{self, Hooks, Target};
use super::schema::{self, Field, Role};
use super::value::{Type, Value};
use crate::real::FRAMEWORK;

pub fn source(dice: &Dice, fields: &[Field], minor_release: u32) -> String {
    let mut hooks = Hooks::new(dice, minor_release);
    let schema = literal("Schema", &members(&mut hooks, dice, fields));
    let mut declarations = vec![
        "type thingResource struct{}".to_owned(),
        method("Metadata", "resp.TypeName = req.ProviderTypeName + \"_thing\""),
        method("Schema", &format!("resp.Schema = {schema}")),
    ];
    declarations
        .extend(dice.maybe("ModifyPlan", 18).map(|dice| method("ModifyPlan", &hooks::modify_plan(&dice, fields))));
    declarations.extend(dice.maybe("Read", 5).map(|dice| method("Read", &hooks::read(&dice, fields))));
    declarations.extend(hooks.declarations);
    if fields.iter().any(|field| field.has_loose_text) {
        declarations.push(include_str!("loose_text.go.txt").to_owned());
    }
    let code = declarations.join("\n\n");
    format!("package provider\n\nimport (\n{})\n\n{code}\n", String::from_iter(imports(&code)))
}

fn method(name: &str, body: &str) -> String {
    let parameters = format!("ctx context.Context, req resource.{name}Request, resp *resource.{name}Response");
    format!("func (r *thingResource) {name}({parameters}) {{\n{body}\n}}")
}

fn literal(name: &str, fields: &[String]) -> String {
    format!("schema.{name}{{\n{},\n}}", fields.join(",\n"))
}

/// The `Attributes` and `Blocks` of one object.
fn members(hooks: &mut Hooks, dice: &Dice, fields: &[Field]) -> Vec<String> {
    let mut members = Vec::new();
    for (group, is_block) in [("Attribute", false), ("Block", true)] {
        let chosen = fields.iter().filter(|field| (field.role == Role::Block) == is_block);
        let entry =
            |field: &Field| format!("{:?}: {},\n", field.name, member(hooks, &dice.at(field.name), field, fields));
        let entries = String::from_iter(chosen.map(entry));
        if !entries.is_empty() {
            members.push(format!("{group}s: map[string]schema.{group}{{\n{entries}}}"));
        }
    }
    members
}

fn member(hooks: &mut Hooks, dice: &Dice, field: &Field, siblings: &[Field]) -> String {
    let flags = [
        ("Required", field.role == Role::Required),
        ("Optional", matches!(field.role, Role::Optional | Role::OptionalComputed)),
        ("Computed", field.is_computed()),
        ("Sensitive", field.sensitive),
        ("WriteOnly", field.write_only),
    ];
    let mut lines = Vec::from_iter(flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| format!("{flag}: true")));
    lines.extend(field.default.as_ref().map(|value| format!("Default: {}", default(&field.ty, value))));
    lines.extend(field.has_loose_text.then(|| "CustomType: thingTextType{}".to_owned()));
    lines.extend(dice.maybe("deprecated", 1).map(|_| "DeprecationMessage: \"Old.\"".to_owned()));
    let sample = &|dice: &Dice| field.value(dice);
    lines.extend(hooks.fields(dice, &Target { ty: &field.ty, is_computed: field.is_computed(), siblings, sample }));

    let kind = field.ty.kind();
    if field.children.is_empty() {
        match field.ty {
            Type::Collection(..) => lines.push(format!("ElementType: {}", field.ty.go_parameter())),
            Type::Object(_) => lines.push(format!("AttributeTypes: {}", field.ty.go_parameter())),
            _ => {}
        }
        return literal(&format!("{kind}Attribute"), &lines);
    }
    let group = if field.role == Role::Block { "Block" } else { "Attribute" };
    let mut children = members(hooks, dice, &field.children);
    let Type::Collection(_, object) = &field.ty else {
        return literal(&format!("SingleNested{group}"), &[lines, children].concat());
    };
    let sample = &|dice: &Dice| Value::Entries(schema::object(dice, &field.children));
    children
        .extend(hooks.fields(&dice.at("object"), &Target { ty: object, is_computed: false, siblings: &[], sample }));
    lines.push(format!("NestedObject: {}", literal(&format!("Nested{group}Object"), &children)));
    literal(&format!("{kind}Nested{group}"), &lines)
}

fn default(ty: &Type, value: &Value) -> String {
    let kind = ty.kind();
    let call = match value {
        Value::Scalar(text) if kind == "Number" => format!("StaticBigFloat(big.NewFloat({text}))"),
        Value::Scalar(text) => format!("Static{kind}({text})"),
        _ => format!("StaticValue({})", value.go(ty)),
    };
    format!("{}default.{call}", kind.to_lowercase())
}

/// An import line for each package that the code names.
fn imports(code: &str) -> BTreeSet<String> {
    let qualifiers = code.split(|c: char| !c.is_alphanumeric() && c != '.').filter_map(|word| word.split_once('.'));
    let path = |name: &str| match name {
        "context" | "fmt" => Some(name.to_owned()),
        "big" => Some("math/big".to_owned()),
        "basetypes" => Some(format!("{FRAMEWORK}/types/basetypes")),
        "tftypes" => Some("github.com/hashicorp/terraform-plugin-go/tftypes".to_owned()),
        "attr" | "diag" | "path" | "resource" | "types" => Some(format!("{FRAMEWORK}/{name}")),
        "schema" => Some(format!("{FRAMEWORK}/resource/schema")),
        "validator" => Some(format!("{FRAMEWORK}/schema/validator")),
        _ if name.ends_with("validator") => Some(format!("{FRAMEWORK}-validators/{name}")),
        _ if name.ends_with("planmodifier") || name.ends_with("default") => {
            Some(format!("{FRAMEWORK}/resource/schema/{name}"))
        }
        _ => None,
    };
    let names = BTreeSet::from_iter(qualifiers.map(|(name, _)| name));
    names.into_iter().filter_map(path).map(|path| format!("{path:?}\n")).collect()
}
