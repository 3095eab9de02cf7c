//! A game that is written in Rust, as a solver.

use std::sync::Arc;

use super::{Settings, Solver};
use crate::engine::Search;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::engine::search::{Each, Impartial};
use crate::engine::searches::{Searches, Spelled};
use crate::theory::{Arity, Budget, Component, Effect, Error, Flow, Game, Nimber, Number, Result, Sink};

/// A [`Game`] whose states can be written as numbers, which is all that a [`Solver`] needs besides its moves.
///
/// ```
/// use grundy::{Arity, Convention, Flow, Game, NumberedGame, Outcome, Settings, Sink, Solver};
///
/// /// Take one, three or four stones.
/// struct Take;
///
/// impl Game for Take {
///     type State = u64;
///
///     fn moves(&self, &pile: &u64, sink: &mut impl Sink<u64>) -> Flow {
///         [1, 3, 4].into_iter().filter_map(|take| pile.checked_sub(take)).try_for_each(|left| sink.push(left))
///     }
/// }
///
/// impl NumberedGame for Take {
///     fn arity(&self) -> Arity {
///         Arity::Fixed(1)
///     }
///
///     fn state(&self, numbers: &[u64]) -> Option<u64> {
///         Some(numbers[0])
///     }
///
///     fn numbers(&self, &pile: &u64) -> Vec<u64> {
///         vec![pile]
///     }
/// }
///
/// let mut misere = Solver::from_game("take", Take, &Settings::default().with_convention(Convention::Misere))?;
/// let position = misere.position([8])?;
/// assert_eq!(misere.outcome(&position)?, Outcome::Loss);
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait NumberedGame: Game {
    /// How many numbers make a component.
    fn arity(&self) -> Arity;

    /// The state with these numbers, of which there are as many as `arity` says, or `None` if there is no such state.
    fn state(&self, numbers: &[u64]) -> Option<Self::State>;

    /// The numbers from which `state` gives this state back.
    fn numbers(&self, state: &Self::State) -> Vec<u64>;
}

impl Solver {
    /// The solver for a game that is written in Rust, which messages call `name`. It has misère play, tables and
    /// discovery like any other.
    pub fn from_game<G>(name: &str, game: G, settings: &Settings) -> Result<Self>
    where
        G: NumberedGame<State: Send> + Send + Sync + 'static,
    {
        let game = Arc::new(game);
        let solver = Self::assemble(name, None, settings, move |_| {
            Ok(Box::new(Custom(Search::new(Shared(Arc::clone(&game))))))
        })?;
        // The name is the caller's choice, so it does not tell this game from a built-in one.
        let kind = (solver.identity, std::any::TypeId::of::<G>(), solver.arity());
        Ok(Self { identity: super::identity_of(kind), ..solver })
    }
}

/// One game for the solvers of several threads.
struct Shared<G>(Arc<G>);

impl<G: Game> Game for Shared<G> {
    type State = G::State;

    fn moves(&self, state: &G::State, sink: &mut impl Sink<G::State>) -> Flow {
        self.0.moves(state, sink)
    }

    fn value(&self, state: &G::State) -> Option<Nimber> {
        self.0.value(state)
    }

    fn decompose(&self, state: &G::State, part: &mut impl FnMut(G::State)) {
        self.0.decompose(state, part);
    }

    fn index(&self, state: &G::State) -> Option<usize> {
        self.0.index(state)
    }
}

impl<G: NumberedGame> Shared<G> {
    fn fitting(&self, numbers: &[u64]) -> Option<G::State> {
        let fits = match self.0.arity() {
            Arity::Fixed(width) => numbers.len() == width,
            Arity::OneOrTwo => (1..=2).contains(&numbers.len()),
            Arity::Any => true,
        };
        if fits { self.0.state(numbers) } else { None }
    }

    fn state(&self, component: &Component) -> Result<G::State> {
        let state = component.small().and_then(|numbers| self.fitting(&numbers));
        state.ok_or_else(|| Error::input(format!("{component} is not a position of this game")))
    }

    fn component(&self, state: &G::State) -> Component {
        Component::new(self.0.numbers(state))
    }
}

impl<G: NumberedGame> Moves for Shared<G> {
    fn facts(&self) -> Facts {
        Facts::of_arity(self.0.arity())
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let mut seen = hashbrown::HashSet::new();
        let each = |parts: &[G::State], _: Effect| {
            let parts: Vec<Component> = parts.iter().map(|part| self.component(part)).collect();
            budget.fit(128 * seen.len() as u64, "the list of moves")?;
            if seen.insert(parts.clone()) { sink(&parts) } else { Ok(()) }
        };
        self.0.moves(&self.state(from)?, &mut Each(budget, each))
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(self.fitting(numbers).is_some())
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        Ok(self.component(&self.state(&named)?))
    }
}

impl<G: NumberedGame> Spelled for Impartial<Shared<G>> {
    fn rules(&self) -> &dyn Moves {
        &self.0
    }

    fn state(&self, component: &Component) -> Result<G::State> {
        self.0.state(component)
    }
}

struct Custom<G: Game>(Search<Shared<G>>);

impl<G: NumberedGame> Moves for Custom<G> {
    fn facts(&self) -> Facts {
        self.0.game().facts()
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        Moves::moves(self.0.game(), from, budget, sink)
    }

    fn valid(&self, numbers: &[u64], budget: &Budget) -> Result<bool> {
        self.0.game().valid(numbers, budget)
    }

    fn start(&self, named: Component, budget: &Budget) -> Result<Component> {
        self.0.game().start(named, budget)
    }
}

impl<G: NumberedGame> Theory for Custom<G> {
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        let state = self.0.game().state(component)?;
        Ok(self.0.value(&state, budget)?.map(Number::from))
    }

    fn searches(&mut self) -> Option<Box<dyn Searches + '_>> {
        Some(Box::new(self.0.searcher()))
    }
}

impl<G: NumberedGame> Wording for Custom<G> {}
