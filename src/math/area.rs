//! A rectangle of ground, for telling what an edit can have touched.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// An axis-aligned rectangle on the ground. The `x` and `y` of its corners are the world's X and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    /// The empty area, which meets nothing.
    pub const NOWHERE: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    /// The whole plane.
    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    /// The square that goes `reach` each way from `centre`.
    pub fn around(centre: DVec2, reach: f64) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// The least area that lies under all of some points.
    pub fn under(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().map(|point| Self::around(point.xz(), 0.0)).collect()
    }

    /// The least area that holds both.
    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Grown by a margin on every side.
    pub fn widened(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether the two overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.min.max(other.min).cmple(self.max.min(other.max)).all()
    }

    /// Whether a place is inside or on the edge.
    pub fn contains(self, place: DVec2) -> bool {
        self.min.cmple(place).all() && place.cmple(self.max).all()
    }

    /// Whether `other` lies wholly inside.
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
        if std::ptr::eq(old, new) {
            return Self::NOWHERE;
        }
        // Or one change early in a long list would put all the rest out of step.
        while let ([before @ .., last], [others @ .., other]) = (old, new)
            && last == other
        {
            old = before;
            new = others;
        }
        let mut changed = Self::NOWHERE;
        while !old.is_empty() || !new.is_empty() {
            if old.first() == new.first() {
                old = &old[1..];
                new = &new[1..];
            } else if old.len() > new.len() {
                changed = changed.with(area(&old[0]));
                old = &old[1..];
            } else {
                changed = changed.with(area(&new[0]));
                new = &new[1..];
            }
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
    use std::ops::RangeInclusive;

    use super::*;

    const OLD: [f64; 5] = [1.0, 9.0, 2.0, 3.0, 7.0];

    /// How far the changes reach along X, when each item is a point on that axis.
    fn changes_to(new: &[f64]) -> RangeInclusive<f64> {
        let area = Area::of_changes(&OLD, new, |&x| Area::around(DVec2::X * x, 0.0));
        area.min.x..=area.max.x
    }

    #[test]
    fn replacing_an_item_by_two_leaves_what_follows_unchanged() {
        assert_eq!(changes_to(&[1.5, 2.5, 9.0, 2.0, 3.0, 7.0]), 1.0..=2.5);
    }

    #[test]
    fn removing_items_changes_only_where_they_were() {
        assert_eq!(changes_to(&[1.0, 9.0, 7.0]), 2.0..=3.0);
    }

    #[test]
    fn replacing_an_item_changes_where_it_was_and_where_it_is() {
        assert_eq!(changes_to(&[1.0, 4.0, 2.0, 3.0, 7.0]), 4.0..=9.0);
    }

    #[test]
    fn adding_an_item_changes_only_where_it_is() {
        assert_eq!(changes_to(&[1.0, 9.0, 2.0, 3.0, 7.0, 5.0]), 5.0..=5.0);
    }

    #[test]
    fn nowhere_meets_nothing() {
        assert!(!Area::NOWHERE.meets(Area::EVERYWHERE));
    }
}
