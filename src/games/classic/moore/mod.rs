//! Moore's Nim: take any numbers from at least one and at most K piles.

mod choices;
mod theorem;

use std::cmp::Reverse;

use num_bigint::BigUint;
use smallvec::SmallVec;

use self::choices::Choices;
use self::theorem::Columns;
use super::{MOST_EXPLAINED, component, describe_takes};
use crate::engine::Search;
use crate::engine::explain::{brief, columns};
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Question, Tally, Theory, Wording};
use crate::games::outcomes::{self, OutcomeTheorem};
use crate::theory::{
    Arity, Budget, Component, Convention, Error, ErrorKind, Finding, Flow, Game, Nimber, Number, Result, Sink, Verdict,
};

pub(crate) struct Moore {
    /// The most piles that one move changes.
    most: usize,
    search: Search<Sorted>,
}

/// The same game on the piles that are not empty, the largest first.
struct Sorted {
    most: usize,
}

type Piles = SmallVec<[u32; 4]>;

fn sorted(piles: impl Iterator<Item = u32>) -> Piles {
    let mut piles: Piles = piles.filter(|&pile| pile > 0).collect();
    piles.sort_unstable_by_key(|&pile| Reverse(pile));
    piles
}

impl Game for Sorted {
    type State = Piles;

    /// Counts down like an odometer. Equal piles stay in order, which leaves out the moves that only swap them.
    fn moves(&self, from: &Piles, sink: &mut impl Sink<Piles>) -> Flow {
        let (mut to, mut changed) = (from.clone(), 0);
        'odometer: loop {
            for index in (0..from.len()).rev() {
                let is_whole = to[index] == from[index];
                let floor = if index > 0 && from[index - 1] == from[index] { to[index - 1] } else { 0 };
                if to[index] > floor && (!is_whole || changed < self.most) {
                    to[index] -= 1;
                    changed += usize::from(is_whole);
                    sink.push(sorted(to.iter().copied()))?;
                    continue 'odometer;
                }
                to[index] = from[index];
                changed -= usize::from(!is_whole);
            }
            return Ok(());
        }
    }

    fn value(&self, piles: &Piles) -> Option<Nimber> {
        (piles.len() <= self.most).then(|| Nimber::new(piles.iter().copied().map(u64::from).sum()))
    }
}

fn saturated(pile: &Number) -> u64 {
    pile.to_u64().unwrap_or(u64::MAX)
}

impl Moore {
    /// The game whose K is `parameter`.
    pub(crate) fn parse(parameter: &str) -> Result<Self> {
        let most: Number = parameter.parse().map_err(|error: Error| error.at("the K of moore:K"))?;
        if most.is_zero() {
            return Err(Error::input("the K of moore:K must be at least 1"));
        }
        // No position has so many piles that a larger K would differ.
        let most = saturated(&most).min(isize::MAX as u64 / 2) as usize;
        Ok(Self { most, search: Search::new(Sorted { most }) })
    }

    /// With one pile a move it is Nim, and if every pile may change it is one big pile.
    fn value_by_formula(&self, piles: &[Number]) -> Option<Number> {
        if self.most == 1 {
            return Some(piles.iter().fold(Number::ZERO, |total, pile| &total ^ pile));
        }
        let is_one_pile = piles.iter().filter(|pile| !pile.is_zero()).count() <= self.most;
        is_one_pile.then(|| Number::from_natural(piles.iter().map(Number::natural).sum()))
    }

    /// Emits the moves that take `total` stones. `beyond` has the stones in the piles after each one.
    fn moves_taking(
        &self,
        from: &Component,
        total: u64,
        beyond: &[u64],
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow {
        let (piles, mut choices, mut meter) = (from.numbers(), Choices::default(), budget.meter());
        loop {
            meter.spend(16 + piles.len() as u64)?;
            let (mut to, mut left, mut allowed) = (piles.to_vec(), total, self.most);
            for (pile, &beyond) in to.iter_mut().zip(beyond) {
                let (least, most) = (left.saturating_sub(beyond), left.min(saturated(pile)));
                if allowed == 0 || least > most {
                    break;
                }
                // The earlier piles give first, and the last pile allowed gives all or nothing.
                let take = match allowed {
                    1 if most < left => 0,
                    1 => left * (1 - choices.between(0, u64::from(least == 0 && left > 0))),
                    _ => most - choices.between(0, most - least),
                };
                *pile = pile.checked_sub(&take.into()).unwrap_or_default();
                (left, allowed) = (left - take, allowed - usize::from(take > 0));
            }
            if left == 0 {
                sink(&[Component::new(to)])?;
            }
            if !choices.advance() {
                return Ok(());
            }
        }
    }

    fn column_table(&self, piles: &Component) -> String {
        const WIDEST: usize = 24;
        let counts = theorem::column_counts(piles.numbers());
        let modulus = self.most as u64 + 1;
        // Of long numbers, show the columns from the first that decides anything.
        let end = counts.iter().rposition(|count| count % modulus != 0).map_or(0, |top| top + 1);
        let end = end.max(WIDEST).min(counts.len());
        let row = |label: String, cell: &dyn Fn(usize) -> u64| {
            let cells = (end.saturating_sub(WIDEST)..end).rev().map(|place| cell(place).to_string());
            let (before, after) = ((end < counts.len()).then_some("..."), (end > WIDEST).then_some("..."));
            [label].into_iter().chain(before.map(String::from)).chain(cells).chain(after.map(String::from)).collect()
        };
        let shown = piles.numbers().iter().take(MOST_EXPLAINED);
        let mut rows: Vec<Vec<String>> =
            shown.map(|pile| row(brief(pile), &|place| pile.bit(place as u64).into())).collect();
        if piles.numbers().len() > MOST_EXPLAINED {
            rows.push(vec![format!("{} more", piles.numbers().len() - MOST_EXPLAINED)]);
        }
        rows.push(row("1s".to_owned(), &|place| counts[place]));
        rows.push(row(format!("mod {modulus}"), &|place| counts[place] % modulus));
        columns(&rows, |_| false)
    }
}

impl OutcomeTheorem for Moore {
    const COVERS_MISERE: bool = true;

    fn wins(&mut self, piles: &Component, convention: Convention, _: &Budget) -> Result<bool> {
        Ok(theorem::wins(&theorem::column_counts(piles.numbers()), self.most, convention))
    }

    fn winning_moves(
        &mut self,
        from: &Component,
        convention: Convention,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Component>> {
        let mut moves = theorem::winning_moves(from, self.most, convention, limit, budget)?;
        moves.sort_by_cached_key(|to| (Reverse(to.iter().sum::<BigUint>()), to.clone()));
        Ok(moves.into_iter().map(component).collect())
    }

    fn has_cheap_value(&self, piles: &Component, convention: Convention) -> bool {
        let states = piles.numbers().iter().map(|pile| saturated(pile).saturating_add(1)).fold(1, u64::saturating_mul);
        match convention {
            Convention::Normal => states <= 4096 || self.value_by_formula(piles.numbers()).is_some(),
            Convention::Misere => states <= 256,
        }
    }
}

impl Moves for Moore {
    fn facts(&self) -> Facts {
        Facts { noun: "group", prefers_outcomes: true, ..Facts::of_arity(Arity::Any) }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let mut sizes: Vec<u64> = from.numbers().iter().map(saturated).collect();
        let mut beyond = vec![0_u64; sizes.len()];
        for index in (1..sizes.len()).rev() {
            beyond[index - 1] = beyond[index].saturating_add(sizes[index]);
        }
        sizes.sort_unstable();
        let largest_take = sizes.into_iter().rev().take(self.most).fold(0, u64::saturating_add);
        (1..=largest_take).try_for_each(|total| {
            budget.check()?;
            self.moves_taking(from, total, &beyond, budget, sink)
        })
    }
}

impl Theory for Moore {
    fn value(&mut self, piles: &Component, budget: &Budget) -> Result<Option<Number>> {
        if let Some(value) = self.value_by_formula(piles.numbers()) {
            return Ok(Some(value));
        }
        if !self.wins(piles, Convention::Normal, budget)? {
            return Ok(Some(Number::ZERO));
        }
        let hint = "the formula gives only the outcome of one group of piles; sums and tables need computed values";
        let small: Option<Piles> = piles.numbers().iter().map(|pile| saturated(pile).try_into().ok()).collect();
        let too_large =
            || Error::new(ErrorKind::Undecided, "values of Moore's Nim are computed for piles below 2^32 only");
        let value = small.ok_or_else(too_large).and_then(|piles| self.search.value(&sorted(piles.into_iter()), budget));
        Ok(value.map_err(|error| error.with_hint(hint))?.map(Number::from))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let piles = from.numbers();
        if self.most == 1 {
            let change = &self.value_by_formula(piles).unwrap_or_default() ^ target;
            let takes = piles
                .iter()
                .enumerate()
                .filter_map(|(index, pile)| Some((pile.checked_sub(&(pile ^ &change))?, index)));
            let mut takes: Vec<_> = takes.filter(|(take, _)| !take.is_zero()).collect();
            takes.sort_unstable();
            return takes.into_iter().try_for_each(|(_, index)| {
                let mut to = piles.to_vec();
                to[index] ^= &change;
                sink(&[Component::new(to)])
            });
        }
        if let Some(stones) = self.value_by_formula(piles) {
            return match stones.checked_sub(target).filter(|take| !take.is_zero()) {
                Some(take) => theorem::spread(piles, &take.natural(), budget, &mut |to| sink(&[component(to)])),
                None => Ok(()),
            };
        }
        // The search cannot run while `moves` borrows the game.
        for parts in crate::engine::ruleset::all_moves(self, from, budget)? {
            if self.value(&parts[0], budget)?.as_ref() == Some(target) {
                sink(&parts)?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        outcomes::decide(self, position, question, budget)
    }

    fn tally(&self, convention: Convention) -> Option<Box<dyn Tally>> {
        Some(Box::new(Columns::new(self.most, convention)))
    }
}

impl Wording for Moore {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        let modulus = self.most + 1;
        let mut theorem = format!(
            "Moore's theorem: write the piles in binary and count the 1s in each column. The player to move loses \
             exactly when every count is a multiple of {modulus}."
        );
        if convention == Convention::Misere {
            if position.len() != 1 {
                return Ok(Vec::new());
            }
            theorem +=
                &format!(" Under misère play, once no pile exceeds 1, the count must be 1 mod {modulus} instead.");
        }
        let mut paragraphs = vec![theorem];
        paragraphs.extend(position.iter().take(MOST_EXPLAINED).map(|piles| self.column_table(piles)));
        if let ([_], [played, ..]) = (position, verdict.moves()) {
            let tables = played.to().iter().map(|piles| self.column_table(piles));
            paragraphs
                .extend(tables.map(|table| format!("The winning move leaves the opponent such counts.\n{table}")));
        }
        paragraphs.extend(outcomes::remark(position, verdict));
        Ok(paragraphs)
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        describe_takes(from, to)
    }
}
