//! Studies a rule whose constants are beyond any table at small values of them.

use super::{Inquiry, Judgement, refute};
use crate::discover::data::Target;
use crate::discover::far::Trial;
use crate::discover::formula::{Expr, Op};
use crate::discover::sample::Sample;
use crate::theory::{ErrorKind, Result};

impl Inquiry {
    /// Where a formula broke at constants that the table cannot reach, looks for one in small values of them, and puts
    /// in the real ones. It tells whether that gave a formula.
    pub(super) fn scale_down(&mut self) -> Result<bool> {
        let is_wanted = self.found.is_empty() && !self.rejected.is_empty() && self.sample.names.least.is_empty();
        let large = self.sample.names.constants.iter().filter(|constant| constant.1 > self.sample.checked_to() as i64);
        let mut large = Vec::from_iter(large.cloned());
        large.sort_by_key(|constant| constant.1);
        let ranges = match large[..] {
            [_] if is_wanted => vec![2..=8],
            [(_, low), (_, high)] if is_wanted && low < high => vec![2..=4, 5..=8],
            _ => return Ok(false),
        };
        let sweep = Vec::from_iter(large.iter().map(|constant| constant.0.clone()).zip(ranges));
        let general = Sample::new(&self.sample.parts[0].solver, &sweep, true, &self.fitting).and_then(|sample| {
            let mut inquiry = Self::new(sample, self.fitting.clone(), self.allowance).aiming(true, true);
            inquiry.pursue().map(|()| inquiry.found)
        });
        let mut general = match general {
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::Time) => return Err(error),
            general => general.unwrap_or_default(),
        };
        for target in [Target::Value, Target::Losing] {
            let Some(formula) = general.of(target).take() else { continue };
            let with_value = |formula: Expr, (index, constant): (usize, &(String, i64))| {
                formula.replace(&Op::Constant(index).into(), &constant.1.into())
            };
            let formula = large.iter().enumerate().fold(formula, with_value).simplified();
            if refute(&formula, &self.sample.whole(target)).is_some() {
                continue;
            }
            match self.judge_by_proof(&formula, target)? {
                Some(Judgement::Accepted) => {}
                Some(Judgement::Rejected(_)) => continue,
                None => {
                    // The small values have exercised the parts of the rule that are in doubt here.
                    let (Trial::Passed(mut grounds) | Trial::Doubted(_, mut grounds)) =
                        self.try_far(&formula, target)?
                    else {
                        continue;
                    };
                    let names = Vec::from_iter(large.iter().map(|constant| &*constant.0)).join(" and ");
                    grounds.sentence +=
                        &format!(" It was fitted, and tested in the same way, for small values of {names}.");
                    self.found.far[target as usize] = grounds;
                }
            }
            self.found.fitted = general.fitted;
            *self.found.of(target) = Some(formula);
        }
        Ok(!self.found.is_empty())
    }
}
