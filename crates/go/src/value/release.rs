//! Frees values without recursing down long chains, and breaks the cycles that a program made.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use crate::meter;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    static WRITTEN: RefCell<Written> = const { RefCell::new(Written(Vec::new())) };
}

/// Drops the contents of a container. Past a small depth, that is left to the outermost drop.
pub(crate) fn release<T: 'static>(contents: T) {
    let depth = DEPTH.get();
    if depth > 16 {
        // This fails only as the thread ends, and then drops at once.
        let _ = POSTPONED.try_with(|postponed| postponed.borrow_mut().push(Box::new(contents)));
        return;
    }
    DEPTH.set(depth + 1);
    drop(contents);
    if depth == 0 {
        drop_postponed();
    }
    DEPTH.set(depth);
}

fn drop_postponed() {
    while let Ok(Some(next)) = POSTPONED.try_with(|postponed| postponed.borrow_mut().pop()) {
        drop(next);
    }
}

/// A variable or a map. Only writing a reference into one can close a cycle.
pub(crate) trait Container {
    fn empty(&self);
}

/// Empties its containers when dropped.
#[derive(Default)]
pub(crate) struct Written(Vec<Weak<dyn Container>>);

impl Written {
    /// Returns whether it was noted, which it is only while Go code is running.
    pub fn note(container: Rc<dyn Container>) -> bool {
        meter::is_running() && {
            WRITTEN.with_borrow_mut(|written| written.push(Rc::downgrade(&container)));
            true
        }
    }

    /// Takes over what was written since the last time.
    pub fn collect(&mut self) {
        WRITTEN.with_borrow_mut(|written| written.0.drain(..).for_each(|container| self.push(container)));
    }

    fn push(&mut self, container: Weak<dyn Container>) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|container| container.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        self.0.push(container);
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        self.0.iter().filter_map(Weak::upgrade).for_each(|container| container.empty());
    }
}
