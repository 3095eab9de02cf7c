//! A picture as a list of shapes, which is then written in either format.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) [u8; 3]);

pub(super) const PAPER: Colour = Colour([255, 255, 255]);
pub(super) const INK: Colour = Colour([34, 34, 34]);
pub(super) const FAINT_INK: Colour = Colour([96, 96, 96]);
pub(super) const RULE: Colour = Colour([228, 228, 228]);

impl Colour {
    /// The colour that is `share` of the way to `other`.
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// The ink that is readable on it.
    pub(super) fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1400 { INK } else { PAPER }
    }
}

/// A rectangle, measured from the top left corner of the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Area {
    pub(super) fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn right(self) -> f64 {
        self.x + self.width
    }

    pub(super) fn bottom(self) -> f64 {
        self.y + self.height
    }
}

/// Where text lies from its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and read from the bottom up.
    Upright,
}

/// One line of text. Its point is at half the height of a digit.
pub(super) struct Label {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) text: String,
    pub(super) size: f64,
    pub(super) anchor: Anchor,
    pub(super) colour: Colour,
}

impl Label {
    /// From the point down to the baseline.
    pub(super) fn drop(&self) -> f64 {
        0.36 * self.size
    }
}

/// About how wide `text` is.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    unicode_width::UnicodeWidthStr::width(text) as f64 * size * 0.6
}

/// Rows of equal cells, for more entries than shapes could show in a small file. `None` is transparent.
pub(super) struct Pixels {
    pub(super) columns: usize,
    pub(super) colours: Vec<Option<Colour>>,
}

impl Pixels {
    pub(super) fn new(columns: usize, rows: usize) -> Self {
        Self { columns, colours: vec![None; columns * rows] }
    }

    pub(super) fn rows(&self) -> usize {
        self.colours.len() / self.columns
    }

    /// Colours the square that reaches `reach` cells from a cell.
    pub(super) fn blot(&mut self, column: usize, row: usize, reach: usize, colour: Colour) {
        let columns = column.saturating_sub(reach)..self.columns.min(column + reach + 1);
        for row in row.saturating_sub(reach)..self.rows().min(row + reach + 1) {
            self.colours[row * self.columns..][columns.clone()].fill(Some(colour));
        }
    }
}

pub(super) enum Shape {
    Rectangle(Area, Colour),
    Dot { x: f64, y: f64, radius: f64, colour: Colour },
    Text(Label),
    Image(Area, Pixels),
}

/// Shapes from back to front.
pub(super) struct Scene {
    pub(super) title: String,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Rectangle(area, colour));
    }

    pub(super) fn write(
        &mut self,
        (x, y): (f64, f64),
        text: impl Into<String>,
        size: f64,
        anchor: Anchor,
        colour: Colour,
    ) {
        self.shapes.push(Shape::Text(Label { x, y, text: text.into(), size, anchor, colour }));
    }

    pub(super) fn outline(&mut self, area: Area, colour: Colour) {
        let Area { x, y, width, height } = area;
        for y in [y - 1.0, area.bottom()] {
            self.fill(Area::new(x - 1.0, y, width + 2.0, 1.0), colour);
        }
        for x in [x - 1.0, area.right()] {
            self.fill(Area::new(x, y, 1.0, height), colour);
        }
    }
}
