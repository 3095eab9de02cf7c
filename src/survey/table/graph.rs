//! The table of a game on a graph, which has a row for each vertex.

pub use crate::games::graph::{GraphTable, VertexRow};
use crate::solver::Solver;
use crate::theory::Result;

impl GraphTable {
    /// One token on each vertex in turn, or `None` unless the game is `graph:FILE` or `geography:FILE`.
    ///
    /// ```
    /// assert!(grundy::survey::GraphTable::of(&mut grundy::Solver::new("nim")?)?.is_none());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn of(solver: &mut Solver) -> Result<Option<Self>> {
        let convention = solver.convention();
        let (rules, budget) = solver.begin();
        Self::new(rules.vertices(), convention, budget)
    }
}
