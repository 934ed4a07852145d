//! Carrying a piece, from the palette or off an end, until it snaps on.

use glam::DVec3;

use super::picking::best;
use super::{Context, Editor, EndHandle, PieceId};
use crate::document::TrackModel;
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::math::Pose;
use crate::park::Coaster;
use crate::shaping::{self, PieceKind};
use crate::track::{Bend, Joint, Layout, Section, Track};

/// A carried piece snaps on from this many metres, or from this many arrow lengths.
const SNAP_RADIUS: f64 = 9.0;
const SNAP_ARROWS: f64 = 1.8;

enum Source {
    Palette(PieceKind),
    /// Pulled off this coaster, which is shown without it until the piece is placed.
    End {
        coaster: usize,
        section: Section,
        rest: Box<(Layout, crate::game::document::CompiledCoaster)>,
    },
}

pub struct Carrying {
    source: Source,
    shape: Bend,
    snapped: Option<EndHandle>,
    /// Letting go places the piece, except as the end of the click that picked it up.
    armed: bool,
    /// The piece in the hand, while it is not snapped on.
    pub loose: Option<TrackModel>,
}

impl Carrying {
    pub fn from_palette(kind: PieceKind) -> Self {
        Self {
            source: Source::Palette(kind),
            shape: kind.shape(),
            snapped: None,
            armed: false,
            loose: None,
        }
    }

    pub fn pull_off(document: &Document, id: PieceId) -> Result<Self, &'static str> {
        let track = document.layout(id.coaster).track();
        let at_end = track.open_ends().any(|end| track.end_piece(end) == id.piece);
        let section = track
            .section(id.piece)
            .filter(|_| at_end)
            .ok_or("Only a piece at an open end can be pulled off.")?;
        let rest =
            track.with_section(id.piece, None).map_err(|_| "A coaster keeps its last piece.")?;
        let rest = document.layout(id.coaster).edited(rest);
        let model = document.preview(id.coaster, rest.clone());
        let source = Source::End { coaster: id.coaster, section, rest: Box::new((rest, model)) };
        Ok(Self {
            source,
            shape: track.grip(id.piece).shape(),
            snapped: None,
            armed: false,
            loose: None,
        })
    }

    pub fn kind(&self) -> Option<PieceKind> {
        match self.source {
            Source::Palette(kind) => Some(kind),
            Source::End { .. } => None,
        }
    }

    pub fn snapped_at(&self) -> Option<DVec3> {
        self.snapped.map(|handle| handle.pose.position)
    }

    /// A coaster without the piece that was pulled off it.
    pub fn rest_of(
        &self,
        wanted: usize,
    ) -> Option<&(Layout, crate::game::document::CompiledCoaster)> {
        match &self.source {
            Source::End { coaster, rest, .. } if *coaster == wanted => Some(rest),
            _ => None,
        }
    }

    fn layout<'a>(&'a self, document: &'a Document, coaster: usize) -> &'a Layout {
        self.rest_of(coaster).map_or(document.layout(coaster), |rest| &rest.0)
    }

    pub fn ends<'a>(
        &'a self,
        document: &'a Document,
        eye: DVec3,
    ) -> impl Iterator<Item = EndHandle> + 'a {
        (0..document.coasters().len())
            .flat_map(move |coaster| EndHandle::of(self.layout(document, coaster), coaster, eye))
    }

    fn section(&self) -> Option<Section> {
        match self.source {
            Source::Palette(_) => None,
            Source::End { section, .. } => Some(section),
        }
    }

    fn loose_model(&self, pointer: &Pointer, coaster: &Coaster) -> Option<TrackModel> {
        let start = match pointer.hand {
            Some(hand) => hand.pose.advanced(0.02 * hand.scale),
            None => {
                let ahead = pointer.ray.direction.cross(DVec3::Y);
                let point =
                    pointer.ray.on_plane(DVec3::Y * 4.0, DVec3::Y).unwrap_or(pointer.ray.at(80.0));
                Pose::new(point, ahead, Pose::ORIGIN.up).advanced(-self.shape.length / 2.0)
            }
        };
        let piece = Some(self.section().unwrap_or(Section::Plain));
        let mut joints: Vec<_> = [start]
            .into_iter()
            .chain(self.shape.lay(&start))
            .map(|pose| Joint::new(pose, piece))
            .collect();
        joints.last_mut()?.piece = None;
        Some(TrackModel::new(
            crate::assets::Assets::builtin(),
            &Layout::new(Track::new(joints).ok()?, coaster.profile()),
            &coaster.look,
            None,
        ))
    }
}

impl Editor {
    /// Says whether the piece is still being carried.
    pub(super) fn carry(
        &mut self,
        carrying: &mut Carrying,
        pointer: &Pointer,
        context: &mut Context,
    ) -> bool {
        let ends = carrying.ends(context.document, context.eye).filter(|_| !pointer.on_panel);
        let near = best(ends.map(|end| {
            (end, pointer.miss(end.middle(), SNAP_RADIUS.max(end.length * SNAP_ARROWS)))
        }));
        let place = |handle: Option<EndHandle>| handle.map(|handle| (handle.coaster, handle.end));
        if place(near) != place(carrying.snapped) {
            carrying.armed |= carrying.snapped.is_some();
            self.snap_to(carrying, near, context.document);
        }
        let in_sight = self.preview.is_none() && (pointer.hand.is_some() || !pointer.on_panel);
        carrying.loose = in_sight
            .then(|| carrying.loose_model(pointer, &context.document.park().coasters[self.coaster]))
            .flatten();
        carrying.armed |= near.is_none() || pointer.select.pressed;
        !(pointer.select.released && carrying.armed && near.is_some())
            || self.place(carrying, context.document)
    }

    pub(super) fn snap_to(
        &mut self,
        carrying: &mut Carrying,
        handle: Option<EndHandle>,
        document: &Document,
    ) {
        carrying.snapped = handle;
        (self.preview, self.refusal) = (None, None);
        if let Some(EndHandle { coaster, end, .. }) = handle {
            self.propose(
                document,
                coaster,
                shaping::snap(
                    carrying.layout(document, coaster),
                    end,
                    carrying.shape,
                    carrying.section(),
                ),
            );
            self.feedback.tick = true;
        }
    }

    /// Builds the snapped piece, and says whether there is still one to carry: the palette
    /// gives another, as long as there is an end to put it on.
    pub(super) fn place(&mut self, carrying: &mut Carrying, document: &mut Document) -> bool {
        let onto = carrying.snapped.take().map(|handle| handle.coaster);
        if self.commit(document).is_none() {
            return true;
        }
        if let Source::End { coaster, rest, .. } = &carrying.source
            && onto != Some(*coaster)
        {
            document.change(|history| {
                history.amend(|park| park.coasters[*coaster].track = rest.0.track().clone())
            });
        }
        carrying.kind().is_some() && !document.layout(self.coaster).is_closed()
    }
}
