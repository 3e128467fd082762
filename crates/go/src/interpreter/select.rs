//! Finds fields and methods, through pointers and embedded fields.

use std::rc::Rc;

use planlens_source::Span;

use super::call::{Callable, callable};
use super::expression::typed_opaque;
use super::{Go, Operand};
use crate::program::Declaration;
use crate::syntax::outline::ItemKind;
use crate::types::Signature;
use crate::{Absence, Data, IntoGo, Kind, Native, Opaque, Result, Stop, Type, Value, meter, native};

/// A member, and the embedded fields that lead to the type that has it.
struct Selection {
    path: Vec<usize>,
    found: Found,
    /// Whether the type, or a field on the way, is a pointer.
    indirect: bool,
}

enum Found {
    Field(usize),
    Method {
        method: Method,
        by_pointer: bool,
    },
    /// An interface's method, which depends on the value.
    Dynamic,
    /// It may be there, in an embedded type whose members are not all known.
    Perhaps(Option<Opaque>),
}

enum Method {
    Native(Native),
    Declared(Rc<Declaration>),
}

impl Go {
    pub(super) fn select(&mut self, base: &Operand, name: &str) -> Result<Operand> {
        match base {
            Operand::Type(ty) if pointee(ty).kind() != Kind::Opaque => {
                return Ok(Operand::of(self.method_expression(ty, name)));
            }
            // A struct need not be read to find one of its own fields.
            Operand::Variable(whole) if let Some(index) = own_field(whole.target_type(), name) => {
                return Ok(Operand::Variable(whole.part(index)));
            }
            _ => {}
        }
        let (mut value, mut embedded) = (base.read()?, None);
        let Some(selection) = self.find(&value.ty, name) else { return Err(no_member(&value, name)) };
        for &index in &selection.path {
            let next = field(embedded.as_ref().unwrap_or(base), &value, index)?;
            value = embedded.insert(next).read()?;
        }
        let base = embedded.as_ref().unwrap_or(base);
        match selection.found {
            Found::Field(index) => field(base, &value, index),
            Found::Method { method, by_pointer } => self.bind(method, by_pointer, base, value).map(Operand::of),
            Found::Perhaps(Some(opaque)) => Err(Stop::Missing(value.as_opaque().cloned().unwrap_or(opaque))),
            _ if value.as_opaque().is_some() || selection.path.is_empty() => Err(no_member(&value, name)),
            _ => self.nested(|go| go.select(&Operand::of(value), name)),
        }
    }

    /// Whether the type's method set has this name. As in Go, that of `T` lacks the methods declared on `*T`.
    pub fn has_method(&self, ty: &Type, name: &str) -> bool {
        self.surely_has_method(ty, name).unwrap_or(false)
    }

    /// Fails where the answer depends on an embedded type that is missing.
    pub(super) fn surely_has_method(&self, ty: &Type, name: &str) -> Result<bool> {
        match self.find(ty, name) {
            Some(Selection { found: Found::Method { by_pointer, .. }, indirect, .. }) => Ok(indirect || !by_pointer),
            Some(Selection { found: Found::Dynamic, .. }) => Ok(true),
            Some(Selection { found: Found::Perhaps(Some(opaque)), .. }) => Err(Stop::Missing(opaque)),
            _ => Ok(false),
        }
    }

    /// An embedded type that is missing, and so may give the type any method.
    pub fn missing_base(&self, ty: &Type) -> Option<Opaque> {
        self.surely_has_method(ty, "").err()?.opaque().filter(|base| *base.absence() != Absence::Elided).cloned()
    }

    /// Where a method is declared. `None` if there is none, or it is native.
    pub fn method_span(&self, ty: &Type, name: &str) -> Option<Span> {
        Some(self.declared_method(ty, name)?.0.item.span)
    }

    /// The declared parameter types of a method written in Go, and its result types.
    pub fn method_signature(&self, ty: &Type, name: &str) -> Option<(Vec<Type>, Vec<Type>)> {
        let (declaration, owner) = self.declared_method(ty, name)?;
        let method = self.share().entered(&mut |go| go.method_value(&declaration, &owner, Value::NIL)).ok()?;
        let signature = method.ty.signature()?;
        Some((signature.parameters.clone(), signature.results.clone()))
    }

    /// The kind of a method's first result, where that is known.
    pub(super) fn result_kind(&self, ty: &Type, name: &str) -> Option<Kind> {
        if let Some((_, results)) = self.method_signature(ty, name) {
            return results.first().map(Type::kind);
        }
        let containers = owner(ty, &self.find(ty, name)?.path)?.as_named()?.definition().containers;
        containers.iter().find(|(method, _)| *method == name).map(|(_, kind)| *kind)
    }

    /// The indices that lead to a field, which may be promoted.
    pub fn field_path(&self, ty: &Type, name: &str) -> Option<Vec<usize>> {
        let Selection { path, found: Found::Field(index), .. } = self.find(ty, name)? else { return None };
        Some([path, vec![index]].concat())
    }

    fn declared_method(&self, ty: &Type, name: &str) -> Option<(Rc<Declaration>, Type)> {
        let Selection { path, found: Found::Method { method: Method::Declared(method), .. }, .. } =
            self.find(ty, name)?
        else {
            return None;
        };
        Some((method, owner(ty, &path)?.clone()))
    }

    fn find(&self, ty: &Type, name: &str) -> Option<Selection> {
        let (ty, indirect) = ty.target().map_or((ty, false), |target| (target, true));
        match self.own_member(ty, name) {
            Some(found) => Some(Selection { path: Vec::new(), found, indirect }),
            None => self.find_promoted(ty, name, indirect),
        }
    }

    /// Searches the embedded fields breadth first, as the shallowest member wins.
    fn find_promoted(&self, ty: &Type, name: &str, indirect: bool) -> Option<Selection> {
        let (mut queue, mut next, mut perhaps) = (vec![(ty, Vec::new(), indirect)], 0, None);
        while let Some((owner, path, indirect)) = queue.get(next).cloned() {
            next += 1;
            meter::charge(queue.len(), 0);
            for (index, field) in owner.fields().iter().enumerate().filter(|(_, field)| field.embedded) {
                let (inner, path) = (pointee(&field.ty), [&path[..], &[index]].concat());
                let indirect = indirect || field.ty.kind() == Kind::Pointer;
                match self.own_member(inner, name) {
                    Some(found @ Found::Perhaps(_)) => perhaps = perhaps.or(Some(Selection { path, found, indirect })),
                    Some(found) => return Some(Selection { path, found, indirect }),
                    None if queue.iter().any(|seen| seen.0 == inner) || queue.len() > 1000 => {}
                    None => queue.push((inner, path, indirect)),
                }
            }
        }
        perhaps
    }

    fn own_member(&self, ty: &Type, name: &str) -> Option<Found> {
        if let Some(index) = own_field(ty, name) {
            return Some(Found::Field(index));
        }
        if let Some((method, by_pointer)) = self.own_method(ty, name) {
            return Some(Found::Method { method, by_pointer });
        }
        match ty.kind() {
            Kind::Interface if ty.interface_methods().iter().any(|method| **method == *name) => Some(Found::Dynamic),
            Kind::Interface | Kind::Opaque => Some(Found::Perhaps(ty.as_opaque().cloned())),
            _ => None,
        }
    }

    fn own_method(&self, ty: &Type, name: &str) -> Option<(Method, bool)> {
        let named = ty.as_named()?;
        let Some(declared) = &named.declared else {
            return named.definition().method(name).map(|(native, by_pointer)| (Method::Native(native), by_pointer));
        };
        let methods = self.program.packages.get(declared.methods?)?.contents().methods.get(&*named.name)?;
        meter::charge(methods.len() / 16, 0);
        let method = methods.iter().rfind(|method| method.name() == name)?;
        Some((Method::Declared(method.clone()), matches!(method.item.kind, ItemKind::Method { by_pointer: true, .. })))
    }

    fn bind(&mut self, method: Method, by_pointer: bool, base: &Operand, value: Value) -> Result<Value> {
        let target = value.ty.target();
        let owner = target.unwrap_or(&value.ty).clone();
        let receiver = match (by_pointer, target.is_some()) {
            (true, false) => base.address().map_or_else(|| value.boxed(), |address| address.clone().into_go()),
            (false, true) if value.as_opaque().is_some() => value.with_type(owner.clone()),
            (false, true) => value.indirect()?,
            _ => value,
        };
        match method {
            Method::Native(native) => Ok(Callable::native(native).bound_to(receiver).into_value()),
            Method::Declared(declaration) => self.method_value(&declaration, &owner, receiver),
        }
    }

    /// `Type.Method`, which takes its receiver as its first argument.
    fn method_expression(&self, ty: &Type, name: &str) -> Value {
        let (owner, method) = (ty.clone(), Rc::<str>::from(name));
        let function = Value::new(native!(move |go, receiver: Value, ..arguments: Value| {
            go.call_method(&receiver.assigned_to(&owner), &method, &arguments)?
        }));
        let Some((parameters, results)) = self.method_signature(ty, name) else { return function };
        let parameters = [vec![ty.clone()], parameters].concat();
        function.with_type(Type::function(Signature { parameters, results, variadic: false }))
    }

    fn method_value(&mut self, declaration: &Declaration, owner: &Type, receiver: Value) -> Result<Value> {
        let function = self.meaning(declaration, 0)?.value()?;
        self.instance_of(callable(&function)?, owner.arguments().to_vec(), Some(receiver))
    }
}

fn own_field(ty: &Type, name: &str) -> Option<usize> {
    ty.field_index(name).inspect(|index| meter::charge(index / 16, 0))
}

/// The embedded type that these indices lead to.
fn owner<'a>(ty: &'a Type, path: &[usize]) -> Option<&'a Type> {
    path.iter().try_fold(pointee(ty), |ty, &index| Some(pointee(&ty.fields().get(index)?.ty)))
}

fn pointee(ty: &Type) -> &Type {
    ty.target().unwrap_or(ty)
}

fn field(base: &Operand, value: &Value, index: usize) -> Result<Operand> {
    let ty = pointee(&value.ty).fields().get(index).map_or(Type::NIL, |field| field.ty.clone());
    Ok(match (&value.data, base.address()) {
        (Data::Pointer(whole), _) => Operand::Variable(whole.typed_part(index, ty)),
        (Data::Nil, _) => return Err(Stop::nil_dereference()),
        (Data::Opaque(opaque), _) if value.ty.kind() == Kind::Pointer => typed_opaque(opaque.clone(), Some(&ty)),
        (_, Some(whole)) => Operand::Variable(whole.typed_part(index, ty)),
        (_, None) => Operand::Value(value.part(index), ty),
    })
}

/// A member that a type lacks is opaque: its declaration may not have been given, or the host may not support it.
fn no_member(value: &Value, name: &str) -> Stop {
    let owner = pointee(&value.ty);
    let absence = match owner.as_named() {
        _ if value.as_opaque().is_some() || value.ty == Type::NIL => return value.mismatch(name),
        Some(named) if named.declared.is_none() => Absence::Unsupported,
        _ => Absence::Undeclared,
    };
    let owner = if absence == Absence::Undeclared { owner.name().map(String::from) } else { None }
        .unwrap_or_else(|| owner.to_string());
    Stop::Missing(Opaque::new(format!("{owner}.{name}"), absence, Span::default()))
}
