//! Formulas for games whose positions hold words, several lists, pairs, grids or trees, and for scores and draws.
//!
//! The caller has the positions and their answers. Their [`Shape`] reads them as records, for which `search::features`
//! finds the formulas, and `emit::structured` writes those down.

mod shape;

use std::collections::BTreeSet;

pub(crate) use self::shape::{Cell, Input, Origin, Reading, Shape, Variable};
use super::emit::{Names, Sentences};
use super::formula::{Binary, Expr, Op};
pub(crate) use super::search::Effort;
use super::search::features::Table;
pub(crate) use super::search::features::{Hints, Record};
use crate::theory::{Budget, Result};

/// What the answers of positions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Value,
    Score,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    Outcome,
    /// The same where nobody asks to tell a draw from a loss, so that a formula may give -1 for both.
    Victory,
}

/// What one formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Value,
    Score,
    Losing,
    /// Whether a position that is not lost is drawn.
    Drawn,
    Winning,
}

impl Subject {
    /// That of its function in code.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Score => "score",
            Self::Losing => "losing",
            Self::Drawn => "drawn",
            Self::Winning => "winning",
        }
    }

    pub(super) fn is_condition(self) -> bool {
        !matches!(self, Self::Value | Self::Score)
    }

    /// What its formula must give for a position with this answer, unless it may give anything.
    fn wanted(self, answer: i64) -> Option<i64> {
        match self {
            Self::Value | Self::Score => Some(answer),
            Self::Losing => Some((answer < 0).into()),
            Self::Drawn => (answer >= 0).then_some((answer == 0).into()),
            Self::Winning => Some((answer > 0).into()),
        }
    }
}

/// The formulas that answer the questions of one problem.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) shape: Shape,
    pub(crate) measure: Measure,
    pub(super) formulas: Vec<(Subject, Expr)>,
    /// Whether some numbers of valid positions are below 0.
    pub(crate) is_signed: bool,
    /// That of the dearest formula that was fitted by itself, in units of about two bits.
    pub(crate) cost: usize,
}

/// Solved positions to fit formulas to.
pub(crate) struct Examples<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) measure: Measure,
    pub(crate) rows: Vec<(&'a Record, i64)>,
    pub(crate) hints: &'a Hints,
    /// The places of the rows that refuted earlier formulas.
    pub(crate) missed: &'a [usize],
}

impl Examples<'_> {
    /// Formulas that are right for every row, unless `effort` does not suffice.
    pub(crate) fn fit(&self, effort: Effort, budget: &Budget) -> Result<Option<Solution>> {
        let has_draws = self.rows.iter().any(|row| row.1 == 0);
        let subjects: &[Subject] = match self.measure {
            Measure::Value => &[Subject::Value],
            Measure::Score => &[Subject::Score],
            _ if !has_draws => &[Subject::Losing],
            Measure::Outcome => &[Subject::Losing, Subject::Drawn],
            Measure::Victory => &[Subject::Winning],
        };
        let is_way =
            |input: &Input| matches!(self.shape.variables[input.variable].origin, Origin::Player | Origin::Misere);
        let ways = Vec::from_iter((0..self.shape.numbers.len()).filter(|&place| is_way(&self.shape.numbers[place])));
        let (mut formulas, mut cost) = (Vec::new(), 0);
        for &subject in subjects {
            let rows = Vec::from_iter((0..self.rows.len()).filter(|&row| subject.wanted(self.rows[row].1).is_some()));
            let Some(found) = self.by_ways(subject, &rows, &ways, effort, budget)? else { return Ok(None) };
            formulas.push((subject, found.0));
            cost = cost.max(found.1);
        }
        Ok(Some(Solution { shape: self.shape.clone(), measure: self.measure, formulas, is_signed: true, cost }))
    }

    /// One formula for each player and each kind of play, which are the numbers at `ways`, and the greatest cost.
    fn by_ways(
        &self,
        subject: Subject,
        rows: &[usize],
        ways: &[usize],
        effort: Effort,
        budget: &Budget,
    ) -> Result<Option<(Expr, usize)>> {
        if let [way, others @ ..] = ways {
            let (first, second): (Vec<usize>, Vec<usize>) =
                rows.iter().partition(|&&row| self.rows[row].0.numbers[*way] == 0);
            let Some(then) = self.by_ways(subject, &first, others, effort, budget)? else { return Ok(None) };
            let Some(otherwise) = self.by_ways(subject, &second, others, effort, budget)? else { return Ok(None) };
            let choice = Expr::number(*way).with(Binary::Equal, 0).choose(then.0, otherwise.0);
            return Ok(Some((choice.simplified(), then.1.max(otherwise.1))));
        }
        let mut missed = Vec::from_iter(self.missed.iter().filter_map(|row| rows.binary_search(row).ok()));
        let rows = rows.iter().filter_map(|&row| Some((self.rows[row].0, subject.wanted(self.rows[row].1)?))).collect();
        let table = Table { rows, is_condition: subject.is_condition(), items: &self.shape.items(), hints: self.hints };
        Ok(table.best(effort, &mut missed, budget)?.map(|found| (found.expr, found.cost)))
    }
}

/// Notes which way each condition within `expr` goes.
fn trace(expr: &Expr, record: &Record, ways: &mut Vec<bool>) {
    match expr.op {
        Op::If | Op::Binary(Binary::And | Binary::Or) => expr.args.iter().for_each(|part| trace(part, record, ways)),
        _ if expr.is_condition() => ways.push(record.evaluate(expr) == Some(1)),
        _ => {}
    }
}

impl Solution {
    pub(crate) fn has(&self, subject: Subject) -> bool {
        self.formulas.iter().any(|formula| formula.0 == subject)
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.formulas.iter().map(|formula| formula.0)
    }

    /// The answer in its measure, unless a formula is undefined there.
    pub(crate) fn answer(&self, record: &Record) -> Option<i64> {
        for (subject, formula) in &self.formulas {
            match (subject, i64::try_from(record.evaluate(formula)?).ok()?) {
                (Subject::Value | Subject::Score, number) => return Some(number),
                (Subject::Losing, 1) | (Subject::Winning, 0) => return Some(-1),
                (Subject::Drawn, 1) => return Some(0),
                _ => {}
            }
        }
        Some(1)
    }

    /// Whether it is right for a position with this answer.
    pub(crate) fn gives(&self, record: &Record, answer: i64) -> bool {
        self.answer(record)
            .is_some_and(|own| own == answer || self.measure == Measure::Victory && (own, answer) == (-1, 0))
    }

    /// Which of its conditions hold. Positions that differ in that test different parts of it.
    pub(crate) fn branch(&self, record: &Record) -> Vec<bool> {
        let mut ways = Vec::new();
        self.formulas.iter().for_each(|formula| trace(&formula.1, record, &mut ways));
        ways
    }

    /// About how many operations it takes for each number of a position, with numbers up to `largest`.
    pub(crate) fn steps(&self, largest: u64) -> f64 {
        self.formulas.iter().map(|formula| super::applied::steps(&formula.1, largest as f64)).sum()
    }

    /// The numbers and the lists that the formulas look at, each with the leaf that stands for it.
    pub(super) fn leaves(&self) -> impl Iterator<Item = (Op, &Input)> {
        let numbers = self.shape.numbers.iter().enumerate().map(|(place, input)| (Op::Number(place), input));
        let lists = self.shape.lists.iter().enumerate().map(|(index, input)| (Op::List(index), input));
        lists
            .chain(numbers)
            .filter(|(leaf, _)| self.formulas.iter().any(|formula| formula.1.contains(&|op| op == leaf)))
    }

    /// What its functions take in C++ and in Rust, in their order.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.leaves().map(|leaf| leaf.1)
    }

    /// The variables beside the position that its functions take in Python, by keyword.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = &Variable> {
        let used = BTreeSet::from_iter(self.inputs().map(|input| input.variable));
        let variables = used.into_iter().map(|index| &self.shape.variables[index]);
        variables.filter(|variable| !matches!(variable.origin, Origin::Argument(_) | Origin::Rest(_)))
    }

    pub(super) fn names(&self) -> Names {
        let of = |inputs: &[Input]| Vec::from_iter(inputs.iter().map(|input| input.name.clone()));
        Names {
            parameters: of(&self.shape.numbers),
            lists: of(&self.shape.lists),
            is_signed: self.is_signed,
            ..Names::default()
        }
    }

    /// Each formula with no words around it. One for a number is a definition.
    #[cfg(all(feature = "serde", feature = "plot"))]
    pub(super) fn statements(&self) -> Vec<(Subject, String)> {
        let (names, parameters) = (self.names(), self.shape.parameters().join(", ").replace('*', ""));
        let mut sentences = Sentences::new(&names);
        let statement = |&(subject, ref formula): &(Subject, Expr)| match subject {
            Subject::Losing => (subject, sentences.condition(formula)),
            Subject::Drawn | Subject::Winning => (subject, sentences.plain(formula, true)),
            _ => (subject, format!("{}({parameters}) = {}", subject.name(), sentences.plain(formula, false))),
        };
        self.formulas.iter().map(statement).collect()
    }

    /// A line for each formula, and lines that say what the names in them stand for.
    pub(crate) fn sentences(&self) -> (Vec<String>, Vec<String>) {
        let (names, parameters) = (self.names(), self.shape.parameters().join(", ").replace('*', ""));
        let mut sentences = Sentences::new(&names);
        let sentence = |(subject, formula): &(Subject, Expr)| {
            let text = sentences.plain(formula, subject.is_condition());
            match (subject, &formula.op) {
                (Subject::Value | Subject::Score, _) => format!("{}({parameters}) = {text}", subject.name()),
                (Subject::Losing, _) => sentences.losing(formula),
                (Subject::Drawn, Op::Truth(true)) => "every other position is a draw".to_owned(),
                (Subject::Drawn, _) => format!("any other position is a draw exactly when {text}"),
                (Subject::Winning, Op::Truth(false)) => "the first player never wins".to_owned(),
                (Subject::Winning, _) => format!("the first player wins exactly when {text}"),
            }
        };
        let mut lines = Vec::from_iter(self.formulas.iter().map(sentence));
        if self.keywords().any(|variable| variable.origin == Origin::Player) {
            lines = Vec::from_iter(lines.iter().map(|line| line.replacen("the first player", "the player to move", 1)));
        }
        (lines, self.inputs().filter_map(|input| self.shape.definition(input)).chain(sentences.definitions()).collect())
    }
}
