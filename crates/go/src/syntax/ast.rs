//! The tree that the interpreter walks. Types are expressions, names are spans, and locals are already slots.

use std::cell::Cell;
use std::rc::Rc;

use planlens_source::Span;

use crate::{Kind, Opaque, Problem, Value};

/// The place in a frame of a local variable, constant or type. A closure shares its parent's numbering.
pub type Slot = usize;

/// Where a label is first spelled in its function.
pub type Label = u32;

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// Whether a path such as `a.b[i]` has a call on its way.
    pub fn has_call(&self) -> bool {
        match &self.kind {
            ExprKind::Select(base, _) | ExprKind::Unary(_, base) | ExprKind::Assert(base, _) => base.has_call(),
            ExprKind::Index(base, indices) => base.has_call() || indices.iter().any(Self::has_call),
            kind => matches!(kind, ExprKind::Call(_)),
        }
    }
}

pub enum ExprKind {
    Constant(Value),
    Opaque(Opaque),
    Blank,
    Local(Slot),
    /// Declared by a package, or by Go itself.
    Name,
    Select(Box<Expr>, Span),
    /// Indexing, or instantiation.
    Index(Box<Expr>, Vec<Expr>),
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    /// Without a type, `x.(type)`.
    Assert(Box<Expr>, Option<Box<Expr>>),
    Call(Box<Call>),
    Unary(Operator, Box<Expr>),
    /// Operators that apply from left to right. Flat, so that a long chain is not deep.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Composite(Box<Composite>),
    Closure(Rc<Function>),
    Type(Box<TypeLiteral>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    BitOr,
    Xor,
    Star,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitClear,
    Not,
    Arrow,
    Tilde,
}

impl Operator {
    /// Zero for operators that are only unary.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual => 3,
            Self::Add | Self::Subtract | Self::BitOr | Self::Xor => 4,
            Self::Not | Self::Arrow | Self::Tilde => 0,
            _ => 5,
        }
    }
}

pub struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    pub spread: bool,
}

pub struct Composite {
    /// Left out within another literal.
    pub ty: Option<Expr>,
    pub elements: Vec<(Option<Expr>, Expr)>,
    /// A `...` among the elements.
    pub elided: Option<Span>,
}

pub enum TypeLiteral {
    Slice(Expr),
    /// Without a length, `[...]T`.
    Array(Option<Expr>, Expr),
    Map(Expr, Expr),
    Chan(Expr),
    Func(Signature),
    Struct(Vec<FieldSpec>),
    Interface {
        /// Each name, and whether its first result is written as a slice or as a map.
        methods: Vec<(Span, Option<Kind>)>,
        embedded: Vec<Expr>,
    },
}

pub struct FieldSpec {
    /// Empty for an embedded field.
    pub names: Vec<Span>,
    pub ty: Expr,
    pub tag: Option<Rc<str>>,
}

#[derive(Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub results: Vec<Parameter>,
    pub variadic: bool,
    /// The source has `(...)` for the parameters.
    pub elided: bool,
}

pub struct Parameter {
    pub name: Option<Span>,
    pub slot: Option<Slot>,
    pub ty: Rc<Expr>,
}

pub struct Function {
    pub name: Option<Span>,
    pub span: Span,
    /// The constraint of each type parameter, if it is written here. Type parameters take the first slots.
    pub constraints: Vec<Option<Rc<Expr>>>,
    pub receiver: Option<Slot>,
    pub signature: Signature,
    /// The slots of enclosing functions that the body uses.
    pub captures: Vec<Slot>,
    /// Names from outside the function that it, or a closure in it, assigns to.
    pub assigned_names: Vec<Span>,
    pub body: Body,
}

pub enum Body {
    Block(Block),
    Absent,
    Broken(Problem),
}

pub struct TypeSpec {
    pub name: Span,
    /// The slots of its type parameters.
    pub parameters: std::ops::Range<Slot>,
    pub alias: bool,
    pub ty: Expr,
}

/// What follows the names of a `var` or a `const`.
pub struct ValueSpec {
    pub ty: Option<Expr>,
    pub values: Vec<Expr>,
}

pub type Block = Vec<Stmt>;

pub struct Stmt {
    pub kind: StmtKind,
    /// Of a statement with a block, only the header.
    pub span: Span,
    pub label: Option<Label>,
    /// The last run that listed this statement.
    pub listed: Cell<u32>,
}

pub enum StmtKind {
    Empty,
    Elided,
    Expression(Expr),
    Assign(Vec<Target>, Vec<Expr>),
    Update(Expr, Operator, Expr),
    Var(Vec<Target>, ValueSpec),
    Const {
        slots: Vec<Option<Slot>>,
        spec: Rc<ValueSpec>,
        iota: usize,
    },
    Type(Slot, Rc<TypeSpec>),
    Block(Block),
    /// Each `else if` is one more branch, and an `else` is a branch with no condition.
    If(Vec<Branch>),
    For(Box<For>),
    Range(Rc<Range>),
    Switch(Box<Switch>),
    Return(Vec<Expr>),
    Break(Option<Label>),
    Continue(Option<Label>),
    Goto(Label),
    Fallthrough,
    Defer(Box<Call>),
    Go(Box<Call>),
    Send(Expr),
    Select,
}

pub enum Target {
    New(Slot),
    Existing(Expr),
}

pub struct Branch {
    pub init: Option<Stmt>,
    pub condition: Option<Expr>,
    pub body: Block,
}

pub struct For {
    pub init: Option<Stmt>,
    /// The variables of `init`, of which each iteration gets its own.
    pub variables: std::ops::Range<Slot>,
    pub condition: Option<Expr>,
    pub post: Option<Stmt>,
    pub body: Block,
}

pub struct Range {
    pub targets: Vec<Target>,
    pub over: Expr,
    pub body: Block,
}

pub struct Switch {
    pub init: Option<Stmt>,
    pub subject: Option<Expr>,
    pub on_type: bool,
    /// The `v` of `switch v := x.(type)`.
    pub binding: Option<Slot>,
    pub cases: Vec<Case>,
}

pub struct Case {
    /// Empty for `default`.
    pub tests: Vec<Expr>,
    pub body: Block,
}
