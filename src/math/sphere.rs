//! A bounding sphere.

use glam::Vec3;

/// In single precision, as culling needs no more.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl Sphere {
    /// The sphere round the box that holds some points.
    pub fn around(mut points: impl Iterator<Item = Vec3>) -> Self {
        let Some(first) = points.next() else { return Self::default() };
        let mut min = first;
        let mut max = first;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        Self { centre: min.midpoint(max), radius: min.distance(max) / 2.0 }
    }

    /// One that holds some others, though it may not be the smallest that does.
    pub fn enclosing(spheres: impl Iterator<Item = Self> + Clone) -> Self {
        let corners = |Self { centre, radius }| [centre - radius, centre + radius];
        let centre = Self::around(spheres.clone().flat_map(corners)).centre;
        let reaches = spheres.map(|sphere| sphere.centre.distance(centre) + sphere.radius);
        Self { centre, radius: reaches.fold(0.0, f32::max) }
    }
}

/// Something that is to be looked at.
#[derive(Clone, Copy)]
pub struct Subject {
    pub bounds: Sphere,
    /// From its start to its end, if it is best seen from beside that line, and otherwise zero.
    pub chord: Vec3,
}

impl From<Sphere> for Subject {
    fn from(bounds: Sphere) -> Self {
        Self { bounds, chord: Vec3::ZERO }
    }
}
