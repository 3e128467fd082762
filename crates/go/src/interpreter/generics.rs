//! Infers the type arguments of a call from the types of its arguments.

use super::operand::Frame;
use super::{Go, Operand};
use crate::syntax::ast::{Expr, ExprKind, Function, Operator, TypeLiteral};
use crate::{Kind, Result, Type, Value};

/// By type parameter.
struct Inferred(Vec<Option<Type>>);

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
        let mut inferred = Inferred((0..function.constraints.len()).map(|index| given.get(index).cloned()).collect());
        let parameters = &function.signature.parameters;
        let typed = arguments.iter().enumerate().filter_map(|(index, argument)| {
            let ty = static_types.get(index).filter(|ty| ty.kind() != Kind::Invalid).unwrap_or(&argument.ty);
            let says_nothing = ty.kind() == Kind::Invalid || (argument.as_opaque().is_some() && *ty == Type::ANY);
            Some((&*parameters.get(index).or(parameters.last())?.ty, ty)).filter(|_| !says_nothing)
        });
        typed.clone().filter(|(_, ty)| !ty.is_untyped()).for_each(|(parameter, ty)| inferred.unify(parameter, ty));
        inferred.unify_constraints(function);
        // Constants count last, and among them floats before integers.
        for floats in [true, false] {
            let constants = typed.clone().filter(|(_, ty)| ty.is_untyped() && ty.kind().is_float() == floats);
            constants.for_each(|(parameter, ty)| inferred.unify(parameter, &ty.clone().typed()));
        }
        for (slot, ty) in inferred.0.iter().enumerate() {
            frame.set(slot, Operand::Type(ty.clone().unwrap_or(Type::ANY)));
        }
        for (slot, constraint) in
            function.constraints.iter().enumerate().filter(|(slot, _)| inferred.0[*slot].is_none())
        {
            if let Some(constraint) = constraint {
                let ty = self.only_type(constraint, frame)?;
                frame.set(slot, Operand::Type(ty));
            }
        }
        Ok(())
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
    fn unify_constraints(&mut self, function: &Function) {
        for _ in 0..2 {
            for (slot, constraint) in function.constraints.iter().enumerate() {
                if let (Some(constraint), Some(ty)) = (constraint, self.0[slot].clone()) {
                    self.unify(core(constraint), &ty);
                }
            }
        }
    }

    fn unify(&mut self, pattern: &Expr, ty: &Type) {
        match &pattern.kind {
            ExprKind::Local(slot) => {
                if let Some(unknown @ None) = self.0.get_mut(*slot) {
                    *unknown = Some(ty.clone());
                }
            }
            ExprKind::Unary(Operator::Star, target) => self.unify_part(target, ty.target()),
            ExprKind::Index(_, patterns) => {
                // `iter.Seq[T]` has no arguments of its own, nor has a plain function: they are what it yields.
                let yielded = || Some(&ty.signature()?.parameters.first()?.signature()?.parameters[..]);
                let arguments = if ty.arguments().is_empty() { yielded().unwrap_or_default() } else { ty.arguments() };
                patterns.iter().zip(arguments).for_each(|(pattern, ty)| self.unify(pattern, ty));
            }
            ExprKind::Type(literal) => self.unify_literal(literal, ty),
            _ => {}
        }
    }

    fn unify_literal(&mut self, pattern: &TypeLiteral, ty: &Type) {
        match pattern {
            TypeLiteral::Slice(element) | TypeLiteral::Array(_, element) | TypeLiteral::Chan(element) => {
                self.unify_part(element, ty.element());
            }
            TypeLiteral::Map(key, element) => {
                self.unify_part(key, ty.key());
                self.unify_part(element, ty.element());
            }
            TypeLiteral::Func(pattern) => {
                let Some(signature) = ty.signature() else { return };
                for (index, (parameter, ty)) in pattern.parameters.iter().zip(&signature.parameters).enumerate() {
                    let is_rest = pattern.variadic && index + 1 == pattern.parameters.len();
                    self.unify_part(&parameter.ty, if is_rest { ty.element() } else { Some(ty) });
                }
                pattern.results.iter().zip(&signature.results).for_each(|(result, ty)| self.unify(&result.ty, ty));
            }
            TypeLiteral::Struct(_) | TypeLiteral::Interface { .. } => {}
        }
    }

    fn unify_part(&mut self, pattern: &Expr, ty: Option<&Type>) {
        if let Some(ty) = ty {
            self.unify(pattern, ty);
        }
    }
}
