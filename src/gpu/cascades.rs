//! What each shadow map covers.

use enum_map::{Enum, EnumMap};
use glam::{Mat4, Vec3, vec3};

use crate::math::Sphere;
use crate::park::Terrain;
use crate::scene::{Quality, Scene};

/// Metres from the centre to about the park's corners.
const PARK_RADIUS: f32 = Terrain::HALF_SIDE as f32 * 1.4;
/// A cascade is left out unless the far one is this many times as wide as the scene's focus.
const NEAR_WORTH_RATIO: f32 = 1.4;
const MIDDLE_WORTH_RATIO: f32 = 5.0;
/// All are used for a focus that reaches this many of the far cascade's radii from the centre.
const OUTLYING_RADII: f32 = 1.5;
/// Metres toward the sun and away from it, beyond its sphere, that a map reaches.
const DEPTH_MARGIN: f32 = 350.0;
/// The low preset's one map would be too coarse for a focus of this radius, so that has no shadows.
const WIDEST_LOW_FOCUS: f32 = 200.0;
const MIN_RADIUS: f32 = 1.0;
const RADIUS_STEPS_PER_DOUBLING: f32 = 4.0;

/// One of the shadow maps, from the sharpest.
#[derive(Clone, Copy, PartialEq, Enum)]
pub enum Cascade {
    /// Round the scene's focus.
    Near,
    Middle,
    /// Over the whole park.
    Far,
}

impl Cascade {
    /// In the shadow maps' array, and in the shaders' arrays.
    pub fn layer(self) -> u32 {
        match self {
            Self::Near => 0,
            Self::Middle => 1,
            Self::Far => 2,
        }
    }
}

/// The sun's view for each cascade that is in use.
pub type Cascades = EnumMap<Cascade, Option<ShadowView>>;

pub fn fit_cascades(scene: &Scene, quality: Quality) -> Cascades {
    EnumMap::from_fn(|cascade| {
        let sphere = covered_sphere(cascade, scene.focus, quality)?;
        Some(ShadowView::new(sphere, scene.daylight.toward_sun, quality.shadow_map_size()))
    })
}

/// `None` for a cascade that the preset lacks, or that would be much like the next.
fn covered_sphere(cascade: Cascade, focus: Sphere, quality: Quality) -> Option<Sphere> {
    if quality == Quality::Low {
        return (cascade == Cascade::Near && focus.radius < WIDEST_LOW_FOCUS).then_some(focus);
    }
    let far = Sphere { centre: Vec3::ZERO, radius: PARK_RADIUS.max(focus.radius) };
    let middle = Sphere { centre: focus.centre, radius: (focus.radius * far.radius).sqrt() };
    let is_outlying = focus.centre.length() + focus.radius > OUTLYING_RADII * far.radius;
    let is_worth = |ratio: f32| is_outlying || far.radius > focus.radius * ratio;
    match cascade {
        Cascade::Near => is_worth(NEAR_WORTH_RATIO).then_some(focus),
        Cascade::Middle => is_worth(MIDDLE_WORTH_RATIO).then_some(middle),
        Cascade::Far => Some(far),
    }
}

/// The sun's orthographic view of a sphere.
#[derive(Clone, Copy)]
pub struct ShadowView {
    pub clip_from_world: Mat4,
    /// In metres.
    pub texel_size: f32,
}

impl ShadowView {
    /// Its size and its place move in whole steps, so that shadows do not crawl.
    fn new(sphere: Sphere, toward_sun: Vec3, map_size: u32) -> Self {
        let steps = (sphere.radius.max(MIN_RADIUS).log2() * RADIUS_STEPS_PER_DOUBLING).ceil();
        let radius = (steps / RADIUS_STEPS_PER_DOUBLING).exp2();
        let texel_size = 2.0 * radius / map_size as f32;
        let sun_from_world = glam::camera::rh::view::look_to_mat4(Vec3::ZERO, -toward_sun, Vec3::Y);
        let centre = sun_from_world.transform_point3(sphere.centre);
        let centre = (centre / texel_size).round() * texel_size;

        // X and Y run from -1 to 1, with Y down, and depth from 0 to 1, toward the sun.
        let scale = vec3(1.0 / radius, -1.0 / radius, 0.5 / (radius + DEPTH_MARGIN));
        let clip_from_sun =
            Mat4::from_translation(Vec3::Z * 0.5 - centre * scale) * Mat4::from_scale(scale);
        Self { clip_from_world: clip_from_sun * sun_from_world, texel_size }
    }
}
