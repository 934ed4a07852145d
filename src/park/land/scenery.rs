//! All the props of a park, sorted into square plots of ground. That finds those near a place
//! quickly, and lets two states of a park share every plot in which they agree.

use std::collections::HashMap;
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::{DVec2, USizeVec2};

use super::{Prop, PropId, Terrain};
use crate::math::{Area, Beam};

#[derive(Clone, Debug)]
pub struct Scenery {
    /// In rows from least Z to greatest. A prop is in the plot that holds its middle.
    plots: Arc<Vec<Plot>>,
    /// No prop's reach is larger.
    widest: f64,
}

type Plot = Arc<Vec<Prop>>;

impl Default for Scenery {
    fn default() -> Self {
        let empty = Plot::default();
        Self { plots: Arc::new(vec![empty; Self::PLOT_COUNT]), widest: 0.0 }
    }
}

/// It is compared every frame, nearly always with a copy of itself.
impl PartialEq for Scenery {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.plots.iter().zip(other.plots.iter());
        Arc::ptr_eq(&self.plots, &other.plots) || pairs.all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

impl FromIterator<Prop> for Scenery {
    fn from_iter<I: IntoIterator<Item = Prop>>(props: I) -> Self {
        let mut scenery = Self::default();
        for prop in props {
            scenery.add(prop);
        }
        scenery
    }
}

impl Scenery {
    /// They are numbered in rows.
    pub const PLOTS_A_SIDE: usize = 16;
    pub const PLOT_COUNT: usize = Self::PLOTS_A_SIDE * Self::PLOTS_A_SIDE;

    /// The number of the plot that holds a place, or is nearest to it.
    pub fn plot_at(place: DVec2) -> usize {
        let cell = cell_at(place);
        cell.y * Self::PLOTS_A_SIDE + cell.x
    }

    /// The numbers of the plots that an area meets.
    pub fn plots_in(area: Area) -> impl Iterator<Item = usize> {
        let first = cell_at(area.min);
        let last = cell_at(area.max);
        let rows = (first.y..last.y + 1).map(|row| row * Self::PLOTS_A_SIDE);
        rows.flat_map(move |start| start + first.x..start + last.x + 1)
    }

    pub fn plot(&self, number: usize) -> &[Prop] {
        &self.plots[number]
    }

    pub fn len(&self) -> usize {
        self.plots.iter().map(|plot| plot.len()).sum()
    }

    /// Plot by plot, and in each the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Prop> + Clone {
        self.plots.iter().flat_map(|plot| plot.iter())
    }

    /// Every prop that covers some of an area, and some others near it, in the order of
    /// [`Scenery::iter`].
    pub fn near(&self, area: Area) -> impl Iterator<Item = &Prop> {
        let searched = area.widened(self.widest);
        let props = Self::plots_in(searched).flat_map(|number| self.plot(number));
        props.filter(move |prop| searched.contains(prop.place))
    }

    /// Every prop that a beam passes over, and some others near it.
    pub fn under(&self, beam: Beam) -> impl Iterator<Item = &Prop> {
        let side = 2.0 * Terrain::HALF_SIDE / Self::PLOTS_A_SIDE as f64;
        let length = beam.ray.origin.length() + 2.0 * Terrain::HALF_SIDE;
        let is_under = move |number: &usize| {
            let cell = USizeVec2::new(number % Self::PLOTS_A_SIDE, number / Self::PLOTS_A_SIDE);
            let middle = (cell.as_dvec2() + 0.5) * side - Terrain::HALF_SIDE;
            beam.may_pass_over(middle, side * FRAC_1_SQRT_2 + self.widest, length)
        };
        (0..Self::PLOT_COUNT).filter(is_under).flat_map(|number| self.plot(number))
    }

    pub fn add(&mut self, prop: Prop) {
        self.widest = self.widest.max(prop.reach());
        let plot = self.plot_mut(Self::plot_at(prop.place));
        // Undo keeps each copy of a plot, with whatever room it has to spare.
        plot.reserve_exact(1);
        plot.push(prop);
    }

    /// Each in place of the prop with its id, if there is one.
    pub fn put_all(&mut self, props: Vec<Prop>) {
        let new_plots: HashMap<PropId, usize> =
            props.iter().map(|prop| (prop.id, Self::plot_at(prop.place))).collect();
        self.remove_where(|old| {
            new_plots.get(&old.id).is_some_and(|&plot| plot != Self::plot_at(old.place))
        });
        for prop in props {
            let number = Self::plot_at(prop.place);
            let Some(index) = self.plot(number).iter().position(|old| old.id == prop.id) else {
                self.add(prop);
                continue;
            };
            self.widest = self.widest.max(prop.reach());
            self.plot_mut(number)[index] = prop;
        }
    }

    /// A plot that loses nothing is left shared.
    pub fn remove_where(&mut self, is_removed: impl Fn(&Prop) -> bool) {
        for number in 0..Self::PLOT_COUNT {
            if self.plot(number).iter().any(&is_removed) {
                self.plot_mut(number).retain(|prop| !is_removed(prop));
            }
        }
    }

    /// An area that holds every prop that only one of the two has.
    pub fn changes(&self, other: &Self) -> Area {
        let ground = |prop: &Prop| Area::around(prop.place, prop.reach());
        let pairs = self.plots.iter().zip(other.plots.iter());
        pairs.map(|(own, others)| Area::of_changes(own, others, ground)).collect()
    }

    /// The bytes that this holds and `other` does not share.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.plots, &other.plots) {
            return 0;
        }
        let pairs = self.plots.iter().zip(other.plots.iter());
        let apart = pairs.filter(|(own, others)| !Arc::ptr_eq(own, others));
        let props: usize = apart.map(|(own, _)| own.capacity()).sum();
        size_of_val(&self.plots[..]) + props * size_of::<Prop>()
    }

    /// Copies it first if it is shared.
    fn plot_mut(&mut self, number: usize) -> &mut Vec<Prop> {
        Arc::make_mut(&mut Arc::make_mut(&mut self.plots)[number])
    }
}

/// A plot's column and row.
fn cell_at(place: DVec2) -> USizeVec2 {
    let across = (place / Terrain::HALF_SIDE + 1.0) / 2.0;
    (across * Scenery::PLOTS_A_SIDE as f64)
        .as_usizevec2()
        .min(USizeVec2::splat(Scenery::PLOTS_A_SIDE - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    fn anywhere(random: &mut fastrand::Rng) -> DVec2 {
        (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * Terrain::HALF_SIDE
    }

    fn oak_at(place: DVec2, scale: f64) -> Prop {
        Prop::new(Catalog::builtin().scenery.stock("oak"), place, 0.0, scale)
    }

    fn forest(random: &mut fastrand::Rng) -> Scenery {
        (0..5000).map(|_| oak_at(anywhere(random), 3.0 * random.f64())).collect()
    }

    #[test]
    fn near_finds_every_prop_that_covers_some_of_an_area() {
        let mut random = fastrand::Rng::with_seed(1);
        let forest = forest(&mut random);
        for _ in 0..200 {
            let area = Area::around(anywhere(&mut random) * 1.1, 30.0 * random.f64());
            let covers = |prop: &&Prop| Area::around(prop.place, prop.radius()).meets(area);
            assert!(forest.near(area).filter(covers).eq(forest.iter().filter(covers)));
        }
    }

    #[test]
    fn nothing_is_near_nowhere() {
        assert_eq!(forest(&mut fastrand::Rng::with_seed(2)).near(Area::NOWHERE).count(), 0);
    }

    #[test]
    fn a_prop_that_is_moved_to_another_plot_is_there_once() {
        let oak = oak_at(DVec2::splat(-100.0), 1.0);
        let mut scenery = Scenery::from_iter([oak.clone()]);
        let moved = oak.placed(DVec2::splat(100.0), 0.0, 1.0);
        scenery.put_all(vec![moved.clone()]);
        assert_eq!(Vec::from_iter(scenery.iter()), [&moved]);
    }
}
