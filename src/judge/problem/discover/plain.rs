//! Makes a problem of a plain rule whose positions or answers are more than the search for integers can take.

use std::collections::BTreeSet;

use super::literals::Literals;
use crate::judge::Problem;
use crate::rules::{Datum, Question, QuestionKind, Rule};
use crate::solver::Settings;
use crate::theory::{Budget, Convention, ErrorKind, Result};

/// The most parameters whose kinds are found by trial.
const MOST_PARAMETERS: usize = 4;
const MOST_LETTERS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    List,
    Word,
    Pairs,
    Grid,
}

const KINDS: [Kind; 5] = [Kind::Number, Kind::List, Kind::Word, Kind::Pairs, Kind::Grid];

impl Kind {
    fn example(self, alphabet: &str, seed: i64) -> Datum {
        let numbers =
            |count: i64| Datum::Tuple((0..count).map(|place| Datum::Int((seed + place * place) % 3 + 1)).collect());
        let word = |length: usize| {
            Datum::Text(
                alphabet.chars().flat_map(|letter| [letter; 3]).cycle().skip(seed as usize).take(length).collect(),
            )
        };
        match self {
            Self::Number => Datum::Int(seed % 3 + 1),
            Self::List => numbers(3),
            Self::Word => word(5),
            Self::Pairs => Datum::Tuple(vec![numbers(2); 2]),
            Self::Grid => Datum::Tuple(vec![word(2); 2]),
        }
    }

    /// The Python that reads one.
    fn reader(self, alphabet: &str) -> String {
        match self {
            Self::Number => "read(0, 10**9)".to_owned(),
            Self::List => "tuple(read_list(read(1, 1000), 0, 10**9))".to_owned(),
            Self::Word => format!("read_word({alphabet:?}, 1, 1000)"),
            Self::Pairs => "tuple([(read(0, 10**9), read(0, 10**9)) for _ in range(read(1, 1000))])".to_owned(),
            Self::Grid => format!("tuple([read_word({alphabet:?}, width) for width in [read(1, 30)] * read(1, 30)])"),
        }
    }
}

/// The letters in the strings of a rule, with another if it names only one.
fn alphabet_of(text: &str) -> String {
    let words = Literals::of(text, &[]).hints.words;
    let mut letters = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()).filter(char::is_ascii_graphic));
    let other = if letters.iter().all(char::is_ascii_digit) && !letters.is_empty() { "01" } else { "ab" };
    letters.extend(other.chars().take(if letters.len() < 2 { 2 } else { 0 }));
    letters.into_iter().take(MOST_LETTERS).collect()
}

/// Whether the rule can answer for a few small positions of these kinds.
fn accepts(problem: &mut Problem, kinds: &[Kind], is_starred: bool, alphabet: &str, budget: &Budget) -> Result<bool> {
    for seed in 0..6 {
        let mut arguments = Vec::from_iter(kinds.iter().map(|kind| kind.example(alphabet, seed)));
        if let Some(last) = arguments.pop_if(|_| is_starred) {
            arguments.extend(last.items().unwrap_or_default().iter().cloned());
        }
        match problem
            .script
            .answer(&Question::new(QuestionKind::Outcome, &[arguments]), &budget.clone().with_checks(20))
        {
            Err(error) if error.kind() == ErrorKind::Input => return Ok(false),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
    Ok(true)
}

/// A problem whose `main` asks about any valid position of `rule`, and a sentence that says which those are. A rule
/// on plain integers, with no score, gives none.
pub(in crate::judge) fn problem_of(rule: &Rule, settings: &Settings) -> Result<Option<(Problem, String)>> {
    let with_main = |body: &str| {
        let text = format!(
            "{}\n\nfrom grundy import outcome, read, read_list, read_word, score\n\ndef main():\n{body}",
            rule.text()
        );
        Problem::new(&rule.with_text(&text), settings)
    };
    // A file that has a use of its own for one of these names is left to the search for integers.
    let Ok(mut trial) = with_main("    read(0, 1)\n") else { return Ok(None) };
    let (parameters, features) = (trial.script.parameters().to_vec(), trial.script.features());
    let is_starred = parameters.last().is_some_and(|name| name.starts_with('*'));
    let (alphabet, count) = (alphabet_of(rule.text()), parameters.len());
    let kinds_of =
        |code: usize| Vec::from_iter((0..count).map(|place| KINDS[code / KINDS.len().pow(place as u32) % KINDS.len()]));
    let mut choices = Vec::from_iter((0..KINDS.len().pow(count.min(MOST_PARAMETERS) as u32)).map(kinds_of));
    choices.retain(|kinds| !is_starred || !matches!(kinds.last(), Some(Kind::Number | Kind::Word)));
    // What takes a word often takes a tuple too, and the strings in the rule tell.
    let has_words = !Literals::of(rule.text(), &[]).hints.words.is_empty();
    let rank = |kind: &Kind| [0, 2, if has_words { 1 } else { 3 }, 4, 5][*kind as usize];
    choices.sort_by_key(|kinds| kinds.iter().map(rank).sum::<usize>());
    let mut found = None;
    for kinds in choices {
        if accepts(&mut trial, &kinds, is_starred, &alphabet, &settings.budget)? {
            found = Some(kinds);
            break;
        }
    }
    let is_plain =
        |kinds: &Vec<Kind>| kinds.iter().all(|&kind| kind == Kind::Number) || is_starred && kinds[..] == [Kind::List];
    let Some(kinds) = found.filter(|kinds| !is_plain(kinds) || features.scoring) else { return Ok(None) };

    let mut body = String::from_iter(
        kinds.iter().enumerate().map(|(place, kind)| format!("    given_{place} = {}\n", kind.reader(&alphabet))),
    );
    let star = |place: usize| if is_starred && place + 1 == count { "*" } else { "" };
    let arguments = Vec::from_iter((0..count).map(|place| format!("{}given_{place}", star(place)))).join(", ");
    if rule.outline(&settings.constants, &settings.budget)?.has_valid {
        body += &format!("    assert valid({arguments})\n");
    }
    let player = if features.partizan { format!(", player={}", settings.player) } else { String::new() };
    let play = if settings.convention == Convention::Misere { ", misere=True" } else { "" };
    body += &format!("    print({}({arguments}{player}{play}))\n", if features.scoring { "score" } else { "outcome" });
    let describe = |(kind, name): (&Kind, &String)| {
        let what = match kind {
            Kind::Number => "a number from 0 up".to_owned(),
            Kind::List => "numbers from 0 up".to_owned(),
            Kind::Word => format!("a word over {alphabet:?}"),
            Kind::Pairs => "pairs of numbers from 0 up".to_owned(),
            Kind::Grid => format!("rows over {alphabet:?}"),
        };
        format!("`{}` as {what}", name.trim_start_matches('*'))
    };
    let taken = Vec::from_iter(kinds.iter().zip(&parameters).map(describe)).join(", and ");
    Ok(Some((with_main(&body)?, format!("This takes {taken}. The `main` of a problem file can say otherwise."))))
}
