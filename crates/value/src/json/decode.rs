use std::rc::Rc;

use super::document::too_many_values;
use super::{Error, Excess, Fault, Node, Shape};
use crate::{Key, MAX_VALUES, Number, NumberError, ObjectType, Str, Type, Value, normalize};

impl Node<'_> {
    /// Reads state as the framework does: primitives convert, extra attributes are dropped and missing ones are null.
    /// The result is as Terraform holds it, with text in NFC and sets in order.
    ///
    /// A dynamic value is `{"value": …, "type": …}`. Without that wrapper it has the type that its JSON implies.
    pub fn decode(self, ty: &Type) -> Result<Value, Error> {
        Decoder { unwraps: true, normalizes: true, attributes: 0 }.value(self, ty)
    }

    /// Like [`Node::decode`], for JSON that never wraps a dynamic value, such as that of `terraform show -json`.
    pub fn decode_plain(self, ty: &Type) -> Result<Value, Error> {
        Decoder { unwraps: false, normalizes: true, attributes: 0 }.value(self, ty)
    }

    /// Like [`Node::decode`], but as a provider holds it: text is as written, and sets keep their order and repeats.
    pub fn decode_raw(self, ty: &Type) -> Result<Value, Error> {
        Decoder { unwraps: true, normalizes: false, attributes: 0 }.value(self, ty)
    }

    /// Reads a type such as `["list","string"]`.
    pub fn decode_type(self) -> Result<Type, Error> {
        let mut parts = self.elements();
        let name = parts.next().unwrap_or(self).as_str().unwrap_or_default();
        Ok(match (&*name, parts.next()) {
            ("bool", None) => Type::Bool,
            ("number", None) => Type::Number,
            ("string", None) => Type::String,
            ("dynamic", None) => Type::Dynamic,
            ("list", Some(element)) => Type::list(element.decode_type()?),
            ("set", Some(element)) => Type::set(element.decode_type()?),
            ("map", Some(element)) => Type::map(element.decode_type()?),
            ("tuple", Some(types)) => Type::tuple(types.elements().map(Node::decode_type).collect::<Result<_, _>>()?),
            ("object", Some(types)) => {
                let attributes = types.entries().map(|(name, ty)| Ok((normalize(&name), ty.decode_type()?)));
                Type::object(attributes.collect::<Result<_, _>>()?)
            }
            _ => return Err(self.mismatch(r#"a type is required, such as "string" or ["list","number"]"#)),
        })
    }
}

struct Decoder {
    unwraps: bool,
    normalizes: bool,
    /// Counted because missing attributes cost no text.
    attributes: usize,
}

impl Decoder {
    fn value(&mut self, node: Node, ty: &Type) -> Result<Value, Error> {
        match (ty, node.shape()) {
            (_, Shape::Null) => Ok(Value::null(ty.clone())),
            (Type::Dynamic, _) => self.dynamic(node),
            (Type::List(_) | Type::Set(_) | Type::Tuple(_), Shape::Array) => self.sequence(node, ty),
            (Type::Map(element), Shape::Object) => {
                let entries = self.entries(node, element, Key::Entry)?;
                uniform(node, ty, Value::map(Type::clone(element), entries))
            }
            (Type::Object(object), Shape::Object) => self.object(node, object),
            _ => self.primitive(node, ty),
        }
    }

    fn dynamic(&mut self, node: Node) -> Result<Value, Error> {
        if self.unwraps
            && node.members().count() == 2
            && let (Some(value), Some(Ok(ty))) = (node.get("value"), node.get("type").map(Node::decode_type))
        {
            return self.value(value, &ty);
        }
        // Nothing beneath a bare value is wrapped.
        let mut plain = Self { unwraps: false, ..*self };
        match node.shape() {
            Shape::Array => Ok(Value::tuple(plain.elements(node, &Type::Dynamic)?)),
            Shape::Object => Ok(Value::object(plain.entries(node, &Type::Dynamic, Key::Attribute)?)),
            Shape::Bool => self.primitive(node, &Type::Bool),
            Shape::Number => self.primitive(node, &Type::Number),
            Shape::String | Shape::Null => self.primitive(node, &Type::String),
        }
    }

    fn sequence(&mut self, node: Node, ty: &Type) -> Result<Value, Error> {
        if let Type::Tuple(types) = ty
            && types.len() != node.elements().count()
        {
            return Err(node.mismatch(format!("a tuple of length {} is required", types.len())));
        }
        let value = uniform(node, ty, Value::sequence(ty.clone(), self.elements(node, ty)?))?;
        Ok(if self.normalizes && value.is_set() { value.normalized_set() } else { value })
    }

    fn elements(&mut self, node: Node, ty: &Type) -> Result<Vec<Value>, Error> {
        let mut values = Vec::new();
        for (index, element) in node.elements().enumerate() {
            let element_type = if let Type::Tuple(types) = ty { types.get(index) } else { ty.element() };
            let value = self.value(element, element_type.unwrap_or(&Type::Dynamic));
            values.push(value.map_err(|error| error.within(Key::Index(index)))?);
        }
        Ok(values)
    }

    fn entries(&mut self, node: Node, ty: &Type, key: fn(Str) -> Key) -> Result<Vec<(Str, Value)>, Error> {
        let mut entries = Vec::new();
        for (name, element) in node.entries() {
            let name = self.text(&name);
            let value = self.value(element, ty).map_err(|error| error.within(key(name.clone())))?;
            entries.push((name, value));
        }
        Ok(entries)
    }

    fn object(&mut self, node: Node, object: &Rc<ObjectType>) -> Result<Value, Error> {
        self.attributes += object.types().len();
        if self.attributes > MAX_VALUES {
            return Err(too_many_values(node.bytes()));
        }
        let (names, types) = (object.names(), object.types());
        let mut values = Vec::with_capacity(types.len());
        let fill = |values: &mut Vec<Value>, end: usize| {
            values.extend(types[..end].iter().skip(values.len()).cloned().map(Value::null));
        };
        for (name, attribute) in node.entries() {
            // Terraform writes every attribute, in order.
            let is_next = names.get(values.len()).is_some_and(|expected| *expected == *name);
            let Some(at) = is_next.then_some(values.len()).or_else(|| object.position(&normalize(&name))) else {
                continue;
            };
            let value = self.value(attribute, &types[at]);
            let value = value.map_err(|error| error.within(Key::Attribute(name.as_ref().into())))?;
            fill(&mut values, at);
            match values.get_mut(at) {
                Some(earlier) => *earlier = value,
                None => values.push(value),
            }
        }
        fill(&mut values, types.len());
        Ok(Value::sequence(Type::Object(object.clone()), values))
    }

    fn text(&self, text: &str) -> Str {
        if self.normalizes { normalize(text) } else { text.into() }
    }

    fn primitive(&self, node: Node, ty: &Type) -> Result<Value, Error> {
        let text = node.as_str().unwrap_or_else(|| node.text().into());
        match (ty, node.shape(), &*text) {
            (Type::String, Shape::String | Shape::Number | Shape::Bool, _) => Ok(Value::string(self.text(&text))),
            (Type::Number, Shape::String | Shape::Number, _) => {
                Number::parse(&text).map(Value::number).map_err(|error| {
                    let fault =
                        if error == NumberError::OutOfRange { Fault::Limit(Excess::Exponent) } else { Fault::Mismatch };
                    Error::new(fault, error.to_string(), node.bytes())
                })
            }
            (Type::Bool, _, "true" | "1") => Ok(Value::bool(true)),
            (Type::Bool, _, "false" | "0") => Ok(Value::bool(false)),
            (Type::Object(_), ..) => Err(node.mismatch("an object is required")),
            _ => Err(node.mismatch(format!("a {ty} is required"))),
        }
    }
}

/// A collection of dynamic values must turn out to have one element type.
fn uniform(node: Node, declared: &Type, value: Value) -> Result<Value, Error> {
    let Some(element) = value.type_ref().element().filter(|_| declared.has_dynamic()) else { return Ok(value) };
    match value.elements().iter().all(|child| element.conforms_to(child.type_ref())) {
        true => Ok(value),
        false => Err(node.mismatch("all elements must have the same type")),
    }
}
