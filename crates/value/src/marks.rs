use std::ops::{BitOr, BitOrAssign};

use crate::{Key, Path, Value};

/// What must not be shown or stored. A mark on a value covers everything beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    /// Part of `SENSITIVE`, and what is left of it where Terraform loses that mark. Alone, it only masks the value.
    pub const SECRET: Self = Self(4);
    pub const SENSITIVE: Self = Self(1 | Self::SECRET.0);
    pub const EPHEMERAL: Self = Self(2);
    const TERRAFORMS: Self = Self(1 | 2);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether Terraform sees any of them. Only those may decide what happens.
    pub fn are_heeded(self) -> bool {
        self.0 & Self::TERRAFORMS.0 != 0
    }

    pub fn contains(self, marks: Self) -> bool {
        self.0 & marks.0 == marks.0
    }

    pub fn without(self, marks: Self) -> Self {
        Self(self.0 & !marks.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Value {
    /// The marks of this value and of everything beneath it.
    pub fn deep_marks(&self) -> Marks {
        self.marks() | self.items().map_or(Marks::NONE, |items| items.marks_within)
    }

    pub fn is_sensitive(&self) -> bool {
        self.marks().contains(Marks::SENSITIVE)
    }

    pub fn marked(self, marks: Marks) -> Self {
        let marks = self.marks() | marks;
        self.with_marks(marks)
    }

    /// Removes marks at every depth.
    pub fn unmarked(&self) -> Self {
        self.without_marks(self.deep_marks())
    }

    /// As Terraform has it after losing its marks. What was sensitive stays secret.
    pub fn lapsed(&self) -> Self {
        self.without_marks(Marks::TERRAFORMS)
    }

    /// Removes these marks at every depth.
    pub fn without_marks(&self, marks: Marks) -> Self {
        let within = self.items().map_or(Marks::NONE, |items| items.marks_within);
        let value = match within.without(marks) == within {
            true => self.clone(),
            false => self.with_elements(self.elements().iter().map(|child| child.without_marks(marks)).collect()),
        };
        value.with_marks(self.marks().without(marks))
    }

    /// Every path that itself carries these marks.
    pub fn marked_paths(&self, marks: Marks) -> Vec<Path> {
        fn collect(value: &Value, path: &Path, marks: Marks, found: &mut Vec<Path>) {
            if value.marks().contains(marks) {
                found.push(path.clone());
            }
            for (key, child) in value.children().filter(|(_, child)| child.deep_marks().contains(marks)) {
                collect(child, &path.child(key), marks, found);
            }
        }
        let mut found = Vec::new();
        collect(self, &Path::root(), marks, &mut found);
        found
    }

    /// Marks the value at a path, if there is one. A path into a set marks the set.
    pub fn marked_at(&self, keys: &[&Key], marks: Marks) -> Self {
        match keys.split_first() {
            Some((key, rest)) if !self.is_set() => match self.position(key) {
                Some(at) => self.with_element(at, self.elements()[at].marked_at(rest, marks)),
                None => self.clone(),
            },
            _ => self.clone().marked(marks),
        }
    }

    /// Takes on the marks that `model` has at the same paths.
    pub fn marked_like(&self, model: &Value) -> Self {
        if model.deep_marks().is_empty() {
            return self.clone();
        }
        if self.is_set() {
            return self.clone().marked(model.deep_marks());
        }
        let like =
            |(key, child): (Key, &Value)| model.child(&key).map_or_else(|| child.clone(), |m| child.marked_like(m));
        self.with_elements(self.children().map(like).collect()).marked(model.marks())
    }
}
