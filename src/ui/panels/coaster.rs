//! The inspector's pages for a whole coaster: its figures and warnings, its trains, its look and its position.

use egui::{Align2, Rect, vec2};

use super::coaster_type::coaster_type;
use super::element::save_blueprint;
use super::ratings::ratings;
use super::steppers::steppers;
use super::track::auto_complete;
use crate::document::Misfit;
use crate::editor::{CoasterCommand, EditCommand, Offer, Placing, Quantity, ToolKind};
use crate::formats::Units;
use crate::input::Action;
use crate::math::Colour;
use crate::park::{PaintedPart, paints};
use crate::train::TrainConfig;
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::galleys::WriteText;
use crate::ui::state::UiState;
use crate::ui::tabs::{CoasterTab, Tabs};
use crate::ui::theme;

const MOST_WARNINGS: usize = 2;
const LINE_HEIGHT: f32 = 17.0;

pub fn coaster(form: &mut Form, state: &UiState) {
    let name = &state.view().design().name;
    let tab = |name, coaster| {
        Button::new(name, Tabs { coaster, ..state.tabs }).chosen(coaster == state.tabs.coaster)
    };
    let rename = DialogCommand::Ask(EntryPurpose::CoasterName, name.clone());
    form.buttons([
        Button::new(name, rename).named("Rename").help("Rename this coaster."),
        tab("Ratings", CoasterTab::Ratings).width(64.0).help("What raises and lowers each score."),
        Button::new("Next", CoasterCommand::Next)
            .width(48.0)
            .enabled(has_others(state))
            .help("Work on the park's next coaster."),
    ]);
    form.buttons([
        tab("Figures", CoasterTab::Figures).width(58.0),
        tab("Type", CoasterTab::Type),
        tab("Trains", CoasterTab::Trains).width(52.0),
        tab("Look", CoasterTab::Look),
        tab("Position", CoasterTab::Position).width(64.0),
    ]);
    match state.tabs.coaster {
        CoasterTab::Ratings => ratings(form, state),
        CoasterTab::Type => {
            coaster_type(form, state);
            what_no_longer_fits(form, state);
        }
        CoasterTab::Figures => overview(form, state),
        CoasterTab::Trains => trains(form, state),
        CoasterTab::Look => look(form, state),
        CoasterTab::Position => position(form, state),
    }
}

fn what_no_longer_fits(form: &mut Form, state: &UiState) {
    let coaster = state.view().coaster();
    let is_unsuited = |why: Misfit| why == Misfit::Unsuited;
    let unsuited = coaster.misfits.iter().filter(|misfit| is_unsuited(misfit.why));
    let mut names: Vec<&str> = unsuited.map(|misfit| misfit.kind.name()).collect();
    names.sort_unstable();
    names.dedup();
    if !names.is_empty() {
        let text = format!(
            "This type is not made for: {}. Replace or delete them under Elements.",
            names.join(", ")
        );
        form.text(&text, theme::SMALL, theme::WARNING);
    }
    let count = coaster.report.warnings.len();
    if count > 0 {
        let noun = if count == 1 { "warning" } else { "warnings" };
        let figures = Tabs { coaster: CoasterTab::Figures, ..state.tabs };
        form.button(Button::new(format!("See {count} {noun}"), figures).named("See warnings"));
    }
}

fn has_others(state: &UiState) -> bool {
    state.view().park.coasters.len() > 1
}

fn overview(form: &mut Form, state: &UiState) {
    figures(form, state);
    if state.view().coaster().report.warnings.is_empty()
        && state.view().open_end().is_some()
        && !state.game.is_headset()
    {
        form.button(auto_complete(state));
    }
    warnings(form, state);
}

fn position(form: &mut Form, state: &UiState) {
    form.buttons([
        Button::new("Add one", CoasterCommand::Add)
            .help("Set down the station of another coaster."),
        Button::new("Duplicate", CoasterCommand::Duplicate).help("Set down a copy of this one."),
        Button::new("Mirror", CoasterCommand::Mirror)
            .named("Mirror coaster")
            .help("Swap its left and right about its station."),
    ]);
    steppers(form, state, Placing::ALL.map(Quantity::Coaster));
    form.buttons([
        Button::new("Select all", Action::SelectAll)
            .help("Select all its track, to bank or smooth it."),
        save_blueprint(&state.view().design().name),
        Button::new("Remove", CoasterCommand::Remove)
            .enabled(has_others(state))
            .destructive()
            .help("Take this coaster out of the park."),
    ]);
}

fn warnings(form: &mut Form, state: &UiState) {
    let warnings = &state.view().coaster().report.warnings;
    if !warnings.is_empty() {
        let help = "Preview the least change that clears every warning.";
        form.button(Button::new("Make it work", Action::MakeItWork).primary().help(help));
    }
    for (index, warning) in warnings.iter().enumerate().take(MOST_WARNINGS) {
        let show =
            Button::new("Show", EditCommand::ShowWarning(index)).named(format!("Warning {index}"));
        let text =
            format!("At {}: {}", state.units().length(warning.distance), warning.kind.message());
        let cure = |label| Button::new(label, ToolKind::Offer(Offer::Repair(Some(index))));
        form.row(|form| {
            form.button(show.width(50.0).help(warning.kind.remedy()));
            if let Some(cure) = warning.kind.cure().map(cure) {
                form.button(cure.width(92.0).help("Preview a change that clears this warning."));
            }
            form.text(&text, theme::SMALL, theme::WARNING);
        });
    }
    if warnings.len() > MOST_WARNINGS {
        let text = format!("and {} more, marked on the track", warnings.len() - MOST_WARNINGS);
        form.text(&text, theme::SMALL, theme::WARNING);
    }
}

/// In two columns.
pub fn figures(form: &mut Form, state: &UiState) {
    let coaster = state.view().shown_coaster();
    let statistics = coaster.report.statistics;
    let rated = statistics.rated;
    let units = state.units();
    let load = if coaster.config().seating.is_prone() { "Chest" } else { "Vertical" };
    let cells = [
        ("Length", units.length(coaster.layout().length())),
        ("Airtime", format!("{:.1} s", statistics.airtime)),
        ("Height", units.length(statistics.height)),
        ("Inversions", statistics.inversions.to_string()),
        ("Drop", units.length(statistics.drop)),
        ("Excitement", format!("{:.1}", rated.excitement().score())),
        ("Speed", units.speed(statistics.top_speed)),
        ("Intensity", format!("{:.1}", rated.intensity().score())),
        ("Duration", format!("{:.0} s", statistics.duration)),
        ("Nausea", format!("{:.1}", rated.nausea().score())),
        (load, format!("{:.1} to {}", rated.least_load, Units::force(rated.most_load))),
        ("Sideways", Units::force(statistics.max_lateral_g)),
    ];
    let table = form.space(form.width, LINE_HEIGHT * cells.len().div_ceil(2) as f32);
    if form.pointer_in(table).is_some() {
        form.set_help("Each force is the worst seat's. The graph shows the middle of the train.");
    }
    let cell_size = vec2(form.width / 2.0 - 16.0, LINE_HEIGHT);
    let pitch = vec2(form.width / 2.0 + 8.0, LINE_HEIGHT);
    let painter = form.ui.painter();
    for (index, (name, value)) in cells.into_iter().enumerate() {
        let place = vec2((index % 2) as f32, (index / 2) as f32);
        let cell = Rect::from_min_size(table.min + vec2(4.0, 0.0) + place * pitch, cell_size);
        painter.write(cell.left_center(), Align2::LEFT_CENTER, name, theme::SMALL, theme::QUIET);
        painter.write(cell.right_center(), Align2::RIGHT_CENTER, value, theme::SMALL, theme::TEXT);
    }
}

fn trains(form: &mut Form, state: &UiState) {
    let trains = state.view().design().trains;
    let mut counter = |name, count: usize, most: usize, add: fn(isize) -> CoasterCommand| {
        form.counter(Counter {
            name,
            figure: count.to_string(),
            less: (count > 1).then(|| add(-1)),
            more: (count < most).then(|| add(1)),
        });
    };
    counter("Cars", trains.cars, state.view().design().kind.most_cars(), CoasterCommand::AddCars);
    counter("Trains", trains.count, TrainConfig::MOST_TRAINS, CoasterCommand::AddTrains);
    let kinds = [("Circuit", false), ("Shuttle", true)];
    form.choice(trains.shuttle, &kinds, CoasterCommand::Shuttle);

    let room = state.view().coaster().report.blocks.most_trains();
    let text = if trains.shuttle {
        "One train runs out, stops on a slope, and rolls back to the station.".into()
    } else {
        format!(
            "There is room for {room}: the station, each lift and each block brake ends a block, and one block must stay empty."
        )
    };
    form.text(&text, theme::SMALL, if trains.count > room { theme::WARNING } else { theme::QUIET });
}

fn look(form: &mut Form, state: &UiState) {
    let look = &state.view().design().look;
    let styles = || state.game.catalog.styles_for(&state.view().design().kind);
    let is_a_choice = styles().any(|style| *style != look.style);
    form.grid(
        3,
        styles().filter(|_| is_a_choice).map(|style| {
            Button::new(&style.name, CoasterCommand::Style(style.clone()))
                .chosen(*style == look.style)
        }),
    );

    themes(form, state);
    form.note("Paint");
    let part = state.tabs.part;
    let parts = [
        ("Rails", PaintedPart::Rails),
        ("Spine", PaintedPart::Spine),
        ("Supports", PaintedPart::Supports),
        ("Train", PaintedPart::Train),
    ];
    form.choice(part, &parts, |part| Tabs { part, ..state.tabs });
    swatches(form, Some(look.livery.colour(part)), |paint| CoasterCommand::Paint(part, paint));
    supports(form, state);
}

/// Of the coaster in hand.
fn themes(form: &mut Form, state: &UiState) {
    form.note("Station and tunnels");
    form.buttons(state.game.catalog.themes.iter().map(|theme| {
        Button::new(&theme.name, CoasterCommand::Theme(theme.clone()))
            .named(format!("{} station", theme.name))
            .chosen(*theme == state.view().design().look.theme)
    }));
}

pub fn swatches<C: Into<Command>>(
    form: &mut Form,
    current: Option<Colour>,
    paint_with: impl Fn(Colour) -> C,
) {
    let swatch = |paint: Colour| {
        let mark = if Some(paint) == current { "•" } else { "" };
        let name = format!("Paint {}", String::from(paint).trim_start_matches('#'));
        Button::new(mark, paint_with(paint)).named(name).filled(theme::colour(paint))
    };
    form.grid(7, paints::ALL.map(swatch));
}

fn supports(form: &mut Form, state: &UiState) {
    let design = state.view().design();
    let is_in_hand = *state.view().tool() == ToolKind::Supports;
    let tool = if is_in_hand { ToolKind::Coaster } else { ToolKind::Supports };
    form.buttons([
        Button::new("Edit supports", tool)
            .chosen(is_in_hand)
            .help("Add, move and remove supports, one at a time."),
        Button::new("All automatic", CoasterCommand::AutomaticSupports)
            .enabled(design.supports.on(&design.track).next().is_some())
            .help("Let the game place every support again."),
    ]);
}
