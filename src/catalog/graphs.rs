//! Games on graphs.

use super::entry::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
