//! A rectangle of ground, for telling what an edit can have touched.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// Its corners are X and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub const NOWHERE: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    pub fn around(centre: DVec2, reach: f64) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    pub fn under(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().map(|point| Self::around(point.xz(), 0.0)).collect()
    }

    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn widened(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.max(other.min).cmple(self.max.min(other.max)).all()
    }

    pub fn holds(self, other: Self) -> bool {
        self.with(other) == self
    }

    /// The area of what is in one list and not in the other. It may be larger, if the order of
    /// the lists differs.
    pub fn of_changes<'a, T: PartialEq>(
        mut old: &'a [T],
        mut new: &'a [T],
        area: impl Fn(&T) -> Self,
    ) -> Self {
        let mut changed = Self::NOWHERE;
        while !std::ptr::eq(old, new) && old.len() + new.len() > 0 {
            if old.first() == new.first() {
                (old, new) = (&old[1..], &new[1..]);
                continue;
            }
            let longer = if old.len() > new.len() { &mut old } else { &mut new };
            (changed, *longer) = (changed.with(area(&longer[0])), &longer[1..]);
        }
        changed
    }
}

impl FromIterator<Area> for Area {
    fn from_iter<I: IntoIterator<Item = Area>>(areas: I) -> Self {
        areas.into_iter().fold(Self::NOWHERE, Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_changes_between_two_lists_are_those_items_alone() {
        let changes = |new: &[f64]| {
            let area = Area::of_changes(&[1.0, 9.0, 2.0, 3.0, 7.0], new, |&x| {
                Area::around(DVec2::X * x, 0.0)
            });
            [area.min.x, area.max.x]
        };
        assert_eq!(changes(&[1.0, 9.0, 7.0]), [2.0, 3.0]);
        assert_eq!(changes(&[1.0, 4.0, 2.0, 3.0, 7.0]), [4.0, 9.0]);
        assert_eq!(changes(&[1.0, 9.0, 2.0, 3.0, 7.0, 5.0]), [5.0, 5.0]);
        assert!(!Area::NOWHERE.meets(Area::EVERYWHERE));
    }
}
