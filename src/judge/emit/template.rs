//! The fixed parts of a submission are files with conditions, so that a program holds only what it needs.
//!
//! A line `@if a & !b`, `@if a | b`, `@else` or `@end` behind the language's comment mark keeps or drops the lines
//! between, `@indent` and `@dedent` shift those that follow, and `$name` stands for a piece of text.

use std::collections::BTreeSet;

/// The conditions that hold, and the text for each `$name`.
#[derive(Clone, Default)]
pub(super) struct Template {
    conditions: BTreeSet<String>,
    pieces: Vec<(&'static str, String)>,
}

impl Template {
    pub(super) fn set(&mut self, condition: &str, holds: bool) {
        if holds {
            self.conditions.insert(condition.to_owned());
        } else {
            self.conditions.remove(condition);
        }
    }

    pub(super) fn define(&mut self, name: &'static str, text: impl ToString) {
        self.pieces.push((name, text.to_string()));
    }

    pub(super) fn holds(&self, condition: &str) -> bool {
        let atom = |word: &str| match word.trim().strip_prefix('!') {
            Some(negated) => !self.conditions.contains(negated),
            None => self.conditions.contains(word.trim()),
        };
        condition.split('|').any(|all| all.split('&').all(atom))
    }

    pub(super) fn render(&self, text: &str) -> String {
        let (mut kept, mut margin, mut out) = (Vec::new(), "", String::new());
        for line in text.lines() {
            let is_kept = !kept.contains(&false);
            match line.strip_prefix("#@").or_else(|| line.strip_prefix("//@")) {
                Some("else") => kept.iter_mut().rev().take(1).for_each(|last: &mut bool| *last = !*last),
                Some("end") => drop(kept.pop()),
                Some("indent") if is_kept => margin = "    ",
                Some("dedent") if is_kept => margin = "",
                Some(directive) => kept.extend(directive.strip_prefix("if ").map(|condition| self.holds(condition))),
                None if is_kept => out.extend([margin, line, "\n"]),
                None => {}
            }
        }
        let filled = self.pieces.iter().fold(out, |out, (name, piece)| out.replace(&format!("${name}"), piece));
        filled.trim().to_owned()
    }
}

/// The names that lines with no indentation define, in either language.
pub(super) fn defined_names(code: &str) -> BTreeSet<&str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut names = BTreeSet::new();
    for line in code.lines().filter(|line| line.starts_with(char::is_alphabetic) && !line.starts_with("template")) {
        let line = line.replace("::", "  ").find(['(', '=', '{', '[', ';', ':']).map_or("", |end| &line[..end]);
        let declared = line.rsplit('>').next().unwrap_or_default().split(',');
        names.extend(declared.filter_map(|words| words.trim().rsplit(|letter| !is_letter(letter)).next()));
    }
    names.remove("");
    names
}

/// `paragraphs` as a comment whose lines start with `mark`.
pub(super) fn comment(mark: &str, paragraphs: &[String]) -> String {
    const WIDTH: usize = 116;
    let mut lines: Vec<String> = Vec::new();
    for paragraph in paragraphs {
        lines.push(mark.to_owned());
        // A backslash at the end of a line would make C++ take the next line for a comment.
        for word in paragraph.replace('\\', "/").split_whitespace() {
            match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH || *line == mark) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push(format!("{mark} {word}")),
            }
        }
    }
    lines.join("\n")
}
