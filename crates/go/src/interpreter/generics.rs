//! Infers the type arguments of a call from the types of its arguments.

use std::rc::Rc;

use super::call::callable;
use super::operand::Frame;
use super::{Go, Operand};
use crate::meter::Level;
use crate::program::Section;
use crate::syntax::ast::{Expr, ExprKind, Function, Operator, TypeLiteral};
use crate::{Data, Kind, Result, Type, Value};

struct Inferred {
    /// By slot.
    types: Vec<Option<Type>>,
    /// Where the patterns are written.
    section: Rc<Section>,
}

impl Go {
    /// Sets the slots of the type parameters. One that nothing determines is `any`.
    pub(super) fn infer(
        &mut self,
        function: &Function,
        given: &[Type],
        arguments: &[Value],
        static_types: &[Type],
        frame: &mut Frame,
    ) -> Result<()> {
        let types = (0..function.constraints.len()).map(|index| given.get(index).cloned()).collect();
        let mut inferred = Inferred { types, section: frame.section.clone() };
        let parameters = &function.signature.parameters;
        let typed = arguments.iter().enumerate().filter_map(|(index, argument)| {
            let ty = static_types.get(index).filter(|ty| ty.kind() != Kind::Invalid).unwrap_or(&argument.ty);
            let says_nothing = ty.kind() == Kind::Invalid || (argument.as_opaque().is_some() && *ty == Type::ANY);
            Some((&*parameters.get(index).or(parameters.last())?.ty, ty)).filter(|_| !says_nothing)
        });
        typed
            .clone()
            .filter(|(_, ty)| !ty.is_untyped())
            .for_each(|(parameter, ty)| inferred.unify(self, parameter, ty));
        inferred.unify_constraints(self, function);
        // Constants count last, and among them floats before integers.
        for floats in [true, false] {
            let constants = typed.clone().filter(|(_, ty)| ty.is_untyped() && ty.kind().is_float() == floats);
            constants.for_each(|(parameter, ty)| inferred.unify(self, parameter, &ty.clone().typed()));
        }
        inferred.bind(frame);
        for (parameter, argument) in parameters.iter().zip(arguments).filter(|(_, argument)| argument.ty == Type::FUNC)
        {
            if inferred.types.contains(&None)
                && let ExprKind::Type(literal) = &parameter.ty.kind
                && let TypeLiteral::Func(pattern) = &**literal
            {
                let wanted = self.signature(pattern, frame)?;
                let results = self.results_for(argument, wanted.signature().map_or(&[], |it| &it.parameters))?;
                let known = pattern.results.iter().zip(&results).filter(|(_, ty)| ty.kind() != Kind::Invalid);
                known.for_each(|(result, ty)| inferred.unify(self, &result.ty, ty));
                inferred.bind(frame);
            }
        }
        for (slot, constraint) in
            function.constraints.iter().enumerate().filter(|(slot, _)| inferred.types[*slot].is_none())
        {
            if let Some(constraint) = constraint {
                let ty = self.only_type(constraint, frame)?;
                frame.set(slot, Operand::Type(ty));
            }
        }
        Ok(())
    }

    /// The result types of a function that has no signature, as in `Map(numbers, strconv.Itoa)`. A generic one infers
    /// them, and a native one is tried on zeros, unless it could change its receiver.
    fn results_for(&mut self, function: &Value, parameters: &[Type]) -> Result<Vec<Type>> {
        let (Ok(callable), zeros) = (callable(function), Vec::from_iter(parameters.iter().map(Type::zero))) else {
            return Ok(Vec::new());
        };
        if let Some(closure) = callable.closure() {
            let frame = self.nested(|go| go.frame_for(closure, callable, &zeros, parameters))?;
            return Ok(frame.signature.signature().map_or_else(Vec::new, |signature| signature.results.clone()));
        }
        if callable.receiver.as_ref().is_some_and(|receiver| receiver.ty.kind() == Kind::Pointer) {
            return Ok(Vec::new());
        }
        Ok(match self.share().run(|go| go.invoke(callable, &zeros, &[])).result {
            Ok((Value { data: Data::Tuple(results), .. }, _)) => results.iter().map(|it| it.ty.clone()).collect(),
            Ok((result, declared)) => vec![if declared.kind() == Kind::Invalid { result.ty } else { declared }],
            Err(_) => Vec::new(),
        })
    }

    /// The one type that satisfies a constraint such as `*T`, `interface{ *T }` or `Pointer[T]`, or else `any`.
    fn only_type(&mut self, constraint: &Expr, frame: &mut Frame) -> Result<Type> {
        let core = core(constraint);
        if let ExprKind::Index(base, arguments) = &core.kind
            && let Operand::Generic(declaration) = self.operand(base, frame)?
        {
            let mut inner = declaration.frame.clone();
            for (slot, argument) in declaration.spec.parameters.clone().zip(self.types(arguments, frame)?) {
                inner.set(slot, Operand::Type(argument));
            }
            return self.nested(|go| go.only_type(&declaration.spec.ty, &mut inner));
        }
        let ty = self.ty(core, frame)?;
        Ok(if matches!(ty.kind(), Kind::Interface | Kind::Opaque) { Type::ANY } else { ty })
    }
}

/// The type that an interface literal embeds to say what its types look like.
fn core(constraint: &Expr) -> &Expr {
    let ExprKind::Type(literal) = &constraint.kind else { return constraint };
    let TypeLiteral::Interface { embedded, .. } = &**literal else { return constraint };
    embedded.iter().find(|ty| matches!(ty.kind, ExprKind::Unary(..) | ExprKind::Type(_))).unwrap_or(constraint)
}

impl Inferred {
    fn bind(&self, frame: &mut Frame) {
        for (slot, ty) in self.types.iter().enumerate() {
            frame.set(slot, Operand::Type(ty.clone().unwrap_or(Type::ANY)));
        }
    }

    fn unify_constraints(&mut self, go: &mut Go, function: &Function) {
        for _ in 0..2 {
            for (slot, constraint) in function.constraints.iter().enumerate() {
                if let (Some(constraint), Some(ty)) = (constraint, self.types[slot].clone()) {
                    self.unify(go, core(constraint), &ty);
                }
            }
        }
    }

    fn unify(&mut self, go: &mut Go, pattern: &Expr, ty: &Type) {
        match &pattern.kind {
            ExprKind::Local(slot) => {
                if let Some(unknown @ None) = self.types.get_mut(*slot) {
                    *unknown = Some(ty.clone());
                }
            }
            ExprKind::Unary(Operator::Star, target) => self.unify_part(go, target, ty.target()),
            ExprKind::Index(generic, patterns) => {
                for (pattern, argument) in patterns.iter().zip(self.arguments_of(go, generic, ty)) {
                    self.unify_part(go, pattern, argument.as_ref());
                }
            }
            ExprKind::Type(literal) => self.unify_literal(go, literal, ty),
            _ => {}
        }
    }

    /// The arguments with which a generic type takes values of `ty`.
    fn arguments_of(&self, go: &mut Go, generic: &Expr, ty: &Type) -> Vec<Option<Type>> {
        let known = match (ty.arguments(), Level::enter()) {
            ([], Ok(_level)) => match go.operand(generic, &mut Frame::new(self.section.clone())) {
                Ok(Operand::Generic(declaration)) => {
                    let (slots, section) = (declaration.spec.parameters.clone(), declaration.frame.section.clone());
                    let mut inner = Self { types: vec![None; slots.end], section };
                    inner.unify(go, &declaration.spec.ty, ty);
                    return inner.types.split_off(slots.start);
                }
                // The arguments of an `iter.Seq` are what it yields.
                _ => ty
                    .signature()
                    .and_then(|it| it.parameters.first()?.signature())
                    .map_or(&[][..], |it| &it.parameters),
            },
            (arguments, _) => arguments,
        };
        known.iter().cloned().map(Some).collect()
    }

    fn unify_literal(&mut self, go: &mut Go, pattern: &TypeLiteral, ty: &Type) {
        match pattern {
            TypeLiteral::Slice(element) | TypeLiteral::Array(_, element) | TypeLiteral::Chan(element) => {
                self.unify_part(go, element, ty.element());
            }
            TypeLiteral::Map(key, element) => {
                self.unify_part(go, key, ty.key());
                self.unify_part(go, element, ty.element());
            }
            TypeLiteral::Func(pattern) => {
                let Some(signature) = ty.signature() else { return };
                for (index, (parameter, ty)) in pattern.parameters.iter().zip(&signature.parameters).enumerate() {
                    let is_rest = pattern.variadic && index + 1 == pattern.parameters.len();
                    self.unify_part(go, &parameter.ty, if is_rest { ty.element() } else { Some(ty) });
                }
                pattern.results.iter().zip(&signature.results).for_each(|(result, ty)| self.unify(go, &result.ty, ty));
            }
            TypeLiteral::Struct(_) | TypeLiteral::Interface { .. } => {}
        }
    }

    fn unify_part(&mut self, go: &mut Go, pattern: &Expr, ty: Option<&Type>) {
        if let Some(ty) = ty {
            self.unify(go, pattern, ty);
        }
    }
}
