//! Builds positions, and steers them to be lost or won.
//!
//! A random position is nearly always won, so losing ones are made on purpose. Theory only proposes a change: the
//! judge's own scorer says whether it worked, so the same steps serve every game.

use hashbrown::HashMap;

use super::Limits;
use super::random::{Pattern, Random};
use crate::engine::heaps::HeapFormula;
use crate::engine::sum::collect_moves;
use crate::judge::scorer::{ByFormula, BySolver, Scorer};
use crate::solver::Solver;
use crate::theory::{Arity, Component, Error, Evidence, Number, Outcome, Result, Setting};

/// Up to this many numbers, a position may be solved afresh for each attempt.
const SHORT: usize = 64;

/// After this many searches for a move, a component that had the wanted value before is used again.
const FRESH_SEARCHES: u64 = 1000;
const MOST_EXAMPLES: usize = 1 << 16;

type NimScorer = ByFormula<fn(u64) -> u64>;

pub(super) struct Builder<'a> {
    scorer: BySolver<'a>,
    pub(super) random: Random,
    min: u64,
    max: u64,
    /// The most numbers in a position.
    most: u64,
    /// Whether outcomes can be computed at these sizes.
    steers: bool,
    /// Scores in place of `scorer` where the game is Nim, many times faster.
    nim: Option<NimScorer>,
    arity: Arity,
    pattern: Pattern,
    pub(super) numbers: Vec<u64>,
    /// The change that would lead back to the last lost position.
    way_back: Option<(usize, u64)>,
    lost: bool,
    searches: u64,
    /// A component for each value that a search has reached.
    examples: HashMap<u64, Vec<u64>>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(solver: &'a mut Solver, limits: &Limits, steers: bool) -> Result<Self> {
        let (rules, budget) = solver.begin();
        budget.fit(limits.piles.saturating_mul(8), "one position")?;
        let is_nim = rules.heap_formula(budget)? == Some(HeapFormula::Size);
        Ok(Self {
            nim: is_nim.then(|| NimScorer::new(|size| size, solver.convention())),
            arity: solver.arity(),
            scorer: BySolver::new(solver),
            random: Random::new(limits.seed),
            min: limits.min,
            max: limits.top(),
            most: limits.piles,
            steers,
            pattern: Pattern::Uniform,
            numbers: Vec::new(),
            way_back: None,
            lost: false,
            searches: 0,
            examples: HashMap::new(),
        })
    }

    /// The places of the component that `place` belongs to.
    fn component(&self, place: usize) -> std::ops::Range<usize> {
        let width = width(self.arity, self.numbers.len());
        let start = place / width * width;
        start..(start + width).min(self.numbers.len())
    }

    fn is_valid(&mut self, place: usize) -> Result<bool> {
        // A game with a tally takes any numbers, and looking at them all would undo its constant time.
        if self.nim.is_some() || (self.arity == Arity::Any && self.scorer.is_incremental()) {
            return Ok(true);
        }
        let component = self.component(place);
        let (rules, budget) = self.scorer.solver.begin();
        rules.valid(&self.numbers[component], budget)
    }

    /// Draws the component at `place` afresh until the game accepts it. A list that resists is shortened.
    fn redraw(&mut self, place: usize) -> Result<()> {
        for attempt in 0..1000_usize {
            let patience = if self.numbers.len() > SHORT { 4 } else { 32 };
            if self.arity == Arity::Any && (attempt + 1).is_multiple_of(patience) {
                // The first few cuts are of one number, since a game may want a length that is even, say.
                let length = self.numbers.len();
                let shorter = if attempt < 4 * patience { length.saturating_sub(1) } else { length * 3 / 4 };
                // Once there is nothing left to cut, any short length may be the one that it wants.
                let any_short = self.random.between(self.most.min(2), self.most.min(12)) as usize;
                self.numbers.resize(if length > 2 { shorter.max(2) } else { any_short }, self.min);
            }
            let pattern = [self.pattern, Pattern::Uniform, Pattern::Spread][attempt.min(2)];
            for place in self.component(place) {
                self.numbers[place] = pattern.draw(&mut self.random, self.min, self.max);
            }
            // Many games want their numbers in order, which chance would never give to a long list.
            let component = self.component(place);
            match attempt % 4 {
                2 => self.numbers[component].sort_unstable(),
                3 => self.numbers[component].sort_unstable_by(|a, b| b.cmp(a)),
                _ => {}
            }
            if self.is_valid(place)? {
                return Ok(());
            }
        }
        Err(Error::input(format!("the game seems to have no position with numbers from {} to {}", self.min, self.max))
            .with_hint("try other limits")
            .with_setting(Setting::Piles)
            .with_setting(Setting::Min)
            .with_setting(Setting::Max))
    }

    /// Fills `numbers` with a position that is not steered.
    pub(super) fn draw(&mut self, count: usize, pattern: Pattern) -> Result<()> {
        self.pattern = pattern;
        self.numbers.clear();
        self.numbers.extend((0..count).map(|_| pattern.draw(&mut self.random, self.min, self.max)));
        if self.nim.is_none() {
            for place in (0..count).step_by(width(self.arity, count)) {
                if !self.is_valid(place)? {
                    self.redraw(place)?;
                }
            }
        }
        Ok(())
    }

    /// Fills `numbers` with a position that is lost about half the time.
    pub(super) fn position(&mut self, count: usize) -> Result<()> {
        let pattern = Pattern::pick(&mut self.random, self.min, self.max);
        // A little over half, since some positions cannot be made to lose.
        let (lose, near_miss) = (self.random.between(1, 20) <= 11, self.random.one_in(3));
        self.draw(count, pattern)?;
        if !self.steers {
            return Ok(());
        }
        self.score()?;
        if matches!(pattern, Pattern::Equal(_)) && count > 1 && self.random.one_in(2) {
            return Ok(());
        }
        if lose || near_miss {
            self.make_lost()?;
        }
        if !lose && self.lost {
            self.nudge()?;
            if self.lost {
                self.change_at_random()?;
            }
        }
        Ok(())
    }

    /// Changes one number, so that about half of all updates leave a lost position. Gives its place.
    pub(super) fn update(&mut self) -> Result<usize> {
        if self.steers && self.random.between(1, 20) <= 11 {
            if let Some(place) = self.losing_change()? {
                return Ok(place);
            }
            if let Some((place, number)) = self.way_back
                && self.try_change(place, number, Some(true))?
            {
                return Ok(place);
            }
        }
        if self.steers && self.lost && self.random.one_in(2) {
            return self.nudge();
        }
        self.change_at_random()
    }

    /// Draws one number afresh, preferring one that leaves a won position. Gives its place.
    fn change_at_random(&mut self) -> Result<usize> {
        let place = self.place();
        let pattern = if self.random.one_in(2) { self.pattern } else { Pattern::Uniform };
        for attempt in 0..8 {
            let number =
                if attempt == 0 { pattern } else { Pattern::Spread }.draw(&mut self.random, self.min, self.max);
            if self.try_change(place, number, (self.steers && attempt < 4).then_some(false))? {
                break;
            }
        }
        Ok(place)
    }

    pub(super) fn score(&mut self) -> Result<()> {
        self.way_back = None;
        let outcome = match &mut self.nim {
            Some(nim) => nim.score(&self.numbers),
            None => self.scorer.score(&self.numbers),
        };
        self.lost = outcome? == Outcome::Loss;
        Ok(())
    }

    fn rescore(&mut self, place: usize, old: u64) -> Result<Outcome> {
        match &mut self.nim {
            Some(nim) => nim.update(&self.numbers, place, old),
            None => self.scorer.update(&self.numbers, place, old),
        }
    }

    /// A place, with the two ends more likely than the others.
    fn place(&mut self) -> usize {
        match self.random.between(0, 15) {
            0 => 0,
            1 => self.numbers.len() - 1,
            _ => self.random.index(self.numbers.len()),
        }
    }

    /// Sets a number if the limits and the game allow it, and the position is then lost or not as `lost` asks.
    fn try_change(&mut self, place: usize, number: u64, lost: Option<bool>) -> Result<bool> {
        if !(self.min..=self.max).contains(&number) {
            return Ok(false);
        }
        let old = std::mem::replace(&mut self.numbers[place], number);
        if !self.is_valid(place)? {
            self.numbers[place] = old;
            return Ok(false);
        }
        let now_lost = self.steers && self.rescore(place, old)? == Outcome::Loss;
        if lost.is_some_and(|lost| lost != now_lost) {
            self.numbers[place] = old;
            self.rescore(place, number)?;
            return Ok(false);
        }
        self.way_back = self.lost.then_some((place, old));
        self.lost = now_lost;
        Ok(true)
    }

    /// Turns a lost position into one that is only just won: one number is off by one, or by one binary digit.
    fn nudge(&mut self) -> Result<usize> {
        for _ in 0..8 {
            let place = self.place();
            let (old, digit) = (self.numbers[place], self.random.between(0, self.max.max(1).ilog2().into()));
            let number =
                [old ^ 1 << digit, old ^ 1 << digit, old.wrapping_add(1), old.wrapping_sub(1)][self.random.index(4)];
            if self.try_change(place, number, Some(false))? {
                return Ok(place);
            }
        }
        Ok(0)
    }

    /// Looks for one change that leaves a lost position, makes it and gives its place.
    fn losing_change(&mut self) -> Result<Option<usize>> {
        let is_cheap = self.nim.is_some() || self.scorer.is_incremental() || self.numbers.len() <= SHORT;
        for _ in 0..if is_cheap { self.numbers.len().min(4) } else { 0 } {
            let place = self.place();
            if let Some(size) = self.nim.as_ref().map(|nim| nim.losing_value(self.numbers[place])) {
                if self.try_change(place, size, Some(true))? {
                    return Ok(Some(place));
                }
                continue;
            }
            let component = self.component(place);
            let target = self.scorer.losing_value(&self.numbers[component.clone()])?;
            let moved = self.moved(component.clone(), target)?;
            let moved = component.zip(moved).filter(|&(place, number)| self.numbers[place] != number);
            let start = self.pattern.draw(&mut self.random, self.min, self.max);
            let nearby = (0..8).map(|step| (place, start.wrapping_add(step).wrapping_sub(4)));
            for (place, number) in moved.chain(nearby).collect::<Vec<_>>() {
                if self.try_change(place, number, Some(true))? {
                    return Ok(Some(place));
                }
            }
        }
        Ok(None)
    }

    /// The numbers of a component after a move to the value `target`, or after a winning move if it is the only one.
    fn moved(&mut self, component: std::ops::Range<usize>, target: Option<u64>) -> Result<Vec<u64>> {
        let (solver, is_lone) = (&mut *self.scorer.solver, component.len() == self.numbers.len());
        if component.len() > SHORT || (target.is_none() && !is_lone) {
            return Ok(Vec::new());
        }
        // A discovered formula has no quick way to a move, but many a pile is worth its own size.
        if solver.evidence() != Evidence::Proved {
            return Ok(Vec::from_iter(target));
        }
        self.searches += 1;
        if let Some(example) = target.filter(|_| self.searches > FRESH_SEARCHES).and_then(|it| self.examples.get(&it)) {
            return Ok(example.clone());
        }
        let (rules, budget) = solver.begin();
        let from = rules.start(Component::new(self.numbers[component].iter().copied()), budget)?;
        let mut moves = Vec::new();
        match target.map(Number::from) {
            // Only a lower value is sure to be within reach, and so quick to find.
            Some(target) if rules.value(&from, budget)?.is_some_and(|value| value > target) => {
                collect_moves(0, 1, budget, &mut moves, |sink| rules.moves_to_value(&from, &target, budget, sink))?;
            }
            Some(_) => {}
            None => moves = solver.ask(&[from], 1, false)?.finding.moves,
        }
        let numbers = moves.first().and_then(|played| played.to.first()?.small());
        let numbers = numbers.map(|numbers| numbers.to_vec()).unwrap_or_default();
        let is_whole = moves.first().is_some_and(|played| played.to.len() == 1);
        if let Some(target) = target.filter(|_| is_whole && self.examples.len() < MOST_EXAMPLES) {
            self.examples.insert(target, numbers.clone());
        }
        Ok(numbers)
    }

    fn make_lost(&mut self) -> Result<()> {
        for attempt in 0..if self.numbers.len() <= SHORT { 6 } else { 2 } {
            // Drawing again may have shortened the list.
            let count = self.numbers.len();
            let width = width(self.arity, count);
            // In Nim `losing_change` already knows all that a winning move could show.
            let is_lone = width >= count && self.nim.is_none();
            if self.lost || self.losing_change()?.is_some() || (is_lone && self.follow_winning_moves()?) {
                return Ok(());
            }
            if attempt == 0 && count > 2 {
                // Two equal halves cancel, whatever the game; what is left over may be small enough to repair.
                let half = (count / width - count / width % 2 * 3.min(count / width)) / 2 * width;
                let replaced = self.numbers[count - half..].to_vec();
                self.numbers.copy_within(..half, count - half);
                if !self.is_valid(0)? {
                    self.numbers[count - half..].copy_from_slice(&replaced);
                }
            } else {
                let place = self.place();
                self.redraw(place)?;
            }
            self.score()?;
        }
        Ok(())
    }

    /// Plays winning moves in a lone component. A game with a memory forgets it here, so one may not be enough.
    fn follow_winning_moves(&mut self) -> Result<bool> {
        let count = self.numbers.len();
        for _ in 0..SHORT {
            let mut after = self.moved(0..count, None)?;
            after.truncate(count);
            if after.len() < count || after == self.numbers || after.iter().any(|n| !(self.min..=self.max).contains(n))
            {
                break;
            }
            let before = std::mem::replace(&mut self.numbers, after);
            if !self.is_valid(0)? {
                self.numbers = before;
                break;
            }
            self.score()?;
            if self.lost {
                break;
            }
        }
        Ok(self.lost)
    }
}

/// How many of a position's `count` numbers make one component.
pub(in crate::judge) fn width(arity: Arity, count: usize) -> usize {
    match arity {
        Arity::Fixed(width) => width,
        Arity::OneOrTwo => 2,
        Arity::Any => count,
    }
    .max(1)
}
