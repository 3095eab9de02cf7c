//! Reading text as people save it, and writing files safely.

mod encoding;
mod file;
mod literal;
mod notation;
mod reader;
mod size;
mod wording;

pub use encoding::Utf8;
pub(crate) use encoding::{decode, plain};
pub(crate) use file::open;
pub use file::write_whole;
pub(crate) use literal::{Group, parse_literals};
pub(crate) use notation::{parse_groups, summands};
pub use reader::Reader;
pub(crate) use reader::{Tokens, signed};
pub use size::parse_size;
pub(crate) use wording::{brief, closest, listed, plural, quoted};
