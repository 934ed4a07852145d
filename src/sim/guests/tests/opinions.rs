//! What guests choose, and what they say.

use super::*;
use crate::catalog::Catalog;
use crate::park::land::Prop;
use crate::shaping::smoothen;

#[test]
fn families_and_thrill_seekers_choose_different_rides() {
    let park = compiled(showcase_without_craft());
    let mut world = opened(&park, 250, 1);
    let intensities_of = |world: &World, taste: Taste| {
        let riding = world.guests().filter(|(_, guest)| guest.taste == taste);
        Vec::from_iter(riding.filter_map(|(_, guest)| match guest.activity {
            Activity::Riding(ride) => Some(park.access.ride(ride)?.intensity),
            _ => None,
        }))
    };
    let mut chosen = [Vec::new(), Vec::new()];
    for _ in 0..20 {
        world.run_for(30.0);
        chosen[0].extend(intensities_of(&world, Taste::Family));
        chosen[1].extend(intensities_of(&world, Taste::ThrillSeeker));
    }
    assert!(chosen.iter().all(|chosen| chosen.len() > 30));
    let [families, thrill_seekers] =
        chosen.map(|chosen| chosen.iter().sum::<f64>() / chosen.len() as f64);
    assert!(thrill_seekers > families + 1.5, "{families} and {thrill_seekers}");
}

/// With the pieces round a distance on its route smoothed, as guests advise.
fn smoothed_at(park: &Arc<CompiledPark>, distance: f64) -> Arc<CompiledPark> {
    const PRESSES: usize = 3;
    let mut layout = park.coasters[0].layout().clone();
    for _ in 0..PRESSES {
        let near = layout.route().iter().filter(|leg| {
            leg.distances.end > distance - 20.0 && leg.distances.start < distance + 20.0
        });
        let pieces = Vec::from_iter(near.map(|leg| leg.piece));
        layout = smoothen(&layout, &(pieces[0]..pieces[pieces.len() - 1] + 1)).unwrap().layout;
    }
    let mut design = park.design.clone();
    design.coasters[0].track = layout.track().clone();
    Arc::new(park.edited(design))
}

#[test]
fn guests_complain_of_a_jolt_at_its_place_and_mending_it_ends_the_complaints() {
    /// Metres from the station to where Meadow Run rolls sharply, at the top of its drop.
    const JOLT: f64 = 122.0;
    let rough = compiled(example("Meadow Run"));
    let mut world = opened(&rough, 80, 1);
    world.run_for(300.0);
    let thoughts = &world.digest().unwrap().thoughts;
    let (complaint, count) =
        thoughts.iter().find(|(thought, _)| thought.text.contains("hurt")).unwrap();
    let (_, distance) = complaint.place.unwrap();
    let from_station = rough.coasters[0].report.run_distance(distance);
    assert!(*count >= 3 && (from_station - JOLT).abs() < 10.0, "{count} of {complaint:?}");

    world.apply(WorldCommand::Follow(smoothed_at(&rough, distance)));
    let riders = world.digest().unwrap().rides[0].riders;
    for _ in 0..3 {
        assert_eq!(world.times_thought("hurt"), 0);
        world.run_for(150.0);
    }
    assert!(world.digest().unwrap().rides[0].riders > riders + 30);
}

#[test]
fn the_hungry_say_so_until_a_stall_is_placed_and_then_buy_from_it() {
    let mut design = example("Meadow Run");
    let park = compiled(design.clone());
    let mut world = opened(&park, 100, 1);
    world.run_for(400.0);
    assert!(world.times_thought("hungry") > 5);

    let place = park.access.home.unwrap() + DVec2::new(15.0, 15.0);
    design.land.scenery.add(Prop::new(Catalog::builtin().scenery.stock("snacks"), place, 0.0, 1.0));
    world.apply(WorldCommand::Follow(Arc::new(park.edited(design))));
    world.run_for(400.0);
    assert_eq!(world.times_thought("hungry"), 0);
    let accounts = world.digest().unwrap().totals.accounts;
    assert!(
        accounts.sales > 20 && accounts.stalls == 4 * i64::from(accounts.sales),
        "{accounts:?}"
    );
}
