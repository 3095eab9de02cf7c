//! The built-in functions.

use super::heap::{Items, Missing, Object, Range};
use super::run::Run;
use super::sequences::range;
use crate::rules::code::{Binary, Kind, Unary, Value};
use crate::rules::integer::{OVERFLOW, factoring_steps, modular_power};
use crate::rules::library::Builtin;
use crate::text::{plural, quoted};
use crate::theory::{Error, Result, primes, saturated_size};

const BOOL: Builtin = Builtin::Unary(Unary::Truth);

fn sum_of(range: Range) -> Option<i64> {
    let ends = [0, range.length.saturating_sub(1)].map(|place| range.at(place).integer().map(i128::from));
    ((ends[0]? + ends[1]?).checked_mul(range.length as i128)? / 2).try_into().ok()
}

/// `int(text, base)`.
fn parse(text: &str, base: u32) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let (sign, size) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let prefix = [(2, "0b"), (8, "0o"), (16, "0x")].into_iter().find(|row| row.0 == base);
    let bare = prefix.and_then(|row| size.strip_prefix(row.1)).map(|rest| rest.strip_prefix('_').unwrap_or(rest));
    let groups = bare.unwrap_or(size).split('_');
    let is_number = groups.clone().all(|group| !group.is_empty() && group.chars().all(|digit| digit.is_digit(base)));
    i64::from_str_radix(&[sign].into_iter().chain(groups).collect::<String>(), base).ok().filter(|_| is_number)
}

impl Run<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value> {
        let first = arguments.first().copied();
        match (builtin, arguments) {
            (Builtin::Len, &[value]) => {
                let length = self.full_length(value).ok_or_else(|| self.expected("something with a length", value))?;
                Ok(Value::Int(length as i64))
            }
            (BOOL, []) => Ok(false.into()),
            (Builtin::Unary(operator), &[operand]) => self.unary(operator, operand),
            (Builtin::Binary(operator @ (Binary::Min | Binary::Max)), &[iterable]) => self.extreme(operator, iterable),
            (Builtin::Binary(operator @ (Binary::Min | Binary::Max)), &[first, ref rest @ ..]) => {
                self.fold(operator, first, rest)
            }
            (Builtin::Binary(Binary::Gcd), _) => self.fold(Binary::Gcd, Value::Int(0), arguments),
            (Builtin::Binary(Binary::Lcm), _) => self.fold(Binary::Lcm, Value::Int(1), arguments),
            (Builtin::Binary(operator), &[left, right]) => self.binary(operator, false, left, right),
            (Builtin::Is, &[left, right]) => self.is_same(left, right).map(Value::from),
            (Builtin::Range, [_] | [_, _] | [_, _, _]) => {
                let mut bounds = [0, 0, 1];
                for (bound, &argument) in bounds[usize::from(arguments.len() == 1)..].iter_mut().zip(arguments) {
                    *bound = self.integer(argument)?;
                }
                self.allocate(Object::Range(range(bounds[0], bounds[1], bounds[2])?))
            }
            (Builtin::Sum, &[items]) => self.sum(items, Value::Int(0)),
            (Builtin::Sum, &[items, start]) => self.sum(items, start),
            (Builtin::Sorted, &[items]) => {
                let mut items = self.items(items)?;
                self.sort(&mut items)?;
                self.sequence(Kind::List, items)
            }
            (Builtin::SortBy, &[list, keys, reverse]) => self.sort_by(list, keys, self.truth(reverse)).map(|()| list),
            (Builtin::Heap(operation), &[list, ref rest @ ..]) => self.heap_operation(operation, list, rest),
            (Builtin::Bisect(side), &[items, item, ref bounds @ ..]) if bounds.len() <= 2 => {
                self.bisect(side, items, item, bounds)
            }
            (Builtin::Tuple, &[same]) if self.type_of(same) == Some(builtin) => Ok(same),
            (Builtin::Tuple | Builtin::List, [] | [_]) => {
                let items = first.map_or(Ok(Items::new()), |items| self.items(items))?;
                self.sequence(if builtin == Builtin::Tuple { Kind::Tuple } else { Kind::List }, items)
            }
            (Builtin::Set | Builtin::FrozenSet, [] | [_]) => self.new_set(builtin == Builtin::FrozenSet, first),
            (Builtin::Dict, [] | [_]) => self.new_dict(Missing::Fail, first),
            (Builtin::Memo, []) => self.new_dict(Missing::Memo, None),
            (Builtin::Counter, [] | [_]) => self.new_dict(Missing::Zero, first),
            (Builtin::DefaultDict, [] | [_] | [_, _]) => {
                let missing = match first.filter(|&function| function != Value::None) {
                    Some(other) if self.noun(other) != "a function" => return Err(self.expected("a function", other)),
                    function => function.map_or(Missing::Fail, Missing::Make),
                };
                self.new_dict(missing, arguments.get(1).copied())
            }
            (Builtin::Deque, [] | [_] | [_, _]) => self.new_deque(first, arguments.get(1).copied()),
            (Builtin::Zip | Builtin::Chain | Builtin::Sums, &[sources]) => self.combined(builtin, sources),
            (Builtin::Truths, &[items, wanted]) => self.has_truth(items, self.truth(wanted)),
            (Builtin::Iter, &[source]) => self.forwards(source),
            (Builtin::Reversed, &[source]) => self.backwards(source),
            (Builtin::Choices(selection), &[pool, count]) => {
                self.choices(selection, pool, saturated_size(self.integer(count)?.cast_unsigned()))
            }
            (Builtin::Lend | Builtin::Returned, &[source, ..]) if !self.is_lazy(source) => Ok(Value::None),
            (Builtin::Lend | Builtin::Returned, &[source, ..]) => match self.heap.get_mut(source) {
                Some(Object::Generator(inner)) => {
                    inner.is_lent = arguments.get(1).map_or(inner.is_lent, |&lent| lent == true.into());
                    Ok(inner.result.take().unwrap_or(Value::None))
                }
                _ => Ok(Value::None),
            },
            (Builtin::Bind, &[Value::Builtin(number), this]) if let Builtin::Method(method) = number.builtin() => {
                self.allocate(Object::Bound(method, this))
            }
            (Builtin::CallBack, _) => self.call_back(arguments),
            (Builtin::Copy, &[value]) => self.shallow_copy(value),
            (Builtin::DeepCopy, &[value]) => self.deep_copy(value),
            (Builtin::IsInstance, &[value, types]) => self.is_instance(value, types).map(Value::from),
            (Builtin::Type, &[value]) => self.type_of(value).map(Value::from).ok_or_else(|| {
                Error::input(format!("a rule has no name for the type of {}", self.noun(value)))
                    .with_hint("use `isinstance(x, int)`, or `x is None`")
            }),
            (Builtin::Gain, &[points] | &[points, _]) => {
                self.integer(points).and_then(|_| self.sequence_of(Kind::Gain, arguments))
            }
            (Builtin::Again, [_]) => self.sequence_of(Kind::Again, arguments),
            (Builtin::Split, _) => self.sequence_of(Kind::Split, arguments),
            _ => match self.numeric_builtin(builtin, arguments)? {
                Some(result) => Ok(result),
                None => self.text_builtin(builtin, arguments)?.ok_or_else(|| {
                    let count = plural(arguments.len() as u64, "argument");
                    Error::input(format!("{}() cannot take these {count}", builtin.name()))
                }),
            },
        }
    }

    /// `None` if this is not a function that gives numbers, or it takes other arguments.
    fn numeric_builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Option<Value>> {
        Ok(Some(match (builtin, arguments) {
            (Builtin::Divmod, &[left, right]) => {
                let quotient = self.binary(Binary::Divide, false, left, right)?;
                let remainder = self.binary(Binary::Remainder, false, left, right)?;
                self.sequence_of(Kind::Tuple, &[quotient, remainder])?
            }
            (Builtin::Pow, &[base, exponent] | &[base, exponent, Value::None]) => {
                self.binary(Binary::Power, false, base, exponent)?
            }
            (Builtin::Pow, &[base, exponent, modulus]) => {
                self.spend(256)?;
                let power = modular_power(self.integer(base)?, self.integer(exponent)?, self.integer(modulus)?);
                Value::Int(power.ok_or_else(|| Error::input("the modulus is zero, or the base has no inverse"))?)
            }
            (Builtin::Round, &[number] | &[number, Value::Int(0..)]) => Value::Int(self.integer(number)?),
            (Builtin::Int, []) => Value::Int(0),
            (Builtin::Int, &[Value::Int(integer) | Value::Bool(integer)]) => Value::Int(integer),
            (Builtin::Int, &[text]) => self.parse(text, 10)?,
            (Builtin::Int, &[text, Value::Int(base @ 2..=36)]) => self.parse(text, base as u32)?,
            (Builtin::Float, &[text]) => {
                match self.string(text).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
                    Ok("inf" | "+inf" | "infinity" | "+infinity") => Value::Infinity(1),
                    Ok("-inf" | "-infinity") => Value::Infinity(-1),
                    _ => {
                        return Err(Error::input(
                            "the only floating-point numbers are `float(\"inf\")` and its negative",
                        )
                        .with_hint("rules compute with integers: `a // b` rounds down"));
                    }
                }
            }
            (Builtin::Divisors | Builtin::Factors, &[number]) => {
                let number = self.integer(number)?;
                self.spend(factoring_steps(number))?;
                let number = number.max(0) as u64;
                let values = |found: &[u64]| found.iter().map(|&found| Value::Int(found as i64)).collect();
                let found = if builtin == Builtin::Factors {
                    values(&primes::factors(number))
                } else {
                    values(&primes::divisors(number))
                };
                self.sequence(Kind::List, found)?
            }
            _ => return Ok(None),
        }))
    }

    fn fold(&mut self, operator: Binary, first: Value, rest: &[Value]) -> Result<Value> {
        rest.iter().try_fold(first, |total, &item| self.binary(operator, false, total, item))
    }

    /// The items of a tuple or a list, if they are all integers.
    fn integers(&self, iterable: Value) -> Result<Option<impl Iterator<Item = i64>>> {
        let Some(Object::Sequence(Kind::Tuple | Kind::List, items)) = self.heap.get(iterable) else { return Ok(None) };
        self.spend(items.len())?;
        Ok(items
            .iter()
            .all(|item| matches!(item, Value::Int(_)))
            .then(|| items.iter().filter_map(|item| item.integer())))
    }

    fn sum(&mut self, iterable: Value, mut total: Value) -> Result<Value> {
        let quick = match self.heap.get(iterable) {
            Some(&Object::Range(range)) if range.length > 0 => Some(sum_of(range)),
            _ => self.integers(iterable)?.map(|mut integers| integers.try_fold(0, i64::checked_add)),
        };
        if let (Some(sum), Value::Int(start)) = (quick, total) {
            return sum.and_then(|sum| sum.checked_add(start)).map(Value::Int).ok_or_else(|| Error::input(OVERFLOW));
        }
        self.for_each(iterable, |run, item| run.binary(Binary::Add, false, total, item).map(|sum| total = sum))?;
        Ok(total)
    }

    fn extreme(&mut self, operator: Binary, iterable: Value) -> Result<Value> {
        if let Some(&Object::Range(range @ Range { length: 1.., .. })) = self.heap.get(iterable) {
            return self.binary(operator, false, range.at(0), range.at(range.length - 1));
        }
        let quick =
            self.integers(iterable)?.and_then(|all| if operator == Binary::Min { all.min() } else { all.max() });
        let mut best = quick.map(Value::Int);
        if best.is_none() {
            self.for_each(iterable, |run, item| {
                best = Some(best.map_or(Ok(item), |best| run.binary(operator, false, best, item))?);
                Ok(())
            })?;
        }
        best.ok_or_else(|| {
            Error::input(format!("{}() was given nothing to choose from", Builtin::Binary(operator).name()))
                .with_hint("add `default=0`, or test for this case first")
        })
    }

    pub(super) fn type_of(&self, value: Value) -> Option<Builtin> {
        Some(match (value, self.heap.get(value)) {
            (Value::Int(_), _) => Builtin::Int,
            (Value::Bool(_), _) => BOOL,
            (Value::Infinity(_), _) => Builtin::Float,
            (_, Some(Object::Sequence(Kind::Tuple, _))) => Builtin::Tuple,
            (_, Some(Object::Sequence(Kind::List, _))) => Builtin::List,
            (_, Some(Object::Sequence(Kind::Text, _))) => Builtin::Str,
            (_, Some(Object::Set { frozen: false, .. })) => Builtin::Set,
            (_, Some(Object::Set { .. })) => Builtin::FrozenSet,
            (_, Some(Object::Dict { missing: Missing::Zero, .. })) => Builtin::Counter,
            (_, Some(Object::Dict { missing: Missing::Make(_), .. })) => Builtin::DefaultDict,
            (_, Some(Object::Dict { .. })) => Builtin::Dict,
            (_, Some(Object::Deque(_))) => Builtin::Deque,
            (_, Some(Object::Range(_))) => Builtin::Range,
            _ => return None,
        })
    }

    fn is_instance(&self, value: Value, types: Value) -> Result<bool> {
        use Builtin::*;
        let (own, several) = (self.type_of(value), self.slice_of(types));
        let is_split = matches!(self.heap.get(value), Some(Object::Sequence(Kind::Split, _)));
        let own = if is_split && self.stack.is_main { Some(Tuple) } else { own };
        let types = if self.type_of(types) == Some(Tuple) { several } else { &[types] };
        types.iter().try_fold(false, |found, &class| {
            match if let Value::Builtin(number) = class { number.builtin() } else { Is } {
                Int => Ok(found || matches!(own, Some(Int | BOOL))),
                Dict => Ok(found || matches!(own, Some(Dict | Counter | DefaultDict))),
                class @ (BOOL | Float | Tuple | List | Str | Set | FrozenSet | Counter | DefaultDict | Deque
                | Range) => Ok(found || own == Some(class)),
                _ => Err(self.expected("a type such as `int` or `tuple`", class)),
            }
        })
    }

    fn parse(&self, text: Value, base: u32) -> Result<Value> {
        let letters = self.letters(text).map_err(|_| self.expected("an integer or a string", text))?;
        let digit = |letter: &Value| char::from_u32(letter.integer()? as u32)?.to_digit(base).map(i64::from);
        let plain = letters
            .iter()
            .try_fold(0_i64, |number, letter| number.checked_mul(base.into())?.checked_add(digit(letter)?));
        self.spend(letters.len())?;
        if let (Some(number), false) = (plain, letters.is_empty()) {
            return Ok(Value::Int(number));
        }
        let text = self.string(text)?;
        parse(&text, base)
            .map(Value::Int)
            .ok_or_else(|| Error::input(format!("{} is not a 64-bit integer", quoted(&text))))
    }
}
