//! A scene as SVG.

use super::raster;
use super::scene::{Anchor, Area, Colour, Label, PAPER, Scene, Shape};

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn place(area: Area) -> String {
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(short);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// Text that stays text. XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let text =
        text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for three in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, place| bits << 8 | usize::from(*three.get(place).unwrap_or(&0)));
        let digit = |place| if place <= three.len() { char::from(DIGITS[bits >> (18 - 6 * place) & 63]) } else { '=' };
        text.extend((0..4).map(digit));
    }
    text
}

fn text(label: &Label) -> String {
    let (x, y, size) = (short(label.x), short(label.y), short(label.size));
    let anchor = match label.anchor {
        Anchor::Start => r#" text-anchor="start""#.to_owned(),
        Anchor::Middle => String::new(),
        Anchor::End => r#" text-anchor="end""#.to_owned(),
        Anchor::Upright => format!(r#" transform="rotate(-90 {x} {y})""#),
    };
    let (baseline, fill) = (short(label.y + label.drop()), hex(label.colour));
    format!(r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}"{anchor}>{}</text>"#, escaped(&label.text))
}

pub(super) fn render(scene: &Scene) -> String {
    let (width, height) = (scene.width, scene.height.ceil());
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">"#
        ),
        format!("<title>{}</title>", escaped(&scene.title)),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER)),
    ];
    lines.extend(scene.shapes.iter().map(|shape| match shape {
        Shape::Rectangle(area, colour) => format!(r#"<rect {} fill="{}"/>"#, place(*area), hex(*colour)),
        &Shape::Dot { x, y, radius, colour } => {
            format!(r#"<circle cx="{}" cy="{}" r="{}" fill="{}"/>"#, short(x), short(y), short(radius), hex(colour))
        }
        Shape::Text(label) => text(label),
        Shape::Image(area, pixels) => format!(
            r#"<image {} preserveAspectRatio="none" image-rendering="pixelated" href="data:image/png;base64,{}"/>"#,
            place(*area),
            base64(&raster::of_pixels(pixels))
        ),
    }));
    lines.join("\n") + "\n</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base64_pads_as_in_rfc_4648() {
        assert_eq!(
            ["foob", "fooba", "foobar"].map(|text| base64(text.as_bytes())),
            ["Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"]
        );
    }
}
