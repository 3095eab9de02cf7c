//! Whether a coin is named more than once. Its heads then cancel, so that not every component can move.

use hashbrown::HashMap;

use crate::theory::{Component, Position};

#[derive(Debug)]
pub(super) struct Twins {
    /// How often each head is there. Other games need no count.
    counts: Option<HashMap<Component, usize>>,
    heads: usize,
}

impl Twins {
    pub(super) fn new(position: &Position) -> Self {
        let mut twins = Self { counts: position.has_coins.then(HashMap::new), heads: 0 };
        position.components.iter().for_each(|head| twins.insert(head));
        twins
    }

    pub(super) fn exist(&self) -> bool {
        self.counts.as_ref().is_some_and(|counts| counts.len() < self.heads)
    }

    pub(super) fn insert(&mut self, head: &Component) {
        let Some(counts) = &mut self.counts else { return };
        *counts.entry(head.clone()).or_default() += 1;
        self.heads += 1;
    }

    pub(super) fn remove(&mut self, head: &Component) {
        let Some(counts) = &mut self.counts else { return };
        if let Some(count @ 2..) = counts.remove(head) {
            counts.insert(head.clone(), count - 1);
        }
        self.heads -= 1;
    }
}
