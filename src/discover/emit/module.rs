//! A self-contained piece of code that defines `value` and `losing`.

use super::Language::{self, Cpp, Python, Rust};
use super::expression::{Writer, joined, numbered};
use super::names::Names;
use super::sentence::next_term;
use super::upkeep::Upkeep;
use super::{library, position, warnings};
use crate::discover::formula::{Bounds, Expr, LARGEST_INPUT, LONGEST_LIST, Op};

const WIDTH: usize = 100;

/// What code is written for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) language: Language,
    /// The largest number and the largest constant that it must be right for. A smaller one may spare it 128 bits.
    pub(crate) largest: u64,
    /// The most numbers in a list.
    pub(crate) longest: u64,
    /// Whether a list is asked about again after each change of one number. The code then has the type `Position`,
    /// which is made from the list and has `set(place, number)` and `is_losing()`.
    pub(crate) has_updates: bool,
}

impl Target {
    /// For any contest: numbers up to 10^18.
    pub(crate) fn new(language: Language) -> Self {
        Self { language, largest: LARGEST_INPUT as u64, longest: LONGEST_LIST, has_updates: false }
    }
}

/// Formulas as code, in pieces that a larger program can place apart.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    language: Language,
    /// What the formulas are and what they rest on.
    pub(crate) remarks: Vec<String>,
    /// Where the code is slow or may be wrong.
    pub(crate) warnings: Vec<String>,
    /// One `#include`, `import` or `use` each.
    pub(crate) imports: Vec<String>,
    /// The type `Int`, the constants, the helpers and the functions.
    pub(crate) definitions: Vec<String>,
    /// What each constant of the rule is called in the code, in the order of the rule's outline.
    pub(crate) constants: Vec<String>,
}

impl Code {
    /// All of it, as one file.
    pub(crate) fn text(&self) -> String {
        let margin = if self.language == Python { "# " } else { "// " };
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        // A backslash at the end of a line would make C++ take the next line for a comment.
        let comment =
            self.remarks.iter().cloned().chain(warnings).flat_map(|line| wrap(&line.replace('\\', "/"), margin));
        let head = [Vec::from_iter(comment).join("\n"), self.imports.join("\n")];
        let mut text = String::new();
        for part in head.iter().chain(&self.definitions).filter(|part| !part.is_empty()) {
            let is_spaced =
                self.language == Python && ["def ", "class ", "@"].iter().any(|word| part.starts_with(word));
            if !text.is_empty() {
                text += if is_spaced { "\n\n" } else { "\n" };
            }
            text = text + part + "\n";
        }
        text
    }
}

/// The formulas of a game. Without a formula of its own, `losing` asks whether the value is 0.
#[derive(Clone)]
pub(in crate::discover) struct Module {
    pub(in crate::discover) names: Names,
    pub(in crate::discover) value: Option<Expr>,
    pub(in crate::discover) losing: Option<Expr>,
}

impl Module {
    pub(in crate::discover) fn code(&self, target: Target) -> Code {
        let bounds = self.names.bounds().with_limits(target.largest, target.longest);
        let prepared = |formula: &Expr| {
            let formula = formula.accelerated();
            if target.language == Python { formula } else { formula.narrowed(&bounds) }
        };
        let mut module = Self {
            names: self.names.clone(),
            value: self.value.as_ref().map(prepared),
            losing: self.losing.as_ref().map(prepared),
        };
        // Which names are free depends on the helpers, which a first draft shows.
        let draft = module.written(target, &bounds).text();
        module.names = self.names.for_language(target.language, &draft);
        let mut code = module.written(target, &bounds);
        code.warnings.extend(warnings::of(self, &module, target));
        code
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &Expr> {
        self.value.iter().chain(&self.losing)
    }

    /// How `losing` can follow updates without going through the list, if it can.
    pub(super) fn upkeep(&self, bounds: &Bounds) -> Option<Upkeep> {
        Upkeep::new(&self.losing.clone().or_else(|| self.value.as_ref().map(Expr::negated))?, bounds)
    }

    fn written(&self, target: Target, bounds: &Bounds) -> Code {
        let (language, names) = (target.language, &self.names);
        let mut writer = Writer::new(language, names);
        writer.is_wide = !self.formulas().all(|formula| bounds.fits(formula, 64));
        let mut functions =
            Vec::from_iter(self.value.as_ref().map(|value| function(&mut writer, "value", Some(value))));
        functions.push(function(&mut writer, "losing", self.losing.as_ref()));
        if target.has_updates && names.is_list {
            functions.push(position::write(&mut writer, self.upkeep(bounds).as_ref()));
        }
        assembled(&mut writer, functions)
    }
}

/// `functions` after all that they need.
pub(super) fn assembled(writer: &mut Writer<'_>, functions: Vec<String>) -> Code {
    let (language, names) = (writer.language, writer.names);
    let sequences = writer.sequences.clone();
    let sequences = sequences.iter().enumerate().map(|(index, terms)| sequence(writer, index, terms));
    let mut own: Vec<String> = sequences.collect();
    own.splice(0..0, writer.tables.iter().enumerate().map(|(index, entries)| table(language, index, entries)));
    own.extend(functions);

    let helpers = library::needed_by(&own.concat(), language).into_iter().map(String::from);
    let (mut imports, helpers): (Vec<String>, Vec<String>) =
        helpers.partition(|helper| helper.starts_with("from ") || helper.starts_with("use "));
    let constant = |(name, value): &(String, i64)| match language {
        Python => format!("{name} = {value}"),
        // The digits of the least number are too many for a literal of its type.
        Cpp if *value == i64::MIN => format!("Int {name} = {} - 1;", value + 1),
        Cpp => format!("Int {name} = {value};"),
        Rust => format!("const {name}: Int = {value};"),
    };
    let mut definitions = match (language, writer.is_wide) {
        (Python, _) => Vec::new(),
        (Cpp, false) => vec!["using Int = long long;".to_owned()],
        (Cpp, true) => vec![include_str!("wide.cpp").trim().to_owned(), "using Int = Wide;".to_owned()],
        (Rust, is_wide) => vec![format!("type Int = {};", if is_wide { "i128" } else { "i64" })],
    };
    definitions.push(Vec::from_iter(names.constants.iter().map(constant)).join("\n"));
    definitions.extend(helpers.into_iter().chain(own));
    if language == Cpp {
        let needs = [("algorithm", ""), ("cmath", "std::sqrt"), ("type_traits", "std::enable_if"), ("vector", "")];
        let needed = needs.iter().filter(|(_, sign)| definitions.iter().any(|part| part.contains(sign)));
        imports.extend(needed.map(|(header, _)| format!("#include <{header}>")));
    }
    let constants = names.constants.iter().map(|constant| constant.0.clone()).collect();
    Code { language, remarks: Vec::new(), warnings: Vec::new(), imports, definitions, constants }
}

/// Lines of `text` that each begin with `margin`.
fn wrap(text: &str, margin: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(format!("{margin}{word}")),
        }
    }
    lines
}

fn table(language: Language, index: usize, entries: &[i64]) -> String {
    let (name, list) = (numbered("TABLE", index), joined(entries));
    let list = if list.len() < WIDTH - 30 { list } else { format!("\n{},\n", wrap(&list, "    ").join("\n")) };
    match language {
        Python => format!("{name} = [{list}]"),
        Cpp => format!("const List {name} = {{{list}}};"),
        Rust => format!("static {name}: [Int; {}] = [{list}];", entries.len()),
    }
}

fn sequence(writer: &mut Writer<'_>, index: usize, terms: &Expr) -> String {
    let (name, language) = (numbered("terms_up_to", index), writer.language);
    let first = joined(terms.args[4..].iter().map(|term| writer.whole(term, false)).collect::<Vec<_>>());
    let next = next_term(writer, terms, |lag| match language {
        Python => format!("terms[-{lag}]"),
        Cpp => format!("terms[terms.size() - {lag}]"),
        Rust => format!("terms[terms.len() - {lag}]"),
    });
    let lines: &[String] = match language {
        Python => &[
            format!("def {name}(limit):"),
            format!("terms = [{first}]"),
            "while terms[-1] <= limit:".into(),
            format!("    terms.append({next})"),
            "return [term for term in terms if term <= limit]".into(),
        ],
        Cpp => &[
            format!("List {name}(Int limit) {{"),
            format!("List terms = {{{first}}};"),
            format!("while (terms.back() <= limit) terms.push_back({next});"),
            "while (!terms.empty() && terms.back() > limit) terms.pop_back();".into(),
            "return terms;\n}".into(),
        ],
        Rust => &[
            format!("fn {name}(limit: Int) -> Vec<Int> {{"),
            format!("let mut terms: Vec<Int> = vec![{first}];"),
            "while terms[terms.len() - 1] <= limit {".into(),
            format!("    terms.push({next});"),
            "}".into(),
            "terms.retain(|&term| term <= limit);".into(),
            "terms\n}".into(),
        ],
    };
    lines.join("\n    ")
}

/// Whether some case ends by calling the function again.
fn loops(expr: &Expr) -> bool {
    expr.op == Op::Recur || expr.op == Op::If && expr.args[1..].iter().any(loops)
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

pub(super) fn block(language: Language, head: String, body: Vec<String>) -> Vec<String> {
    let (opening, closing) = if language == Python { (":", None) } else { (" {", Some("}".to_owned())) };
    std::iter::once(head + opening).chain(indented(body)).chain(closing).collect()
}

fn function(writer: &mut Writer<'_>, name: &'static str, formula: Option<&Expr>) -> String {
    let (language, names, is_condition) = (writer.language, writer.names, name == "losing");
    writer.function = (name, is_condition);
    let looping = formula.is_some_and(loops);
    let unused = formula.is_some_and(|formula| !names.is_list && !formula.contains(&|op| *op == Op::Piles));
    let parameter = |(place, parameter): (usize, &String)| {
        let idle = unused && formula.is_some_and(|formula| !formula.contains(&|op| *op == Op::Number(place)));
        match (language, names.is_list) {
            (Python, true) => format!("*{parameter}"),
            (Python, false) => parameter.clone(),
            (Cpp, true) => format!("const List& {parameter}"),
            (Cpp, false) => format!("Int {parameter}"),
            (Rust, true) => format!("{parameter}: &[Int]"),
            (Rust, false) => format!(
                "{}{parameter}: Int",
                if looping {
                    "mut "
                } else if idle {
                    "_"
                } else {
                    ""
                }
            ),
        }
    };
    let (parameters, result) =
        (joined(names.parameters.iter().enumerate().map(parameter)), if is_condition { "bool" } else { "Int" });
    let head = match language {
        Python => format!("def {name}({parameters})"),
        Cpp => format!("{result} {name}({parameters})"),
        Rust => format!("fn {name}({parameters}) -> {result}"),
    };
    let body = match formula {
        Some(formula) if looping => {
            let forever = match language {
                Python => "while True",
                Cpp => "while (true)",
                Rust => "loop",
            };
            block(language, forever.to_owned(), statements(writer, formula, false, true))
        }
        Some(formula) => statements(writer, formula, true, true),
        None => {
            let spread = if names.is_list && language == Python { "*" } else { "" };
            vec![returning(language, &format!("value({spread}{}) == 0", joined(&names.parameters)), true)]
        }
    };
    block(language, head, body).join("\n")
}

fn returning(language: Language, result: &str, ends_function: bool) -> String {
    match language {
        Python => format!("return {result}"),
        Rust if ends_function => result.to_owned(),
        _ => format!("return {result};"),
    }
}

/// The cases of `expr` as early returns. `is_last` says that no statement follows in the enclosing loop or function.
pub(super) fn statements(writer: &mut Writer<'_>, expr: &Expr, ends_function: bool, is_last: bool) -> Vec<String> {
    let language = writer.language;
    let end = if language == Python { "" } else { ";" };
    match (&expr.op, &expr.args[..]) {
        (Op::If, [test, then, otherwise]) => {
            let test = writer.whole(test, true);
            let head = if language == Cpp { format!("if ({test})") } else { format!("if {test}") };
            let mut lines = block(language, head, statements(writer, then, false, false));
            lines.extend(statements(writer, otherwise, ends_function, is_last));
            lines
        }
        (Op::Recur, [smaller]) => {
            let step = format!("{} = {}{end}", writer.names.parameters[0], writer.whole(smaller, false));
            std::iter::once(step).chain((!is_last).then(|| format!("continue{end}"))).collect()
        }
        _ => vec![returning(language, &writer.whole(expr, writer.function.1), ends_function)],
    }
}
