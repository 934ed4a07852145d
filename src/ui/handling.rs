//! How hands point at the panels, carry them, and work the radial menu.

use glam::{DVec3, Vec2};

use super::command::{Command, UiCommand};
use super::game_view::GameView;
use super::palette::Palette;
use super::panel::Panel;
use super::radial::{MenuOutcome, RadialMenu};
use super::room::{PanelHit, Room};
use crate::input::{Action, Actions, Hand, Hands, LEFT, PanelPart, RIGHT};
use crate::math::{Beam, Pose, Ray};

/// A label floats above the hand and outside it, clear of what it points at. These are metres
/// toward the head, and then up and outward for each metre from the head.
const LABEL_SETBACK: f64 = 0.04;
const LABEL_RISE: f64 = 0.15;
const LABEL_OUTSET: f64 = 0.17;
/// Two hands on a panel count as at least this far apart, in metres.
const LEAST_SPAN: f64 = 0.05;
/// The sine of the pitch above which a pointer is on the sky.
const SKYWARD: f64 = 0.5;

/// Track within these metres of room is only where the hand happens to be, and is not pointed at.
const HAND_REACH: f64 = 0.08;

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
    pub palette: Palette,
    hits: [Option<PanelHit>; 2],
    /// Whether each hand's ray met track before the panel that it is on, a frame ago.
    is_on_nearer_track: [bool; 2],
    holds: [Option<Hold>; 2],
    had_dialog: bool,
}

/// Whether a ray passes through track or an arrow on its way to a panel. The park hides the panel there.
fn meets_track_first(ray: Ray, hit: &PanelHit, game: &GameView) -> bool {
    if !game.is_building() || hit.panel == Panel::Palette {
        return false;
    }
    let stage = game.player.rig.viewpoint().stage();
    let ray = stage.ray_in_park(ray);
    let arrows = game.editor.arrows(&game.view);
    let met = arrows
        .filter(|arrow| Beam { ray, radius: arrow.size, spread: 0.0 }.miss(arrow.middle) < 1.0);
    let of_arrows = met.map(|arrow| ray.nearest_along(arrow.middle));
    let mut depths = game.view.park.depths_of_track(ray, 0.0).chain(of_arrows);
    depths.any(|depth| (HAND_REACH..hit.distance).contains(&(depth / stage.scale)))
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

        self.palette.follow(hands, &head, game, &mut self.room);
        for (side, hand) in hands.hands.iter().enumerate() {
            self.place_label(side, hand, &head);
        }
        // The table has yet to follow a recentring.
        if !actions.recentre {
            self.keep_panels_above_the_table(&head, game);
        }
        let fingertip = self.palette.side.and_then(|side| hands.hands[1 - side].fingertip());
        self.palette.feel(fingertip.and_then(|tip| self.room.under_fingertip(tip)));

        let is_dragging = game.editor.grasp().is_drag();
        for (side, hand) in hands.hands.iter().enumerate() {
            let ray = hand.ray().filter(|_| !is_dragging);
            let hit = ray.and_then(|ray| self.hit(side, &ray));
            self.is_on_nearer_track[side] = !has_dialog
                && ray.zip(hit).is_some_and(|(ray, hit)| meets_track_first(ray, &hit, game));
            self.hits[side] = hit.filter(|_| !self.is_on_nearer_track[side]);
            self.holds[side] = self.hold(side, hand);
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
        // A stroke may begin skyward, but a player with one hand has no other way to the panels.
        let has_one_hand = hands.hands.iter().any(|hand| hand.controller.is_none());
        let may_ask = game.editor.points_with_ray() || has_one_hand;
        let is_free = game.is_building() && !has_dialog && game.editor.is_idle() && may_ask;
        (is_free && self.is_pressing_on_sky(hands)).then(|| UiCommand::BringPanels.into())
    }

    /// Where on the canvas the editing hand points.
    pub fn pointer(&self, hands: &Hands) -> Option<Vec2> {
        let touching = self.palette.side.filter(|_| self.palette.is_touched).map(|side| 1 - side);
        self.hits[touching.unwrap_or(hands.active)]
            .filter(|_| self.radial.is_none())
            .map(|hit| hit.point)
    }

    /// A hand that is just over the palette is on it, whichever way it points.
    fn hit(&self, side: usize, ray: &Ray) -> Option<PanelHit> {
        let counts_palette = self.palette.side == Some(1 - side);
        let touched = self.palette.under_fingertip.filter(|_| counts_palette);
        touched.or_else(|| self.room.hit(ray, counts_palette))
    }

    fn keep_panels_above_the_table(&mut self, head: &Pose, game: &GameView) {
        if !game.is_building() || self.holds.iter().any(Option::is_some) {
            return;
        }
        let stage = game.player.rig.viewpoint().stage();
        let ground_under = |point: DVec3| {
            point.y - game.view.park.ground().headroom(stage.to_park(point)) / stage.scale
        };
        self.room.keep_above(&Panel::BUILDING, head.position, ground_under);
        for panel in Panel::all().filter(|panel| !Panel::BUILDING.contains(panel)) {
            self.room.keep_above(&[panel], head.position, ground_under);
        }
    }

    pub fn part_under(&self, side: usize, ray: &Ray) -> Option<PanelPart> {
        if self.holds[side].is_some() {
            return Some(PanelPart::Bar);
        }
        let hit = self.hit(side, ray).filter(|_| !self.is_on_nearer_track[side])?;
        Some(if hit.is_on_bar { PanelPart::Bar } else { PanelPart::Face })
    }

    /// How far each hand's pointer goes before it meets a panel.
    pub fn reaches(&self, hands: &Hands) -> [Option<f64>; 2] {
        [LEFT, RIGHT].map(|side| {
            let on_menu = self.radial.as_ref().and_then(|menu| menu.reach(hands, side, &self.room));
            let held = self.holds[side].map(|hold| hold.distance);
            on_menu.or(held).or(self.hits[side].map(|hit| hit.distance.max(0.0)))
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
        let outward = if side == LEFT { -sight.right() } else { sight.right() };
        let offset =
            (sight.up * LABEL_RISE + outward * LABEL_OUTSET) * nose.distance(head.position);
        let middle = sight.advanced(-LABEL_SETBACK).position + offset;
        self.room.float(Panel::LABELS[side], middle, head);
    }

    fn hold(&self, side: usize, hand: &Hand) -> Option<Hold> {
        let ray = hand.ray().filter(|_| hand.holds(Action::MovePanel))?;
        if let Some(hold) = self.holds[side] {
            return Some(Hold { point: ray.at(hold.distance), previous: hold.point, ..hold });
        }
        let PanelHit { panel, distance, .. } =
            self.hits[side].filter(|hit| hit.panel.is_free_standing())?;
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
