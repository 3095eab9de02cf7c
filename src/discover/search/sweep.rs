//! From the game at each setting of its constants to one formula in those constants.

use smallvec::SmallVec;

use super::effort::{Effort, Subsearch};
use super::period::Repeat;
use super::{expression, pairs, sparse, terms};
use crate::discover::data::{Data, Row, Target};
use crate::discover::formula::Expr;
use crate::theory::{Budget, Result};

/// Only so many settings are solved one by one. The result is still tested on all.
const MOST_SOLVED: usize = 24;

pub(super) fn search(data: &Data, effort: Effort, subsearch: Subsearch, budget: &Budget) -> Result<Option<Expr>> {
    if data.settings.len() < 3 {
        return Ok(None);
    }
    let stride = data.settings.len().div_ceil(MOST_SOLVED);
    let games: Vec<(usize, Data)> =
        (0..data.settings.len()).step_by(stride).map(|at| (at, data.of_setting(at))).collect();
    if games.iter().any(|(_, game)| game.rows.is_empty()) {
        return Ok(None);
    }
    for family in [sparse::shape, pairs::beatty] {
        let shapes: Vec<(usize, Expr)> = games.iter().filter_map(|(at, game)| Some((*at, family(game)?))).collect();
        let shapes: Vec<(usize, &Expr)> = shapes.iter().map(|(at, shape)| (*at, shape)).collect();
        if shapes.len() >= 3
            && let Some(Ok(found)) = generalise(data, &shapes, budget)?.map(|general| data.complete(&general))
        {
            return Ok(Some(found));
        }
    }
    by_kinds(data, &games, effort, subsearch, budget)
}

/// The period of each setting as a formula in the constants.
pub(super) fn period(data: &Data, budget: &Budget) -> Result<Option<Expr>> {
    let mut lengths = Vec::new();
    for (setting, sequence) in data.sequences.iter().enumerate().filter(|_| data.settings.len() >= 3) {
        lengths.extend(Repeat::find(sequence, budget)?.map(|repeat| (setting, repeat.length() as i64)));
    }
    // Small constants often give a period that only divides the usual one.
    let later = &lengths[lengths.len() / 4..];
    if later.len() < 3 { Ok(None) } else { in_constants(data, Target::Value, later, budget) }
}

/// A short formula in the constants that gives each setting its answer.
fn in_constants(data: &Data, target: Target, answers: &[(usize, i64)], budget: &Budget) -> Result<Option<Expr>> {
    let rows = answers.iter().map(|&(setting, answer)| Row { numbers: SmallVec::new(), setting, answer });
    let table = Data::new(target, Some(0), data.settings.clone(), rows.collect());
    expression::search(&table, &terms::plain(&table), 400 * answers.len().min(MOST_SOLVED), budget)
}

/// The common shape of formulas that differ only in their numbers.
fn generalise(data: &Data, shapes: &[(usize, &Expr)], budget: &Budget) -> Result<Option<Expr>> {
    if let Some(numbers) = shapes.iter().map(|(at, shape)| Some((*at, shape.as_int()?))).collect::<Option<Vec<_>>>() {
        return in_constants(data, Target::Value, &numbers, budget);
    }
    let model = shapes[shapes.len() - 1].1;
    let alike: Vec<_> =
        shapes.iter().filter(|(_, shape)| shape.op == model.op && shape.args.len() == model.args.len()).collect();
    if alike.len() < 3 {
        return Ok(None);
    }
    let mut args = Vec::new();
    for place in 0..model.args.len() {
        let parts: Vec<(usize, &Expr)> = alike.iter().map(|(at, shape)| (*at, &shape.args[place])).collect();
        let Some(general) = generalise(data, &parts, budget)? else { return Ok(None) };
        args.push(general);
    }
    Ok(Some(Expr::new(model.op.clone(), args)))
}

/// Where the settings give only two or three different games: a formula for each, and conditions that choose.
fn by_kinds(
    data: &Data,
    games: &[(usize, Data)],
    effort: Effort,
    subsearch: Subsearch,
    budget: &Budget,
) -> Result<Option<Expr>> {
    let (mut kinds, mut kind_of) = (Vec::<&Data>::new(), Vec::new());
    for (setting, game) in games {
        let same = |other: &&Data| other.rows.iter().zip(&game.rows).all(|(a, b)| a == b);
        let kind = kinds.iter().position(same).unwrap_or(kinds.len());
        if kind == kinds.len() {
            kinds.push(game);
        }
        kind_of.push((*setting, kind));
    }
    if kinds.len() > 3 || 2 * kinds.len() > games.len() {
        return Ok(None);
    }
    let mut whole: Option<Expr> = None;
    for (kind, game) in kinds.iter().enumerate() {
        let chosen: Vec<(usize, i64)> = kind_of.iter().map(|&(at, own)| (at, (own == kind).into())).collect();
        let Some(formula) = subsearch.whole(game, effort.min(Effort::Usual), budget)? else {
            return Ok(None);
        };
        whole = match whole {
            None => Some(formula),
            Some(rest) => match in_constants(data, Target::Losing, &chosen, budget)? {
                Some(condition) => Some(condition.choose(formula, rest)),
                None => return Ok(None),
            },
        };
    }
    Ok(whole.and_then(|whole| data.complete(&whole).ok()))
}
