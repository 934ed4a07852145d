//! Measures the track's skinned vertices: the asset's own, under the transforms that the
//! vertex shader is given.

use glam::{Affine3A, DVec3, Vec3};
use proptest::prelude::*;

use super::track_model::skin;
use crate::assets::{Assets, Vertex};
use crate::track::testing::{
    START, WIDE_PROFILE, any_track, assert_near, bend, seeded, steady, track_of,
};
use crate::track::{Bend, Layout, Piece, Profile};

/// The chains of bones, in the rig's order. The ties' bones come after them.
const LEFT_RAIL: usize = 0;
const RIGHT_RAIL: usize = 1;
const SPINE: usize = 2;
const CHAINS: [usize; 3] = [LEFT_RAIL, RIGHT_RAIL, SPINE];
const BONES_A_CHAIN: usize = 11;
const FIRST_TIE: usize = CHAINS.len() * BONES_A_CHAIN;

fn profiles() -> [Profile; 2] {
    [Profile::standard(), WIDE_PROFILE]
}

/// The vertices of tubular track that follow a bone most, without repeats.
fn vertices_of(bone: usize) -> Vec<Vertex> {
    let mesh = Assets::builtin().named("tubular");
    let all = mesh.level_indices(0).iter().map(|&index| mesh.vertices[index as usize]);
    let mut vertices: Vec<Vertex> = all.filter(|vertex| vertex.bones[0] as usize == bone).collect();
    vertices.sort_by(|a, b| a.position.to_array().partial_cmp(&b.position.to_array()).unwrap());
    vertices.dedup_by_key(|vertex| vertex.position);
    vertices
}

/// The rings of vertices along one chain, in order.
fn rings(chain: usize) -> Vec<Vec<Vertex>> {
    (chain * BONES_A_CHAIN..(chain + 1) * BONES_A_CHAIN).map(vertices_of).collect()
}

/// The bones of each module of a piece.
fn modules(piece: &Piece) -> Vec<Vec<Affine3A>> {
    let assets = Assets::builtin();
    let bones: Vec<Affine3A> = skin(assets, piece).collect();
    bones.chunks(assets.track_rig().bone_count()).map(<[_]>::to_vec).collect()
}

fn all_modules(layout: &Layout) -> Vec<Vec<Affine3A>> {
    layout.pieces().iter().flat_map(modules).collect()
}

fn skinned(vertex: &Vertex, bones: &[Affine3A]) -> DVec3 {
    let [a, b] = vertex.bones.map(|bone| bones[bone as usize].transform_point3(vertex.position));
    a.lerp(b, vertex.blend).as_dvec3()
}

/// The centres of a chain's skinned rings along a piece.
fn centres(piece: &Piece, rings: &[Vec<Vertex>]) -> Vec<DVec3> {
    let mut centres = Vec::new();
    for bones in modules(piece) {
        // A module's first ring is where the last of the one before is.
        centres.pop();
        for ring in rings {
            let sum: DVec3 = ring.iter().map(|vertex| skinned(vertex, &bones)).sum();
            centres.push(sum / ring.len() as f64);
        }
    }
    centres
}

fn length(points: &[DVec3]) -> f64 {
    points.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

fn distance_to_line(point: DVec3, line: &[DVec3]) -> f64 {
    let to_segment = |&[from, to]: &[DVec3; 2]| {
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    line.array_windows().map(to_segment).fold(f64::MAX, f64::min)
}

/// The curvature vector of the circle through three points, near enough.
fn curvature([a, b, c]: &[DVec3; 3]) -> DVec3 {
    let first = b - a;
    let second = c - b;
    (second.normalize() - first.normalize()) * 2.0 / (first.length() + second.length())
}

#[test]
fn joins_open_less_than_a_millimetre() {
    let chains = CHAINS.map(rings);
    seeded(60, any_track(), |track| {
        for profile in profiles() {
            for [module, next] in all_modules(&Layout::new(track.clone(), profile)).array_windows()
            {
                for rings in &chains {
                    for (end, start) in rings[BONES_A_CHAIN - 1].iter().zip(&rings[0]) {
                        assert_near(skinned(end, module), skinned(start, next), 1e-3);
                    }
                }
            }
        }
    });
}

#[test]
fn the_gauge_is_the_types_within_one_percent() {
    let left_rings = rings(LEFT_RAIL);
    let right_rings = rings(RIGHT_RAIL);
    seeded(60, any_track(), |track| {
        for profile in profiles() {
            for piece in Layout::new(track.clone(), profile).pieces() {
                let right = centres(piece, &right_rings);
                for (index, point) in centres(piece, &left_rings).into_iter().enumerate() {
                    let opposite = &right[index.saturating_sub(2)..right.len().min(index + 3)];
                    assert_near(distance_to_line(point, opposite) / profile.gauge, 1.0, 0.01);
                }
            }
        }
    });
}

/// A steady turn, valley or crest, from any bank, in three equal pieces.
#[derive(Clone, Copy, Debug)]
struct SteadyCurve {
    radius: f64,
    /// The length of one piece.
    arc: f64,
    bank: f64,
    whole: Bend,
}

fn any_steady_curve() -> impl Strategy<Value = SteadyCurve> {
    let choices = (5.0..60.0, 10.0..90.0_f64, -80.0..80.0_f64, 0..3_usize);
    choices.prop_map(|(radius, degrees, bank, kind)| {
        let arc = radius * degrees.to_radians();
        let whole = match kind {
            0 => bend(3.0 * degrees, 0.0, 0.0, 3.0 * arc),
            1 => bend(0.0, 3.0 * degrees, 0.0, 3.0 * arc),
            _ => bend(0.0, -3.0 * degrees, 0.0, 3.0 * arc),
        };
        SteadyCurve { radius, arc, bank: bank.to_radians(), whole }
    })
}

#[test]
fn rail_lengths_in_a_steady_turn_or_hill_follow_the_radius() {
    let rails = [(rings(LEFT_RAIL), -0.5), (rings(RIGHT_RAIL), 0.5)];
    seeded(60, any_steady_curve(), |SteadyCurve { radius, arc, bank, whole }| {
        for profile in profiles() {
            let layout = Layout::new(steady(START.rolled(bank), whole, 3), profile);
            let piece = &layout.pieces()[1];
            let frame = piece.span.frame(0.0);
            for (rings, side) in &rails {
                let offset =
                    frame.pose.right() * side * profile.gauge - frame.pose.up * profile.heartline;
                let rail_radius = radius - offset.dot(frame.curvature.normalize());
                let expected = arc * rail_radius / radius;
                assert_near(length(&centres(piece, rings)) / expected, 1.0, 1e-3);
            }
        }
    });
}

#[test]
fn each_rails_bones_are_stretched_to_meet_the_next() {
    let turn = bend(60.0, 0.0, 0.0, 8.0);
    let layout = Layout::standard(track_of(&[turn; 3]));
    let bones = &modules(&layout.pieces()[1])[0];
    let rest = Assets::builtin().track_rest_bones();
    for bone in (0..FIRST_TIE).filter(|bone| bone % BONES_A_CHAIN != 0) {
        let head = rest[bone].position.as_vec3();
        let gap = bones[bone - 1].transform_point3(head) - bones[bone].transform_point3(head);
        let along = bones[bone].transform_vector3(Vec3::Z).normalize();
        assert!(gap.dot(along).abs() < 5e-4);
    }
}

/// Checks that skinning keeps the distances among a bone's vertices, once they are scaled across.
fn assert_keeps_its_shape(bone: usize, profile: Profile, across: f32) {
    let vertices = vertices_of(bone);
    let scale = Vec3::new(across, 1.0, 1.0);
    seeded(30, any_track(), |track| {
        for bones in all_modules(&Layout::new(track, profile)) {
            for [a, b] in vertices.array_windows() {
                let at_rest = ((a.position - b.position) * scale).length();
                assert_near(skinned(a, &bones).distance(skinned(b, &bones)), at_rest.into(), 1e-4);
            }
        }
    });
}

#[test]
fn ties_keep_their_shape() {
    assert_keeps_its_shape(FIRST_TIE, Profile::standard(), 1.0);
}

#[test]
fn ties_stretch_across_to_a_wider_gauge() {
    assert_keeps_its_shape(FIRST_TIE, WIDE_PROFILE, 1.5);
}

#[test]
fn rails_keep_their_section_at_a_wider_gauge() {
    assert_keeps_its_shape(LEFT_RAIL * BONES_A_CHAIN, WIDE_PROFILE, 1.0);
}

#[test]
fn straights_stay_straight_beside_any_bend() {
    let sharp = bend(60.0, 40.0, 70.0, 8.0);
    let layout = Layout::standard(track_of(&[sharp, Bend::straight(12.0), sharp]));
    for chain in CHAINS {
        let points = centres(&layout.pieces()[1], &rings(chain));
        let direction = (points[points.len() - 1] - points[0]).normalize();
        for point in &points {
            assert_near((point - points[0]).cross(direction), DVec3::ZERO, 1e-4);
        }
    }
}

#[test]
fn curvature_changes_no_more_across_a_join_than_beside_it() {
    let rings = rings(LEFT_RAIL);
    seeded(60, any_track(), |track| {
        let layout = Layout::standard(track);
        let rails: Vec<_> = layout.pieces().iter().map(|piece| centres(piece, &rings)).collect();
        for [before, after] in rails.array_windows() {
            // The join, with three points on each side.
            let points = [&before[before.len() - 4..], &after[1..4]].concat();
            let curvatures: Vec<DVec3> = points.array_windows().map(curvature).collect();
            let change = |index: usize| curvatures[index].distance(curvatures[index + 1]);
            let across = change(1) + change(2);
            let beside = change(0) + change(3);
            assert!(across < 2.0 * beside + 0.005, "{across} across, {beside} beside");
        }
    });
}

#[test]
fn neighbouring_bones_differ_little_so_nothing_flips_or_pinches() {
    seeded(60, any_track(), |track| {
        for bones in all_modules(&Layout::standard(track)) {
            for [bone, next] in bones[SPINE * BONES_A_CHAIN..][..BONES_A_CHAIN].array_windows() {
                let degrees_between = |axis: Vec3| {
                    let angle =
                        bone.transform_vector3(axis).angle_between(next.transform_vector3(axis));
                    angle.to_degrees()
                };
                assert!(degrees_between(Vec3::Z) < 4.0);
                assert!(degrees_between(Vec3::Y) < 9.0);
            }
        }
    });
}
