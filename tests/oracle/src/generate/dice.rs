//! Seeded randomness that can be shrunk.
//!
//! Dice form a tree, and each roll depends only on its place in it. Muting a place makes all rolls below it zero, which
//! generators read as the simplest choice, and leaves the rest of the scenario as it was.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

pub type Place = u64;

#[derive(Clone)]
pub struct Dice {
    place: Place,
    is_muted: bool,
    rolls: Cell<u64>,
    tree: Rc<Tree>,
}

struct Tree {
    muted: BTreeSet<Place>,
    visited: RefCell<Vec<Place>>,
}

impl Dice {
    pub fn new(seed: u64, muted: &BTreeSet<Place>) -> Self {
        let tree = Rc::new(Tree { muted: muted.clone(), visited: RefCell::default() });
        Self { place: seed, is_muted: false, rolls: Cell::new(0), tree }
    }

    /// The dice for one part of what is being generated.
    pub fn at(&self, label: impl Hash) -> Self {
        let place = fastrand::Rng::with_seed(FxBuildHasher.hash_one((self.place, label))).u64(..);
        let is_muted = self.is_muted || self.tree.muted.contains(&place);
        if !is_muted {
            self.tree.visited.borrow_mut().push(place);
        }
        Self { place, is_muted, rolls: Cell::new(0), tree: Rc::clone(&self.tree) }
    }

    /// Every place that has been used and is not muted, parents first.
    pub fn visited(&self) -> Vec<Place> {
        self.tree.visited.borrow().clone()
    }

    pub fn below(&self, bound: usize) -> usize {
        let roll = self.at(("roll", self.rolls.replace(self.rolls.get() + 1)));
        if roll.is_muted { 0 } else { (roll.place % bound as u64) as usize }
    }

    /// False when muted.
    pub fn chance(&self, percent: usize) -> bool {
        self.below(100) + percent >= 100
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn weighted<T: Clone>(&self, choices: &[(usize, T)]) -> T {
        let tickets = choices.iter().flat_map(|(weight, choice)| std::iter::repeat_n(choice, *weight));
        self.pick(&Vec::from_iter(tickets)).clone()
    }

    /// The dice of a part that is there by chance.
    pub fn maybe(&self, label: impl Hash, percent: usize) -> Option<Self> {
        Some(self.at(label)).filter(|dice| dice.chance(percent))
    }

    /// Some of the labels, each with its own dice.
    pub fn some<T: Hash + Copy>(&self, labels: impl IntoIterator<Item = T>, percent: usize) -> Vec<(T, Self)> {
        labels.into_iter().filter_map(|label| Some((label, self.maybe(label, percent)?))).collect()
    }
}
