//! A module of a station, on the track's own skeleton: platforms, posts, fences and a roof.

use glam::{Vec2, vec2};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Part, part};
use crate::records::{StationSize, TypeRecord};
use crate::shape::{LEFT, Shape, both_sides, merge};
use crate::track_rig::*;

const DECK_THICKNESS: f32 = 0.28;
const EDGE_WIDTH: f32 = 0.2;
const ROOF_THICKNESS: f32 = 0.16;
const ROOF_OVERHANG: f32 = 0.4;

pub struct Roof {
    /// Its height above the eaves at even steps from the middle to the edge.
    profile: &'static [f32],
    /// Of its stripes, in turn.
    covering: [Material; 2],
    frame: Material,
    post_radius: f32,
    floor: Material,
}

impl Roof {
    pub const AWNING: Self = Self {
        profile: &[0.95, -0.15],
        covering: [PAINT, CREAM],
        frame: CREAM,
        post_radius: 0.07,
        floor: DECK,
    };
    pub const BARN: Self = Self {
        profile: &[1.25, 0.85, -0.2],
        covering: [BARK, SOIL],
        frame: DECK,
        post_radius: 0.13,
        floor: DECK,
    };
    pub const SLAB: Self = Self {
        profile: &[0.35, 0.1],
        covering: [PAINT; 2],
        frame: CHARCOAL,
        post_radius: 0.1,
        floor: CONCRETE,
    };
    pub const BUTTERFLY: Self = Self {
        profile: &[0.1, 0.3, 0.75],
        covering: [CREAM; 2],
        frame: PAINT,
        post_radius: 0.09,
        floor: STONE,
    };
    pub const GULL_WING: Self = Self {
        profile: &[0.4, 0.95, 0.7, 0.0],
        covering: [PAINT; 2],
        frame: CREAM,
        post_radius: 0.1,
        floor: STONE,
    };
    pub const VAULT: Self = Self {
        profile: &[1.1, 1.0, 0.75, 0.35, -0.3],
        covering: [STEEL, CHARCOAL],
        frame: PAINT,
        post_radius: 0.16,
        floor: CONCRETE,
    };
    pub const BIG_TOP: Self = Self {
        profile: &[1.0, 0.9, 0.55, -0.2],
        covering: [PAINT, YELLOW],
        frame: RED,
        post_radius: 0.08,
        floor: DECK,
    };
    pub const PAGODA: Self = Self {
        profile: &[1.2, 0.55, 0.15, 0.05, 0.15],
        covering: [IRON; 2],
        frame: RED,
        post_radius: 0.12,
        floor: DECK,
    };

    /// Each stands in for a type's own roof under a theme, whose id comes with it.
    pub const THEMED: [(&str, Self); 3] = [
        (
            "mine",
            Self {
                profile: &[1.9, -0.25],
                covering: [WOOD_SHINGLES; 2],
                frame: TIMBER,
                post_radius: 0.17,
                floor: BOARDS,
            },
        ),
        (
            "castle",
            Self {
                profile: &[3.4, 1.4, -0.2],
                covering: [SLATES; 2],
                frame: STONE,
                post_radius: 0.28,
                floor: STONE,
            },
        ),
        (
            "space",
            Self {
                profile: &[1.6, 1.5, 1.2, 0.65, -0.4],
                covering: [HULL, GLASS],
                frame: STEEL,
                post_radius: 0.16,
                floor: HULL,
            },
        ),
    ];

    /// A point under it, by its number from the middle.
    fn point(&self, size: StationSize, index: usize) -> Vec2 {
        let share = index as f32 / (self.profile.len() - 1) as f32;
        vec2(share * (size.half_width + ROOF_OVERHANG), size.eaves + self.profile[index])
    }

    /// Its height at some metres from the middle.
    fn height_at(&self, size: StationSize, x: f32) -> f32 {
        let steps = x / self.point(size, 1).x;
        self.point(size, steps as usize).lerp(self.point(size, steps as usize + 1), steps.fract()).y
    }

    /// One of the `count` stripes of a module.
    fn stripe(&self, size: StationSize, index: usize, count: usize) -> Shape {
        let edge = |index: usize| MODULE_LENGTH * index as f32 / count as f32;
        let sheet = |side: f32, step: usize| {
            let [inner, outer] =
                [step, step + 1].map(|step| self.point(size, step) * vec2(side, 1.0));
            let up = Vec2::Y * ROOF_THICKNESS;
            let mut outline = [inner, outer, outer + up, inner + up];
            if side == LEFT {
                // Mirroring has made it clockwise.
                outline.reverse();
            }
            SPINE.bind(Shape::prism(&outline, edge(index), edge(index + 1), 1))
        };
        both_sides(|side| merge((0..self.profile.len() - 1).map(|step| sheet(side, step))))
    }

    /// A post, a brace and the rafters of one side.
    fn frame(&self, size: StationSize, side: f32) -> Shape {
        let at = |point: Vec2| at_tie(MIDDLE_TIE, side * point.x, point.y);
        let under = |x: f32| vec2(x, self.height_at(size, x));
        let tube =
            |from, to, girth: f32| Shape::tube(at(from), at(to), girth * self.post_radius, 8);
        let x = size.half_width - 0.05;
        let post = tube(vec2(x, size.floor), under(x), 1.0);
        let brace = tube(under(x) - Vec2::Y * 0.9, under(x - 1.0), 0.55);
        let below = |step| self.point(size, step) - Vec2::Y * 0.04;
        let rafters = (1..self.profile.len()).map(|step| tube(below(step - 1), below(step), 0.7));
        on_tie(MIDDLE_TIE, merge([post, brace, merge(rafters)]))
    }
}

pub fn meshes(name: &str, record: &TypeRecord, roof: &Roof) -> [Mesh; 3] {
    [Level::Near, Level::Far, Level::Speck]
        .map(|level| Mesh::at_level(name, level, fitted(record, parts(record, roof, level))))
}

fn parts(record: &TypeRecord, roof: &Roof, level: Level) -> Vec<Part> {
    let size = record.station;
    let StationSize { floor, edge, half_width, .. } = size;
    let strip = |from: f32, to: f32| {
        let half = vec2(to - from, DECK_THICKNESS) / 2.0;
        both_sides(|side| bar(level, vec2(side * from.midpoint(to), floor - half.y), half))
    };
    if level == Level::Speck {
        return vec![
            part(roof.floor, strip(edge, half_width)),
            part(roof.covering[0], roof.stripe(size, 0, 1)),
        ];
    }
    // Under a hanging train the floor is dark, and the warning line is beside that.
    let line = if record.hangs() { record.outermost_seat() + 0.5 } else { edge };
    let light_at = 0.6 * half_width;
    let lights = both_sides(|side| {
        bar(level, vec2(side * light_at, roof.height_at(size, light_at) - 0.12), vec2(0.07, 0.03))
    });
    let stripes = level.pick(4, 2, 2);
    let covering = |first: usize| {
        merge((first..stripes).step_by(2).map(|index| roof.stripe(size, index, stripes)))
    };
    let mut parts = vec![
        part(roof.floor, strip(line + EDGE_WIDTH, half_width + 0.15)),
        part(YELLOW, strip(line, line + EDGE_WIDTH)),
        part(BULB, lights),
        part(roof.covering[0], covering(0)),
        part(roof.covering[1], covering(1)),
    ];
    if record.hangs() {
        parts.push(part(CHARCOAL, strip(edge, line)));
    }
    let mut frame = both_sides(|side| roof.frame(size, side));
    if level == Level::Near {
        let rail = |height: f32| {
            both_sides(|side| {
                bar(level, vec2(side * (half_width - 0.05), floor + height), Vec2::splat(0.03))
            })
        };
        frame = merge([frame, rail(0.55), rail(1.0)]);
    }
    parts.push(part(roof.frame, frame));
    parts
}

/// Parts that are made true to size and the right way up, as the game needs them: it widens track
/// to its gauge, and turns hanging track over.
pub fn fitted(record: &TypeRecord, mut parts: Vec<Part>) -> Vec<Part> {
    let turn = if record.hangs() { -1.0 } else { 1.0 };
    let scale = vec2(turn / record.width_scale(), turn).extend(1.0);
    for vertex in parts.iter_mut().flat_map(|part| &mut part.shape.vertices) {
        vertex.position *= scale;
        vertex.normal = (vertex.normal * scale).normalize();
    }
    parts
}
