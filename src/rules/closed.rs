//! A part of a rule in the typed form, together with the values of its constants: all that a proof needs of it.

use ruff_text_size::TextRange;

use super::load::{ENTRIES, load};
use super::rule::Rule;
use super::source::Source;
use super::typed::{FunctionId, Program, Type, Untyped, infer_function, infer_game};
use crate::theory::{Budget, Datum, Error, ErrorKind, Result};

pub(crate) struct Closed {
    pub(crate) program: Program,
    /// The value of each of the program's globals.
    pub(crate) globals: Vec<Datum>,
    pub(crate) entry: FunctionId,
    source: Source,
}

type GlobalTypes<'g> = &'g (dyn Fn(&str) -> Option<Type> + Sync);

impl Closed {
    /// `moves`, for positions of so many integers.
    pub(crate) fn of_moves(rule: &Rule, constants: &[(String, String)], count: usize, budget: &Budget) -> Result<Self> {
        let types = vec![Type::Int; count];
        Self::new(rule.source.clone(), &ENTRIES, constants, budget, &|source, global| {
            infer_game(source, &types, global)
        })
    }

    /// The function of so many integers that gives `expression`. It sees what a [`Formula`](super::Formula) sees.
    pub(crate) fn of_expression(
        expression: &str,
        parameters: &[String],
        count: usize,
        rule: Option<&Rule>,
        constants: &[(String, String)],
        budget: &Budget,
    ) -> Result<Self> {
        const NAME: &str = "formula";
        let mut source = rule.map_or_else(|| Source::new("", ""), |rule| rule.source.clone());
        source.text.push('\n');
        source.define(NAME, parameters, "<guess>", expression);
        let entries = [&ENTRIES[..], &[NAME]].concat();
        Self::new(source, &entries, constants, budget, &|source, global| infer_function(source, NAME, count, global))
    }

    fn new(
        source: Source,
        entries: &[&str],
        constants: &[(String, String)],
        budget: &Budget,
        infer: &dyn Fn(&Source, GlobalTypes<'_>) -> Result<Program, Untyped>,
    ) -> Result<Self> {
        let mut values = load(&source, entries, constants, budget, |mut machine, _, _| {
            let names = machine.program.globals[machine.program.library_globals..].to_vec();
            let value = |name: String| machine.global_datum(&name).map(|value| (name, value));
            Ok(names.into_iter().filter_map(value).collect::<foldhash::HashMap<_, _>>())
        })?;
        let program = infer(&source, &|name| Type::of(values.get(name)?))
            .map_err(|untyped| refusal(&source, untyped.span, &untyped.reason))?;
        let globals = program.globals.iter().map(|global| values.remove(&global.name).unwrap_or(Datum::None)).collect();
        let entry = program.game.as_ref().map_or(0, |game| game.moves);
        Ok(Self { program, globals, entry, source })
    }

    /// Says that nothing can be proved, because of the code at `span`.
    pub(crate) fn refusal(&self, span: TextRange, reason: &str) -> Error {
        refusal(&self.source, span, reason)
    }
}

fn refusal(source: &Source, span: TextRange, reason: &str) -> Error {
    Error::new(ErrorKind::Undecided, format!("{reason} ({})", source.place(span)))
}
