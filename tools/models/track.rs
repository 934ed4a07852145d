//! The styles of track, each a rigged module in five levels of detail. The rails take
//! the first paint, and the spine the second.

use glam::{Vec2, vec2};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, Vertex, both_sides, merge, on_circle, rectangle};
use crate::track_rig::*;

/// Where the right-hand light is in the cross-section: on a tie, clear of the wheels, and under a
/// wooden walkway.
const BULB_ON_A_TIE: Vec2 = vec2(0.3, -0.25);
const BULB_ON_A_RIB: Vec2 = vec2(0.43, -0.27);
const BULB_ON_A_SLEEPER: Vec2 = vec2(1.44, -0.37);

/// From a bulb into whatever holds it.
const SOCKET: Vec2 = vec2(-0.07, 0.11);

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
    bulb: Vec2,
}

impl Style {
    fn model(&self) -> Model {
        let mut meshes = Vec::from(Mesh::levels(self.name, |level| {
            let mut parts = (self.parts)(Detail::at(level));
            parts.push(part(BULB, bulbs(level, self.bulb)));
            if level == Level::Near {
                parts.push(part(CHARCOAL, sockets(self.bulb)));
            }
            parts
        }));
        meshes.push(self.distant_mesh());
        meshes.push(self.speck_mesh());
        Model::skinned(meshes, bones())
    }

    fn distant_mesh(&self) -> Mesh {
        let rails = both_rails(|rail| bare_tube(rail, 2.4 * RAIL_RADIUS, 3));
        let spine = bare_tube(SPINE, self.far_radius, 4);
        let bulb = Shape::sphere(at_tie(MIDDLE_TIE, self.bulb.x, self.bulb.y), 0.24, 4);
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
        bulb: BULB_ON_A_TIE,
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
        bulb: BULB_ON_A_RIB,
    }
    .model()
}

fn box_spine_parts(detail: Detail) -> Vec<Part> {
    ribbed_box(detail, -0.1, vec2(0.27, 0.3))
}

/// The box's middle is `rise` above the spine's bones.
fn ribbed_box(detail: Detail, rise: f32, half: Vec2) -> Vec<Part> {
    let root = vec2(half.x - 0.02, SPINE.offset.y + rise);
    let rib = [root * vec2(-1.0, 1.0), root, vec2(HALF_GAUGE, -0.03), vec2(-HALF_GAUGE, -0.03)];
    let ribs = plate_on_each_tie(&rib, 0.04);
    let spine = square_bar(SPINE, rise, half, detail);
    vec![part(PAINT, steel_rails(detail)), part(SECOND_PAINT, merge([ribs, spine]))]
}

/// The track of each type but the sit-down and the wooden.
pub fn of_types() -> Model {
    let steel = |name, far_radius, parts| Style {
        name,
        parts,
        far_material: SECOND_PAINT,
        far_radius,
        bulb: BULB_ON_A_RIB,
    };
    let styles = [
        steel("inverted_track", 0.42, |detail| ribbed_box(detail, -0.08, vec2(0.22, 0.3))),
        steel("flying_track", 0.45, keel_parts),
        steel("wing_track", 0.55, |detail| ribbed_box(detail, -0.25, vec2(0.3, 0.45))),
        steel("dive_track", 0.5, |detail| ribbed_box(detail, -0.3, vec2(0.3, 0.5))),
        Style { bulb: vec2(0.3, -0.17), ..steel("spinning_track", 0.22, ladder_parts) },
        Style { bulb: vec2(0.66, -0.55), ..steel("swinging_track", 0.4, horseshoe_parts) },
    ];
    Model::skinned(styles.iter().flat_map(|style| style.model().meshes), bones())
}

/// A five-sided spine that comes to an edge.
fn keel_parts(detail: Detail) -> Vec<Part> {
    let keel = [
        vec2(0.0, -0.95),
        vec2(0.32, -0.55),
        vec2(0.26, -0.22),
        vec2(-0.26, -0.22),
        vec2(-0.32, -0.55),
    ];
    let spine = SPINE.bind(Shape::prism(&keel, 0.0, MODULE_LENGTH, detail.segments));
    let rib =
        [vec2(-0.3, -0.5), vec2(0.3, -0.5), vec2(HALF_GAUGE, -0.03), vec2(-HALF_GAUGE, -0.03)];
    vec![
        part(PAINT, steel_rails(detail)),
        part(SECOND_PAINT, merge([plate_on_each_tie(&rib, 0.05), spine])),
    ]
}

/// Light, flat track: rungs and diagonals between the rails, over a slim tube.
fn ladder_parts(detail: Detail) -> Vec<Part> {
    let radius = 0.035 * detail.girth;
    let sides = detail.sides / 2 + 1;
    let rungs = box_on_each_tie(vec2(0.0, -0.07), vec2(HALF_GAUGE, 0.05), 0.04 * detail.girth);
    let diagonal = |tie: u8| {
        let reach = MODULE_LENGTH / f32::from(TIES) / 2.0;
        let keel = |distance: f32| vec2(0.0, -0.18).extend(-distance);
        let strut = |rail: Chain| {
            Shape::tube(
                rail.point_at(tie_distance(tie)),
                keel(tie_distance(tie) + reach),
                radius,
                sides,
            )
        };
        both_rails(strut)
    };
    let mut keel = SPINE;
    keel.offset.y = -0.2;
    let frame = merge([rungs, on_each_tie(diagonal), round_bar(keel, 0.08 * detail.girth, detail)]);
    vec![part(PAINT, steel_rails(detail)), part(SECOND_PAINT, frame)]
}

/// A fat round spine, with ties that reach round the outside of the rails.
fn horseshoe_parts(detail: Detail) -> Vec<Part> {
    let ties = on_each_tie(|tie| {
        let corners =
            [vec2(0.0, -0.55), vec2(0.62, -0.48), vec2(0.8, -0.26), vec2(HALF_GAUGE, -0.04)];
        both_sides(|side| {
            let at = |corner: Vec2| at_tie(tie, side * corner.x, corner.y);
            merge(corners.windows(2).map(|ends| Shape::beam(at(ends[0]), at(ends[1]), 0.05)))
        })
    });
    let mut spine = SPINE;
    spine.offset.y = -0.55;
    let spine = round_bar(spine, 0.3 * detail.girth.sqrt(), detail);
    vec![part(PAINT, steel_rails(detail)), part(SECOND_PAINT, merge([ties, spine]))]
}

/// Steel running strips on stacks of planks, across wide sleepers, with a railed walkway each side.
pub fn wooden() -> Model {
    let style = Style {
        name: "wooden",
        parts: wooden_parts,
        far_material: SECOND_MATT,
        far_radius: 0.6,
        bulb: BULB_ON_A_SLEEPER,
    };
    let mut model = style.model();
    model.meshes.extend(Mesh::levels("wooden_handrails", handrails));
    model.meshes.push(Mesh::at_level(
        "wooden_handrails",
        Level::Distant,
        handrails(Level::Distant),
    ));
    model
}

fn wooden_parts(detail: Detail) -> Vec<Part> {
    let strips = both_rails(|rail| square_bar(rail, 0.06, vec2(0.1 * detail.girth, 0.018), detail));
    let sleepers = box_on_each_tie(vec2(0.0, -0.37), vec2(1.4, 0.05), 0.1 * detail.girth);
    let stacks =
        both_rails(|rail| square_bar(rail, -0.13, vec2(0.08 * detail.girth, 0.19), detail));
    let walkways = both_sides(|side| {
        let outline = rectangle(vec2(side * 1.05, -0.3), vec2(0.24, 0.02));
        SPINE.bind(Shape::prism(&outline, 0.0, MODULE_LENGTH, detail.segments.min(5)))
    });
    vec![part(PAINT, strips), part(SECOND_GRAIN, merge([sleepers, stacks, walkways]))]
}

fn handrails(level: Level) -> Vec<Part> {
    let handrail = |side: f32| {
        let top = vec2(side * 1.36, 0.6);
        if level == Level::Distant {
            let blade = [top - Vec2::Y * 0.05, top + Vec2::Y * 0.05];
            return SPINE.bind(Shape::prism(&blade, 0.0, MODULE_LENGTH, 1));
        }
        let at = |height| at_tie(MIDDLE_TIE, top.x, height);
        let post = on_tie(MIDDLE_TIE, Shape::beam(at(-0.35), at(top.y), 0.04));
        merge([
            bar(level, top, vec2(0.03, 0.05)),
            if level == Level::Far { Shape::default() } else { post },
        ])
    };
    vec![part(SECOND_MATT, both_sides(handrail))]
}

/// The lights along both sides. Farther off they are fewer and larger.
fn bulbs(level: Level, place: Vec2) -> Shape {
    let radius = level.pick(0.06, 0.09, 0.17);
    let sides = level.pick(6, 4, 4);
    let bulb = |tie, side: f32| Shape::sphere(at_tie(tie, side * place.x, place.y), radius, sides);
    let pair = |tie| both_sides(|side| bulb(tie, side));
    match level {
        Level::Near => on_each_tie(pair),
        _ => on_tie(MIDDLE_TIE, pair(MIDDLE_TIE)),
    }
}

fn sockets(place: Vec2) -> Shape {
    let socket = |tie, side: f32| {
        let at = |point: Vec2| at_tie(tie, side * point.x, point.y);
        Shape::tube(at(place), at(place + SOCKET), 0.025, 4)
    };
    on_each_tie(|tie| both_sides(|side| socket(tie, side)))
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
