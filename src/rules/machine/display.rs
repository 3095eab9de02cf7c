//! Values as text: `str`, `repr`, and the other functions that make strings.

use std::borrow::Cow;

use super::compare::deeper;
use super::heap::{ITEM, Missing, Object, View};
use super::run::Run;
use crate::rules::code::{ENDINGS, Kind, Value};
use crate::rules::library::Builtin;
use crate::theory::datum::{Datum, ending_name};
use crate::theory::{Error, Result};

/// The character that an item of a string stands for.
#[inline]
pub(super) fn character(letter: &Value) -> char {
    letter.integer().and_then(|code| char::from_u32(code as u32)).unwrap_or_default()
}

impl<'a> Run<'a> {
    /// The text of a string.
    pub(super) fn string(&self, value: Value) -> Result<Cow<'a, str>> {
        if let Value::Object(place) = value
            && let Some(constant) = self.program.texts.get(place)
        {
            return Ok(Cow::Borrowed(constant));
        }
        let letters = self.letters(value)?;
        self.spend(letters.len())?;
        Ok(Cow::Owned(letters.iter().map(character).collect()))
    }
}

impl Run<'_> {
    /// The items of a string.
    #[inline]
    pub(super) fn letters(&self, value: Value) -> Result<&[Value]> {
        match self.heap.get(value) {
            Some(Object::Sequence(Kind::Text, letters)) => Ok(letters),
            _ => Err(self.expected("a string", value)),
        }
    }

    /// A new string.
    pub(super) fn text(&mut self, text: &str) -> Result<Value> {
        if let &[code] = text.as_bytes() {
            return Ok(Value::Object(code.into()));
        }
        self.fit(text.len(), ITEM)?;
        self.sequence(Kind::Text, self.heap.letters(text))
    }

    /// What `str` gives, or with `quoted` what `repr` does.
    pub(super) fn shown(&self, value: Value, quoted: bool) -> Result<String> {
        let mut text = String::new();
        self.show(&mut text, value, quoted, 0).map(|()| text)
    }

    #[inline]
    pub(super) fn show(&self, out: &mut String, value: Value, quoted: bool, depth: u32) -> Result<()> {
        match value {
            Value::Int(integer) => out.push_str(itoa::Buffer::new().format(integer)),
            Value::Bool(truth) => out.push_str(if truth == 1 { "True" } else { "False" }),
            Value::None => out.push_str("None"),
            Value::Infinity(sign) => out.push_str(if sign > 0 { "inf" } else { "-inf" }),
            Value::Ending(ending) => out.push_str(ending_name(ENDINGS[ending])),
            Value::Object(place) if !quoted && let Some(constant) = self.program.texts.get(place) => {
                out.push_str(constant)
            }
            _ => return self.show_object(out, value, quoted, deeper(depth)?),
        }
        Ok(())
    }

    fn show_object(&self, out: &mut String, value: Value, quoted: bool, depth: u32) -> Result<()> {
        let length = self.length(value).unwrap_or(0);
        let list = |out: &mut String, open: &str, items: &mut dyn Iterator<Item = &Value>, close: &str| {
            out.push_str(open);
            for (place, &item) in items.enumerate() {
                out.push_str(if place == 0 { "" } else { ", " });
                self.fit(out.len(), 2).and_then(|()| self.spend(4))?;
                self.show(out, item, true, depth)?;
            }
            out.push_str(close);
            Ok(())
        };
        let entries = |container| self.table(container).entries();
        match self.heap.get(value) {
            Some(Object::Sequence(Kind::Text, letters)) => {
                self.fit(out.len() + letters.len(), 2).and_then(|()| self.spend(length))?;
                let letters = letters.iter().map(character);
                if quoted {
                    out.push_str(&Datum::Text(letters.collect()).to_string())
                } else {
                    out.extend(letters)
                }
                Ok(())
            }
            Some(Object::Sequence(Kind::List, items)) => list(out, "[", &mut items.iter(), "]"),
            Some(Object::Sequence(Kind::Gain, items)) => list(out, "gain(", &mut items.iter(), ")"),
            Some(Object::Sequence(Kind::Again, items)) => list(out, "again(", &mut items.iter(), ")"),
            Some(Object::Sequence(_, items)) => list(out, "(", &mut items.iter(), if length == 1 { ",)" } else { ")" }),
            Some(Object::Set { frozen, table }) => {
                let (open, close) = match (frozen, length) {
                    (false, 0) => ("set(", ")"),
                    (true, 0) => ("frozenset(", ")"),
                    (false, _) => ("{", "}"),
                    (true, _) => ("frozenset({", "})"),
                };
                list(out, open, &mut table.entries().map(|slot| &slot.key), close)
            }
            Some(Object::Dict { missing: Missing::Fail, table }) => {
                out.push('{');
                for (place, slot) in table.entries().enumerate() {
                    list(out, if place == 0 { "" } else { ", " }, &mut [&slot.key].into_iter(), ": ")?;
                    self.show(out, slot.value, true, depth)?;
                }
                out.push('}');
                Ok(())
            }
            Some(&Object::View(View::Keys, of)) => {
                list(out, "dict_keys([", &mut entries(of).map(|slot| &slot.key), "])")
            }
            Some(&Object::View(View::Values, of)) => {
                list(out, "dict_values([", &mut entries(of).map(|slot| &slot.value), "])")
            }
            Some(Object::Deque(deque)) => {
                let close = deque.longest.map_or_else(|| "])".to_owned(), |longest| format!("], maxlen={longest})"));
                list(out, "deque([", &mut deque.items.iter(), &close)
            }
            Some(Object::Dict { .. }) => {
                Err(Error::input("only a plain dictionary can be shown as text").with_hint("wrap it in `dict(...)`"))
            }
            _ => {
                let error = Error::input(format!("{} cannot be shown as text", self.noun(value)));
                Err(if self.noun(value) == "a function" {
                    error
                } else {
                    error.with_hint("`print(*items)` prints its items")
                })
            }
        }
    }

    /// `None` if this is not a function of strings, or it takes other arguments.
    pub(super) fn text_builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Option<Value>> {
        let text = match (builtin, arguments) {
            (Builtin::Str | Builtin::Format, &[text]) if self.type_of(text) == Some(Builtin::Str) => {
                return Ok(Some(text));
            }
            (Builtin::Str, []) => String::new(),
            (Builtin::Str | Builtin::Format, &[Value::Int(integer)]) => {
                return self.text(itoa::Buffer::new().format(integer)).map(Some);
            }
            (Builtin::Str | Builtin::Format | Builtin::Repr, &[value]) => {
                self.shown(value, builtin == Builtin::Repr)?
            }
            (Builtin::Format, &[value, specification]) => self.format(value, &self.string(specification)?)?,
            (Builtin::Concatenate, _) => {
                let length = arguments.iter().map(|&piece| self.slice_of(piece).len()).sum();
                self.afford(length, ITEM)?;
                let mut letters = self.heap.buffer(length);
                arguments.iter().for_each(|&piece| letters.extend_from_slice(self.slice_of(piece)));
                return self.sequence(Kind::Text, letters).map(Some);
            }
            (Builtin::Digits(2), &[Value::Int(number @ 0..)]) => {
                let mut letters = self.heap.buffer(64 + 2 - (number | 1).leading_zeros() as usize);
                letters.extend([b'0', b'b'].map(|letter| Value::Int(letter.into())));
                letters.extend(
                    (0..=(number | 1).ilog2()).rev().map(|bit| Value::Int(i64::from(b'0') + (number >> bit & 1))),
                );
                return self.sequence(Kind::Text, letters).map(Some);
            }
            (Builtin::Digits(base), &[number]) => {
                let number = self.integer(number)?;
                let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
                match base {
                    2 => format!("{sign}{size:#b}"),
                    8 => format!("{sign}{size:#o}"),
                    _ => format!("{sign}{size:#x}"),
                }
            }
            (Builtin::Ord, &[text]) => match *self.letters(text)? {
                [code] => return Ok(Some(code)),
                _ => return Err(Error::input("ord() takes a string of one character")),
            },
            (Builtin::Chr, &[code]) => {
                let code = self.integer(code)?;
                let letter = u32::try_from(code).ok().and_then(char::from_u32);
                letter.ok_or_else(|| Error::input(format!("{code} is not the code of a character")))?;
                return self.item(Kind::Text, Value::Int(code)).map(Some);
            }
            _ => return Ok(None),
        };
        self.text(&text).map(Some)
    }
}
