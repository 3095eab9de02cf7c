//! Take-and-break games.

use super::entry::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
