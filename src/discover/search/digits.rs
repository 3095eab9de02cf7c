//! A recurrence on the last digits: for each residue, the value is linear in the rest of n and in its value.

use crate::discover::data::{Data, Row, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::{Expr, Op};

pub(super) fn search(data: &Data) -> Option<Expr> {
    data.sequence().filter(|_| data.target == Target::Value)?;
    let moduli = (2..=10).map(|base| (base, base)).chain([(2, 4), (2, 8), (3, 9)]);
    let recurrence = |(base, modulus): (i64, i64)| {
        let mut groups: Vec<(Expr, Vec<i64>)> = Vec::new();
        for residue in 0..modulus {
            let term = term(data, base, modulus, residue)?;
            match groups.iter_mut().find(|group| group.0 == term) {
                Some(group) => group.1.push(residue),
                None => groups.push((term, vec![residue])),
            }
        }
        groups.sort_by_key(|group| (group.0.is_recursive(), group.1.len()));
        let (last, _) = groups.pop()?;
        let digit = Expr::number(0).with(Modulo, modulus);
        let case = |rest, (term, residues): (Expr, Vec<i64>)| digit.clone().among(&residues).choose(term, rest);
        data.complete(&groups.into_iter().rev().fold(last, case)).ok()
    };
    moduli.filter_map(recurrence).min_by_key(Expr::size)
}

/// The simplest term for one residue, the smallest piles aside.
fn term(data: &Data, base: i64, modulus: i64, residue: i64) -> Option<Expr> {
    let in_class = |row: &&Row| i64::from(row.level()) % modulus == residue && Some(row.level()) > data.small();
    let rows: Vec<&Row> = data.rows.iter().filter(in_class).collect();
    let [.., before, last] = rows[..] else { return None };
    let rest = |row: &Row| i64::from(row.level()) / modulus;
    let calls = [0, 1, -1, 2, base, modulus].into_iter().flat_map(|factor| [(factor, base), (factor, modulus)]);
    calls.into_iter().find_map(|(factor, divisor)| {
        let call = Expr::new(Op::Recur, [Expr::number(0).with(Divide, divisor)]).with(Multiply, factor).simplified();
        let remainder = |row: &Row| Some(row.answer - i64::try_from(data.evaluate(&call, row)?).ok()?);
        let slope = (remainder(last)? - remainder(before)?).checked_div(rest(last) - rest(before))?;
        let shift = remainder(last)? - slope * rest(last);
        let linear = Expr::number(0).with(Divide, modulus).with(Multiply, slope);
        let term = linear.with(Add, call).with(Add, shift).simplified();
        rows.iter().all(|row| data.agrees(&term, row)).then_some(term)
    })
}
