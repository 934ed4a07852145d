//! What guests choose, and what they say.

use super::*;
use crate::catalog::Catalog;
use crate::park::land::Prop;
use crate::track::Track;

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

/// Meadow Run with one joint rolled out of true, as little as hurts, and where that joint is.
fn with_a_jolt(smooth: &Arc<CompiledPark>) -> (Arc<CompiledPark>, DVec3) {
    const JOINT: usize = 13;
    let kinked = |degrees: u32| {
        let mut design = smooth.design.clone();
        let mut joints = design.coasters[0].track.joints().to_vec();
        joints[JOINT].pose = joints[JOINT].pose.rolled(f64::from(degrees).to_radians());
        design.coasters[0].track = Track::new(joints).unwrap();
        Arc::new(smooth.edited(design))
    };
    let open = (1..20)
        .map(|step| kinked(5 * step))
        .take_while(|park| park.access.rides[0].closure.is_none());
    (open.last().unwrap(), smooth.coasters[0].track().joints()[JOINT].pose.position)
}

#[test]
fn guests_complain_of_a_jolt_at_its_place_and_mending_it_ends_the_complaints() {
    let smooth = compiled(example("Meadow Run"));
    let (rough, joint) = with_a_jolt(&smooth);
    let mut world = opened(&rough, 80, 1);
    world.run_for(300.0);
    let thoughts = &world.digest().unwrap().thoughts;
    let (complaint, count) =
        thoughts.iter().find(|(thought, _)| thought.text.contains("hurt")).unwrap();
    let place = rough.coasters[0].layout().frame(complaint.place.unwrap().1).pose.position;
    assert!(*count >= 5 && place.distance(joint) < 20.0, "{count} of {complaint:?} at {place}");

    world.apply(WorldCommand::Follow(smooth));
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
