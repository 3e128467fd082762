//! Works out a package's declarations, each when it is first needed.

use std::rc::Rc;

use super::call::{Callable, Closure};
use super::operand::Frame;
use super::types::TypeDeclaration;
use super::{Go, Operand};
use crate::program::{Declaration, Progress};
use crate::syntax::Parser;
use crate::syntax::ast::{Body, ValueSpec};
use crate::syntax::outline::ItemKind;
use crate::{Absence, Opaque, Package, Problem, Result, Stop, Type, Value};

impl Go {
    /// Initialises all of a package's variables, as Go does at start-up. Otherwise each waits for its first use.
    pub fn initialize(&mut self, package: &Package) -> Result<()> {
        self.entered(&mut |go| {
            let first_time = package.start_initializing();
            package.declared(ItemKind::Var).try_for_each(|variable| go.meaning(variable, 0).map(drop))?;
            if first_time { go.run_init_functions(package) } else { Ok(()) }
        })
    }

    pub(super) fn declared(&mut self, package: &Package, name: &str) -> Result<Option<Operand>> {
        let contents = package.contents();
        let Some((declaration, index)) = contents.members.get(name) else {
            let method = contents.methods.get(name).and_then(|methods| methods.first());
            return Ok(method.map(|method| Operand::Type(self.implied_type(name, method))));
        };
        // Only variables can show the work of `init`.
        if declaration.item.kind != ItemKind::Var {
            return self.meaning(declaration, *index).map(Some);
        }
        let (program, initializes) = (self.program.clone(), package.start_initializing());
        let is_outermost = !program.is_starting_up.replace(true);
        let meaning = self.meaning(declaration, *index).and_then(|meaning| {
            if initializes {
                self.unlisted(&mut |go| go.start_up(package))?;
            }
            // Importers may read the variables that are still being worked out, so they go last.
            while is_outermost && let Some(importer) = program.next_initializer() {
                self.unlisted(&mut |go| go.start_up(&importer))?;
            }
            Ok(meaning)
        });
        program.is_starting_up.set(!is_outermost);
        meaning.map(Some)
    }

    /// Runs a package's start-up code, and queues that of its importers, which could write to its variables too.
    fn start_up(&mut self, package: &Package) -> Result<()> {
        // `var _ = register(…)` is there for its effect, unlike `var _ Interface = …`.
        let is_for_effect = |variable: &&Rc<Declaration>| {
            variable.name() == "_" && variable.section.text(variable.item.span).trim_start().starts_with('=')
        };
        for variable in package.declared(ItemKind::Var).filter(is_for_effect) {
            self.meaning(variable, 0)?;
        }
        self.program.queue_initializers_of(package);
        self.run_init_functions(package)
    }

    fn run_init_functions(&mut self, package: &Package) -> Result<()> {
        for init in package.declared(ItemKind::Function).filter(|function| function.name() == "init") {
            let function = self.meaning(init, 0)?.value()?;
            self.call_or_taint(&function, &[], &[], true)?;
        }
        Ok(())
    }

    /// Runs code that Go would have run at start-up, and so is no part of the call that happens to need it.
    fn unlisted<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Result<T>) -> Result<T> {
        let (id, assumption) = (std::mem::take(&mut self.log.id), std::mem::take(&mut self.assumption));
        let tainted = self.log.tainted.len();
        self.calls += 1;
        let result = self.nested(work);
        self.log.tainted.truncate(tainted);
        self.calls -= 1;
        (self.log.id, self.assumption) = (id, assumption);
        result
    }

    /// The meaning of one of a declaration's names.
    pub(super) fn meaning(&mut self, declaration: &Declaration, index: usize) -> Result<Operand> {
        match &*declaration.progress.borrow() {
            Progress::Done(meanings) => {
                return meanings.get(index).cloned().ok_or_else(|| Stop::invalid("a value is missing"));
            }
            Progress::Started => {
                return Err(Stop::invalid(format!("{} is defined in terms of itself", declaration.name())));
            }
            Progress::Untouched => {}
        }
        declaration.progress.replace(Progress::Started);
        let meanings = match self.unlisted(&mut |go| go.work_out(declaration)) {
            Err(stop) if let Some(opaque) = stop.opaque().cloned() => {
                Ok(vec![Operand::opaque(opaque); declaration.item.names.len()])
            }
            result => result,
        };
        declaration.progress.replace(Progress::Untouched);
        declaration.progress.replace(Progress::Done(meanings?));
        self.meaning(declaration, index)
    }

    fn work_out(&mut self, declaration: &Declaration) -> Result<Vec<Operand>> {
        let section = declaration.section.clone();
        let mut parser = Parser::new(&declaration.section.file, declaration.item.span);
        let broken = |go: &Self, problem: Box<Problem>| {
            go.program.problems.borrow_mut().push((*problem).clone());
            Stop::Missing(Opaque::new(declaration.name(), Absence::Syntax((*problem).clone()), problem.span))
        };
        let (count, mut frame) = (declaration.item.names.len(), Frame::new(section.clone()));
        match declaration.item.kind {
            ItemKind::Function | ItemKind::Method { .. } => {
                let function = Rc::new(parser.function().map_err(|problem| broken(self, problem))?);
                if let Body::Broken(problem) = &function.body {
                    self.program.problems.borrow_mut().push(problem.clone());
                }
                let is_generic = !function.constraints.is_empty();
                let signature = if is_generic { Type::FUNC } else { self.signature(&function.signature, &mut frame)? };
                let closure = Closure { function, section, captured: Vec::new(), signature };
                Ok(vec![Operand::of(Callable::go(closure).into_value())])
            }
            ItemKind::Type { .. } => {
                let spec = Rc::new(parser.whole(Parser::type_spec).map_err(|problem| broken(self, problem))?);
                Ok(vec![self.declare_type(TypeDeclaration { spec, frame, slot: None })?])
            }
            ItemKind::Const { iota } => {
                let spec = parser.whole(Parser::value_spec).map_err(|problem| broken(self, problem))?;
                self.constants(&spec, count, iota, &mut frame)
            }
            ItemKind::Var if is_embedded(declaration) => {
                let name = format!("the file that is embedded as {}", declaration.name());
                Err(Stop::Missing(Opaque::new(name, Absence::Outside, declaration.item.span)))
            }
            ItemKind::Var => {
                let spec = parser.whole(Parser::value_spec).map_err(|problem| broken(self, problem))?;
                for (slot, (value, ty)) in self.initial_values(&spec, count, &mut frame)?.into_iter().enumerate() {
                    frame.declare(slot, ty, value);
                }
                Ok(frame.slots.into_iter().flatten().take(count).collect())
            }
        }
    }

    pub(super) fn constants(
        &mut self,
        spec: &ValueSpec,
        count: usize,
        iota: usize,
        frame: &mut Frame,
    ) -> Result<Vec<Operand>> {
        frame.iota = Some(iota);
        let values = self.initial_values(spec, count, frame);
        frame.iota = None;
        let constant = |(value, ty): (Value, Type)| if spec.ty.is_some() { value.assigned_to(&ty) } else { value };
        Ok(values?.into_iter().map(constant).map(Operand::of).collect())
    }

    pub(super) fn initial_values(
        &mut self,
        spec: &ValueSpec,
        count: usize,
        frame: &mut Frame,
    ) -> Result<Vec<(Value, Type)>> {
        let Some(ty) = &spec.ty else { return self.values(&spec.values, count, frame) };
        let ty = self.ty(ty, frame)?;
        if spec.values.is_empty() {
            return Ok(vec![(ty.zero(), ty); count]);
        }
        Ok(self.values(&spec.values, count, frame)?.into_iter().map(|(value, _)| (value, ty.clone())).collect())
    }
}

/// Whether the compiler fills the variable from a file.
fn is_embedded(variable: &Declaration) -> bool {
    let above = variable.section.file.text[..variable.item.span.start as usize].lines().rev().skip(1).map(str::trim);
    above.take_while(|line| line.is_empty() || line.starts_with("//")).any(|line| line.starts_with("//go:embed "))
}
