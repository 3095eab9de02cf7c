//! A table as JSON. Entries are written as they are read, so that no second copy of a long table is made.

use serde::{Serialize, Serializer};

use super::verdict::VerdictReport;
use crate::api::table::{Row, Sheet, TableReport};
use crate::survey::{Cell, Genus, Summary, Table, VertexRow};
use crate::theory::{Convention, Evidence, Outcome};

/// One object for a table or a graph; for a sweep, an object that lists the `tables` with their `constants`.
impl Serialize for TableReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(rows) = self.rows() {
            let positions = List(|| rows.iter().map(RowFields::new));
            return ListFields { heading: Heading::new(self, Evidence::Proved), positions }.serialize(serializer);
        }
        match self.sheets() {
            [] => {
                let rows = || self.vertices().into_iter().flatten();
                let fields = GraphFields {
                    heading: Heading::new(self, Evidence::Proved),
                    values: List(|| rows().map(|row| row.value())),
                    vertices: List(|| rows().map(VertexFields::new)),
                };
                fields.serialize(serializer)
            }
            [sheet] if sheet.constants().is_empty() => SheetFields::new(self, sheet).serialize(serializer),
            sheets => {
                let tables = List(|| sheets.iter().map(|sheet| SheetFields::new(self, sheet)));
                serializer.collect_map([("tables", tables)])
            }
        }
    }
}

/// The fields that every report on a table has.
#[derive(Serialize)]
struct Heading<'a> {
    game: &'a str,
    convention: &'static str,
    #[serde(flatten)]
    evidence: Evidence,
}

impl<'a> Heading<'a> {
    fn new(report: &'a TableReport, evidence: Evidence) -> Self {
        let convention = if report.convention() == Convention::Misere { "misere" } else { "normal" };
        Self { game: report.game(), convention, evidence }
    }
}

#[derive(Serialize)]
struct SheetFields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    constants: Option<Constants<'a>>,
    #[serde(flatten)]
    heading: Heading<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<u8>,
    #[serde(flatten)]
    entries: Option<EntryFields<'a>>,
    #[serde(flatten)]
    summary: Option<SummaryFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_value: Option<Groups<'a>>,
}

impl<'a> SheetFields<'a> {
    fn new(report: &'a TableReport, sheet: &'a Sheet) -> Self {
        Self {
            constants: (!sheet.constants().is_empty()).then(|| Constants(sheet.constants())),
            heading: Heading::new(report, sheet.table().evidence()),
            player: sheet.table().player().map(|player| player + 1),
            entries: (sheet.summary().is_none() && sheet.by_value().is_none())
                .then(|| EntryFields::new(sheet, report.lists_losing())),
            summary: sheet.summary().map(|summary| SummaryFields::new(sheet.table(), summary)),
            by_value: sheet.by_value().map(|_| Groups(sheet)),
        }
    }
}

#[derive(Serialize)]
struct EntryFields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Entries<'a, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Entries<'a, i64>>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wild: Vec<Option<bool>>,
}

impl<'a> EntryFields<'a> {
    fn new(sheet: &'a Sheet, losing: bool) -> Self {
        let table = sheet.table();
        let bare = table.has_bare_outcomes();
        let draws = losing && bare && table.find(Outcome::Draw).next().is_some();
        let genera = || sheet.genera().iter().map(Option::as_ref);
        Self {
            values: (!losing).then_some(Entries { table, read: Cell::value }),
            scores: (!losing && table.has_scores()).then_some(Entries { table, read: Cell::score }),
            outcomes: (!losing && bare).then_some(Entries { table, read: |cell| Some(cell.outcome().letter()) }),
            losing: losing.then_some(Positions(table, Outcome::Loss)),
            drawn: draws.then_some(Positions(table, Outcome::Draw)),
            genus: genera().map(|genus| genus.map(Genus::to_string)).collect(),
            tame: genera().map(|genus| genus.map(Genus::is_tame)).collect(),
            wild: genera().map(|genus| genus.map(Genus::is_wild)).collect(),
        }
    }
}

#[derive(Serialize)]
struct SummaryFields<'a> {
    last: Option<u64>,
    max: Option<u64>,
    max_at: Option<Place<'a>>,
    losing: u64,
    winning: u64,
    drawn: u64,
    rare: Option<RareFields>,
    histogram: &'a [u64],
}

#[derive(Serialize)]
struct RareFields {
    mask: u64,
    alternates: bool,
    heaps: u64,
    last: u64,
}

impl<'a> SummaryFields<'a> {
    fn new(table: &'a Table, summary: &'a Summary) -> Self {
        Self {
            last: table.cell(table.size() - 1).and_then(Cell::value),
            max: summary.largest().map(|(value, _)| value),
            max_at: summary.largest().map(|(_, index)| Place(table, index)),
            losing: summary.count(Outcome::Loss),
            winning: summary.count(Outcome::Win),
            drawn: summary.count(Outcome::Draw),
            rare: summary.rare().map(|rare| RareFields {
                mask: rare.mask(),
                alternates: rare.alternates(),
                heaps: rare.heaps(),
                last: rare.last(),
            }),
            histogram: summary.histogram(),
        }
    }
}

#[derive(Serialize)]
struct ListFields<'a, P> {
    #[serde(flatten)]
    heading: Heading<'a>,
    positions: P,
}

#[derive(Serialize)]
struct RowFields<'a> {
    position: String,
    #[serde(flatten)]
    verdict: VerdictReport<'a>,
}

impl<'a> RowFields<'a> {
    fn new(row: &'a Row) -> Self {
        Self { position: row.position().to_string(), verdict: VerdictReport::of(row.verdict(), row.position(), None) }
    }
}

#[derive(Serialize)]
struct GraphFields<'a, V, R> {
    #[serde(flatten)]
    heading: Heading<'a>,
    values: V,
    vertices: R,
}

#[derive(Serialize)]
struct VertexFields {
    vertex: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    outcome: char,
    value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<Vec<u64>>,
    remoteness: Option<u64>,
    #[serde(rename = "move")]
    best_move: Option<u64>,
}

impl VertexFields {
    fn new(row: VertexRow) -> Self {
        Self {
            vertex: row.vertex(),
            name: row.name().map(str::to_owned),
            outcome: row.outcome().letter(),
            value: row.value(),
            exits: row.exits().map(<[u64]>::to_vec),
            remoteness: row.remoteness(),
            best_move: row.best_move(),
        }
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
struct Place<'a>(&'a Table, usize);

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

struct Groups<'a>(&'a Sheet);

impl Serialize for Groups<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<P> {
            value: u64,
            positions: P,
        }
        serializer.collect_seq(self.0.by_value().into_iter().flatten().map(|(value, indices)| Fields {
            value,
            positions: List(move || indices.iter().map(|&index| Place(self.0.table(), index))),
        }))
    }
}

struct Constants<'a>(&'a [(String, i64)]);

impl Serialize for Constants<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
