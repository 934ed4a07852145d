//! How hands point at the panels, carry them, and work the radial menu.

use glam::{DVec3, Vec2};

use super::command::{Command, UiCommand};
use super::game_view::GameView;
use super::panel::Panel;
use super::radial::{MenuOutcome, RadialMenu};
use super::room::{PanelHit, Room};
use crate::input::{Action, Actions, Hand, Hands, LEFT, PanelPart, RIGHT};
use crate::math::{Pose, Ray};

/// A label hangs behind the controller's nose and below it, clear of what it points at. These are
/// metres, and the last is for each metre from the head.
const LABEL_SETBACK: f64 = 0.11;
const LABEL_DROP: f64 = 0.04;
const LABEL_DROP_A_METRE: f64 = 0.07;
/// Two hands on a panel count as at least this far apart, in metres.
const LEAST_SPAN: f64 = 0.05;
/// The sine of the pitch above which a pointer is on the sky.
const SKYWARD: f64 = 0.5;

/// A panel on the end of a hand's pointer.
#[derive(Clone, Copy)]
struct Hold {
    panel: Panel,
    distance: f64,
    /// Where that end is, and where it was a frame ago.
    point: DVec3,
    previous: DVec3,
}

#[derive(Default)]
pub struct Handling {
    pub room: Room,
    pub radial: Option<RadialMenu>,
    hits: [Option<PanelHit>; 2],
    holds: [Option<Hold>; 2],
    had_dialog: bool,
}

impl Handling {
    /// Gives what the hands have asked for, other than by a button on a panel.
    pub fn follow(
        &mut self,
        hands: &Hands,
        actions: &Actions,
        game: &GameView,
        has_dialog: bool,
    ) -> Option<Command> {
        let head = hands.head?;
        let comfort = game.view.settings.comfort;
        let has_changed_hands = self.room.left_handed != comfort.left_handed;
        self.room.left_handed = comfort.left_handed;
        if actions.recentre || has_changed_hands {
            self.room.arrange(&head, Panel::all());
        } else if has_dialog && !self.had_dialog {
            self.room.arrange(&head, [Panel::Dialog]);
        }
        self.had_dialog = has_dialog;

        let is_dragging = game.editor.grasp().is_drag();
        for (side, hand) in hands.hands.iter().enumerate() {
            self.hits[side] =
                hand.ray().filter(|_| !is_dragging).and_then(|ray| self.room.hit(&ray));
            self.holds[side] = self.hold(side, hand);
            self.place_label(side, hand, &head);
        }
        self.carry_panels(&head);

        if self.radial.is_some() {
            return self.work_menu(hands, &head);
        }
        if actions.triggered.contains(&Action::OpenMenu) {
            self.radial = RadialMenu::open(hands);
            self.radial.as_ref()?.place(hands, &head, &mut self.room);
            return None;
        }
        let is_free = game.is_building() && !has_dialog && game.editor.is_idle();
        (is_free && self.is_pressing_on_sky(hands)).then(|| UiCommand::BringPanels.into())
    }

    /// Where on the canvas the editing hand points.
    pub fn pointer(&self, hands: &Hands) -> Option<Vec2> {
        self.hits[hands.active].filter(|_| self.radial.is_none()).map(|hit| hit.point)
    }

    pub fn part_under(&self, side: usize, ray: &Ray) -> Option<PanelPart> {
        if self.holds[side].is_some() {
            return Some(PanelPart::Bar);
        }
        let hit = self.room.hit(ray)?;
        Some(if hit.is_on_bar { PanelPart::Bar } else { PanelPart::Face })
    }

    /// How far each hand's pointer goes before it meets a panel.
    pub fn reaches(&self, hands: &Hands) -> [Option<f64>; 2] {
        [LEFT, RIGHT].map(|side| {
            let on_menu = self.radial.as_ref().and_then(|menu| menu.reach(hands, side, &self.room));
            let held = self.holds[side].map(|hold| hold.distance);
            on_menu.or(held).or(self.hits[side].map(|hit| hit.distance))
        })
    }

    fn is_pressing_on_sky(&self, hands: &Hands) -> bool {
        let hand = hands.active_hand();
        let is_skyward = hand.ray().is_some_and(|ray| ray.direction.y > SKYWARD);
        hand.trigger.pressed && is_skyward && self.hits[hands.active].is_none()
    }

    fn work_menu(&mut self, hands: &Hands, head: &Pose) -> Option<Command> {
        let menu = self.radial.as_mut()?;
        match menu.follow(hands, &self.room) {
            MenuOutcome::StillOpen => {
                menu.place(hands, head, &mut self.room);
                None
            }
            MenuOutcome::Closed(command) => {
                self.radial = None;
                command
            }
        }
    }

    fn place_label(&mut self, side: usize, hand: &Hand, head: &Pose) {
        let Some(nose) = hand.position() else { return };
        let sight = Pose::new(nose, nose - head.position, head.up + DVec3::Y);
        let drop = LABEL_DROP + LABEL_DROP_A_METRE * nose.distance(head.position);
        let middle = sight.advanced(-LABEL_SETBACK).position - sight.up * drop;
        self.room.float(Panel::LABELS[side], middle, head);
    }

    fn hold(&self, side: usize, hand: &Hand) -> Option<Hold> {
        let ray = hand.ray().filter(|_| hand.holds(Action::MovePanel))?;
        if let Some(hold) = self.holds[side] {
            return Some(Hold { point: ray.at(hold.distance), previous: hold.point, ..hold });
        }
        let PanelHit { panel, distance, .. } = self.hits[side]?;
        let point = ray.at(distance);
        Some(Hold { panel, distance, point, previous: point })
    }

    /// One hand moves a panel, and two on the same panel resize it.
    fn carry_panels(&mut self, head: &Pose) {
        if let [Some(left), Some(right)] = self.holds
            && left.panel == right.panel
        {
            let span = left.point.distance(right.point).max(LEAST_SPAN);
            let previous_span = left.previous.distance(right.previous).max(LEAST_SPAN);
            let from = left.previous.midpoint(right.previous);
            let to = left.point.midpoint(right.point);
            return self.room.carry(left.panel, from, to, span / previous_span, head);
        }
        for hold in self.holds.into_iter().flatten() {
            self.room.carry(hold.panel, hold.previous, hold.point, 1.0, head);
        }
    }
}
