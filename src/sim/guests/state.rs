//! The guests through one of their steps, as plain data for the frame thread.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::digest::Digest;
use super::guest::{Activity, Guest, GuestId, Posture};
use super::plan::{Pastime, Plan, Purpose};
use super::reaction::Reaction;
use super::taste::Taste;
use super::thought::Thought;
use super::{Crowd, GUEST_STEP};
use crate::catalog::Service;
use crate::document::{RideId, RideOffer};
use crate::park::{CoasterId, Money};
use crate::scene::{Appearance, FarBlock, FarGuest};

/// In metres.
const BLOCK_SIDE: f32 = 12.0;

pub struct CrowdState {
    /// The world's, at the start of the step.
    time: f64,
    /// Block by block.
    pub pedestrians: Vec<Pedestrian>,
    pub blocks: Vec<CrowdBlock>,
    /// It is made here, so that the frame thread's work does not grow with the crowd.
    pub from_afar: Arc<Vec<FarGuest>>,
    /// Ride by ride, and seat by seat.
    pub riders: Vec<Rider>,
    pub selected: Option<Portrait>,
    pub digest: Arc<Digest>,
}

/// Those who are on one square of ground.
pub struct CrowdBlock {
    pub middle: Vec3,
    pub pedestrians: Range<usize>,
    pub from_afar: FarBlock,
}

/// Its pairs are for the step's start and its end.
pub struct Pedestrian {
    pub id: GuestId,
    pub appearance: Appearance,
    pub posture: Posture,
    pub has_snack: bool,
    pub feet: [Vec3; 2],
    /// Along X and Z.
    pub facing: [Vec2; 2],
    pub walked: [f32; 2],
    pub gait: f32,
}

pub struct Rider {
    pub id: GuestId,
    pub appearance: Appearance,
    pub ride: RideId,
    pub vehicle: usize,
    pub seat: usize,
    pub reactions: [Reaction; 2],
}

/// All that there is to know of one guest.
pub struct Portrait {
    pub id: GuestId,
    pub appearance: Appearance,
    pub taste: Taste,
    pub party_size: usize,
    pub wallet: Money,
    pub happiness: f64,
    pub doing: String,
    /// The newest first.
    pub thoughts: Vec<Arc<Thought>>,
    /// The one that they are at or bound for, or else would like best.
    pub coaster: Option<CoasterId>,
}

impl CrowdState {
    pub(super) fn of(crowd: &Crowd) -> Self {
        let guests = &crowd.population.guests;
        let mut pedestrians = Vec::with_capacity(guests.len());
        for party in crowd.population.parties.values() {
            for (id, guest) in party.members.iter().map(|&id| (id, &guests[id])) {
                if !matches!(guest.activity, Activity::Riding(_)) {
                    pedestrians.push(Pedestrian::of(id, guest, party.snacking_until > crowd.time));
                }
            }
        }
        pedestrians.sort_by_cached_key(Pedestrian::block);
        let mut from_afar = Vec::with_capacity(pedestrians.len());
        let blocks = blocks_of(&pedestrians, &mut from_afar);
        let mut riders = Vec::new();
        for ride in &crowd.park.access.rides {
            for (number, occupant) in crowd.stations[&ride.id].seats.iter().enumerate() {
                riders.extend(occupant.as_ref().filter(|occupant| occupant.is_seated()).map(
                    |occupant| Rider {
                        id: occupant.guest,
                        appearance: guests[occupant.guest].appearance,
                        ride: ride.id,
                        vehicle: number / ride.seats,
                        seat: number % ride.seats,
                        reactions: occupant.experience.reactions,
                    },
                ));
            }
        }
        let selected = crowd.attention.selected.and_then(|id| Portrait::of(id, crowd));
        Self {
            time: crowd.time,
            pedestrians,
            blocks,
            from_afar: from_afar.into(),
            riders,
            selected,
            digest: Arc::clone(crowd.digest()),
        }
    }

    pub fn pedestrians_in(&self, block: &CrowdBlock) -> &[Pedestrian] {
        &self.pedestrians[block.pedestrians.clone()]
    }

    /// How far through the step a time is.
    pub fn blend(&self, time: f64) -> f32 {
        ((time - self.time) / GUEST_STEP).clamp(0.0, 1.0) as f32
    }
}

fn blocks_of(pedestrians: &[Pedestrian], from_afar: &mut Vec<FarGuest>) -> Vec<CrowdBlock> {
    let mut blocks = Vec::new();
    let mut first = 0;
    for together in pedestrians.chunk_by(|a, b| a.block() == b.block()) {
        let seen = together.iter().filter(|each| each.posture != Posture::Hidden);
        blocks.push(CrowdBlock {
            middle: together.iter().map(|each| each.feet[1]).sum::<Vec3>() / together.len() as f32,
            pedestrians: first..first + together.len(),
            from_afar: FarBlock::add_to(
                from_afar,
                seen.map(|each| (each.appearance, each.feet[1])),
            ),
        });
        first += together.len();
    }
    blocks
}

impl Pedestrian {
    fn block(&self) -> [i16; 2] {
        [self.feet[1].x, self.feet[1].z].map(|metres| (metres / BLOCK_SIDE) as i16)
    }

    fn of(id: GuestId, guest: &Guest, has_snack: bool) -> Self {
        let stride = guest.feet.distance(guest.last_feet);
        Self {
            id,
            appearance: guest.appearance,
            posture: if guest.activity == Activity::Held { Posture::Hidden } else { guest.posture },
            has_snack,
            feet: [guest.last_feet.as_vec3(), guest.feet.as_vec3()],
            facing: [guest.last_facing.as_vec2(), guest.facing.as_vec2()],
            walked: [guest.walked as f32, (guest.walked + stride) as f32],
            gait: guest.gait as f32,
        }
    }

    pub fn feet_at(&self, blend: f32) -> Vec3 {
        self.feet[0].lerp(self.feet[1], blend)
    }
}

impl Portrait {
    fn of(id: GuestId, crowd: &Crowd) -> Option<Self> {
        let guest = crowd.population.guests.get(id)?;
        let party = &crowd.population.parties[guest.party];
        let pull = |ride: &RideOffer| {
            let is_theirs = party.is_bound_for(ride.id)
                || crowd.stations[&ride.id].guests().any(|each| each == id);
            if is_theirs { f64::INFINITY } else { guest.taste.appeal(ride) }
        };
        let coasters = crowd.park.access.rides.iter().filter_map(|ride| match ride.id {
            RideId::Coaster(coaster) if ride.closure.is_none() => Some((coaster, pull(ride))),
            _ => None,
        });
        Some(Self {
            id,
            appearance: guest.appearance,
            taste: guest.taste,
            party_size: party.members.len(),
            wallet: party.wallet,
            happiness: guest.happiness,
            doing: doing(guest.activity, party.plan, crowd),
            thoughts: guest.thoughts.iter().cloned().collect(),
            coaster: coasters.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(coaster, _)| coaster),
        })
    }
}

fn doing(activity: Activity, plan: Plan, crowd: &Crowd) -> String {
    let at = |words: &str, id: RideId| {
        format!("{words} {}", crowd.park.access.ride(id).map_or("a ride", |ride| &ride.name))
    };
    let words = match (activity, plan) {
        (Activity::Queueing(ride), _) => return at("Queueing for", ride),
        (Activity::Boarding(ride) | Activity::Riding(ride), _) => return at("Riding", ride),
        (Activity::Leaving(ride), _) => return at("Leaving", ride),
        (Activity::Held, _) => "Dangling",
        (_, Plan::Going(errand)) => match errand.purpose {
            Purpose::Ride(ride) => return at("Going to", ride),
            Purpose::Stall(stall) if stall.service == Service::Toilet => "Going to the toilets",
            Purpose::Stall(_) => "Going to a stall",
            Purpose::Stroll => "Strolling",
            Purpose::Home(_) => "Going home",
        },
        (_, Plan::Visiting) => "Waiting for the others",
        (_, Plan::Pausing { pastime: Pastime::Buying(_), .. }) => "At a stall",
        (_, Plan::Pausing { pastime: Pastime::Resting(_), .. }) => "Resting",
        (_, Plan::Pausing { pastime: Pastime::Watching(_), .. }) => "Watching a coaster",
        _ => "Looking about",
    };
    words.into()
}
