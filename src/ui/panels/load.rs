//! The list of parks to load, each with a plan of it.

use egui::{Align2, Mesh, Painter, Rect, vec2};
use glam::DVec2;

use super::challenge;
use super::listing::{PLAN_SIDE, listed_row, pager};
use crate::storage::{ListedPark, Listing, ParkPlan, ParkSource, Shelf, StorageCommand};
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::state::UiState;
use crate::ui::theme;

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
    match shelf {
        Shelf::Parks => importing(form, listing),
        Shelf::Challenges => {
            form.note("Each starts afresh. One that you have saved is under Parks.")
        }
        Shelf::EarlierWork if listing.parks.is_empty() => {
            form.note("Autosaves will be here, and each park as it was before its last save.");
        }
        Shelf::EarlierWork => {
            form.note("Each of these opens as a copy, so saving it replaces nothing.")
        }
    }
    pager(form, page, pages, |page| StorageCommand::List { shelf, page });
}

fn importing(form: &mut Form, listing: &Listing) {
    form.note(&format!(
        "To open a NoLimits 2 park or track, or a .glb model, drop it on the window. Or put it in {}, and press Parks again.",
        listing.folder.display()
    ));
}

fn listed_park(form: &mut Form, state: &UiState, park: &ListedPark) {
    let about = park.challenge.as_ref().map_or(park.date.clone(), challenge::summary);
    let square =
        listed_row(form, StorageCommand::Load(park.source.clone()), &park.name, &about, PLAN_SIDE);
    plan(&form.ui.painter().with_clip_rect(square), square, &park.plan);
    if let ParkSource::Import(path) | ParkSource::Model(path) = &park.source {
        let ending = path.extension().unwrap_or_default().display();
        form.ui.painter().write(
            square.center(),
            Align2::CENTER_CENTER,
            ending,
            theme::SMALL,
            theme::TEXT,
        );
    }
    if let Some(challenge) = &park.challenge {
        challenge::paint_best_stars(
            form.ui.painter(),
            square.left_center() + vec2(form.width, 0.0),
            challenge,
            state,
        );
    }
}

fn plan(painter: &Painter, square: Rect, plan: &ParkPlan) {
    let at = |point: &DVec2| square.min + vec2(point.x as f32, point.y as f32) * square.size();
    let cell_size = square.size() * ParkPlan::CELL_SIDE as f32;
    let mut ground = Mesh::default();
    for (cell, &colour) in plan.ground.iter().enumerate() {
        let rect = Rect::from_min_size(at(&ParkPlan::corner_of(cell)), cell_size);
        ground.add_colored_rect(rect, theme::colour(colour));
    }
    painter.add(ground);
    for track in &plan.tracks {
        painter.line(track.points.iter().map(at).collect(), (2.0, theme::colour(track.colour)));
    }
}
