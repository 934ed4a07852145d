//! The matrices of a frame's eyes.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4, vec4};

use crate::scene::Eye;
use crate::scene::FieldOfView;

/// In stage metres. Depth is reversed and has no far plane.
pub const NEAR_PLANE: f32 = 0.03;

/// Both eyes. On a flat screen they are the same.
pub struct Camera {
    pub views: [View; 2],
}

impl Camera {
    /// `eyes` holds one eye or two.
    pub fn new(world_from_stage: Affine3A, eyes: &[Eye]) -> Self {
        let left = View::new(world_from_stage, &eyes[0]);
        let right = View::new(world_from_stage, &eyes[eyes.len() - 1]);
        Self { views: [left, right] }
    }

    /// Midway between the eyes, in the world.
    pub fn position(&self) -> Vec3 {
        let [left, right] = &self.views;
        left.position.midpoint(right.position).truncate()
    }
}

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

impl View {
    fn new(world_from_stage: Affine3A, eye: &Eye) -> Self {
        // The image's rectangle, on the plane one metre before the eye. Vulkan's Y runs down the
        // image, so the height is negative: this is the one flip of Y.
        let FieldOfView { left, right, top, bottom } = eye.fov;
        let half_size = Vec2::new(right - left, bottom - top) / 2.0;
        let centre = Vec2::new(right + left, bottom + top) / 2.0;

        let clip_from_eye = Mat4::from_cols(
            vec4(1.0 / half_size.x, 0.0, 0.0, 0.0),
            vec4(0.0, 1.0 / half_size.y, 0.0, 0.0),
            vec4(centre.x / half_size.x, centre.y / half_size.y, 0.0, -1.0),
            vec4(0.0, 0.0, NEAR_PLANE, 0.0),
        );
        let eye_ray_from_clip =
            Mat3::from_cols(Vec3::X * half_size.x, Vec3::Y * half_size.y, centre.extend(-1.0));
        let world_from_eye = world_from_stage * eye.stage_from_eye;
        Self {
            clip_from_world: clip_from_eye * Mat4::from(world_from_eye.inverse()),
            clip_from_stage: clip_from_eye * Mat4::from(eye.stage_from_eye.inverse()),
            ray_from_clip: Mat4::from_mat3(Mat3::from(world_from_eye.matrix3) * eye_ray_from_clip),
            position: world_from_eye.translation.extend(1.0),
            tangents: vec4(left, right, top, bottom),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, vec3};

    use super::*;

    #[test]
    fn a_canted_uneven_eye_maps_its_four_angles_to_the_images_edges() {
        let stage_from_eye =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(0.2), vec3(-0.03, 1.6, 0.0));
        let fov = FieldOfView { left: -1.4, right: 0.8, top: 0.9, bottom: -1.2 };
        let eye = Eye { stage_from_eye, fov };
        let world_from_stage = Affine3A::from_scale_rotation_translation(
            Vec3::splat(100.0),
            Quat::from_rotation_y(1.0),
            Vec3::X,
        );
        let view = View::new(world_from_stage, &eye);
        let world_from_eye = world_from_stage * stage_from_eye;
        let top_left = (vec3(-1.4, 0.9, -1.0), Vec2::NEG_ONE);
        let bottom_right = (vec3(0.8, -1.2, -1.0), Vec2::ONE);
        for (ray, corner) in [top_left, bottom_right] {
            let on_near_plane = world_from_eye.transform_point3(ray * NEAR_PLANE);
            let clip = view.clip_from_world.project_point3(on_near_plane);
            assert!(clip.abs_diff_eq(corner.extend(1.0), 1e-3), "{clip}");
            let sky = view.ray_from_clip.transform_vector3(corner.extend(1.0));
            assert!(sky.abs_diff_eq(world_from_eye.transform_vector3(ray), 1e-2));
        }
    }
}
