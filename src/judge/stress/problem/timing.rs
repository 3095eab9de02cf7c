//! The sizes at which a slow program is timed, for a problem file.

use std::time::Duration;

use super::Posed;
use crate::judge::problem::draw::{Drawn, Scale};
use crate::judge::stress::growth::{self, Series};
use crate::judge::stress::report::Timing;
use crate::judge::stress::trial::Bench;
use crate::text::plural;
use crate::theory::Result;

fn doubling_up_to(top: u64, count: u32) -> impl Iterator<Item = u64> {
    (0..count).rev().map(move |times| top >> times).filter(|&size| size > 1)
}

/// Timings up to the size of `slow`, on inputs of the style that `seed` gives, and the growth that they suggest.
pub(super) fn measure(bench: &mut Bench<'_, Posed>, slow: &Drawn, seed: u64) -> Result<(Vec<Timing>, Option<String>)> {
    let layout = bench.subject.inputs.layout();
    let ((cases, longest), are_free, time_limit) =
        (layout.extent(&slow.tape), layout.has_free_cases(), bench.allowed.time);
    let mut time = |scale: &Scale| match bench.subject.inputs.at_scale(*scale, seed)? {
        Some(input) => growth::time(bench, input),
        None => Ok(Some(Duration::ZERO)),
    };
    let start_up = time(&Scale { cases: 1, lengths: 2, numbers: 4 })?.unwrap_or_default();

    let by_cases = are_free && cases > longest;
    let scale = |size: u64| match (by_cases, are_free) {
        (true, _) => Scale { cases: size, lengths: longest.max(1), numbers: u64::MAX },
        (false, true) => Scale { cases, lengths: size, numbers: u64::MAX },
        // Queries on what was read before them grow along with it.
        (false, false) => Scale { cases: size, lengths: size, numbers: u64::MAX },
    };
    let mut series = Series::measure(doubling_up_to(cases.max(longest), 12).map(scale), &mut time)?;
    // A program that is slow on the fewest numbers is slowed by their size.
    let by_size = series.starts_slow(start_up, time_limit);
    if by_size {
        let scale = |numbers: u64| Scale { cases: 1, lengths: 2, numbers };
        series = Series::measure(doubling_up_to(slow.tape.largest(), 64).map(scale), &mut time)?;
    }
    let describe = |scale: &Scale| match scale {
        Scale { numbers, .. } if by_size => format!("numbers up to {numbers}"),
        Scale { cases, .. } if by_cases => plural(*cases, "case"),
        Scale { lengths, .. } => format!("lengths up to {lengths}"),
    };
    let variable = match (by_size, by_cases) {
        (true, _) => "the size of the numbers",
        (false, true) => "the number of cases",
        (false, false) => "n",
    };
    Ok((series.timings(describe), series.power(start_up).map(|power| growth::in_words(variable, power))))
}
