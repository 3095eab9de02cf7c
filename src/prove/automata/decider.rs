//! From a term to its automaton.
//!
//! A number is taken in cases. In each it is a linear form, perhaps in auxiliary tracks that the case's automaton
//! defines. So a term with few values needs no track of its own, which keeps remainders cheap.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hashbrown::HashMap;

use super::atoms::{Constraint, Linear};
use super::automaton::{Automaton, Numeration, Track, Workshop};
use crate::prove::logic::{BitOperator, DigitFunction, Logic, Node, Term};
use crate::theory::{Budget, Error, ErrorKind, Result};

/// A remainder by no more than this is taken value by value.
const FEW_RESIDUES: i128 = 256;
const FIRST_AUXILIARY: Track = 1 << 31;

/// By the form that a number has, where it has it. Every choice of the variables lies in exactly one case.
type Cases = BTreeMap<Linear, Automaton>;

/// Where a number is that on a track, or where it is negative and has those bits flipped.
struct Signed {
    guard: Automaton,
    track: Track,
    is_flipped: bool,
}

/// Decides conditions, and remembers the automata of their parts.
pub(crate) struct Decider<'a> {
    logic: &'a Logic,
    workshop: Workshop,
    sets: HashMap<Term, Rc<Automaton>>,
    cases: HashMap<Term, Rc<Cases>>,
    next_auxiliary: Track,
}

impl<'a> Decider<'a> {
    /// It gives up with [`ErrorKind::Memory`] after `work` steps of a few nanoseconds.
    pub(crate) fn new(logic: &'a Logic, numeration: Numeration, work: u64, budget: &Budget) -> Self {
        let workshop = Workshop::new(numeration, work, budget);
        Self { logic, workshop, sets: HashMap::new(), cases: HashMap::new(), next_auxiliary: FIRST_AUXILIARY }
    }

    /// Whether some values of its variables meet the condition.
    pub(crate) fn is_possible(&mut self, condition: Term) -> Result<bool> {
        Ok(!self.set(condition)?.is_empty())
    }

    /// Values of `variables` that meet the condition, if any do. A lone variable gets its least.
    pub(crate) fn example(&mut self, condition: Term, variables: &[Term]) -> Result<Option<Vec<i128>>> {
        let set = self.set(condition)?;
        let Some(numbers) = self.workshop.example(&set)? else { return Ok(None) };
        let value =
            |&variable: &Term| set.tracks.binary_search(&self.track(variable)).map_or(0, |place| numbers[place]);
        Ok(Some(variables.iter().map(value).collect()))
    }

    /// How many small values of `variables` meet the condition, for telling a common case from a rare one.
    pub(crate) fn count_small(&mut self, condition: Term, variables: usize) -> Result<u64> {
        const DIGITS: usize = 6;
        let set = self.set(condition)?;
        let mut counts: Vec<u64> = set.accepts.iter().map(|&accepts| accepts.into()).collect();
        for _ in 0..DIGITS {
            self.workshop.spend(set.next.len())?;
            let rows = set.next.chunks(set.letters());
            counts = rows
                .map(|row| row.iter().fold(0_u64, |sum, &next| sum.saturating_add(counts[next as usize])))
                .collect();
        }
        Ok(counts[0].saturating_mul(1 << (DIGITS * variables.saturating_sub(set.tracks.len())).min(32)))
    }

    fn track(&self, variable: Term) -> Track {
        if let Node::Variable(track, _) = *self.logic.node(variable) { track } else { Track::MAX }
    }

    fn auxiliary(&mut self) -> Track {
        self.next_auxiliary += 1;
        self.next_auxiliary
    }

    /// Projects away the auxiliary tracks among these.
    fn close(&mut self, automaton: Automaton, tracks: impl IntoIterator<Item = Track>) -> Result<Automaton> {
        let mut auxiliary = tracks.into_iter().filter(|&track| track >= FIRST_AUXILIARY);
        auxiliary.try_fold(automaton, |automaton, track| self.workshop.project(&automaton, track))
    }

    /// `guard` and a constraint on `form`, without the auxiliary tracks of `guard`.
    fn constrain(&mut self, guard: &Automaton, form: &Linear, constraint: Constraint) -> Result<Automaton> {
        let atom = self.workshop.linear(form, constraint)?;
        let both = self.workshop.and(guard, &atom)?;
        self.close(both, guard.tracks.iter().copied())
    }

    /// Where `term` plus `offset` meets the constraint.
    fn meets(&mut self, term: Term, offset: i128, constraint: Constraint) -> Result<Automaton> {
        let mut found = Automaton::constant(false);
        for (form, guard) in self.cases(term)?.iter() {
            let here = self.constrain(guard, &form.plus(&Linear::constant(offset), 1)?, constraint)?;
            found = self.workshop.or(&found, &here)?;
        }
        Ok(found)
    }

    /// Where `variable` is in its range and meets the condition.
    fn bounded(&mut self, variable: Term, condition: Term) -> Result<Automaton> {
        let set = self.set(condition)?;
        let Some(most) = self.logic.range(variable).most else { return Ok(Automaton::clone(&set)) };
        let excess = Linear::track(self.track(variable)).plus(&Linear::constant(most), -1)?;
        let in_range = self.workshop.linear(&excess, Constraint::AtMostZero)?;
        self.workshop.and(&set, &in_range)
    }

    /// Where a term is not 0.
    fn set(&mut self, term: Term) -> Result<Rc<Automaton>> {
        if let Some(known) = self.sets.get(&term) {
            return Ok(Rc::clone(known));
        }
        self.workshop.spend(256)?;
        let set = match *self.logic.node(term) {
            Node::IsZero(inner) => {
                let (constant, terms) = self.logic.summands(inner);
                match (&terms[..], terms.first().map(|first| self.logic.node(first.0)).as_deref()) {
                    ([(_, 1)], Some(&Node::Remainder(dividend, modulus))) if (0..modulus).contains(&-constant) => {
                        self.meets(dividend, constant, Constraint::MultipleOf(modulus))?
                    }
                    _ => self.meets(inner, 0, Constraint::Zero)?,
                }
            }
            Node::AtMostZero(inner) => self.meets(inner, 0, Constraint::AtMostZero)?,
            Node::Not(inner) => {
                let inner = self.set(inner)?;
                self.workshop.not(&inner)?
            }
            Node::All(ref parts) => {
                let mut all = Automaton::constant(true);
                for &part in parts {
                    if !all.is_empty() {
                        let part = self.set(part)?;
                        all = self.workshop.and(&all, &part)?;
                    }
                }
                all
            }
            Node::Exists(variable, condition) => {
                let set = self.bounded(variable, condition)?;
                self.workshop.project(&set, self.track(variable))?
            }
            _ => {
                let zero = self.meets(term, 0, Constraint::Zero)?;
                self.workshop.not(&zero)?
            }
        };
        Ok(Rc::clone(self.sets.entry(term).or_insert(set.into())))
    }

    /// Adds a case, without the auxiliary tracks that its form does not need.
    fn add(&mut self, cases: &mut Cases, form: Linear, guard: Automaton) -> Result<()> {
        let unused: Vec<Track> =
            guard.tracks.iter().copied().filter(|track| !form.factors.contains_key(track)).collect();
        let mut guard = self.close(guard, unused)?;
        if let Some(earlier) = cases.get(&form) {
            guard = self.workshop.or(earlier, &guard)?;
        }
        if !guard.is_empty() {
            cases.insert(form, guard);
        }
        Ok(())
    }

    fn cases(&mut self, term: Term) -> Result<Rc<Cases>> {
        if let Some(known) = self.cases.get(&term) {
            return Ok(Rc::clone(known));
        }
        self.workshop.spend(256)?;
        let (mut cases, always) = (Cases::new(), Automaton::constant(true));
        match *self.logic.node(term) {
            Node::Variable(track, _) => drop(cases.insert(Linear::track(track), always)),
            Node::Sum(constant, ref terms) => {
                cases.insert(Linear::constant(constant), always);
                for &(term, factor) in terms {
                    let (earlier, own) = (std::mem::take(&mut cases), self.cases(term)?);
                    for ((total, left), (form, right)) in pairs(&earlier, &own) {
                        let guard = self.workshop.and(left, right)?;
                        self.add(&mut cases, total.plus(form, factor)?, guard)?;
                    }
                }
            }
            Node::Choice(condition, then, otherwise) => {
                for (condition, branch) in [(condition, then), (self.logic.not(condition), otherwise)] {
                    let set = self.set(condition)?;
                    if set.is_empty() {
                        continue;
                    }
                    for (form, guard) in self.cases(branch)?.iter() {
                        let guard = self.workshop.and(&set, guard)?;
                        self.add(&mut cases, form.clone(), guard)?;
                    }
                }
            }
            Node::Quotient(dividend, divisor) => self.divide(dividend, divisor, &mut cases)?,
            Node::Remainder(dividend, modulus) => self.reduce(dividend, modulus, &mut cases)?,
            Node::Bits(operator, left, right) => self.combine(operator, left, right, &mut cases)?,
            Node::Digits(ref function, number) => self.apply(function, number, &mut cases)?,
            Node::Least(variable, condition) => {
                let first = self.logic.all([condition, self.logic.none_before(variable, condition)]);
                let (first, track, least) = (self.bounded(variable, first)?, self.track(variable), self.auxiliary());
                let same =
                    self.workshop.linear(&Linear::track(least).plus(&Linear::track(track), -1)?, Constraint::Zero)?;
                let guard = self.workshop.and(&first, &same)?;
                let guard = self.workshop.project(&guard, track)?;
                let none = self.set(self.logic.not(self.logic.exists(&[variable], condition)))?;
                self.add(&mut cases, Linear::track(least), guard)?;
                self.add(&mut cases, Linear::constant(0), Automaton::clone(&none))?;
            }
            Node::Beyond(operation, _) => {
                let message = format!("it needs {}, which the proofs do not cover", operation.name());
                return Err(Error::new(ErrorKind::Undecided, message));
            }
            _ => {
                for (value, condition) in [(1, term), (0, self.logic.not(term))] {
                    let guard = self.set(condition)?;
                    self.add(&mut cases, Linear::constant(value), Automaton::clone(&guard))?;
                }
            }
        }
        Ok(Rc::clone(self.cases.entry(term).or_insert(cases.into())))
    }

    /// The signs that a case of `term` may have.
    fn signs(&self, term: Term, form: &Linear) -> &'static [bool] {
        let is_natural = form.constant >= 0 && form.factors.values().all(|&factor| factor > 0);
        if is_natural || self.logic.range(term).is_natural() { &[false] } else { &[false, true] }
    }

    /// A case of `term`, with its number on a track.
    fn signed(&mut self, term: Term, form: &Linear, guard: &Automaton) -> Result<Vec<Signed>> {
        if let Some(&track) = form.factors.keys().next().filter(|&&track| *form == Linear::track(track)) {
            return Ok(vec![Signed { guard: guard.clone(), track, is_flipped: false }]);
        }
        let mut found = Vec::new();
        for &is_flipped in self.signs(term, form) {
            let track = self.auxiliary();
            let guard = self.constrain(guard, &form.plus(&flipped(track, is_flipped), -1)?, Constraint::Zero)?;
            found.extend((!guard.is_empty()).then_some(Signed { guard, track, is_flipped }));
        }
        Ok(found)
    }

    fn divide(&mut self, dividend: Term, divisor: i128, cases: &mut Cases) -> Result<()> {
        for (form, guard) in self.cases(dividend)?.iter() {
            if let Some(value) = form.as_constant() {
                self.add(cases, Linear::constant(value.div_euclid(divisor)), guard.clone())?;
                continue;
            }
            for &is_flipped in self.signs(dividend, form) {
                let quotient = flipped(self.auxiliary(), is_flipped);
                let rest = form.plus(&quotient, -divisor)?;
                let is_natural = self.workshop.linear(&Linear::default().plus(&rest, -1)?, Constraint::AtMostZero)?;
                let is_small =
                    self.workshop.linear(&rest.plus(&Linear::constant(divisor - 1), -1)?, Constraint::AtMostZero)?;
                let fits = self.workshop.and(&is_natural, &is_small)?;
                let guard = self.workshop.and(guard, &fits)?;
                self.add(cases, quotient, guard)?;
            }
        }
        Ok(())
    }

    fn reduce(&mut self, dividend: Term, modulus: i128, cases: &mut Cases) -> Result<()> {
        if modulus > FEW_RESIDUES && modulus.count_ones() == 1 && self.workshop.numeration != Numeration::Zeckendorf {
            return self.combine(BitOperator::And, dividend, self.logic.integer(modulus - 1), cases);
        }
        for (form, guard) in self.cases(dividend)?.iter() {
            if let Some(value) = form.as_constant() {
                self.add(cases, Linear::constant(value.rem_euclid(modulus)), guard.clone())?;
            } else if modulus <= FEW_RESIDUES {
                for rest in (0..modulus).map(Linear::constant) {
                    let guard = self.constrain(guard, &form.plus(&rest, -1)?, Constraint::MultipleOf(modulus))?;
                    self.add(cases, rest, guard)?;
                }
            } else {
                let rest = Linear::track(self.auxiliary());
                let is_small =
                    self.workshop.linear(&rest.plus(&Linear::constant(modulus - 1), -1)?, Constraint::AtMostZero)?;
                let guard = self.constrain(guard, &form.plus(&rest, -1)?, Constraint::MultipleOf(modulus))?;
                let guard = self.workshop.and(&guard, &is_small)?;
                self.add(cases, rest, guard)?;
            }
        }
        Ok(())
    }

    fn combine(&mut self, operator: BitOperator, left: Term, right: Term, cases: &mut Cases) -> Result<()> {
        let (of_left, of_right) = (self.cases(left)?, self.cases(right)?);
        for ((left_form, left_guard), (right_form, right_guard)) in pairs(&of_left, &of_right) {
            let both = self.workshop.and(left_guard, right_guard)?;
            if let (Some(left), Some(right)) = (left_form.as_constant(), right_form.as_constant()) {
                self.add(cases, Linear::constant(operator.apply(left, right)), both)?;
                continue;
            } else if both.is_empty() {
                continue;
            }
            let (lefts, rights) =
                (self.signed(left, left_form, left_guard)?, self.signed(right, right_form, right_guard)?);
            for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
                let is_flipped = operator.apply(left.is_flipped.into(), right.is_flipped.into()) == 1;
                let (result, flips) = (self.auxiliary(), [left.is_flipped, right.is_flipped, is_flipped]);
                let bitwise = self.workshop.bitwise(operator, [left.track, right.track, result], flips)?;
                let both = self.workshop.and(&left.guard, &right.guard)?;
                let guard = self.workshop.and(&both, &bitwise)?;
                self.add(cases, flipped(result, is_flipped), guard)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, function: &DigitFunction, number: Term, cases: &mut Cases) -> Result<()> {
        for (form, guard) in self.cases(number)?.iter() {
            for Signed { guard, track, .. } in self.signed(number, form, guard)? {
                let results = match function {
                    DigitFunction::Read(reader) => {
                        let outputs = BTreeSet::from_iter(reader.output.iter().copied()).into_iter();
                        let read =
                            |output| Ok((Linear::constant(output), self.workshop.reading(reader, track, output)?));
                        outputs.map(read).collect::<Result<Vec<_>>>()?
                    }
                    _ => {
                        let result = self.auxiliary();
                        vec![(Linear::track(result), self.workshop.function(function, track, result)?)]
                    }
                };
                for (form, own) in results {
                    let guard = self.workshop.and(&guard, &own)?;
                    self.add(cases, form, guard)?;
                }
            }
        }
        Ok(())
    }
}

/// The number on a track, or that with its bits flipped.
fn flipped(track: Track, is_flipped: bool) -> Linear {
    if is_flipped { Linear { constant: -1, factors: [(track, -1)].into() } } else { Linear::track(track) }
}

type Case<'c> = (&'c Linear, &'c Automaton);

fn pairs<'c>(left: &'c Cases, right: &'c Cases) -> impl Iterator<Item = (Case<'c>, Case<'c>)> {
    left.iter().flat_map(move |left| right.iter().map(move |right| (left, right)))
}
