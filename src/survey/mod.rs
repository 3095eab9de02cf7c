//! Questions about many positions at once: tables, periods and counts.

mod count;
mod period;
mod table;

pub use count::*;
pub use period::*;
pub use table::*;
