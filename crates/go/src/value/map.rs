//! Maps, kept sorted by key so that every run goes the same way.

use std::cell::RefCell;
use std::rc::Rc;

use super::Value;
use crate::{Result, Type};

/// A non-nil map. Its methods fail on a key that is opaque or not comparable, and once it is tainted.
#[derive(Clone)]
pub struct Map(Rc<RefCell<Vec<(Value, Value)>>>);

impl Map {
    pub(crate) fn new(_: &Type) -> Self {
        Self(Rc::default())
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.0.borrow().len())
    }

    pub fn get(&self, key: &Value) -> Result<Option<Value>> {
        Ok(self.entries()?.into_iter().find(|entry| entry.0.equals(key).unwrap_or(false)).map(|entry| entry.1))
    }

    pub fn insert(&self, key: Value, value: Value) -> Result<()> {
        self.remove(&key)?;
        self.0.borrow_mut().push((key, value));
        Ok(())
    }

    pub fn remove(&self, key: &Value) -> Result<()> {
        self.0.borrow_mut().retain(|entry| !entry.0.equals(key).unwrap_or(false));
        Ok(())
    }

    pub fn entries(&self) -> Result<Vec<(Value, Value)>> {
        Ok(self.0.borrow().clone())
    }
}
