//! Everything about a game that its name does not say.

use std::path::PathBuf;

use crate::games::graph::{GraphLayout, GraphOptions};
use crate::theory::{Budget, Convention};

/// How a [`Solver`](crate::Solver) opens and plays its game.
///
/// ```
/// use grundy::{Convention, Outcome, Settings, Solver};
///
/// let mut nim = Solver::open("nim", &Settings::default().with_convention(Convention::Misere))?;
/// let position = nim.position([1, 1, 1])?;
/// assert_eq!(nim.outcome(&position)?, Outcome::Loss);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) convention: Convention,
    pub(crate) player: u8,
    pub(crate) budget: Budget,
    pub(crate) constants: Vec<(String, String)>,
    pub(crate) graph: GraphOptions,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) without_files: bool,
}

impl Settings {
    /// Plays under this convention instead of normal play.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Where the players differ, gives the move in every new position to `player`: 0 for the first, 1 for the second.
    #[must_use]
    pub fn with_player(self, player: u8) -> Self {
        Self { player, ..self }
    }

    /// Gives each question this budget; its time starts again for each.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Replaces the constant `name` of a rule file by `value`, a Python literal such as `5` or `(1, 3, 4)`.
    #[must_use]
    pub fn with_constant(mut self, name: &str, value: impl ToString) -> Self {
        self.constants.retain(|(other, _)| other != name);
        self.constants.push((name.to_owned(), value.to_string()));
        self
    }

    /// Numbers the vertices of a graph file from 0 instead of 1.
    #[must_use]
    pub fn with_zero_based_vertices(self) -> Self {
        Self { graph: GraphOptions { zero_based: true, ..self.graph }, ..self }
    }

    /// Reads a graph file in this layout, whatever its extension.
    #[must_use]
    pub fn with_graph_layout(self, layout: GraphLayout) -> Self {
        Self { graph: GraphOptions { layout: Some(layout), ..self.graph }, ..self }
    }

    /// Saves the table of a take-and-break game in this file as it grows, and resumes from it.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Refuses games that name a file, for names that come from a stranger.
    #[must_use]
    pub fn without_files(self) -> Self {
        Self { without_files: true, ..self }
    }
}
