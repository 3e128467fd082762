//! Functions that need files, a clock or randomness, and those that are not simulated for other reasons.

use planlens_value::{Type, Value};

use super::builtin::{Parameter, Shape, any, function, number, text};
use super::{Builtin, Failure, Outcome};

/// What stands in for the clock and for randomness during a simulated apply.
const TIME_OF_APPLY: &str = "2026-01-01T00:00:00Z";
const RANDOM_UUID: &str = "3f2b8c1e-7a4d-4e6f-9b0a-5c8d2e1f7a63";

const PATH: &[Parameter] = &[text("path")];

pub const TABLE: &[Builtin] = &[
    function("abspath", PATH, Shape::String, some_text),
    function("base64gzip", &[text("str")], Shape::String, some_text),
    function("bcrypt", &[text("str"), number("cost")], Shape::String, some_text).variadic().at_apply(),
    function("file", PATH, Shape::String, some_text),
    function("filebase64", PATH, Shape::String, some_text),
    function("filebase64sha256", PATH, Shape::String, some_text),
    function("filebase64sha512", PATH, Shape::String, some_text),
    function("fileexists", PATH, Shape::Bool, |_| Err(Failure::not_simulated(Type::Bool))),
    function("filemd5", PATH, Shape::String, some_text),
    function("fileset", &[text("path"), text("pattern")], Shape::Set(&Shape::String), |_| {
        Err(Failure::not_simulated(Type::set(Type::String)))
    }),
    function("filesha1", PATH, Shape::String, some_text),
    function("filesha256", PATH, Shape::String, some_text),
    function("filesha512", PATH, Shape::String, some_text),
    function("pathexpand", PATH, Shape::String, |a| {
        if a[0].as_str().is_some_and(|path| path.starts_with('~')) { some_text(a) } else { Ok(a[0].clone()) }
    }),
    function("plantimestamp", &[], Shape::String, some_text),
    function("rsadecrypt", &[text("ciphertext"), text("privatekey")], Shape::String, some_text),
    function("templatefile", &[text("path"), any("vars")], Shape::Any, |_| Err(Failure::not_simulated(Type::Dynamic))),
    function("timestamp", &[], Shape::String, |_| Ok(Value::string(TIME_OF_APPLY))).at_apply(),
    function("uuid", &[], Shape::String, |_| Ok(Value::string(RANDOM_UUID))).at_apply(),
];

fn some_text(_: &[Value]) -> Outcome {
    Err(Failure::not_simulated(Type::String))
}
