//! Makes opaque whatever code that was not run could have written.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::call::Closure;
use super::{Go, Operand};
use crate::{Data, IntoGo, Kind, Map, Opaque, Pointer, Result, Type, Value, meter};

/// What a place held before it was made opaque.
pub(super) enum Tainted {
    Variable(Pointer, Value),
    Map(Map, Vec<(Value, Value)>),
}

impl Go {
    /// Makes opaque whatever could be written through this value.
    pub fn taint(&mut self, value: &Value, cause: &Opaque) {
        let (mut pending, mut functions, mut opaques) = (vec![value.clone()], Vec::new(), FxHashSet::default());
        while let Some(value) = pending.pop().filter(|_| self.spend(1).is_ok()) {
            match &value.data {
                _ if value.ty.as_named().is_some_and(|named| named.definition().is_frozen) => {}
                Data::Struct(parts) | Data::Array(parts) | Data::Tuple(parts) => {
                    meter::charge(parts.len() / 4, 0);
                    pending.extend(parts.iter().filter(|part| part.can_refer()).cloned());
                }
                Data::Pointer(target) if !is_sealed(target.target_type()) => {
                    pending.push(self.overwrite(target, cause))
                }
                Data::Slice(slice) => {
                    pending.extend((0..).map_while(|index| Some(self.overwrite(&slice.pointer(index)?, cause))))
                }
                Data::Map(map) => {
                    self.log.tainted.extend(map.entries().ok().map(|entries| Tainted::Map(map.clone(), entries)));
                    pending.extend(map.taint(cause));
                }
                Data::Func(function) if !functions.iter().any(|seen| Rc::ptr_eq(seen, &function.0)) => {
                    functions.push(function.0.clone());
                    pending.extend(function.0.receiver.clone());
                    pending.extend(function.0.closure().map(|closure| self.written_by(closure)).unwrap_or_default());
                }
                Data::Opaque(opaque) if could_refer(&value.ty) && opaques.insert(opaque.aliases().as_ptr()) => {
                    pending.extend_from_slice(opaque.aliases());
                }
                Data::Object(object) => pending.extend(object.writable()),
                _ => {}
            }
        }
    }

    /// Gives back its value to everything that the running [`Go::run`] has tainted.
    pub fn untaint(&mut self) -> Result<()> {
        for tainted in std::mem::take(&mut self.log.tainted).into_iter().rev() {
            match tainted {
                Tainted::Variable(variable, earlier) => variable.store(earlier),
                Tainted::Map(map, entries) => {
                    map.clear();
                    entries.into_iter().try_for_each(|(key, value)| map.insert(key, value))?;
                }
            }
        }
        Ok(())
    }

    /// What a variable held when the running [`Go::run`] first tainted it.
    pub fn before_taint(&self, variable: &Pointer) -> Option<Value> {
        self.log.tainted.iter().find_map(|tainted| match tainted {
            Tainted::Variable(place, earlier) if place == variable => Some(earlier.clone()),
            _ => None,
        })
    }

    /// Returns what was there.
    pub(super) fn overwrite(&mut self, target: &Pointer, cause: &Opaque) -> Value {
        let earlier = target.load();
        if earlier.as_opaque().is_none() {
            target.store(Value::opaque(cause.clone()));
            self.log.tainted.push(Tainted::Variable(target.clone(), earlier.clone()));
        }
        earlier
    }

    /// For a method that is missing, and may take a pointer.
    pub(super) fn taint_receiver(&mut self, receiver: Operand, cause: &Opaque) {
        let address = receiver.address().filter(|address| address.target_type().kind() != Kind::Pointer).cloned();
        if let Some(receiver) = address.map(Pointer::into_go).or_else(|| receiver.value().ok()) {
            self.taint(&receiver, cause);
        }
    }

    /// Pointers to the variables that a function shares with others and may write.
    fn written_by(&mut self, closure: &Closure) -> Vec<Value> {
        let assigned =
            closure.function.assigned_names.iter().filter_map(|&name| self.name(name, &closure.section).ok());
        let shared = closure.captured.iter().flatten().cloned().chain(assigned);
        shared
            .filter_map(
                |operand| if let Operand::Variable(variable) = operand { Some(variable.into_go()) } else { None },
            )
            .collect()
    }
}

fn could_refer(ty: &Type) -> bool {
    ty.kind() >= Kind::Array && ty.kind() != Kind::String
}

/// A host's unexported type, such as that of `errors.New`, which no other package can write.
fn is_sealed(ty: &Type) -> bool {
    ty.as_named().is_some_and(|named| {
        named.declared.is_none()
            && named.name.starts_with(char::is_lowercase)
            && ty.kind() != Kind::Interface
            && !named.definition().has_pointer_methods()
    })
}
