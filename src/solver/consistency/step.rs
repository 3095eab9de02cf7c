//! Compares what is claimed of one position with what is claimed of its options.

use super::lookahead::Lookahead;
use super::{Claim, largest};
use crate::rules::probe::Listing;
use crate::theory::{Budget, Convention, Outcome, Result, Sequel};

/// A position at which a claim disagrees with itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction {
    pub(crate) numbers: Vec<i64>,
    /// What is claimed there, and what follows from its moves by the same claim. A sample of them gives a lower bound.
    pub(crate) claimed: i64,
    pub(crate) implied: i64,
    /// The parts left by a move that cannot exist if the claim is true. Without one, a move is missing.
    pub(crate) option: Option<Vec<Vec<i64>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Contradicted(Contradiction),
    /// It agrees, by all its moves or by a winning one.
    Settled,
    /// Every move that must exist was found, and no other contradicts it.
    Plausible,
    /// A move that must exist was not among those that could be judged.
    Doubtful,
    /// The claim says nothing of it, or of any option.
    Unjudged,
}

pub(super) struct Step<'a, 'b> {
    pub(super) game: &'a mut Lookahead,
    pub(super) claim: &'a mut Claim<'b>,
    pub(super) budget: &'a Budget,
    /// The same with a limit on the work of `valid` and `start`.
    pub(super) naming: Budget,
    /// The steps so far, and the most.
    pub(super) steps: u64,
    pub(super) most: u64,
    /// The largest option that is claimed to be lost. Such positions are rare, and the best to test.
    pub(super) lost: Option<Vec<i64>>,
}

impl Step<'_, '_> {
    pub(super) fn compare(&mut self, numbers: &[i64], listing: &Listing) -> Result<Finding> {
        let facts = self.game.solver.rules.facts();
        let claimed =
            (self.claim.answers)(numbers, &mut self.steps).filter(|_| !facts.is_partizan && !facts.is_scoring);
        let Some(claimed) = claimed else { return Ok(Finding::Unjudged) };
        let (mut answers, mut is_complete, mut has_moves, mut clash) = (Vec::new(), listing.is_complete, false, None);
        let mut meter = self.budget.meter();
        for (sequel, parts) in listing.moves() {
            has_moves = true;
            meter.spend(32)?;
            if self.steps >= self.most {
                is_complete = false;
                break;
            }
            let Some(answer) = self.after(sequel, &parts)? else {
                is_complete = false;
                continue;
            };
            answers.push(answer);
            let clashes = if self.claim.is_value { answer == claimed } else { answer == 1 && claimed == 1 };
            if clashes && clash.is_none() {
                clash = Some(parts.iter().map(|part| part.to_vec()).collect());
            }
        }
        if answers.is_empty() && !is_complete {
            return Ok(Finding::Unjudged);
        }
        let is_misere_end = !has_moves && self.game.solver.convention() == Convention::Misere;
        let implied = match self.claim.is_value {
            true if is_misere_end => 1,
            true => mex(&answers),
            false => i64::from(!is_misere_end && !answers.contains(&1)),
        };
        // A position that is not lost needs no winning move where it may be drawn.
        let may_be_drawn = !self.claim.is_value && self.claim.has_draws && claimed == 0 && has_moves;
        Ok(if clash.is_some() || is_complete && implied != claimed && !may_be_drawn {
            Finding::Contradicted(Contradiction { numbers: numbers.to_vec(), claimed, implied, option: clash })
        } else if is_complete || !self.claim.is_value && implied == 0 {
            Finding::Settled
        } else if implied == claimed || may_be_drawn {
            Finding::Plausible
        } else {
            Finding::Doubtful
        })
    }

    /// What is claimed after a move. For a condition, 1 means that the move wins.
    fn after(&mut self, sequel: Sequel, parts: &[&[i64]]) -> Result<Option<i64>> {
        let is_misere = self.game.solver.convention() == Convention::Misere;
        self.steps += 2;
        match sequel {
            Sequel::Opponent => {}
            _ if self.claim.is_value => return Ok(None),
            Sequel::End(result) => return Ok(result.map(|result| (result == Outcome::Win).into())),
            Sequel::Again if self.claim.has_draws => return Ok(None),
            Sequel::Again => return Ok(self.after(Sequel::Opponent, parts)?.map(|lost| 1 - lost)),
        }
        match parts {
            [only] => return self.answer(only),
            [] => return Ok(Some((self.claim.is_value == is_misere).into())),
            _ if is_misere || !self.game.solver.rules.facts().is_impartial() => return Ok(None),
            _ => {}
        }
        let (mut total, mut won) = (0, 0);
        for part in parts {
            let Some(answer) = self.answer(part)? else { return Ok(None) };
            total ^= answer;
            won += i64::from(answer == 0);
        }
        // A lost part adds nothing to a sum, but two that are won may or may not cancel.
        Ok(if self.claim.is_value { Some(total) } else { (won < 2).then_some(1 - won) })
    }

    fn answer(&mut self, state: &[i64]) -> Result<Option<i64>> {
        let before = self.game.steps();
        let named = self.game.name(state, &self.naming);
        self.steps += state.len() as u64 + self.game.steps().saturating_sub(before);
        let Some(named) = named else {
            let exact = self.game.solve(state, &mut self.steps, self.budget)?;
            let is_value = self.claim.is_value;
            return Ok(exact
                .and_then(|(value, outcome)| if is_value { value } else { Some((outcome == Outcome::Loss).into()) }));
        };
        let answer = (self.claim.answers)(named, &mut self.steps);
        if answer == Some((!self.claim.is_value).into())
            && self.lost.as_ref().is_none_or(|lost| largest(lost) < largest(named))
        {
            self.lost = Some(named.to_vec());
        }
        Ok(answer)
    }
}

fn mex(values: &[i64]) -> i64 {
    let mut is_taken = vec![false; values.len() + 1];
    for &value in values.iter().filter(|&&value| (0..values.len() as i64).contains(&value)) {
        is_taken[value as usize] = true;
    }
    is_taken.iter().take_while(|&&is_taken| is_taken).count() as i64
}
