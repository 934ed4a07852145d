//! Makes a controller of a bare hand, and tells which of the two the player is using.

use glam::{DVec3, Vec2, dvec3};

use super::devices::{ButtonNames, Controller};
use super::skeleton::{INDEX, LEFT, RIGHT, Skeleton, THUMB};
use crate::math::Pose;

/// A pinch begins with the tips of thumb and index within the first of these metres, and ends
/// beyond the second.
const PINCH_BEGINS: f64 = 0.026;
const PINCH_ENDS: f64 = 0.045;
/// Likewise for a fist, and the metres from the middle of the palm to its farthest fingertip.
const FIST_BEGINS: f64 = 0.052;
const FIST_ENDS: f64 = 0.066;
/// From the eyes to the right shoulder, which a bare hand points away from.
const SHOULDER: DVec3 = dvec3(0.15, -0.16, 0.08);

/// All that a runtime says of one hand.
#[derive(Clone, Copy, Default)]
pub struct HandReport {
    pub controller: Option<Controller>,
    /// Whether that is no more than the runtime's reading of the bare hand.
    pub is_emulated: bool,
    pub skeleton: Option<Skeleton>,
}

#[derive(Default)]
pub struct BareHands {
    gestures: [Gestures; 2],
    had_skeleton: bool,
    /// A runtime may make joints up from a controller, so one that has been used counts as held
    /// until it goes off, or until hands come into sight afresh.
    holds_controllers: bool,
}

#[derive(Default)]
struct Gestures {
    is_pinching: bool,
    is_fist: bool,
    /// Whether it was last given as selecting, by our measure or by the runtime's.
    is_holding: bool,
}

impl BareHands {
    /// Left, then right.
    pub fn read(
        &mut self,
        reports: [HandReport; 2],
        head: Option<Pose>,
    ) -> [Option<Controller>; 2] {
        let real = reports.map(|report| report.controller.filter(|_| !report.is_emulated));
        let has_skeleton = reports.iter().any(|report| report.skeleton.is_some());
        if real.iter().all(Option::is_none) || has_skeleton && !self.had_skeleton {
            self.holds_controllers = false;
        }
        self.had_skeleton = has_skeleton;
        self.holds_controllers |= real.iter().flatten().any(is_in_use);

        [LEFT, RIGHT].map(|side| {
            let report = reports[side];
            let is_held = self.holds_controllers && real[side].is_some();
            match report.skeleton.zip(head) {
                Some((skeleton, head)) if !is_held => {
                    Some(self.bare(side, skeleton, report, &head))
                }
                // A hand that is lost in mid-gesture must not turn into the controller on the desk.
                _ if self.gestures[side].is_holding
                    && !report.controller.as_ref().is_some_and(is_in_use) =>
                {
                    None
                }
                _ => {
                    self.gestures[side] = Gestures::default();
                    report.controller
                }
            }
        })
    }

    fn bare(
        &mut self,
        side: usize,
        skeleton: Skeleton,
        report: HandReport,
        head: &Pose,
    ) -> Controller {
        let gestures = &mut self.gestures[side];
        gestures.follow(&skeleton);
        // The runtime's own pinch and grasp are better than ours, where it has both.
        let recognised =
            report.controller.filter(|controller| report.is_emulated && controller.grab.is_some());
        let is_fist = recognised.and_then(|hand| hand.grab).unwrap_or(gestures.is_fist);
        let is_pinching = recognised.map_or(gestures.is_pinching, |hand| hand.select);

        gestures.is_holding = is_pinching && !is_fist;

        let origin = skeleton.pinch_point(side);
        let shoulder = head.levelled().point(if side == LEFT {
            SHOULDER.with_x(-SHOULDER.x)
        } else {
            SHOULDER
        });
        let direction =
            report.controller.map_or(origin - shoulder, |controller| controller.aim.forward);
        Controller {
            aim: Pose::new(origin, direction, DVec3::Y),
            select: is_pinching && !is_fist,
            grab: Some(is_fist),
            menu: None,
            shortcut: None,
            stick: None,
            names: ButtonNames::default(),
            skeleton: Some(skeleton),
        }
    }
}

fn is_in_use(controller: &Controller) -> bool {
    controller.select
        || [controller.grab, controller.menu, controller.shortcut].contains(&Some(true))
        || controller.stick.is_some_and(|stick| stick.distance(Vec2::ZERO) > 0.5)
}

impl Gestures {
    fn follow(&mut self, hand: &Skeleton) {
        let reach = |finger: usize| hand.tip(finger).distance(hand.palm.position);
        let openness = (INDEX..hand.digits.len()).map(reach).fold(0.0, f64::max);
        self.is_fist = openness < if self.is_fist { FIST_ENDS } else { FIST_BEGINS };

        // Thumb and index also meet on the way to a fist, and on the way out of one.
        let gap = hand.tip(THUMB).distance(hand.tip(INDEX));
        self.is_pinching = if self.is_pinching {
            gap < PINCH_ENDS
        } else {
            gap < PINCH_BEGINS && openness > FIST_ENDS
        };
        self.is_pinching &= !self.is_fist;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::HandShape;

    const HEAD: Option<Pose> = Some(Pose { position: dvec3(0.0, 1.6, 0.0), ..Pose::ORIGIN });
    const AIM: Pose = Pose { position: dvec3(0.2, 1.3, -0.4), ..Pose::ORIGIN };

    fn seen(shape: HandShape) -> HandReport {
        HandReport { skeleton: Some(Skeleton::behind(&AIM, RIGHT, shape)), ..HandReport::default() }
    }

    fn right(hands: &mut BareHands, report: HandReport) -> Controller {
        hands.read([HandReport::default(), report], HEAD)[RIGHT].unwrap()
    }

    #[test]
    fn a_pinch_selects_and_a_fist_only_grabs() {
        let mut hands = BareHands::default();
        let shapes = [HandShape::Pointing, HandShape::Pinching, HandShape::Fist];
        let buttons =
            shapes.map(|shape| right(&mut hands, seen(shape))).map(|hand| (hand.select, hand.grab));
        assert_eq!(buttons, [(false, Some(false)), (true, Some(false)), (false, Some(true))]);
    }

    #[test]
    fn a_pinch_that_slackens_a_little_holds() {
        let mut slack = seen(HandShape::Pinching);
        slack.skeleton.as_mut().unwrap().digits[THUMB][3] += DVec3::X * 0.035;
        let mut hands = BareHands::default();
        assert!(!right(&mut hands, slack).select);
        right(&mut hands, seen(HandShape::Pinching));
        assert!(right(&mut hands, slack).select);
    }

    #[test]
    fn pinching_does_not_move_the_pointer() {
        let mut hands = BareHands::default();
        let open = right(&mut hands, seen(HandShape::Pointing)).aim;
        assert_eq!(right(&mut hands, seen(HandShape::Pinching)).aim, open);
    }

    #[test]
    fn joints_that_are_made_up_from_a_controller_in_use_are_ignored_until_it_is_put_down() {
        let pulled = Controller { select: true, ..Controller::at_rest(AIM) };
        let holding =
            |controller| HandReport { controller: Some(controller), ..seen(HandShape::Fist) };
        let mut hands = BareHands::default();
        right(&mut hands, holding(pulled));
        assert_eq!(right(&mut hands, holding(Controller::at_rest(AIM))).grab, Some(false));
        assert_eq!(right(&mut hands, seen(HandShape::Fist)).grab, Some(true));
    }

    #[test]
    fn a_hand_that_is_lost_in_mid_pinch_does_not_become_the_controller_on_the_desk() {
        let on_the_desk =
            HandReport { controller: Some(Controller::at_rest(AIM)), ..HandReport::default() };
        let mut hands = BareHands::default();
        right(
            &mut hands,
            HandReport { skeleton: seen(HandShape::Pinching).skeleton, ..on_the_desk },
        );
        assert!(hands.read([HandReport::default(), on_the_desk], HEAD)[RIGHT].is_none());
    }

    #[test]
    fn the_runtimes_own_pinch_comes_before_the_measured_one() {
        let pinched = Controller { select: true, ..Controller::at_rest(AIM) };
        let report = HandReport {
            controller: Some(pinched),
            is_emulated: true,
            ..seen(HandShape::Pointing)
        };
        assert!(right(&mut BareHands::default(), report).select);
    }
}
