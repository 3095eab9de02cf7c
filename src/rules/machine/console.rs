//! Serves the requests of `main`: the readers, `print`, and the encoding of a question.

use std::borrow::Cow;

use super::compare::deeper;
use super::heap::{ITEM, Object};
use super::run::Run;
use crate::rules::code::{Kind, Value};
use crate::rules::encoding::Shape;
use crate::rules::hints;
use crate::rules::library::{Builtin, Method, Request};
use crate::rules::question::{Question, QuestionKind};
use crate::rules::readers::{Failure, More, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Site};
use crate::text::plural;
use crate::theory::{Convention, Error, Result, clamped_size};

impl<'a> Run<'a> {
    pub(super) fn site(&self) -> Site {
        Site(self.stack.span(self.program))
    }

    /// A string that is `usual` if it is left out.
    #[inline]
    fn text_or(&self, value: Value, usual: &'static str) -> Result<Cow<'a, str>> {
        if matches!(value, Value::Unset | Value::None) { Ok(Cow::Borrowed(usual)) } else { self.string(value) }
    }

    #[inline]
    fn optional(&self, value: Value) -> Result<Option<i64>> {
        if matches!(value, Value::Unset | Value::None) { Ok(None) } else { self.bound(value).map(Some) }
    }

    #[inline]
    fn bound(&self, value: Value) -> Result<i64> {
        if let Value::Infinity(sign) = value { Ok(sign * i64::MAX) } else { self.integer(value) }
    }

    fn count(&self, value: Value) -> Result<usize> {
        self.bound(value).map(clamped_size)
    }

    fn flag(&self, value: Value) -> bool {
        value != Value::Unset && self.truth(value)
    }

    /// Does what a reader is asked for. `arguments` are in the order of its signature.
    pub(super) fn read(
        &mut self,
        request: Request,
        arguments: &[Value],
        readers: &mut dyn Readers,
    ) -> Result<Value, Failure> {
        let site = self.site();
        let refused = |error| Failure::Reader(site, error);
        Ok(match (request, arguments) {
            (Request::Read, &[low, high, total, end]) => {
                let (low, high, total) = (self.bound(low)?, self.bound(high)?, self.optional(total)?);
                let call = ReadInteger { site, low, high, total, end: &self.text_or(end, "\n")? };
                Value::Int(readers.integer(&call).map_err(refused)?)
            }
            (Request::ReadList, &[length, low, high, distinct, ascending, end]) => {
                let (length, low, high) = (self.count(length)?, self.bound(low)?, self.bound(high)?);
                let (distinct, ascending, end) = (self.flag(distinct), self.flag(ascending), &self.text_or(end, "\n")?);
                self.afford(length, ITEM + size_of::<i64>())?;
                let list =
                    readers.list(&ReadList { site, length, low, high, distinct, ascending, end }).map_err(refused)?;
                let list = list.into_iter().map(Value::Int);
                self.sequence(Kind::List, self.heap.collected(list))?
            }
            (Request::ReadWord, &[mut alphabet, shortest, longest, total, end]) => {
                if self.type_of(alphabet) != Some(Builtin::Str) && self.length(alphabet).is_some() {
                    let nothing = self.text("")?;
                    alphabet = self.method(Method::Join, nothing, &[alphabet])?;
                }
                let (alphabet, shortest, total) =
                    (&self.string(alphabet)?, self.count(shortest)?, self.optional(total)?);
                let longest = self.optional(longest)?.filter(|&longest| longest != 0);
                let longest = longest.map_or(shortest, clamped_size);
                self.fit(shortest, ITEM)?;
                let call = ReadWord { site, alphabet, shortest, longest, total, end: &self.text_or(end, "\n")? };
                let word = readers.word(&call).map_err(refused)?;
                self.fit(word.len(), ITEM)?;
                self.sequence(Kind::Text, self.heap.letters(&word))?
            }
            (Request::ReadTree, &[vertices, first]) | (Request::ReadEdges, &[vertices, _, _, first]) => {
                let (vertices, first) = (self.count(vertices)?, self.optional(first)?.unwrap_or(1));
                let (edges, acyclic) = match *arguments {
                    [_, edges, acyclic, _] => (self.count(edges)?, self.flag(acyclic)),
                    _ => (vertices.saturating_sub(1), false),
                };
                self.afford(edges, size_of::<Object>() + 2 * ITEM)?;
                let call = ReadEdges { site, vertices, edges, acyclic, first };
                let pairs = if request == Request::ReadTree { readers.tree(&call) } else { readers.edges(&call) };
                let pair = |(from, to)| self.sequence_of(Kind::Tuple, &[Value::Int(from), Value::Int(to)]);
                let pairs = pairs.map_err(refused)?.into_iter().map(pair).collect::<Result<_>>()?;
                self.sequence(Kind::List, pairs)?
            }
            (Request::More, &[until, most]) => {
                let until = match until {
                    Value::Int(number) => Cow::Owned(number.to_string()),
                    _ => self.text_or(until, "")?,
                };
                let until = Some(&*until).filter(|until| !until.trim().is_empty());
                readers.more(&More { site, until, most: self.optional(most)? }).map_err(refused)?.into()
            }
            _ => unreachable!("the arguments follow the signature"),
        })
    }

    /// Appends what `print` or `sys.stdout.write` writes to `out`, and gives the result of the call.
    pub(super) fn print(&self, arguments: &[Value], out: &mut String) -> Result<Value> {
        let &[separator, end, _, ref items @ ..] = arguments else {
            out.push_str(&self.string(arguments[0])?);
            return Ok(Value::Int(self.slice_of(arguments[0]).len() as i64));
        };
        let separator = self.text_or(separator, " ")?;
        self.afford(items.len(), separator.len() + 20)?;
        for (place, &item) in items.iter().enumerate() {
            match *separator.as_bytes() {
                _ if place == 0 => {}
                [letter] => out.push(letter.into()),
                _ => out.push_str(&separator),
            }
            self.show(out, item, false, 0)?;
        }
        out.push_str(&self.text_or(end, "\n")?);
        Ok(Value::None)
    }

    /// Fills in `question`, whose parts must each have so many arguments as `named` says.
    pub(super) fn ask(
        &mut self,
        kind: QuestionKind,
        arguments: &[Value],
        named: Shape,
        question: &mut Question,
    ) -> Result<()> {
        let &[player, misere, ref position @ ..] = arguments else {
            unreachable!("the arguments follow the signature")
        };
        question.player = match player {
            Value::Unset => 0,
            Value::Int(player @ (0 | 1)) | Value::Bool(player) => player as u8,
            _ => return Err(Error::input("`player` is 0 for the first player and 1 for the second")),
        };
        question.convention = if self.flag(misere) { Convention::Misere } else { Convention::Normal };
        question.is_split =
            matches!(position, &[only] if matches!(self.heap.get(only), Some(Object::Sequence(Kind::Split, _))));
        (question.kind, question.site, self.shape) = (kind, self.site(), named);
        self.output.clear();
        self.output.push(0);
        if question.is_split {
            self.ask_about_sum(position[0], 0)?
        } else {
            self.ask_about(position)?
        }
        std::mem::swap(self.output, &mut question.words);
        Ok(())
    }

    fn ask_about_sum(&mut self, part: Value, depth: u32) -> Result<()> {
        match self.heap.get(part) {
            Some(Object::Sequence(Kind::Split, _)) => {
                let depth = deeper(depth)?;
                self.for_each(part, |run, inner| run.ask_about_sum(inner, depth))
            }
            Some(Object::Sequence(Kind::Tuple | Kind::List, _)) => {
                self.items(part).and_then(|fields| self.ask_about(&fields))
            }
            _ => self.ask_about(&[part]),
        }
    }

    fn ask_about(&mut self, fields: &[Value]) -> Result<()> {
        let Shape { least, most, .. } = self.shape;
        if (least..=most).contains(&fields.len()) {
            return self.emit_part(0, fields);
        }
        let takes = if fields.len() < least { least } else { most };
        let message =
            format!("this position has {}, but the rule takes {takes}", plural(fields.len() as u64, "argument"));
        let is_packed = matches!(fields, &[only] if matches!(self.type_of(only), Some(Builtin::Tuple | Builtin::List)));
        Err(Error::input(message).with_hint(hints::for_question(fields.len(), takes, is_packed)))
    }
}
