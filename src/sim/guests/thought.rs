//! All that guests say, with what the player can do about it.

use super::need::Need;
use super::taste::Taste;
use crate::catalog::Service;
use crate::document::{Access, Closure, CompiledCoaster, CompiledPark, RideId, RideOffer};
use crate::park::CoasterId;
use crate::train::{Pain, Thrill};

/// What a thought stops being true with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Topic {
    Ride(RideId),
    ChoiceOfRides,
    Service(Service),
    Nothing,
}

#[derive(Debug, PartialEq)]
pub struct Thought {
    pub text: String,
    /// Empty for praise.
    pub advice: &'static str,
    /// What it adds to a happiness of 0 to 1.
    pub joy: f64,
    /// The coaster that it is about, and a distance on its route.
    pub place: Option<(CoasterId, f64)>,
    pub(super) topic: Topic,
}

impl Topic {
    pub fn has_changed(self, old: &CompiledPark, new: &CompiledPark) -> bool {
        match self {
            Self::Ride(id @ RideId::Coaster(coaster)) => {
                let design = |park: &CompiledPark| park.design.coaster(coaster).cloned();
                let closure = |park: &CompiledPark| park.access.ride(id).map(|ride| ride.closure);
                design(old) != design(new) || closure(old) != closure(new)
            }
            Self::Ride(id) => new.access.ride(id).is_none(),
            Self::ChoiceOfRides => old.design.coasters != new.design.coasters,
            Self::Service(Service::Bench) => new.access.benches.len() > old.access.benches.len(),
            Self::Service(service) => {
                let has_one = |park: &CompiledPark| {
                    park.access.stalls.iter().any(|stall| stall.service == service)
                };
                has_one(old) != has_one(new)
            }
            Self::Nothing => false,
        }
    }
}

/// A coaster has a name, and a craft is "the boat".
fn called(ride: &RideOffer) -> String {
    match ride.id {
        RideId::Coaster(_) => ride.name.clone(),
        RideId::Craft(_) => format!("the {}", ride.name.to_lowercase()),
    }
}

impl Thought {
    pub fn is_good(&self) -> bool {
        self.joy > 0.0
    }

    fn new(text: impl Into<String>, advice: &'static str, joy: f64, topic: Topic) -> Self {
        Self { text: text.into(), advice, joy, place: None, topic }
    }

    fn about(ride: &RideOffer, text: String, advice: &'static str, joy: f64) -> Self {
        Self::new(text, advice, joy, Topic::Ride(ride.id))
    }

    /// `words` have the place between them.
    fn at(
        coaster: &CompiledCoaster,
        distance: f64,
        [before, after]: [&str; 2],
        advice: &'static str,
        joy: f64,
    ) -> Self {
        let distance = coaster.report.line.lap.map_or(distance, |lap| distance.rem_euclid(lap));
        let text =
            format!("{before} {} on {}{after}", coaster.name_of_place(distance), coaster.name());
        Self {
            place: Some((coaster.id, distance)),
            ..Self::new(text, advice, joy, Topic::Ride(RideId::Coaster(coaster.id)))
        }
    }

    pub(super) fn of_a_pain(pain: Pain, coaster: &CompiledCoaster, distance: f64) -> Self {
        let (words, advice) = match pain {
            Pain::Jolt => {
                (["A jolt in", " hurt my neck."], "Select it with Stretch, and press Smooth.")
            }
            Pain::Sideways => (
                ["I was thrown sideways in", ". It hurt."],
                "Select it, and press Auto-bank, or widen it.",
            ),
            Pain::Crushing => {
                (["I was squashed in", ". It hurt."], "Widen the curve, or slow the train.")
            }
            Pain::Ejection => (["The bar dug into me on", "."], "Widen the crest, or raise it."),
            Pain::Braking => (["We stopped too hard in", "."], "Brake earlier, or more gently."),
        };
        Self::at(coaster, distance, words, advice, -0.14)
    }

    pub(super) fn of_a_thrill(thrill: Thrill, coaster: &CompiledCoaster, distance: f64) -> Self {
        let words = match thrill {
            Thrill::Airtime => ["I was weightless in", "!"],
            Thrill::Falling => ["I screamed all the way down", "!"],
            Thrill::Inversion => ["I loved being upside down in", "!"],
            Thrill::Launch => ["What a kick from", "!"],
            Thrill::Weight => ["I weighed a ton in", "!"],
            Thrill::Speed => ["We flew through", "!"],
        };
        Self::at(coaster, distance, words, "", 0.16)
    }

    pub(super) fn of_an_outing(ride: &RideOffer) -> Self {
        Self::about(ride, format!("I enjoyed my ride on {}.", called(ride)), "", 0.1)
    }

    pub(super) fn of_nausea(ride: &RideOffer) -> Self {
        let advice = "Its Ratings page says what raises its nausea.";
        Self::about(ride, format!("I feel sick after {}.", called(ride)), advice, -0.1)
    }

    pub(super) fn of_a_tame_ride(ride: &RideOffer) -> Self {
        let advice = "Thrill seekers want more speed, airtime or inversions.";
        Self::about(ride, format!("I found {} too tame.", called(ride)), advice, -0.02)
    }

    pub(super) fn of_a_long_queue(ride: &RideOffer) -> Self {
        let advice = "Run more cars or trains, or open another ride.";
        Self::about(ride, format!("The queue for {} is too long.", called(ride)), advice, -0.02)
    }

    pub(super) fn of_a_closure(ride: &RideOffer, closure: Closure) -> Self {
        Self::about(ride, format!("They have closed {}.", called(ride)), closure.reason(), -0.05)
    }

    /// Why a party has found nothing to ride.
    pub(super) fn of_no_ride(taste: Taste, access: &Access) -> Self {
        let open = access.open_rides();
        let general = |text, advice| Self::new(text, advice, -0.08, Topic::ChoiceOfRides);
        match open.max_by(|a, b| taste.appeal(a).total_cmp(&taste.appeal(b))) {
            None => general(
                "There is nothing open to ride.",
                "Finish a coaster, and clear its warnings.",
            ),
            Some(ride) if taste.appeal(ride) > 0.0 => Self::of_a_long_queue(ride),
            Some(_) => general(
                "Everything here is too wild for us.",
                "Add a gentler ride: lower, slower, and with less force.",
            ),
        }
    }

    pub(super) fn of_a_lack(need: Need) -> Self {
        let (text, advice) = match need {
            Need::Food => {
                ("I am hungry, and there is nothing to eat.", "Place a food stall, from Scenery.")
            }
            Need::Drink => (
                "I am thirsty, and there is nothing to drink.",
                "Place a drinks stall, from Scenery.",
            ),
            Need::Toilet => ("I cannot find a toilet.", "Place toilets, from Scenery."),
            Need::Rest => (
                "My feet ache, and I cannot find a free bench.",
                "Place benches beside the paths, from Scenery.",
            ),
        };
        Self::new(text, advice, -0.04, Topic::Service(need.service()))
    }

    pub(super) fn of_a_snack(need: Need) -> Self {
        let text = if need == Need::Food { "That was tasty." } else { "I needed that drink." };
        Self::new(text, "", 0.05, Topic::Service(need.service()))
    }

    pub(super) fn of_a_flight() -> Self {
        Self::new("A giant picked me up!", "", 0.01, Topic::Nothing)
    }
}
