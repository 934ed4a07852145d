//! What things cost to build and to run.

use super::land::{Path, Prop};
use super::{Land, Park};
use crate::catalog::{SceneryType, Service};
use crate::track::{Section, Track};

/// Whole dollars.
pub type Money = i64;

/// For each metre of track, and for each metre that it is high.
const TRACK: f64 = 4.0;
const SUPPORTS: f64 = 0.15;
const MACHINERY: f64 = 2.0;
const LAUNCH: f64 = 8.0;
/// For each square metre.
const PAVING: f64 = 0.2;
const STALL: Money = 150;
pub const CRAFT: Money = 800;
/// Other scenery goes by its radius times its height.
const SCENERY: f64 = 1.5;
const CHEAPEST_SCENERY: Money = 3;
/// Each minute: for an open ride, and for each metre of its track.
const STAFF: f64 = 8.0;
const WEAR: f64 = 0.015;

/// From joint to joint in straight lines, which needs no curves worked out.
pub fn of_track(track: &Track) -> Money {
    let position = |joint: usize| track.joints()[joint].pose.position;
    let of_piece = |piece: usize| {
        let [from, to] = [piece, track.after(piece)].map(position);
        let machinery = match track.section(piece)? {
            Section::Plain => 0.0,
            Section::Launch { .. } => LAUNCH,
            _ => MACHINERY,
        };
        let height = from.midpoint(to).y.max(0.0);
        Some(from.distance(to) * (TRACK + machinery + SUPPORTS * height))
    };
    (0..track.joints().len()).filter_map(of_piece).sum::<f64>().round() as Money
}

/// What grows wild is free, so that no money is made by felling it.
pub fn of_scenery(kind: &SceneryType) -> Money {
    match kind.service {
        _ if kind.natural => 0,
        Some(Service::Food | Service::Drink | Service::Toilet) => STALL,
        _ => ((SCENERY * kind.radius * kind.height) as Money).max(CHEAPEST_SCENERY),
    }
}

pub fn of_land(land: &Land) -> Money {
    let of_path = |path: &Path| {
        let length: f64 = path.points.array_windows().map(|[from, to]| from.distance(*to)).sum();
        (PAVING * path.width * length) as Money
    };
    let props: Money = land.scenery.iter().map(|prop: &Prop| of_scenery(&prop.kind)).sum();
    props + land.paths.iter().map(of_path).sum::<Money>()
}

pub fn of_park(park: &Park) -> Money {
    let track: Money = park.coasters.iter().map(|coaster| of_track(&coaster.track)).sum();
    track + of_land(&park.land) + CRAFT * park.attractions.len() as Money
}

/// Of a minute of a ride with this much track.
pub fn upkeep(metres: f64) -> Money {
    (STAFF + WEAR * metres).round() as Money
}

/// Guests think this fair, so the player need not set it.
pub fn ticket(excitement: f64) -> Money {
    1 + excitement.round() as Money
}

/// For each guest.
pub fn of_service(service: Service) -> Money {
    match service {
        Service::Food => 4,
        Service::Drink => 3,
        Service::Toilet | Service::Bench | Service::Gate => 0,
    }
}

/// Such as `$12,500`.
pub fn in_dollars(money: Money) -> String {
    let digits = money.unsigned_abs().to_string();
    let groups = Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
    format!("{}${}", if money < 0 { "−" } else { "" }, groups.join(","))
}
