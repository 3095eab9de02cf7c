//! The examples of a statement.

use std::fs;
use std::path::{Path, PathBuf};

use crate::text::decode;
use crate::theory::{Error, Result};

/// An input and its right output.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(super) name: String,
    pub(super) input: String,
    pub(super) output: String,
}

impl Sample {
    /// `name` stands for it in messages.
    pub fn new(name: impl Into<String>, input: impl Into<String>, output: impl Into<String>) -> Self {
        Self { name: name.into(), input: input.into(), output: output.into() }
    }

    /// Each `NAME.in` of a folder with its `NAME.out` or `NAME.ans`, in the order of their names.
    pub fn read_folder(folder: impl AsRef<Path>) -> Result<Vec<Self>> {
        let folder = folder.as_ref();
        let unreadable = |path: &Path, error| Error::from(error).at(format_args!("cannot read {}", path.display()));
        let read = |path: &Path| fs::read(path).map(|bytes| decode(&bytes)).map_err(|error| unreadable(path, error));
        let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|error| unreadable(folder, error))?;
        paths.sort();
        let has_ending = |path: &Path, ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        // macOS leaves a hidden `._NAME.in` beside each file of an archive.
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let mut samples = Vec::new();
        for input in paths.iter().filter(|path| has_ending(path, "in") && !is_hidden(path)) {
            let beside =
                |ending| paths.iter().find(|path| path.file_stem() == input.file_stem() && has_ending(path, ending));
            let Some(output) = beside("ans").or_else(|| beside("out")) else {
                return Err(Error::input(format!("{} has no .out or .ans file beside it", input.display())));
            };
            samples.push(Self::new(input.display().to_string(), read(input)?, read(output)?));
        }
        if samples.is_empty() {
            return Err(Error::input(format!("{} holds no samples", folder.display()))
                .with_hint("save each example as NAME.in, and its output as NAME.out or NAME.ans"));
        }
        Ok(samples)
    }
}
