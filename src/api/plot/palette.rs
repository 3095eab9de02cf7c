//! Colours for entries. Values differ in lightness, and losing positions are orange among blues, so nothing rests on
//! telling red from green.

use crate::survey::Cell;
use crate::theory::Outcome;

use super::axes::{TICK_SIZE, grouped};
use super::scene::{Anchor, Area, Colour, INK, PAPER, Pixels, Scene, Shape, text_width};

// The vermilion and blue of Okabe and Ito.
pub(super) const LOSING: Colour = Colour([213, 94, 0]);
pub(super) const WINNING: Colour = Colour([0, 114, 178]);
const PALE_WINNING: Colour = Colour([226, 237, 247]);
pub(super) const DRAWN: Colour = Colour([150, 150, 150]);
const RAMP: [Colour; 4] =
    [Colour([236, 246, 240]), Colour([140, 205, 214]), Colour([48, 128, 190]), Colour([14, 34, 98])];
/// More shades cannot be told apart, and only make the file larger.
const MOST_SHADES: u64 = 48;

/// What a set of entries holds, and so how it is coloured.
#[derive(Default)]
pub(super) struct Palette {
    pub(super) largest: u64,
    pub(super) losing: usize,
    pub(super) draws: bool,
    pub(super) bare_wins: bool,
    gaps: bool,
}

impl Palette {
    pub(super) fn new(cells: impl Iterator<Item = Option<Cell>>) -> Self {
        let mut palette = Self::default();
        for cell in cells {
            match cell.map(|cell| (cell.outcome(), cell.value())) {
                Some((Outcome::Loss, _)) => palette.losing += 1,
                Some((_, Some(value))) => palette.largest = palette.largest.max(value),
                Some((Outcome::Win, None)) => palette.bare_wins = true,
                Some((Outcome::Draw, None)) => palette.draws = true,
                None => palette.gaps = true,
            }
        }
        palette
    }

    fn shades(&self) -> u64 {
        self.largest.min(MOST_SHADES)
    }

    fn shade(&self, shade: u64) -> Colour {
        let along = shade as f64 / (self.shades().max(3) - 1) as f64 * (RAMP.len() - 1) as f64;
        let stop = (along as usize).min(RAMP.len() - 2);
        RAMP[stop].towards(RAMP[stop + 1], along - stop as f64)
    }

    pub(super) fn colour(&self, cell: Cell) -> Colour {
        match (cell.outcome(), cell.value()) {
            (Outcome::Loss, _) => LOSING,
            (_, Some(value)) => {
                self.shade((u128::from(value - 1) * u128::from(self.shades()) / u128::from(self.largest)) as u64)
            }
            (Outcome::Win, None) => PALE_WINNING,
            (Outcome::Draw, None) => DRAWN,
        }
    }

    /// Explains the colours at the foot of the scene.
    pub(super) fn draw_key(&self, scene: &mut Scene) {
        let mut x = scene.key(scene.margin(), LOSING, if self.largest > 0 { "value 0: losing" } else { "losing" });
        if self.largest > 0 {
            let (label, width) =
                (if self.largest > 1 { "value 1" } else { "value" }, (12.0 * self.shades() as f64).min(144.0));
            let largest = grouped(self.largest);
            let words = text_width(label, TICK_SIZE) + 7.0 + text_width(&largest, TICK_SIZE);
            let (start, y) = scene.place_in_key(x, width + words);
            scene.write((start, y), label, TICK_SIZE, Anchor::Start, INK);
            let ramp = Area::new(start + text_width(label, TICK_SIZE), y - 6.0, width, 12.0);
            let colours = (0..self.shades()).map(|shade| Some(self.shade(shade))).collect();
            scene.outline(ramp, DRAWN);
            scene.shapes.push(Shape::Image(ramp, Pixels { columns: self.shades() as usize, colours }));
            x = ramp.right() + 28.0 + text_width(&largest, TICK_SIZE);
            scene.write((ramp.right() + 7.0, y), largest, TICK_SIZE, Anchor::Start, INK);
        }
        let others = [
            (self.bare_wins, PALE_WINNING, "winning"),
            (self.draws, DRAWN, "drawn"),
            (self.gaps, PAPER, "no position"),
        ];
        for (_, colour, meaning) in others.into_iter().filter(|&(present, ..)| present) {
            x = scene.key(x, colour, meaning);
        }
    }
}
