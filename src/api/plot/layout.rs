//! Where things go across a picture. A narrow one has smaller panels and more lines, so that its text keeps its size.

use super::scene::{Anchor, Colour, Scene, text_width};

pub(super) const FULL_WIDTH: f64 = 960.0;
const KEY_LINE: f64 = 20.0;

impl Scene {
    pub(super) fn is_narrow(&self) -> bool {
        self.width < FULL_WIDTH
    }

    /// Where panels start.
    pub(super) fn left(&self) -> f64 {
        if self.is_narrow() { 62.0 } else { 116.0 }
    }

    pub(super) fn panel_width(&self) -> f64 {
        self.width - self.left() - if self.is_narrow() { 20.0 } else { 44.0 }
    }

    /// Where headings and keys start.
    pub(super) fn margin(&self) -> f64 {
        if self.is_narrow() { 6.0 } else { self.left() }
    }

    /// Adds `text` at the foot, broken at spaces into lines that fit.
    pub(super) fn heading(&mut self, text: &str, size: f64, colour: Colour) {
        let size = if self.is_narrow() { (size * 0.8).max(13.0) } else { size };
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            let fits = |line: &str| self.margin() + text_width(&format!("{line} {word}"), size) <= self.width;
            match lines.last_mut() {
                Some(line) if fits(line) => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.write((self.margin(), self.height + size * 0.7), line, size, Anchor::Start, colour);
            self.height += size * 1.4;
        }
    }

    /// The place for a part of a key that is `width` wide: at `x`, or else on a new line.
    pub(super) fn place_in_key(&mut self, x: f64, width: f64) -> (f64, f64) {
        if x + width <= self.width {
            return (x, self.height + KEY_LINE / 2.0);
        }
        self.height += KEY_LINE;
        (self.margin(), self.height + KEY_LINE / 2.0)
    }
}
