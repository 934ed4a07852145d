//! The controllers, through OpenXR's actions.

use anyhow::{Context, Result};
use glam::Vec2;
use openxr as xr;

use super::profiles::{PROFILES, Profile};
use super::tracking::Tracking;
use crate::game::input::Controller;

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

pub struct Actions {
    session: xr::Session<xr::Vulkan>,
    set: xr::ActionSet,
    hands: [xr::Path; 2],
    aim: xr::Action<xr::Posef>,
    select: xr::Action<f32>,
    grab: xr::Action<f32>,
    stick: xr::Action<xr::Vector2f>,
    pad_click: xr::Action<bool>,
    menu: xr::Action<bool>,
    shortcut: xr::Action<bool>,
    haptic: xr::Action<xr::Haptic>,
    spaces: Vec<xr::Space>,
    profiles: [&'static Profile; 2],
    /// Whether each hand's select and grab are down.
    held: [[bool; 2]; 2],
}

impl Actions {
    pub fn new(session: &xr::Session<xr::Vulkan>) -> Result<Self> {
        let instance = session.instance();
        let hands = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        let set = instance.create_action_set("play", "Play", 0)?;
        let mut actions = Self {
            session: session.clone(),
            hands,
            aim: set.create_action("aim", "Point", &hands)?,
            select: set.create_action("select", "Select", &hands)?,
            grab: set.create_action("grab", "Grab the park or a panel", &hands)?,
            stick: set.create_action("stick", "Spin and resize", &hands)?,
            pad_click: set.create_action("pad_click", "Press the trackpad", &hands)?,
            menu: set.create_action("menu", "Tools, or cancel", &hands)?,
            shortcut: set.create_action("shortcut", "Shortcut", &hands)?,
            haptic: set.create_action("haptic", "Tick", &hands)?,
            set,
            spaces: Vec::new(),
            profiles: [&PROFILES[0]; 2],
            held: Default::default(),
        };
        for profile in &PROFILES {
            // One refused profile must not cost the player the others.
            if let Err(error) = actions.suggest(profile) {
                tracing::warn!(
                    "the OpenXR runtime refused the bindings for {}: {error}",
                    profile.path
                );
            }
        }
        session.attach_action_sets(&[&actions.set]).context("cannot read the controllers")?;
        let space = |hand| actions.aim.create_space(session, hand, xr::Posef::IDENTITY);
        actions.spaces = hands.into_iter().map(space).collect::<Result<_, _>>()?;
        Ok(actions)
    }

    fn suggest(&self, profile: &Profile) -> Result<()> {
        let instance = self.session.instance();
        let mut bindings = Vec::new();
        for (index, hand) in HANDS.iter().enumerate() {
            let input = |name: &str| instance.string_to_path(&format!("{hand}/input/{name}"));
            let path = |named: Option<(&str, &str)>| named.map(|(name, _)| input(name)).transpose();
            bindings.push(xr::Binding::new(&self.aim, input("aim/pose")?));
            bindings.push(xr::Binding::new(&self.select, input(profile.select)?));
            bindings.push(xr::Binding::new(
                &self.haptic,
                instance.string_to_path(&format!("{hand}/output/haptic"))?,
            ));
            bindings.extend(
                profile.grab.map(input).transpose()?.map(|path| xr::Binding::new(&self.grab, path)),
            );
            bindings.extend(
                path(profile.stick[index])?.map(|path| xr::Binding::new(&self.stick, path)),
            );
            bindings
                .extend(path(profile.menu[index])?.map(|path| xr::Binding::new(&self.menu, path)));
            bindings.extend(
                path(profile.shortcut[index])?.map(|path| xr::Binding::new(&self.shortcut, path)),
            );
            if profile.stick_is_pad() {
                bindings.push(xr::Binding::new(&self.pad_click, input("trackpad/click")?));
            }
        }
        Ok(instance.suggest_interaction_profile_bindings(
            instance.string_to_path(profile.path)?,
            &bindings,
        )?)
    }

    /// Learns which controllers the player holds, for naming their buttons.
    pub fn refresh_profiles(&mut self) -> Result<()> {
        for (profile, hand) in self.profiles.iter_mut().zip(self.hands) {
            let current = self.session.current_interaction_profile(hand)?;
            if current != xr::Path::NULL {
                let path = self.session.instance().path_to_string(current)?;
                *profile = PROFILES.iter().find(|known| known.path == path).unwrap_or(*profile);
            }
        }
        Ok(())
    }

    pub fn read(&mut self, tracking: &Tracking, time: xr::Time) -> Result<[Option<Controller>; 2]> {
        self.session.sync_actions(&[(&self.set).into()])?;
        Ok([self.controller(0, tracking, time)?, self.controller(1, tracking, time)?])
    }

    fn controller(
        &mut self,
        hand: usize,
        tracking: &Tracking,
        time: xr::Time,
    ) -> Result<Option<Controller>> {
        let thresholds = self.profiles[hand].thresholds();
        let mut latch = |button: usize, value: Option<f32>| {
            let held = &mut self.held[hand][button];
            *held = value.is_some_and(|value| value > thresholds[button][usize::from(*held)]);
            value.map(|_| *held)
        };
        let (session, path) = (&self.session, self.hands[hand]);
        let (select, grab) = (
            latch(0, active(&self.select, session, path)?),
            latch(1, active(&self.grab, session, path)?),
        );
        let (Some(aim), Some(select)) = (tracking.locate(&self.spaces[hand], time)?, select) else {
            return Ok(None);
        };

        let resting = active(&self.pad_click, session, path)? == Some(false);
        let stick = active(&self.stick, session, path)?
            .map(|at| if resting { Vec2::ZERO } else { Vec2::new(at.x, at.y) });
        let (menu, shortcut) =
            (active(&self.menu, session, path)?, active(&self.shortcut, session, path)?);
        Ok(Some(Controller {
            aim,
            select,
            grab,
            menu,
            shortcut,
            stick,
            names: self.profiles[hand].names(hand),
        }))
    }

    /// Shakes both hands until a little after the next frame.
    pub fn rumble(&self, strength: f32) {
        if strength > 0.02 {
            for hand in 0..HANDS.len() {
                self.vibrate(hand, strength, 30);
            }
        }
    }

    pub fn tick(&self, hand: usize) {
        if self.vibrate(hand, 0.5, 15) {
            tracing::debug!("haptic tick in {}", HANDS[hand]);
        }
    }

    /// Says whether the runtime took it. A pulse that fails is not worth ending the game for.
    fn vibrate(&self, hand: usize, amplitude: f32, milliseconds: i64) -> bool {
        let duration = xr::Duration::from_nanos(milliseconds * 1_000_000);
        let pulse = xr::HapticVibration::new().amplitude(amplitude).duration(duration);
        self.haptic.apply_feedback(&self.session, self.hands[hand], &pulse).is_ok()
    }
}

/// An action's value, unless it is unbound, or its controller is off, or the game lacks focus.
fn active<T: xr::ActionInput>(
    action: &xr::Action<T>,
    session: &xr::Session<xr::Vulkan>,
    hand: xr::Path,
) -> Result<Option<T>> {
    let state = action.state(session, hand)?;
    Ok(state.is_active.then_some(state.current_state))
}
