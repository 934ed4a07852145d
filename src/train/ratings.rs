//! Excitement, intensity and nausea. `docs/physics.md` says how the weights were fitted.

/// A score is the sum of its factors up to this, and then only nears the most.
const KNEE: f64 = 8.0;
const MOST: f64 = 10.0;

/// What a ride is rated by. Forces are in g, and each is that of the seat where it is worst.
#[derive(Clone, Copy, Debug, Default)]
pub struct RatedFigures {
    pub top_speed: f64,
    pub drop: f64,
    pub length: f64,
    pub airtime: f64,
    pub inversions: u32,
    /// Along the force at rest, which is vertical unless riders are prone.
    pub most_load: f64,
    pub least_load: f64,
    pub most_lateral: f64,
    /// G-seconds away from the force at rest.
    pub load_strain: f64,
    pub lateral_strain: f64,
    pub spins: bool,
}

/// Something that raises a score by some points, or lowers it.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    pub name: &'static str,
    pub points: f64,
}

#[derive(Clone, Debug)]
pub struct Rating {
    pub factors: Vec<Factor>,
}

impl Rating {
    fn of<const COUNT: usize>(factors: [(&'static str, f64); COUNT]) -> Self {
        Self { factors: factors.map(|(name, points)| Factor { name, points }).into() }
    }

    fn points(&self) -> f64 {
        self.factors.iter().map(|factor| factor.points).sum()
    }

    /// From 0, and always under 10.
    pub fn score(&self) -> f64 {
        let points = self.points().max(0.0);
        if points <= KNEE {
            return points;
        }
        KNEE + levelling_off(points - KNEE, MOST - KNEE)
    }
}

/// It rises with `value` at first, and never reaches `most`.
fn levelling_off(value: f64, most: f64) -> f64 {
    value / (1.0 + value / most)
}

impl RatedFigures {
    fn pressing(&self) -> f64 {
        (self.most_load - 1.0).max(0.0)
    }

    pub fn excitement(&self) -> Rating {
        const ROUGH_FROM_G: f64 = 1.5;
        const TOO_INTENSE_FROM: f64 = 10.0;
        Rating::of([
            ("speed", 0.06 * self.top_speed),
            ("the drop", 0.18 * self.drop.sqrt()),
            ("airtime", 0.55 * self.airtime.sqrt()),
            ("inversions", 0.55 * f64::from(self.inversions).sqrt()),
            ("heavy g", 0.25 * self.pressing()),
            ("length", 0.002 * levelling_off(self.length, 1200.0)),
            ("side force", -(self.most_lateral - ROUGH_FROM_G).max(0.0)),
            ("too much force", -0.5 * (self.intensity().points() - TOO_INTENSE_FROM).max(0.0)),
        ])
    }

    pub fn intensity(&self) -> Rating {
        Rating::of([
            ("speed", 0.06 * self.top_speed),
            ("heavy g", self.pressing()),
            ("negative g", 1.2 * (-self.least_load).max(0.0)),
            ("side force", self.most_lateral),
            ("inversions", 0.2 * f64::from(self.inversions)),
        ])
    }

    /// Riders get used to a force, so time counts for less and less, and a mild one for little.
    pub fn nausea(&self) -> Rating {
        /// The range of forces, in g, of a typical big ride.
        const USUAL_RANGE: f64 = 5.5;
        let range = self.most_load - self.least_load + self.most_lateral;
        let vigour = (range / USUAL_RANGE).powi(2);
        Rating::of([
            ("inversions", 0.7 * f64::from(self.inversions).powf(0.75)),
            ("side force", 0.16 * vigour * levelling_off(self.lateral_strain, 60.0)),
            ("ups and downs", 0.03 * vigour * levelling_off(self.load_strain, 200.0)),
            ("spinning", if self.spins { 1.0 } else { 0.0 }),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// About the median of the real rides that the weights were fitted to.
    const BIG_RIDE: RatedFigures = RatedFigures {
        top_speed: 31.0,
        drop: 50.0,
        length: 1160.0,
        airtime: 8.0,
        inversions: 3,
        most_load: 4.0,
        least_load: -0.9,
        most_lateral: 1.1,
        load_strain: 59.0,
        lateral_strain: 13.0,
        spins: false,
    };

    fn scores(ride: RatedFigures) -> [f64; 3] {
        [ride.excitement(), ride.intensity(), ride.nausea()].map(|rating| rating.score())
    }

    #[test]
    fn a_typical_big_ride_is_exciting_and_not_sickening() {
        let [excitement, _, nausea] = scores(BIG_RIDE);
        assert!((7.0..8.5).contains(&excitement), "{excitement}");
        assert!((4.0..6.5).contains(&nausea), "{nausea}");
    }

    #[test]
    fn each_point_near_ten_raises_a_score_by_less_and_none_reaches_it() {
        let score = |points: u32| Rating::of([("", f64::from(points))]).score();
        for points in 8..100 {
            let gain = score(points + 1) - score(points);
            assert!(gain > 0.0 && gain < score(points) - score(points - 1), "{points}");
            assert!(score(points) < MOST);
        }
    }

    #[test]
    fn a_gentle_ride_stays_under_three_for_nausea_however_long_it_is() {
        let endless = RatedFigures {
            most_load: 1.5,
            least_load: 0.6,
            most_lateral: 0.6,
            load_strain: 1e6,
            lateral_strain: 1e6,
            spins: true,
            ..RatedFigures::default()
        };
        assert!(endless.nausea().score() < 3.0);
    }

    #[test]
    fn a_rough_ride_is_less_exciting_and_more_sickening() {
        let smooth = scores(BIG_RIDE);
        let rough = scores(RatedFigures { most_lateral: 2.5, ..BIG_RIDE });
        assert!(rough[0] < smooth[0] && rough[2] > smooth[2], "{rough:?}");
    }
}
