//! Answers for the real coins, which differ from a sum of heads where two heads meet, and so under misère play.
//!
//! In the three games on a row, the misère value of a position is its Grundy value g, except that 0 and 1 change
//! places in the *fickle* positions: those that moves which change g by 1 can build from no heads. By induction:
//!
//! - A fickle position that has a head has such a move, and every move between fickle positions is one. So the
//!   options of value 0 or 1 all have the other value and are fickle, and the exchange carries over from the end.
//! - Any other position of value 0 or 1 has no move to a fickle position of either value.
//! - From a greater value, a move to a fickle position can be altered in its first coins into a move to a fickle
//!   position of the other value. So both 0 and 1 stay within reach.

use std::cmp::Reverse;

use num_bigint::BigUint;

use crate::engine::ruleset::{Question, Theory};
use crate::engine::sum::{Total, by_values, required_value};
use crate::theory::coins::{showing, unpaired};
use crate::theory::{
    Budget, Component, Convention, Finding, Move, Number, Outcome, Result, Stop, Verdict, until_stopped,
};

/// The groups of coins that some heads lie in: those after one group, up to another. A position is fickle when every
/// group has an even number of heads. Without groups, every position is.
pub(super) type Groups = Option<fn(&Component) -> [BigUint; 2]>;

/// Answers `question` about the heads that really show. `misere` takes those alone.
pub(super) fn decide<G: Theory>(
    game: &mut G,
    position: &[Component],
    question: Question,
    budget: &Budget,
    misere: impl FnOnce(&mut G, &[Component]) -> Result<Finding>,
) -> Result<Option<Finding>> {
    if question.convention == Convention::Normal && question.moves == 0 {
        return Ok(None);
    }
    budget.fit(position.iter().map(|head| 2 * head.bytes() + 64).sum(), "the position")?;
    let places = Vec::from_iter((0..).zip(showing(position)).filter_map(|(index, shows)| shows.then_some(index)));
    let heads = Vec::from_iter(places.iter().map(|&index: &usize| position[index].clone()));
    let mut finding = match question.convention {
        Convention::Normal if heads.len() == position.len() => return Ok(None),
        Convention::Normal => {
            let values = position.iter().map(|head| required_value(game, head, budget)).collect::<Result<_>>()?;
            let mut finding = by_values(game, &heads, question, budget)?;
            finding.component_values = Some(values);
            finding
        }
        Convention::Misere => misere(game, &heads)?,
    };
    finding.moves.iter_mut().for_each(|played| played.component = places[played.component]);
    Ok(Some(finding))
}

/// Misère play by the theorem above, in O(n log n) time for n heads, besides the moves that are listed.
pub(super) fn by_theorem(
    game: &mut impl Theory,
    groups: Groups,
    heads: &[Component],
    limit: usize,
    budget: &Budget,
) -> Result<Finding> {
    let odd_groups = |heads: &[Component]| unpaired(groups.iter().flat_map(|groups| heads.iter().flat_map(groups)));
    let values = heads.iter().map(|head| required_value(game, head, budget)).collect::<Result<Vec<_>>>()?;
    let (total, odd, one) = (Total::of(&values).xor, odd_groups(heads), Number::from(1_u64));
    let mut finding =
        Finding::of_value(if total.bits() <= 1 && odd.is_empty() { &total ^ &one } else { total.clone() });
    let (limit, mut bytes) = (if finding.outcome == Outcome::Win { limit } else { 0 }, 0);
    for (index, (head, value)) in heads.iter().zip(&values).enumerate() {
        let Some(wanted @ 1..) = limit.checked_sub(finding.moves.len()) else { break };
        let mut found: Vec<Move> = Vec::new();
        // The lost positions are the fickle ones of value 1, and the others of value 0.
        for is_fickle in [true, false].into_iter().filter(|&is_fickle| is_fickle || groups.is_some()) {
            let target = &(&total ^ value) ^ &Number::from(u64::from(is_fickle));
            let (enough, mut seen) = (found.len().saturating_add(wanted), 0);
            until_stopped(game.moves_to_value(head, &target, budget, &mut |to| {
                budget.check()?;
                if (odd_groups(&[to, std::slice::from_ref(head)].concat()) == odd) == is_fickle {
                    found.push(Move::new(index, to));
                    bytes += found[found.len() - 1].bytes();
                    budget.fit(bytes, "the list of winning moves")?;
                }
                // To even out every group, a move in a run of heads must end at one of its last two.
                seen += 1;
                let is_hopeless = is_fickle && groups.is_some() && seen == 2;
                if is_hopeless || found.len() == enough { Err(Stop::ENOUGH) } else { Ok(()) }
            }))?;
        }
        if groups.is_some() && head.is_plain() {
            found.sort_by_key(|played| played.to.first().map(|first| Reverse(first.numbers()[0].clone())));
        }
        finding.moves.extend(found.into_iter().take(wanted));
    }
    Ok(finding)
}

/// The theorem in words. `fickle` says when 0 and 1 change places, as a clause.
pub(super) fn explain(
    game: &mut impl Theory,
    fickle: &str,
    position: &[Component],
    verdict: &Verdict,
    budget: &Budget,
) -> Result<Vec<String>> {
    let values = position.iter().map(|head| required_value(game, head, budget)).collect::<Result<Vec<_>>>()?;
    let total = Total::of(&values).xor;
    let outcome = if verdict.outcome() == Outcome::Loss { "loses" } else { "wins" };
    let change = match verdict.value() {
        Some(value) if *value != total => format!("becomes {value}"),
        _ => "stays as it is".to_owned(),
    };
    Ok(vec![format!(
        "Under misère play the row has the same value as under normal play, the XOR of the values of its heads, except \
         that the values 0 and 1 change places {fickle}. Here the XOR is {}, which {change}, so the player to move \
         {outcome}.",
        crate::engine::explain::brief(&total)
    )])
}
