//! A self-contained piece of code that defines `value` and `losing`.

use super::Language::{self, Cpp, Python, Rust};
use super::expression::{Writer, joined, numbered};
use super::sentence::next_term;
use super::{Names, library};
use crate::discover::formula::{Expr, Op};

const WIDTH: usize = 100;

/// The code, under a comment made of `remarks`. Without a formula of its own, `losing` asks whether the value is 0.
pub(in crate::discover) fn module(
    language: Language,
    names: &Names,
    value: Option<&Expr>,
    losing: Option<&Expr>,
    remarks: &[String],
) -> String {
    let mut writer = Writer::new(language, names);
    let mut functions = Vec::from_iter(value.map(|value| function(&mut writer, "value", Some(value))));
    functions.push(function(&mut writer, "losing", losing));
    let sequences = writer.sequences.clone();
    let sequences = sequences.iter().enumerate().map(|(index, terms)| sequence(&mut writer, index, terms));
    let mut own: Vec<String> = sequences.collect();
    own.splice(0..0, writer.tables.iter().enumerate().map(|(index, entries)| table(language, index, entries)));
    own.extend(functions);

    let helpers = library::needed_by(&own.concat(), language);
    let (imports, helpers): (Vec<&str>, Vec<&str>) =
        helpers.into_iter().partition(|helper| helper.starts_with("from ") || helper.starts_with("use "));
    let narrow = value.into_iter().chain(losing).all(|formula| names.bounds().fits(formula, 64));
    let mark = if language == Python { "#" } else { "//" };
    let constant = |(name, value): &(String, i64)| match language {
        Python => format!("{name} = {value}"),
        Cpp => format!("Int {name} = {value};"),
        Rust => format!("const {name}: Int = {value};"),
    };
    let lines = |lines: Vec<String>| lines.join("\n");
    let mut parts = vec![
        lines(remarks.iter().flat_map(|remark| wrap(remark, &format!("{mark} "))).collect()),
        if language == Cpp { "#include <algorithm>\n#include <vector>".to_owned() } else { imports.join("\n") },
        match language {
            Python => String::new(),
            Cpp => format!("using Int = {};", if narrow { "long long" } else { "__int128" }),
            Rust => format!("type Int = {};", if narrow { "i64" } else { "i128" }),
        },
        lines(names.constants.iter().map(constant).collect()),
    ];
    parts.extend(helpers.into_iter().map(String::from).chain(own));
    let mut code = String::new();
    for part in parts.iter().filter(|part| !part.is_empty()) {
        let gap = if code.is_empty() {
            ""
        } else if language == Python && part.starts_with("def ") {
            "\n\n"
        } else {
            "\n"
        };
        code = code + gap + part + "\n";
    }
    code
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

fn block(language: Language, head: String, body: Vec<String>) -> Vec<String> {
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
fn statements(writer: &mut Writer<'_>, expr: &Expr, ends_function: bool, is_last: bool) -> Vec<String> {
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
