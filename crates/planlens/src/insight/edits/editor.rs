//! The edits to try on each argument of a configuration.

use planlens_config::{ResourceBlock, edit};
use planlens_engine::{Address, Attribute, Call, Mode, Nesting, Object, Pass, Schema};
use planlens_source::Sources;
use planlens_value::{Key, Kind, Path, Value};
use rustc_hash::FxHashMap;

use crate::insight::rewrite::{Rewrite, late_name, make_unknown};
use crate::{Report, plausible};

pub struct Edit {
    pub block: Address,
    pub path: Path,
    pub name: &'static str,
    /// Made only when it is tried, since a copy of the file for each edit would fill the memory.
    pub rewrite: Rewrite,
}

pub fn edits(report: &Report) -> Vec<Edit> {
    let mut calls = FxHashMap::<_, Vec<&Call>>::default();
    report.trace.calls.iter().for_each(|call| calls.entry(Address::block_of(&call.address)).or_default().push(call));
    let (sources, late_name, mut edits) = (&report.sources, &late_name(&report.sources), Vec::new());
    let blocks = report.module.iter().flat_map(|module| &module.resources);
    for block in blocks.filter(|block| block.address.mode == Mode::Managed) {
        // Instances share their text, so the first stands for all. Its validation will do if it was never planned.
        let calls = || calls.get(block.address.to_string().as_str()).into_iter().flatten();
        let call = calls().find(|call| call.pass == Pass::Plan && call.resource.is_some()).or_else(|| calls().next());
        if let Some(call) = call
            && let Some(resource) = call.resource.as_ref().filter(|resource| resource.uses_framework)
        {
            let mut editor = Editor { sources, block, late_name, schema: &resource.schema, edits: &mut edits };
            editor.object(&resource.schema.root, &call.masked(&Path::root(), &call.config), &Path::root());
        }
    }
    edits
}

struct Editor<'a> {
    sources: &'a Sources,
    block: &'a ResourceBlock,
    late_name: &'a str,
    schema: &'a Schema,
    edits: &'a mut Vec<Edit>,
}

impl Editor<'_> {
    /// An edit that the text does not allow, as within a `for` expression, is left out.
    fn add(&mut self, path: &Path, name: &'static str, rewrite: Option<Rewrite>) {
        let edit = |rewrite| Edit { block: self.block.address.clone(), path: path.clone(), name, rewrite };
        self.edits.extend(rewrite.map(edit));
    }

    fn make(&mut self, path: &Path, name: &'static str, edit: Option<edit::Edit>) {
        self.add(path, name, edit.map(|edit| Rewrite { edit, added_block: None }));
    }

    /// Nothing secret, and nothing that is not known, is ever written out.
    fn set(&mut self, path: &Path, name: &'static str, value: &Value) {
        if value.is_wholly_known()
            && value.elements().iter().all(|child| child.deep_marks().is_empty() || is_blank(child))
        {
            self.make(path, name, edit::set_value(self.sources, self.block, path, value, self.schema));
        }
    }

    fn object(&mut self, object: &Object, value: &Value, path: &Path) {
        for (attribute, own) in object.attributes().iter().zip(value.elements()) {
            if attribute.required || attribute.optional || attribute.is_block() {
                self.attribute(attribute, own, &path.attribute(attribute.name.clone()), !value.marks().is_empty());
            }
        }
    }

    fn attribute(&mut self, attribute: &Attribute, value: &Value, path: &Path, within_secret: bool) {
        let is_secret = within_secret || !value.marks().is_empty();
        let empty =
            value.type_ref().element().filter(|_| !attribute.is_block()).map(|_| with_elements(value, Vec::new()));
        let is_unset = value.is_null() || attribute.is_block() && value.is_present() && value.elements().is_empty();
        if is_unset {
            self.set(path, "set", &sample(attribute, path));
            return empty.into_iter().for_each(|empty| self.set(path, "set to empty", &empty));
        }
        if !attribute.required {
            self.make(path, "remove", edit::remove(self.sources, self.block, path));
        }
        if !value.is_present() {
            return;
        }
        if !attribute.is_block() {
            let later = if is_secret || !value.deep_marks().is_empty() || !value.is_wholly_known() {
                sample(attribute, path)
            } else {
                value.clone()
            };
            self.add(path, "make unknown", make_unknown(self.sources, self.block, path, &later, self.late_name));
        }
        if is_secret {
            return self.set(path, "change", &sample(attribute, path));
        }
        match &attribute.nested {
            Some(nested) if nested.nesting == Nesting::Single => return self.object(&nested.object, value, path),
            Some(nested) => {
                value.children().take(1).for_each(|(key, first)| self.object(&nested.object, first, &path.child(key)))
            }
            None => self.set(path, "change", &changed(value)),
        }
        if value.type_ref().element().is_some() && !value.elements().is_empty() {
            self.elements(value, path);
            empty.into_iter().for_each(|empty| self.set(path, "set to empty", &empty));
        }
    }

    fn elements(&mut self, value: &Value, path: &Path) {
        let all: Vec<_> = value.children().map(|(key, element)| (key, element.clone())).collect();
        let new = (Key::Entry("added".into()), changed(&all[0].1));
        let is_list = matches!(value.kind(), Kind::List(_));
        let mut variants = vec![("add an element", [&all[..], std::slice::from_ref(&new)].concat())];
        variants.extend(is_list.then(|| ("add an element in front", [std::slice::from_ref(&new), &all[..]].concat())));
        if all.len() > 1 {
            variants.extend([
                ("drop the first element", all[1..].to_vec()),
                ("drop the last element", all[..all.len() - 1].to_vec()),
            ]);
            variants.extend(is_list.then(|| ("reverse the elements", all.iter().rev().cloned().collect())));
        }
        for (name, elements) in variants {
            self.set(path, name, &with_elements(value, elements));
        }
    }
}

/// Whether all that is marked in a value is null.
fn is_blank(value: &Value) -> bool {
    value.is_null() || value.marks().is_empty() && value.elements().iter().all(is_blank)
}

/// A collection of the same type. The keys count only for a map.
fn with_elements(collection: &Value, elements: Vec<(Key, Value)>) -> Value {
    let entry = |(key, element)| if let Key::Entry(name) = key { Some((name, element)) } else { None };
    match collection.type_ref() {
        planlens_value::Type::Map(element) => {
            Value::map(element.as_ref().clone(), elements.into_iter().filter_map(entry).collect())
        }
        ty => Value::sequence(ty.clone(), elements.into_iter().map(|(_, element)| element).collect()),
    }
}

/// The same value, but for its first known leaf.
fn changed(value: &Value) -> Value {
    match value.kind() {
        Kind::Bool(flag) => Value::bool(!flag),
        Kind::Number(number) => number.plus(&1.into()).map_or_else(|_| value.clone(), Value::number),
        Kind::String(text) => Value::string(format!("{text}2")),
        _ => {
            let is_open = |child: &Value| child.is_present() && child.marks().is_empty();
            let first = value.elements().iter().position(|child| is_open(child) && child.as_str().is_some());
            let first = first.or_else(|| value.elements().iter().position(is_open));
            first.map_or_else(
                || value.clone(),
                |position| value.with_element(position, changed(&value.elements()[position])),
            )
        }
    }
}

/// A value for an argument. Of its own arguments, the required ones are set, or else the first.
fn sample(attribute: &Attribute, path: &Path) -> Value {
    let Some(nested) = &attribute.nested else { return plausible(attribute.ty.terraform(), path) };
    let children = nested.object.attributes();
    let first =
        children.iter().position(|child| child.optional).filter(|_| !children.iter().any(|child| child.required));
    let child = |(position, child): (usize, &Attribute)| match child.required || first == Some(position) {
        true => sample(child, &path.attribute(child.name.clone())),
        false => Value::null(child.ty.terraform().clone()),
    };
    let object =
        Value::sequence(nested.object.ty().terraform().clone(), children.iter().enumerate().map(child).collect());
    match nested.nesting {
        Nesting::Single => object,
        _ => with_elements(&Value::null(attribute.ty.terraform().clone()), vec![(Key::Entry("added".into()), object)]),
    }
}
