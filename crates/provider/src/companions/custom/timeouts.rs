//! terraform-plugin-framework-timeouts.

use planlens_engine::{AttrType, Base, Diagnostic};
use planlens_go::stdlib::time::duration;
use planlens_go::{Member, Native, Result, Type, Value, native};
use planlens_golib::time::parse_duration;

use super::{Custom, MODULES, base, wrap};
use crate::companions::validators;
use crate::framework::attr::{Attr, types};
use crate::framework::declare::from_table;
use crate::framework::{Family, diag, type_in};

const OPERATIONS: [&str; 7] = ["Create", "Read", "Update", "Delete", "Open", "Invoke", "List"];
const OPTIONS: &str = "struct Create bool, Read bool, Update bool, Delete bool, CreateDescription string,
    ReadDescription string, UpdateDescription string, DeleteDescription string, OpenDescription string,
    InvokeDescription string, ListDescription string";

pub fn member(package: &'static str, name: &str) -> Option<Member> {
    let custom = Custom { package, name: "Value", family: Family::Object, methods: |_, name| operation(name) };
    let is_block = name.starts_with("Block");
    let Some(variant @ ("" | "All" | "WithOpts")) = name.strip_prefix(if is_block { "Block" } else { "Attributes" })
    else {
        return custom
            .declared(name)
            .or_else(|| from_table(&format!("{MODULES}{package}"), name, &[("Opts", OPTIONS)]));
    };
    // Only a resource chooses among its operations.
    let (operations, are_chosen) = match package.split('/').nth(1)? {
        "resource" => (&OPERATIONS[..4], variant != "All"),
        "datasource" => (&OPERATIONS[1..2], false),
        "ephemeral" => (&OPERATIONS[4..5], false),
        "action" => (&OPERATIONS[5..6], false),
        _ => (&OPERATIONS[6..], false),
    };
    let declare = native!(move |_, ..options: Value| {
        let mut described = Vec::new();
        for operation in operations {
            let option = |suffix| options.first().map(|it| it.field(&format!("{operation}{suffix}"))).transpose();
            if option("")?.filter(|_| are_chosen).map_or(Ok(true), |wanted| wanted.to())? {
                described.push((operation.to_ascii_lowercase(), option("Description")?));
            }
        }
        declaration(custom, is_block, described)?
    });
    Some(declare.into())
}

/// A `schema.SingleNestedBlock` or a `schema.SingleNestedAttribute`.
fn declaration(custom: Custom, is_block: bool, operations: Vec<(String, Option<Value>)>) -> Result<Value> {
    let package = if custom.package.contains("datasource") { "datasource/schema" } else { "resource/schema" };
    let object = Base::Object(operations.iter().map(|(name, _)| (name.into(), Base::String.into())).collect());
    let attributes = operations.into_iter().map(|(name, description)| {
        let given = description.filter(|text| !text.to::<&str>().is_ok_and(str::is_empty));
        let fields = [
            ("Optional", Value::new(true)),
            (
                "Description",
                given.unwrap_or_else(|| Value::new(format!("How long to wait for {name}, such as \"90s\"."))),
            ),
            ("Validators", Value::new(vec![validators::duration()])),
        ];
        (Value::new(name), Value::structure(type_in(package, "StringAttribute"), fields))
    });
    let fields = [
        ("Attributes", Value::map(Type::map(Type::STRING, type_in(package, "Attribute")), attributes.collect())?),
        ("CustomType", wrap(custom.type_type(), types::to_go(&AttrType::from(object)))),
        ("Optional", Value::new(true)),
    ];
    Ok(Value::structure(type_in(package, if is_block { "SingleNestedBlock" } else { "SingleNestedAttribute" }), fields))
}

/// `Value.Create` and the like.
fn operation(name: &str) -> Option<Native> {
    let name = OPERATIONS.contains(&name).then(|| name.to_ascii_lowercase())?;
    Some(native!(move |this: &Value, _, default: i64| {
        let object = base(this)?;
        let given = crate::framework::attr::simulated(&object.to::<&Attr>()?.raw)?.get(&name);
        match given.and_then(|value| value.as_str()).map_or(Ok(default), parse_duration) {
            Ok(nanos) => (duration(nanos), diag::to_go(Vec::new())),
            Err(_) => {
                let error =
                    Diagnostic::error("Timeout Cannot Be Parsed", format!("The {name} timeout is not a duration."));
                (duration(default), diag::to_go(vec![error]))
            }
        }
    }))
}
