//! Enumerates the grammar, the cheapest first, and keeps one list or feature for each set of values on the probes.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::grammar::{Folding, Kind, Production, Rules, Vocabulary, first};
use super::{Hints, Items, Record, Table, trees};
use crate::discover::formula::{Expr, Op, Reducer, Step, lists};
use crate::discover::search::bank::{Leaf, UNDEFINED, narrow};
use crate::theory::{Budget, Meter, Result};

const MOST_COST: usize = 9;
/// The most items in all the lists that are kept.
const MOST_ITEMS: usize = 12 << 20;
/// A function of one item is tabulated from minus the first of these, for as many numbers as the second.
const TABULATED: (i32, i32) = (64, 512);
/// How many times the work of a fold it takes to make a list.
const STEP_WORK: usize = 5;

/// Numbers that are computed from a position, with their values on the probes.
#[derive(Default)]
pub(super) struct Features {
    pub(super) leaves: Vec<Leaf>,
    /// Those of each leaf in turn.
    pub(super) values: Vec<i32>,
    pub(super) width: usize,
    seen: HashSet<u64>,
}

fn fingerprint(values: impl Hash) -> u64 {
    FixedState::default().hash_one(values)
}

impl Features {
    pub(super) fn of(&self, leaf: usize) -> &[i32] {
        &self.values[leaf * self.width..][..self.width]
    }

    /// Keeps a feature, if it is new, defined and not constant.
    pub(super) fn add(&mut self, values: &[i32], cost: usize, expr: impl FnOnce(&Self) -> Expr) {
        if values.iter().any(|&value| value != values[0])
            && !values.contains(&UNDEFINED)
            && self.seen.insert(fingerprint(values))
        {
            self.leaves.push((expr(self), cost));
            self.values.extend_from_slice(values);
        }
    }
}

/// A list that is made from the position.
struct View {
    expr: Expr,
    cost: usize,
    delay: usize,
    kind: Kind,
    /// A bit for each list of the position that it comes from.
    origins: u32,
    /// The items at all the probes, and where those of each probe end.
    items: Vec<i32>,
    ends: Vec<u32>,
}

impl View {
    fn rows<'a>(&'a self, items: &'a [i128]) -> impl Iterator<Item = &'a [i128]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &items[start as usize..end as usize])
    }

    fn wide(&self) -> Vec<i128> {
        self.items.iter().map(|&item| item.into()).collect()
    }

    fn work(&self) -> usize {
        self.items.len() + 8 * self.ends.len()
    }
}

/// A fold, with what can be worked out before it meets a list.
struct Prepared {
    folding: Folding,
    /// The results of its function, unless that depends on the position.
    table: Option<Vec<Option<i128>>>,
    /// The same for its second argument.
    argument: Option<Vec<i128>>,
}

impl Prepared {
    fn new(folding: Folding) -> Self {
        let is_fixed = |expr: &&Expr| !expr.contains(&|op| matches!(op, Op::Number(_) | Op::List(_)));
        let table = folding.function.as_ref().filter(is_fixed).map(|function| {
            let function = function.replace(&Op::Item.into(), &Expr::number(0));
            (0..TABULATED.1).map(|x| function.evaluate_on(&[(x - TABULATED.0).into()], &[])).collect()
        });
        let argument =
            folding.argument.as_ref().filter(is_fixed).and_then(|argument| as_list(argument).list_on(&[], &[]));
        Self { table, argument: argument.map(|list| list.to_vec()), folding }
    }
}

fn as_list(expr: &Expr) -> Expr {
    if expr.op.gives_list() { expr.clone() } else { Expr::new(Op::Tuple, [expr.clone()]) }
}

fn filled(template: &Expr, lists: [&Expr; 2]) -> Expr {
    template.substituted(&|op| if let Op::List(hole) = op { Some(lists[*hole].clone()) } else { None })
}

struct Enumeration<'a> {
    records: Vec<&'a Record>,
    views: Vec<View>,
    seen: HashSet<u64>,
    features: Features,
    items: usize,
    work: usize,
    meter: Meter<'a>,
}

/// The features that `work` suffices for.
pub(super) fn features(table: &Table<'_>, probes: &[usize], work: usize, budget: &Budget) -> Result<Features> {
    let records = Vec::from_iter(probes.iter().map(|&row| table.rows[row].0));
    let Some(numbers) = records.first().map(|record| record.numbers.len()) else { return Ok(Features::default()) };
    let words =
        records.iter().flat_map(|record| record.lists.iter().zip(table.items)).filter(|list| *list.1 == Items::Letters);
    let letters = std::collections::BTreeSet::from_iter(
        words.flat_map(|list| list.0).filter_map(|&code| char::from_u32(code as u32)),
    );
    let vocabulary = Vocabulary { numbers, letters: Vec::from_iter(letters), hints: table.hints };
    let features = Features { width: records.len(), ..Features::default() };
    let (views, seen, meter) = (Vec::new(), HashSet::default(), budget.meter());
    let room = MOST_ITEMS.min((budget.bytes() / 32) as usize);
    let mut enumeration = Enumeration { records, views, seen, features, items: room, work, meter };
    enumeration.begin(table.items, table.hints);
    if !enumeration.views.is_empty() {
        enumeration.run(&vocabulary)?;
    }
    Ok(enumeration.features)
}

impl Enumeration<'_> {
    /// Starts with the numbers and the lists of the position itself.
    fn begin(&mut self, items: &[Items], hints: &Hints) {
        for place in 0..self.records[0].numbers.len() {
            let values = Vec::from_iter(self.records.iter().map(|record| narrow(Some(record.numbers[place]))));
            self.features.add(&values, 1, |_| Expr::number(place));
        }
        let own = items.iter().enumerate().map(|(index, &items)| (Op::List(index).into(), 0, items));
        let mut lists: Vec<(Expr, usize, Items)> = own.collect();
        lists.extend(
            trees::views(&self.records, items, hints).into_iter().map(|(list, cost)| (list, cost, Items::Numbers)),
        );
        // Three numbers or more may be piles, and the last few of them constants.
        let counts = (3..=self.records[0].numbers.len().min(6)).filter(|_| items.is_empty());
        lists.extend(
            counts.map(|count| (Expr::new(Op::Tuple, Vec::from_iter((0..count).map(Expr::number))), 1, Items::Numbers)),
        );
        let pairs = (0..items.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        for (earlier, later) in
            pairs.filter(|&(a, b)| items[a] == items[b] && items[a] != Items::Places && items.len() <= 3)
        {
            lists.push((
                Expr::from(Op::List(earlier)).step_with(Step::Joined, [Op::List(later).into()]),
                1,
                items[later],
            ));
        }
        for (index, (expr, cost, items)) in lists.into_iter().enumerate() {
            let rows =
                Vec::from_iter(self.records.iter().map(|record| expr.list_on(&record.numbers, &record.slices())));
            let kind = if items == Items::Letters { Kind::Letters } else { Kind::Numbers };
            let delay = if items == Items::Places { 2 } else { usize::from(cost > 0) };
            let origins = if expr.op == Op::Tuple { u32::MAX } else { 1 << index.min(31) };
            self.keep(View { expr, cost, delay, kind, origins, items: Vec::new(), ends: Vec::new() }, rows.into_iter());
        }
    }

    /// Keeps `view` with these items, if they are new.
    fn keep(&mut self, mut view: View, rows: impl Iterator<Item = Option<lists::List>>) -> bool {
        for row in rows {
            let Some(row) = row else { return false };
            view.items.extend(row.iter().map(|&item| narrow(Some(item))));
            view.ends.push(view.items.len() as u32);
        }
        let is_usable = !view.items.is_empty() && !view.items.contains(&UNDEFINED);
        if !is_usable || !self.seen.insert(fingerprint((&view.items, &view.ends))) {
            return false;
        }
        if view.items.iter().all(|item| (0..=1).contains(item)) {
            view.kind = Kind::Truths;
        }
        self.items = self.items.saturating_sub(view.items.len());
        self.views.push(view);
        true
    }

    fn spend(&mut self, work: usize) -> Result<bool> {
        self.work = self.work.saturating_sub(work);
        self.meter.spend(work as u64).map(|()| self.work > 0)
    }

    fn run(&mut self, vocabulary: &Vocabulary<'_>) -> Result<()> {
        let mut rules: [Rules; 3] = [Kind::Numbers, Kind::Truths, Kind::Letters].map(|kind| vocabulary.rules(kind));
        let folds = rules.each_mut().map(|rules| Vec::from_iter(rules.folds.drain(..).map(Prepared::new)));
        for cost in 1..=MOST_COST {
            let known = self.views.len();
            for view in 0..known {
                self.fold(view, &folds, cost)?;
            }
            // A list is made only when its cheapest folds are due.
            for view in 0..known {
                let View { cost: spent, delay, kind, origins, .. } = self.views[view];
                let rules = &rules[kind as usize];
                let is_due = |step: &&Production| spent + delay + step.cost + 1 == cost && spent <= step.dearest;
                let mut due = Vec::from_iter(rules.steps.iter().filter(is_due).map(|step| (step, view)));
                let cheap = (0..known).take_while(|&other| spent <= 1 && self.views[other].cost <= 2);
                for other in cheap.filter(|&other| {
                    self.views[other].origins & origins == 0 && self.views[other].ends == self.views[view].ends
                }) {
                    let is_due = |zip: &&Production| spent + self.views[other].cost + zip.cost + 1 == cost;
                    due.extend(rules.zips.iter().filter(is_due).map(|zip| (zip, other)));
                }
                for (production, other) in due {
                    if self.items > 0
                        && self.spend(STEP_WORK * self.views[view].work())?
                        && self.produce(production, view, other, cost - 1)
                    {
                        self.fold(self.views.len() - 1, &folds, cost)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn produce(&mut self, production: &Production, view: usize, other: usize, cost: usize) -> bool {
        let (own, other) = (&self.views[view], &self.views[other]);
        let (items, others) = (own.wide(), other.wide());
        let rows = self.records.iter().zip(own.rows(&items).zip(other.rows(&others)));
        let rows = Vec::from_iter(
            rows.map(|(record, (own, other))| production.template.list_on(&record.numbers, &[own, other])),
        );
        // The places in a grid stay as unlikely a subject, however they are combined.
        let inherited = if std::ptr::eq(own, other) { 0 } else { own.delay.min(other.delay) };
        let view = View {
            expr: filled(&production.template, [&own.expr, &other.expr]),
            cost,
            delay: production.delay + inherited,
            kind: if production.keeps_items { own.kind } else { Kind::Numbers },
            origins: own.origins | other.origins,
            items: Vec::new(),
            ends: Vec::new(),
        };
        self.keep(view, rows.into_iter())
    }

    /// The items of a view, after the function of a fold.
    fn mapped(&self, view: &View, fold: &Prepared) -> Option<Vec<i128>> {
        let Some(function) = &fold.folding.function else { return Some(view.wide()) };
        if let Some(table) = &fold.table
            && view.items.iter().all(|item| (0..TABULATED.1).contains(&(item + TABULATED.0)))
        {
            return view.items.iter().map(|item| table[(item + TABULATED.0) as usize]).collect();
        }
        let (template, items, mut mapped) = (first().map(function.clone()), view.wide(), Vec::new());
        for (record, row) in self.records.iter().zip(view.rows(&items)) {
            mapped.extend(template.list_on(&record.numbers, &[row])?);
        }
        Some(mapped)
    }

    /// Adds the features of a view that have this cost.
    fn fold(&mut self, index: usize, folds: &[Vec<Prepared>; 3], cost: usize) -> Result<()> {
        let (spent, kind) = (self.views[index].cost, self.views[index].kind);
        let (mut values, mut last) = (Vec::new(), None);
        for fold in folds[kind as usize].iter().filter(|fold| spent + fold.folding.cost == cost) {
            let Folding { function, reducer, argument, .. } = &fold.folding;
            let is_slow = function.is_some() && fold.table.is_none() || *reducer == Reducer::UnbalancedColumns;
            if !self.spend(self.views[index].work() * if is_slow { 3 } else { 1 })? {
                break;
            }
            let view = &self.views[index];
            if last.as_ref().is_none_or(|(earlier, _)| *earlier != function) {
                last = Some((function, self.mapped(view, fold)));
            }
            let Some((_, Some(items))) = &last else { continue };
            let varying = argument.as_ref().filter(|_| fold.argument.is_none()).map(as_list);
            let value = |(record, row): (&&Record, &[i128])| match &varying {
                Some(argument) => lists::reduce(*reducer, row, &argument.list_on(&record.numbers, &[row])?),
                None => lists::reduce(*reducer, row, fold.argument.as_deref().unwrap_or_default()),
            };
            values.clear();
            values.extend(self.records.iter().zip(view.rows(items)).map(|row| narrow(value(row))));
            self.features.add(&values, cost, |_| {
                let list = function.iter().fold(view.expr.clone(), |list, function| list.map(function.clone()));
                let argument = argument.iter().map(|argument| filled(argument, [&view.expr; 2]));
                Expr::new(Op::Reduce(*reducer), Vec::from_iter(std::iter::once(list).chain(argument)))
            });
        }
        Ok(())
    }
}
