//! From Go's own values into Terraform's: `Set` and `ValueFrom`.

use planlens_engine::{AttrType, Base};
use planlens_go::{Data, Go, Kind, Stop, Value};
use planlens_value::{Key, Path, Str};

use super::tags;
use crate::framework::attr::{self, compose, types};
use crate::framework::{Failure, Outcome, Raw, tftypes};
use crate::hooks::GoCustomType;

/// What is opaque in the source is not simulated in the result.
pub fn write(go: &mut Go, ty: &AttrType, source: &Value, path: &Path) -> Outcome<Raw> {
    go.spend(1)?;
    if source.as_opaque().is_some() {
        return attr::raw_of(go, source, ty.terraform());
    }
    let raw = if attr::is_value_type(go, &source.ty) {
        attr_value(go, ty, source, path)?
    } else {
        let raw = go.nested(|go| Ok(plain(go, ty, source, path)))??;
        match GoCustomType::of(ty) {
            Some(custom) => custom.normalize(go, &raw).map_err(|failure| failure.about(path))?,
            None => raw,
        }
    };
    // Children have been checked one by one, so a plain collection only needs it for a set's repeats.
    if !matches!(ty.base(), Base::List(_) | Base::Map(_)) || ty.custom().is_some() || source.ty.kind() != Kind::Slice {
        types::validate(go, ty, &raw, path)?;
    }
    Ok(raw)
}

fn attr_value(go: &mut Go, ty: &AttrType, source: &Value, path: &Path) -> Outcome<Raw> {
    let own = attr::type_of(go, source)?;
    if own.terraform() != ty.terraform() {
        let (wanted, given) = (types::text_of(go, ty)?, types::text_of(go, &own)?);
        let place = if path.is_root() { "The value".into() } else { path.to_string() };
        return Err(Failure::conversion(path, format!("{place} must be of type {wanted}, but is of type {given}.")));
    }
    attr::raw_of(go, source, ty.terraform()).map_err(|failure| failure.about(path))
}

fn plain(go: &mut Go, ty: &AttrType, source: &Value, path: &Path) -> Outcome<Raw> {
    let terraform = ty.terraform();
    let refusal = || {
        let problem = format!("A Go {} cannot become a {}.", source.ty, attr::text::of_type(ty));
        Failure::conversion(path, problem)
    };
    if go.has_method(&source.ty, "ToTerraform5Value") {
        return tftypes::build(go, terraform, source).map_err(|failure| failure.about(path));
    }
    if go.has_method(&source.ty, "GetUnknown") || go.has_method(&source.ty, "GetNull") {
        return Err(Stop::unsupported("a model with GetUnknown or GetNull").into());
    }
    if let Some(raw) = tftypes::primitive(source)? {
        return if raw.type_ref().conforms_to(terraform) { Ok(raw) } else { Err(refusal()) };
    }
    let (mut names, mut elements) = (Vec::new(), Vec::new());
    let mut add = |go: &mut Go, position: usize, key: Key, child: &Value| {
        elements.push(write(go, ty.child_at(position).ok_or_else(refusal)?, child, &path.child(key))?);
        Outcome::Ok(())
    };
    match (source.ty.kind(), ty.base()) {
        (Kind::Pointer | Kind::Slice, _) | (Kind::Map, Base::Map(_)) if source.is_nil() => {
            return Ok(Raw::null(terraform.clone()));
        }
        (Kind::Pointer, _) => return write(go, ty, &source.indirect()?, path),
        (Kind::Slice, Base::Tuple(types)) if types.len() != source.elements()?.len() => return Err(refusal()),
        (Kind::Slice, Base::List(_) | Base::Set(_) | Base::Tuple(_)) => {
            for (index, child) in source.elements()?.iter().enumerate() {
                add(go, index, Key::Index(index), child)?;
            }
        }
        (Kind::Map, Base::Map(_)) => {
            for (key, child) in source.entries()? {
                let key = Str::from(key.to::<&str>().map_err(|_| refusal())?);
                add(go, 0, Key::Entry(key.clone()), &child)?;
                names.push(key);
            }
        }
        (Kind::Struct, Base::Object(attributes)) => {
            let routes = tags::pair(go, &source.ty, ty, path)?;
            for (position, (route, (name, _))) in routes.iter().zip(attributes).enumerate() {
                add(go, position, Key::Attribute(name.clone()), route.iter().fold(source, field_at))?;
            }
        }
        _ => return Err(refusal()),
    }
    Ok(compose(terraform, names, elements)?)
}

/// Each field of an opaque struct is opaque.
fn field_at<'a>(value: &'a Value, index: &usize) -> &'a Value {
    if let Data::Struct(fields) = &value.data { &fields[*index] } else { value }
}
