//! Finds a set's elements by their fingerprints. Elements may repeat, which a hash map would not allow for.

use crate::Value;

/// There are as many buckets as elements, and one slot serves an element and a bucket.
pub(crate) struct Index(Box<[Slot]>);

#[derive(Clone, Copy)]
struct Slot {
    /// Part of the element's fingerprint.
    hash: u32,
    /// The element after it in its bucket.
    next: u32,
    /// The bucket's first element.
    first: u32,
}

const NONE: u32 = u32::MAX;

impl Index {
    pub fn new(values: &[Value]) -> Self {
        let mut slots = vec![Slot { hash: 0, next: NONE, first: NONE }; values.len()];
        for (position, value) in values.iter().enumerate().rev() {
            let hash = value.fingerprint() as u32;
            let next = std::mem::replace(&mut slots[bucket(hash, values.len())].first, position as u32);
            (slots[position].hash, slots[position].next) = (hash, next);
        }
        Self(slots.into())
    }

    /// In order.
    pub fn positions(&self, value: &Value) -> impl Iterator<Item = usize> {
        let wanted = value.fingerprint() as u32;
        let mut next = self.0.get(bucket(wanted, self.0.len())).map_or(NONE, |slot| slot.first);
        std::iter::from_fn(move || {
            loop {
                let (position, slot) = (next as usize, self.0.get(next as usize)?);
                next = slot.next;
                if slot.hash == wanted {
                    return Some(position);
                }
            }
        })
    }
}

fn bucket(hash: u32, count: usize) -> usize {
    hash as usize % count.max(1)
}
