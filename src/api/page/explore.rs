//! The table and plot of a game, at a size that suits a screen.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::example;
use super::request::{Refusal, json, settings_of};
use crate::api::game::GameRequest;
use crate::api::table::{TableReport, TableRequest};
use crate::solver::{Settings, Solver};
use crate::survey::Extent;
use crate::text::parse_size;
use crate::theory::{Budget, ComponentKind, Error, ErrorKind, Period, Result};

const MOST_ENTRIES: u64 = 1 << 17;
/// In pixels: for a phone, a small window and half a desktop.
const NARROW_WIDTHS: [u16; 3] = [290, 440, 600];

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ExploreRequest {
    /// The size as it was typed, or nothing for the usual one.
    to: String,
    /// A position as it was typed, for a table of what play can reach from it.
    from: String,
    /// Whether a smaller table will do, if time or memory runs out.
    partial: bool,
    /// Less time for that than the budget allows.
    milliseconds: Option<u32>,
    /// Whether plots for narrow screens are wanted too.
    narrow: bool,
}

#[derive(Serialize)]
struct Exploration<'a> {
    to: Option<u64>,
    table: &'a TableReport,
    /// Such as `K = 2`, for each constant that the request sets.
    constants: Vec<String>,
    unfinished: Option<Unfinished>,
    /// The length of the period, if there is one.
    period: Option<u64>,
    /// SVG, unless positions have more than two numbers.
    plot: Option<String>,
    /// The narrowest first.
    narrow_plots: Vec<NarrowPlot>,
    /// A position to start playing from, if one was found that has a move.
    example_position: Option<String>,
}

#[derive(Serialize)]
struct Unfinished {
    /// The size that was asked for.
    to: u64,
    error: Refusal,
}

#[derive(Serialize)]
struct NarrowPlot {
    width: u16,
    svg: String,
}

pub(super) fn table(game: GameRequest, asked: &ExploreRequest, settings: &Settings) -> Result<String> {
    if !asked.from.trim().is_empty() {
        return reachable(game, &asked.from, settings);
    }
    let mut solver = game.open(settings)?;
    let numbers = Extent::to(0).limits(&solver)?.len();
    let to = match asked.to.trim() {
        "" if solver.kind() == ComponentKind::Board => [7, 4][numbers.min(2) - 1],
        "" => [99, 15, 7, 5, 3][numbers.min(5) - 1],
        text => parse_size(text).map_err(|error| error.at("the size of the table"))?,
    };
    if to.saturating_add(1).saturating_pow(numbers as u32) > MOST_ENTRIES {
        return Err(too_large());
    }
    let (constants, has_plot) = (settings_of(&game), numbers <= 2);
    let request = TableRequest { plot: has_plot, without_genus: true, ..TableRequest::new(game, to) };
    let (report, stop) = if asked.partial {
        let time = asked.milliseconds.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        as_far_as_possible(request, &mut solver, time, settings)?
    } else {
        (request.run_from(Some(&mut solver), settings)?, None)
    };
    let table = report.sheets().first().map(|sheet| sheet.table());
    let narrow = |&width: &u16| Ok(NarrowPlot { width, svg: report.plot_at(width.into())?.svg() });
    json(&Exploration {
        to: table.map(|table| table.limits()[0]).filter(|_| stop.is_some()).or(Some(to)),
        table: &report,
        constants,
        unfinished: stop.map(|error| Unfinished { to, error: Refusal::from(&error) }),
        period: report.period().map(Period::length),
        plot: has_plot.then(|| report.plot()).transpose()?.map(|plot| plot.svg()),
        narrow_plots: NARROW_WIDTHS.iter().filter(|_| has_plot && asked.narrow).map(narrow).collect::<Result<_>>()?,
        example_position: table.map(|table| example::position(&mut solver, table)).transpose()?.flatten(),
    })
}

/// The whole table, or else the largest that can be finished and the error that stopped the whole.
fn as_far_as_possible(
    mut request: TableRequest,
    solver: &mut Solver,
    time: Option<Duration>,
    settings: &Settings,
) -> Result<(TableReport, Option<Error>)> {
    let time = time.into_iter().chain(settings.budget.time()).min();
    // Whole milliseconds, since an error quotes the time.
    let share = |percent: u128| match time {
        Some(time) => {
            settings.budget.clone().with_time(Duration::from_millis((time.as_millis() * percent / 100) as u64))
        }
        None => settings.budget.clone(),
    };
    let mut run = |request: &TableRequest, budget: Budget| {
        solver.set_budget(budget);
        request.run_from(Some(solver), settings)
    };
    let is_short = |error: &Error| matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory);
    let stop = match run(&request, share(60)) {
        Err(error) if is_short(&error) => error,
        whole => return Ok((whole?, None)),
    };
    // The solver remembers what it has solved, so the tables that the first run got past come quickly.
    let (to, rest, mut largest) = (request.to.unwrap_or(0), share(30), None);
    request.plot = false;
    for size in std::iter::successors(Some(1), |size| Some(size + 1 + size / 32)).take_while(|&size| size < to) {
        request.to = Some(size);
        match rest.check().and_then(|()| run(&request, rest.time_left().map_or(rest.clone(), |left| rest.slice(left))))
        {
            Ok(report) => largest = Some(report),
            Err(error) if is_short(&error) => break,
            Err(error) => return Err(error),
        }
    }
    match largest {
        Some(report) => Ok((report, Some(stop))),
        None => Err(stop),
    }
}

fn too_large() -> Error {
    Error::input(format!("a table on the page may have at most {MOST_ENTRIES} entries"))
        .with_hint("`grundy table` makes larger ones")
}

fn reachable(game: GameRequest, from: &str, settings: &Settings) -> Result<String> {
    let constants = settings_of(&game);
    let report = TableRequest { game, position: Some(from.to_owned()), ..TableRequest::default() }.run(settings)?;
    if report.rows().is_some_and(|rows| rows.len() as u64 > MOST_ENTRIES) {
        return Err(too_large());
    }
    json(&Exploration {
        to: None,
        table: &report,
        constants,
        unfinished: None,
        period: None,
        plot: None,
        narrow_plots: Vec::new(),
        example_position: Some(from.to_owned()),
    })
}
