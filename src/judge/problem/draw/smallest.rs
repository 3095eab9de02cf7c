//! Every one of the smallest inputs.

use super::graphs::from_pruefer;
use super::layout::Layout;
use super::recorder::OnFailure;
use super::replay::{is_acyclic, named};
use super::runner::Ending;
use super::source::{Call, Place, Source, pairs, window};
use super::tape::{Read, Tape, Value};
use super::{Drawn, Inputs, words};
use crate::judge::generate::{Batch, Level, Odometer};
use crate::rules::{ReadEdges, ReadList};
use crate::text::plural;
use crate::theory::{Error, Result};

/// The most runs of `main` for one level, and the most work in all.
const MOST_RUNS: u64 = 20_000;
const MOST_WORK: u64 = 25_000;
const RUN_WORK: u64 = 200;
/// The most cases in one input, which keeps its search short.
const MOST_PACKED: usize = 1000;

/// Takes each choice from an odometer.
struct Enumeration<'a> {
    layout: &'a Layout,
    level: Level,
    odometer: Odometer,
    /// Whether the level has held back a length, and any other number.
    goes_on: [bool; 2],
}

impl Enumeration<'_> {
    fn range(&mut self, place: &Place, is_length: bool, needed: u64) -> (i64, i64) {
        let values = if is_length { self.level.lengths } else { self.level.numbers };
        let range = window(place.low, place.high, values.saturating_add(needed.max(1) - 1), false);
        self.goes_on[usize::from(!is_length)] |= range != (place.low, place.high);
        range
    }

    fn within(&mut self, (low, high): (i64, i64)) -> i64 {
        low.wrapping_add_unsigned(self.odometer.choose(high.abs_diff(low).saturating_add(1)))
    }

    fn list(&mut self, call: &ReadList<'_>, place: &Place) -> Vec<i64> {
        let needed = if call.distinct { call.length as u64 } else { 1 };
        let (low, high) = self.range(place, self.layout.is_length(call.site), needed);
        let mut list: Vec<i64> = Vec::new();
        let mut unused: Vec<i64> = if call.distinct { (low..=high).collect() } else { Vec::new() };
        for left in (0..call.length as i64).rev() {
            let step = i64::from(call.distinct);
            list.push(match (call.ascending, call.distinct) {
                (true, _) => self.within((list.last().map_or(low, |last| last + step), high - left * step)),
                (false, true) => unused.swap_remove(self.odometer.choose(unused.len() as u64) as usize),
                (false, false) => self.within((low, high)),
            });
        }
        list
    }

    /// Each set of pairs with each choice of directions, but in only one order.
    fn edges(&mut self, call: &ReadEdges) -> Result<Vec<(usize, usize)>> {
        let all = u64::try_from(pairs(call.vertices)).unwrap_or(u64::MAX);
        let (mut edges, mut next) = (Vec::new(), 0);
        for left in (0..call.edges as u64).rev() {
            let index = next + self.odometer.choose(all - left - next);
            next = index + 1;
            let to = (8 * u128::from(index) + 1).isqrt().div_ceil(2) as usize;
            let from = (u128::from(index) - pairs(to)) as usize;
            edges.push(if self.odometer.choose(2) == 0 { (from, to) } else { (to, from) });
        }
        if call.acyclic && !is_acyclic(&edges) { Err(Error::input("the edges have a cycle")) } else { Ok(edges) }
    }
}

impl Source for Enumeration<'_> {
    fn choose(&mut self, call: Call<'_>, place: &Place) -> Result<Value> {
        let counts_cases = self.layout.counts_cases(call.site());
        let is_single = counts_cases && self.layout.has_free_cases;
        Ok(match call {
            Call::More(_) if place.high < 1 => Value::More(false),
            Call::More(_) if is_single || (counts_cases && place.part == 0) => Value::More(place.part == 0),
            Call::More(_) => {
                let has_room = (place.part as u64).max(place.index) < self.level.lengths;
                self.goes_on[0] |= !has_room;
                Value::More(has_room && self.odometer.choose(2) == 1)
            }
            Call::Integer(_) if is_single => Value::Integer(1),
            Call::Integer(_) if self.layout.ends_at_least && place.rounds > 0 => Value::Integer(place.low),
            Call::Integer(call) => {
                let range = self.range(place, counts_cases || self.layout.is_length(call.site), 1);
                Value::Integer(self.within(range))
            }
            Call::List(call) if call.length == 0 => Value::List([].into()),
            Call::List(call) => Value::List(self.list(call, place).into()),
            Call::Word(call) => {
                let letters = words::letters(call.alphabet)?;
                let usable = self.level.numbers.min(letters.len() as u64);
                self.goes_on[1] |= usable < letters.len() as u64;
                let range = self.range(place, true, 1);
                let length = words::affordable(self.within(range))?;
                Value::Word(
                    (0..length).map(|_| letters[self.odometer.choose(usable) as usize]).collect::<String>().into(),
                )
            }
            Call::Tree(call) => {
                let sequence: Vec<usize> =
                    (2..call.vertices).map(|_| self.odometer.choose(call.vertices as u64) as usize).collect();
                Value::Edges(named(call, from_pruefer(&sequence, call.vertices)).into())
            }
            Call::Edges(call) => Value::Edges(named(call, self.edges(call)?).into()),
        })
    }
}

impl Inputs {
    /// Every one of the smallest cases, `most` of them at most, packed into few inputs with no output.
    pub(crate) fn smallest(&mut self, most: u64) -> Result<Vec<Drawn>> {
        let (mut level, mut inputs) = (Level::FIRST, Vec::new());
        let mut is_open = [true; 2];
        let mut goes_on = [true; 2];
        for axis in [1, 0].into_iter().cycle() {
            if !(0..2).any(|axis| is_open[axis] && goes_on[axis]) {
                break;
            }
            if is_open[axis] && goes_on[axis] {
                match self.level(level.wider(axis), most, most)? {
                    Some(batch) => (level, inputs, goes_on) = (level.wider(axis), batch.inputs, batch.goes_on),
                    None => is_open[axis] = false,
                }
            }
        }
        Ok(inputs)
    }

    /// The valid cases of `level`, unless there are too many of them or of the inputs that they need.
    pub(in crate::judge) fn level(
        &mut self,
        level: Level,
        most_cases: u64,
        most_inputs: u64,
    ) -> Result<Option<Batch<Drawn>>> {
        let layout = &self.layout;
        let most_cases = if layout.has_free_cases { most_cases } else { most_cases.min(most_inputs) };
        let mut source = Enumeration { layout, level, odometer: Odometer::default(), goes_on: [false; 2] };
        let (mut runs, started) = (Vec::new(), self.runner.work);
        for tried in 0.. {
            let run = self.runner.run(layout, &mut source, (layout.answers(), OnFailure::Stop), RUN_WORK)?;
            match &run.ending {
                Ending::Complete => runs.push(run),
                Ending::Refused => {}
                Ending::Beyond(_) | Ending::RuleFault(_) => return Ok(None),
                Ending::Fault(error) => return Err(run.blame(error)),
            }
            let is_hopeless = tried >= MOST_RUNS || source.odometer.estimate() / 50 > MOST_RUNS;
            if is_hopeless || runs.len() as u64 > most_cases || self.runner.work - started > MOST_WORK {
                return Ok(None);
            }
            if !source.odometer.advance() {
                break;
            }
        }
        let goes_on = source.goes_on;
        let description = describe(layout, level, runs.len() as u64, goes_on);
        let inputs = if layout.has_free_cases {
            let cases: Vec<Vec<Read>> =
                runs.into_iter().filter_map(|mut run| run.record.tape.parts.drain(1..).next()).collect();
            self.packed(&cases, most_inputs)?
        } else {
            Some(runs.into_iter().map(Drawn::from).collect())
        };
        Ok(inputs.map(|inputs| Batch { inputs, description, goes_on }))
    }

    /// Inputs that hold all of `cases` between them, each as many as its count and its totals allow.
    fn packed(&mut self, mut cases: &[Vec<Read>], most_inputs: u64) -> Result<Option<Vec<Drawn>>> {
        let mut inputs = Vec::new();
        let mut size = self.cases.map_or(MOST_PACKED, |cases| cases.min(MOST_PACKED as u64) as usize);
        while !cases.is_empty() {
            let chunk = &cases[..size.min(cases.len())];
            let tape = Tape { parts: [&[Vec::new()], chunk].concat() };
            let run = self.run_tape(&tape, None, (self.layout.answers(), OnFailure::Stop), MOST_WORK)?;
            let is_kept = |(wanted, got): &(&Vec<Read>, &Vec<Read>)| {
                let values = |reads: &[Read]| -> Vec<Value> {
                    reads
                        .iter()
                        .map(|read| read.value.clone())
                        .filter(|value| !matches!(value, Value::More(_)))
                        .collect()
                };
                values(wanted) == values(got)
            };
            let kept = chunk.iter().zip(&run.record.tape.parts[1..]).take_while(is_kept).count();
            if run.is_valid() && kept > 0 {
                cases = &cases[kept..];
                size = size.min(run.record.tape.cases());
                inputs.push(run.into());
            } else if chunk.len() > 1 {
                size = chunk.len() / 2;
            } else {
                return Ok(None);
            }
            if inputs.len() as u64 > most_inputs {
                return Ok(None);
            }
        }
        Ok(Some(inputs))
    }
}

fn describe(layout: &Layout, level: Level, count: u64, [is_longer, is_larger]: [bool; 2]) -> String {
    let among = |values: u64| if values == 1 { "least value".to_owned() } else { format!("{values} least values") };
    let lengths = is_longer.then(|| format!("the {} of each length", among(level.lengths)));
    let numbers = is_larger.then(|| format!("the {} of each number or letter", among(level.numbers)));
    let bounds: Vec<String> = lengths.into_iter().chain(numbers).collect();
    let count = plural(count, if layout.has_free_cases { "case" } else { "input" });
    if bounds.is_empty() {
        format!("the {count} that there can be")
    } else {
        format!("the {count} with {}", bounds.join(" and "))
    }
}
