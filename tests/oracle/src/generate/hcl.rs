//! Writes values as HCL, with any part unknown, sensitive, or passed through a variable or an expression.

use super::dice::Dice;
use super::expression::{self, Sort};
use super::join;
use super::schema::{Field, Object, Role};
use super::value::{Type, Value};

pub const UNKNOWN: &str = "terraform_data.thing.output";

/// A configuration in the making.
#[derive(Default)]
pub struct Writer {
    /// How often a value is not written as a plain literal.
    pub percent: usize,
    /// The input of `terraform_data.thing`, whose output is unknown until it is applied.
    deferred: Vec<String>,
    blocks: Vec<String>,
}

impl Writer {
    pub fn block(&mut self, header: &str, lines: &[String]) {
        self.blocks.push(block(header, lines));
    }

    /// An expression that has this value after apply.
    pub fn unknown(&mut self, value: &str) -> String {
        let name = format!("v{}", self.deferred.len());
        self.deferred.push(format!("{name} = {value}"));
        format!("{UNKNOWN}.{name}")
    }

    pub fn variable(&mut self, value: &str, setting: Option<&str>) -> String {
        let name = format!("thing_{}", self.blocks.len());
        let lines = Vec::from_iter([format!("default = {value}")].into_iter().chain(setting.map(str::to_owned)));
        self.block(&format!("variable {name:?}"), &lines);
        format!("var.{name}")
    }

    pub fn finish(mut self) -> String {
        if !self.deferred.is_empty() {
            self.block(r#"resource "terraform_data" "thing""#, &[block("input =", &self.deferred)]);
        }
        self.blocks.join("\n\n") + "\n"
    }

    /// The arguments and nested blocks of a block.
    pub fn body(&mut self, dice: &Dice, fields: &[Field], object: &Object) -> Vec<String> {
        let mut lines = Vec::new();
        for field in fields {
            let (dice, value) = (dice.at(field.name), &object[field.name]);
            match value {
                Value::Items(items) if field.role == Role::Block => {
                    lines
                        .extend(items.iter().enumerate().filter_map(|(i, item)| self.nested(&dice.at(i), field, item)));
                }
                _ if field.role == Role::Block => lines.extend(self.nested(&dice, field, value)),
                _ => lines.extend(self.argument(&dice, field, value)),
            }
        }
        lines
    }

    fn nested(&mut self, dice: &Dice, field: &Field, value: &Value) -> Option<String> {
        let Value::Entries(object) = value else { return None };
        let body = self.body(dice, &field.children, object);
        let Some(dice) = dice.maybe("dynamic", self.percent) else { return Some(block(field.name, &body)) };
        let each = dice.pick(&["[1]", "{ a = 1 }", "toset([\"a\"])", "[]", "[1, 2]"]);
        let each = if dice.chance(50) { self.unknown(each) } else { each.to_owned() };
        Some(block(&format!("dynamic {:?}", field.name), &[format!("for_each = {each}"), block("content", &body)]))
    }

    fn argument(&mut self, dice: &Dice, field: &Field, value: &Value) -> Option<String> {
        if *value == Value::Null && (field.role == Role::Computed || !dice.at("null").chance(15)) {
            return None;
        }
        let text = match dice.maybe("ephemeral", if field.write_only { 30 } else { 0 }) {
            Some(_) => self.variable(&constant(value), Some("ephemeral = true")),
            None => self.value(dice, &field.ty, &field.children, value),
        };
        Some(format!("{} = {text}", field.name))
    }

    /// `fields` are those of the nested objects in the value, if it has any.
    fn value(&mut self, dice: &Dice, ty: &Type, fields: &[Field], value: &Value) -> String {
        let Some(dice) = dice.maybe("disguise", self.percent) else { return self.parts(dice, ty, fields, value) };
        let plain = constant(value);
        let ways =
            [(10, "unknown"), (3, "sensitive"), (2, "variable"), (1, "secret"), (2, "choice"), (2, "expression")];
        match (dice.weighted(&ways), ty.kind()) {
            ("unknown", _) => self.unknown(&plain),
            ("variable", _) => self.variable(&plain, None),
            ("secret", _) => self.variable(&plain, Some("sensitive = true")),
            ("choice", _) => format!("({} ? {plain} : {})", self.unknown("true"), dice.pick(&["null", &plain])),
            ("expression", "String") => expression::random(self, &dice, Sort::Text, 2),
            ("expression", "Bool") => expression::random(self, &dice, Sort::Bool, 2),
            ("expression", "Dynamic") => expression::random(self, &dice, Sort::Any, 2),
            ("expression", "Int64" | "Float64" | "Number") => expression::random(self, &dice, Sort::Number, 2),
            ("expression", _) => format!("try({plain})"),
            _ => format!("sensitive({})", self.parts(&dice, ty, fields, value)),
        }
    }

    fn parts(&mut self, dice: &Dice, ty: &Type, fields: &[Field], value: &Value) -> String {
        match value {
            Value::Null | Value::Scalar(_) => constant(value),
            Value::Items(items) => {
                let item = |(i, item)| self.value(&dice.at(i), ty.child(i, ""), fields, item);
                format!("[{}]", join(items.iter().enumerate().map(item)))
            }
            Value::Entries(object) if !fields.is_empty() && ty.kind() == "Object" => {
                let argument = |field: &Field| self.argument(&dice.at(field.name), field, &object[field.name]);
                format!("{{ {} }}", join(fields.iter().filter_map(argument)))
            }
            Value::Entries(entries) => {
                let entry =
                    |(&key, item)| format!("{key:?} = {}", self.value(&dice.at(key), ty.child(0, key), fields, item));
                format!("{{ {} }}", join(entries.iter().map(entry)))
            }
            Value::Dynamic(ty, value) => match (ty.kind(), self.value(&dice.at("dynamic"), ty, fields, value)) {
                (kind @ ("List" | "Set" | "Map"), text) => format!("to{}({text})", kind.to_lowercase()),
                (_, text) => text,
            },
        }
    }
}

/// No references and no calls, as a variable's default must be.
fn constant(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Scalar(text) => (*text).to_owned(),
        Value::Items(items) => format!("[{}]", join(items.iter().map(constant))),
        Value::Entries(map) => {
            format!("{{ {} }}", join(map.iter().map(|(key, v)| format!("{key:?} = {}", constant(v)))))
        }
        Value::Dynamic(_, value) => constant(value),
    }
}

pub fn block(header: &str, lines: &[String]) -> String {
    let body = lines.iter().flat_map(|text| text.lines()).map(|line| format!("  {line}\n"));
    format!("{header} {{\n{}}}", String::from_iter(body))
}
