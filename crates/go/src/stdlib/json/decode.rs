//! `json.Unmarshal`.

use planlens_golib::json::{self, Content, Node};

use super::{PATH, failed, fields, number_type};
use crate::stdlib::base64::Encoding;
use crate::stdlib::strconv::parse_integer;
use crate::stdlib::text::{bytes, quoted};
use crate::stdlib::unicode::equal_fold;
use crate::{Data, Definition, Error, Field, Go, Kind, Map, Pointer, Result, Stop, Type, Value, native};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub use_number: bool,
    pub refuse_unknown_fields: bool,
}

/// An error, or nil.
pub fn unmarshal(go: &mut Go, node: &Node, target: &Value, options: Options) -> Result<Value> {
    let Data::Pointer(pointer) = &target.known()?.data else {
        let argument = match target.ty.kind() {
            Kind::Invalid => "nil".into(),
            Kind::Pointer => format!("nil {}", target.ty),
            _ => format!("non-pointer {}", target.ty),
        };
        return Ok(Error::new(format!("json: Unmarshal({argument})")).0);
    };
    let mut decoder = Decoder { options, structure: Type::ANY, fields: Vec::new(), error: None, stopped: false };
    decoder.value(go, node, pointer)?;
    Ok(decoder.error.unwrap_or(Value::NIL))
}

struct Decoder {
    options: Options,
    /// The innermost struct, and the fields that lead to the current value.
    structure: Type,
    fields: Vec<String>,
    /// Decoding goes on after a mismatch, but stops at an error from a method.
    error: Option<Value>,
    stopped: bool,
}

impl Decoder {
    fn value(&mut self, go: &mut Go, node: &Node, place: &Pointer) -> Result<()> {
        if self.stopped {
            return Ok(());
        }
        go.allocate(size_of::<Value>())?;
        go.spend(8)?;
        go.nested(|go| self.dispatch(go, node, place))
    }

    fn dispatch(&mut self, go: &mut Go, node: &Node, place: &Pointer) -> Result<()> {
        let (ty, receiver) = (place.target_type(), Value::new(place.clone()));
        let has_method = |method| ty.kind() != Kind::Interface && go.has_method(&receiver.ty, method);
        let (takes_json, takes_text) = (has_method("UnmarshalJSON"), has_method("UnmarshalText"));
        if let Some(missing) = ty.as_opaque() {
            return Err(Stop::Missing(missing.clone()));
        }
        match (&node.content, ty.kind()) {
            _ if takes_json => self.by_method(go, &receiver, "UnmarshalJSON", node.text)?,
            (Content::Null, kind) if kind.is_nillable() => place.store(ty.zero()),
            (Content::Null, _) => {}
            (Content::String(text), _) if takes_text => {
                self.by_method(go, &receiver, "UnmarshalText", text.as_bytes())?
            }
            _ if takes_text => self.mismatch(describe(node), ty),
            (_, Kind::Pointer) => self.value(go, node, &pointee(place)?)?,
            (_, Kind::Interface) => match place.load().data {
                Data::Pointer(held) => self.value(go, node, &held)?,
                _ if ty.interface_methods().is_empty() => self.generic(go, node, place)?,
                _ => self.mismatch(describe(node), ty),
            },
            (Content::Bool(flag), Kind::Bool) => put(place, Value::new(*flag)),
            (Content::Number(text), _) => self.number(text, place),
            (Content::String(text), Kind::String) => put(place, Value::string(text)),
            (Content::String(text), Kind::Slice) if ty.element().is_some_and(|byte| byte.kind() == Kind::Uint8) => {
                match Encoding::STANDARD.decode(text.as_bytes()) {
                    (content, error) if error.is_nil() => put(place, Value::new(content)),
                    (_, error) => self.note(error),
                }
            }
            (Content::Array(nodes), Kind::Slice | Kind::Array) => self.sequence(go, nodes, place)?,
            (Content::Object(members), Kind::Map) => self.map(go, members, place)?,
            (Content::Object(members), Kind::Struct | Kind::Object) => self.structure(go, members, place)?,
            _ => self.mismatch(describe(node), ty),
        }
        Ok(())
    }

    fn by_method(&mut self, go: &mut Go, receiver: &Value, method: &str, text: &[u8]) -> Result<()> {
        let error = go.call_method(receiver, method, &[bytes(text)])?;
        if failed(&error)? {
            (self.error, self.stopped) = (Some(error), true);
        }
        Ok(())
    }

    /// Fills an `any`.
    fn generic(&mut self, go: &mut Go, node: &Node, place: &Pointer) -> Result<()> {
        let typed = variable(match node.content {
            Content::Bool(_) => Type::BOOL,
            Content::Number(_) if self.options.use_number => number_type(),
            Content::Number(_) => Type::FLOAT64,
            Content::Null | Content::String(_) => Type::STRING,
            Content::Array(_) => Type::slice(Type::ANY),
            Content::Object(_) => Type::map(Type::STRING, Type::ANY),
        });
        self.dispatch(go, node, &typed)?;
        let is_too_large = matches!(node.content, Content::Number(text) if text.parse().is_ok_and(f64::is_infinite));
        if !is_too_large || self.options.use_number {
            place.store(typed.load());
        }
        Ok(())
    }

    fn number(&mut self, text: &str, place: &Pointer) {
        let (ty, kind) = (place.target_type(), place.target_type().kind());
        let float = |number: Option<f64>| Some(Value::float(ty.clone(), number.filter(|number| number.is_finite())?));
        let value = match kind {
            Kind::Float32 => float(text.parse::<f32>().ok().map(f64::from)),
            Kind::Float64 => float(text.parse().ok()),
            _ if kind.is_integer() => {
                let number = parse_integer(text, 10, kind.bits().into(), kind.is_signed());
                number.ok().map(|number| Value::integer(ty.clone(), number))
            }
            _ if *ty == number_type() => Some(Value::string(text)),
            _ => return self.mismatch("number", ty),
        };
        match value {
            Some(value) => put(place, value),
            None => self.mismatch(&format!("number {text}"), ty),
        }
    }

    fn sequence(&mut self, go: &mut Go, nodes: &[Node], place: &Pointer) -> Result<()> {
        let ty = place.target_type();
        let (old, mut elements) = (place.load().elements()?, Vec::new());
        for at in 0..ty.array_length().unwrap_or(nodes.len()) {
            let element = variable(ty.element().cloned().unwrap_or(Type::ANY));
            if let Some(node) = nodes.get(at) {
                old.get(at).into_iter().for_each(|old| element.store(old.clone()));
                self.value(go, node, &element)?;
            }
            elements.push(element.load());
        }
        place.store(if ty.kind() == Kind::Array { Value::array } else { Value::slice }(ty.clone(), elements));
        Ok(())
    }

    fn map(&mut self, go: &mut Go, members: &[(String, Node)], place: &Pointer) -> Result<()> {
        let ty = place.target_type();
        let [key_type, element_type] = [ty.key(), ty.element()].map(|ty| ty.cloned().unwrap_or(Type::ANY));
        let by_method = go.has_method(&Type::pointer(key_type.clone()), "UnmarshalText");
        if !by_method && key_type.kind() != Kind::String && !key_type.kind().is_integer() {
            self.mismatch("object", ty);
            return Ok(());
        }
        if place.load().is_nil() {
            place.store(Value::map(ty.clone(), Vec::new())?);
        }
        let map: Map = place.load().to()?;
        for (name, node) in members {
            let (key, element) = (variable(key_type.clone()), variable(element_type.clone()));
            self.value(go, node, &element)?;
            if by_method {
                self.by_method(go, &Value::new(key.clone()), "UnmarshalText", name.as_bytes())?;
            } else if key_type.kind() == Kind::String {
                put(&key, Value::string(name));
            } else {
                self.number(name, &key);
                if name.parse() != Ok(key.load().to::<i128>()?) {
                    continue;
                }
            }
            map.insert(key.load(), element.load())?;
        }
        Ok(())
    }

    fn structure(&mut self, go: &mut Go, given: &[(String, Node)], place: &Pointer) -> Result<()> {
        let members = fields::members(place.target_type())?;
        let (outer, depth) = (std::mem::replace(&mut self.structure, place.target_type().clone()), self.fields.len());
        for (name, node) in given {
            go.spend(members.len())?;
            let loosely = || members.iter().find(|member| equal_fold(member.name.as_bytes(), name.as_bytes()));
            let Some(member) = members.iter().find(|member| member.name == *name).or_else(loosely) else {
                if self.options.refuse_unknown_fields {
                    self.note(Error::new(format!("json: unknown field {}", quoted(name))).0);
                }
                continue;
            };
            let mut field = place.clone();
            for &index in &member.path {
                let holder = if field.target_type().kind() == Kind::Pointer { pointee(&field)? } else { field };
                self.fields.push(holder.target_type().fields()[index].name.to_string());
                field = holder.part(index);
            }
            self.fields.pop();
            self.fields.push(member.name.clone());
            if member.is_quoted() {
                self.quoted(go, node, &field)?
            } else {
                self.value(go, node, &field)?
            }
            self.fields.truncate(depth);
        }
        self.structure = outer;
        Ok(())
    }

    /// A field with the option `string`.
    fn quoted(&mut self, go: &mut Go, node: &Node, place: &Pointer) -> Result<()> {
        let found = match &node.content {
            Content::Null => return self.value(go, node, place),
            Content::String(text) => match json::parse(text.as_bytes()) {
                Ok(inner) => return self.value(go, &inner, place),
                Err(_) => quoted(text),
            },
            _ => "unquoted value".into(),
        };
        let ty = place.target_type();
        self.note(
            Error::new(format!("json: invalid use of ,string struct tag, trying to unmarshal {found} into {ty}")).0,
        );
        Ok(())
    }

    fn note(&mut self, error: Value) {
        self.error.get_or_insert(error);
    }

    fn mismatch(&mut self, found: &str, ty: &Type) {
        let fields = [
            ("Value", Value::new(found)),
            ("typeName", Value::new(ty.to_string())),
            ("Struct", Value::new(self.structure.name().unwrap_or_default())),
            ("Field", Value::new(self.fields.join("."))),
        ];
        self.note(Value::structure(type_error_type(), fields).boxed());
    }
}

/// Stores a basic value under the place's own type, which may be a named one.
fn put(place: &Pointer, value: Value) {
    place.store(value.with_type(place.target_type().clone()));
}

fn variable(ty: Type) -> Pointer {
    Pointer::new(ty.clone(), ty.zero())
}

/// What the pointer in this place points to, made if it is nil.
fn pointee(place: &Pointer) -> Result<Pointer> {
    if place.load().is_nil() {
        place.store(Value::new(variable(place.target_type().target().cloned().unwrap_or(Type::ANY))));
    }
    place.load().to()
}

fn describe(node: &Node) -> &'static str {
    match node.content {
        Content::Null => "null",
        Content::Bool(_) => "bool",
        Content::Number(_) => "number",
        Content::String(_) => "string",
        Content::Array(_) => "array",
        Content::Object(_) => "object",
    }
}

pub fn type_error_type() -> Type {
    const FIELDS: [&str; 4] = ["Value", "typeName", "Struct", "Field"];
    let message = || {
        native!(|this: &Value| {
            let [found, ty, structure, field] = FIELDS.map(|name| this.field(name)?.to::<String>());
            let target = match (structure?, field?) {
                (_, field) if field.is_empty() => "value".into(),
                (structure, field) => format!("struct field {structure}.{field}"),
            };
            format!("json: cannot unmarshal {} into Go {target} of type {}", found?, ty?)
        })
    };
    Type::host(PATH, "UnmarshalTypeError", move || {
        Definition::new(Type::structure(FIELDS.map(|name| Field::new(name, Type::STRING))))
            .methods(move |name| (name == "Error").then(message))
    })
}
