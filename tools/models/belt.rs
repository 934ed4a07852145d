//! The tank's belt: one continuous band, with a bone for the hull and one under each road wheel.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::materials::TREAD;
use crate::model::{Bone, Mesh, Model, part};
use crate::shape::{Shape, Skin, Vertex, merge};

const WHEELS: u8 = 6;
const WHEEL_SPACING: f32 = 0.7;
/// How far aft the first road wheel is.
const FIRST_WHEEL: f32 = -1.75;
const TREAD_LENGTH: f32 = 0.22;
/// The band's cross-section: across it, and outward from its running face.
const CROSS_SECTION: [Vec2; 4] =
    [vec2(-0.27, 0.0), vec2(0.27, 0.0), vec2(0.27, -0.06), vec2(-0.27, -0.06)];
/// Below this height the belt follows the road wheels, and above it the hull.
const GROUND_RUN_HEIGHT: f32 = 0.1;

const HULL_BONE: u8 = 0;
const FIRST_WHEEL_BONE: u8 = 1;

pub fn model() -> Model {
    let mut bones = vec![Bone::root("hull", Vec3::ZERO)];
    for wheel in 0..WHEELS {
        let aft = f32::from(wheel) * WHEEL_SPACING + FIRST_WHEEL;
        bones.push(Bone::child_of(HULL_BONE, format!("wheel.{wheel}"), Vec3::Z * aft));
    }
    let route = Route::new();
    let corner = |index: usize| CROSS_SECTION[index % CROSS_SECTION.len()];
    let faces = (0..CROSS_SECTION.len()).map(|index| route.face(corner(index), corner(index + 1)));
    Model::skinned([Mesh::new("belt", [part(TREAD, merge(faces))])], bones)
}

/// The closed line that the belt runs round, as points of how far aft and how high.
struct Route {
    points: Vec<Vec2>,
}

impl Route {
    /// Aft along the ground, up round the rear sprocket, and down round the front one.
    fn new() -> Self {
        let mut points = vec![vec2(-1.98, 0.06)];
        // There is a point under each wheel, and one between each two.
        for half_spacings in 0..2 * WHEELS - 1 {
            points.push(vec2(FIRST_WHEEL + WHEEL_SPACING / 2.0 * f32::from(half_spacings), 0.0));
        }
        points.push(vec2(1.98, 0.06));
        points.extend(round_a_sprocket(vec2(2.35, 0.82), -0.77));
        points.extend(round_a_sprocket(vec2(-2.35, 0.82), FRAC_PI_2));
        Self { points }
    }

    fn point(&self, index: usize) -> Vec2 {
        self.points[index % self.points.len()]
    }

    fn outward(&self, index: usize) -> Vec2 {
        let tangent = self.point(index + 1) - self.point(index + self.points.len() - 1);
        -tangent.normalize().perp()
    }

    fn distance_to(&self, index: usize) -> f32 {
        (0..index).map(|earlier| self.point(earlier).distance(self.point(earlier + 1))).sum()
    }

    /// Treads are stretched a little, so that a whole number of them goes round.
    fn treads_to(&self, index: usize) -> f32 {
        let length = self.distance_to(self.points.len());
        self.distance_to(index) / length * (length / TREAD_LENGTH).round()
    }

    /// Sweeps one edge of the cross-section all the way round.
    fn face(&self, from: Vec2, to: Vec2) -> Shape {
        Shape::grid(1, self.points.len(), |column, row| {
            let point = self.point(row);
            let outward = self.outward(row);
            let in_space =
                |offset: Vec2| vec3(offset.x, outward.y * offset.y, outward.x * offset.y);
            let corner = if column == 0 { from } else { to };
            let position = vec3(0.0, point.y, point.x) + in_space(corner);
            let vertex = Vertex::new(position, in_space((to - from).perp()));
            Vertex { skin: skin_at(point), uv: Vec2::X * self.treads_to(row), ..vertex }
        })
    }
}

fn round_a_sprocket(centre: Vec2, first_angle: f32) -> impl Iterator<Item = Vec2> {
    const RADIUS: f32 = 0.34;
    const STEP_ANGLE: f32 = 0.39;
    (0..7)
        .map(move |step| centre + Vec2::from_angle(first_angle + STEP_ANGLE * step as f32) * RADIUS)
}

fn skin_at(point: Vec2) -> Skin {
    if point.y >= GROUND_RUN_HEIGHT {
        return Skin::rigid(HULL_BONE);
    }
    // How many wheels along it is, to the nearest half.
    let wheels = ((point.x - FIRST_WHEEL) / WHEEL_SPACING * 2.0).round() / 2.0;
    let wheels = wheels.clamp(0.0, f32::from(WHEELS - 1));
    Skin { bone: FIRST_WHEEL_BONE + wheels as u8, blend: wheels.fract() }
}
