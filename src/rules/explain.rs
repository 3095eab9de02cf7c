//! Explains a rule's verdict: the mex of each component, and a line of best play.

use std::collections::BTreeSet;

use crate::engine::explain::{brief, columns};
use crate::engine::misere::Misere;
use crate::engine::ruleset::{Question, Ruleset, all_moves};
use crate::engine::sum::solve;
use crate::text::plural;
use crate::theory::{Budget, Component, Convention, Number, Outcome, Result, Verdict};

const MOST_COMPONENTS: usize = 4;
const MOST_ROWS: usize = 12;

pub(super) fn explain(
    rules: &mut dyn Ruleset,
    position: &[Component],
    verdict: &Verdict,
    convention: Convention,
    budget: &Budget,
) -> Result<Vec<String>> {
    let mut paragraphs = Vec::new();
    // Without values for the components, the verdict does not rest on a mex of them.
    if let (Convention::Normal, Some(values)) = (convention, verdict.component_values()) {
        let mut seen = BTreeSet::new();
        for (component, value) in position.iter().zip(values).filter(|pair| seen.insert(pair.0)).take(MOST_COMPONENTS) {
            paragraphs.push(mex(rules, component, value, budget)?);
        }
    }
    paragraphs.push(best_play(rules, position, verdict.outcome(), convention, budget)?);
    Ok(paragraphs)
}

fn shown(parts: &[Component]) -> String {
    let parts: Vec<String> = parts.iter().map(Component::to_string).collect();
    if parts.is_empty() { "nothing".to_owned() } else { brief(&parts.join(" + ")) }
}

fn mex(rules: &mut dyn Ruleset, component: &Component, value: &Number, budget: &Budget) -> Result<String> {
    let (moves, name) = (all_moves(rules, component, budget)?, brief(component));
    if moves.is_empty() {
        return Ok(format!("There is no move from {name}, so its value is 0."));
    }
    let (mut rows, mut reached) = (vec![vec!["move to".to_owned(), "value".to_owned()]], BTreeSet::new());
    for parts in &moves {
        let values = parts.iter().map(|part| rules.value(part, budget)).collect::<Result<Option<Vec<Number>>>>()?;
        let total = values.map(|values| values.iter().fold(Number::ZERO, |total, value| &total ^ value));
        if rows.len() <= MOST_ROWS {
            rows.push(vec![shown(parts), total.as_ref().map_or_else(|| "none".to_owned(), Number::to_string)]);
        }
        reached.extend(total);
    }
    if moves.len() > MOST_ROWS {
        rows.push(vec![format!("{} more", moves.len() - MOST_ROWS)]);
    }
    let mut reached: Vec<String> = reached.iter().take(2 * MOST_ROWS + 1).map(Number::to_string).collect();
    reached.iter_mut().skip(2 * MOST_ROWS).for_each(|last| *last = "...".to_owned());
    Ok(format!(
        "The value of {name} is the mex of its {}: the least value that no move reaches.\n{}\n  mex {{{}}} = {value}",
        plural(moves.len() as u64, "move"),
        columns(&rows, |column| column == 0),
        reached.join(", ")
    ))
}

fn best_play(
    rules: &mut dyn Ruleset,
    position: &[Component],
    outcome: Outcome,
    convention: Convention,
    budget: &Budget,
) -> Result<String> {
    let (mut position, mut misere, mut rows) = (position.to_vec(), Misere::default(), Vec::new());
    let player = |turn: usize| ["first player", "second player"][turn % 2];
    let ending = loop {
        let result = if convention == Convention::Misere { "wins" } else { "loses" };
        let stuck = format!("the {} cannot move, and {result}", player(rows.len()));
        if position.is_empty() {
            break stuck;
        }
        let verdict =
            solve(rules, &mut misere, &position, Question { convention, player: 0, moves: 1, value: false }, budget)?;
        let mut played =
            verdict.moves.first().or(verdict.resistance.as_ref()).map(|best| (best.component(), best.to().to_vec()));
        for (index, component) in position.iter().enumerate() {
            if played.is_none() {
                played = all_moves(rules, component, budget)?.into_iter().next().map(|parts| (index, parts));
            }
        }
        let Some((index, parts)) = played else { break stuck };
        if rows.len() == MOST_ROWS {
            break "and so on".to_owned();
        }
        let before = shown(&position);
        position.splice(index..=index, parts);
        rows.push(vec![player(rows.len()).to_owned(), before, "->".to_owned(), shown(&position)]);
        // Finished components only clutter the next line.
        let mut unfinished = Vec::new();
        for component in position {
            if !all_moves(rules, &component, budget)?.is_empty() {
                unfinished.push(component);
            }
        }
        position = unfinished;
    };
    let heading = match outcome {
        Outcome::Draw => "A line of best play, in which neither player lets the other win:",
        _ => "A line of best play, in which the loser's moves make no difference to the result:",
    };
    let lines = [heading.to_owned(), columns(&rows, |_| true), format!("  {ending}")];
    Ok(lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}
