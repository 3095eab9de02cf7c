//! The games of the syllabus that a formula solves.

pub(crate) mod coins;
pub(crate) mod euclid;
pub(crate) mod euclid_to_zero;
pub(crate) mod fibonacci;
pub(crate) mod lasker;
pub(crate) mod moore;
pub(crate) mod staircase;
#[cfg(test)]
mod tests;
pub(crate) mod wythoff;

use num_bigint::BigUint;

use crate::engine::explain::brief;
use crate::theory::{Component, Number};

/// How many components an explanation works through.
const MOST_EXPLAINED: usize = 8;

fn component(numbers: impl IntoIterator<Item = BigUint>) -> Component {
    Component::new(numbers.into_iter().map(Number::from_natural))
}

fn pair(component: &Component) -> (BigUint, BigUint) {
    (component.numbers()[0].natural(), component.numbers()[1].natural())
}

/// A theorem, and below it one line that applies it to each of the first few components.
fn applied(theorem: &str, position: &[Component], line: impl FnMut(&Component) -> String) -> String {
    let mut lines: Vec<String> = position.iter().take(MOST_EXPLAINED).map(line).collect();
    if position.len() > MOST_EXPLAINED {
        lines.push(format!("and {} more", position.len() - MOST_EXPLAINED));
    }
    format!("{theorem}\n  {}", lines.join("\n  "))
}

/// The first few of `items`, with `separator` between them.
fn listed(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    crate::text::listed(items.into_iter().map(|item| brief(&item)), 12, separator)
}

/// The numbers below `end`, the largest first.
fn descending(end: BigUint) -> impl Iterator<Item = BigUint> {
    let before = |number: &BigUint| (*number != BigUint::ZERO).then(|| number - 1_u8);
    std::iter::successors(before(&end), before)
}

/// What a move takes from each pile that it lowers, in words.
fn describe_takes(from: &Component, to: &[Component]) -> Option<String> {
    let [to] = to else { return None };
    let takes = from.numbers().iter().zip(to.numbers()).enumerate().filter_map(|(index, (before, after))| {
        let taken = before.checked_sub(after).filter(|taken| !taken.is_zero())?;
        Some(format!("{taken} from pile {}", index + 1))
    });
    Some(format!("take {}{}", takes.collect::<Vec<_>>().join(" and "), leaving(to)))
}

/// ", leaving (1, 2)", unless there are too many numbers to read.
fn leaving(to: &Component) -> String {
    if to.numbers().len() <= 32 { format!(", leaving {to}") } else { String::new() }
}
