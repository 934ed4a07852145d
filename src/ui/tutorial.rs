//! A first coaster in seven steps, each of which waits for the player to do it.

use super::game_view::GameView;
use crate::player::{Mode, Stage};
use crate::track::{Section, Track};

/// The park has been moved once it has slid by these metres, or turned by these radians.
const LEAST_SLIDE: f64 = 4.0;
const LEAST_SPIN: f64 = 0.2;
const LEAST_BEND: f64 = 0.05;
/// The station, and two more.
const PIECES_TO_LAY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Invitation,
    /// Waiting for the new park, which may first ask about unsaved work.
    Starting,
    MoveThePark,
    LayTrack,
    Bend,
    AddALift,
    Complete,
    Ride,
    Save,
    Finished,
}

/// What the tutorial's panel says.
pub struct Card {
    pub title: &'static str,
    pub with_mouse: &'static str,
    pub in_headset: &'static str,
    /// The labels of the buttons to press.
    pub buttons: &'static [&'static str],
}

impl Card {
    fn new(title: &'static str, text: &'static str) -> Self {
        Self { title, with_mouse: text, in_headset: text, buttons: &[] }
    }

    fn or_in_headset(self, in_headset: &'static str) -> Self {
        Self { in_headset, ..self }
    }

    fn pointing_at(self, buttons: &'static [&'static str]) -> Self {
        Self { buttons, ..self }
    }
}

impl Step {
    pub const LESSONS: [Self; 7] = [
        Self::MoveThePark,
        Self::LayTrack,
        Self::Bend,
        Self::AddALift,
        Self::Complete,
        Self::Ride,
        Self::Save,
    ];

    /// From 1, for a step that is a lesson.
    pub fn number(self) -> Option<usize> {
        Self::LESSONS.iter().position(|&lesson| lesson == self).map(|index| index + 1)
    }

    fn next(self) -> Self {
        let later = self.number().and_then(|number| Self::LESSONS.get(number));
        later.copied().unwrap_or(Self::Finished)
    }

    pub fn card(self) -> Card {
        match self {
            Self::Invitation | Self::Starting => Card::new("New to Airtime?", "Build and ride a coaster of your own, in seven short steps."),
            Self::MoveThePark => Card::new("Move the park", "Drag the ground to slide it. Right-drag to go round it, and roll the wheel to zoom.")
                .or_in_headset("Point at the ground, squeeze a grip or the trigger, and move your hand. With both grips you turn and resize the park."),
            Self::LayTrack => Card::new("Lay track", "Choose Straight, and click the blue arrow to snap it on. Then click the arrow again.")
                .or_in_headset("Choose Straight, point at the blue arrow and pull the trigger. Then snap on one more.")
                .pointing_at(&["Straight"]),
            Self::Bend => Card::new("Bend it", "Click the last piece to show its bones. Then drag round the blue ring, to turn it.")
                .or_in_headset("Select the last piece to show its bones. Hold the trigger on one, and turn your wrist to the side."),
            Self::AddALift => Card::new("Add a lift", "Open Elements, choose Lift and drop, and press Build.")
                .pointing_at(&["Elements", "Lift and drop", "Build"]),
            Self::Complete => Card::new("Close the circuit", "Add a loop or a hill if you like. Then press Auto-complete, and Build.")
                .pointing_at(&["Auto-complete", "Build"]),
            Self::Ride => Card::new("Ride it", "Press Ride, and when you are ready, Go.").pointing_at(&["Ride", "Go"]),
            Self::Save => Card::new("Save it", "Leave the train, and press Save.").pointing_at(&["Leave", "Save"]),
            Self::Finished => Card::new("That is your first coaster", "Try Joints to reshape it, the graph to see its forces, and Land and Scenery to make it a park."),
        }
    }
}

/// A step, and how things stood as it began.
struct Lesson {
    step: Step,
    stage: Stage,
    bending: f64,
    has_set_off: bool,
}

/// It holds nothing while there is no tutorial.
#[derive(Default)]
pub struct Tutorial(Option<Lesson>);

impl Tutorial {
    pub fn step(&self) -> Option<Step> {
        self.0.as_ref().map(|lesson| lesson.step)
    }

    pub fn invite(&mut self, game: &GameView) {
        self.go_to(Step::Invitation, game);
    }

    pub(super) fn go_to(&mut self, step: Step, game: &GameView) {
        let stage = game.player.rig.viewpoint().stage();
        self.0 = Some(Lesson {
            step,
            stage,
            bending: bending(game.view.coaster().track()),
            has_set_off: false,
        });
    }

    pub fn end(&mut self) {
        self.0 = None;
    }

    /// Opening a park begins the lessons if they were waiting for it, and otherwise ends them.
    pub(super) fn enter_park(&mut self, game: &GameView) {
        match self.step() {
            Some(Step::Starting) => self.go_to(Step::MoveThePark, game),
            _ => self.end(),
        }
    }

    /// Goes on to the next step if the player has done this one, and says so.
    pub fn advance(&mut self, game: &GameView, has_dialog: bool) -> bool {
        let Some(lesson) = &mut self.0 else { return false };
        let step = lesson.step;
        if step == Step::Starting && !has_dialog && !game.is_storage_busy {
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
        let track = game.view.coaster().track();
        match self.step {
            Step::Invitation | Step::Starting | Step::Finished => false,
            Step::MoveThePark => {
                let stage = game.player.rig.viewpoint().stage();
                stage.origin.distance(self.stage.origin) > LEAST_SLIDE
                    || stage.rotation.angle_between(self.stage.rotation) > LEAST_SPIN
            }
            Step::LayTrack => track.piece_count() >= PIECES_TO_LAY,
            Step::Bend => (bending(track) - self.bending).abs() > LEAST_BEND,
            Step::AddALift => track.is_closed() || has_lift(track),
            Step::Complete => track.is_closed(),
            Step::Ride => self.has_set_off && !is_under_way(game),
            Step::Save => !game.has_unsaved,
        }
    }
}

fn is_under_way(game: &GameView) -> bool {
    matches!(game.player.mode(), Mode::Ride(ride) if !ride.is_waiting)
}

fn has_lift(track: &Track) -> bool {
    track.joints().iter().any(|joint| matches!(joint.piece, Some(Section::Lift { .. })))
}

/// The radians that a track turns through, from joint to joint.
fn bending(track: &Track) -> f64 {
    let pairs = track.joints().windows(2);
    pairs.map(|pair| pair[0].pose.rotation().angle_between(pair[1].pose.rotation())).sum()
}
