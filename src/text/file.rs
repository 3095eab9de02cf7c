//! Opening and replacing files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::quoted;
use crate::theory::{Error, ErrorKind, Result};

/// Opens a file for reading, with its name in any error.
pub(crate) fn open(path: &Path) -> Result<File> {
    let opened = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    opened.map_err(|error| failure("read", path, error.into()))
}

fn failure(verb: &str, path: &Path, error: Error) -> Error {
    let name = path.display().to_string();
    let name = if name.contains(char::is_control) { quoted(&name) } else { name };
    error.at(format_args!("cannot {verb} {name}"))
}

/// Replaces the file at `path` by what `write` produces, or leaves it as it was if anything fails.
///
/// ```no_run
/// grundy::write_whole("answers.txt", |file| Ok(writeln!(file, "First")?))?;
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn write_whole(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let path = path.as_ref();
    replace(path, write).map_err(|error| match error.kind() {
        ErrorKind::Io(_) => failure("write", path, error),
        _ => error,
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let fill = |file: &File| -> Result<()> {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffered)?;
        Ok(buffered.flush()?)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming would replace a device or a pipe instead of writing to it.
        return fill(&File::create(path)?);
    }
    // Follow a link, so that it stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let draft = tempfile::Builder::new().prefix(".grundy-").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    // Unlike `persist`, the rename of the standard library can replace a file that is open on Windows.
    let mut draft = draft.into_temp_path();
    fs::rename(&draft, &path)?;
    draft.disable_cleanup(true);
    Ok(sync_folder(folder)?)
}

/// The new name is an entry of the folder, and only survives a loss of power once that is on the disk too.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows opens no folder as a file, a folder may be closed to reading, and some file systems sync none.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => Ok(()),
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.txt");
        write_whole(&path, |file| Ok(file.write_all(b"old")?)).unwrap();
        let error = write_whole(&path, |file| {
            file.write_all(&[b'x'; 200_000])?;
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        });
        assert!(error.unwrap_err().to_string().contains("table.txt"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
