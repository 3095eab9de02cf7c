//! Which searches a submission needs for its questions.

use super::outline::{Outline, QUESTIONS};
use super::template::Template;

/// Whether play can come back to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cycles {
    /// It never did, and the program takes that for granted.
    Unseen,
    /// The program finds out for itself.
    Possible,
    Seen,
}

/// How the outcome of a position is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// By the XOR of Grundy values.
    Values,
    /// By a recursion that stops at the first winning move.
    Outcomes,
    /// By the sign of the score.
    Scores,
    Retrograde,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Method {
    pub(super) cycles: Cycles,
    pub(super) is_partizan: bool,
    pub(super) has_extra_turns: bool,
    pub(super) has_sums: bool,
    pub(super) has_points: bool,
    /// Whether a misère sum is first tried by the rule of misère Nim. That is right if no move splits and every position
    /// of value 0 that has a move has one to the value 1, which the program checks as it goes.
    pub(super) tries_misere_nim: bool,
    has_endings: bool,
    has_start: bool,
    /// Whether outcomes are asked for under normal play, and under misère play.
    conventions: [bool; 2],
    asks_value: bool,
    asks_score: bool,
}

impl Method {
    pub(super) fn new(outline: &Outline, is_partizan: bool, cycles: Cycles) -> Self {
        let (rule, all) = (outline.library_names(&["moves"]), outline.library_names(&["moves", "start", "main"]));
        let asks_outcome = ["wins", "outcome", "winning_moves"].iter().any(|name| all.contains(name));
        // A question that is passed around as a function may be asked in any way.
        let conventions = if outline.conventions == [false; 2] { [true; 2] } else { outline.conventions };
        let method = Self {
            cycles,
            is_partizan,
            has_extra_turns: rule.contains("again"),
            has_sums: all.contains("split"),
            has_points: rule.contains("gain"),
            tries_misere_nim: false,
            has_endings: ["WIN", "LOSS", "DRAW"].iter().any(|name| rule.contains(name)),
            has_start: outline.defines("start"),
            conventions: conventions.map(|is_asked| is_asked && asks_outcome),
            asks_value: all.contains("value"),
            asks_score: all.contains("score"),
        };
        let adds_up = method.has_sums && method.has_values() && !rule.contains("split");
        Self { tries_misere_nim: adds_up && method.conventions[1], ..method }
    }

    /// Whether the theorem of Sprague and Grundy applies, if play ends and is normal.
    pub(super) fn has_values(self) -> bool {
        !(self.is_partizan || self.has_extra_turns || self.has_points || self.has_endings)
    }

    pub(super) fn route(self, is_misere: bool) -> Route {
        match () {
            () if self.has_points => Route::Scores,
            () if self.cycles == Cycles::Seen => Route::Retrograde,
            () if self.has_sums && self.has_values() && !is_misere => Route::Values,
            () => Route::Outcomes,
        }
    }

    pub(super) fn uses_misere_nim(self) -> bool {
        self.tries_misere_nim && self.cycles == Cycles::Unseen
    }

    /// Under how many conventions outcomes are asked for.
    pub(super) fn conventions(self) -> u64 {
        self.conventions.into_iter().map(u64::from).sum()
    }

    fn takes(self, route: Route) -> bool {
        [false, true]
            .into_iter()
            .any(|is_misere| self.conventions[usize::from(is_misere)] && self.route(is_misere) == route)
    }

    fn has_fallback(self) -> bool {
        self.cycles == Cycles::Possible && (self.takes(Route::Values) || self.takes(Route::Outcomes))
    }

    pub(super) fn uses(self, route: Route) -> bool {
        self.takes(route)
            || match route {
                Route::Values => self.asks_value || self.uses_misere_nim(),
                Route::Outcomes => false,
                Route::Scores => self.asks_score,
                Route::Retrograde => self.has_fallback(),
            }
    }

    /// The searches in words.
    pub(super) fn description(self) -> String {
        let whole = if self.has_sums { " of whole sums" } else { "" };
        let rule = if self.uses_misere_nim() { " with the rule of misere Nim, for as long as that holds" } else { "" };
        let searches = [
            (self.uses(Route::Values), format!("a memoised search for Grundy values{rule}")),
            (self.uses(Route::Outcomes), format!("a memoised search{whole} that stops at the first winning move")),
            (self.uses(Route::Scores), format!("a memoised search{whole} for the best score")),
            (self.takes(Route::Retrograde), format!("retrograde analysis{whole}, since play can go on for ever")),
            (self.has_fallback(), "retrograde analysis if play comes back to a position".to_owned()),
        ];
        Vec::from_iter(searches.into_iter().filter(|search| search.0).map(|search| search.1)).join(", and ")
    }

    /// The conditions that the files of both languages test.
    pub(super) fn template(self, outline: &Outline, entries: &[&str]) -> Template {
        let (mut template, names) = (Template::default(), outline.library_names(entries));
        names.iter().for_each(|name| template.set(name, true));
        let is_whole = [Route::Outcomes, Route::Scores, Route::Retrograde].into_iter().any(|route| self.uses(route));
        let asks_outcome = self.conventions != [false; 2];
        let names_outcome = ["WIN", "LOSS", "DRAW"].iter().any(|name| names.contains(name));
        let conditions = [
            ("asks", QUESTIONS.iter().any(|name| names.contains(name))),
            ("asks_outcome", asks_outcome),
            ("outcome_names", asks_outcome || names_outcome),
            ("partizan", self.is_partizan),
            ("endings", self.has_endings),
            ("start", self.has_start),
            ("normal", self.conventions[0]),
            ("misere", self.conventions[1]),
            ("values", self.uses(Route::Values)),
            ("misere_nim", self.uses_misere_nim()),
            ("outcomes", self.uses(Route::Outcomes)),
            ("scores", self.uses(Route::Scores)),
            ("retrograde", self.uses(Route::Retrograde)),
            ("by_values", self.takes(Route::Values)),
            ("by_score", self.takes(Route::Scores)),
            ("fallback", self.has_fallback()),
            ("whole", self.has_sums && is_whole),
        ];
        conditions.into_iter().for_each(|(name, holds)| template.set(name, holds));
        template
    }
}
