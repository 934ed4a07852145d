//! An arch that is put down by low track stands square over it, as small as lets the riders through.

use glam::{DVec3, Vec3Swizzles};

use super::Terrain;
use super::land::Prop;
use super::site::ground_of;
use crate::math::Area;
use crate::track::{ClearancePoint, Layout};

/// An arch is drawn to track within these metres, seen from above.
const REACH: f64 = 4.0;
/// Metres that it leaves beyond the riders' reach, for this far before and behind its middle.
const MARGIN: f64 = 0.5;
const PASSAGE: f64 = 8.0;
const SCALE_STEP: f64 = 0.05;

impl Prop {
    /// What is no arch, or cannot span any track there, is left as it is.
    pub fn over_track<'a>(
        self,
        layouts: impl Iterator<Item = &'a Layout>,
        terrain: &Terrain,
    ) -> Self {
        let Some(opening) = self.kind.opening_height() else { return self };
        let distance = |point: &ClearancePoint| point.heart.xz().distance(self.place);
        let points =
            layouts.flat_map(|layout| points_near(layout, &self).map(move |point| (layout, point)));
        let in_reach = points
            .filter(|(_, point)| distance(point) < REACH && terrain.headroom(point.heart) > 0.0);
        let Some((layout, point)) = in_reach.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
        else {
            return self;
        };

        let toward_riders = point.right.cross(point.up);
        let turn = toward_riders.x.atan2(toward_riders.z).to_degrees();
        let at_scale = |scale: f64| self.placed(point.heart.xz(), turn, scale).lifted_to(0.0);
        let passing: Vec<DVec3> = points_near(layout, &self)
            .map(|each| each.heart)
            .filter(|heart| heart.distance(point.heart) < PASSAGE)
            .collect();
        let room = layout.profile().envelope + MARGIN;
        let lets_riders_through = |arch: &Prop| {
            terrain.headroom(point.heart) < opening * arch.scale
                && passing.iter().all(|&heart| arch.distance_from_blocks(heart, terrain) > room)
        };
        let largest = *Self::scales(&self.kind).end();
        let scales = (0..)
            .map(|step| 1.0 + SCALE_STEP * f64::from(step))
            .take_while(|&scale| scale <= largest);
        scales.map(at_scale).find(lets_riders_through).unwrap_or(self)
    }
}

fn points_near<'a>(
    layout: &'a Layout,
    prop: &Prop,
) -> impl Iterator<Item = &'a ClearancePoint> + use<'a> {
    let area = Area::around(prop.place, REACH + PASSAGE);
    let pieces = layout.pieces().iter().filter(move |piece| ground_of(piece).meets(area));
    pieces.flat_map(|piece| &piece.span.table().clearance_points)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::catalog::Catalog;
    use crate::track::testing::{START, bend, track_of};

    /// Beside level track that runs along -Z, with its heartline some metres above the ground.
    fn put_down(kind: &str, height: f64) -> Prop {
        let layout = Layout::standard(track_of(&[bend(0.0, 0.0, 0.0, 40.0)]));
        let terrain = Terrain::from_fn(|_| START.position.y - height);
        let prop =
            Prop::new(Catalog::builtin().scenery.stock(kind), DVec2::new(3.0, -20.0), 45.0, 1.0);
        prop.over_track([&layout].into_iter(), &terrain)
    }

    #[test]
    fn each_arch_stands_square_over_low_track_and_is_larger_for_higher() {
        for kind in [
            "mine-timber-arch",
            "mine-rock-arch",
            "castle-gatehouse",
            "castle-ruin",
            "space-light-ring",
        ] {
            let [low, high] = [2.5, 8.0].map(|height| put_down(kind, height));
            assert_eq!((low.place.x, low.turn, low.scale), (0.0, 0.0, 1.0), "{kind}");
            assert!(high.scale * high.kind.opening_height().unwrap() > 9.0, "{kind}");
        }
    }

    #[test]
    fn a_wall_with_a_door_and_an_arch_under_high_track_stay_where_they_were_put() {
        assert_eq!(put_down("mine-door-wall", 2.5).place.x, 3.0);
        assert_eq!(put_down("mine-timber-arch", 30.0).place.x, 3.0);
    }
}
