//! The C++ for problems as contestants write them, and what is refused.

#[cfg(feature = "native")]
mod generated;

use std::collections::BTreeSet;
use std::process::Command;

use super::Translation;
use super::names::free_name;
use super::support::support;
use crate::Settings;
use crate::judge::Problem;
use crate::rules::Rule;
use crate::theory::Result;

const CONTEST: &str = include_str!("../../../../tests/rules/contest.py");

/// The text and the input of each problem.
fn contest() -> impl Iterator<Item = (&'static str, &'static str)> {
    CONTEST.split("\n#### ").skip(1).map(|case| {
        let (heading, text) = case.split_once('\n').unwrap();
        (text, heading.split_once(" | ").unwrap().1)
    })
}

fn translated(text: &str) -> Result<Translation> {
    let rule = Rule::new("problem.py", text);
    rule.cpp(&rule.typed_problem(&[])?, &[], &[])
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// What each translation prints for its input, with `search` to answer its questions. They are built as one program.
fn run_together(cases: &[(Translation, String)], search: &str, flags: &[&str]) -> Vec<String> {
    let (mut code, mut calls) = (String::new(), String::new());
    for (number, (translation, input)) in cases.iter().enumerate() {
        code += &format!("namespace case{number} {{\n{}{search}{}}}\n", translation.rule, translation.main);
        calls += &format!("input = std::istringstream({input:?});\ncase{number}::solve();\nput('\\f');\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let (source, program) = (folder.path().join("cases.cpp"), folder.path().join("cases"));
    let console = include_str!("console.hpp");
    std::fs::write(&source, format!("{}{console}{code}int main() {{\n{calls}}}\n", support(&code))).unwrap();
    let strict = ["-std=c++17", "-Wall", "-Wextra", "-pedantic", "-D_GLIBCXX_ASSERTIONS", "-o"];
    output(Command::new("g++").args(strict).arg(&program).arg(&source).args(flags));
    output(&mut Command::new(program)).split_terminator('\x0c').map(str::to_owned).collect()
}

#[test]
fn problems_as_contestants_write_them_are_translated() {
    for (text, _) in contest() {
        let translation = translated(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(translation.main.contains("print(") && translation.rule.contains("visit."), "{text}");
    }
}

#[test]
fn a_rule_keeps_its_names_and_brings_only_the_helpers_that_it_uses() {
    let text = "K = 3\ndef moves(n, double):\n    for take in range(1, min(n, K) + 1):\n        yield n - take, double % K\n\
        def main():\n    print(int(wins(read(0, 9), 0)))";
    let Translation { support, rule, .. } = translated(text).unwrap();
    assert!(rule.contains("const ll K = 3;"), "{rule}");
    assert!(rule.contains("for (ll take = 1, last = std::min<ll>(n, K); take <= last; ++take) {"), "{rule}");
    assert!(rule.contains("if (visit.to(State{n - take, floor_mod(double_, K)})) return;"), "{rule}");
    assert!(support.contains("floor_mod") && !support.contains("floor_div") && !support.contains("<map>"), "{support}");
}

#[test]
fn what_could_differ_from_python_is_refused_with_its_line() {
    for (body, line, reason) in [
        ("s = {read(0, 9), 8}\n for x in s: print(x)", 3, "the order of a set"),
        ("word = 'é' * read(0, 9)\n print(len(word))", 2, "by bytes"),
        ("x = read(0, 9) or True\n print(x)", 3, "print differently"),
        ("x = min(read(0, 9), float('inf'))\n print(x % 2)", 3, "infinity"),
        ("row = [0]\n rows = [row]\n row[0] = read(0, 9)\n print(rows)", 5, "may share a container"),
        ("row = [1] if read(0, 1) else (1,)\n print(row == (1,))", 3, "a list with a tuple"),
        ("def add(x, seen=[]):\n  seen.append(x)\n add(read(0, 9))", 2, "this default"),
    ] {
        let error = translated(&format!("def main():\n {body}")).err().unwrap_or_else(|| panic!("{body}")).to_string();
        assert!(error.starts_with(&format!("problem.py:{line}: ")) && error.contains(reason), "{error}");
    }
}

#[test]
#[ignore = "needs g++"]
fn no_name_is_a_macro_of_the_headers() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("headers.cpp");
    std::fs::write(&source, support("bit_count isqrt comb Dict std::deque std::set std::monostate std::optional"))
        .unwrap();
    let definitions = output(Command::new("g++").args(["-std=gnu++17", "-dM", "-E"]).arg(&source));
    let macros: BTreeSet<&str> = definitions.lines().filter_map(|line| line.split([' ', '(']).nth(1)).collect();
    let kept: Vec<_> = macros.iter().filter(|name| macros.contains(&*free_name(name, |_| false))).collect();
    assert!(macros.contains("EOF") && kept.is_empty(), "{kept:?}");
}

#[test]
#[ignore = "needs g++"]
fn problems_print_in_cpp_what_they_print_here() {
    let cases: Vec<_> = contest().map(|(text, input)| (translated(text).unwrap(), input.to_owned())).collect();
    for ((text, input), printed) in contest().zip(run_together(&cases, include_str!("search.hpp"), &[])) {
        let (mut problem, mut expected) =
            (Problem::new(&Rule::new("problem.py", text), &Settings::default()).unwrap(), Vec::new());
        problem.judge(input.as_bytes(), &mut expected).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(printed, String::from_utf8(expected).unwrap(), "{text}");
    }
}
