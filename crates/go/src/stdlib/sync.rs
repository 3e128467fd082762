//! Package `sync`, for code that has one goroutine.

use std::cell::OnceCell;

use crate::{Definition, Field, Map, Member, Native, Pointer, Result, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    let declared = |fields: fn() -> Vec<Field>, methods: fn(&str) -> Option<Native>| {
        Type::host("sync", name, move || Definition::new(Type::structure(fields())).pointer_methods(methods)).into()
    };
    Some(match name {
        // A lock has no state here, so an opaque call has nothing in it to taint.
        "Mutex" | "RWMutex" => {
            declared(Vec::new, |name| matches!(name, "Lock" | "Unlock" | "RLock" | "RUnlock").then(|| native!(|| ())))
        }
        "Once" => declared(|| vec![Field::new("done", Type::BOOL)], once_method),
        "Map" => declared(|| vec![Field::new("entries", Type::map(Type::ANY, Type::ANY))], map_method),
        "Locker" => super::interface("sync", name, &[("Locker", &["Lock", "Unlock"])])?.into(),
        "OnceFunc" | "OnceValue" | "OnceValues" => native!(|function: Value| {
            let results = OnceCell::<Value>::new();
            native!(move |go| match results.get() {
                Some(known) => known.clone(),
                None => {
                    let first = go.call(&function, &[])?;
                    results.get_or_init(|| first).clone()
                }
            })
        })
        .into(),
        _ => return None,
    })
}

fn once_method(name: &str) -> Option<Native> {
    (name == "Do").then(|| {
        native!(|go, this: Pointer, action: &Value| {
            let done = this.field("done")?;
            if !done.load().to::<bool>()? {
                done.store(Value::new(true));
                go.call(action, &[])?;
            }
        })
    })
}

fn entries(this: &Pointer) -> Result<Map> {
    let place = this.field("entries")?;
    if place.load().is_nil() {
        place.store(Value::map(place.target_type().clone(), Vec::new())?);
    }
    place.load().to()
}

fn map_method(name: &str) -> Option<Native> {
    let found = |value: Option<Value>| (value.clone().unwrap_or(Value::NIL), value.is_some());
    Some(match name {
        "Load" => native!(move |this: Pointer, key: &Value| found(entries(&this)?.get(key)?)),
        "Store" => native!(|this: Pointer, key: Value, value: Value| entries(&this)?.insert(key, value)?),
        "Delete" => native!(|this: Pointer, key: &Value| entries(&this)?.remove(key)?),
        "Clear" => native!(|this: Pointer| this.field("entries")?.store(Value::NIL)),
        "LoadOrStore" => native!(|this: Pointer, key: Value, value: Value| match entries(&this)?.get(&key)? {
            Some(old) => (old, true),
            None => {
                entries(&this)?.insert(key, value.clone())?;
                (value, false)
            }
        }),
        "LoadAndDelete" | "Swap" => native!(move |this: Pointer, key: Value, ..new: Value| {
            let (entries, old) = (entries(&this)?, entries(&this)?.get(&key)?);
            match new.into_iter().next() {
                Some(new) => entries.insert(key, new)?,
                None => entries.remove(&key)?,
            }
            found(old)
        }),
        "Range" => native!(|go, this: Pointer, visit: &Value| {
            for (key, value) in super::maps::in_any_order(go, &this.field("entries")?.load())? {
                if !go.call(visit, &[key, value])?.to::<bool>()? {
                    break;
                }
            }
        }),
        _ => return None,
    })
}
