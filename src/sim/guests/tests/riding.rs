//! Guests in their seats.

use super::*;
use crate::formats::examples;
use crate::sim::{Attention, PlayerInput};

#[test]
fn every_example_gets_a_gate_and_a_way_to_each_ride_with_no_warning() {
    for example in examples::ALL {
        let park = compiled(example.read().unwrap());
        assert!(park.access.home.is_some(), "{}", example.name);
        for ride in &park.access.rides {
            assert_eq!(ride.closure, None, "{} in {}", ride.name, example.name);
        }
        assert!(park.coasters.iter().all(|coaster| coaster.report.warnings.is_empty()));
    }
}

#[test]
fn guests_ride_every_coaster_and_the_boat_and_the_tank() {
    let mut world = opened(&compiled(example("Lakeside Park")), 500, 1);
    world.run_for(300.0);
    let rides = &world.digest().unwrap().rides;
    assert_eq!(rides.len(), 6);
    for ride in rides {
        assert!(ride.riders > 0, "nobody has ridden {}", ride.name);
    }
}

#[test]
fn the_selected_guest_sits_beside_the_player_and_reacts_to_the_forces_there() {
    let park = compiled(example("Albatross"));
    let coaster = &park.coasters[0];
    let mut world = opened(&park, 100, 1);
    let (boldest, _) = world.guests().max_by(|a, b| a.1.nerve.total_cmp(&b.1.nerve)).unwrap();
    world.apply(WorldCommand::Attend(Attention { selected: Some(boldest), held: None }));
    world.apply(WorldCommand::Board { coaster: coaster.id, at: None });
    world.apply(WorldCommand::Dispatch(coaster.id));
    let input = PlayerInput {
        seat: Some(PlayerSeat { coaster: coaster.id, number: 0 }),
        ..Default::default()
    };

    let mut moments = Vec::new();
    while world.time() < coaster.report.statistics.duration {
        world.step(&input);
        let snapshot = world.snapshot();
        let crowd = snapshot.crowd.as_ref().unwrap();
        let first = &crowd.riders[0];
        assert_eq!((first.id, first.vehicle, first.seat), (boldest, 0, 1));
        let train = &snapshot.circuits[0].trains[0];
        moments.push((
            train.train.section,
            train.forces(&coaster.report.line, 0, coaster.kind.seat(1)).vertical,
            first.reactions[1],
        ));
    }
    let mean = |when: &dyn Fn(crate::track::Section, f64) -> bool, of: fn(&Reaction) -> f64| {
        let values = Vec::from_iter(
            moments
                .iter()
                .filter(|(section, g, _)| when(*section, *g))
                .map(|(.., reaction)| of(reaction)),
        );
        values.iter().sum::<f64>() / values.len() as f64
    };
    assert!(mean(&|_, g| g < 0.0, |each| each.arms_up) > 0.8);
    assert!(mean(&|_, g| g < 0.0, |each| each.scream) > 0.7);
    assert!(mean(&|_, g| g > 3.0, |each| each.nod) > 0.25);
    // The front seat is over the crest before the train has left the chain.
    assert!(mean(&|section, _| section.is_lift(), |each| each.scream.max(each.arms_up)) < 0.1);
    assert!(mean(&|section, _| section.is_brake(), |each| each.laughter) > 0.3);
}

#[test]
fn a_guest_who_is_in_the_hand_when_the_player_boards_stays_seated() {
    let park = compiled(example("Albatross"));
    let mut world = opened(&park, 20, 1);
    let (id, place) = world.guests().map(|(id, guest)| (id, guest.place())).next().unwrap();
    let selected = Some(id);
    world.apply(WorldCommand::Attend(Attention { selected, held: Some((id, place)) }));
    world.apply(WorldCommand::Board { coaster: park.coasters[0].id, at: None });
    world.apply(WorldCommand::Attend(Attention { selected, held: None }));
    assert!(matches!(world.crowd().population.guests[id].activity, Activity::Riding(_)));
}

#[test]
fn riding_from_the_brakes_sells_no_ticket() {
    let park = compiled(example("Albatross"));
    let coaster = &park.coasters[0];
    let mut world = opened(&park, 100, 1);
    let at = Some(coaster.layout().length() - 20.0);
    world.apply(WorldCommand::Board { coaster: coaster.id, at });
    world.apply(WorldCommand::Dispatch(coaster.id));
    world.run_for(30.0);
    assert_eq!(world.digest().unwrap().rides[0].riders, 0);
}
