//! The scenery that a theme sets round a station.

use glam::{DVec3, Vec3Swizzles, dvec3};

use crate::catalog::{Catalog, StationSize, Theme};
use crate::math::{Pose, yaw_of};
use crate::park::land::Prop;
use crate::park::{Obstacles, Part};

/// Metres from the station's posts to what stands beside it, and from that to any track.
const GAP: f64 = 0.8;
const FROM_TRACK: f64 = 2.0;

/// For a station with this middle. What would be in the way of track or of a path is left out.
pub(super) fn dressing(
    theme: &Theme,
    middle: &Pose,
    length: f64,
    size: StationSize,
    obstacles: &Obstacles,
) -> Vec<Prop> {
    let Some(station) = &theme.station else { return Vec::new() };
    let mut props = Vec::new();
    for side in [-1.0, 1.0] {
        let count = station.dressing.len() as f64;
        let beside = (0..)
            .zip(&station.dressing)
            .map(|(index, id)| (id, (f64::from(index) + 0.5) / count - 0.5));
        // The corners that the stairs are not at.
        let corner = (&station.corner, side * 0.5);
        for (id, share) in beside.map(|(id, share)| (id, share * 0.6 - side * 0.1)).chain([corner])
        {
            let Ok(kind) = Catalog::builtin().scenery.find(id) else { continue };
            let aside = side * (size.half_width + GAP + kind.radius);
            let place = middle.point(dvec3(aside, 0.0, share * length)).xz();
            let turn = yaw_of(-side * middle.right().xz()).to_degrees();
            props.push(Prop { place, ..Prop::new(kind, place, turn, 1.0) });
        }
    }
    props.retain(|prop| has_room(prop, obstacles));
    props
}

fn has_room(prop: &Prop, obstacles: &Obstacles) -> bool {
    let base = prop.base(&obstacles.land.terrain);
    let axis = [base, base + DVec3::Y * prop.height()];
    let reach = prop.radius() + FROM_TRACK;
    !obstacles.has_path_near(prop.place, prop.radius())
        && obstacles.own.of(Part::Heartline).beside(axis, reach).next().is_none()
        && !obstacles.others.any_beside(Part::Heartline, axis, |_| reach)
}
