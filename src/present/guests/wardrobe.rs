//! A guest's model and colours, from their seed.

use glam::Affine3A;

use crate::assets::stock;
use crate::math::Colour;
use crate::scene::Instance;
use crate::sim::Appearance;

const SHIRTS: [u32; 16] = [
    0xe8452f, 0xf58a1b, 0xffd23d, 0x8fcf45, 0x2fa866, 0x1fb3b8, 0x3fa7e0, 0x2f62c8, 0x8a55c8,
    0xf27fb0, 0xf6efdd, 0xffffff, 0xc22f4f, 0xa9dcf0, 0xf7b78a, 0x3a4152,
];
const TROUSERS: [u32; 8] =
    [0x2f4a7a, 0x4a6fa5, 0x27303f, 0xc4ad82, 0x5d6b45, 0x8a8f99, 0x8c3b34, 0x3b5a8c];
/// The rest of the models have a beard or glasses.
const MODELS_FOR_CHILDREN: usize = 5;

pub fn dress(appearance: Appearance, world_from_model: Affine3A) -> Instance {
    let [model, clothes, skin, hair] = appearance.seed.to_le_bytes();
    let models = if appearance.is_child { MODELS_FOR_CHILDREN } else { stock::GUESTS.len() };
    let clothes = usize::from(clothes);
    // Dark skin seldom goes with fair hair.
    let hair = (u32::from(hair) * u32::from(!skin) / u32::from(u8::MAX)) as u8;
    let shirt = Colour::hex(SHIRTS[clothes % SHIRTS.len()]).with_alpha(skin);
    let trousers = Colour::hex(TROUSERS[clothes / SHIRTS.len() % TROUSERS.len()]).with_alpha(hair);
    Instance {
        paints: [shirt, trousers],
        ..Instance::new(&stock::GUESTS[usize::from(model) % models], world_from_model, shirt)
    }
}
