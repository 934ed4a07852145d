//! A piece in the hand, from the palette or off an end, until it snaps on.

use glam::DVec3;

use crate::document::TrackModel;
use crate::editor::context::EditContext;
use crate::editor::end_handle::EndHandle;
use crate::editor::markers::add_arrows;
use crate::editor::picking::least_missed;
use crate::editor::tool::Prompt;
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::{Colour, Pose};
use crate::park::CoasterId;
use crate::scene::Scene;
use crate::shaping;
use crate::track::{Bend, Joint, Layout, Section, Track};

/// A carried piece snaps on from this many metres, or from this many arrow lengths.
const SNAP_RADIUS: f64 = 9.0;
const SNAP_ARROWS: f64 = 1.8;
/// Metres of room from a hand to the piece in it.
const AHEAD_OF_HAND: f64 = 0.02;
/// The mouse carries a piece at this height, or where it points above that, this far off.
const CARRYING_HEIGHT: f64 = 4.0;
const CARRYING_DISTANCE: f64 = 80.0;
const LOOSE_GLOW: Colour = Colour::PREVIEW.amount(0.35);

/// The coaster that a piece was pulled off, without that piece.
pub struct Remainder {
    pub coaster: CoasterId,
    pub layout: Layout,
}

pub struct Carry {
    shape: Bend,
    /// With `None` it is whatever suits the end that it is put on.
    section: Option<Section>,
    remainder: Option<Remainder>,
    snapped: Option<EndHandle>,
    /// Letting go places the piece, except as the end of the click that picked it up.
    is_armed: bool,
    /// The piece in the hand, while it is not snapped on.
    loose: Option<TrackModel>,
}

impl Carry {
    pub fn new(shape: Bend, section: Option<Section>, remainder: Option<Remainder>) -> Self {
        Self { shape, section, remainder, snapped: None, is_armed: false, loose: None }
    }

    pub fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let ends = if pointer.on_panel { Vec::new() } else { self.ends(&context.view()) };
        let near = least_missed(ends, |end| {
            pointer.miss(end.middle(), SNAP_RADIUS.max(end.length * SNAP_ARROWS))
        });
        let is_where_it_was = match (near, self.snapped) {
            (Some(near), Some(snapped)) => near.is_same_end(&snapped),
            (near, snapped) => near.is_none() && snapped.is_none(),
        };
        if !is_where_it_was {
            self.is_armed |= self.snapped.is_some();
            self.snap_to(near, context);
        }
        self.is_armed |= near.is_none() || pointer.select.pressed;

        let is_in_sight = pointer.hand.is_some() || !pointer.on_panel;
        self.loose = if is_in_sight { self.loose_model(pointer, &context.view()) } else { None };
        if pointer.select.released && self.is_armed && near.is_some() {
            self.place(context);
        }
    }

    /// Adds it at the open end of the coaster in hand, wherever the pointer is.
    pub fn place_unaimed(&mut self, context: &mut EditContext) {
        let ends = self.ends(&context.view());
        self.snap_to(
            ends.into_iter().find(|end| end.coaster == context.workspace.coaster),
            context,
        );
        self.place(context);
    }

    pub fn snapped_at(&self) -> Option<DVec3> {
        self.snapped.map(|end| end.pose.position)
    }

    pub fn prompt(&self, view: &EditView) -> Prompt {
        if view.refusal().is_some() {
            return Prompt::new("Does not fit", "Try another piece, or another arrow.");
        }
        if self.snapped.is_some() {
            return Prompt::new("Snap it on", "Select to snap it on.")
                .or_with_mouse("Click to snap it on. {Cancel} puts it away.");
        }
        Prompt::new("Point at an arrow", "Bring the piece to an arrow, or point at one.")
            .or_with_mouse(
                "Bring the piece to an arrow, or press {Build} to add it at the open end. \
             {Cancel} puts it away.",
            )
    }

    pub fn draw(&self, view: &EditView, scene: &mut Scene) {
        if view.draft().is_some() {
            return;
        }
        add_arrows(self.ends(view).into_iter(), view, scene);
        if let Some(loose) = &self.loose {
            scene.add_assembly(&loose.assembly, Some(loose.modules.iter().map(|_| LOOSE_GLOW)));
        }
    }

    fn remainder_of(&self, coaster: CoasterId) -> Option<&Layout> {
        self.remainder.as_ref().filter(|rest| rest.coaster == coaster).map(|rest| &rest.layout)
    }

    fn ends(&self, view: &EditView) -> Vec<EndHandle> {
        let mut ends = Vec::new();
        for coaster in &view.park.coasters {
            let layout = self.remainder_of(coaster.id).unwrap_or(coaster.layout());
            ends.extend(EndHandle::of(layout, coaster.id, view.eye));
        }
        ends
    }

    fn snap_to(&mut self, end: Option<EndHandle>, context: &mut EditContext) {
        self.snapped = end;
        context.clear_track_preview();
        let Some(EndHandle { coaster, end, .. }) = end else { return };
        let Self { shape, section, .. } = *self;
        let remainder = self.remainder_of(coaster).cloned();
        context.propose(coaster, move |coaster, _| {
            shaping::snap(remainder.as_ref().unwrap_or(coaster.layout()), end, shape, section)
        });
        context.workspace.feedback.tick = true;
    }

    fn place(&mut self, context: &mut EditContext) {
        let onto = self.snapped.take().map(|end| end.coaster);
        match &self.remainder {
            Some(rest) if Some(rest.coaster) != onto => {
                context.commit_track_with(rest.coaster, rest.layout.track().clone())
            }
            _ => context.commit_track(),
        }
    }

    fn loose_model(&self, pointer: &Pointer, view: &EditView) -> Option<TrackModel> {
        let start = match pointer.hand {
            Some(hand) => hand.pose.advanced(AHEAD_OF_HAND * hand.scale),
            None => {
                let ray = pointer.ray;
                let middle = ray
                    .on_plane(DVec3::Y * CARRYING_HEIGHT, DVec3::Y)
                    .unwrap_or(ray.at(CARRYING_DISTANCE));
                Pose::new(middle, ray.direction.cross(DVec3::Y), DVec3::Y)
                    .advanced(-self.shape.length / 2.0)
            }
        };
        let section = self.section.unwrap_or(Section::Plain);
        let poses = [start].into_iter().chain(self.shape.lay(&start));
        let mut joints: Vec<Joint> = poses.map(|pose| Joint::new(pose, Some(section))).collect();
        joints.last_mut()?.piece = None;
        let design = view.design();
        let layout = Layout::new(Track::new(joints).ok()?, design.profile());
        Some(TrackModel::new(&view.park.assets, &layout, design, None))
    }
}
