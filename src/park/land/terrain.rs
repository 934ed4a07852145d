//! The ground, as a square grid of heights, and the water that fills its hollows.

use std::sync::{Arc, LazyLock};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::math::Area;

/// The height of all water, in metres.
pub const WATER_LEVEL: f64 = -1.0;
const MIN_HEIGHT: f64 = -12.0;
const MAX_HEIGHT: f64 = 120.0;

/// A ray marches by half of its height above the ground, but by at least this many metres, and
/// one more for every so many that it has gone. The step that hits is then halved this often.
const MIN_RAY_STEP: f64 = 0.5;
const RAY_STEP_GROWTH: f64 = 200.0;
const RAY_BISECTIONS: usize = 40;

/// At a brush's centre, the ground moves by this share of the brush's radius each second.
const RAISING_RATE: f64 = 0.15;
/// A hill that is higher than this share of the brush's radius spreads beyond the brush.
const STEEPEST_HILL: f64 = 0.32;
/// The share of the way to its goal that the ground there goes in a second.
const SMOOTHING_RATE: f64 = 20.0;
const FLATTENING_RATE: f64 = 12.0;
/// Smoothing goes no more than this share of the way at once, or the ground would ripple.
const MAX_SMOOTHING: f64 = 0.7;

/// A way of shaping the ground.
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

    /// With the height at each grid point that a function gives for its place.
    pub fn from_fn(height: impl Fn(DVec2) -> f64) -> Self {
        let places = (0..Self::POINTS.pow(2)).map(Self::place);
        Self(places.map(|place| to_centimetres(height(place))).collect())
    }

    /// `None` unless there is a height for every point.
    pub fn from_centimetres(heights: Vec<i16>) -> Option<Self> {
        (heights.len() == Self::POINTS.pow(2)).then(|| Self(heights.into()))
    }

    /// Every height, as [`Terrain::from_centimetres`] takes them.
    pub fn centimetres(&self) -> &[i16] {
        &self.0
    }

    /// That of the point with this number.
    pub(super) fn place(index: usize) -> DVec2 {
        let column = index % Self::POINTS;
        let row = index / Self::POINTS;
        DVec2::new(column as f64, row as f64) * Self::CELL - Self::HALF_SIDE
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

    /// Whether a place is inside the park.
    pub fn contains(place: DVec2) -> bool {
        place.abs().max_element() <= Self::HALF_SIDE
    }

    /// Inside the park, and in whole steps, which keeps a park's file short.
    pub(super) fn rounded_place(place: DVec2, steps_a_metre: f64) -> DVec2 {
        let inside = place.clamp(DVec2::splat(-Self::HALF_SIDE), DVec2::splat(Self::HALF_SIDE));
        // Adding zero turns a rounded "-0" into "0".
        (inside * steps_a_metre).round() / steps_a_metre + 0.0
    }

    /// The height of a grid point; past the edge, of the nearest one.
    pub fn point(&self, at: IVec2) -> f64 {
        let at = at.clamp(IVec2::ZERO, IVec2::splat(Self::POINTS as i32 - 1));
        to_metres(self.0[at.y as usize * Self::POINTS + at.x as usize])
    }

    /// On the very triangles that are drawn and collided with.
    pub fn height(&self, place: DVec2) -> f64 {
        let side = DVec2::splat(2.0 * Self::HALF_SIDE);
        let on_grid = (place + Self::HALF_SIDE).clamp(DVec2::ZERO, side) / Self::CELL;
        let cell = on_grid.as_ivec2();
        let within = on_grid - cell.as_dvec2();
        // A cell's two triangles share the diagonal between these corners.
        let east = self.point(cell + IVec2::X);
        let south = self.point(cell + IVec2::Y);
        let on_triangle = |corner: f64, toward_east: f64, toward_south: f64| {
            corner + (east - corner) * toward_east + (south - corner) * toward_south
        };
        if within.element_sum() < 1.0 {
            on_triangle(self.point(cell), within.x, within.y)
        } else {
            on_triangle(self.point(cell + 1), 1.0 - within.y, 1.0 - within.x)
        }
    }

    /// On a cubic B-spline through the grid, which has none of the triangles' corners.
    pub fn smooth_height(&self, place: DVec2) -> f64 {
        let on_grid = (place + Self::HALF_SIDE) / Self::CELL;
        let cell = on_grid.floor();
        let [across, down] = (on_grid - cell).to_array().map(b_spline_weights);
        let mut height = 0.0;
        for (row, row_weight) in (-1..).zip(down) {
            for (column, weight) in (-1..).zip(across) {
                height +=
                    row_weight * weight * self.point(cell.as_ivec2() + IVec2::new(column, row));
            }
        }
        height
    }

    /// The rise for each metre along X and along Z, over about `reach` each way.
    pub fn gradient(&self, place: DVec2, reach: f64) -> DVec2 {
        let rise = |way: DVec2| self.height(place + way * reach) - self.height(place - way * reach);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * reach)
    }

    /// The point of the ground at a place.
    pub fn on_ground(&self, place: DVec2) -> DVec3 {
        DVec3::new(place.x, self.height(place), place.y)
    }

    /// How far a point is above the ground, or above the water where that is higher.
    pub fn headroom(&self, point: DVec3) -> f64 {
        point.y - self.height(point.xz()).max(WATER_LEVEL)
    }

    /// A point, raised if it has less than this headroom.
    pub fn lifted(&self, point: DVec3, headroom: f64) -> DVec3 {
        point + DVec3::Y * (headroom - self.headroom(point)).max(0.0)
    }

    /// Where a ray first meets ground or water, within `reach`.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<DVec3> {
        let headroom_at = |distance: f64| self.headroom(origin + direction * distance);
        let mut near = 0.0;
        let mut far = 0.0;
        while headroom_at(far) > 0.0 {
            near = far;
            if near > reach {
                return None;
            }
            far += (headroom_at(near) / 2.0).max(MIN_RAY_STEP + near / RAY_STEP_GROWTH);
        }
        for _ in 0..RAY_BISECTIONS {
            let middle = f64::midpoint(near, far);
            if headroom_at(middle) > 0.0 {
                near = middle;
            } else {
                far = middle;
            }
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
        let reach = if brush == Brush::Raise { self.foot_of_hill(centre, radius) } else { radius };
        // A hill that has spread takes longer to grow.
        let rate = RAISING_RATE * radius * (radius / reach).powi(2);
        let mut heights = self.0.to_vec();
        for (index, centimetres) in heights.iter_mut().enumerate() {
            let place = Self::place(index);
            if place.distance_squared(centre) >= reach * reach {
                continue;
            }
            let height = to_metres(*centimetres);
            // By the square, which makes a dome and not a cone.
            let dose = (1.0 - place.distance_squared(centre) / (reach * reach)).powi(2) * seconds;
            let change = match brush {
                Brush::Raise => dose * rate,
                Brush::Lower => -dose * rate,
                Brush::Smooth => {
                    let share = (dose * SMOOTHING_RATE).min(MAX_SMOOTHING);
                    (self.mean_round(place, Self::CELL) - height) * share
                }
                Brush::Flatten => (level - height) * (dose * FLATTENING_RATE).min(1.0),
            };
            *centimetres = to_centimetres(height + change);
        }
        Self(heights.into())
    }

    /// How far round a place the ground must rise with it, so that it makes a hill and not a spire.
    fn foot_of_hill(&self, centre: DVec2, radius: f64) -> f64 {
        let is_gentle = |&reach: &f64| {
            self.height(centre) - self.mean_round(centre, reach) < STEEPEST_HILL * reach
        };
        let reaches = (0..).map(|step| radius + f64::from(step) * Self::CELL / 4.0);
        reaches.take_while(|&reach| reach < Self::HALF_SIDE).find(is_gentle).unwrap_or(radius)
    }

    /// The mean height of four points, each some metres from a place.
    fn mean_round(&self, place: DVec2, metres: f64) -> f64 {
        let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        ways.into_iter().map(|way| self.height(place + way * metres)).sum::<f64>() / 4.0
    }
}

fn b_spline_weights(share: f64) -> [f64; 4] {
    let outer = |share: f64| share.powi(3) / 6.0;
    let inner = |share: f64| 2.0 / 3.0 - share * share + share.powi(3) / 2.0;
    [outer(1.0 - share), inner(share), inner(1.0 - share), outer(share)]
}

fn to_centimetres(height: f64) -> i16 {
    (height.clamp(MIN_HEIGHT, MAX_HEIGHT) * 100.0).round() as i16
}

fn to_metres(centimetres: i16) -> f64 {
    f64::from(centimetres) / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{assert_near, seeded};

    const EYE: DVec3 = DVec3::new(0.0, 150.0, 0.0);

    fn plane(place: DVec2) -> f64 {
        50.0 + 0.1 * place.x - 0.05 * place.y
    }

    /// After two seconds of a brush of 20 m at the centre, in a stroke that began at 3 m.
    fn brushed(terrain: &Terrain, brush: Brush) -> Terrain {
        terrain.brushed(brush, DVec2::ZERO, 20.0, 2.0, 3.0)
    }

    #[test]
    fn a_brush_that_is_held_long_makes_a_hill_and_not_a_spire() {
        let dab = |terrain: Terrain, _| terrain.brushed(Brush::Raise, DVec2::ZERO, 18.0, 0.1, 0.0);
        let hill = (0..300).fold(Terrain::default(), dab);
        let slopes = (0..80).map(|metre| hill.gradient(DVec2::X * f64::from(metre), 2.0).length());
        assert!(hill.height(DVec2::ZERO) > 15.0);
        assert!(slopes.fold(0.0, f64::max) < 1.0);
    }

    fn hill() -> Terrain {
        brushed(&Terrain::default(), Brush::Raise)
    }

    #[test]
    fn heights_between_grid_points_lie_on_a_sloping_plane() {
        let terrain = Terrain::from_fn(plane);
        seeded(100, (-300.0..300.0, -300.0..300.0), |(x, z)| {
            let place = DVec2::new(x, z);
            assert_near(terrain.height(place), plane(place), 1e-9);
        });
    }

    #[test]
    fn a_ray_meets_the_ground_where_it_is_aimed() {
        let terrain = Terrain::from_fn(plane);
        seeded(100, (-300.0..300.0, -300.0..300.0), |(x, z)| {
            let target = terrain.on_ground(DVec2::new(x, z));
            let hit = terrain.raycast(EYE, (target - EYE).normalize(), 1e3).unwrap();
            assert_near(hit, target, 1e-6);
        });
    }

    #[test]
    fn a_ray_that_stays_above_the_ground_meets_nothing() {
        assert_eq!(Terrain::from_fn(plane).raycast(EYE, DVec3::X, 1e3), None);
    }

    #[test]
    fn raising_works_inside_its_circle_only() {
        assert_eq!(hill().height(DVec2::ZERO), 6.0);
        assert_eq!(hill().height(DVec2::X * 20.0), 0.0);
    }

    #[test]
    fn lowering_undoes_raising() {
        assert_eq!(brushed(&hill(), Brush::Lower).height(DVec2::ZERO), 0.0);
    }

    #[test]
    fn flattening_goes_to_the_height_at_which_the_stroke_began() {
        assert_eq!(brushed(&hill(), Brush::Flatten).height(DVec2::ZERO), 3.0);
    }

    #[test]
    fn smoothing_takes_a_little_off_a_peak() {
        let peak = brushed(&hill(), Brush::Smooth).height(DVec2::ZERO);
        assert!((5.0..5.95).contains(&peak), "{peak}");
    }
}
