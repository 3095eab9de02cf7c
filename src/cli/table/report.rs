//! A table as JSON. Entries are written as they are read, so that no second copy of a long table is made.

use std::io::Write;

use grundy::survey::{Cell, Genus, Table};
use grundy::{Convention, Evidence, Outcome, Result};
use serde::{Serialize, Serializer};

use super::Sheet;
use crate::output::json_line;
use crate::report::{EvidenceReport, convention_name};

/// The fields that every report on a table has.
#[derive(Serialize)]
pub(super) struct Heading<'a> {
    game: &'a str,
    convention: &'static str,
    #[serde(flatten)]
    evidence: EvidenceReport,
}

impl<'a> Heading<'a> {
    pub(super) fn new(game: &'a str, convention: Convention, evidence: Evidence) -> Self {
        Self { game, convention: convention_name(convention), evidence: evidence.into() }
    }
}

/// What `table --json` prints.
#[derive(Serialize)]
pub(crate) struct TableReport<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Entries<'a, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Entries<'a, char>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing: Option<Positions<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<Positions<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    genus: Vec<Option<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tame: Vec<Option<bool>>,
}

impl<'a> TableReport<'a> {
    /// The values of `table`, or its losing positions if `losing` is set or positions have more than two numbers.
    pub(crate) fn new(game: &'a str, table: &'a Table, losing: bool) -> Self {
        let (losing, bare) = (losing || table.limits().len() > 2, table.has_bare_outcomes());
        let draws = losing && bare && table.find(Outcome::Draw).next().is_some();
        Self {
            heading: Heading::new(game, table.convention(), table.evidence()),
            values: (!losing).then_some(Entries { table, read: Cell::value }),
            outcomes: (!losing && bare).then_some(Entries { table, read: |cell| Some(cell.outcome().letter()) }),
            losing: losing.then_some(Positions(table, Outcome::Loss)),
            drawn: draws.then_some(Positions(table, Outcome::Draw)),
            genus: Vec::new(),
            tame: Vec::new(),
        }
    }

    pub(super) fn with_genera(self, genera: &[Option<Genus>]) -> Self {
        let genus = genera.iter().map(|genus| genus.as_ref().map(Genus::to_string)).collect();
        Self { genus, tame: genera.iter().map(|genus| genus.as_ref().map(Genus::is_tame)).collect(), ..self }
    }
}

/// One thing about every entry: a list for heaps, a list of rows for a grid.
struct Entries<'a, T> {
    table: &'a Table,
    read: fn(Cell) -> Option<T>,
}

impl<T: Serialize> Serialize for Entries<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let run =
            |first, count| List(move || (first..first + count).map(|index| self.table.cell(index).and_then(self.read)));
        match *self.table.limits() {
            [_, last] => {
                let width = last as usize + 1;
                serializer.collect_seq((0..self.table.size()).step_by(width).map(|first| run(first, width)))
            }
            _ => run(0, self.table.size()).serialize(serializer),
        }
    }
}

/// The items that a function goes through.
pub(super) struct List<F>(pub(super) F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The position at an index: a number, or a list of several.
pub(super) struct Place<'a>(pub(super) &'a Table, pub(super) usize);

impl Serialize for Place<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.limits() {
            [_] => self.1.serialize(serializer),
            _ => self.0.numbers(self.1).serialize(serializer),
        }
    }
}

struct Positions<'a>(&'a Table, Outcome);

impl Serialize for Positions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.find(self.1).map(|index| Place(self.0, index)))
    }
}

struct Constants<'a>(&'a [(String, i64)]);

impl Serialize for Constants<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Writes the report on the only table, or for a sweep an object that lists them with their constants.
pub(super) fn write_each<'a, R: Serialize>(
    out: &mut impl Write,
    sheets: &'a [Sheet],
    report: impl Fn(&'a Sheet) -> Result<R>,
) -> Result<()> {
    #[derive(Serialize)]
    struct Swept<'a, R> {
        constants: Constants<'a>,
        #[serde(flatten)]
        report: R,
    }
    #[derive(Serialize)]
    struct Sweep<'a, R> {
        tables: Vec<Swept<'a, R>>,
    }
    if sheets[0].constants.is_empty() {
        return json_line(out, &report(&sheets[0])?);
    }
    let tables =
        sheets.iter().map(|sheet| Ok(Swept { constants: Constants(&sheet.constants), report: report(sheet)? }));
    json_line(out, &Sweep { tables: tables.collect::<Result<_>>()? })
}
