//! The park's palette.

/// A plain colour in glTF's metallic-roughness model.
#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// As `0xRRGGBB` in sRGB.
    pub colour: u32,
    pub roughness: f32,
    pub metallic: bool,
    /// Whether it is lit at night.
    pub emissive: bool,
}

const fn material(name: &'static str, colour: u32, roughness: f32) -> Material {
    Material { name, colour, roughness, metallic: false, emissive: false }
}

impl Material {
    /// The game lays the texture that is named after the dot over it.
    pub fn is_patterned(self) -> bool {
        self.name.contains('.')
    }
}

// The game gives these their colours, by name.
pub const PAINT: Material = material("paint", 0xffffff, 0.35);
pub const MATT_PAINT: Material = material("paint", 0xffffff, 0.9);
pub const SECOND_PAINT: Material = material("second_paint", 0xffffff, 0.35);
pub const SECOND_MATT: Material = material("second_paint", 0xffffff, 0.9);

pub const GUEST_SKIN: Material = material("guest_skin", 0xffffff, 0.7);
pub const GUEST_HAIR: Material = material("guest_hair", 0xffffff, 0.75);
/// The game draws moving cleats on this one, by name.
pub const TREAD: Material = material("tread", 0x4a4a4e, 0.7);

pub const RED: Material = material("red", 0xdc4433, 0.45);
pub const CREAM: Material = material("cream", 0xf6efdd, 0.4);
pub const STEEL: Material = Material { metallic: true, ..material("steel", 0xb4bcc4, 0.42) };
pub const CHARCOAL: Material = material("charcoal", 0x30343d, 0.6);
pub const YELLOW: Material = material("yellow", 0xffc233, 0.45);
pub const BLUE: Material = material("blue", 0x3fa7e0, 0.35);
pub const LIME: Material = material("lime", 0xb8f24a, 0.35);
pub const SEAT: Material = material("seat", 0x27385c, 0.7);
pub const LEATHER: Material = material("leather", 0x5a2a22, 0.55);
pub const TYRE: Material = material("tyre", 0xe88a2a, 0.6);
pub const COPPER: Material = material("copper", 0xd9824a, 0.35);
pub const CONCRETE: Material = material("concrete", 0xc9c4b8, 0.95);
pub const WAFER: Material = material("wafer", 0xd2a56f, 0.85);
pub const BARK: Material = material("bark", 0x7a5638, 0.95);
pub const BULB: Material = Material { emissive: true, ..material("bulb", 0xffe2a8, 0.3) };
pub const IRON: Material = material("iron", 0x1f3a34, 0.45);

pub const SOIL: Material = material("soil", 0x4f3a28, 1.0);
pub const LEAF: Material = material("leaf", 0x4c8f38, 0.9);
pub const PINK: Material = material("pink", 0xf48fb4, 0.6);
pub const TEAL: Material = material("teal", 0x1fa3a8, 0.45);
pub const WATER: Material = material("water", 0x58b6d8, 0.08);
pub const SPRAY: Material = material("spray", 0xd6f1fa, 0.25);
pub const SKIN: Material = material("skin", 0xd9a07a, 0.7);
pub const FEATHER: Material = material("feather", 0xfbfaf6, 0.9);
pub const WING: Material = material("wing", 0xb4bfcb, 0.9);
pub const WINDOW: Material = Material { emissive: true, ..material("window", 0x8a6a3c, 0.2) };
pub const GLASS: Material = Material { emissive: true, ..material("glass", 0x2f6f8c, 0.2) };
pub const NEON: Material = Material { emissive: true, ..SECOND_PAINT };
pub const RUST: Material = material("rust.rock", 0x8c4f32, 0.8);

pub const DECK: Material = material("deck.grain", 0xe0b27a, 0.85);
pub const BOARDS: Material = material("boards.planks", 0xc9a06e, 0.85);
pub const TIMBER: Material = material("timber.grain", 0x7d5a3a, 0.9);
pub const STONE: Material = material("stone.masonry", 0xf0e3c8, 0.9);
pub const ROCK: Material = material("rock.rock", 0xaaa59a, 0.9);
pub const BALLAST: Material = material("ballast.rock", 0x7a7268, 1.0);
pub const PAINTED_GRAIN: Material = material("paint.grain", 0xffffff, 0.9);
pub const SECOND_GRAIN: Material = material("second_paint.grain", 0xffffff, 0.9);
pub const PLANKS: Material = material("paint.planks", 0xffffff, 0.9);
pub const MASONRY: Material = material("paint.masonry", 0xffffff, 0.9);
pub const CRAG: Material = material("paint.rock", 0xffffff, 0.95);
pub const PANELS: Material = material("paint.panels", 0xffffff, 0.45);
pub const SHINGLES: Material = material("second_paint.shingles", 0xffffff, 0.8);
pub const WOOD_SHINGLES: Material = material("wood.shingles", 0x8a6a4c, 0.9);
pub const SLATES: Material = material("slate.shingles", 0x53689a, 0.7);
pub const HULL: Material = material("hull.panels", 0xf2f4f8, 0.45);
