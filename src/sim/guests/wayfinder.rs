//! The flow fields: one for each place that anybody is going to, kept until the paths change.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use crate::document::{FlowField, Network};

/// So that no step is long after an edit. The other parties wait for a step or two.
const NEW_FIELDS_A_STEP: usize = 4;

#[derive(Default)]
pub(super) struct Wayfinder {
    /// By the bits of their places.
    fields: HashMap<[u64; 2], Arc<FlowField>>,
    made_this_step: usize,
}

impl Wayfinder {
    pub fn begin_step(&mut self) {
        self.made_this_step = 0;
    }

    pub fn field_to(&mut self, place: DVec2, network: &Network) -> Option<Arc<FlowField>> {
        let key = place.to_array().map(f64::to_bits);
        if !self.fields.contains_key(&key) && self.made_this_step < NEW_FIELDS_A_STEP {
            self.fields.insert(key, Arc::new(network.flow_to(network.nearest(place)?)));
            self.made_this_step += 1;
        }
        self.fields.get(&key).cloned()
    }
}
