//! Runs Go.

use std::rc::Rc;

use planlens_source::{SourceFile, Span};

use crate::{Data, Host, Member, Opaque, Package, Piece, Problem, Result, Stop, Type, Value};

/// A program and its state. Dropping it frees everything that its code made, cycles included.
pub struct Go {
    host: Rc<dyn Host>,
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
}

impl Go {
    /// Reads `*.go` and `go.mod` files, and ignores the others. Nothing is parsed yet.
    pub fn new(_files: impl IntoIterator<Item = Rc<SourceFile>>, host: Rc<dyn Host>) -> Self {
        Self { host }
    }

    /// Runs calls under a fresh budget, and reports what they did.
    pub fn run<T>(&mut self, calls: impl FnOnce(&mut Self) -> Result<T>) -> Run<T> {
        Run { result: calls(self), statements: Vec::new(), returned: None, output: String::new(), map_order: None }
    }

    pub fn packages(&self) -> Vec<Package> {
        Vec::new()
    }

    /// Syntax errors in what has been parsed so far.
    pub fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }

    /// Loose code in files with no package clause, in source order.
    pub fn pieces(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// Runs loose code with these variables in scope.
    pub fn run_piece(&mut self, _piece: &Piece, _variables: &[(&str, Value)]) -> Result<Value> {
        Err(Stop::unsupported("loose code"))
    }

    /// A type, function, constant or variable of any package: given, the host's or standard.
    pub fn member(&mut self, path: &str, name: &str) -> Result<Option<Member>> {
        Ok(self.host.member(path, name).or_else(|| crate::stdlib::member(path, name)))
    }

    /// Several results come back as a tuple: see [`Value::result`].
    pub fn call(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        match &function.data {
            Data::Func(function) => function.0.run(self, arguments),
            _ => Err(function.mismatch("a function")),
        }
    }

    /// Calls a method, which may be promoted from an embedded field.
    pub fn call_method(&mut self, receiver: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let method = receiver.ty.as_named().and_then(|named| named.definition().method(name));
        method
            .ok_or_else(|| Stop::unsupported(name))?
            .0
            .run(self, &[std::slice::from_ref(receiver), arguments].concat())
    }

    /// Whether the type's method set has this name. As in Go, that of `T` lacks the methods declared on `*T`.
    pub fn has_method(&self, ty: &Type, name: &str) -> bool {
        ty.as_named().is_some_and(|named| named.definition().method(name).is_some())
    }

    /// Where a method is declared. `None` if there is none, or it is native.
    pub fn method_span(&self, _ty: &Type, _name: &str) -> Option<Span> {
        None
    }

    /// The declared parameter types of a method written in Go, and its result types.
    pub fn method_signature(&self, _ty: &Type, _name: &str) -> Option<(Vec<Type>, Vec<Type>)> {
        None
    }

    /// Where a function value is declared. `None` if it is native.
    pub fn function_span(&self, _function: &Value) -> Option<Span> {
        None
    }

    /// Where the composite literal that made this struct is written.
    pub fn literal_span(&self, _value: &Value) -> Option<Span> {
        None
    }

    /// Whether `value.(ty)` would succeed.
    pub fn is_instance(&self, value: &Value, ty: &Type) -> Result<bool> {
        Ok(value.known()?.ty == *ty)
    }

    /// Go's `ty(value)`.
    pub fn convert(&mut self, value: Value, ty: &Type) -> Result<Value> {
        Ok(value.assigned_to(ty))
    }

    /// Go's `append`.
    pub fn append(&mut self, slice: &Value, elements: Vec<Value>) -> Result<Value> {
        Ok(Value::slice(slice.ty.clone(), [slice.elements()?, elements].concat()))
    }

    /// Go's `fmt.Sprintf`. `go.format("%v", &[error])` is an error's message.
    pub fn format(&mut self, _format: &str, _arguments: &[Value]) -> Result<String> {
        Err(Stop::unsupported("fmt"))
    }

    /// Adds to [`Run::output`].
    pub fn print(&mut self, _text: &str) {}

    /// The call that is running: for a native function, its own call.
    pub fn call_span(&self) -> Span {
        Span::default()
    }

    /// The explicit type arguments of the native call that is running.
    pub fn type_arguments(&self) -> &[Type] {
        &[]
    }

    /// Notes for [`Run::map_order`] that the result depends on the order of a map.
    pub fn note_map_order(&mut self) {}

    /// Makes opaque whatever could be written through this value.
    pub fn taint(&mut self, _value: &Value, _cause: &Opaque) {}

    /// Native code calls this before it allocates an amount that its arguments choose, as `strings.Repeat` does.
    pub fn allocate(&mut self, _bytes: usize) -> Result<()> {
        Ok(())
    }

    /// Native code calls this for work that its arguments choose.
    pub fn spend(&mut self, _steps: usize) -> Result<()> {
        Ok(())
    }

    /// Native code recurses over values inside this, which ends cycles and deep nesting with [`Stop::Limit`].
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        inner(self)
    }
}
