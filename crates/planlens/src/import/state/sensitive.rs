//! Which values of a stored instance are sensitive.

use planlens_value::json::{Node, Shape};
use planlens_value::{Key, MAX_DEPTH, Marks, Path, Value};

use crate::StoredInstance;

/// Reads a state file's `sensitive_attributes`.
pub(super) fn listed_paths(list: Node) -> Vec<Path> {
    let key = |step: Node| {
        let value = step.get("value")?;
        match value.get("value") {
            None => Some(Key::Attribute(value.as_str()?.into())),
            Some(index) => {
                index.as_str().map(|key| Key::Entry(key.into())).or(index.text().parse().ok().map(Key::Index))
            }
        }
    };
    // A step that cannot be read ends the path, which hides more and never less.
    list.elements().map(|steps| steps.elements().take(MAX_DEPTH).map_while(key).collect()).collect()
}

/// Reads `sensitive_values`, a copy of the value's shape that holds `true` wherever it is sensitive.
pub(super) fn mirrored_paths(mirror: Node, path: &Path, found: &mut Vec<Path>) {
    if mirror.shape() == Shape::Bool && mirror.text() == "true" {
        found.push(path.clone());
    }
    for (index, element) in mirror.elements().enumerate() {
        mirrored_paths(element, &path.child(Key::Index(index)), found);
    }
    for (name, element) in mirror.entries() {
        mirrored_paths(element, &path.attribute(name), found);
    }
}

impl StoredInstance {
    /// Marks its sensitive paths in a value that was decoded from it.
    pub fn marked(&self, value: &Value) -> Value {
        let keys: Vec<_> = self.sensitive_paths.iter().map(Path::keys).collect();
        mark(value, keys.iter().map(Vec::as_slice).collect())
    }
}

fn mark(value: &Value, paths: Vec<&[&Key]>) -> Value {
    let mut beneath = vec![Vec::new(); value.elements().len()];
    let mut marks = Marks::NONE;
    for path in paths {
        let Some((key, rest)) = path.split_first().filter(|_| !value.is_set()) else {
            marks = Marks::SENSITIVE;
            continue;
        };
        value.position_by_name(key).into_iter().for_each(|position| beneath[position].push(rest));
    }
    let marked = value.changed_elements(|position, child| {
        let paths = std::mem::take(&mut beneath[position]);
        (!paths.is_empty()).then(|| mark(child, paths))
    });
    marked.unwrap_or_else(|| value.clone()).marked(marks)
}
