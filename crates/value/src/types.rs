use std::fmt;
use std::rc::Rc;

use crate::Str;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Any type. Only a null or an unknown has it; a known value always has a concrete one.
    Dynamic,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<Vec<Type>>),
    Object(Rc<ObjectType>),
}

/// Attribute names in order, and their types. An object's values are stored in the same order.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ObjectType {
    names: Rc<[Str]>,
    types: Box<[Type]>,
    has_dynamic: bool,
}

impl ObjectType {
    /// `names` must be sorted and distinct.
    pub fn from_sorted(names: Rc<[Str]>, types: Box<[Type]>) -> Rc<Self> {
        let has_dynamic = types.iter().any(Type::has_dynamic);
        Rc::new(Self { names, types, has_dynamic })
    }

    pub fn names(&self) -> &Rc<[Str]> {
        &self.names
    }

    pub fn types(&self) -> &[Type] {
        &self.types
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        position(&self.names, name)
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.types.get(self.position(name)?)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Str, &Type)> {
        self.names.iter().zip(&self.types)
    }
}

impl Type {
    pub fn list(element: Type) -> Self {
        Self::List(Rc::new(element))
    }

    pub fn set(element: Type) -> Self {
        Self::Set(Rc::new(element))
    }

    pub fn map(element: Type) -> Self {
        Self::Map(Rc::new(element))
    }

    pub fn tuple(elements: Vec<Type>) -> Self {
        Self::Tuple(Rc::new(elements))
    }

    /// Of a repeated name, the last counts.
    pub fn object(attributes: Vec<(Str, Type)>) -> Self {
        let (names, types) = by_name(attributes);
        Self::Object(ObjectType::from_sorted(names, types.into()))
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::Bool | Self::Number | Self::String)
    }

    /// The element type of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The types of a tuple's elements or an object's attributes.
    pub fn parts(&self) -> &[Type] {
        match self {
            Self::Tuple(elements) => elements,
            Self::Object(object) => object.types(),
            _ => &[],
        }
    }

    /// Whether this is a list, a set or a tuple.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Tuple(_))
    }

    /// Whether this is a map or an object.
    pub fn is_mapping(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Object(_))
    }

    pub fn as_object(&self) -> Option<&Rc<ObjectType>> {
        match self {
            Self::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn has_dynamic(&self) -> bool {
        match self {
            Self::Dynamic => true,
            Self::Bool | Self::Number | Self::String => false,
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.has_dynamic(),
            Self::Tuple(elements) => elements.iter().any(Self::has_dynamic),
            Self::Object(object) => object.has_dynamic,
        }
    }

    /// Whether this is `wanted`, apart from the places where `wanted` is dynamic.
    pub fn conforms_to(&self, wanted: &Type) -> bool {
        let all = |given: &[Type], wanted: &[Type]| {
            given.len() == wanted.len() && given.iter().zip(wanted).all(|(given, wanted)| given.conforms_to(wanted))
        };
        match (self, wanted) {
            (_, Self::Dynamic) => true,
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) | (Self::Map(a), Self::Map(b)) => {
                a.conforms_to(b)
            }
            (Self::Tuple(a), Self::Tuple(b)) => all(a, b),
            (Self::Object(a), Self::Object(b)) => Rc::ptr_eq(a, b) || a.names == b.names && all(&a.types, &b.types),
            _ => self == wanted,
        }
    }
}

/// The name that Terraform's messages use, such as `list of string`.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dynamic => f.write_str("dynamic"),
            Self::Bool => f.write_str("bool"),
            Self::Number => f.write_str("number"),
            Self::String => f.write_str("string"),
            Self::List(element) => write!(f, "list of {element}"),
            Self::Set(element) => write!(f, "set of {element}"),
            Self::Map(element) => write!(f, "map of {element}"),
            Self::Tuple(_) => f.write_str("tuple"),
            Self::Object(_) => f.write_str("object"),
        }
    }
}

pub(crate) fn position(sorted: &[Str], name: &str) -> Option<usize> {
    /// Among this few, lengths rule out most names, which is quicker than ordering them.
    const FEW: usize = 12;
    match sorted.len() {
        ..=FEW => sorted.iter().position(|candidate| candidate == name),
        _ => sorted.binary_search_by(|candidate| candidate.as_str().cmp(name)).ok(),
    }
}

/// Of a repeated name, the last counts.
pub(crate) fn by_name<T>(mut entries: Vec<(Str, T)>) -> (Rc<[Str]>, Vec<T>) {
    if !entries.is_sorted_by(|a, b| a.0 < b.0) {
        entries.reverse();
        tiny_sort::stable::sort_by(&mut entries, |a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
    }
    (entries.iter().map(|entry| entry.0.clone()).collect(), entries.into_iter().map(|entry| entry.1).collect())
}
