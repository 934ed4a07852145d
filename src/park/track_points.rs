//! Points along track, indexed so that what is near a place is quickly found.

use std::sync::Arc;

use glam::{DVec3, dvec2};

use crate::catalog::StationSize;

use crate::math::PointIndex;
use crate::track::{ClearancePoint, Piece, Profile};

/// What there is to keep clear of along a coaster.
#[derive(Clone, Copy)]
pub enum Part {
    Heartline,
    /// The middle of the track itself, which reaches [`Profile::track_radius`] from it.
    Track,
    /// The outlines of its stations.
    Stations,
}

/// Labelled points along pieces that have one profile.
pub struct TrackPoints<Label = f64> {
    pub profile: Profile,
    heartline: PointIndex<Label>,
    track: PointIndex<Label>,
    stations: PointIndex<Label>,
}

impl TrackPoints {
    /// Each point is labelled with its distance, as [`Piece::start`] counts.
    pub fn along<'a>(profile: Profile, pieces: impl Iterator<Item = &'a Piece>) -> Self {
        let labelled = pieces.map(|piece| (piece, move |along: f64| piece.start + along));
        Self::new(profile, labelled)
    }
}

impl<Label: Copy> TrackPoints<Label> {
    /// With each piece comes what labels its points, from their metres along it.
    fn new<'a>(
        profile: Profile,
        pieces: impl Iterator<Item = (&'a Piece, impl Fn(f64) -> Label)>,
    ) -> Self {
        let pieces = Vec::from_iter(pieces);
        let count = pieces.iter().map(|(piece, _)| piece.span.table().clearance_points.len()).sum();
        let mut heartline = Vec::with_capacity(count);
        let mut track = Vec::with_capacity(count);
        let mut stations = Vec::new();
        for (piece, label_at) in pieces {
            for point in &piece.span.table().clearance_points {
                let label = label_at(point.along);
                heartline.push((point.heart, label));
                track.push((point.heart - point.up * profile.track_depth(), label));
                if piece.section.is_station() {
                    stations.extend(station_outline(point, profile).map(|place| (place, label)));
                }
            }
        }
        Self {
            profile,
            heartline: PointIndex::from_iter(heartline),
            track: PointIndex::from_iter(track),
            stations: PointIndex::from_iter(stations),
        }
    }

    pub fn of(&self, part: Part) -> &PointIndex<Label> {
        match part {
            Part::Heartline => &self.heartline,
            Part::Track => &self.track,
            Part::Stations => &self.stations,
        }
    }
}

/// Points of a station's platform, posts and roof, in its cross-section at one point.
fn station_outline(point: &ClearancePoint, profile: Profile) -> impl Iterator<Item = DVec3> {
    const DECK_DEPTH: f64 = 0.12;
    const ROOF_RISE: f64 = 1.0;
    let StationSize { floor, half_width, eaves, .. } = profile.station;
    let deck = floor - DECK_DEPTH;
    let outline = [
        dvec2(half_width - 1.0, deck),
        dvec2(half_width, deck),
        dvec2(half_width, deck.midpoint(eaves)),
        dvec2(half_width + 0.1, eaves),
        dvec2(0.625 * half_width, eaves + ROOF_RISE / 2.0),
        dvec2(0.6, eaves + ROOF_RISE),
    ];
    let rails = point.rails(profile);
    outline.into_iter().flat_map(move |offset| {
        let aside = point.right * offset.x;
        let above = point.up * offset.y;
        [rails + aside + above, rails - aside + above]
    })
}

/// The other coasters round one, in a single index, so that a query costs about the same however
/// many they are.
#[derive(Clone)]
pub struct Neighbours {
    /// One for each profile. A point's label is the number of its coaster.
    groups: Arc<[TrackPoints<usize>]>,
    /// A coaster that is in the index, and is no neighbour.
    left_out: Option<usize>,
}

impl Neighbours {
    /// Of pieces, each with the number of its coaster.
    pub fn of<'a>(pieces: impl Iterator<Item = (usize, &'a Piece)>) -> Self {
        let mut rest = Vec::from_iter(pieces);
        let mut groups = Vec::new();
        while let Some((_, first)) = rest.first() {
            let profile = first.profile;
            let alike = rest.extract_if(.., |(_, piece)| piece.profile == profile);
            let labelled = alike.map(|(coaster, piece)| (piece, move |_| coaster));
            groups.push(TrackPoints::new(profile, labelled));
        }
        Self { groups: groups.into(), left_out: None }
    }

    /// The same index, as one of its own coasters sees it.
    pub fn round(&self, coaster: usize) -> Self {
        Self { groups: Arc::clone(&self.groups), left_out: Some(coaster) }
    }

    /// Whether a part of any of them is nearer to a point than the clearance for its profile.
    pub fn any_near(&self, part: Part, point: DVec3, clearance: impl Fn(Profile) -> f64) -> bool {
        let counts = |coaster| Some(coaster) != self.left_out;
        let mut groups = self.groups.iter();
        groups.any(|group| group.of(part).any_near(point, clearance(group.profile), counts))
    }

    /// Likewise to a line segment.
    pub fn any_beside(
        &self,
        part: Part,
        ends: [DVec3; 2],
        clearance: impl Fn(Profile) -> f64,
    ) -> bool {
        let counts = |coaster| Some(coaster) != self.left_out;
        let mut groups = self.groups.iter();
        groups.any(|group| group.of(part).beside(ends, clearance(group.profile)).any(counts))
    }
}
