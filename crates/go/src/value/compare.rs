//! Go's `==` and `<`.

use std::cmp::Ordering;

use super::{Data, Value};
use crate::Result;

impl Value {
    pub fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.order(other)? == Some(Ordering::Equal))
    }

    /// Orders numbers or strings. `None` if either is NaN.
    pub fn order(&self, other: &Self) -> Result<Option<Ordering>> {
        match (&self.data, &other.data) {
            (Data::Str(a), Data::Str(b)) => Ok(Some(a.cmp(b))),
            _ => Ok(self.to::<f64>()?.partial_cmp(&other.to()?)),
        }
    }
}
