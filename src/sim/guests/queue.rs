//! A ride's queue, in two files.

use std::collections::VecDeque;

use glam::Vec3Swizzles;

use super::guest::{Activity, GuestId, Guests};
use crate::document::{RideOffer, Walkway};

/// In metres: from one guest to the next in a file, and from the walkway's middle to a file.
const SPACING: f64 = 0.8;
const ASIDE_ON_GROUND: f64 = 0.34;
const ASIDE_ON_PLATFORM: f64 = 0.22;
/// Nobody joins a queue that would take longer than these seconds.
const LONGEST_WAIT: f64 = 270.0;

#[derive(Clone, Copy)]
pub(super) struct Waiter {
    pub guest: GuestId,
    pub along: f64,
    /// 0 or 1.
    file: usize,
    pub since: f64,
}

#[derive(Default)]
pub(super) struct Queue {
    /// The first is next.
    pub waiters: VecDeque<Waiter>,
}

fn aside(file: usize, along: f64, way: &Walkway) -> f64 {
    let offset = if along < way.ground_from { ASIDE_ON_PLATFORM } else { ASIDE_ON_GROUND };
    if file == 0 { -offset } else { offset }
}

impl Queue {
    /// How inviting it is to some more: 1 when empty, and 0 if it has no room for them.
    pub fn room_after(&self, joining: usize, ride: &RideOffer) -> f64 {
        let Some(ways) = ride.open_ways() else { return 0.0 };
        let standing_room = 2.0 * ways.queue.length() / SPACING;
        let bearable = LONGEST_WAIT / ride.interval * ride.seats as f64;
        let most = standing_room.min(bearable.max(ride.seats as f64));
        if (self.waiters.len() + joining) as f64 > most {
            return 0.0;
        }
        1.0 - self.waiters.len() as f64 / most
    }

    /// They walk in from its entrance.
    pub fn add(&mut self, members: &[GuestId], ride: &RideOffer, guests: &mut Guests, time: f64) {
        let Some(ways) = ride.open_ways() else { return };
        for &guest in members {
            let file = self.waiters.back().map_or(0, |last| 1 - last.file);
            self.waiters.push_back(Waiter { guest, along: ways.queue.length(), file, since: time });
            guests[guest].take_up(Activity::Queueing(ride.id));
        }
    }

    /// They are in their places already.
    pub fn add_at_once(
        &mut self,
        members: &[GuestId],
        ride: &RideOffer,
        guests: &mut Guests,
        time: f64,
    ) {
        let Some(ways) = ride.open_ways() else { return };
        let first = self.waiters.len();
        self.add(members, ride, guests, time);
        for (number, waiter) in self.waiters.iter_mut().enumerate().skip(first) {
            let held_back =
                (number.saturating_sub(ride.seats) / 2) as f64 * SPACING + ways.queue.ground_from;
            let packed = (number / 2) as f64 * SPACING;
            waiter.along = if number < ride.seats {
                packed
            } else {
                held_back.max(packed).min(ways.queue.length())
            };
            guests[waiter.guest].put_at(
                ways.queue.point(waiter.along, aside(waiter.file, waiter.along, &ways.queue)),
            );
        }
    }

    /// One trainload waits on the platform. The rest wait on the ground, as far as there is room.
    pub fn shuffle_forward(&mut self, way: &Walkway, seats: usize, guests: &mut Guests) {
        let mut free_from = [0.0, SPACING / 3.0];
        let needed = (self.waiters.len().saturating_sub(seats) / 2) as f64 * SPACING;
        let barrier = way.ground_from.min(way.length() - needed);
        for (number, Waiter { guest, along, file, .. }) in self.waiters.iter_mut().enumerate() {
            if number == seats {
                free_from = free_from.map(|from| from.max(barrier));
            }
            let guest = &mut guests[*guest];
            *along = along.min(way.length());
            let goal = f64::min(free_from[*file], *along);
            if guest.step_along(way, along, goal, aside(*file, *along, way)) {
                guest.face(
                    (way.point(*along - SPACING, 0.0) - way.point(*along + SPACING, 0.0)).xz(),
                );
            }
            free_from[*file] = *along + SPACING;
        }
    }
}
