//! The graph of a force section, whose keys are dragged.

use egui::{Color32, Painter, Rect, Vec2};
use glam::DVec2;

use super::curves::{ALONG, LATERAL, VERTICAL};
use super::plot_rect;
use crate::editor::ElementCommand;
use crate::track::{Channel, Easing, Element, ForceKey, Parameter};
use crate::train::Bearable;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::panels::plot::Plot;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const PLOT_HEIGHT: f32 = 136.0;
const HEADSET_PLOT_HEIGHT: f32 = 260.0;
const KEY_RADIUS: f32 = 5.5;
const KEY_REACH: f32 = 16.0;
/// A press that moves less than this only chooses a key.
const DRAG_SLACK: f32 = 3.0;
/// The plot goes on past the section's end by this share, so that the last key is not at its edge.
const OVERRUN: f64 = 0.03;
const CURVE_POINTS: u8 = 120;
/// A key is dragged in steps of these seconds.
const TIME_STEP: f64 = 0.05;

fn colour_of(channel: Channel) -> Color32 {
    match channel {
        Channel::Vertical => VERTICAL,
        Channel::Lateral => LATERAL,
        Channel::RollRate => ALONG,
    }
}

pub fn keys(form: &mut Form, state: &UiState, element: &Element) {
    let work = state.view().element_work();
    controls(form, state);
    let seconds = element.asked(Parameter::Duration).unwrap_or(1.0);
    let rect =
        plot_rect(form, if state.game.is_headset() { HEADSET_PLOT_HEIGHT } else { PLOT_HEIGHT });
    let plot_of = |channel: Channel| Plot {
        rect,
        across: 0.0..=seconds * (1.0 + OVERRUN),
        up: channel.range(),
    };
    let plot = plot_of(work.channel);
    let painter = form.ui.painter().clone();
    plot.rule_across(&painter, 56.0, 1.0, " s");
    plot.rule_up(&painter, 24.0, 1.0, if work.channel == Channel::RollRate { "" } else { " g" });
    limits(&painter, &plot, work.channel, seconds);

    let entry = state.view().entry_values().unwrap_or_default();
    // The other curves show faintly, each on its own scale, unless they stay at zero.
    let says_something = |channel: &Channel| {
        *channel == work.channel || element.curves.keys(*channel).iter().any(|key| key.value != 0.0)
    };
    for channel in Channel::ALL.into_iter().filter(says_something) {
        let shares = (0..=CURVE_POINTS).map(|step| f64::from(step) / f64::from(CURVE_POINTS));
        let values = shares
            .map(|at| DVec2::new(at * seconds, element.curves.value(channel, entry[channel], at)));
        let (width, strength) = if channel == work.channel { (2.2, 1.0) } else { (1.2, 0.3) };
        plot_of(channel).curve(
            &painter.with_clip_rect(rect),
            values,
            width,
            colour_of(channel).gamma_multiply(strength),
        );
    }
    let place_of = |key: &ForceKey| plot.point(DVec2::new(key.at * seconds, key.value));
    let places: Vec<_> = element.curves.keys(work.channel).iter().map(place_of).collect();
    for (number, &place) in places.iter().enumerate() {
        let fill = if number == work.key { theme::TEXT } else { theme::PAPER };
        painter.circle(place, KEY_RADIUS, fill, (2.0, colour_of(work.channel)));
        form.register(format!("Key {number}"), Rect::from_center_size(place, Vec2::ZERO));
    }
    follow_pointer(form, state, &plot, &places, seconds);
}

fn controls(form: &mut Form, state: &UiState) {
    let chosen = state.view().element_work().channel;
    let key = state.view().force_key();
    let channels = Channel::ALL.map(|channel| {
        let button = Button::new(channel.name(), ElementCommand::Channel(channel))
            .named(format!("{} curve", channel.name()));
        button
            .width(74.0)
            .chosen(channel == chosen)
            .help("Work on this curve. Roll rate is in degrees a second, to the right.")
    });
    let easings = [
        ("Smooth", Easing::Smooth),
        ("Linear", Easing::Linear),
        ("Ease in", Easing::In),
        ("Ease out", Easing::Out),
    ];
    let easings = easings.map(|(name, easing)| {
        Button::new(name, ElementCommand::Easing(easing))
            .named(format!("{name} easing"))
            .chosen(key.is_some_and(|key| key.easing == easing))
            .enabled(key.is_some())
            .help("How the curve comes to the chosen key from the one before.")
    });
    let remove = Button::new("Delete key", ElementCommand::RemoveKey)
        .width(90.0)
        .enabled(key.is_some())
        .destructive();
    form.buttons(channels.into_iter().chain(easings).chain([remove]));
}

/// What riders can take for as long as the section lasts.
fn limits(painter: &Painter, plot: &Plot, channel: Channel, seconds: f64) {
    let Bearable { up, down, sideways } = Bearable::for_seconds(seconds);
    let forces = match channel {
        Channel::Vertical => [up, down],
        Channel::Lateral => [sideways, -sideways],
        Channel::RollRate => return,
    };
    for g in forces.into_iter().filter(|g| plot.up.contains(g)) {
        plot.dashed(painter, g, colour_of(channel));
    }
}

fn follow_pointer(
    form: &mut Form,
    state: &UiState,
    plot: &Plot,
    places: &[egui::Pos2],
    seconds: f64,
) {
    let work = state.view().element_work();
    let reach = plot.rect.expand(KEY_RADIUS);
    form.register("Force plot".into(), plot.rect);
    if form.pointer_in(reach).is_some() {
        form.set_help("Drag a key, and the track follows. Press anywhere else to add one.");
    }
    let Some(drag) = form.drag_in(reach) else {
        if work.is_key_held {
            form.ask(ElementCommand::ReleaseKey);
        }
        return;
    };
    let values = plot.values_at(drag.to);
    let step = if work.channel == Channel::RollRate { 5.0 } else { 0.1 };
    let at = ((values.x / TIME_STEP).round() * TIME_STEP / seconds).clamp(0.0, 1.0);
    let value = (values.y / step).round() * step;
    if drag.has_just_begun {
        let distance = |number: &usize| places[*number].distance(drag.from);
        let nearest = (0..places.len())
            .filter(|number| distance(number) < KEY_REACH)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        form.ask(nearest.map_or(ElementCommand::AddKey { at, value }, ElementCommand::GrabKey));
    } else if drag.from.distance(drag.to) > DRAG_SLACK
        && state.view().force_key().is_some_and(|key| (key.at, key.value) != (at, value))
    {
        form.ask(ElementCommand::MoveKey { at, value });
    }
}
