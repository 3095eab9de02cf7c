//! Answers that a finite automaton reads off the digits of the pile.
//!
//! Two prefixes lead to the same state when every continuation in the table gives both the same answer.

use std::sync::Arc;

use crate::discover::data::{Data, Target};
use crate::discover::formula::{Automaton, Binary, Expr, Op};

const MOST_STATES: usize = 32;
/// Fewer continuations than this cannot tell states apart.
const LEAST_CONTINUATIONS: usize = 8;

pub(super) fn search(data: &Data) -> Option<Expr> {
    let sequence = data.sequence()?;
    let formula = |base: usize| {
        let output = Expr::new(Op::Automaton(Arc::new(learn(sequence, base)?)), [Expr::number(0)]);
        data.complete(&if data.target == Target::Losing { output.with(Binary::Equal, 1) } else { output }).ok()
    };
    (2..=10).filter_map(formula).min_by_key(Expr::size)
}

fn learn(sequence: &[Option<i64>], base: usize) -> Option<Automaton> {
    let alike = |earlier: usize, later: usize| {
        let widths = std::iter::successors(Some(1), |width| Some(width * base));
        widths.take_while(|width| later * width < sequence.len() && *width < sequence.len()).all(|width| {
            let pairs = sequence[earlier * width..].iter().zip(&sequence[later * width..]).take(width);
            pairs.into_iter().all(|(x, y)| x == y || x.is_none() || y.is_none())
        })
    };
    let (mut prefixes, mut next) = (vec![0], Vec::new());
    while next.len() < prefixes.len() * base {
        let longer = prefixes[next.len() / base] * base + next.len() % base;
        if (longer + 1) * LEAST_CONTINUATIONS.max(base) > sequence.len() || prefixes.len() > MOST_STATES {
            return None;
        }
        let state = prefixes.iter().position(|&prefix| alike(prefix, longer)).unwrap_or(prefixes.len());
        if state == prefixes.len() {
            prefixes.push(longer);
        }
        next.push(state as i64);
    }
    let output = prefixes.iter().map(|&prefix| sequence[prefix].unwrap_or(0)).collect();
    Some(Automaton { base: base as i64, next, output })
}
