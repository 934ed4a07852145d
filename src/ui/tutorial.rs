//! A first coaster in four steps. A ghost hand shows each, and each waits for the player to do it.

use glam::DVec3;

use super::command::Command;
use super::game_view::GameView;
use crate::editor::ToolKind;
use crate::input::{LEFT, RIGHT};
use crate::player::{Destination, Mode};
use crate::present::{Demonstration, Gesture};
use crate::track::Track;

/// The ghost's circuit starts these metres above the ground, and a hand's has hills of those.
const SWEEP_CLEARANCE: f64 = 4.0;
const SWEEP_HILLS: f64 = 32.0;
/// In a window, a metre of the ghost hand is this share of its distance from the camera.
const WINDOW_HAND_SCALE: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TutorialStep {
    Invitation,
    /// Waiting for the new park, which may first ask about unsaved work.
    Starting,
    Draw,
    Ride,
    Bend,
    RideAgain,
    Finished,
}

/// What the tutorial's panel says.
pub struct Card {
    pub title: &'static str,
    pub text: &'static str,
    /// The labels of the buttons to press.
    pub buttons: &'static [&'static str],
}

impl TutorialStep {
    pub const LESSONS: [Self; 4] = [Self::Draw, Self::Ride, Self::Bend, Self::RideAgain];

    /// From 1, for a step that is a lesson.
    pub fn number(self) -> Option<usize> {
        Self::LESSONS.iter().position(|&lesson| lesson == self).map(|index| index + 1)
    }

    fn next(self) -> Self {
        let later = self.number().and_then(|number| Self::LESSONS.get(number));
        later.copied().unwrap_or(Self::Finished)
    }

    pub fn card(self, game: &GameView) -> Card {
        let by_device = |mouse, controller, bare| match game.input.hands() {
            None => mouse,
            Some(hands) if hands.active_hand().is_bare() => bare,
            Some(_) => controller,
        };
        let (title, text, buttons): (_, _, &[_]) = match self {
            Self::Invitation | Self::Starting => {
                ("New here?", "Draw a coaster, and ride it in a minute.", &[])
            }
            Self::Draw => (
                "Draw",
                by_device(
                    "Drag a circuit on the ground.",
                    "Hold the trigger, and sweep.",
                    "Pinch, and sweep.",
                ),
                &[],
            ),
            Self::Ride | Self::RideAgain if game.is_building() => {
                (self.riding_title(), "Press Ride.", &["Ride"])
            }
            Self::Ride | Self::RideAgain => (self.riding_title(), "Press Go.", &["Go"]),
            Self::Bend if game.is_building() => (
                "Bend",
                by_device(
                    "Drag a hilltop.",
                    "Hold the track, and pull.",
                    "Pinch the track, and pull.",
                ),
                &[],
            ),
            Self::Bend => ("Bend", "First press Leave, to get off.", &["Leave"]),
            Self::Finished => (
                "It is yours",
                by_device(
                    "Draw another, or try the tools at the top.",
                    "The palette has more.",
                    "Turn a palm up for more.",
                ),
                &[],
            ),
        };
        Card { title, text, buttons }
    }

    fn riding_title(self) -> &'static str {
        if self == Self::Ride { "Ride" } else { "Ride again" }
    }
}

/// A step, and how things stood as it began.
struct Lesson {
    step: TutorialStep,
    track: Track,
    is_prepared: bool,
    has_set_off: bool,
}

/// It holds nothing while there is no tutorial.
#[derive(Default)]
pub struct Tutorial(Option<Lesson>);

impl Tutorial {
    pub fn step(&self) -> Option<TutorialStep> {
        self.0.as_ref().map(|lesson| lesson.step)
    }

    pub fn invite(&mut self, game: &GameView) {
        self.go_to(TutorialStep::Invitation, game);
    }

    pub(super) fn go_to(&mut self, step: TutorialStep, game: &GameView) {
        let track = game.view.coaster().track().clone();
        self.0 = Some(Lesson { step, track, is_prepared: false, has_set_off: false });
    }

    pub fn end(&mut self) {
        self.0 = None;
    }

    /// Opening a park begins the lessons if they were waiting for it, and otherwise ends them.
    pub(super) fn enter_park(&mut self, game: &GameView) {
        match self.step() {
            Some(TutorialStep::Starting) => self.go_to(TutorialStep::Draw, game),
            _ => self.end(),
        }
    }

    /// What puts the step's tool in the player's hand. It is given once, when they are building.
    pub fn take_preparations(&mut self, game: &GameView) -> Vec<Command> {
        let Some(lesson) =
            self.0.as_mut().filter(|lesson| !lesson.is_prepared && game.is_building())
        else {
            return Vec::new();
        };
        lesson.is_prepared = true;
        match lesson.step {
            TutorialStep::Draw => vec![ToolKind::Draw.into(), Destination::DrawingBoard.into()],
            TutorialStep::Bend => vec![ToolKind::Hills.into()],
            _ => Vec::new(),
        }
    }

    /// What the ghost hand does. `ride_button` is where in the room the palette's is, if it shows.
    pub(super) fn demonstration(
        &self,
        game: &GameView,
        ride_button: Option<DVec3>,
    ) -> Option<Demonstration> {
        let step = self.step().filter(|_| game.is_building() && !game.editor.grasp().is_drag())?;
        let stage = game.player.rig.viewpoint().stage();
        let height = if game.is_headset() { SWEEP_HILLS } else { 0.0 };
        let gesture = match step {
            TutorialStep::Draw => Gesture::Sweep { centre: DVec3::Y * SWEEP_CLEARANCE, height },
            TutorialStep::Ride | TutorialStep::RideAgain => {
                Gesture::Touch(stage.to_park(ride_button?))
            }
            TutorialStep::Bend => Gesture::Lift(highest_joint(game.view.coaster().track())?),
            TutorialStep::Invitation | TutorialStep::Starting | TutorialStep::Finished => {
                return None;
            }
        };
        Some(Demonstration {
            gesture,
            ahead: stage.pose_in_park(&game.player.rig.body()).levelled().forward,
            side: if game.view.settings.comfort.left_handed { LEFT } else { RIGHT },
            scale: if game.is_headset() {
                stage.scale
            } else {
                game.view.eye.length() * WINDOW_HAND_SCALE
            },
        })
    }

    /// Goes on to the next step if the player has done this one, and says so.
    pub fn advance(&mut self, game: &GameView, has_dialog: bool) -> bool {
        let Some(lesson) = &mut self.0 else { return false };
        let step = lesson.step;
        if step == TutorialStep::Starting && !has_dialog && !game.is_storage_busy {
            // The player has thought better of leaving their park.
            self.end();
            return false;
        }
        lesson.has_set_off |= is_under_way(game);
        let is_done =
            lesson.is_done(game) && !game.editor.grasp().is_drag() && !game.is_editor_working;
        if is_done {
            self.go_to(step.next(), game);
        }
        is_done
    }
}

impl Lesson {
    fn is_done(&self, game: &GameView) -> bool {
        let coaster = game.view.coaster();
        match self.step {
            TutorialStep::Invitation | TutorialStep::Starting | TutorialStep::Finished => false,
            TutorialStep::Draw => coaster.report.completes,
            TutorialStep::Bend => *coaster.track() != self.track,
            TutorialStep::Ride | TutorialStep::RideAgain => self.has_set_off && !is_under_way(game),
        }
    }
}

fn is_under_way(game: &GameView) -> bool {
    matches!(game.player.mode(), Mode::Ride(ride) if !ride.is_waiting)
}

fn highest_joint(track: &Track) -> Option<DVec3> {
    track.joints().iter().map(|joint| joint.pose.position).max_by(|a, b| a.y.total_cmp(&b.y))
}
