//! Prints a value of any type under a verb.

use super::basic;
use super::directive::Directive;
use crate::meter::Level;
use crate::stdlib::reflect;
use crate::{Data, Definition, Go, IntoGo, Kind, Object, Pointer, Result, Stop, Type, Value, native, utf8};

pub(super) struct Printer<'a> {
    pub go: &'a mut Go,
    pub out: Vec<u8>,
    /// The operands of `%w`, where it is allowed.
    pub wrapped: Option<Vec<Value>>,
    for_show: bool,
}

#[derive(Clone, Copy)]
struct Position {
    nested: bool,
    /// Below an unexported field no methods are called.
    exported: bool,
}

impl<'a> Printer<'a> {
    pub fn new(go: &'a mut Go, for_show: bool) -> Self {
        Self { go, out: Vec::new(), wrapped: None, for_show }
    }

    pub fn write(&mut self, text: &str) {
        self.out.extend(text.as_bytes());
    }

    /// `Print` puts a space between operands that are not strings, and `Println` between all.
    pub fn join(&mut self, arguments: &[Value], line: bool) -> Result<()> {
        let mut after_string = true;
        for (index, argument) in arguments.iter().enumerate() {
            let is_string = argument.ty.kind() == Kind::String;
            self.write(if index > 0 && (line || !(is_string || after_string)) { " " } else { "" });
            self.argument(argument, Directive::plain('v'))?;
            after_string = is_string;
        }
        self.write(if line { "\n" } else { "" });
        Ok(())
    }

    pub fn argument(&mut self, value: &Value, mut directive: Directive) -> Result<()> {
        if let Some(wrapped) =
            self.wrapped.as_mut().filter(|_| directive.verb == 'w' && self.go.has_method(&value.ty, "Error"))
        {
            wrapped.push(value.clone());
            directive.verb = 'v';
        }
        let printed = match directive.verb {
            'T' => value.known().map(|value| self.pad(value.ty.to_string().as_bytes(), directive)),
            _ => self.value(&value.clone().typed(), directive, Position { nested: false, exported: true }),
        };
        match printed.as_ref().err().and_then(Stop::opaque) {
            Some(opaque) if self.for_show => self.write(&format!("<{}: not simulated>", opaque.name())),
            _ => printed?,
        }
        Ok(())
    }

    fn value(&mut self, value: &Value, directive: Directive, position: Position) -> Result<()> {
        let _level = Level::enter()?;
        if let Some(inner) = reflect::held(value.known()?) {
            return self.value(&inner, directive, position);
        }
        if position.exported && self.by_method(value, directive)? {
            return Ok(());
        }
        let is_bytes = value.ty.kind() != Kind::Pointer
            && value.ty.key().is_none()
            && value.ty.element().is_some_and(|element| element.kind() == Kind::Uint8);
        let text = match (&value.data, value.ty.kind()) {
            (_, Kind::Invalid) if directive.verb == 'v' || position.nested => Some("<nil>".into()),
            _ if is_bytes && "sqxX".contains(directive.verb) => basic::string(&value.to::<Vec<u8>>()?, directive),
            (_, Kind::Struct | Kind::Slice | Kind::Array | Kind::Map) => {
                return self.collection(value, directive, position);
            }
            (Data::Pointer(target), _) if !position.nested && directive.verb != 'p' && is_collection(target) => {
                self.write("&");
                return self.value(&target.load(), directive, Position { nested: true, ..position });
            }
            (Data::Object(_), _) => return Err(Stop::unsupported(format!("printing the inside of a {}", value.ty))),
            (_, Kind::Pointer | Kind::Func | Kind::Chan) => self.address(value, directive)?,
            _ => basic::text(value, directive),
        };
        match text {
            Some(text) => self.pad(&text, directive),
            None => {
                self.write(&format!("%!{}(", directive.verb));
                self.write(&if value.ty == Type::NIL { String::new() } else { format!("{}=", value.ty) });
                self.value(value, Directive::plain('v'), Position { exported: false, ..position })?;
                self.write(")");
            }
        }
        self.go.spend(0)
    }

    /// An address differs from run to run, so it is good for show alone.
    fn address(&self, pointer: &Value, directive: Directive) -> Result<Option<Vec<u8>>> {
        let address = match &pointer.data {
            Data::Nil if directive.verb != 'v' => "0x0".into(),
            Data::Nil => if directive.sharp { "nil" } else { "<nil>" }.into(),
            Data::Pointer(target) => format!(
                "{:#x}",
                0xc0_0000_0000_u64 + 16 * target.address().iter().map(|&part| part as u64).sum::<u64>()
            ),
            _ => String::from("0x400000"),
        };
        if !pointer.is_nil() && !self.for_show {
            return Err(Stop::Missing(crate::Opaque::new(
                "the address of a pointer",
                crate::Absence::Outside,
                Default::default(),
            )));
        }
        let text = if directive.is_go_syntax() { format!("({})({address})", pointer.ty) } else { address };
        Ok("vp".contains(directive.verb).then(|| text.into()))
    }

    /// Whether the value printed itself.
    fn by_method(&mut self, value: &Value, directive: Directive) -> Result<bool> {
        // A host's number type prints itself through this method, which Go code cannot name.
        if matches!(value.data, Data::Pointer(_)) && self.go.has_method(&value.ty, "formatVerb") {
            let precision = directive.precision.map_or(-1, |precision| precision as isize);
            let text = self.go.call_method(value, "formatVerb", &[directive.verb.into_go(), precision.into_go()])?;
            self.pad(text.to()?, directive);
            return Ok(true);
        }
        let names: &[&str] = match directive.verb {
            _ if !value.ty.is_named() && !matches!(value.ty.kind(), Kind::Pointer | Kind::Struct) => &[],
            'p' | 'w' => &[],
            _ if directive.is_go_syntax() => &["Format", "GoString"],
            'v' | 's' | 'q' | 'x' | 'X' => &["Format", "Error", "String"],
            _ => &["Format"],
        };
        let parameters = |name: &str| self.go.method_signature(&value.ty, name).map(|signature| signature.0.len());
        let suits = |name: &&&str| {
            self.go.has_method(&value.ty, name)
                && if **name == "Format" { parameters(name) == Some(2) } else { parameters(name).unwrap_or(0) == 0 }
        };
        let Some(&name) = names.iter().find(suits) else { return Ok(false) };
        let state = State { directive, out: Vec::new() }.into_go().boxed();
        let arguments = if name == "Format" { &[state.clone(), directive.verb.into_go()][..] } else { &[] };
        match self.go.call_method(value, name, arguments) {
            Ok(_) if name == "Format" => self.out.extend(state.embedded::<State>().iter().flat_map(|state| &state.out)),
            Ok(text) => {
                let directive = if name == "GoString" { Directive { verb: 's', ..directive } } else { directive };
                self.pad(&basic::string(text.to()?, directive).unwrap_or_default(), directive);
            }
            Err(Stop::Panic(_)) if value.is_nil() => self.write("<nil>"),
            Err(Stop::Panic(panic)) => {
                self.write(&format!("%!{}(PANIC={name} method: {})", directive.verb, panic.message))
            }
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }

    fn collection(&mut self, value: &Value, directive: Directive, position: Position) -> Result<()> {
        let (kind, go_syntax) = (value.ty.kind(), directive.is_go_syntax());
        if go_syntax {
            let name = value.ty.to_string();
            self.write(if name == "[]uint8" && !position.nested { "[]byte" } else { &name });
        }
        let (open, close) = match kind {
            _ if go_syntax && value.is_nil() => ("(nil", ")"),
            _ if go_syntax || kind == Kind::Struct => ("{", "}"),
            Kind::Map => ("map[", "]"),
            _ => ("[", "]"),
        };
        let parts: Vec<(Option<Value>, Value)> = match &value.data {
            Data::Struct(fields) => fields.iter().map(|field| (None, field.clone())).collect(),
            _ if kind == Kind::Map => value.entries()?.into_iter().map(|(key, value)| (Some(key), value)).collect(),
            _ => value.elements()?.into_iter().map(|element| (None, element)).collect(),
        };
        self.write(open);
        for (index, (key, part)) in parts.iter().enumerate() {
            self.write(if index == 0 {
                ""
            } else if go_syntax {
                ", "
            } else {
                " "
            });
            let field = value.ty.fields().get(index);
            let position =
                Position { nested: true, exported: position.exported && field.is_none_or(|field| field.is_exported()) };
            if let Some(key) = key {
                self.value(key, directive, position)?;
                self.write(":");
            } else if let Some(field) = field.filter(|_| go_syntax || (directive.plus && directive.verb == 'v')) {
                self.write(&format!("{}:", field.name));
            }
            match field.map(|field| &field.ty).or(value.ty.element()) {
                Some(declared) if go_syntax && part.ty == Type::NIL => self.write(&format!("{declared}(nil)")),
                _ => self.value(part, directive, position)?,
            }
        }
        self.write(close);
        Ok(())
    }

    fn pad(&mut self, text: &[u8], directive: Directive) {
        let missing = directive.width.map_or(0, |width| width.saturating_sub(utf8::characters(text).count()));
        let (before, after) = if directive.minus { (0, missing) } else { (missing, 0) };
        crate::meter::charge(1, text.len() + missing);
        self.out.extend(std::iter::repeat_n(if directive.zero { b'0' } else { b' ' }, before));
        self.out.extend(text);
        self.out.extend(std::iter::repeat_n(b' ', after));
    }
}

fn is_collection(target: &Pointer) -> bool {
    matches!(target.target_type().kind(), Kind::Struct | Kind::Object | Kind::Slice | Kind::Array | Kind::Map)
}

/// The `fmt.State` that a `Format` method writes to.
#[derive(Clone, Default)]
struct State {
    directive: Directive,
    out: Vec<u8>,
}

impl Object for State {
    fn go_type(&self) -> Type {
        let amount = |amount: Option<usize>| (amount.unwrap_or(0), amount.is_some());
        Type::host("fmt", "pp", move || {
            Definition::object(Self::default()).pointer_methods(move |name| {
                Some(match name {
                    "Write" => native!(|this: Pointer, bytes: Vec<u8>| {
                        this.update(|state: &mut State| state.out.extend(&bytes))?;
                        (bytes.len(), Value::NIL)
                    }),
                    "Width" => native!(move |this: std::rc::Rc<State>| amount(this.directive.width)),
                    "Precision" => native!(move |this: std::rc::Rc<State>| amount(this.directive.precision)),
                    "Flag" => native!(|this: std::rc::Rc<State>, flag: char| {
                        let Directive { plus, minus, sharp, space, zero, .. } = this.directive;
                        "+-# 0".find(flag).is_some_and(|index| [plus, minus, sharp, space, zero][index])
                    }),
                    _ => return None,
                })
            })
        })
    }
}
