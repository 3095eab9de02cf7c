//! The ways to make a list of one or two lists, and a number of a list.
//!
//! Each has a cost, which says how unlikely it is in the solution of a puzzle. None is any one game's answer: they are
//! the maps, filters, scans and folds that a programmer has at hand, and only their enumeration gives a formula.

use super::Hints;
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::Reducer::{self, *};
use crate::discover::formula::Step::*;
use crate::discover::formula::{Expr, Op, Unary};

/// What the items of a list are, as far as it matters to what can be done with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Numbers,
    /// Only 0 and 1.
    Truths,
    Letters,
}

/// Makes a list of [`first`], and perhaps of [`second`].
#[derive(Clone)]
pub(super) struct Production {
    pub(super) template: Expr,
    pub(super) cost: usize,
    /// Whether its items are some of those of the first list.
    pub(super) keeps_items: bool,
    /// What any further step costs on top. Rare lists are folded, but hardly built upon.
    pub(super) delay: usize,
    /// The most that the first list may cost.
    pub(super) dearest: usize,
}

/// Makes a number of a list.
#[derive(Clone)]
pub(super) struct Folding {
    /// What is applied to each item first.
    pub(super) function: Option<Expr>,
    pub(super) reducer: Reducer,
    /// The second argument of the reducer, in terms of [`first`].
    pub(super) argument: Option<Expr>,
    pub(super) cost: usize,
}

#[derive(Default)]
pub(super) struct Rules {
    pub(super) steps: Vec<Production>,
    pub(super) folds: Vec<Folding>,
    /// For a first list of this kind, and a second one of the same length.
    pub(super) zips: Vec<Production>,
}

/// What the position and the rule offer as ingredients.
pub(super) struct Vocabulary<'a> {
    /// How many numbers a position has beside its lists.
    pub(super) numbers: usize,
    pub(super) letters: Vec<char>,
    pub(super) hints: &'a Hints,
}

type Priced = Vec<(Expr, usize)>;

pub(super) fn first() -> Expr {
    Op::List(0).into()
}

fn second() -> Expr {
    Op::List(1).into()
}

pub(super) fn x() -> Expr {
    Op::Item.into()
}

fn y() -> Expr {
    Op::Partner.into()
}

pub(super) fn group() -> Expr {
    Op::Group.into()
}

fn half() -> Expr {
    first().reduce(Length).with(Divide, 2)
}

fn zip(other: Expr, function: Expr) -> Expr {
    first().step_with(Zip, [other, function])
}

fn both(operator: Binary) -> Expr {
    x().with(operator, y())
}

/// The same items, or some of them, in some order.
fn selection((template, cost): (Expr, usize)) -> Production {
    Production { template, cost, keeps_items: true, delay: 0, dearest: usize::MAX }
}

fn derived(priced: (Expr, usize)) -> Production {
    Production { keeps_items: false, ..selection(priced) }
}

/// A step that is seldom taken, and only from a list that is cheap.
fn rare(dearest: usize) -> impl Fn((Expr, usize)) -> Production {
    move |priced| Production { delay: 1, dearest, ..derived(priced) }
}

fn fold(function: Option<&Expr>, reducer: Reducer, cost: usize) -> Folding {
    Folding { function: function.cloned(), reducer, argument: None, cost }
}

fn fold_with(reducer: Reducer, argument: Expr, cost: usize) -> Folding {
    Folding { argument: Some(argument), ..fold(None, reducer, cost) }
}

/// Every word of `length` over `symbols`.
fn words(symbols: &[Expr], length: usize) -> Vec<Vec<Expr>> {
    let longer = |word: Vec<Expr>| symbols.iter().map(move |symbol| [&word[..], std::slice::from_ref(symbol)].concat());
    (0..length).fold(vec![Vec::new()], |shorter, _| shorter.into_iter().flat_map(longer).collect())
}

impl Hints {
    /// The small integers of the rule that the grammar does not have in any case, and each of them plus 1.
    pub(super) fn unusual(&self) -> impl Iterator<Item = i64> {
        let mut numbers = Vec::from_iter(
            self.numbers.iter().filter(|number| (3..1000).contains(*number)).take(5).flat_map(|&n| [n, n + 1]),
        );
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter()
    }
}

impl Vocabulary<'_> {
    fn scalars(&self) -> impl Iterator<Item = Expr> {
        (0..self.numbers.min(5)).map(Expr::number)
    }

    /// What it costs to use one of the numbers of the position, if there is a choice.
    fn choice(&self) -> usize {
        usize::from(self.numbers > 2)
    }

    fn functions(&self) -> Priced {
        let with = [
            (Modulo, 2, 1),
            (Subtract, 1, 1),
            (Divide, 2, 1),
            (Add, 1, 2),
            (Modulo, 3, 1),
            (Modulo, 4, 2),
            (Min, 2, 3),
        ];
        let mut all = Vec::from_iter(with.map(|(operator, number, cost)| (x().with(operator, number), cost)));
        all.extend([
            (x().with(Add, 1).with(Divide, 2), 2),
            (x().with(Subtract, 1).with(Divide, 2), 2),
            (x().with(Max, 0), 2),
        ]);
        all.extend([Unary::Absolute, Unary::TrailingZeros].map(|function| (x().apply(function), 2)));
        all.extend([Unary::BitCount, Unary::BitLength, Unary::FactorCount].map(|function| (x().apply(function), 3)));
        all.extend(
            self.hints.unusual().flat_map(|number| [(x().with(Modulo, number), 2), (x().with(Divide, number), 3)]),
        );
        for (place, k) in self.scalars().enumerate() {
            let mut own = vec![
                (x().with(Modulo, k.clone().with(Add, 1)), 2),
                (x().with(Subtract, k.clone()).apply(Unary::Absolute), 3),
            ];
            own.extend([Modulo, Divide, Subtract].map(|operator| (x().with(operator, k.clone()), 2)));
            own.extend([Min, Xor, Gcd].map(|operator| (x().with(operator, k.clone()), 3)));
            own.push((x().with(Subtract, 1).with(Divide, k.clone()), 3));
            own.extend(self.scalars().take(place).map(|other| (x().with(Modulo, other.with(Add, k.clone())), 2)));
            all.extend(own.into_iter().map(|(function, cost)| (function, cost + self.choice())));
        }
        all
    }

    fn conditions(&self, kind: Kind) -> Priced {
        let mut all = Vec::new();
        match kind {
            Kind::Truths => all.extend([1, 0].map(|truth| (x().with(Equal, truth), 0))),
            Kind::Letters => {
                let is_named = |letter: &&char| {
                    self.letters.len() <= 6 || self.hints.words.iter().any(|word| word.chars().eq([**letter]))
                };
                for &letter in self.letters.iter().filter(is_named).take(8) {
                    all.extend([(x().with(Equal, Op::Letter(letter)), 0), (x().with(Unequal, Op::Letter(letter)), 1)]);
                }
                for word in self.hints.words.iter().filter(|word| (2..=13).contains(&word.len())).take(6) {
                    let members = std::collections::BTreeSet::from_iter(word.chars().map(|letter| letter as i64));
                    let among = x().among(&Vec::from_iter(members));
                    all.extend([(among.negated(), 1), (among, 1)]);
                }
            }
            Kind::Numbers => {
                let compared = [
                    (Equal, 1, 1),
                    (Equal, 0, 1),
                    (Greater, 1, 1),
                    (Greater, 0, 1),
                    (Less, 0, 1),
                    (AtMost, 1, 2),
                    (Unequal, 1, 2),
                ];
                let compared = compared.into_iter().chain([Equal, Greater, AtMost].map(|operator| (operator, 2, 2)));
                let named = self
                    .hints
                    .unusual()
                    .flat_map(|number| [Equal, Less, AtLeast].map(|operator| (operator, number, 3)));
                all.extend(compared.chain(named).map(|(operator, number, cost)| (x().with(operator, number), cost)));
                for (modulus, cost) in [(2, 1), (3, if self.hints.numbers.contains(&3) { 1 } else { 2 }), (4, 3)] {
                    all.extend(
                        (0..modulus).rev().map(|residue| (x().with(Modulo, modulus).with(Equal, residue), cost)),
                    );
                }
                for k in self.scalars() {
                    let cost = 1 + self.choice();
                    all.extend(
                        [(Equal, 0), (Greater, 0), (Less, 0), (AtLeast, 1), (AtMost, 1)]
                            .map(|(operator, more)| (x().with(operator, k.clone()), cost + more)),
                    );
                    all.push((x().with(Modulo, k).with(Equal, 0), cost + 2));
                }
            }
        }
        all
    }

    fn windows(&self, kind: Kind) -> Vec<Folding> {
        let letter = |letter: char| Expr::from(Op::Letter(letter));
        let (symbols, cost) = match kind {
            Kind::Letters => (Vec::from_iter(self.letters.iter().copied().map(letter)), 2),
            Kind::Truths => (vec![0.into(), 1.into()], 2),
            Kind::Numbers => (vec![0.into(), 1.into()], 3),
        };
        let mut all = Vec::new();
        for length in
            (2..=3).filter(|&length| symbols.len().pow(length as u32) <= 27 && (length == 2 || kind != Kind::Numbers))
        {
            let price = |word: &[Expr]| cost + usize::from(length > 2 && word.iter().any(|symbol| *symbol != word[0]));
            all.extend(words(&symbols, length).into_iter().map(|word| (price(&word), word)));
        }
        let named = self.hints.words.iter().filter(|word| kind == Kind::Letters && (2..=6).contains(&word.len()));
        all.extend(named.take(8).map(|word| (1, word.chars().map(letter).collect())));
        all.into_iter().map(|(cost, word)| fold_with(Occurrences, Expr::new(Op::Tuple, word), cost)).collect()
    }

    fn folds(&self, kind: Kind) -> Vec<Folding> {
        let mut all = vec![fold(None, Length, 1), fold(None, CountOfFirst, 2)];
        if kind != Kind::Letters {
            all.extend([Fold(Add), Fold(Xor), Fold(Max), Fold(Min), First, Last].map(|reducer| fold(None, reducer, 1)));
        }
        if kind == Kind::Numbers || kind == Kind::Letters && self.letters.len() > 3 {
            all.extend([Fold(Max), Fold(Min), First, Last, PlaceOfMin].map(|reducer| fold(None, reducer, 2)));
            all.extend([fold(Some(&Expr::from(0).with(Subtract, x())), PlaceOfMin, 3), fold(None, Inversions, 3)]);
        }
        if kind == Kind::Numbers {
            all.extend([AlternatingSum, Fold(Gcd), Fold(BitOr), Mex].map(|reducer| fold(None, reducer, 2)));
            all.extend(
                [1.into(), half(), first().reduce(Length).with(Subtract, 1).with(Divide, 2)]
                    .map(|place| fold_with(At, place, 2)),
            );
            all.push(fold_with(UnbalancedColumns, 3.into(), 4));
            for k in self.scalars() {
                all.extend(
                    [k.clone(), k.clone().with(Subtract, 1)].map(|place| fold_with(At, place, 2 + self.choice())),
                );
                all.push(fold_with(UnbalancedColumns, k.with(Add, 1), 3));
            }
            for (function, cost) in self.functions() {
                all.extend(
                    [(Add, 1), (Xor, 1), (Max, 2), (BitOr, 3)]
                        .map(|(operator, more)| fold(Some(&function), Fold(operator), cost + more)),
                );
            }
        }
        for (condition, cost) in self.conditions(kind) {
            // Where the first item is that fails, or how many there are if none does.
            all.extend([fold(Some(&condition), Fold(Add), cost + 1), fold(Some(&condition), Leading, cost + 1)]);
            if kind == Kind::Letters {
                all.extend([First, Last].map(|reducer| fold(Some(&condition), reducer, cost + 2)));
            }
        }
        all.extend(self.windows(kind));
        all
    }

    fn selections(&self) -> Priced {
        let rest = || first().step(Rest);
        let mut all = vec![
            (first().step(Alternate), 1),
            (rest().step(Alternate), 1),
            (first().step(ButLast), 1),
            (first().step(Reversed), 1),
        ];
        all.extend([rest(), rest().step(ButLast), first().step(Merged)].map(|list| (list, 2)));
        all.extend([Take, Drop].map(|step| (first().step_with(step, [half()]), 2)));
        all.extend([first(), rest(), rest().step(Rest)].map(|list| (list.step_with(Every, [3.into()]), 3)));
        for k in self.scalars() {
            all.extend([Take, Drop, Every].map(|step| (first().step_with(step, [k.clone()]), 2 + self.choice())));
        }
        all
    }

    fn steps(&self, kind: Kind) -> Vec<Production> {
        let sorted = || first().step(Sorted);
        let is_plain = kind == Kind::Numbers;
        let by_order = [sorted(), sorted().step(Reversed), first().step(Distinct)]
            .map(|list| (list, if is_plain { 1 } else { 2 }));
        let by_order = by_order.into_iter().filter(|_| kind != Kind::Truths);
        let mut all = Vec::from_iter(by_order.chain(self.selections()).map(selection));
        let mut lists = vec![(first().step(Counts), 1), (first().step(Runs), if is_plain { 2 } else { 1 })];
        lists.push((zip(first().step(Reversed), both(Unequal)), 2 + usize::from(is_plain)));
        for (condition, cost) in self.conditions(kind) {
            let truths = if condition == x().with(Equal, 1) && kind == Kind::Truths {
                first()
            } else {
                first().map(condition.clone())
            };
            let more = if is_plain { 2 } else { 1 };
            lists.extend([Stretches, Places].map(|step| (truths.clone().step(step), cost + more)));
            lists.push((truths, cost + more));
            all.extend(is_plain.then(|| selection((first().step_with(Filter, [condition]), cost + 1))));
        }
        if !is_plain {
            // The balance of one symbol against the others, as of brackets.
            let symbol = self
                .letters
                .first()
                .filter(|_| kind == Kind::Letters)
                .map_or(1.into(), |&letter| Expr::from(Op::Letter(letter)));
            lists.push((first().map(x().with(Equal, symbol).choose(1.into(), (-1).into())).step(Scan(Add)), 3));
            all.extend(lists.into_iter().map(derived));
            return all;
        }
        all.push(selection((first().step(NonZero), 1)));
        lists.extend([(first().step(Gaps), 1), (first().step(Differences), 1), (first().step(Scan(Add)), 2)]);
        lists.extend(self.functions().into_iter().map(|(function, cost)| (first().map(function), cost + 1)));
        all.extend(lists.into_iter().map(derived));
        let mut lists = Vec::from_iter([Xor, Max, Min].map(|operator| (first().step(Scan(operator)), 3)));
        lists.extend(
            [(Subtract, 2), (Add, 3), (Multiply, 3)]
                .map(|(operator, cost)| (zip(first().step(Indices), both(operator)), cost)),
        );
        lists.extend([Add, Subtract].map(|operator| (zip(first().step(Reversed), both(operator)), 3)));
        lists.extend([Add, Min, Max, Xor].map(|operator| (zip(first().step(Rest), both(operator)), 3)));
        lists.push((zip(sorted(), both(Unequal)), 3));
        let beside = |(total, operator)| (first().step_with(Beside, [first().reduce(Fold(total)), both(operator)]), 3);
        lists.extend([(Min, Subtract), (Max, Subtract), (Gcd, Divide)].map(beside));
        all.extend(lists.into_iter().map(rare(1)));
        all.extend(self.digit_columns().into_iter().map(rare(0)));
        all
    }

    fn digit_columns(&self) -> Priced {
        let of_digits = [
            group().reduce(Fold(Add)),
            group().reduce(Fold(Max)),
            group().step(NonZero).reduce(Length),
            group().step(NonZero).step(Distinct).reduce(Length),
        ];
        let columns = |base: Expr, function: &Expr| first().step_with(DigitColumns, [base, function.clone()]);
        let mut all = vec![(columns(2.into(), &of_digits[0]), 1)];
        let bases =
            [3, 4, 10].map(Expr::from).into_iter().chain(self.scalars().flat_map(|k| [k.clone(), k.with(Add, 1)]));
        all.extend(bases.flat_map(|base| of_digits.each_ref().map(|function| (columns(base.clone(), function), 2))));
        all
    }

    fn zips(&self, kind: Kind) -> Vec<Production> {
        let (mut functions, mut folds) = (vec![(both(Equal), 2)], vec![(group().reduce(Length), 2)]);
        if kind != Kind::Letters {
            functions.extend(
                [
                    (Add, 1),
                    (Subtract, 1),
                    (Min, 2),
                    (Max, 2),
                    (Xor, 2),
                    (Multiply, 2),
                    (Less, 2),
                    (Modulo, 3),
                    (Divide, 3),
                ]
                .map(|(operator, cost)| (both(operator), cost)),
            );
            functions.push((both(Subtract).apply(Unary::Absolute), 2));
            folds.extend(
                [(Fold(Add), 1), (Fold(Xor), 2), (Fold(Max), 2), (Fold(Min), 2), (First, 3), (Last, 3)]
                    .map(|(reducer, cost)| (group().reduce(reducer), cost)),
            );
        }
        let mut all = Vec::new();
        if kind == Kind::Letters {
            let conditions = self.conditions(kind).into_iter().filter(|condition| condition.1 == 0);
            for (condition, _) in conditions {
                folds.push((group().map(condition.clone()).reduce(Fold(Add)), 1));
                functions.push((condition.choose(y(), 0.into()), 2));
            }
        }
        let is_chosen = [y().with(Modulo, 2).with(Equal, 1), y().with(Modulo, 2).with(Equal, 0)];
        functions.extend(is_chosen.map(|condition| (condition.choose(x(), 0.into()), 2)));
        all.extend(functions.into_iter().map(|(function, cost)| derived((zip(second(), function), cost))));
        all.extend(
            folds.into_iter().map(|(function, cost)| derived((first().step_with(Grouped, [second(), function]), cost))),
        );
        let keys = [second(), zip(second(), both(Add))].into_iter().filter(|_| kind == Kind::Numbers);
        all.extend(keys.map(|keys| selection((first().step_with(SortedBy, [keys]), 2))));
        all
    }

    pub(super) fn rules(&self, kind: Kind) -> Rules {
        Rules { steps: self.steps(kind), folds: self.folds(kind), zips: self.zips(kind) }
    }
}
