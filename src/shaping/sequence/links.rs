//! A track taken apart into its elements, and put together again.

use std::ops::Range;

use crate::shaping::Refusal;
use crate::track::{
    Element, ElementKind, Fault, Joint, LaidElement, Layout, Outcome, PieceId, Section, Track,
};
use crate::train::Report;

use super::Place;

/// One element, with its own joints.
#[derive(Clone)]
pub struct Link {
    pub element: Element,
    pub outcome: Outcome,
    /// From its entry to its exit, both of which are pinned. It has none until it is laid.
    pub joints: Vec<Joint>,
    /// Its first piece keeps this however it is laid, which is how a selection follows it.
    pub first_piece: PieceId,
    /// What the train did at its exit before the edit, if it got there.
    pub exit_speed: Option<f64>,
    pub ends_at_gap: bool,
    /// Its pieces before the edit.
    old_pieces: Range<usize>,
}

impl Link {
    pub fn unlaid(element: Element) -> Self {
        Self {
            element,
            outcome: Outcome::default(),
            joints: Vec::new(),
            first_piece: PieceId::fresh(),
            exit_speed: None,
            ends_at_gap: false,
            old_pieces: 0..0,
        }
    }

    fn of(laid: LaidElement, layout: &Layout, report: Option<&Report>) -> Self {
        let track = layout.track();
        let LaidElement { element, pieces, outcome } = laid;
        let exit = track.after(pieces.end - 1);
        let mut joints: Vec<Joint> = track.joints_of(&pieces).copied().collect();
        for (place, joint) in [(0, pieces.start), (pieces.len(), exit)] {
            joints[place].rates = Joint::pinned(&layout.joint_frame(joint), None).rates;
        }
        let arrival = layout
            .leg(pieces.end - 1)
            .zip(report)
            .and_then(|(leg, report)| report.passing(leg.end));
        Self {
            element,
            outcome,
            joints,
            first_piece: track.piece_id(pieces.start).unwrap_or_else(PieceId::fresh),
            exit_speed: arrival.map(|sample| sample.speed),
            ends_at_gap: track.section(exit).is_none(),
            old_pieces: pieces,
        }
    }

    pub fn kind(&self) -> ElementKind {
        self.element.kind
    }

    pub fn is_closing(&self) -> bool {
        self.kind() == ElementKind::ClosingStretch
    }

    /// Of one that has been laid.
    pub fn exit(&self) -> Joint {
        self.joints[self.joints.len() - 1]
    }

    pub fn mirror(&mut self) {
        self.element = self.element.mirrored();
        let entry = self.joints[0].pose;
        let normal = entry.forward.cross(glam::DVec3::Y).normalize_or(entry.right());
        for joint in &mut self.joints {
            *joint = joint.reflected(entry.position, normal);
        }
    }
}

/// In the order of travel, from the station. A closed circuit has one closing stretch, and open
/// track has none.
pub struct Sequence {
    pub links: Vec<Link>,
}

impl Sequence {
    /// Hand-shaped track is cut in two after the piece `cut`.
    pub fn of(layout: &Layout, report: &Report, cut: Option<usize>) -> Self {
        let track = layout.track();
        let mut outline = track.outline();
        if !track.is_closed() || outline.len() == 1 {
            for laid in outline.iter_mut().filter(|laid| laid.kind() == ElementKind::ClosingStretch)
            {
                laid.element.kind = ElementKind::HandShaped;
            }
        }
        let lacks_closing = track.is_closed()
            && outline.iter().all(|laid| laid.kind() != ElementKind::ClosingStretch);
        let brakes = lacks_closing.then(|| final_brakes(track));
        for joint in cut.map(|piece| piece + 1).into_iter().chain(brakes) {
            cut_at(&mut outline, joint);
        }

        let station = outline.iter().position(|laid| laid.pieces.contains(&track.station_piece()));
        outline.rotate_left(station.unwrap_or(0));
        if outline[0].kind() == ElementKind::ClosingStretch {
            outline.rotate_left(1);
        }
        let mut links: Vec<Link> =
            outline.into_iter().map(|laid| Link::of(laid, layout, Some(report))).collect();
        if let Some(brakes) = brakes {
            let first_home = links.iter().skip(1).position(|link| link.old_pieces.start == brakes);
            let closing =
                Link::unlaid(Element::new(ElementKind::ClosingStretch, Default::default()));
            links
                .insert(first_home.map_or(links.len(), |after_station| after_station + 1), closing);
        }
        Self { links }
    }

    /// The links of an unbroken stretch, as new ones for another track.
    pub fn copied(layout: &Layout) -> Vec<Link> {
        let copy = |laid: LaidElement| {
            let mut link = Link::of(laid, layout, None);
            for joint in &mut link.joints {
                joint.piece_id = None;
            }
            Link { first_piece: PieceId::fresh(), ends_at_gap: false, old_pieces: 0..0, ..link }
        };
        let mut links: Vec<Link> = layout.track().outline().into_iter().map(copy).collect();
        for link in links.iter_mut().filter(|link| link.is_closing()) {
            link.element.kind = ElementKind::HandShaped;
        }
        links
    }

    /// The link that had a piece before the edit.
    pub fn link_of(&self, piece: usize) -> usize {
        self.links.iter().position(|link| link.old_pieces.contains(&piece)).unwrap_or(0)
    }

    pub fn first_pieces(&self, links: &Range<usize>) -> Vec<PieceId> {
        self.links[links.clone()].iter().map(|link| link.first_piece).collect()
    }

    /// The link that the train goes on to, unless it comes to a gap.
    pub fn next(&self, link: usize) -> Option<&Link> {
        (!self.links[link].ends_at_gap).then(|| &self.links[(link + 1) % self.links.len()])
    }

    /// Gives the places of the new links.
    pub fn insert(&mut self, place: Place, mut new: Vec<Link>) -> Range<usize> {
        let at = match place {
            Place::After(piece) => {
                let before = self.link_of(piece);
                if let Some(last) = new.last_mut() {
                    last.ends_at_gap = std::mem::take(&mut self.links[before].ends_at_gap);
                }
                before + 1
            }
            Place::Before(piece) if self.link_of(piece) == 0 => self.links.len(),
            Place::Before(piece) => self.link_of(piece),
        };
        let places = at..at + new.len();
        self.links.splice(at..at, new);
        places
    }

    /// Gives the links that must be laid for it. Without its closing stretch a circuit is open.
    pub fn remove(&mut self, link: usize) -> Range<usize> {
        let removed = self.links.remove(link);
        let before = &mut self.links[link - 1];
        let began_a_run = before.ends_at_gap;
        before.ends_at_gap |= removed.ends_at_gap || removed.is_closing();
        if began_a_run || removed.is_closing() { 0..0 } else { link - 1..link }
    }

    pub fn swap_with_next(&mut self, link: usize) -> Result<(), Refusal> {
        let has_next = link + 1 < self.links.len() && !self.links[link].ends_at_gap;
        if link == 0 || !has_next {
            return Err(Refusal::NoNeighbour);
        }
        self.links.swap(link, link + 1);
        self.links[link + 1].ends_at_gap = std::mem::take(&mut self.links[link].ends_at_gap);
        Ok(())
    }

    /// The track of the first `count` links. One that has not been laid leaves a gap.
    pub fn track(&self, count: usize) -> Result<Track, Fault> {
        let mut joints = Vec::new();
        let mut elements = Vec::new();
        let links = &self.links[..count];
        for (index, link) in links.iter().enumerate() {
            let Some((exit, own)) = link.joints.split_last() else { continue };
            let pieces = joints.len()..joints.len() + own.len();
            joints.extend(own);
            joints[pieces.start] = Joint { piece_id: Some(link.first_piece), ..own[0] };
            let is_cut_short = count < self.links.len() && index + 1 == count;
            if is_cut_short || self.next(index).is_none_or(|next| next.joints.is_empty()) {
                joints.push(Joint { piece: None, ..*exit });
            }
            if !link.kind().keeps_its_shape() {
                elements.push(LaidElement {
                    element: link.element.clone(),
                    pieces,
                    outcome: link.outcome,
                });
            }
        }
        let track = Track::new(joints)?;
        // Its ring starts elsewhere if the only station is beyond a gap.
        let first = track.piece_index(links[0].first_piece).unwrap_or(0);
        for laid in &mut elements {
            let start = (laid.pieces.start + first) % track.joints().len();
            laid.pieces = start..start + laid.pieces.len();
        }
        elements.retain(|laid| track.is_stretch(&laid.pieces));
        Ok(track.with_elements(elements))
    }
}

/// The first of the unbroken brakes and tyres that lead into a circuit's station.
fn final_brakes(track: &Track) -> usize {
    let slows = |piece: usize| {
        matches!(
            track.section(piece),
            Some(Section::Brake { .. } | Section::Block { .. } | Section::Tyres { .. })
        )
    };
    let station = track.station_piece();
    let mut first = station;
    while slows(track.before(first)) && track.before(first) != station {
        first = track.before(first);
    }
    first
}

/// Parts hand-shaped track at a joint, if that is inside some.
fn cut_at(outline: &mut Vec<LaidElement>, joint: usize) {
    let is_inside = |laid: &LaidElement| {
        laid.kind() == ElementKind::HandShaped
            && laid.pieces.start < joint
            && joint < laid.pieces.end
    };
    if let Some(index) = outline.iter().position(is_inside) {
        let end = std::mem::replace(&mut outline[index].pieces.end, joint);
        outline.insert(index + 1, LaidElement::plain(ElementKind::HandShaped, joint..end));
    }
}
