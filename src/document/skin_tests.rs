//! Measures the track's skinned vertices: the asset's own, under the transforms that the
//! vertex shader is given.

use glam::{Affine3A, DVec3, Vec3};

use super::track_model::skin;
use crate::assets::{Assets, Mesh, Vertex};
use crate::track::testing::{START, any_track, bend, seeded, steady, track_of};
use crate::track::{Bend, Layout, Piece, Profile, Section, Span};

const GAUGE: f64 = 1.1;
const BONES_A_CHAIN: usize = 11;

fn vertices(mesh: &Mesh) -> Vec<Vertex> {
    let mut used = mesh.level_indices(0).to_vec();
    used.sort_unstable();
    used.dedup();
    used.iter().map(|&index| mesh.vertices[index as usize]).collect()
}

fn modules(span: &Span) -> Vec<Vec<Affine3A>> {
    let piece = Piece {
        index: 0,
        start: 0.0,
        section: Section::Plain,
        profile: Profile::standard(),
        span: span.clone().into(),
    };
    skin(Assets::builtin(), &piece)
        .collect::<Vec<_>>()
        .chunks(Assets::builtin().track_rig().bone_count())
        .map(<[_]>::to_vec)
        .collect()
}

fn skinned(vertex: &Vertex, bones: &[Affine3A]) -> DVec3 {
    let [a, b] = vertex.bones.map(|bone| bones[bone as usize].transform_point3(vertex.position));
    a.lerp(b, vertex.blend).as_dvec3()
}

/// The rings of vertices along one chain (left rail, right rail, spine), in order.
fn rings(chain: usize) -> Vec<Vec<Vertex>> {
    let all = vertices(Assets::builtin().named("tubular"));
    let ring = |bone| {
        let mut ring: Vec<Vertex> =
            all.iter().filter(|v| v.bones[0] as usize == bone).copied().collect();
        ring.sort_by(|a, b| a.position.to_array().partial_cmp(&b.position.to_array()).unwrap());
        ring.dedup_by_key(|vertex| vertex.position);
        ring
    };
    (chain * BONES_A_CHAIN..(chain + 1) * BONES_A_CHAIN).map(ring).collect()
}

/// The centres of a chain's skinned rings along a piece.
fn centres(span: &Span, chain: usize) -> Vec<DVec3> {
    let (rings, mut centres) = (rings(chain), Vec::new());
    for bones in modules(span) {
        centres.pop();
        centres.extend(rings.iter().map(|ring| {
            ring.iter().map(|v| skinned(v, &bones)).sum::<DVec3>() / ring.len() as f64
        }));
    }
    centres
}

fn length(points: &[DVec3]) -> f64 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The curvature vector of the circle through three points, near enough.
fn curvature(points: &[DVec3]) -> DVec3 {
    let [first, second] = [points[1] - points[0], points[2] - points[1]];
    (second.normalize() - first.normalize()) * 2.0 / (first.length() + second.length())
}

#[test]
fn joins_open_less_than_a_millimetre() {
    seeded(60, any_track(), |track| {
        let layout = Layout::standard(track);
        let modules: Vec<_> = layout.pieces().flat_map(|(_, _, span)| modules(span)).collect();
        for rings in [0, 1, 2].map(rings) {
            for pair in modules.windows(2) {
                for (end, start) in rings[BONES_A_CHAIN - 1].iter().zip(&rings[0]) {
                    assert!(skinned(end, &pair[0]).distance(skinned(start, &pair[1])) < 1e-3);
                }
            }
        }
    });
}

#[test]
fn the_gauge_holds_within_one_percent() {
    seeded(60, any_track(), |track| {
        for (_, _, span) in Layout::standard(track).pieces() {
            let right = centres(span, 1);
            for (index, point) in centres(span, 0).iter().enumerate() {
                let nearby = &right[index.saturating_sub(2)..right.len().min(index + 3)];
                let to_segment = |s: &[DVec3]| {
                    let along = (point - s[0]).dot(s[1] - s[0]) / s[0].distance_squared(s[1]);
                    point.distance(s[0].lerp(s[1], along.clamp(0.0, 1.0)))
                };
                let gauge = nearby.windows(2).map(to_segment).fold(f64::MAX, f64::min);
                assert!((gauge / GAUGE - 1.0).abs() < 0.01, "gauge {gauge}");
            }
        }
    });
}

#[test]
fn rail_lengths_in_a_steady_turn_or_hill_follow_the_radius() {
    seeded(
        60,
        (5.0..60.0, 10.0..90.0, -80.0..80.0, 0..3_usize),
        |(radius, degrees, bank, kind)| {
            let (radius, degrees, bank, kind): (f64, f64, f64, usize) =
                (radius, degrees, bank, kind);
            let arc = radius * degrees.to_radians();
            let (angle, whole) = (3.0 * degrees, 3.0 * arc);
            let shape = [
                bend(angle, 0.0, 0.0, whole),
                bend(0.0, angle, 0.0, whole),
                bend(0.0, -angle, 0.0, whole),
            ][kind];
            let layout = Layout::standard(steady(START.rolled(bank.to_radians()), shape, 3));
            let span = layout.span(1).unwrap();
            let frame = span.frame(0.0);
            for (chain, side) in [(0, -GAUGE / 2.0), (1, GAUGE / 2.0)] {
                let offset =
                    frame.pose.right() * side - frame.pose.up * Profile::standard().heartline;
                let farther = -offset.dot(frame.curvature.normalize());
                let measured = length(&centres(span, chain));
                assert!((measured / (arc * (radius + farther) / radius) - 1.0).abs() < 1e-3);
            }
        },
    );
}

#[test]
fn each_rails_bones_are_stretched_to_meet_the_next() {
    let turn = bend(60.0, 0.0, 0.0, 8.0);
    let layout = Layout::standard(track_of(&[turn; 3]));
    let (bones, rest) =
        (&modules(layout.span(1).unwrap())[0], Assets::builtin().track_rest_bones());
    for bone in (0..3 * BONES_A_CHAIN).filter(|bone| bone % BONES_A_CHAIN != 0) {
        let head = rest[bone].position.as_vec3();
        let [reached, actual] = [bone - 1, bone].map(|by| bones[by].transform_point3(head));
        let along = bones[bone].transform_vector3(Vec3::Z).normalize();
        assert!((reached - actual).dot(along).abs() < 5e-4);
    }
}

#[test]
fn ties_keep_their_shape() {
    let first_tie = 3 * BONES_A_CHAIN as u16;
    let tie: Vec<Vertex> = vertices(Assets::builtin().named("tubular"))
        .into_iter()
        .filter(|v| v.bones[0] == first_tie)
        .collect();
    seeded(30, any_track(), |track| {
        for bones in Layout::standard(track).pieces().flat_map(|(_, _, span)| modules(span)) {
            for pair in tie.windows(2) {
                let now = skinned(&pair[0], &bones).distance(skinned(&pair[1], &bones));
                assert!(
                    (now - f64::from(pair[0].position.distance(pair[1].position))).abs() < 1e-4
                );
            }
        }
    });
}

#[test]
fn straights_stay_straight_beside_any_bend() {
    let sharp = bend(60.0, 40.0, 70.0, 8.0);
    let layout = Layout::standard(track_of(&[sharp, Bend::straight(12.0), sharp]));
    for chain in 0..3 {
        let points = centres(layout.span(1).unwrap(), chain);
        let direction = (points[points.len() - 1] - points[0]).normalize();
        assert!(points.iter().all(|point| (point - points[0]).cross(direction).length() < 1e-4));
    }
}

#[test]
fn curvature_changes_no_more_across_a_join_than_beside_it() {
    seeded(60, any_track(), |track| {
        let layout = Layout::standard(track);
        let rails: Vec<_> = layout.pieces().map(|(_, _, span)| centres(span, 0)).collect();
        for pair in rails.windows(2) {
            let points = [&pair[0][pair[0].len() - 4..], &pair[1][1..4]].concat();
            let curvatures: Vec<DVec3> = points.windows(3).map(curvature).collect();
            let change = |index: usize| curvatures[index].distance(curvatures[index + 1]);
            let (across, beside) = (change(1) + change(2), change(0) + change(3));
            assert!(across < 2.0 * beside + 0.005, "{across} across, {beside} beside");
        }
    });
}

#[test]
fn neighbouring_bones_differ_little_so_nothing_flips_or_pinches() {
    seeded(60, any_track(), |track| {
        for bones in Layout::standard(track).pieces().flat_map(|(_, _, span)| modules(span)) {
            for pair in bones[2 * BONES_A_CHAIN..3 * BONES_A_CHAIN].windows(2) {
                let angle = |axis| {
                    pair[0]
                        .transform_vector3(axis)
                        .angle_between(pair[1].transform_vector3(axis))
                        .to_degrees()
                };
                assert!(
                    angle(Vec3::Z) < 4.0 && angle(Vec3::Y) < 9.0,
                    "{} {}",
                    angle(Vec3::Z),
                    angle(Vec3::Y)
                );
            }
        }
    });
}
