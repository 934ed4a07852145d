//! Whether the riders' envelope, a tube round the heartline, meets anything.

use glam::DVec3;

use super::bore::can_be_bored;
use super::obstacles::Obstacles;
use super::props_in_the_way::PropsBeside;
use super::site::{CoasterGeometry, Site, ground_of};
use super::track_points::Part;
use crate::math::Area;
use crate::track::{ClearancePoint, Piece, Profile};
use crate::train::{Blocks, Report, Warning, WarningKind};

/// Half the thickness of a station's parts, in metres.
const STATION_MARGIN: f64 = 0.2;
/// Track within at least this many metres along the line is the riders' own.
const MIN_OWN_TRACK_REACH: f64 = 7.0;

/// Track this near along the line is the riders' own, and is not in their way.
pub fn own_track_reach(profile: Profile) -> f64 {
    MIN_OWN_TRACK_REACH.max(2.0 * profile.separation_from(profile))
}

/// Something wrong with a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Violation {
    kind: WarningKind,
    /// Metres along the piece.
    along: f64,
    position: DVec3,
}

impl CoasterGeometry {
    /// The test run, with warnings of what its riders would meet.
    pub fn report(&self, site: &Site) -> Report {
        let mut obstacles = Obstacles::within(Area::NOWHERE, &self.layout, site);
        let by_piece = self.layout.pieces().iter().map(|piece| violations(piece, &mut obstacles));
        self.report_with(by_piece, None)
    }

    /// `violations` are each piece's, and `blocks` stand in for a trial.
    pub fn report_with(
        &self,
        violations: impl Iterator<Item = impl AsRef<[Violation]>>,
        blocks: Option<&Blocks>,
    ) -> Report {
        let layout = &self.layout;
        let mut report = Report::of_forces(layout, self.config).with_blocks(blocks);
        let mut warnings = Vec::new();
        for (piece, violations) in layout.pieces().iter().zip(violations) {
            // Past the route's end, pieces count back from the first joint.
            let is_behind = piece.start > layout.extent().end - 1e-6;
            let start = if is_behind { piece.start - layout.length() } else { piece.start };
            for &Violation { kind, along, position } in violations.as_ref() {
                let distance = report.run_distance(start + along);
                warnings.push(Warning { kind, distance, position });
            }
        }
        report.warn(warnings);
        report
    }
}

/// All that is wrong with a piece of the coaster that `obstacles` are for.
pub fn violations(piece: &Piece, obstacles: &mut Obstacles) -> Vec<Violation> {
    obstacles.cover(ground_of(piece));
    let props = PropsBeside::new(piece, 0.0, obstacles.land);
    let mut violations = Vec::new();
    for point in &piece.span.table().clearance_points {
        let ClearancePoint { along, heart, up, .. } = *point;
        let rails = point.rails(piece.profile);
        let mut add = |kind| violations.push(Violation { kind, along, position: heart });
        if point.rails_radius(piece.profile) < piece.profile.min_radius {
            add(WarningKind::TightCurve);
        }
        let terrain = &obstacles.land.terrain;
        let is_sunk =
            terrain.headroom(heart) < piece.profile.envelope || terrain.headroom(rails) < 0.0;
        if is_sunk && !can_be_bored(point, piece, terrain) {
            add(WarningKind::Underground);
        }
        if props.met_at(heart).next().is_some() {
            add(WarningKind::HitsScenery);
        }
        let underside = heart - up * piece.profile.heartline.abs();
        if !piece.section.is_station() && obstacles.blocks_path(underside) {
            add(WarningKind::BlocksPath);
        }
        if hits_track(heart, piece.start + along, obstacles) {
            add(WarningKind::HitsTrack);
        }
        if obstacles.meets_station(heart, STATION_MARGIN) {
            add(WarningKind::HitsSupport);
        }
    }
    violations
}

/// Whether riders at a point of the heartline, at a distance along it, would meet any track but
/// what they are on.
fn hits_track(heart: DVec3, distance: f64, obstacles: &Obstacles) -> bool {
    let own = &obstacles.own;
    let clearance = |from: Profile| own.profile.envelope + from.track_radius();
    let reach = own_track_reach(own.profile);
    let is_elsewhere = |other| obstacles.apart_along_track(other, distance) >= reach;
    own.of(Part::Track).any_near(heart, clearance(own.profile), is_elsewhere)
        || obstacles.others.any_near(Part::Track, heart, clearance)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::catalog::Catalog;
    use crate::math::Pose;
    use crate::park::land::{Land, Path, Prop, Terrain, WATER_LEVEL};
    use crate::track::testing::{START, WIDE_PROFILE, bend, steady, track_of, with_sections};
    use crate::track::{Bend, Layout, Section, Track};

    fn standard(track: Track) -> CoasterGeometry {
        CoasterGeometry::of(Layout::standard(track))
    }

    fn wide(track: Track) -> CoasterGeometry {
        CoasterGeometry::of(Layout::new(track, WIDE_PROFILE))
    }

    /// Those of shape and clearance, which are listed last.
    fn warnings_on(site: &Site, coaster: CoasterGeometry) -> Vec<WarningKind> {
        let kinds = coaster.report(site).warnings.into_iter().map(|warning| warning.kind);
        kinds.filter(|&kind| kind >= WarningKind::TightCurve).collect()
    }

    fn warnings_alone(coaster: CoasterGeometry) -> Vec<WarningKind> {
        warnings_on(&Site::bare(&[]), coaster)
    }

    fn warnings_beside(other: &CoasterGeometry, coaster: CoasterGeometry) -> Vec<WarningKind> {
        warnings_on(&Site::bare(&[other]), coaster)
    }

    /// Level, driven track along -Z, whose middle is at `middle`.
    fn straight_through(middle: DVec3) -> Track {
        let start = Pose { position: middle + DVec3::Z * 20.0, ..START };
        with_sections(Track::station(start, 40.0), &[(0, Section::TYRES)])
    }

    /// It crosses its own start, after climbing at an angle in degrees.
    fn crossing(climb: f64) -> CoasterGeometry {
        let turn = bend(90.0, 0.0, 0.0, 15.0);
        let rise = bend(0.0, climb, 0.0, 5.0);
        standard(track_of(&[Bend::straight(30.0), rise, turn, turn, turn, Bend::straight(25.0)]))
    }

    #[test]
    fn track_that_crosses_itself_is_warned_of_on_both_passes() {
        assert_eq!(warnings_alone(crossing(0.0)), [WarningKind::HitsTrack; 2]);
    }

    #[test]
    fn track_may_pass_well_above_itself() {
        assert_eq!(warnings_alone(crossing(5.0)), []);
    }

    /// Those of track that crosses another coaster's station, some metres above its heartline.
    fn warnings_over_a_station(above: f64) -> Vec<WarningKind> {
        let start = Pose::new(START.position + DVec3::new(-10.0, above, -15.0), DVec3::X, DVec3::Y);
        warnings_beside(
            &standard(Track::station(START, 30.0)),
            standard(Track::station(start, 20.0)),
        )
    }

    #[test]
    fn another_coasters_track_is_in_the_way() {
        assert!(warnings_over_a_station(0.0).contains(&WarningKind::HitsTrack));
    }

    #[test]
    fn a_shared_index_gives_each_coaster_the_warnings_that_its_own_would() {
        let mut random = fastrand::Rng::with_seed(5);
        let coaster = |number: usize| {
            let middle = DVec3::new(random.f64() * 20.0, 4.0 + random.f64() * 20.0, 0.0);
            let track = Track::station(Pose { position: middle, ..START }, 30.0);
            if number.is_multiple_of(3) { wide(track) } else { standard(track) }
        };
        let all: Vec<CoasterGeometry> = (0..12).map(coaster).collect();
        let land = Land::default();
        let mut warned = 0;
        for (index, shared) in Site::of_each(&all, &land).iter().enumerate() {
            let warnings = warnings_on(shared, all[index].clone());
            assert_eq!(
                warnings,
                warnings_on(&Site::around(&all, index, &land), all[index].clone())
            );
            warned += usize::from(!warnings.is_empty());
        }
        assert!((1..all.len()).contains(&warned), "{warned}");
    }

    #[test]
    fn a_station_is_in_the_way_as_far_up_as_its_roof() {
        assert_eq!(warnings_over_a_station(3.0), [WarningKind::HitsSupport]);
        assert_eq!(warnings_over_a_station(6.0), []);
    }

    #[track_caller]
    fn assert_only_low_track_is_warned(land: &Land, kind: WarningKind) {
        let site = Site::among(Vec::new(), land);
        let all_warnings_at = |height: f64| -> Vec<WarningKind> {
            let report = standard(straight_through(DVec3::Y * height)).report(&site);
            report.warnings.iter().map(|warning| warning.kind).collect()
        };
        assert_eq!(all_warnings_at(3.5), [WarningKind::NoStation, kind]);
        assert_eq!(all_warnings_at(11.0), [WarningKind::NoStation]);
    }

    fn land_with_an_oak(place: DVec2) -> Land {
        let mut land = Land::default();
        land.plant(Prop::new(Catalog::builtin().scenery.stock("oak"), place, 0.0, 1.0));
        land
    }

    #[test]
    fn a_hill_is_bored_through_with_the_trees_and_the_path_on_top_of_it() {
        let terrain = Terrain::from_fn(|place| (12.0 - place.length() / 2.0).max(0.0));
        let mut land = Land { terrain, ..Land::default() };
        land.scenery.add(Prop::new(Catalog::builtin().scenery.stock("oak"), DVec2::X, 0.0, 1.0));
        land.paths_mut().push(Path::along(&[DVec2::X * -9.0, DVec2::X * 9.0], 3.0));
        let through = standard(straight_through(DVec3::Y * 3.5));
        assert_eq!(warnings_on(&Site::among(Vec::new(), &land), through), []);
    }

    fn warnings_on_a_lake(coaster: CoasterGeometry) -> Vec<WarningKind> {
        let land = Land { terrain: Terrain::from_fn(|_| -5.0), ..Land::default() };
        warnings_on(&Site::among(Vec::new(), &land), coaster)
    }

    #[test]
    fn track_may_pass_under_a_lake_and_not_through_it() {
        let at_height =
            |height: f64| warnings_on_a_lake(standard(straight_through(DVec3::Y * height)));
        assert_eq!(at_height(-9.0), []);
        assert_eq!(at_height(-6.0), [WarningKind::Underground]);
    }

    #[test]
    fn headroom_over_a_bridge_is_measured_from_its_deck() {
        let mut land = Land { terrain: Terrain::from_fn(|_| -5.0), ..Land::default() };
        land.paths_mut().push(Path::along(&[DVec2::X * -90.0, DVec2::X * 50.0], 3.0));
        let at_height = |height: f64| {
            warnings_on(
                &Site::among(Vec::new(), &land),
                standard(straight_through(DVec3::Y * height)),
            )
        };
        assert_eq!(at_height(3.3), [WarningKind::BlocksPath]);
        assert_eq!(at_height(4.0), []);
    }

    #[test]
    fn a_tree_is_in_the_way_of_low_track_only() {
        assert_only_low_track_is_warned(&land_with_an_oak(DVec2::X), WarningKind::HitsScenery);
    }

    #[test]
    fn a_path_is_in_the_way_of_low_track_only() {
        let mut land = Land::default();
        land.paths_mut().push(Path::along(&[DVec2::X * -90.0, DVec2::X * 50.0], 3.0));
        assert_only_low_track_is_warned(&land, WarningKind::BlocksPath);
    }

    #[test]
    fn a_tight_curve_is_warned_of() {
        let hairpin = standard(track_of(&[bend(90.0, 0.0, 0.0, 5.0)]));
        assert_eq!(warnings_alone(hairpin), [WarningKind::TightCurve]);
    }

    #[test]
    fn the_rails_radius_decides_whether_a_curve_is_too_tight() {
        let pitching = |degrees: f64, radius: f64| {
            let whole = bend(0.0, degrees, 0.0, degrees.abs().to_radians() * radius);
            warnings_alone(standard(steady(START, whole, 3)))
        };
        assert_eq!(pitching(80.0, 3.3), []);
        assert_eq!(pitching(-80.0, 3.8), [WarningKind::TightCurve]);
    }

    #[test]
    fn a_dive_into_the_water_is_warned_of() {
        let dive = standard(track_of(&[bend(0.0, -60.0, 0.0, 20.0), Bend::straight(70.0)]));
        assert_eq!(warnings_on_a_lake(dive), [WarningKind::Underground]);
    }

    #[test]
    fn riders_clear_the_water_by_their_own_envelope() {
        let at_height = |height: f64| {
            warnings_on_a_lake(wide(straight_through(DVec3::Y * (height + WATER_LEVEL))))
        };
        assert_eq!(at_height(WIDE_PROFILE.envelope + 0.01), []);
        assert_eq!(at_height(WIDE_PROFILE.envelope - 0.01), [WarningKind::Underground]);
    }

    #[test]
    fn riders_clear_scenery_by_their_own_envelope() {
        let land = land_with_an_oak(DVec2::ZERO);
        let site = Site::among(Vec::new(), &land);
        let passing = |x: f64| warnings_on(&site, wide(straight_through(DVec3::new(x, 4.0, 0.0))));
        let least = 0.8 * land.scenery.iter().next().unwrap().radius() + WIDE_PROFILE.envelope;
        assert_eq!(passing(least + 0.01), []);
        assert_eq!(passing(least - 0.05), [WarningKind::HitsScenery]);
    }

    #[test]
    fn wide_riders_clear_other_track_by_their_envelope_and_its_radius() {
        let other = standard(straight_through(START.position));
        let below = |depth: f64| wide(straight_through(START.position - DVec3::Y * depth));
        // The other's track is a tube of 0.9 m, with its middle 1.3 m under its heartline.
        let least = 1.3 + 0.9 + WIDE_PROFILE.envelope;
        assert_eq!(warnings_beside(&other, below(least + 0.01)), []);
        assert_eq!(warnings_beside(&other, below(least - 0.01)), [WarningKind::HitsTrack]);
    }

    #[test]
    fn riders_clear_wide_track_by_its_gauge_and_not_by_its_envelope() {
        let other = wide(straight_through(START.position));
        let below = |depth: f64| standard(straight_through(START.position - DVec3::Y * depth));
        let least = 1.7 + 0.9 * 1.5 + Profile::standard().envelope;
        assert_eq!(warnings_beside(&other, below(least + 0.01)), []);
        assert_eq!(warnings_beside(&other, below(least - 0.01)), [WarningKind::HitsTrack]);
    }
}
