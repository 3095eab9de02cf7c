//! Learns what each reader of a `main` is for, by changing one at a time and watching what else is read.

use foldhash::{HashMap, HashSet};

use super::recorder::{OnFailure, Record};
use super::replay::{Replay, fitted};
use super::runner::{Answers, Ending, Run, Runner};
use super::source::{Call, Place, Source, window};
use super::tape::{Read, Tape, Value};
use crate::judge::generate::Random;
use crate::rules::Site;
use crate::theory::Result;

/// A number with fewer values than this that changes what is read is a kind of query rather than a length.
const FEWEST_LENGTHS: u64 = 5;
/// A probe that goes on for this many answers is waiting for a number that ends the input.
const ENDLESS: u64 = 300;
const PROBE_WORK: u64 = 400;

/// A loop whose turns each read something and answer it.
#[derive(Clone, Copy, Debug)]
struct Cases {
    /// The `read` of their number, or the `more`.
    count: Site,
    /// The first read of a case, and how often a case passes it.
    opening: Site,
    stride: u64,
}

#[derive(Clone, Debug, Default)]
pub(in crate::judge) struct Layout {
    cases: Option<Cases>,
    /// The sites that decide how much more is read, in the order of reading.
    pub(super) lengths: Vec<Site>,
    /// For a site in a loop within a case, the length that the loop runs to.
    loops: HashMap<Site, Site>,
    /// Each total that the cases share, with the bounds of one read, and whether a case reads it many times.
    pub(super) totals: Vec<(i64, (i64, i64), bool)>,
    /// Whether nothing but their number comes before the cases, so that any of them can share an input.
    pub(super) has_free_cases: bool,
    /// Whether `main` has a loop of its own that ends when the least numbers are read.
    pub(super) ends_at_least: bool,
    /// Whether nothing bounds the number of cases.
    pub(super) is_unbounded: bool,
    /// Whether `main` needs the true answers to get through an input.
    pub(super) needs_answers: bool,
}

impl Layout {
    pub(super) fn counts_cases(&self, site: Site) -> bool {
        self.cases.is_some_and(|cases| cases.count == site)
    }

    /// Whether a case begins with the call of `site` that follows `calls` others.
    pub(super) fn opens_case(&self, site: Site, calls: u64) -> bool {
        self.cases.is_some_and(|cases| cases.opening == site && calls.is_multiple_of(cases.stride))
    }

    pub(super) fn is_length(&self, site: Site) -> bool {
        self.lengths.contains(&site)
    }

    pub(super) fn repeated_by(&self, site: Site) -> Option<Site> {
        self.loops.get(&site).copied()
    }

    pub(in crate::judge) fn has_free_cases(&self) -> bool {
        self.has_free_cases
    }

    /// The size of the largest number of a tape that is no length and no count of cases.
    pub(in crate::judge) fn largest(&self, tape: &Tape) -> u64 {
        let others = tape.reads().filter(|read| !self.is_length(read.site) && !self.counts_cases(read.site));
        others.flat_map(|read| read.value.numbers()).map(|number| number.unsigned_abs()).max().unwrap_or(0)
    }

    /// The number of cases of a tape, and its greatest length.
    pub(in crate::judge) fn extent(&self, tape: &Tape) -> (u64, u64) {
        let length = |read: &Read| match &read.value {
            Value::Word(word) => word.len() as u64,
            value if self.is_length(read.site) => {
                value.numbers().iter().fold(0, |most, &length| length.max(most)) as u64
            }
            _ => 0,
        };
        (tape.cases().max(1) as u64, tape.reads().map(length).max().unwrap_or(0))
    }

    /// How the questions are answered where only the input is wanted.
    pub(super) fn answers(&self) -> Answers {
        if self.needs_answers { Answers::Exact } else { Answers::Lost }
    }

    pub(super) fn learn(runner: &mut Runner) -> Result<Self> {
        let mut layout = Self { needs_answers: needs_answers(runner)?, ..Self::default() };
        let mut loops = Vec::new();
        let mut usual = None;
        // Several sizes, since an `assert` or a branch may hide a part of `main` from one of them.
        for size in [6, 5, 7] {
            let base = probe(runner, Probe::new(size, None), layout.answers())?;
            layout.ends_at_least |= base.record.resumed_at.len() as u64 >= ENDLESS;
            layout.study(runner, size, &base.record, &mut loops)?;
            usual.get_or_insert(base.record);
        }
        layout.loops = loops.into_iter().filter(|&(_, count)| !layout.counts_cases(count)).collect();
        layout.is_unbounded = layout.ends_at_least;
        if let (Some(cases), Some(usual)) = (layout.cases, usual) {
            layout.lengths.retain(|&site| site != cases.count);
            layout.is_unbounded |=
                cases.count == cases.opening && usual.totals.iter().all(|total| total.0 != cases.count);
            let before: Vec<Site> =
                usual.tape.reads().map(|read| read.site).take_while(|&site| site != cases.opening).collect();
            layout.has_free_cases = before.iter().all(|&site| site == cases.count);
            let shared = usual.totals.iter().filter(|(site, ..)| *site != cases.count && !before.contains(site));
            layout.totals =
                shared.map(|&(site, total, bounds)| (total, bounds, layout.loops.contains_key(&site))).collect();
        }
        Ok(layout)
    }

    /// Makes each site of `base` small in turn.
    fn study(&mut self, runner: &mut Runner, size: u64, base: &Record, loops: &mut Vec<(Site, Site)>) -> Result<()> {
        let calls = count_calls(base);
        let mut seen = HashSet::default();
        let firsts: Vec<_> = base.tape.reads().filter(|read| seen.insert(read.site)).collect();
        for (index, read) in firsts.iter().enumerate() {
            let site = read.site;
            if matches!(read.value, Value::More(_)) {
                self.cases.get_or_insert(Cases { count: site, opening: site, stride: 1 });
            }
            let is_last = index + 1 == firsts.len() && calls[&site] == 1;
            if read.value.numbers().is_empty() || read.low == read.high || is_last || self.is_length(site) {
                continue;
            }
            let lowered = probe(runner, Probe::new(size, Some(site)), self.answers())?;
            let fewer = count_calls(&lowered.record);
            let fewer = |site: &Site| fewer.get(site).copied().unwrap_or(0);
            let is_cut_short = matches!(lowered.ending, Ending::Fault(_) | Ending::Beyond(_))
                || (matches!(lowered.ending, Ending::Refused) && read.high.abs_diff(read.low) < FEWEST_LENGTHS);
            if is_cut_short || lowered.record.tape.items() >= base.tape.items() {
                continue;
            }
            let rarer = || firsts[index + 1..].iter().map(|read| read.site).filter(|later| fewer(later) < calls[later]);
            let small = lowered.record.tape.reads().find(|other| other.site == site).map(|other| &other.value);
            if let (None, &Value::Integer(many @ 2..), Some(&Value::Integer(few)), 1, Some(opening)) =
                (self.cases, &read.value, small, calls[&site], rarer().next())
            {
                let stride = calls[&opening] / many as u64;
                let is_proportional =
                    [calls[&opening], fewer(&opening)] == [many, few].map(|count| stride * count.max(0) as u64);
                if is_proportional
                    && base.resumed_at.iter().filter(|&&site| site == opening).count() as u64 > many as u64 / 2
                {
                    self.cases = Some(Cases { count: site, opening, stride });
                }
            }
            if self.counts_cases(site) || read.high.abs_diff(read.low) + 1 >= FEWEST_LENGTHS.min(size) {
                self.lengths.push(site);
                // A later length takes the place of an earlier one, so each site ends up with its innermost loop.
                loops.extend(rarer().map(|later| (later, site)));
            }
        }
        Ok(())
    }
}

fn count_calls(record: &Record) -> HashMap<Site, u64> {
    let mut calls = HashMap::default();
    record.tape.reads().for_each(|read| *calls.entry(read.site).or_default() += 1);
    calls
}

fn probe(runner: &mut Runner, mut source: Probe, answers: Answers) -> Result<Run> {
    runner.run(&Layout::default(), &mut source, (answers, OnFailure::Ignore), PROBE_WORK)
}

/// Whether the same input fares differently when its positions are said to be won and to be lost.
fn needs_answers(runner: &mut Runner) -> Result<bool> {
    let lost = probe(runner, Probe::new(3, None), Answers::Lost)?;
    let layout = Layout::default();
    let mut again = Replay::new(&layout, &lost.record.tape, None);
    let won = runner.run(&layout, &mut again, (Answers::Won, OnFailure::Ignore), PROBE_WORK)?;
    let is_complete = |run: &Run| matches!(run.ending, Ending::Complete);
    Ok(lost.record.flaws.len() != won.record.flaws.len()
        || (is_complete(&won) && !is_complete(&lost))
        || (is_complete(&won) && lost.record.text != won.record.text))
}

/// Gives each number the same modest size, but for one site that gets less.
struct Probe {
    size: u64,
    lowered: Option<Site>,
}

impl Probe {
    fn new(size: u64, lowered: Option<Site>) -> Self {
        Self { size, lowered }
    }
}

impl Source for Probe {
    fn choose(&mut self, call: Call<'_>, place: &Place) -> Result<Value> {
        let (low, high) = window(place.low, place.high.max(place.low), self.size, false);
        let number = match high.abs_diff(low) {
            _ if place.rounds >= ENDLESS => place.low,
            span if self.lowered == Some(call.site()) => low + i64::from(span > 1),
            // The kinds of query take turns, in an order that changing another site leaves alone.
            span if span + 1 < FEWEST_LENGTHS.min(self.size) && place.index > 0 => {
                low + Random::new(place.index ^ self.size << 32).between(0, span) as i64
            }
            _ => high,
        };
        let wanted = match call {
            Call::More(_) => Value::More(place.index < 3),
            Call::List(call) => Value::List(vec![number; call.length].into()),
            Call::Word(_) => Value::Word(" ".repeat(high.min(1 << 26) as usize).into()),
            _ => Value::Integer(number),
        };
        fitted(&wanted, call, place)
    }
}
