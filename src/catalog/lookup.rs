//! Finds the row of the catalogue that a game's text names.

use super::entry::{Entry, Spelling};
use super::{boards, classics, graphs, heaps};
use crate::games::nim::Nim;
use crate::text::{closest, quoted};
use crate::theory::{Error, Result};

static NIM: Entry = Entry {
    name: "nim",
    spelling: Spelling::Word,
    aliases: &["尼姆"],
    rule: "Take any number from one pile",
    position: "The size of each pile",
    theorem: "Bouton: the player to move wins exactly when the XOR of the piles is not 0. Under misère play the same \
              holds unless no pile exceeds 1; then they win exactly when the XOR is 0.",
    example: ("nim", "3 4 5"),
    problems: &["AcWing 891", "CSES 1730", "Luogu P2197", "Nowcoder contest 26125 B"],
    open: |_, _| Ok(Box::new(Nim)),
};

/// Every built-in game.
///
/// ```
/// assert!(grundy::catalog().any(|entry| entry.name() == "nim"));
/// ```
pub fn catalog() -> impl Iterator<Item = &'static Entry> {
    let families = [heaps::ENTRIES, classics::ENTRIES, graphs::ENTRIES, boards::ENTRIES];
    std::iter::once(&NIM).chain(families.into_iter().flatten())
}

impl Entry {
    /// The row that describes `game`. A family is also found without its parameter.
    pub fn find(game: &str) -> Result<&'static Self> {
        let named = |entry: &&Self| entry.name.eq_ignore_ascii_case(game.trim());
        catalog().find(named).map_or_else(|| identify(game).map(|(entry, _)| entry), Ok)
    }

    /// The words that select this row.
    fn keys(&self) -> impl Iterator<Item = &'static str> {
        let family = self.name.split_once(':').filter(|_| self.spelling != Spelling::Word);
        std::iter::once(family.map_or(self.name, |(family, _)| family)).chain(self.aliases.iter().copied())
    }

    fn answers_to(&self, word: &str) -> bool {
        self.keys().any(|key| normalised(key) == word)
    }
}

fn normalised(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-").replace('：', ":").replace(['\'', '’'], "")
}

/// The row for `game`, and its argument, which may be missing.
pub(super) fn identify(game: &str) -> Result<(&'static Entry, &str)> {
    let game = game.trim();
    let (family, argument) = game.split_once([':', '：']).unwrap_or((game, ""));
    let (whole, family) = (normalised(game), normalised(family));
    if let Some(entry) = catalog().find(|entry| entry.spelling == Spelling::Word && entry.answers_to(&whole)) {
        return Ok((entry, ""));
    }
    let is_code = game.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let found = catalog().find_map(|entry| match entry.spelling {
        Spelling::Parameter | Spelling::File if entry.answers_to(&family) => Some((entry, argument)),
        Spelling::Code if is_code => Some((entry, game)),
        _ => None,
    });
    found.ok_or_else(|| unknown(game, &whole, &family))
}

fn unknown(game: &str, whole: &str, family: &str) -> Error {
    let listing = "`grundy games` lists them all";
    if game.is_empty() {
        return Error::input("the name of the game is empty").with_hint(format!("try `nim`; {listing}"));
    }
    let members: Vec<&str> = catalog()
        .map(Entry::name)
        .filter(|name| name.split_once(':').is_some_and(|(head, _)| head == family))
        .collect();
    let near = |word: &str| {
        let key = closest(word, catalog().flat_map(Entry::keys))?;
        catalog().find(|entry| entry.keys().any(|own| own == key)).map(Entry::name)
    };
    let hint = match near(whole).or_else(|| near(family)) {
        Some(name) if whole != family || members.is_empty() => format!("did you mean `{name}`? {listing}"),
        _ if !members.is_empty() => format!("the family has {}", members.join(", ")),
        _ => format!("{listing}; the name of a rule file ends in .py"),
    };
    Error::input(format!("no game is called {}", quoted(game))).with_hint(hint)
}
