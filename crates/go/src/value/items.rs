//! The contents of structs, arrays and tuples, which copies share.

use std::ops::Deref;
use std::rc::Rc;

use planlens_source::Span;

use super::Value;
use super::release::release;
use crate::meter;

/// The parts of a struct, an array or a tuple. They are copied when first written.
#[derive(Clone)]
pub struct Items(Rc<Parts>);

#[derive(Clone)]
struct Parts {
    values: Vec<Value>,
    literal: Option<Span>,
}

impl Drop for Parts {
    fn drop(&mut self) {
        release(std::mem::take(&mut self.values));
    }
}

impl Items {
    pub(crate) fn new(values: Vec<Value>, literal: Option<Span>) -> Self {
        meter::charge_values(values.len());
        Self(Rc::new(Parts { values, literal }))
    }

    pub(crate) fn literal(&self) -> Option<Span> {
        self.0.literal
    }

    pub fn make_mut(&mut self) -> &mut [Value] {
        if Rc::strong_count(&self.0) > 1 {
            meter::charge_values(self.len());
        }
        &mut Rc::make_mut(&mut self.0).values
    }
}

impl From<Vec<Value>> for Items {
    fn from(values: Vec<Value>) -> Self {
        Self::new(values, None)
    }
}

impl Deref for Items {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0.values
    }
}
