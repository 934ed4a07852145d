//! The matrices of a frame: the eyes' and the sun's.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, vec3, vec4};

use crate::math::Sphere;
use crate::park::Terrain;
use crate::scene::{Eye, Quality, Scene, WAVES, wave_phase};

pub const SHADOW_MAPS: usize = 3;
/// In stage metres. Depth is reversed and has no far plane.
const NEAR: f32 = 0.03;
/// Per stage metre, so that a model on a table is as clear as a real one.
const HAZE: f32 = 0.00042;
/// How far toward the sun and away from it, beyond its sphere, a shadow map reaches.
const SHADOW_REACH: f32 = 350.0;

/// As `View` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    pub clip_from_world: Mat4,
    clip_from_stage: Mat4,
    ray_from_clip: Mat4,
    position: Vec4,
    tangents: Vec4,
}

/// As `Frame` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    pub views: [View; 2],
    pub shadow_from_world: [Mat4; SHADOW_MAPS],
    waves: [Vec4; 3],
    /// Each of these colours has a number after it.
    sun_and_fade: Vec4,
    direct_and_haze: Vec4,
    sky_and_on_table: Vec4,
    horizon_and_night: Vec4,
    zenith_and_vignette: Vec4,
    shadow_texels_and_clock: Vec4,
}

impl Uniforms {
    /// `eyes` holds one eye or two.
    pub fn new(scene: &Scene, eyes: &[Eye], quality: Quality) -> Self {
        let light = scene.daylight;
        // A map that is not in use holds no point.
        let unused = (Mat4::from_translation(Vec3::splat(9.0)) * Mat4::from_scale(Vec3::ZERO), 0.0);
        let map = |sphere| shadow_map(sphere, light.toward, quality.shadow_map_size());
        let shadows = shadowed(scene.focus, quality).map(|sphere| sphere.map_or(unused, map));
        // From high up, less of the way lies through the low, hazy air.
        let thinning = 1.0 + scene.world_from_stage.translation.y.max(0.0) / 200.0;
        let wave = |(wavenumber, amplitude): (glam::DVec2, f64)| {
            wavenumber.extend(amplitude).extend(wave_phase(wavenumber, scene.clock)).as_vec4()
        };
        Self {
            views: [&eyes[0], &eyes[eyes.len() - 1]].map(|eye| view(scene, eye)),
            shadow_from_world: shadows.map(|(matrix, _)| matrix),
            waves: WAVES.map(wave),
            sun_and_fade: light.toward.extend(scene.fade),
            direct_and_haze: light
                .direct
                .extend(HAZE / scene.world_from_stage.x_axis.length() / thinning),
            sky_and_on_table: light.sky.extend(scene.on_table.into()),
            horizon_and_night: light.horizon.extend(light.night),
            zenith_and_vignette: light.zenith.extend(scene.vignette),
            shadow_texels_and_clock: Vec3::from(shadows.map(|(_, texel)| texel))
                .extend((scene.clock % 86_400.0) as f32),
        }
    }

    /// The width in metres of one texel of a shadow map, if that is in use.
    pub fn shadow_texel(&self, map: usize) -> Option<f32> {
        Some(self.shadow_texels_and_clock[map]).filter(|&texel| texel > 0.0)
    }

    /// Midway between the eyes, in the world.
    pub fn eye(&self) -> Vec3 {
        self.views[0].position.midpoint(self.views[1].position).truncate()
    }
}

fn view(scene: &Scene, eye: &Eye) -> View {
    let [left, right, top, bottom] = eye.tangents;
    // Vulkan's Y runs down the image, so the height is negative: the one flip of Y.
    let (size, sum) =
        (Vec2::new(right - left, bottom - top), Vec2::new(right + left, bottom + top));
    let clip_from_eye = Mat4::from_cols(
        vec4(2.0 / size.x, 0.0, 0.0, 0.0),
        vec4(0.0, 2.0 / size.y, 0.0, 0.0),
        vec4(sum.x / size.x, sum.y / size.y, 0.0, -1.0),
        vec4(0.0, 0.0, NEAR, 0.0),
    );
    let eye_ray_from_clip =
        Mat3::from_cols(Vec3::X * size.x / 2.0, Vec3::Y * size.y / 2.0, (sum / 2.0).extend(-1.0));
    let world_from_eye = scene.world_from_stage * eye.stage_from_eye;
    View {
        clip_from_world: clip_from_eye * Mat4::from(world_from_eye.inverse()),
        clip_from_stage: clip_from_eye * Mat4::from(eye.stage_from_eye.inverse()),
        ray_from_clip: Mat4::from_mat3(Mat3::from(world_from_eye.matrix3) * eye_ray_from_clip),
        position: world_from_eye.translation.extend(1.0),
        tangents: eye.tangents.into(),
    }
}

/// What each shadow map covers, from the sharpest. One that would be much like the next is left out.
fn shadowed(focus: Sphere, quality: Quality) -> [Option<Sphere>; SHADOW_MAPS] {
    if quality == Quality::Low {
        return [Some(focus), None, None];
    }
    let whole =
        Sphere { centre: Vec3::ZERO, radius: (Terrain::HALF_SIDE as f32 * 1.4).max(focus.radius) };
    let middle = Sphere { radius: (focus.radius * whole.radius).sqrt(), ..focus };
    let is_apart = |times: f32| {
        whole.radius > focus.radius * times
            || focus.centre.length() + focus.radius > 1.5 * whole.radius
    };
    [is_apart(1.4).then_some(focus), is_apart(5.0).then_some(middle), Some(whole)]
}

/// The sun's view of a sphere, and the width of one of its texels. Size and place move in
/// whole steps, so that shadows do not crawl.
fn shadow_map(sphere: Sphere, toward_sun: Vec3, size: u32) -> (Mat4, f32) {
    let radius = ((sphere.radius.max(1.0).log2() * 4.0).ceil() / 4.0).exp2();
    let texel = 2.0 * radius / size as f32;
    let sun_from_world = glam::camera::rh::view::look_to_mat4(Vec3::ZERO, -toward_sun, Vec3::Y);
    let centre = (sun_from_world.transform_point3(sphere.centre) / texel).round() * texel;
    let scale = vec3(1.0 / radius, -1.0 / radius, 0.5 / (radius + SHADOW_REACH));
    (
        Mat4::from_translation(Vec3::Z * 0.5 - centre * scale)
            * Mat4::from_scale(scale)
            * sun_from_world,
        texel,
    )
}

/// The four side planes of a view.
#[derive(Clone, Copy)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn of(clip_from_world: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    pub fn touches(&self, sphere: &Sphere) -> bool {
        self.0.iter().all(|plane| plane.dot(sphere.centre.extend(1.0)) > -sphere.radius)
    }
}

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Quat};

    use super::*;

    #[test]
    fn a_canted_uneven_eye_maps_its_four_angles_to_the_images_edges() {
        let stage_from_eye =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(0.2), vec3(-0.03, 1.6, 0.0));
        let eye = Eye { stage_from_eye, tangents: [-1.4, 0.8, 0.9, -1.2] };
        let world_from_stage = Affine3A::from_scale_rotation_translation(
            Vec3::splat(100.0),
            Quat::from_rotation_y(1.0),
            Vec3::X,
        );
        let scene = Scene { world_from_stage, ..Default::default() };
        let (view, world_from_eye) = (view(&scene, &eye), scene.world_from_stage * stage_from_eye);
        for (ray, corner) in
            [(vec3(-1.4, 0.9, -1.0), Vec2::NEG_ONE), (vec3(0.8, -1.2, -1.0), Vec2::ONE)]
        {
            let clip =
                view.clip_from_world.project_point3(world_from_eye.transform_point3(ray * NEAR));
            assert!(clip.abs_diff_eq(corner.extend(1.0), 1e-3), "{clip}");
            let sky = view.ray_from_clip.transform_vector3(corner.extend(1.0));
            assert!(sky.abs_diff_eq(world_from_eye.transform_vector3(ray), 1e-2));
        }
    }
}
