//! In a headset, stale panels that are not pointed at take turns to be laid out, one to a frame.

use enum_map::EnumMap;

use super::panel::Panel;

/// An edit is uploaded by each of the frames in flight, which have no time for a panel as well.
const FRAMES_OF_REST: u8 = 2;

#[derive(Default)]
pub struct Turns {
    /// How many had been given when each panel last had one.
    last_had: EnumMap<Panel, u64>,
    given: u64,
    rest_left: u8,
    /// There is a turn between two rests, so that a stream of edits holds up no panel for long.
    has_rested: bool,
}

impl Turns {
    /// For when the park has changed.
    pub fn rest(&mut self) {
        if !self.has_rested {
            self.has_rested = true;
            self.rest_left = FRAMES_OF_REST;
        }
    }

    /// Whose turn it is in this frame: that of the one that has waited longest.
    pub fn next(&mut self, waiting: impl Iterator<Item = Panel>) -> Option<Panel> {
        if self.rest_left > 0 {
            self.rest_left -= 1;
            return None;
        }
        self.has_rested = false;
        let panel = waiting.min_by_key(|&panel| self.last_had[panel])?;
        self.given += 1;
        self.last_had[panel] = self.given;
        Some(panel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WAITING: [Panel; 3] = [Panel::Graph, Panel::Inspector, Panel::Build];

    #[test]
    fn panels_that_stay_stale_have_a_frame_each_in_turn() {
        let mut turns = Turns::default();
        let given = Vec::from_iter((0..6).map_while(|_| turns.next(WAITING.into_iter())));
        assert_eq!(given, WAITING.repeat(2));
    }

    #[test]
    fn an_edit_in_every_frame_leaves_every_third_to_a_panel() {
        let mut turns = Turns::default();
        let mut frame = || {
            turns.rest();
            turns.next(WAITING.into_iter())
        };
        for panel in WAITING {
            assert_eq!([frame(), frame(), frame()], [None, None, Some(panel)]);
        }
    }
}
