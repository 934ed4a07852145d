//! Views that take on less of the track's rotation than the seat does.
//!
//! Neither can be worked out from the seat alone, since "upright" and "heading" mean nothing on
//! vertical track. Each is carried from frame to frame, and turns toward its goal at a limited
//! rate, so it jumps only where it cuts on purpose.

use glam::{DQuat, DVec3};

use crate::formats::Horizon;
use crate::math::{Pose, ease};

/// An error is mostly made good in this many seconds.
const LAG: f64 = 0.1;
/// How long the vignette takes to close.
const VIGNETTE_SECONDS: f64 = 0.3;
/// It opens this many times more slowly.
const VIGNETTE_RELUCTANCE: f64 = 3.0;
/// Less motion than this upsets nobody.
const CALM: f64 = 0.1;
/// Radians a second.
const FASTEST_ROLL: f64 = 1.6;
const FASTEST_TURN: f64 = 2.4;

/// A view without roll that is these radians from upright is cut there, if the track is at least
/// so flat. On steeper track no horizon is in sight to be rolled.
const CUT_FROM: f64 = 0.7;
const MIN_CUT_FLATNESS: f64 = 0.3;

pub struct Horizons {
    seat: Pose,
    unrolled: Pose,
    level: Pose,
    /// How unsettling the motion is just now, from 0 to 1.
    pub unease: f64,
    /// Whether the view without roll has just been turned upright at a stroke.
    pub has_cut: bool,
}

impl Horizons {
    pub fn new(seat: &Pose) -> Self {
        Self {
            seat: *seat,
            unrolled: Pose::new(seat.position, seat.forward, DVec3::Y + seat.up * 0.01),
            level: seat.levelled(),
            unease: 0.0,
            has_cut: false,
        }
    }

    pub fn view(&self, horizon: Horizon) -> Pose {
        match horizon {
            Horizon::Full => self.seat,
            Horizon::NoRoll => self.unrolled,
            Horizon::Level => self.level,
        }
    }

    /// `shaking` is how much the seat's acceleration adds to the unease of `horizon`'s rotation.
    pub fn follow(&mut self, seat: &Pose, seconds: f64, horizon: Horizon, shaking: f64) {
        let before = self.view(horizon).rotation();
        self.carry(seat, seconds);
        let turning = before.angle_between(self.view(horizon).rotation()) / seconds.max(1e-3);
        let most = seconds / VIGNETTE_SECONDS;
        let goal = (turning + shaking - CALM).clamp(0.0, 1.0);
        self.unease += (goal - self.unease).clamp(-most / VIGNETTE_RELUCTANCE, most);
    }

    fn carry(&mut self, seat: &Pose, seconds: f64) {
        self.seat = *seat;
        self.carry_unrolled(seconds);
        self.level = levelled(self.level.forward, seat, seconds);
    }

    /// Over the top of a loop the view stays inverted. Where the seat then rolls upright, as in an
    /// Immelmann, the view cuts to upright, since it may not roll there.
    fn carry_unrolled(&mut self, seconds: f64) {
        let seat = self.seat;
        let carried = self.unrolled.carried(seat.position, seat.forward);
        let is_upright = carried.up.y > 0.0 || seat.up.y > 0.3;
        let error = carried.roll_to(if is_upright { DVec3::Y } else { DVec3::NEG_Y });
        let flatness = 1.0 - seat.forward.y.powi(2);
        self.has_cut = error.abs() > CUT_FROM && flatness > MIN_CUT_FLATNESS;
        let roll =
            if self.has_cut { error } else { correction(error, FASTEST_ROLL, seconds) * flatness };
        self.unrolled = carried.rolled(roll);
    }
}

/// Inverted track that runs against the heading is the top of a loop, and is not followed.
fn levelled(heading: DVec3, seat: &Pose, seconds: f64) -> Pose {
    let ahead = seat.forward.with_y(0.0);
    let trust = if ahead.dot(heading) > 0.0 { 1.0 } else { ease(seat.up.y * 3.0) };
    // On steep track the seat's right hand says more of the heading than its nose does.
    let across = DVec3::Y.cross(seat.right()) * seat.forward.y.powi(2);
    let goal = ahead * trust + across * ease(across.dot(heading) * 2.0);
    let error = heading.cross(goal).y.atan2(heading.dot(goal));
    let turn = correction(error, FASTEST_TURN, seconds) * goal.length().min(1.0);
    Pose::new(seat.position, DQuat::from_rotation_y(turn) * heading, DVec3::Y)
}

/// How much of an error is made good in one frame.
fn correction(error: f64, fastest: f64, seconds: f64) -> f64 {
    let share = 1.0 - (-seconds / LAG).exp();
    (error * share).clamp(-fastest * seconds, fastest * seconds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::examples::example;
    use crate::shaping::testing::{left, station_at, with_elements};
    use crate::track::testing::{START, bend, track_of};
    use crate::track::{Bend, ElementKind, Layout, Parameter};

    /// The seat and a view, at 90 frames a second and 16 m/s, on to a straight at the end.
    fn ride(layout: &Layout, horizon: Horizon) -> Vec<[Pose; 2]> {
        let mut horizons = Horizons::new(&layout.frame(0.0).pose);
        let run_out = if layout.is_closed() { 0.0 } else { 40.0 };
        (0..((layout.length() + run_out) / 16.0 * 90.0) as u32)
            .map(|frame| {
                let seat = layout.frame(f64::from(frame) * 16.0 / 90.0).pose;
                horizons.carry(&seat, 1.0 / 90.0);
                [seat, horizons.view(horizon)]
            })
            .collect()
    }

    fn element(kind: ElementKind) -> Layout {
        let launch = left(ElementKind::Launch).with(Parameter::Speed, 26.0);
        with_elements(station_at(60.0), [launch, left(kind)])
    }

    #[test]
    fn no_view_jumps_or_ends_up_backwards_or_inverted() {
        let pitch = |degrees| bend(0.0, degrees, 0.0, 15.0);
        let top_hat = track_of(&[
            pitch(90.0),
            bend(0.0, 0.0, 90.0, 20.0),
            pitch(-90.0),
            pitch(-90.0),
            Bend::straight(15.0),
            pitch(90.0),
        ]);
        let others =
            [top_hat, track_of(&[pitch(90.0); 4]), example("Loop Garden").coasters.remove(0).track];
        for layout in ElementKind::all()
            .filter(|kind| kind.is_parametric())
            .map(element)
            .chain(others.map(Layout::standard))
        {
            for horizon in [Horizon::Full, Horizon::NoRoll, Horizon::Level] {
                let frames = ride(&layout, horizon);
                let is_a_cut = |pair: &&[[Pose; 2]]| {
                    let roll = pair[0][1].twist_to(&pair[1][1]);
                    horizon == Horizon::NoRoll
                        && roll.abs() > CUT_FROM
                        && pair[1][1].right().y.abs() < 1e-6
                };
                // No element has more than two inversions to roll out of.
                let cuts = frames.windows(2).filter(is_a_cut).count();
                let kind = layout.track().elements().last().map(|laid| laid.kind());
                // These two also roll into the valley between theirs.
                let has_a_valley =
                    matches!(kind, Some(ElementKind::Batwing | ElementKind::PretzelLoop));
                assert!(cuts <= if has_a_valley { 4 } else { 2 }, "{cuts} in {kind:?}");
                for pair in frames.windows(2).filter(|pair| !is_a_cut(pair)) {
                    let [seat, view] = [0, 1].map(|which| {
                        pair[0][which].rotation().angle_between(pair[1][which].rotation())
                    });
                    assert!(
                        view < seat + FASTEST_TURN / 90.0 + 1e-6,
                        "{horizon:?} jumps by {view}"
                    );
                }
                let [seat, view] = frames[frames.len() - 1];
                assert!(view.forward.dot(seat.forward) > 0.99, "{horizon:?}: {view:?}");
                assert!(view.up.y > 0.99, "{horizon:?}: {view:?}");
            }
        }
    }

    #[test]
    fn a_level_view_holds_its_heading_in_a_loop() {
        for [_, view] in ride(&element(ElementKind::Loop), Horizon::Level) {
            assert!(view.forward.dot(START.forward) > 0.7);
        }
    }

    #[test]
    fn a_view_without_roll_never_stands_the_horizon_on_end_in_the_showcase() {
        for coaster in crate::track::testing::showcase().coasters {
            for [_, view] in ride(&coaster.layout(), Horizon::NoRoll) {
                let sees_the_horizon = view.slope().abs() < 0.9;
                assert!(
                    !sees_the_horizon || view.right().y.abs() < 0.5,
                    "{}: {view:?}",
                    coaster.name
                );
            }
        }
    }

    #[test]
    fn a_view_without_roll_stays_upright_in_a_corkscrew() {
        for [_, view] in ride(&element(ElementKind::Corkscrew), Horizon::NoRoll) {
            assert!(view.bank().abs() < 0.2);
        }
    }
}
