//! Walking a value beside its schema.

use std::cell::OnceCell;

use planlens_value::{Kind, Path, Type, Value};

use crate::{Attribute, Nested, Nesting, Object, Traits};

/// Where a walk is. Its path is built only if a step needs it.
#[derive(Default)]
pub(crate) struct At<'a> {
    parent: Option<(&'a At<'a>, &'a Value, usize)>,
    path: OnceCell<Path>,
}

impl<'a> At<'a> {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn child(&'a self, container: &'a Value, position: usize) -> Self {
        Self { parent: Some((self, container, position)), path: OnceCell::new() }
    }

    pub fn path(&self) -> &Path {
        self.path.get_or_init(|| match self.parent {
            Some((parent, container, position)) => parent.path().child(container.key_at(position)),
            None => Path::root(),
        })
    }
}

pub(crate) type Rewrite<'f, T> = &'f mut dyn FnMut(T, &Value, &At) -> Option<Value>;

impl Object {
    /// An object in place of one that is null, unknown or not simulated. Each attribute inherits that absence.
    pub(crate) fn opened(&self, absent: &Value) -> Value {
        let inherited = self.attributes().iter().enumerate().map(|(at, attribute)| attribute_of(absent, at, attribute));
        Value::sequence(self.ty().terraform().clone(), inherited.collect())
    }

    /// Offers each attribute of a value that has any of these traits, itself or nested, for a change.
    pub(crate) fn change_attributes<'s>(
        &'s self,
        value: &Value,
        at: &At,
        wanted: Traits,
        change: Rewrite<(usize, &'s Attribute)>,
    ) -> Option<Value> {
        value.changed_elements(|position, child| {
            let attribute = self.attributes().get(position).filter(|attribute| attribute.traits().any_of(wanted))?;
            change((position, attribute), child, &at.child(value, position))
        })
    }

    /// Offers such attributes at every depth for a change, children first.
    pub(crate) fn rewrite<'s>(
        &'s self,
        value: &Value,
        at: &At,
        wanted: Traits,
        change: Rewrite<&'s Attribute>,
    ) -> Option<Value> {
        self.change_attributes(value, at, wanted, &mut |(_, attribute), child, at| {
            let within = attribute.nested.as_ref().and_then(|nested| {
                nested.change_objects(child, at, &mut |_, object, at| nested.object.rewrite(object, at, wanted, change))
            });
            change(attribute, within.as_ref().unwrap_or(child), at).or(within)
        })
    }
}

impl Nested {
    /// Offers each element of a value for a change, with its position. A single nested value is its own one element.
    pub(crate) fn change_objects(&self, value: &Value, at: &At, change: Rewrite<Option<usize>>) -> Option<Value> {
        match self.nesting {
            Nesting::Single => change(None, value, at),
            _ => {
                value.changed_elements(|position, element| change(Some(position), element, &at.child(value, position)))
            }
        }
    }
}

/// The child of `other` that has the key of the container's child at this position. In a set, that is an equal element.
pub(crate) fn counterpart<'v>(other: &'v Value, container: &Value, position: Option<usize>) -> Option<&'v Value> {
    let Some(position) = position else { return Some(other) };
    match container.kind() {
        Kind::Map(_) => other.beside(container, position),
        Kind::Set(_) => other.child(&container.key_at(position)),
        _ => other.elements().get(position),
    }
}

/// A child, or if there is none, a value that is absent in the way that its parent is, and null if its parent is not.
pub(crate) fn child_or_absent(parent: &Value, child: Option<&Value>, ty: &Type) -> Value {
    match (child, parent.kind()) {
        (Some(child), _) => child.clone(),
        (None, Kind::Unknown(unknown)) => {
            planlens_value::Unknown { ty: ty.clone(), refinement: None, origin: unknown.origin.clone() }.into()
        }
        (None, Kind::NotSimulated(gap)) => Value::not_simulated(ty.clone(), gap.missing.clone()),
        (None, _) => Value::null(ty.clone()),
    }
}

/// An object's attribute, or the absence that it inherits.
pub(crate) fn attribute_of(object: &Value, position: usize, attribute: &Attribute) -> Value {
    child_or_absent(object, object.elements().get(position), attribute.ty.terraform())
}

pub(crate) enum Difference {
    None,
    At(Path),
    /// They are equal but for this path, which is not simulated.
    Undecided(Path),
}

/// The first and innermost path of `new` at which two values differ.
pub(crate) fn difference(new: &Value, old: &Value, at: &At, equal: fn(&Value, &Value) -> bool) -> Difference {
    let simulated = !new.has_not_simulated() && !old.has_not_simulated();
    if simulated && equal(new, old) {
        return Difference::None;
    }
    if new.is_not_simulated() || old.is_not_simulated() || !simulated && new.is_set() {
        return Difference::Undecided(at.path().clone());
    }
    let comparable = new.items().is_some() && old.items().is_some();
    let mut found = Difference::None;
    for (position, child) in new.elements().iter().enumerate().take_while(|_| comparable) {
        let at = at.child(new, position);
        let other = if new.is_set() { counterpart(old, new, Some(position)) } else { old.beside(new, position) };
        match other.map_or_else(|| Difference::At(at.path().clone()), |other| difference(child, other, &at, equal)) {
            Difference::None => {}
            Difference::At(path) => return Difference::At(path),
            undecided => found = undecided,
        }
    }
    match found {
        Difference::Undecided(_) if new.elements().len() == old.elements().len() => found,
        _ => Difference::At(at.path().clone()),
    }
}
