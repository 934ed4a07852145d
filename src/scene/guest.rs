//! A guest as something to draw.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::Instance;
use crate::assets::stock;
use crate::math::{Colour, Sphere};

const SHIRTS: [u32; 16] = [
    0xe8452f, 0xf58a1b, 0xffd23d, 0x8fcf45, 0x2fa866, 0x1fb3b8, 0x3fa7e0, 0x2f62c8, 0x8a55c8,
    0xf27fb0, 0xf6efdd, 0xffffff, 0xc22f4f, 0xa9dcf0, 0xf7b78a, 0x3a4152,
];
const TROUSERS: [u32; 8] =
    [0x2f4a7a, 0x4a6fa5, 0x27303f, 0xc4ad82, 0x5d6b45, 0x8a8f99, 0x8c3b34, 0x3b5a8c];
/// The rest of the models have a beard or glasses.
const MODELS_FOR_CHILDREN: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Chooses their face, hair and clothes.
    pub seed: u32,
    pub is_child: bool,
    /// As a share of the model's height.
    pub stature: f32,
}

impl Appearance {
    /// They keep their detail as if they had this radius.
    pub const DETAIL_RADIUS: f32 = 1.6;

    /// Still to be posed.
    pub fn instance(self, world_from_model: Affine3A) -> Instance {
        let models = if self.is_child { MODELS_FOR_CHILDREN } else { stock::GUESTS.len() };
        let mesh = &stock::GUESTS[usize::from(self.seed as u8) % models];
        Instance {
            paints: self.paints(),
            size: Self::DETAIL_RADIUS,
            ..Instance::new(mesh, world_from_model, Colour::NONE)
        }
    }

    fn paints(self) -> [Colour; 2] {
        let [_, clothes, skin, hair] = self.seed.to_le_bytes();
        let clothes = usize::from(clothes);
        // Dark skin seldom goes with fair hair.
        let hair = (u32::from(hair) * u32::from(!skin) / u32::from(u8::MAX)) as u8;
        let shirt = Colour::hex(SHIRTS[clothes % SHIRTS.len()]).with_alpha(skin);
        let trousers =
            Colour::hex(TROUSERS[clothes / SHIRTS.len() % TROUSERS.len()]).with_alpha(hair);
        [shirt, trousers]
    }
}

/// A guest as they look from too far off to see which way they face.
pub struct FarGuest {
    pub feet: Vec3,
    pub stature: f32,
    pub paints: [Colour; 2],
}

/// Those of a crowd who are near one another, and so are culled as one.
#[derive(Clone)]
pub struct FarBlock {
    pub bounds: Sphere,
    /// Their numbers in the crowd.
    pub guests: Range<u32>,
}

impl FarBlock {
    /// Adds guests, each with the place of their feet, to a crowd.
    pub fn add_to(
        crowd: &mut Vec<FarGuest>,
        guests: impl Iterator<Item = (Appearance, Vec3)>,
    ) -> Self {
        let first = crowd.len();
        for (appearance, feet) in guests {
            crowd.push(FarGuest { feet, stature: appearance.stature, paints: appearance.paints() });
        }
        let mut bounds = Sphere::around(crowd[first..].iter().map(|guest| guest.feet));
        bounds.radius += 2.0 * Appearance::DETAIL_RADIUS;
        Self { bounds, guests: first as u32..crowd.len() as u32 }
    }
}
