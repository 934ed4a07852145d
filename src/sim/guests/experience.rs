//! One guest's ride: how they are taking it, what stood out, and what they say afterward.

use super::guest::Guest;
use super::reaction::Reaction;
use super::thought::Thought;
use crate::document::{CompiledPark, RideId, RideOffer};
use crate::sim::carrier::Moment;
use crate::train::{Felt, Pain, Sensation, Thrill};

/// The bold bear this share more than their taste does, and the timid as much less.
const NERVE_MATTERS: f64 = 0.08;
/// With less delight than this, no one place is worth a word.
const MEMORABLE: f64 = 0.52;
/// Each guest has a favourite among these, which counts this many times.
const FAVOURITES: [Thrill; 3] = [Thrill::Airtime, Thrill::Falling, Thrill::Inversion];
const FAVOUR: f64 = 1.5;

/// The strongest moment of its kind so far.
#[derive(Clone, Copy)]
struct Peak<Kind> {
    kind: Kind,
    strength: f64,
    distance: f64,
}

#[derive(Default)]
pub(super) struct Experience {
    /// As the step began, and now.
    pub reactions: [Reaction; 2],
    last: Option<Felt>,
    has_screamed: bool,
    best: Option<Peak<Thrill>>,
    worst: Option<Peak<Pain>>,
}

impl<Kind: Copy> Peak<Kind> {
    fn or_stronger(self, other: Option<Self>) -> Option<Self> {
        other.filter(|other| other.strength >= self.strength).or(Some(self))
    }
}

impl Experience {
    pub fn follow(&mut self, moment: Option<Moment>, guest: &Guest) {
        let Some(Moment { felt, distance }) = moment else {
            self.reactions = [self.reactions[1], self.reactions[1].calmer()];
            return;
        };
        let before = self.last.replace(felt).unwrap_or(felt);
        let sensation = Sensation::of(&before, &felt);
        let [_, reaction] = self.reactions;
        self.reactions = [
            reaction,
            reaction.next([before.forces, felt.forces], &sensation, guest.nerve, self.has_screamed),
        ];
        self.has_screamed |= reaction.scream > 0.0;

        let favourite = FAVOURITES[guest.appearance.seed as usize % FAVOURITES.len()];
        let favour = if sensation.thrill == favourite { FAVOUR } else { 1.0 };
        if sensation.delight > MEMORABLE {
            self.best =
                Peak { kind: sensation.thrill, strength: sensation.delight * favour, distance }
                    .or_stronger(self.best);
        }
        self.worst = Peak { kind: sensation.pain, strength: sensation.discomfort, distance }
            .or_stronger(self.worst);
    }

    pub fn verdict(&self, guest: &Guest, ride: &RideOffer, park: &CompiledPark) -> Thought {
        let RideId::Coaster(id) = ride.id else { return Thought::of_an_outing(ride) };
        let hardiness = 1.0 + NERVE_MATTERS * (2.0 * guest.nerve - 1.0);
        let pain = self.worst.filter(|peak| peak.strength > guest.taste.tolerance() * hardiness);
        match (park.coaster(id), pain, self.best) {
            (Some(coaster), Some(pain), _) => Thought::of_a_pain(pain.kind, coaster, pain.distance),
            _ if ride.nausea > guest.taste.stomach() * hardiness => Thought::of_nausea(ride),
            _ if ride.intensity < guest.taste.intensities().start => Thought::of_a_tame_ride(ride),
            (Some(coaster), _, Some(thrill)) => {
                Thought::of_a_thrill(thrill.kind, coaster, thrill.distance)
            }
            _ => Thought::of_an_outing(ride),
        }
    }
}
