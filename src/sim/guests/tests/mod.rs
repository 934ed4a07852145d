mod edits;
mod opinions;
mod riding;
mod walking;

use std::sync::Arc;

use super::guest::Guest;
use super::*;
use crate::assets::Assets;
use crate::formats::examples::example;
use crate::park::Park;
use crate::sim::{World, WorldCommand};

fn compiled(park: Park) -> Arc<CompiledPark> {
    Arc::new(CompiledPark::new(park, Assets::default()))
}

fn opened(park: &Arc<CompiledPark>, guests: usize, seed: u64) -> World {
    let mut world = World::new(Arc::clone(park), seed);
    world.apply(WorldCommand::OpenGates(Some(guests)));
    world
}

/// Its craft take most of a run's time.
fn showcase_without_craft() -> Park {
    Park { attractions: Vec::new(), ..example("Lakeside Park") }
}

impl World {
    fn guests(&self) -> impl Iterator<Item = (GuestId, &Guest)> {
        self.crowd().population.guests.iter()
    }

    fn run_for(&mut self, seconds: f64) {
        self.run_until(self.time() + seconds);
    }

    /// How often something with these words has been thought lately.
    fn times_thought(&self, words: &str) -> usize {
        let thoughts = self.digest().unwrap().thoughts.iter();
        thoughts.filter(|(thought, _)| thought.text.contains(words)).map(|(_, count)| count).sum()
    }
}
