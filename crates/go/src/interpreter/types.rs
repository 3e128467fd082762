//! Evaluates types, and makes the declared ones.

use std::rc::Rc;

use planlens_source::Span;

use super::operand::Frame;
use super::{Go, Operand};
use crate::program::Declaration;
use crate::syntax::ast::{self, Expr, ExprKind, FieldSpec, Slot, TypeLiteral, TypeSpec};
use crate::syntax::outline::ItemKind;
use crate::types::{Declared, Signature};
use crate::{Absence, Data, Definition, Field, Kind, Opaque, Problem, Result, Stop, Type, Value, meter};

pub(crate) struct TypeDeclaration {
    pub(super) spec: Rc<TypeSpec>,
    /// The types and constants in scope.
    pub(super) frame: Frame,
    /// Its own slot, if it is declared within a function.
    pub(super) slot: Option<Slot>,
}

impl Go {
    pub(super) fn ty(&mut self, expr: &Expr, frame: &mut Frame) -> Result<Type> {
        as_type(self.operand(expr, frame)?).map_err(|stop| stop.at(expr.span))
    }

    pub(super) fn types(&mut self, exprs: &[Expr], frame: &mut Frame) -> Result<Vec<Type>> {
        exprs.iter().map(|expr| self.ty(expr, frame)).collect()
    }

    pub(super) fn type_literal(&mut self, literal: &TypeLiteral, frame: &mut Frame) -> Result<Type> {
        Ok(match literal {
            TypeLiteral::Slice(element) => Type::slice(self.ty(element, frame)?),
            TypeLiteral::Array(None, _) => return Err(Stop::invalid("[...] needs a literal to take its length from")),
            TypeLiteral::Array(Some(length), element) => {
                Type::array(self.value(length, frame)?.to()?, self.ty(element, frame)?)
            }
            TypeLiteral::Map(key, element) => Type::map(self.ty(key, frame)?, self.ty(element, frame)?),
            TypeLiteral::Chan(element) => Type::channel(self.ty(element, frame)?),
            TypeLiteral::Func(signature) => self.signature(signature, frame)?,
            TypeLiteral::Struct(fields) => self.struct_type(fields, frame)?,
            TypeLiteral::Interface { methods, embedded } => {
                let embedded = self.types(embedded, frame)?;
                let named = methods.iter().map(|&(name, kind)| (Rc::<str>::from(frame.section.text(name)), kind));
                let mut containers: Vec<_> = named.clone().filter_map(|(name, kind)| Some((name, kind?))).collect();
                containers.extend(embedded.iter().flat_map(Type::interface_containers).cloned());
                tiny_sort::stable::sort(&mut containers);
                let mut methods: Vec<_> = named.map(|(name, _)| name).collect();
                methods.extend(embedded.iter().flat_map(Type::interface_methods).cloned());
                Type::partial_interface(methods, embedded.iter().find_map(Type::as_opaque).cloned(), containers)
            }
        })
    }

    fn struct_type(&mut self, specs: &[FieldSpec], frame: &mut Frame) -> Result<Type> {
        let mut fields = Vec::with_capacity(specs.len());
        for spec in specs {
            let ty = self.ty(&spec.ty, frame)?;
            let embedded = spec.names.is_empty().then(|| embedded_name(&spec.ty));
            for &name in spec.names.iter().chain(&embedded) {
                let name = frame.section.text(name).into();
                fields.push(Field {
                    name,
                    ty: ty.clone(),
                    tag: spec.tag.clone().filter(|tag| !tag.is_empty()),
                    embedded: embedded.is_some(),
                });
            }
        }
        Ok(Type::structure(fields))
    }

    pub(super) fn signature(&mut self, signature: &ast::Signature, frame: &mut Frame) -> Result<Type> {
        let mut types = |list: &[ast::Parameter]| {
            list.iter().map(|parameter| self.ty(&parameter.ty, frame)).collect::<Result<Vec<_>>>()
        };
        let (mut parameters, results) = (types(&signature.parameters)?, types(&signature.results)?);
        if let Some(last) = parameters.last_mut().filter(|_| signature.variadic) {
            *last = Type::slice(last.clone());
        }
        Ok(Type::function(Signature { parameters, results, variadic: signature.variadic }))
    }

    pub(super) fn local_type(&mut self, slot: Slot, spec: &Rc<TypeSpec>, frame: &Frame) -> Result<Operand> {
        let mut scope = Frame::new(frame.section.clone());
        let lasting =
            |operand: &Option<Operand>| operand.clone().filter(|operand| !matches!(operand, Operand::Variable(_)));
        scope.slots = frame.slots.iter().take(slot).map(lasting).collect();
        meter::charge(scope.slots.len(), 0);
        self.declare_type(TypeDeclaration { spec: spec.clone(), frame: scope, slot: Some(slot) })
    }

    pub(super) fn declare_type(&mut self, declaration: TypeDeclaration) -> Result<Operand> {
        self.type_meaning(Rc::new(declaration))
    }

    fn type_meaning(&mut self, declaration: Rc<TypeDeclaration>) -> Result<Operand> {
        if declaration.spec.parameters.is_empty() {
            self.instantiate(&declaration, Vec::new()).map(Operand::Type)
        } else {
            Ok(Operand::Generic(declaration))
        }
    }

    pub(super) fn instantiate(&mut self, declaration: &Rc<TypeDeclaration>, arguments: Vec<Type>) -> Result<Type> {
        if declaration.spec.alias {
            return self.type_on_the_right(declaration, &arguments);
        }
        // A type within a generic function is a different one in each instance of the function.
        let in_scope = declaration.frame.slots.iter().filter_map(|slot| as_type(slot.clone()?).ok());
        let identity = in_scope.chain(arguments.iter().cloned()).collect();
        let section = &declaration.frame.section;
        Ok(self.instance(declaration.spec.name, identity, &|go| {
            let (program, own, given) = (Rc::downgrade(&go.program), declaration.clone(), arguments.clone());
            let define = move || {
                let right = program.upgrade().map(|program| Self::sharing(program).definition(&own, &given));
                right.unwrap_or_else(|| Definition::new(Type::ANY))
            };
            let declared = Declared {
                methods: declaration.slot.is_none().then_some(section.package),
                arguments: arguments.clone(),
                ..go.declared_in(section.package)
            };
            Type::declare(go.path_of(section.package), section.text(declaration.spec.name), declared, Box::new(define))
        }))
    }

    /// The type of a receiver whose declaration was not given.
    pub(super) fn implied_type(&mut self, name: &str, method: &Declaration) -> Type {
        let at = if let ItemKind::Method { receiver, .. } = method.item.kind { receiver } else { method.item.span };
        self.instance(at, Vec::new(), &|go| {
            let declared = Declared { implied: true, ..go.declared_in(method.section.package) };
            Type::declare(
                go.path_of(method.section.package),
                name,
                declared,
                Box::new(|| Definition::new(Type::structure([]))),
            )
        })
    }

    fn declared_in(&self, package: usize) -> Declared {
        let package_name = self.program.packages.get(package).map_or("", |package| package.name()).into();
        Declared { methods: Some(package), package_name, arguments: Vec::new(), implied: false }
    }

    fn path_of(&self, package: usize) -> Rc<str> {
        self.program.packages.get(package).map_or("", |package| package.path()).into()
    }

    fn instance(&self, declared_at: Span, identity: Vec<Type>, make: &dyn Fn(&Self) -> Type) -> Type {
        let mut instances = self.program.instances.borrow_mut();
        let instances = instances.entry(declared_at).or_default();
        meter::charge(instances.len() / 4, 0);
        instances.iter().find(|known| known.0 == identity).map(|known| known.1.clone()).unwrap_or_else(|| {
            let ty = make(self);
            instances.push((identity, ty.clone()));
            ty
        })
    }

    /// A faulty declaration makes its type opaque.
    fn definition(&mut self, declaration: &Rc<TypeDeclaration>, arguments: &[Type]) -> Definition {
        let (name, span) = (declaration.frame.section.text(declaration.spec.name), declaration.spec.name);
        self.entered(&mut |go| go.type_on_the_right(declaration, arguments).map(Definition::new)).unwrap_or_else(
            |stop| {
                let faulty = || Opaque::new(name, Absence::Syntax(Problem { message: stop.to_string(), span }), span);
                Definition::new(Type::opaque(stop.opaque().cloned().unwrap_or_else(faulty)))
            },
        )
    }

    fn type_on_the_right(&mut self, declaration: &Rc<TypeDeclaration>, arguments: &[Type]) -> Result<Type> {
        let mut frame = declaration.frame.clone();
        if let Some(slot) = declaration.slot.filter(|_| !declaration.spec.alias) {
            frame.set(slot, self.type_meaning(declaration.clone())?);
        }
        for (slot, argument) in declaration.spec.parameters.clone().zip(arguments) {
            frame.set(slot, Operand::Type(argument.clone()));
        }
        self.ty(&declaration.spec.ty, &mut frame)
    }
}

pub(super) fn as_type(operand: Operand) -> Result<Type> {
    match operand {
        Operand::Type(ty) => Ok(ty),
        Operand::Value(Value { data: Data::Opaque(opaque), ty }, _) if ty.kind() == Kind::Interface => {
            Ok(Type::opaque(opaque))
        }
        Operand::Generic(_) => Err(Stop::invalid("this generic type needs its type arguments")),
        _ => Err(Stop::invalid("this is not a type")),
    }
}

fn embedded_name(ty: &Expr) -> Span {
    match &ty.kind {
        ExprKind::Unary(_, inner) | ExprKind::Index(inner, _) => embedded_name(inner),
        ExprKind::Select(_, name) => *name,
        _ => ty.span,
    }
}
