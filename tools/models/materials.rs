//! The park's palette.

#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// As `0xRRGGBB` in sRGB.
    pub colour: u32,
    pub roughness: f32,
}

const fn material(name: &'static str, colour: u32, roughness: f32) -> Material {
    Material { name, colour, roughness }
}

/// The game gives these their colours, by name.
pub const PAINT: Material = material("paint", 0xffffff, 0.35);
pub const MATT_PAINT: Material = material("paint", 0xffffff, 0.9);
pub const SECOND_PAINT: Material = material("second_paint", 0xffffff, 0.35);
pub const SECOND_MATT: Material = material("second_paint", 0xffffff, 0.9);
pub const RED: Material = material("red", 0xdc4433, 0.45);
pub const CREAM: Material = material("cream", 0xf6efdd, 0.4);
pub const STEEL: Material = material("steel", 0x9aa3ad, 0.3);
pub const CHARCOAL: Material = material("charcoal", 0x30343d, 0.6);
pub const YELLOW: Material = material("yellow", 0xffc233, 0.45);
pub const BLUE: Material = material("blue", 0x3fa7e0, 0.35);
pub const LIME: Material = material("lime", 0xb8f24a, 0.35);
pub const SEAT: Material = material("seat", 0x27385c, 0.7);
pub const CONCRETE: Material = material("concrete", 0xc9c4b8, 0.95);
pub const DECK: Material = material("deck", 0xd2a56f, 0.85);
pub const BARK: Material = material("bark", 0x7a5638, 0.95);
