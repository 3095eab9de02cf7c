//! Ticks, the names of axes, and keys.

use super::scene::{Anchor, Area, Colour, FAINT_INK, INK, Scene, text_width};

pub(super) const TICK_SIZE: f64 = 12.0;
pub(super) const NAME_SIZE: f64 = 14.0;
/// The room that ticks and a name take under a panel.
pub(super) const BELOW: f64 = 56.0;

/// Such as "1,000,000".
pub(super) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Round numbers from 0 to `last`, at least `gap` apart on an axis of this length.
pub(super) fn ticks(last: u64, length: f64, gap: f64) -> impl Iterator<Item = u64> {
    let least = (last as f64 + 1.0) * gap / length;
    let round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = round.into_iter().find(|&step| step as f64 >= least).unwrap_or(u64::MAX);
    (0..=last / step).map(move |tick| tick * step)
}

/// The ticks of a horizontal axis, which must leave room for their digits.
pub(super) fn ticks_across(last: u64, length: f64) -> impl Iterator<Item = u64> {
    ticks(last, length, text_width(&grouped(last), TICK_SIZE) * 1.3 + 10.0)
}

impl Scene {
    pub(super) fn axis_below(&mut self, area: Area, name: &str, ticks: impl Iterator<Item = (f64, String)>) {
        for (x, text) in ticks {
            self.fill(Area::new(x - 0.5, area.bottom(), 1.0, 5.0), FAINT_INK);
            self.write((x, area.bottom() + 15.0), text, TICK_SIZE, Anchor::Middle, FAINT_INK);
        }
        self.write((area.x + area.width / 2.0, area.bottom() + 37.0), name, NAME_SIZE, Anchor::Middle, INK);
    }

    pub(super) fn axis_left(&mut self, area: Area, name: &str, ticks: impl Iterator<Item = (f64, String)>) {
        let mut widest = 0.0_f64;
        for (y, text) in ticks {
            widest = widest.max(text_width(&text, TICK_SIZE));
            self.fill(Area::new(area.x - 5.0, y - 0.5, 5.0, 1.0), FAINT_INK);
            self.write((area.x - 9.0, y), text, TICK_SIZE, Anchor::End, FAINT_INK);
        }
        // In a narrow picture, long ticks leave no room for the name.
        if area.x - widest >= 26.0 {
            let x = (area.x - widest - 28.0).max(9.0);
            self.write((x, area.y + area.height / 2.0), name, NAME_SIZE, Anchor::Upright, INK);
        }
    }

    /// A swatch and its meaning. Gives where the next may start.
    pub(super) fn key(&mut self, x: f64, colour: Colour, meaning: &str) -> f64 {
        let (x, y) = self.place_in_key(x, 19.0 + text_width(meaning, TICK_SIZE));
        let swatch = Area::new(x, y - 6.0, 12.0, 12.0);
        self.outline(swatch, colour.towards(INK, 0.3));
        self.fill(swatch, colour);
        self.write((x + 19.0, y), meaning, TICK_SIZE, Anchor::Start, INK);
        x + 36.0 + text_width(meaning, TICK_SIZE) * 0.9
    }
}
