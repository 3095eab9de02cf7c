//! The automata from which all others are made. Those for linear constraints follow Boudet and Comon (1996).

use std::collections::BTreeMap;
use std::hash::Hash;

use super::automaton::{Automaton, Numeration, Track, Workshop, restrictions, too_large};
use crate::prove::logic::{BitOperator, DigitFunction, Reader};
use crate::theory::{Error, ErrorKind, Result};

/// A constant plus multiples of the numbers on some tracks.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    pub(super) constant: i128,
    pub(super) factors: BTreeMap<Track, i128>,
}

impl Linear {
    pub(super) fn constant(constant: i128) -> Self {
        Self { constant, factors: BTreeMap::new() }
    }

    pub(super) fn track(track: Track) -> Self {
        Self { constant: 0, factors: [(track, 1)].into() }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.factors.is_empty().then_some(self.constant)
    }

    /// This plus a multiple of `other`. Its numbers stay so small that no automaton overflows on them.
    pub(super) fn plus(&self, other: &Self, multiple: i128) -> Result<Self> {
        let add = |own: i128, other: i128| {
            let sum = other.checked_mul(multiple).and_then(|other| own.checked_add(other));
            sum.filter(|sum| sum.unsigned_abs() < 1 << 110).ok_or_else(too_large)
        };
        let mut sum = Self { constant: add(self.constant, other.constant)?, factors: self.factors.clone() };
        for (&track, &factor) in &other.factors {
            let own = sum.factors.entry(track).or_default();
            *own = add(*own, factor)?;
        }
        sum.factors.retain(|_, factor| *factor != 0);
        Ok(sum)
    }
}

/// What is asked of a linear form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Constraint {
    Zero,
    AtMostZero,
    MultipleOf(i128),
}

impl Constraint {
    fn holds(self, value: i128) -> bool {
        match self {
            Self::Zero => value == 0,
            Self::AtMostZero => value <= 0,
            Self::MultipleOf(modulus) => value % modulus == 0,
        }
    }
}

impl Workshop {
    pub(super) fn linear(&mut self, form: &Linear, constraint: Constraint) -> Result<Automaton> {
        if let Some(value) = form.as_constant() {
            return Ok(Automaton::constant(constraint.holds(value)));
        }
        let tracks = self.union(form.factors.keys().copied())?;
        let sum = |letter: usize| {
            form.factors.values().zip(0..).map(|(factor, bit)| factor * (letter >> bit & 1) as i128).sum()
        };
        let sums: Vec<i128> = (0..1 << tracks.len()).map(sum).collect();
        match (self.numeration, constraint) {
            (Numeration::Zeckendorf, _) => self.in_zeckendorf(tracks, &sums, form.constant, constraint),
            (Numeration::HighFirst, Constraint::MultipleOf(modulus)) if modulus.trailing_zeros() < 8 => {
                let step = |rest: &i128, letter: usize| (2 * rest + sums[letter]).rem_euclid(modulus);
                self.explore(tracks, 0, step, |rest| constraint.holds(rest + form.constant), |_| 4)
            }
            (Numeration::HighFirst, _) => {
                let low_first = self.with_carries(tracks, &sums, form.constant, constraint)?;
                self.mirror(&low_first)
            }
            (Numeration::LowFirst, _) => self.with_carries(tracks, &sums, form.constant, constraint),
        }
    }

    /// From the lowest digit. The state is the constant of the constraint that the higher digits must meet.
    fn with_carries(
        &mut self,
        tracks: Vec<Track>,
        sums: &[i128],
        constant: i128,
        constraint: Constraint,
    ) -> Result<Automaton> {
        let modulus = if let Constraint::MultipleOf(modulus) = constraint { modulus } else { 0 };
        let step = |state: &Option<(i128, i128)>, letter: usize| {
            let (carry, modulus) = (*state)?;
            let total = carry + sums[letter];
            match constraint {
                Constraint::AtMostZero => Some(((total + 1) >> 1, 0)),
                _ if modulus % 2 == 1 => Some((((total + (total & 1) * modulus) / 2).rem_euclid(modulus), modulus)),
                _ => (total % 2 == 0).then_some((total / 2, modulus / 2)),
            }
        };
        let accepts = |state: &Option<(i128, i128)>| match *state {
            Some((carry, 0)) => constraint.holds(carry),
            Some((carry, modulus)) => carry % modulus == 0,
            None => false,
        };
        self.explore(tracks, Some((constant, modulus)), step, accepts, |_| 4)
    }

    /// From the highest digit. The state is the value of the digits so far, and their value one place lower. Once
    /// both are far from 0 no digit brings them back.
    fn in_zeckendorf(
        &mut self,
        tracks: Vec<Track>,
        sums: &[i128],
        constant: i128,
        constraint: Constraint,
    ) -> Result<Automaton> {
        let reach = sums.iter().map(|sum| sum.abs()).max().unwrap_or(0);
        let far = (2 * reach).max(constant.abs() + 1);
        if far > 1 << 24 && !matches!(constraint, Constraint::MultipleOf(_)) {
            return Err(too_large());
        }
        let step = |&(value, lower): &(i128, i128), letter: usize| {
            let (value, lower) = (value + lower + sums[letter], value + sums[letter]);
            match constraint {
                Constraint::MultipleOf(modulus) => (value.rem_euclid(modulus), lower.rem_euclid(modulus)),
                _ if value >= far && lower >= reach => (far, reach),
                _ if value <= -far && lower <= -reach => (-far, -reach),
                _ => (value, lower),
            }
        };
        let any = self.explore(tracks, (0, 0), step, |(value, _)| constraint.holds(value + constant), |_| 4)?;
        self.proper(any)
    }

    /// A machine that reads the digits of `arguments`, as the bits of a letter in that order, from the highest.
    fn machine<S: Clone + Eq + Hash>(
        &mut self,
        arguments: &[Track],
        is_zeckendorf: bool,
        start: S,
        step: impl Fn(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Automaton> {
        if is_zeckendorf != (self.numeration == Numeration::Zeckendorf) {
            return Err(Error::new(ErrorKind::Undecided, "it mixes binary digits with the golden ratio"));
        }
        let tracks = self.union(arguments.iter().copied())?;
        let digits = restrictions(&tracks, arguments);
        let step = |state: &Option<S>, letter: usize| step(state.as_ref()?, digits[letter]);
        let automaton = self.explore(tracks, Some(start), step, |state| state.as_ref().is_some_and(&accepts), |_| 0)?;
        if self.numeration == Numeration::LowFirst { self.mirror(&automaton) } else { self.proper(automaton) }
    }

    /// The third track is `operator` of the first two, each with its bits flipped where `flips` says so.
    pub(super) fn bitwise(&mut self, operator: BitOperator, tracks: [Track; 3], flips: [bool; 3]) -> Result<Automaton> {
        let step = |(): &(), letter: usize| {
            let [left, right, result] = [0, 1, 2].map(|place| (letter >> place & 1) as i128 ^ i128::from(flips[place]));
            (operator.apply(left, right) == result).then_some(())
        };
        self.machine(&tracks, false, (), step, |()| true)
    }

    /// `result` is `function` of `argument`. The function is no reader.
    pub(super) fn function(&mut self, function: &DigitFunction, argument: Track, result: Track) -> Result<Automaton> {
        const NEITHER: usize = 0;
        const ARGUMENT: usize = 1;
        const BOTH: usize = 3;
        let tracks = [argument, result];
        match function {
            DigitFunction::NextFibonacci => {
                let step = |&owed: &usize, letter: usize| (letter & 1 == owed).then_some(letter >> 1);
                self.machine(&tracks, true, 0, step, |&owed| owed == 0)
            }
            DigitFunction::LowestFibonacci => {
                // The state is the last letter that was not zero.
                let step = |&last: &usize, letter: usize| match (last, letter) {
                    (_, NEITHER) => Some(last),
                    (NEITHER | ARGUMENT, ARGUMENT | BOTH) => Some(letter),
                    _ => None,
                };
                self.machine(&tracks, true, NEITHER, step, |&last| last != ARGUMENT)
            }
            _ => {
                let step = |&has_begun: &bool, letter: usize| match (has_begun, letter) {
                    (_, NEITHER) => Some(has_begun),
                    (false, BOTH) | (true, ARGUMENT) => Some(true),
                    _ => None,
                };
                self.machine(&tracks, false, false, step, |_| true)
            }
        }
    }

    /// The numbers for which `reader` gives `output`.
    pub(super) fn reading(&mut self, reader: &Reader, track: Track, output: i128) -> Result<Automaton> {
        let step = |&state: &usize, digit: usize| Some(reader.next[state][digit]);
        self.machine(&[track], reader.is_zeckendorf, 0, step, |&state| reader.output[state] == output)
    }
}
