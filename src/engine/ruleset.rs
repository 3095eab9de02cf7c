//! The boundary between a game and the commands: components of any size in, values and moves out.
//!
//! A [`Game`](crate::Game) is generic and fast; a [`Ruleset`] is what the catalogue hands out. It is called once a component,
//! never inside a hot loop.

use std::any::Any;

use crate::theory::{
    Action, Arity, Budget, Component, Convention, Evidence, Flow, Number, Period, Result, Values, Verdict,
    until_stopped,
};

/// Receives each move as the components that it leaves.
pub(crate) type MoveSink<'a> = dyn FnMut(&[Component]) -> Flow + 'a;

/// What is asked about a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) convention: Convention,
    /// List the first this many winning moves.
    pub(crate) moves: usize,
    /// Whether the value is worth extra work, as opposed to the outcome alone.
    pub(crate) value: bool,
}

/// The value of every single heap in a form that a hot loop can apply without calling back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HeapFormula {
    /// g(n) = n. No move raises a value, and no two moves from a heap leave the same value.
    Size,
    /// g(n) = n % modulus / divisor.
    Residue { modulus: u64, divisor: u64 },
    /// `values` holds the preperiod and then one period, which repeats for ever.
    Periodic { preperiod: u64, values: Vec<u32> },
}

/// The outcome of one long component whose numbers come and go, kept up to date in constant time.
pub(crate) trait Tally {
    /// The number at `place`, counted from 0, is `number`.
    fn insert(&mut self, place: u64, number: u64);

    /// Undoes one `insert`.
    fn remove(&mut self, place: u64, number: u64);

    /// Whether the player to move wins.
    fn wins(&self) -> bool;
}

/// A game with everything that is known about it. Three methods are required; the rest are shortcuts and wording.
///
/// Except in `valid`, `start` and `small_value`, a component is a state: `start` or a move has produced it.
pub(crate) trait Ruleset: Any + Send {
    /// How the numbers that a user names are grouped.
    fn arity(&self) -> Arity;

    /// Emits every legal move once, the smallest take first. The sink must not call back into the game.
    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow;

    /// The Grundy value under normal play, or `None` where endless play leaves it without one.
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>>;

    /// Whether tables, counts and discovery visit the component with these numbers.
    fn valid(&self, _numbers: &[u64], _budget: &Budget) -> Result<bool> {
        Ok(true)
    }

    /// Whether a component is a list, and every list is known to be `valid` without a look at it.
    fn takes_any_list(&self) -> bool {
        false
    }

    /// Turns a component that a user named, of the right arity, into a state, or says what is wrong with it.
    fn start(&self, named: Component, _budget: &Budget) -> Result<Component> {
        Ok(named)
    }

    /// Emits, in the order of `moves`, the moves that leave the value `target`.
    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        'options: for parts in all_moves(self, from, budget)? {
            let mut total = Number::ZERO;
            for part in &parts {
                let Some(value) = self.value(part, budget)? else { continue 'options };
                total ^= &value;
            }
            if total == *target {
                sink(&parts)?;
            }
        }
        Ok(())
    }

    /// How many moves leave the value `target`.
    fn count_moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget) -> Result<Number> {
        let (mut count, mut meter) = (0, budget.meter());
        until_stopped(self.moves_to_value(from, target, budget, &mut |_| {
            count += 1;
            Ok(meter.spend(8)?)
        }))?;
        Ok(Number::from(count))
    }

    /// Answers for a whole position where XOR is wrong or needlessly slow: draws, formulas for the outcome alone.
    /// `None` leaves it to the general theory.
    fn decide(&mut self, _position: &[Component], _question: Question, _budget: &Budget) -> Result<Option<Verdict>> {
        Ok(None)
    }

    /// `start` and then `value` for a component that a user named, without allocating. `None` sends the caller the
    /// long way round, so it also stands for a value beyond 64 bits.
    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        let state = self.start(Component::new(named.iter().copied()), budget)?;
        Ok(self.value(&state, budget)?.and_then(|value| value.to_u64()))
    }

    /// Whether `decide` finds the outcome of a lone component much faster than `value` finds its value.
    fn prefers_outcomes(&self) -> bool {
        false
    }

    /// The largest number for generated tests, in a game whose search grows exponentially with it.
    fn easy_size(&self) -> Option<u64> {
        None
    }

    /// Whether the rule of misère Nim, applied to Grundy values, is proved to decide this game's misère sums.
    fn is_misere_nim(&self) -> bool {
        false
    }

    /// Independent parts that add up to `component` under either convention, if moves do not already leave them apart.
    fn parts(&self, _component: &Component) -> Option<Vec<Component>> {
        None
    }

    /// An empty tally, for a game of [`Arity::Any`] that has one under this convention.
    fn tally(&self, _convention: Convention) -> Option<Box<dyn Tally>> {
        None
    }

    /// A proved formula for every heap, if one is known or takes no more than a few milliseconds to prove.
    fn heap_formula(&mut self, _budget: &Budget) -> Result<Option<HeapFormula>> {
        Ok(None)
    }

    /// The values of heaps 0 to `to`, from a game that computes them faster together than one by one.
    fn heap_values(&mut self, _to: u64, _budget: &Budget) -> Result<Option<Values>> {
        Ok(None)
    }

    /// The least period that a theorem proves from the heaps up to `to`, and the values from heap 0 to at least the
    /// end of the first period.
    fn proved_period(&mut self, _to: u64, _budget: &Budget) -> Result<Option<(Period, Values)>> {
        Ok(None)
    }

    /// The least period, where a closed form gives it without a table.
    fn known_period(&self) -> Option<Period> {
        None
    }

    /// What the answers so far rest on.
    fn evidence(&self) -> Evidence {
        Evidence::Proved
    }

    /// Paragraphs that apply the game's own theorem to the position. Lines that start with a space keep their layout.
    /// The XOR table of a sum is added by the caller.
    fn explain(
        &mut self,
        _position: &[Component],
        _verdict: &Verdict,
        _convention: Convention,
        _budget: &Budget,
    ) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What a component is called: "pile", "token", "board".
    fn noun(&self) -> &'static str {
        if self.arity() == Arity::Fixed(1) { "pile" } else { "component" }
    }

    /// A move in words that can follow "pile 2: ", such as "take 3, leaving 4".
    fn describe(&self, _from: &Component, _to: &[Component]) -> Option<String> {
        None
    }

    /// What a move does, where the numbers of its components do not show it.
    fn action(&self, _from: &Component, _to: &[Component]) -> Option<Action> {
        None
    }

    /// A component as lines of text, with the move that leaves `to` marked on it.
    fn draw(&self, _component: &Component, _to: Option<&[Component]>) -> Option<String> {
        None
    }
}

/// Every move from a component, within the budget.
pub(crate) fn all_moves(
    rules: &(impl Ruleset + ?Sized),
    from: &Component,
    budget: &Budget,
) -> Result<Vec<Vec<Component>>> {
    let (mut moves, mut bytes, mut meter) = (Vec::new(), 0, budget.meter());
    until_stopped(rules.moves(from, budget, &mut |parts| {
        meter.spend(16)?;
        bytes += 64 + parts.iter().map(Component::bytes).sum::<u64>();
        budget.fit(bytes, "the list of moves")?;
        moves.push(parts.to_vec());
        Ok(())
    }))?;
    Ok(moves)
}
