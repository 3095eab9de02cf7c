//! The glyphs of a PNG. The built-in font has no Chinese, which the name of a user's file may hold.

use ab_glyph::{Font, FontArc, GlyphId, PxScaleFont};

/// Fonts in the order in which they are tried.
pub(super) struct Fonts(Vec<FontArc>);

fn draws(font: &impl Font, character: char) -> bool {
    let glyph = font.glyph_id(character);
    // A font of coloured pictures has glyphs with no outline.
    glyph != GlyphId(0) && (character.is_whitespace() || font.outline(glyph).is_some())
}

impl Fonts {
    fn built_in() -> Self {
        Self(vec![FontArc::try_from_slice(dejavu::sans::regular()).expect("the built-in font is valid")])
    }

    /// The built-in font, and any installed ones that have more of `characters`.
    pub(super) fn covering(characters: impl Iterator<Item = char>) -> Self {
        let mut fonts = Self::built_in();
        let missing = characters.filter(|&character| fonts.find(character).is_none()).collect();
        fonts.0.extend(installed(missing));
        fonts
    }

    fn find(&self, character: char) -> Option<(&FontArc, GlyphId)> {
        self.0.iter().find(|font| draws(font, character)).map(|font| (font, font.glyph_id(character)))
    }

    /// The glyphs of `text`, each with its font at `size` pixels to the em. What no font has is spelled in ASCII.
    pub(super) fn glyphs(&self, text: &str, size: f32) -> Vec<(PxScaleFont<&FontArc>, GlyphId)> {
        let mut glyphs = Vec::new();
        for character in text.chars() {
            match self.find(character) {
                Some(found) => glyphs.push(found),
                None => {
                    let spelling = deunicode::deunicode_char(character).unwrap_or("?").trim_end();
                    glyphs.extend(spelling.chars().filter_map(|letter| self.find(letter)));
                }
            }
        }
        // SVG sizes a font by its em, and this library by its whole height.
        let height = |font: &FontArc| size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
        glyphs.into_iter().map(|(font, glyph)| (font.as_scaled(height(font)), glyph)).collect()
    }
}

/// Installed fonts that between them draw as many of the `missing` characters as any do.
#[cfg(feature = "system-fonts")]
fn installed(mut missing: Vec<char>) -> Vec<FontArc> {
    use ab_glyph::{FontRef, FontVec};
    use fontdb::{Database, Style, Weight};

    let mut database = Database::new();
    if !missing.is_empty() {
        database.load_system_fonts();
    }
    // The "last resort" font of macOS draws every character, as a box.
    let mut faces: Vec<_> = database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    faces.sort_by_key(|face| (face.style != Style::Normal, face.weight != Weight::NORMAL, &face.post_script_name));
    let mut fonts = Vec::new();
    while !missing.is_empty() {
        let count = |file: &[u8], index| {
            let font = FontRef::try_from_slice_and_index(file, index);
            font.map_or(0, |font| missing.iter().filter(|&&character| draws(&font, character)).count())
        };
        // Of equally good faces, `max_by_key` gives the last.
        let counts = faces.iter().rev().map(|face| (face.id, database.with_face_data(face.id, count).unwrap_or(0)));
        let Some((best, 1..)) = counts.max_by_key(|&(_, count)| count) else { break };
        let load = |file: &[u8], index| FontVec::try_from_vec_and_index(file.to_vec(), index).ok();
        let Some(font) = database.with_face_data(best, load).flatten() else { break };
        missing.retain(|&character| !draws(&font, character));
        fonts.push(font.into());
    }
    fonts
}

#[cfg(not(feature = "system-fonts"))]
fn installed(_: Vec<char>) -> Vec<FontArc> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyphs(fonts: &Fonts, text: &str) -> Vec<GlyphId> {
        fonts.glyphs(text, 10.0).into_iter().map(|(_, glyph)| glyph).collect()
    }

    #[test]
    fn chinese_is_drawn_or_spelled_but_never_a_box() {
        let bare = Fonts::built_in();
        assert_eq!(glyphs(&bare, "取石子 è.py"), glyphs(&bare, "QuShiZi è.py"));
        let drawn = glyphs(&Fonts::covering("取石子".chars()), "取石子");
        assert!(drawn.len() >= 3 && !drawn.contains(&GlyphId(0)));
    }
}
