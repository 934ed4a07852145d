//! A row of fences, lamps or anything else along a stroke, which keeps to the edge of a path that it is near.

use glam::DVec2;

use super::{Land, Prop};
use crate::catalog::{Handle, SceneryType};

/// Metres from a path's edge: within which a stroke is drawn to it, and at which the row stands.
const PATH_REACH: f64 = 5.0;
const VERGE: f64 = 0.5;
/// A kind with no spacing of its own has this many metres between one and the next.
const GAP: f64 = 2.0;
const WALL_LENGTH: f64 = 4.0;
/// The stroke is followed in steps of these metres.
const STEP: f64 = 0.1;

impl Land {
    /// Those that would stand on a path, in the water or in another's place are left out.
    pub fn row_along(&self, stroke: &[DVec2], kind: &Handle<SceneryType>) -> Vec<Prop> {
        let usual = if kind.is_wall() { WALL_LENGTH } else { 2.0 * kind.radius + GAP };
        let spacing = kind.spacing.unwrap_or(usual);
        let mut posts = Vec::new();
        for &[from, to] in self.on_verges(stroke).array_windows() {
            let steps = (from.distance(to) / STEP).ceil();
            for point in (0..steps as usize).map(|step| from.lerp(to, step as f64 / steps)) {
                match posts.last() {
                    None => posts.push(point),
                    Some(&last) if point.distance(last) >= spacing => {
                        posts.push(last.move_towards(point, spacing))
                    }
                    Some(_) => {}
                }
            }
        }
        let standing = |(place, course): (DVec2, DVec2)| {
            let across = course.perp().normalize();
            let is_path_ahead =
                self.distance_to_path(place + across) <= self.distance_to_path(place - across);
            let front = if is_path_ahead { across } else { -across };
            Prop::new(kind.clone(), place, front.x.atan2(front.y).to_degrees(), 1.0)
        };
        let has_room =
            |prop: &Prop| self.distance_to_path(prop.place) > 0.0 && self.check_site(prop).is_ok();
        let mut gaps = posts.array_windows().map(|&[from, to]| (from.midpoint(to), to - from));
        let is_unbroken = spacing < 2.0 * kind.radius + STEP;
        let places = if is_unbroken {
            Vec::from_iter(gaps)
        } else {
            // Lamps stand at the posts, where a fence spans the gaps between them.
            let courses = gaps.clone().chain(gaps.next_back()).map(|(_, course)| course);
            posts.iter().copied().zip(courses).collect()
        };
        places.into_iter().map(standing).filter(has_room).collect()
    }

    /// A stroke keeps to the side of a path that it began on, until it leaves that path.
    fn on_verges(&self, stroke: &[DVec2]) -> Vec<DVec2> {
        let mut last_outward: Option<DVec2> = None;
        let moved = |&point: &DVec2| {
            let nearest =
                self.paths.iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
            let Some(path) = nearest.filter(|path| path.distance(point) < PATH_REACH) else {
                last_outward = None;
                return Some(point);
            };
            let middle = path.nearest(point);
            let mut outward = (point - middle).try_normalize().or(last_outward)?;
            if last_outward.is_some_and(|last| last.dot(outward) < 0.0) {
                outward = -outward;
            }
            last_outward = Some(outward);
            Some(middle + outward * (path.width / 2.0 + VERGE))
        };
        stroke.iter().filter_map(moved).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::catalog::Catalog;
    use crate::park::land::Path;

    #[test]
    fn walls_in_a_row_meet_end_to_end() {
        let rampart = Catalog::builtin().scenery.stock("castle-rampart");
        let wall = Land::default().row_along(&[dvec2(0.0, 0.0), dvec2(13.0, 0.0)], &rampart);
        assert_eq!(Vec::from_iter(wall.iter().map(|piece| piece.place.x)), [2.0, 6.0, 10.0]);
    }

    #[test]
    fn a_wobbly_stroke_along_a_path_gives_a_straight_fence_with_no_gaps_on_one_side() {
        let mut land = Land::default();
        land.paths_mut().push(Path::along(&[dvec2(-50.0, 0.0), dvec2(50.0, 0.0)], 4.0));
        let stroke = Vec::from_iter((0..32).map(f64::from).map(|x| dvec2(x, 1.0 + 2.0 * x.sin())));
        let fence = land.row_along(&stroke, &Catalog::builtin().scenery.stock("fence"));
        assert_eq!(fence.len(), 10);
        for (index, panel) in (0..).zip(fence) {
            assert_eq!(
                (panel.place, panel.turn),
                (dvec2(1.5 + 3.0 * f64::from(index), 2.5), 180.0)
            );
        }
    }
}
