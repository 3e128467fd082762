use std::fmt;

use planlens_value::{Str, quote};

use crate::Mode;

/// A resource, or with a key, one of its instances. Addresses sort as Terraform lists them in JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub mode: Mode,
    pub type_name: Str,
    pub name: Str,
    pub key: Option<InstanceKey>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InstanceKey {
    Count(usize),
    Each(Str),
}

impl Address {
    /// An instance's address as text, without its key.
    pub fn block_of(instance: &str) -> &str {
        instance.split_once('[').map_or(instance, |(block, _)| block)
    }

    pub fn with_key(&self, key: Option<InstanceKey>) -> Self {
        Self { key, ..self.clone() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if self.mode == Mode::Data { "data." } else { "" };
        write!(f, "{prefix}{}.{}", self.type_name, self.name)?;
        match &self.key {
            None => Ok(()),
            Some(InstanceKey::Count(index)) => write!(f, "[{index}]"),
            Some(InstanceKey::Each(key)) => write!(f, "[{}]", quote(key).replace("${", "$${").replace("%{", "%%{")),
        }
    }
}
