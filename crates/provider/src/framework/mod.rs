//! terraform-plugin-framework, terraform-plugin-go and terraform-plugin-log, as interpreted Go sees them.
//!
//! Each package is a function from a member's name to the member. Here, `Value` and `Type` are Go's, and [`Raw`] and
//! [`RawType`] are Terraform's.

pub mod attr;
pub mod declare;
pub mod diag;
pub mod expression;
mod failure;
mod family;
pub mod function;
pub mod messages;
pub mod path;
mod path_list;
pub mod private;
pub mod schema;
pub mod stock;
mod tflog;
pub mod tfsdk;
pub mod tftypes;
pub mod validator;

use planlens_engine::Behaviour;
use planlens_go::{Member, Type, Value};
pub use planlens_value::{Type as RawType, Value as Raw};

pub use failure::{Failure, Outcome};
pub use family::Family;

const FRAMEWORK: &str = "github.com/hashicorp/terraform-plugin-framework";
const TFTYPES: &str = "github.com/hashicorp/terraform-plugin-go/tftypes";
const PROTOCOL: &str = "github.com/hashicorp/terraform-plugin-go/tfprotov6";
const TFLOG: &str = "github.com/hashicorp/terraform-plugin-log/tflog";

type Package = fn(&str) -> Option<Member>;

/// By path within the framework's module. A fragment gets the first package whose path ends in the name that it uses.
const PACKAGES: &[(&str, Package)] = &[
    ("types", attr::packages::types),
    ("types/basetypes", attr::packages::basetypes),
    ("attr", attr::packages::attr),
    ("attr/xattr", messages::xattr),
    ("diag", diag::member),
    ("path", path::member),
    ("tfsdk", tfsdk::member),
    ("function", function::member),
    ("resource", messages::resource),
    ("datasource", messages::datasource),
    ("provider", messages::provider),
    ("resource/schema", |name| schema::member("resource/schema", name)),
    ("datasource/schema", |name| schema::member("datasource/schema", name)),
    ("provider/schema", |name| schema::member("provider/schema", name)),
    ("resource/schema/planmodifier", messages::planmodifier),
    ("resource/schema/defaults", messages::defaults),
    ("schema/validator", messages::validator),
    ("internal/privatestate", private::member),
];

pub fn member(path: &str, name: &str) -> Option<Member> {
    match path {
        TFTYPES => tftypes::member(name),
        PROTOCOL => tftypes::protocol::member(name),
        TFLOG => tflog::member(name),
        _ => {
            let package = within_framework(path)?;
            match PACKAGES.iter().find(|(known, _)| *known == package) {
                Some((_, members)) => members(name),
                None => stock::member(package.strip_prefix("resource/schema/")?, name),
            }
        }
    }
}

pub fn default_import(name: &str) -> Option<String> {
    // Such as `rschema` and `resourceSchema`.
    let name = if name.to_ascii_lowercase().ends_with("schema") { "schema" } else { name };
    let is_named = |path: &&str| path.rsplit('/').next() == Some(name);
    if let Some(path) = [TFTYPES, PROTOCOL, TFLOG].into_iter().find(is_named) {
        return Some(path.into());
    }
    let stock = stock::package(name).map(|_| format!("resource/schema/{name}"));
    stock.as_deref().or_else(|| PACKAGES.iter().map(|(path, _)| *path).find(is_named)).map(import_path)
}

/// The behaviour that a release needs, to have this member.
pub fn introduced_with(path: &str, name: &str) -> Option<Behaviour> {
    let package = within_framework(path)?;
    let is_about = |word: &str| name.contains(word) || package.contains(&word.to_ascii_lowercase());
    match name {
        "UseNonNullStateForUnknown" => Some(Behaviour::KeepNonNullState),
        _ if is_about("Int32") || is_about("Float32") => Some(Behaviour::NarrowNumbers),
        _ if is_about("Dynamic") => Some(Behaviour::DynamicAttributes),
        _ => (package == "function").then_some(Behaviour::Functions),
    }
}

/// The path of one of the framework's packages, within its module.
pub fn within_framework(path: &str) -> Option<&str> {
    path.strip_prefix(FRAMEWORK)?.strip_prefix('/')
}

pub fn import_path(package: &str) -> String {
    format!("{FRAMEWORK}/{package}")
}

/// A type of one of the framework's packages.
pub fn type_in(package: &str, name: &str) -> Type {
    declare::as_type(member(&import_path(package), name))
}

/// The `context.Context` of every call.
pub fn context() -> Value {
    planlens_go::stdlib::context::background()
}
