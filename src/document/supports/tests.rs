//! Where supports stand, in every style.

use glam::{DVec3, Vec3Swizzles};

use super::SupportMember;
use crate::catalog::{Catalog, Handle, TrackStyle};
use crate::document::structure::Structure;
use crate::math::Pose;
use crate::park::{Coaster, CoasterGeometry, Land, Site, Terrain};
use crate::shaping::testing::{find, left, station_at, with_elements};
use crate::track::testing::{
    START, WIDE_PROFILE, assert_near, bend, coaster_of, example_coaster, steady,
};
use crate::track::{Bend, ElementKind, Layout, Parameter, Profile};

fn styles() -> impl Iterator<Item = &'static Handle<TrackStyle>> {
    Catalog::builtin().track_styles.iter()
}

fn example(park: &str, profile: Profile) -> CoasterGeometry {
    CoasterGeometry::of(Layout::new(example_coaster(park).track, profile))
}

fn supports(layout: &Layout, site: &Site, style: &Handle<TrackStyle>) -> Vec<SupportMember> {
    let mut design = Coaster::new("Test", layout.track().clone());
    design.look.style = style.clone();
    Structure::new(layout, site, &design, None).members().copied().collect()
}

fn rolling_land() -> Land {
    Land {
        terrain: Terrain::from_fn(|place| (place.x / 30.0).sin() * 3.0 - 3.0),
        ..Land::default()
    }
}

fn high_straight(profile: Profile) -> Layout {
    straight_at(20.0, profile)
}

/// Level track along -Z.
fn straight_at(height: f64, profile: Profile) -> Layout {
    let start = Pose { position: DVec3::Y * height, ..START };
    Layout::new(steady(start, Bend::straight(60.0), 2), profile)
}

fn distance_to(member: &SupportMember, point: DVec3) -> f64 {
    let axis = member.to - member.from;
    let share = (point - member.from).dot(axis) / axis.length_squared();
    point.distance(member.from + axis * share.clamp(0.0, 1.0))
}

#[track_caller]
fn assert_clear_of_riders(members: &[SupportMember], layout: &Layout) {
    let riders: Vec<DVec3> = layout.walk(0.5).map(|step| step.frame.pose.position).collect();
    for member in members {
        // The heartline is checked only at points, so a member may come a little nearer between.
        let clearance = layout.profile().envelope - 0.05 + member.radius;
        assert!(riders.iter().all(|&rider| distance_to(member, rider) > clearance), "{member:?}");
    }
}

#[test]
fn every_foot_stands_on_the_ground() {
    let coaster = example("Loop Garden", Profile::standard());
    let other = example("High Ridge", Profile::standard());
    let land = rolling_land();
    let site = Site::among(vec![&other], &land);
    for style in styles() {
        for leg in supports(&coaster.layout, &site, style).iter().filter(|member| member.footed) {
            assert_eq!(leg.to.y, land.terrain.height(leg.to.xz()));
        }
    }
}

#[test]
fn supports_miss_the_riders_of_two_coasters_that_stand_in_each_others_way() {
    let coaster = example("Loop Garden", Profile::standard());
    let other = example("High Ridge", Profile::standard());
    let land = rolling_land();
    let site = Site::among(vec![&other], &land);
    for style in styles() {
        let members = supports(&coaster.layout, &site, style);
        assert_clear_of_riders(&members, &coaster.layout);
        assert_clear_of_riders(&members, &other.layout);
    }
}

#[test]
fn no_track_is_far_from_a_support() {
    let layout = example("Loop Garden", Profile::standard()).layout;
    for style in styles() {
        let members = supports(&layout, &Site::bare(&[]), style);
        for frame in layout.walk(3.0).map(|step| step.frame) {
            let is_near = |member: &SupportMember| member.from.distance(frame.pose.position) < 16.0;
            assert!(members.iter().any(is_near), "{style:?} at {frame:?}");
        }
    }
}

#[test]
fn a_column_steps_aside_for_a_neighbour_with_a_wide_envelope_only() {
    let layout = straight_at(10.0, Profile::standard());
    let below =
        steady(Pose { position: DVec3::new(2.0, 3.0, 0.0), ..START }, Bend::straight(60.0), 2);
    for style in styles().filter(|style| !style.timber) {
        let first_foot_beside = |profile: Profile| {
            let neighbour = CoasterGeometry::of(Layout::new(below.clone(), profile));
            let members = supports(&layout, &Site::bare(&[&neighbour]), style);
            assert_clear_of_riders(&members, &neighbour.layout);
            members.iter().map(|member| member.from.x.abs()).take(2).fold(0.0, f64::max)
        };
        assert_near(first_foot_beside(Profile::standard()), 0.0, 1e-9);
        assert!(first_foot_beside(Profile { envelope: 2.0, ..Profile::standard() }).abs() > 2.0);
    }
}

#[test]
fn track_inside_its_own_riders_envelope_is_still_held_from_below() {
    let layout = high_straight(WIDE_PROFILE);
    let rail_height = 20.0 - WIDE_PROFILE.heartline;
    for style in styles() {
        let members = supports(&layout, &Site::bare(&[]), style);
        let usual = supports(&high_straight(Profile::standard()), &Site::bare(&[]), style);
        let feet =
            |members: &[SupportMember]| members.iter().filter(|member| member.footed).count();
        assert_eq!(feet(&members), feet(&usual), "{style:?}");
        assert!(members.iter().all(|member| member.from.y.max(member.to.y) < rail_height));
    }
}

#[test]
fn a_bent_is_as_much_wider_as_the_gauge_is() {
    let wooden = styles().find(|style| style.timber).unwrap();
    let cap_length = |profile: Profile| {
        let members = supports(&high_straight(profile), &Site::bare(&[]), wooden);
        members[0].from.distance(members[1].from)
    };
    assert_near(cap_length(Profile::standard()), 2.5, 1e-9);
    assert_near(cap_length(WIDE_PROFILE), 2.5 * 1.5, 1e-9);
}

/// In the usual style of the type with this id.
fn supports_of(kind: &str, layout: &Layout) -> (Layout, Structure) {
    let design = coaster_of(kind, layout.track().clone());
    let layout = design.layout();
    let structure = Structure::new(&layout, &Site::bare(&[]), &design, None);
    (layout, structure)
}

fn legs_a_support(kind: &str, layout: &Layout) -> usize {
    let (_, structure) = supports_of(kind, layout);
    structure.members().filter(|member| member.footed).count()
        / structure.places().flatten().count()
}

#[test]
fn straight_track_has_one_leg_where_it_is_low_and_two_where_it_is_tall() {
    let at = |height| straight_at(height, Profile::standard());
    assert_eq!(legs_a_support("sit-down", &at(6.0)), 1);
    assert_eq!(legs_a_support("sit-down", &at(20.0)), 2);
    assert_eq!(legs_a_support("inverted", &at(6.0)), 1);
    assert_eq!(legs_a_support("inverted", &at(20.0)), 2);
}

#[test]
fn a_turn_is_braced_on_its_outside() {
    let radius = 30.0;
    let start = Pose { position: DVec3::Y * 12.0, ..START };
    let turn = Layout::standard(steady(start, bend(90.0, 0.0, 0.0, 47.12), 3));
    let (_, structure) = supports_of("sit-down", &turn);
    let from_centre = |leg: &SupportMember| leg.to.distance(DVec3::X * radius);
    let feet: Vec<f64> =
        structure.members().filter(|member| member.footed).map(from_centre).collect();
    for pair in feet.chunks(2) {
        assert_near(pair[0], radius, 0.05);
        assert!(pair[1] > radius + 2.0, "{feet:?}");
    }
}

/// Riders' poses at the supports of a launched element, above some height.
fn held_at(kind: ElementKind, above: f64) -> Vec<Pose> {
    let launch = left(ElementKind::Launch).with(Parameter::Speed, 30.0);
    let (layout, structure) =
        supports_of("sit-down", &with_elements(station_at(3.5), [launch, left(kind)]));
    let pieces = find(&layout, kind).pieces;
    let supported = layout.pieces().iter().zip(structure.places());
    let of_element = supported.filter(|(piece, _)| pieces.contains(&piece.index));
    let poses = of_element
        .flat_map(|(piece, places)| places.iter().map(|&along| piece.span.frame(along).pose));
    poses.filter(|pose| pose.position.y > above).collect()
}

#[test]
fn a_loop_is_held_at_its_two_shoulders_and_not_over_its_top() {
    let shoulders: Vec<Pose> =
        held_at(ElementKind::Loop, 0.0).into_iter().filter(|pose| pose.up.y < 0.5).collect();
    assert_eq!(shoulders.len(), 2, "{shoulders:?}");
    assert!(shoulders.iter().all(|pose| (-0.35..0.0).contains(&pose.up.y)), "{shoulders:?}");
}

#[test]
fn a_top_hat_is_held_at_its_crest() {
    assert!(held_at(ElementKind::TopHat, 25.0).iter().any(|pose| pose.up.y > 0.98));
}

#[test]
fn every_type_is_held_up_clear_of_its_own_riders_seats() {
    let ride = example("High Ridge", Profile::standard()).layout;
    for kind in Catalog::builtin().coaster_types.iter() {
        let (layout, structure) = supports_of(crate::catalog::Record::id(&**kind), &ride);
        assert!(structure.places().flatten().count() as f64 > layout.length() / 20.0, "{kind:?}");
        for step in layout.walk(1.0) {
            for aside in [kind.seats[0], -kind.seats[0]] {
                let chest = step.frame.pose.point(DVec3::X * aside);
                let is_clear =
                    |member: &SupportMember| distance_to(member, chest) > member.radius + 0.3;
                assert!(structure.members().all(is_clear), "{kind:?} at {}", step.distance);
            }
        }
    }
}
