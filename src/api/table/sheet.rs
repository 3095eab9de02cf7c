//! One table of a report.

use super::groups::Groups;
use crate::survey::{Genus, Summary, Table};

/// A table, with the constants of a sweep that it was computed for.
#[derive(Debug)]
pub struct Sheet {
    pub(super) constants: Vec<(String, i64)>,
    pub(super) table: Table,
    pub(super) genera: Vec<Option<Genus>>,
    pub(super) summary: Option<Summary>,
    pub(super) groups: Option<Groups>,
}

impl Sheet {
    /// The names and values of the constants that sweep.
    pub fn constants(&self) -> &[(String, i64)] {
        &self.constants
    }

    /// The same as text, such as "K=2 L=5"; empty outside a sweep.
    pub fn label(&self) -> String {
        label(&self.constants)
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The genus of each heap in a short misère table, and otherwise nothing.
    pub fn genera(&self) -> &[Option<Genus>] {
        &self.genera
    }

    /// Its summary, if that was asked for.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// If positions were asked for by value: each value in ascending order, with the indices of its positions.
    pub fn by_value(&self) -> Option<impl Iterator<Item = (u64, &[usize])> + Clone> {
        Some(self.groups.as_ref()?.iter().map(|(value, indices)| (*value, &indices[..])))
    }
}

pub(super) fn label(constants: &[(String, i64)]) -> String {
    constants.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}
