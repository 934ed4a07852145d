//! One mesh, placed in the world.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use crate::assets::{Mesh, MeshId, stock};
use crate::math::{Colour, Pose, Sphere};

/// A rod's level of detail goes by its thickness, however long it is.
const ROD_SIZE_IN_RADII: f32 = 30.0;
/// A rod of no length would have no normals.
const SHORTEST_ROD_IN_RADII: f32 = 1e-3;

/// An affine transform as the three rows that the shaders read.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct AffineRows(pub [Vec4; 3]);

impl From<Affine3A> for AffineRows {
    fn from(transform: Affine3A) -> Self {
        let matrix = Mat4::from(transform);
        Self([matrix.row(0), matrix.row(1), matrix.row(2)])
    }
}

/// How a rigid mesh meets the ground at its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Free,
    /// It is shaded toward its foot.
    Grounded,
    /// Its top moves in the wind.
    Swaying,
}

/// One copy of a mesh, with its place and its colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    pub mesh: MeshId,
    /// A skinned mesh is posed by its bones first.
    pub world_from_mesh: Affine3A,
    /// For a skinned mesh, where its bones begin among its scene's or its cluster's.
    pub first_bone: u32,
    /// In the world.
    pub bounds: Sphere,
    /// How large its features are, which settles its level of detail at each distance.
    pub size: f32,
    /// The colours of the mesh's painted parts.
    pub paints: [Colour; 2],
    /// Laid over all its parts by this colour's amount, and bright even in shadow.
    pub glow: Colour,
    pub casts_shadow: bool,
    pub stance: Stance,
    /// Far-off rails that show a reading are drawn as a ribbon.
    pub is_rails: bool,
}

impl Instance {
    /// With one colour for both paints.
    pub fn new(mesh: &Mesh, world_from_mesh: Affine3A, paint: Colour) -> Self {
        let centre = mesh.min.midpoint(mesh.max);
        let half_extent = (mesh.max - mesh.min) / 2.0;
        let bounds = Sphere {
            centre: world_from_mesh.transform_point3(centre),
            radius: (world_from_mesh.matrix3.abs() * half_extent).length(),
        };
        Self {
            mesh: mesh.id,
            world_from_mesh,
            first_bone: 0,
            bounds,
            size: bounds.radius,
            paints: [paint; 2],
            glow: Colour::NONE,
            casts_shadow: true,
            stance: Stance::Free,
            is_rails: false,
        }
    }

    /// A mesh at its own size.
    pub fn at(mesh: &Mesh, pose: &Pose, paint: Colour) -> Self {
        Self::new(mesh, pose.affine().as_affine3a(), paint)
    }

    /// With its treads moved on by this many. The shader finds that in place of the second paint.
    pub fn scrolled(self, treads: f64) -> Self {
        let scroll = (treads.rem_euclid(1.0) * f64::from(u8::MAX)) as u8;
        Self { paints: [self.paints[0], Colour([scroll; 4])], ..self }
    }

    /// Track whose chain runs at this many links a second, which the shader finds likewise.
    pub fn running_at(self, links: f64) -> Self {
        Self { paints: [self.paints[0], Colour([links.round() as u8; 4])], ..self }
    }

    /// A round bar between two points.
    pub fn rod(from: Vec3, to: Vec3, radius: f32, paint: Colour) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let length = from.distance(to).max(radius * SHORTEST_ROD_IN_RADII);
        let scale = Vec3::new(radius, length, radius);
        let transform = Affine3A::from_scale_rotation_translation(scale, rotation, from);
        Self { size: radius * ROD_SIZE_IN_RADII, ..Self::new(&stock::COLUMN, transform, paint) }
    }

    /// A mesh scaled about its origin and moved, but not turned.
    pub fn upright(mesh: &Mesh, position: Vec3, scale: Vec3, paint: Colour) -> Self {
        let transform = Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, position);
        Self::new(mesh, transform, paint)
    }

    /// Scaled about a point. Seen from there it looks the same, but is nearer or farther.
    pub fn scaled_about(self, point: Vec3, scale: f32) -> Self {
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::IDENTITY,
            point * (1.0 - scale),
        );
        let bounds = Sphere {
            centre: transform.transform_point3(self.bounds.centre),
            radius: self.bounds.radius * scale,
        };
        Self {
            world_from_mesh: transform * self.world_from_mesh,
            bounds,
            size: self.size * scale,
            ..self
        }
    }

    /// Lit from within in its own paint, as handles are.
    pub fn glowing(self) -> Self {
        Self { glow: self.paints[0].amount(1.0), ..self }
    }
}
