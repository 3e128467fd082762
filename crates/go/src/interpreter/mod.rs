//! Runs Go, by walking its tree. This file is what a host calls.

mod assign;
mod builtin;
mod call;
mod composite;
mod convert;
mod declare;
mod effects;
mod expression;
mod generics;
mod index;
mod loops;
mod names;
mod operand;
mod operators;
mod select;
mod skip;
mod source;
mod statement;
mod taint;
mod types;

use std::cell::Cell;
use std::rc::Rc;

use planlens_source::{SourceFile, Span};

pub(crate) use builtin::size;
pub(crate) use call::Callable;
pub(crate) use operand::Operand;

use crate::meter::{self, Level};
use crate::program::Program;
use crate::{Host, Member, Package, Panic, Result, Type, Value, stdlib};

/// A program and its state. Dropping it frees everything that its code made, cycles included.
pub struct Go {
    program: Rc<Program>,
    log: Log,
    /// How many calls of functions written in Go are under way.
    calls: usize,
    call_span: Span,
    type_arguments: Vec<Type>,
    declared_result: Option<Type>,
    /// The panic that a function deferred at this number of calls may recover.
    recoverable: Option<(usize, Rc<Panic>)>,
    assumption: Assumption,
}

/// What is taken for granted of the world outside, so that start-up code can run.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Assumption {
    #[default]
    Nothing,
    /// An opaque value has any type that is asserted, and an `if` on an opaque condition is passed over if all that it
    /// does is to give up with an error.
    Success,
    /// No environment variable is set.
    EmptyEnvironment,
}

/// What happened during [`Go::run`].
#[derive(Debug)]
pub struct Run<T> {
    pub result: Result<T>,
    /// Each statement that ran, once, in the order first reached. Of `if`, `for` and `switch`, the header.
    pub statements: Vec<Span>,
    /// The `return` that ended the last outermost call.
    pub returned: Option<Span>,
    pub output: String,
    /// The first `range` over a map with several keys. Go's order is random, and ours is sorted.
    pub map_order: Option<Span>,
    /// The first `...` that was passed over, among statements or the elements of a literal.
    pub elision: Option<Span>,
}

#[derive(Default)]
struct Log {
    /// Zero lists no statements.
    id: u32,
    outer_calls: usize,
    statements: Vec<Span>,
    returned: Option<Span>,
    output: String,
    map_order: Option<Span>,
    elision: Option<Span>,
    tainted: Vec<taint::Tainted>,
}

impl Go {
    /// Reads `*.go` and `go.mod` files, and ignores the others. A package in a folder is read on first use.
    pub fn new(files: impl IntoIterator<Item = Rc<SourceFile>>, host: Rc<dyn Host>) -> Self {
        Self::sharing(Rc::new(Program::new(files.into_iter().collect(), host)))
    }

    /// Another interpreter of the same program, with the same package variables.
    pub fn share(&self) -> Self {
        Self::sharing(self.program.clone())
    }

    fn sharing(program: Rc<Program>) -> Self {
        let (log, calls, call_span, type_arguments, declared_result, recoverable, assumption) = Default::default();
        Self { program, log, calls, call_span, type_arguments, declared_result, recoverable, assumption }
    }

    /// Runs calls under a fresh budget, and reports what they did. A run within another shares its budget.
    pub fn run<T>(&mut self, calls: impl FnOnce(&mut Self) -> Result<T>) -> Run<T> {
        let outer = self.start_log();
        let result = calls(self);
        let Log { statements, returned, output, map_order, elision, .. } = std::mem::replace(&mut self.log, outer);
        Run { result, statements, returned, output, map_order, elision }
    }

    fn start_log(&mut self) -> Log {
        thread_local!(static RUNS: Cell<u32> = const { Cell::new(0) });
        meter::reset();
        RUNS.set(RUNS.get() % u32::MAX + 1);
        std::mem::replace(&mut self.log, Log { id: RUNS.get(), outer_calls: self.calls, ..Log::default() })
    }

    /// It holds until the next one, except while package variables are initialised.
    pub fn assume(&mut self, assumption: Assumption) {
        self.assumption = assumption;
    }

    pub(crate) fn assumption(&self) -> Assumption {
        self.assumption
    }

    pub fn packages(&self) -> Vec<Package> {
        self.program.packages.clone()
    }

    /// A type, function, constant or variable of any package: given, the host's or standard.
    pub fn member(&mut self, path: &str, name: &str) -> Result<Option<Member>> {
        self.as_member(&mut |go| go.imported_member(path, name))
    }

    /// The same for a package that was given, even if its path is also that of a standard one.
    pub fn member_of(&mut self, package: &Package, name: &str) -> Result<Option<Member>> {
        self.as_member(&mut |go| go.declared(package, name))
    }

    fn as_member(&mut self, find: &mut dyn FnMut(&mut Self) -> Result<Option<Operand>>) -> Result<Option<Member>> {
        Ok(match self.entered(find)? {
            Some(Operand::Type(ty)) => Some(Member::Type(ty)),
            Some(Operand::Generic(_)) | None => None,
            Some(operand) => Some(Member::Value(operand.value()?.typed())),
        })
    }

    /// Several results come back as a tuple: see [`Value::result`].
    pub fn call(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        self.entered(&mut |go| go.invoke(call::callable(function)?, arguments, &[]).map(|result| result.0))
    }

    /// Calls a function as a statement does: what cannot be run is no stop, but taints what it could have written.
    pub fn call_for_effect(&mut self, function: &Value, arguments: &[Value]) -> Result<()> {
        self.entered(&mut |go| go.call_or_taint(function, arguments, &[], true).map(drop))
    }

    /// Calls a method, which may be promoted from an embedded field.
    pub fn call_method(&mut self, receiver: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let method = self.select_from(receiver, name)?;
        self.call(&method, arguments)
    }

    /// Go's `value.Name`: a field or a bound method, which may be promoted. What is not there is opaque.
    pub fn select_from(&mut self, value: &Value, name: &str) -> Result<Value> {
        self.entered(&mut |go| go.select(&Operand::of(value.clone()), name)?.value())
    }

    /// Where the host comes in.
    fn entered<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Result<T>) -> Result<T> {
        if self.log.id == 0 {
            meter::reset();
        }
        let result = self.nested(work);
        if !meter::is_running() {
            self.program.written.borrow_mut().collect();
        }
        result
    }

    /// Go's `fmt.Sprintf`. `go.format("%v", &[error])` is an error's message.
    pub fn format(&mut self, format: &str, arguments: &[Value]) -> Result<String> {
        Ok(String::from_utf8_lossy(&stdlib::fmt::sprintf(self, format.as_bytes(), arguments)?).into_owned())
    }

    /// Adds to [`Run::output`], of which the first megabyte is kept.
    pub fn print(&mut self, text: &str) {
        let room = (1_usize << 20).saturating_sub(self.log.output.len());
        let kept = &text[..text.floor_char_boundary(room)];
        // It outlives the run, so it costs more than memory that is freed again.
        meter::charge(kept.len(), 0);
        self.log.output.push_str(kept);
    }

    /// The call that is running: for a native function, its own call.
    pub fn call_span(&self) -> Span {
        self.call_span
    }

    /// The explicit type arguments of the native call that is running.
    pub fn type_arguments(&self) -> &[Type] {
        &self.type_arguments
    }

    /// Just before it returns, a native function says that its result is an interface, and not what it now holds.
    pub fn declare_result(&mut self, interface: Type) {
        self.declared_result = Some(interface);
    }

    /// Takes what would become [`Run::elision`], so that the run does not report it.
    pub fn take_elision(&mut self) -> Option<Span> {
        self.log.elision.take()
    }

    /// Notes for [`Run::map_order`] that the result depends on the order of a map.
    pub fn note_map_order(&mut self) {
        self.log.map_order.get_or_insert(self.call_span);
    }

    /// Native code calls this before it allocates much more than its arguments hold, as `strings.Repeat` does.
    pub fn allocate(&mut self, bytes: usize) -> Result<()> {
        meter::charge(0, bytes);
        meter::check()
    }

    /// Native code calls this for work that is more than linear in its arguments.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        meter::charge(steps, 0);
        meter::check()
    }

    /// Native code recurses over values inside this, which ends cycles and deep nesting with a limit.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let _level = Level::enter()?;
        inner(self)
    }
}
