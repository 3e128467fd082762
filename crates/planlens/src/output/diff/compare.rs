//! Walks two values together, guided by the schema.

use std::collections::BTreeMap;
use std::mem::discriminant;

use planlens_engine::{Attribute, Nested, Nesting, Object};
use planlens_value::{Key, Kind, Marks, Path, Str, Type, Value};

use super::align::{self, Partners};
use super::strings::primitive_diff;
use super::{Body, Diff, Edit, Group, Secrecy};
use planlens_value::json::shown::planned_json;

/// `hides` is the mark of what is not shown.
pub fn resource_diff(schema: &Object, before: &Value, after: &Value, replace_paths: &[Path], hides: Marks) -> Diff {
    let mut forcing = Forcing::default();
    replace_paths.iter().for_each(|path| forcing.insert(path));
    Pair { forcing: Some(&forcing), is_modern: false, ..Pair::of(before, after, hides) }.diff(Layout::Block(schema))
}

pub fn output_diff(before: &Value, after: &Value, hides: Marks) -> Diff {
    Pair::of(before, after, hides).diff(Layout::Typed(&Type::Dynamic))
}

pub(super) fn json_diff(before: Option<&Value>, after: Option<&Value>) -> Diff {
    let (before, after) = (Side::of(before), Side::of(after));
    Pair { before, after, forcing: None, is_modern: true, hides: Marks::SENSITIVE }.diff(Layout::Json)
}

/// What the schema says of a place.
#[derive(Clone, Copy)]
enum Layout<'a> {
    Block(&'a Object),
    /// A nested attribute.
    Nested(Nesting, &'a Object),
    Typed(&'a Type),
    Json,
}

/// The paths that force a replacement, as a tree.
#[derive(Default)]
struct Forcing {
    here: bool,
    beneath: BTreeMap<Str, Forcing>,
}

impl Forcing {
    fn insert(&mut self, path: &Path) {
        let name = |key: &Key| match key {
            Key::Attribute(name) | Key::Entry(name) => name.clone(),
            Key::Index(index) => index.to_string().into(),
            Key::Member { .. } => Str::new(),
        };
        path.keys().into_iter().fold(self, |node, key| node.beneath.entry(name(key)).or_default()).here = true;
    }
}

/// What a place holds, before or after. A null element exists, while a null attribute does not.
#[derive(Clone)]
struct Side {
    value: Value,
    exists: bool,
    is_element: bool,
}

impl Side {
    fn of(value: Option<&Value>) -> Self {
        Self {
            value: value.cloned().unwrap_or(Value::null(Type::Dynamic)),
            exists: value.is_some(),
            is_element: value.is_some(),
        }
    }

    fn unless_null(value: &Value) -> Self {
        Self { value: value.clone(), exists: !value.is_null(), is_element: false }
    }

    fn is_present(&self) -> bool {
        self.exists && self.value.is_present()
    }

    /// For the sake of SDKv2, which mixes them up, Terraform shows an empty string as null.
    fn null_if_empty(&self) -> Self {
        if self.value.as_str() != Some("") {
            return self.clone();
        }
        Self { value: Value::null(Type::String).with_marks(self.value.marks()), exists: self.is_element, ..*self }
    }

    fn revealed(&self) -> Self {
        Self { value: self.value.unmarked(), ..*self }
    }
}

#[derive(Clone)]
struct Pair<'a> {
    before: Side,
    after: Side,
    forcing: Option<&'a Forcing>,
    /// Whether the block around it has anything that SDKv2 lacks. Terraform forgets this within a list or a set.
    is_modern: bool,
    hides: Marks,
}

impl Pair<'_> {
    fn of(before: &Value, after: &Value, hides: Marks) -> Self {
        // A state does not say where Terraform had lost a mark.
        let before = if hides == Marks::SECRET { before.marked_like(&after.lapsed()) } else { before.clone() };
        let (before, after) = (Side::unless_null(&before), Side::unless_null(after));
        Self { before, after, forcing: None, is_modern: true, hides }
    }

    fn diff(&self, layout: Layout) -> Diff {
        let is_empty = |side: &Side| side.value.as_str() == Some("");
        if matches!(layout, Layout::Typed(Type::String | Type::Dynamic))
            && !self.is_modern
            && (is_empty(&self.before) || is_empty(&self.after))
        {
            return Self { before: self.before.null_if_empty(), after: self.after.null_if_empty(), ..*self }
                .diff(layout);
        }
        let diff = match layout {
            _ if self.after.value.is_not_simulated() => self.pending(layout),
            _ if self.is_secret() => self.secret(layout),
            _ if self.after.value.is_unknown() => self.pending(layout),
            Layout::Block(object) => {
                Self { is_modern: self.is_modern || is_modern(object), ..self.clone() }.block(object)
            }
            Layout::Nested(nesting, object) => self.nested(nesting, object),
            Layout::Typed(ty) => self.typed(ty),
            Layout::Json => self.json(),
        };
        // Terraform loses track of the paths that force a replacement in a dynamic value, unless it is hidden or unknown.
        let is_json = matches!(layout, Layout::Json | Layout::Typed(Type::Dynamic));
        let is_opaque = self.is_secret() || self.after.exists && !self.after.value.is_present();
        Diff { forces_replacement: self.forces_replacement() && (!is_json || is_opaque), ..diff }
    }

    fn secret(&self, layout: Layout) -> Diff {
        let content = Self { before: self.before.revealed(), after: self.after.revealed(), is_modern: false, ..*self }
            .diff(layout)
            .edit;
        self.hidden(content, matches!(layout, Layout::Block(_)))
    }

    fn hidden(&self, content: Edit, is_block: bool) -> Diff {
        let (before, after) = (self.before.value.is_sensitive(), self.after.value.is_sensitive());
        let only_marks_change = content == Edit::Keep && before != after && !self.is_vacant();
        let edit = if only_marks_change { Edit::Change } else { content };
        Diff::new(edit, Body::Sensitive(Secrecy { before, after, content, is_block }))
    }

    /// The new value is unknown, or not simulated.
    fn pending(&self, layout: Layout) -> Diff {
        let new = Diff::atom(Edit::Add, &self.after.revealed().value);
        if !self.before.is_present() {
            let is_news = !self.before.exists || matches!(layout, Layout::Json) || self.after.value.is_not_simulated();
            return Diff { edit: if is_news { Edit::Add } else { Edit::Keep }, ..new };
        }
        // Each attribute of a nested object is shown to share its fate. Other values are shown as removed.
        let mut after = Side::of(None);
        if let Layout::Block(object) | Layout::Nested(_, object) = layout {
            let attributes = object.attributes().iter().filter(|attribute| !attribute.is_block());
            after.value = Value::object(attributes.map(|a| (a.name.clone(), self.after.value.clone())).collect());
        }
        let mut old = Self { after, is_modern: false, ..self.clone() }.diff(layout);
        old.forces_replacement &= matches!(layout, Layout::Nested(Nesting::Set | Nesting::Map, _));
        Diff::transition(old, new)
    }

    fn block(&self, object: &Object) -> Diff {
        let mut edit = self.container_edit();
        let (mut attributes, mut blocks) = (Vec::new(), Vec::new());
        for attribute in object.attributes() {
            let child = self.attribute(&attribute.name);
            let (list, diffs) = match &attribute.nested {
                Some(nested) if nested.is_block => (&mut blocks, child.blocks(nested)),
                _ => (&mut attributes, Vec::from_iter(self.attribute_diff(attribute, true))),
            };
            for diff in diffs {
                edit = edit.with_child(diff.edit);
                list.push((attribute.name.clone(), diff));
            }
        }
        settle_write_only(&mut attributes, edit);
        let is_empty = attributes.is_empty()
            && !object.attributes().iter().any(|a| a.is_block() && !self.attribute(&a.name).is_vacant());
        Diff::new(edit, if is_empty { Body::EmptyBlock } else { Body::Block { attributes, blocks } })
    }

    /// Every block of one type.
    fn blocks(&self, nested: &Nested) -> Vec<Diff> {
        let layout = Layout::Block(&nested.object);
        if self.is_vacant() {
            let changes_marks = self.before.value.is_sensitive() != self.after.value.is_sensitive();
            return Vec::from_iter(changes_marks.then(|| Diff { edit: Edit::Change, ..self.hidden(Edit::Keep, true) }));
        }
        if nested.nesting == Nesting::Single {
            return vec![self.diff(layout)];
        }
        let partners = if nested.nesting == Nesting::Set { self.by_value() } else { self.by_position() };
        let mut diffs: Vec<Diff> = partners.into_iter().map(|partners| self.element(partners).diff(layout)).collect();
        if !self.after.value.is_present() && self.after.exists {
            diffs.insert(
                0,
                Diff::atom(
                    if self.before.is_present() { Edit::Change } else { Edit::Add },
                    &self.after.revealed().value,
                ),
            );
        }
        for diff in &mut diffs {
            let is_secret = match diff.edit {
                Edit::Add => self.after.value.marks().contains(self.hides),
                Edit::Remove => self.before.value.marks().contains(self.hides),
                Edit::Keep | Edit::Change => self.is_secret(),
            };
            if is_secret {
                *diff = Diff { forces_replacement: diff.forces_replacement, ..self.hidden(diff.edit, true) };
            }
            diff.forces_replacement |= self.forces_replacement();
        }
        diffs
    }

    /// None if there is nothing to show.
    fn attribute_diff(&self, attribute: &Attribute, is_in_block: bool) -> Option<Diff> {
        let child = self.attribute(&attribute.name);
        if attribute.write_only {
            // Terraform describes a block's write-only attribute by the block's own sensitivity and replacement.
            let subject = if is_in_block { self } else { &child };
            let body = Body::WriteOnly { sensitive: subject.is_secret() };
            return Some(Diff { edit: self.container_edit(), forces_replacement: subject.forces_replacement(), body });
        }
        let layout = attribute.nested.as_ref().map(|nested| Layout::Nested(nested.nesting, &nested.object));
        (!child.is_vacant()).then(|| child.diff(layout.unwrap_or(Layout::Typed(attribute.ty.terraform()))))
    }

    fn nested(&self, nesting: Nesting, object: &Object) -> Diff {
        let element = Layout::Nested(Nesting::Single, object);
        match nesting {
            Nesting::Single => {
                let diff = |a: &Attribute| self.attribute_diff(a, false);
                let attributes = object.attributes().iter().filter_map(|a| Some((a.name.clone(), diff(a)?)));
                let mut diff = self.group(Group::NestedObject, attributes.collect());
                if let Body::Group(_, attributes) = &mut diff.body {
                    settle_write_only(attributes, diff.edit);
                }
                diff
            }
            Nesting::List => self.sequence(Group::NestedList, self.by_position(), element),
            Nesting::Set => self.sequence(Group::NestedSet, self.by_value(), element),
            Nesting::Map => self.entries(Group::NestedMap, element),
        }
    }

    fn typed(&self, ty: &Type) -> Diff {
        match ty {
            Type::Dynamic => self.json(),

            Type::Bool | Type::Number | Type::String => self.primitive(),
            Type::List(element) => {
                let partners = self.by_order(&|_, _| element.as_object().is_some());
                self.sequence(Group::List, partners, Layout::Typed(element))
            }
            Type::Set(element) => self.sequence(Group::Set, self.by_value(), Layout::Typed(element)),
            Type::Map(element) => self.entries(Group::Map, Layout::Typed(element)),
            Type::Tuple(types) => {
                let diff = |(at, ty)| (Str::new(), self.element((Some(at), Some(at))).diff(Layout::Typed(ty)));
                self.group(Group::List, types.iter().enumerate().map(diff).collect())
            }
            Type::Object(object) => {
                let children = object.iter().map(|(name, ty)| (name, self.attribute(name), Layout::Typed(ty)));
                let shown = children.filter(|(_, child, _)| !child.is_vacant());
                self.group(Group::Object, shown.map(|(name, child, ty)| (name.clone(), child.diff(ty))).collect())
            }
        }
    }

    fn json(&self) -> Diff {
        if self.forcing.is_some() {
            return Self { forcing: None, ..self.clone() }.json();
        }
        let [old, new] = [&self.before, &self.after].map(|side| json_group(&side.value));
        let is_same_kind = discriminant(self.before.value.kind()) == discriminant(self.after.value.kind());
        if self.before.exists && self.after.exists && (old != new || old.is_none() && !is_same_kind) {
            let old = Self { after: Side::of(None), ..self.clone() };
            let new = Self { before: Side::of(None), ..self.clone() };
            return Diff::transition(old.json(), new.json());
        }
        match old.or(new) {
            None => self.primitive(),
            Some(Group::List) => {
                let is_object = |side: &Side, at: usize| json_group(&side.value.elements()[at]) == Some(Group::Object);
                let partners = self.by_order(&|old, new| is_object(&self.before, old) && is_object(&self.after, new));
                self.sequence(Group::List, partners, Layout::Json)
            }
            Some(group) => self.entries(group, Layout::Json),
        }
    }

    fn primitive(&self) -> Diff {
        let (before, after) = (&self.before.value, &self.after.value);
        let spelling = |value: &Value| value.as_number().map(ToString::to_string);
        let edit = match (self.before.exists, self.after.exists) {
            (false, true) => Edit::Add,
            (true, false) => Edit::Remove,
            _ if spelling(before) == spelling(after) && before.equals(after) == Some(true) => Edit::Keep,
            _ => Edit::Change,
        };
        primitive_diff(edit, before, after)
    }

    fn sequence(&self, group: Group, partners: Vec<Partners>, element: Layout) -> Diff {
        self.group(group, partners.into_iter().map(|at| (Str::new(), self.element(at).diff(element))).collect())
    }

    fn entries(&self, group: Group, element: Layout) -> Diff {
        // Terraform overlooks a new element of a nested map if it is unknown.
        let is_seen = |new: &Value| self.after.exists && !(group == Group::NestedMap && new.is_unknown());
        let new_keys = self.after.value.entries().filter(|(_, new)| is_seen(new)).map(|(key, _)| key);
        let mut keys = Vec::from_iter(self.before.value.names().iter().chain(new_keys));
        tiny_sort::stable::sort(&mut keys);
        keys.dedup();
        self.group(group, keys.into_iter().map(|key| (key.clone(), self.entry(key).diff(element))).collect())
    }

    fn group(&self, group: Group, children: Vec<(Str, Diff)>) -> Diff {
        let edit = children.iter().fold(self.container_edit(), |edit, (_, child)| edit.with_child(child.edit));
        Diff::new(edit, Body::Group(group, children))
    }
}

/// Finding children.
impl Pair<'_> {
    fn entry(&self, key: &str) -> Self {
        let [before, after] = [&self.before, &self.after].map(|side| Side::of(side.value.get(key)));
        Self { before, after, forcing: self.forcing.and_then(|forcing| forcing.beneath.get(key)), ..*self }
    }

    fn attribute(&self, name: &str) -> Self {
        let entry = self.entry(name);
        Self { before: Side::unless_null(&entry.before.value), after: Side::unless_null(&entry.after.value), ..entry }
    }

    fn element(&self, (old, new): Partners) -> Self {
        let side = |side: &Side, at: Option<usize>| Side::of(at.and_then(|at| side.value.elements().get(at)));
        let forcing = self.forcing.and_then(|forcing| forcing.beneath.get(old.or(new)?.to_string().as_str()));
        Self { before: side(&self.before, old), after: side(&self.after, new), forcing, is_modern: false, ..*self }
    }

    fn elements(&self) -> [&[Value]; 2] {
        [&self.before, &self.after].map(|side| if side.exists { side.value.elements() } else { &[] })
    }

    fn by_position(&self) -> Vec<Partners> {
        let [old, new] = self.elements();
        align::by_position(old.len(), new.len())
    }

    fn by_value(&self) -> Vec<Partners> {
        let identity = |element: &Value| (!element.is_unknown()).then(|| planned_json(element));
        let [old, new] = self.elements().map(|elements| Vec::from_iter(elements.iter().map(identity)));
        align::by_value(&old, &new)
    }

    fn by_order(&self, is_editable: &dyn Fn(usize, usize) -> bool) -> Vec<Partners> {
        let [old, new] = self.elements();
        if old.is_empty() || new.is_empty() {
            return self.by_position();
        }
        let [old, new] = [old, new].map(|elements| Vec::from_iter(elements.iter().map(planned_json)));
        align::as_list(&old, &new, is_editable)
    }

    /// What becomes of a container, apart from its children.
    fn container_edit(&self) -> Edit {
        match (self.before.is_present(), self.after.is_present()) {
            (false, true) => Edit::Add,
            (true, false) => Edit::Remove,
            _ => Edit::Keep,
        }
    }

    fn is_vacant(&self) -> bool {
        !self.before.exists && !self.after.exists
    }

    fn is_secret(&self) -> bool {
        let (before, after) = (&self.before.value, &self.after.value);
        let marks = before.marks() | after.marks();
        marks.contains(Marks::SENSITIVE) || marks.contains(self.hides) && (before.is_present() || after.is_present())
    }

    fn forces_replacement(&self) -> bool {
        self.forcing.is_some_and(|forcing| forcing.here)
    }
}

/// A write-only attribute shares the fate of what it is in, unless that is a change.
fn settle_write_only(attributes: &mut [(Str, Diff)], edit: Edit) {
    for (_, diff) in attributes.iter_mut().filter(|(_, diff)| matches!(diff.body, Body::WriteOnly { .. })) {
        diff.edit = if edit == Edit::Change { Edit::Keep } else { edit };
    }
}

fn is_modern(block: &Object) -> bool {
    block.attributes().iter().filter(|attribute| !attribute.is_block()).any(|attribute| {
        let ty = attribute.ty.terraform();
        let innermost = ty.element().map_or(Some(ty), Type::element);
        attribute.nested.is_some() || innermost.is_some_and(|ty| !ty.is_primitive())
    })
}

/// JSON has one kind of array and one of object.
fn json_group(value: &Value) -> Option<Group> {
    match value.kind() {
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => Some(Group::List),
        Kind::Map(_) | Kind::Object(_) => Some(Group::Object),
        _ => None,
    }
}
