//! What every shader is told about a frame.

use bytemuck::{Pod, Zeroable};
use enum_map::enum_len;
use glam::{Mat4, Vec2, Vec3, Vec4, vec4};

use super::camera::{Camera, View};
use super::cascades::{Cascade, Cascades, ShadowView};
use super::wgsl;
use crate::scene::{Scene, WAVES, Wave};

const CASCADE_COUNT: usize = enum_len::<Cascade>();
/// Per stage metre, so that a model on a table is as clear as a real one.
const HAZE_DENSITY: f32 = 0.00042;
/// From this many metres up, the haze is half as thick: less of the way lies through low air.
const HAZE_HALVING_HEIGHT: f32 = 200.0;
/// The shaders' clock starts again after this many seconds, while an `f32` is still fine enough.
const CLOCK_PERIOD: f64 = 86_400.0;

/// It puts every point outside the map, so that shaders pass on to the next cascade.
const UNUSED_CASCADE: ShadowView = ShadowView {
    clip_from_world: Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, vec4(9.0, 9.0, 9.0, 1.0)),
    texel_size: 0.0,
};

/// As `Uniforms` in `common.wgsl`, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    views: [View; 2],
    shadow_from_world: [Mat4; CASCADE_COUNT],
    waves: [GpuWave; WAVES.len()],
    toward_sun: Vec3,
    fade: f32,
    sun_light: Vec3,
    haze_density: f32,
    sky_light: Vec3,
    on_table: u32,
    horizon_colour: Vec3,
    night: f32,
    zenith_colour: Vec3,
    vignette: f32,
    shadow_texel_sizes: [f32; CASCADE_COUNT],
    clock: f32,
}

const _: () = assert!(size_of::<Uniforms>() == wgsl::SIZE_OF_UNIFORMS);

/// As `Wave` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct GpuWave {
    wave_vector: Vec2,
    amplitude: f32,
    phase: f32,
}

impl Uniforms {
    pub fn new(scene: &Scene, camera: &Camera, cascades: &Cascades) -> Self {
        let shadows = cascades.into_array().map(|view| view.unwrap_or(UNUSED_CASCADE));
        let wave = |wave: Wave| GpuWave {
            wave_vector: wave.wave_vector.as_vec2(),
            amplitude: wave.amplitude as f32,
            phase: wave.phase(scene.clock) as f32,
        };
        let daylight = &scene.daylight;
        Self {
            views: camera.views,
            shadow_from_world: shadows.map(|view| view.clip_from_world),
            waves: WAVES.map(wave),
            toward_sun: daylight.toward_sun,
            fade: scene.fade,
            sun_light: daylight.sun_light,
            haze_density: haze_density(scene),
            sky_light: daylight.sky_light,
            on_table: scene.on_table.into(),
            horizon_colour: daylight.horizon,
            night: daylight.night,
            zenith_colour: daylight.zenith,
            vignette: scene.vignette,
            shadow_texel_sizes: shadows.map(|view| view.texel_size),
            clock: (scene.clock % CLOCK_PERIOD) as f32,
        }
    }
}

/// Per metre of the world.
fn haze_density(scene: &Scene) -> f32 {
    let stage_scale = scene.world_from_stage.x_axis.length();
    let height = scene.world_from_stage.translation.y.max(0.0);
    HAZE_DENSITY / stage_scale / (1.0 + height / HAZE_HALVING_HEIGHT)
}
