//! Which benches are sat on.

use crate::math::Pose;

struct Sitting {
    bench: Pose,
    until: f64,
}

#[derive(Default)]
pub(super) struct TakenBenches(Vec<Sitting>);

impl TakenBenches {
    pub fn take(&mut self, bench: Pose, until: f64) {
        self.0.push(Sitting { bench, until });
    }

    pub fn is_free(&self, bench: &Pose) -> bool {
        self.0.iter().all(|sitting| sitting.bench != *bench)
    }

    pub fn free_by(&mut self, time: f64) {
        self.0.retain(|sitting| sitting.until > time);
    }
}
