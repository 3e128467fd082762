use planlens_engine::{AttrType, Base};

/// The framework repeats most of its API once for each of these. Here, each name is made from [`Family::word`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Bool,
    Int32,
    Int64,
    Float32,
    Float64,
    Number,
    String,
    Dynamic,
    List,
    Set,
    Map,
    Object,
    /// Only values and types can be tuples, so it has no attribute, hook or package of its own.
    Tuple,
}

impl Family {
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::Bool, Self::Int32, Self::Int64, Self::Float32, Self::Float64, Self::Number, Self::String, Self::Dynamic,
        Self::List, Self::Set, Self::Map, Self::Object, Self::Tuple,
    ];

    #[rustfmt::skip]
    pub fn word(self) -> &'static str {
        [
            "Bool", "Int32", "Int64", "Float32", "Float64", "Number", "String", "Dynamic", "List", "Set", "Map",
            "Object", "Tuple",
        ][self as usize]
    }

    pub fn of(ty: &AttrType) -> Self {
        match ty.base() {
            Base::Bool => Self::Bool,
            Base::Int32 => Self::Int32,
            Base::Int64 => Self::Int64,
            Base::Float32 => Self::Float32,
            Base::Float64 => Self::Float64,
            Base::Number => Self::Number,
            Base::String => Self::String,
            Base::Dynamic => Self::Dynamic,
            Base::List(_) => Self::List,
            Base::Set(_) => Self::Set,
            Base::Map(_) => Self::Map,
            Base::Object(_) => Self::Object,
            Base::Tuple(_) => Self::Tuple,
        }
    }

    /// The family whose word starts a name, and the rest of the name: `Int64Attribute` is `Int64` and `Attribute`.
    pub fn split(name: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|family| Some((family, name.strip_prefix(family.word())?)))
    }

    /// The same for the name of a package, such as `int64default`.
    pub fn split_package(name: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|family| {
            let (head, rest) = name.split_at_checked(family.word().len())?;
            (family != Self::Tuple && head.eq_ignore_ascii_case(family.word())).then_some((family, rest))
        })
    }

    /// A name with `$` in place of this family's word: `ValueStringPointer` is `Value$Pointer`.
    pub fn generalize(self, name: &str) -> String {
        name.replacen(self.word(), "$", 1)
    }

    /// Whether its types have others within them.
    pub fn is_composite(self) -> bool {
        self as usize >= Self::List as usize
    }

    pub fn is_collection(self) -> bool {
        matches!(self, Self::List | Self::Set | Self::Map)
    }
}
