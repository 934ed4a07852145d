//! Triangle shapes, and the few ways of making them.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Two bones, and the second one's share of the weight.
    pub skin: ([u8; 2], f32),
    /// How many treads round a belt it is.
    pub tread: f32,
}

#[derive(Clone, Default)]
pub struct Shape {
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u16; 3]>,
}

impl Shape {
    /// A sheet of `columns` by `rows` cells; `point` gives each corner's position and normal.
    pub fn grid(columns: usize, rows: usize, point: impl Fn(usize, usize) -> (Vec3, Vec3)) -> Self {
        let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
        let vertex = |(position, normal): (Vec3, Vec3)| Vertex {
            position,
            normal: normal.normalize(),
            skin: ([0; 2], 0.0),
            tread: 0.0,
        };
        let vertices: Vec<Vertex> =
            corners.map(|(column, row)| vertex(point(column, row))).collect();
        let mut triangles = Vec::new();
        for first in (0..rows).flat_map(|row| (0..columns).map(move |c| row * (columns + 1) + c)) {
            let above = first + columns + 1;
            for [a, b, c] in [[first, first + 1, above + 1], [first, above + 1, above]] {
                let [p, q, r] = [a, b, c].map(|index| vertices[index]);
                let area = (q.position - p.position).cross(r.position - p.position);
                let outward = area.dot(p.normal + q.normal + r.normal) > 0.0;
                // At a pole, two corners are one but for rounding.
                let is_sliver = [(p, q), (q, r), (r, p)]
                    .iter()
                    .any(|(a, b)| a.position.distance(b.position) < 1e-5);
                if area.length() > 1e-8 && !is_sliver {
                    triangles.push(if outward { [a, b, c] } else { [a, c, b] }.map(|i| i as u16));
                }
            }
        }
        Self { vertices, triangles }
    }

    /// A smooth outline of (radius, height) points, from the bottom up, spun about Y.
    pub fn lathe(outline: &[Vec2], sides: usize) -> Self {
        let last = outline.len() - 1;
        Self::grid(sides, last, |side, row| {
            let along = outline[(row + 1).min(last)] - outline[row.saturating_sub(1)];
            let spin = Quat::from_rotation_y(TAU * (side % sides) as f32 / sides as f32);
            (spin * outline[row].extend(0.0), spin * vec3(along.y, -along.x, 0.0))
        })
    }

    /// As [`Shape::lathe`], with a crease at every point.
    pub fn creased_lathe(outline: &[Vec2], sides: usize) -> Self {
        outline.windows(2).map(|edge| Self::lathe(edge, sides)).collect()
    }

    /// An open tube between two points.
    pub fn tube(from: Vec3, to: Vec3, radius: f32, sides: usize) -> Self {
        Self::lathe(&[vec2(radius, 0.0), vec2(radius, from.distance(to))], sides).along(from, to)
    }

    /// An open square tube between two points, `half` wide each way.
    pub fn beam(from: Vec3, to: Vec3, half: f32) -> Self {
        let face = |side: usize| {
            let out = Quat::from_rotation_y(TAU * side as f32 / 4.0) * Vec3::X;
            let across = out.cross(Vec3::Y);
            Self::grid(1, 1, |column, row| {
                (
                    (out + across * (2.0 * column as f32 - 1.0)) * half
                        + Vec3::Y * from.distance(to) * row as f32,
                    out,
                )
            })
        };
        (0..4).map(face).collect::<Self>().along(from, to)
    }

    /// A box with sharp edges.
    pub fn cuboid(centre: Vec3, half: Vec3) -> Self {
        Self::prism(
            &rectangle(centre.truncate(), half.truncate()),
            -centre.z - half.z,
            -centre.z + half.z,
            1,
        )
    }

    /// A cylinder with bevelled ends between two points.
    pub fn drum(from: Vec3, to: Vec3, radius: f32, sides: usize) -> Self {
        let length = from.distance(to);
        let bevel = 0.2 * radius.min(length);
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

    /// A tube through several points, rounded at each.
    pub fn pipe(points: &[Vec3], radius: f32) -> Self {
        let tubes = points.windows(2).map(|pair| Self::tube(pair[0], pair[1], radius, 12));
        tubes
            .chain(points.iter().map(|&point| Self::ball(point, Vec3::splat(radius), 12)))
            .collect()
    }

    pub fn ball(centre: Vec3, radii: Vec3, sides: usize) -> Self {
        let rows = sides / 2;
        Self::grid(sides, rows, |side, row| {
            let (across, up) = (PI * row as f32 / rows as f32).sin_cos();
            let round = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32) * across;
            let unit = vec3(round.x, up, round.y);
            (centre + unit * radii, unit / radii)
        })
    }

    /// A smooth skin over rings of points, each of which runs the same way round. It faces away
    /// from each ring's middle.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let (sides, last) = (rings[0].len(), rings.len() - 1);
        Self::grid(sides, last, |side, row| {
            let (ring, point) = (&rings[row], rings[row][side % sides]);
            let along = rings[(row + 1).min(last)][side % sides]
                - rings[row.saturating_sub(1)][side % sides];
            let normal = (ring[(side + 1) % sides] - ring[(side + sides - 1) % sides]).cross(along);
            (point, normal * normal.dot(point - ring.iter().sum::<Vec3>() / sides as f32).signum())
        })
    }

    /// A ring about Y.
    pub fn torus(radius: f32, thickness: f32, sides: usize) -> Self {
        Self::grid(sides, 8, |side, row| {
            let spin = Quat::from_rotation_y(TAU * (side % sides) as f32 / sides as f32);
            let normal = Vec2::from_angle(TAU * (row % 8) as f32 / 8.0).extend(0.0);
            (spin * (Vec3::X * radius + normal * thickness), spin * normal)
        })
    }

    /// A box with edges rounded to `radius`.
    pub fn block(centre: Vec3, half: Vec3, radius: f32) -> Self {
        let core = half - radius;
        let stop = |axis: usize, index: usize| {
            let out = [1.0, 0.414, 0.0, 0.0, 0.414, 1.0][index] * radius + core[axis];
            if index < 3 { -out } else { out }
        };
        let face = |face: usize| {
            Self::grid(5, 5, |column, row| {
                let [axis, across, along] = [face, face + 1, face + 2].map(|axis| axis % 3);
                let mut point = Vec3::ZERO;
                point[axis] = if face < 3 { half[axis] } else { -half[axis] };
                point[across] = stop(across, column);
                point[along] = stop(along, row);
                let inner = point.clamp(-core, core);
                let normal = (point - inner).normalize();
                (centre + inner + normal * radius, normal)
            })
        };
        (0..6).map(face).collect()
    }

    /// A counter-clockwise outline in XY, drawn out along -Z between two distances, with flat
    /// sides and ends. The outline must be convex.
    pub fn prism(outline: &[Vec2], from: f32, to: f32, segments: usize) -> Self {
        let corner = |index: usize, distance: f32| outline[index % outline.len()].extend(-distance);
        let side = |index: usize| {
            let normal = (corner(index + 1, 0.0) - corner(index, 0.0)).cross(Vec3::Z);
            Self::grid(1, segments, |column, row| {
                (corner(index + column, from + (to - from) * row as f32 / segments as f32), normal)
            })
        };
        let end = |(distance, normal): (f32, Vec3)| {
            Self::grid(outline.len() - 2, 1, |column, row| {
                (corner(row * (column + 1), distance), normal)
            })
        };
        (0..outline.len()).map(side).chain([(from, Vec3::Z), (to, Vec3::NEG_Z)].map(end)).collect()
    }

    /// Moved by a rigid transform.
    pub fn placed(mut self, rotation: Quat, translation: Vec3) -> Self {
        let transform = Affine3A::from_rotation_translation(rotation, translation);
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = rotation * vertex.normal;
        }
        self
    }

    /// Moved so that its Y axis runs from one point toward another.
    pub fn along(self, from: Vec3, to: Vec3) -> Self {
        self.placed(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()), from)
    }

    /// Pushed in and out along its normals, alike wherever two vertices share a place.
    pub fn lumpy(mut self, amount: f32, size: f32) -> Self {
        for vertex in &mut self.vertices {
            let at = vertex.position / size;
            let lump = (at.x * 2.1 + at.y * 1.3).sin() * (at.y * 1.7 - at.z * 2.3).sin()
                + 0.5 * (at.z * 3.7 + at.x * 2.9).sin();
            vertex.position += vertex.normal * lump * amount;
        }
        self
    }

    /// With each triangle lit as the flat face that it is.
    pub fn faceted(self) -> Self {
        let corners = self.triangles.iter().flat_map(|triangle| {
            let corners = triangle.map(|index| self.vertices[usize::from(index)]);
            let [a, b, c] = corners.map(|corner| corner.position);
            corners.map(|corner| Vertex {
                normal: (b - a).cross(c - a).normalize_or(corner.normal),
                ..corner
            })
        });
        let triangles = (0..self.triangles.len() as u16)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
        Self { vertices: corners.collect(), triangles: triangles.collect() }
    }

    /// Moved without turning.
    pub fn at(self, place: Vec3) -> Self {
        self.placed(Quat::IDENTITY, place)
    }

    pub fn skinned(mut self, skin: impl Fn(Vec3) -> ([u8; 2], f32)) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.skin = skin(vertex.position));
        self
    }
}

impl FromIterator<Shape> for Shape {
    fn from_iter<I: IntoIterator<Item = Shape>>(parts: I) -> Self {
        let mut whole = Self::default();
        for part in parts {
            let base = u16::try_from(whole.vertices.len()).expect("a shape fits 16-bit indices");
            whole.triangles.extend(part.triangles.iter().map(|t| t.map(|index| index + base)));
            whole.vertices.extend(part.vertices);
        }
        whole
    }
}

/// A shape for the left side and one for the right; `make` is given -1 and then 1.
pub fn both_sides(make: impl Fn(f32) -> Shape) -> Shape {
    [-1.0, 1.0].into_iter().map(make).collect()
}

/// The outline of a rectangle, for [`Shape::prism`].
pub fn rectangle(centre: Vec2, half: Vec2) -> [Vec2; 4] {
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
        .map(|sign| centre + sign * half)
}

/// Several shapes as one.
pub fn all(shapes: impl IntoIterator<Item = Shape>) -> Shape {
    shapes.into_iter().collect()
}

/// `count` shapes, turned evenly about Y.
pub fn around(count: usize, make: impl Fn(usize) -> Shape) -> Shape {
    all((0..count).map(|index| {
        make(index).placed(Quat::from_rotation_y(TAU * index as f32 / count as f32), Vec3::ZERO)
    }))
}

/// A box that is rounded at the nearest level of detail, and square at the others.
pub fn block(level: usize, centre: Vec3, half: Vec3, radius: f32) -> Shape {
    if level == 0 { Shape::block(centre, half, radius) } else { Shape::cuboid(centre, half) }
}
