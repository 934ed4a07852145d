//! Shapes with a round section. `sides` is how many flat faces stand for the circle.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Shape, Vertex, merge, on_circle, step_angle};
use crate::level::Level;

const PIPE_SIDES: usize = 12;
/// Round a torus's own thickness.
const TORUS_SIDES: usize = 8;
/// As a share of a cylinder's radius or its length, whichever is less.
const BEVEL: f32 = 0.2;
/// In metres. A wider turned shape gets twice the sides.
const WIDE_RADIUS: f32 = 1.0;

impl Shape {
    /// A smooth outline, spun about Y. Its points are a radius and a height, from the bottom up.
    pub fn lathe(outline: &[Vec2], sides: usize) -> Self {
        let last = outline.len() - 1;
        Self::grid(sides, last, |side, row| {
            let tangent = outline[(row + 1).min(last)] - outline[row.saturating_sub(1)];
            Vertex::on_lathe(outline[row], tangent, step_angle(side, sides))
        })
    }

    /// As [`Shape::lathe`], with a crease at every point.
    pub fn creased_lathe(outline: &[Vec2], sides: usize) -> Self {
        merge(outline.windows(2).map(|edge| Self::lathe(edge, sides)))
    }

    /// As [`Shape::creased_lathe`], with as many sides as suit its width and the level of detail.
    pub fn turned(level: Level, outline: &[Vec2]) -> Self {
        let sides = level.pick(12, 8, 4);
        let is_wide = outline.iter().any(|point| point.x > WIDE_RADIUS);
        Self::creased_lathe(outline, if is_wide { 2 * sides } else { sides })
    }

    /// An open tube between two points.
    pub fn tube(from: Vec3, to: Vec3, radius: f32, sides: usize) -> Self {
        Self::lathe(&[vec2(radius, 0.0), vec2(radius, from.distance(to))], sides).along(from, to)
    }

    /// A tube through several points, rounded at each.
    pub fn pipe(points: &[Vec3], radius: f32) -> Self {
        let tubes = points.windows(2).map(|ends| Self::tube(ends[0], ends[1], radius, PIPE_SIDES));
        let elbows = points.iter().map(|&point| Self::sphere(point, radius, PIPE_SIDES));
        merge(tubes.chain(elbows))
    }

    /// A cylinder between two points, with bevelled ends.
    pub fn cylinder(from: Vec3, to: Vec3, radius: f32, sides: usize) -> Self {
        let length = from.distance(to);
        let bevel = BEVEL * radius.min(length);
        let outline = [
            vec2(0.0, 0.0),
            vec2(radius - bevel, 0.0),
            vec2(radius, bevel),
            vec2(radius, length - bevel),
            vec2(radius - bevel, length),
            vec2(0.0, length),
        ];
        Self::creased_lathe(&outline, sides).along(from, to)
    }

    pub fn sphere(centre: Vec3, radius: f32, sides: usize) -> Self {
        Self::ellipsoid(centre, Vec3::splat(radius), sides)
    }

    pub fn ellipsoid(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        let rows = sides / 2;
        Self::grid(sides, rows, |side, row| {
            let from_the_top = PI * row as f32 / rows as f32;
            let across = on_circle(side, sides) * from_the_top.sin();
            let direction = vec3(across.x, from_the_top.cos(), across.y);
            Vertex::new(centre + direction * radii, direction / radii)
        })
    }

    /// A ring about Y, made of a tube whose radius is `thickness`.
    pub fn torus(radius: f32, thickness: f32, sides: usize) -> Self {
        Self::grid(sides, TORUS_SIDES, |side, row| {
            let spin = Quat::from_rotation_y(step_angle(side, sides));
            let normal = on_circle(row, TORUS_SIDES).extend(0.0);
            Vertex::new(spin * (Vec3::X * radius + normal * thickness), spin * normal)
        })
    }

    /// A smooth skin over rings of points, each of which runs the same way round. It faces away
    /// from each ring's middle.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let sides = rings[0].len();
        let last = rings.len() - 1;
        let point = |side: usize, row: usize| rings[row][side % sides];
        Self::grid(sides, last, |side, row| {
            let round = point(side + 1, row) - point(side + sides - 1, row);
            let lengthwise = point(side, (row + 1).min(last)) - point(side, row.saturating_sub(1));
            let normal = round.cross(lengthwise);
            let middle = rings[row].iter().sum::<Vec3>() / sides as f32;
            let position = point(side, row);
            Vertex::new(position, normal * normal.dot(position - middle).signum())
        })
    }
}

impl Vertex {
    /// A point of an outline that runs along `tangent` there, spun about Y by `angle`.
    pub fn on_lathe(point: Vec2, tangent: Vec2, angle: f32) -> Self {
        let spin = Quat::from_rotation_y(angle);
        Self::new(spin * point.extend(0.0), spin * vec3(tangent.y, -tangent.x, 0.0))
    }
}
