//! Games on boards.

use super::entry::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
