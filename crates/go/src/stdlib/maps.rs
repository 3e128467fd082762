//! Package `maps`, and its forerunner in `golang.org/x/exp`.

use super::iter;
use super::slices::Comparer;
use crate::{Go, Map, Member, Native, Result, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    function(name, false).map(Member::from)
}

/// There, `Keys` and `Values` give slices.
pub fn experimental_member(name: &str) -> Option<Member> {
    function(name, true).map(Member::from)
}

fn function(name: &str, eager: bool) -> Option<Native> {
    Some(match name {
        "Keys" | "Values" => {
            let column = usize::from(name == "Values");
            native!(move |go, map: &Value| {
                let ty = types(map)[column].clone();
                let cells = in_any_order(go, map)?.into_iter().map(|(key, value)| [key, value][column].clone());
                if eager { Value::slice(Type::slice(ty), cells.collect()) } else { iter::sequence(ty, cells.collect()) }
            })
        }
        "All" => native!(|go, map: &Value| iter::pairs(types(map), in_any_order(go, map)?)),
        "Clone" => native!(|go, map: &Value| match map.is_nil() {
            true => map.clone(),
            false => insert(go, Value::map(map.ty.clone(), Vec::new())?, map.entries()?)?,
        }),
        "Copy" => native!(|go, target: Value, source: &Value| drop(insert(go, target, source.entries()?)?)),
        "Collect" | "Insert" => native!(|go, first: Value, ..second: Value| {
            let ([key, element], cells) = iter::collect(go, second.first().unwrap_or(&first))?;
            let target = if second.is_empty() { Value::map(Type::map(key, element), Vec::new())? } else { first };
            insert(go, target, cells.as_chunks::<2>().0.iter().map(|pair| pair.clone().into()).collect())?
        }),
        "Clear" | "DeleteFunc" => native!(|go, map: &Value, ..test: Value| {
            for (key, value) in map.entries()? {
                if test.first().map_or(Ok(true), |test| go.call(test, &[key.clone(), value])?.to())? {
                    map.to::<Map>()?.remove(&key)?;
                }
            }
        }),
        "Equal" | "EqualFunc" => native!(|go, a: &Value, b: &Value, ..by: Value| {
            let entries = a.entries()?;
            if entries.len() != b.entries()?.len() {
                return Ok(false);
            }
            for (key, value) in entries {
                match b.to::<Map>()?.get(&key)? {
                    Some(other) if Comparer(by.first()).equal(go, &value, &other)? => {}
                    _ => return Ok(false),
                }
            }
            true
        }),
        _ => return None,
    })
}

/// The types of its keys and of its elements.
pub fn types(map: &Value) -> [Type; 2] {
    [map.ty.key(), map.ty.element()].map(|ty| ty.cloned().unwrap_or(Type::ANY))
}

pub fn in_any_order(go: &mut Go, map: &Value) -> Result<Vec<(Value, Value)>> {
    let entries = map.entries()?;
    if entries.len() > 1 {
        go.note_map_order();
    }
    Ok(entries)
}

pub(super) fn insert(go: &mut Go, target: Value, entries: Vec<(Value, Value)>) -> Result<Value> {
    go.allocate(size_of_val(&entries[..]))?;
    if target.is_nil() && !entries.is_empty() {
        return Err(Stop::panic("assignment to entry in nil map"));
    }
    for (key, value) in entries {
        target.to::<Map>()?.insert(key, value)?;
    }
    Ok(target)
}
