//! Turns a window's events into the game's input.

use glam::Vec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

use crate::game::input::DesktopInput;

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH_PIXELS: f32 = 40.0;

const WALKING_KEYS: [[KeyCode; 2]; 4] = [
    [KeyCode::KeyA, KeyCode::ArrowLeft],
    [KeyCode::KeyD, KeyCode::ArrowRight],
    [KeyCode::KeyS, KeyCode::ArrowDown],
    [KeyCode::KeyW, KeyCode::ArrowUp],
];

pub struct MouseAndKeys {
    input: DesktopInput,
    modifiers: ModifiersState,
    pub focused: bool,
}

impl Default for MouseAndKeys {
    fn default() -> Self {
        Self { input: DesktopInput::default(), modifiers: ModifiersState::empty(), focused: true }
    }
}

impl MouseAndKeys {
    pub fn apply(&mut self, event: &WindowEvent) {
        let input = &mut self.input;
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                input.cursor = Some(Vec2::new(position.x as f32, position.y as f32))
            }
            WindowEvent::CursorLeft { .. } if !(input.left || input.right || input.middle) => {
                input.cursor = None
            }
            WindowEvent::MouseInput { state, button, .. } => {
                // Without a window manager there is no word of focus, but a click shows it.
                self.focused = true;
                match button {
                    MouseButton::Left => input.left = state.is_pressed(),
                    MouseButton::Right => input.right = state.is_pressed(),
                    MouseButton::Middle => input.middle = state.is_pressed(),
                    _ => {}
                }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                input.wheel += notches
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                input.wheel += pixels.y as f32 / NOTCH_PIXELS
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                input.shift = self.modifiers.shift_key();
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Some(way) = WALKING_KEYS
                    .iter()
                    .position(|keys| keys.iter().any(|key| event.physical_key == *key))
                {
                    input.walking[way] = event.state.is_pressed();
                }
                if event.physical_key == KeyCode::Space {
                    input.space = event.state.is_pressed();
                }
                if event.state.is_pressed() {
                    self.press(event);
                }
            }
            WindowEvent::Focused(focused) => {
                self.focused = *focused;
                if !focused {
                    (input.left, input.right, input.middle) = (false, false, false);
                    (input.walking, input.space) = ([false; 4], false);
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, event: &KeyEvent) {
        self.focused = true;
        let held = self.modifiers;
        // Windows reports AltGr, which types letters, as Ctrl with Alt.
        let command = held.control_key() && !held.alt_key() || held.super_key();
        let modifiers = egui::Modifiers { shift: held.shift_key(), command, ..Default::default() };
        let key = match &event.logical_key {
            Key::Character(text) => egui::Key::from_name(text),
            Key::Named(named) => egui::Key::from_name(&format!("{named:?}")),
            _ => None,
        };
        // On a keyboard with no Latin letters, shortcuts go by the keys' places.
        let key = key.or_else(|| match event.physical_key {
            PhysicalKey::Code(code) => {
                egui::Key::from_name(format!("{code:?}").strip_prefix("Key")?)
            }
            PhysicalKey::Unidentified(_) => None,
        });
        let pressed = |key| egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: event.repeat,
            modifiers,
        };
        self.input.keys.extend(key.map(pressed));
        let text =
            event.text.as_ref().filter(|text| !command && !text.chars().any(char::is_control));
        self.input.keys.extend(text.map(|text| egui::Event::Text(text.to_string())));
    }

    /// The state now, with the keys and the wheel's travel since this was last called.
    pub fn take(&mut self, size: Vec2, scale_factor: f32) -> DesktopInput {
        let (keys, wheel) =
            (std::mem::take(&mut self.input.keys), std::mem::take(&mut self.input.wheel));
        DesktopInput { size, scale_factor, keys, wheel, ..self.input.clone() }
    }
}
