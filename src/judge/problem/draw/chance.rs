//! The source that draws at random.

use foldhash::HashMap;

use super::layout::Layout;
use super::numbers::{self, Shape};
use super::replay::named;
use super::source::{Call, Place, Source, window};
use super::tape::Value;
use super::{graphs, words};
use crate::judge::generate::Random;
use crate::rules::Site;
use crate::theory::Result;

/// How far above the smallest an input may go. The readers' own bounds hold in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// The most cases.
    pub(crate) cases: u64,
    /// How many values a length may take: that of a word, or a number that decides how much more is read.
    pub(crate) lengths: u64,
    /// How many values any other number may take, from the one nearest to 0. One that is bounded by a length, as an
    /// index is, may take them all.
    pub(crate) numbers: u64,
}

impl Scale {
    pub(crate) const LIMITS: Self = Self { cases: u64::MAX, lengths: u64::MAX, numbers: u64::MAX };
}

/// What kind of input to draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) scale: Scale,
    /// Whether lengths are near the top of the scale, rather than anywhere in it.
    pub(super) is_full: bool,
    /// Whether numbers are counted from their upper bound, as where play counts up to a goal.
    pub(super) from_top: bool,
    /// A length that the scale does not hold back.
    pub(super) unbounded: Option<Site>,
    /// Decides every shape. Inputs of one style look alike at any scale, so one that is valid when small is likely
    /// to be valid when large.
    pub(super) style: u64,
    /// Whether something like it was refused, so that other lengths are worth trying.
    pub(super) is_retry: bool,
    /// Puts each single number at its upper bound, but at its lower one if its site's bit is set here. The sites are
    /// counted in the order in which they are met.
    pub(super) corner: Option<u64>,
    /// Puts all the items of lists and words at their upper bound, or else at their lower one, as in an empty board.
    pub(super) items_at_top: Option<bool>,
}

impl Plan {
    pub(super) fn new(scale: Scale, is_full: bool, style: u64) -> Self {
        Self {
            scale,
            is_full,
            from_top: false,
            unbounded: None,
            style,
            is_retry: false,
            corner: None,
            items_at_top: None,
        }
    }

    pub(super) fn retry(self, random: &mut Random) -> Self {
        Self { style: random.next(), is_retry: true, corner: None, items_at_top: None, ..self }
    }
}

/// The numbers of a site that is read in a loop, drawn together as one list.
struct Stream {
    part: usize,
    bounds: (i64, i64),
    numbers: Vec<i64>,
}

pub(super) struct Chance<'a> {
    layout: &'a Layout,
    plan: Plan,
    random: Random,
    /// The number of cases, once `more` has decided on it.
    cases: Option<u64>,
    streams: HashMap<Site, Stream>,
    /// The sites of single numbers that have been met.
    singles: Vec<Site>,
    last_length: i64,
    longest: i64,
    last_number: i64,
}

impl<'a> Chance<'a> {
    pub(super) fn new(layout: &'a Layout, plan: Plan, seed: u64) -> Self {
        let (random, streams) = (Random::new(seed), HashMap::default());
        Self {
            layout,
            plan,
            random,
            cases: None,
            streams,
            singles: Vec::new(),
            last_length: 0,
            longest: 0,
            last_number: 0,
        }
    }

    /// The choices that a site makes alike throughout a part.
    fn habit(&self, site: Site, part: usize) -> Random {
        Random::new(Random::new(self.plan.style).next() ^ (site.bytes().start as u64) << 32 ^ part as u64)
    }

    fn count_cases(&mut self, low: u64, high: u64) -> u64 {
        let (mut fewest, mut most) = (None, high.min(self.plan.scale.cases));
        for &(total, (least, greatest), is_repeated) in &self.layout.totals {
            let total = total.max(1) as u64;
            most = most.min(total / least.max(1) as u64);
            let greatest = window(least, greatest.max(least), self.plan.scale.lengths, false).1.max(1) as u64;
            fewest = fewest.max(Some(if is_repeated { 1 } else { total.div_ceil(greatest) }));
        }
        let most = most.max(low);
        let least = low.max(1).min(most);
        let fewest = fewest.map_or(most, |fewest| fewest.clamp(least, most));
        match self.plan.style % 3 {
            0 if !self.plan.is_full => self.random.spread(least, most),
            _ if !self.plan.is_full => self.random.between(least, most),
            1 => fewest,
            2 => most,
            _ => self.random.spread(fewest, most),
        }
    }

    /// The share of a total that one read should take, so that the last one spends what is left.
    fn share(&mut self, place: &Place, high: i64) -> Option<i64> {
        let cases = place.cases_left.or(self.cases.map(|cases| cases.saturating_sub(place.part as u64)));
        let cases = cases.filter(|_| place.part > 0).unwrap_or(0);
        let reads = cases.saturating_add(1).saturating_mul(place.repeats).saturating_sub(place.index).max(1);
        let share = place.unspent?.max(0) as u64 / reads;
        (reads > 1 && share < high.max(0) as u64 / 2 + 1)
            .then(|| self.random.between(share - share / 2, share + share / 2) as i64)
    }

    fn length(&mut self, site: Site, place: &Place, values: u64) -> i64 {
        let values = if self.plan.unbounded == Some(site) { u64::MAX } else { values };
        let (low, high) = window(place.low, place.high, values, false);
        let span = high.abs_diff(low);
        let below = |steps: u64| high.wrapping_sub_unsigned(steps.min(span));
        let is_first =
            place.part <= 1 && place.index == 0 && self.layout.lengths.first().is_none_or(|&first| first == site);
        let share = self.share(place, high);
        let random = &mut self.random;
        let length = match random.index(12) {
            0 | 1 if self.plan.is_retry && (self.last_length >= high / 2 || !self.plan.is_full) => self.last_length,
            2 if self.plan.is_retry => (1_i64 << high.max(1).ilog2()) - random.within(0, 1),
            _ if !self.plan.is_full => {
                let most = share.map_or(high, |share| share.saturating_mul(2).clamp(low, high));
                random.within(low, most)
            }
            3..=8 if self.plan.is_retry && share.is_none() => below(random.spread(0, (span / 4).max(3))),
            _ if place.unspent.is_some() || is_first => share.unwrap_or(high),
            // Among many cases there is room for a few short ones.
            9 if place.part > 4 => low.wrapping_add_unsigned(random.spread(0, span)),
            0..=2 => below(random.spread(0, span / 4)),
            _ => high,
        };
        self.last_length = length.clamp(low, high);
        self.longest = self.longest.max(self.last_length);
        self.last_length
    }

    /// The bounds within the scale, for at least `needed` different numbers.
    fn range(&self, place: &Place, needed: u64) -> (i64, i64) {
        let is_index = place.high.abs_diff(place.low) <= self.longest.max(0) as u64;
        let values = if is_index { u64::MAX } else { self.plan.scale.numbers.max(needed.saturating_add(needed / 2)) };
        window(place.low, place.high, values, self.plan.from_top)
    }

    fn shape(&self, habit: &mut Random, place: &Place) -> Shape {
        Shape::pick(habit, self.plan.is_full && !self.plan.is_retry && place.part <= 1 && place.repeats == 1)
    }

    fn number(&mut self, site: Site, place: &Place) -> i64 {
        let (low, high) = self.range(place, 1);
        if let Some(is_top) = self.plan.items_at_top.filter(|_| place.repeats > 1) {
            return if is_top { high } else { low };
        }
        if let Some(corner) = self.plan.corner.filter(|_| place.repeats <= 1) {
            let rank = self.singles.iter().position(|&own| own == site).unwrap_or(self.singles.len());
            self.singles.extend((rank == self.singles.len()).then_some(site));
            // The cases differ a little, so that none is answered from memory.
            let inset = (place.part.saturating_sub(1) as u64).min(high.abs_diff(low) / 8);
            let is_low = rank < 64 && corner >> rank & 1 == 1;
            return if is_low { low } else { high.wrapping_sub_unsigned(inset) };
        }
        let mut habit = self.habit(site, place.part);
        let shape = self.shape(&mut habit, place);
        if place.repeats > 1 && place.index == 0 {
            let length = place.repeats.min(1 << 21) as usize;
            let numbers = numbers::list((&mut habit, &mut self.random), shape, length, (low, high), false);
            self.streams.insert(site, Stream { part: place.part, bounds: (low, high), numbers });
        }
        let stream = self.streams.get(&site).filter(|stream| (stream.part, stream.bounds) == (place.part, (low, high)));
        if let Some(&number) = stream.and_then(|stream| stream.numbers.get(place.index as usize)) {
            return number;
        }
        // Games on a few numbers turn on how they relate: equal, one apart, or one a multiple of the other.
        let related = match self.random.index(if place.repeats > 1 { 200 } else { 24 }) {
            0 => Some(self.last_number),
            1 => self.last_number.checked_add(self.random.within(-1, 1)),
            2 => self.last_number.checked_mul(self.random.within(2, 4)),
            3 => Some(self.last_number / self.random.within(2, 4)),
            _ => None,
        };
        let is_usable = |number: &i64| self.last_number != 0 && (low..=high).contains(number);
        self.last_number = related.filter(is_usable).unwrap_or_else(|| shape.draw(&mut self.random, low, high));
        self.last_number
    }
}

impl Source for Chance<'_> {
    fn choose(&mut self, call: Call<'_>, place: &Place) -> Result<Value> {
        let (site, Scale { cases, lengths, numbers }) = (call.site(), self.plan.scale);
        let is_over = self.layout.ends_at_least && place.rounds >= cases;
        let mut habit = self.habit(site, place.part);
        Ok(match call {
            Call::More(call) if self.layout.counts_cases(site) => {
                let most = call.most.map_or(u64::MAX, |most| most.max(0) as u64);
                let cases = self.cases.unwrap_or_else(|| self.count_cases(most.min(1), most));
                self.cases = Some(cases);
                Value::More((place.part as u64) < cases && place.high > 0)
            }
            Call::More(_) => Value::More(place.high > 0 && !self.random.one_in(lengths.clamp(2, 100))),
            Call::Integer(_) if is_over => Value::Integer(place.low),
            Call::Integer(_) if self.layout.counts_cases(site) => {
                let cases = self.count_cases(place.low.max(0) as u64, place.high.max(0) as u64);
                Value::Integer((cases as i64).clamp(place.low, place.high))
            }
            Call::Integer(_) if self.layout.is_length(site) => {
                // The least length would end such an input before its time.
                let low =
                    if self.layout.ends_at_least { place.low.saturating_add(1).min(place.high) } else { place.low };
                Value::Integer(self.length(site, &Place { low, ..*place }, lengths))
            }
            Call::Integer(call) if call.total.is_some() => Value::Integer(self.length(site, place, numbers)),
            Call::Integer(_) => Value::Integer(self.number(site, place)),
            Call::List(call) if call.length == 0 => Value::List([].into()),
            Call::List(call) => {
                let mut list = if is_over && !call.distinct {
                    vec![place.low; call.length]
                } else if let Some(is_top) = self.plan.items_at_top.filter(|_| !self.layout.is_length(site)) {
                    let steps = (0..call.length as i64).map(|step| step * i64::from(call.distinct));
                    let item =
                        |step| if is_top { place.high.saturating_sub(step) } else { place.low.saturating_add(step) };
                    steps.map(item).collect()
                } else if self.layout.is_length(site) && !call.distinct {
                    (0..call.length).map(|_| self.length(site, place, lengths)).collect()
                } else {
                    let range = self.range(place, if call.distinct { call.length as u64 } else { 1 });
                    let shape = self.shape(&mut habit, place);
                    // The rows of a table are of one shape, but are not all arranged alike.
                    let mut habit = if place.index > 0 { Random::new(self.random.next()) } else { habit };
                    numbers::list((&mut habit, &mut self.random), shape, call.length, range, call.distinct)
                };
                if call.ascending {
                    list.sort_unstable();
                }
                Value::List(list.into())
            }
            Call::Word(call) => {
                let length = if place.low == place.high { place.low } else { self.length(site, place, lengths) };
                let (letters, length) = (words::letters(call.alphabet)?, words::affordable(length)?);
                let only =
                    self.plan.items_at_top.and_then(|is_top| if is_top { letters.last() } else { letters.first() });
                if let Some(letter) = only {
                    return Ok(Value::Word(letter.to_string().repeat(length).into()));
                }
                Value::Word(words::word((&mut habit, &mut self.random), &letters, length, place).into())
            }
            Call::Tree(call) => Value::Edges(named(call, graphs::tree((&mut habit, &mut self.random), call)).into()),
            Call::Edges(call) => Value::Edges(named(call, graphs::graph((&mut habit, &mut self.random), call)).into()),
        })
    }
}
