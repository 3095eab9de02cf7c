//! Products, complements, projections and mirror images (Rabin and Scott, 1959).

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::automaton::{Automaton, Numeration, Track, Workshop, restrictions};
use crate::theory::Result;

type Subset = SmallVec<[u32; 6]>;

impl Workshop {
    pub(super) fn and(&mut self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        self.product(left, right, false)
    }

    pub(super) fn or(&mut self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        let either = self.product(left, right, true)?;
        if left.tracks == right.tracks { Ok(either) } else { self.proper(either) }
    }

    pub(super) fn not(&mut self, automaton: &Automaton) -> Result<Automaton> {
        self.spend(automaton.next.len())?;
        self.proper(Automaton {
            accepts: automaton.accepts.iter().map(|accepts| !accepts).collect(),
            ..automaton.clone()
        })
    }

    /// Either side decides by giving `decisive`.
    fn product(&mut self, left: &Automaton, right: &Automaton, decisive: bool) -> Result<Automaton> {
        for (constant, other) in [(left, right), (right, left)] {
            if let [accepts] = constant.accepts[..] {
                return Ok(if accepts == decisive { constant } else { other }.clone());
            }
        }
        let tracks = self.union(left.tracks.iter().chain(&right.tracks).copied())?;
        let (of_left, of_right) = (restrictions(&tracks, &left.tracks), restrictions(&tracks, &right.tracks));
        let (left_sink, right_sink) = (left.sink(decisive), right.sink(decisive));
        let step = |state: &Option<(u32, u32)>, letter: usize| {
            let next = state.map(|(a, b)| (left.row(a)[of_left[letter]], right.row(b)[of_right[letter]]));
            next.filter(|&(a, b)| Some(a) != left_sink && Some(b) != right_sink)
        };
        let accepts = |state: &Option<(u32, u32)>| {
            let decides =
                |(a, b): (u32, u32)| [left.accepts[a as usize], right.accepts[b as usize]].contains(&decisive);
            state.is_none_or(decides) == decisive
        };
        self.explore(tracks, Some((0, 0)), step, accepts, |_| 0)
    }

    /// Keeps the words in which no Zeckendorf number has two 1s in a row.
    pub(super) fn proper(&mut self, automaton: Automaton) -> Result<Automaton> {
        if self.numeration != Numeration::Zeckendorf {
            return Ok(automaton);
        }
        let dead = automaton.sink(false);
        let step = |state: &Option<(u32, usize)>, letter: usize| {
            let (state, _) = state.filter(|(_, last)| last & letter == 0)?;
            Some(automaton.row(state)[letter]).filter(|&next| Some(next) != dead).map(|next| (next, letter))
        };
        let accepts = |state: &Option<(u32, usize)>| state.is_some_and(|(state, _)| automaton.accepts[state as usize]);
        self.explore(automaton.tracks.clone(), Some((0, 0)), step, accepts, |_| 0)
    }

    /// The automaton for "some number on `track` is accepted". That number may be longer than all the others.
    pub(super) fn project(&mut self, automaton: &Automaton, track: Track) -> Result<Automaton> {
        let Ok(place) = automaton.tracks.binary_search(&track) else { return Ok(automaton.clone()) };
        let mut tracks = automaton.tracks.clone();
        tracks.remove(place);
        let (one, count) = (1 << place, automaton.accepts.len());
        let (mut start, mut accepts) = (Subset::from_slice(&[0]), automaton.accepts.clone());
        if self.numeration == Numeration::LowFirst {
            let leads_on = |accepts: &[bool], state: usize| {
                !accepts[state] && [0, one].iter().any(|&letter| accepts[automaton.row(state as u32)[letter] as usize])
            };
            loop {
                self.spend(count)?;
                let more: Vec<usize> = (0..count).filter(|&state| leads_on(&accepts, state)).collect();
                if more.is_empty() {
                    break;
                }
                more.into_iter().for_each(|state| accepts[state] = true);
            }
        } else {
            let (mut seen, mut done) = (vec![false; count], 0);
            seen[0] = true;
            while let Some(&state) = start.get(done) {
                done += 1;
                let next = [0, one].map(|letter| automaton.row(state)[letter]);
                start.extend(next.into_iter().filter(|&next| !std::mem::replace(&mut seen[next as usize], true)));
            }
            start.sort_unstable();
        }

        let (dead, full) = (automaton.sink(false), automaton.sink(true));
        let step = |subset: &Subset, letter: usize| {
            let letter = (letter >> place) << (place + 1) | letter & (one - 1);
            let all =
                subset.iter().flat_map(|&state| [letter, letter | one].map(|letter| automaton.row(state)[letter]));
            let mut next: Subset = all.filter(|&next| Some(next) != dead).collect();
            if let Some(full) = full.filter(|full| next.contains(full)) {
                return Subset::from_slice(&[full]);
            }
            next.sort_unstable();
            next.dedup();
            next
        };
        let accepts = |subset: &Subset| subset.iter().any(|&state| accepts[state as usize]);
        self.explore(tracks, start, step, accepts, |subset| 4 + 4 * subset.len())
    }

    /// The automaton that reads the same numbers from their other end.
    pub(super) fn mirror(&mut self, automaton: &Automaton) -> Result<Automaton> {
        let step = |wins: &Vec<bool>, letter: usize| {
            (0..wins.len() as u32).map(|state| wins[automaton.row(state)[letter] as usize]).collect()
        };
        self.explore(automaton.tracks.clone(), automaton.accepts.clone(), step, |wins| wins[0], Vec::len)
    }

    /// Accepted numbers, one for each track, unless there are none. A lone number is the least.
    pub(super) fn example(&mut self, automaton: &Automaton) -> Result<Option<Vec<i128>>> {
        if automaton.is_empty() {
            return Ok(None);
        }
        let mirrored = if self.numeration == Numeration::LowFirst { Some(self.mirror(automaton)?) } else { None };
        let high_first = mirrored.as_ref().unwrap_or(automaton);
        let mut came_from = vec![None; high_first.accepts.len()];
        let (mut queue, mut state) = (VecDeque::new(), 0);
        while !high_first.accepts[state as usize] {
            for (letter, &next) in high_first.row(state).iter().enumerate() {
                if next != 0 && came_from[next as usize].is_none() {
                    came_from[next as usize] = Some((state, letter));
                    queue.push_back(next);
                }
            }
            let Some(next) = queue.pop_front() else { return Ok(None) };
            state = next;
        }
        let (mut numbers, mut worth, mut next_worth) = (vec![0; automaton.tracks.len()], 1_i128, 2);
        while let Some((earlier, letter)) = came_from[state as usize] {
            if worth > 1 << 100 {
                return Err(super::automaton::too_large());
            }
            numbers.iter_mut().zip(0..).for_each(|(number, bit)| *number += worth * (letter >> bit & 1) as i128);
            let after = if self.numeration == Numeration::Zeckendorf { worth + next_worth } else { 2 * next_worth };
            (worth, next_worth, state) = (next_worth, after, earlier);
        }
        Ok(Some(numbers))
    }
}
