//! A provider sees values without marks, and so does the trace. This puts them back for display.

use planlens_value::{Key, Marks, Path, Value};

use super::Call;
use crate::{Attribute, Nesting, Object, Traits};

impl Call {
    /// The value that a step has at a path, marked wherever the schema, the config or the state calls for secrecy.
    /// Write-only values are marked ephemeral.
    pub fn masked(&self, path: &Path, value: &Value) -> Value {
        let mut value = value.clone();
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
