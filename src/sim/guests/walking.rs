//! Moves a party over the paths: down its flow field, together, and apart from others.

use glam::DVec2;

use super::guest::{Guest, Guests};
use super::neighbours::Neighbours;
use super::party::Party;
use super::plan::Plan;
use super::wayfinder::Wayfinder;
use super::{GUEST_STEP, StepContext};
use crate::document::{CompiledPark, FlowField, Network, NodeId};
use crate::math::Area;
use crate::park::land::WATER_LEVEL;

/// How strongly each of these steers a guest, beside the flow's 1.
const SEPARATION: f64 = 2.2;
const SIDESTEP: f64 = 1.2;
const COHESION: f64 = 0.4;
const DRIFT: f64 = 0.3;
const KEEPING_RIGHT: f64 = 0.08;
/// However they are pushed, they keep this much of their pace along the flow. So no crowd locks.
const LEAST_HEADWAY: f64 = 0.25;
/// A party stays within about these metres, and drifts no nearer than those to a path's edge.
const PARTY_RADIUS: f64 = 1.1;
const EDGE_MARGIN: f64 = 1.2;
/// A guest is this much quicker for each metre that they are behind the others.
const CATCHING_UP: f64 = 0.1;
/// As shares of the party's pace.
const SLOWEST: f64 = 0.55;
const QUICKEST: f64 = 1.35;
/// The share of the way to a new velocity that is taken in a step.
const AGILITY: f64 = 0.35;
/// Those who stand shuffle aside at up to these metres a second, if they are pushed by that much.
const SHUFFLING_SPEED: f64 = 0.45;
const JOSTLE: f64 = 0.35;
/// Getting these metres nearer is progress. With none for those seconds, they go from node to node.
const PROGRESS: f64 = 0.5;
const PATIENCE: f64 = 4.0;
/// One who has not found a path in these seconds is put on one.
const LONGEST_STRAY: f64 = 30.0;
/// They walk round scenery that is within these metres.
const SCENERY_BERTH: f64 = 0.8;

/// What a party has in common in one step.
struct March<'a> {
    field: &'a FlowField,
    middle: DVec2,
    mean_metres: f64,
    reach: f64,
    pace: f64,
    drift: f64,
}

pub(super) fn walk(
    party: &mut Party,
    guests: &mut Guests,
    wayfinder: &mut Wayfinder,
    neighbours: &Neighbours,
    context: &StepContext,
) {
    let park = context.park;
    let network = &park.access.network;
    if let (Plan::Going(errand), None) = (party.plan, &party.field) {
        party.field = wayfinder.field_to(errand.place, network);
    }
    let march = March::of(party, guests, network);
    for (number, &member) in party.members.iter().enumerate() {
        let guest = &mut guests[member];
        if !guest.is_on_paths() {
            continue;
        }
        match party.plan {
            Plan::Pausing { pastime, .. } if pastime.occupy(guest, number) => continue,
            Plan::Going(_) if !guest.headway.has_arrived => {
                guest.headway.seconds_without += GUEST_STEP
            }
            _ => {}
        }
        let Some(node) = network.node_at(guest.place()) else {
            stray(guest, party.pace, park);
            continue;
        };
        guest.refuge = None;
        let push = neighbours.push_on(guest.place(), node, network);
        let step = match march.as_ref().filter(|_| !guest.headway.has_arrived) {
            Some(march) => march.step(guest, node, push, network),
            None if push.length() > JOSTLE => {
                push.clamp_length_max(1.0) * SHUFFLING_SPEED * GUEST_STEP
            }
            None => DVec2::ZERO,
        };
        let place = guest.place() + step;
        if let Some(node) = network.node_at(place) {
            guest.feet = park.landscape.on_deck_or_ground(place, network.deck_height(node, place));
        }
    }
}

impl<'a> March<'a> {
    fn of(party: &'a Party, guests: &Guests, network: &Network) -> Option<Self> {
        let (Plan::Going(errand), Some(field)) = (party.plan, &party.field) else { return None };
        let mut march = Self {
            field,
            middle: DVec2::ZERO,
            mean_metres: 0.0,
            reach: errand.reach(),
            pace: party.pace,
            drift: party.drift,
        };
        let mut count = 0.0;
        for guest in
            party.members.iter().map(|&member| &guests[member]).filter(|guest| guest.is_on_paths())
        {
            if let Some(node) = network.node_at(guest.place()) {
                count += 1.0;
                march.middle += (guest.place() - march.middle) / count;
                march.mean_metres += (field.metres_from(node) - march.mean_metres) / count;
            }
        }
        Some(march)
    }

    fn step(&self, guest: &mut Guest, node: NodeId, push: DVec2, network: &Network) -> DVec2 {
        let metres = self.field.metres_from(node);
        let headway = &mut guest.headway;
        headway.has_arrived = metres < self.reach;
        if headway.has_arrived || metres < *headway.best.get_or_insert(metres) - PROGRESS {
            headway.best = Some(metres);
            headway.seconds_without = 0.0;
        }
        let haste = 1.0 + (metres - self.mean_metres) * CATCHING_UP;
        let pace = self.pace * haste.clamp(SLOWEST, QUICKEST);
        let wish =
            guest.wish.lerp(self.heading(guest.place(), node, push, network) * pace, AGILITY);
        let is_open = network.node_at(guest.place() + wish * GUEST_STEP).is_some();
        guest.wish = if is_open && guest.headway.seconds_without < PATIENCE {
            wish
        } else {
            (network.middle(network.next_node(self.field, node)) - guest.place())
                .normalize_or_zero()
                * pace
        };
        guest.stride(guest.wish)
    }

    /// Of a length up to 1.
    fn heading(&self, place: DVec2, node: NodeId, push: DVec2, network: &Network) -> DVec2 {
        let flow = network.flow(self.field, node).normalize_or_zero();
        let right = flow.perp();
        let drift = DRIFT * self.drift + KEEPING_RIGHT;
        let has_room = network.node_at(place + right * drift.signum() * EDGE_MARGIN).is_some();
        let to_middle = self.middle - place;
        let together =
            to_middle.normalize_or_zero() * (to_middle.length() - PARTY_RADIUS).clamp(0.0, 1.0);
        // Two who meet head on both step to their right.
        let sidestep = (-push.dot(flow)).max(0.0) * SIDESTEP;
        let heading = flow
            + right * (sidestep + if has_room { drift } else { 0.0 })
            + together * COHESION
            + push * SEPARATION;
        let heading = heading.clamp_length_max(1.0);
        heading + flow * (LEAST_HEADWAY - heading.dot(flow)).max(0.0)
    }
}

/// For one whose path has gone, or who has been put down beside it.
fn stray(guest: &mut Guest, pace: f64, park: &CompiledPark) {
    let network = &park.access.network;
    let place = guest.place();
    let nearest_path = || {
        network
            .nearest(place)
            .or_else(|| network.nearest(park.access.home?))
            .map(|node| network.middle(node))
    };
    let Some((refuge, seconds)) = guest.refuge.or_else(|| Some((nearest_path()?, 0.0))) else {
        return;
    };
    guest.refuge = Some((refuge, seconds + GUEST_STEP));
    guest.headway.best = None;
    let straight = (refuge - place).normalize_or_zero();
    let step = guest.stride(
        (straight + round_scenery(place, straight, refuge, park)).normalize_or_zero() * pace,
    );
    let feet = park.landscape.underfoot(place + step);
    if seconds > LONGEST_STRAY || feet.y <= WATER_LEVEL {
        guest.put_at(park.landscape.underfoot(refuge));
    } else {
        guest.feet = feet;
    }
}

/// Sideways, from whatever stands just ahead. What is right beside the refuge is not avoided.
fn round_scenery(place: DVec2, heading: DVec2, refuge: DVec2, park: &CompiledPark) -> DVec2 {
    let mut swerve = DVec2::ZERO;
    for prop in park.land().scenery.near(Area::around(place, SCENERY_BERTH)) {
        let berth = if prop.kind.natural { SCENERY_BERTH } else { prop.radius() + SCENERY_BERTH };
        let away = place - prop.place;
        if away.length() < berth && refuge.distance(prop.place) > berth {
            let outward = away.normalize_or_zero();
            let inward_part = (-heading.dot(outward)).max(0.0);
            swerve +=
                (outward + outward.perp() * outward.perp().dot(heading).signum()) * inward_part;
        }
    }
    swerve
}
