//! Packages `sort` and `cmp`, and the sorting that `slices` shares.

use std::cmp::Ordering;

use super::interface;
use crate::{Data, Definition, Field, Go, Kind, Member, Native, Result, Stop, Type, Value, native};

/// Up to this length, Go's unstable sorts are insertion sorts.
const ALWAYS_STABLE: usize = 12;

pub type Less<'a> = &'a mut dyn FnMut(&mut Go, usize, usize) -> Result<bool>;

const INTERFACES: &[(&str, &[&str])] = &[("Interface", &["Len", "Less", "Swap"])];

pub fn member(name: &str) -> Option<Member> {
    Some(match name {
        "StringSlice" => sortable(name, Kind::String).into(),
        "IntSlice" => sortable(name, Kind::Int).into(),
        "Float64Slice" => sortable(name, Kind::Float64).into(),
        "Interface" => interface("sort", name, INTERFACES)?.into(),
        _ => function(name)?.into(),
    })
}

fn function(name: &str) -> Option<Native> {
    let stable = name.ends_with("Stable");
    Some(match name {
        "Strings" | "Ints" | "Float64s" => super::slices::function("Sort")?,
        "StringsAreSorted" | "IntsAreSorted" | "Float64sAreSorted" => super::slices::function("IsSorted")?,
        "SearchStrings" | "SearchInts" | "SearchFloat64s" => native!(|slice: &Value, target: &Value| {
            let elements = slice.elements()?;
            search(elements.len(), &mut |at| Ok(compare(&elements[at], target)?.is_ge()))?
        }),
        "Search" => native!(|go, length: usize, test: &Value| {
            search(length, &mut |at| go.call(test, &[Value::new(at)])?.to())?
        }),
        "Slice" | "SliceStable" => native!(move |go, slice: &Value, less: &Value| {
            sort(go, slice, stable, &mut |go, a, b| go.call(less, &indices(a, b))?.to())?
        }),
        "SliceIsSorted" => native!(|go, slice: &Value, less: &Value| {
            is_sorted(go, slice.elements()?.len(), &mut |go, a, b| go.call(less, &indices(a, b))?.to())?
        }),
        "Sort" | "Stable" => native!(move |go, data: &Value| sort_by_methods(go, data, stable)?),
        "IsSorted" => native!(|go, data: &Value| {
            let length = go.call_method(data, "Len", &[])?.to()?;
            is_sorted(go, length, &mut |go, a, b| go.call_method(data, "Less", &indices(a, b))?.to())?
        }),
        "Reverse" => native!(|data: Value| Value::structure(reverse_type(), [("Interface", data)]).boxed()),
        _ => return None,
    })
}

pub fn cmp_member(name: &str) -> Option<Member> {
    Some(match name {
        "Ordered" => Type::ANY.into(),
        "Compare" => native!(|a: &Value, b: &Value| compare(a, b)? as isize).into(),
        "Less" => native!(|a: &Value, b: &Value| compare(a, b)?.is_lt()).into(),
        "Or" => native!(|..values: Value| {
            let ty = values.iter().map(|value| &value.ty).find(|ty| !ty.is_untyped());
            for value in &values {
                if !value.equals(&value.ty.zero())? {
                    return Ok(value.clone().assigned_to(ty.unwrap_or(&value.ty)));
                }
            }
            values.first().cloned().unwrap_or(Value::NIL)
        })
        .into(),
        _ => return None,
    })
}

/// Go's `cmp.Compare`, where NaN comes first.
pub fn compare(a: &Value, b: &Value) -> Result<Ordering> {
    let is_number = |value: &Value| !matches!(value.data, Data::Float(number) if number.is_nan());
    Ok(a.order(b)?.unwrap_or_else(|| is_number(a).cmp(&is_number(b))))
}

/// The first index that passes a test which all later ones pass too.
pub fn search(length: usize, test: &mut dyn FnMut(usize) -> Result<bool>) -> Result<usize> {
    let (mut low, mut high) = (0, length);
    while low < high {
        let middle = low.midpoint(high);
        if test(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}

pub fn is_sorted(go: &mut Go, length: usize, less: Less) -> Result<bool> {
    for at in (1..length).rev() {
        if less(go, at, at - 1)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Sorts a slice in place. `less` takes the indices that elements had before.
pub fn sort(go: &mut Go, slice: &Value, stable: bool, less: Less) -> Result<()> {
    let elements = slice.elements()?;
    let order = sorted_order(go, elements.len(), stable, &elements, less)?;
    super::slices::overwrite(slice, order.into_iter().map(|from| elements[from].clone()).collect());
    Ok(())
}

fn sort_by_methods(go: &mut Go, data: &Value, stable: bool) -> Result<()> {
    let length = go.call_method(data, "Len", &[])?.to()?;
    let elements = data.field("Interface").as_ref().unwrap_or(data).elements().unwrap_or_default();
    let less: Less = &mut |go, a, b| go.call_method(data, "Less", &indices(a, b))?.to();
    let mut order = sorted_order(go, length, stable, &elements, less)?;
    // Each cycle of the permutation takes one swap fewer than its length.
    for start in 0..length {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            go.call_method(data, "Swap", &indices(at, from))?;
            at = from;
        }
        order[at] = at;
    }
    Ok(())
}

/// Go leaves the order of ties to its algorithm, so a long unstable sort is opaque if ties can be told apart.
fn sorted_order(go: &mut Go, length: usize, stable: bool, elements: &[Value], less: Less) -> Result<Vec<usize>> {
    go.allocate(length.saturating_mul(size_of::<usize>()))?;
    let mut order: Vec<_> = (0..length).collect();
    merge_sort(go, &mut order, less)?;
    for &[a, b] in order.array_windows().filter(|_| !stable && length > ALWAYS_STABLE) {
        let same = || elements.get(a).zip(elements.get(b)).is_some_and(|(a, b)| a.equals(b).unwrap_or(false));
        if !less(go, a, b)? && !same() {
            return Err(Stop::unsupported("the order of ties in an unstable sort"));
        }
    }
    Ok(order)
}

/// Rust's sorts can neither stop at an error nor bear an inconsistent order.
fn merge_sort(go: &mut Go, order: &mut [usize], less: Less) -> Result<()> {
    go.spend(order.len())?;
    if order.len() <= ALWAYS_STABLE {
        for mut at in 1..order.len() {
            while at > 0 && less(go, order[at], order[at - 1])? {
                order.swap(at, at - 1);
                at -= 1;
            }
        }
        return Ok(());
    }
    let mut halves = order.to_vec();
    let (left, right) = halves.split_at_mut(order.len() / 2);
    merge_sort(go, left, less)?;
    merge_sort(go, right, less)?;
    let (mut left, mut right) = (&*left, &*right);
    for place in order {
        let from_right = match (left, right) {
            ([a, ..], [b, ..]) => less(go, *b, *a)?,
            _ => left.is_empty(),
        };
        *place = if from_right { &mut right } else { &mut left }.split_off_first().copied().unwrap_or_default();
    }
    Ok(())
}

fn indices(a: usize, b: usize) -> [Value; 2] {
    [Value::new(a), Value::new(b)]
}

fn sortable(name: &str, element: Kind) -> Type {
    Type::host("sort", name, move || {
        Definition::new(Type::slice(Type::basic(element))).methods(|name| {
            let at = |slice: &crate::Slice, at| slice.get(at).ok_or_else(|| super::out_of_range(at, slice.len()));
            Some(match name {
                "Len" => native!(|this: &Value| this.elements()?.len()),
                "Less" => native!(move |this: crate::Slice, a: usize, b: usize| {
                    compare(&at(&this, a)?, &at(&this, b)?)?.is_lt()
                }),
                "Swap" => native!(move |this: crate::Slice, a: usize, b: usize| {
                    let first = at(&this, a)?;
                    this.set(a, at(&this, b)?);
                    this.set(b, first)
                }),
                "Sort" => function("Strings")?,
                "Search" => function("SearchStrings")?,
                _ => return None,
            })
        })
    })
}

fn reverse_type() -> Type {
    Type::host("sort", "reverse", || {
        let inner = interface("sort", "Interface", INTERFACES).unwrap_or(Type::ANY);
        Definition::new(Type::structure([Field::embed(inner)])).methods(|name| {
            (name == "Less").then(|| {
                native!(|go, this: &Value, a: usize, b: usize| {
                    go.call_method(&this.field("Interface")?, "Less", &indices(b, a))?
                })
            })
        })
    })
}
