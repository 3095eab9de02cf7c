//! Games whose theorem says who wins one component, but not its value.

use crate::engine::ruleset::{Question, Theory};
use crate::engine::sum::required_value;
use crate::theory::{Budget, Component, Convention, Finding, Move, Number, Outcome, Result, Verdict};

/// A game with such a theorem.
pub(crate) trait OutcomeTheorem: Theory {
    /// Whether the theorem also covers a lone component under misère play.
    const COVERS_MISERE: bool;

    /// Whether the player to move wins `component` on its own.
    fn wins(&mut self, component: &Component, convention: Convention, budget: &Budget) -> Result<bool>;

    /// What the first `limit` winning moves leave of `from`, played on its own.
    fn winning_moves(
        &mut self,
        from: &Component,
        convention: Convention,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Component>>;

    /// Whether finding the value takes so little time that `solve` should do it unasked.
    fn has_cheap_value(&self, component: &Component, convention: Convention) -> bool;
}

/// [`Theory::decide`] for such a game. A lost component is worth 0, so the theorem also decides a sum in which at
/// most one is won. Other sums are left to computed values.
pub(crate) fn decide<G: OutcomeTheorem>(
    rules: &mut G,
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Option<Finding>> {
    let (convention, is_lone) = (question.convention, position.len() == 1);
    let is_normal = convention == Convention::Normal;
    let wants_values = question.value && position.iter().all(|part| rules.has_cheap_value(part, convention));
    let is_covered = is_normal || G::COVERS_MISERE && is_lone;
    // Where values are wanted and cheap, the general theory gives more: the XOR table, or a misère value.
    if !is_covered || wants_values && !(is_normal && is_lone) {
        return Ok(None);
    }
    let mut won = None;
    for (index, component) in position.iter().enumerate() {
        if rules.wins(component, convention, budget)? && won.replace(index).is_some() {
            return Ok(None);
        }
    }
    let Some(index) = won else { return Ok(Some(Finding::of_value(Number::ZERO))) };
    if question.moves > 1 && !is_lone {
        // Raising the value of a lost component may win too.
        return Ok(None);
    }
    let mut verdict = Finding::new(Outcome::Win);
    if question.moves > 0 {
        let options = rules.winning_moves(&position[index], convention, question.moves, budget)?;
        verdict.moves = options.into_iter().map(|to| Move::new(index, &[to])).collect();
    }
    if question.value && is_normal && rules.has_cheap_value(&position[index], convention) {
        verdict.value = Some(required_value(rules, &position[index], budget)?);
    }
    Ok(Some(verdict))
}

/// How the theorem bears on a position that is not one component under normal play.
pub(crate) fn remark(position: &[Component], verdict: &Verdict) -> Option<String> {
    let remark = match (position.len(), verdict.component_values()) {
        (..=1, _) => return None,
        (_, Some(_)) => "The theorem only says which values are 0. The others were computed by the mex rule.",
        (_, None) if verdict.outcome() == Outcome::Loss => "Each part is lost, so each is worth 0, and so is the sum.",
        (_, None) => "A lost part is worth 0 and changes nothing, so the one part that is won decides the sum.",
    };
    Some(remark.to_owned())
}
