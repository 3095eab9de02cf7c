//! The few statements that a submission is made of, in each language. The current position is called `numbers`.

use crate::discover::Language::{self, Cpp, Python, Rust};

type Lines = Vec<String>;

pub(super) struct Dialect(pub(super) Language);

impl Dialect {
    fn pick<T>(&self, [python, cpp, rust]: [T; 3]) -> T {
        match self.0 {
            Python => python,
            Cpp => cpp,
            Rust => rust,
        }
    }

    pub(super) fn statement(&self, text: &str) -> Lines {
        vec![format!("{text}{}", self.pick(["", ";", ";"]))]
    }

    fn block(&self, head: &str, body: Lines) -> Lines {
        let opening = format!("{head}{}", self.pick([":", " {", " {"]));
        let closing = (self.0 != Python).then(|| "}".to_owned());
        std::iter::once(opening).chain(body.into_iter().map(|line| format!("    {line}"))).chain(closing).collect()
    }

    /// A literal for `text`, which has no control characters.
    pub(super) fn string(&self, text: &str) -> String {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        // Two question marks start a trigraph in older C++.
        format!("\"{}\"", if self.0 == Cpp { escaped.replace('?', "\\?") } else { escaped })
    }

    pub(super) fn declare(&self, name: &str, value: &str) -> Lines {
        self.statement(&format!("{}{name} = {value}", self.pick(["", "Int ", "let mut "])))
    }

    fn next(&self) -> &'static str {
        self.pick(["tokens.pop()", "read_number()", "tokens.pop().unwrap()"])
    }

    pub(super) fn read(&self, name: &str) -> Lines {
        self.statement(&format!("{}{name} = {}", self.pick(["", "long long ", "let "]), self.next()))
    }

    pub(super) fn read_place(&self) -> Lines {
        let next = self.next();
        self.statement(&self.pick([
            format!("place = {next} - 1"),
            format!("long long place = {next} - 1"),
            format!("let place = {next} as usize - 1"),
        ]))
    }

    pub(super) fn store(&self) -> Lines {
        self.statement(&format!("numbers[place] = {}", self.next()))
    }

    pub(super) fn read_numbers(&self, count: &str) -> Lines {
        let next = self.next();
        self.pick([
            vec![format!("numbers = [{next} for _ in range({count})]")],
            vec![
                format!("std::vector<Int> numbers({count});"),
                format!("for (Int& number : numbers) number = {next};"),
            ],
            vec![format!("let mut numbers: Vec<Int> = (0..{count}).map(|_| {next}).collect();")],
        ])
    }

    /// `function` of the `width` numbers from the place `from`, which is empty for the first.
    pub(super) fn call(&self, function: &str, from: &str, width: usize) -> String {
        let argument = |offset: usize| match (from, offset) {
            ("", _) => format!("numbers[{offset}]"),
            (_, 0) => format!("numbers[{from}]"),
            _ => format!("numbers[{from} + {offset}]"),
        };
        format!("{function}({})", (0..width).map(argument).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn call_on_list(&self, function: &str) -> String {
        format!("{function}({}numbers)", self.pick(["*", "", "&"]))
    }

    pub(super) fn for_each_component(&self, width: usize, body: Lines) -> Lines {
        let head = self.pick([
            format!("for i in range(0, len(numbers), {width})"),
            format!("for (std::size_t i = 0; i < numbers.size(); i += {width})"),
            format!("for i in (0..numbers.len()).step_by({width})"),
        ]);
        self.block(&head, body)
    }

    pub(super) fn repeat(&self, count: &str, body: Lines) -> Lines {
        self.block(
            &self.pick([
                format!("for _ in range({count})"),
                format!("while ({count}-- > 0)"),
                format!("for _ in 0..{count}"),
            ]),
            body,
        )
    }

    pub(super) fn while_input(&self, body: Lines) -> Lines {
        self.block(
            self.pick(["while tokens", "while (!(std::cin >> std::ws).eof())", "while !tokens.is_empty()"]),
            body,
        )
    }

    pub(super) fn stop_if(&self, condition: &str) -> Lines {
        self.block(
            &if self.0 == Cpp { format!("if ({condition})") } else { format!("if {condition}") },
            self.statement("break"),
        )
    }

    pub(super) fn print(&self, condition: &str, then: &str, otherwise: &str) -> Lines {
        self.statement(&self.pick([
            format!("answers.append({then} if {condition} else {otherwise})"),
            format!("std::cout << ({condition} ? {then} : {otherwise}) << '\\n'"),
            format!("answers.push(if {condition} {{ {then} }} else {{ {otherwise} }})"),
        ]))
    }

    /// The rest of the program, around `body`.
    pub(super) fn main(&self, body: Lines) -> String {
        let (before, head, first, last, after): (&str, &str, &[&str], &[&str], &str) = self.pick([
            (
                "\n\n",
                "def main()",
                &["tokens = [int(token) for token in open(0).read().split()][::-1]", "answers = []"],
                &["print(\"\".join(answer + \"\\n\" for answer in answers), end=\"\")"],
                "\n\n\nmain()\n",
            ),
            (
                "\n#include <iostream>\n\nlong long read_number() {\n    long long number = 0;\n    std::cin >> number;\n    return number;\n}\n\n",
                "int main()",
                &["std::ios::sync_with_stdio(false);", "std::cin.tie(nullptr);"],
                &[],
                "\n",
            ),
            (
                "\n#[allow(unused_mut)]\n",
                "fn main()",
                &[
                    "let mut text = String::new();",
                    "std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();",
                    "let mut tokens: Vec<Int> = text.split_whitespace().rev().map(|token| token.parse().unwrap()).collect();",
                    "let mut answers = Vec::new();",
                ],
                &["print!(\"{}\", answers.iter().flat_map(|&answer| vec![answer, \"\\n\"]).collect::<String>());"],
                "\n",
            ),
        ]);
        let lines = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Lines>();
        format!("{before}{}{after}", self.block(head, [lines(first), body, lines(last)].concat()).join("\n"))
    }
}
