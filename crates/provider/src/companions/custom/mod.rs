//! The modules of custom types: timeouts, jsontypes, timetypes and nettypes.
//!
//! As in Go, each type is a struct that embeds a base type, so it runs as a provider's own would, and can be embedded.

mod formats;
mod strings;
mod timeouts;

use planlens_go::{Definition, Field, Member, Native, Result, Type, Value, native};

use super::MODULES;
use crate::framework::attr::{self, types};
use crate::framework::{Family, diag};

/// Paths within the modules. A fragment gets the first that ends in the name that it uses.
const PACKAGES: [&str; 10] = [
    "timeouts/resource/timeouts",
    "timeouts/datasource/timeouts",
    "timeouts/ephemeral/timeouts",
    "timeouts/action/timeouts",
    "timeouts/list/timeouts",
    "jsontypes/jsontypes",
    "timetypes/timetypes",
    "nettypes/iptypes",
    "nettypes/cidrtypes",
    "nettypes/hwtypes",
];

pub fn member(path: &str, name: &str) -> Option<Member> {
    let package = PACKAGES.into_iter().find(|package| path.strip_prefix(MODULES) == Some(package))?;
    if package.starts_with("timeouts") { timeouts::member(package, name) } else { strings::member(package, name) }
}

pub fn package(name: &str) -> Option<&'static str> {
    PACKAGES.into_iter().find(|package| package.rsplit('/').next() == Some(name))
}

/// A custom type and its values.
#[derive(Clone, Copy)]
struct Custom {
    package: &'static str,
    /// The name of its values' Go type. Its own is that with `Type` added, or in place of `Value`.
    name: &'static str,
    family: Family,
    /// Its values' methods, beyond those that every custom value has.
    methods: fn(Self, &str) -> Option<Native>,
}

impl Custom {
    fn go_type(self, name: &str, define: fn(Self) -> Definition) -> Type {
        Type::host(&format!("{MODULES}{}", self.package), name, move || define(self))
    }

    fn type_name(self) -> String {
        format!("{}Type", self.name.trim_end_matches("Value"))
    }

    fn type_type(self) -> Type {
        self.go_type(&self.type_name(), |this| {
            Definition::new(Type::structure([Field::embed(types::go_type(this.family))]))
                .methods(move |name| this.type_method(name))
        })
    }

    fn value_type(self) -> Type {
        self.go_type(self.name, |this| {
            let base = Field::embed(attr::value_type(this.family));
            // The timeouts module embeds its base under an alias.
            let base = if this.family == Family::Object { Field { name: "Object".into(), ..base } } else { base };
            Definition::new(Type::structure([base]))
                .methods(move |name| this.value_method(name).or_else(|| (this.methods)(this, name)))
        })
    }

    fn declared(self, name: &str) -> Option<Member> {
        (name == self.name)
            .then(|| self.value_type())
            .or_else(|| (name == self.type_name()).then(|| self.type_type()))
            .map(Member::from)
    }

    fn value(self, base: Value) -> Value {
        wrap(self.value_type(), base)
    }

    fn type_method(self, name: &str) -> Option<Native> {
        Some(match &*self.family.generalize(name) {
            _ if name == "String" => native!(|this: &Value| this.ty.to_string()),
            "Equal" => equal(),
            "ValueType" => native!(move || self.value_type().zero()),
            "ValueFrom$" => native!(move |_, _, base: Value| (self.value(base), diag::to_go(Vec::new()))),
            "ValueFromTerraform" => native!(move |go, this: &Value, ..arguments: Value| {
                let results = go.call_method(&base(this)?, "ValueFromTerraform", &arguments)?;
                let (value, error) = (results.result(0), results.result(1));
                (if error.is_nil() { self.value(value) } else { Value::NIL }, error)
            }),
            _ => return None,
        })
    }

    fn value_method(self, name: &str) -> Option<Native> {
        Some(match name {
            "Equal" => equal(),
            "Type" => native!(move |go, this: &Value, context: Value| {
                wrap(self.type_type(), go.call_method(&base(this)?, "Type", &[context])?)
            }),
            _ => return None,
        })
    }
}

fn equal() -> Native {
    native!(|go, this: &Value, other: &Value| {
        other.known()?.ty == this.ty && go.call_method(&base(this)?, "Equal", &[base(other)?])?.to()?
    })
}

fn wrap(ty: Type, base: Value) -> Value {
    let field = ty.fields().first().map(|field| field.name.clone()).unwrap_or_default();
    Value::structure(ty, [(&field, base)])
}

/// What a custom type or value embeds.
fn base(custom: &Value) -> Result<Value> {
    custom.field(custom.ty.fields().first().map_or("", |field| &field.name))
}
