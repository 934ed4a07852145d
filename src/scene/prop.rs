//! A piece of scenery as something to draw.

use std::f32::consts::PI;

use glam::{Affine3A, DVec3, Vec3};

use super::instance::{Instance, Stance};
use super::lettering::Lettering;
use crate::assets::Assets;
use crate::catalog::PaintScheme;
use crate::math::Colour;
use crate::park::land::Prop;
use crate::park::{Terrain, paints};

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

/// Letters stand this many metres off their board.
const LETTER_RELIEF: f32 = 0.015;

/// Adds a prop, and its text if it is a sign.
pub fn add_prop(assets: &Assets, prop: &Prop, terrain: &Terrain, instances: &mut Vec<Instance>) {
    let instance = prop_instance(assets, prop, prop.base(terrain));
    instances.push(instance);
    let Some((board, text)) = prop.kind.sign.zip(prop.details.text.as_ref()) else { return };
    let lettering = Lettering::of(text);
    let height = 2.0 * board.half.y.min(board.half.x / lettering.width);
    let [board_paint, ink] = instance.paints;
    // Such a board is cream, whatever its building is painted.
    let ink = if prop.kind.needs_room { board_paint.mix(paints::CHARCOAL, 0.5) } else { ink };
    for turn in [0.0, PI] {
        let face = Affine3A::from_translation(board.centre)
            * Affine3A::from_rotation_y(turn)
            * Affine3A::from_translation(Vec3::Z * (board.half.z + LETTER_RELIEF));
        instances.extend(lettering.instances(instance.world_from_mesh * face, height, ink));
    }
}

/// A prop's own mesh, with its origin at `base`.
pub fn prop_instance(assets: &Assets, prop: &Prop, base: DVec3) -> Instance {
    let transform = prop.world_from_model(base).as_affine3a();
    let instance = Instance::new(assets.named(&prop.kind.model), transform, Colour::WHITE);
    let size = instance.size.max(SMALLEST_DETAIL_RADIUS) * DETAIL_BIAS;
    let stance = match prop.kind.paint {
        PaintScheme::Foliage(..) => Stance::Swaying,
        _ if prop.details.lift < 1.0 && prop.height() > 1.0 => Stance::Grounded,
        _ => Stance::Free,
    };
    Instance { paints: prop_paints(prop), size, stance, ..instance }
}

pub fn prop_paints(prop: &Prop) -> [Colour; 2] {
    let usual = usual_paints(prop);
    [0, 1].map(|coat| prop.details.paints[coat].unwrap_or(usual[coat]))
}

fn usual_paints(prop: &Prop) -> [Colour; 2] {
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
