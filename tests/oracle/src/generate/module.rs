//! A random configuration with its prior state.

use serde_json::{Value as Json, json};

use super::dice::Dice;
use super::expression::{self, Sort};
use super::hcl::{UNKNOWN, Writer, block};
use super::join;
use super::schema::{self, Field, Object, Role};
use super::value::{Room, Type, Value};
use crate::state;

pub struct Module {
    pub configuration: String,
    pub resources: Vec<Json>,
    pub outputs: Json,
}

/// One resource. If it `applies`, it has one instance, because a provider cannot tell instances apart.
pub fn resource(dice: &Dice, fields: &[Field], applies: bool) -> Module {
    let mut writer = Writer::default();
    writer.percent = dice.at("disguises").pick(&[0, 0, 8, 25]);
    let remote = schema::object(&dice.at("remote"), fields);
    let edits = dice.at("edits");
    let config = schema::configured(&edits, fields, &remote, edits.pick(&[0, 12, 25, 50]));

    let mut body = writer.body(&dice.at("hcl"), fields, &config);
    let mut keys = vec![Json::Null];
    let repeated = dice.maybe("repetition", if applies { 0 } else { 8 });
    if let Some(dice) = &repeated {
        body.insert(0, repetition(&mut writer, dice));
        keys = dice.pick(&[vec![json!(0), json!(1)], vec![json!("a"), json!("c")], keys]);
    }
    let arguments = lifecycle(&mut writer, &dice.at("lifecycle"), fields, &config);
    body.extend((!arguments.is_empty()).then(|| block("lifecycle", &arguments)));

    let exists = dice.at("exists").chance(82);
    if !(exists && dice.at("removed").chance(3)) {
        writer.block(r#"resource "demo_thing" "x""#, &body);
        if let Some(dice) = dice.maybe("copy", if applies || repeated.is_some() { 0 } else { 4 }) {
            writer.block(r#"resource "demo_thing" "y""#, &copy(&dice, fields));
        }
        if let Some(dice) = dice.maybe("output", if repeated.is_some() { 0 } else { 10 }) {
            let value = format!("demo_thing.x{}", dice.pick(&[format!(".{}", dice.pick(fields).name), String::new()]));
            writer
                .block(r#"output "thing""#, &[format!("value = {value}"), format!("sensitive = {}", dice.chance(40))]);
        }
    }

    let mut resources = Vec::new();
    if exists {
        // `self` reads every instance, so it fails on one that Terraform happens not to have upgraded yet.
        let may_be_older = repeated.is_none() || !arguments.iter().any(|argument| argument.contains("self."));
        let instances = keys.iter().map(|key| instance(&dice.at("state"), fields, &remote, key, may_be_older));
        resources.push(state::resource("demo_thing.x", instances.collect()));
    }
    if dice.at("earlier input").chance(15) {
        let old = json!({"type": "string", "value": "old"});
        let instance = json!({"schema_version": 0, "attributes": {"id": "old", "input": old, "output": old}});
        resources.push(state::resource("terraform_data.thing", vec![instance]));
    }
    Module { configuration: writer.finish(), resources, outputs: json!({}) }
}

/// One output of a random expression, perhaps with an earlier value.
pub fn output(dice: &Dice) -> Module {
    let mut writer = Writer::default();
    let depth = dice.pick(&[2, 2, 3]);
    let value = expression::random(&mut writer, &dice.at("value"), Sort::Any, depth);
    let sensitive = value.contains("sensitive") && !dice.chance(40);
    writer.block(r#"output "thing""#, &[format!("value = {value}"), format!("sensitive = {sensitive}")]);
    let earlier = dice.maybe("earlier", 20).map(|dice| {
        let ty = Type::inner(&dice.at("type"), Room::CONCRETE);
        ("thing", json!({"type": ty.json(), "value": ty.value(&dice).json()}))
    });
    Module { configuration: writer.finish(), resources: Vec::new(), outputs: Json::from_iter(earlier) }
}

/// The body of a second resource that is configured with the planned values of the first.
fn copy(dice: &Dice, fields: &[Field]) -> Vec<String> {
    let is_copied = |field: &&Field| match field.role {
        Role::Required => true,
        Role::Optional | Role::OptionalComputed => dice.at(field.name).chance(80),
        Role::Computed | Role::Block => false,
    };
    fields.iter().filter(is_copied).map(|field| format!("{0} = demo_thing.x.{0}", field.name)).collect()
}

fn repetition(writer: &mut Writer, dice: &Dice) -> String {
    let (argument, value) = dice.pick(&[
        ("count", "1"),
        ("count", "0"),
        ("count", "3"),
        ("for_each", r#"toset(["a", "b"])"#),
        ("for_each", "{ a = 1 }"),
    ]);
    format!("{argument} = {}", if dice.chance(5) { writer.unknown(value) } else { value.to_owned() })
}

fn lifecycle(writer: &mut Writer, dice: &Dice, fields: &[Field], config: &Object) -> Vec<String> {
    let mut arguments = Vec::new();
    if let Some(dice) = dice.maybe("ignore_changes", 15) {
        let paths = fields.iter().filter_map(|field| Some((field, dice.maybe(field.name, 50)?)));
        let paths =
            paths.map(|(field, dice)| format!("{}{}", field.name, traversal(&dice, &field.ty, &config[field.name])));
        let list = format!("[{}]", join(paths));
        arguments.push(format!("ignore_changes = {}", if dice.chance(20) { "all" } else { &list }));
    }
    for (flag, percent) in [("create_before_destroy", 8), ("prevent_destroy", 3)] {
        arguments.extend(dice.maybe(flag, percent).map(|_| format!("{flag} = true")));
    }
    if let Some(dice) = dice.maybe("replace_triggered_by", 4) {
        writer.unknown("true");
        let trigger = dice.pick(&["terraform_data.thing", "terraform_data.thing.id", UNKNOWN]);
        arguments.push(format!("replace_triggered_by = [{trigger}]"));
    }
    if let Some(dice) = dice.maybe("condition", 3) {
        let (kind, condition) = match dice.chance(50) {
            true => ("postcondition", format!("self.{} != null", dice.pick(fields).name)),
            false => ("precondition", writer.unknown(dice.pick(&["true", "false"]))),
        };
        arguments.push(block(kind, &[format!("condition = {condition}"), r#"error_message = "No.""#.to_owned()]));
    }
    arguments
}

/// Steps into a value, as far as chance goes.
fn traversal(dice: &Dice, ty: &Type, value: &Value) -> String {
    let (mut text, mut ty, mut value) = (String::new(), ty, value);
    while dice.chance(60) {
        let (step, index, key, child) = match value {
            Value::Items(items) if !items.is_empty() && ty.kind() != "Set" => {
                let index = dice.below(items.len());
                (format!("[{index}]"), index, "", &items[index])
            }
            Value::Entries(entries) if !entries.is_empty() => {
                let (key, child) = dice.pick(&Vec::from_iter(entries));
                (if ty.kind() == "Map" { format!("[{key:?}]") } else { format!(".{key}") }, 0, *key, child)
            }
            _ => break,
        };
        (text, ty, value) = (text + &step, ty.child(index, key), child);
    }
    text
}

fn instance(dice: &Dice, fields: &[Field], remote: &Object, key: &Json, may_be_older: bool) -> Json {
    let mut attributes = schema::stored(fields, remote);
    if let Some(dice) = dice.maybe("older schema", 3).filter(|_| may_be_older) {
        attributes.remove(dice.pick(fields).name);
        attributes.insert("retired", Value::Scalar("1"));
    }
    let marked = fields.iter().filter(|field| dice.at(field.name).chance(if field.sensitive { 85 } else { 2 }));
    let marks = Json::from_iter(marked.map(|field| json!([{"type": "get_attr", "value": field.name}])));
    let mut instance =
        json!({"schema_version": 0, "attributes": Value::Entries(attributes).json(), "sensitive_attributes": marks});
    if !key.is_null() {
        instance["index_key"] = key.clone();
    }
    if dice.at("tainted").chance(3) {
        instance["status"] = json!("tainted");
    }
    instance
}
