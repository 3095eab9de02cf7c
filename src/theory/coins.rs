//! Sums of heads as real coins, where a coin that is turned twice shows its tail.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Component, Number};

/// Among runs, a stretch of up to this many heads is listed one by one.
const SHORT: u64 = 16;

/// For each of `heads`, whether a coin really shows it. Of equal ones that is the first, if their number is odd.
pub(crate) fn showing(heads: &[Component]) -> Vec<bool> {
    let (mut firsts, mut showing) = (HashMap::with_capacity(heads.len()), vec![false; heads.len()]);
    for (index, head) in heads.iter().enumerate() {
        showing[*firsts.entry(head).or_insert(index)] ^= true;
    }
    showing
}

/// The place before the first of some neighbouring heads in a row, and that of the last.
pub(crate) fn span(heads: &Component) -> [BigUint; 2] {
    let places = heads.numbers();
    [places[0].natural() - 1_u8, places[places.len() - 1].natural()]
}

/// The heads after the place `before`, up to `last`: one by one, or as a run if there are more than `most`.
pub(crate) fn stretch(before: &BigUint, last: &BigUint, most: u64) -> Vec<Component> {
    match (last - before).to_u64().filter(|&count| count <= most.max(1)) {
        Some(count) => (1..=count).map(|step| Component::heap(Number::from_natural(before + step))).collect(),
        None => vec![Component::run(Number::from_natural(before + 1_u8), Number::from_natural(last.clone()))],
    }
}

/// The values that come an odd number of times.
pub(crate) fn unpaired(values: impl IntoIterator<Item = BigUint>) -> BTreeSet<BigUint> {
    let mut odd = BTreeSet::new();
    for value in values {
        if !odd.remove(&value) {
            odd.insert(value);
        }
    }
    odd
}

/// The heads that are left when equal ones have cancelled.
pub(crate) fn cancelled(heads: Vec<Component>) -> Vec<Component> {
    if heads.iter().all(Component::is_plain) {
        let showing = showing(&heads);
        return heads.into_iter().zip(showing).filter_map(|(head, shows)| shows.then_some(head)).collect();
    }
    // The row changes between tails and heads wherever an odd number of spans start or end.
    let changes = Vec::from_iter(unpaired(heads.iter().flat_map(span)));
    changes.as_chunks().0.iter().flat_map(|[before, last]| stretch(before, last, SHORT)).collect()
}
