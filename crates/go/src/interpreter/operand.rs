//! What an expression stands for, and the frame that holds a call's locals.

use std::rc::Rc;

use planlens_source::Span;

use super::builtin::Builtin;
use super::call::Deferred;
use super::types::TypeDeclaration;
use crate::program::Section;
use crate::syntax::ast::Slot;
use crate::{Data, Kind, Opaque, Pointer, Result, Stop, Type, Value};

/// There is no type checker, so an operand knows its static type: a value alone does not say if it is in an interface.
#[derive(Clone)]
pub(crate) enum Operand {
    /// The type is [`Type::NIL`] where nothing declares it.
    Value(Value, Type),
    Variable(Pointer),
    Entry(Rc<Entry>),
    Type(Type),
    Generic(Rc<TypeDeclaration>),
    Builtin(Builtin),
}

/// `map[key]`
pub(crate) struct Entry {
    pub map: Value,
    pub key: Value,
    pub found: Option<Value>,
}

impl Entry {
    pub fn is_present(&self) -> Result<bool> {
        if let Data::Map(map) = &self.map.data { Ok(map.get(&self.key)?.is_some()) } else { Ok(false) }
    }
}

impl Operand {
    pub fn of(value: Value) -> Self {
        let ty = Self::static_type_of(&value);
        Self::Value(value, ty)
    }

    pub fn opaque(opaque: Opaque) -> Self {
        Self::of(Value::opaque(opaque))
    }

    /// For a value that nothing declares, such as a native function's result. A pointer may well be an `error`.
    pub fn static_type_of(value: &Value) -> Type {
        match value.data {
            Data::Pointer(_) | Data::Opaque(_) => Type::NIL,
            _ => value.ty.clone(),
        }
    }

    pub fn value(self) -> Result<Value> {
        match self {
            Self::Value(value, _) => Ok(value),
            Self::Variable(variable) => Ok(variable.load()),
            other => other.typed_value().map(|(value, _)| value),
        }
    }

    pub fn read(&self) -> Result<Value> {
        if let Self::Variable(variable) = self { Ok(variable.load()) } else { self.clone().value() }
    }

    pub fn typed_value(self) -> Result<(Value, Type)> {
        match self {
            Self::Value(value, ty) => Ok((value, ty)),
            Self::Variable(variable) => Ok((variable.load(), variable.target_type().clone())),
            Self::Entry(entry) => {
                let ty = entry.map.ty.element().cloned().unwrap_or(Type::NIL);
                Ok((entry.found.clone().unwrap_or_else(|| ty.zero()), ty))
            }
            Self::Type(ty) => match ty.target().unwrap_or(&ty).as_opaque() {
                Some(opaque) => Ok((Value::opaque(opaque.clone()), Type::NIL)),
                None => Err(Stop::invalid(format!("{ty} is a type, not a value"))),
            },
            Self::Generic(_) | Self::Builtin(_) => Err(Stop::invalid("this is not a value")),
        }
    }

    /// Whether a closure or a pointer also refers to this variable.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Variable(variable) if variable.is_shared())
    }

    /// Its place in memory, unless it has none or is an interface, whose contents have none.
    pub fn address(&self) -> Option<&Pointer> {
        match self {
            Self::Variable(variable) if !matches!(variable.target_type().kind(), Kind::Interface | Kind::Invalid) => {
                Some(variable)
            }
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Frame {
    pub section: Rc<Section>,
    pub slots: Vec<Option<Operand>>,
    pub iota: Option<usize>,
    /// The function's type.
    pub signature: Type,
    pub named_results: Vec<Pointer>,
    /// The last `return`, and its values.
    pub returned: Option<(Span, Vec<Value>)>,
    pub deferred: Vec<Deferred>,
    /// A statement could not be run, and what it could write has been tainted.
    pub is_abandoned: bool,
}

impl Frame {
    pub fn new(section: Rc<Section>) -> Self {
        let (slots, iota, named_results, returned, deferred) = Default::default();
        Self { section, slots, iota, signature: Type::FUNC, named_results, returned, deferred, is_abandoned: false }
    }

    pub fn get(&self, slot: Slot) -> Option<&Operand> {
        self.slots.get(slot)?.as_ref()
    }

    pub fn set(&mut self, slot: Slot, operand: Operand) {
        if slot >= self.slots.len() {
            crate::meter::charge((slot - self.slots.len()) / 8, 0);
            self.slots.resize_with(slot + 4, || None);
        }
        self.slots[slot] = Some(operand);
    }

    pub fn forget(&mut self, slot: Slot) {
        self.slots.get_mut(slot).map(Option::take);
    }

    pub fn declare(&mut self, slot: Slot, ty: Type, value: Value) {
        let ty = if ty.is_untyped() && ty.kind() != Kind::Invalid { ty.typed() } else { ty };
        self.set(slot, Operand::Variable(Pointer::new(ty, value)));
    }
}
