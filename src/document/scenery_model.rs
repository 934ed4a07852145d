//! The scenery as something to draw: a cluster for each plot, and an assembly for each district of
//! a few plots, so that a district that is out of sight is never handed to the GPU.

use std::sync::Arc;

use crate::assets::Assets;
use crate::math::Area;
use crate::park::Land;
use crate::park::land::Scenery;
use crate::scene::{Assembly, Cluster, add_prop};

const PLOTS_A_DISTRICT_SIDE: usize = 2;
const DISTRICTS_A_SIDE: usize = Scenery::PLOTS_A_SIDE / PLOTS_A_DISTRICT_SIDE;

#[derive(Default)]
pub struct SceneryModel {
    plots: Vec<Arc<Cluster>>,
    pub districts: Vec<Arc<Assembly>>,
}

impl SceneryModel {
    /// The plots that lie outside `changed` are kept.
    pub fn edited(&self, assets: &Assets, land: &Land, changed: Area) -> Self {
        let cluster = |plot: usize| {
            let mut instances = Vec::new();
            for prop in land.scenery.plot(plot) {
                add_prop(assets, prop, &land.terrain, &mut instances);
            }
            Cluster::new(instances, Vec::new())
        };
        let mut plots = self.plots.clone();
        if plots.is_empty() {
            plots.extend((0..Scenery::PLOT_COUNT).map(cluster));
        } else {
            for plot in Scenery::plots_in(changed) {
                let fresh = cluster(plot);
                if fresh.instances != plots[plot].instances {
                    plots[plot] = fresh;
                }
            }
        }
        let districts =
            (0..DISTRICTS_A_SIDE.pow(2)).map(|number| self.district(number, &plots)).collect();
        Self { plots, districts }
    }

    /// Its own, if that is made of the same clusters.
    fn district(&self, number: usize, plots: &[Arc<Cluster>]) -> Arc<Assembly> {
        let is_kept = |plot: usize| Arc::ptr_eq(&self.plots[plot], &plots[plot]);
        match self.districts.get(number) {
            Some(own) if plots_of(number).all(is_kept) => Arc::clone(own),
            _ => Assembly::of(plots_of(number).map(|plot| Arc::clone(&plots[plot])).collect()),
        }
    }
}

fn plots_of(district: usize) -> impl Iterator<Item = usize> {
    let lines = |place: usize| place * PLOTS_A_DISTRICT_SIDE..(place + 1) * PLOTS_A_DISTRICT_SIDE;
    lines(district / DISTRICTS_A_SIDE).flat_map(move |row| {
        lines(district % DISTRICTS_A_SIDE).map(move |column| row * Scenery::PLOTS_A_SIDE + column)
    })
}
