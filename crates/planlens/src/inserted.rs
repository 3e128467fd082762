//! Collecting into a B-tree calls the standard library's sort, which adds 4 KB of wasm at each place.

pub trait Inserted: IntoIterator + Sized {
    /// Like `collect`, but one item at a time.
    fn inserted<C: Default + Extend<Self::Item>>(self) -> C {
        let mut collection = C::default();
        collection.extend(self);
        collection
    }
}

impl<I: IntoIterator> Inserted for I {}
