//! Arithmetic on points.

/// To two decimals, as gradebooks keep them. Adding zero turns -0 into 0.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
