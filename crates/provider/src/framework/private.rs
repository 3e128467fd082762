//! A resource's private state.

use planlens_engine::Diagnostic;
use planlens_engine::hooks::Private;
use planlens_go::{Definition, Member, Object, Pointer, Result, Type, Value, native};
use planlens_value::json::Document;

use super::{Failure, Outcome, import_path};

#[derive(Clone, Default)]
struct ProviderData(Private);

impl Object for ProviderData {
    fn go_type(&self) -> Type {
        thread_local! {
            static TYPE: Type = Type::host(&import_path("internal/privatestate"), "ProviderData", || {
                Definition::object(ProviderData::default()).pointer_methods(|name| Some(match name {
                    "GetKey" => native!(|this: &Value, _, key: &str| {
                        Failure::with_diagnostics(get(this, key), Type::slice(Type::BYTE).zero())?
                    }),
                    "SetKey" => native!(|this: Pointer, _, key: &str, bytes: Vec<u8>| {
                        Failure::diagnostics_of(set(&this, key, &bytes))?
                    }),
                    _ => return None,
                }))
            });
        }
        TYPE.with(Type::clone)
    }
}

pub fn member(name: &str) -> Option<Member> {
    (name == "ProviderData").then(|| ProviderData::default().go_type().into())
}

/// A `*privatestate.ProviderData`.
pub fn to_go(private: &Private) -> Value {
    Value::new(ProviderData(private.clone())).boxed()
}

pub fn from_go(pointer: &Value) -> Result<Private> {
    if pointer.is_nil() { Ok(Private::new()) } else { Ok(pointer.indirect()?.to::<&ProviderData>()?.0.clone()) }
}

fn get(this: &Value, key: &str) -> Outcome<Value> {
    check_key(key)?;
    Ok(from_go(this)?.get(key).map_or_else(|| Type::slice(Type::BYTE).zero(), |bytes| Value::new(bytes.to_vec())))
}

fn set(this: &Pointer, key: &str, bytes: &[u8]) -> Outcome<()> {
    check_key(key)?;
    if bytes.is_empty() {
        this.update(|data: &mut ProviderData| data.0.remove(key))?;
        return Ok(());
    }
    let refusal = |title, format| Diagnostic::error(title, format!("The private data under {key:?} is not {format}."));
    let text = str::from_utf8(bytes).map_err(|_| refusal("UTF-8 Invalid", "UTF-8"))?;
    Document::parse(text).map_err(|_| refusal("JSON Invalid", "JSON"))?;
    this.update(|data: &mut ProviderData| data.0.insert(key.into(), bytes.into()))?;
    Ok(())
}

fn check_key(key: &str) -> Outcome<()> {
    if !key.starts_with('.') {
        return Ok(());
    }
    let detail = format!("Keys that start with a period belong to the framework, so {key:?} cannot be used.");
    Err(Diagnostic::error("Restricted Resource Private State Namespace", detail).into())
}
