//! Keeps recursive types from leaking. Where a definition would lead back to its own type, it holds a stand-in: the
//! same type to `==`, with a weak link to the original, whose definition it copies when asked.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Composite, Definition, Field, Named, Repr, Signature, Type};

impl Type {
    pub(super) fn without_cycle_through(&self, origin: &Named) -> Self {
        self.with_stand_ins(&|named| leads_to(named, origin))
    }

    fn with_stand_ins(&self, needed: &dyn Fn(&Rc<Named>) -> bool) -> Self {
        let part = |part: &Self| part.with_stand_ins(needed);
        let composite = match &self.0 {
            Repr::Named(named) if named.declared.is_some() && needed(named) => return stand_in(named),
            Repr::Composite(composite) => composite,
            _ => return self.clone(),
        };
        Self::composite(match &**composite {
            Composite::Pointer(target) => Composite::Pointer(part(target)),
            Composite::Slice(element) => Composite::Slice(part(element)),
            Composite::Chan(element) => Composite::Chan(part(element)),
            Composite::Array(length, element) => Composite::Array(*length, part(element)),
            Composite::Map(key, element) => Composite::Map(part(key), part(element)),
            Composite::Struct(fields) => {
                Composite::Struct(fields.iter().map(|field| Field { ty: part(&field.ty), ..field.clone() }).collect())
            }
            Composite::Func(Signature { parameters, results, variadic }) => {
                let [parameters, results] = [parameters, results].map(|types| types.iter().map(part).collect());
                Composite::Func(Signature { parameters, results, variadic: *variadic })
            }
            Composite::Interface(..) | Composite::Opaque(_) => return self.clone(),
        })
    }
}

fn stand_in(named: &Rc<Named>) -> Type {
    let original = Rc::downgrade(named);
    let define = move || match original.upgrade() {
        Some(original) => {
            let underlying = original.underlying().with_stand_ins(&|_| true);
            Definition { underlying, ..Definition::new(Type(Repr::Named(original))) }
        }
        None => Definition::new(Type::ANY),
    };
    let (package, name, declared) = (named.package.clone(), named.name.clone(), named.declared.clone());
    Type(Repr::Named(Rc::new(Named { package, name, declared, definition: OnceCell::new(), define: Box::new(define) })))
}

/// Whether `goal` can be reached through the definitions made so far.
fn leads_to(start: &Rc<Named>, goal: &Named) -> bool {
    let start = Type(Repr::Named(start.clone()));
    let (mut pending, mut seen) = (vec![&start], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        crate::meter::charge(1, 0);
        match &ty.0 {
            Repr::Named(named) if std::ptr::eq(&**named, goal) => return true,
            Repr::Named(named) if named.declared.is_some() && seen.insert(Rc::as_ptr(named)) => {
                pending.extend(named.definition.get().map(|definition| &definition.underlying));
                pending.extend(ty.arguments());
            }
            Repr::Composite(_) => {
                pending
                    .extend(ty.element().into_iter().chain(ty.key()).chain(ty.fields().iter().map(|field| &field.ty)));
                pending.extend(
                    ty.signature().iter().flat_map(|signature| signature.parameters.iter().chain(&signature.results)),
                );
            }
            _ => {}
        }
    }
    false
}
