//! Which instances are handed to the GPU to be culled.

use super::views::Views;
use crate::gpu::resources::{InstanceCache, Run, Treatment};
use crate::scene::{MovingList, Quality, Scene};

/// Replaces `runs`, and takes room for the worst case, so that no view of a park asks for more.
pub fn list_runs(views: &Views, scene: &Scene, instances: &InstanceCache, runs: &mut Vec<Run>) {
    runs.clear();
    runs.reserve(most_runs(scene));
    for (number, shown) in scene.assemblies.iter().enumerate() {
        let bounds = &shown.assembly.bounds;
        if views.sees(bounds) || views.cascades_holding(bounds).next().is_some() {
            let is_ridden = scene.ridden_track == Some(number);
            let treatment = if is_ridden { Treatment::Ridden } else { Treatment::Solid };
            let cached = instances.runs_of(&shown.assembly);
            runs.extend(cached.iter().map(|run| run.shown(shown.first_tint, treatment)));
        }
    }

    let mut first = instances.first_moving();
    for (name, list) in scene.moving() {
        let end = first + list.len() as u32;
        if let Some(treatment) = treatment_of(name, views.quality) {
            runs.extend(Run::covering(first..end, treatment));
        }
        first = end;
    }

    let first = instances.first_in_crowd();
    for block in scene.crowd_blocks.iter().filter(|block| views.sees(&block.bounds)) {
        runs.push(Run::new(first + block.guests.start..first + block.guests.end, Treatment::Crowd));
    }
}

/// There is none for a list that is left out.
fn treatment_of(list: MovingList, quality: Quality) -> Option<Treatment> {
    match list {
        MovingList::Undergrowth if quality == Quality::Low => None,
        MovingList::Solids | MovingList::Undergrowth => Some(Treatment::Solid),
        MovingList::Buried => Some(Treatment::Buried),
        MovingList::Handles => Some(Treatment::Handles),
    }
}

fn most_runs(scene: &Scene) -> usize {
    let mut most = scene.crowd_blocks.capacity();
    for list in scene.moving().values() {
        most += list.capacity().div_ceil(Run::LONGEST);
    }
    for shown in &scene.assemblies {
        most += shown.assembly.clusters.len() + shown.assembly.instance_count / Run::LONGEST;
    }
    most
}
