//! A park with several times the coasters, trains and scenery.

use glam::{DQuat, DVec2, DVec3};

use crate::math::Area;
use crate::park::land::{Prop, WATER_LEVEL};
use crate::park::{Coaster, Park, Terrain};
use crate::track::{Layout, Track};

/// The copies of the coasters stand as near to the centre as they can, and the scenery's are
/// scattered over the dry ground.
pub fn multiplied(mut park: Park, times: usize) -> Park {
    let geometries = park.geometries();
    let mut taken: Vec<Area> = geometries.iter().map(|geometry| geometry.area).collect();
    for (copy, index) in
        (2..=times).flat_map(|copy| (0..geometries.len()).map(move |index| (copy, index)))
    {
        let (original, area) = (&park.coasters[index], geometries[index].area);
        let shifted = |by: DVec2| Area { min: area.min + by, max: area.max + by };
        let spiral = (0..)
            .map(|step| DVec2::from_angle(f64::from(step) * 2.4) * f64::from(step).sqrt() * 8.0);
        let mut shifts = spiral.map(|place| place - area.min.midpoint(area.max));
        let shift = shifts
            .find(|&by| !taken.iter().any(|other| other.meets(shifted(by))))
            .unwrap_or_default();
        taken.push(shifted(shift));
        let (name, track) = (
            format!("{} {copy}", original.name),
            moved(&geometries[index].layout, shift, &park.land.terrain),
        );
        park.coasters.extend(track.map(|track| Coaster {
            id: crate::park::CoasterId::fresh(),
            name,
            track,
            ..original.clone()
        }));
    }
    let (mut random, originals, terrain) =
        (fastrand::Rng::with_seed(10), park.land.props.clone(), park.land.terrain.clone());
    let places = std::iter::repeat_with(|| {
        (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * Terrain::HALF_SIDE
    });
    let dry = places
        .take(10 * times * originals.len())
        .filter(|&place| terrain.height(place) > WATER_LEVEL + 0.7);
    let copies = (1..times).flat_map(|_| originals.iter()).zip(dry);
    park.land.props_mut().extend(
        copies.map(|(prop, place)| Prop::new(prop.kind.clone(), place, prop.turn, prop.scale)),
    );
    park
}

/// Also raised, to clear the ground where it now is.
fn moved(layout: &Layout, by: DVec2, terrain: &Terrain) -> Option<Track> {
    let shift = DVec3::new(by.x, 0.0, by.y);
    let rise = layout
        .walk(2.0)
        .map(|(.., frame)| 2.0 - terrain.headroom(frame.pose.position + shift))
        .fold(0.0, f64::max);
    let joints = layout.track().joints().iter();
    Track::new(
        joints.map(|joint| joint.swung(DQuat::IDENTITY, DVec3::ZERO, shift.with_y(rise))).collect(),
    )
    .ok()
}
