//! The games on offer, and the table, plot and formula of one.

use grundy::discover::Search;
use grundy::survey::{Extent, Table};
use grundy::{Error, Example, Outcome, Period, Result, Rule, catalog};
use serde::{Deserialize, Serialize};

use super::jobs::Allowance;
use super::request::{GameRequest, json};
use crate::discover::DiscoveryReport;
use crate::games::EntryReport;
use crate::table::{Plot, TableReport, period_of};

const MOST_ENTRIES: u64 = 1 << 17;

#[derive(Serialize)]
pub(super) struct GamesReport {
    games: Vec<EntryReport>,
    gallery: Vec<GalleryReport>,
}

#[derive(Serialize)]
struct GalleryReport {
    name: &'static str,
    summary: &'static str,
    rule: &'static str,
    example_position: &'static str,
}

pub(super) fn games() -> GamesReport {
    let games = catalog().filter(|entry| !entry.reads_file()).map(EntryReport::from).collect();
    let report = |example: Example| GalleryReport {
        name: example.name(),
        summary: example.summary(),
        rule: example.text(),
        example_position: example.position(),
    };
    GamesReport { games, gallery: Rule::gallery().map(report).collect() }
}

#[derive(Deserialize)]
pub(super) struct TableRequest {
    #[serde(flatten)]
    game: GameRequest,
    /// As `--to` takes it. Without it, the table is of a size that suits a screen.
    #[serde(default)]
    to: String,
}

#[derive(Serialize)]
struct Exploration<'a> {
    to: u64,
    table: TableReport<'a>,
    /// The length of the period, if there is one.
    period: Option<u64>,
    /// SVG, unless positions have more than two numbers.
    plot: Option<String>,
    /// A position to start playing from, if the table has one that is won.
    example_position: Option<String>,
}

pub(super) fn table(request: TableRequest, Allowance { budget, .. }: Allowance) -> Result<String> {
    let solver = &mut request.game.open(budget)?;
    let numbers = Extent::to(0).limits(solver)?.len();
    let to = match request.to.trim() {
        "" if solver.noun() == "board" => [7, 4][numbers.min(2) - 1],
        "" => [99, 15, 7, 5, 3][numbers.min(5) - 1],
        text => crate::options::size(text).map_err(|cause| Error::input(cause).at("the size of the table"))?,
    };
    if to.saturating_add(1).saturating_pow(numbers as u32) > MOST_ENTRIES {
        return Err(Error::input(format!("a table on the page may have at most {MOST_ENTRIES} entries"))
            .with_hint("`grundy table` makes larger ones"));
    }
    let extent = if numbers > 2 { Extent::to(to).without_values() } else { Extent::to(to) };
    let table = Table::over(solver, &extent)?;
    let period = period_of(solver, &table)?;
    let plot = (numbers <= 2).then(|| Plot::new(solver.name(), &table, period.as_ref(), None)).transpose()?;
    json(&Exploration {
        to,
        table: TableReport::new(solver.name(), &table, false),
        period: period.as_ref().map(Period::length),
        plot: plot.as_ref().map(Plot::svg),
        example_position: example_position(&table),
    })
}

/// The largest won position whose stones are quickly counted, with unequal numbers if there is such a one.
fn example_position(table: &Table) -> Option<String> {
    let largest = if table.limits().len() == 1 { 21 } else { 9 };
    let won = table.find(Outcome::Win).map(|index| table.numbers(index));
    let small = won.filter(|numbers| numbers.iter().all(|&number| number <= largest));
    let best = small.max_by_key(|numbers| (numbers.is_sorted_by(|a, b| a + 1 < *b), numbers.iter().sum::<u64>()))?;
    Some(best.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
}

pub(super) fn discover(request: GameRequest, Allowance { budget, time }: Allowance) -> Result<String> {
    let search = request.sweep()?.into_iter().fold(Search::new(), |search, (name, all)| search.with_sweep(&name, all));
    // A search that finds nothing uses all the time it has, and must still be in time to say so.
    let solver = request.open(budget.with_time(time / 2))?;
    json(&DiscoveryReport::from(&search.run(&solver)?))
}
