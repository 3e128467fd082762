//! Conversion as far as types alone decide it.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::Optional;
use crate::{ObjectType, Type};

/// The type that a value of type `from` has once it is converted, if it can be: `to`, with its dynamic parts filled in.
pub(super) fn outcome(from: &Type, to: &Type, optional: &Optional) -> Option<Type> {
    match (from, to) {
        (_, Type::Dynamic) => Some(from.clone()),
        _ if *from == Type::Dynamic || from == to => Some(to.clone()),
        (Type::Bool | Type::Number, Type::String) | (Type::String, Type::Bool | Type::Number) => Some(to.clone()),
        (Type::List(given) | Type::Set(given), Type::List(wanted) | Type::Set(wanted))
        | (Type::Map(given), Type::Map(wanted)) => Some(holding(to, outcome(given, wanted, optional.child(0))?)),
        (Type::Tuple(_), Type::List(_) | Type::Set(_)) | (Type::Object(_), Type::Map(_)) => {
            let wanted = element_for(from, to)?;
            let each = from.parts().iter().map(|part| outcome(part, &wanted, optional.child(0)));
            let each = each.collect::<Option<Vec<_>>>()?;
            Some(holding(to, if each.is_empty() { wanted } else { unify(&each)? }))
        }
        (Type::Tuple(given), Type::Tuple(wanted)) if given.len() == wanted.len() => {
            let each = (0..given.len()).map(|at| outcome(&given[at], &wanted[at], optional.child(at)));
            Some(Type::tuple(each.collect::<Option<_>>()?))
        }
        (Type::Object(_) | Type::Map(_), Type::Object(object)) => {
            let each = object.iter().enumerate().map(|(at, (name, wanted))| {
                let optional = optional.child(at);
                let left_out = || optional.may_be_absent.then(|| wanted.clone());
                match from.element() {
                    Some(given) => outcome(given, wanted, optional).or_else(left_out),
                    None => from.as_object()?.get(name).map_or_else(left_out, |given| outcome(given, wanted, optional)),
                }
            });
            Some(Type::Object(ObjectType::from_sorted(object.names().clone(), each.collect::<Option<_>>()?)))
        }
        _ => None,
    }
}

/// The type to which the children of `from` are converted on their way into the collection `to`.
pub(super) fn element_for(from: &Type, to: &Type) -> Option<Type> {
    let wanted = to.element()?;
    if *wanted != Type::Dynamic || from.parts().is_empty() {
        return Some(wanted.clone());
    }
    let is_open = |ty: &Type| *ty == Type::Dynamic;
    unify(from.parts())
        .filter(|common| matches!(to, Type::Map(_)) || !is_open(common) || from.parts().iter().all(is_open))
}

/// The type that Terraform picks for values that must share one, as the branches of a conditional must.
pub fn unify<'a>(types: impl IntoIterator<Item = &'a Type>) -> Option<Type> {
    unify_all(&mut types.into_iter())
}

fn unify_all(types: &mut dyn Iterator<Item = &Type>) -> Option<Type> {
    let mut seen = FxHashSet::default();
    let mut types: Vec<&Type> = types.filter(|ty| seen.insert(*ty)).collect();
    if let [only] = types[..] {
        return Some(only.clone());
    }
    let concrete: Vec<&Type> = types.iter().copied().filter(|ty| **ty != Type::Dynamic).collect();
    let first = *concrete.first()?;
    let takes_all = |candidate: &Type| concrete.iter().all(|ty| outcome(ty, candidate, &Optional::NONE).is_some());
    let all = |test: fn(&Type) -> bool| concrete.iter().all(|ty| test(ty));
    let has_dynamic = concrete.len() < types.len();

    if !first.is_primitive() && concrete.iter().all(|ty| discriminant(*ty) == discriminant(first)) {
        return match first.element() {
            _ if has_dynamic => Some(Type::Dynamic),
            None if concrete.iter().all(|ty| same_shape(ty, first)) => {
                Some(part_by_part(first, &concrete)?).filter(takes_all).or_else(|| pooled(first, &concrete))
            }
            _ => pooled(first, &concrete),
        }
        .filter(takes_all);
    }
    if all(|ty| matches!(ty, Type::List(_) | Type::Tuple(_))) || all(|ty| matches!(ty, Type::Map(_) | Type::Object(_)))
    {
        let (mut collections, structures): (Vec<_>, Vec<_>) = concrete.iter().partition(|ty| ty.element().is_some());
        let collected = pooled(first, &structures).filter(|_| !has_dynamic);
        collections.extend(&collected);
        if let Some(common) = collected.as_ref().and_then(|_| unify(collections)) {
            return Some(common);
        }
    } else if !all(|ty| !matches!(ty, Type::Tuple(_))) && !all(|ty| !matches!(ty, Type::Object(_))) {
        return None;
    }
    tiny_sort::stable::sort_by_key(&mut types, |ty| reluctance(ty));
    types.into_iter().find(|candidate| takes_all(candidate)).cloned()
}

/// Lower for a type that loses less when others are converted to it.
fn reluctance(ty: &Type) -> Vec<u8> {
    let rank = |ty: &Type| match ty {
        Type::String | Type::List(_) | Type::Map(_) => 0,
        Type::Bool | Type::Number | Type::Tuple(_) | Type::Object(_) => 1,
        Type::Set(_) => 2,
        Type::Dynamic => 3,
    };
    std::iter::successors(Some(ty), |ty| ty.element()).map(rank).collect()
}

/// A collection like `model`, whose element suits every child of every type.
fn pooled(model: &Type, types: &[&Type]) -> Option<Type> {
    let children = types.iter().flat_map(|ty| ty.element().into_iter().chain(ty.parts()));
    Some(holding(model, unify(children)?))
}

/// A tuple or object like `model`, in which each part suits that part of every type.
fn part_by_part(model: &Type, types: &[&Type]) -> Option<Type> {
    let each = (0..model.parts().len()).map(|at| unify(types.iter().map(|ty| &ty.parts()[at])));
    let each = each.collect::<Option<Vec<_>>>()?;
    Some(match model {
        Type::Object(object) => Type::Object(ObjectType::from_sorted(object.names().clone(), each.into())),
        _ => Type::tuple(each),
    })
}

fn same_shape(a: &Type, b: &Type) -> bool {
    a.parts().len() == b.parts().len() && a.as_object().map(|a| a.names()) == b.as_object().map(|b| b.names())
}

/// The kind of collection that is nearest to `model`.
pub(super) fn holding(model: &Type, element: Type) -> Type {
    match model {
        Type::Set(_) => Type::set(element),
        Type::Map(_) | Type::Object(_) => Type::map(element),
        _ => Type::list(element),
    }
}
