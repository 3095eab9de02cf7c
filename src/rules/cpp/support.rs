//! Picks the helpers and the headers that some code uses.

use std::collections::{BTreeSet, HashSet};

const HELPERS: &str = include_str!("support.hpp");

/// The frame around a translation counts on these.
const ALWAYS: [&str; 8] = ["algorithm", "array", "cstdint", "cstdio", "cstdlib", "cstring", "string", "vector"];

/// Names from the standard library, with their headers.
const HEADERS: [(&str, &str); 9] = [
    ("deque", "deque"),
    ("gcd", "numeric"),
    ("lcm", "numeric"),
    ("monostate", "variant"),
    ("nullopt", "optional"),
    ("optional", "optional"),
    ("set", "set"),
    ("tie", "tuple"),
    ("tuple", "tuple"),
];

/// The words of the line before each helper, and its code.
fn helpers() -> impl DoubleEndedIterator<Item = (Vec<&'static str>, &'static str)> {
    let all: Vec<&str> = HELPERS.split("//@ ").skip(1).collect();
    all.into_iter()
        .filter_map(|text| text.split_once('\n'))
        .map(|(head, code)| (head.split_whitespace().collect(), code.trim()))
}

pub(super) fn is_helper(name: &str) -> bool {
    HELPERS
        .lines()
        .filter_map(|line| line.strip_prefix("//@ "))
        .any(|head| head.split_whitespace().any(|own| own == name))
}

/// The identifiers of some code, but for those in its comments and literals.
pub(super) fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let mut rest = code;
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
            let mut is_escaped = false;
            let length = match first {
                '"' | '\'' => {
                    let closes = |letter: char| {
                        !std::mem::replace(&mut is_escaped, false) && {
                            is_escaped = letter == '\\';
                            letter == first
                        }
                    };
                    rest[1..].find(closes).map(|end| end + 2)
                }
                '/' if rest.starts_with("//") => rest.find('\n'),
                _ if is_word(first) => rest.find(|letter| !is_word(letter)),
                _ => Some(first.len_utf8()),
            };
            let token;
            (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
            if is_word(first) {
                return Some(token);
            }
        }
    })
}

/// All that must stand before `code`.
pub(super) fn support(code: &str) -> String {
    let mut used: HashSet<&str> = identifiers(code).collect();
    let (mut headers, mut chosen) = (BTreeSet::from(ALWAYS), Vec::new());
    headers.extend(
        HEADERS.iter().filter(|row| used.contains(row.0) && code.contains(&format!("std::{}", row.0))).map(|row| row.1),
    );
    for (words, code) in helpers().rev() {
        if words.iter().any(|word| used.contains(word)) {
            used.extend(identifiers(code));
            headers.extend(words.iter().filter_map(|word| word.strip_prefix('<')?.strip_suffix('>')));
            chosen.push(format!("\n{code}\n"));
        }
    }
    let includes: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    chosen.reverse();
    format!("{includes}\nusing ll = long long;\nenum Outcome {{ LOSS, DRAW, WIN }};\n{}", chosen.concat())
}
