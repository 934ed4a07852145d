//! The three styles of track, each a rigged module in five levels of detail. The rails take
//! the first paint, and the spine the second.

use glam::{Vec2, vec2};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, Vertex, both_sides, merge, on_circle, rectangle};
use crate::track_rig::*;

/// Where the right-hand light is in the cross-section.
const BULB_OFFSET: Vec2 = vec2(0.64, -0.19);

/// How finely a module is made.
#[derive(Clone, Copy)]
struct Detail {
    segments: usize,
    sides: usize,
    /// Far parts are fatter by this factor, so that they stay wider than a pixel for longer.
    girth: f32,
}

impl Detail {
    fn at(level: Level) -> Self {
        level.pick(
            Self { segments: LINKS.into(), sides: 10, girth: 1.0 },
            Self { segments: 4, sides: 6, girth: 1.25 },
            Self { segments: 2, sides: 4, girth: 1.9 },
        )
    }
}

struct Style {
    name: &'static str,
    parts: fn(Detail) -> Vec<Part>,
    /// From afar, all but the rails is one tube of this material and radius.
    far_material: Material,
    far_radius: f32,
}

impl Style {
    fn model(&self) -> Model {
        let mut meshes = Vec::from(Mesh::levels(self.name, |level| {
            let mut parts = (self.parts)(Detail::at(level));
            parts.push(part(BULB, bulbs(level)));
            parts
        }));
        meshes.push(self.distant_mesh());
        meshes.push(self.speck_mesh());
        Model::skinned(meshes, bones())
    }

    fn distant_mesh(&self) -> Mesh {
        let rails = both_rails(|rail| bare_tube(rail, 2.4 * RAIL_RADIUS, 3));
        let spine = bare_tube(SPINE, self.far_radius, 4);
        let bulb = Shape::sphere(at_tie(MIDDLE_TIE, BULB_OFFSET.x, BULB_OFFSET.y), 0.28, 4);
        let parts = [
            part(PAINT, rails),
            part(self.far_material, spine),
            part(BULB, on_tie(MIDDLE_TIE, bulb)),
        ];
        Mesh::at_level(self.name, Level::Distant, parts)
    }

    fn speck_mesh(&self) -> Mesh {
        let whole = bare_tube(SPINE, self.far_radius + 0.3, 4);
        Mesh::at_level(self.name, Level::Speck, [part(self.far_material, whole)])
    }
}

/// Two rails and a round spine, joined by triangles of tube.
pub fn tubular() -> Model {
    let style = Style {
        name: "tubular",
        parts: tubular_parts,
        far_material: SECOND_PAINT,
        far_radius: 0.33,
    };
    let mut model = style.model();
    model.meshes.push(ribbon());
    model
}

fn tubular_parts(detail: Detail) -> Vec<Part> {
    let thickening = detail.girth.sqrt();
    let ties = on_each_tie(|tie| {
        let strut = |from: Chain, to: Chain| {
            let distance = tie_distance(tie);
            let sides = detail.sides / 2 + 1;
            Shape::tube(from.point_at(distance), to.point_at(distance), 0.045 * thickening, sides)
        };
        merge([strut(LEFT_RAIL, RIGHT_RAIL), strut(LEFT_RAIL, SPINE), strut(RIGHT_RAIL, SPINE)])
    });
    let spine = round_bar(SPINE, 0.2 * thickening, detail);
    vec![part(PAINT, steel_rails(detail)), part(SECOND_PAINT, merge([ties, spine]))]
}

/// Stands for far track of any style while its colour shows a speed or a force.
fn ribbon() -> Mesh {
    let detail = Detail { segments: 2, sides: 6, girth: 1.0 };
    Mesh::new("ribbon", [part(PAINT, round_bar(SPINE, 0.85, detail))])
}

/// Two rails on ribs that fan out from a square spine.
pub fn box_spine() -> Model {
    Style {
        name: "box_spine",
        parts: box_spine_parts,
        far_material: SECOND_PAINT,
        far_radius: 0.42,
    }
    .model()
}

fn box_spine_parts(detail: Detail) -> Vec<Part> {
    let rib =
        [vec2(-0.25, -0.5), vec2(0.25, -0.5), vec2(HALF_GAUGE, -0.03), vec2(-HALF_GAUGE, -0.03)];
    let ribs = plate_on_each_tie(&rib, 0.04);
    let spine = square_bar(SPINE, -0.1, vec2(0.27, 0.3), detail);
    vec![part(PAINT, steel_rails(detail)), part(SECOND_PAINT, merge([ribs, spine]))]
}

/// Steel running strips on stacks of planks, across wide sleepers.
pub fn wooden() -> Model {
    Style { name: "wooden", parts: wooden_parts, far_material: SECOND_MATT, far_radius: 0.6 }
        .model()
}

fn wooden_parts(detail: Detail) -> Vec<Part> {
    let strips = both_rails(|rail| square_bar(rail, 0.06, vec2(0.1 * detail.girth, 0.018), detail));
    let sleepers = box_on_each_tie(vec2(0.0, -0.37), vec2(1.15, 0.05), 0.13 * detail.girth);
    let stacks =
        both_rails(|rail| square_bar(rail, -0.13, vec2(0.08 * detail.girth, 0.19), detail));
    let walkway = square_bar(SPINE, 0.12, vec2(0.2, 0.02), detail);
    vec![part(PAINT, strips), part(SECOND_MATT, merge([sleepers, stacks, walkway]))]
}

/// The lights along both sides. Farther off they are fewer and larger.
fn bulbs(level: Level) -> Shape {
    let radius = level.pick(0.06, 0.11, 0.22);
    let sides = level.pick(6, 4, 4);
    let pair = |tie| {
        both_sides(|side| {
            Shape::sphere(at_tie(tie, side * BULB_OFFSET.x, BULB_OFFSET.y), radius, sides)
        })
    };
    match level {
        Level::Near => on_each_tie(pair),
        _ => on_tie(MIDDLE_TIE, pair(MIDDLE_TIE)),
    }
}

fn both_rails(make: impl Fn(Chain) -> Shape) -> Shape {
    merge([LEFT_RAIL, RIGHT_RAIL].map(make))
}

fn steel_rails(detail: Detail) -> Shape {
    both_rails(|rail| round_bar(rail, RAIL_RADIUS * detail.girth, detail))
}

/// Along a chain, with closed ends.
fn round_bar(chain: Chain, radius: f32, Detail { segments, sides, .. }: Detail) -> Shape {
    let outline: Vec<Vec2> =
        (0..sides).map(|side| chain.offset + on_circle(side, sides) * radius).collect();
    let wall = Shape::grid(sides, segments, |side, row| {
        let distance = MODULE_LENGTH * row as f32 / segments as f32;
        Vertex::new(outline[side % sides].extend(-distance), on_circle(side, sides).extend(0.0))
    });
    chain.bind(merge([wall, Shape::prism_ends(&outline, 0.0, MODULE_LENGTH)]))
}

/// Along a chain, with its centre `rise` above it.
fn square_bar(chain: Chain, rise: f32, half: Vec2, detail: Detail) -> Shape {
    let outline = rectangle(chain.offset + Vec2::Y * rise, half);
    chain.bind(Shape::prism(&outline, 0.0, MODULE_LENGTH, detail.segments))
}

/// Along a chain, in one segment and with open ends.
fn bare_tube(chain: Chain, radius: f32, sides: usize) -> Shape {
    chain.bind(Shape::tube(chain.point_at(0.0), chain.point_at(MODULE_LENGTH), radius, sides))
}
