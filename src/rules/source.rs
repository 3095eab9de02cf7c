//! The text of a rule: parsing it within limits, and pointing into it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use ruff_python_ast::ModModule;
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, ParseError, lexer};
use ruff_text_size::TextRange;

use super::Callback;
use crate::theory::{Error, Result, Span};

/// The most bytes of a rule.
pub(super) const LONGEST: usize = 256 << 10;
/// How many operators may stand above one operand; a bracket or an indented block counts as `BRACKET` of them.
const DEEPEST: usize = 500;
const BRACKET: usize = 4;

/// Text with the name that messages call it.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) name: String,
    pub(super) text: String,
    /// An expression from the command line within the text, which messages show on its own and under its own name.
    pub(super) excerpt: Option<(&'static str, Range<usize>)>,
    /// Whether the questions of `main` leave out their positions, for a run that answers none of them.
    pub(super) skips_positions: bool,
    pub(super) callback: Option<Callback>,
}

impl Source {
    pub(super) fn new(name: &str, text: &str) -> Self {
        let name = name.replace(char::is_control, "\u{fffd}");
        Self { name, text: normalised(text), excerpt: None, skips_positions: false, callback: None }
    }

    /// Appends a function that returns `expression`.
    pub(super) fn define(&mut self, function: &str, parameters: &[String], option: &'static str, expression: &str) {
        let expression = normalised(expression.trim());
        self.text += &format!("def {function}({}):\n    return (", parameters.join(", "));
        self.excerpt = Some((option, self.text.len()..self.text.len() + expression.len()));
        self.text += &expression;
        self.text += if expression.contains('#') { "\n    )\n" } else { ")\n" };
    }

    pub(super) fn parse(&self) -> Result<ModModule> {
        if self.text.len() > LONGEST {
            return Err(too_long(&self.name));
        }
        if nesting(&self.text) > DEEPEST {
            return Err(self.too_deep());
        }
        match ruff_python_parser::parse_module(&self.text) {
            Ok(parsed) => Ok(parsed.into_syntax()),
            Err(error) => Err(self.syntax_error(&error)),
        }
    }

    fn too_deep(&self) -> Error {
        // The lexer does not give positions, so find the shortest beginning that is too deep.
        let places: Vec<usize> = self.text.char_indices().map(|(place, _)| place).collect();
        let place = places[places.partition_point(|&end| nesting(&self.text[..end]) <= DEEPEST).saturating_sub(1)];
        self.point(place..place, "this is nested too deeply").with_hint("break it up with variables or functions")
    }

    fn syntax_error(&self, error: &ParseError) -> Error {
        let span: Range<usize> = error.location.into();
        let culprit = self.text.get(span.start..).and_then(|rest| rest.chars().next());
        if let Some((wide, narrow)) = culprit.and_then(|wide| Some((wide, narrow(wide)?))) {
            let (what, instead) = match narrow {
                ' ' => ("this is a full-width or no-break space".to_owned(), "an ordinary space".to_owned()),
                _ => (format!("`{wide}` is a full-width character"), format!("`{narrow}`")),
            };
            let hint = format!("write {instead}, with the input method switched to English");
            return self.point(span.start..span.start + wide.len_utf8(), &what).with_hint(hint);
        }
        let line = &self.text[line_around(&self.text, self.text.floor_char_boundary(span.start))];
        let opens_block = ["def ", "if ", "elif ", "else", "for ", "while "].map(|word| line.trim().starts_with(word));
        let message = error.error.to_string().replace(char::is_control, " ");
        let hint = match () {
            () if line.contains("&&") || line.contains("||") => "Python writes `and`, `or` and `not`",
            () if line.contains("++") => "Python writes `x += 1`",
            () if line.trim().starts_with("else if") => "Python writes `elif`",
            () if line.trim().starts_with("//") => "a comment starts with `#`",
            () if opens_block.contains(&true) && line.contains(" = ") => "`==` compares; `=` assigns",
            () if opens_block.contains(&true) && !line.contains(':') => "end the line with `:`",
            () if message.contains("ndent") => "indent the lines of a block alike, and do not mix tabs with spaces",
            () if message.contains("EOF") => "a bracket before this was never closed",
            () => "a rule is written in Python 3; look for a missing operand, comma or bracket",
        };
        let mut letters = message.chars();
        let message: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
        self.point(span, &format!("syntax error: {message}")).with_hint(hint)
    }

    /// An error about the code at `span`.
    pub(super) fn error(&self, span: TextRange, message: impl AsRef<str>) -> Error {
        self.point(span.into(), message.as_ref())
    }

    /// `FILE:LINE`.
    pub(super) fn place(&self, span: TextRange) -> String {
        let (name, text, span) = self.shown(span.into());
        format!("{name}:{}", line_number(text, span.start))
    }

    /// The name and the text that a message shows for `span`, and the span within that text.
    fn shown(&self, span: Range<usize>) -> (&str, &str, Range<usize>) {
        let (name, text, offset) = match &self.excerpt {
            Some((name, excerpt)) if span.end >= excerpt.start => (*name, &self.text[excerpt.clone()], excerpt.start),
            _ => (self.name.as_str(), self.text.trim_end(), 0),
        };
        let within = |place: usize| text.floor_char_boundary(place.saturating_sub(offset));
        (name, text, within(span.start)..within(span.end))
    }

    fn point(&self, span: Range<usize>, message: &str) -> Error {
        /// How many bytes of a long line are shown on each side of the start of the span.
        const CONTEXT: usize = 100;
        let (name, text, span) = self.shown(span);
        let (line, number) = (line_around(text, span.start), line_number(text, span.start));
        let start = line.start.max(text.floor_char_boundary(span.start.saturating_sub(CONTEXT)));
        let end = line.end.min(text.floor_char_boundary(span.start + CONTEXT));
        // Terminals obey the controls above ASCII too, and the renderer replaces only those within it.
        let shown = text[start..end].replace(|letter| ('\u{80}'..='\u{9f}').contains(&letter), "¿");
        let underline = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start);
        let snippet = Snippet::source(shown).line_start(number).fold(false).annotation(underline);
        let picture = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Error::input(format!("{name}:{number}: {message}\n{}", picture.trim_end()))
            .with_span(Span::within(name, text, span))
    }
}

pub(super) fn too_long(name: &str) -> Error {
    Error::input(format!("{name} is longer than {} KB, the most for a rule", LONGEST >> 10))
}

fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

fn line_around(text: &str, place: usize) -> Range<usize> {
    let start = text[..place].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[place..].find('\n').map_or(text.len(), |length| place + length)
}

fn line_number(text: &str, place: usize) -> usize {
    text[..place].matches('\n').count() + 1
}

/// The ASCII character that a Chinese input method replaces by this one.
fn narrow(wide: char) -> Option<char> {
    match wide {
        '！'..='～' => char::from_u32(wide as u32 - '！' as u32 + '!' as u32),
        '\u{3000}' | '\u{a0}' => Some(' '),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '—' | '−' => Some('-'),
        _ => None,
    }
}

/// A bound on the depth of the syntax tree, found without building it: walking or dropping a deep tree would
/// overflow the stack.
fn nesting(text: &str) -> usize {
    use TokenKind::*;
    struct Level {
        closer: TokenKind,
        /// The depth at which its next item starts.
        floor: usize,
        /// The depth just outside it.
        outside: usize,
    }
    let (mut levels, mut indentation) = (Vec::<Level>::new(), 0_usize);
    let (mut depth, mut floor, mut deepest) = (0, 0, 0);
    let mut tokens = lexer::lex(text, Mode::Module);
    while deepest <= DEEPEST {
        match tokens.next_token() {
            EndOfFile => break,
            Indent => indentation += BRACKET,
            Dedent => indentation = indentation.saturating_sub(BRACKET),
            Newline | Semi if levels.is_empty() => (depth, floor) = (0, 0),
            Comma => depth = floor,
            Name | Int | String | Comment | NonLogicalNewline => {}
            opener @ (Lpar | Lsqb | Lbrace) => {
                let closer =
                    [(Lpar, Rpar), (Lsqb, Rsqb)].iter().find(|pair| pair.0 == opener).map_or(Rbrace, |pair| pair.1);
                levels.push(Level { closer, floor, outside: depth + 1 });
                depth += BRACKET;
                floor = depth;
            }
            closer if levels.last().is_some_and(|level| level.closer == closer) => {
                if let Some(level) = levels.pop() {
                    (depth, floor) = (level.outside, level.floor);
                }
            }
            // These nest across the commas of their parameters and targets.
            Lambda | For | Yield => {
                depth += 1;
                floor = depth;
            }
            _ => depth += 1,
        }
        deepest = deepest.max(depth + indentation);
    }
    deepest
}

/// Runs `work` on a stack that holds the compiler's recursion over the deepest source, whatever the caller's does.
pub(super) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let work = std::sync::Mutex::new(Some(work));
    let run = || work.lock().ok().and_then(|mut work| work.take()).expect("only one thread takes the work")();
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // A host with no threads, such as a browser, chooses the size of its one stack.
        Err(_) => run(),
    })
}
