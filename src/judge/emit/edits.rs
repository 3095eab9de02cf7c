//! Changes to a text, which are collected in any order and then made at once.

use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(super) fn replace(&mut self, range: impl Into<Range<usize>>, text: impl Into<String>) {
        self.0.push((range.into(), text.into()));
    }

    pub(super) fn insert(&mut self, at: impl Into<usize>, text: impl Into<String>) {
        let at = at.into();
        self.replace(at..at, text);
    }

    /// Removes a statement of the module, with the comments just above it if it has its lines to itself.
    pub(super) fn remove_statement(&mut self, text: &str, range: impl Into<Range<usize>>) {
        let Range { mut start, end } = range.into();
        let rest = text[end..].split_inclusive('\n').next().unwrap_or_default();
        if start > 0 && !text[..start].ends_with('\n') || rest.trim_start().starts_with(';') {
            return self.replace(start..end, "pass");
        }
        if text[start..].starts_with("def ") {
            let above = text[..start].split_inclusive('\n').rev().take_while(|line| line.starts_with('#'));
            start -= above.map(str::len).sum::<usize>();
        }
        let blank = text[end + rest.len()..].bytes().take_while(|&byte| byte == b'\n').count();
        let is_apart = start == 0 || text[..start].ends_with("\n\n");
        self.replace(start..end + rest.len() + if is_apart { blank } else { 0 }, "");
    }

    /// The part `range` of `text`, with the edits that lie within it. An edit inside another is lost.
    pub(super) fn apply(&self, text: &str, range: Range<usize>) -> String {
        let mut edits: Vec<_> = self.0.iter().filter(|edit| edit.0.end <= range.end).collect();
        edits.sort_by_key(|edit| (edit.0.start, !edit.0.is_empty(), usize::MAX - edit.0.end));
        let (mut out, mut done) = (String::new(), range.start);
        for (old, new) in edits {
            if old.start >= done {
                out.extend([&text[done..old.start], new]);
                done = old.end;
            }
        }
        out + &text[done..range.end]
    }

    pub(super) fn apply_to_all(&self, text: &str) -> String {
        self.apply(text, 0..text.len())
    }
}
