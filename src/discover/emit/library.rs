//! The helper functions that emitted code may call. Each is a section of a file, after all that it needs.

use super::Language;

fn sections(language: Language) -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    let (text, marker) = match language {
        Language::Python => (include_str!("library.py"), "#: "),
        Language::Cpp => (include_str!("library.cpp"), "//: "),
        Language::Rust => (include_str!("library.rs.txt"), "//: "),
    };
    let sections = text.split(marker).filter_map(|section| section.split_once('\n'));
    sections.map(|(name, code)| (name.trim(), code.trim())).collect::<Vec<_>>().into_iter()
}

/// Whether `code` calls the function, passes it to a segment tree, or names the type, `name`.
pub(super) fn uses(code: &str, name: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    code.match_indices(name).any(|(at, _)| {
        let after = &code[at + name.len()..];
        let is_type = name.starts_with(char::is_uppercase) && !after.starts_with(is_word);
        let is_method = code[..at].ends_with('.') && !code[..at].ends_with("..");
        let is_passed = code[..at]
            .lines()
            .next_back()
            .is_some_and(|line| line.ends_with(".size(), ") || line.ends_with("(length, "));
        !code[..at].ends_with(is_word)
            && !is_method
            && (after.starts_with('(') || is_type || is_passed && after.starts_with(','))
    })
}

pub(super) fn has(name: &str) -> bool {
    Language::ALL.iter().any(|&language| sections(language).any(|section| section.0 == name))
}

/// The helpers that `code` needs, in an order that compiles.
pub(super) fn needed_by(code: &str, language: Language) -> Vec<&'static str> {
    let mut needed: Vec<&str> = Vec::new();
    for (name, helper) in sections(language).rev() {
        if uses(code, name) || needed.iter().any(|other| uses(other, name)) {
            needed.push(helper);
        }
    }
    needed.reverse();
    needed
}
