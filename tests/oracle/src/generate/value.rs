//! Random types and values, and how JSON, HCL and Go spell them.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::dice::Dice;
use super::join;

pub const KEYS: [&str; 4] = ["a", "b", "10", "k 9"];

#[derive(Clone, PartialEq)]
pub enum Type {
    /// By the framework's name for it, such as `Int64`.
    Scalar(&'static str),
    /// `List`, `Set` or `Map`.
    Collection(&'static str, Box<Type>),
    Object(BTreeMap<&'static str, Type>),
    Tuple(Vec<Type>),
    Dynamic,
}

#[derive(Clone, PartialEq)]
pub enum Value {
    Null,
    /// Text that JSON, HCL and Go read alike.
    Scalar(&'static str),
    Items(Vec<Value>),
    Entries(BTreeMap<&'static str, Value>),
    Dynamic(Type, Box<Value>),
}

/// What a type may hold.
#[derive(Clone, Copy)]
pub struct Room {
    pub depth: usize,
    /// Of the framework, which gained tuples and dynamic values in 1.7, and 32-bit numbers in 1.10.
    pub minor_release: u32,
    /// The framework allows no dynamic type below a collection.
    pub in_collection: bool,
}

impl Room {
    pub const CONCRETE: Self = Self { depth: 2, minor_release: 7, in_collection: true };

    pub fn below(self, kind: &str) -> Self {
        Self { depth: self.depth - 1, in_collection: self.in_collection || kind != "Object", ..self }
    }
}

impl Type {
    pub fn random(dice: &Dice, room: Room) -> Self {
        let (narrow, deep) = (usize::from(room.minor_release >= 10), room.depth.min(1));
        let kind = dice.weighted(&[
            (6, "String"),
            (2, "Bool"),
            (2, "Int64"),
            (1, "Float64"),
            (1, "Number"),
            (narrow, "Int32"),
            (narrow, "Float32"),
            (usize::from(!room.in_collection && room.minor_release >= 7), "Dynamic"),
            (2 * deep, "List"),
            (2 * deep, "Set"),
            (2 * deep, "Map"),
            (2 * deep, "Object"),
        ]);
        match kind {
            "Dynamic" => Self::Dynamic,
            "List" | "Set" | "Map" => Self::Collection(kind, Box::new(Self::inner(&dice.at(0), room.below(kind)))),
            "Object" => {
                let names = dice.some(["x", "y", "name"], 60).into_iter();
                Self::Object(names.map(|(name, dice)| (name, Self::inner(&dice, room.below(kind)))).collect())
            }
            _ => Self::Scalar(kind),
        }
    }

    /// A type below an attribute's own, where tuples can occur.
    pub fn inner(dice: &Dice, room: Room) -> Self {
        match dice.maybe("tuple", if room.depth > 0 && room.minor_release >= 7 { 8 } else { 0 }) {
            Some(dice) => {
                let items = dice.some(0..3, 60).into_iter();
                Self::Tuple(items.map(|(_, dice)| Self::random(&dice, room.below("Tuple"))).collect())
            }
            None => Self::random(dice, room),
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Scalar(kind) | Self::Collection(kind, _) => kind,
            Self::Object(_) => "Object",
            Self::Tuple(_) => "Tuple",
            Self::Dynamic => "Dynamic",
        }
    }

    /// The type of the element or attribute at an index or name.
    pub fn child(&self, index: usize, name: &str) -> &Self {
        match self {
            Self::Collection(_, element) => element,
            Self::Object(attributes) => &attributes[name],
            Self::Tuple(items) => &items[index],
            Self::Scalar(_) | Self::Dynamic => self,
        }
    }

    /// A value that is not null, though its children may be.
    pub fn value(&self, dice: &Dice) -> Value {
        let child = |ty: &Type, dice: &Dice| if dice.chance(6) { Value::Null } else { ty.value(dice) };
        match self {
            Self::Scalar(kind) => Value::Scalar(scalar(dice, kind)),
            Self::Collection(kind, element) => Value::collection(dice, kind, |dice| child(element, dice)),
            Self::Object(types) => {
                Value::Entries(types.iter().map(|(&name, ty)| (name, child(ty, &dice.at(name)))).collect())
            }
            Self::Tuple(types) => {
                Value::Items(types.iter().enumerate().map(|(index, ty)| child(ty, &dice.at(index))).collect())
            }
            Self::Dynamic => {
                let ty = Self::inner(&dice.at("type"), Room::CONCRETE);
                let value = child(&ty, &dice.at("value"));
                Value::Dynamic(ty, Box::new(value))
            }
        }
    }

    /// As a state file has it.
    pub fn json(&self) -> Json {
        match self {
            Self::Scalar("String" | "Bool") | Self::Dynamic => json!(self.kind().to_lowercase()),
            Self::Scalar(_) => json!("number"),
            Self::Collection(kind, element) => json!([kind.to_lowercase(), element.json()]),
            Self::Object(types) => json!(["object", Json::from_iter(types.iter().map(|(&k, ty)| (k, ty.json())))]),
            Self::Tuple(types) => json!(["tuple", Json::from_iter(types.iter().map(Self::json))]),
        }
    }

    pub fn go(&self) -> String {
        let field = match self {
            Self::Scalar(_) | Self::Dynamic => return format!("types.{}Type", self.kind()),
            Self::Collection(..) => "ElemType",
            Self::Object(_) => "AttrTypes",
            Self::Tuple(_) => "ElemTypes",
        };
        format!("types.{}Type{{{field}: {}}}", self.kind(), self.go_parameter())
    }

    /// What Go's constructors of values need to know about this type.
    pub fn go_parameter(&self) -> String {
        match self {
            Self::Scalar(_) | Self::Dynamic => String::new(),
            Self::Collection(_, element) => element.go(),
            Self::Object(types) => {
                format!("map[string]attr.Type{{{}}}", join(types.iter().map(|(k, ty)| format!("{k:?}: {}", ty.go()))))
            }
            Self::Tuple(types) => format!("[]attr.Type{{{}}}", join(types.iter().map(Self::go))),
        }
    }
}

impl Value {
    pub fn collection(dice: &Dice, kind: &str, element: impl Fn(&Dice) -> Self) -> Self {
        let entries = dice.some(KEYS, 45).into_iter().map(|(key, dice)| (key, element(&dice)));
        if kind == "Map" {
            return Self::Entries(entries.collect());
        }
        let mut items = Vec::new();
        for (_, item) in entries {
            if kind == "List" || !items.contains(&item) {
                items.push(item);
            }
        }
        Self::Items(items)
    }

    /// As a state file has it.
    pub fn json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Scalar(text) => text.parse().expect("scalars are JSON"),
            Self::Items(items) => items.iter().map(Self::json).collect(),
            Self::Entries(entries) => entries.iter().map(|(&key, value)| (key, value.json())).collect(),
            Self::Dynamic(ty, value) => json!({"type": ty.json(), "value": value.json()}),
        }
    }

    pub fn go(&self, ty: &Type) -> String {
        let (kind, parameter) = (ty.kind(), ty.go_parameter());
        match self {
            Self::Null => format!("types.{kind}Null({parameter})"),
            Self::Scalar(text) if kind == "Number" => format!("types.NumberValue(big.NewFloat({text}))"),
            Self::Scalar(text) => format!("types.{kind}Value({text})"),
            Self::Items(items) => {
                let items = items.iter().enumerate().map(|(index, item)| item.go(ty.child(index, "")));
                format!("types.{kind}ValueMust({parameter}, []attr.Value{{{}}})", join(items))
            }
            Self::Entries(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key:?}: {}", value.go(ty.child(0, key))));
                format!("types.{kind}ValueMust({parameter}, map[string]attr.Value{{{}}})", join(entries))
            }
            Self::Dynamic(ty, value) => format!("types.DynamicValue({})", value.go(ty)),
        }
    }
}

/// Mostly from a few plain values, so that equal ones meet.
fn scalar(dice: &Dice, kind: &str) -> &'static str {
    let (plain, odd): (&[_], &[_]) = match kind {
        "Bool" => (&["true", "false"], &["false"]),
        "String" => (
            &[r#""a""#, r#""b""#, r#""c""#, r#""""#],
            &[
                r#""10""#,
                r#""9""#,
                r#""B""#,
                r#""é \"ß\"""#,
                r#""a\nb""#,
                r#""a\nc\n""#,
                r#""{\"k\":1}""#,
                r#""[1, 2]""#,
            ],
        ),
        "Int32" => (&["1", "2", "0"], &["9", "10", "-1", "2147483647"]),
        "Int64" => (&["1", "2", "0"], &["9", "10", "-1", "9007199254740993"]),
        "Number" => (&["1", "0.5", "0.1"], &["0", "10", "-2.25", "1e30", "3.14159265358979323846264338327950288"]),
        _ => (&["1", "0.5", "0.1"], &["0", "10", "-2.25", "0.3", "1e21", "1e-7"]),
    };
    dice.pick(if dice.chance(25) { odd } else { plain })
}
