//! Which of a struct's fields JSON sees, and under what names.

use crate::{Kind, Result, Stop, Type};

pub struct Member {
    pub name: String,
    /// Field indices, through embedded structs.
    pub path: Vec<usize>,
    pub ty: Type,
    tagged: bool,
    options: String,
}

impl Member {
    pub fn has(&self, option: &str) -> bool {
        self.options.split(',').any(|own| own == option)
    }

    /// Whether the value is written inside a string.
    pub fn is_quoted(&self) -> bool {
        let kind = self.ty.target().unwrap_or(&self.ty).kind();
        self.has("string") && (kind.is_integer() || kind.is_float() || matches!(kind, Kind::Bool | Kind::String))
    }
}

/// Of several fields with one name, the shallowest wins, then a tagged one, and else none does.
pub fn members(ty: &Type) -> Result<Vec<Member>> {
    let mut all = Vec::new();
    gather(ty, &mut Vec::new(), &mut vec![ty.clone()], &mut all)?;
    let rank = |member: &Member| (member.path.len(), !member.tagged);
    let wins =
        |own: &Member| all.iter().filter(|other| other.name == own.name && rank(other) <= rank(own)).count() == 1;
    let mut winners = all.iter().map(wins).collect::<Vec<_>>().into_iter();
    all.retain(|_| winners.next().unwrap_or(false));
    Ok(all)
}

fn gather(ty: &Type, path: &mut Vec<usize>, enclosing: &mut Vec<Type>, all: &mut Vec<Member>) -> Result<()> {
    if all.len() > 4096 || path.len() > 16 {
        return Err(Stop::unsupported("JSON of so many embedded fields"));
    }
    for (index, field) in ty.fields().iter().enumerate() {
        let tag = field.tag("json").unwrap_or_default();
        let (name, options) = tag.split_once(',').unwrap_or((tag, ""));
        let inner = field.ty.target().unwrap_or(&field.ty);
        let embeds_struct = field.embedded && matches!(inner.kind(), Kind::Struct | Kind::Object);
        if let Some(missing) = inner.as_opaque().filter(|_| field.embedded && tag.is_empty()) {
            return Err(Stop::Missing(missing.clone()));
        }
        if tag == "-" || !field.is_exported() && !embeds_struct {
            continue;
        }
        path.push(index);
        if !embeds_struct || !name.is_empty() {
            let (tagged, ty) = (!name.is_empty(), field.ty.clone());
            let name = if tagged { name } else { &field.name }.into();
            all.push(Member { name, path: path.clone(), ty, tagged, options: options.into() });
        } else if !enclosing.contains(inner) {
            enclosing.push(inner.clone());
            gather(inner, path, enclosing, all)?;
            enclosing.pop();
        }
        path.pop();
    }
    Ok(())
}
