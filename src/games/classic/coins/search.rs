//! Misère play of coins with no theorem: a table of the values of all ways that the coins can lie.
//!
//! A way is a binary number with a digit for each coin. Every move lowers it, so the table fills from 0 upwards, in
//! O(2^n m) time for n coins and m moves.

use std::collections::BTreeSet;

use crate::engine::ruleset::{Moves, all_moves};
use crate::theory::{Budget, Component, Error, ErrorKind, Finding, Move, Result, Stop, until_stopped};

const MOST_COINS: usize = 30;

#[derive(Default)]
pub(super) struct CoinTable {
    /// The coins that can be the last of a move, in ascending order. The others never matter.
    coins: Vec<Component>,
    /// The digits that each move of each coin turns.
    turns: Vec<Vec<usize>>,
    values: Vec<u16>,
}

fn can_move(game: &impl Moves, coin: &Component, budget: &Budget) -> Result<bool> {
    let mut found = false;
    until_stopped(game.moves(coin, budget, &mut |_| {
        found = true;
        Err(Stop::ENOUGH)
    }))?;
    Ok(found)
}

/// The coins that matter in play from `heads`.
fn within_reach(game: &impl Moves, heads: &[Component], budget: &Budget) -> Result<Vec<Component>> {
    let (mut coins, mut waiting) = (BTreeSet::new(), Vec::new());
    let mut reach = |coin: &Component, waiting: &mut Vec<Component>| {
        if can_move(game, coin, budget)? && coins.insert(coin.clone()) {
            waiting.push(coin.clone());
        }
        let message =
            format_args!("misère play of this game is searched, for up to {MOST_COINS} coins that can be in play");
        if coins.len() > MOST_COINS { Err(Error::new(ErrorKind::Undecided, message.to_string())) } else { Ok(()) }
    };
    heads.iter().try_for_each(|head| reach(head, &mut waiting))?;
    while let Some(coin) = waiting.pop() {
        // These games keep no state, so the sink may call back into them.
        until_stopped(
            game.moves(&coin, budget, &mut |to| Ok(to.iter().try_for_each(|coin| reach(coin, &mut waiting))?)),
        )?;
    }
    Ok(coins.into_iter().collect())
}

impl CoinTable {
    fn digits(&self, heads: &[Component]) -> usize {
        heads.iter().filter_map(|head| self.coins.binary_search(head).ok()).fold(0, |digits, place| digits ^ 1 << place)
    }

    pub(super) fn solve(
        &mut self,
        game: &impl Moves,
        heads: &[Component],
        limit: usize,
        budget: &Budget,
    ) -> Result<Finding> {
        let coins = within_reach(game, heads, budget)?;
        let is_known = coins.iter().all(|coin| self.coins.contains(coin)) && self.digits(heads) < self.values.len();
        if !is_known && coins != self.coins {
            let mut fresh = Self { coins, turns: Vec::new(), values: vec![1] };
            for (place, coin) in fresh.coins.iter().enumerate() {
                let turns = all_moves(game, coin, budget)?.iter().map(|to| fresh.digits(to) | 1 << place).collect();
                fresh.turns.push(turns);
            }
            *self = fresh;
        }
        let start = self.digits(heads);
        self.fill(start, budget)?;
        let mut finding = Finding::of_value(u64::from(self.values[start]).into());
        for (index, head) in heads.iter().enumerate() {
            let left = start ^ self.digits(std::slice::from_ref(head));
            let moves = all_moves(game, head, budget)?;
            let winning = moves.iter().filter(|to| self.values[left ^ self.digits(to)] == 0);
            finding.moves.extend(winning.map(|to| Move::new(index, to)));
        }
        finding.moves.truncate(limit);
        Ok(finding)
    }

    fn fill(&mut self, last: usize, budget: &Budget) -> Result<()> {
        budget.fit(2 * (last as u64 + 1), format_args!("the misère table of {} coins", self.coins.len()))?;
        self.values.reserve_exact((last + 1).saturating_sub(self.values.len()));
        let all_turns = self.turns.iter().map(Vec::len).sum::<usize>();
        // Each value is marked with the last way that had a move to it.
        let (mut marks, mut meter) = (vec![0; all_turns + 3], budget.meter());
        for way in self.values.len()..=last {
            meter
                .spend(all_turns as u64)
                .map_err(|error| error.after(format_args!("{way} of {last} positions were solved")))?;
            for (_, turns) in self.turns.iter().enumerate().filter(|(place, _)| way >> place & 1 == 1) {
                turns.iter().for_each(|turn| marks[usize::from(self.values[way ^ turn])] = way);
            }
            // With no head there is no move, which wins.
            let mex = if way == 0 { 1 } else { marks.iter().take_while(|&&mark| mark == way).count() };
            self.values.push(mex as u16);
        }
        Ok(())
    }
}
