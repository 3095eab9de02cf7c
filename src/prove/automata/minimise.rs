//! Merges the states that accept the same words (Moore, 1956). Each round is linear, and there are as many rounds as
//! the longest word that it takes to tell two states apart.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::automaton::{Automaton, Workshop};
use crate::theory::Result;

impl Workshop {
    /// Every state must be reachable.
    pub(super) fn minimise(&mut self, automaton: &Automaton) -> Result<Automaton> {
        let (count, width) = (automaton.accepts.len(), automaton.letters() + 1);
        let mut classes: Vec<u32> =
            automaton.accepts.iter().map(|&accepts| (accepts != automaton.accepts[0]).into()).collect();
        let mut known = 1 + usize::from(classes.contains(&1));
        // For each class, its old class and those of its successors.
        let (mut signatures, mut table) = (Vec::<u32>::new(), HashTable::<u32>::new());
        loop {
            self.spend(count * (width + 8))?;
            signatures.clear();
            table.clear();
            let mut refined = Vec::with_capacity(count);
            for state in 0..count {
                let start = signatures.len();
                signatures.push(classes[state]);
                signatures.extend(automaton.row(state as u32).iter().map(|&next| classes[next as usize]));
                let of = |class: u32| &signatures[class as usize * width..][..width];
                let (own, new) = (&signatures[start..], (start / width) as u32);
                let hash = |signature: &[u32]| FixedState::default().hash_one(signature);
                let class =
                    *table.entry(hash(own), |&class| of(class) == own, |&class| hash(of(class))).or_insert(new).get();
                if class != new {
                    signatures.truncate(start);
                }
                refined.push(class);
            }
            classes = refined;
            if std::mem::replace(&mut known, table.len()) == table.len() {
                break;
            }
        }

        // Classes are numbered in the order of their first states.
        let mut minimal = Automaton { tracks: automaton.tracks.clone(), next: Vec::new(), accepts: Vec::new() };
        for (state, &class) in classes.iter().enumerate() {
            if class as usize == minimal.accepts.len() {
                minimal.accepts.push(automaton.accepts[state]);
                minimal.next.extend(automaton.row(state as u32).iter().map(|&next| classes[next as usize]));
            }
        }
        Ok(if minimal.accepts.len() == 1 { Automaton::constant(minimal.accepts[0]) } else { minimal })
    }
}
