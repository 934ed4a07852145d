//! The matrices of a frame: the eyes' and the sun's.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, vec3, vec4};

use crate::scene::{Eye, Lawn, Scene, Sphere};

pub const SHADOW_MAP_SIZE: u32 = 2048;
/// In stage metres. Depth is reversed and has no far plane.
const NEAR: f32 = 0.03;
const SUN: Vec3 = vec3(-0.48, 0.72, 0.5);
/// Per stage metre, so that a model on a table is as clear as a real one.
const HAZE: f32 = 0.00075;
const HORIZON_DISTANCE: f32 = 8000.0;
/// How far toward the sun and away from it, beyond its sphere, a shadow map reaches.
const SHADOW_REACH: f32 = 150.0;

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
    pub shadow_from_world: [Mat4; 2],
    lawn: Vec4,
    sun: Vec3,
    fade: f32,
    shadow_texel: [f32; 2],
    haze: f32,
    on_table: f32,
    vignette: f32,
    padding: [f32; 3],
}

impl Uniforms {
    /// `eyes` holds one eye or two.
    pub fn new(scene: &Scene, eyes: &[Eye]) -> Self {
        let views = [&eyes[0], &eyes[eyes.len() - 1]].map(|eye| view(scene, eye));
        let below = views[0].position.truncate().xz();
        let Lawn { min, max } = scene
            .lawn
            .unwrap_or(Lawn { min: below - HORIZON_DISTANCE, max: below + HORIZON_DISTANCE });
        let shadows = scene.shadowed.map(shadow_map);
        Self {
            views,
            shadow_from_world: shadows.map(|(matrix, _)| matrix),
            lawn: vec4(min.x, min.y, max.x, max.y),
            sun: SUN.normalize(),
            fade: scene.fade,
            shadow_texel: shadows.map(|(_, texel)| texel),
            haze: HAZE / scene.world_from_stage.x_axis.length(),
            on_table: f32::from(scene.lawn.is_some()),
            vignette: scene.vignette,
            padding: [0.0; 3],
        }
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

/// The sun's view of a sphere, and the width of one of its texels. Size and place move in
/// whole steps, so that shadows do not crawl.
fn shadow_map(sphere: Sphere) -> (Mat4, f32) {
    let radius = ((sphere.radius.max(1.0).log2() * 4.0).ceil() / 4.0).exp2();
    let texel = 2.0 * radius / SHADOW_MAP_SIZE as f32;
    let sun_from_world =
        glam::camera::rh::view::look_to_mat4(Vec3::ZERO, -SUN.normalize(), Vec3::Y);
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
        let mut scene = Scene::default();
        scene.world_from_stage = Affine3A::from_scale_rotation_translation(
            Vec3::splat(100.0),
            Quat::from_rotation_y(1.0),
            Vec3::X,
        );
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
