//! `url.Values`.

use super::PATH;
use super::escape::Part;
use crate::{Definition, Error, Go, Map, Native, Result, Type, Value, native};

pub fn values_type() -> Type {
    Type::host(PATH, "Values", || Definition::new(Type::map(Type::STRING, Type::slice(Type::STRING))).methods(method))
}

/// The settings that are valid, and an error or nil.
pub fn parse(go: &mut Go, query: &str) -> Result<(Value, Value)> {
    let (values, mut fault) = (Value::map(values_type(), Vec::new())?, None);
    for setting in query.split('&').filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        match (Part::QUERY.unescape(key), Part::QUERY.unescape(value)) {
            _ if setting.contains(';') => fault = Some("invalid semicolon separator in query".into()),
            (Ok(key), Ok(value)) => add(go, &values.to()?, Value::string(key), Value::string(value))?,
            (Err(message), _) | (_, Err(message)) => fault = fault.or(Some(message)),
        }
    }
    Ok((values, fault.map_or(Value::NIL, |message| Error::new(message).0)))
}

fn add(go: &mut Go, values: &Map, key: Value, value: Value) -> Result<()> {
    go.allocate(size_of::<Value>())?;
    let list = values.get(&key)?.unwrap_or_else(|| Type::slice(Type::STRING).zero());
    values.insert(key, go.append(&list, vec![value])?)
}

fn lookup(values: &Value, key: &Value) -> Result<Option<Value>> {
    if values.is_nil() { Ok(None) } else { values.to::<Map>()?.get(key) }
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Has" => native!(|this: &Value, key: &Value| lookup(this, key)?.is_some()),
        "Get" => native!(|this: &Value, key: &Value| {
            let list = lookup(this, key)?.unwrap_or(Value::NIL).elements()?;
            list.into_iter().next().unwrap_or_else(|| Value::new(""))
        }),
        "Add" => native!(|go, this: Map, key: Value, value: Value| add(go, &this, key, value)?),
        "Set" => native!(|go, this: Map, key: Value, value: Value| {
            this.remove(&key)?;
            add(go, &this, key, value)?
        }),
        "Del" => native!(|this: &Value, key: &Value| {
            if !this.is_nil() {
                this.to::<Map>()?.remove(key)?;
            }
        }),
        "Encode" => native!(|go, this: &Value| {
            let mut settings = Vec::new();
            for (key, list) in this.entries()? {
                for value in list.elements()? {
                    let setting = format!("{}={}", Part::QUERY.escape(key.to()?), Part::QUERY.escape(value.to()?));
                    go.allocate(setting.len())?;
                    settings.push(setting);
                }
            }
            settings.join("&")
        }),
        _ => return None,
    })
}
