//! A provider sees values without marks, and so does the trace. This puts them back for display.

use planlens_value::{Key, Marks, Path, Type, Value};

use super::{Call, Reason, Step};
use crate::{AttrType, Attribute, Nesting, Object, Resource, Traits};

impl Call {
    /// The value that a step has at a path, marked wherever the schema, the config or the state calls for secrecy.
    /// Write-only values are marked ephemeral.
    pub fn masked(&self, path: &Path, value: &Value) -> Value {
        let mut value = value.clone();
        if !self.has_secrets() {
            return value;
        }
        for model in [&self.config, &self.state, &self.plan] {
            value = marked_as_in(model, path, value);
        }
        let Some(resource) = &self.resource else {
            // A function's result may be made from any of its arguments.
            return value.marked(self.config.deep_marks());
        };
        if !resource.schema.root.traits().any_of(Traits::SENSITIVE | Traits::WRITE_ONLY) {
            return value;
        }
        let along = resource.schema.attributes_along(path);
        let value = match (along.last(), path.last()) {
            (None, _) => mask_object(&resource.schema.root, &value),
            (Some(attribute), Some(Key::Attribute(_))) => mask_attribute(attribute, &value),
            (Some(attribute), _) => attribute.nested.as_ref().map_or(value.clone(), |n| mask_object(&n.object, &value)),
        };
        along.iter().fold(value, |value, attribute| value.marked(own_marks(attribute)))
    }

    /// The same path, with the keys hidden that are part of a secret: those of a map or of a dynamic value.
    pub fn veiled(&self, path: &Path) -> Path {
        let schema = self.resource.as_ref().map(|resource| &resource.schema.root);
        let veiled = schema.filter(|_| self.has_secrets()).and_then(|root| self.veil(root.ty(), path).1);
        veiled.unwrap_or_else(|| path.clone())
    }

    fn has_secrets(&self) -> bool {
        let is_secret =
            |resource: &Resource| resource.schema.root.traits().any_of(Traits::SENSITIVE | Traits::WRITE_ONLY);
        self.resource.as_deref().is_some_and(is_secret)
            || !(self.config.deep_marks() | self.state.deep_marks() | self.plan.deep_marks()).is_empty()
    }

    pub(crate) fn veil_step(&self, step: &mut Step) {
        if !self.has_secrets() {
            return;
        }
        step.path = self.veiled(&step.path);
        if let Reason::ParentIs(_, path) | Reason::WasConfigured(path) = &mut step.reason {
            *path = self.veiled(path);
        }
        let Some(effects) = step.effects.as_deref_mut() else { return };
        for diagnostic in &mut effects.diagnostics {
            diagnostic.path = diagnostic.path.as_ref().map(|path| self.veiled(path));
            // What the provider's own Go wrote stays exact.
            let hidden = diagnostic.path.iter().flat_map(Path::hidden).filter(|_| effects.lines.is_empty());
            for key in hidden.filter_map(Path::last) {
                let parts = diagnostic.detail.split(self.address.as_str());
                let parts = Vec::from_iter(parts.map(|part| part.replace(&key.to_string(), Path::HIDDEN_KEY)));
                diagnostic.detail = parts.join(self.address.as_str());
            }
        }
    }

    /// The type that the schema gives a path, and the path veiled if it needs that.
    fn veil<'t>(&self, root: &'t AttrType, path: &Path) -> (Option<&'t AttrType>, Option<Path>) {
        let Some((parent, key)) = path.parent().zip(path.last()) else { return (Some(root), None) };
        let (ty, veiled) = self.veil(root, parent);
        let ty = ty.and_then(|ty| ty.child(key));
        let is_data = matches!((key, ty), (Key::Entry(_), _) | (Key::Attribute(_), None));
        if is_data && !self.masked(parent, &Value::null(Type::Dynamic)).marks().is_empty() {
            return (ty, Some(veiled.as_ref().unwrap_or(parent).hidden_child(key.clone())));
        }
        (ty, veiled.map(|parent| parent.child(key.clone())))
    }
}

fn marked_as_in(model: &Value, path: &Path, value: Value) -> Value {
    let (mut model, mut above) = (model, Marks::NONE);
    if model.deep_marks().is_empty() {
        return value;
    }
    for key in path.keys() {
        above |= if model.is_set() { model.deep_marks() } else { model.marks() };
        match model.child(key) {
            Some(child) => model = child,
            None => return value.marked(above),
        }
    }
    value.marked_like(model).marked(above)
}

fn own_marks(attribute: &Attribute) -> Marks {
    let when = |condition, marks| if condition { marks } else { Marks::NONE };
    when(attribute.sensitive, Marks::SENSITIVE) | when(attribute.write_only, Marks::EPHEMERAL)
}

fn mask_object(object: &Object, value: &Value) -> Value {
    let masked = value.changed_elements(|position, child| {
        let attribute = object.get(value.names().get(position)?)?;
        attribute.traits().any_of(Traits::SENSITIVE | Traits::WRITE_ONLY).then(|| mask_attribute(attribute, child))
    });
    masked.unwrap_or_else(|| value.clone())
}

fn mask_attribute(attribute: &Attribute, value: &Value) -> Value {
    let masked = attribute.nested.as_ref().and_then(|nested| match nested.nesting {
        Nesting::Single => Some(mask_object(&nested.object, value)),
        _ => value.changed_elements(|_, element| Some(mask_object(&nested.object, element))),
    });
    masked.unwrap_or_else(|| value.clone()).marked(own_marks(attribute))
}
