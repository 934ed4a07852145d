//! Guests in a park that is changed under their feet.

use glam::Vec3Swizzles;

use super::*;
use crate::catalog::Catalog;
use crate::park::land::{Brush, Path, Prop};
use crate::park::{History, Money};
use crate::sim::Attention;

fn assert_adds_up(crowd: &Crowd) {
    let Crowd { population, journal, stations, .. } = crowd;
    let totals = &journal.totals;
    assert_eq!(totals.came, population.guests.len() + totals.left.values().sum::<usize>());
    let in_wallets: Money = population.parties.values().map(|party| party.wallet).sum();
    assert_eq!(
        totals.money_brought,
        in_wallets + totals.money_taken_home + totals.accounts.takings()
    );
    for (id, guest) in &population.guests {
        let places = stations.values().flat_map(Station::guests).filter(|&each| each == id).count();
        let is_at_a_ride = matches!(
            guest.activity,
            Activity::Queueing(_) | Activity::Boarding(_) | Activity::Riding(_)
        );
        assert_eq!(places, usize::from(is_at_a_ride), "{:?}", guest.activity);
        assert!(guest.feet.is_finite());
    }
}

/// Most are made right where somebody is.
fn edit_at_random(history: &mut History, place: DVec2, random: &mut fastrand::Rng) {
    let place = place.clamp(DVec2::splat(-280.0), DVec2::splat(280.0)).round();
    let away = DVec2::from_angle(random.f64() * 7.0) * 25.0;
    let kind = random.choice(["snacks", "drinks", "toilets", "fountain", "bench", "gate"]).unwrap();
    let coaster = random.usize(..history.park().coasters.len());
    let edit = |park: &mut Park| match random.u8(..9) {
        0 => park.land.clear(place, 20.0),
        1 => park.land.paths_mut().push(Path::along(&[place, place + away], 4.0)),
        2 => park.land.scenery.add(Prop::new(
            Catalog::builtin().scenery.stock(kind),
            place,
            0.0,
            1.0,
        )),
        3 => park.land.terrain = park.land.terrain.brushed(Brush::Lower, place, 18.0, 1.0, 0.0),
        4 => park.land.terrain = park.land.terrain.brushed(Brush::Raise, place, 18.0, 1.0, 0.0),
        5 => park.coasters[coaster].trains.cars = random.usize(1..=3),
        6 => {
            let track = &mut park.coasters[coaster].track;
            *track = track
                .placed(0.0, track.anchor().position + DVec3::new(away.x, 0.0, away.y) / 5.0)
                .unwrap();
        }
        7 if park.coasters.len() > 1 => _ = park.coasters.remove(coaster),
        _ => park.land.paths_mut().clear(),
    };
    history.edit(edit).unwrap();
}

#[test]
fn in_two_hours_of_random_edits_nobody_is_stuck_and_guests_and_money_add_up() {
    const SECONDS_BETWEEN_EDITS: u32 = 120;
    let mut random = fastrand::Rng::with_seed(3);
    let mut history = History::new(showcase_without_craft());
    let mut park = compiled(history.park().clone());
    let mut world = opened(&park, 300, 3);
    for second in (0..7200).step_by(10) {
        world.run_until(second.into());
        assert_eq!(world.digest().unwrap().stuck, 0, "at {second} s");
        if second % SECONDS_BETWEEN_EDITS != 0 {
            continue;
        }
        assert_adds_up(world.crowd());
        let places = Vec::from_iter(world.guests().map(|(_, guest)| guest.place()));
        // Undoing as often as editing keeps the park worth visiting.
        if history.can_undo() && random.bool() {
            history.undo();
        } else {
            edit_at_random(&mut history, random.choice(places).unwrap_or_default(), &mut random);
        }
        park = Arc::new(park.edited(history.park().clone()));
        world.apply(WorldCommand::Follow(Arc::clone(&park)));
    }
    let totals = world.digest().unwrap().totals;
    assert!(totals.accounts.riders > 1000 && totals.accounts.sales > 300, "{totals:?}");
    assert!(totals.left[Farewell::DayOver] > 300, "{totals:?}");
}

#[test]
fn a_guest_who_is_set_down_on_the_lawn_walks_back_to_a_path() {
    let park = compiled(example("Meadow Run"));
    let mut world = opened(&park, 40, 1);
    world.run_for(20.0);
    let (id, _) =
        world.guests().find(|(_, guest)| matches!(guest.activity, Activity::Riding(_))).unwrap();
    let lawn = park.access.home.unwrap() + DVec2::new(12.0, 9.0);
    world.apply(WorldCommand::Attend(Attention { selected: Some(id), held: Some((id, lawn)) }));
    world.apply(WorldCommand::Attend(Attention::default()));
    assert_adds_up(world.crowd());

    let mut last = lawn;
    while park.access.network.node_at(last).is_none() {
        world.run_for(GUEST_STEP);
        let place = world.crowd().population.guests[id].feet.xz();
        assert!(place.distance(last) < 0.4 && world.time() < 45.0);
        last = place;
    }
}

#[test]
fn a_ride_that_is_broken_closes_and_says_why_and_its_queue_goes_away() {
    let mut design = example("Meadow Run");
    let park = compiled(design.clone());
    let mut world = opened(&park, 80, 1);
    assert!(world.digest().unwrap().rides[0].queueing > 10);

    design.coasters[0].track = design.coasters[0].track.without(&(12..13)).unwrap();
    world.apply(WorldCommand::Follow(Arc::new(park.edited(design))));
    world.run_for(60.0);
    assert!(world.digest().unwrap().rides[0].closure.is_some());
    assert!(world.times_thought("closed") > 10);
    assert!(world.guests().all(|(_, guest)| guest.is_on_paths()));
}
