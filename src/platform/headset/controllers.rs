//! Reads the controllers or the bare hands, and makes controllers vibrate.

use anyhow::{Context, Result};
use glam::Vec2;
use openxr as xr;

use super::actions::XrActions;
use super::hand_tracker::HandTracker;
use super::profiles::{
    HAND_INTERACTION, HandSide, Hysteresis, InteractionProfile, OCULUS_TOUCH, PROFILES,
};
use super::runtime::XrRuntime;
use super::tracking::Tracking;
use crate::input::{BareHands, Controller, HandReport};
use crate::math::Pose;

const NANOSECONDS_PER_MILLISECOND: i64 = 1_000_000;
const TICK_AMPLITUDE: f32 = 0.5;
const TICK_MILLISECONDS: i64 = 15;
/// A rumble that is no stronger than this cannot be felt.
const MIN_RUMBLE_AMPLITUDE: f32 = 0.02;
/// Until a little after the next frame, which renews it.
const RUMBLE_MILLISECONDS: i64 = 30;

/// Both of the player's controllers.
pub struct Controllers {
    session: xr::Session<xr::Vulkan>,
    actions: XrActions,
    /// Left, then right, as the game numbers them.
    hands: [TrackedHand; 2],
    bare_hands: BareHands,
}

impl Controllers {
    /// Attaches the game's actions to the session, which can be done only once.
    pub fn new(runtime: &XrRuntime, session: &xr::Session<xr::Vulkan>) -> Result<Self> {
        let instance = session.instance();
        let left_path = instance.string_to_path(HandSide::Left.user_path())?;
        let right_path = instance.string_to_path(HandSide::Right.user_path())?;
        let actions = XrActions::new(instance, &[left_path, right_path])?;
        session.attach_action_sets(&[&actions.set]).context("cannot read the controllers")?;
        let tracker = |hand| HandTracker::new(runtime, session, hand);
        let hands = [
            TrackedHand::new(
                HandSide::Left,
                left_path,
                session,
                &actions,
                tracker(xr::Hand::LEFT),
            )?,
            TrackedHand::new(
                HandSide::Right,
                right_path,
                session,
                &actions,
                tracker(xr::Hand::RIGHT),
            )?,
        ];
        Ok(Self { session: session.clone(), actions, hands, bare_hands: BareHands::default() })
    }

    /// Learns which kind of controller is in each hand.
    pub fn refresh_profiles(&mut self) -> Result<()> {
        for hand in &mut self.hands {
            let current = self.session.current_interaction_profile(hand.path)?;
            if current == xr::Path::NULL {
                continue;
            }
            let path = self.session.instance().path_to_string(current)?;
            if let Some(profile) =
                PROFILES.iter().chain([&HAND_INTERACTION]).find(|known| known.path == path)
            {
                hand.profile = profile;
            }
        }
        Ok(())
    }

    /// Left, then right. One that is off or not tracked is `None`.
    pub fn read(
        &mut self,
        tracking: &Tracking,
        head: Option<Pose>,
        time: xr::Time,
    ) -> Result<[Option<Controller>; 2]> {
        self.session.sync_actions(&[xr::ActiveActionSet::new(&self.actions.set)])?;
        let [left, right] = &mut self.hands;
        let reports = [
            left.report(&self.session, &self.actions, tracking, time)?,
            right.report(&self.session, &self.actions, tracking, time)?,
        ];
        Ok(self.bare_hands.read(reports, head))
    }

    /// Shakes both hands for one frame.
    pub fn rumble(&self, amplitude: f32) {
        if amplitude > MIN_RUMBLE_AMPLITUDE {
            for hand in &self.hands {
                // A pulse that fails is not worth ending the game for.
                let _ = self.vibrate(hand, amplitude, RUMBLE_MILLISECONDS);
            }
        }
    }

    /// Gives one hand a short pulse.
    pub fn tick(&self, hand_index: usize) {
        let hand = &self.hands[hand_index];
        if self.vibrate(hand, TICK_AMPLITUDE, TICK_MILLISECONDS).is_ok() {
            tracing::debug!("haptic tick in {}", hand.side.user_path());
        }
    }

    fn vibrate(&self, hand: &TrackedHand, amplitude: f32, milliseconds: i64) -> xr::Result<()> {
        let duration = xr::Duration::from_nanos(milliseconds * NANOSECONDS_PER_MILLISECOND);
        let pulse = xr::HapticVibration::new().amplitude(amplitude).duration(duration);
        self.actions.haptic.apply_feedback(&self.session, hand.path, &pulse)
    }
}

/// What is kept of one hand's controller between frames.
struct TrackedHand {
    side: HandSide,
    path: xr::Path,
    aim_space: xr::Space,
    tracker: Option<HandTracker>,
    profile: &'static InteractionProfile,
    select: SchmittTrigger,
    grab: SchmittTrigger,
}

impl TrackedHand {
    fn new(
        side: HandSide,
        path: xr::Path,
        session: &xr::Session<xr::Vulkan>,
        actions: &XrActions,
        tracker: Option<HandTracker>,
    ) -> Result<Self> {
        Ok(Self {
            tracker,
            side,
            path,
            aim_space: actions.aim.create_space(session, path, xr::Posef::IDENTITY)?,
            profile: &OCULUS_TOUCH,
            select: SchmittTrigger::default(),
            grab: SchmittTrigger::default(),
        })
    }

    fn report(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        actions: &XrActions,
        tracking: &Tracking,
        time: xr::Time,
    ) -> Result<HandReport> {
        let skeleton = match &self.tracker {
            Some(tracker) => tracker.locate(tracking, time)?,
            None => None,
        };
        let controller = self.read(session, actions, tracking, time)?;
        Ok(HandReport { controller, is_emulated: self.profile.may_be_emulated(), skeleton })
    }

    fn read(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        actions: &XrActions,
        tracking: &Tracking,
        time: xr::Time,
    ) -> Result<Option<Controller>> {
        let select_value = self.value_of(&actions.select, session)?;
        let select = self.select.update(select_value, self.profile.select_thresholds());
        let grab_value = self.value_of(&actions.grab, session)?;
        let grab = self.grab.update(grab_value, self.profile.grab_thresholds());
        let Some(aim) = tracking.locate(&self.aim_space, time)? else { return Ok(None) };
        let Some(select) = select else { return Ok(None) };

        let is_thumb_resting = self.value_of(&actions.pad_click, session)? == Some(false);
        let stick = match self.value_of(&actions.stick, session)? {
            Some(_) if is_thumb_resting => Some(Vec2::ZERO),
            Some(xr::Vector2f { x, y }) => Some(Vec2::new(x, y)),
            None => None,
        };
        let menu = self.value_of(&actions.menu, session)?;
        let shortcut = self.value_of(&actions.shortcut, session)?;
        let names = self.profile.button_names(self.side);
        Ok(Some(Controller { aim, select, grab, menu, shortcut, stick, names, skeleton: None }))
    }

    /// `None` if the action is unbound, or its controller is off, or the game lacks focus.
    fn value_of<T: xr::ActionInput>(
        &self,
        action: &xr::Action<T>,
        session: &xr::Session<xr::Vulkan>,
    ) -> Result<Option<T>> {
        let state = action.state(session, self.path)?;
        Ok(state.is_active.then_some(state.current_state))
    }
}

/// Makes a button of an analogue input.
#[derive(Default)]
struct SchmittTrigger {
    is_down: bool,
}

impl SchmittTrigger {
    /// Whether the button is down now. With no value it comes up, and gives `None`.
    fn update(&mut self, value: Option<f32>, thresholds: Hysteresis) -> Option<bool> {
        let Some(value) = value else {
            self.is_down = false;
            return None;
        };
        self.is_down = thresholds.is_down(value, self.is_down);
        Some(self.is_down)
    }
}
