//! Where supports stand, in every style.

use glam::{DVec3, Vec3Swizzles};

use super::SupportMember;
use crate::catalog::{Catalog, Handle, TrackStyle};
use crate::document::Structure;
use crate::math::Pose;
use crate::park::{CoasterGeometry, Land, Site, Terrain};
use crate::track::testing::{START, WIDE_PROFILE, assert_near, example_coaster, steady};
use crate::track::{Bend, Layout, Profile};

fn styles() -> impl Iterator<Item = &'static Handle<TrackStyle>> {
    Catalog::builtin().track_styles.iter()
}

fn example(park: &str, profile: Profile) -> CoasterGeometry {
    CoasterGeometry::of(Layout::new(example_coaster(park).track, profile))
}

fn supports(layout: &Layout, site: &Site, style: &Handle<TrackStyle>) -> Vec<SupportMember> {
    Structure::new(layout, site, style, None).members().copied().collect()
}

fn rolling_land() -> Land {
    Land {
        terrain: Terrain::from_fn(|place| (place.x / 30.0).sin() * 3.0 - 3.0),
        ..Land::default()
    }
}

/// Level track along -Z, 20 m up.
fn high_straight(profile: Profile) -> Layout {
    let start = Pose { position: DVec3::Y * 20.0, ..START };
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
            let is_near = |member: &SupportMember| member.from.distance(frame.pose.position) < 12.0;
            assert!(members.iter().any(is_near), "{style:?} at {frame:?}");
        }
    }
}

#[test]
fn a_column_steps_aside_for_a_neighbour_with_a_wide_envelope_only() {
    let layout = high_straight(Profile::standard());
    let below =
        steady(Pose { position: DVec3::new(2.0, 8.0, 0.0), ..START }, Bend::straight(60.0), 2);
    for style in styles().filter(|style| !style.timber) {
        let first_foot_beside = |profile: Profile| {
            let neighbour = CoasterGeometry::of(Layout::new(below.clone(), profile));
            let members = supports(&layout, &Site::bare(&[&neighbour]), style);
            assert_clear_of_riders(&members, &neighbour.layout);
            members[0].to.x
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
