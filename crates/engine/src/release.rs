//! Releases of terraform-plugin-framework, and the behaviours in which they differ.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

/// A release of the 1.x line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    minor: u8,
    patch: u8,
}

const fn v1(minor: u8, patch: u8) -> Release {
    Release { minor, patch }
}

macro_rules! behaviours {
    ($($name:ident since $minor:literal, $patch:literal: $about:literal,)*) => {
        /// Something that the framework does from some release on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Behaviour {
            $(#[doc = $about] $name,)*
        }

        impl Behaviour {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub const fn since(self) -> Release {
                match self {
                    $(Self::$name => v1($minor, $patch),)*
                }
            }

            pub fn about(self) -> &'static str {
                match self {
                    $(Self::$name => $about,)*
                }
            }
        }
    };
}

// Oldest first.
behaviours! {
    Functions since 5, 0: "Providers can define functions.",
    DecimalsFitFloat64 since 6, 0: "Decimals such as 0.1 convert into Go `float64`.",
    DefaultErrors since 6, 1: "Errors from defaults surface, and a mistyped collection default fails the schema.",
    DynamicAttributes since 7, 0: "Attributes can be dynamic.",
    UnknownDynamicLosesType since 8, 0: "A computed dynamic attribute loses its type when it is marked unknown.",
    ValuesValidateThemselves since 8, 0: "Values validate themselves through `ValidateAttribute`.",
    NullElementsStayNull since 9, 0: "A null or unknown element of a nested attribute no longer becomes an object.",
    Deferral since 9, 0: "A resource can ask to be deferred.",
    NarrowNumbers since 10, 0: "`Int32` and `Float32` exist, and conversion into Go `float32` rounds.",
    EmbeddedStructs since 11, 0: "Models can embed structs.",
    WriteOnly since 14, 0: "Attributes can be write-only.",
    TypedDynamicNullIsNull since 14, 0: "A dynamic value that holds a typed null validates as null.",
    SetSemanticsIgnoreOrder since 14, 0: "Semantic equality of set elements ignores their order.",
    WriteOnlyNulledEarly since 14, 1: "Write-only values are nulled before the plan is compared with the state.",
    Identity since 15, 0: "Resources can have an identity, which may not change.",
    KeepStateCopiesNull since 15, 1: "`UseStateForUnknown` tests the whole state for null, not the attribute.",
    SetAcceptsRawValues since 16, 0: "`Set` and `SetAttribute` accept a `tftypes.Value`.",
    NullIdentityMayChange since 16, 1: "A prior identity that is all null may change.",
    KeepNonNullState since 17, 0: "`UseNonNullStateForUnknown` exists.",
}

thread_local! {
    /// One bit for each behaviour.
    static ASKED: Cell<u64> = const { Cell::new(0) };
}

impl Release {
    /// Oldest first.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        v1(4, 0), v1(4, 1), v1(4, 2), v1(5, 0), v1(6, 0), v1(6, 1), v1(7, 0), v1(8, 0), v1(9, 0), v1(10, 0), v1(11, 0),
        v1(12, 0), v1(13, 0), v1(14, 0), v1(14, 1), v1(15, 0), v1(15, 1), v1(16, 0), v1(16, 1), v1(17, 0), v1(18, 0),
        v1(19, 0),
    ];
    pub const OLDEST: Self = Self::ALL[0];
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// Ask only where the answer matters, since releases that were told apart are compared one by one.
    pub fn has(self, behaviour: Behaviour) -> bool {
        ASKED.set(ASKED.get() | 1 << behaviour as u32);
        self >= behaviour.since()
    }

    /// Whether it is `from` or later, and earlier than any `until`.
    pub fn is_within(self, from: Self, until: Option<Self>) -> bool {
        self >= from && until.is_none_or(|until| self < until)
    }

    /// Does work with this release. Also gives the first later one that could make a difference to it, if any.
    /// The work must use nothing that was loaded before.
    pub fn until_change<T>(self, work: impl FnOnce() -> T) -> (T, Option<Self>) {
        ASKED.set(0);
        let result = work();
        let asked = Behaviour::ALL.iter().filter(|&&behaviour| ASKED.get() & 1 << behaviour as u32 != 0);
        (result, asked.map(|behaviour| behaviour.since()).find(|since| *since > self))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}.{}", self.minor, self.patch)
    }
}

/// `1.14.1`, `v1.14.1`, or `1.14` for its newest patch.
impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.trim().trim_start_matches('v');
        let named = |release: &&Self| release.to_string() == wanted || format!("1.{}", release.minor) == wanted;
        Self::ALL.iter().rfind(named).copied().ok_or_else(|| {
            format!("{text:?} is not one of the framework releases from {} to {}.", Self::OLDEST, Self::NEWEST)
        })
    }
}
