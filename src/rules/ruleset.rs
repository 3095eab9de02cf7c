//! A rule file as the commands see it.

use std::cmp::Reverse;

use num_bigint::BigInt;

use super::code::Value;
use super::game::{Packed, RuleGame, State, Words};
use super::load::Loaded;
use super::machine::states::{ESCAPE, Shape, integers};
use super::sweep::Pass;
use crate::engine::Search;
use crate::engine::explain::brief;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Question, Ruleset, Theory, Wording};
use crate::text::plural;
use crate::theory::{
    Arity, Budget, Component, Convention, Error, Finding, Flow, Game, Nimber, Number, Result, Sink, Verdict,
    until_stopped,
};

pub(super) fn open(loaded: Loaded) -> Box<dyn Ruleset> {
    match loaded.machine.shape {
        Shape { fixed: true, most: 1, .. } => Box::new(Rules::<i64>::new(loaded)),
        Shape { fixed: true, .. } => Box::new(Rules::<[i64; 2]>::new(loaded)),
        _ => Box::new(Rules::<Packed>::new(loaded)),
    }
}

struct Rules<S: State> {
    search: Search<RuleGame<S>>,
    name: String,
    valid: Option<Value>,
    start: Option<Value>,
    named: Shape,
}

fn component<S: State>(state: &S) -> Component {
    let words = state.words();
    let number =
        |integer: i64| u64::try_from(integer).map_or_else(|_| Number::from_signed(BigInt::from(integer)), Number::from);
    if S::WIDTH.is_some() || !words.contains(&ESCAPE) {
        return Component::new(words.into_iter().map(number));
    }
    Component::of_fields(super::encoding::decode(&words), Vec::new())
}

fn too_large(number: &impl ToString) -> Error {
    Error::input(format!("{} is too large for a rule, whose integers go up to 2^63 - 1", brief(number)))
}

fn words(component: &Component) -> Result<Words> {
    let Some((given, _)) = component.fields() else {
        return component.numbers().iter().map(|number| number.to_i64().ok_or_else(|| too_large(number))).collect();
    };
    let mut words = Vec::new();
    given.iter().for_each(|field| super::encoding::encode(field, &mut words));
    Ok(words.into())
}

fn signed(numbers: &[u64]) -> Result<Words> {
    numbers.iter().map(|number| i64::try_from(*number).map_err(|_| too_large(number))).collect()
}

/// Collects moves within the budget.
struct Collector<'a, S> {
    moves: Vec<Vec<S>>,
    bytes: u64,
    budget: &'a Budget,
}

impl<S: State> Sink<S> for Collector<'_, S> {
    fn split(&mut self, parts: &[S]) -> Flow {
        // Sorting and removing repeats take as much again.
        self.bytes += 128 + parts.iter().map(|part| 2 * (size_of::<S>() + 8 * part.words().len()) as u64).sum::<u64>();
        self.budget.fit(self.bytes, "the list of moves")?;
        self.moves.push(parts.to_vec());
        Ok(())
    }

    fn budget(&self) -> &Budget {
        self.budget
    }
}

impl<S: State> Rules<S> {
    fn new(Loaded { machine, valid, start, named, .. }: Loaded) -> Self {
        Self { name: machine.source.name.clone(), search: Search::new(RuleGame::new(machine)), valid, start, named }
    }

    fn state(&self, component: &Component) -> Result<S> {
        let words = words(component)?;
        if S::WIDTH.is_some_and(|width| width != words.len()) {
            return Err(self.miscount(words.len()));
        }
        Ok(S::pack(&words))
    }

    fn miscount(&self, given: usize) -> Error {
        let takes = if self.named.most > self.named.least { "at least " } else { "" };
        let needed = plural(self.named.least as u64, "number");
        Error::input(format!("{} takes {takes}{needed}, but was given {given}", self.name))
    }

    fn accepts(&self, numbers: &[i64], budget: &Budget) -> Result<bool> {
        self.valid.map_or(Ok(true), |valid| self.search.game().machine.borrow_mut().holds(valid, numbers, budget))
    }

    /// The state for the numbers that a user named.
    fn begin(&self, numbers: &[i64], budget: &Budget) -> Result<S> {
        if !(self.named.least..=self.named.most).contains(&numbers.len()) {
            return Err(self.miscount(numbers.len()));
        }
        if !self.accepts(numbers, budget)? {
            let shown = brief(&component(&Packed::pack(numbers)));
            return Err(Error::input(format!("{shown} is not a position of {}: its `valid` says no", self.name)));
        }
        Ok(match self.start {
            Some(start) => S::pack(self.search.game().machine.borrow_mut().position(start, numbers, budget)?),
            None => S::pack(numbers),
        })
    }

    /// Each move once, the smallest take first.
    fn options(&self, from: &Component, budget: &Budget) -> Result<Vec<Vec<S>>> {
        let mut collector = Collector { moves: Vec::new(), bytes: 0, budget };
        until_stopped(self.search.game().moves(&self.state(from)?, &mut collector))?;
        let (mut moves, mut seen) = (collector.moves, foldhash::HashSet::default());
        moves.retain(|parts| {
            let mut sum = parts.clone();
            sum.sort_by_cached_key(S::words);
            seen.insert(sum)
        });
        budget.check()?;
        // What `start` adds to a position is memory, not stones.
        let counted = if self.named.most == usize::MAX { usize::MAX } else { self.named.least.max(1) };
        let size = |part: &S| integers(&part.words()).take(counted).map(i128::from).sum::<i128>();
        moves.sort_by_cached_key(|parts| Reverse(parts.iter().map(size).sum::<i128>()));
        Ok(moves)
    }
}

fn hand_over<S: State>(parts: &[S], sink: &mut MoveSink<'_>) -> Flow {
    sink(&parts.iter().map(component).collect::<Vec<_>>())
}

impl<S: State> Moves for Rules<S> {
    fn facts(&self) -> Facts {
        let arity = match (self.named.least, self.named.most) {
            (_, usize::MAX) => Arity::Any,
            (0, most) => Arity::Fixed(most),
            (least, _) => Arity::Fixed(least),
        };
        let takes_any_list = arity == Arity::Any && self.named.least <= 1 && self.valid.is_none();
        Facts { notation: Notation::Literals, takes_any_list, ..Facts::of_arity(arity) }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        self.options(from, budget)?.iter().try_for_each(|parts| hand_over(parts, sink))
    }

    fn valid(&self, numbers: &[u64], budget: &Budget) -> Result<bool> {
        Ok(numbers.len() >= self.named.least && (self.valid.is_none() || self.accepts(&signed(numbers)?, budget)?))
    }

    fn start(&self, named: Component, budget: &Budget) -> Result<Component> {
        Ok(component(&self.begin(&words(&named)?, budget)?))
    }
}

impl<S: State> Theory for Rules<S> {
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        Ok(self.search.value(&self.state(component)?, budget)?.map(Number::from))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        'options: for parts in self.options(from, budget)? {
            let mut total = 0;
            for part in &parts {
                let Some(value) = self.search.value(part, budget)? else { continue 'options };
                total ^= value.get();
            }
            if target.to_u64() == Some(total) {
                hand_over(&parts, sink)?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        if question.convention != Convention::Normal {
            return Ok(None);
        }
        let states = position.iter().map(|part| self.state(part)).collect::<Result<Vec<S>>>()?;
        if question.moves == 0 && !question.value {
            return Ok(Some(Finding::new(self.search.outcome(&states, budget)?)));
        }
        for state in &states {
            if self.search.is_loopy(state, budget)? {
                return self.search.loopy_verdict(&states, question.moves, budget, component).map(Some);
            }
        }
        Ok(None)
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        let state = self.begin(&signed(named)?, budget)?;
        let game = self.search.game();
        let mut sweep = game.sweep.borrow_mut();
        let mut missing = None;
        if let Some(value) = sweep.value(&state) {
            return Ok(Some(value));
        }
        if sweep.place(&state, budget).is_some() {
            match sweep.pass(&mut game.machine.borrow_mut(), &state, budget)? {
                Pass::Value(value) => {
                    sweep.record(&state, value, budget);
                    return Ok(Some(value));
                }
                Pass::Needs(part) => missing = Some(part),
            }
        }
        drop(sweep);
        let value = self.search.value(&state, budget)?.map(Nimber::get);
        // A gap in the table, such as a position that `valid` rejects, would send every later pass this way too.
        if let Some(missing) = missing
            && !self.search.is_loopy(&state, budget)?
        {
            for known in [state, missing] {
                if let Some(value) = self.search.value(&known, budget)? {
                    self.search.game().sweep.borrow_mut().record(&known, value.get(), budget);
                }
            }
        }
        Ok(value)
    }
}

impl<S: State> Wording for Rules<S> {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        super::explain::explain(self, position, verdict, convention, budget)
    }
}
