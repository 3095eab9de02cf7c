//! The table, plot and formula of a game, at a size that suits a screen.

use serde::{Deserialize, Serialize};

use super::request::json;
use crate::api::discover::DiscoverRequest;
use crate::api::game::GameRequest;
use crate::api::table::{TableReport, TableRequest};
use crate::solver::Settings;
use crate::survey::{Extent, Table};
use crate::text::parse_size;
use crate::theory::{ComponentKind, Error, Outcome, Period, Result};

const MOST_ENTRIES: u64 = 1 << 17;

#[derive(Debug, Deserialize)]
pub(super) struct ExploreRequest {
    /// The size as it was typed, or nothing for the usual one.
    #[serde(default)]
    to: String,
    /// A position as it was typed, for a table of what play can reach from it.
    #[serde(default)]
    from: String,
}

#[derive(Serialize)]
struct Exploration<'a> {
    to: Option<u64>,
    table: &'a TableReport,
    /// The length of the period, if there is one.
    period: Option<u64>,
    /// SVG, unless positions have more than two numbers.
    plot: Option<String>,
    /// A position to start playing from, if the table has one that is won.
    example_position: Option<String>,
}

pub(super) fn table(game: GameRequest, request: &ExploreRequest, settings: &Settings) -> Result<String> {
    if !request.from.trim().is_empty() {
        return reachable(game, &request.from, settings);
    }
    let solver = game.open(settings)?;
    let numbers = Extent::to(0).limits(&solver)?.len();
    let to = match request.to.trim() {
        "" if solver.kind() == ComponentKind::Board => [7, 4][numbers.min(2) - 1],
        "" => [99, 15, 7, 5, 3][numbers.min(5) - 1],
        text => parse_size(text).map_err(|error| error.at("the size of the table"))?,
    };
    if to.saturating_add(1).saturating_pow(numbers as u32) > MOST_ENTRIES {
        return Err(too_large());
    }
    let request = TableRequest { plot: numbers <= 2, without_genus: true, ..TableRequest::new(game, to) };
    let report = request.run_from(Some(solver), settings)?;
    json(&Exploration {
        to: Some(to),
        table: &report,
        period: report.period().map(Period::length),
        plot: request.plot.then(|| report.plot()).transpose()?.map(|plot| plot.svg()),
        example_position: report.sheets().first().and_then(|sheet| example_position(sheet.table())),
    })
}

fn too_large() -> Error {
    Error::input(format!("a table on the page may have at most {MOST_ENTRIES} entries"))
        .with_hint("`grundy table` makes larger ones")
}

fn reachable(game: GameRequest, from: &str, settings: &Settings) -> Result<String> {
    let report = TableRequest { game, position: Some(from.to_owned()), ..TableRequest::default() }.run(settings)?;
    if report.rows().is_some_and(|rows| rows.len() as u64 > MOST_ENTRIES) {
        return Err(too_large());
    }
    json(&Exploration { to: None, table: &report, period: None, plot: None, example_position: Some(from.to_owned()) })
}

/// The largest won position whose stones are quickly counted, with unequal numbers if there is such a one.
fn example_position(table: &Table) -> Option<String> {
    let largest = if table.limits().len() == 1 { 21 } else { 9 };
    let won = table.find(Outcome::Win).map(|index| table.numbers(index));
    let small = won.filter(|numbers| numbers.iter().all(|&number| number <= largest));
    let best = small.max_by_key(|numbers| (numbers.is_sorted_by(|a, b| a + 1 < *b), numbers.iter().sum::<u64>()))?;
    Some(best.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
}

pub(super) fn discover(game: GameRequest, settings: &Settings) -> Result<String> {
    // A search that finds nothing uses all the time it has, and must still be in time to say so.
    let mut settings = settings.clone();
    if let Some(time) = settings.budget.time() {
        settings.budget = settings.budget.with_time(time / 2);
    }
    json(&DiscoverRequest::new(game).run(&settings)?)
}
