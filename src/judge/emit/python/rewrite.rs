//! Makes the text of a problem file run on Python 3.8 with no package.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions};
use ruff_text_size::Ranged;

use crate::judge::emit::edits::Edits;
use crate::judge::emit::outline::{Outline, name_of, starts_main};
use crate::theory::{Error, ErrorKind, Result};

/// The methods that are newer than Python 3.8, each with the function that stands in for it.
const NEW_METHODS: [(&str, &str); 3] =
    [("bit_count", "int_bit_count"), ("removeprefix", "str_removeprefix"), ("removesuffix", "str_removesuffix")];

pub(super) struct Rewritten {
    pub(super) text: String,
    /// The function `define_constants`, if anything is computed from what `constants` sets.
    pub(super) derived: Option<String>,
}

impl Rewritten {
    pub(super) fn new(outline: &Outline) -> Result<Self> {
        let text = &outline.text;
        let mut rewriter = Rewriter { text, edits: Edits::default(), too_new: None };
        for statement in &outline.module {
            if starts_main(statement) {
                rewriter.edits.remove_statement(text, statement.range());
            } else {
                rewriter.visit_stmt(statement);
            }
        }
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY38);
        let parsed = ruff_python_parser::parse_unchecked(text, options);
        let syntax = parsed.unsupported_syntax_errors().first().map(|error| (error.start().into(), error.to_string()));
        if let Some((at, reason)) = rewriter.too_new.take().or(syntax) {
            let line = text[..at].matches('\n').count() + 1;
            let error = Error::new(ErrorKind::Undecided, format!("line {line} would not run on Python 3.8: {reason}"));
            return Err(error.with_hint("write it the older way, or ask for C++"));
        }
        let whole = rewriter.edits.apply_to_all(text).trim().to_owned();
        Ok(Self { text: whole, derived: derived(outline, rewriter.edits) })
    }
}

fn derived(outline: &Outline, mut edits: Edits) -> Option<String> {
    const RESTORE: &str = "globals().update(given_constants)";
    let items = Some(outline.derived()).filter(|items| !items.is_empty())?;
    // A name that is declared global cannot have an annotation.
    for annotated in outline.module.iter().filter_map(Stmt::as_ann_assign_stmt) {
        edits.replace(annotated.target.end().into()..annotated.annotation.end().into(), "");
    }
    let mut names: Vec<&str> = items.iter().flat_map(|item| &item.binds).map(String::as_str).collect();
    names.sort_unstable();
    names.dedup();
    let mut lines = Vec::from_iter((!names.is_empty()).then(|| format!("global {}", names.join(", "))));
    lines.push(RESTORE.to_owned());
    for item in items {
        let (mut is_quoted, statement) = (false, edits.apply(&outline.text, item.range.clone()));
        let mut indented = String::new();
        for line in statement.split_inclusive('\n') {
            let margin = if is_quoted || indented.is_empty() || line.trim().is_empty() { "" } else { "    " };
            indented.extend([margin, line]);
            is_quoted ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        }
        lines.push(indented);
        lines.extend((!item.binds.is_disjoint(&outline.constants)).then(|| RESTORE.to_owned()));
    }
    Some(format!("def define_constants() -> None:\n    {}", lines.join("\n    ")))
}

struct Rewriter<'a> {
    text: &'a str,
    edits: Edits,
    /// The place of something that cannot be made to run, and what it is.
    too_new: Option<(usize, String)>,
}

impl<'a> Visitor<'a> for Rewriter<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let kept: Vec<String> = match statement {
            Stmt::ImportFrom(import)
                if import.module.as_ref().is_some_and(|name| name == "grundy" || name == "__future__") =>
            {
                import
                    .names
                    .iter()
                    .filter_map(|alias| Some(format!("{} = {}", alias.asname.as_ref()?, alias.name)))
                    .collect()
            }
            Stmt::Import(import) if import.names.iter().any(|alias| alias.name.as_str() == "grundy") => {
                let spelled = |alias: &ruff_python_ast::Alias| match (alias.name.as_str(), &alias.asname) {
                    ("grundy", None) => None,
                    ("grundy", Some(other)) => Some(format!("{other} = sys.modules[__name__]")),
                    _ => Some(format!("import {}", &self.text[alias.range])),
                };
                import.names.iter().filter_map(spelled).collect()
            }
            _ => return visitor::walk_stmt(self, statement),
        };
        if kept.is_empty() {
            self.edits.remove_statement(self.text, statement.range());
        } else {
            self.edits.replace(statement.range(), kept.join("; "));
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let stand_in = |name: &str| NEW_METHODS.iter().find(|method| method.0 == name).map(|method| method.1);
        match expression {
            Expr::Attribute(member) => match (name_of(&member.value), stand_in(&member.attr)) {
                (Some("grundy"), _) => self.edits.replace(member.range, member.attr.as_str()),
                (Some("int" | "str"), Some(function)) => self.edits.replace(member.range, function),
                _ => {}
            },
            Expr::Call(call) => {
                let method = call.func.as_attribute_expr();
                if let Some(method) = method.filter(|method| !matches!(name_of(&method.value), Some("int" | "str")))
                    && let Some(function) = stand_in(&method.attr)
                    && let Some(dot) = self.text[..method.attr.start().into()].rfind('.')
                {
                    self.edits.insert(call.start(), format!("{function}("));
                    let comma = if call.arguments.is_empty() { "" } else { ", " };
                    self.edits.replace(dot..usize::from(call.arguments.start()) + 1, comma);
                }
                let name = method.map(|method| method.attr.as_str()).or(name_of(&call.func)).unwrap_or_default();
                if let Some(strict) = call.arguments.find_keyword("strict").filter(|_| name == "zip") {
                    let rest = &self.text[strict.end().into()..];
                    let comma =
                        if rest.trim_start().starts_with(',') { rest.find(',').map_or(0, |at| at + 1) } else { 0 };
                    self.edits.replace(strict.start().into()..usize::from(strict.end()) + comma, "");
                }
                if (name.starts_with("bisect") || name.starts_with("insort"))
                    && call.arguments.find_keyword("key").is_some()
                {
                    self.too_new = Some((call.start().into(), format!("`{name}` takes no key there")));
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}
