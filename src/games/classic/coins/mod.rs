//! Coin-turning games. A move turns some coins over, and the last of them must go from head to tail.
//!
//! Each head is a component of its own, and a move leaves a new head wherever it turns another coin. Where there is
//! one already, [`Position::after`](crate::Position::after) takes both away.

mod corners;
mod row;
mod ruler;
mod search;
#[cfg(test)]
mod tests;
mod turtles;

pub(crate) use corners::Corners;
pub(crate) use ruler::Ruler;
pub(crate) use turtles::{MockTurtles, Turtles};

use crate::theory::{Component, Error, Result};

const WHY_A_SUM: &str = "Turning a head to a tail is as good as adding a second head in its place, since two equal \
                         games cancel. So each head is a game of its own.";

/// Refuses a head at place 0.
fn in_a_row(named: Component) -> Result<Component> {
    if named.numbers()[0].is_zero() {
        return Err(Error::input("there is no coin 0: the places in a row count from 1")
            .with_hint("if your problem counts them from 0, add 1 to each"));
    }
    Ok(named)
}

fn describe_turns(from: &Component, to: &[Component]) -> String {
    let others: Vec<String> = to.iter().map(Component::to_string).collect();
    if others.is_empty() {
        format!("turn over coin {from} alone")
    } else {
        format!("turn over coins {} and {from}", others.join(", "))
    }
}
