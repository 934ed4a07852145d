use glam::dvec3;

use super::*;
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::track::testing::{START, bend, steady, with_sections};
use crate::track::{Bend, Section, Track};

fn works(track: Track, ground: impl Fn(DVec2) -> f64) -> Earthworks {
    let theme = Catalog::builtin().themes.stock("mine");
    Earthworks::new(&Layout::standard(track), &theme, &Terrain::from_fn(ground), Assets::builtin())
}

/// 160 m of level track along Z through the origin, 3 m up.
fn level() -> Track {
    let start = Pose { position: dvec3(0.0, 3.0, 80.0), ..START };
    with_sections(steady(start, Bend::straight(160.0), 1), &[(0, Section::Plain)])
}

/// Across the track, with slopes of one in four.
fn ridge(height: f64) -> impl Fn(DVec2) -> f64 {
    move |place| (height - place.y.abs() / 4.0).max(0.0)
}

fn is_hole(works: &Earthworks, point: DVec3) -> bool {
    works.rings.iter().any(|ring| ring.hole()(point) > 0.0)
}

#[test]
fn track_that_clears_the_ground_cuts_nothing() {
    assert!(works(level(), ridge(1.0)).rings.is_empty());
}

#[test]
fn a_low_ridge_is_cut_open_wherever_it_is_above_the_floor() {
    let works = works(level(), ridge(5.0));
    assert!(works.rings.iter().all(|ring| !ring.is_tunnel));
    // The floor is 1.8 m under the heartline, and the ridge is that high 15.2 m from its top.
    let length: f64 = works.rings.iter().map(Ring::length).sum();
    assert!((30.4 - 0.8..30.4 + 3.2).contains(&length), "{length}");
    assert!(is_hole(&works, dvec3(2.6, 5.0, 0.0)));
    assert!(!is_hole(&works, dvec3(3.3, 5.0, 0.0)));
}

#[test]
fn a_hill_has_a_cutting_on_each_side_of_one_tunnel_and_keeps_its_top() {
    let works = works(level(), ridge(16.0));
    let stretches = works.rings.chunk_by(|a, b| a.is_tunnel == b.is_tunnel);
    assert_eq!(Vec::from_iter(stretches.map(|rings| rings[0].is_tunnel)), [false, true, false]);
    for z in -38..38 {
        let place = DVec2::new(0.0, z.into());
        assert!(!is_hole(&works, dvec3(0.0, ridge(16.0)(place), place.y)), "{z}");
    }
}

#[test]
fn no_ground_is_left_across_the_riders_way() {
    for slope in [10.0, 35.0, 60.0, 90.0] {
        let start = Pose { position: DVec3::Y * 6.0, ..START };
        let over_the_top = steady(start, bend(0.0, -slope, 0.0, 6.0), 1);
        let entry = over_the_top.joints()[1].pose;
        let dive = with_sections(steady(entry, Bend::straight(40.0), 1), &[(0, Section::Plain)]);
        let works = works(dive, |_| 0.0);
        let crossing = entry.advanced(entry.position.y / -entry.forward.y).position;
        for aside in [-1.5, 0.0, 1.5] {
            assert!(is_hole(&works, crossing + DVec3::X * aside), "{slope}° at {aside}");
        }
    }
}
