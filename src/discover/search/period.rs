//! Periods after a preperiod, in which each residue may also rise by a step of its own.

use super::{expression, terms};
use crate::discover::data::{Data, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::Expr;
use crate::theory::{Budget, Result};

/// From the preperiod on, the answer for n is `bases[r] + rises[r] * (n / length)`, where r is `n % length`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::discover) struct Repeat {
    pub(in crate::discover) preperiod: usize,
    pub(in crate::discover) bases: Vec<i64>,
    pub(in crate::discover) rises: Vec<i64>,
}

impl Repeat {
    /// The repeat of this length that the end of `sequence` suggests.
    pub(in crate::discover) fn of_length(sequence: &[Option<i64>], length: usize) -> Self {
        let (mut bases, mut rises) = (vec![0; length], vec![0; length]);
        for residue in 0..length {
            let class = sequence.iter().skip(residue).step_by(length).enumerate().rev();
            let mut known = class.filter_map(|(turn, answer)| Some((turn as i64, (*answer)?)));
            let Some((turn, last)) = known.next() else { continue };
            rises[residue] = known.next().map_or(0, |(earlier, before)| (last - before) / (turn - earlier));
            bases[residue] = last - rises[residue] * turn;
        }
        let mut repeat = Self { preperiod: 0, bases, rises };
        repeat.preperiod = (0..sequence.len()).rfind(|&n| repeat.misses(sequence, n)).map_or(0, |last| last + 1);
        repeat
    }

    fn misses(&self, sequence: &[Option<i64>], n: usize) -> bool {
        let length = self.length();
        sequence[n]
            .is_some_and(|answer| answer != self.bases[n % length] + self.rises[n % length] * (n / length) as i64)
    }

    /// The shortest repeat that fills the latter half of `sequence` at least three times.
    pub(in crate::discover) fn find(sequence: &[Option<i64>], budget: &Budget) -> Result<Option<Self>> {
        let (end, mut meter) = (sequence.len(), budget.meter());
        for length in 1..=end / 6 {
            let bends = |n: usize| match (sequence[n - 2 * length], sequence[n - length], sequence[n]) {
                (Some(first), Some(second), Some(third)) => third - second != second - first,
                _ => false,
            };
            if let Some(bend) = (end / 2 + 2 * length..end).rev().position(bends) {
                meter.spend(bend as u64)?;
                continue;
            }
            meter.spend(end as u64)?;
            let repeat = Self::of_length(sequence, length);
            // A tail with little in it proves little: it may be one of ever longer stretches.
            let quiet = if length <= 4 { 8 } else { 2 };
            if repeat.preperiod * quiet <= end && repeat.rises.iter().all(|&rise| rise >= 0) {
                return Ok(Some(repeat));
            }
        }
        Ok(None)
    }

    pub(in crate::discover) fn length(&self) -> usize {
        self.bases.len()
    }

    /// The rise, if every residue has the same.
    pub(in crate::discover) fn saltus(&self) -> Option<i64> {
        self.rises.iter().all(|&rise| rise == self.rises[0]).then(|| self.rises[0])
    }

    /// A formula that is right for all of `data`, a sequence, and follows the repeat for ever.
    pub(in crate::discover) fn formula(&self, data: &Data, budget: &Budget) -> Result<Expr> {
        let (n, length) = (|| Expr::number(0), self.length() as i64);
        let by_residue = |target: Target, table: Vec<i64>| -> Result<Expr> {
            let residues = Data::of_sequence(target, table.iter().copied());
            let listed = residues.entry(&table, n()).simplified();
            let found = expression::search(&residues, &terms::plain(&residues), 5_000, budget)?;
            let shorter = found.filter(|found| found.size() + 2 < listed.size() && found.size() <= 9);
            Ok(shorter.unwrap_or(listed).replace(&n(), &n().with(Modulo, length)))
        };
        let tail = match self.saltus() {
            Some(0) => by_residue(data.target, self.bases.clone())?,
            Some(saltus) if saltus == length => {
                let offsets = self.bases.iter().zip(0..).map(|(base, residue)| base - residue);
                n().with(Add, by_residue(Target::Value, offsets.collect())?)
            }
            _ => (n().with(Divide, length))
                .with(Multiply, by_residue(Target::Value, self.rises.clone())?)
                .with(Add, by_residue(Target::Value, self.bases.clone())?),
        };
        let sequence = &data.sequences[0];
        let early = data.rows.iter().filter(|row| self.misses(sequence, row.numbers[0] as usize));
        let excepted = data.with_exceptions(&tail, early.map(|row| (&row.numbers[..], row.answer)));
        let head: Vec<i64> = sequence[..self.preperiod].iter().map(|answer| answer.unwrap_or(0)).collect();
        if head.is_empty() {
            return Ok(excepted);
        }
        let tabled = n().with(Less, self.preperiod as i64).choose(data.entry(&head, n()), tail).simplified();
        Ok(if excepted.size() <= tabled.size() { excepted } else { tabled })
    }
}

pub(super) fn search(data: &Data, budget: &Budget) -> Result<Option<Expr>> {
    let Some(sequence) = data.sequence() else { return Ok(None) };
    let repeat = Repeat::find(sequence, budget)?;
    let usable = |repeat: &Repeat| data.target == Target::Value || repeat.saltus() == Some(0);
    let formula = repeat.filter(usable).map(|repeat| repeat.formula(data, budget)).transpose()?;
    Ok(formula.and_then(|formula| data.complete(&formula).ok()))
}
