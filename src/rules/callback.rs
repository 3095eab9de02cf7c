//! A function of the program around the library, which a rule may call.

use std::fmt;
use std::sync::Arc;

use crate::theory::{Budget, Datum, Result};

type Function = dyn Fn(&[Datum], &Budget) -> Result<Datum> + Send + Sync;

/// What `_call_back(...)` runs in a [`Rule`](super::Rule) that was given it. This is how a game in another language
/// gets everything that a rule has, except machine code, proofs and programs that search.
///
/// It must give the same result for the same arguments, and check the budget if it takes long. A rule that passes on a
/// `split`, a `gain`, an `again` or an ending must name it somewhere in `moves`, since that tells what kind of game it is.
///
/// ```
/// use grundy::{Callback, Datum, Outcome, Rule, Settings, Solver};
///
/// let halve = Callback::new(|arguments, _| match *arguments {
///     [Datum::Int(n @ 1..)] => Ok(Datum::List(vec![Datum::Int(n / 2)])),
///     _ => Ok(Datum::List(Vec::new())),
/// });
/// let rule = Rule::new("halve.py", "def moves(n):\n    return _call_back(n)\n").with_callback(halve);
/// let mut game = Solver::from_rule(&rule, &Settings::default())?;
/// let position = game.position([8])?;
/// assert_eq!(game.outcome(&position)?, Outcome::Loss);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Callback(Arc<Function>);

impl Callback {
    /// Calls `function` with the arguments of each call, and the budget of the question that led to it.
    pub fn new(function: impl Fn(&[Datum], &Budget) -> Result<Datum> + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }

    pub(super) fn call(&self, arguments: &[Datum], budget: &Budget) -> Result<Datum> {
        self.0(arguments, budget)
    }
}

// A rule is only ever read, so a panic leaves nothing of it half changed. What the function shares is its own affair.
impl std::panic::UnwindSafe for Callback {}
impl std::panic::RefUnwindSafe for Callback {}

impl fmt::Debug for Callback {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Callback").finish_non_exhaustive()
    }
}
