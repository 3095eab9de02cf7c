//! The formula for a problem by itself, as a submission would rest on it.

use std::time::Duration;

use super::draft::Draft;
use super::{Emit, formula, search};
use crate::discover::structured::Effort;
use crate::discover::{Discovery, Language};
use crate::judge::problem::discover::{find, problem_of};
use crate::judge::{Inputs, Problem};
use crate::rules::Rule;
use crate::solver::Settings;
use crate::theory::{Budget, ErrorKind, Result};

/// The time of a discovery whose budget has no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);

fn budget_of(problem: &Problem) -> Budget {
    let mut budget = problem.budget().clone();
    budget.restart();
    if budget.time().is_some() { budget } else { budget.with_time(USUAL_TIME) }
}

/// Finding nothing is no error.
fn or_nothing(found: Result<Discovery>, game: &str, notes: Vec<String>) -> Result<Discovery> {
    let reason = match found {
        Err(error) if error.kind() == ErrorKind::Time => "the time ran out before the search was complete".to_owned(),
        Err(error) if error.kind() == ErrorKind::Undecided => error.to_string(),
        found => return found,
    };
    Ok(Discovery::of_structured(game, None, format!("No formula: {reason}."), notes))
}

impl Problem {
    /// Looks for the formula for what `main` asks, over the positions and the constants that valid inputs reach.
    /// Finding none is not an error. It keeps to the budget of the problem, or to 10 seconds if that has no time limit.
    ///
    /// ```
    /// use grundy::{Rule, Settings, judge::Problem};
    ///
    /// let text = "
    /// def moves(*cards):
    ///     for i, card in enumerate(cards):
    ///         yield gain(card, cards[:i] + cards[i + 1:])
    ///
    /// def main():
    ///     print(score(*read_list(read(1, 1000), 1, 1000)))
    /// ";
    /// let found = Problem::new(&Rule::new("cards.py", text), &Settings::default())?.discover()?;
    /// assert_eq!(found.score(), Some("score(cards) = alternating_sum(backwards(sorted(cards)))"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn discover(&self) -> Result<Discovery> {
        // No judge is waiting for the program.
        let emit = Emit::new(Language::Python).with_time_limit(Duration::from_secs(3600)).with_memory_limit(1 << 20);
        let mut draft = Draft::new(&emit, self, budget_of(self))?;
        or_nothing(search::check(&mut draft).and_then(|()| formula::discover(&mut draft)), self.rule.name(), Vec::new())
    }
}

/// The discovery for a plain rule, unless its positions are plain integers and it has no score.
pub(crate) fn discover_rule(rule: &Rule, settings: &Settings) -> Result<Option<Discovery>> {
    let Some((mut problem, note)) = problem_of(rule, settings)? else { return Ok(None) };
    let (budget, mut inputs, notes) = (budget_of(&problem), Inputs::new(&problem)?, vec![note]);
    let found = find(&mut problem.script, &mut inputs, rule.text(), Effort::Thorough, &budget);
    or_nothing(found.map(|found| found.into_discovery(rule.name(), notes.clone())), rule.name(), notes).map(Some)
}
