//! Questions about many positions at once: tables, periods and counts.

mod count;
mod period;
mod table;

pub use count::{Census, Counts};
pub use period::Periodicity;
pub use table::{Cell, Extent, Genus, GraphTable, RareValues, Summary, Table, VertexRow};
