//! The methods of strings.

use std::ops::Range;

use super::display::character;
use super::heap::{ITEM, Items, Object};
use super::run::Run;
use crate::rules::code::{Kind, Value};
use crate::rules::library::{Builtin, Method};
use crate::theory::{Error, Result, clamped_size};

#[inline]
fn starts_with(text: &[Value], part: &[Value]) -> bool {
    text.len() >= part.len() && text.iter().zip(part).all(|(left, right)| left.integer() == right.integer())
}

fn ends_with(text: &[Value], part: &[Value]) -> bool {
    text.len().checked_sub(part.len()).is_some_and(|start| starts_with(&text[start..], part))
}

fn is_space(letter: &Value) -> bool {
    matches!(character(letter), '\x1c'..='\x1f') || character(letter).is_whitespace()
}

/// The pieces of a text between runs of spaces, of which the last holds all that follows `most` of them.
fn words(text: &[Value], most: usize) -> Vec<Range<usize>> {
    let (mut pieces, mut end) = (Vec::new(), 0);
    while let Some(spaces) = text[end..].iter().position(|letter| !is_space(letter)) {
        let start = end + spaces;
        let length = text[start..].iter().position(is_space).filter(|_| pieces.len() < most);
        end = length.map_or(text.len(), |length| start + length);
        pieces.push(start..end);
    }
    pieces
}

/// The methods that change or test the case or the class of each character. `None` for any other.
fn by_character(method: Method, text: &str) -> Option<Result<String, bool>> {
    let all = |test: fn(char) -> bool| Err(!text.is_empty() && text.chars().all(test));
    let cased = |upper: bool| {
        let has = |upper: bool| text.contains(if upper { char::is_uppercase } else { char::is_lowercase });
        Err(has(upper) && !has(!upper))
    };
    let recased = |is_upper: &mut dyn FnMut(Option<char>, char) -> bool| {
        let before = [None].into_iter().chain(text.chars().map(Some));
        let case = |(before, letter): (_, char)| match is_upper(before, letter) {
            true => letter.to_ascii_uppercase(),
            false => letter.to_ascii_lowercase(),
        };
        Ok(before.zip(text.chars()).map(case).collect())
    };
    Some(match method {
        Method::Lower => Ok(text.to_lowercase()),
        Method::Upper => Ok(text.to_uppercase()),
        Method::SwapCase => recased(&mut |_, letter| letter.is_lowercase()),
        Method::Capitalize => recased(&mut |before, _| before.is_none()),
        Method::Title => recased(&mut |before, _| !before.is_some_and(|before| before.is_ascii_alphabetic())),
        Method::IsDigit | Method::IsDecimal | Method::IsNumeric => all(|letter| letter.is_ascii_digit()),
        Method::IsAlpha => all(char::is_alphabetic),
        Method::IsAlphanumeric => all(char::is_alphanumeric),
        Method::IsSpace => all(|letter| is_space(&Value::Int(letter as i64))),
        Method::IsLower => cased(false),
        Method::IsUpper => cased(true),
        _ => return None,
    })
}

impl Run<'_> {
    /// The first place where `text` holds `part`.
    pub(super) fn search(&self, text: &[Value], part: &[Value]) -> Result<Option<usize>> {
        let (Some(first), Some(last)) = (part.first(), text.len().checked_sub(part.len())) else {
            return Ok(part.is_empty().then_some(0));
        };
        let mut start = 0;
        while let Some(skipped) = text[start..=last].iter().position(|letter| letter.integer() == first.integer()) {
            start += skipped;
            self.spend(skipped + part.len())?;
            if starts_with(&text[start..], part) {
                return Ok(Some(start));
            }
            start += 1;
        }
        self.spend(text.len() - start).map(|()| None)
    }

    fn search_back(&self, text: &[Value], part: &[Value]) -> Result<Option<usize>> {
        for start in (0..(text.len() + 1).saturating_sub(part.len())).rev() {
            if self.spend(part.len()).map(|()| starts_with(&text[start..], part))? {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }

    /// Hands `visit` the first `most` places where `text` holds `part`, without overlaps.
    fn occurrences(&self, text: &[Value], part: &[Value], most: usize, mut visit: impl FnMut(usize)) -> Result<()> {
        let mut start = 0;
        for _ in 0..most {
            let Some(offset) = text.get(start..).map_or(Ok(None), |rest| self.search(rest, part))? else { break };
            visit(start + offset);
            start += offset + part.len().max(1);
        }
        Ok(())
    }

    /// A limit on a count, for which a negative number or nothing stands for none.
    fn most(&self, limit: &[Value]) -> Result<usize> {
        limit.first().map_or(Ok(-1), |&most| self.integer(most)).map(|most| usize::try_from(most).unwrap_or(usize::MAX))
    }

    fn substring(&mut self, text: Value, piece: Range<usize>) -> Result<Value> {
        match self.slice_of(text)[piece] {
            [letter] => self.item(Kind::Text, letter),
            ref letters => self.sequence(Kind::Text, self.heap.copy(letters)),
        }
    }

    fn substrings(&mut self, kind: Kind, text: Value, pieces: impl IntoIterator<Item = Range<usize>>) -> Result<Value> {
        let pieces = pieces.into_iter();
        let mut items = self.heap.buffer(pieces.size_hint().0);
        for piece in pieces {
            items.push(self.substring(text, piece)?);
        }
        self.sequence(kind, items)
    }

    /// `None` if strings have no such method, or it takes other arguments.
    pub(super) fn text_method(&mut self, method: Method, this: Value, arguments: &[Value]) -> Result<Option<Value>> {
        use Method::*;
        let text = self.slice_of(this);
        Ok(Some(match (method, arguments) {
            (Count | Find | FindRight | Index | IndexRight | StartsWith | EndsWith, &[part, ref bounds @ ..])
                if bounds.len() <= 2 =>
            {
                self.look_for(method, text, part, bounds)?
            }
            (Join, &[parts]) => self.join(this, parts)?,
            (Replace, &[old, new, ref most @ ..]) if most.len() <= 1 => {
                let (old, new, most) = (self.letters(old)?, self.letters(new)?, self.most(most)?);
                let mut count: usize = 0;
                self.occurrences(text, old, most, |_| count += 1)?;
                let length = (text.len() - count * old.len()).saturating_add(count.saturating_mul(new.len()));
                self.afford(length, ITEM)?;
                let (mut letters, mut end) = (self.heap.buffer(length), 0);
                self.occurrences(text, old, count, |place| {
                    letters.extend_from_slice(&text[end..place]);
                    letters.extend_from_slice(new);
                    end = place + old.len();
                })?;
                letters.extend_from_slice(&text[end..]);
                self.sequence(Kind::Text, letters)?
            }
            (Split | SplitRight, [] | [_] | [_, _]) => self.split(this, arguments, method == SplitRight)?,
            (SplitLines, []) => {
                let is_break =
                    |letter: &Value| "\n\r\x0b\x0c\x1c\x1d\x1e\u{85}\u{2028}\u{2029}".contains(character(letter));
                let (mut lines, mut start) = (Vec::new(), 0);
                while start < text.len() {
                    let end = text[start..].iter().position(is_break).map_or(text.len(), |length| start + length);
                    lines.push(start..end);
                    start = end + 1 + usize::from(text[end..].iter().take(2).map(character).eq(['\r', '\n']));
                }
                self.substrings(Kind::List, this, lines)?
            }
            (Partition | PartitionRight, &[part]) => {
                let (part, length) = (self.separator(part)?, text.len());
                let found = if method == Partition { self.search(text, part)? } else { self.search_back(text, part)? };
                let missing = if method == Partition { (length, length) } else { (0, 0) };
                let (start, end) = found.map_or(missing, |start| (start, start + part.len()));
                self.substrings(Kind::Tuple, this, [0..start, start..end, end..length])?
            }
            (Strip | StripLeft | StripRight, [] | [_]) => {
                let given = arguments.first().filter(|&&given| given != Value::None).map(|&given| self.letters(given));
                let given = given.transpose()?;
                self.spend(text.len().saturating_mul(given.map_or(1, <[Value]>::len)))?;
                let stays = |letter: &Value| !given.map_or_else(|| is_space(letter), |given| given.contains(letter));
                let end = if method == StripLeft {
                    text.len()
                } else {
                    text.iter().rposition(stays).map_or(0, |last| last + 1)
                };
                let start = if method == StripRight { 0 } else { text.iter().position(stays).unwrap_or(end) };
                self.substring(this, start..end)?
            }
            (RemovePrefix | RemoveSuffix, &[part]) => match (self.letters(part)?, text.len()) {
                (part, length) if method == RemovePrefix && starts_with(text, part) => {
                    self.substring(this, part.len()..length)?
                }
                (part, length) if method == RemoveSuffix && ends_with(text, part) => {
                    self.substring(this, 0..length - part.len())?
                }
                _ => this,
            },
            (JustifyLeft | JustifyRight | Center, &[width] | &[width, _]) | (ZeroFill, &[width]) => {
                self.justify(method, this, clamped_size(self.integer(width)?), arguments.get(1).copied())?
            }
            (Translate, &[table]) if matches!(self.heap.get(table), Some(Object::Dict { .. })) => {
                self.translate(this, table)?
            }
            (Format, _) => self.fill_in(this, arguments, None)?,
            (FormatMap, &[names]) => self.fill_in(this, &[], Some(names))?,
            (Lower | Upper, []) if text.iter().all(|letter| character(letter).is_ascii()) => {
                let case = if method == Lower { char::to_ascii_lowercase } else { char::to_ascii_uppercase };
                let letters =
                    self.heap.collected(text.iter().map(|letter| Value::Int(case(&character(letter)) as i64)));
                self.sequence(Kind::Text, letters)?
            }
            (_, []) => {
                let text = self.string(this)?;
                let is_subtle = match method {
                    SwapCase | Capitalize | Title => |letter: char| letter.is_lowercase() || letter.is_uppercase(),
                    IsDigit | IsDecimal => char::is_numeric,
                    IsNumeric => char::is_alphanumeric,
                    _ => |_| false,
                };
                if text.contains(|letter: char| !letter.is_ascii() && is_subtle(letter)) {
                    return Err(Error::input(format!(
                        "{}() knows only the letters and digits of ASCII",
                        method.name()
                    )));
                }
                match by_character(method, &text) {
                    Some(Ok(text)) => self.text(&text)?,
                    Some(Err(truth)) => truth.into(),
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    fn look_for(&self, method: Method, text: &[Value], part: Value, bounds: &[Value]) -> Result<Value> {
        let bound = |which: usize, default: usize| match bounds.get(which) {
            None | Some(Value::None) => Ok(default),
            Some(&bound) => {
                self.integer(bound).map(|bound| clamped_size(if bound < 0 { bound + text.len() as i64 } else { bound }))
            }
        };
        // A window that starts after its end holds not even the empty string.
        let start = bound(0, 0)?;
        let window = text.get(start..bound(1, text.len())?.min(text.len()));
        if let Method::StartsWith | Method::EndsWith = method {
            let test = if method == Method::StartsWith { starts_with } else { ends_with };
            let parts = if self.type_of(part) == Some(Builtin::Tuple) { self.slice_of(part) } else { &[part] };
            for &part in parts {
                let part = self.letters(part)?;
                if self.spend(part.len()).map(|()| window.is_some_and(|window| test(window, part)))? {
                    return Ok(true.into());
                }
            }
            return Ok(false.into());
        }
        let (letters, mut count) = (self.letters(part)?, 0);
        let found = match (method, window, letters) {
            (_, None, _) => None,
            (Method::Count, Some(window), [letter]) => {
                count = window.iter().filter(|other| other.integer() == letter.integer()).count();
                self.spend(window.len()).map(|()| None)?
            }
            (Method::Count, Some(window), _) => {
                self.occurrences(window, letters, usize::MAX, |_| count += 1).map(|()| None)?
            }
            (Method::Find | Method::Index, Some(window), _) => self.search(window, letters)?,
            (_, Some(window), _) => self.search_back(window, letters)?,
        };
        match (found, method) {
            (Some(place), _) => Ok(Value::Int((start + place) as i64)),
            (None, Method::Count) => Ok(Value::Int(count as i64)),
            (None, Method::Find | Method::FindRight) => Ok(Value::Int(-1)),
            (None, _) => Err(self.absent(part)),
        }
    }

    fn separator(&self, part: Value) -> Result<&[Value]> {
        Some(self.letters(part)?)
            .filter(|part| !part.is_empty())
            .ok_or_else(|| Error::input("the separator is empty").with_hint("`list(text)` gives the characters"))
    }

    fn split(&mut self, this: Value, arguments: &[Value], from_right: bool) -> Result<Value> {
        let most = self.most(arguments.get(1..).unwrap_or_default())?;
        let part =
            arguments.first().filter(|&&part| part != Value::None).map(|&part| self.separator(part)).transpose()?;
        let (text, length) = (self.slice_of(this), self.slice_of(this).len());
        self.afford(length, 2 * ITEM)?;
        let pieces = |text: &[Value], part: Option<&[Value]>| -> Result<Vec<Range<usize>>> {
            let Some(part) = part else { return Ok(words(text, most)) };
            let (mut pieces, mut start) = (Vec::new(), 0);
            self.occurrences(text, part, most, |end| {
                pieces.push(std::mem::replace(&mut start, end + part.len())..end)
            })?;
            pieces.push(start..length);
            Ok(pieces)
        };
        let pieces = if from_right {
            let mirrored = |letters: &[Value]| letters.iter().rev().copied().collect::<Vec<_>>();
            let pieces = pieces(&mirrored(text), part.map(mirrored).as_deref())?;
            pieces.into_iter().rev().map(|piece| length - piece.end..length - piece.start).collect()
        } else {
            pieces(text, part)?
        };
        self.substrings(Kind::List, this, pieces)
    }

    fn join(&mut self, separator: Value, parts: Value) -> Result<Value> {
        let parts = self.items(parts)?;
        let separator = self.slice_of(separator);
        let mut length = separator.len().saturating_mul(parts.len().saturating_sub(1));
        for &part in &parts {
            let letters =
                self.letters(part).map_err(|error| error.with_hint("join strings: `\" \".join(map(str, numbers))`"));
            length = length.saturating_add(letters?.len());
        }
        self.afford(length, ITEM)?;
        let mut text = self.heap.buffer(length);
        for (place, &part) in parts.iter().enumerate() {
            text.extend(separator.iter().filter(|_| place > 0));
            match *self.slice_of(part) {
                [letter] => text.push(letter),
                ref letters => text.extend_from_slice(letters),
            }
        }
        self.heap.keep(parts);
        self.sequence(Kind::Text, text)
    }

    fn justify(&mut self, method: Method, this: Value, width: usize, fill: Option<Value>) -> Result<Value> {
        let fill = match fill.map(|fill| self.letters(fill)).transpose()? {
            None => Value::Int(if method == Method::ZeroFill { b'0' } else { b' ' }.into()),
            Some(&[fill]) => fill,
            Some(_) => return Err(Error::input("the filling must be one character")),
        };
        self.afford(width, ITEM)?;
        let text = self.slice_of(this);
        let room = width.saturating_sub(text.len());
        let before = match method {
            Method::JustifyLeft => 0,
            Method::Center => room / 2 + (room & width & 1),
            _ => room,
        };
        let is_signed = method == Method::ZeroFill && text.first().is_some_and(|first| "+-".contains(character(first)));
        let (sign, rest) = text.split_at(is_signed.into());
        self.sequence(Kind::Text, [sign, &vec![fill; before], rest, &vec![fill; room - before]].concat())
    }

    fn translate(&mut self, this: Value, table: Value) -> Result<Value> {
        let mut letters = Items::new();
        for place in 0..self.slice_of(this).len() {
            let letter = self.slice_of(this)[place];
            let replacement = match self.lookup(table, letter)?.unwrap_or(letter) {
                Value::None => continue,
                code @ Value::Int(_) => self.builtin(Builtin::Chr, &[code])?,
                text => text,
            };
            letters.extend_from_slice(self.letters(replacement)?);
            self.fit(letters.len(), 2 * ITEM).and_then(|()| self.spend(self.slice_of(replacement).len()))?;
        }
        self.sequence(Kind::Text, letters)
    }
}
