//! Draws one element, for the speed at which the train arrives and for what is to follow it.
//!
//! Each is a few manoeuvres of a [`ForcePen`], with one or two unknowns that are solved for so that
//! it reaches the height and the heading that were asked for.

mod brief;
mod by_force;
mod drives;
mod figures;
mod hills;
mod loops;
mod rolls;
#[cfg(test)]
mod tests;
mod turns;

use glam::DVec3;

pub use self::brief::Handover;
use self::brief::{BANKING_SECONDS, Brief};
pub use self::by_force::{entry_values, first_curves};
use super::force_pen::{ForcePen, Mark};
use super::limits::lowest_heartline;
use crate::math::{Pose, ease, wrap};
use crate::track::{
    Channel, Element, ElementKind, Family, Outcome, Parameter, Profile, Section, Side, TrackFrame,
};
use crate::train::{GRAVITY, TrainConfig};

/// How far above the lowest that track may go a drop levels out, in metres.
const VALLEY_MARGIN: f64 = 1.7;
/// An element that the train stalls in is drawn again, this much faster, up to this many times.
const HASTENING: f64 = 1.12;
const MAX_HASTENINGS: usize = 16;

/// Where an element starts from.
#[derive(Clone, Copy)]
pub struct Entry {
    pub mark: Mark,
    /// Radians a metre.
    pub roll_rate: f64,
    /// The radians by which the element before has turned, if it has banked toward this one.
    pub head_start: Option<f64>,
}

/// What elements are drawn for.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub profile: Profile,
    pub config: TrainConfig,
    /// The height of the ground under a mark.
    pub ground: &'a dyn Fn(&Mark) -> f64,
}

pub struct Drawing {
    pub pen: ForcePen,
    /// As in an [`Entry`], for the next element.
    pub roll_rate: f64,
    pub head_start: Option<f64>,
    pub outcome: Outcome,
}

/// The least speed at which an element keeps its character.
pub fn least_speed(element: &Element) -> f64 {
    use ElementKind::*;
    let for_kind = match element.kind {
        HeartlineRoll => 9.0,
        AirtimeHill => 15.0,
        Corkscrew | WaveTurn | OverbankedTurn => 17.0,
        Loop | ZeroGRoll => 19.0,
        Immelmann | DiveLoop | Sidewinder => 21.0,
        CobraRoll | Batwing | PretzelLoop | Stall => 23.0,
        TopHat => 25.0,
        _ => 0.0,
    };
    let coasts =
        !matches!(element.kind.family(), Some(Family::Basics)) && !element.kind.is_a_drop();
    let height = element.asked(Parameter::Height).filter(|_| coasts);
    let share = if element.kind.family() == Some(Family::Inversions) { 0.8 } else { 0.9 };
    height.map_or(0.0, |height| (2.0 * GRAVITY * height / share).sqrt()).max(for_kind)
}

/// How an element would like the one before it to leave the track.
pub fn handover_to(element: &Element) -> Handover {
    use ElementKind::*;
    let first_key = element.curves.keys(Channel::Vertical).first();
    match element.kind {
        BankedTurn | Helix => turns::handover_to(element),
        ForceSection if first_key.is_some_and(|key| key.value >= 2.0) => Handover::Valley,
        SBend | Hairpin | HeartlineRoll => Handover::Level,
        kind if kind.is_a_drop() => Handover::Crest,
        kind if matches!(kind.family(), None | Some(Family::Basics)) => Handover::Level,
        _ => Handover::Valley,
    }
}

/// It always gives track. For a train that is too slow, that is the track for one that is not.
pub fn draw(element: &Element, entry: &Entry, handover: Handover, setting: Setting) -> Drawing {
    let entry_speed = entry.mark.speed();
    // What follows a launch that fires both ways is laid for the train's last pass through it.
    let last_pass = element.asked(Parameter::Speed).filter(|_| element.both_ways);
    let mut haste = (last_pass.unwrap_or(least_speed(element)) / entry_speed.max(1.5)).max(1.0);
    let draw_at = |haste: f64| {
        let mark = if haste > 1.0 { entry.mark.hastened(haste) } else { entry.mark };
        draw_over_ground(element, &Entry { mark, ..*entry }, handover, setting)
    };
    let mut drawing = draw_at(haste);
    for _ in 0..MAX_HASTENINGS {
        if !drawing.pen.has_stalled {
            break;
        }
        haste *= HASTENING;
        drawing = draw_at(haste);
    }
    drawing.outcome.needs =
        (haste > 1.0 && !element.both_ways).then_some(drawing.outcome.entry_speed);
    drawing.outcome.entry_speed = entry_speed;
    drawing
}

/// It is drawn for the ground at its start, and again if it comes down over other ground.
fn draw_over_ground(
    element: &Element,
    entry: &Entry,
    handover: Handover,
    setting: Setting,
) -> Drawing {
    /// Ground within these metres of what it was drawn for is the same.
    const SAME_GROUND: f64 = 0.2;
    /// An exit is raised once it has lost these metres of a valley's margin.
    const TOLERATED_RISE: f64 = 0.8;
    const MAX_REDRAWINGS: usize = 3;
    let floor_under =
        |mark: &Mark| lowest_heartline(setting.profile, (setting.ground)(mark)) + VALLEY_MARGIN;
    let mut brief = Brief {
        element,
        entry: entry.mark,
        head_start: entry.head_start.unwrap_or(0.0),
        handover,
        floor: floor_under(&entry.mark),
        ground_rise: 0.0,
        profile: setting.profile,
        config: setting.config,
    };
    let seeks_ground = element.kind.is_a_drop()
        || matches!(element.kind, ElementKind::LiftAndDrop | ElementKind::Helix);
    let may_rise =
        element.kind.knob(Parameter::Rise).is_some() && element.set[Parameter::Rise].is_none();
    let mut drawing = draw_briefed(&brief, entry);
    for redrawing in 0..MAX_REDRAWINGS {
        let marks = drawing.pen.marks();
        let last_quarter = &marks[marks.len() * 3 / 4..];
        let floor = last_quarter.iter().map(floor_under).fold(f64::MIN, f64::max);
        let lack =
            last_quarter.iter().map(|mark| floor_under(mark) - mark.height()).fold(0.0, f64::max);
        if seeks_ground && redrawing == 0 && (floor - brief.floor).abs() > SAME_GROUND {
            brief.floor = floor;
        } else if may_rise && lack > TOLERATED_RISE {
            brief.ground_rise += lack;
        } else {
            break;
        }
        drawing = draw_briefed(&brief, entry);
    }
    drawing
}

fn draw_briefed(brief: &Brief, entry: &Entry) -> Drawing {
    let mut pen = ForcePen::new(brief.entry);
    let mut roll_rate = 0.0;
    if brief.element.kind == ElementKind::ForceSection {
        roll_rate = by_force::force_section(&mut pen, brief, entry.roll_rate);
    } else {
        if entry.head_start.is_none() {
            pen.square_up();
        }
        draw_kind(&mut pen, brief);
    }
    let figures = figures::figures(pen.marks(), brief);
    let head_start = bank_toward_next(&mut pen, brief);
    let outcome = Outcome { entry_speed: brief.entry.speed(), needs: None, figures };
    Drawing { pen, roll_rate, head_start, outcome }
}

fn draw_kind(pen: &mut ForcePen, brief: &Brief) {
    use ElementKind::*;
    match brief.element.kind {
        LiftAndDrop => drives::lift_and_drop(pen, brief),
        Lift | CurvedLift => drives::lift(pen, brief),
        Launch => drives::launch(pen, brief),
        Straight => drives::straight(pen, brief),
        BrakeRun => drives::brake_run(pen, brief),
        Drop | CurvedDrop | VerticalDrop => hills::drop(pen, brief),
        DoubleDown => hills::double_down(pen, brief),
        AirtimeHill => hills::airtime_hill(pen, brief),
        TopHat => hills::top_hat(pen, brief),
        BankedTurn => turns::banked_turn(pen, brief),
        Helix => turns::helix(pen, brief),
        OverbankedTurn => turns::overbanked_turn(pen, brief),
        WaveTurn => turns::wave_turn(pen, brief),
        SBend => turns::s_bend(pen, brief),
        Hairpin => turns::hairpin(pen, brief),
        Loop => loops::vertical_loop(pen, brief),
        Immelmann | Sidewinder => loops::immelmann(pen, brief),
        DiveLoop => loops::dive_loop(pen, brief),
        CobraRoll => loops::cobra_roll(pen, brief),
        Batwing => loops::batwing(pen, brief),
        PretzelLoop => loops::pretzel_loop(pen, brief),
        Corkscrew => rolls::corkscrew(pen, brief),
        ZeroGRoll => rolls::zero_g_roll(pen, brief),
        HeartlineRoll => rolls::heartline_roll(pen, brief),
        Stall => rolls::stall(pen, brief),
        ForceSection | ClosingStretch | HandShaped | Station => {}
    }
}

/// Banks the end of a valley into the turn that follows, so that its force carries on there.
/// Gives how far that has turned it.
fn bank_toward_next(pen: &mut ForcePen, brief: &Brief) -> Option<f64> {
    let Handover::Turn { side, tightness } = brief.handover else { return None };
    let tip = pen.tip();
    if matches!(brief.element.kind, ElementKind::BankedTurn | ElementKind::Helix) {
        return (side == brief.side()).then_some(0.0);
    }
    let kind = brief.element.kind;
    let ends_in_a_valley = kind != ElementKind::Straight
        && (kind.knob(Parameter::ExitSlope).is_some()
            || matches!(kind, ElementKind::Loop | ElementKind::LiftAndDrop));
    if !ends_in_a_valley || tip.pitch().abs() > 1e-3 {
        return None;
    }
    let from = tip.along - BANKING_SECONDS * tip.sizing_speed();
    pen.lean(from, |mark, share| side * tightness.bank_at(mark) * ease(share));
    Some(wrap(pen.tip().pose.heading() - tip.pose.heading()))
}

/// The heartline of a typical element of a kind, to the right, for a picture of it.
pub fn specimen(kind: ElementKind, profile: Profile, config: TrainConfig) -> Vec<(Pose, Section)> {
    let mut element = Element::new(kind, Side::Right);
    let is_slow = kind.is_a_drop()
        || (kind.family() == Some(Family::Basics) && kind != ElementKind::BrakeRun);
    let speed = if is_slow && kind != ElementKind::ForceSection {
        5.0
    } else {
        least_speed(&element).max(14.0) * 1.25
    };
    if kind == ElementKind::ForceSection {
        element.curves = first_curves(speed);
    }
    let ground = if kind.is_a_drop() { -45.0 } else { -3.5 };
    let frame = TrackFrame { pose: Pose::ORIGIN, curvature: DVec3::ZERO, roll_rate: 0.0 };
    let entry = Entry { mark: Mark::new(&frame, speed, config), roll_rate: 0.0, head_start: None };
    let drawing =
        draw(&element, &entry, Handover::Level, Setting { profile, config, ground: &|_| ground });
    drawing.pen.marks().iter().map(|mark| (mark.pose, mark.section)).collect()
}
