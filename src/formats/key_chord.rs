//! A key with its modifiers, as the settings file and the hints write it: `Ctrl+Shift+S`.

use std::fmt;

use egui::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum KeyChord {
    Plain(Key),
    Ctrl(Key),
    CtrlShift(Key),
}

impl fmt::Display for KeyChord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(Key::Escape) => out.write_str("Esc"),
            Self::Plain(key) => out.write_str(key.name()),
            Self::Ctrl(key) => write!(out, "Ctrl+{}", key.name()),
            Self::CtrlShift(key) => write!(out, "Ctrl+Shift+{}", key.name()),
        }
    }
}

impl From<KeyChord> for String {
    fn from(chord: KeyChord) -> Self {
        chord.to_string()
    }
}

impl TryFrom<String> for KeyChord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let chord = if let Some(name) = text.strip_prefix("Ctrl+Shift+") {
            Key::from_name(name).map(Self::CtrlShift)
        } else if let Some(name) = text.strip_prefix("Ctrl+") {
            Key::from_name(name).map(Self::Ctrl)
        } else {
            Key::from_name(&text).map(Self::Plain)
        };
        chord.ok_or_else(|| format!("{text:?} is not a key, as \"F5\" or \"Ctrl+Shift+S\" is"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_read_as_it_was_written() {
        for &key in Key::ALL {
            for chord in [KeyChord::Plain(key), KeyChord::Ctrl(key), KeyChord::CtrlShift(key)] {
                assert_eq!(KeyChord::try_from(chord.to_string()), Ok(chord));
            }
        }
    }
}
