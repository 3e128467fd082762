//! Which elements of an old and a new sequence are shown as one.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Positions in the old and in the new sequence.
pub(super) type Partners = (Option<usize>, Option<usize>);

/// Past this many pairs of equal elements, long and repetitive sequences are shown as replaced in the middle.
const MAX_MATCHES: usize = 20_000_000;

pub(super) fn by_position(old: usize, new: usize) -> Vec<Partners> {
    (0..old.max(new)).map(|at| ((at < old).then_some(at), (at < new).then_some(at))).collect()
}

/// The old elements, and then the new ones that equal none of them. `None` equals nothing. An old element hides all the
/// new ones that equal it, but for the last.
pub(super) fn by_value<T: Hash + Eq>(old: &[Option<T>], new: &[Option<T>]) -> Vec<Partners> {
    let mut free = positions(new);
    let mut is_taken = vec![false; new.len()];
    let mut partners = Vec::new();
    for (at, element) in old.iter().enumerate() {
        let equal = element.as_ref().and_then(|_| free.remove(element)).unwrap_or_default();
        equal.iter().for_each(|&partner| is_taken[partner] = true);
        partners.push((Some(at), equal.back().copied()));
    }
    partners.extend((0..new.len()).filter(|&at| !is_taken[at]).map(|at| (None, Some(at))));
    partners
}

/// Sequences of one length are compared by position, unless every old element is still there.
pub(super) fn as_list<T: Hash + Eq>(old: &[T], new: &[T], is_editable: &dyn Fn(usize, usize) -> bool) -> Vec<Partners> {
    let places = positions(new);
    match old.len() == new.len() && !old.iter().all(|element| places.contains_key(element)) {
        true => by_position(old.len(), new.len()),
        false => by_order(old, new, is_editable),
    }
}

/// Keeps a longest common subsequence. Between its elements, an old one that `is_editable` pairs with the next new one.
fn by_order<T: Hash + Eq>(old: &[T], new: &[T], is_editable: &dyn Fn(usize, usize) -> bool) -> Vec<Partners> {
    let (mut left, mut right) = (0, 0);
    let mut partners = Vec::new();
    for anchor in common_subsequence(old, new).into_iter().map(Some).chain([None]) {
        let run = |elements: &[T]| elements.iter().take_while(|element| Some(*element) != anchor).count();
        let (left_end, right_end) = (left + run(&old[left..]), right + run(&new[right..]));
        for removed in left..left_end {
            let is_paired = right < right_end && is_editable(removed, right);
            partners.push((Some(removed), is_paired.then_some(right)));
            right += usize::from(is_paired);
        }
        partners.extend((right..right_end).map(|added| (None, Some(added))));
        partners.extend(anchor.map(|_| (Some(left_end), Some(right_end))));
        (left, right) = (left_end + 1, right_end + 1);
    }
    partners
}

fn common_subsequence<'a, T: Hash + Eq>(old: &'a [T], new: &[T]) -> Vec<&'a T> {
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let head = old[..old_end].iter().zip(&new[..new_end]).take_while(|(a, b)| a == b).count();
    let middle = hunt_szymanski(&old[head..old_end], &new[head..new_end]);
    old[..head].iter().chain(middle).chain(&old[old_end..]).collect()
}

/// Takes time by the number of equal pairs, not by the product of the lengths. Of several answers it gives Terraform's.
fn hunt_szymanski<'a, T: Hash + Eq>(old: &'a [T], new: &[T]) -> Vec<&'a T> {
    let places = positions(new);
    if old.iter().filter_map(|element| places.get(element)).map(VecDeque::len).fold(0, usize::saturating_add)
        > MAX_MATCHES
    {
        return Vec::new();
    }
    // `ends[k]` has the pairs at which a subsequence of k + 1 elements ends ever earlier in `new`, in the order of `old`.
    let mut ends: Vec<Vec<(usize, usize)>> = Vec::new();
    for (left, element) in old.iter().enumerate() {
        for &right in places.get(element).into_iter().flatten().rev() {
            let length = ends.partition_point(|pairs| pairs.last().is_some_and(|last| last.1 < right));
            match ends.get_mut(length) {
                Some(pairs) if pairs.last().is_some_and(|last| last.1 == right) => {}
                Some(pairs) => pairs.push((left, right)),
                None => ends.push(vec![(left, right)]),
            }
        }
    }
    let (mut left, mut right) = (old.len(), new.len());
    let mut common = Vec::new();
    while let Some(pairs) = ends.last() {
        let earliest_end = pairs[..pairs.partition_point(|pair| pair.0 < left)].last().map_or(0, |pair| pair.1);
        if old[left - 1] == new[right - 1] {
            (left, right) = (left - 1, right - 1);
            common.push(&old[left]);
            ends.pop();
        } else if earliest_end < right - 1 {
            right -= 1;
        } else {
            left -= 1;
        }
    }
    common.reverse();
    common
}

fn positions<T: Hash + Eq>(elements: &[T]) -> FxHashMap<&T, VecDeque<usize>> {
    let mut positions = FxHashMap::<_, VecDeque<_>>::default();
    for (at, element) in elements.iter().enumerate() {
        positions.entry(element).or_default().push_back(at);
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn longest_length(old: &[u8], new: &[u8]) -> usize {
        match (old.split_first(), new.split_first()) {
            (Some((a, old)), Some((b, new))) if a == b => 1 + longest_length(old, new),
            (Some((_, rest_old)), Some((_, rest_new))) => {
                longest_length(rest_old, new).max(longest_length(old, rest_new))
            }
            _ => 0,
        }
    }

    #[test]
    fn every_pair_of_short_sequences_keeps_as_much_as_can_be_kept() {
        let digits = |number: u32| Vec::from_iter((0..number.ilog(3)).map(|at| (number / 3_u32.pow(at) % 3) as u8));
        for (old, new) in (1..243).flat_map(|a| (1..243).map(move |b| (digits(a), digits(b)))) {
            let partners = by_order(&old, &new, &|_, _| false);
            let kept = Vec::from_iter(partners.iter().filter_map(|(left, right)| left.zip(*right)));
            assert!(kept.iter().all(|&(left, right)| old[left] == new[right]));
            assert_eq!(kept.len(), longest_length(&old, &new));
            assert_eq!(partners.len(), old.len() + new.len() - kept.len());
        }
    }
}
