//! A first coaster in seven steps, each of which waits for the player to do it.

use super::Game;
use super::command::{FileCommand, TutorialCommand};
use super::view::Stage;
use crate::track::{Section, Track};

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
    /// For a mouse, and for a headset.
    pub texts: [&'static str; 2],
    /// The names of the buttons to press.
    pub buttons: &'static [&'static str],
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

    pub fn card(self) -> Card {
        let card = |title, texts, buttons| Card { title, texts, buttons };
        match self {
            Self::Invitation | Self::Starting => card(
                "New to Airtime?",
                ["Build and ride a coaster of your own, in seven short steps."; 2],
                &[],
            ),
            Self::MoveThePark => card(
                "Move the park",
                [
                    "Drag the ground to slide it. Right-drag to go round it, and roll the wheel to zoom.",
                    "Point at the ground, squeeze a grip or the trigger, and move your hand. With both grips you turn and resize the park.",
                ],
                &[],
            ),
            Self::LayTrack => card(
                "Lay track",
                [
                    "Choose Straight, and click the blue arrow to snap it on. Then click the arrow again.",
                    "Choose Straight, point at the blue arrow and pull the trigger. Then snap on one more.",
                ],
                &["Straight"],
            ),
            Self::Bend => card(
                "Bend it",
                [
                    "Click the last piece to show its bones. Then drag round the blue ring, to turn it.",
                    "Select the last piece to show its bones. Hold the trigger on one, and turn your wrist to the side.",
                ],
                &[],
            ),
            Self::AddALift => card(
                "Add a lift",
                ["Open Elements, choose Lift and drop, and press Build."; 2],
                &["Elements", "Lift and drop", "Build"],
            ),
            Self::Complete => card(
                "Close the circuit",
                ["Add a loop or a hill if you like. Then press Auto-complete, and Build."; 2],
                &["Auto-complete", "Build"],
            ),
            Self::Ride => {
                card("Ride it", ["Press Ride, and when you are ready, Go."; 2], &["Ride", "Go"])
            }
            Self::Save => {
                card("Save it", ["Leave the train, and press Save."; 2], &["Leave", "Save"])
            }
            Self::Finished => card(
                "That is your first coaster",
                ["Try Joints to reshape it, the graph to see its forces, and Land and Scenery to make it a park.";
                    2],
                &[],
            ),
        }
    }
}

pub struct Tutorial {
    pub step: Step,
    /// The view and the track as the step began.
    began: (Stage, Track),
    has_ridden: bool,
}

impl Game {
    pub(super) fn go_to_step(&mut self, step: Step) {
        let began = (
            self.controls.viewpoint().stage(),
            self.document.layout(self.editor.coaster()).track().clone(),
        );
        self.tutorial = Some(Tutorial { step, began, has_ridden: false });
        self.interface.refresh();
    }

    pub(super) fn tutorial_step(&self) -> Option<Step> {
        self.tutorial.as_ref().map(|tutorial| tutorial.step)
    }

    pub(super) fn obey_in_tutorial(&mut self, command: TutorialCommand) {
        self.files.settings.tutored = true;
        self.tutorial = None;
        if command == TutorialCommand::Start {
            self.tabs = Default::default();
            self.go_to_step(Step::Starting);
            self.obey(FileCommand::New.into());
        }
    }

    /// Opening a park begins the lessons if they were waiting for it, and otherwise ends them.
    pub(super) fn tutor_in_new_park(&mut self) {
        if self.tutorial.take().is_some_and(|tutorial| tutorial.step == Step::Starting) {
            self.go_to_step(Step::MoveThePark);
        }
    }

    pub(super) fn tutor(&mut self) {
        let (Some(tutorial), now) = (&mut self.tutorial, self.controls.viewpoint().stage()) else {
            return;
        };
        let ((stage, before), track) =
            (&tutorial.began, self.document.layout(self.editor.coaster()).track());
        tutorial.has_ridden |= self.ride.as_ref().is_some_and(|ride| !ride.waiting);
        let is_done = match tutorial.step {
            Step::Invitation | Step::Finished => false,
            // The player has thought better of leaving their park.
            Step::Starting => {
                return drop(
                    self.tutorial.take_if(|_| self.files.dialog.is_none() && !self.files.is_busy()),
                );
            }
            Step::MoveThePark => {
                now.origin.distance(stage.origin) > 4.0
                    || now.rotation.angle_between(stage.rotation) > 0.2
            }
            Step::LayTrack => track.piece_count() >= 3,
            Step::Bend => {
                let turns = |track: &Track| {
                    track
                        .joints()
                        .windows(2)
                        .map(|pair| pair[0].pose.rotation().angle_between(pair[1].pose.rotation()))
                        .sum::<f64>()
                };
                (turns(track) - turns(before)).abs() > 0.05
            }
            Step::AddALift => {
                track.is_closed()
                    || track
                        .joints()
                        .iter()
                        .any(|joint| matches!(joint.piece, Some(Section::Lift { .. })))
            }
            Step::Complete => track.is_closed(),
            Step::Ride => tutorial.has_ridden && self.ride.as_ref().is_none_or(|ride| ride.waiting),
            Step::Save => !self.files.has_unsaved(&self.document),
        };
        if is_done && !self.editor.is_dragging() {
            let next = tutorial.step.number().and_then(|number| Step::LESSONS.get(number).copied());
            self.editor.drop_gesture();
            self.ticks += 1;
            self.go_to_step(next.unwrap_or(Step::Finished));
        }
    }
}
