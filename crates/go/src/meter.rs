//! The budgets that end a runaway. They are per thread, so that values can charge for their own allocation.

use std::cell::Cell;

use crate::{Limit, Result};

/// A fuzzer would spend its time in endless loops.
const SHRINK: usize = if cfg!(fuzzing) { 256 } else { 1 };
/// Unoptimised builds are many times slower, and their frames larger.
const MAX_STEPS: usize = if cfg!(debug_assertions) { 2_000_000 } else { 10_000_000 / SHRINK };
const MAX_DEPTH: usize = if cfg!(debug_assertions) { 500 } else { 1_000 };
/// All that one run allocates, whether or not it is freed again.
const MAX_BYTES: usize = (256 << 20) / SHRINK;
/// What all runs that share a budget may spend together.
const MAX_SHARED: (usize, usize) = (MAX_STEPS * 6 / 5, 4 * MAX_BYTES);
/// So many steps of each run are not taken from that, since a large input takes many short runs.
const FREE_STEPS: usize = 100;
/// The size of a value where it is largest, so that every platform has the same limit.
const VALUE_BYTES: usize = 40;
/// A browser gives WebAssembly one megabyte, some of which the caller has used.
const MAX_STACK_BYTES: usize = 700 << 10;

struct Meter {
    steps: Cell<usize>,
    bytes: Cell<usize>,
    /// The steps that this run may take: its own limit, or less as the shared budget runs out.
    allowed: Cell<usize>,
    /// The steps and bytes that are left to share, as they stood when this run began.
    shared: Cell<Option<(usize, usize)>>,
    /// A shared budget ends with the first run that passes its own.
    passed: Cell<Option<Limit>>,
    depth: Cell<usize>,
    /// Where the stack stood at depth zero.
    stack_base: Cell<usize>,
}

thread_local! {
    static METER: Meter =
        const {
            Meter {
                steps: Cell::new(0),
                bytes: Cell::new(0),
                allowed: Cell::new(MAX_STEPS),
                shared: Cell::new(None),
                passed: Cell::new(None),
                depth: Cell::new(0),
                stack_base: Cell::new(0),
            }
        };
}

/// Bounds all runs within `work` together, so that a runaway is not paid for again in each of many calls.
pub fn with_shared_budget<T>(work: impl FnOnce() -> T) -> T {
    let share = |budget| METER.with(|meter| meter.share(budget, None));
    reset();
    share(Some(MAX_SHARED));
    let result = work();
    share(None);
    result
}

/// Starts a fresh budget, unless Go code is running.
pub fn reset() {
    if !is_running() {
        METER.with(Meter::settle);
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
    /// Takes what the last run spent from the shared budget.
    fn settle(&self) {
        let (excess, steps, bytes) = (self.excess(), self.steps.take(), self.bytes.take());
        if let Some((steps_left, bytes_left)) = self.shared.get() {
            let left = steps_left.checked_sub(steps.saturating_sub(FREE_STEPS)).zip(bytes_left.checked_sub(bytes));
            self.share(Some(left.unwrap_or_default()), excess.or(left.is_none().then_some(Limit::Shared)));
        }
    }

    fn share(&self, left: Option<(usize, usize)>, passed: Option<Limit>) {
        self.shared.set(left);
        self.passed.set(passed);
        self.allowed.set(left.map_or(MAX_STEPS, |(steps, _)| MAX_STEPS.min(steps + FREE_STEPS)));
    }

    fn excess(&self) -> Option<Limit> {
        if self.bytes.get() > MAX_BYTES {
            Some(Limit::Memory)
        } else if self.steps.get() > self.allowed.get() {
            self.passed.get().or(Some(if self.allowed.get() < MAX_STEPS { Limit::Shared } else { Limit::Steps }))
        } else {
            self.passed.get()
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
