//! Dictionaries: keys and values in the order of insertion, and a hash table of their indices with linear probing.

use super::memory::{HEADER, LENGTH, Memory};
use super::order::DEEPEST;
use crate::rules::typed::Type;

/// Where a dictionary has the sequence of its values, and that of its slots. A slot holds an index plus 1, or 0.
const VALUES: usize = HEADER;
const SLOTS: usize = HEADER + 1;
/// Removing a key takes time in proportion to the size, so in a larger dictionary it is left to the interpreter.
const LARGEST_REBUILT: usize = 256;

fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Memory {
    pub(in crate::rules) fn dictionary(&mut self) -> Option<usize> {
        let (values, slots) = (self.sequence(0)?, self.sequence_of(&[0; 8])?);
        self.boxed(&[0, 0, 0, values as i64, slots as i64])
    }

    fn hash(&mut self, word: i64, ty: &Type, depth: u32) -> Option<u64> {
        let address = word as usize;
        self.spend(1).filter(|()| depth < DEEPEST)?;
        let mut fold = |hash, place: usize, ty| Some(mix(hash, self.hash(self.words[place], ty, depth + 1)?));
        let (list, item) = match ty {
            Type::Tuple(fields) => {
                return fields.iter().zip(address..).try_fold(1, |hash, (field, place)| fold(hash, place, field));
            }
            Type::Optional(value) if address != 0 => return fold(1, address, value),
            Type::Text => (address, &Type::Char),
            Type::Sequence(_, item) | Type::Set(_, item) => (address, &**item),
            Type::Nested if address != 0 && self.words[address] == 1 => (self.address(address + 1), ty),
            Type::Nested if address != 0 => return Some(self.words[address + 1] as u64),
            _ => return Some(word as u64),
        };
        self.items(list).try_fold(1, |hash, place| Some(mix(hash, self.hash(self.words[place], item, depth + 1)?)))
    }

    /// The place of the slot that holds a key, or of the empty one that would.
    fn slot(&mut self, dictionary: usize, key: i64, ty: &Type) -> Option<usize> {
        let (keys, slots) = (self.items(dictionary), self.items(self.address(dictionary + SLOTS)));
        let mut probe = (mix(0, self.hash(key, ty, 0)?) >> (64 - slots.len().ilog2())) as usize;
        loop {
            let entry = self.address(slots.start + probe);
            if entry == 0 || !self.differ(self.words[keys.start + entry - 1], key, ty)? {
                return Some(slots.start + probe);
            }
            self.spend(1)?;
            probe = (probe + 1) & (slots.len() - 1);
        }
    }

    fn index(&mut self, dictionary: usize, key: i64, ty: &Type) -> Option<Option<usize>> {
        self.slot(dictionary, key, ty).map(|slot| self.address(slot).checked_sub(1))
    }

    fn rebuild(&mut self, dictionary: usize, ty: &Type) -> Option<()> {
        let slots = self.items(self.address(dictionary + SLOTS));
        self.spend(slots.len())?;
        self.words[slots].fill(0);
        for (entry, place) in (1..).zip(self.items(dictionary)) {
            let slot = self.slot(dictionary, self.words[place], ty)?;
            self.words[slot] = entry;
        }
        Some(())
    }

    pub(in crate::rules) fn has_key(&mut self, dictionary: usize, key: i64, ty: &Type) -> Option<bool> {
        self.index(dictionary, key, ty).map(|index| index.is_some())
    }

    pub(in crate::rules) fn get(&mut self, dictionary: usize, key: i64, ty: &Type) -> Option<i64> {
        let index = self.index(dictionary, key, ty)??;
        Some(self.words[self.items(self.address(dictionary + VALUES)).start + index])
    }

    pub(in crate::rules) fn put(&mut self, dictionary: usize, key: i64, value: i64, ty: &Type) -> Option<()> {
        let (slot, values) = (self.slot(dictionary, key, ty)?, self.address(dictionary + VALUES));
        if let Some(index) = self.address(slot).checked_sub(1) {
            let place = self.items(values).start + index;
            self.words[place] = value;
            return Some(());
        }
        let (count, size) = (self.items(dictionary).len(), self.items(self.address(dictionary + SLOTS)).len());
        self.insert_at(dictionary, count, key)?;
        self.insert_at(values, count, value)?;
        self.words[slot] = count as i64 + 1;
        if 2 * count >= size {
            self.words[dictionary + SLOTS] = self.sequence(2 * size)? as i64;
            self.rebuild(dictionary, ty)?;
        }
        Some(())
    }

    pub(in crate::rules) fn remove_key(&mut self, dictionary: usize, key: i64, ty: &Type) -> Option<()> {
        let Some(index) = self.index(dictionary, key, ty)? else { return Some(()) };
        (self.items(dictionary).len() <= LARGEST_REBUILT).then(|| self.remove_at(dictionary, index))??;
        self.remove_at(self.address(dictionary + VALUES), index)?;
        self.rebuild(dictionary, ty)
    }

    pub(in crate::rules) fn clear_keys(&mut self, dictionary: usize, ty: &Type) -> Option<()> {
        for list in [dictionary, self.address(dictionary + VALUES)] {
            self.words[list + LENGTH] = 0;
        }
        self.rebuild(dictionary, ty)
    }
}
