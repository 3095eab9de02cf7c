//! Entries as coloured squares: a folded table, the grid of a two-number game, or the rows of a sweep.

use crate::survey::Cell;
use crate::theory::Outcome;

use super::axes::{BELOW, grouped, ticks, ticks_across};
use super::palette::{LOSING, Palette};
use super::scene::{Anchor, Area, FAINT_INK, Pixels, Scene, Shape, text_width};

/// Larger maps are drawn as an image, whose size does not grow with them.
const MOST_SQUARES: usize = 1700;
const MOST_PIXELS_A_SIDE: usize = 600;
const LARGEST_SQUARE: f64 = 44.0;
const SMALLEST_DIGITS: f64 = 9.0;

pub(super) struct Map<'a> {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The entry in a column and a row. The outer `None` is past the end of the table.
    pub(super) cell: &'a dyn Fn(usize, usize) -> Option<Option<Cell>>,
    pub(super) across: &'a str,
    pub(super) down: &'a str,
    pub(super) row_name: &'a dyn Fn(usize) -> String,
    /// Whether it is a plane, whose squares stay square.
    pub(super) plane: bool,
}

impl Map<'_> {
    fn entries(&self) -> impl Iterator<Item = (usize, usize, Option<Cell>)> {
        let places = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        places.filter_map(|(column, row)| Some((column, row, (self.cell)(column, row)?)))
    }

    fn size(&self, room: f64) -> (f64, f64) {
        let (columns, rows) = (self.columns as f64, self.rows as f64);
        if !self.plane {
            return (room.min(columns * 72.0), (rows * 28.0).min(420.0));
        }
        let side = (room / columns).min(room / rows).min(LARGEST_SQUARE);
        ((side * columns).max(LARGEST_SQUARE).round(), (side * rows).max(LARGEST_SQUARE).round())
    }

    /// Adds the panel at the foot of the scene.
    pub(super) fn draw(&self, scene: &mut Scene) -> Area {
        let palette = Palette::new(self.entries().map(|(.., cell)| cell));
        palette.draw_key(scene);
        let (width, height) = self.size(scene.panel_width());
        let area = Area::new(scene.left(), scene.height + 26.0, width, height);
        let (square_width, square_height) = (width / self.columns as f64, height / self.rows as f64);
        let x = |column: usize| area.x + (column as f64 + 0.5) * square_width;
        let y = |row: usize| area.y + (row as f64 + 0.5) * square_height;

        if self.columns * self.rows <= MOST_SQUARES && square_width.min(square_height) >= 6.0 {
            let digits = text_width(&palette.largest.to_string(), 1.0) + 0.5;
            let size = (square_width / digits).min(square_height * 0.7).min(14.0);
            for (column, row, cell) in self.entries().filter_map(|(column, row, cell)| Some((column, row, cell?))) {
                let (colour, x, y) = (palette.colour(cell), x(column), y(row));
                let (width, height) = (square_width - 1.0, square_height - 1.0);
                scene.fill(Area::new(x - width / 2.0, y - height / 2.0, width, height), colour);
                if let Some(value) = cell.value().filter(|_| size >= SMALLEST_DIGITS) {
                    scene.write((x, y), value.to_string(), size, Anchor::Middle, colour.ink());
                }
            }
        } else {
            scene.shapes.push(Shape::Image(area, self.pixels(&palette, area)));
        }

        scene.outline(area, FAINT_INK);
        let columns = ticks_across(self.columns as u64 - 1, if self.columns > 40 { width / 2.0 } else { width });
        scene.axis_below(area, self.across, columns.map(|column| (x(column as usize), grouped(column))));
        let rows = ticks(self.rows as u64 - 1, height, if self.rows > 40 { 40.0 } else { 15.0 });
        scene.axis_left(area, self.down, rows.map(|row| (y(row as usize), (self.row_name)(row as usize))));
        scene.height = area.bottom() + BELOW;
        area
    }

    /// A sample of the entries, with every losing position on top of it where those are few.
    fn pixels(&self, palette: &Palette, area: Area) -> Pixels {
        let (columns, rows) = (self.columns.min(MOST_PIXELS_A_SIDE), self.rows.min(MOST_PIXELS_A_SIDE));
        let mut pixels = Pixels::new(columns, rows);
        for (index, pixel) in pixels.colours.iter_mut().enumerate() {
            let (column, row) = (index % columns * self.columns / columns, index / columns * self.rows / rows);
            *pixel = (self.cell)(column, row).flatten().map(|cell| palette.colour(cell));
        }
        let reach = usize::from(self.plane && area.width / (columns as f64) < 3.0);
        if palette.losing * (1 + 8 * reach) <= columns * rows / 8 {
            for (column, row, _) in
                self.entries().filter(|(.., cell)| cell.is_some_and(|cell| cell.outcome() == Outcome::Loss))
            {
                pixels.blot(column * columns / self.columns, row * rows / self.rows, reach, LOSING);
            }
        }
        pixels
    }
}
