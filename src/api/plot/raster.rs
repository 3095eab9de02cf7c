//! A scene as PNG.

use std::ops::Range;

use ab_glyph::{ScaleFont, point};
use png::ColorType;

use super::fonts::Fonts;
use super::scene::{Anchor, Area, Colour, Label, PAPER, Pixels, Scene, Shape};

/// Pixels to a unit of the scene, so that the picture stays sharp on a projector.
const SCALE: f64 = 2.0;

fn encode(bytes: &[u8], width: usize, height: usize, colours: ColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colours);
    // Flat colours compress better as they are than as differences.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(bytes));
    written.expect("the picture is not empty, and memory takes any write");
    file
}

pub(super) fn of_pixels(pixels: &Pixels) -> Vec<u8> {
    let channels =
        |colour: &Option<Colour>| colour.map_or([0; 4], |Colour([red, green, blue])| [red, green, blue, 255]);
    let bytes: Vec<u8> = pixels.colours.iter().flat_map(channels).collect();
    encode(&bytes, pixels.columns, pixels.rows(), ColorType::Rgba)
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

/// The pixels from `start` to `end` of the scene.
fn span(start: f64, end: f64) -> Range<i64> {
    (start * SCALE).round() as i64..(end * SCALE).round() as i64
}

impl Canvas {
    fn paint(&mut self, x: i64, y: i64, colour: Colour, coverage: f64) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = if coverage >= 1.0 { colour.0 } else { Colour(*pixel).towards(colour, coverage.max(0.0)).0 };
        }
    }

    fn image(&mut self, area: Area, pixels: &Pixels) {
        let (across, down) = (span(area.x, area.right()), span(area.y, area.bottom()));
        let cell = |at: i64, span: &Range<i64>, cells: usize| {
            (at - span.start) as usize * cells / (span.end - span.start) as usize
        };
        for y in down.clone() {
            let row = &pixels.colours[cell(y, &down, pixels.rows()) * pixels.columns..];
            for x in across.clone() {
                if let Some(colour) = row[cell(x, &across, pixels.columns)] {
                    self.paint(x, y, colour, 1.0);
                }
            }
        }
    }

    fn dot(&mut self, x: f64, y: f64, radius: f64, colour: Colour) {
        for row in span(y - radius - 1.0, y + radius + 1.0) {
            for column in span(x - radius - 1.0, x + radius + 1.0) {
                let distance = (column as f64 + 0.5 - x * SCALE).hypot(row as f64 + 0.5 - y * SCALE);
                self.paint(column, row, colour, radius * SCALE + 0.5 - distance);
            }
        }
    }

    fn text(&mut self, fonts: &Fonts, label: &Label) {
        let glyphs = fonts.glyphs(&label.text, (label.size * SCALE) as f32);
        let length: f32 = glyphs.iter().map(|(font, glyph)| font.h_advance(*glyph)).sum();
        let mut pen = match label.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle | Anchor::Upright => -length / 2.0,
            Anchor::End => -length,
        };
        let (x, y) = ((label.x * SCALE).round() as i64, (label.y * SCALE).round() as i64);
        for (font, glyph) in glyphs {
            let placed = glyph.with_scale_and_position(font.scale(), point(pen, (label.drop() * SCALE).round() as f32));
            pen += font.h_advance(glyph);
            let Some(outline) = font.outline_glyph(placed) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, coverage| {
                let (along, below) = (corner.x as i64 + i64::from(column), corner.y as i64 + i64::from(row));
                let (x, y) =
                    if label.anchor == Anchor::Upright { (x + below, y - along) } else { (x + along, y + below) };
                self.paint(x, y, label.colour, coverage.into());
            });
        }
    }
}

pub(super) fn render(scene: &Scene) -> Vec<u8> {
    let labels =
        scene.shapes.iter().filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None });
    let fonts = Fonts::covering(labels.flat_map(|label| label.text.chars()));
    let (width, height) = ((scene.width * SCALE) as usize, (scene.height.ceil() * SCALE) as usize);
    let mut canvas = Canvas { width, height, pixels: vec![PAPER.0; width * height] };
    for shape in &scene.shapes {
        match shape {
            Shape::Rectangle(area, colour) => canvas.image(*area, &Pixels { columns: 1, colours: vec![Some(*colour)] }),
            &Shape::Dot { x, y, radius, colour } => canvas.dot(x, y, radius, colour),
            Shape::Text(label) => canvas.text(&fonts, label),
            Shape::Image(area, pixels) => canvas.image(*area, pixels),
        }
    }
    encode(canvas.pixels.as_flattened(), width, height, ColorType::Rgb)
}
