//! Which places may hold the same container, at one point of a function.

use std::collections::BTreeSet;

use super::walk::Root;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Named(Root),
    /// The value of the present statement, or the result of the function.
    Value,
    /// The result of a call, by its address.
    Scratch(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Item,
    Field(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Location(pub(super) Owner, pub(super) Vec<Step>);

impl Location {
    pub(super) fn whole(owner: Owner) -> Self {
        Self(owner, Vec::new())
    }

    pub(super) fn then(&self, steps: &[Step]) -> Self {
        /// Deeper than any type, so that only paths which the analysis has imagined are cut.
        const LONGEST: usize = 8;
        Self(self.0, self.1.iter().chain(steps).copied().take(LONGEST).collect())
    }

    /// The steps from here down to `inner`, if it may lie here.
    pub(super) fn down_to<'l>(&self, inner: &'l Self) -> Option<&'l [Step]> {
        let agree = |(one, other): (&Step, &Step)| one == other || *one == Step::Item || *other == Step::Item;
        inner.1.get(self.1.len()..).filter(|_| self.0 == inner.0 && self.1.iter().zip(&inner.1).all(agree))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sharing {
    /// Each pair is here both ways round.
    pub(super) pairs: BTreeSet<(Location, Location)>,
    pub(super) stale: BTreeSet<Owner>,
}

impl Sharing {
    pub(super) fn pair(&mut self, one: Location, other: Location) {
        if one != other || one.1.contains(&Step::Item) {
            self.pairs.insert((other.clone(), one.clone()));
            self.pairs.insert((one, other));
        }
    }

    /// Notes that `to` now holds what `from` does.
    pub(super) fn link(&mut self, to: &Location, from: &Location) {
        let mut new = vec![(to.clone(), from.clone())];
        for (one, other) in &self.pairs {
            if let Some(steps) = from.down_to(one) {
                new.push((to.then(steps), other.clone()));
                new.extend(from.down_to(other).map(|others| (to.then(steps), to.then(others))));
            } else if let Some(steps) = one.down_to(from) {
                new.push((to.clone(), other.then(steps)));
            }
        }
        new.into_iter().for_each(|(one, other)| self.pair(one, other));
    }

    /// Notes that `owner` was taken out of `items`, unless those may hold a container twice.
    pub(super) fn separate(&mut self, owner: Owner, items: &Location) {
        let is_item = |location: &Location| items.down_to(location).is_some();
        if !self.pairs.iter().any(|(one, other)| is_item(one) && is_item(other)) {
            self.pairs.retain(|(one, other)| !(one.0 == owner && is_item(other) || other.0 == owner && is_item(one)));
        }
    }

    pub(super) fn forget(&mut self, owner: Owner) {
        self.pairs.retain(|(one, other)| one.0 != owner && other.0 != owner);
        self.stale.remove(&owner);
    }
}

pub(super) fn merge(into: &mut Option<Sharing>, other: Option<Sharing>) {
    if let Some(other) = other {
        let into = into.get_or_insert_default();
        into.pairs.extend(other.pairs);
        into.stale.extend(other.stale);
    }
}
