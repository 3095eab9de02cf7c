//! The value of each heap as a dot.

use crate::survey::{Cell, Table};
use crate::theory::{Outcome, Period};

use super::axes::{BELOW, grouped, ticks, ticks_across};
use super::palette::{DRAWN, LOSING, Palette, WINNING};
use super::scene::{Area, Colour, FAINT_INK, PAPER, Pixels, RULE, Scene, Shape};

const HEIGHT: f64 = 340.0;
/// Keeps the outermost dots off the frame.
const INSET: f64 = 10.0;
/// Longer tables are drawn as an image, whose size does not grow with them.
const MOST_DOTS: usize = 2500;
const PREPERIOD: Colour = Colour([236, 236, 236]);
const FIRST_PERIOD: Colour = Colour([252, 240, 178]);

/// Adds the panel at the foot of the scene.
pub(super) fn draw(scene: &mut Scene, table: &Table, period: Option<&Period>) {
    let (palette, last) = (Palette::new(table.cells()), table.limits()[0]);
    let by_outcome = palette.bare_wins || palette.draws;
    let top = if by_outcome { 2 } else { palette.largest.max(1) };
    let mut key = scene.key(scene.margin(), LOSING, "losing");
    key = scene.key(key, WINNING, "winning");
    let bands = period.into_iter().flat_map(|period| {
        let (start, end) = (period.preperiod(), period.preperiod() + period.length());
        [(0..start, PREPERIOD, "preperiod"), (start..end, FIRST_PERIOD, "first period")]
    });
    let bands = Vec::from_iter(bands.filter(|(heaps, ..)| !heaps.is_empty() && heaps.start <= last));
    for (heaps, colour, name) in &bands {
        key = scene.key(key, *colour, &format!("{name}: {} to {}", grouped(heaps.start), grouped(heaps.end - 1)));
    }

    let height = if by_outcome { HEIGHT / 3.0 } else { HEIGHT.min(scene.panel_width() * 0.5).max(160.0) };
    let area = Area::new(scene.left(), scene.height + 26.0, scene.panel_width(), height);
    let x = |heap: f64| area.x + INSET + heap / last.max(1) as f64 * (area.width - 2.0 * INSET);
    let y = |level: u64| area.bottom() - INSET - level as f64 / top as f64 * (area.height - 2.0 * INSET);
    let level = |cell: Cell| match cell.outcome() {
        Outcome::Loss => 0,
        Outcome::Draw => 1,
        Outcome::Win => cell.value().filter(|_| !by_outcome).unwrap_or(2),
    };

    for (heaps, colour, _) in bands {
        let [from, to] = [heaps.start, heaps.end].map(|heap| x(heap as f64 - 0.5).clamp(area.x, area.right()));
        scene.fill(Area::new(from, area.y, (to - from).max(2.0), area.height), colour);
    }
    if let Some(period) = period {
        let end = period.preperiod() + period.length();
        // Later periods are marked for as long as the marks stay apart.
        if x(period.length() as f64) - x(0.0) >= 12.0 {
            for heap in (end..=last).step_by(period.length() as usize) {
                scene.fill(
                    Area::new(x(heap as f64 - 0.5) - 0.5, area.y, 1.0, area.height),
                    FIRST_PERIOD.towards(FAINT_INK, 0.25),
                );
            }
        }
    }
    let levels: Vec<u64> = ticks(top, area.height, 24.0).collect();
    levels.iter().for_each(|&level| scene.fill(Area::new(area.x, y(level) - 0.5, area.width, 1.0), RULE));

    let points =
        table.cells().enumerate().filter_map(|(heap, cell)| Some((x(heap as f64), y(level(cell?)), cell?.outcome())));
    if table.size() <= MOST_DOTS {
        let radius = (area.width.sqrt() * 1.35 / (table.size() as f64).sqrt()).clamp(1.4, 4.5);
        scene.shapes.extend(points.map(|(x, y, outcome)| Shape::Dot { x, y, radius, colour: colour(outcome) }));
    } else {
        scene.shapes.push(Shape::Image(area, density(area, points)));
    }

    scene.outline(area, FAINT_INK);
    let name = |level: u64| {
        if by_outcome { ["losing", "drawn", "winning"][level as usize].to_owned() } else { grouped(level) }
    };
    let levels = levels.into_iter().map(|level| (y(level), name(level)));
    scene.axis_left(area, if by_outcome { "outcome" } else { "Grundy value g(n)" }, levels);
    scene.axis_below(area, "n", ticks_across(last, area.width / 1.4).map(|heap| (x(heap as f64), grouped(heap))));
    scene.height = area.bottom() + BELOW;
}

fn colour(outcome: Outcome) -> Colour {
    match outcome {
        Outcome::Win => WINNING,
        Outcome::Loss => LOSING,
        Outcome::Draw => DRAWN,
    }
}

/// The points in cells of two units, darker where more fall. A lone point stays plain to see, since it is the rare
/// values that matter.
fn density(area: Area, points: impl Iterator<Item = (f64, f64, Outcome)>) -> Pixels {
    const CELL: f64 = 2.0;
    const SHADES: f64 = 6.0;
    let mut pixels = Pixels::new((area.width / CELL).ceil() as usize, (area.height / CELL).ceil() as usize);
    let mut cells = vec![(0_u64, Outcome::Win); pixels.colours.len()];
    for (x, y, outcome) in points {
        let cell = &mut cells[((y - area.y) / CELL) as usize * pixels.columns + ((x - area.x) / CELL) as usize];
        *cell = (cell.0 + 1, if cell.1 == Outcome::Loss { cell.1 } else { outcome });
    }
    let most = cells.iter().map(|&(count, _)| count).max().unwrap_or(0) as f64;
    for (pixel, (count, outcome)) in pixels.colours.iter_mut().zip(cells).filter(|(_, (count, _))| *count > 0) {
        let shade = (((count as f64).sqrt() / most.sqrt()) * SHADES).round() / SHADES;
        *pixel =
            Some(if outcome == Outcome::Loss { LOSING } else { PAPER.towards(colour(outcome), 0.5 + 0.5 * shade) });
    }
    pixels
}
