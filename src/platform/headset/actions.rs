//! The game's OpenXR actions, and their bindings for each kind of controller.

use anyhow::Result;
use openxr as xr;

use super::profiles::{HAND_INTERACTION, HandSide, InteractionProfile, PROFILES};

/// The one action set. Every action is in both hands.
pub struct XrActions {
    pub set: xr::ActionSet,
    pub aim: xr::Action<xr::Posef>,
    pub select: xr::Action<f32>,
    pub grab: xr::Action<f32>,
    pub stick: xr::Action<xr::Vector2f>,
    pub pad_click: xr::Action<bool>,
    pub menu: xr::Action<bool>,
    pub shortcut: xr::Action<bool>,
    pub haptic: xr::Action<xr::Haptic>,
}

impl XrActions {
    /// Creates the actions for the hands at these paths, and suggests their bindings.
    pub fn new(instance: &xr::Instance, hands: &[xr::Path]) -> Result<Self> {
        let set = instance.create_action_set("play", "Play", 0)?;
        let actions = Self {
            aim: set.create_action("aim", "Point", hands)?,
            select: set.create_action("select", "Select", hands)?,
            grab: set.create_action("grab", "Grab the park or a panel", hands)?,
            stick: set.create_action("stick", "Spin and resize", hands)?,
            pad_click: set.create_action("pad_click", "Press the trackpad", hands)?,
            menu: set.create_action("menu", "Tools, or cancel", hands)?,
            shortcut: set.create_action("shortcut", "Shortcut", hands)?,
            haptic: set.create_action("haptic", "Tick", hands)?,
            set,
        };
        let for_hands = instance.exts().ext_hand_interaction.map(|_| &HAND_INTERACTION);
        for profile in PROFILES.iter().chain(for_hands) {
            // One refused profile must not cost the player the others.
            if let Err(error) = actions.suggest_bindings(instance, profile) {
                let path = profile.path;
                tracing::warn!("the OpenXR runtime refused the bindings for {path}: {error}");
            }
        }
        Ok(actions)
    }

    fn suggest_bindings(
        &self,
        instance: &xr::Instance,
        profile: &InteractionProfile,
    ) -> Result<()> {
        let mut bindings = self.bindings(instance, profile, HandSide::Left)?;
        bindings.extend(self.bindings(instance, profile, HandSide::Right)?);
        let profile_path = instance.string_to_path(profile.path)?;
        instance.suggest_interaction_profile_bindings(profile_path, &bindings)?;
        Ok(())
    }

    fn bindings(
        &self,
        instance: &xr::Instance,
        profile: &InteractionProfile,
        side: HandSide,
    ) -> Result<Vec<xr::Binding<'_>>> {
        let hand = side.user_path();
        let input = |path: &str| instance.string_to_path(&format!("{hand}/input/{path}"));
        let output = |path: &str| instance.string_to_path(&format!("{hand}/output/{path}"));
        let mut bindings = vec![
            xr::Binding::new(&self.aim, input("aim/pose")?),
            xr::Binding::new(&self.select, input(profile.select.path)?),
        ];
        if let Some(grab) = profile.grab {
            bindings.push(xr::Binding::new(&self.grab, input(grab.path)?));
        }
        if let Some(stick) = profile.stick {
            bindings.push(xr::Binding::new(&self.stick, input(stick.path)?));
        }
        let Some(buttons) = profile.buttons(side) else { return Ok(bindings) };
        bindings.push(xr::Binding::new(&self.haptic, output("haptic")?));
        bindings.push(xr::Binding::new(&self.menu, input(buttons.menu.path)?));
        if let Some(shortcut) = buttons.shortcut {
            bindings.push(xr::Binding::new(&self.shortcut, input(shortcut.path)?));
        }
        if profile.stick_is_trackpad() {
            bindings.push(xr::Binding::new(&self.pad_click, input("trackpad/click")?));
        }
        Ok(bindings)
    }
}
