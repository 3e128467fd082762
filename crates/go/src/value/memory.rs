//! Variables, and the pointers and slices that refer to them.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, Range};
use std::rc::Rc;

use super::{Data, Value};
use crate::{Object, Result, Stop, Type};

/// The parts of a struct, an array or a tuple. They are copied when first written.
#[derive(Clone)]
pub struct Items(Rc<Vec<Value>>);

impl Items {
    pub fn make_mut(&mut self) -> &mut [Value] {
        Rc::<Vec<Value>>::make_mut(&mut self.0)
    }
}

impl From<Vec<Value>> for Items {
    fn from(values: Vec<Value>) -> Self {
        Self(Rc::new(values))
    }
}

impl Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

/// A non-nil pointer to a variable, or to a field or element within one.
#[derive(Clone)]
pub struct Pointer(Rc<Place>);

struct Place {
    ty: Type,
    location: Location,
}

enum Location {
    Variable(RefCell<Value>),
    Part(Pointer, usize),
}

impl Pointer {
    /// A new variable of the given type.
    pub fn new(ty: Type, value: Value) -> Self {
        Self(Rc::new(Place { location: Location::Variable(RefCell::new(value.assigned_to(&ty))), ty }))
    }

    /// The declared type of what this points to, which may be an interface.
    pub fn target_type(&self) -> &Type {
        &self.0.ty
    }

    pub fn load(&self) -> Value {
        match &self.0.location {
            Location::Variable(value) => value.borrow().clone(),
            Location::Part(whole, index) => whole.load().part(*index),
        }
    }

    pub fn store(&self, value: Value) {
        let mut value = Some(value.assigned_to(&self.0.ty));
        self.modify(&mut |place| *place = value.take().unwrap_or(Value::NIL));
    }

    /// Changes the Rust object that this points to. Copies made earlier keep their value.
    pub fn update<T: Object + Clone, R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut value = Value::NIL;
        self.modify(&mut |place| std::mem::swap(place, &mut value));
        let shared = matches!(&value.data, Data::Object(object) if Rc::strong_count(object) > 1);
        if let Some(copy) = value.as_object::<T>().filter(|_| shared).cloned() {
            value.data = Data::Object(Rc::new(copy));
        }
        let object = match &mut value.data {
            Data::Object(object) => Rc::get_mut(object).and_then(|object| (object as &mut dyn Any).downcast_mut()),
            _ => None,
        };
        let result = object.map(change).ok_or_else(|| self.mismatch(&value));
        self.modify(&mut |place| std::mem::swap(place, &mut value));
        result
    }

    fn mismatch(&self, taken: &Value) -> Stop {
        if taken.is_nil() { self.load() } else { taken.clone() }.mismatch("this method's receiver")
    }

    /// A pointer to the field or array element at this index.
    pub fn part(&self, index: usize) -> Self {
        let whole = &self.0.ty;
        let ty = whole.fields().get(index).map(|field| &field.ty).or(whole.element()).cloned().unwrap_or(Type::ANY);
        Self(Rc::new(Place { ty, location: Location::Part(self.clone(), index) }))
    }

    /// A pointer to one of a struct's own fields.
    pub fn field(&self, name: &str) -> Result<Self> {
        let index = self.0.ty.field_index(name);
        index.map(|index| self.part(index)).ok_or_else(|| Stop::invalid(format!("{} has no field {name}", self.0.ty)))
    }

    fn modify(&self, change: &mut dyn FnMut(&mut Value)) {
        match &self.0.location {
            Location::Variable(value) => change(&mut value.borrow_mut()),
            Location::Part(whole, index) => whole.modify(&mut |whole| {
                if let Data::Struct(items) | Data::Array(items) = &mut whole.data
                    && let Some(part) = items.make_mut().get_mut(*index)
                {
                    change(part);
                }
            }),
        }
    }
}

impl Value {
    pub(crate) fn part(&self, index: usize) -> Value {
        match &self.data {
            Data::Struct(items) | Data::Array(items) => items.get(index).cloned().unwrap_or(Value::NIL),
            _ => self.clone(),
        }
    }
}

/// A non-nil slice: a window on an array that other slices may share.
#[derive(Clone)]
pub struct Slice(Rc<Window>);

struct Window {
    array: Pointer,
    start: usize,
    length: usize,
    capacity: usize,
}

impl Slice {
    pub(crate) fn new(element: Type, elements: Vec<Value>) -> Self {
        let (length, ty) = (elements.len(), Type::array(elements.len(), element));
        let array = Pointer::new(ty.clone(), Value::array(ty, elements));
        Self(Rc::new(Window { array, start: 0, length, capacity: length }))
    }

    pub fn len(&self) -> usize {
        self.0.length
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        (index < self.len()).then(|| self.0.array.load().part(self.0.start + index))
    }

    /// Does nothing past the end.
    pub fn set(&self, index: usize, value: Value) {
        if index < self.len() {
            self.0.array.part(self.0.start + index).store(value);
        }
    }

    /// Go's `s[low:high]`, cut to the capacity.
    pub fn window(&self, range: Range<usize>) -> Self {
        let end = range.end.min(self.capacity());
        let start = range.start.min(end);
        let (array, capacity) = (self.0.array.clone(), self.capacity() - start);
        Self(Rc::new(Window { array, start: self.0.start + start, length: end - start, capacity }))
    }

    pub fn to_vec(&self) -> Vec<Value> {
        let array = self.0.array.load();
        (0..self.len()).map(|index| array.part(self.0.start + index)).collect()
    }
}
