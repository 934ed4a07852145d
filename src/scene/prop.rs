//! A piece of scenery as something to draw.

use glam::{Affine3A, DVec3, Vec3};

use super::instance::Instance;
use crate::assets::Assets;
use crate::catalog::PaintScheme;
use crate::math::Colour;
use crate::park::land::Prop;

const ACCENTS: [Colour; 4] =
    [Colour::hex(0xe0452f), Colour::hex(0x1fa3a8), Colour::hex(0x2f7fe0), Colour::hex(0xf06fa8)];
/// Turning a prop this far gives it the next accent.
const DEGREES_PER_ACCENT: usize = 16;
/// Metres across a bed of flowers of one colour.
const BED_WIDTH: f64 = 9.0;
/// Foliage's second paint is its first, with a share of this.
const UNDERGROWTH: Colour = Colour::hex(0x1c3320);
const UNDERGROWTH_SHARE: f32 = 0.2;
/// Small props keep their detail as if they had this radius, in metres.
const SMALLEST_DETAIL_RADIUS: f32 = 2.2;
/// All props keep their detail a little longer than track does.
const DETAIL_BIAS: f32 = 1.3;

/// A prop, standing at `height`.
pub fn prop_instance(assets: &Assets, prop: &Prop, height: f64) -> Instance {
    let transform = Affine3A::from_scale_rotation_translation(
        Vec3::splat(prop.scale as f32),
        prop.rotation().as_quat(),
        DVec3::new(prop.place.x, height, prop.place.y).as_vec3(),
    );
    let instance = Instance::new(assets.named(&prop.kind.model), transform, Colour::WHITE);
    let size = instance.size.max(SMALLEST_DETAIL_RADIUS) * DETAIL_BIAS;
    Instance { paints: paints(prop), size, ..instance }
}

fn paints(prop: &Prop) -> [Colour; 2] {
    match &prop.kind.paint {
        PaintScheme::Accent => {
            let steps = prop.turn.abs() as usize / DEGREES_PER_ACCENT;
            [ACCENTS[steps % ACCENTS.len()]; 2]
        }
        PaintScheme::Fixed(first, second) => [*first, *second],
        PaintScheme::Foliage(darkest, lightest) => {
            let seed = prop.place.x.to_bits() ^ prop.place.y.to_bits().rotate_left(21);
            let leaf = darkest.mix(*lightest, fastrand::Rng::with_seed(seed).f32());
            [leaf, leaf.mix(UNDERGROWTH, UNDERGROWTH_SHARE)]
        }
        PaintScheme::ByPlace(pairs) => {
            let bed = (prop.place.element_sum().abs() / BED_WIDTH) as usize;
            pairs[bed % pairs.len()].into()
        }
    }
}
