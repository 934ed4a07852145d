//! Who is standing near whom, so that guests keep apart.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::population::Population;
use crate::document::{Network, NodeId};

/// Guests push apart within these metres.
const ELBOW_ROOM: f64 = 1.0;
/// No more of one square metre's are looked at, or a crush would cost the square of its size.
const MOST_A_NODE: usize = 3;
const NOBODY: u32 = u32::MAX;

/// A list for each node of the network, linked through one array.
#[derive(Default)]
pub(super) struct Neighbours {
    firsts: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    place: DVec2,
    next: u32,
}

impl Neighbours {
    pub fn gather(&mut self, network: &Network, population: &Population, walker: Option<DVec3>) {
        self.firsts.clear();
        self.firsts.resize(network.size(), NOBODY);
        self.entries.clear();
        let about = population.guests.values().filter(|guest| guest.is_on_paths());
        for place in about.map(|guest| guest.place()).chain(walker.map(|feet| feet.xz())) {
            if let Some(node) = network.node_at(place) {
                let next = std::mem::replace(&mut self.firsts[node], self.entries.len() as u32);
                self.entries.push(Entry { place, next });
            }
        }
    }

    /// Away from the others, by 1 for each who is right on top of `place`.
    pub fn push_on(&self, place: DVec2, node: NodeId, network: &Network) -> DVec2 {
        let mut push = DVec2::ZERO;
        for near in network.neighbours(node).chain([node]) {
            let mut next = self.firsts[near];
            for _ in 0..MOST_A_NODE {
                let Some(entry) = self.entries.get(next as usize) else { break };
                let apart = place - entry.place;
                let squared = apart.length_squared();
                if squared > 0.0 && squared < ELBOW_ROOM * ELBOW_ROOM {
                    push += apart * (squared.sqrt().recip() - ELBOW_ROOM.recip());
                }
                next = entry.next;
            }
        }
        push
    }
}
