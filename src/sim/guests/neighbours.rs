//! Who is standing near whom, so that guests keep apart.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::population::Population;
use crate::document::{Network, NodeId};

/// Guests push apart within these metres.
const ELBOW_ROOM: f64 = 1.0;
/// No more of one square metre's are looked at, or a crush would cost the square of its size.
const MOST_A_NODE: usize = 3;
/// For each node of the network.
#[derive(Default)]
pub(super) struct Neighbours {
    /// How many are there, which may be more than have their places kept.
    counts: Vec<u16>,
    places: Vec<[DVec2; MOST_A_NODE]>,
}

impl Neighbours {
    pub fn gather(&mut self, network: &Network, population: &Population, walker: Option<DVec3>) {
        self.counts.clear();
        self.counts.resize(network.size(), 0);
        self.places.resize(network.size(), [DVec2::ZERO; MOST_A_NODE]);
        let about = population.guests.values().filter(|guest| guest.is_on_paths());
        for place in about.map(|guest| guest.place()).chain(walker.map(|feet| feet.xz())) {
            if let Some(node) = network.node_at(place) {
                // The last to come are kept, and so the walker always is.
                self.places[node][usize::from(self.counts[node]) % MOST_A_NODE] = place;
                self.counts[node] = self.counts[node].saturating_add(1);
            }
        }
    }

    /// Away from the others, by 1 for each who is right on top of `place`.
    pub fn push_on(&self, place: DVec2, node: NodeId, network: &Network) -> DVec2 {
        let mut push = DVec2::ZERO;
        for near in network.neighbours(node).chain([node]) {
            let count = usize::from(self.counts[near]).min(MOST_A_NODE);
            for &other in &self.places[near][..count] {
                let apart = place - other;
                let squared = apart.length_squared();
                if squared > 0.0 && squared < ELBOW_ROOM * ELBOW_ROOM {
                    push += apart * (squared.sqrt().recip() - ELBOW_ROOM.recip());
                }
            }
        }
        push
    }
}
