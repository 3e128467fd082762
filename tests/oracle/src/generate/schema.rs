//! Random schemas that the framework accepts, with states and configurations for them.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::value::{KEYS, Room, Type, Value};

/// Plan text always shows `id`, `name` and `tags`.
const NAMES: [&str; 8] = ["id", "name", "tags", "mode", "rule", "spec", "status", "zone"];
const DEPTH: usize = 3;

#[derive(Clone)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    /// Empty unless this is a nested attribute or a block.
    pub children: Vec<Field>,
    pub role: Role,
    pub sensitive: bool,
    pub write_only: bool,
    /// A string of a custom type with semantic equality.
    pub has_loose_text: bool,
    pub default: Option<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Optional,
    Required,
    Computed,
    OptionalComputed,
    Block,
}

/// What the fields of one object may be.
#[derive(Clone, Copy)]
struct Site {
    room: Room,
    percent: usize,
    allows_blocks: bool,
    allows_write_only: bool,
    is_write_only: bool,
}

pub fn random(dice: &Dice, minor_release: u32) -> Vec<Field> {
    let room = Room { depth: DEPTH, minor_release, in_collection: false };
    let percent = dice.pick(&[20, 35, 50]);
    fields(
        dice,
        Site { room, percent, allows_blocks: true, allows_write_only: minor_release >= 14, is_write_only: false },
    )
}

fn fields(dice: &Dice, site: Site) -> Vec<Field> {
    let mut named = dice.some(NAMES, site.percent);
    if named.is_empty() {
        named.push(("name", dice.at("lone")));
    }
    named.into_iter().map(|(name, dice)| Field::random(&dice, name, site)).collect()
}

impl Field {
    fn random(dice: &Dice, name: &'static str, site: Site) -> Self {
        let nested = dice.maybe("nested", 11 * site.room.depth);
        let is_block = nested.is_some() && site.allows_blocks && dice.at("block").chance(35);
        let kinds = ["Object", "List", "Set", "Map"];
        let nesting = nested.as_ref().map(|dice| dice.pick(&kinds[..if is_block { 3 } else { 4 }]));
        let plain = Type::random(&dice.at("type"), Room { depth: site.room.depth.min(2), ..site.room });

        let is_set = nesting.unwrap_or(plain.kind()) == "Set";
        let write_only = site.is_write_only || (site.allows_write_only && !is_block && dice.at("secret").chance(6));
        if write_only && is_set {
            return Self::random(&dice.at("instead"), name, Site { is_write_only: true, allows_blocks: false, ..site });
        }
        let computed = if write_only { 0 } else { 3 };
        let roles =
            [(4, Role::Optional), (2, Role::Required), (computed, Role::Computed), (computed, Role::OptionalComputed)];
        let role = if is_block { Role::Block } else { dice.at("role").weighted(&roles) };
        let sensitive = !is_block && dice.at("sensitive").chance(7);
        let is_root_text = site.room.depth == DEPTH && nested.is_none() && plain.kind() == "String";
        let has_loose_text = is_root_text && dice.at("loose").chance(12);
        let mut field =
            Self { name, ty: plain, children: Vec::new(), role, sensitive, write_only, has_loose_text, default: None };

        if let Some((kind, dice)) = nesting.zip(nested) {
            let site = Site {
                room: site.room.below(kind),
                percent: 28,
                allows_blocks: is_block,
                allows_write_only: site.allows_write_only && !is_set && !field.is_computed(),
                is_write_only: write_only,
            };
            field.children = fields(&dice, site);
            let object = Type::Object(field.children.iter().map(|child| (child.name, child.ty.clone())).collect());
            field.ty = if kind == "Object" { object } else { Type::Collection(kind, Box::new(object)) };
        }
        if let Some(dice) = dice.maybe("default", if field.is_computed() { 28 } else { 0 }) {
            let may_be_null = !matches!(field.ty, Type::Scalar(_));
            field.default = Some(if may_be_null && dice.chance(15) { Value::Null } else { field.value(&dice) });
        }
        field
    }

    pub fn is_computed(&self) -> bool {
        matches!(self.role, Role::Computed | Role::OptionalComputed)
    }

    pub fn holds_computed(&self) -> bool {
        self.is_computed() || self.children.iter().any(Self::holds_computed)
    }

    /// A value that is not null, as an API would have it.
    pub fn value(&self, dice: &Dice) -> Value {
        let element = |dice: &Dice| Value::Entries(object(dice, &self.children));
        match self.ty.kind() {
            _ if self.children.is_empty() => self.ty.value(dice),
            "Object" => element(dice),
            kind => Value::collection(dice, kind, element),
        }
    }

    /// The value with `change` applied to each of its nested objects.
    pub fn map_objects(&self, value: &Value, change: impl Fn(usize, &Object) -> Object) -> Value {
        let element = |index, value: &Value| match value {
            Value::Entries(object) => Value::Entries(change(index, object)),
            other => other.clone(),
        };
        match value {
            _ if self.children.is_empty() => value.clone(),
            Value::Items(items) => Value::Items(items.iter().enumerate().map(|(i, item)| element(i, item)).collect()),
            Value::Entries(map) if self.ty.kind() == "Map" => {
                Value::Entries(map.iter().enumerate().map(|(i, (&key, item))| (key, element(i, item))).collect())
            }
            _ => element(0, value),
        }
    }
}

pub type Object = BTreeMap<&'static str, Value>;

/// An object as an API would have it.
pub fn object(dice: &Dice, fields: &[Field]) -> Object {
    let attribute = |field: &Field| {
        let dice = dice.at(field.name);
        let is_present = match field.role {
            Role::Required => true,
            Role::Block if field.ty.kind() != "Object" => true,
            Role::Optional | Role::Block => dice.chance(65),
            Role::Computed | Role::OptionalComputed => dice.chance(88),
        };
        match &field.default {
            Some(default) if !dice.chance(35) => default.clone(),
            _ if is_present => field.value(&dice.at("value")),
            _ => Value::Null,
        }
    };
    fields.iter().map(|field| (field.name, attribute(field))).collect()
}

/// What state keeps of an object.
pub fn stored(fields: &[Field], object: &Object) -> Object {
    let attribute = |field: &Field| match field.write_only {
        true => Value::Null,
        false => field.map_objects(&object[field.name], |_, object| stored(&field.children, object)),
    };
    fields.iter().map(|field| (field.name, attribute(field))).collect()
}

/// The configuration that could have led to an object, with about `percent` of its parts edited since.
pub fn configured(dice: &Dice, fields: &[Field], object: &Object, percent: usize) -> Object {
    let attribute = |field: &Field| {
        let dice = dice.at(field.name);
        let is_slip = dice.at("slip").below(400) == 399;
        let is_omitted = match field.role {
            Role::Computed => !is_slip,
            Role::OptionalComputed => !dice.chance(50),
            Role::Required => is_slip,
            Role::Optional | Role::Block => dice.chance(percent / 3),
        };
        let value = match dice.maybe("edit", percent) {
            _ if is_omitted => Value::Null,
            Some(dice) => edited(&dice, field, &object[field.name]),
            None => object[field.name].clone(),
        };
        field.map_objects(&value, |index, object| configured(&dice.at(index), &field.children, object, percent))
    };
    fields.iter().map(|field| (field.name, attribute(field))).collect()
}

/// Another value, or the same collection with elements added, dropped or moved.
fn edited(dice: &Dice, field: &Field, value: &Value) -> Value {
    match (value.clone(), field.value(&dice.at("other"))) {
        (Value::Items(mut items), Value::Items(others)) if !items.is_empty() && dice.chance(80) => {
            let index = dice.below(items.len());
            match dice.pick(&["drop", "move", "add"]) {
                "drop" => drop(items.remove(index)),
                "move" => items.rotate_left(1),
                _ => drop(items.splice(index..index, others.into_iter().take(1))),
            }
            Value::Items(items)
        }
        (Value::Entries(mut entries), Value::Entries(others)) if dice.chance(80) => {
            let key = if field.ty.kind() == "Map" { dice.pick(&KEYS) } else { "" };
            entries.remove(key);
            entries.extend(others.into_iter().take(1));
            Value::Entries(entries)
        }
        (_, other) => other,
    }
}
