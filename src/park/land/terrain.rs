//! The ground, as a square grid of heights, and the water that fills its hollows.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::math::{Area, ease};

pub const WATER_LEVEL: f64 = -1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Raise,
    Lower,
    Smooth,
    /// Toward the height at which the stroke began.
    Flatten,
}

/// Heights in centimetres, in rows from least Z to greatest, each from least X.
#[derive(Clone)]
pub struct Terrain(Arc<[i16]>);

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Terrain")
    }
}

/// Level, at height zero.
impl Default for Terrain {
    fn default() -> Self {
        static LEVEL: LazyLock<Terrain> = LazyLock::new(|| Terrain::from_fn(|_| 0.0));
        LEVEL.clone()
    }
}

impl Terrain {
    /// Points along each side, and the metres between them.
    pub const POINTS: usize = 161;
    pub const CELL: f64 = 4.0;
    /// From the park's centre to each edge.
    pub const HALF_SIDE: f64 = (Self::POINTS - 1) as f64 * Self::CELL / 2.0;
    const HEIGHTS: [f64; 2] = [-12.0, 120.0];

    pub fn from_fn(height: impl Fn(DVec2) -> f64) -> Self {
        Self(
            (0..Self::POINTS.pow(2)).map(|index| centimetres(height(Self::place(index)))).collect(),
        )
    }

    /// `None` unless there is a height for every point.
    pub fn from_centimetres(heights: Vec<i16>) -> Option<Self> {
        (heights.len() == Self::POINTS.pow(2)).then(|| Self(heights.into()))
    }

    pub fn centimetres(&self) -> &[i16] {
        &self.0
    }

    fn place(index: usize) -> DVec2 {
        DVec2::new((index % Self::POINTS) as f64, (index / Self::POINTS) as f64) * Self::CELL
            - Self::HALF_SIDE
    }

    /// Where the heights differ. The edge's go on for ever, so a change there has no bound.
    pub fn changes(&self, other: &Self) -> Area {
        if self == other {
            return Area::NOWHERE;
        }
        let differing = (0..self.0.len()).filter(|&index| self.0[index] != other.0[index]);
        let area: Area =
            differing.map(|index| Area::around(Self::place(index), Self::CELL)).collect();
        let unbounded =
            |edge: f64| if edge.abs() > Self::HALF_SIDE { edge * f64::INFINITY } else { edge };
        Area { min: area.min.map(unbounded), max: area.max.map(unbounded) }
    }

    pub fn contains(place: DVec2) -> bool {
        place.abs().max_element() <= Self::HALF_SIDE
    }

    /// The height of a grid point; past the edge, of the nearest one.
    pub fn point(&self, at: IVec2) -> f64 {
        let at = at.clamp(IVec2::ZERO, IVec2::splat(Self::POINTS as i32 - 1));
        f64::from(self.0[at.y as usize * Self::POINTS + at.x as usize]) / 100.0
    }

    /// On the very triangles that are drawn and collided with.
    pub fn height(&self, place: DVec2) -> f64 {
        let grid = (place + Self::HALF_SIDE)
            .clamp(DVec2::ZERO, DVec2::splat(2.0 * Self::HALF_SIDE))
            / Self::CELL;
        let (cell, within) = (grid.as_ivec2(), grid - grid.as_ivec2().as_dvec2());
        let [east, south] = [IVec2::X, IVec2::Y].map(|step| self.point(cell + step));
        let (corner, share) = match within.element_sum() < 1.0 {
            true => (self.point(cell), within),
            false => (self.point(cell + 1), 1.0 - DVec2::new(within.y, within.x)),
        };
        corner + (east - corner) * share.x + (south - corner) * share.y
    }

    pub fn on_ground(&self, place: DVec2) -> DVec3 {
        DVec3::new(place.x, self.height(place), place.y)
    }

    /// How far a point is above the ground, or above the water where that is higher.
    pub fn headroom(&self, point: DVec3) -> f64 {
        point.y - self.height(point.xz()).max(WATER_LEVEL)
    }

    /// Where a ray first meets ground or water, within `reach`.
    pub fn meet(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<DVec3> {
        let above = |distance: f64| self.headroom(origin + direction * distance);
        let (mut near, mut far) = (0.0, 0.0);
        while above(far) > 0.0 {
            (near, far) = (far, far + (above(far) / 2.0).max(0.5 + far / 200.0));
            if near > reach {
                return None;
            }
        }
        for _ in 0..40 {
            let middle = f64::midpoint(near, far);
            *(if above(middle) > 0.0 { &mut near } else { &mut far }) = middle;
        }
        Some(origin + direction * far)
    }

    /// After holding a brush on `centre` for some seconds. `level` is where the stroke began.
    pub fn brushed(
        &self,
        brush: Brush,
        centre: DVec2,
        radius: f64,
        seconds: f64,
        level: f64,
    ) -> Self {
        let change = |(index, &old): (usize, &i16)| {
            let (place, height) = (Self::place(index), f64::from(old) / 100.0);
            if place.distance_squared(centre) >= radius * radius {
                return old;
            }
            let dose = ease(1.0 - place.distance(centre) / radius) * seconds;
            let around = || {
                [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                    .map(|way| self.height(place + way * Self::CELL))
            };
            centimetres(
                height
                    + match brush {
                        Brush::Raise => dose * radius * 0.15,
                        Brush::Lower => -dose * radius * 0.15,
                        Brush::Smooth => {
                            (around().iter().sum::<f64>() / 4.0 - height) * (dose * 20.0).min(0.7)
                        }
                        Brush::Flatten => (level - height) * (dose * 12.0).min(1.0),
                    },
            )
        };
        Self(self.0.iter().enumerate().map(change).collect())
    }
}

fn centimetres(height: f64) -> i16 {
    (height.clamp(Terrain::HEIGHTS[0], Terrain::HEIGHTS[1]) * 100.0).round() as i16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::seeded;

    #[test]
    fn heights_and_rays_agree_with_a_sloping_plane() {
        let plane = |place: DVec2| 50.0 + 0.1 * place.x - 0.05 * place.y;
        let terrain = Terrain::from_fn(plane);
        seeded(100, (-300.0..300.0, -300.0..300.0), |(x, z)| {
            let (target, eye) = (terrain.on_ground(DVec2::new(x, z)), DVec3::Y * 150.0);
            assert!((target.y - plane(target.xz())).abs() < 1e-9);
            assert!(
                terrain.meet(eye, (target - eye).normalize(), 1e3).unwrap().distance(target) < 1e-6
            );
        });
        assert_eq!(terrain.meet(DVec3::Y * 150.0, DVec3::X, 1e3), None);
    }

    #[test]
    fn each_brush_works_inside_its_circle_only() {
        let hill = Terrain::default().brushed(Brush::Raise, DVec2::ZERO, 20.0, 2.0, 0.0);
        assert_eq!([0.0, 20.0].map(|x| hill.height(DVec2::X * x)), [6.0, 0.0]);
        let after = |brush| hill.brushed(brush, DVec2::ZERO, 20.0, 2.0, 3.0).height(DVec2::ZERO);
        assert_eq!([Brush::Lower, Brush::Flatten].map(after), [0.0, 3.0]);
        assert!((5.0..5.95).contains(&after(Brush::Smooth)));
    }
}
