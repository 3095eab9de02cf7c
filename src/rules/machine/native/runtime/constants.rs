//! Copies the value of a constant into memory.

use super::memory::{HEADER, Memory};
use super::order::DEEPEST;
use crate::rules::datum::Datum;
use crate::rules::typed::{Kind, Type};
use crate::theory::Outcome;

impl Memory {
    /// The word for `datum`, if it has the type.
    pub(in crate::rules) fn constant(&mut self, datum: &Datum, ty: &Type, depth: u32) -> Option<i64> {
        let depth = Some(depth + 1).filter(|&depth| depth < DEEPEST)?;
        // It takes no longer than making the datum did, so it need not give up.
        self.steps = self.steps.max(1 << 40);
        let address = match (ty, datum) {
            (Type::Int, _) => return datum.integer(),
            (Type::Bool, Datum::Bool(truth)) => return Some((*truth).into()),
            (Type::None | Type::Optional(_) | Type::Nested, Datum::None) => 0,
            (Type::Outcome, Datum::Ending(outcome)) => {
                [Outcome::Loss, Outcome::Draw, Outcome::Win].iter().position(|each| each == outcome)?
            }
            (Type::Char, Datum::Text(text)) => text.parse::<char>().ok()? as usize,
            (Type::Text, Datum::Text(text)) => {
                self.sequence_of(&Vec::from_iter(text.chars().map(|code| code as i64)))?
            }
            (Type::Tuple(fields), Datum::Tuple(items)) if fields.len() == items.len() => {
                let tuple = self.allocate(fields.len())?;
                for ((item, field), place) in items.iter().zip(fields).zip(tuple..) {
                    self.words[place] = self.constant(item, field, depth)?;
                }
                tuple
            }
            (Type::Sequence(kind, item), Datum::Tuple(items)) if *kind != Kind::Mutable => {
                self.constants(items, item, depth)?
            }
            (Type::Sequence(kind, item), Datum::List(items)) if *kind != Kind::Frozen => {
                self.constants(items, item, depth)?
            }
            (Type::Set(_, item), Datum::Set(items) | Datum::FrozenSet(items)) => {
                let set = self.constants(items, item, depth)?;
                self.make_set(set, item).map(|()| set)?
            }
            (Type::Dict(_, key_type, value_type), Datum::Dict(entries)) => {
                let dictionary = self.dictionary()?;
                for (key, value) in entries {
                    let (key, value) = (self.constant(key, key_type, depth)?, self.constant(value, value_type, depth)?);
                    self.put(dictionary, key, value, key_type)?;
                }
                dictionary
            }
            (Type::Optional(inner), _) => self.constant(datum, inner, depth).and_then(|word| self.boxed(&[word]))?,
            (Type::Nested, Datum::Tuple(items)) => {
                self.constants(items, ty, depth).and_then(|list| self.boxed(&[1, list as i64]))?
            }
            (Type::Nested, _) => self.boxed(&[0, datum.integer()?])?,
            _ => return None,
        };
        Some(address as i64)
    }

    fn constants(&mut self, items: &[Datum], ty: &Type, depth: u32) -> Option<usize> {
        let list = self.sequence(items.len())?;
        for (item, place) in items.iter().zip(list + HEADER..) {
            self.words[place] = self.constant(item, ty, depth)?;
        }
        Some(list)
    }
}
