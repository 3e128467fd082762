//! Slices, which alias as Go's do.

use std::ops::Range;
use std::rc::Rc;

use super::{Pointer, Value};
use crate::{Type, meter};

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
        let ty = Type::array(elements.len(), element);
        Self::of_array(Pointer::new(ty.clone(), Value::array(ty, elements)))
    }

    pub(crate) fn of_array(array: Pointer) -> Self {
        let length = array.target_type().array_length().unwrap_or(0);
        Self(Rc::new(Window { array, start: 0, length, capacity: length }))
    }

    /// The array, if this starts where it does.
    pub(crate) fn whole_array(&self) -> Option<Value> {
        (self.0.start == 0).then(|| self.0.array.load())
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
        if let Some(element) = self.pointer(index) {
            element.store(value);
        }
    }

    /// Go's `&s[index]`.
    pub fn pointer(&self, index: usize) -> Option<Pointer> {
        (index < self.len()).then(|| self.0.array.part(self.0.start + index))
    }

    /// Go's `s[low:high]`, cut to the capacity.
    pub fn window(&self, range: Range<usize>) -> Self {
        self.limited_window(range, self.capacity())
    }

    /// Go's `s[low:high:limit]`, cut to the capacity.
    pub fn limited_window(&self, range: Range<usize>, limit: usize) -> Self {
        let limit = limit.min(self.capacity());
        let end = range.end.min(limit);
        let start = range.start.min(end);
        let array = self.0.array.clone();
        Self(Rc::new(Window { array, start: self.0.start + start, length: end - start, capacity: limit - start }))
    }

    pub fn to_vec(&self) -> Vec<Value> {
        meter::charge(self.len() / 2, 0);
        let array = self.0.array.load();
        (0..self.len()).map(|index| array.part(self.0.start + index)).collect()
    }
}
