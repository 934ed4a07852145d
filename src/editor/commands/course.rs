//! Commands for the attraction whose course is being worked on.

use crate::editor::context::EditContext;
use crate::math::Sphere;
use crate::park::{Attraction, AttractionId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CourseCommand {
    /// Halfway along the longest leg.
    AddGate,
    /// The last one.
    RemoveGate,
    /// Works on the park's next attraction of the same kind.
    Next,
    /// Takes the whole attraction out of the park.
    Remove,
}

impl CourseCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        let Some(attraction) = context.view().attraction().cloned() else { return };
        let id = attraction.id;
        match self {
            Self::AddGate => context.edit(|park| park.change_attraction(id, add_gate)),
            Self::RemoveGate => context.edit(|park| park.change_attraction(id, remove_gate)),
            Self::Next => take_next(&attraction, context),
            Self::Remove => {
                context.workspace.removal = Some("Removed the ride, and its course.".into());
                context.edit(|park| park.attractions.retain(|each| each.id != id));
            }
        }
    }
}

pub(super) fn record_lap(id: AttractionId, seconds: f64, context: &mut EditContext) {
    let seconds = (seconds * 100.0).round() / 100.0;
    let Some(raced) = context.view().park.design.attraction(id).cloned() else { return };
    context.workspace.feedback.tick = true;
    if raced.best_seconds.is_some_and(|best| best <= seconds) {
        return context.workspace.notify(format!("A lap in {seconds:.2} s."));
    }
    context.workspace.notify(format!("A lap in {seconds:.2} s: the best yet!"));
    // A record is no edit: it holds in every state of the park that has this course.
    let record = |each: &mut Attraction| {
        if each.gates == raced.gates {
            each.best_seconds = Some(seconds);
        }
    };
    context.change_history(|history| history.rewrite(|park| park.change_attraction(id, record)));
}

fn add_gate(attraction: &mut Attraction) {
    if !Attraction::GATE_COUNTS.contains(&(attraction.gates.len() + 1)) {
        return;
    }
    let gates = attraction.gates_mut();
    let after = |index: usize| gates[(index + 1) % gates.len()];
    let whole_metres = |&index: &usize| gates[index].distance(after(index)) as u32;
    let longest = (0..gates.len()).max_by_key(whole_metres).unwrap_or(0);
    let middle = Attraction::allowed_gate(gates[longest].midpoint(after(longest)));
    gates.insert(longest + 1, middle);
}

fn remove_gate(attraction: &mut Attraction) {
    if Attraction::GATE_COUNTS.contains(&(attraction.gates.len() - 1)) {
        attraction.gates_mut().pop();
    }
}

fn take_next(current: &Attraction, context: &mut EditContext) {
    let park = context.park();
    let of_kind = park.design.attractions.iter().filter(|each| each.craft == current.craft);
    let mut from_current = of_kind.clone().chain(of_kind).skip_while(|each| each.id != current.id);
    if let Some(next) = from_current.nth(1) {
        context.workspace.attraction = Some(next.id);
        context.workspace.feedback.show =
            Some(Sphere::around(next.gates.iter().map(|gate| gate.as_vec3())).into());
    }
}
