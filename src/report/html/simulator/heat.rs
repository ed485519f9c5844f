//! The three arrays as heat maps.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::game::{Arrays, Grid, Position, Square};
use crate::report::html::figures::squares;

const SHADES: usize = 5;

pub struct Heat<'a> {
    pub position: &'a Position,
    pub arrays: &'a Arrays,
    pub choice: Option<Square>,
    pub selected: Option<Square>,
    /// Where a click on a cell leads.
    pub address: Option<&'a dyn Fn(Square) -> String>,
}

impl Heat<'_> {
    pub fn maps(&self) -> Markup {
        html! {
            (self.map("Defensive", &self.arrays.defensive, None))
            (self.map("Offensive", &self.arrays.offensive, None))
            (self.map("Sum", &self.arrays.sum(), self.choice))
        }
    }

    fn map(&self, name: &str, grid: &Grid, choice: Option<Square>) -> Markup {
        // Shades go by rank, or one winning bonus would flatten every other cell.
        let values: BTreeSet<i64> = grid.cells().map(|(_, value)| value).filter(|&value| value > 0).collect();
        squares(html! { (name) }, [grid.size(); 2], |square| {
            let value = grid.at(square).unwrap_or(0);
            let shade = (values.range(..=value).count() * SHADES).div_ceil(values.len().max(1));
            html! {
                td.{ "h" (shade) }.chosen[choice == Some(square)].ring[self.selected == Some(square)].played[!self.position.board.is_free(square)] {
                    @match self.address {
                        Some(address) => a id={ (name.to_lowercase()) "-" (square.row) "-" (square.col) } href=(address(square)) { (value) },
                        None => (value),
                    }
                }
            }
        })
    }
}
