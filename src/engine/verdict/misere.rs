//! The winning moves of a misère position that has a value, and its explanation.

use hashbrown::HashSet;

use crate::engine::explain::{brief, columns};
use crate::engine::misere::ValuePair;
use crate::engine::moves::all_moves;
use crate::engine::searches::{Searches, separated};
use crate::theory::{Budget, Component, Convention, Finding, Move, Number, Result};

const MOST_ROWS: usize = 12;

/// A sum of solved components, from which one can be taken out in constant time.
#[derive(Clone, Copy, Default)]
struct Census {
    normal: u32,
    firm: usize,
    /// How many are not hereditarily tame.
    wild: usize,
}

impl Census {
    fn add(self, searches: &mut dyn Searches, sum: &[Component], count: isize, budget: &Budget) -> Result<Self> {
        sum.iter().try_fold(self, |census, component| {
            Ok(searches.pair(component, budget)?.map_or(census, |pair| census.with(pair, count)))
        })
    }

    fn with(self, pair: ValuePair, count: isize) -> Self {
        Self {
            normal: self.normal ^ pair.normal,
            firm: self.firm.wrapping_add_signed(if pair.is_fickle() { 0 } else { count }),
            wild: self.wild.wrapping_add_signed(if pair.tame { 0 } else { count }),
        }
    }

    /// The misère value of the sum, if that follows without forms.
    fn value(self) -> Option<u32> {
        (self.wild == 0).then_some(self.normal ^ u32::from(self.firm == 0))
    }
}

/// The verdict for a position with this value, with its first `limit` winning moves.
pub(super) fn with_moves(
    searches: &mut dyn Searches,
    position: &[Component],
    value: u64,
    limit: usize,
    budget: &Budget,
) -> Result<Finding> {
    let mut finding = Finding::of_value(value.into());
    if value == 0 || limit == 0 {
        return Ok(finding);
    }
    // A lone component needs no pairs.
    let census = if position.len() > 1 { Some(Census::default().add(searches, position, 1, budget)?) } else { None };
    let (mut barren, mut meter) = (HashSet::new(), budget.meter());
    for (index, from) in position.iter().enumerate() {
        if barren.contains(from) {
            continue;
        }
        let before = finding.moves.len();
        let others = census.map(|census| census.add(searches, &position[index..=index], -1, budget)).transpose()?;
        for parts in all_moves(searches.rules(), from, budget)? {
            let left = separated(searches.rules(), &parts);
            let easy = others.map(|others| others.add(searches, &left, 1, budget)).transpose()?.and_then(Census::value);
            meter.spend(if easy.is_some() { 32 } else { 32 * position.len() as u64 })?;
            let value = match easy {
                Some(value) => Some(value.into()),
                None => {
                    let sum = [&position[..index], &left, &position[index + 1..]].concat();
                    searches.acyclic_value(&sum, Convention::Misere, budget)?
                }
            };
            if value == Some(0) {
                finding.moves.push(Move::new(index, &parts));
                if finding.moves.len() == limit {
                    return Ok(finding);
                }
            }
        }
        if finding.moves.len() == before {
            barren.insert(from);
        }
    }
    Ok(finding)
}

/// Paragraphs on a position with this misère value.
pub(super) fn explain(
    searches: &mut dyn Searches,
    position: &[Component],
    value: &Number,
    budget: &Budget,
) -> Result<Vec<String>> {
    let mut rows = vec![["", "", "normal value", "misère value", "genus", ""].map(String::from).to_vec()];
    let (mut census, mut is_live, mut is_wild) = (Census::default(), false, false);
    for (index, component) in position.iter().enumerate() {
        let (Some(pair), Some(genus)) = (searches.pair(component, budget)?, searches.genus(component, budget)?) else {
            return Ok(Vec::new());
        };
        (census, is_live, is_wild) = (census.with(pair, 1), is_live || pair.live, is_wild || genus.is_wild());
        if index < MOST_ROWS {
            let kind = if genus.is_wild() { "wild" } else { "tame" };
            let label = format!("{} {}", searches.rules().facts().noun, index + 1);
            let values = [pair.normal, pair.misere].map(|value| value.to_string());
            rows.push([&[label, brief(component)], &values[..], &[genus.to_string(), kind.to_owned()]].concat());
        }
    }
    if position.len() > MOST_ROWS {
        rows.push(vec![format!("{} more", position.len() - MOST_ROWS)]);
    }
    let mut paragraphs = vec![format!(
        "The misère Grundy value is 1 where there is no move, and otherwise the mex of the values one move away. \
             The genus gives the normal value, and after ^ the misère values beside 0, 1, 2, ... Nim piles of 2.\n{}",
        columns(&rows, |column| column == 0 || column >= 4)
    )];

    let conclusion = if value.is_zero() {
        "so every move leaves the opponent a win"
    } else if is_live {
        "not 0, so a move reaches the value 0, from which the opponent loses"
    } else {
        "as there is no move, and that wins"
    };
    let reason = match census {
        _ if position.len() < 2 => "",
        _ if is_wild => {
            "A wild game adds like no Nim position, so XOR does not apply. The sum was worked out move by move \
             from canonical forms. "
        }
        Census { firm: 0, .. } => {
            "Tame games add as in misère Nim. Here each has the values 0 and 1 in some order, like Nim with no \
             pile above 1, so the XOR of the normal values is flipped between 0 and 1. "
        }
        _ => {
            "Tame games add as in misère Nim. Here one has the same value under both conventions, like Nim with a \
             pile above 1, so the XOR of the normal values holds. "
        }
    };
    paragraphs.push(format!("{reason}The misère value of the position is {value}, {conclusion}."));
    Ok(paragraphs)
}
