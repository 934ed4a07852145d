//! Undo and redo, by keeping each state whole. States share whatever they have in common.

use std::collections::VecDeque;
use std::mem::replace;

use super::{Accounts, Money, OverLimit, Park, prices};

/// Past this many bytes, the oldest steps are forgotten.
const BUDGET: usize = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditRefusal {
    OverLimit(OverLimit),
    TooDear { price: Money, cash: Money },
}

#[derive(Debug)]
pub struct History {
    park: Park,
    /// The oldest first.
    past: VecDeque<UndoStep>,
    /// The nearest last.
    future: Vec<UndoStep>,
    budget: usize,
}

/// The state that lies one step farther from the present.
#[derive(Debug)]
struct UndoStep {
    park: Park,
    /// What it does not share with its neighbour toward the present.
    bytes: usize,
}

impl History {
    pub fn new(park: Park) -> Self {
        Self { park, past: VecDeque::new(), future: Vec::new(), budget: BUDGET }
    }

    pub fn park(&self) -> &Park {
        &self.park
    }

    /// Makes one undoable step, unless `change` changes nothing, leaves the park too large or costs too much.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) -> Result<(), EditRefusal> {
        let mut park = self.park.clone();
        change(&mut park);
        if park == self.park {
            return Ok(());
        }
        park.check_limits().map_err(EditRefusal::OverLimit)?;
        if let Some(attempt) = &self.park.attempt {
            let cost = prices::of_park(&self.park);
            let price = prices::of_park(&park) - cost;
            let cash = attempt.cash(cost);
            if price > cash.max(0) {
                return Err(EditRefusal::TooDear { price, cash });
            }
        }
        let left = self.move_to(park);
        self.past.push_back(left);
        self.future.clear();
        self.keep_to_budget();
        Ok(())
    }

    /// Changes every state, and makes no step: for what undo should not take back.
    pub fn rewrite(&mut self, change: impl FnMut(&mut Park)) {
        let others = self.past.iter_mut().chain(&mut self.future).map(|step| &mut step.park);
        others.chain([&mut self.park]).for_each(change);
    }

    /// Undo does not turn back time.
    pub fn keep_accounts(&mut self, accounts: Accounts) {
        if let Some(attempt) = &mut self.park.attempt {
            attempt.accounts = accounts;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.past.pop_back() {
            let left = self.move_to(step.park);
            self.future.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.future.pop() {
            let left = self.move_to(step.park);
            self.past.push_back(left);
        }
    }

    /// Gives the way back.
    fn move_to(&mut self, mut park: Park) -> UndoStep {
        park.attempt.clone_from(&self.park.attempt);
        let bytes = self.park.bytes_apart_from(&park);
        UndoStep { park: replace(&mut self.park, park), bytes }
    }

    /// The last step can always be undone, whatever its size.
    fn keep_to_budget(&mut self) {
        let mut bytes: usize = self.past.iter().map(|step| step.bytes).sum();
        while bytes > self.budget && self.past.len() > 1 {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, DVec2, DVec3};

    use super::*;
    use crate::catalog::Catalog;
    use crate::park::Terrain;
    use crate::park::land::{Brush, Path, Prop};
    use crate::track::testing::showcase;

    fn anywhere(random: &mut fastrand::Rng) -> DVec2 {
        (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * Terrain::HALF_SIDE
    }

    fn plant(park: &mut Park, random: &mut fastrand::Rng) {
        let oak = Catalog::builtin().scenery.stock("oak");
        park.land.scenery.add(Prop::new(oak, anywhere(random), 0.0, 1.0));
    }

    fn sculpt(park: &mut Park, random: &mut fastrand::Rng) {
        park.land.terrain =
            park.land.terrain.brushed(Brush::Raise, anywhere(random), 18.0, 0.1, 0.0);
    }

    fn pave(park: &mut Park, random: &mut fastrand::Rng) {
        let start = anywhere(random);
        let stroke = Vec::from_iter((0..10).map(|step| start + DVec2::X * 4.0 * f64::from(step)));
        park.land.paths_mut().push(Path::along(&stroke, 4.0));
    }

    fn move_track(park: &mut Park, random: &mut fastrand::Rng) {
        let track = &mut park.coasters[0].track;
        let shift = DVec3::X * (random.f64() - 0.5);
        let joints =
            track.joints().iter().map(|joint| joint.swung(DQuat::IDENTITY, DVec3::ZERO, shift));
        *track = crate::track::Track::new(joints.collect()).unwrap();
    }

    /// In the showcase, among 20,000 props more.
    fn after(steps: usize, budget: usize, change: fn(&mut Park, &mut fastrand::Rng)) -> History {
        let mut random = fastrand::Rng::with_seed(1);
        let mut park = showcase();
        for _ in 0..20_000 {
            plant(&mut park, &mut random);
        }
        let mut history = History { budget, ..History::new(park) };
        for _ in 0..steps {
            history.edit(|park| change(park, &mut random)).unwrap();
        }
        history
    }

    fn undo_all(history: &mut History) -> usize {
        let mut steps = 0;
        while history.can_undo() {
            history.undo();
            steps += 1;
        }
        steps
    }

    #[test]
    fn a_thousand_steps_of_any_ordinary_kind_can_be_undone() {
        for change in [plant, sculpt, pave, move_track] {
            assert_eq!(undo_all(&mut after(1000, BUDGET, change)), 1000);
        }
    }

    #[test]
    fn a_prop_among_twenty_thousand_costs_under_twenty_kilobytes_to_undo() {
        let history = after(100, BUDGET, plant);
        assert!(history.past.iter().all(|step| step.bytes < 20_000));
    }

    #[test]
    fn past_the_budget_the_oldest_steps_are_forgotten() {
        let a_terrain = size_of_val(Terrain::default().centimetres());
        let mut history = after(50, 10 * a_terrain, sculpt);
        // A step holds a little more than its terrain.
        assert_eq!(undo_all(&mut history), 9);
        assert!(history.park() == after(41, BUDGET, sculpt).park());
    }

    #[test]
    fn a_step_that_is_larger_than_the_budget_can_still_be_undone() {
        assert_eq!(undo_all(&mut after(3, 1, sculpt)), 1);
    }
}
