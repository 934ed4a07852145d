//! A family or a group of friends, who decide together and share a wallet.

use std::ops::Range;
use std::sync::Arc;

use enum_map::EnumMap;
use glam::DVec2;

use super::StepContext;
use super::guest::{GuestId, Guests, Headway};
use super::need::Need;
use super::plan::{Plan, Purpose};
use super::taste::Taste;
use super::thought::Thought;
use crate::document::{FlowField, RideId};
use crate::math::random::within;
use crate::park::Money;

const STAY_SECONDS: Range<f64> = 900.0..1800.0;
/// Metres a second.
const PACES: Range<f64> = 1.15..1.5;
/// A need presses at 1. A party arrives with up to this much of each.
const FIRST_NEED: f64 = 0.9;

pub(super) struct Party {
    pub members: Vec<GuestId>,
    pub taste: Taste,
    pub wallet: Money,
    pub needs: EnumMap<Need, f64>,
    pub plan: Plan,
    /// To its errand's place, once that is worked out.
    pub field: Option<Arc<FlowField>>,
    pub last_ride: Option<RideId>,
    pub pace: f64,
    /// From -1 to 1: which side of a path it is making for.
    pub drift: f64,
    pub leaves_at: f64,
    pub snacking_until: f64,
}

impl Party {
    pub fn new(taste: Taste, wallet: Money, context: &mut StepContext) -> Self {
        Self {
            members: Vec::new(),
            taste,
            wallet,
            needs: EnumMap::from_fn(|_| FIRST_NEED * context.random.f64()),
            plan: Plan::Undecided,
            field: None,
            last_ride: None,
            pace: within(PACES, context.random),
            drift: within(-1.0..1.0, context.random),
            leaves_at: context.time + within(STAY_SECONDS, context.random),
            snacking_until: 0.0,
        }
    }

    /// Of its first member.
    pub fn place(&self, guests: &Guests) -> DVec2 {
        guests[self.members[0]].place()
    }

    pub fn is_bound_for(&self, ride: RideId) -> bool {
        matches!(self.plan, Plan::Going(errand) if errand.purpose == Purpose::Ride(ride))
    }

    pub fn can_afford(&self, each: Money) -> bool {
        self.wallet >= each * self.members.len() as Money
    }

    pub fn all_think(&self, thought: Thought, guests: &mut Guests, context: &mut StepContext) {
        let thought = Arc::new(thought);
        for &member in &self.members {
            guests[member].think(Arc::clone(&thought), context);
        }
    }

    pub fn adopt(&mut self, plan: Plan, guests: &mut Guests) {
        self.plan = plan;
        self.field = None;
        for &member in &self.members {
            guests[member].headway = Headway::default();
        }
    }
}
