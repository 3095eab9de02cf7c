//! Times a slow program at doubling sizes, and says how its time seems to grow.

use std::time::Duration;

use super::Timing;
use super::trial::Bench;
use crate::judge::Format;
use crate::judge::generate::{Generator, Limits, is_beyond_budget};
use crate::theory::{Error, Result};

/// Times closer than this to the start-up time say nothing about growth.
const MEASURABLE: f64 = 0.01;

struct Timer<'a, 'b> {
    bench: &'a mut Bench<'b>,
    generator: &'a Generator,
}

impl Timer<'_, '_> {
    /// The time at these limits, or `None` past the time limit.
    fn time(&mut self, limits: &Limits) -> Result<Option<Duration>> {
        // Only the time counts here, so an input with no losing positions will do if need be.
        let generator = self.generator.with(limits.clone());
        let input = match generator.input(self.bench.solver) {
            Err(error) if is_beyond_budget(&error) => Generator { steers: false, ..generator }.input(self.bench.solver),
            input => input,
        }?;
        let trial = self.bench.trial(input, false)?;
        Ok((trial.run.time < self.bench.time_limit).then_some(trial.run.time))
    }

    /// Times each of `sizes` in turn, up to the first time-out.
    fn series(&mut self, sizes: impl Iterator<Item = Limits>) -> Result<Vec<(Limits, Option<Duration>)>> {
        let mut series: Vec<(Limits, Option<Duration>)> = Vec::new();
        for limits in sizes {
            match series.last() {
                Some((_, None)) => break,
                Some((last, _)) if *last == limits => {}
                _ => series.push((limits.clone(), self.time(&limits)?)),
            }
        }
        Ok(series)
    }
}

/// Timings up to the input of `generator`, and the growth that they suggest.
pub(super) fn measure(bench: &mut Bench<'_>, generator: &Generator) -> Result<(Vec<Timing>, Option<String>)> {
    let (format, full) = (generator.format, &generator.limits);
    let mut timer = Timer { bench, generator };
    // Where a position has a count, that is what doubles; otherwise the number of cases does.
    let halved = |times: u32| Limits {
        cases: if format.has_counts() { full.cases } else { (full.cases >> times).max(1) },
        ..generator.resized(|count| count >> times)
    };
    let mut series = timer.series((0..=16).rev().map(halved))?;
    let least = Limits { max: Some(full.top().min(full.min.saturating_add(8))), ..generator.resized(|_| 1) };
    let start_up = timer.time(&least)?.unwrap_or_default().as_secs_f64();
    let net = |time: Option<Duration>| time.map(|time| time.as_secs_f64() - start_up);

    // A program that is slow on the fewest numbers is slowed by their size.
    let by_size = net(series[0].1).is_none_or(|time| time > timer.bench.time_limit.as_secs_f64() / 8.0);
    if by_size {
        let fewest = halved(16);
        let spans = (0..64).rev().map(|times| (full.top() - full.min) >> times).filter(|&span| span >= 8);
        series = timer.series(spans.map(|span| fewest.clone().with_max(full.min + span)))?;
    }
    let finished: Vec<(&Limits, f64)> =
        series.iter().filter_map(|(limits, time)| Some((limits, net(*time)?))).collect();
    let measured: Vec<f64> =
        finished.iter().rev().take(3).map(|pair| pair.1).take_while(|&time| time > MEASURABLE).collect();
    let power =
        |slow: f64, quick: f64, doublings: usize| ((slow / quick.max(1e-6)).log2() / doublings as f64).round() as i64;

    let mut growth = None;
    if let ([slow, .., quick], Some(&(largest, _))) = (&measured[..], finished.last()) {
        let total = power(*slow, *quick, measured.len() - 1);
        let variable = match format {
            _ if by_size => "the size of the numbers",
            Format::Updates => "(n + q)",
            Format::Pairs | Format::Each => "the number of cases",
            _ => "n",
        };
        growth = match total {
            1 => Some(format!("about {}", variable.trim_matches(['(', ')']))),
            2.. => Some(format!("about {variable}^{total}")),
            _ => None,
        };
        if format == Format::Updates && !by_size && total == 2 {
            // A quarter of the piles, then of the updates, shows which of them is to blame.
            let mut matters =
                |limits: Limits| Ok::<_, Error>(net(timer.time(&limits)?).is_some_and(|time| time < slow * 0.6));
            let piles = matters(largest.clone().with_piles(largest.piles.div_ceil(4)))?;
            let queries = matters(largest.clone().with_queries(largest.queries.div_ceil(4)))?;
            growth = match (piles, queries) {
                (true, true) => Some("about n x q".to_owned()),
                (true, false) => Some("about n^2".to_owned()),
                (false, true) => Some("about q^2".to_owned()),
                (false, false) => growth,
            };
        }
    }
    let size = |limits: &Limits| match format {
        _ if by_size => format!("numbers up to {}", limits.top()),
        Format::Updates => format!("n = {}, q = {}", limits.piles, limits.queries),
        Format::Pairs | Format::Each => format!("{} cases", limits.cases),
        _ => format!("n = {}", limits.piles),
    };
    let shown = series.iter().skip(series.len().saturating_sub(6));
    Ok((shown.map(|(limits, time)| Timing { size: size(limits), time: *time }).collect(), growth))
}
