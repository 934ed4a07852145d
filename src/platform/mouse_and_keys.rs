//! Turns a window's events into the game's input.

use arboard::Clipboard;
use glam::Vec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, ModifiersState, PhysicalKey};

use crate::input::{DesktopInput, Key, KeyPress, KeyboardEvent};

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH_PIXELS: f32 = 40.0;

const MODIFIERS: [Key; 8] = [
    Key::ShiftLeft,
    Key::ShiftRight,
    Key::ControlLeft,
    Key::ControlRight,
    Key::AltLeft,
    Key::AltRight,
    Key::SuperLeft,
    Key::SuperRight,
];

pub struct MouseAndKeys {
    input: DesktopInput,
    modifiers: ModifiersState,
    /// Opened when it is first wanted, and kept, since on X11 it serves what has been copied.
    clipboard: Option<Clipboard>,
    pub focused: bool,
}

impl Default for MouseAndKeys {
    fn default() -> Self {
        Self {
            input: DesktopInput::default(),
            modifiers: ModifiersState::empty(),
            clipboard: None,
            focused: true,
        }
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
                let place = key_by_place(event);
                input.held.retain(|&key| Some(key) != place);
                if event.state.is_pressed() {
                    input.held.extend(place);
                    self.press(event);
                }
            }
            WindowEvent::Focused(focused) => {
                self.focused = *focused;
                if !focused {
                    *input = DesktopInput { cursor: input.cursor, ..DesktopInput::default() };
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, event: &KeyEvent) {
        self.focused = true;
        let held = self.modifiers;
        // Windows reports AltGr, which types letters, as Ctrl with Alt.
        let ctrl = (held.control_key() && !held.alt_key()) || held.super_key();
        // On a keyboard with no Latin letters, shortcuts go by the keys' places.
        if let Some(key) = key_by_legend(event).or_else(|| key_by_place(event))
            && !MODIFIERS.contains(&key)
        {
            let place = key_by_place(event).unwrap_or(key);
            let press =
                KeyPress { key, place, ctrl, shift: held.shift_key(), repeat: event.repeat };
            self.input.events.push(KeyboardEvent::Press(press));
        }
        if let Some(text) = &event.text
            && !ctrl
            && !text.chars().any(char::is_control)
        {
            self.input.events.push(KeyboardEvent::Text(text.to_string()));
        }
    }

    /// Types what is on the system's clipboard, if the last key was Ctrl+V.
    pub fn paste_if_asked(&mut self) {
        let asks = |event: &KeyboardEvent| {
            matches!(event, KeyboardEvent::Press(KeyPress { key: Key::V, ctrl: true, .. }))
        };
        if self.input.events.last().is_some_and(asks) {
            let text = self.use_clipboard(|clipboard| clipboard.get_text()).unwrap_or_default();
            self.input.events.push(KeyboardEvent::Text(text.trim().replace(char::is_control, " ")));
        }
    }

    pub fn copy(&mut self, text: String) {
        self.use_clipboard(|clipboard| clipboard.set_text(text));
    }

    fn use_clipboard<T>(
        &mut self,
        work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let opened = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        let outcome = opened.and_then(|clipboard| work(self.clipboard.insert(clipboard)));
        outcome.inspect_err(|error| tracing::warn!("the clipboard: {error}")).ok()
    }

    /// The state now, with the keys and the wheel's travel since this was last called.
    pub fn take(&mut self, size: Vec2, scale_factor: f32) -> DesktopInput {
        let events = std::mem::take(&mut self.input.events);
        let wheel = std::mem::take(&mut self.input.wheel);
        DesktopInput { size, scale_factor, events, wheel, ..self.input.clone() }
    }
}

/// By what is printed on it.
fn key_by_legend(event: &KeyEvent) -> Option<Key> {
    match &event.logical_key {
        keyboard::Key::Character(text) => Key::from_name(text),
        keyboard::Key::Named(named) => Key::from_name(&format!("{named:?}")),
        _ => None,
    }
}

/// By where it is on a US keyboard.
fn key_by_place(event: &KeyEvent) -> Option<Key> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    Key::from_name(format!("{code:?}").trim_start_matches("Key"))
}
