//! Variables, and the pointers that refer to them and to their parts.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::release::{Container, Written, release};
use super::{Data, Value};
use crate::{Object, Result, Stop, Type};

/// A non-nil pointer to a variable, or to a field or element within one. `==` compares addresses.
#[derive(Clone)]
pub struct Pointer(Rc<Place>);

struct Place {
    ty: Type,
    location: Location,
}

enum Location {
    Variable {
        value: RefCell<Value>,
        serial: Cell<u32>,
        noted: Cell<bool>,
    },
    Part(Pointer, usize),
    /// The same place under another type, after a conversion of the pointer.
    View(Pointer),
}

impl Container for Place {
    fn empty(&self) {
        if let Location::Variable { value, .. } = &self.location {
            value.replace(Value::NIL);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Location::Variable { value, .. } = &mut self.location
            && value.get_mut().can_refer()
        {
            release(value.replace(Value::NIL));
        }
    }
}

impl Pointer {
    /// A new variable of the given type.
    pub fn new(ty: Type, value: Value) -> Self {
        let value = RefCell::new(value.assigned_to(&ty));
        Self(Rc::new(Place {
            ty,
            location: Location::Variable { value, serial: Cell::new(0), noted: Cell::new(false) },
        }))
    }

    /// The declared type of what this points to, which may be an interface.
    pub fn target_type(&self) -> &Type {
        &self.0.ty
    }

    pub fn load(&self) -> Value {
        match &self.0.location {
            Location::Variable { value, .. } => value.borrow().clone(),
            Location::Part(whole, index) => match &whole.0.location {
                Location::Variable { value, .. } => value.borrow().part(*index),
                _ => whole.load().part(*index),
            },
            Location::View(place) => place.load().with_type(self.0.ty.clone()),
        }
    }

    pub fn store(&self, value: Value) {
        match &self.0.location {
            Location::Variable { value: own, .. } if !value.can_refer() => {
                drop(own.replace(value.assigned_to(&self.0.ty)))
            }
            _ => self.swap(&mut value.assigned_to(&self.0.ty)),
        }
    }

    /// Changes the Rust object that this points to. Copies made earlier keep their value.
    pub fn update<T: Object + Clone, R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut value = self.load();
        self.swap(&mut { Value::NIL });
        let shared = matches!(&value.data, Data::Object(object) if Rc::strong_count(object) > 1);
        if let Some(copy) = value.as_object::<T>().filter(|_| shared).cloned() {
            value.data = Data::Object(Rc::new(copy));
        }
        let object = match &mut value.data {
            Data::Object(object) => Rc::get_mut(object).and_then(|object| (object as &mut dyn Any).downcast_mut()),
            _ => None,
        };
        let result = object.map(change).ok_or_else(|| value.mismatch("this method's receiver"));
        self.swap(&mut value);
        result
    }

    /// A pointer to the field or array element at this index.
    pub fn part(&self, index: usize) -> Self {
        let whole = &self.0.ty;
        let ty = whole.fields().get(index).map(|field| &field.ty).or_else(|| whole.element());
        self.typed_part(index, ty.cloned().unwrap_or(Type::ANY))
    }

    pub(crate) fn typed_part(&self, index: usize, ty: Type) -> Self {
        Self(Rc::new(Place { ty, location: Location::Part(self.clone(), index) }))
    }

    pub(crate) fn viewed_as(&self, ty: &Type) -> Self {
        let place = self.unviewed().clone();
        if place.0.ty == *ty { place } else { Self(Rc::new(Place { ty: ty.clone(), location: Location::View(place) })) }
    }

    fn unviewed(&self) -> &Self {
        if let Location::View(place) = &self.0.location { place } else { self }
    }

    pub(crate) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// A pointer to one of a struct's own fields.
    pub fn field(&self, name: &str) -> Result<Self> {
        let index = self.0.ty.field_index(name);
        index.map(|index| self.part(index)).ok_or_else(|| Stop::invalid(format!("{} has no field {name}", self.0.ty)))
    }

    /// Numbers that tell this place from every other, and are the same in every run.
    pub(crate) fn address(&self) -> Vec<usize> {
        thread_local!(static LAST_SERIAL: Cell<u32> = const { Cell::new(0) });
        match &self.0.location {
            Location::Variable { serial, .. } => {
                if serial.get() == 0 {
                    LAST_SERIAL.set(LAST_SERIAL.get().wrapping_add(1));
                    serial.set(LAST_SERIAL.get());
                }
                vec![serial.get() as usize]
            }
            Location::Part(whole, index) => [whole.address(), vec![*index]].concat(),
            Location::View(place) => place.address(),
        }
    }

    fn swap(&self, value: &mut Value) {
        self.modify(value.can_refer(), &mut |place| std::mem::swap(place, value));
    }

    /// A part of an opaque value is not changed.
    fn modify(&self, refers: bool, change: &mut dyn FnMut(&mut Value)) {
        match &self.0.location {
            Location::Variable { value, noted, .. } => {
                if refers && !noted.get() {
                    noted.set(Written::note(self.0.clone()));
                }
                change(&mut value.borrow_mut());
            }
            Location::Part(whole, index) => {
                whole.modify(refers, &mut |whole| whole.part_mut(*index).map_or((), &mut *change))
            }
            Location::View(place) => place.modify(refers, &mut |value| {
                change(value);
                value.ty = place.0.ty.clone();
            }),
        }
    }
}

impl PartialEq for Pointer {
    fn eq(&self, other: &Self) -> bool {
        let (this, other) = (self.unviewed(), other.unviewed());
        match (&this.0.location, &other.0.location) {
            (Location::Part(a, i), Location::Part(b, j)) => i == j && a == b,
            _ => Rc::ptr_eq(&this.0, &other.0),
        }
    }
}

impl Value {
    /// A part of an opaque value is opaque.
    pub(crate) fn part(&self, index: usize) -> Value {
        match &self.data {
            Data::Struct(items) | Data::Array(items) => items.get(index).cloned().unwrap_or(Value::NIL),
            Data::Opaque(opaque) => {
                let ty = self.ty.fields().get(index).map(|field| &field.ty).or_else(|| self.ty.element());
                Value::opaque(opaque.clone()).assigned_to(ty.unwrap_or(&Type::ANY))
            }
            _ => Value::NIL,
        }
    }

    fn part_mut(&mut self, index: usize) -> Option<&mut Value> {
        if self.as_opaque().is_some() && !self.ty.fields().is_empty() {
            // What is written into a tainted struct is known again.
            self.data =
                Data::Struct((0..self.ty.fields().len()).map(|index| self.part(index)).collect::<Vec<_>>().into());
        }
        if let Data::Struct(items) | Data::Array(items) = &mut self.data {
            items.make_mut().get_mut(index)
        } else {
            None
        }
    }

    pub(crate) fn can_refer(&self) -> bool {
        use Data::{Array, Func, Map, Object, Pointer, Slice, Struct};
        matches!(self.data, Struct(_) | Array(_) | Slice(_) | Map(_) | Pointer(_) | Func(_) | Object(_))
            || self.as_opaque().is_some_and(|opaque| !opaque.aliases().is_empty())
    }
}
