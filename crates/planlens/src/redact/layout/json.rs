use planlens_value::json::{Node, Shape};

use super::{Layout, Zone};

/// The members of a state that hold its values.
const HOLDERS: [&str; 6] = ["attributes", "values", "identity", "index_key", "index", "outputs"];
/// The members of a state that give its form and its addresses.
const STRUCTURE: [&str; 12] = [
    "version",
    "terraform_version",
    "serial",
    "schema_version",
    "mode",
    "type",
    "name",
    "address",
    "provider",
    "provider_name",
    "status",
    "dependencies",
];

impl Layout {
    pub fn json_values(text: &str, root: Node) -> Self {
        let mut layout = Self::code(text);
        layout.paint_values(root, Zone::Value);
        layout
    }

    pub fn state(text: &str, root: Node) -> Self {
        let mut layout = Self::code(text);
        layout.paint_state(root);
        layout
    }

    fn paint_state(&mut self, node: Node) {
        self.paint_scalar(node, Zone::Text);
        node.elements().for_each(|element| self.paint_state(element));
        for (key, value) in node.entries() {
            match &*key {
                _ if STRUCTURE.contains(&&*key) || key.starts_with("index") && value.shape() == Shape::Number => {}
                "sensitive_values" => self.paint_values(value, Zone::Text),
                _ if HOLDERS.contains(&&*key) => self.paint_values(value, Zone::Value),
                _ => self.paint_state(value),
            }
        }
    }

    fn paint_values(&mut self, node: Node, zone: Zone) {
        self.paint_scalar(node, zone);
        node.elements().for_each(|element| self.paint_values(element, zone));
        if let Some(value) = typed_value(node) {
            return self.paint_typed(node, value, zone);
        }
        for (key, value) in node.members() {
            self.paint_scalar(key, Zone::Text);
            self.paint_values(value, zone);
        }
    }

    /// A type's keywords are code, and its attribute names go with the value's keys.
    fn paint_typed(&mut self, node: Node, value: Node, zone: Zone) {
        self.paint_values(value, zone);
        let mut types = Vec::from_iter(node.get("type"));
        while let Some(ty) = types.pop() {
            types.extend(ty.elements());
            for (name, ty) in ty.members() {
                self.paint_scalar(name, Zone::Text);
                types.push(ty);
            }
        }
    }

    fn paint_scalar(&mut self, node: Node, zone: Zone) {
        let bytes = node.bytes();
        match node.shape() {
            Shape::String => self.paint(bytes.start + 1..bytes.end - 1, zone),
            Shape::Number => self.paint(bytes, zone),
            _ => {}
        }
    }
}

/// The value within `{"value": …, "type": …}`, which is how a state holds an output or a dynamic attribute.
pub fn typed_value(node: Node) -> Option<Node> {
    let is_wrapper = node.entries().all(|(key, _)| matches!(&*key, "value" | "type" | "sensitive"));
    node.get("value").filter(|_| is_wrapper && node.get("type").is_some_and(|ty| ty.decode_type().is_ok()))
}
