//! Every position up to a size.

mod columns;
mod groups;
mod reachable;
mod report;
mod request;
mod sheet;

pub use reachable::Row;
pub use report::TableReport;
#[cfg(feature = "plot")]
pub(super) use report::check_plot;
pub use request::{TableOutput, TableRequest};
pub use sheet::Sheet;
