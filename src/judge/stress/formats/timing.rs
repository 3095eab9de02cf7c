//! The sizes at which a slow program is timed, for each format.

use std::time::Duration;

use super::subject::Bench;
use crate::judge::Format;
use crate::judge::generate::{Generator, Limits, is_beyond_budget};
use crate::judge::stress::growth::{self, Series};
use crate::judge::stress::report::Timing;
use crate::theory::{Error, Result};

/// Timings up to the input of `generator`, and the growth that they suggest.
pub(super) fn measure(bench: &mut Bench<'_, '_>, generator: &Generator) -> Result<(Vec<Timing>, Option<String>)> {
    let (format, full) = (generator.format, &generator.limits);
    let time_limit = bench.allowed.time;
    let mut time = |limits: &Limits| {
        // Only the time counts here, so an input with no losing positions will do if need be.
        let generator = generator.with(limits.clone());
        let solver = &mut *bench.subject.solver;
        let input = match generator.input(solver) {
            Err(error) if is_beyond_budget(&error) => Generator { steers: false, ..generator }.input(solver),
            input => input,
        }?;
        growth::time(bench, input)
    };
    // Where a position has a count, that is what doubles; otherwise the number of cases does.
    let halved = |times: u32| Limits {
        cases: if format.has_counts() { full.cases } else { (full.cases >> times).max(1) },
        ..generator.resized(|count| count >> times)
    };
    let mut series = Series::measure((0..=16).rev().map(halved), &mut time)?;
    let least = Limits { max: Some(full.top().min(full.min.saturating_add(8))), ..generator.resized(|_| 1) };
    let start_up = time(&least)?.unwrap_or_default();

    // A program that is slow on the fewest numbers is slowed by their size.
    let by_size = series.starts_slow(start_up, time_limit);
    if by_size {
        let spans = (0..64).rev().map(|times| (full.top() - full.min) >> times).filter(|&span| span >= 8);
        series = Series::measure(spans.map(|span| halved(16).with_max(full.min + span)), &mut time)?;
    }
    let variable = match format {
        _ if by_size => "the size of the numbers",
        Format::Updates => "(n + q)",
        Format::Pairs | Format::Each => "the number of cases",
        _ => "n",
    };
    let power = series.power(start_up);
    let mut growth = power.map(|power| growth::in_words(variable, power));
    if let (Format::Updates, false, Some(2), Some((largest, slow))) = (format, by_size, power, series.largest(start_up))
    {
        // A quarter of the piles, then of the updates, shows which of them is to blame.
        let is_quicker = |time: Duration| time.saturating_sub(start_up).as_secs_f64() < slow * 0.6;
        let mut matters = |limits: Limits| Ok::<_, Error>(time(&limits)?.is_some_and(is_quicker));
        let piles = matters(largest.clone().with_piles(largest.piles.div_ceil(4)))?;
        let queries = matters(largest.clone().with_queries(largest.queries.div_ceil(4)))?;
        growth = match (piles, queries) {
            (true, true) => Some("about n x q".to_owned()),
            (true, false) => Some("about n^2".to_owned()),
            (false, true) => Some("about q^2".to_owned()),
            (false, false) => growth,
        };
    }
    let describe = |limits: &Limits| match format {
        _ if by_size => format!("numbers up to {}", limits.top()),
        Format::Updates => format!("n = {}, q = {}", limits.piles, limits.queries),
        Format::Pairs | Format::Each => format!("{} cases", limits.cases),
        _ => format!("n = {}", limits.piles),
    };
    Ok((series.timings(describe), growth))
}
