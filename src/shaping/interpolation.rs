//! Smooth interpolation between points along a line.

/// An interpolated point lies on the polynomial through this many points on each side.
pub const INTERPOLATION_REACH: usize = 3;

/// Lagrange's weights of the points nearest to a distance, each with its index. `distances` are
/// those of all the points, and rise.
pub fn weights(distances: &[f64], at: f64) -> impl Iterator<Item = (usize, f64)> {
    let count = distances.len().min(2 * INTERPOLATION_REACH);
    let next = distances.partition_point(|&distance| distance <= at);
    let first = next.saturating_sub(INTERPOLATION_REACH).min(distances.len() - count);
    let nearest = first..first + count;
    nearest.clone().map(move |index| {
        let mut weight = 1.0;
        for other in nearest.clone().filter(|&other| other != index) {
            weight *= (at - distances[other]) / (distances[index] - distances[other]);
        }
        (index, weight)
    })
}
