//! A table on disk, from which a long run resumes.
//!
//! Version 1 is, with every number little-endian: the 12 bytes `grundy heaps`, the version (4 bytes), the length of
//! the game's name (4), the bytes of a value (4), the number of values (8), the name, the values, and the CRC-32 of
//! everything before it (4).

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::text::{self, quoted, write_whole};
use crate::theory::{Budget, Error, Result, Values, each_width};

const SIGNATURE: &[u8; 12] = b"grundy heaps";
const VERSION: u32 = 1;
const HEADER: usize = 32;
/// How many values are read or written at a time.
const BATCH: usize = 1 << 14;
const LEAST_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Checkpoint {
    path: PathBuf,
    game: String,
    /// How many values the file holds.
    saved: usize,
    due: Instant,
}

impl Checkpoint {
    /// Reads the values of `game` at `path`. There are none if the file does not exist yet.
    pub(super) fn open(path: &Path, game: String, budget: &Budget) -> Result<(Self, Values)> {
        let place = |error: Error| error.at(format_args!("checkpoint {}", quoted(&path.to_string_lossy())));
        let values = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Values::default(),
            Ok(metadata) if !metadata.is_file() => return Err(place(Error::input("it is not an ordinary file"))),
            _ => read(text::open(path)?, &game, budget).map_err(place)?,
        };
        // The first save comes at once, so that a path that cannot be written is found before hours are spent.
        Ok((Self { path: path.to_owned(), game, saved: values.len(), due: Instant::now() }, values))
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file, if `values` goes further than it does.
    pub(super) fn save(&mut self, values: &Values) -> Result<()> {
        if values.len() <= self.saved {
            return Ok(());
        }
        let started = Instant::now();
        write_whole(&self.path, |file| {
            let mut checksum = crc32fast::Hasher::new();
            let mut put = |bytes: &[u8]| {
                checksum.update(bytes);
                file.write_all(bytes)
            };
            put(SIGNATURE)?;
            for field in [VERSION, self.game.len() as u32, values.width() as u32] {
                put(&field.to_le_bytes())?;
            }
            put(&(values.len() as u64).to_le_bytes())?;
            put(self.game.as_bytes())?;
            each_width!(values, list => for batch in list.chunks(BATCH) {
                put(batch.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
            });
            Ok(file.write_all(&checksum.finalize().to_le_bytes())?)
        })?;
        // Saving takes at most a twentieth of the time, however long the table.
        (self.saved, self.due) = (values.len(), Instant::now() + (started.elapsed() * 20).max(LEAST_INTERVAL));
        Ok(())
    }
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::input(cause).with_hint("the file is left as it is; name another one, or delete it to start again")
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn read(file: File, game: &str, budget: &Budget) -> Result<Values> {
    let size = file.metadata()?.len();
    let (mut file, mut checksum) = (BufReader::new(file), crc32fast::Hasher::new());
    let mut next = |length: u64| -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        file.by_ref().take(length).read_to_end(&mut bytes)?;
        checksum.update(&bytes);
        Ok(bytes)
    };
    let header = next(HEADER as u64)?;
    if header.len() < HEADER || !header.starts_with(SIGNATURE) {
        return Err(refusal("it is not a checkpoint, or it is damaged"));
    }
    let [version, name_length, width, count] = [12..16, 16..20, 20..24, 24..32].map(|at| little_endian(&header[at]));
    if version != u64::from(VERSION) {
        return Err(refusal(format!("it has format version {version}, and this program reads version {VERSION}")));
    }
    let expected = u128::from(count) * u128::from(width) + u128::from(name_length) + HEADER as u128 + 4;
    if ![1, 2, 4, 8].contains(&width) || expected != u128::from(size) {
        return Err(refusal("it is damaged: its length is not the one that it states"));
    }
    budget.fit(size, "its table")?;
    let name = next(name_length)?;
    let mut values = Values::default();
    values.widen_for(1 << (8 * width - 1));
    for done in (0..count).step_by(BATCH) {
        budget.check()?;
        let bytes = next((count - done).min(BATCH as u64) * width)?;
        values.extend(bytes.chunks(width as usize).map(little_endian));
    }
    let mut stated = [0; 4];
    file.read_exact(&mut stated)?;
    if u32::from_le_bytes(stated) != checksum.finalize() {
        return Err(refusal("it is damaged: its checksum does not match"));
    }
    // A value is at most the length of the longest play, and each move takes a counter or adds a heap.
    if !(0..).zip(values.iter()).all(|(heap, value)| value <= 2 * heap) {
        return Err(refusal("it is damaged: it holds a value that no heap of that size can have"));
    }
    if name != game.as_bytes() {
        let owner = quoted(&String::from_utf8_lossy(&name));
        return Err(refusal(format!("it belongs to the game {owner}, not to {}", quoted(game))));
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Heaps 0 to 4 of Kayles, as version 1 stores them.
    const FIXTURE: &[u8] =
        b"grundy heaps\x01\0\0\0\x04\0\0\0\x01\0\0\0\x05\0\0\0\0\0\0\x000.77\0\x01\x02\x03\x01\xc6\x4b\xd4\xa3";

    fn open(path: &Path, game: &str) -> Result<(Checkpoint, Values)> {
        Checkpoint::open(path, game.to_owned(), &Budget::default())
    }

    #[test]
    fn version_one_is_written_and_read() {
        let folder = tempfile::tempdir().unwrap();
        let (path, kayles) = (folder.path().join("table"), Values::from_iter([0, 1, 2, 3, 1]));
        open(&path, "0.77").unwrap().0.save(&kayles).unwrap();
        assert_eq!(fs::read(&path).unwrap(), FIXTURE);
        let (mut checkpoint, values) = open(&path, "0.77").unwrap();
        assert_eq!(values, kayles);
        let wide = Values::from_iter(0..70_000);
        checkpoint.save(&wide).unwrap();
        checkpoint.save(&kayles).unwrap();
        assert_eq!(open(&path, "0.77").unwrap().1, wide);
    }

    #[test]
    fn any_damage_and_any_other_game_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        for place in 0..FIXTURE.len() {
            let mut flipped = FIXTURE.to_vec();
            flipped[place] ^= 1;
            for bytes in [&flipped, &FIXTURE[..place]] {
                fs::write(&path, bytes).unwrap();
                assert_eq!(open(&path, "0.77").err().map(|error| error.kind()), Some(crate::ErrorKind::Input));
            }
        }
        fs::write(&path, FIXTURE).unwrap();
        assert!(open(&path, "0.6").err().unwrap().to_string().contains("belongs to the game `0.77`"));
    }
}
