//! Times a slow program at doubling sizes, and says how its time seems to grow.

use std::time::Duration;

use super::report::Timing;
use super::trial::{Bench, Subject};
use crate::theory::Result;

/// Times closer than this to the start-up time say nothing about growth.
const MEASURABLE: f64 = 0.01;
const SHOWN: usize = 6;

/// The time that the program takes on `input`, or `None` past the time limit.
pub(super) fn time<S: Subject>(bench: &mut Bench<'_, S>, input: S::Input) -> Result<Option<Duration>> {
    let trial = bench.trial(input, false)?;
    Ok((trial.run.time < bench.allowed.time).then_some(trial.run.time))
}

/// Times at sizes that double, of which only the last may be past the time limit.
pub(super) struct Series<L>(pub(super) Vec<(L, Option<Duration>)>);

impl<L: PartialEq> Series<L> {
    /// Times each of `sizes` in turn, up to the first time-out.
    pub(super) fn measure(
        sizes: impl Iterator<Item = L>,
        mut time: impl FnMut(&L) -> Result<Option<Duration>>,
    ) -> Result<Self> {
        let mut series = Vec::new();
        for size in sizes {
            match series.last() {
                Some((_, None)) => break,
                Some((last, _)) if *last == size => {}
                _ => {
                    let time = time(&size)?;
                    series.push((size, time));
                }
            }
        }
        Ok(Self(series))
    }

    /// Whether even the first size takes a fair part of `limit`, so that something else makes the program slow.
    pub(super) fn starts_slow(&self, start_up: Duration, limit: Duration) -> bool {
        self.0.first().and_then(|first| first.1).is_none_or(|time| time.saturating_sub(start_up) > limit / 8)
    }

    /// The largest size that finished in time, and its seconds beyond the start-up.
    pub(super) fn largest(&self, start_up: Duration) -> Option<(&L, f64)> {
        self.0.iter().rev().find_map(|(size, time)| Some((size, (*time)?.saturating_sub(start_up).as_secs_f64())))
    }

    /// The power of the size that the last times suggest.
    pub(super) fn power(&self, start_up: Duration) -> Option<u32> {
        let net = self.0.iter().rev().filter_map(|(_, time)| Some((*time)?.saturating_sub(start_up).as_secs_f64()));
        let measured: Vec<f64> = net.take(3).take_while(|&time| time > MEASURABLE).collect();
        let [slow, .., quick] = measured[..] else { return None };
        Some(((slow / quick).log2() / (measured.len() - 1) as f64).round() as u32).filter(|&power| power > 0)
    }

    pub(super) fn timings(&self, describe: impl Fn(&L) -> String) -> Vec<Timing> {
        let shown = self.0.iter().skip(self.0.len().saturating_sub(SHOWN));
        shown.map(|(size, time)| Timing { size: describe(size), time: *time }).collect()
    }
}

/// Such as "about n^2".
pub(super) fn in_words(variable: &str, power: u32) -> String {
    match power {
        1 => format!("about {}", variable.trim_matches(['(', ')'])),
        _ => format!("about {variable}^{power}"),
    }
}
