//! What the steps and the reducers compute. `None` means that it is undefined or overflows.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{Reducer, Step};

pub(crate) type List = SmallVec<[i128; 12]>;

pub(super) fn run_lengths<T: PartialEq>(items: &[T]) -> List {
    items.chunk_by(|a, b| a == b).map(|run| run.len() as i128).collect()
}

/// The digits of `number`, the highest first. Those of Zeckendorf stand for 1, 2, 3, 5, 8 and so on.
pub(crate) fn digits(mut number: u64, base: u64, is_zeckendorf: bool) -> SmallVec<[u64; 32]> {
    let after = |&(weight, next): &(u64, u64)| match is_zeckendorf {
        true => (weight < next).then_some((next, weight.saturating_add(next))),
        false => Some((weight.checked_mul(base)?, 0)),
    };
    let weights = std::iter::successors(Some((1, 2)), after).map(|pair| pair.0);
    let mut digits: SmallVec<[u64; 32]> = weights.take_while(|&weight| weight <= number.max(1)).collect();
    digits.reverse();
    for weight in &mut digits {
        (*weight, number) = (number / *weight, number % *weight);
    }
    digits
}

/// The pairs of an element and its key, by ascending keys.
fn by_keys(list: &[i128], keys: &[i128]) -> Vec<(i128, i128)> {
    let mut pairs = Vec::from_iter(list.iter().copied().zip(keys.iter().copied()));
    pairs.sort_by_key(|pair| pair.1);
    pairs
}

/// A step that takes no function. A number among its arguments is a `second` list of one.
pub(super) fn step(step: Step, mut list: List, second: &[i128]) -> Option<List> {
    let count = second.first().map_or(0, |&count| count.clamp(0, list.len() as i128) as usize);
    match step {
        Step::Sorted => list.sort_unstable(),
        Step::Reversed => list.reverse(),
        Step::ButLast => list.truncate(list.len().saturating_sub(1)),
        Step::Alternate => list = list.into_iter().step_by(2).collect(),
        Step::Rest => list = list.into_iter().skip(1).collect(),
        Step::Differences => (1..list.len()).rev().for_each(|place| list[place] -= list[place - 1]),
        Step::Gaps => list = list.windows(2).map(|pair| pair[1] - pair[0]).collect(),
        Step::Distinct => {
            list.sort_unstable();
            list.dedup();
        }
        Step::NonZero => list.retain(|x| *x != 0),
        Step::Places => list = (0..).zip(list).filter(|&(_, x)| x != 0).map(|(place, _)| place).collect(),
        Step::Counts => {
            list.sort_unstable();
            list = run_lengths(&list);
        }
        Step::Runs => list = run_lengths(&list),
        Step::Stretches => {
            list = list.split(|&x| x == 0).map(|stretch| stretch.len() as i128).filter(|&length| length > 0).collect();
        }
        Step::Merged => list.dedup(),
        Step::Scan(operator) => {
            for place in 1..list.len() {
                list[place] = operator.apply(list[place - 1], list[place])?;
            }
        }
        Step::Indices => list = (0..list.len() as i128).collect(),
        Step::Take => list.truncate(count),
        Step::Drop => list = List::from_slice(&list[count..]),
        Step::Every if *second.first()? > 0 => list = list.into_iter().step_by(count.max(1)).collect(),
        Step::SortedBy => list = by_keys(&list, second).into_iter().map(|pair| pair.0).collect(),
        Step::Joined => list.extend_from_slice(second),
        Step::Depths => {
            for vertex in 1..list.len() {
                list[vertex] = list[..vertex].get(usize::try_from(list[vertex]).ok()?)? + 1;
            }
        }
        _ => return None,
    }
    Some(list)
}

/// A step whose function looks at lists.
pub(super) fn by_groups(
    step: Step,
    mut list: List,
    second: &[i128],
    function: &mut dyn FnMut(List) -> Option<i128>,
) -> Option<List> {
    let mut results = List::new();
    match step {
        Step::DigitColumns => {
            let base = u64::try_from(*second.first()?).ok().filter(|&base| base > 1)?;
            let mut rests = list.iter().map(|&x| x.try_into().ok()).collect::<Option<SmallVec<[u64; 12]>>>()?;
            while rests.iter().any(|&x| x > 0) {
                results.push(function(rests.iter().map(|x| i128::from(x % base)).collect())?);
                rests.iter_mut().for_each(|x| *x /= base);
            }
        }
        Step::Grouped => {
            for group in by_keys(&list, second).chunk_by(|a, b| a.1 == b.1) {
                results.push(function(group.iter().map(|pair| pair.0).collect())?);
            }
        }
        _ => {
            let mut below = vec![List::new(); list.len()];
            while let Some((parent, group)) = list.pop().zip(below.pop()) {
                let result = function(group)?;
                results.push(result);
                below.get_mut(usize::try_from(parent).ok()?).into_iter().for_each(|siblings| siblings.push(result));
            }
            results.reverse();
        }
    }
    Some(results)
}

/// The vertices in the order of a breadth-first search, and the place in it of the parent of each.
pub(super) fn breadth_first(tails: &[i128], heads: &[i128], root: i128) -> (List, List) {
    let mut near = HashMap::<i128, SmallVec<[i128; 3]>>::default();
    for (&u, &v) in tails.iter().zip(heads) {
        near.entry(u).or_default().push(v);
        near.entry(v).or_default().push(u);
    }
    let (mut order, mut parents) = (List::from_slice(&[root]), List::from_slice(&[0]));
    let (mut seen, mut place) = (HashSet::from_iter([root]), 0);
    while place < order.len() {
        order.extend(near.remove(&order[place]).unwrap_or_default().into_iter().filter(|&v| seen.insert(v)));
        parents.resize(order.len(), place as i128);
        place += 1;
    }
    (order, parents)
}

/// By halves, in n log² n steps.
fn inversions(list: &[i128]) -> usize {
    if list.len() <= 16 {
        return (0..list.len()).map(|place| list[..place].iter().filter(|&&x| x > list[place]).count()).sum();
    }
    let (left, right) = list.split_at(list.len() / 2);
    let mut ascending = left.to_vec();
    ascending.sort_unstable();
    let across: usize = right.iter().map(|x| left.len() - ascending.partition_point(|y| y <= x)).sum();
    inversions(left) + inversions(right) + across
}

/// A number among the arguments of `reducer` is a `second` list of one.
pub(crate) fn reduce(reducer: Reducer, list: &[i128], second: &[i128]) -> Option<i128> {
    let Some((&first, rest)) = list.split_first() else { return Some(0) };
    let count = match reducer {
        Reducer::Fold(operator) => return rest.iter().try_fold(first, |total, &x| operator.apply(total, x)),
        Reducer::First => return Some(first),
        Reducer::Last => return list.last().copied(),
        Reducer::AlternatingSum => return list.iter().rev().try_fold(0, |later, x| x.checked_sub(later)),
        Reducer::At => {
            return Some(usize::try_from(*second.first()?).ok().and_then(|at| list.get(at)).map_or(0, |&x| x));
        }
        Reducer::Length => list.len(),
        Reducer::Leading => list.iter().take_while(|&&x| x != 0).count(),
        Reducer::CountOfFirst => list.iter().filter(|&&x| x == first).count(),
        Reducer::PlaceOfMin => (0..list.len()).min_by_key(|&place| list[place])?,
        Reducer::UnbalancedColumns => {
            let modulus = usize::try_from(*second.first()?).ok().filter(|&modulus| modulus > 0)?;
            let columns = i128::BITS - list.iter().fold(0, |all, x| all | x).leading_zeros();
            (0..columns).filter(|column| list.iter().filter(|&&x| x >> column & 1 == 1).count() % modulus != 0).count()
        }
        Reducer::Mex => {
            let mut ascending = List::from_slice(list);
            ascending.sort_unstable();
            ascending.iter().fold(0, |missing, &x| missing + usize::from(x == missing as i128))
        }
        Reducer::Occurrences => list.windows(second.len().max(1)).filter(|window| *window == second).count(),
        Reducer::Inversions => inversions(list),
    };
    Some(count as i128)
}
