//! The park as it is shown while it is being edited.

use glam::DVec3;

use super::end_handle::EndHandle;
use super::gizmo::GizmoHandle;
use super::picking::{Hit, Target};
use super::preview::Draft;
use super::rework::Rework;
use super::selection::Selection;
use super::tool_kind::{BrushSize, ToolKind};
use super::workspace::Workspace;
use crate::document::{ColourScale, CompiledCoaster, CompiledPark, Landscape, TrackModel};
use crate::formats::Settings;
use crate::park::land::{Paving, Prop};
use crate::park::{Attraction, Coaster, CoasterId, Money, prices};
use crate::shaping::Refusal;
use crate::sim::{Portrait, WorldView};
use crate::track::{Layout, OpenEnd};

/// For tools, panels and the picture to read.
#[derive(Clone, Copy)]
pub struct EditView<'a> {
    /// Without any preview.
    pub park: &'a CompiledPark,
    pub settings: &'a Settings,
    /// Where the player looks from, which sizes the handles.
    pub eye: DVec3,
    pub world: WorldView<'a>,
    pub(super) workspace: &'a Workspace,
}

impl<'a> EditView<'a> {
    pub fn tool(&self) -> &'a ToolKind {
        &self.workspace.tool
    }

    /// The coaster in hand, without any preview.
    pub fn coaster(&self) -> &'a CompiledCoaster {
        &self.park.coasters[self.coaster_index()]
    }

    /// Its design.
    pub fn design(&self) -> &'a Coaster {
        &self.park.design.coasters[self.coaster_index()]
    }

    pub fn coaster_index(&self) -> usize {
        self.park.design.coaster_index(self.workspace.coaster).unwrap_or(0)
    }

    /// A coaster's supports and test run, with the newest finished preview in place.
    pub fn shown(&self, coaster: &'a CompiledCoaster) -> &'a CompiledCoaster {
        let analysis = self.workspace.preview.track.analysis.as_ref();
        analysis.filter(|analysis| analysis.id == coaster.id).unwrap_or(coaster)
    }

    pub fn shown_coaster(&self) -> &'a CompiledCoaster {
        self.shown(self.coaster())
    }

    /// A coaster's track as it is previewed, if it is. A piece in the hand is here a frame or so
    /// before it is in [`EditView::shown`].
    pub fn draft_model(&self, coaster: CoasterId) -> Option<&'a TrackModel> {
        self.draft().filter(|draft| draft.coaster == coaster).map(|draft| &*draft.model)
    }

    /// The curves of the coaster in hand, likewise.
    pub fn shown_layout(&self) -> &'a Layout {
        let draft = self.draft().filter(|draft| draft.coaster == self.workspace.coaster);
        draft.map_or(self.coaster().layout(), |draft| &draft.layout)
    }

    /// A coaster that is being drawn, and that the park does not have yet.
    pub fn newcomer(&self) -> Option<&'a CompiledCoaster> {
        let analysis = self.workspace.preview.track.analysis.as_ref();
        analysis.filter(|analysis| self.park.coaster(analysis.id).is_none())
    }

    /// What the colour of a coaster's track shows, if not its paint.
    pub fn colour_scale(&self, coaster: CoasterId) -> Option<ColourScale> {
        match self.rework().filter(|rework| rework.design.id == coaster) {
            Some(rework) => rework.occasion.colour_scale(self.settings),
            None => self.settings.colour_scale(),
        }
    }

    pub(super) fn rework(&self) -> Option<&'a Rework> {
        self.draft()?.rework.as_deref()
    }

    /// The pieces of scenery that building the draft of a whole ride would take away.
    pub fn props_to_clear(&self) -> usize {
        self.rework().map_or(0, |rework| rework.cleared_props)
    }

    pub fn closes_strokes(&self) -> bool {
        self.workspace.closes_strokes
    }

    pub(super) fn draft(&self) -> Option<&'a Draft> {
        self.workspace.preview.track.draft.as_ref()
    }

    /// Why what the player is asking for cannot be built.
    pub fn refusal(&self) -> Option<Refusal> {
        self.workspace.preview.track.refusal
    }

    /// Whether the shape that was last asked for is still being worked out.
    pub fn is_shaping(&self) -> bool {
        self.workspace.preview.track.is_shaping()
    }

    /// The land, with any stroke in place.
    pub fn landscape(&self) -> &'a Landscape {
        self.workspace.preview.land.landscape.as_ref().unwrap_or(&self.park.landscape)
    }

    /// The props that are in the hand, and so are not in the landscape.
    pub fn held_props(&self) -> &'a [Prop] {
        &self.workspace.preview.props
    }

    pub fn selected_props(&self) -> impl Iterator<Item = &'a Prop> + use<'a> {
        let ids = &self.workspace.props;
        self.park.land().scenery.iter().filter(|prop| ids.contains(&prop.id)).take(ids.len())
    }

    /// The first of those.
    pub fn selected_prop(&self) -> Option<&'a Prop> {
        self.selected_props().next()
    }

    pub fn selected_guest(&self) -> Option<&'a Portrait> {
        self.world.crowd()?.selected.as_ref().filter(|guest| Some(guest.id) == self.workspace.guest)
    }

    pub fn is_following(&self) -> bool {
        self.workspace.is_following
    }

    /// Where the selected guest is, while the view keeps with them.
    pub fn followed(&self) -> Option<DVec3> {
        self.world.place_of(self.workspace.guest.filter(|_| self.is_following())?)
    }

    /// Of what is previewed, or is about to be placed. It is negative for a refund.
    pub fn price(&self) -> Money {
        let of_track = self.draft().map_or(0, |draft| {
            let built = self
                .park
                .design
                .coaster(draft.coaster)
                .map_or(0, |built| prices::of_track(&built.track));
            prices::of_track(draft.layout.track()) - built
        });
        let in_hand = match self.tool() {
            ToolKind::Place(kind) => prices::of_scenery(kind),
            ToolKind::Site { adds: true, .. } => prices::CRAFT,
            // Those that are dragged are out of the landscape for the while.
            _ => self.held_props().iter().map(|prop| prices::of_scenery(&prop.kind)).sum(),
        };
        of_track + in_hand + self.landscape().cost - self.park.landscape.cost
    }

    pub fn paving(&self) -> Paving {
        self.workspace.paving
    }

    /// The attraction whose course is being worked on, as it is shown.
    pub fn attraction(&self) -> Option<&'a Attraction> {
        let (ToolKind::Course(craft) | ToolKind::Site { craft, .. }) = self.tool() else {
            return None;
        };
        let mut of_craft = self.park.design.attractions.iter().filter(|each| each.craft == *craft);
        let chosen = of_craft.clone().find(|each| Some(each.id) == self.workspace.attraction);
        self.workspace.preview.attraction.as_ref().or(chosen).or_else(|| of_craft.next())
    }

    pub fn selection(&self) -> Option<&'a Selection> {
        self.workspace.selection.as_ref()
    }

    /// The distance on the route that a ride can start from.
    pub fn mark(&self) -> Option<f64> {
        self.workspace.mark
    }

    /// The distance on the route that is pointed at, on the graph or the track, or else marked.
    pub fn distance_of_interest(&self) -> Option<f64> {
        let on_track = match self.target() {
            Some(Target::Piece { coaster, piece, along }) if coaster == self.workspace.coaster => {
                self.coaster().layout().leg(piece).map(|leg| leg.start + along)
            }
            _ => None,
        };
        self.workspace.on_graph.or(on_track).or(self.mark())
    }

    /// The end that building goes on from.
    pub fn open_end(&self) -> Option<OpenEnd> {
        self.coaster().track().open_ends().next()
    }

    /// The arrows at all the open ends in the park.
    pub(super) fn end_handles(&self) -> impl Iterator<Item = EndHandle> + use<'a> {
        let eye = self.eye;
        self.park.coasters.iter().flat_map(move |each| EndHandle::of(each.layout(), each.id, eye))
    }

    /// The tool that an offer gives way to, or else the one in hand.
    pub fn lasting_tool(&self) -> &'a ToolKind {
        match self.tool() {
            ToolKind::Offer(_) | ToolKind::NewCoaster => &self.workspace.resting_tool,
            tool => tool,
        }
    }

    pub fn brush(&self) -> BrushSize {
        self.workspace.brush
    }

    pub fn can_paste(&self) -> bool {
        self.workspace.clipboard.is_some()
    }

    /// Whether any piece of a coaster may be lit, so that the others need not be asked about.
    pub fn may_glow(&self, coaster: CoasterId) -> bool {
        let is_pointed_at =
            matches!(self.target(), Some(Target::Piece { coaster: on, .. }) if on == coaster);
        is_pointed_at || coaster == self.workspace.coaster || self.draft_model(coaster).is_some()
    }

    pub(super) fn hover(&self) -> Option<Hit> {
        self.workspace.hover
    }

    pub(super) fn target(&self) -> Option<Target> {
        self.hover().map(|hit| hit.target)
    }

    pub(super) fn hovered_handle(&self) -> Option<GizmoHandle> {
        match self.target()? {
            Target::Handle(handle) => Some(handle),
            _ => None,
        }
    }
}
