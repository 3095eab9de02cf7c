//! Lines from the user: edited on a terminal, plain otherwise.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use grundy::{Error, ErrorKind, Result, Utf8};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::options::TextLimit;

pub(crate) enum Prompt {
    Terminal(Box<DefaultEditor>),
    Piped { input: Box<BufReader<Box<dyn Read>>>, after_return: bool, limit: TextLimit },
}

impl Prompt {
    /// For a script, which may have been saved as UTF-16.
    pub(crate) fn new(limit: TextLimit) -> Result<Self> {
        Self::reading(Box::new(Utf8::new(io::stdin().lock())), limit)
    }

    /// For a conversation. To look for UTF-16 would wait for a third byte after a first line such as `3`.
    pub(crate) fn conversing(limit: TextLimit) -> Result<Self> {
        Self::reading(Box::new(io::stdin().lock()), limit)
    }

    fn reading(input: Box<dyn Read>, limit: TextLimit) -> Result<Self> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            return Ok(Self::Terminal(Box::new(DefaultEditor::new().map_err(io::Error::other)?)));
        }
        let input = Box::new(BufReader::with_capacity(1 << 16, input));
        Ok(Self::Piped { input, after_return: false, limit })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// The next line without its ending, or `None` at the end of the input. `out` is flushed before any wait.
    pub(crate) fn line(&mut self, prompt: &str, out: &mut impl Write) -> Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                out.flush()?;
                crate::progress::clear();
                match editor.readline(prompt) {
                    Ok(line) => {
                        editor.add_history_entry(&line).map_err(io::Error::other)?;
                        Ok(Some(line))
                    }
                    Err(ReadlineError::Eof) => Ok(None),
                    Err(ReadlineError::Interrupted) => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
                    Err(error) => Err(io::Error::other(error).into()),
                }
            }
            Self::Piped { input, after_return, limit } => piped_line(input, after_return, *limit, out),
        }
    }
}

fn piped_line(
    input: &mut BufReader<impl Read>,
    after_return: &mut bool,
    limit: TextLimit,
    out: &mut impl Write,
) -> Result<Option<String>> {
    let mut line = Vec::new();
    loop {
        if input.buffer().is_empty() {
            out.flush()?;
        }
        let bytes = input.fill_buf()?;
        if bytes.is_empty() && line.is_empty() {
            return Ok(None);
        }
        if std::mem::take(after_return) && bytes.first() == Some(&b'\n') {
            input.consume(1);
            continue;
        }
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (finished, length) = (end.is_some() || bytes.is_empty(), end.unwrap_or(bytes.len()));
        line.extend_from_slice(&bytes[..length]);
        *after_return = end.is_some_and(|end| bytes[end] == b'\r');
        input.consume(length + usize::from(end.is_some()));
        if finished {
            let text = String::from_utf8_lossy(&line);
            // A byte-order mark starts some files, and Ctrl-Z ends others.
            return Ok(Some(text.trim_matches(['\u{feff}', '\u{1a}']).to_owned()));
        }
        limit.check(line.len(), "a line of the input")?;
    }
}
