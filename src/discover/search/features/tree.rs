//! Puts conditions and terms together in cases, by branch and bound on the cost.
//!
//! A part of the table is explained by one term, or loses the rows that one condition settles, or is split by a cheap
//! condition. Each node has an allowance of nodes to pass on, and the whole is tried with ever larger ones.

use std::cmp::Reverse;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::pieces::{Piece, Pieces};
use super::{Found, PLAIN_COST, Table, relations};
use crate::discover::formula::{Binary, Expr};
use crate::discover::search::mask::Mask;
use crate::theory::{Budget, Meter, Result};

const COST_OF_A_CASE: usize = 2;
const ALLOWANCES: [usize; 5] = [12, 60, 300, 1500, 6000];
/// How many formulas that fit the probes are tried on the rows, for one part.
const MOST_TRIES: usize = 5;
const WIDEST_BEAM: usize = 8;
/// How many terms are paired with every condition.
const SHORTLIST: usize = 12;
/// The work of evaluating a formula at a row, where that of looking at a mask is 1.
const ROW_WORK: usize = 80;

/// The rows at which each of some conditions holds, or fails.
#[derive(Clone)]
struct Part {
    probes: Mask,
    path: Vec<(usize, bool)>,
}

/// A case that settles some rows: a condition, whether it is to hold, and a term.
struct Case<'a> {
    condition: usize,
    holds: bool,
    term: &'a Piece,
    taken: Mask,
    /// How many 64ths it takes of the probes at which the term is right.
    share: usize,
    cost: usize,
}

struct Search<'a> {
    table: &'a Table<'a>,
    pieces: &'a Pieces<'a>,
    /// The probes whose answer is 1.
    ones: Mask,
    /// Whether a condition holds at each row, unless it is undefined at one.
    truths: HashMap<usize, Option<Rc<[bool]>>>,
    missed: &'a mut Vec<usize>,
    work: usize,
    meter: Meter<'a>,
}

/// The cheapest formula below `bound` that `work` suffices for. `missed` gains the rows that the probes were short of.
pub(super) fn search(
    table: &Table<'_>,
    pieces: &Pieces<'_>,
    bound: usize,
    work: usize,
    missed: &mut Vec<usize>,
    budget: &Budget,
) -> Result<Option<Found>> {
    let ones = Mask::of(&pieces.answers, |answer| answer == 1);
    let whole = Part { probes: Mask::first(pieces.answers.len()), path: Vec::new() };
    let mut search = Search { table, pieces, ones, truths: HashMap::new(), missed, work, meter: budget.meter() };
    let mut best = search.by_one_term(&whole, bound, work >> 16)?;
    for allowance in ALLOWANCES {
        let cost = best.as_ref().map_or(bound, |best| best.cost);
        if search.work > 0 && (cost > PLAIN_COST || allowance <= 60 || best.is_none()) {
            best = search.by_cases(&whole, cost, allowance)?.or(best);
        }
    }
    Ok(best.map(|best| Found { expr: best.expr.simplified(), ..best }))
}

/// The cheapest of `pieces`, as many as a node with this allowance looks at.
fn affordable(pieces: &[Piece], bound: usize, allowance: usize) -> &[Piece] {
    &pieces[..pieces.partition_point(|piece| piece.cost < bound).min(6000 + 3000 * allowance)]
}

impl<'a> Search<'a> {
    fn spend(&mut self, work: usize) -> Result<()> {
        self.work = self.work.saturating_sub(work);
        self.meter.spend(work as u64)
    }

    fn condition(&self, index: usize, holds: bool) -> Expr {
        let condition = self.pieces.expr(self.pieces.conditions[index].source, self.table);
        if holds { condition } else { condition.negated() }
    }

    fn side(&self, part: &Part, condition: usize, holds: bool) -> Part {
        let mask = self.pieces.conditions[condition].mask;
        let probes = if holds { part.probes & mask } else { part.probes.without(mask) };
        Part { probes, path: [&part.path[..], &[(condition, holds)]].concat() }
    }

    fn truths(&mut self, condition: usize) -> Result<Option<Rc<[bool]>>> {
        if !self.truths.contains_key(&condition) {
            self.spend(ROW_WORK * self.table.rows.len())?;
            let expr = self.condition(condition, true);
            self.truths
                .insert(condition, self.table.rows.iter().map(|row| Some(row.0.evaluate(&expr)? != 0)).collect());
        }
        Ok(self.truths[&condition].clone())
    }

    /// Whether `expr` is right at all the rows of a part.
    fn explains(&mut self, expr: &Expr, part: &Part) -> Result<bool> {
        let mut path = Vec::new();
        for &(condition, holds) in &part.path {
            let Some(truths) = self.truths(condition)? else { return Ok(false) };
            path.push((truths, holds));
        }
        let mut tried = 0;
        let mut rows =
            (0..self.table.rows.len()).filter(|&row| path.iter().all(|(truths, holds)| truths[row] == *holds));
        let wrong = rows.find(|&row| {
            tried += 1;
            self.table.rows[row].0.evaluate(expr) != Some(self.table.rows[row].1.into())
        });
        self.missed.extend(wrong.filter(|row| !self.missed.contains(row)));
        self.spend(self.table.rows.len() + tried * if expr.args.is_empty() { 8 } else { ROW_WORK })?;
        Ok(wrong.is_none())
    }

    fn first_that_explains(&mut self, candidates: Vec<Found>, part: &Part) -> Result<Option<Found>> {
        for candidate in candidates.into_iter().take(MOST_TRIES) {
            if self.explains(&candidate.expr, part)? {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// One expression, with no cases.
    fn by_one_term(&mut self, part: &Part, bound: usize, allowance: usize) -> Result<Option<Found>> {
        let (pieces, open) = (self.pieces, part.probes);
        let terms = affordable(&pieces.terms, bound, allowance);
        let right = terms.iter().filter(|term| open.within(term.mask)).take(MOST_TRIES);
        let mut candidates =
            Vec::from_iter(right.map(|term| Found { expr: pieces.expr(term.source, self.table), cost: term.cost }));
        let is_even = !candidates.is_empty();
        self.spend(terms.len() + 100)?;
        let (yes, no) = (open & self.ones, open.without(self.ones));
        let conditions = affordable(&pieces.conditions, bound, allowance + 3);
        if self.table.is_condition && !is_even {
            let fitting = conditions.iter().enumerate().filter_map(|(index, condition)| {
                let holds = yes.within(condition.mask) && (no & condition.mask).is_empty();
                (holds || no.within(condition.mask) && (yes & condition.mask).is_empty()).then_some((
                    index,
                    holds,
                    condition.cost,
                ))
            });
            candidates.extend(
                fitting.take(MOST_TRIES).map(|(index, holds, cost)| Found { expr: self.condition(index, holds), cost }),
            );
            self.spend(conditions.len())?;
        }
        let found = self.first_that_explains(candidates, part)?;
        let bound = found.as_ref().map_or(bound, |found| found.cost);
        if is_even || bound <= 5 || open.count() < 12 {
            return Ok(found);
        }
        let (probes, mut candidates) = (open.places(), Vec::new());
        if self.table.is_condition {
            let (conditions, count) =
                (&conditions[..conditions.len().min(500 + 300 * allowance)], (12_000 * (allowance - 1)).isqrt() / 4);
            candidates.extend(self.parities(conditions, open, bound));
            candidates.extend(relations::comparisons(pieces, &probes, count, bound));
            self.spend(10 * conditions.len() + 5 * count.min(pieces.quantities.len()).pow(2))?;
        } else {
            let count = (200 * allowance).min(pieces.quantities.len());
            candidates.extend(relations::sums(pieces, &probes, count, bound));
            self.spend(200 * count)?;
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        Ok(self.first_that_explains(candidates, part)?.or(found))
    }

    /// Two conditions that agree exactly where the answer is 1, which no single case brings any nearer.
    fn parities(&self, conditions: &[Piece], open: Mask, bound: usize) -> Vec<Found> {
        let (mut known, mut found) = (HashMap::<Mask, usize>::with_capacity(conditions.len()), Vec::new());
        let key = |mask: Mask| (open & mask).min(open.without(mask));
        for (later, condition) in conditions.iter().enumerate() {
            let wanted = condition.mask.without(self.ones) | self.ones.without(condition.mask);
            if let Some(&earlier) = known.get(&key(wanted)) {
                found.push((
                    conditions[earlier].cost + condition.cost + 2,
                    earlier,
                    later,
                    open & wanted == open & conditions[earlier].mask,
                ));
            }
            known.entry(key(condition.mask)).or_insert(later);
        }
        found.retain(|found| found.0 < bound);
        found.sort_unstable();
        let both = |(cost, earlier, later, differ): (usize, usize, usize, bool)| {
            let operator = if differ { Binary::Unequal } else { Binary::Equal };
            Found { expr: self.condition(earlier, true).with(operator, self.condition(later, true)), cost }
        };
        found.into_iter().take(MOST_TRIES).map(both).collect()
    }

    fn solve(&mut self, part: &Part, bound: usize, allowance: usize) -> Result<Option<Found>> {
        if self.work == 0 || bound == 0 {
            return Ok(None);
        }
        let found = self.by_one_term(part, bound, allowance.max(1))?;
        Ok(self.by_cases(part, found.as_ref().map_or(bound, |found| found.cost), allowance)?.or(found))
    }

    /// The terms that are right most often in `open`, for their cost.
    fn shortlist(&mut self, open: Mask, bound: usize, allowance: usize) -> Result<Vec<&'a Piece>> {
        let terms = affordable(&self.pieces.terms, bound, allowance);
        self.spend(4 * terms.len())?;
        let mut ranked =
            Vec::from_iter(terms.iter().map(|term| {
                (((term.mask & open).count() * 64 / open.count() + 64).saturating_sub(4 * term.cost), term)
            }));
        ranked.retain(|(_, term)| !(term.mask & open).is_empty());
        ranked.sort_by_key(|ranked| Reverse(ranked.0));
        let mut seen = HashSet::new();
        let mut chosen = Vec::from_iter(
            ranked.into_iter().map(|ranked| ranked.1).filter(|term| seen.insert(term.mask & open)).take(SHORTLIST),
        );
        chosen.sort_by_key(|term| term.cost);
        Ok(chosen)
    }

    fn cases(&mut self, open: Mask, bound: usize, allowance: usize) -> Result<Vec<Case<'a>>> {
        let (terms, conditions) =
            (self.shortlist(open, bound, allowance)?, affordable(&self.pieces.conditions, bound, allowance));
        self.spend(conditions.len() * (2 + terms.len()))?;
        let mut cases = Vec::new();
        for (index, condition) in conditions.iter().enumerate() {
            for (holds, taken) in [(true, open & condition.mask), (false, open.without(condition.mask))] {
                let Some(term) =
                    terms.iter().find(|term| taken.within(term.mask)).filter(|_| !taken.is_empty() && taken != open)
                else {
                    continue;
                };
                let (share, cost) =
                    (taken.count() * 64 / (term.mask & open).count(), condition.cost + term.cost + COST_OF_A_CASE);
                cases.extend((cost < bound).then_some(Case { condition: index, holds, term, taken, share, cost }));
            }
        }
        Ok(cases)
    }

    fn by_cases(&mut self, part: &Part, mut bound: usize, allowance: usize) -> Result<Option<Found>> {
        let (open, mut best) = (part.probes, None);
        if allowance < 2 || bound <= COST_OF_A_CASE + 1 {
            return Ok(None);
        }
        let mut cases = self.cases(open, bound - COST_OF_A_CASE, allowance)?;
        let (width, mut followed) = (allowance.isqrt().min(WIDEST_BEAM), 0);
        for turn in 0..3 * width + 2 {
            // By turns: the case that settles most, and the one that settles most for its cost.
            let merit = |case: &Case<'_>| match turn % 2 {
                0 => (case.share + 256).saturating_sub(4 * case.cost),
                _ => case.taken.count() * 4096 / case.cost.pow(3),
            };
            let Some(place) = (0..cases.len()).min_by_key(|&place| Reverse(merit(&cases[place]))) else { break };
            let case = cases.remove(place);
            self.spend(4 * cases.len())?;
            let term = self.pieces.expr(case.term.source, self.table);
            if followed == width || self.work == 0 {
                break;
            } else if case.cost >= bound || !self.explains(&term, &self.side(part, case.condition, case.holds))? {
                continue;
            }
            cases.retain(|other| !other.taken.within(case.taken) || other.cost < case.cost);
            followed += 1;
            if let Some(rest) = self.solve(
                &self.side(part, case.condition, !case.holds),
                bound - case.cost,
                allowance / (1 + followed),
            )? {
                bound = case.cost + rest.cost;
                best = Some(Found {
                    expr: self.condition(case.condition, case.holds).choose(term, rest.expr),
                    cost: bound,
                });
            }
        }
        let mut seen = HashSet::new();
        for (index, condition) in self.pieces.conditions.iter().enumerate() {
            let (taken, cost) = (open & condition.mask, condition.cost + COST_OF_A_CASE);
            if seen.len() >= allowance / 3 || cost + 2 >= bound || self.work == 0 {
                break;
            } else if taken.is_empty() || taken == open || !seen.insert(taken.min(open.without(taken))) {
                continue;
            }
            // The larger side is the harder one to explain by chance, so it goes first.
            let (holds, allowance) = (2 * taken.count() >= open.count(), allowance / (10 + 3 * seen.len()));
            let Some(then) = self.solve(&self.side(part, index, holds), bound - cost, allowance)? else { continue };
            // One side with a real explanation makes it likely that the other has one too.
            let is_promising = then.cost > 0 && open.count() >= 100;
            let allowance = 4 * allowance + if is_promising { 40 } else { 4 };
            let Some(otherwise) = self.solve(&self.side(part, index, !holds), bound - cost - then.cost, allowance)?
            else {
                continue;
            };
            bound = cost + then.cost + otherwise.cost;
            best = Some(Found { expr: self.condition(index, holds).choose(then.expr, otherwise.expr), cost: bound });
        }
        Ok(best)
    }
}
