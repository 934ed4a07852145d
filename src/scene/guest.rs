//! A guest as something to draw.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Cluster, Instance};
use crate::assets::{Mesh, stock};
use crate::math::Colour;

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
        self.dressed(&stock::GUESTS[usize::from(self.seed as u8) % models], world_from_model)
    }

    fn dressed(self, mesh: &Mesh, world_from_model: Affine3A) -> Instance {
        let [_, clothes, skin, hair] = self.seed.to_le_bytes();
        let clothes = usize::from(clothes);
        // Dark skin seldom goes with fair hair.
        let hair = (u32::from(hair) * u32::from(!skin) / u32::from(u8::MAX)) as u8;
        let shirt = Colour::hex(SHIRTS[clothes % SHIRTS.len()]).with_alpha(skin);
        let trousers =
            Colour::hex(TROUSERS[clothes / SHIRTS.len() % TROUSERS.len()]).with_alpha(hair);
        Instance {
            paints: [shirt, trousers],
            size: Self::DETAIL_RADIUS,
            ..Instance::new(mesh, world_from_model, shirt)
        }
    }
}

/// Guests and their feet, as they look from too far off to see which way they face.
pub fn crowd_from_afar(guests: impl Iterator<Item = (Appearance, Vec3)>) -> Arc<Cluster> {
    let instance = |(appearance, feet): (Appearance, Vec3)| {
        let transform = Affine3A::from_translation(feet)
            * Affine3A::from_scale(Vec3::splat(appearance.stature));
        Instance { casts_shadow: false, ..appearance.dressed(&stock::GUEST_AFAR, transform) }
    };
    Cluster::new(guests.map(instance).collect(), Vec::new())
}
