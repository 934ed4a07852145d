use super::*;
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::SupportMember;
use crate::park::land::{Path, Prop};
use crate::park::{Land, Terrain};
use crate::sim::physics::empty_world;
use crate::sim::static_colliders::{StaticColliders, leg_shape};
use crate::track::testing::seeded;

/// A walker at the centre of some land, facing -Z.
struct Stroll {
    walker: Walker,
    ground: Landscape,
    physics: Box<PhysicsWorld>,
}

impl Stroll {
    fn on(land: Land, legs: &[SupportMember]) -> Self {
        let mut physics = empty_world();
        StaticColliders::new(&land, &mut physics);
        for leg in legs {
            physics.insert_collider(leg_shape(leg), None);
        }
        physics.step();
        let ground = Landscape::new(Assets::default(), land, Default::default());
        let walker = Walker::new(DVec2::ZERO, 0.0, &ground, &mut physics);
        Self { walker, ground, physics }
    }

    fn step(&mut self, input: WalkInput) -> WalkerState {
        self.walker.step(Some(input), &self.ground, &mut self.physics);
        self.walker.state
    }

    fn metres_ahead_after_eight_seconds(mut self) -> f64 {
        for _ in 0..800 {
            self.step(WalkInput { stick: DVec2::NEG_Y, ..Default::default() });
        }
        -self.walker.state.feet.z
    }
}

/// Checks two seconds of walking with the stick held at each of some angles and pushes.
fn for_any_stick(check: impl Fn(f64, f64, &[WalkerState])) {
    seeded(20, (-3.1..3.1, 0.1..1.42), |(angle, push): (f64, f64)| {
        let mut stroll = Stroll::on(Land::default(), &[]);
        let stick = (DQuat::from_rotation_y(angle) * DVec3::NEG_Z).xz() * push;
        let mut states = vec![stroll.walker.state];
        states.extend((0..200).map(|_| stroll.step(WalkInput { stick, ..Default::default() })));
        check(angle, push, &states);
    });
}

fn slope_from_eight_metres(rise: f64) -> Stroll {
    let terrain = Terrain::from_fn(|place| (-place.y - 8.0).max(0.0) * rise);
    Stroll::on(Land { terrain, ..Land::default() }, &[])
}

#[test]
fn it_turns_the_short_way_at_a_limited_rate_until_it_faces_the_stick() {
    for_any_stick(|angle, _, states| {
        for [before, after] in states.array_windows() {
            let turned = (after.yaw - before.yaw) * angle.signum();
            assert!((-1e-12..=FASTEST_TURN * 0.0101).contains(&turned), "{turned}");
        }
        assert!((states[200].yaw - angle).abs() < 1e-3);
    });
}

#[test]
fn it_only_moves_the_way_that_it_faces() {
    for_any_stick(|_, _, states| {
        for [before, after] in states.array_windows() {
            let facing = DQuat::from_rotation_y(after.yaw) * DVec3::NEG_Z;
            assert!((after.feet - before.feet).with_y(0.0).reject_from(facing).length() < 1e-5);
        }
    });
}

#[test]
fn it_goes_as_fast_as_the_stick_says() {
    for_any_stick(|_, push, states| {
        assert!((states[200].speed - WalkerState::TOP_SPEED * push.min(1.0)).abs() < 1e-3);
    });
}

#[test]
fn it_climbs_a_slope() {
    assert!(slope_from_eight_metres(0.5).metres_ahead_after_eight_seconds() > 28.0);
}

#[test]
fn a_cliff_stops_it() {
    assert!(slope_from_eight_metres(2.0).metres_ahead_after_eight_seconds() < 9.0);
}

#[test]
fn a_lake_stops_it() {
    assert!(slope_from_eight_metres(-0.5).metres_ahead_after_eight_seconds() < 11.0);
}

#[test]
fn a_fence_stops_it() {
    let mut land = Land::default();
    land.plant(Prop::new(Catalog::builtin().scenery.stock("fence"), DVec2::NEG_Y * 6.0, 0.0, 1.0));
    let reached = Stroll::on(land, &[]).metres_ahead_after_eight_seconds();
    assert!((5.5..5.9).contains(&reached), "{reached}");
}

#[test]
fn supports_stop_it() {
    let leg = |x| SupportMember {
        from: dvec3(x, 9.0, -6.0),
        to: dvec3(x, 0.0, -6.0),
        radius: 0.2,
        timber: false,
        footed: true,
    };
    let stroll = Stroll::on(Land::default(), &[leg(-0.4), leg(0.4)]);
    assert!(stroll.metres_ahead_after_eight_seconds() < 6.0);
}

#[test]
fn a_step_in_the_room_shows_at_once_and_the_same_once_it_has_been_followed() {
    let mut stroll = Stroll::on(Land::default(), &[]);
    let room_travel = DVec2::new(0.2, -0.1);
    let at_once = stroll.walker.state.pose(1.0, room_travel).position;
    assert_eq!(at_once.xz(), room_travel);

    let followed = stroll.step(WalkInput { room_travel, facing: Some(0.0), ..Default::default() });
    for blend in [0.0, 0.5, 1.0] {
        assert!(followed.pose(blend, room_travel).position.distance(at_once) < 1e-6);
    }
}

#[test]
fn a_bridge_carries_it_over_a_lake() {
    let terrain =
        Terrain::from_fn(|place| if (-20.0..-8.0).contains(&place.y) { -4.0 } else { 0.0 });
    let bridge = Path::along(&[DVec2::Y * 10.0, DVec2::NEG_Y * 50.0], 3.0);
    let land = Land { terrain, paths: vec![bridge].into(), ..Land::default() };
    assert!(Stroll::on(land, &[]).metres_ahead_after_eight_seconds() > 28.0);
}
