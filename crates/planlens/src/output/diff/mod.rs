//! The difference between two values, laid out as in Terraform's plan text.
//!
//! [`compare`] builds a tree that says what became of each part, and [`print`] writes it. Terraform draws its text from
//! the plan's JSON, so types come from the schema alone, and a dynamic value is compared as plain JSON.

mod align;
mod compare;
mod print;
mod strings;

use planlens_value::{Str, Value};

pub(super) use compare::{output_diff, resource_diff};
pub(super) use print::label;

pub(super) struct Diff {
    pub edit: Edit,
    forces_replacement: bool,
    body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Keep,
    Add,
    Remove,
    Change,
}

enum Body {
    /// A primitive, a null, an unknown, or what is not simulated.
    Atom(Value),
    /// `old -> new`.
    Transition(Box<[Diff; 2]>),
    Heredoc(Vec<(Edit, Str)>),
    /// A string that holds JSON.
    Encoded(Box<Diff>),
    Sensitive(Secrecy),
    WriteOnly {
        sensitive: bool,
    },
    /// Each child has its name, or an empty one in a list or a set.
    Group(Group, Vec<(Str, Diff)>),
    /// A block that does not even have an empty list of blocks.
    EmptyBlock,
    /// A resource, or one block within it.
    Block {
        attributes: Vec<(Str, Diff)>,
        blocks: Vec<(Str, Diff)>,
    },
}

/// The nested forms are those of nested attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Object,
    NestedObject,
    Map,
    NestedMap,
    List,
    NestedList,
    Set,
    NestedSet,
}

#[derive(Clone, Copy)]
struct Secrecy {
    before: bool,
    after: bool,
    /// What became of the hidden value.
    content: Edit,
    is_block: bool,
}

impl Diff {
    fn new(edit: Edit, body: Body) -> Self {
        Self { edit, forces_replacement: false, body }
    }

    fn atom(edit: Edit, value: &Value) -> Self {
        Self::new(edit, Body::Atom(value.unmarked()))
    }

    fn transition(old: Diff, new: Diff) -> Self {
        Self::new(Edit::Change, Body::Transition(Box::new([old, new])))
    }
}

impl Edit {
    /// What becomes of a container, given what would without this child.
    fn with_child(self, child: Edit) -> Edit {
        if child == Edit::Keep || child == self { self } else { Edit::Change }
    }
}
