//! A line of text as flat rectangles, for signs.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glam::{Affine3A, Vec2, vec2};

use super::instance::Instance;
use crate::assets::stock;
use crate::math::Colour;

/// From the top of the tallest letter to the foot of the deepest.
const PIXELS_HIGH: f32 = 32.0;
/// A pixel that is covered this much is ink, which makes a light face bold.
const INKED_FROM: f32 = 0.12;

/// Letters show from as far off as things of this radius do.
const DETAIL_RADIUS: f32 = 1.5;
const GLOW: f32 = 0.8;

/// In units of its own height, about its middle, with Y up.
pub struct Lettering {
    pub width: f32,
    rectangles: Vec<Rectangle>,
}

#[derive(Clone, Copy)]
struct Rectangle {
    centre: Vec2,
    half: Vec2,
}

/// Pixels: from `left` up to `right`, and from `top` down to `bottom`.
struct Block {
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
}

impl Lettering {
    pub fn of(text: &str) -> Self {
        let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)
            .expect("the interface is set in this font");
        let font = font.as_scaled(PIXELS_HIGH);
        let mut rectangles = Vec::new();
        let mut pen = 0.0_f32;
        for character in text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = point(pen.round(), font.ascent().round());
            pen += font.h_advance(glyph.id) + 1.0;
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            let mut inked = Vec::new();
            outline.draw(|x, y, coverage| inked.extend((coverage > INKED_FROM).then_some([x, y])));
            for Block { left, right, top, bottom } in blocks(&inked) {
                let min = vec2(corner.x + left as f32, corner.y + top as f32);
                let max = vec2(corner.x + right as f32, corner.y + bottom as f32);
                rectangles.push(Rectangle { centre: min.midpoint(max), half: (max - min) / 2.0 });
            }
        }
        let middle = vec2(pen, PIXELS_HIGH) / 2.0;
        for rectangle in &mut rectangles {
            rectangle.centre = (rectangle.centre - middle) * vec2(1.0, -1.0) / PIXELS_HIGH;
            rectangle.half /= PIXELS_HIGH;
        }
        Self { width: pen / PIXELS_HIGH, rectangles }
    }

    /// A line of some height, about the origin of a face that looks along its Z.
    pub fn instances(
        &self,
        world_from_face: Affine3A,
        height: f32,
        ink: Colour,
    ) -> impl Iterator<Item = Instance> {
        self.rectangles.iter().map(move |&Rectangle { centre, half }| {
            let placed = Affine3A::from_translation((centre * height).extend(0.0))
                * Affine3A::from_scale((half * height).extend(0.05));
            let tile = Instance::new(&stock::TILE, world_from_face * placed, ink);
            Instance { size: DETAIL_RADIUS, glow: ink.amount(GLOW), casts_shadow: false, ..tile }
        })
    }
}

/// Covers pixels, which come row by row, with few blocks.
fn blocks(pixels: &[[u32; 2]]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for run in pixels.chunk_by(|&[x, y], &next| next == [x + 1, y]) {
        let [left, top] = run[0];
        let right = left + run.len() as u32;
        let is_above =
            |block: &&mut Block| [block.left, block.right, block.bottom] == [left, right, top];
        match blocks.iter_mut().find(is_above) {
            Some(above) => above.bottom += 1,
            None => blocks.push(Block { left, right, top, bottom: top + 1 }),
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_l_has_its_stem_on_the_left_and_its_foot_below() {
        let Lettering { rectangles, .. } = Lettering::of("L");
        let most = |size: fn(&Rectangle) -> f32| {
            *rectangles.iter().max_by(|a, b| size(a).total_cmp(&size(b))).unwrap()
        };
        let stem = most(|each| each.half.y);
        let foot = most(|each| each.half.x);
        assert!(stem.centre.x < foot.centre.x && foot.centre.y < stem.centre.y);
    }

    #[test]
    fn any_text_stays_within_its_width() {
        for text in ["", "Øresund Жар-птица", "龍\n\t🎢"] {
            let Lettering { width, rectangles } = Lettering::of(text);
            assert!(rectangles.iter().all(|each| each.centre.x.abs() <= width / 2.0), "{text}");
        }
    }
}
