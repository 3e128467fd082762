//! Pairs a struct's fields with an object's attributes, by their `tfsdk` tags.

use planlens_engine::{AttrType, Behaviour};
use planlens_go::{Absence, Go, Kind, Stop, Type};
use planlens_value::{Path, Str};

use crate::framework::attr::attributes_of;
use crate::framework::{Failure, Outcome};
use crate::session::Session;

/// The indexes that lead to a field, through embedded structs.
pub type Route = Vec<usize>;

/// The route to the field of each attribute, in the attributes' order.
pub fn pair(go: &mut Go, model: &Type, object: &AttrType, path: &Path) -> Outcome<Vec<Route>> {
    let refusal = |problem: String| Failure::conversion(path, format!("The model {model} cannot be used: {problem}"));
    let mut tagged = Vec::new();
    collect(go, model, &[], &mut tagged)?.map_err(refusal)?;
    tiny_sort::stable::sort_by(&mut tagged, |a, b| a.0.cmp(&b.0));
    if let Some(pair) = tagged.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(refusal(format!("two of its fields have the tag {:?}.", pair[0].0)));
    }

    let attributes = attributes_of(object);
    if tagged.iter().map(|field| &field.0).eq(attributes.iter().map(|attribute| &attribute.0)) {
        return Ok(tagged.into_iter().map(|(_, route)| route).collect());
    }
    let tags: Vec<_> = tagged.iter().map(|field| field.0.as_str()).collect();
    let names: Vec<_> = attributes.iter().map(|attribute| attribute.0.as_str()).collect();
    let sides = [("Only the struct has", &tags, &names), ("Only the object has", &names, &tags)];
    let differences = sides.into_iter().filter_map(|(lead, ours, theirs)| {
        let extra: Vec<_> = ours.iter().copied().filter(|name| !theirs.contains(name)).collect();
        (!extra.is_empty()).then(|| format!(" {lead} {}.", extra.join(", ")))
    });
    Err(refusal(format!("its tags differ from the object's attributes.{}", differences.collect::<String>()))
        .over_names())
}

fn collect(go: &mut Go, model: &Type, outer: &[usize], found: &mut Vec<(Str, Route)>) -> Outcome<Result<(), String>> {
    for (index, field) in model.fields().iter().enumerate() {
        let is_flattened = field.embedded && Session::of(go)?.release.has(Behaviour::EmbeddedStructs);
        let (name, route) = (&field.name, [outer, &[index]].concat());
        if let Some(opaque) = field.ty.as_opaque().filter(|it| field.embedded && *it.absence() == Absence::Elided) {
            return Err(Stop::Missing(opaque.clone()).into());
        }
        let problem = match field.tag("tfsdk") {
            Some("-") => continue,
            _ if !is_flattened && !field.is_exported() => continue,
            Some(_) if is_flattened => format!("the embedded {name} may not have a tfsdk tag."),
            Some(tag) if is_name(tag) => {
                found.push((tag.into(), route));
                continue;
            }
            Some(tag) => format!("the tag {tag:?} of {name} is not a valid attribute name."),
            None if !is_flattened => format!("{name} has no tfsdk tag."),
            None => match (field.ty.kind(), field.ty.as_opaque()) {
                (_, Some(opaque)) => return Err(Stop::Missing(opaque.clone()).into()),
                (Kind::Struct | Kind::Object, _) => {
                    match go.nested(|go| Ok(collect(go, &field.ty, &route, found)))?? {
                        Ok(()) => continue,
                        Err(problem) => problem,
                    }
                }
                _ => format!("{name} must be a struct that is embedded by value."),
            },
        };
        return Ok(Err(problem));
    }
    Ok(Ok(()))
}

fn is_name(tag: &str) -> bool {
    tag.starts_with(|first: char| first.is_ascii_lowercase())
        && tag.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}
