//! The budgets that end a runaway. They are per thread, so that values can charge for their own allocation.

use std::cell::Cell;

use crate::{Limit, Result};

/// Unoptimised builds are many times slower, and their frames larger.
const MAX_STEPS: usize = if cfg!(debug_assertions) { 2_000_000 } else { 10_000_000 };
const MAX_DEPTH: usize = if cfg!(debug_assertions) { 500 } else { 1_000 };
/// All that one run allocates, whether or not it is freed again.
const MAX_BYTES: usize = 256 << 20;
/// The size of a value where it is largest, so that every platform has the same limit.
const VALUE_BYTES: usize = 40;
/// A browser gives WebAssembly one megabyte, some of which the caller has used.
const MAX_STACK_BYTES: usize = 700 << 10;

struct Meter {
    steps: Cell<usize>,
    bytes: Cell<usize>,
    depth: Cell<usize>,
    /// Where the stack stood at depth zero.
    stack_base: Cell<usize>,
}

thread_local! {
    static METER: Meter =
        const { Meter { steps: Cell::new(0), bytes: Cell::new(0), depth: Cell::new(0), stack_base: Cell::new(0) } };
}

/// Starts a fresh budget, unless Go code is running.
pub fn reset() {
    if !is_running() {
        METER.with(|meter| (meter.steps.take(), meter.bytes.take()));
    }
}

pub fn is_running() -> bool {
    METER.with(|meter| meter.depth.get() > 0)
}

/// Counts work and memory. The next [`check`] or [`Level`] notices any excess.
pub fn charge(steps: usize, bytes: usize) {
    METER.with(|meter| {
        meter.steps.set(meter.steps.get().saturating_add(steps));
        meter.bytes.set(meter.bytes.get().saturating_add(bytes));
    });
}

pub fn charge_values(count: usize) {
    charge(count / 4, count.saturating_mul(VALUE_BYTES));
}

/// Fails before an allocation that would pass the limit.
pub fn room_for_values(count: usize) -> Result<()> {
    let fits = METER.with(|meter| count <= MAX_BYTES.saturating_sub(meter.bytes.get()) / VALUE_BYTES);
    if fits { Ok(()) } else { Err(Limit::Memory.into()) }
}

pub fn check() -> Result<()> {
    METER.with(Meter::excess).map_or(Ok(()), |limit| Err(limit.into()))
}

/// Whether a recursion that has come `levels` deep by its own count may go on.
pub fn has_stack(levels: usize) -> bool {
    METER.with(|meter| meter.has_stack(levels))
}

impl Meter {
    fn excess(&self) -> Option<Limit> {
        if self.bytes.get() > MAX_BYTES {
            Some(Limit::Memory)
        } else {
            (self.steps.get() > MAX_STEPS).then_some(Limit::Steps)
        }
    }

    fn has_stack(&self, levels: usize) -> bool {
        let here = std::ptr::from_ref(&levels).addr();
        let depth = self.depth.get() + levels;
        if depth <= 1 {
            self.stack_base.set(here);
        }
        depth <= MAX_DEPTH && self.stack_base.get().abs_diff(here) <= MAX_STACK_BYTES
    }
}

/// One level of recursion, and one step. Calls, expressions, types and values all share the depth.
pub struct Level(());

impl Level {
    pub fn enter() -> Result<Self, Limit> {
        METER.with(|meter| {
            meter.steps.set(meter.steps.get().saturating_add(1));
            match meter.excess() {
                Some(limit) if meter.depth.get() > 0 => return Err(limit),
                _ if !meter.has_stack(1) => return Err(Limit::Depth),
                _ => meter.depth.set(meter.depth.get() + 1),
            }
            Ok(Self(()))
        })
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        METER.with(|meter| meter.depth.set(meter.depth.get() - 1));
    }
}
