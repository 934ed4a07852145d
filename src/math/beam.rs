//! A ray with a width.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Ray, Sphere};

/// It has a radius in metres, until it has spread by some radians to more than that.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub ray: Ray,
    pub radius: f64,
    pub spread: f64,
}

impl Beam {
    fn radius_at(&self, distance: f64) -> f64 {
        self.radius.max(distance * self.spread)
    }

    /// 0 for a point on its ray, and 1 for one at its edge.
    pub fn miss(&self, point: DVec3) -> f64 {
        let distance = self.ray.nearest_along(point);
        self.ray.at(distance).distance(point) / self.radius_at(distance)
    }

    /// False only if it holds no point of a sphere.
    pub fn may_meet(&self, sphere: Sphere) -> bool {
        let centre = sphere.centre.as_dvec3();
        let radius = f64::from(sphere.radius);
        let distance = self.ray.nearest_along(centre);
        self.ray.at(distance).distance(centre) <= radius + self.radius_at(distance + radius)
    }

    /// The same for a circle, seen from above, and for the beam's first `length` metres.
    pub fn may_pass_over(&self, centre: DVec2, radius: f64, length: f64) -> bool {
        let heading = self.ray.direction.xz().normalize_or_zero();
        let offset = centre - self.ray.origin.xz();
        let aside = offset - heading * offset.dot(heading).max(0.0);
        aside.length() <= radius + self.radius_at(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_round_a_point_in_it_is_ruled_out() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0;
        let mut held = 0;
        for _ in 0..2000 {
            let ray = Ray { origin: vector() * 50.0, direction: vector().normalize() };
            let beam = Beam { ray, radius: 1.0, spread: 0.02 };
            let point = ray.at(vector().x * 400.0) + vector() * 4.0;
            let centre = point + vector() * 30.0;
            let radius = centre.distance(point) + 1e-3;
            if beam.miss(point) <= 1.0 {
                held += 1;
                assert!(beam.may_meet(Sphere { centre: centre.as_vec3(), radius: radius as f32 }));
                assert!(beam.may_pass_over(centre.xz(), radius, 410.0));
            }
        }
        assert!(held > 100, "{held}");
    }
}
