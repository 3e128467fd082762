//! Declared types. Their definitions are worked out on first use.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Kind, Repr, Type};
use crate::{Native, Object};

type Methods = Box<dyn Fn(&str) -> Option<Native>>;

/// What a host says about one of its types. A method takes its receiver as its first argument.
pub struct Definition {
    underlying: Type,
    pub(crate) zero: Option<Rc<dyn Object>>,
    methods: Vec<(Methods, bool)>,
}

impl Definition {
    pub fn new(underlying: Type) -> Self {
        Self { underlying: underlying.underlying().clone(), zero: None, methods: Vec::new() }
    }

    /// A struct with no exported fields, whose values are Rust objects.
    pub fn object(zero: impl Object) -> Self {
        Self { zero: Some(Rc::new(zero)), ..Self::new(Type::basic(Kind::Object)) }
    }

    /// Adds methods that get a copy of the value, even when called on a pointer. Earlier tables win.
    pub fn methods(mut self, by_name: impl Fn(&str) -> Option<Native> + 'static) -> Self {
        self.methods.push((Box::new(by_name), false));
        self
    }

    /// Adds methods that get a [`Pointer`](crate::Pointer) to the value, and so may change it.
    pub fn pointer_methods(mut self, by_name: impl Fn(&str) -> Option<Native> + 'static) -> Self {
        self.methods.push((Box::new(by_name), true));
        self
    }

    /// The method, and whether it takes a pointer.
    pub(crate) fn method(&self, name: &str) -> Option<(Native, bool)> {
        self.methods.iter().find_map(|(by_name, by_pointer)| Some((by_name(name)?, *by_pointer)))
    }
}

pub(crate) struct Named {
    pub package: Rc<str>,
    pub name: Rc<str>,
    definition: OnceCell<Definition>,
    define: Box<dyn Fn() -> Definition>,
}

impl Named {
    pub fn definition(&self) -> &Definition {
        self.definition.get_or_init(&self.define)
    }

    pub fn underlying(&self) -> &Type {
        &self.definition().underlying
    }
}

thread_local! {
    /// By name, which few packages share.
    static HOST_TYPES: RefCell<FxHashMap<Rc<str>, Vec<Rc<Named>>>> = RefCell::default();
}

impl Type {
    /// The host's type of this import path and name. Asking costs one hash look-up. `define` runs at most once, when
    /// the type's structure is first needed, so definitions may mention each other.
    pub fn host(package: &str, name: &str, define: impl Fn() -> Definition + 'static) -> Self {
        Self::known_host(package, name).unwrap_or_else(|| Self::new_host(package, name, Box::new(define)))
    }

    #[inline(never)]
    fn known_host(package: &str, name: &str) -> Option<Self> {
        HOST_TYPES.with_borrow(|types| {
            types
                .get(name)?
                .iter()
                .find(|named| &*named.package == package)
                .map(|named| Self(Repr::Named(named.clone())))
        })
    }

    #[inline(never)]
    fn new_host(package: &str, name: &str, define: Box<dyn Fn() -> Definition>) -> Self {
        let named = Rc::new(Named { package: package.into(), name: name.into(), definition: OnceCell::new(), define });
        HOST_TYPES.with_borrow_mut(|types| types.entry(named.name.clone()).or_default().push(named.clone()));
        Self(Repr::Named(named))
    }
}
