//! A component as something to look at.

/// What there is to draw of a component. See [`Solver::board`](crate::Solver::board).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// Rows of stones, by their lengths.
    Stones(Vec<u64>),
    /// Rows of squares, from the top. All have the same length.
    Squares(Vec<Vec<Square>>),
}

/// One square of a [`Board`], and what a move that is marked on it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Square {
    /// It is still in play.
    Free,
    /// It is a hole, or an earlier move took it.
    Gone,
    /// It may not be taken.
    Poisoned,
    /// The move picks or covers it.
    Picked,
    /// The move takes it along with those that it picks.
    Taken,
}

impl Square {
    /// The character for it in a picture: `.`, `#`, `P`, `@` or `x`.
    pub(crate) fn mark(self) -> char {
        match self {
            Self::Free => '.',
            Self::Gone => '#',
            Self::Poisoned => 'P',
            Self::Picked => '@',
            Self::Taken => 'x',
        }
    }
}

impl Board {
    /// A board of squares, unless it has none or is too large to look at.
    pub(crate) fn of_squares(rows: usize, columns: usize, square: impl Fn((usize, usize)) -> Square) -> Option<Self> {
        let fits = (1..=99).contains(&rows) && (1..=99).contains(&columns);
        fits.then(|| {
            Self::Squares((0..rows).map(|row| (0..columns).map(|column| square((row, column))).collect()).collect())
        })
    }

    /// Its squares as text, with numbered rows and columns.
    pub(crate) fn picture(&self) -> Option<String> {
        let Self::Squares(rows) = self else { return None };
        let columns = rows.first()?.len();
        let margin = rows.len().to_string().len();
        let width = columns.to_string().len();
        let line = |label: String, cell: &dyn Fn(usize) -> String| {
            (0..columns).fold(format!("{label:>margin$}"), |line, column| format!("{line} {:>width$}", cell(column)))
        };
        let heading = line(String::new(), &|column| (column + 1).to_string());
        let lines =
            rows.iter().zip(1_usize..).map(|(row, label)| line(label.to_string(), &|at| row[at].mark().to_string()));
        Some(std::iter::once(heading).chain(lines).collect::<Vec<_>>().join("\n"))
    }
}
