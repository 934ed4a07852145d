//! Edits to a coaster as a sequence of elements. Whatever follows a change is laid again.
//!
//! Elements that run out from the station are laid forward from it. Those that lead home, after the
//! last gap or the closing stretch, are laid forward too, and then carried to where they must end.

mod ground;
mod laying;
mod links;

mod taken;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::links::{Link, Sequence};

use super::limits::lack_of_height;
use super::{Proposal, Refusal};
use crate::park::{CoasterGeometry, Site};
use crate::track::{Element, ElementKind, Layout, OpenEnd, Track};
use crate::train::Report;

/// After an edit by hand, an element is laid again if its speed has changed by this share.
const NOTICEABLE_SPEED: f64 = 0.03;

/// Where something is inserted, by the piece that is next to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// After the piece's element, or in hand-shaped track after the piece itself.
    After(usize),
    /// At an open end that faces against the way of travel.
    Before(usize),
}

impl Place {
    pub fn at(end: OpenEnd, track: &Track) -> Self {
        let piece = track.end_piece(end);
        if end.backward { Self::Before(piece) } else { Self::After(piece) }
    }

    /// The end that the train runs off, or else the start of the closing stretch.
    pub fn usual(track: &Track) -> Option<Self> {
        let closing =
            track.elements().iter().find(|laid| laid.kind() == ElementKind::ClosingStretch);
        let before_closing = closing.map(|laid| Self::After(track.before(laid.pieces.start)));
        track.open_ends().next().map(|end| Self::at(end, track)).or(before_closing)
    }

    /// The joint that it is at.
    pub fn joint(self, track: &Track) -> usize {
        match self {
            Self::Before(piece) => piece,
            Self::After(piece) => {
                let laid = track.elements().iter().find(|laid| laid.pieces.contains(&piece));
                track.after(laid.map_or(piece, |laid| laid.pieces.end - 1))
            }
        }
    }
}

/// Each names an element by any of its pieces.
#[derive(Clone, Debug, PartialEq)]
pub enum ElementEdit {
    Insert(Place, Element),
    /// Inserts the elements of a stretch from anywhere.
    Paste(Place, Track),
    /// Puts another kind of element in its place.
    Replace(usize, Element),
    /// Gives it other parameters.
    Change(usize, Element),
    Remove(usize),
    Mirror(usize),
    MoveEarlier(usize),
    MoveLater(usize),
}

impl ElementEdit {
    /// The proposal's pieces are those of the element. Only a new element is ever refused for not
    /// fitting: the others are laid as well as they can be, and show as misfits.
    pub fn propose(
        &self,
        coaster: &CoasterGeometry,
        report: &Report,
        site: &Site,
    ) -> Result<Proposal, Refusal> {
        let cut = match *self {
            Self::Insert(Place::After(piece), _) | Self::Paste(Place::After(piece), _) => {
                Some(piece)
            }
            _ => None,
        };
        let mut sequence = Sequence::of(&coaster.layout, report, cut);
        let Touched { subject, changed } = self.apply(&mut sequence, &coaster.layout)?;
        let ids = sequence.first_pieces(&subject);
        let layout = sequence.laid(changed, coaster, site)?;

        let outline = layout.track().outline();
        let starts: Vec<usize> =
            ids.iter().filter_map(|&id| layout.track().piece_index(id)).collect();
        let made =
            || outline.iter().filter(|laid| starts.iter().any(|start| laid.pieces.contains(start)));
        let end = made().map(|laid| laid.pieces.end).max().unwrap_or(0);
        let pieces = starts.first().map_or(0..0, |&start| start..end);

        let too_slow = made().find_map(|laid| laid.outcome.needs).map(Refusal::TooSlow);
        let sunk = (lack_of_height(layout.stretch(&pieces), &site.land.terrain) > 0.0)
            .then_some(Refusal::Underground);
        let is_new = matches!(self, Self::Insert(..) | Self::Paste(..) | Self::Replace(..));
        Ok(Proposal { refusal: too_slow.or(sunk).filter(|_| is_new), layout, pieces })
    }

    fn apply(&self, sequence: &mut Sequence, layout: &Layout) -> Result<Touched, Refusal> {
        let movable = |sequence: &Sequence, piece: usize| {
            Some(sequence.link_of(piece)).filter(|&link| link > 0).ok_or(Refusal::IsTheStation)
        };
        Ok(match self {
            Self::Insert(_, element) | Self::Replace(_, element)
                if !element.kind.is_parametric() =>
            {
                return Err(Refusal::Shapeless);
            }
            Self::Insert(place, element) => {
                Touched::at(sequence.insert(*place, vec![Link::unlaid(element.clone())]))
            }
            Self::Paste(place, track) => {
                let links = Sequence::copied(&Layout::new(track.clone(), layout.profile()));
                Touched::at(sequence.insert(*place, links))
            }
            Self::Replace(piece, element) | Self::Change(piece, element) => {
                let link = sequence.link_of(*piece);
                if sequence.links[link].element.kind == ElementKind::Station {
                    return Err(Refusal::IsTheStation);
                }
                sequence.links[link].element = element.clone();
                Touched::at(link..link + 1)
            }
            Self::Mirror(piece) => {
                let link = movable(sequence, *piece)?;
                sequence.links[link].mirror();
                Touched::at(link..link + 1)
            }
            Self::Remove(piece) => {
                let link = movable(sequence, *piece)?;
                Touched { subject: 0..0, changed: sequence.remove(link) }
            }
            Self::MoveEarlier(piece) => {
                let link = movable(sequence, *piece)?;
                sequence.swap_with_next(link - 1)?;
                Touched { subject: link - 1..link, changed: link - 1..link + 1 }
            }
            Self::MoveLater(piece) => {
                let link = movable(sequence, *piece)?;
                sequence.swap_with_next(link)?;
                Touched { subject: link + 1..link + 2, changed: link..link + 2 }
            }
        })
    }
}

/// The links that an edit is about, and those that must be laid for it.
struct Touched {
    subject: Range<usize>,
    changed: Range<usize>,
}

impl Touched {
    fn at(links: Range<usize>) -> Self {
        Self { subject: links.clone(), changed: links }
    }
}

/// After an edit by hand: lays the elements again from the first that it has tilted, raised or
/// given another speed. `None` if there is none, or they cannot be.
pub fn follow_hand_edit(before: &Layout, after: &CoasterGeometry, site: &Site) -> Option<Layout> {
    let layout = &after.layout;
    let track = layout.track();
    let has_closing =
        track.elements().iter().any(|laid| laid.kind() == ElementKind::ClosingStretch);
    if track.is_closed() && !has_closing {
        return None;
    }
    let first_changed = layout.apart_from(before).next()?.index;
    let report = Report::of_forces(layout, after.config);
    let outbound = track.elements().iter().take_while(|laid| laid.kind().is_parametric());
    let upset = outbound.filter(|laid| laid.pieces.start >= first_changed).find(|laid| {
        let start = laid.pieces.start;
        let old_start = track.piece_id(start).and_then(|id| before.track().piece_index(id));
        let has_moved = old_start
            .is_none_or(|old| before.track().joints()[old].pose != track.joints()[start].pose);
        let arrival = layout
            .leg(start)
            .filter(|leg| leg.start >= 0.0)
            .and_then(|leg| report.passing(leg.start));
        arrival.is_some_and(|sample| {
            has_moved || (sample.speed / laid.outcome.entry_speed - 1.0).abs() > NOTICEABLE_SPEED
        })
    })?;
    let sequence = Sequence::of(layout, &report, None);
    let link = sequence.link_of(upset.pieces.start);
    sequence.laid(link..link + 1, after, site).ok()
}
