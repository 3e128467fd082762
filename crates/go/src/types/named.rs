//! Declared types. Their definitions are worked out on first use.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Kind, Repr, Type};
use crate::{Native, Object};

type Methods = Box<dyn Fn(&str) -> Option<Native>>;

/// What a host says about one of its types. A method takes its receiver as its first argument.
pub struct Definition {
    pub(super) underlying: Type,
    pub(crate) zero: Option<Rc<dyn Object>>,
    pub(super) methods: Vec<(Methods, bool)>,
    pub(crate) is_frozen: bool,
    pub(crate) containers: &'static [(&'static str, Kind)],
}

impl Definition {
    pub fn new(underlying: Type) -> Self {
        let zero = underlying.as_named().and_then(|named| named.definition().zero.clone());
        Self {
            underlying: underlying.underlying().clone(),
            zero,
            methods: Vec::new(),
            is_frozen: false,
            containers: &[],
        }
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

    /// Says that no code writes through a copy of such a value, so that handing one to opaque code taints nothing.
    pub fn frozen(self) -> Self {
        Self { is_frozen: true, ..self }
    }

    /// Names the methods that return a slice or a map, where an interface could ask for the other.
    pub fn returning(self, containers: &'static [(&'static str, Kind)]) -> Self {
        Self { containers, ..self }
    }

    pub(crate) fn has_pointer_methods(&self) -> bool {
        self.methods.iter().any(|(_, by_pointer)| *by_pointer)
    }

    /// The method, and whether it takes a pointer.
    pub(crate) fn method(&self, name: &str) -> Option<(Native, bool)> {
        self.methods.iter().find_map(|(by_name, by_pointer)| Some((by_name(name)?, *by_pointer)))
    }
}

pub(crate) struct Named {
    pub package: Rc<str>,
    pub name: Rc<str>,
    /// Absent from the host's types. It is also the type's identity.
    pub declared: Option<Rc<Declared>>,
    pub(super) definition: OnceCell<Definition>,
    pub(super) define: Box<dyn Fn() -> Definition>,
}

/// What a type declared in Go has beyond a host's.
pub(crate) struct Declared {
    /// The index of the package that has its methods. A type declared within a function has none.
    pub methods: Option<usize>,
    pub package_name: Rc<str>,
    pub arguments: Vec<Type>,
    /// Only its methods were given, so nothing is known of its fields.
    pub implied: bool,
}

impl Named {
    pub fn definition(&self) -> &Definition {
        self.definition.get().unwrap_or_else(|| self.work_out())
    }

    #[cold]
    fn work_out(&self) -> &Definition {
        // An invalid declaration may need its own definition, which the innermost attempt then gives.
        let mut definition = (self.define)();
        if self.declared.is_some() {
            definition.underlying = definition.underlying.without_cycle_through(self);
        }
        self.definition.get_or_init(|| definition)
    }

    pub fn underlying(&self) -> &Type {
        &self.definition().underlying
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.declared, &other.declared) {
            (Some(a), Some(b)) => Rc::ptr_eq(a, b),
            _ => std::ptr::eq(self, other),
        }
    }
}

impl Drop for Named {
    fn drop(&mut self) {
        crate::value::release(self.definition.take());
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

    pub(crate) fn declare(
        package: Rc<str>,
        name: &str,
        declared: Declared,
        define: Box<dyn Fn() -> Definition>,
    ) -> Self {
        let declared = Some(Rc::new(declared));
        Self(Repr::Named(Rc::new(Named { package, name: name.into(), declared, definition: OnceCell::new(), define })))
    }

    pub(crate) fn declared(&self) -> Option<&Declared> {
        self.as_named()?.declared.as_deref()
    }

    /// The type arguments of an instance of a generic type.
    pub fn arguments(&self) -> &[Type] {
        self.declared().map_or(&[], |declared| &declared.arguments)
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
        let named = Rc::new(Named {
            package: package.into(),
            name: name.into(),
            declared: None,
            definition: OnceCell::new(),
            define,
        });
        HOST_TYPES.with_borrow_mut(|types| types.entry(named.name.clone()).or_default().push(named.clone()));
        Self(Repr::Named(named))
    }
}
