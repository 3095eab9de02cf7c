//! The algorithms that compute a table of values, one for each kind of game.

mod any_code;
mod octal;
mod primes;
mod subtraction;
pub(super) mod value_set;

use super::{Rules, Series};
use crate::theory::{Budget, Error, ErrorKind, Instructions, Result, Values};

/// Appends values to a table. It may be handed one that it did not compute, such as a checkpoint's.
pub(super) trait Tabulator: Send {
    /// Extends `values` to `length`. After an error they are still right, and the next call goes on from there.
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()>;

    /// The memory that a table is expected to need for each heap.
    fn bytes_for_each_heap(&self) -> u64;

    /// How long a table it computes in a few milliseconds.
    fn quick_length(&self) -> usize;
}

pub(super) fn for_rules(rules: &Rules) -> Box<dyn Tabulator> {
    match rules {
        Rules::Only(amounts) => Box::new(subtraction::Ranges::only(amounts)),
        Rules::AllBut(amounts) => Box::new(subtraction::Ranges::all_but(amounts)),
        Rules::Series(Series::Primes) => Box::new(primes::Primes::default()),
        Rules::Series(series) => Box::new(subtraction::Listed(*series)),
        Rules::Code(code) if code.tail.is_empty() && code.most_parts() == 2 => {
            Box::new(octal::Octal::new(code, Instructions::chosen()))
        }
        Rules::Code(code) => Box::new(any_code::AnyCode::new(code)),
        Rules::UnequalSplit => Box::new(octal::Octal::unequal_split(Instructions::chosen())),
    }
}

/// Makes room for `length` items, or says that the machine has none.
pub(super) fn reserve<T>(list: &mut Vec<T>, length: usize) -> Result<()> {
    let refused = |_| Error::new(ErrorKind::Memory, format!("the system has no memory for {length} values"));
    list.try_reserve_exact(length.saturating_sub(list.len())).map_err(refused)
}
