//! The head and two hands: the table, the panels in the room, and the pointer.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;

use super::hands::{HandState, Hold, RIGHT, menu_action, shortcut_action, walks};
use super::helm::Helm;
use super::radial::{Radial, Step};
use super::{Reading, Situation, Stride};
use crate::game::command::{Command, DriveCommand, RideCommand, ViewCommand};
use crate::game::input::{FrameInput, HeadsetInput};
use crate::game::interface::{CanvasInput, HandLabel, HandPanels, Panel, Room};
use crate::game::pointer::{Hand, Pointer};
use crate::game::view::{Stage, Table, Viewpoint};
use crate::game::walk::Person;
use crate::math::{Pose, Ray};
use crate::scene::Scene;

/// A full push of the stick is this many notches of a wheel each second.
const STICK_NOTCHES: f64 = 8.0;

pub struct Headset {
    pub table: Table,
    /// Where the head was last tracked, once it has been.
    pub head: Option<Pose>,
    /// Where in the room the seat's eye point is.
    pub seat: Pose,
    hands: [HandState; 2],
    /// The hand that last pressed select, which is the one that edits.
    pub active: usize,
    radial: Option<Radial>,
    helm: Helm,
    /// Set from a recentring until there is a head to recentre on.
    recentring: bool,
    /// Set from when the menu opens until the stick is let go, so that choosing moves nothing.
    stick_spent: bool,
    dialog: bool,
}

impl Default for Headset {
    fn default() -> Self {
        Self {
            table: Table::default(),
            head: None,
            seat: Pose::ORIGIN,
            hands: Default::default(),
            active: RIGHT,
            radial: None,
            helm: Helm::default(),
            recentring: true,
            stick_spent: false,
            dialog: false,
        }
    }
}

impl Headset {
    /// Takes the head's present place and heading as those of the seat.
    pub fn sit(&mut self, room: &mut Room) {
        self.seat = self.head.unwrap_or(Pose::ORIGIN).levelled();
        room.arrange(&self.seat, |panel| matches!(panel, Panel::Ride | Panel::Pace));
    }

    /// Each hand's pointer, in the room.
    pub fn rays(&self) -> [Option<Ray>; 2] {
        self.hands.each_ref().map(HandState::ray)
    }

    pub fn bring_panels(&self, room: &mut Room) {
        room.arrange(&self.head.unwrap_or(Pose::ORIGIN).levelled(), |_| true);
    }

    pub fn read(
        &mut self,
        devices: &HeadsetInput,
        input: &FrameInput,
        situation: Situation,
        room: &mut Room,
    ) -> Reading {
        self.track_head(devices, input.focused, situation, room);
        let Some(head) = self.head else { return Reading::default() };
        for (hand, controller) in self.hands.iter_mut().zip(devices.hands) {
            hand.update(controller.filter(|_| input.focused));
            hand.hit = hand.ray().and_then(|ray| room.hit(&ray));
        }
        self.place_labels(&head, room);

        let mut reading = Reading::default();
        if self.work_radial(&head, situation, room, &mut reading.commands) {
            return reading;
        }
        if !situation.editor.is_dragging() {
            self.active = (self.hands.iter().position(|hand| hand.select.pressed)).unwrap_or(
                if self.hands[1 - self.active].controller.is_none()
                    || self.hands[self.active].controller.is_some()
                {
                    self.active
                } else {
                    1 - self.active
                },
            );
        }
        self.carry_panels(&head, situation, room);
        self.press_buttons(situation, &mut reading.commands);
        self.move_table(input.seconds, situation, &mut reading.commands);

        let hand = &self.hands[self.active];
        let hit = hand.hit.filter(|_| !situation.editor.is_dragging());
        reading.canvas = CanvasInput {
            screen: None,
            cursor: None,
            pointer: hit.map(|hit| hit.point),
            down: hand.select.down,
        };
        let at_the_sky = hand.ray().is_some_and(|ray| ray.direction.y > 0.5)
            && hit.is_none()
            && situation.editor.is_idle();
        if hand.select.pressed && at_the_sky && situation.is_building() {
            reading.commands.push(Command::BringPanels);
        }
        let flapping = self.helm.is_flapping(&self.hands, input.seconds);
        if situation.is_walking() {
            reading.stride = self.stride(input.seconds, situation);
            reading.commands.extend(flapping.then_some(DriveCommand::Shoo.into()));
        } else if let Some(outing) = situation.outing.filter(|_| !situation.dialog) {
            reading.drive = self.helm.drive(outing.craft, &self.hands, &self.seat, flapping);
        }
        reading.pointer = self
            .pointer(input.seconds, hit.is_some() || hand.hold.is_some())
            .filter(|_| situation.is_building());
        reading
    }

    fn stride(&self, seconds: f64, situation: Situation) -> Stride {
        let active = &self.hands[self.active];
        let ray = active.ray().filter(|_| active.hit.is_none() && active.hold.is_none());
        let mut stride = Stride { ray, go: active.select.pressed, ..Stride::default() };
        for (index, hand) in self.hands.iter().enumerate() {
            if walks(index, situation) {
                stride.stick += hand.stick().as_dvec2();
            } else {
                stride.look.x -= hand.turn(seconds, situation) * FRAC_PI_4;
            }
        }
        stride
    }

    fn track_head(
        &mut self,
        devices: &HeadsetInput,
        focused: bool,
        situation: Situation,
        room: &mut Room,
    ) {
        self.recentring |= devices.recentred;
        self.table.seated = situation.comfort.seated;
        if std::mem::replace(&mut room.left_handed, situation.comfort.left_handed)
            != room.left_handed
        {
            self.active = usize::from(!room.left_handed);
        }
        let Some(head) = devices.head else { return };
        self.head = Some(head);
        room.head = head.position;
        if self.recentring {
            // Without focus the headset may still be lying on the desk.
            self.recentring = !focused;
            self.table.recentre(&head);
            self.bring_panels(room);
            self.sit(room);
        }
        self.table.set_head(&head);
        if !std::mem::replace(&mut self.dialog, situation.dialog) && situation.dialog {
            room.arrange(&head.levelled(), |panel| panel == Panel::Dialog);
        }
    }

    /// Labels hang just below each controller, clear of what it points at.
    fn place_labels(&self, head: &Pose, room: &mut Room) {
        for (hand, panel) in self.hands.iter().zip(Panel::LABELS) {
            if let Some(controller) = hand.controller {
                let nose = controller.aim.position;
                let sight = Pose::new(nose, nose - head.position, head.up + DVec3::Y);
                let drop = 0.04 + 0.07 * nose.distance(head.position);
                room.float(panel, sight.advanced(-0.11).position - sight.up * drop, head);
            }
        }
    }

    /// Says whether the menu has the hands' attention.
    fn work_radial(
        &mut self,
        head: &Pose,
        situation: Situation,
        room: &mut Room,
        commands: &mut Vec<Command>,
    ) -> bool {
        if let Some(radial) = &mut self.radial {
            if let Step::Closed(command) = radial.update(&mut self.hands, room) {
                commands.extend(command);
                self.radial = None;
            }
        } else {
            let opener = self
                .hands
                .iter()
                .position(|hand| hand.menu.pressed)
                .filter(|_| menu_action(situation).is_none());
            let Some((hand, controller)) =
                opener.and_then(|hand| Some((hand, self.hands[hand].controller?)))
            else {
                return false;
            };
            self.radial = Some(Radial::open(hand, &controller.aim));
        }
        if let Some(radial) = &self.radial {
            radial.place(&self.hands, head, room);
        }
        self.stick_spent = true;
        self.table.grip([None; 2]);
        true
    }

    /// One hand moves a panel, and two on the same panel resize it.
    fn carry_panels(&mut self, head: &Pose, situation: Situation, room: &mut Room) {
        let moves = self.hands.each_mut().map(|hand| {
            let ray = hand.ray().filter(|_| hand.grab.down || hand.select.down);
            let before = hand.hold.take().filter(|_| ray.is_some());
            let taken = hand.hit.filter(|hit| {
                hand.grab.pressed
                    || hand.select.pressed && hit.on_bar && !situation.editor.is_dragging()
            });
            let (panel, distance) = before
                .map(|hold| (hold.panel, hold.distance))
                .or(taken.map(|hit| (hit.panel, hit.distance)))?;
            let point = ray?.at(distance);
            hand.hold = Some(Hold { panel, distance, point });
            Some((panel, before?.point, point))
        });
        match moves {
            [Some((panel, a0, a1)), Some((other, b0, b1))] if panel == other => {
                let growth = a1.distance(b1).max(0.05) / a0.distance(b0).max(0.05);
                room.carry(panel, a0.midpoint(b0), a1.midpoint(b1), growth, head);
            }
            _ => moves
                .into_iter()
                .flatten()
                .for_each(|(panel, from, to)| room.carry(panel, from, to, 1.0, head)),
        }
    }

    fn press_buttons(&self, situation: Situation, commands: &mut Vec<Command>) {
        for (index, hand) in self.hands.iter().enumerate() {
            let actions = [
                (hand.menu, menu_action(situation)),
                (hand.shortcut, shortcut_action(index, situation)),
            ];
            commands.extend(
                actions
                    .into_iter()
                    .filter(|(button, _)| button.pressed)
                    .filter_map(|(_, action)| Some(action?.1)),
            );
            if situation.ride.is_some()
                && !situation.dialog
                && hand.select.pressed
                && hand.hit.is_none()
            {
                commands.push(RideCommand::Go.into());
            }
        }
    }

    fn move_table(&mut self, seconds: f64, situation: Situation, commands: &mut Vec<Command>) {
        let gripping = |hand: &HandState| {
            let holds_table = hand.grab.down
                && hand.hold.is_none()
                && (situation.is_building() || situation.walk == Some(Person::Third));
            hand.controller.filter(|_| holds_table).map(|controller| controller.aim.position)
        };
        self.table.grip(self.hands.each_ref().map(gripping));

        self.stick_spent &= self.hands.iter().any(|hand| hand.stick().length() > 0.0);
        if self.stick_spent || !situation.is_building() || situation.editor.is_dragging() {
            return;
        }
        for hand in &self.hands {
            match hand.turn(seconds, situation) {
                0.0 => {}
                steps if situation.comfort.smooth_turning => {
                    self.table.nudge(ViewCommand::Turn(steps))
                }
                steps => commands.push(ViewCommand::Turn(steps).into()),
            }
            if hand.push() != 0.0 {
                self.table.nudge(ViewCommand::Zoom(hand.push() * seconds * 2.0));
            }
        }
    }

    fn pointer(&self, seconds: f64, on_panel: bool) -> Option<Pointer> {
        let (hand, stage) = (&self.hands[self.active], self.table.stage());
        let pose = stage.pose_in_park(&hand.controller?.aim);
        let push = hand.push() * seconds * STICK_NOTCHES;
        Some(Pointer {
            ray: Ray::along(&pose),
            hand: Some(Hand { pose, scale: stage.scale }),
            select: hand.select,
            push,
            seconds,
            on_panel,
        })
    }

    /// `select` is the editor's word for the trigger, and `readout` replaces the editing
    /// hand's label while it has figures to show.
    pub fn hand_panels(
        &self,
        situation: Situation,
        select: &str,
        readout: Option<HandLabel>,
    ) -> HandPanels {
        let mut labels = [0, 1].map(|hand| {
            self.hands[hand].label(
                hand,
                situation,
                if hand == self.active { select } else { "Use this hand" },
            )
        });
        // A piece in the hand should not be hidden by what the other buttons do.
        if situation.editor.is_holding() {
            labels[1 - self.active] = None;
        }
        if readout.is_some() {
            labels[self.active] = readout;
        }
        let radial = self.radial.as_ref().map(|radial| radial.choice);
        HandPanels { labels: if radial.is_some() { Default::default() } else { labels }, radial }
    }

    pub fn add_hands(&self, scene: &mut Scene, stage: Stage, pointed_at: Option<DVec3>) {
        for (index, hand) in self.hands.iter().enumerate() {
            let active = index == self.active;
            let point = pointed_at.filter(|_| active).map(|point| stage.to_room(point));
            hand.add_to(
                scene,
                stage,
                active,
                point.zip(hand.ray()).map(|(point, ray)| ray.distance_to(point)),
            );
        }
    }
}
