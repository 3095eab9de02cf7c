//! The choices of a caller that an error can point at.

/// A choice that could be changed to get past an [`Error`](super::Error).
///
/// The library does not know how its caller offers the choice, so a hint says in plain words what to change, and
/// [`Error::settings`](super::Error::settings) lets a command add its flag, or a page mark its field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The time of the budget.
    Time,
    /// The memory of the budget.
    Memory,
    /// The constant of a rule that has this name.
    Constant(String),
    /// Normal or misère play.
    Misere,
    /// Which player moves first.
    Player,
    /// Whether the vertices of a graph are numbered from 0.
    ZeroBased,
    /// The layout of a graph file. The [`GraphLayout`](crate::GraphLayout) of this name is worth trying.
    Layout(String),
    /// Whether a formula without a proof may answer.
    Conjecture,
    /// Whether a submission is the exact search, however slow.
    Search,
    /// Whether every winning move is listed.
    AllMoves,
    /// The modulus of a count.
    Modulus,
    /// The largest number in a table; this one is usual.
    To(u64),
    /// How many heaps make a line of a table.
    Fold,
    /// Whether a table lists only its losing positions.
    Losing,
    /// Whether a table is written as CSV.
    Csv,
    /// Whether a table is plotted.
    Plot,
    /// The file that saves a table as it grows.
    Checkpoint,
    /// The format of a judge's input. The [`Format`](crate::judge::Format) of this name is worth trying.
    Format(String),
    /// The words that a judge prints for a win and a loss.
    Words,
    /// The number of cases of a generated input.
    Cases,
    /// The number of piles in a case.
    Piles,
    /// The number of queries in a case.
    Queries,
    /// The least number that is generated.
    Min,
    /// The greatest number that is generated.
    Max,
    /// A command of the caller's own that makes inputs.
    Generator,
    /// Whether outputs that differ only in letter case are the same.
    IgnoreCase,
}

impl Setting {
    /// A short name in lower case, such as `timeout` or `zero-based`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Time => "timeout",
            Self::Memory => "memory",
            Self::Constant(_) => "set",
            Self::Misere => "misere",
            Self::Player => "player",
            Self::ZeroBased => "zero-based",
            Self::Layout(_) => "layout",
            Self::Conjecture => "conjecture",
            Self::Search => "search",
            Self::AllMoves => "all",
            Self::Modulus => "mod",
            Self::To(_) => "to",
            Self::Fold => "fold",
            Self::Losing => "losing",
            Self::Csv => "csv",
            Self::Plot => "plot",
            Self::Checkpoint => "checkpoint",
            Self::Format(_) => "format",
            Self::Words => "words",
            Self::Cases => "cases",
            Self::Piles => "piles",
            Self::Queries => "queries",
            Self::Min => "min",
            Self::Max => "max",
            Self::IgnoreCase => "ignore-case",
            Self::Generator => "generator",
        }
    }

    /// The value to try, or a placeholder in capitals such as `SECONDS`. A switch has none.
    pub fn value(&self) -> Option<String> {
        match self {
            Self::Time => Some("SECONDS".to_owned()),
            Self::Memory => Some("MB".to_owned()),
            Self::Constant(name) => Some(format!("{name}=VALUE")),
            Self::Generator => Some("COMMAND".to_owned()),
            Self::Modulus => Some("M".to_owned()),
            Self::To(size) => Some(size.to_string()),
            Self::Fold => Some("W".to_owned()),
            Self::Plot | Self::Checkpoint => Some("FILE".to_owned()),
            Self::Format(name) | Self::Layout(name) => Some(name.clone()),
            Self::Words => Some("WIN,LOSE".to_owned()),
            Self::Player | Self::Cases | Self::Piles | Self::Queries | Self::Min | Self::Max => Some("N".to_owned()),
            Self::Misere
            | Self::IgnoreCase
            | Self::ZeroBased
            | Self::Conjecture
            | Self::Search
            | Self::AllMoves
            | Self::Losing
            | Self::Csv => None,
        }
    }
}
