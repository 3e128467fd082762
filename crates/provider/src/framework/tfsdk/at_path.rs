//! `GetAttribute` and `SetAttribute`.

use planlens_engine::{AttrType, Diagnostic};
use planlens_go::{Go, Value};
use planlens_value::{Key, Path};

use super::{Data, View, read_any, takes_any_value, write_any};
use crate::framework::attr::{compose, simulated, types};
use crate::framework::{Failure, Outcome, Raw, RawType};

/// Beneath a null or an unknown, everything reads as null.
pub fn get(go: &mut Go, view: View, data: &Data, path: &Path, target: &Value) -> Outcome<()> {
    let ty = type_at(data.ty(), path).ok_or_else(|| no_such_path(view, "Read", path))?;
    let mut value = Some(&data.raw);
    for key in path.keys() {
        value = value.and_then(|parent| if parent.is_not_simulated() { Some(parent) } else { parent.child(key) });
    }
    let raw = value.cloned().unwrap_or_else(|| Raw::null(ty.terraform().clone()));
    if takes_any_value(target) {
        types::validate(go, ty, &raw, path)?;
    }
    read_any(go, ty, &raw, target, path)
}

/// The whole new value. Parents that are absent are made on the way.
pub fn set(go: &mut Go, view: View, data: &Data, path: &Path, source: &Value) -> Outcome<Raw> {
    let ty = type_at(data.ty(), path).ok_or_else(|| no_such_path(view, "Write", path))?;
    let new = write_any(go, view, ty, source, path)?;
    place(go, data.ty(), Some(&data.raw), &Path::root(), &path.keys(), new)
}

pub fn error(view: View, access: &str, path: &Path, detail: String) -> Failure {
    Diagnostic::error(format!("{} {access} Error", view.title()), detail).about(path).into()
}

fn no_such_path(view: View, access: &str, path: &Path) -> Failure {
    error(view, access, path, format!("The provider asked for {path}, but the schema has nothing at that path."))
        .over_names()
}

fn type_at<'a>(root: &'a AttrType, path: &Path) -> Option<&'a AttrType> {
    path.keys().into_iter().try_fold(root, AttrType::child)
}

fn place(go: &mut Go, ty: &AttrType, current: Option<&Raw>, at: &Path, keys: &[&Key], new: Raw) -> Outcome<Raw> {
    let Some(((key, rest), child_ty)) = keys.split_first().and_then(|split| Some((split, ty.child(split.0)?))) else {
        return Ok(new);
    };
    let parent = match current {
        Some(parent) if parent.is_present() => parent.clone(),
        Some(parent) if simulated(parent)?.is_unknown() => blank(ty.terraform(), Raw::unknown)?,
        _ => blank(ty.terraform(), Raw::null)?,
    };
    go.spend(parent.elements().len() / 8)?;
    let position = parent.position(key);
    let existing = position.map(|at| &parent.elements()[at]).filter(|_| current.is_some_and(Raw::is_present));
    let child = place(go, child_ty, existing, &at.child((*key).clone()), rest, new)?;
    if let Some(position) = position {
        return Ok(parent.with_element(position, child));
    }
    let (mut names, mut elements) = (parent.names().to_vec(), parent.elements().to_vec());
    match key {
        Key::Index(index) if *index != elements.len() => {
            let problem =
                format!("A list of {} elements has no index {index}. It grows one at a time.", elements.len());
            return Err(Failure::conversion(at, problem));
        }
        Key::Member { .. } if elements.contains(&child) => return Ok(parent),
        Key::Entry(name) => names.push(name.clone()),
        _ => {}
    }
    elements.push(child);
    Ok(compose(ty.terraform(), names, elements)?)
}

/// An empty collection, or an object or tuple whose children are all in one state.
fn blank(ty: &RawType, state: fn(RawType) -> Raw) -> planlens_go::Result<Raw> {
    let children = match ty {
        RawType::Object(object) => object.types(),
        RawType::Tuple(elements) => elements,
        _ => &[],
    };
    compose(ty, Vec::new(), children.iter().cloned().map(state).collect())
}
