//! Adds, moves and removes the supports of the coaster in hand.

use glam::DVec3;

use crate::document::CompiledCoaster;
use crate::editor::context::EditContext;
use crate::editor::markers::add_bead;
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::Pointer;
use crate::math::Colour;
use crate::park::Coaster;
use crate::scene::{Instance, Scene};
use crate::track::Piece;

/// Of a support's handle, as a fraction of its distance from the eye.
const HANDLE_RADIUS: f64 = 0.007;
const HOVERED_RADIUS: f64 = 0.011;

/// Where a support meets the track.
#[derive(Clone, Copy, PartialEq)]
struct SupportPlace {
    piece: usize,
    /// Metres from the piece's start.
    along: f64,
}

pub struct SupportsTool;

impl Tool for SupportsTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, handles(view)).or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        match hit {
            Some(Hit { target: Target::Support { piece, along }, point }) => {
                let from = SupportPlace { piece, along };
                Press::drag(SupportDrag { from, grabbed_at: point, to: None })
            }
            Some(Hit { target: Target::Piece { coaster, piece, along }, .. }) => {
                if coaster == context.workspace.coaster {
                    rearrange(None, Some(SupportPlace { piece, along }), context);
                }
                context.workspace.work_on(coaster);
                Press::Handled
            }
            _ => Press::Ignored,
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Support { .. }) => Prompt::new(
                "Move or remove",
                "Drag it along the track, or just select it to remove it.",
            )
            .or_with_mouse("Drag it along the track, or click to remove it."),
            Some(Target::Piece { coaster, .. }) if coaster == view.coaster().id => {
                Prompt::new("Add a support", "Add a support here.")
            }
            _ => Prompt::idle(
                view,
                "Choose the track to add a support, or a bead to move or remove one.",
            ),
        }
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        for Candidate { target, point, .. } in handles(view) {
            if view.target() == Some(target) {
                add_bead(point, HOVERED_RADIUS, Colour::HIGHLIGHT, view, scene);
            } else {
                add_bead(point, HANDLE_RADIUS, Colour::PREVIEW, view, scene);
            }
        }
    }
}

fn handles<'a>(view: &EditView<'a>) -> impl Iterator<Item = Candidate> + use<'a> {
    let coaster = view.coaster();
    let eye = view.eye;
    let pieces = coaster.layout().pieces().iter().zip(coaster.structure.places());
    pieces.flat_map(move |(piece, places)| {
        places.iter().map(move |&along| {
            let point = piece.rails(along).position;
            let target = Target::Support { piece: piece.index, along };
            Candidate { target, point, radius: HOVERED_RADIUS * point.distance(eye) }
        })
    })
}

/// Carries a support along the track. One that is let go where it was is removed.
struct SupportDrag {
    from: SupportPlace,
    grabbed_at: DVec3,
    to: Option<(SupportPlace, DVec3)>,
}

impl Drag for SupportDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        if self.to.is_none() && !pointer.has_left(self.grabbed_at) {
            return;
        }
        self.to.get_or_insert((self.from, self.grabbed_at));
        if let Some(Hit { target: Target::Piece { coaster, piece, along }, point }) =
            picking::piece(pointer, context.view().park)
            && coaster == context.workspace.coaster
        {
            self.to = Some((SupportPlace { piece, along }, point));
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        if self.to.is_none() {
            context.workspace.removal = Some("Removed a support.".into());
        }
        rearrange(Some(self.from), self.to.map(|(place, _)| place), context);
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.to.map_or(self.grabbed_at, |(_, point)| point))
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        let Some((_, point)) = self.to else { return };
        add_bead(point, HOVERED_RADIUS, Colour::HIGHLIGHT, view, scene);
        let foot = point.with_y(point.y - view.park.ground().headroom(point));
        let radius = view.design().look.style.steel.column_radius as f32;
        let column = Instance::rod(point.as_vec3(), foot.as_vec3(), radius, Colour::PREVIEW);
        scene.solids.push(column.glowing());
    }
}

/// Takes one support away and adds another, in one step.
fn rearrange(
    removed: Option<SupportPlace>,
    added: Option<SupportPlace>,
    context: &mut EditContext,
) {
    let park = context.park();
    let coaster = &park.coasters[context.view().coaster_index()];
    let has_room = |place: SupportPlace| {
        let piece = coaster.layout().pieces().iter().find(|piece| piece.index == place.piece);
        piece.is_some_and(|piece| park.has_room_for_support(coaster, piece, place.along))
    };
    if removed == added {
        return;
    }
    if !added.is_none_or(has_room) {
        return context.workspace.notify("No support can reach the ground from there.");
    }
    context.workspace.feedback.tick = true;
    context.edit(|park| {
        park.change_coaster(coaster.id, |design| place_by_hand(design, coaster, removed, added));
    });
}

/// The other supports of the pieces that are touched stay where they now stand.
fn place_by_hand(
    design: &mut Coaster,
    coaster: &CompiledCoaster,
    removed: Option<SupportPlace>,
    added: Option<SupportPlace>,
) {
    for (piece, places) in coaster.layout().pieces().iter().zip(coaster.structure.places()) {
        let Piece { index, span, .. } = piece;
        let on_it =
            |place: Option<SupportPlace>| Some(place.filter(|place| place.piece == *index)?.along);
        if on_it(removed).or(on_it(added)).is_none() {
            continue;
        }
        let kept = places.iter().copied().filter(|&along| Some(along) != on_it(removed));
        let shares = kept.chain(on_it(added)).map(|along| (along / span.length()).clamp(0.0, 1.0));
        design.supports.set(&design.track, *index, shares.collect());
    }
}
