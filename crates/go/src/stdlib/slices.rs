//! Package `slices`.

use std::cmp::Ordering;
use std::ops::Range;

use super::text::index;
use super::{iter, sort};
use crate::{Data, Go, Member, Native, Result, Slice, Stop, Type, Value, native};

pub fn member(name: &str) -> Option<Member> {
    function(name).map(Member::from)
}

pub(super) fn function(name: &str) -> Option<Native> {
    comparing(name).or_else(|| editing(name)).or_else(|| iterating(name))
}

/// How elements are compared: by the function that is a call's last argument, or else by Go's operators.
pub struct Comparer<'a>(pub Option<&'a Value>);

impl Comparer<'_> {
    pub fn equal(&self, go: &mut Go, a: &Value, b: &Value) -> Result<bool> {
        self.0.map_or_else(|| a.equals(b), |function| go.call(function, &[a.clone(), b.clone()])?.to())
    }

    fn order(&self, go: &mut Go, a: &Value, b: &Value) -> Result<Ordering> {
        Ok(self.difference(go, a, b)?.cmp(&0))
    }

    fn difference(&self, go: &mut Go, a: &Value, b: &Value) -> Result<i64> {
        match self.0 {
            Some(function) => go.call(function, &[a.clone(), b.clone()])?.to(),
            None => Ok(sort::compare(a, b)? as i64),
        }
    }

    fn sort(&self, go: &mut Go, slice: &Value, stable: bool) -> Result<()> {
        let elements = slice.elements()?;
        let less: sort::Less = &mut |go, a, b| Ok(self.order(go, &elements[a], &elements[b])?.is_lt());
        sort::sort(go, slice, stable || self.0.is_none(), less)
    }
}

/// Functions with a twin whose name ends in `Func`.
fn comparing(name: &str) -> Option<Native> {
    let by_function = name.ends_with("Func");
    let stable = name.contains("Stable");
    Some(match name.trim_end_matches("Func") {
        verb @ ("Index" | "Contains") => {
            let as_index = verb == "Index";
            native!(move |go, slice: &Value, sought: &Value| {
                let mut position = None;
                for (at, element) in slice.elements()?.into_iter().enumerate() {
                    if if by_function { go.call(sought, &[element])?.to()? } else { element.equals(sought)? } {
                        position = Some(at);
                        break;
                    }
                }
                if as_index { Value::new(index(position)) } else { Value::new(position.is_some()) }
            })
        }
        "Equal" => native!(|go, a: &Value, b: &Value, ..by: Value| {
            let (a, b) = (a.elements()?, b.elements()?);
            for (a, b) in a.iter().zip(&b).filter(|_| a.len() == b.len()) {
                if !Comparer(by.first()).equal(go, a, b)? {
                    return Ok(false);
                }
            }
            a.len() == b.len()
        }),
        "Compare" => native!(|go, a: &Value, b: &Value, ..by: Value| {
            let (a, b) = (a.elements()?, b.elements()?);
            for (a, b) in a.iter().zip(&b) {
                match Comparer(by.first()).difference(go, a, b)? {
                    0 => {}
                    difference => return Ok(Value::int(difference)),
                }
            }
            Value::int(a.len().cmp(&b.len()) as i64)
        }),
        "Compact" => native!(|go, slice: &Value, ..by: Value| {
            let elements = slice.elements()?;
            retain(slice, &mut |at| Ok(at == 0 || !Comparer(by.first()).equal(go, &elements[at], &elements[at - 1])?))?
        }),
        "Sort" | "SortStable" => {
            native!(move |go, slice: &Value, ..by: Value| Comparer(by.first()).sort(go, slice, stable)?)
        }
        "Sorted" | "SortedStable" => native!(move |go, iterator: &Value, ..by: Value| {
            let slice = collect(go, iterator)?;
            Comparer(by.first()).sort(go, &slice, stable)?;
            slice
        }),
        "IsSorted" => native!(|go, slice: &Value, ..by: Value| {
            let (elements, by) = (slice.elements()?, Comparer(by.first()));
            sort::is_sorted(go, elements.len(), &mut |go, a, b| Ok(by.order(go, &elements[a], &elements[b])?.is_lt()))?
        }),
        "BinarySearch" => native!(|go, slice: &Value, target: &Value, ..by: Value| {
            let (elements, by) = (slice.elements()?, Comparer(by.first()));
            let at = sort::search(elements.len(), &mut |at| Ok(by.order(go, &elements[at], target)?.is_ge()))?;
            (at, at < elements.len() && by.order(go, &elements[at], target)?.is_eq())
        }),
        verb @ ("Min" | "Max") => {
            let better = if verb == "Min" { Ordering::Less } else { Ordering::Greater };
            let refusal = format!("slices.{name}: empty list");
            native!(move |go, slice: &Value, ..by: Value| {
                let mut elements = slice.elements()?.into_iter();
                let mut best = elements.next().ok_or_else(|| Stop::panic(&refusal))?;
                for element in elements {
                    if Comparer(by.first()).order(go, &element, &best)? == better {
                        best = element;
                    }
                }
                best
            })
        }
        _ => return None,
    })
}

fn editing(name: &str) -> Option<Native> {
    Some(match name {
        "Clone" => native!(|slice: &Value| match slice.is_nil() {
            true => slice.clone(),
            false => Value::slice(slice.ty.clone(), slice.elements()?),
        }),
        "Clip" => native!(|slice: &Value| window(slice, 0..slice.elements()?.len(), true)),
        "Grow" => native!(|go, slice: &Value, spare: usize| {
            let (length, zero) = (slice.elements()?.len(), slice.ty.element().map_or(Value::NIL, Type::zero));
            if spare <= slice.to::<Slice>().map_or(0, |slice| slice.capacity() - length) {
                return Ok(slice.clone());
            }
            go.allocate(spare.saturating_mul(size_of::<Value>()))?;
            window(&go.append(slice, vec![zero; spare])?, 0..length, false)
        }),
        "Reverse" => native!(|slice: &Value| overwrite(slice, slice.elements()?.into_iter().rev().collect())),
        "Concat" => native!(|go, ..slices: Value| {
            let ty = slices.iter().map(|slice| &slice.ty).find(|ty| ty.element().is_some());
            let mut all = ty.map_or(Value::NIL, Type::zero);
            for slice in &slices {
                all = go.append(&all, slice.elements()?)?;
            }
            all
        }),
        "Repeat" => native!(|go, slice: &Value, count: usize| {
            let elements = slice.elements()?;
            let length = elements.len().saturating_mul(count);
            go.allocate(length.saturating_mul(size_of::<Value>()))?;
            Value::slice(slice.ty.clone(), elements.iter().cycle().take(length).cloned().collect())
        }),
        "Insert" => native!(|go, slice: &Value, at: usize, ..new: Value| splice(go, slice, at..at, new)?),
        "Delete" | "Replace" => {
            native!(|go, slice: &Value, start: usize, end: usize, ..new: Value| splice(go, slice, start..end, new)?)
        }
        "DeleteFunc" => native!(|go, slice: &Value, test: &Value| {
            let elements = slice.elements()?;
            retain(slice, &mut |at| Ok(!go.call(test, &elements[at..=at])?.to::<bool>()?))?
        }),
        _ => return None,
    })
}

fn iterating(name: &str) -> Option<Native> {
    let element = |slice: &Value| slice.ty.element().cloned().unwrap_or(Type::ANY);
    let backward = name == "Backward";
    Some(match name {
        "Values" => native!(move |slice: &Value| iter::sequence(element(slice), slice.elements()?)),
        "All" | "Backward" => native!(move |slice: &Value| {
            let mut pairs: Vec<_> = (0..).map(Value::int).zip(slice.elements()?).collect();
            if backward {
                pairs.reverse();
            }
            iter::pairs([Type::INT, element(slice)], pairs)
        }),
        "Chunk" => native!(|slice: &Value, size: isize| {
            let size = usize::try_from(size).ok().filter(|&size| size > 0);
            let (size, length) = (size.ok_or_else(|| Stop::panic("cannot be less than 1"))?, slice.elements()?.len());
            let chunks =
                (0..length).step_by(size).map(|at| window(slice, at..length.min(at.saturating_add(size)), true));
            iter::sequence(slice.ty.clone(), chunks.collect())
        }),
        "Collect" => native!(|go, iterator: &Value| collect(go, iterator)?),
        "AppendSeq" => native!(|go, slice: &Value, iterator: &Value| {
            let (_, elements) = iter::collect::<1>(go, iterator)?;
            go.append(slice, elements)?
        }),
        _ => return None,
    })
}

fn collect(go: &mut Go, iterator: &Value) -> Result<Value> {
    let ([element], elements) = iter::collect(go, iterator)?;
    go.append(&Type::slice(element).zero(), elements)
}

pub(super) fn overwrite(slice: &Value, elements: Vec<Value>) {
    if let Data::Slice(slice) = &slice.data {
        elements.into_iter().enumerate().for_each(|(at, element)| slice.set(at, element));
    }
}

/// A clipped window has no spare capacity.
fn window(slice: &Value, range: Range<usize>, clipped: bool) -> Value {
    match &slice.data {
        Data::Slice(whole) => {
            let limit = if clipped { range.end } else { whole.capacity() };
            Value { ty: slice.ty.clone(), data: Data::Slice(whole.limited_window(range, limit)) }
        }
        _ => slice.clone(),
    }
}

/// Puts fewer elements in a slice's own array, and zeroes the rest.
fn shrink(slice: &Value, length: usize, mut elements: Vec<Value>) -> Value {
    let kept = elements.len();
    elements.resize(length, slice.ty.element().map_or(Value::NIL, Type::zero));
    overwrite(slice, elements);
    window(slice, 0..kept, false)
}

fn retain(slice: &Value, keep: &mut dyn FnMut(usize) -> Result<bool>) -> Result<Value> {
    let (elements, mut kept) = (slice.elements()?, Vec::new());
    for (at, element) in elements.iter().enumerate() {
        if keep(at)? {
            kept.push(element.clone());
        }
    }
    Ok(shrink(slice, elements.len(), kept))
}

fn splice(go: &mut Go, slice: &Value, range: Range<usize>, new: Vec<Value>) -> Result<Value> {
    let old = slice.elements()?;
    if old.get(range.clone()).is_none() {
        return Err(Stop::runtime_error(format!("slice bounds out of range [{}:{}]", range.start, range.end)));
    }
    let mut elements = [&old[..range.start], &new, &old[range.end..]].concat();
    if elements.len() <= old.len() {
        return Ok(shrink(slice, old.len(), elements));
    }
    let grown = go.append(slice, elements.split_off(old.len()))?;
    overwrite(&grown, elements);
    Ok(grown)
}
