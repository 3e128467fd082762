//! Why code did not run to its end, and what stands for things that are missing.

use std::fmt;
use std::rc::Rc;

use planlens_source::Span;

use crate::Value;

pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// Each variant holds one pointer, since every `?` copies it.
#[derive(Clone, Debug)]
pub enum Stop {
    /// Native code needed a value that is opaque. If Go code made the call, its result is opaque, what it could have
    /// written is tainted, and the code goes on.
    Missing(Opaque),
    /// A branch at this place depends on an opaque value.
    Undecided(Rc<(Opaque, Span)>),
    Panic(Rc<Panic>),
    Limit(Rc<(Limit, Span)>),
    /// The code would not compile.
    Invalid(Rc<Problem>),
}

impl Stop {
    /// A valid use of a native function that cannot be simulated. The interpreter adds the place.
    pub fn unsupported(what: impl Into<Rc<str>>) -> Self {
        Self::Missing(Opaque::new(what, Absence::Unsupported, Span::default()))
    }

    /// The interpreter adds the place.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(Rc::new(Problem { message: message.into(), span: Span::default() }))
    }

    /// A panic with a string. The interpreter adds the place.
    pub fn panic(message: impl Into<String>) -> Self {
        let message = message.into();
        Self::Panic(Rc::new(Panic { value: Value::string(message.as_str()), message, span: Span::default() }))
    }

    /// A panic of Go's runtime, such as an index out of range.
    pub fn runtime_error(message: impl fmt::Display) -> Self {
        Self::error_panic(format!("runtime error: {message}"))
    }

    /// A panic with an error that has this message.
    pub fn error_panic(message: String) -> Self {
        Self::Panic(Rc::new(Panic { value: crate::Error::new(&message).0, message, span: Span::default() }))
    }

    pub fn undecided(cause: Opaque, branch: Span) -> Self {
        Self::Undecided(Rc::new((cause, branch)))
    }

    pub fn nil_dereference() -> Self {
        Self::runtime_error("invalid memory address or nil pointer dereference")
    }

    pub fn opaque(&self) -> Option<&Opaque> {
        match self {
            Self::Missing(opaque) => Some(opaque),
            Self::Undecided(branch) => Some(&branch.0),
            _ => None,
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Missing(opaque) => opaque.span(),
            Self::Undecided(branch) => branch.1,
            Self::Limit(passed) => passed.1,
            Self::Panic(panic) => panic.span,
            Self::Invalid(problem) => problem.span,
        }
    }

    /// Gives a place to a stop that has none yet.
    pub fn at(self, span: Span) -> Self {
        if self.span() != Span::default() {
            return self;
        }
        match self {
            Self::Missing(opaque) => Self::Missing(opaque.at(span)),
            Self::Undecided(branch) => Self::undecided(branch.0.clone(), span),
            Self::Limit(passed) => Self::Limit(Rc::new((passed.0, span))),
            Self::Panic(panic) => Self::Panic(Rc::new(Panic { span, ..Rc::unwrap_or_clone(panic) })),
            Self::Invalid(problem) => Self::Invalid(Rc::new(Problem { span, ..Rc::unwrap_or_clone(problem) })),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(opaque) => opaque.fmt(f),
            Self::Undecided(branch) => branch.0.fmt(f),
            Self::Panic(panic) => write!(f, "panic: {}", panic.message),
            Self::Limit(passed) => f.write_str(match passed.0 {
                Limit::Steps => "the Go code passed its step limit: is a loop endless?",
                Limit::Depth => "the Go code passed its depth limit: is a recursion endless?",
                Limit::Memory => "the Go code passed its memory limit",
                Limit::Shared => "the Go code passed the limit on all its calls together",
            }),
            Self::Invalid(problem) => f.write_str(&problem.message),
        }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(Rc::new((limit, Span::default())))
    }
}

#[derive(Clone, Debug)]
pub struct Panic {
    pub value: Value,
    /// What Go prints after `panic: `.
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    Depth,
    Memory,
    /// See [`with_shared_budget`](crate::with_shared_budget).
    Shared,
}

/// A fault in the source text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub message: String,
    pub span: Span,
}

/// Stands for a value that cannot be had. Whatever is computed from it is the same opaque value.
#[derive(Clone, Debug)]
pub struct Opaque(Rc<Cause>);

#[derive(Clone, Debug)]
struct Cause {
    name: Rc<str>,
    absence: Absence,
    span: Span,
    aliases: Vec<Value>,
}

impl Drop for Cause {
    fn drop(&mut self) {
        crate::value::release(std::mem::take(&mut self.aliases));
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.absence(), self.span()) == (other.name(), other.absence(), other.span())
    }
}

impl Eq for Opaque {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Absence {
    /// Nothing in the given source declares it.
    Undeclared,
    /// It belongs to a package, with this import path, whose source was not given.
    Package(Rc<str>),
    /// It depends on the world outside: files, the network, the clock, randomness or configuration.
    Outside,
    /// The interpreter does not implement it.
    Unsupported,
    /// The source has `...` in its place.
    Elided,
    /// Its source does not parse.
    Syntax(Problem),
}

impl Opaque {
    /// What the `...` at this place stands for.
    pub fn elided(dots: Span) -> Self {
        Self::new("...", Absence::Elided, dots)
    }

    pub fn new(name: impl Into<Rc<str>>, absence: Absence, span: Span) -> Self {
        Self(Rc::new(Cause { name: name.into(), absence, span, aliases: Vec::new() }))
    }

    /// What is missing, as the source spells it: `client.New`.
    pub fn name(&self) -> &Rc<str> {
        &self.0.name
    }

    pub fn absence(&self) -> &Absence {
        &self.0.absence
    }

    /// Where the code asked for it.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// Gives a place to an opaque value that has none yet.
    pub fn at(mut self, span: Span) -> Self {
        if self.span() == Span::default() {
            Rc::make_mut(&mut self.0).span = span;
        }
        self
    }

    /// The same, for a value that may be `known` or a part of it. A write through it then taints `known`.
    pub(crate) fn aliasing(mut self, known: Value) -> Self {
        if known.can_refer() {
            crate::meter::charge_values(self.aliases().len() + 2);
            Rc::make_mut(&mut self.0).aliases.push(known);
        }
        self
    }

    pub(crate) fn aliases(&self) -> &[Value] {
        &self.0.aliases
    }
}

impl fmt::Display for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self.absence() {
            Absence::Undeclared => write!(f, "{name} is not declared in the given source"),
            Absence::Package(path) => write!(f, "{name} is in {path}, whose source was not given"),
            Absence::Outside => write!(f, "{name} depends on the world outside the simulation"),
            Absence::Unsupported => write!(f, "{name} is not supported by the interpreter"),
            Absence::Elided => write!(f, "{name} stands for code that was left out"),
            Absence::Syntax(problem) => write!(f, "{name} does not parse: {}", problem.message),
        }
    }
}
