//! Guests on the paths.

use glam::Vec3Swizzles;

use super::*;
use crate::park::land::{Path, Paving};

#[test]
fn guests_walk_face_forward_on_the_paths_and_keep_apart() {
    let park = compiled(showcase_without_craft());
    let mut world = opened(&park, 400, 1);
    world.run_for(60.0);
    let [mut seen, mut astray, mut crabwise, mut crowded] = [0; 4];
    for _ in 0..40 {
        world.run_for(3.0);
        let about = Vec::from_iter(
            world
                .guests()
                .map(|(_, guest)| guest)
                .filter(|guest| guest.is_on_paths() && guest.posture == Posture::Upright),
        );
        for guest in &about {
            let step = (guest.feet - guest.last_feet).xz();
            assert!(step.length() < 0.25 && guest.facing.angle_to(guest.last_facing).abs() < 0.85);
            seen += 1;
            astray += usize::from(park.access.network.node_at(guest.place()).is_none());
            crabwise +=
                usize::from(step.length() > 0.07 && step.angle_to(guest.facing).abs() > 0.6);
            crowded += usize::from(
                about.iter().filter(|other| other.feet.distance(guest.feet) < 0.3).count() > 1,
            );
        }
    }
    assert!(seen > 5000 && crabwise == 0, "{crabwise} of {seen}");
    assert!(astray < seen / 50 && crowded < seen / 30, "{astray} and {crowded} of {seen}");
}

#[test]
fn a_seed_repeats_exactly_and_another_does_not() {
    let park = compiled(example("Meadow Run"));
    let places = |seed| {
        let mut world = opened(&park, 60, seed);
        world.run_for(120.0);
        Vec::from_iter(world.guests().map(|(_, guest)| guest.feet))
    };
    assert_eq!(places(1), places(1));
    assert_ne!(places(1), places(2));
}

#[test]
fn a_queue_that_is_the_only_path_does_not_move_the_gate() {
    let mut park = example("Albatross");
    park.land.paths_mut().clear();
    let home = compiled(park.clone()).access.home;
    let points = Arc::from([DVec2::new(200.0, 200.0), DVec2::new(220.0, 200.0)]);
    park.land.paths_mut().push(Path { width: 2.0, points, paving: Paving::Queue });
    assert_eq!(compiled(park).access.home, home);
}
