//! The inspector's pages for a whole coaster: its figures and warnings, its trains, its look and its position.

use egui::{Align2, Rect, vec2};

use super::element::save_blueprint;
use super::steppers::steppers;
use super::track::auto_complete;
use crate::editor::{CoasterCommand, EditCommand, Offer, Placing, Quantity, ToolKind};
use crate::formats::Units;
use crate::input::Action;
use crate::park::{PaintedPart, paints};
use crate::train::TrainConfig;
use crate::ui::button::Button;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::state::UiState;
use crate::ui::tabs::{CoasterTab, Tabs};
use crate::ui::theme;

const MOST_WARNINGS: usize = 2;
const LINE_HEIGHT: f32 = 17.0;

pub fn coaster(form: &mut Form, state: &UiState) {
    let name = &state.view().design().name;
    let rename = DialogCommand::Ask(EntryPurpose::CoasterName, name.clone());
    form.buttons([
        Button::new(name, rename).named("Rename").help("Rename this coaster."),
        Button::new("Next", CoasterCommand::Next)
            .width(60.0)
            .enabled(has_others(state))
            .help("Work on the park's next coaster."),
    ]);
    let tabs = [
        ("Figures", CoasterTab::Figures),
        ("Trains", CoasterTab::Trains),
        ("Look", CoasterTab::Look),
        ("Position", CoasterTab::Position),
    ];
    form.choice(state.tabs.coaster, &tabs, |coaster| Tabs { coaster, ..state.tabs });
    match state.tabs.coaster {
        CoasterTab::Figures => overview(form, state),
        CoasterTab::Trains => trains(form, state),
        CoasterTab::Look => look(form, state),
        CoasterTab::Position => position(form, state),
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
        let cure = Button::new(warning.kind.cure(), ToolKind::Offer(Offer::Repair(Some(index))));
        form.row(|form| {
            form.button(show.width(50.0).help(warning.kind.remedy()));
            form.button(cure.width(92.0).help("Preview a change that clears this warning."));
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
    let units = state.units();
    let cells = [
        ("Length", units.length(coaster.layout().length())),
        ("Airtime", format!("{:.1} s", statistics.airtime)),
        ("Height", units.length(statistics.height)),
        ("Inversions", statistics.inversions.to_string()),
        ("Drop", units.length(statistics.drop)),
        ("Excitement", format!("{:.1}", statistics.excitement)),
        ("Speed", units.speed(statistics.top_speed)),
        ("Intensity", format!("{:.1}", statistics.intensity)),
        ("Duration", format!("{:.0} s", statistics.duration)),
        ("Nausea", format!("{:.1}", statistics.nausea)),
        (
            "Vertical",
            format!(
                "{:.1} to {}",
                statistics.min_vertical_g,
                Units::force(statistics.max_vertical_g)
            ),
        ),
        ("Sideways", Units::force(statistics.max_lateral_g)),
    ];
    let table = form.space(form.width, LINE_HEIGHT * cells.len().div_ceil(2) as f32);
    let cell_size = vec2(form.width / 2.0 - 16.0, LINE_HEIGHT);
    let pitch = vec2(form.width / 2.0 + 8.0, LINE_HEIGHT);
    let painter = form.ui.painter();
    for (index, (name, value)) in cells.into_iter().enumerate() {
        let place = vec2((index % 2) as f32, (index / 2) as f32);
        let cell = Rect::from_min_size(table.min + vec2(4.0, 0.0) + place * pitch, cell_size);
        painter.text(cell.left_center(), Align2::LEFT_CENTER, name, theme::SMALL, theme::QUIET);
        painter.text(cell.right_center(), Align2::RIGHT_CENTER, value, theme::SMALL, theme::TEXT);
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
    counter("Cars", trains.cars, TrainConfig::MOST_CARS, CoasterCommand::AddCars);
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
    let styles = state.game.catalog.track_styles.iter();
    form.grid(
        3,
        styles.map(|style| {
            Button::new(&style.name, CoasterCommand::Style(style.clone()))
                .chosen(*style == look.style)
        }),
    );

    form.note("Paint");
    let part = state.tabs.part;
    let parts = [
        ("Rails", PaintedPart::Rails),
        ("Spine", PaintedPart::Spine),
        ("Supports", PaintedPart::Supports),
        ("Train", PaintedPart::Train),
    ];
    form.choice(part, &parts, |part| Tabs { part, ..state.tabs });
    let swatches = paints::ALL.map(|paint| {
        let mark = if paint == look.livery.colour(part) { "•" } else { "" };
        let name = format!("Paint {}", String::from(paint).trim_start_matches('#'));
        Button::new(mark, CoasterCommand::Paint(part, paint))
            .named(name)
            .filled(theme::colour(paint))
    });
    form.grid(7, swatches);
}
