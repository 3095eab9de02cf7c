//! Explains a verdict that came from search: what each move leads to, and a line of best play.

use std::collections::BTreeSet;

use super::{minimax, misere, search, solve};
use crate::engine::explain::{brief, columns};
use crate::engine::moves::{all_moves, first_moves};
use crate::engine::ruleset::{Question, Ruleset};
use crate::engine::searcher::Memory;
use crate::engine::searches::{Searches, Turn};
use crate::text::plural;
use crate::theory::datum::ending_name;
use crate::theory::{Budget, Component, Convention, Error, Move, Number, Outcome, Result, Verdict};

const MOST_COMPONENTS: usize = 4;
const MOST_ROWS: usize = 12;

const BACKWARDS: &str = "Play can go on for ever, so the whole position was analysed backwards from those with no \
                         move, which are won. A position is won if a move leads to a lost one, and lost if every \
                         move leads to a won one. The rest are draws.";

/// The paragraphs that a game's own wording leaves to the general theory.
pub(crate) fn explain(
    rules: &mut dyn Ruleset,
    memory: &mut Memory<Component>,
    position: &[Component],
    verdict: &Verdict,
    turn: Turn,
    budget: &Budget,
) -> Result<Vec<String>> {
    let (mut paragraphs, is_searched) = (Vec::new(), rules.searches().is_some());
    let is_impartial = rules.facts().is_impartial() || verdict.value().is_some();
    if let Some(values) = verdict.component_values().filter(|_| is_searched) {
        let mut seen = BTreeSet::new();
        for (component, value) in position.iter().zip(values).filter(|pair| seen.insert(pair.0)).take(MOST_COMPONENTS) {
            paragraphs.push(mex(rules, component, value, budget)?);
        }
    } else if !is_impartial {
        paragraphs.push(search(rules, memory, |searches| options(searches, position, verdict, turn, budget))?);
    }
    if is_searched {
        paragraphs.push(best_play(rules, memory, position, verdict, turn, budget)?);
    }
    let question = Question { convention: turn.convention, player: turn.player, moves: 0, value: true };
    let is_misere_search =
        is_impartial && turn.convention == Convention::Misere && verdict.component_values().is_none();
    if is_misere_search && rules.decide(position, question, budget)?.is_none() {
        paragraphs.extend(match verdict.value() {
            Some(value) => search(rules, memory, |searches| misere::explain(searches, position, value, budget))?,
            None => vec![BACKWARDS.to_owned()],
        });
    }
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

/// What a move leaves, as a rule would yield it.
fn result(played: &Move, left: &[Component]) -> String {
    match played.ending() {
        Some(outcome) => ending_name(outcome).to_owned(),
        None if played.ends_game() => "the end".to_owned(),
        None if played.is_again() => format!("{}, and again", shown(left)),
        None => shown(left),
    }
}

/// Each move of a position with no Grundy value, and what it comes to for the player who makes it.
fn options(
    searches: &mut dyn Searches,
    position: &[Component],
    verdict: &Verdict,
    turn: Turn,
    budget: &Budget,
) -> Result<String> {
    let mut moves = minimax::moves(searches, position, turn.player, budget)?;
    let count = moves.len();
    if count == 0 {
        return Ok("The player has no move, so the game is over.".to_owned());
    }
    let best = verdict.moves().first().or(verdict.resistance());
    moves.truncate(MOST_ROWS);
    moves.extend(best.filter(|best| !moves.contains(best)).cloned());
    let heading: &[&str] =
        if verdict.score().is_some() { &["move to", "points", "score"] } else { &["move to", "result"] };
    let mut rows = vec![heading.iter().map(|&word| word.to_owned()).collect::<Vec<_>>()];
    for played in &moves {
        let mut row = vec![result(played, &minimax::after(position, played))];
        if verdict.score().is_some() {
            let score = minimax::score_of(searches, position, played, turn.player, budget)?;
            row.extend([played.points().to_string(), score.to_string()]);
        } else {
            let standing = minimax::standing_of(searches, position, played, turn, false, budget)?;
            let word = standing.map_or("not needed", |standing| match standing.outcome {
                Outcome::Win => "wins",
                Outcome::Loss => "loses",
                Outcome::Draw => "draws",
            });
            row.push(word.to_owned());
        }
        row.extend((Some(played) == best).then(|| "<- best".to_owned()));
        rows.push(row);
    }
    if count > moves.len() {
        rows.push(vec![format!("{} more", count - moves.len())]);
    }
    let method = if verdict.score().is_some() {
        "The score is the player's points less the opponent's. A move scores its own points, less the score that it \
         leaves to the opponent (or plus that score, if the player moves again), and the player takes the best."
    } else {
        "This game has no Grundy values, so the whole position was searched. It is won if some move wins, and lost if \
         every move loses. Otherwise it is a draw, as is play that never ends."
    };
    Ok(format!("{method}\n{}", columns(&rows, |column| column == 0 || verdict.score().is_none())))
}

fn best_play(
    rules: &mut dyn Ruleset,
    memory: &mut Memory<Component>,
    position: &[Component],
    verdict: &Verdict,
    Turn { player, convention }: Turn,
    budget: &Budget,
) -> Result<String> {
    let facts = rules.facts();
    let (mut position, mut player, mut rows) =
        (position.to_vec(), if facts.is_partizan { player } else { 0 }, Vec::new());
    let name = |player: u8| ["first player", "second player"][usize::from(player)];
    let first_move = |rules: &dyn Ruleset, position: &[Component], index, player| {
        Ok::<_, Error>(first_moves(rules, position, index, player, 1, budget)?.pop())
    };
    let ending = loop {
        let stuck = match convention {
            _ if facts.is_scoring => "which ends the game",
            Convention::Misere => "and wins",
            Convention::Normal => "and loses",
        };
        let stuck = format!("the {} cannot move, {stuck}", name(player));
        if position.is_empty() {
            break stuck;
        }
        let finding = solve(rules, memory, &position, Question { convention, player, moves: 1, value: false }, budget)?;
        let mut played = finding.moves.into_iter().next().or(finding.resistance);
        for index in 0..position.len() {
            if played.is_none() {
                played = first_move(rules, &position, index, player)?;
            }
        }
        let Some(played) = played else { break stuck };
        if rows.len() == MOST_ROWS {
            break "and so on".to_owned();
        }
        let left = minimax::after(&position, &played);
        let mut row = vec![name(player).to_owned(), shown(&position), "->".to_owned(), result(&played, &left)];
        row.extend(facts.is_scoring.then(|| format!("scores {}", played.points())));
        rows.push(row);
        if played.ends_game() {
            break "that ends the game".to_owned();
        }
        player = played.effect.next_player(player);
        // Finished components only clutter the next line.
        position.clear();
        for (index, component) in left.iter().enumerate() {
            if first_move(rules, &left, index, 0)?.is_some() || first_move(rules, &left, index, 1)?.is_some() {
                position.push(component.clone());
            }
        }
    };
    let heading = match verdict.outcome() {
        _ if facts.is_scoring => "A line of best play:",
        Outcome::Draw => "A line of best play, in which neither player lets the other win:",
        _ => "A line of best play, in which the loser's moves make no difference to the result:",
    };
    let lines = [heading.to_owned(), columns(&rows, |_| true), format!("  {ending}")];
    Ok(lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}
