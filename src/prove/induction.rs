//! The induction behind a formula.
//!
//! Take a set of positions that holds the valid ones, and that a move leaves only for a position with no move. If
//! some measure falls with every move, a formula that obeys the rule for losing positions (or the mex rule) at each of
//! them is right at each of them. Otherwise it is wrong at the least one where it disobeys.

use super::automata::Decider;
use super::claim::{Claim, Refutation, Subject};
use super::game::{Translation, some_move, undecided};
use super::logic::{BitOperator, Logic, Term};
use super::measure::Measure;
use super::relation::Family;
use crate::theory::{Convention, Outcome, Result};

/// A formula with no more values than this is checked value by value.
const FEW_VALUES: i128 = 256;

/// The positions with one count of numbers.
pub(super) struct Layer {
    pub(super) position: Vec<Term>,
    pub(super) is_valid: Term,
    pub(super) families: Vec<Family>,
    pub(super) has_move: Term,
    pub(super) formula: Term,
    rule_fails: Term,
    formula_fails: Term,
}

impl Layer {
    pub(super) fn new(translation: &Translation<'_>, claim: &Claim, length: usize) -> Result<Self> {
        let logic = translation.logic;
        let position: Vec<Term> = (0..length).map(|_| logic.variable(None)).collect();
        let (moves, is_valid, formula) =
            (translation.moves(&position)?, translation.is_valid(&position)?, claim.at(logic, &position)?);
        let has_move = some_move(logic, &moves.value, |_| logic.truth(true));
        let (families, rule_fails, formula_fails) = (moves.value, moves.fails, formula.fails);
        Ok(Self { position, is_valid, families, has_move, formula: formula.value, rule_fails, formula_fails })
    }

    /// A term of this layer's position, for another position.
    pub(super) fn at(&self, logic: &Logic, term: Term, numbers: &[Term]) -> Term {
        logic.substitute(term, &Vec::from_iter(self.position.iter().copied().zip(numbers.iter().copied())))
    }

    pub(super) fn terms(&self) -> Vec<Term> {
        let of_family = |family: &Family| [family.parts.concat(), vec![family.guard]].concat();
        let own = [self.is_valid, self.formula, self.rule_fails, self.formula_fails];
        self.families.iter().flat_map(of_family).chain(own).collect()
    }
}

/// The choices with which an induction goes through.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// Whether it covers the positions that are not valid too.
    pub(super) is_wide: bool,
    /// Whether a move may leave the positions that it covers.
    pub(super) has_exits: bool,
    pub(super) measure: Measure,
}

/// What must not be possible, and the words for that being so.
pub(super) type Obligation = (&'static str, Term);

pub(super) struct Induction<'a> {
    pub(super) translation: &'a Translation<'a>,
    pub(super) subject: Subject,
    pub(super) layers: &'a [Layer],
    pub(super) plan: Plan,
}

impl<'a> Induction<'a> {
    /// Finds positions and a measure for the induction.
    pub(super) fn new(
        translation: &'a Translation<'a>,
        subject: Subject,
        layers: &'a [Layer],
        decider: &mut Decider<'_>,
    ) -> Result<Self> {
        let (logic, game) = (translation.logic, translation.game);
        let plan = Plan { is_wide: false, has_exits: true, measure: Measure::Weighted(Vec::new()) };
        let mut own = Self { translation, subject, layers, plan };
        if let Some(reason) = own.flaw(decider)? {
            own.plan.is_wide = true;
            if !game.has_valid || own.flaw(decider)?.is_some() {
                return Err(undecided(reason));
            }
        }
        own.plan.has_exits = own.anywhere(decider, |layer| own.leaves(layer, |_| Ok(logic.truth(true))))?.is_some();
        let longest = layers.last().map_or(0, |layer| layer.position.len());
        let candidates = Measure::candidates(longest, game.is_list());
        for measure in candidates.into_iter().map(Some).chain([None]) {
            let Some(measure) = measure.map_or_else(|| own.ceiling(decider), |measure| Ok(Some(measure)))? else {
                break;
            };
            own.plan.measure = measure;
            if own.anywhere(decider, |layer| Ok(own.fails_to_fall(layer)))?.is_none() {
                return Ok(own);
            }
        }
        Err(undecided("no quantity was found that falls with every move"))
    }

    pub(super) fn covers(&self, layer: &Layer) -> Term {
        if self.plan.is_wide { self.translation.logic.truth(true) } else { layer.is_valid }
    }

    fn layer(&self, length: usize) -> Option<&'a Layer> {
        self.layers.iter().find(|layer| layer.position.len() == length)
    }

    fn is_inside(&self, numbers: &[Term]) -> Term {
        let logic = self.translation.logic;
        let Some(layer) = self.layer(numbers.len()) else { return logic.truth(false) };
        let is_natural = numbers.iter().map(|&number| logic.at_most(logic.integer(0), number));
        logic.all(is_natural.chain([layer.at(logic, self.covers(layer), numbers)]))
    }

    /// A covered position that meets the condition of its layer, if there is one.
    fn anywhere(
        &self,
        decider: &mut Decider<'_>,
        condition: impl Fn(&Layer) -> Result<Term>,
    ) -> Result<Option<Vec<i128>>> {
        for layer in self.layers {
            let condition = self.translation.logic.all([self.covers(layer), condition(layer)?]);
            if let Some(numbers) = decider.example(condition, &layer.position)? {
                return Ok(Some(numbers));
            }
        }
        Ok(None)
    }

    /// Whether some move leaves a part outside the induction that meets `condition`.
    fn leaves(&self, layer: &Layer, condition: impl Fn(&[Term]) -> Result<Term>) -> Result<Term> {
        let (logic, mut all) = (self.translation.logic, Vec::new());
        for family in &layer.families {
            for part in &family.parts {
                let escapes = logic.all([family.guard, logic.not(self.is_inside(part))]);
                if !logic.is_false(escapes) {
                    all.push(logic.exists(&family.variables, logic.all([escapes, condition(part)?])));
                }
            }
        }
        Ok(logic.any(all))
    }

    fn goes_on_outside(&self, layer: &Layer) -> Result<Term> {
        let logic = self.translation.logic;
        self.leaves(layer, |part| {
            let moves = self.translation.moves(part)?;
            Ok(logic.any([moves.fails, some_move(logic, &moves.value, |_| logic.truth(true))]))
        })
    }

    /// Why these positions do not carry an induction, if they do not.
    fn flaw(&self, decider: &mut Decider<'_>) -> Result<Option<String>> {
        let logic = self.translation.logic;
        if let Some(at) = self.anywhere(decider, |layer| Ok(layer.rule_fails))? {
            return Ok(Some(format!("the rule itself fails at {}", shown(&at))));
        } else if let Some(at) = self.anywhere(decider, |layer| Ok(layer.formula_fails))? {
            return Ok(Some(format!("the formula cannot be computed at {}", shown(&at))));
        } else if self.anywhere(decider, |layer| self.leaves(layer, |_| Ok(logic.truth(true))))?.is_none() {
            return Ok(None);
        }
        let at = self.anywhere(decider, |layer| self.goes_on_outside(layer))?;
        Ok(at.map(|at| format!("play from {} goes on through positions of which the formula says nothing", shown(&at))))
    }

    fn fails_to_fall(&self, layer: &Layer) -> Term {
        let (logic, Plan { has_exits, measure, .. }) = (self.translation.logic, &self.plan);
        some_move(logic, &layer.families, |family| {
            let stays = |part: &Vec<Term>| {
                let is_inside =
                    if *has_exits { self.is_inside(part) } else { logic.truth(self.layer(part.len()).is_some()) };
                if logic.is_false(is_inside) {
                    is_inside
                } else {
                    logic.all([is_inside, logic.not(measure.falls(logic, &layer.position, part))])
                }
            };
            logic.any(family.parts.iter().map(stays))
        })
    }

    /// The measure for a game that counts up to a bound, if there is no move beyond some sum.
    fn ceiling(&self, decider: &mut Decider<'_>) -> Result<Option<Measure>> {
        let logic = self.translation.logic;
        let bound = logic.variable(None);
        let moves_there = |layer: &Layer| {
            let is_high = logic.at_most(bound, logic.sum(0, layer.position.iter().map(|&number| (number, 1))));
            logic.exists(&layer.position, logic.all([self.covers(layer), layer.has_move, is_high]))
        };
        let is_ceiling = logic.not(logic.any(self.layers.iter().map(moves_there)));
        Ok(decider.example(is_ceiling, &[bound])?.map(|bound| Measure::RoomBelow(bound[0])))
    }

    /// The formula for what a move leaves. A part outside the induction has no move.
    pub(super) fn worth(&self, parts: &[Vec<Term>]) -> Term {
        let logic = self.translation.logic;
        let is_misere = self.translation.game.convention == Convention::Misere;
        let at_end = logic.truth(is_misere == (self.subject == Subject::Value));
        let own = |part: &Vec<Term>| {
            let formula = self.layer(part.len()).map_or(at_end, |layer| layer.at(logic, layer.formula, part));
            if self.plan.has_exits { logic.choice(self.is_inside(part), formula, at_end) } else { formula }
        };
        parts.iter().map(own).reduce(|total, own| logic.bits(BitOperator::Xor, total, own)).unwrap_or(at_end)
    }

    pub(super) fn reaches(&self, layer: &Layer, value: Term) -> Term {
        let logic = self.translation.logic;
        some_move(logic, &layer.families, |family| logic.equal(self.worth(&family.parts), value))
    }

    /// The ways in which the formula may disobey its rule at a position.
    fn steps(&self, layer: &Layer) -> Result<Vec<Obligation>> {
        let (logic, formula) = (self.translation.logic, layer.formula);
        let is_misere = self.translation.game.convention == Convention::Misere;
        let has = |test: &dyn Fn(&Family) -> bool| layer.families.iter().any(test);
        if has(&|family| family.parts.len() > 1) && (is_misere || self.subject == Subject::Losing) {
            return Err(undecided(
                "a move leaves a sum, which only a formula for the values under normal play can judge",
            ));
        } else if has(&|family| family.ending.is_some_and(|it| it == Outcome::Draw || self.subject == Subject::Value)) {
            return Err(undecided("a move ends the game in a way that the proofs do not cover"));
        }
        let is_stuck = logic.all([logic.truth(is_misere), logic.not(layer.has_move)]);
        if self.subject == Subject::Losing {
            let wins = |family: &Family| {
                family.ending.map_or_else(|| self.worth(&family.parts), |it| logic.truth(it == Outcome::Win))
            };
            let wins = logic.any([some_move(logic, &layer.families, wins), is_stuck]);
            return Ok(vec![
                ("no losing position has a winning move", logic.all([formula, wins])),
                ("every other position has one", logic.all([logic.not(formula), logic.not(wins)])),
            ]);
        }
        let misses = |value: Term| logic.all([logic.less(value, formula), logic.not(self.reaches(layer, value))]);
        let (keeps, misses) = match logic.range(formula).most.filter(|&most| most < FEW_VALUES) {
            Some(most) => {
                let values = (0..=most).map(|value| logic.integer(value));
                let keeps = |value: Term| logic.all([logic.equal(formula, value), self.reaches(layer, value)]);
                (logic.any(values.clone().map(keeps)), logic.any(values.map(misses)))
            }
            None => {
                let value = logic.variable(None);
                let keeps = logic.all([logic.equal(formula, value), self.reaches(layer, value)]);
                (logic.exists(&[value], keeps), logic.exists(&[value], misses(value)))
            }
        };
        let is_wrong_at_end = logic.all([is_stuck, logic.is_not_zero(logic.plus(formula, -1))]);
        Ok(vec![
            (
                "no value is negative, and a misère end is worth 1",
                logic.any([logic.less(formula, logic.integer(0)), is_wrong_at_end]),
            ),
            ("no move keeps the value", keeps),
            ("some move reaches each lower value", logic.all([logic.not(is_stuck), misses])),
        ])
    }

    /// Everything that the proof shows to be impossible at the positions of a layer.
    pub(super) fn obligations(&self, layer: &Layer) -> Result<Vec<Obligation>> {
        let logic = self.translation.logic;
        let outside = if self.plan.has_exits {
            self.goes_on_outside(layer)?
        } else {
            self.leaves(layer, |_| Ok(logic.truth(true)))?
        };
        let mut all = vec![
            ("neither the rule nor the formula fails", logic.any([layer.rule_fails, layer.formula_fails])),
            ("play stays among these positions, or ends", outside),
            ("the measure falls with every move", self.fails_to_fall(layer)),
        ];
        all.extend(self.steps(layer)?);
        Ok(all.into_iter().map(|(words, violation)| (words, logic.all([self.covers(layer), violation]))).collect())
    }

    /// Where the formula is wrong, unless it is right everywhere.
    pub(super) fn refute(&self, decider: &mut Decider<'_>) -> Result<Option<Refutation>> {
        let logic = self.translation.logic;
        let mut least: Option<(Vec<i128>, &Layer, Term)> = None;
        for layer in self.layers {
            let mut disobeys =
                logic.all([self.covers(layer), logic.any(self.steps(layer)?.into_iter().map(|step| step.1))]);
            if !decider.is_possible(disobeys)? {
                continue;
            }
            let mut sizes = Vec::new();
            for measure in self.plan.measure.of(logic, &layer.position) {
                let size = least_value(logic, decider, layer, disobeys, |size| logic.equal(measure, size))?;
                disobeys = logic.all([disobeys, logic.equal(measure, logic.integer(size))]);
                sizes.push(size);
            }
            if least.as_ref().is_none_or(|least| sizes < least.0) {
                least = Some((sizes, layer, disobeys));
            }
        }
        let Some((_, layer, disobeys)) = least else { return Ok(None) };
        let invalid =
            || undecided("the formula does not extend to the positions that are not valid, through which play goes");
        let numbers = decider.example(logic.all([disobeys, layer.is_valid]), &layer.position)?.ok_or_else(invalid)?;
        let here = logic.is_at(&layer.position, &numbers);
        let truth = match self.subject {
            Subject::Losing => (!decider.is_possible(logic.all([here, layer.formula]))?).into(),
            _ if !decider.is_possible(logic.all([here, layer.has_move]))? => {
                logic.constant(self.worth(&[])).unwrap_or(0)
            }
            _ => least_value(logic, decider, layer, here, |value| logic.not(self.reaches(layer, value)))?,
        };
        refutation(&numbers, truth).map(Some)
    }
}

/// The least number that meets `condition` at some position that meets `among`.
fn least_value(
    logic: &Logic,
    decider: &mut Decider<'_>,
    layer: &Layer,
    among: Term,
    condition: impl Fn(Term) -> Term,
) -> Result<i128> {
    let value = logic.variable(None);
    let found = decider.example(logic.exists(&layer.position, logic.all([among, condition(value)])), &[value])?;
    Ok(found.ok_or_else(|| undecided("the formula is wrong, but no least position was found"))?[0])
}

pub(super) fn refutation(numbers: &[i128], truth: i128) -> Result<Refutation> {
    let fitting = |&number: &i128| i64::try_from(number).ok().map(i64::cast_unsigned);
    let refutation = numbers.iter().map(fitting).collect::<Option<_>>().zip(truth.try_into().ok());
    let (numbers, truth) =
        refutation.ok_or_else(|| undecided(format!("it fails at {}, beyond 64 bits", shown(numbers))))?;
    Ok(Refutation { numbers, truth })
}

pub(super) fn shown(numbers: &[i128]) -> String {
    let list = Vec::from_iter(numbers.iter().map(i128::to_string)).join(", ");
    if numbers.len() == 1 { list } else { format!("({list})") }
}
