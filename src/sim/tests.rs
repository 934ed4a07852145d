use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::*;
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::CompiledPark;
use crate::formats::examples::example;
use crate::park::land::Prop;
use crate::park::{Attraction, Land, Park, Terrain};
use crate::worker::Wait;

fn compiled(park: Park) -> Arc<CompiledPark> {
    Arc::new(CompiledPark::new(park, Assets::default()))
}

fn showcase(seed: u64) -> World {
    World::new(compiled(example("Lakeside Park")), seed)
}

/// Where everything in the world is.
fn positions(world: &World) -> Vec<DVec3> {
    let snapshot = world.snapshot();
    let trains = snapshot.circuits.iter().map(|circuit| circuit.rails(0, 0, 0.0, 1.0).position);
    let craft = snapshot.craft.iter().map(|craft| craft.motion.now.position);
    trains.chain(craft).collect()
}

fn after_two_minutes(seed: u64) -> Vec<DVec3> {
    let mut world = showcase(seed);
    world.run_until(120.0);
    positions(&world)
}

#[test]
fn a_far_train_is_drawn_within_a_few_centimetres_and_degrees_of_where_it_is() {
    let mut world = showcase(1);
    for second in 1..90 {
        world.run_until(second.into());
        for circuit in &world.snapshot().circuits {
            let exact = circuit.rails(0, 0, 0.5, 0.3);
            let rough = circuit.rough_rails(0, 0, 0.5, 0.3);
            assert!(rough.position.distance(exact.position) < 0.05, "at {second} s");
            assert!(rough.up.angle_between(exact.up).to_degrees() < 8.0, "at {second} s");
        }
    }
}

#[test]
fn a_seed_repeats_exactly() {
    assert_eq!(after_two_minutes(1), after_two_minutes(1));
}

#[test]
fn another_seed_dispatches_the_trains_at_other_times() {
    assert_ne!(after_two_minutes(1), after_two_minutes(2));
}

#[test]
fn left_alone_each_craft_goes_round_its_course() {
    let mut world = showcase(0);
    let mut gates_passed = [0; 3];
    for _ in 0..9000 {
        world.step(&PlayerInput::default());
        for (passed, craft) in gates_passed.iter_mut().zip(world.snapshot().craft) {
            let waited = craft.progress.seconds_since_gate;
            assert!(
                waited < 20.0,
                "the {:?} is stuck at {:?}",
                craft.attraction.craft,
                craft.motion.now
            );
            *passed += usize::from(waited == 0.0);
        }
    }
    assert!(gates_passed.iter().all(|&passed| passed > 7), "{gates_passed:?}");
}

#[test]
fn ten_minutes_of_random_input_leave_each_craft_in_the_park() {
    let park = compiled(example("Lakeside Park"));
    for (index, attraction) in park.design.attractions.iter().enumerate() {
        let mut world = World::new(Arc::clone(&park), 0);
        let mut random = fastrand::Rng::with_seed(6);
        let mut controls = VehicleInput::default();
        for _ in 0..60_000 {
            if random.u16(..300) == 0 {
                controls.steer = (random.f64() * 2.0 - 1.0).powi(5);
                controls.throttle = (random.f64() * 3.0 - 1.0).min(1.0);
                controls.boost = random.bool();
            }
            world.step(&driving(attraction, controls));
            let position = world.snapshot().craft[index].motion.now.position;
            let height = position.y - park.ground().height(position.xz());
            assert!(Terrain::contains(position.xz()), "{:?} at {position}", attraction.craft);
            assert!((-1.0..300.0).contains(&height), "{:?} at {position}", attraction.craft);
        }
    }
}

fn driving(attraction: &Attraction, controls: VehicleInput) -> PlayerInput {
    let aboard = Aboard { attraction: attraction.id, controls: Some(controls), is_held: false };
    PlayerInput { aboard: Some(aboard), ..PlayerInput::default() }
}

/// Level land, with a tank far from the station.
fn park_with_a_tank() -> Park {
    let land = Land::default();
    let craft = Catalog::builtin().craft.stock("tank");
    let tank = Attraction::new(craft, DVec2::new(150.0, 0.0), &land.terrain).unwrap();
    Park { land, attractions: vec![tank], ..Park::new("") }
}

/// How far the tank gets from its home in four seconds at full throttle.
fn charge(world: &mut World, park: &Park) -> f64 {
    let ahead = VehicleInput { throttle: 1.0, ..Default::default() };
    for _ in 0..400 {
        let on_foot = Some(WalkInput::default());
        world.step(&PlayerInput { on_foot, ..driving(&park.attractions[0], ahead) });
    }
    -world.snapshot().craft[0].motion.now.position.z
}

#[test]
fn scenery_that_is_added_stops_a_craft_and_scenery_that_is_deleted_does_not() {
    let bare = park_with_a_tank();
    let mut blocked = bare.clone();
    let fountain = Catalog::builtin().scenery.stock("fountain");
    blocked.land.scenery.add(Prop::new(fountain, DVec2::new(150.0, -12.0), 0.0, 1.0));
    let mut world = World::new(compiled(bare.clone()), 0);

    world.apply(WorldCommand::Follow(compiled(blocked)));
    assert!(charge(&mut world, &bare) < 7.0);

    world.apply(WorldCommand::Follow(compiled(bare.clone())));
    assert!(charge(&mut world, &bare) > 15.0);
}

#[test]
fn a_tank_does_not_drive_through_the_walker() {
    let park = park_with_a_tank();
    let mut world = World::new(compiled(park.clone()), 0);
    world.apply(WorldCommand::StartWalking { near: DVec2::new(150.0, -8.0), yaw: 0.0 });
    assert!(charge(&mut world, &park) < 7.0);
}

#[test]
fn two_of_each_craft_go_round_their_courses_together() {
    let mut park = example("Lakeside Park");
    for original in park.attractions.clone() {
        let place = original.place + DVec2::new(14.0, 0.0);
        let second = Attraction::new(original.craft, place, &park.land.terrain).unwrap();
        park.attractions.push(second);
    }
    let mut world = World::new(compiled(park), 0);
    let mut gates_passed = [0; 6];
    for _ in 0..9000 {
        world.step(&PlayerInput::default());
        for (passed, craft) in gates_passed.iter_mut().zip(world.snapshot().craft) {
            *passed += usize::from(craft.progress.seconds_since_gate == 0.0);
        }
    }
    assert!(gates_passed.iter().all(|&passed| passed > 2), "{gates_passed:?}");
}

/// High Ridge on its own thread, as a game would run it.
struct Display {
    simulation: Simulation,
}

impl Display {
    fn new() -> Self {
        Self { simulation: Simulation::start(compiled(example("High Ridge")), 0) }
    }

    /// Shows a frame, and gives how far along its route each train is in it.
    fn frame(&mut self, seconds: f64) -> [f64; 2] {
        self.simulation.advance(seconds);
        self.simulation.request(PlayerInput::default());
        self.simulation.collect(Wait::Yes);
        self.distances()
    }

    fn distances(&self) -> [f64; 2] {
        let view = self.simulation.view();
        [0, 1].map(|train| view.snapshot.circuits[0].distance(train, view.blend))
    }
}

fn worst_acceleration(distances: &[f64], rate: f64) -> f64 {
    let accelerations =
        distances.array_windows().map(|[a, b, c]| (c - 2.0 * b + a).abs() * rate * rate);
    accelerations.fold(0.0, f64::max)
}

#[test]
fn trains_are_in_the_same_place_at_any_frame_rate() {
    let after_a_while = |rate: u32| {
        let mut display = Display::new();
        (0..100 * rate).map(|_| display.frame(1.0 / f64::from(rate))).last().unwrap()
    };
    let expected = after_a_while(100);
    for rate in [7, 72, 90, 144] {
        for (distance, expected) in after_a_while(rate).into_iter().zip(expected) {
            assert!((distance - expected).abs() < 1e-6, "at {rate} Hz");
        }
    }
}

#[test]
fn a_train_moves_evenly_on_steps_that_were_asked_for_a_frame_before() {
    let mut display = Display::new();
    display.frame(0.0);
    let mut distances = Vec::new();
    for _ in 0..9000 {
        display.simulation.advance(1.0 / 90.0);
        display.simulation.collect(Wait::Yes);
        assert!(display.simulation.view().blend <= 1.0, "the world is late");
        distances.push(display.distances()[0]);
        display.simulation.request(PlayerInput::default());
    }
    let judder = worst_acceleration(&distances, 90.0);
    assert!(judder < 18.0, "a judder of {judder} m/s^2");
}

#[test]
fn a_train_carries_on_while_the_world_is_late() {
    let mut punctual = Display::new();
    let mut late = Display::new();
    let start = late.frame(12.0)[0];
    punctual.frame(12.0);

    // Nothing more is asked of its world, as if its thread had stalled.
    late.simulation.advance(0.15);
    late.simulation.collect(Wait::No);
    let expected = punctual.frame(0.15)[0];
    assert!(expected - start > 0.5, "the train is under way");
    assert!((late.distances()[0] - expected).abs() < 0.05);
}
