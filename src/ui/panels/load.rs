//! The list of parks to load, each with a plan of it.

use egui::{Align2, Color32, Painter, Rect, Vec2, vec2};
use glam::DVec2;

use super::challenge;
use crate::storage::{ListedPark, Listing, ParkPlan, Shelf, StorageCommand};
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const PLAN_SIDE: f32 = 56.0;
const PLAN_MARGIN: f32 = 3.0;
const GRASS: Color32 = Color32::from_rgb(0x3f, 0x75, 0x34);
const WATER: Color32 = Color32::from_rgb(0x3f, 0x8f, 0xc4);

pub fn load(form: &mut Form, state: &UiState, listing: &Listing) {
    let Listing { shelf, page, pages, .. } = *listing;
    let shelves = [
        ("Parks", Shelf::Parks),
        ("Challenges", Shelf::Challenges),
        ("Earlier work", Shelf::EarlierWork),
    ];
    form.choice(shelf, &shelves, |shelf| StorageCommand::List { shelf, page: 0 });
    for park in &listing.parks {
        listed_park(form, state, park);
    }
    form.note(match shelf {
        Shelf::Parks => {
            "To import a NoLimits 2 track or a .glb model, put it in the saves folder or drop it on the window."
        }
        Shelf::Challenges => "Each starts afresh. One that you have saved is under Parks.",
Shelf::EarlierWork if listing.parks.is_empty() => {
            "Autosaves will be here, and each park as it was before its last save."
        }
        Shelf::EarlierWork => "Each of these opens as a copy, so saving it replaces nothing.",
    });

    pager(form, page, pages, |page| StorageCommand::List { shelf, page });
}

/// For a list of more than one page.
pub fn pager<C: Into<Command>>(
    form: &mut Form,
    page: usize,
    pages: usize,
    list: impl Fn(usize) -> C,
) {
    if pages < 2 {
        return;
    }
    let third = form.share(3);
    form.row(|form| {
        form.button(
            Button::new("Back", list(page.saturating_sub(1))).width(third).enabled(page > 0),
        );
        form.cell(&format!("{} of {pages}", page + 1), third, Align2::CENTER_CENTER, theme::QUIET);
        form.button(Button::new("More", list(page + 1)).width(third).enabled(page + 1 < pages));
    });
}

fn listed_park(form: &mut Form, state: &UiState, park: &ListedPark) {
    let about = park.challenge.as_ref().map_or(park.date.clone(), challenge::summary);
    let square =
        listed_row(form, StorageCommand::Load(park.source.clone()), &park.name, &about, PLAN_SIDE);
    plan(&form.ui.painter().with_clip_rect(square), square, &park.plan);
    if let Some(challenge) = &park.challenge {
        challenge::paint_best_stars(
            form.ui.painter(),
            square.left_center() + vec2(form.width, 0.0),
            challenge,
            state,
        );
    }
}

/// A button with a name and a line about it. Gives the room for its picture.
pub fn listed_row(
    form: &mut Form,
    command: StorageCommand,
    name: &str,
    about: &str,
    picture_width: f32,
) -> Rect {
    let row =
        Rect::from_min_size(form.ui.cursor().min, vec2(form.width, PLAN_SIDE + 2.0 * PLAN_MARGIN));
    form.button(Button::new("", command).named(name).height(row.height()));
    let painter = form.ui.painter().with_clip_rect(row);
    let left = row.left_center() + vec2(picture_width + 16.0, 0.0);
    painter.text(left - vec2(0.0, 10.0), Align2::LEFT_CENTER, name, theme::BODY, theme::TEXT);
    painter.text(left + vec2(0.0, 12.0), Align2::LEFT_CENTER, about, theme::SMALL, theme::QUIET);
    Rect::from_min_size(row.min + Vec2::splat(PLAN_MARGIN), vec2(picture_width, PLAN_SIDE))
}

fn plan(painter: &Painter, square: Rect, plan: &ParkPlan) {
    let at = |point: &DVec2| square.min + vec2(point.x as f32, point.y as f32) * square.size();
    painter.rect_filled(square, 4, GRASS);
    for cell in &plan.water {
        painter.rect_filled(
            Rect::from_min_size(at(cell), square.size() / ParkPlan::CELLS as f32),
            0,
            WATER,
        );
    }
    for track in &plan.tracks {
        painter.line(track.points.iter().map(at).collect(), (2.0, theme::colour(track.colour)));
    }
}
