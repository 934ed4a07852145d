//! A challenge's card: its money, its stars, and what to do next.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Align2, Painter, Pos2, Shape, Vec2};

use super::guests::tempo;
use super::listing::challenges_button;
use super::toolbar;
use crate::catalog::Service;
use crate::document::{Closure, RideId};
use crate::formats::Units;
use crate::park::prices::in_dollars;
use crate::park::{Attempt, Challenge, Goal, Measure, Money};
use crate::sim::Taste;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

const WIDTH: f32 = 292.0;
const STAR_SIDE: f32 = 20.0;
const CASH_WIDTH: f32 = 80.0;
const BARE_STATION_PIECES: usize = 1;

pub fn challenge(form: &mut Form, state: &UiState) {
    let Some((Attempt { challenge, accounts }, cash)) =
        state.game.history.park().attempt.as_ref().zip(state.game.cash())
    else {
        return;
    };
    form.set_width(if state.game.is_headset() { toolbar::HEADSET_WIDTH } else { WIDTH });
    form.row(|form| {
        form.cell(
            &challenge.title,
            form.width - CASH_WIDTH - theme::GAP,
            Align2::LEFT_CENTER,
            theme::TEXT,
        );
        form.cell(
            &in_dollars(cash),
            CASH_WIDTH,
            Align2::RIGHT_CENTER,
            if cash < 0 { theme::WARNING } else { theme::NOTICE },
        );
    });
    tempo(form, state);
    if accounts.star_count() == 0 {
        form.note(&challenge.brief);
    }
    goals(form, state, challenge, accounts.stars);
    next_step(form, state, challenge, accounts.stars);
}

fn next_step(form: &mut Form, state: &UiState, challenge: &Challenge, stars: [bool; 3]) {
    let unwon = challenge.goals.iter().zip(stars).filter(|(_, is_won)| !is_won);
    let mut advice = Vec::from_iter(unwon.map(|(goal, _)| advice(goal.measure, state)));
    advice.dedup();
    // At first there is the brief to read, and one thing to do.
    if stars == [false; 3] {
        advice.truncate(1);
    }
    match challenge.height_limit {
        _ if advice.is_empty() => {
            form.text("Challenge won!", theme::TITLE, theme::NOTICE);
            let another = challenges_button(|command| {
                Button::new("All three stars! Choose another", command)
            });
            form.button(another.named("Next challenge").chosen(true));
        }
        Some(limit)
            if !challenge.allows_height(state.view().shown_coaster().report.statistics.height) =>
        {
            let text = format!(
                "This coaster is over the height limit of {}, so it does not count.",
                state.units().length(limit)
            );
            form.text(&text, theme::SMALL, theme::WARNING);
        }
        _ => form.text(&advice.join(" "), theme::SMALL, theme::GOOD),
    }
}

fn goals(form: &mut Form, state: &UiState, challenge: &Challenge, stars: [bool; 3]) {
    let progress =
        state.view().world.crowd().map(|crowd| crowd.digest.progress).unwrap_or_default();
    for ((goal, is_won), so_far) in challenge.goals.iter().zip(stars).zip(progress) {
        let wording = describe(goal, state.units());
        let so_far = figure_so_far(goal.measure, so_far, state.units());
        let (text, ink) = if is_won {
            (wording, theme::NOTICE)
        } else {
            (format!("{wording}: {so_far} so far"), theme::TEXT)
        };
        form.ui.spacing_mut().interact_size.y = STAR_SIDE;
        form.row(|form| {
            let room = form.space(STAR_SIDE, STAR_SIDE);
            paint_star(form.ui.painter(), room.center(), is_won);
            form.text(&text, theme::SMALL, ink);
        });
        form.ui.spacing_mut().interact_size.y = form.row_height();
    }
}

fn paint_star(painter: &Painter, middle: Pos2, is_won: bool) {
    const POINTS: u8 = 5;
    let corner = |number: u8| {
        let radius = STAR_SIDE * if number.is_multiple_of(2) { 0.46 } else { 0.2 };
        middle + Vec2::angled(f32::from(number) * PI / f32::from(POINTS) - FRAC_PI_2) * radius
    };
    let ink = if is_won { theme::NOTICE } else { theme::DISABLED };
    for point in (0..POINTS).map(|point| 2 * point + 2) {
        painter.add(Shape::convex_polygon(
            vec![middle, corner(point - 1), corner(point), corner(point + 1)],
            ink,
            (0.5, ink),
        ));
    }
}

/// The most that have been won, at the right of a row of a list.
pub fn paint_best_stars(painter: &Painter, right: Pos2, challenge: &Challenge, state: &UiState) {
    let won = state.settings().stars.get(&challenge.title).copied().unwrap_or(0);
    let count = challenge.goals.len() as u8;
    for number in 0..count {
        paint_star(painter, right - Vec2::X * STAR_SIDE * f32::from(count - number), number < won);
    }
}

/// The first sentence of its brief.
pub fn summary(challenge: &Challenge) -> String {
    challenge.brief.split_inclusive('.').next().unwrap_or_default().into()
}

/// Rounded down, so that it never shows a goal as met before it is.
fn figure_so_far(measure: Measure, value: f64, units: Units) -> String {
    let rounded = match measure {
        Measure::Excitement | Measure::Airtime => (value * 10.0).floor() / 10.0,
        Measure::TopSpeed => units.of_speed().floor(value),
        Measure::Drop => units.of_length().floor(value),
        _ => value.floor(),
    };
    figure(measure, rounded, units)
}

fn figure(measure: Measure, value: f64, units: Units) -> String {
    match measure {
        Measure::Excitement => format!("{value:.1}"),
        Measure::Airtime => format!("{value:.1} s"),
        Measure::TopSpeed => units.speed(value),
        Measure::Drop => units.length(value),
        Measure::Profit | Measure::ProfitAMinute => in_dollars(value as Money),
        _ => format!("{value:.0}"),
    }
}

fn describe(&Goal { measure, target }: &Goal, units: Units) -> String {
    let amount = figure(measure, target, units);
    match measure {
        Measure::OpenCoasters if target == 1.0 => "Open a coaster".into(),
        Measure::OpenCoasters => format!("Open {amount} coasters"),
        Measure::Excitement => format!("Reach an excitement of {amount}"),
        Measure::Airtime => format!("Give {amount} of airtime"),
        Measure::Inversions if target == 1.0 => "Go upside down".into(),
        Measure::Inversions => format!("Go upside down {amount} times"),
        Measure::TopSpeed => format!("Reach {amount}"),
        Measure::Drop => format!("Drop {amount}"),
        Measure::Hoops => format!("Thread {amount} hoops"),
        Measure::Riders => format!("Carry {amount} riders"),
        Measure::Sales => format!("Sell {amount} snacks or drinks"),
        Measure::PleasedFamilies => format!("Please {amount} riders in families"),
        Measure::PleasedThrillSeekers => format!("Please {amount} thrill seekers"),
        Measure::Profit => format!("Make a profit of {amount}"),
        Measure::ProfitAMinute => format!("Clear {amount} a minute"),
    }
}

fn way_to_open(state: &UiState) -> String {
    let coaster = state.view().coaster();
    let offer = state.view().park.access.ride(RideId::Coaster(coaster.id));
    let press = if state.game.is_headset() { "open Panels, press" } else { "press" };
    if offer.is_some_and(|offer| offer.closure == Some(Closure::Unreachable)) {
        "Guests cannot reach this one. Clear a way to its station.".into()
    } else if coaster.layout().is_closed() {
        format!("To clear this one's warnings, {press} Coaster and then Make it work.")
    } else {
        format!(
            "It opens by itself once it is a safe circuit. To join up its ends, {press} Auto-complete and then Build."
        )
    }
}

fn advice(measure: Measure, state: &UiState) -> String {
    const NO_PAIN: &str = "and no pain. Open Guests to read what they say.";
    let park = state.view().park;
    let has_track = state.view().coaster().track().piece_count() > BARE_STATION_PIECES;
    let sells = park.access.stalls.iter().any(|stall| stall.service != Service::Toilet);
    if has_track && park.access.open_rides().next().is_none() {
        return format!("Only an open coaster counts. {}", way_to_open(state));
    }
    let text = match measure {
        Measure::Sales if sells => "Guests buy as they get hungry and thirsty.",
        Measure::OpenCoasters => {
            "A coaster opens by itself once it is a safe circuit. Draw makes a whole one, and Auto-complete finishes one that is begun."
        }
        Measure::Excitement => "Under Coaster, Ratings says what raises and lowers it.",
        Measure::Airtime => "Airtime hills, under Elements, give it. A launch needs no height.",
        Measure::Inversions => {
            "Elements has loops and rolls. They need speed, so put them after a drop."
        }
        Measure::TopSpeed | Measure::Drop => {
            "Elements has a lift and a drop, and each has its height to set."
        }
        Measure::Hoops => {
            "Draw a circuit through the rings. Each turns green when track goes through it."
        }
        Measure::Riders => {
            "Guests come by themselves. Fast hurries time on, and more cars carry more."
        }
        Measure::Sales => {
            "Place Snacks or Drinks, from Scenery, near the path. A path is laid to it."
        }
        Measure::PleasedFamilies => &format!(
            "Families like an intensity under {}, {NO_PAIN}",
            Taste::Family.intensities().end
        ),
        Measure::PleasedThrillSeekers => &format!(
            "They like an intensity over {}, {NO_PAIN}",
            Taste::ThrillSeeker.intensities().start
        ),
        Measure::Profit | Measure::ProfitAMinute => {
            "Exciting rides charge more, long trains carry more, and stalls add to it. Each open ride has its upkeep."
        }
    };
    text.into()
}
