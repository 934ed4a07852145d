//! What holds through thousands of random edits, undos and redos.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ops::Range;

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::*;
use crate::catalog::Catalog;
use crate::formats::Blueprint;
use crate::park::{Coaster, CoasterGeometry, History, Park, Site, Terrain};
use crate::track::testing::{any_bend, example_coaster, seeded};
use crate::track::{
    Bend, Channel, Edit, Element, ElementKind, Fault, ForceKey, Layout, OpenEnd, Parameter,
    PieceId, Section, Side, Track,
};
use crate::train::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EditKind {
    Snap,
    Pull,
    Close,
    Reshape,
    Move,
    Split,
    Insert,
    Merge,
    Mirror,
    Smooth,
    AutoBank,
    Delete,
    SetSection,
    AddElement,
    AddForce,
    Paste,
    Complete,
    Draw,
    ChangeElement,
    RemoveElement,
    ShuffleElement,
    PlaceBlueprint,
}

/// The common edits come more than once.
const EDIT_KINDS: [EditKind; 27] = {
    use EditKind::*;
    [
        Snap,
        Snap,
        Snap,
        Pull,
        Close,
        Reshape,
        Reshape,
        Move,
        Move,
        Split,
        Insert,
        Merge,
        Mirror,
        Smooth,
        AutoBank,
        Delete,
        SetSection,
        SetSection,
        AddElement,
        AddForce,
        Paste,
        Complete,
        Draw,
        ChangeElement,
        RemoveElement,
        ShuffleElement,
        PlaceBlueprint,
    ]
};

/// An edit that can be tried on any track.
#[derive(Clone, Copy, Debug)]
struct RandomEdit {
    kind: EditKind,
    /// Picks the piece, the open end, and whatever else there is a choice of.
    choice: usize,
    /// Its parts and `amount` are from -1 to 1.
    vector: DVec3,
    amount: f64,
    shape: Bend,
}

#[derive(Clone, Copy, Debug)]
enum HistoryAction {
    Edit(RandomEdit),
    Undo,
    Redo,
}

fn any_edit() -> impl Strategy<Value = RandomEdit> {
    let vector = [-1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(DVec3::from);
    let parts =
        (prop::sample::select(&EDIT_KINDS[..]), 0..1000_usize, vector, -1.0..1.0, any_bend());
    parts.prop_map(|(kind, choice, vector, amount, shape)| {
        // Auto-complete is slow, so most of its turns go to drawing.
        let is_passed_on = kind == EditKind::Complete && choice % 4 != 0;
        let kind = if is_passed_on { EditKind::Draw } else { kind };
        RandomEdit { kind, choice, vector, amount, shape }
    })
}

fn any_action() -> impl Strategy<Value = HistoryAction> {
    prop_oneof![
        27 => any_edit().prop_map(HistoryAction::Edit),
        3 => Just(HistoryAction::Undo),
        2 => Just(HistoryAction::Redo),
    ]
}

impl RandomEdit {
    fn piece(&self, layout: &Layout) -> usize {
        layout.pieces()[self.choice % layout.pieces().len()].index
    }

    /// Up to four pieces, from [`RandomEdit::piece`] on.
    fn stretch(&self, layout: &Layout) -> Range<usize> {
        let piece = self.piece(layout);
        let wanted = piece..piece + 1 + self.choice % 4;
        if layout.track().is_stretch(&wanted) { wanted } else { piece..piece + 1 }
    }

    fn end(&self, layout: &Layout) -> Result<OpenEnd, Refusal> {
        layout.track().open_ends().nth(self.choice % 2).ok_or(Refusal::Closed)
    }

    /// Never downward, so that track is seldom pushed into the ground.
    fn shift(&self) -> DVec3 {
        self.vector.with_y(self.vector.y.abs())
    }

    /// The layout after it, unless it is refused.
    fn apply(&self, layout: &Layout) -> Option<Layout> {
        let proposal = self.propose(layout).ok()?;
        proposal.refusal.is_none().then_some(proposal.layout)
    }

    fn propose(&self, layout: &Layout) -> Result<Proposal, Refusal> {
        let track = layout.track();
        let piece = self.piece(layout);
        let stretch = self.stretch(layout);
        let terrain = Terrain::default();
        let judged = |edit: Result<Edit, Fault>| Ok(Proposal::judge(layout, edit?));
        let replaced = |track: Track| judged(Ok(Edit { track, pieces: 0..0 }));

        match self.kind {
            EditKind::Snap => snap(layout, self.end(layout)?, self.shape, None),
            EditKind::Pull => {
                let end = self.end(layout)?;
                pull(layout, end, track.outward(end).position + self.shift() * 40.0, &terrain)
            }
            EditKind::Close => close(layout, self.end(layout)?),
            EditKind::Reshape => judged(track.bent(piece, self.shape)),
            EditKind::Move => judged(self.move_joints(track, piece)),
            EditKind::Split => judged(layout.split(piece)),
            EditKind::Insert => judged(track.inserted(piece)),
            EditKind::Merge => judged(track.merged(piece)),
            EditKind::Mirror => judged(track.mirrored(&stretch)),
            EditKind::Smooth => smoothen(layout, &stretch),
            EditKind::AutoBank => auto_bank(layout, &Report::of(layout), &stretch),
            EditKind::Delete => replaced(track.without(&stretch)?),
            EditKind::SetSection => {
                let is_even = self.choice.is_multiple_of(2);
                let section = if is_even { Section::LAUNCH } else { Section::LIFT };
                replaced(track.with_sections(&stretch, Some(section))?)
            }
            EditKind::AddElement
            | EditKind::AddForce
            | EditKind::Paste
            | EditKind::ChangeElement
            | EditKind::RemoveElement
            | EditKind::ShuffleElement
            | EditKind::PlaceBlueprint => testing::propose(layout, &self.element_edit(layout)?),
            EditKind::Complete => complete(&CoasterGeometry::of(layout.clone()), &Site::bare(&[])),
            EditKind::Draw => self.draw(layout),
        }
    }

    fn is_of_elements(&self) -> bool {
        use EditKind::*;
        matches!(
            self.kind,
            AddElement
                | AddForce
                | Paste
                | ChangeElement
                | RemoveElement
                | ShuffleElement
                | PlaceBlueprint
        )
    }

    fn element_edit(&self, layout: &Layout) -> Result<ElementEdit, Refusal> {
        let piece = self.piece(layout);
        let end = self.end(layout).ok().filter(|_| self.amount > -0.3);
        let place = end.map_or(Place::After(piece), |end| Place::at(end, layout.track()));
        Ok(match self.kind {
            EditKind::AddElement => ElementEdit::Insert(place, self.element()),
            EditKind::AddForce => {
                let mut element = testing::left(ElementKind::ForceSection)
                    .with(Parameter::Duration, 1.5 + self.amount);
                let values = [1.0 + self.vector.y, self.vector.x, 40.0 * self.vector.z];
                for (channel, value) in Channel::ALL.into_iter().zip(values) {
                    element.curves.add(channel, ForceKey::smooth(0.6, value));
                }
                ElementEdit::Insert(place, element)
            }
            EditKind::Paste => ElementEdit::Paste(place, layout.excerpt(&self.stretch(layout))?),
            EditKind::PlaceBlueprint => {
                let coaster = Coaster::new("Stretch", layout.excerpt(&self.stretch(layout))?);
                let sent = Blueprint::Stretch(coaster.clone());
                let received =
                    Blueprint::parse(&sent.text().unwrap(), "sent", Catalog::builtin()).unwrap();
                assert_eq!(received, sent);
                ElementEdit::Paste(place, coaster.track)
            }
            EditKind::ChangeElement => ElementEdit::Change(piece, self.element()),
            EditKind::RemoveElement => ElementEdit::Remove(piece),
            _ => [ElementEdit::Mirror, ElementEdit::MoveEarlier, ElementEdit::MoveLater]
                [self.choice % 3](piece),
        })
    }

    /// Of any kind, with one of its parameters set. Every other one is a lift, so that some fit.
    fn element(&self) -> Element {
        let kinds: Vec<ElementKind> =
            ElementKind::all().filter(|kind| kind.is_parametric()).collect();
        let kind = if self.vector.x < -0.3 {
            ElementKind::LiftAndDrop
        } else {
            kinds[self.choice % kinds.len()]
        };
        let knob = kind.knobs()[self.choice / kinds.len() % kind.knobs().len()];
        let side = if self.vector.z < 0.0 { Side::Left } else { Side::Right };
        Element::new(kind, side).with(
            knob.parameter,
            knob.least + (knob.most - knob.least) * self.vector.y.powi(2) / 2.0,
        )
    }

    fn move_joints(&self, track: &Track, first: usize) -> Result<Edit, Fault> {
        let pivot = track.joints()[first].pose.position;
        let axis = DVec3::new(self.vector.y, self.vector.z, self.amount);
        let rotation = DQuat::from_scaled_axis(axis * 0.4);
        track.moved(first..=first + self.choice % 2, rotation, pivot, pivot + self.shift() * 4.0)
    }

    fn draw(&self, layout: &Layout) -> Result<Proposal, Refusal> {
        let end = self.end(layout)?;
        let start = layout.track().outward(end);
        let mut stroke = Stroke::default();
        for step in (0..12).map(f64::from) {
            stroke.add(self.shape.pose_at(&start, step / 4.0).position, self.amount * step / 12.0);
        }
        draw(layout, end, &stroke).ok_or(Refusal::TooTight)?
    }

    /// The pieces that it takes away. Merging keeps the piece before the joint, and a stretch
    /// that is fitted afresh keeps its first.
    fn removed_pieces(&self, layout: &Layout) -> Range<usize> {
        let Range { start, end } = self.stretch(layout);
        match self.kind {
            EditKind::Delete => start..end,
            EditKind::Merge => start..start + 1,
            EditKind::Smooth | EditKind::AutoBank => start + 1..end,
            _ => 0..0,
        }
    }
}

fn assert_seamless(layout: &Layout) {
    let track = layout.track();
    for piece in layout.pieces() {
        let is_at_joint = |along: f64, joint: usize| {
            let pose = piece.span.frame(along).pose;
            pose.affine().abs_diff_eq(track.joints()[joint].pose.affine(), 1e-6)
        };
        let index = piece.index;
        assert!(is_at_joint(0.0, index), "a gap before piece {index}");
        assert!(is_at_joint(piece.span.length(), track.after(index)), "a gap after piece {index}");
        let middle = piece.span.frame(piece.span.length() / 2.0);
        assert!(middle.pose.affine().is_finite());
        assert!((middle.curvature * middle.roll_rate).is_finite());
    }
}

fn assert_elements_are_stretches(track: &Track) {
    let mut free_from = 0;
    for laid in track.elements() {
        assert!(laid.pieces.start >= free_from, "{laid:?} overlaps the element before it");
        assert!(track.is_stretch(&laid.pieces), "{laid:?} has a gap");
        free_from = laid.pieces.end;
    }
    assert!(
        track.elements().iter().filter(|laid| laid.kind() == ElementKind::ClosingStretch).count()
            <= 1
    );
}

#[test]
fn no_edit_of_one_element_loses_another() {
    let start = testing::closed(testing::described_ride());
    let count = |layout: &Layout| {
        layout.track().elements().iter().filter(|laid| laid.kind().is_parametric()).count()
    };
    seeded(
        12,
        prop::collection::vec(any_edit().prop_filter("of elements", RandomEdit::is_of_elements), 6),
        |edits| {
            let mut before = start.clone();
            for edit in edits {
                let Some(after) = edit.apply(&before) else { continue };
                let may_lose = usize::from(edit.kind == EditKind::RemoveElement);
                assert!(count(&after) + may_lose >= count(&before), "after {edit:?}");
                assert_seamless(&after);
                assert_elements_are_stretches(after.track());
                before = after;
            }
        },
    );
}

#[test]
fn ten_thousand_random_steps_leave_no_gap_and_undo_to_the_very_start() {
    let edits_made = Cell::new(0);
    seeded(200, prop::collection::vec(any_action(), 50), |actions| {
        let mut history = History::new(Park::new(""));
        for action in actions {
            let layout = history.park().coasters[0].layout();
            assert_seamless(&layout);
            assert_elements_are_stretches(layout.track());
            match action {
                HistoryAction::Undo => history.undo(),
                HistoryAction::Redo => history.redo(),
                HistoryAction::Edit(edit) => {
                    let Some(after) = edit.apply(&layout) else { continue };
                    if layout.is_closed() && !after.is_closed() {
                        assert!(matches!(
                            edit.kind,
                            EditKind::Delete | EditKind::Mirror | EditKind::RemoveElement
                        ));
                    }
                    history.edit(|park| park.coasters[0].track = after.track().clone()).unwrap();
                    edits_made.update(|count| count + 1);
                }
            }
        }
        let figures = Report::of(&history.park().coasters[0].layout()).statistics;
        assert!(
            (figures.top_speed + figures.max_vertical_g + figures.rated.nausea().score())
                .is_finite()
        );
        while history.can_undo() {
            history.undo();
        }
        assert_eq!(*history.park(), Park::new(""));
    });
    assert!(edits_made.get() > 3000, "only {} edits could be made", edits_made.get());
}

/// An edit that was made, and the pieces that there had ever been before it.
struct MadeEdit<'a> {
    edit: RandomEdit,
    before: &'a Layout,
    after: &'a Layout,
    earlier_ids: &'a HashSet<PieceId>,
}

/// In order, from the first joint.
fn ids_of(layout: &Layout) -> Vec<PieceId> {
    layout.pieces().iter().map(|piece| layout.track().piece_id(piece.index).unwrap()).collect()
}

/// Checks every edit of many random series, on a bare station and on a whole circuit.
fn after_every_edit(check: impl Fn(MadeEdit)) {
    let kinds_made = RefCell::new(HashSet::new());
    for start in [Park::new("").coasters[0].layout(), example_coaster("Meadow Run").layout()] {
        seeded(25, prop::collection::vec(any_edit(), 40), |edits| {
            let mut before = start.clone();
            let mut earlier_ids = HashSet::new();
            for edit in edits {
                let Some(after) = edit.apply(&before) else { continue };
                earlier_ids.extend(ids_of(&before));
                check(MadeEdit { edit, before: &before, after: &after, earlier_ids: &earlier_ids });
                kinds_made.borrow_mut().insert(edit.kind);
                before = after;
            }
        });
    }
    assert_eq!(kinds_made.into_inner(), HashSet::from(EDIT_KINDS));
}

#[test]
fn a_piece_that_survives_an_edit_keeps_its_id_and_its_place_in_the_ring() {
    after_every_edit(|MadeEdit { edit, before, after, .. }| {
        // An element that is laid again is made of new pieces, but for its first.
        if edit.is_of_elements() {
            return;
        }
        let removed = edit.removed_pieces(before);
        let survivors: Vec<PieceId> = (0..before.track().joints().len())
            .filter(|index| !removed.contains(index))
            .filter_map(|index| before.track().piece_id(index))
            .collect();
        let mut kept = ids_of(after);
        kept.retain(|&id| before.track().piece_index(id).is_some());
        // An edit may start the ring at another joint.
        let first = kept.iter().position(|id| Some(id) == survivors.first());
        kept.rotate_left(first.unwrap_or(0));
        assert_eq!(kept, survivors, "after {edit:?}");
    });
}

#[test]
fn an_id_stays_with_the_piece_that_an_edit_left_alone() {
    after_every_edit(|MadeEdit { edit, before, after, .. }| {
        // An inserted straight may come to lie exactly where another straight was.
        if edit.kind == EditKind::Insert || edit.is_of_elements() {
            return;
        }
        let removed = edit.removed_pieces(before);
        for old in before.pieces().iter().filter(|old| !removed.contains(&old.index)) {
            if let Some(new) = after.pieces().iter().find(|new| new.is_same_as(old)) {
                let id = after.track().piece_id(new.index);
                assert_eq!(id, before.track().piece_id(old.index), "after {edit:?}");
            }
        }
    });
}

#[test]
fn no_two_pieces_share_an_id() {
    after_every_edit(|MadeEdit { edit, after, .. }| {
        let distinct: HashSet<PieceId> = ids_of(after).into_iter().collect();
        assert_eq!(distinct.len(), after.track().piece_count(), "after {edit:?}");
    });
}

#[test]
fn a_deleted_pieces_id_never_comes_back() {
    after_every_edit(|MadeEdit { edit, before, after, earlier_ids }| {
        for id in ids_of(after).into_iter().filter(|&id| before.track().piece_index(id).is_none()) {
            assert!(!earlier_ids.contains(&id), "after {edit:?}");
        }
    });
}

#[test]
fn pasting_the_very_joints_of_deleted_pieces_makes_new_ones() {
    let whole = example_coaster("Meadow Run").track;
    let cut = whole.without(&(10..13)).unwrap();
    let end = cut.open_ends().next().unwrap();
    let pasted = cut.attached(end, &whole.joints()[10..13], true).unwrap().track;
    assert_eq!(pasted, whole);
    for piece in 10..13 {
        assert_eq!(pasted.piece_index(whole.piece_id(piece).unwrap()), None);
    }
}
