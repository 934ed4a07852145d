//! What the editor tells the player: what can be done now, and the figures at the hand.

use super::bending::{Request, stretch};
use super::gizmo::Handle;
use super::{Axis, Editor, Gesture, LandTool, Quantity, Selection, Target, Tool};
use crate::formats::Settings;
use crate::game::document::Document;
use crate::park::Craft;
use crate::track::Bend;

/// What can be done now.
pub struct Hint {
    /// What the select button does, in a word or two.
    pub action: &'static str,
    pub text: String,
}

/// What select does, what to tell a player in a headset, and what to tell one with a mouse.
type Words = (&'static str, &'static str, &'static str);

const fn for_both(action: &'static str, text: &'static str) -> Words {
    (action, text, text)
}

impl Editor {
    pub fn hint(&self, document: &Document, headset: bool) -> Hint {
        let (action, hand, mouse) = match (&self.gesture, self.hover.map(|hit| hit.target)) {
            (Some(gesture), _) => gesture_words(gesture),
            _ if self.offer.is_some() => (
                "Slide the park",
                "Look it over, then build it or cancel.",
                "Look it over. Enter builds it, and Esc cancels.",
            ),
            (_, Some(Target::Ground) | None) => self.tool_words(document),
            (_, Some(target)) => self.target_words(target),
        };
        let text = if headset { hand } else { mouse };
        Hint {
            action,
            text: self.refusal.map_or_else(|| text.into(), |refusal| format!("No: {refusal}.")),
        }
    }

    fn target_words(&self, target: Target) -> Words {
        let is_piece = matches!(self.selection, Some(Selection::Piece(_)));
        match (target, self.tool) {
            (Target::Handle(Handle::Bone(_)), _) => (
                "Grab the bone",
                "Hold the bone and turn your wrist. Move along the track to stretch it.",
                "Drag the bone to bend the piece.",
            ),
            (Target::Handle(Handle::Centre) | Target::Joint { .. }, _) => (
                "Grab it",
                "Hold it and move your hand. Twist your wrist to bank.",
                "Drag it to move it. While you do, the wheel raises it.",
            ),
            (Target::Handle(Handle::Axis(Axis::Turn)), _) => {
                for_both("Turn", "Drag round this ring to turn left or right.")
            }
            (Target::Handle(Handle::Axis(Axis::Incline)), _) => {
                for_both("Incline", "Drag round this ring to tilt up or down.")
            }
            (Target::Handle(Handle::Axis(Axis::Bank)), _) => {
                for_both("Bank", "Drag round this ring to bank.")
            }
            (Target::Handle(_), _) if is_piece => {
                for_both("Stretch", "Drag this arrow to lengthen or shorten the piece.")
            }
            (Target::Handle(_), _) => {
                for_both("Raise", "Drag this arrow to raise or lower the track.")
            }
            (Target::Gate(_), _) => (
                "Grab the gate",
                "Drag the gate somewhere else.",
                "Drag the gate. The wheel raises one that is in the air.",
            ),
            (Target::Prop(_), _) => for_both("Grab it", "Select it, or drag it somewhere else."),
            (Target::End(_), _) => {
                for_both("Pull out track", "Drag the arrow to pull out new track.")
            }
            (_, Tool::Move) => {
                for_both("Pull it off", "Take the piece off its end, and snap it on at another.")
            }
            (_, Tool::Erase) => for_both("Erase", "Erase this piece."),
            (_, Tool::Joints) => for_both("Select joint", "Select the nearest joint."),
            (_, Tool::Stretch) if self.stretch_from.is_some() => {
                for_both("End the stretch", "Select the stretch as far as this piece.")
            }
            (_, Tool::Stretch) => for_both("Start a stretch", "Start a stretch at this piece."),
            _ => for_both(
                "Select piece",
                "Select this piece to bend it, or to make it a lift or a brake.",
            ),
        }
    }

    fn tool_words(&self, document: &Document) -> Words {
        let action = if self.hover.is_some() { "Slide the park" } else { "Select" };
        match self.tool {
            Tool::Site(Craft::Boat) => for_both("Place it", "Choose the shore of a lake."),
            Tool::Site(_) => for_both("Place it", "Choose some open, dry ground."),
            Tool::Course(_) if self.course(document).is_some() => for_both(
                action,
                "Board it, or drag its gates. The white one starts and ends a lap.",
            ),
            Tool::Course(_) => for_both(action, "Press Place to put it in the park."),
            Tool::Land(LandTool::Arrange) => {
                for_both(action, "Choose a piece of scenery to move, turn, scale or delete.")
            }
            Tool::Land(LandTool::Place(_)) => (
                "Place it",
                "Select the ground to place it. Hold, and twist your wrist to turn it.",
                "Click the ground to place it. While you hold the button, the wheel turns it.",
            ),
            Tool::Land(LandTool::Path) => {
                for_both("Draw a path", "Drag over the ground to draw a path.")
            }
            Tool::Land(_) => (
                "Brush",
                "Hold the trigger on the ground.",
                "Hold the button on the ground. Middle-drag or WASD pans, and right-drag orbits.",
            ),
            Tool::Draw => (
                "Draw",
                "Hold the trigger and sweep your hand. Twist your wrist to bank.",
                "Drag from the arrow to draw track. While you do, the wheel raises it.",
            ),
            Tool::Move => for_both(action, "Choose a piece at an open end to pull it off."),
            Tool::Erase => for_both(action, "Choose a piece to erase it."),
            Tool::Joints => for_both(action, "Grab a joint to move, turn or bank it."),
            Tool::Stretch if self.stretch_from.is_some() => {
                for_both(action, "Now choose the stretch's last piece.")
            }
            Tool::Stretch if self.selection.is_some() => {
                for_both(action, "Move the stretch by its handles, or use its panel.")
            }
            Tool::Stretch => for_both(action, "Choose the first piece of a stretch."),
            Tool::Shape if self.selection.is_some() => (
                action,
                "Hold a bone and turn your wrist, or drag a ring.",
                "Drag a ring or a bone to bend the piece.",
            ),
            Tool::Shape if document.layout(self.coaster).track().piece_count() == 1 => for_both(
                action,
                "A quick start: Elements, Lift and drop, a few more, and then Auto-complete.",
            ),
            Tool::Shape if self.open_end(document).is_some() => (
                action,
                "Add a piece or an element, or pull track out of the arrow.",
                "Add a piece or an element, or pull track out of the arrow. Right-drag orbits; the wheel zooms.",
            ),
            Tool::Shape => (
                action,
                "Ride it, select a piece to bend it, or start a new park.",
                "Ride it, click a piece to bend it, or start a new park. Right-drag orbits; the wheel zooms.",
            ),
        }
    }

    pub fn is_refusing(&self) -> bool {
        self.refusal.is_some()
    }

    /// The selected piece's shape, live while it is bent, and its length correction.
    pub fn selected_shape(&self, document: &Document, settings: &Settings) -> Option<(Bend, f64)> {
        let Some(Selection::Piece(piece)) = self.selection else { return None };
        let grip = document.layout(self.coaster).track().grip(piece);
        let shape = match &self.gesture {
            Some(Gesture::Handling(handling)) if let Some(Request::Bend(shape)) = handling.met => {
                shape
            }
            _ => grip.shape(),
        };
        Some((shape, stretch(&grip, &shape, settings)))
    }

    /// The figures to show at the hand during a drag.
    pub fn readout(
        &self,
        document: &Document,
        settings: &Settings,
    ) -> Option<Vec<(&'static str, String)>> {
        let built = self.shown(document, self.coaster);
        let (layout, track) = (built.layout(), built.layout().track());
        let tip = |backward: bool| {
            self.preview.as_ref().map(|p| {
                if backward { p.pieces.start } else { p.pieces.end % track.joints().len() }
            })
        };
        let joint = match (self.gesture.as_ref()?, &self.selection) {
            (Gesture::Handling(_), Some(Selection::Piece(_))) => {
                let line = |quantity: Quantity| {
                    Some((
                        quantity.name(),
                        quantity
                            .describe(self.value(quantity, document, settings)?, settings.units),
                    ))
                };
                return Axis::ALL.into_iter().map(Quantity::Bend).map(line).collect();
            }
            (Gesture::Handling(_), Some(selection)) => selection.pivot(),
            (Gesture::Pulling(pulling), _) => tip(pulling.handle.end.backward)?,
            (Gesture::Sketching(sketching), _) => tip(sketching.from.end.backward)?,
            _ => return None,
        };
        let frame = layout.joint_frame(joint);
        let distance = layout
            .leg(joint)
            .map(|leg| leg.start)
            .or(layout.leg(track.before(joint)).map(|leg| leg.end));
        let speed =
            distance.and_then(|distance| built.report.passing(distance)).map(|sample| sample.speed);
        let (radius, units) = (frame.curvature.length_recip(), settings.units);
        Some(vec![
            ("Height", Quantity::Place(1).describe(frame.pose.position.y, units)),
            ("Slope", Quantity::Slope.describe(frame.pose.slope().to_degrees(), units)),
            ("Bank", Quantity::Bank.describe(frame.pose.bank().to_degrees(), units)),
            ("Radius", if radius < 1000.0 { units.length(radius) } else { "straight".into() }),
            ("Speed", speed.map_or("not reached".into(), |speed| units.speed(speed))),
        ])
    }
}

fn gesture_words(gesture: &Gesture) -> Words {
    match gesture {
        Gesture::Handling(_) => (
            "Release to keep",
            "Let go to keep it.",
            "Let go to keep it. The wheel works the green arrow, and Esc cancels.",
        ),
        Gesture::Pulling(pulling) if pulling.closing => {
            for_both("Release to join", "Let go to join the two ends.")
        }
        Gesture::Pulling(_) => (
            "Release to build",
            "Let go to build. Point at the other arrow to close the circuit.",
            "Let go to build. The wheel sets the height. Drag to the other arrow to close the circuit.",
        ),
        Gesture::Sketching(_) => (
            "Release to build",
            "Let go to build. Twist your wrist to bank.",
            "Let go to build. The wheel sets the height, and Esc cancels.",
        ),
        Gesture::Carrying(carrying) if carrying.snapped_at().is_some() => {
            ("Snap it on", "Select to snap it on.", "Click to snap it on. Esc puts it away.")
        }
        Gesture::Carrying(_) => (
            "Point at an arrow",
            "Bring the piece to an arrow, or point at one.",
            "Bring the piece to an arrow, or press Enter to add it at the open end. Esc puts it away.",
        ),
        Gesture::Landscaping(_) | Gesture::MovingGate(_) => {
            ("Release to keep", "Let go to keep it.", "Let go to keep it. Esc cancels.")
        }
        Gesture::Sliding { .. } => for_both("Slide the park", "Drag to slide the park."),
    }
}
