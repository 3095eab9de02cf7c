//! Tries the ways to a proof in turn, the cheapest first.

use std::fmt;

use super::account::{Account, by_periodicity};
use super::automata::{Decider, Numeration};
use super::claim::{Claim, Refutation, Subject};
use super::game::{Game, Translation, undecided};
use super::induction::{Induction, Layer, Plan, refutation};
use super::logic::{DigitFunction, Logic, Node, Term};
use super::relation::Partial;
use super::{disguise, explain, smt, strategy};
use crate::engine::heaps::HeapFormula;
use crate::solver::{Settings, Solver};
use crate::theory::{Arity, Budget, Convention, ErrorKind, Period, Result};

/// The steps of a first try, which is enough for nearly every proof, and of a last one.
const LITTLE_WORK: u64 = 60_000_000;
const MUCH_WORK: u64 = 600_000_000;
/// A claim about lists is proved for those of up to so many numbers.
const LONGEST_LIST: usize = 4;
/// The most heaps that are spent on a period, and the longest table that is compared with a formula.
const MOST_HEAPS: u64 = 1 << 18;
const LONGEST_TABLE: u64 = 1 << 12;

pub(crate) enum Judgement {
    Proved(Box<Proof>),
    Refuted(Refutation),
}

/// Proves claims about one game. An error of the kind [`ErrorKind::Undecided`] or [`ErrorKind::Memory`] says why a
/// claim stays open, in words that can follow "There is no proof:".
pub(crate) struct Prover {
    game: Game,
    budget: Budget,
}

/// That a claim holds, and how that was shown.
#[derive(Clone)]
pub(crate) struct Proof {
    game: Game,
    claim: Claim,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    /// Over the positions of up to so many numbers.
    Induction(usize, Plan),
    /// The rule is the built-in game of this name, whose values a theorem gives.
    Disguise(String),
}

/// Runs `task` in each numeration that may suit these terms, until one has room for it.
fn decide<T>(
    logic: &Logic,
    terms: &[Term],
    efforts: &[(Numeration, u64)],
    budget: &Budget,
    task: impl Fn(&mut Decider<'_>) -> Result<T>,
) -> Result<T> {
    let is_golden = |term: Term| match &*logic.node(term) {
        Node::Digits(DigitFunction::Read(reader), _) => reader.is_zeckendorf,
        Node::Digits(function, _) => *function != DigitFunction::HighestBit,
        _ => false,
    };
    let golden = [(Numeration::Zeckendorf, efforts.iter().map(|effort| effort.1).sum())];
    let mut result = Err(undecided("nothing was tried"));
    for &(numeration, work) in if logic.within(terms).into_iter().any(is_golden) { &golden } else { efforts } {
        result = task(&mut Decider::new(logic, numeration, work, budget));
        if !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Memory) {
            break;
        }
    }
    result
}

const FIRST_TRY: &[(Numeration, u64)] = &[(Numeration::HighFirst, LITTLE_WORK)];
const BRIEFLY: &[(Numeration, u64)] = &[(Numeration::HighFirst, LITTLE_WORK), (Numeration::LowFirst, LITTLE_WORK)];
const LAST_TRY: &[(Numeration, u64)] = &[(Numeration::LowFirst, 2 * LITTLE_WORK), (Numeration::HighFirst, MUCH_WORK)];

fn layers(translation: &Translation<'_>, claim: &Claim, longest: usize) -> Result<(Vec<Layer>, Vec<Term>)> {
    let layers = (translation.game.shortest()..=longest).map(|length| Layer::new(translation, claim, length));
    let layers = layers.collect::<Result<Vec<_>>>()?;
    let terms = layers.iter().flat_map(Layer::terms).collect();
    Ok((layers, terms))
}

impl Prover {
    /// The prover for the game of `solver`, which must come from a rule.
    pub(crate) fn new(solver: &Solver, budget: &Budget) -> Result<Self> {
        let rule = solver.rule().ok_or_else(|| undecided("only the moves of a rule file can be turned into logic"))?;
        if rule.calls_back() {
            return Err(undecided("moves that are called back cannot be turned into logic"));
        }
        let constants = solver.settings.constants.clone();
        let outline = rule.outline(&constants, budget)?;
        if outline.has_start || outline.parameters.is_empty() {
            return Err(undecided("its positions hold more than the numbers that a user names"));
        }
        let (rule, convention) = (rule.clone(), solver.convention());
        let game = Game { rule, constants, convention, parameters: outline.parameters, has_valid: outline.has_valid };
        Ok(Self { game, budget: budget.clone() })
    }

    /// Whether some formula could be proved for all positions: they have a fixed length, and the rule is within the logic.
    pub(crate) fn may_succeed(&self) -> bool {
        let logic = Logic::default();
        let translation = Translation::new(&logic, &self.game, &self.budget);
        let nothing =
            Claim::new(Subject::Value, |logic, _| Ok(Partial { value: logic.integer(0), fails: logic.truth(false) }));
        let is_within =
            |terms: &[Term]| !logic.within(terms).iter().any(|&term| matches!(*logic.node(term), Node::Beyond(..)));
        !self.game.is_list()
            && layers(&translation, &nothing, self.game.shortest()).is_ok_and(|(_, terms)| is_within(&terms))
    }

    pub(crate) fn judge(&self, claim: &Claim) -> Result<Judgement> {
        let too_large =
            |result: &Result<Judgement>| result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Memory);
        let shortest = self.game.shortest();
        if self.game.is_list() {
            let mut result = self.by_induction(claim, LONGEST_LIST.max(shortest), BRIEFLY);
            for longest in (shortest.max(2)..LONGEST_LIST).rev() {
                result = if too_large(&result) { self.by_induction(claim, longest, BRIEFLY) } else { result };
            }
            return result;
        }
        let first = self.by_induction(claim, shortest, FIRST_TRY);
        if first.as_ref().is_ok() || first.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            return first;
        }
        match self.by_disguise(claim) {
            Ok(Some(judgement)) => Ok(judgement),
            _ if too_large(&first) => self.by_induction(claim, shortest, LAST_TRY),
            _ => self.budget.check().and(first),
        }
    }

    fn proved(&self, claim: &Claim, method: Method) -> Judgement {
        Judgement::Proved(Box::new(Proof { game: self.game.clone(), claim: claim.clone(), method }))
    }

    fn by_induction(&self, claim: &Claim, longest: usize, efforts: &[(Numeration, u64)]) -> Result<Judgement> {
        let logic = Logic::default();
        let translation = Translation::new(&logic, &self.game, &self.budget);
        let (layers, terms) = layers(&translation, claim, longest)?;
        decide(&logic, &terms, efforts, &self.budget, |decider| {
            let induction = Induction::new(&translation, claim.subject, &layers, decider)?;
            let refuted = induction.refute(decider)?.map(Judgement::Refuted);
            Ok(refuted.unwrap_or_else(|| self.proved(claim, Method::Induction(longest, induction.plan))))
        })
    }

    /// The built-in subtraction or octal game that has just the moves of this rule, if there is one.
    pub(crate) fn twin(&self) -> Result<Option<Solver>> {
        if self.game.parameters.len() != 1 || self.game.is_list() || self.game.convention != Convention::Normal {
            return Ok(None);
        }
        let logic = Logic::default();
        let translation = Translation::new(&logic, &self.game, &self.budget);
        let name = decide(&logic, &[], BRIEFLY, &self.budget, |decider| disguise::name(&translation, decider))?;
        let settings = Settings::default().with_budget(self.budget.clone()).without_files();
        Ok(name.and_then(|name| Solver::open(&name, &settings).ok()))
    }

    fn by_disguise(&self, claim: &Claim) -> Result<Option<Judgement>> {
        let Some(mut twin) = self.twin()? else { return Ok(None) };
        let Some(truth) = Self::theorem(&mut twin, &self.budget)? else { return Ok(None) };
        let proved = || self.proved(claim, Method::Disguise(twin.name().to_owned()));
        Ok(Some(self.compare(claim, &truth)?.map_or_else(proved, Judgement::Refuted)))
    }

    /// The values of a built-in game on one pile, where a theorem gives them all.
    pub(crate) fn theorem(solver: &mut Solver, budget: &Budget) -> Result<Option<Claim>> {
        if solver.arity() != Arity::Fixed(1) || solver.convention() != Convention::Normal {
            return Ok(None);
        }
        let total = |value: Term, logic: &Logic| Ok(Partial { value, fails: logic.truth(false) });
        match solver.rules.heap_formula(budget)? {
            Some(HeapFormula::Size) => {
                return Ok(Some(Claim::new(Subject::Value, move |logic, pile| total(pile[0], logic))));
            }
            Some(HeapFormula::Residue { modulus, divisor }) => {
                return Ok(Some(Claim::new(Subject::Value, move |logic, pile| {
                    total(logic.quotient(logic.remainder(pile[0], modulus.into()), divisor.into()), logic)
                })));
            }
            _ => {}
        }
        let found = solver.rules.proved_period(MOST_HEAPS, budget)?;
        let is_short = |period: &Period| period.preperiod + period.length <= LONGEST_TABLE;
        let Some((period, values)) = found.filter(|(period, _)| is_short(period)) else { return Ok(None) };
        let values: Vec<u64> = (0..period.preperiod + period.length).map(|heap| values.get(heap as usize)).collect();
        Ok(Some(Claim::new(Subject::Value, move |logic, pile| {
            let (start, length) = (i128::from(period.preperiod), i128::from(period.length));
            let table: Vec<Term> = values.iter().map(|&value| logic.integer(value)).collect();
            let past = logic.plus(pile[0], -start);
            let repeated = logic.look_up(logic.remainder(past, length), 0, &table[start as usize..]);
            let later = logic.sum(0, [(repeated, 1), (logic.quotient(past, length), period.saltus.into())]);
            total(logic.choice(logic.less(past, logic.integer(0)), logic.look_up(pile[0], 0, &table), later), logic)
        })))
    }

    /// The first valid position at which `claim` differs from `truth`, which is known to give the values.
    pub(crate) fn compare(&self, claim: &Claim, truth: &Claim) -> Result<Option<Refutation>> {
        let logic = Logic::default();
        let position: Vec<Term> = (0..self.game.shortest()).map(|_| logic.variable(None)).collect();
        let is_valid = Translation::new(&logic, &self.game, &self.budget).is_valid(&position)?;
        compare(&logic, &position, is_valid, claim, truth, &self.budget)
    }

    /// The same for a built-in game on one pile, in which every pile is valid.
    pub(crate) fn compare_on_piles(claim: &Claim, truth: &Claim, budget: &Budget) -> Result<Option<Refutation>> {
        let logic = Logic::default();
        compare(&logic, &[logic.variable(None)], logic.truth(true), claim, truth, budget)
    }
}

fn compare(
    logic: &Logic,
    position: &[Term],
    is_valid: Term,
    claim: &Claim,
    truth: &Claim,
    budget: &Budget,
) -> Result<Option<Refutation>> {
    let (claimed, truth) = (claim.at(logic, position)?, truth.at(logic, position)?.value);
    let truth = if claim.subject == Subject::Losing { logic.is_zero(truth) } else { truth };
    let differs = logic.all([is_valid, logic.not(logic.equal(claimed.value, truth))]);
    let efforts = [BRIEFLY, &LAST_TRY[1..]].concat();
    decide(logic, &[differs, claimed.fails], &efforts, budget, |decider| {
        if decider.is_possible(logic.all([is_valid, claimed.fails]))? {
            return Err(undecided("the formula cannot be computed at every position"));
        }
        let value = logic.variable(None);
        let Some(numbers) = decider.example(differs, position)? else { return Ok(None) };
        let found =
            decider.example(logic.all([logic.is_at(position, &numbers), logic.equal(value, truth)]), &[value])?;
        refutation(&numbers, found.map_or(0, |found| found[0])).map(Some)
    })
}

impl Proof {
    /// The most numbers of the lists that it covers, if it is about lists and so covers only some.
    pub(crate) fn longest_list(&self) -> Option<usize> {
        if let Method::Induction(longest, _) = self.method { self.game.is_list().then_some(longest) } else { None }
    }

    /// What proves it, in words that can follow "by".
    pub(crate) fn theorem(&self) -> String {
        match &self.method {
            Method::Induction(..) => "induction on the moves".to_owned(),
            Method::Disguise(name) => by_periodicity(name),
        }
    }

    /// Runs `task` on the induction, unless the proof is of another kind.
    fn revisit<T>(
        &self,
        budget: &Budget,
        task: impl Fn(&Induction<'_>, &mut Decider<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Method::Induction(longest, plan) = &self.method else { return Ok(None) };
        let logic = Logic::default();
        let translation = Translation::new(&logic, &self.game, budget);
        let (layers, terms) = layers(&translation, &self.claim, *longest)?;
        let induction =
            Induction { translation: &translation, subject: self.claim.subject, layers: &layers, plan: plan.clone() };
        decide(&logic, &terms, &[(Numeration::HighFirst, MUCH_WORK / 2), LAST_TRY[0]], budget, |decider| {
            task(&induction, decider).map(Some)
        })
    }

    /// The parts that some move from a position leaves, such that they are worth `value`. A formula for the losing
    /// positions can only find the value 0. No move is looked at, so there may be any number of them.
    pub(crate) fn move_to(&self, numbers: &[u64], value: u64, budget: &Budget) -> Result<Option<Vec<Vec<u64>>>> {
        Ok(self.revisit(budget, |induction, decider| strategy::move_to(induction, numbers, value, decider))?.flatten())
    }

    /// What there is to tell of it.
    pub(crate) fn account(&self, budget: &Budget) -> Result<Option<Account>> {
        if let Method::Disguise(name) = &self.method {
            return Ok(Some(Account::Periodicity { game: name.clone() }));
        }
        Ok(self.revisit(budget, explain::induction)?.flatten().map(Account::Induction))
    }

    /// What has to be shown, in SMT-LIB.
    pub(crate) fn smt(&self, budget: &Budget) -> Result<String> {
        let script = self.revisit(budget, |induction, _| smt::script(induction))?;
        script.ok_or_else(|| undecided(format!("the proof is by {}, and has no obligations to write", self.theorem())))
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Proof").field("method", &self.method).finish_non_exhaustive()
    }
}
