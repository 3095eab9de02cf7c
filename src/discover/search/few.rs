//! Losing positions that are so few that a person would list them.

use crate::discover::data::{Data, Target};
use crate::discover::formula::Expr;

const MOST_LISTED: usize = 4;

/// The list of the losing positions, if they are few and the table goes far beyond the last of them.
pub(super) fn listed(data: &Data) -> Option<Expr> {
    if data.target != Target::Losing || data.arity.is_none_or(|arity| arity < 2) || data.settings.len() > 1 {
        return None;
    }
    let mut losing = Vec::from_iter(data.rows.iter().filter(|row| row.answer == 1).take(MOST_LISTED + 1));
    losing.sort_by_key(|row| &row.numbers);
    let is_far = losing.iter().all(|row| 3 * row.level() <= data.extent);
    let listed = || data.with_exceptions(&data.literal(0), losing.iter().map(|row| (&row.numbers[..], 1)));
    (is_far && (2..=MOST_LISTED).contains(&losing.len())).then(listed)
}
