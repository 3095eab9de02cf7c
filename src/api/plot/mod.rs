//! Pictures of tables.

mod axes;
mod fonts;
mod layout;
mod map;
mod palette;
mod raster;
mod scatter;
mod scene;
mod svg;

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::table::{Sheet, TableReport, check_plot};
use crate::survey::Table;
use crate::theory::{Convention, Error, Evidence, Period, Result, Setting};
use axes::{NAME_SIZE, grouped};
use layout::FULL_WIDTH;
use map::Map;
use scene::{Area, FAINT_INK, INK, Scene};

/// A folded table shows this many lines from the first that repeats, and at most `LINES_BEFORE` before it.
const LINES_AFTER: usize = 6;
const LINES_BEFORE: usize = 18;
const LONGEST_NAME: usize = 40;

/// A picture of a table, from [`TableReport::plot`].
pub struct Plot(Scene);

impl TableReport {
    /// Draws it. Positions of more than two numbers, and sweeps of grids, have no picture.
    pub fn plot(&self) -> Result<Plot> {
        self.plot_at(FULL_WIDTH)
    }

    /// The same, laid out for so many pixels across.
    pub(super) fn plot_at(&self, width: f64) -> Result<Plot> {
        let Some(first) = self.sheets().first() else {
            return Err(Error::input("a list of positions has no plot, and a graph only if the request says so")
                .with_setting(Setting::Plot));
        };
        let swept = first.constants().first().map(|(name, _)| name.clone());
        check_plot(first.table().limits().len(), swept)?;
        Ok(match first.constants() {
            [] => Plot::new(self.game(), first.table(), self.period(), self.fold(), width),
            _ => Plot::of_sweep(self.game(), self.sheets(), width),
        })
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Plot").field(&self.0.title).finish()
    }
}

impl Plot {
    /// A map for a grid, whose first number picks the row, as in its table. For heaps a scatter, and under it the table folded at `fold` or else at its period.
    fn new(game: &str, table: &Table, period: Option<&Period>, fold: Option<usize>, width: f64) -> Self {
        let mut plot = Self::titled(game, table, period, width);
        if let [rows, columns] = *table.limits() {
            let (rows, columns) = (rows as usize + 1, columns as usize + 1);
            let cell = |column, row| Some(table.cell(row * columns + column));
            let row_name = |row| grouped(row as u64);
            Map {
                columns,
                rows,
                cell: &cell,
                across: "second number",
                down: "first number",
                row_name: &row_name,
                plane: true,
            }
            .draw(&mut plot.0);
            return plot;
        }
        scatter::draw(&mut plot.0, table, period);
        let period_length = period.map(|period| period.length() as usize).filter(|&length| length > 1);
        if let Some(width) = fold.or(period_length).filter(|&width| width < table.size()) {
            plot.fold(table, width, period.filter(|_| period_length == Some(width)));
        }
        plot
    }

    /// One row for each table of heaps in a sweep.
    fn of_sweep(game: &str, sheets: &[Sheet], width: f64) -> Self {
        let mut plot = Self::titled(game, sheets[0].table(), None, width);
        let names: Vec<&str> = sheets[0].constants().iter().map(|(name, _)| name.as_str()).collect();
        let values =
            |row: usize| sheets[row].constants().iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>();
        let map = Map {
            columns: sheets[0].table().size(),
            rows: sheets.len(),
            cell: &|heap, row| Some(sheets[row].table().cell(heap)),
            across: "n",
            down: &names.join(", "),
            row_name: &|row| values(row).join(", "),
            plane: false,
        };
        map.draw(&mut plot.0);
        plot
    }

    fn titled(game: &str, table: &Table, period: Option<&Period>, width: f64) -> Self {
        let mut name = game.chars();
        while name.as_str().width() > LONGEST_NAME {
            name.next();
        }
        let name = name.as_str();
        let cut = if name.len() < game.len() { "…" } else { "" };
        let subject = if table.has_bare_outcomes() { "Outcomes" } else { "Grundy values" };
        let convention = if table.convention() == Convention::Misere { ", misère play" } else { "" };
        let player = table.player().map(|player| format!(", player {} to move", player + 1)).unwrap_or_default();
        let title = format!("{subject} of {cut}{name}{convention}{player}");
        let mut scene = Scene { title: title.clone(), width, height: 14.0, shapes: Vec::new() };
        scene.heading(&title, 20.0, INK);
        if let Some(period) = period {
            let saltus =
                if period.saltus() > 0 { format!(", rising by {}", grouped(period.saltus())) } else { String::new() };
            let evidence = if period.evidence() == Evidence::Proved { "proved" } else { "conjectured, not proved" };
            let (length, start) = (grouped(period.length()), grouped(period.preperiod()));
            let line = format!("Period {length}{saltus} from n = {start} ({evidence})");
            scene.heading(&line, NAME_SIZE, FAINT_INK);
        }
        scene.height += 8.0;
        Self(scene)
    }

    /// With a period, only the lines around its start are shown, since the rest are the same.
    fn fold(&mut self, table: &Table, width: usize, period: Option<&Period>) {
        let (scene, all) = (&mut self.0, table.size().div_ceil(width));
        let start = period.map(|period| period.preperiod() as usize).filter(|&start| start < table.size());
        let lines = start.map_or(0..all, |start| {
            (start / width).saturating_sub(LINES_BEFORE)..all.min(start.div_ceil(width) + LINES_AFTER)
        });
        let heading = match start {
            Some(0) => "Folded at the period: every column repeats".to_owned(),
            Some(_) => "Folded at the period: below the black line, every column repeats".to_owned(),
            None => format!("Folded at {}", grouped(width as u64)),
        };
        let rising = if period.is_some_and(|period| period.saltus() > 0) {
            heading.replace("repeats", "rises evenly")
        } else {
            heading
        };
        scene.height += 4.0;
        scene.heading(&rising, 16.0, INK);
        scene.height += 6.0;
        let first = |row: usize| (lines.start + row) * width;
        let map = Map {
            columns: width,
            rows: lines.len(),
            cell: &|column, row| (first(row) + column < table.size()).then(|| table.cell(first(row) + column)),
            across: &format!("n mod {}", grouped(width as u64)),
            down: "first n of the line",
            row_name: &|row| grouped(first(row) as u64),
            plane: false,
        };
        let area = map.draw(scene);
        if let Some(start) = start.filter(|&start| start > 0) {
            let line_height = area.height / lines.len() as f64;
            let x = area.x + area.width * (start % width) as f64 / width as f64;
            let y = area.y + line_height * (start / width - lines.start) as f64;
            scene.fill(Area::new(x, y - 1.5, area.right() - x, 3.0), INK);
            if start % width > 0 {
                scene.fill(Area::new(x - 1.5, y - 1.5, 3.0, line_height + 3.0), INK);
                scene.fill(Area::new(area.x, y + line_height - 1.5, x - area.x, 3.0), INK);
            }
        }
    }

    /// A self-contained SVG document. Large tables put a `data:` image inside it.
    pub fn svg(&self) -> String {
        svg::render(&self.0)
    }

    /// A PNG file. With the feature `system-fonts`, characters such as Chinese come from the fonts that are installed.
    /// Those that no font has are spelled in Latin letters.
    pub fn png(&self) -> Vec<u8> {
        raster::render(&self.0)
    }
}
