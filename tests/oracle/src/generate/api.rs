//! A random remote API: it fills the unknowns of a real plan, and now and then breaks the plan's promises.

use serde_json::{Value as Json, json};

use super::dice::Dice;
use super::schema::Field;
use super::value::Type;

pub struct Api {
    pub dice: Dice,
    pub fields: Vec<Field>,
}

impl Api {
    /// The attributes that `Create` or `Update` returns, given `after` and `after_unknown` of the plan.
    pub fn answer(&self, after: &Json, unknown: &Json) -> Json {
        let attribute = |field: &Field| {
            let (dice, unknown) = (self.dice.at(field.name), &unknown[field.name]);
            let value = match dice.weighted(&[(40, "faithful"), (2, "different"), (1, "forgotten")]) {
                "different" => field.value(&dice).json(),
                "faithful" if field.holds_computed() && holds_unknown(unknown) => {
                    filled(&dice, &field.ty, &after[field.name], unknown)
                }
                _ => return None,
            };
            Some((field.name.to_owned(), value))
        };
        Json::Object(self.fields.iter().filter_map(attribute).collect())
    }
}

fn holds_unknown(unknown: &Json) -> bool {
    match unknown {
        Json::Array(items) => items.iter().any(holds_unknown),
        Json::Object(entries) => entries.values().any(holds_unknown),
        _ => *unknown == json!(true),
    }
}

fn filled(dice: &Dice, ty: &Type, after: &Json, unknown: &Json) -> Json {
    match after {
        _ if *unknown == json!(true) => {
            if dice.chance(10) {
                Json::Null
            } else {
                ty.value(dice).json()
            }
        }
        Json::Null => Json::Null,
        // A plan's JSON does not tell the type of a dynamic value, so it cannot be sent back.
        _ if *ty == Type::Dynamic => ty.value(dice).json(),
        Json::Array(items) => {
            items.iter().enumerate().map(|(i, item)| filled(&dice.at(i), ty.child(i, ""), item, &unknown[i])).collect()
        }
        Json::Object(known) => {
            let keys = known.keys().chain(unknown.as_object().into_iter().flat_map(|entries| entries.keys()));
            keys.map(|key| (key, filled(&dice.at(key), ty.child(0, key), &after[key], &unknown[key]))).collect()
        }
        _ => after.clone(),
    }
}
