//! Maps, kept sorted by key so that every run goes the same way.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::Value;
use super::compare::Key;
use super::release::{Container, Written, release};
use crate::{Kind, Opaque, Result, Stop, Type, meter};

/// A non-nil map. Its methods fail on a key that is opaque or not comparable, and once it is tainted.
#[derive(Clone)]
pub struct Map(Rc<Table>);

struct Table {
    key: Type,
    element: Type,
    entries: RefCell<BTreeMap<Key, (Value, Value)>>,
    taint: RefCell<Option<Opaque>>,
    noted: Cell<bool>,
}

impl Container for Table {
    fn empty(&self) {
        release(self.entries.take());
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.empty();
    }
}

impl Map {
    pub(crate) fn new(ty: &Type) -> Self {
        let [key, element] = [ty.key(), ty.element()].map(|part| part.cloned().unwrap_or(Type::ANY));
        Self(Rc::new(Table {
            key,
            element,
            entries: RefCell::default(),
            taint: RefCell::default(),
            noted: Cell::new(false),
        }))
    }

    pub fn count(&self) -> Result<usize> {
        self.untainted()?;
        Ok(self.0.entries.borrow().len())
    }

    pub fn get(&self, key: &Value) -> Result<Option<Value>> {
        self.untainted()?;
        let key = self.key(key)?;
        Ok(self.0.entries.borrow().get(&key).map(|entry| entry.1.clone()))
    }

    /// An opaque key taints the map.
    pub fn insert(&self, key: Value, value: Value) -> Result<()> {
        let Some(sort_key) = self.key_to_write(&key)? else { return Ok(()) };
        if (value.can_refer() || key.can_refer()) && !self.0.noted.get() {
            self.0.noted.set(Written::note(self.0.clone()));
        }
        meter::charge_values(4);
        meter::charge(12, 0);
        let entry = (key.assigned_to(&self.0.key), value.assigned_to(&self.0.element));
        self.0.entries.borrow_mut().insert(sort_key, entry);
        Ok(())
    }

    /// An opaque key taints the map.
    pub fn remove(&self, key: &Value) -> Result<()> {
        if let Some(key) = self.key_to_write(key)? {
            self.0.entries.borrow_mut().remove(&key);
        }
        Ok(())
    }

    pub fn clear(&self) {
        self.0.empty();
        self.0.taint.take();
    }

    pub fn entries(&self) -> Result<Vec<(Value, Value)>> {
        self.untainted()?;
        meter::charge(self.0.entries.borrow().len(), 0);
        Ok(self.0.entries.borrow().values().cloned().collect())
    }

    /// Makes the contents opaque, and returns the values that it held.
    pub(crate) fn taint(&self, cause: &Opaque) -> Vec<Value> {
        self.0.taint.borrow_mut().get_or_insert_with(|| cause.clone());
        self.0.entries.take().into_values().map(|entry| entry.1).collect()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    fn untainted(&self) -> Result<()> {
        self.0.taint.borrow().clone().map_or(Ok(()), |cause| Err(Stop::Missing(cause)))
    }

    fn key(&self, key: &Value) -> Result<Key> {
        Key::new(&key.clone().assigned_to(&self.0.key), self.0.key.kind() == Kind::Interface)
    }

    fn key_to_write(&self, key: &Value) -> Result<Option<Key>> {
        match self.key(key) {
            Err(Stop::Missing(cause)) => {
                self.taint(&cause);
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
