//! A legend of the squares' numbers may stand beside each board, and its rows look like moves with values.

use super::tokens::Number;
use crate::game::Shape;

#[derive(Default)]
pub struct LegendRows {
    /// The first number of each row so far.
    starts: Vec<f64>,
    records_before: usize,
}

impl LegendRows {
    /// Takes a line's numbers, and how many records came before it. Where it ends a legend, gives how many came before that.
    pub fn ends_with(&mut self, numbers: &[Number], records: usize, shape: Shape) -> Option<usize> {
        let first = numbers.first()?.value;
        let is_a_row =
            numbers.len() == shape.cols && numbers.windows(2).all(|pair| pair[1].value == pair[0].value + 1.0);
        if !is_a_row || self.starts.last().is_some_and(|last| (first - last).abs() != shape.cols as f64) {
            self.starts.clear();
        }
        if self.starts.is_empty() {
            self.records_before = records;
        }
        self.starts.extend(is_a_row.then_some(first));
        (self.starts.len() == shape.rows).then(|| {
            self.starts.clear();
            self.records_before
        })
    }
}
