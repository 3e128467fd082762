use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::{Str, Value, quote};

/// One step from a value to one of its children.
#[derive(Clone, Debug)]
pub enum Key {
    Attribute(Str),
    /// Of a list or a tuple.
    Index(usize),
    /// Of a map.
    Entry(Str),
    /// Of a set. Terraform and the framework find an element by its value, which changes as it is planned. The trace
    /// finds it by its position, which does not.
    Member {
        value: Value,
        position: Option<u32>,
    },
}

/// A way from a root value to one beneath it. Paths share their parents, so extending and cloning are cheap.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(Option<Rc<Node>>);

#[derive(Eq)]
struct Node {
    parent: Path,
    key: Key,
    depth: u16,
    /// Whether the key is part of a secret. That changes how its path is shown, and not where it leads.
    is_hidden: bool,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.parent == other.parent && self.key == other.key
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.parent, &self.key).hash(state);
    }
}

impl Path {
    /// What is shown in place of a hidden key.
    pub const HIDDEN_KEY: &str = "[(hidden key)]";

    pub fn root() -> Self {
        Self(None)
    }

    pub fn child(&self, key: Key) -> Self {
        self.extended(key, false)
    }

    /// Like [`Path::child`], for a key that must not be shown.
    pub fn hidden_child(&self, key: Key) -> Self {
        self.extended(key, true)
    }

    fn extended(&self, key: Key, is_hidden: bool) -> Self {
        let depth = (self.depth() as u16).saturating_add(1);
        Self(Some(Rc::new(Node { parent: self.clone(), key, depth, is_hidden })))
    }

    /// This path and those above it that end in a hidden key.
    pub fn hidden(&self) -> impl Iterator<Item = &Path> {
        self.ancestors().filter(|path| path.0.as_ref().is_some_and(|node| node.is_hidden))
    }

    pub fn attribute(&self, name: impl Into<Str>) -> Self {
        self.child(Key::Attribute(name.into()))
    }

    /// What reaches Terraform of a provider's path, since the protocol has no way to name an element of a set.
    pub fn up_to_set(&self) -> Self {
        self.keys().into_iter().take_while(|key| !matches!(key, Key::Member { .. })).cloned().collect()
    }

    pub fn is_root(&self) -> bool {
        self.0.is_none()
    }

    pub fn parent(&self) -> Option<&Path> {
        self.0.as_ref().map(|node| &node.parent)
    }

    pub fn last(&self) -> Option<&Key> {
        self.0.as_ref().map(|node| &node.key)
    }

    /// This path, its parent, and so on up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = &Path> {
        std::iter::successors(Some(self), |path| path.parent())
    }

    /// From the root down.
    pub fn keys(&self) -> Vec<&Key> {
        let mut keys: Vec<_> = self.ancestors().filter_map(Self::last).collect();
        keys.reverse();
        keys
    }

    pub fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.depth.into())
    }

    /// Whether `ancestor` is this path or above it in the trace, where set elements go by position.
    pub fn is_within(&self, ancestor: &Path) -> bool {
        match (&self.0, &ancestor.0) {
            (Some(own), Some(other)) if own.depth > other.depth => own.parent.is_within(ancestor),
            (Some(own), Some(other)) => {
                own.depth == other.depth && own.key.same_place(&other.key) && own.parent.is_within(&other.parent)
            }
            (_, other) => other.is_none(),
        }
    }

    /// Whether both name one place in the trace, where set elements go by position.
    pub fn same_place(&self, other: &Path) -> bool {
        self.depth() == other.depth() && self.is_within(other)
    }
}

impl Key {
    pub fn same_place(&self, other: &Key) -> bool {
        match (self, other) {
            (Self::Member { position: Some(a), .. }, Self::Member { position: Some(b), .. }) => a == b,
            _ => self == other,
        }
    }
}

impl FromIterator<Key> for Path {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::root(), |path, key| path.child(key))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Attribute(a), Self::Attribute(b)) | (Self::Entry(a), Self::Entry(b)) => a == b,
            (Self::Index(a), Self::Index(b)) => a == b,
            (Self::Member { value: a, .. }, Self::Member { value: b, .. }) => a == b,
            _ => false,
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Attribute(name) | Self::Entry(name) => name.hash(state),
            Self::Index(index) => index.hash(state),
            Self::Member { value, .. } => value.hash(state),
        }
    }
}

/// `.name`, `[0]` or `["key"]`. A set element shows as its position, never its value, which may be secret.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut digits = itoa::Buffer::new();
        let parts = match self {
            Self::Attribute(name) => [".", name, ""],
            Self::Index(index) => ["[", digits.format(*index as i64), "]"],
            Self::Entry(key) => ["[", &quote(key), "]"],
            Self::Member { position: Some(position), .. } => ["[", digits.format(i64::from(*position)), "]"],
            Self::Member { position: None, .. } => ["[", "*", "]"],
        };
        parts.into_iter().try_for_each(|part| f.write_str(part))
    }
}

/// `rules[0].id`. The root is empty.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Node { parent, key, is_hidden, .. }) = self.0.as_deref() else { return Ok(()) };
        parent.fmt(f)?;
        match key {
            _ if *is_hidden => f.write_str(Self::HIDDEN_KEY),
            Key::Attribute(name) if parent.is_root() => f.write_str(name),
            _ => key.fmt(f),
        }
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Value {
    /// The key of the child at this position.
    pub fn key_at(&self, position: usize) -> Key {
        use crate::Kind;
        match self.kind() {
            Kind::Object(_) => Key::Attribute(self.names()[position].clone()),
            Kind::Map(_) => Key::Entry(self.names()[position].clone()),
            Kind::Set(_) => Key::Member { value: self.elements()[position].clone(), position: Some(position as u32) },
            _ => Key::Index(position),
        }
    }

    pub fn children(&self) -> impl ExactSizeIterator<Item = (Key, &Value)> {
        self.elements().iter().enumerate().map(|(position, child)| (self.key_at(position), child))
    }

    /// Where the child with this key is. A set element is found by its value.
    pub fn position(&self, key: &Key) -> Option<usize> {
        use crate::Kind;
        match (self.kind(), key) {
            (Kind::Object(_), Key::Attribute(name)) | (Kind::Map(_), Key::Entry(name)) => {
                crate::types::position(self.names(), name)
            }
            (Kind::List(_) | Kind::Tuple(_), Key::Index(index)) => {
                Some(*index).filter(|at| *at < self.elements().len())
            }
            (Kind::Set(items), Key::Member { value, .. }) => {
                items.candidates(value).find(|&at| items.values[at] == *value)
            }
            _ => None,
        }
    }

    /// Like [`Value::position`], but a name serves for a map and an object alike, as in JSON and in references.
    pub fn position_by_name(&self, key: &Key) -> Option<usize> {
        match key {
            Key::Attribute(name) | Key::Entry(name) => crate::types::position(self.names(), name),
            _ => self.position(key),
        }
    }

    /// Like [`Value::position`], but a set element is found by its position, as in the trace.
    pub fn place(&self, key: &Key) -> Option<usize> {
        match key {
            Key::Member { position: Some(at), .. } => Some(*at as usize).filter(|at| *at < self.elements().len()),
            _ => self.position(key),
        }
    }

    pub fn child(&self, key: &Key) -> Option<&Value> {
        self.elements().get(self.position(key)?)
    }

    /// The value at a path. There is none beneath a null or an unknown.
    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.0.as_deref().map_or(Some(self), |node| self.at(&node.parent)?.child(&node.key))
    }

    /// Like [`Value::at`], but set elements are found by position, as in the trace.
    pub fn at_place(&self, path: &Path) -> Option<&Value> {
        let Some(Node { parent, key, .. }) = path.0.as_deref() else { return Some(self) };
        let parent = self.at_place(parent)?;
        parent.elements().get(parent.place(key)?)
    }
}
