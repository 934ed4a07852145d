//! Linear least squares in which each term joins only a few neighbouring unknowns.

/// The most unknowns in one term.
pub const BAND: usize = 8;
/// Keeps an unknown that no term mentions at zero.
const DAMPING: f64 = 1e-9;

/// The normal equations of a sum of squares.
#[derive(Clone)]
pub struct LeastSquares {
    /// Each row of the symmetric matrix, from its diagonal rightward.
    rows: Vec<[f64; BAND]>,
    right_side: Vec<f64>,
}

impl LeastSquares {
    pub fn new(unknowns: usize) -> Self {
        let mut row = [0.0; BAND];
        row[0] = DAMPING;
        Self { rows: vec![row; unknowns], right_side: vec![0.0; unknowns] }
    }

    /// Adds the square of `constant` plus the unknowns from `first` on, each times its factor.
    pub fn add(&mut self, first: usize, factors: &[f64], constant: f64) {
        for (offset, &factor) in factors.iter().enumerate() {
            let row = &mut self.rows[first + offset];
            for (entry, other) in row.iter_mut().zip(&factors[offset..]) {
                *entry += factor * other;
            }
            self.right_side[first + offset] -= factor * constant;
        }
    }

    /// The unknowns that make the sum least, by Gaussian elimination within the band.
    pub fn solve(self) -> Vec<f64> {
        let Self { mut rows, right_side: mut values } = self;
        let count = rows.len();
        for pivot in 0..count {
            let row = rows[pivot];
            for offset in 1..BAND.min(count - pivot) {
                let multiple = row[offset] / row[0];
                for (entry, above) in rows[pivot + offset].iter_mut().zip(&row[offset..]) {
                    *entry -= multiple * above;
                }
                values[pivot + offset] -= multiple * values[pivot];
            }
        }
        for index in (0..count).rev() {
            let later = rows[index][1..].iter().zip(&values[index + 1..]);
            let known: f64 = later.map(|(entry, value)| entry * value).sum();
            values[index] = (values[index] - known) / rows[index][0];
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equations_that_agree_are_solved_exactly() {
        let wanted: Vec<f64> = (0..40).map(|index| f64::from(index).sin()).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut problem = LeastSquares::new(wanted.len());
        for first in (0..=wanted.len() - BAND).cycle().take(400) {
            let factors = [(); BAND].map(|()| random.f64() - 0.5);
            let sum: f64 = factors.iter().zip(&wanted[first..]).map(|(a, b)| a * b).sum();
            problem.add(first, &factors, -sum);
        }
        for (found, wanted) in problem.solve().into_iter().zip(wanted) {
            assert!((found - wanted).abs() < 1e-6, "{found} is not {wanted}");
        }
    }

    #[test]
    fn equations_that_disagree_meet_at_their_mean() {
        let mut problem = LeastSquares::new(1);
        problem.add(0, &[1.0], -2.0);
        problem.add(0, &[1.0], -6.0);
        assert!((problem.solve()[0] - 4.0).abs() < 1e-6);
    }
}
