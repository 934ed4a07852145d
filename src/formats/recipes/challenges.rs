//! The challenges, and a solution of each.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::coasters::{self, built_on};
use super::{centred, outline, placed, room_beside, types, write_if_asked};
use crate::assets::Assets;
use crate::catalog::Catalog;
use crate::document::CompiledPark;
use crate::formats::examples::CHALLENGES;
use crate::math::{ease, spiral};
use crate::park::land::natural::{Lake, countryside, grow, noise};
use crate::park::land::{Cover, Prop};
use crate::park::{
    Accounts, Attempt, Challenge, Coaster, Goal, Land, Measure, Money, Park, Terrain, Trains,
};
use crate::park::{History, prices};
use crate::shaping::testing::{left, right};
use crate::sim::{World, WorldCommand};
use crate::track::ElementKind::*;
use crate::track::Parameter::{Force, Height, Speed, Turn};
use crate::track::Track;
use crate::track::testing::example_coaster;

const LAKE: Lake = Lake { centre: DVec2::new(-60.0, 210.0), radii: DVec2::new(80.0, 45.0) };

/// What a player might build to win all three stars.
pub struct Solution {
    pub coasters: Vec<Coaster>,
    /// The ids of stalls, which go in a row that starts at `market`.
    stalls: &'static [&'static str],
    market: DVec2,
}

impl Solution {
    fn of(coasters: Vec<Coaster>, stalls: &'static [&'static str]) -> Self {
        let station = coasters[0].track.anchor();
        let middle: DVec2 =
            outline(&coasters[..1]).iter().sum::<DVec2>() / outline(&coasters[..1]).len() as f64;
        let outward = station.right().xz()
            * (station.position.xz() - middle).dot(station.right().xz()).signum();
        Self { market: station.position.xz() + outward * 24.0, coasters, stalls }
    }

    pub fn build_in(&self, park: &mut Park) {
        park.coasters.clone_from(&self.coasters);
        let row = self.coasters[0].track.anchor().forward.xz();
        for (number, id) in (0..).zip(self.stalls) {
            let place = self.market + row * 9.0 * f64::from(number);
            park.land.scenery.add(Prop::new(Catalog::builtin().scenery.stock(id), place, 0.0, 1.0));
        }
    }
}

fn named(name: &str, coaster: Coaster) -> Coaster {
    Coaster { name: name.into(), ..coaster }
}

fn with_trains(count: usize, coaster: Coaster) -> Coaster {
    Coaster { trains: Trains { count, ..coaster.trains }, ..coaster }
}

/// It stays under 20 m: a launch, and then hill after hill.
fn low_flyer() -> Coaster {
    let hill = |height: f64| left(AirtimeHill).with(Height, height).with(Force, -0.3);
    let elements = vec![
        left(Launch).with(Speed, 22.0),
        hill(14.0),
        hill(12.0),
        hill(9.0),
        left(BankedTurn).with(Turn, 180.0),
        left(Launch).with(Speed, 22.0),
        hill(14.0),
        hill(12.0),
        hill(9.0),
    ];
    centred(built_on(named("Skimmer", Park::new("").coasters.remove(0)), elements))
}

/// A slow drop and wide turns.
fn gentle_ride() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 14.0),
        right(CurvedDrop).with(Force, 2.0),
        right(BankedTurn).with(Turn, 120.0).with(Force, 1.6),
    ];
    built_on(named("Duckling", Park::new("").coasters.remove(0)), elements)
}

/// For the challenge of each number, from 0.
pub fn solution(number: usize) -> Solution {
    const ALL_STALLS: &[&str] = &["snacks", "drinks", "toilets"];
    let meadow_run = || centred(example_coaster("Meadow Run"));
    let kestrel = || centred(example_coaster("Inverted Kestrel"));
    match number {
        0 => Solution::of(vec![named("Old Rattler", meadow_run())], &["snacks", "drinks"]),

        2 => Solution::of(vec![centred(example_coaster("Loop Garden"))], ALL_STALLS),
        1 | 3 => Solution::of(vec![centred(types::wooden())], &[]),
        4 => Solution::of(
            vec![kestrel(), placed(gentle_ride(), DVec2::new(200.0, 60.0), 0.0)],
            ALL_STALLS,
        ),
        5 => Solution::of(vec![low_flyer()], &[]),
        6 => Solution::of(vec![with_trains(2, kestrel())], ALL_STALLS),
        _ => Solution::of(vec![centred(coasters::albatross())], &[]),
    }
}

/// A new coaster's station, where a solution's is.
fn bare_station(solution: &Solution) -> Coaster {
    let solved = &solution.coasters[0];
    let start = solved.track.joints()[0].pose;
    let length = start.position.distance(solved.track.joints()[1].pose.position);
    Coaster::new("Coaster", Track::station(start, length.max(15.0)))
}

/// Level and clear wherever the solution goes, and well round it.
fn site(solution: &Solution) -> Land {
    let mut points = outline(&solution.coasters);
    let middle = points.iter().sum::<DVec2>() / points.len() as f64;
    points.extend(spiral().take(400).map(|offset| middle + offset * 5.0));
    points.push(solution.market);
    let room = room_beside(points, 30.0);
    let mut land = countryside(&LAKE, &room);
    grow(&mut land, 1500, room);
    land
}

/// A mesa, with a gorge along the solution's track and a basin round its station.
fn canyon(solution: &Solution) -> Land {
    const MESA_HEIGHT: f64 = 26.0;
    const WALL_WIDTH: f64 = 14.0;
    let station = solution.coasters[0].track.anchor().position.xz();
    let from_gorge = room_beside(outline(&solution.coasters), 13.0);
    let room = |place: DVec2| {
        from_gorge(place).min(place.distance(station) - 75.0) + 4.0 * noise(place / 23.0).min(0.0)
    };
    let rim = |place: DVec2| ease((Terrain::HALF_SIDE - 20.0 - place.abs().max_element()) / 60.0);
    let terrain = Terrain::from_fn(|place| {
        (MESA_HEIGHT + 3.0 * noise(place / 70.0)) * ease(room(place) / WALL_WIDTH) * rim(place)
    });
    let mut land = Land { terrain, ..Land::default() };
    land.cover = land.cover.painted(Cover::Sand, |place| from_gorge(place) < 3.0);
    grow(&mut land, 700, |place| room(place) - WALL_WIDTH);
    land
}

fn hoops_along(coaster: &Coaster) -> Vec<DVec3> {
    let layout = coaster.layout();
    // Each is at the lowest point near some share of the lap, where a drawn line can reach it.
    let hoop = |share: f64| {
        let points = (-8..=8).map(|step| {
            layout.frame(share * layout.length() + 4.0 * f64::from(step)).pose.position
        });
        points.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap().round() + DVec3::Y * 3.0
    };
    [0.22, 0.36, 0.48, 0.6, 0.72, 0.84].map(hoop).into()
}

fn challenge(title: &str, brief: &str, funds: Money, goals: [(Measure, f64); 3]) -> Challenge {
    let goals = goals.map(|(measure, target)| Goal { measure, target });
    Challenge {
        title: title.into(),
        brief: brief.into(),
        funds,
        height_limit: None,
        hoops: Vec::new(),
        goals,
    }
}

fn terms(number: usize, solution: &Solution) -> Challenge {
    use Measure::{
        Airtime, Excitement, Hoops, Inversions, OpenCoasters, PleasedFamilies,
        PleasedThrillSeekers, Profit, ProfitAMinute, Riders, Sales, TopSpeed,
    };
    match number {
        0 => challenge(
            "The Old Ruin",
            "Finish a ruined coaster. Its last stretch has rotted away, and the guests have gone with it.",
            5000,
            [(OpenCoasters, 1.0), (Riders, 20.0), (Sales, 10.0)],
        ),
        1 => challenge(
            "Opening Day",
            "Build something worth queueing for. You have a field, a station and a little money.",
            5500,
            [(OpenCoasters, 1.0), (Excitement, 4.0), (Riders, 50.0)],
        ),
        2 => challenge(
            "Head over Heels",
            "The town has never been upside down. Put that right, and hurt nobody.",
            7500,
            [(Inversions, 1.0), (Inversions, 3.0), (PleasedThrillSeekers, 30.0)],
        ),
        3 => Challenge {
            hoops: hoops_along(&solution.coasters[0]),
            ..challenge(
                "The Canyon",
                "Thread a gorge. One coaster must go through its hoops, and home again.",
                7000,
                [(Hoops, 2.0), (Hoops, 4.0), (Hoops, 6.0)],
            )
        },
        4 => challenge(
            "Something for Everyone",
            "Please families and thrill seekers at once. What thrills one half of your guests frightens the other.",
            8500,
            [(OpenCoasters, 2.0), (PleasedFamilies, 40.0), (PleasedThrillSeekers, 80.0)],
        ),
        5 => Challenge {
            height_limit: Some(20.0),
            ..challenge(
                "Low Flyer",
                "Give them airtime under 20 m. The airfield next door allows nothing higher.",
                5500,
                [(Airtime, 3.0), (Airtime, 5.5), (Airtime, 8.0)],
            )
        },
        6 => challenge(
            "In the Black",
            "Turn a profit. This ride barely pays its upkeep: mend it, or erase it for what it cost and start again.",
            6500,
            [(Profit, 500.0), (Profit, 2000.0), (ProfitAMinute, 300.0)],
        ),
        _ => challenge(
            "Record Breaker",
            "Build the fastest ride in the country. There is no money to spare.",
            9500,
            [(Measure::Drop, 50.0), (TopSpeed, 31.9), (Excitement, 7.0)],
        ),
    }
}

fn park(number: usize) -> Park {
    /// How many pieces the ruin lacks.
    const ROTTED: usize = 5;
    let solution = solution(number);
    let challenge = terms(number, &solution);
    let solved = solution.coasters[0].clone();
    let count = solved.track.piece_count();
    let start = match number {
        0 => Coaster { track: solved.track.without(&(count - ROTTED..count)).unwrap(), ..solved },
        6 => {
            let dull = placed(gentle_ride(), solved.track.anchor().position.xz(), 0.0);
            Coaster { trains: Trains { cars: 1, ..dull.trains }, ..named("White Elephant", dull) }
        }
        _ => bare_station(&solution),
    };
    let land = if challenge.hoops.is_empty() { site(&solution) } else { canyon(&solution) };
    let name = challenge.title.clone();
    Park {
        attempt: Some(Attempt { challenge: Arc::new(challenge), accounts: Accounts::default() }),
        ..Park::of(&name, vec![start], land)
    }
}

#[test]
fn each_challenge_starts_with_money_to_spend_and_no_star() {
    for number in 0..CHALLENGES.len() {
        let park = park(number);
        write_if_asked(
            &format!("challenges/{}", park.name.to_lowercase().replace(' ', "-")),
            &park,
        );

        let attempt = park.attempt.as_ref().unwrap();
        assert!(attempt.cash(prices::of_park(&park)) > 500, "{}", park.name);
        assert_eq!(attempt.accounts.star_count(), 0);
    }
}

/// Builds the solution in the game's own file, within its budget, and lets the guests in.
fn assert_is_won(number: usize) {
    const MOST_MINUTES: u32 = 30;
    let start = CHALLENGES[number].read().unwrap();
    let compiled = CompiledPark::new(start.clone(), Assets::default());
    let mut history = History::new(start);
    history.edit(|park| solution(number).build_in(park)).unwrap();
    let solved = compiled.edited(history.park().clone());

    let mut world = World::new(Arc::new(compiled), 1);
    world.apply(WorldCommand::OpenGates(None));
    world.run_until(60.0);
    assert_eq!(world.digest().unwrap().totals.accounts.star_count(), 0);
    world.apply(WorldCommand::Follow(Arc::new(solved)));
    let won = (2..=MOST_MINUTES).find(|&minute| {
        world.run_until(60.0 * f64::from(minute));
        world.digest().unwrap().totals.accounts.star_count() == 3
    });

    assert!(won.is_some(), "it got to {:?}", world.digest().unwrap().progress);
}

macro_rules! challenges {
    ($($number:literal $name:ident)*) => {
        mod the_stored_solution_wins {$(
            #[test]
            fn $name() {
                super::assert_is_won($number);
            }
        )*}
    };
}

challenges!(0 the_old_ruin 1 opening_day 2 head_over_heels 3 the_canyon 4 something_for_everyone 5 low_flyer 6 in_the_black 7 record_breaker);
