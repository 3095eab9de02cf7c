//! The genus of each heap under misère play.

use std::fmt::{self, Display};

use crate::solver::Solver;
use crate::theory::{Component, Error, Result};

/// The Grundy value of a position, and the misère Grundy values of its sums with 0, 1, 2, ... Nim heaps of two.
/// It is displayed as `4^146`, where the last two digits alternate for ever.
///
/// ```
/// use grundy::Solver;
/// use grundy::survey::Genus;
///
/// let genera = Genus::of_heaps(&mut Solver::new("kayles")?, 5)?;
/// let five = genera[5].as_ref().unwrap();
/// assert_eq!((five.to_string().as_str(), five.is_wild()), ("4^146", true));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    symbol: String,
    tame: bool,
    wild: bool,
}

impl Genus {
    /// The genus of heaps 0 to `to`: `None` for one that is not valid, or from which play can go on for ever.
    pub fn of_heaps(solver: &mut Solver, to: u64) -> Result<Vec<Option<Self>>> {
        if super::Extent::to(to).limits(solver)?.len() > 1 {
            return Err(Error::input(format!("a component of {} is more than one heap", solver.name())));
        }
        let (rules, budget) = solver.begin();
        budget.fit(to.saturating_mul(2 * size_of::<Self>() as u64), format_args!("the genus of {to} heaps"))?;
        let mut genus = |heap: u64| {
            budget.check()?;
            budget.report("heaps", heap, Some(to + 1));
            if !rules.valid(&[heap], budget)? {
                return Ok(None);
            }
            let genus = rules.genus(&rules.start(Component::heap(heap), budget)?, budget)?;
            Ok(genus.map(|genus| Self {
                symbol: genus.to_string(),
                tame: genus.is_hereditarily_tame(),
                wild: genus.is_wild(),
            }))
        };
        let stopped = |heap, error: Error| error.after(format_args!("the genus is known before heap {heap}"));
        (0..=to).map(|heap| genus(heap).map_err(|error| stopped(heap, error))).collect()
    }

    /// Whether it is wild, as "Winning Ways" and CGSuite use the word. A game that is not wild adds to others that are
    /// not like a position of Nim.
    pub fn is_wild(&self) -> bool {
        self.wild
    }

    /// Whether it is hereditarily tame: it and every position that follows have the genus of a position of Nim. That
    /// is more than not to be [wild](Self::is_wild).
    pub fn is_tame(&self) -> bool {
        self.tame
    }
}

impl Display for Genus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.symbol)
    }
}
