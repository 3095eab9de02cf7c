//! A submission in Python: the user's own text, between what it imports from `grundy` and what answers it.

mod rewrite;

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use self::rewrite::Rewritten;
use super::edits::Edits;
use super::outline::Outline;
use super::template::{Template, comment, defined_names};
use crate::theory::{Error, Result};

const VOCABULARY: &str = include_str!("vocabulary.py");
const SEARCH: &str = include_str!("search.py");

/// Starts `main` for a file whose own functions may go deeper than Python usually allows.
const ON_LARGE_STACK: &str = "\
threading.stack_size(128 << 20)
threading.Thread(target=main).start()
";

/// The built-in names that the code around the user's needs, and that a file might take for its own.
const BUILTINS: &str = "abs all any bin bool enumerate frozenset globals hash int isinstance len list map max min next \
    object pow range reversed set sorted str sum tuple type zip";

/// The functions that answer questions by search.
pub(super) fn search(template: &Template) -> String {
    template.render(SEARCH)
}

/// The whole program. `answers` defines the questions, and may refer to the user's globals that are among `shared`.
pub(super) fn program(
    outline: &Outline,
    template: &Template,
    answers: &str,
    shared: &[&str],
    remarks: &[String],
) -> Result<String> {
    let Rewritten { text, derived } = Rewritten::new(outline)?;
    let mut template = template.clone();
    template.set("recursion", outline.may_recur());
    let entry = if template.holds("recursion") { ON_LARGE_STACK } else { "main()\n" };
    template.set("derived", derived.is_some());
    for name in ["lcm", "gcd", "pairwise", "cache"] {
        let is_used =
            |item: &super::outline::Item| item.mentions.contains(name) || item.mentions.contains(&format!(".{name}"));
        // An import of a missing name fails even if nothing uses it.
        let is_imported = outline
            .items
            .iter()
            .any(|item| !item.computes && item.function.is_none() && outline.text[item.range.clone()].contains(name));
        template.set(name, is_imported || outline.items.iter().any(is_used) && !outline.binds(name));
    }
    let mut vocabulary = template.render(VOCABULARY);
    let own = format!("{vocabulary}\n{answers}");
    let clashes = |name: &&str| outline.binds(name) && !shared.contains(name);
    let builtins: Vec<&str> = BUILTINS.split_whitespace().filter(clashes).collect();
    let taken: Vec<&str> = defined_names(&own).into_iter().filter(clashes).chain(builtins.iter().copied()).collect();
    let free = |name: &str| (1..).map(|count| name.to_owned() + &"_".repeat(count)).find(|other| !outline.binds(other));
    let renames: Vec<(&str, String)> = taken.iter().filter_map(|&name| Some((name, free(name)?))).collect();
    vocabulary = renamed(&vocabulary, &renames)?;
    let imports = renames.iter().filter(|(name, _)| builtins.contains(name));
    let imports: String = imports.map(|(name, other)| format!("\nfrom builtins import {name} as {other}")).collect();
    let head =
        format!("{}\n{}", comment("#", remarks), vocabulary.replacen("import sys", &format!("import sys{imports}"), 1));
    let parts = [head, text, derived.unwrap_or_default(), renamed(answers, &renames)?, entry.to_owned()];
    Ok(Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n\n"))
}

/// The code of a formula with its `imports`, and with `formula_` before the names that a submission needs for itself.
pub(super) fn embedded(code: &str, imports: &[String]) -> Result<String> {
    let taken = &defined_names(VOCABULARY) | &defined_names(SEARCH);
    let renames =
        Vec::from_iter((&defined_names(code) & &taken).into_iter().map(|name| (name, format!("formula_{name}"))));
    let imports = String::from_iter(imports.iter().map(|import| format!("{import}\n")));
    Ok(format!("{imports}\n\n{}", renamed(code, &renames)?).trim_start().to_owned())
}

/// `code` with other names for some of its globals.
fn renamed(code: &str, renames: &[(&str, String)]) -> Result<String> {
    let parsed = ruff_python_parser::parse_module(code).map_err(|error| Error::input(error.to_string()))?;
    let mut edits = Edits::default();
    for pair in parsed.tokens().windows(2).filter(|pair| pair[0].kind() != TokenKind::Dot) {
        if let Some((_, other)) = renames.iter().find(|(name, _)| *name == &code[pair[1].range()]) {
            edits.replace(pair[1].range(), other);
        }
    }
    Ok(edits.apply_to_all(code))
}
