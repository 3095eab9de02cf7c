//! The few statements that a submission is made of, in each language. The current position is called `numbers`.

use crate::discover::Code;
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
        self.pick(["read_number()", "read_number()", "read_number(&mut tokens)"])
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

    /// Hands `numbers` over to the `Position` of the formula's code.
    pub(super) fn make_position(&self) -> Lines {
        self.statement(self.pick([
            "position = Position(numbers)",
            "Position position(numbers)",
            "let mut position = Position::new(numbers)",
        ]))
    }

    pub(super) fn set_in_position(&self) -> Lines {
        self.statement(&format!("position.set(place, {})", self.next()))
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
        self.block(self.pick(["while tokens", "while (has_input())", "while !tokens.is_empty()"]), body)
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
            format!("std::puts({condition} ? {then} : {otherwise})"),
            format!("answers.push(if {condition} {{ {then} }} else {{ {otherwise} }})"),
        ]))
    }

    /// The whole program, whose `main` runs `body`. It exits with `left_over` if that does not use up the input.
    pub(super) fn program(&self, mut code: Code, body: Lines, left_over: u8) -> String {
        let frame = self.pick([include_str!("frame.py"), include_str!("frame.cpp"), include_str!("frame.rs.txt")]);
        let imports: &[&str] = self.pick([&["import sys"], &["#include <cstdio>", "#include <cstdlib>"], &[]]);
        code.imports.extend(imports.iter().map(|&line| line.to_owned()));
        code.imports.sort_by_key(|line| (line.starts_with("from "), line.clone()));
        let frame = frame.replace("LEFT_OVER", &left_over.to_string()).replace("BODY", &body.join("\n    "));
        code.definitions.push(frame.trim().to_owned());
        code.text()
    }
}
