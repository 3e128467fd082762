//! The helpers of `github.com/samber/lo` with which providers put schemas together.

use super::{maps, slices};
use crate::{Member, Result, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    let function = match name {
        "Keys" | "Values" => return maps::experimental_member(name),
        "Contains" => return slices::member(name),
        "Assign" => native!(|go, ..maps: Value| {
            let ty = maps.first().ok_or_else(|| Stop::unsupported("lo.Assign"))?.ty.clone();
            let merged = Value::map(ty, Vec::new())?;
            maps.iter().try_fold(merged, |merged, map| maps::insert(go, merged, map.entries()?))?
        }),
        "Map" => native!(|go, list: &Value, convert: &Value| {
            let ty = convert.ty.signature().and_then(|it| it.results.first().cloned()).unwrap_or(Type::ANY);
            let converted =
                list.elements()?.into_iter().zip(0..).map(|(it, at)| go.call(convert, &[it, Value::int(at)]));
            Value::slice(Type::slice(ty), converted.collect::<Result<_>>()?)
        }),
        "ToPtr" => native!(|value: Value| value.boxed()),
        _ => return None,
    };
    Some(function.into())
}
