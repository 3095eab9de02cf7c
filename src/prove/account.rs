//! What there is to tell of a proof, as data that any language can put into words, and its words in English.

use super::claim::Subject;

/// A proof. Positions and quantities are Python expressions.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "method", rename_all = "snake_case"))]
pub(crate) enum Account {
    Induction(Steps),
    /// The rule has just the moves of a built-in game, whose values a theorem gives.
    Periodicity {
        game: String,
    },
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Steps {
    pub(super) subject: Subject,
    pub(super) misere: bool,
    pub(super) descent: Descent,
    /// Whether a move may leave several parts.
    pub(super) splits: bool,
    pub(super) ends: Option<Ends>,
    pub(super) change: Option<Change>,
    /// From every won position that has a move, one of these is a legal move and wins.
    pub(super) winning_moves: Option<Vec<String>>,
}

/// Why play ends. A `sum` that is missing is that of a whole list.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
pub(super) enum Descent {
    Sum { sum: Option<String> },
    InOrder { names: Vec<String> },
    SumThenLargest { sum: Option<String> },
    SumThenLength { sum: Option<String> },
    LengthThenSum { sum: Option<String> },
    RoomBelow { sum: Option<String>, ceiling: i128 },
}

/// Positions with no move.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Ends {
    pub(super) positions: Vec<String>,
    /// Whether there are no others.
    pub(super) complete: bool,
}

/// What all moves have in common that bears on the formula.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind", rename_all = "snake_case"))]
pub(super) enum Change {
    Parity { of: String },
    Remainders { of: String, modulus: i128, falls: Vec<String> },
    OneNumber,
}

/// `items` as "a, b or c".
fn listed(items: &[String], last: &str) -> String {
    match items {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The words that can follow "by", for a rule with the moves of `game`.
pub(super) fn by_periodicity(game: &str) -> String {
    format!("the periodicity theorem for {game}, which has the same moves")
}

impl Account {
    /// As a student would write it. `formula` is the claim as the user has seen it.
    pub(crate) fn paragraphs(&self, formula: &str) -> Vec<String> {
        match self {
            Self::Induction(steps) => steps.paragraphs(formula),
            Self::Periodicity { game } => vec![format!(
                "The proof is by {}. That the moves are the same was decided for piles of every size. In such a game \
                 each value depends only on earlier ones in a fixed way, so values that repeat for long enough repeat \
                 for ever. They were computed that far, and the formula gives that sequence.",
                by_periodicity(game)
            )],
        }
    }
}

impl Steps {
    fn paragraphs(&self, formula: &str) -> Vec<String> {
        let at_end = match (self.subject, self.misere) {
            (Subject::Losing, false) => "loses, and the formula calls every such position losing",
            (Subject::Losing, true) => "wins, and the formula calls no such position losing",
            (Subject::Value, false) => "loses, and the formula gives every such position the value 0",
            (Subject::Value, true) => "wins, and the formula gives every such position the value 1",
        };
        let (second, third, conclusion) = match self.subject {
            Subject::Losing => (
                "No move leads from a losing position to another.",
                "From every other position that has a move, some move leads to a losing one.",
                "So whoever starts from a winning position can hand over a losing one every time, until play ends.",
            ),
            Subject::Value => (
                "No move keeps the value of the formula.",
                "From every position, some move reaches each lower value.",
                "So the formula obeys the mex rule at every position, and by induction it is the value.",
            ),
        };
        let (descent, part) = (self.descent.words(), if self.splits { " in each part that it leaves" } else { "" });
        let ends = match &self.ends {
            Some(Ends { positions, complete: true }) => format!(" It ends at {}.", listed(positions, "or")),
            Some(Ends { positions, .. }) => format!(" It ends at positions such as {}.", listed(positions, "and")),
            None => String::new(),
        };
        let change = match &self.change {
            Some(Change::Parity { of }) => format!(" Every move changes {of} by an odd number, and so its parity."),
            Some(Change::Remainders { of, modulus, falls }) => {
                format!(" Modulo {modulus}, a move lowers {of} by {}.", listed(falls, "or"))
            }
            Some(Change::OneNumber) => " Every move changes exactly one of the numbers.".to_owned(),
            None => String::new(),
        };
        let strategy = match self.winning_moves.as_deref() {
            Some([only]) => format!(" The winning move is to {only}."),
            Some(moves) => format!(" One of these moves is legal and wins: to {}.", listed(moves, "or")),
            None => String::new(),
        };
        vec![
            format!("Claim: {formula}."),
            format!("1. Play ends, because every move {descent}{part}.{ends} A player with no move {at_end}."),
            format!("2. {second}{change}"),
            format!("3. {third}{strategy}"),
            format!(
                "{conclusion} Each step was decided for all numbers at once, by finite automata that read their digits. \
                 The integers of this theorem have no bound, as in Python."
            ),
        ]
    }
}

impl Descent {
    /// What every move does.
    fn words(&self) -> String {
        let named = |sum: &Option<String>| sum.as_deref().unwrap_or("the sum").to_owned();
        match self {
            Self::Sum { sum } => format!("lowers {}", named(sum)),
            Self::InOrder { names } => format!("lowers the first of {} that it changes", names.join(", ")),
            Self::SumThenLargest { sum } => {
                format!("lowers {}, or keeps that and lowers the largest number", named(sum))
            }
            Self::SumThenLength { sum } => format!("lowers {}, or keeps that and shortens the list", named(sum)),
            Self::LengthThenSum { sum } => format!("shortens the list, or keeps its length and lowers {}", named(sum)),
            Self::RoomBelow { sum, ceiling } => {
                format!("raises {}, and there is no move once that reaches {ceiling}", named(sum))
            }
        }
    }
}
