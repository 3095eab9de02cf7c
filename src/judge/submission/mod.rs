//! Whole programs for an online judge: a discovered formula, and the reading and printing around it.

mod dialect;

use dialect::Dialect;

use super::{Format, Words};
use crate::discover::{Code, CodeTarget, Discovery, Language};
use crate::theory::{Arity, Error, ErrorKind, Outcome, Result, Setting};

/// A program that reads input in `format` and prints `words`, by the formulas in `found`. Its first comment repeats
/// the [`submission_warnings`].
///
/// ```
/// use grundy::discover::{Language, Search};
/// use grundy::judge::{Format, submission};
///
/// let found = Search::new().run(&grundy::Solver::new("bash:3")?)?;
/// let program = submission(&found, Language::Cpp, Format::Cases, &Format::Cases.words())?;
/// assert!(program.contains("int main()"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn submission(found: &Discovery, language: Language, format: Format, words: &Words) -> Result<String> {
    if found.is_structured() {
        return Err(Error::input("no format has positions or answers like those of this formula")
            .with_hint("let a problem file read the input, and `grundy emit` writes the program"));
    }
    let (code, arity) = (formulas(found, language, Some(format))?, found.arity());
    let width = format.width(found.game(), arity.map_or(Arity::Any, Arity::Fixed))?;
    let is_single = arity.is_none() || format == Format::Each || format == Format::Pairs && width == 2;
    if found.has_draws() {
        return Err(Error::new(
            ErrorKind::Undecided,
            "the game has draws, and the formula does not tell them from wins",
        ));
    }
    if !is_single && !found.adds_up() {
        let message =
            format!("the format `{format}` asks about sums, which need a formula for the value under normal play");
        return Err(Error::new(ErrorKind::Undecided, message)
            .with_hint("try the format in which each case is one component")
            .with_setting(Setting::Format(Format::Each.to_string())));
    }
    let dialect = Dialect(language);
    let [win, lose] = [Outcome::Win, Outcome::Loss].map(|outcome| dialect.string(words.word(outcome)));
    let print = |loses: &str| dialect.print(loses, &lose, &win);
    let component = |function: &str, from: &str| match arity {
        Some(width) => dialect.call(function, from, width),
        None => dialect.call_on_list(function),
    };
    let add = |from: &str| dialect.statement(&format!("total ^= {}", component("value", from)));

    let total = || [dialect.declare("total", "0"), dialect.for_each_component(width, add("i"))].concat();
    let answer = || if is_single { print(&component("losing", "")) } else { [total(), print("total == 0")].concat() };
    let read_case = |count: &str| [dialect.read_numbers(count), answer()].concat();
    let counted = || [dialect.read("count"), read_case("count")].concat();
    let body = match format {
        Format::Cases => [dialect.read("cases"), dialect.repeat("cases", counted())].concat(),
        Format::Single => counted(),
        Format::Each => [dialect.read("cases"), dialect.repeat("cases", read_case(&width.to_string()))].concat(),
        Format::Pairs => dialect.while_input(read_case("2")),
        Format::UntilZero => {
            dialect.while_input([dialect.read("count"), dialect.stop_if("count == 0"), read_case("count")].concat())
        }
        Format::Updates => {
            let from = if width == 1 { "place".to_owned() } else { format!("place - place % {width}") };
            let (before, update) = if is_single {
                (dialect.make_position(), [dialect.set_in_position(), print("position.is_losing()")].concat())
            } else {
                (total(), [add(&from), dialect.store(), add(&from), print("total == 0")].concat())
            };
            let start = [dialect.read("count"), dialect.read("updates"), dialect.read_numbers("count")].concat();
            [start, before, dialect.repeat("updates", [dialect.read_place(), update].concat())].concat()
        }
    };
    // Some judges' files have numbers after the last case, which must not fail a right program. After a closing 0,
    // they more likely mean that the 0 was an empty case, and that answers are missing.
    Ok(dialect.program(code, body, if format == Format::UntilZero { 2 } else { 0 }))
}

/// Sentences on where the program for `format` is slow or may be wrong, or without a format, where
/// [`Discovery::code`] is. Show them to whoever asked for the code.
pub fn submission_warnings(found: &Discovery, language: Language, format: Option<Format>) -> Vec<String> {
    formulas(found, language, format).map(|code| code.warnings).unwrap_or_default()
}

fn formulas(found: &Discovery, language: Language, format: Option<Format>) -> Result<Code> {
    found.code_for(CodeTarget { has_updates: format == Some(Format::Updates), ..CodeTarget::new(language) })
}
