//! Questions about many positions at once: tables, periods, misère quotients and counts.

mod count;
mod period;
mod quotient;
mod table;

pub use count::{Census, Counts};
pub use period::Periodicity;
pub use quotient::Quotient;
pub use table::{Cell, Extent, Genus, GraphTable, RareValues, Summary, Table, VertexRow};
