//! Moving and mirroring a whole track, and copying part of one.

use std::ops::Range;

use glam::{DQuat, DVec3};

use crate::math::Pose;
use crate::track::{Fault, Joint, LaidElement, Layout, Track};

impl Track {
    /// The first piece of its first station, or failing that its first piece.
    pub fn station_piece(&self) -> usize {
        let begins_one =
            |&piece: &usize| self.is_station(piece) && !self.is_station(self.before(piece));
        (0..self.joints().len()).find(begins_one).unwrap_or(0)
    }

    /// Where the whole track is moved and turned by: the middle of that piece, and its heading.
    pub fn anchor(&self) -> Pose {
        let piece = self.station_piece();
        let start = self.joints()[piece].pose;
        let position = start.position.midpoint(self.joints()[self.after(piece)].pose.position);
        Pose { position, ..start.levelled() }
    }

    pub fn raised(&self, metres: f64) -> Result<Self, Fault> {
        self.placed(0.0, self.anchor().position + DVec3::Y * metres)
    }

    /// Turned to the right about its anchor, which is then put at `place`.
    pub fn placed(&self, turn: f64, place: DVec3) -> Result<Self, Fault> {
        let pivot = self.anchor().position;
        let swing = |joint: &Joint| joint.swung(DQuat::from_rotation_y(-turn), pivot, place);
        let track = Self::new(self.joints().iter().map(swing).collect())?;
        Ok(track.with_elements(self.elements().to_vec()))
    }

    /// With its left and right swapped about its station.
    pub fn mirror_image(&self) -> Result<Self, Fault> {
        let anchor = self.anchor();
        let reflect = |joint: &Joint| joint.reflected(anchor.position, anchor.right());
        let track = Self::new(self.joints().iter().map(reflect).collect())?;
        let mirror =
            |laid: &LaidElement| LaidElement { element: laid.element.mirrored(), ..laid.clone() };
        Ok(track.with_elements(self.elements().iter().map(mirror).collect()))
    }
}

impl Layout {
    /// A stretch as a track of its own. It takes in the whole of any element that it has part of.
    pub fn excerpt(&self, pieces: &Range<usize>) -> Result<Track, Fault> {
        let parametric =
            || self.track().elements().iter().filter(|laid| laid.kind().is_parametric());
        let whole = |piece: usize| {
            let laid = parametric().find(|laid| laid.pieces.contains(&piece));
            laid.map_or(piece..piece + 1, |laid| laid.pieces.clone())
        };
        let pieces = &(whole(pieces.start).start..whole(pieces.end - 1).end);
        let is_inside = |laid: &&LaidElement| pieces.contains(&laid.pieces.start);
        let renumber = |laid: &LaidElement| LaidElement {
            pieces: laid.pieces.start - pieces.start..laid.pieces.end - pieces.start,
            ..laid.clone()
        };
        let elements = parametric().filter(is_inside).map(renumber).collect();
        Ok(Track::new(self.pinned_joints(pieces, |_| 1))?.with_elements(elements))
    }
}
