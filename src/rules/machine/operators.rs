//! Operators and built-in functions on values of any type.

use smallvec::smallvec;

use super::heap::{ITEM, Items, Missing, Object};
use super::run::Run;
use super::sequences::range;
use crate::rules::code::{Binary, Kind, Unary, Value};
use crate::rules::integer::{factoring_steps, modular_power};
use crate::rules::library::{Builtin, Method};
use crate::text::plural;
use crate::theory::{Error, Result, primes};

impl Run<'_> {
    pub(super) fn unary(&self, operator: Unary, operand: Value) -> Result<Value> {
        match operator {
            Unary::Not => Ok((!self.truth(operand)).into()),
            Unary::Truth => Ok(self.truth(operand).into()),
            Unary::IsNone => Ok((operand == Value::None).into()),
            _ => {
                let operand = self.integer(operand)?;
                self.spend(if operator == Unary::IsPrime { 256 } else { 1 })?;
                operator.apply(operand).map(Value::Int).ok_or_else(|| Error::input(operator.complaint(operand)))
            }
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, in_place: bool, left: Value, right: Value) -> Result<Value> {
        if let (Value::Int(left), Value::Int(right)) = (left, right) {
            return operator
                .apply(left, right)
                .map(Value::Int)
                .ok_or_else(|| Error::input(operator.complaint(left, right)));
        }
        if let Some(result) = self.compare(operator, left, right)? {
            return Ok(result);
        }
        match (operator, self.heap.get(left), self.heap.get(right)) {
            (Binary::Add, Some(Object::Sequence(Kind::List, _)), _) if in_place => {
                self.extend(left, right).map(|()| left)
            }
            (Binary::Add, Some(Object::Sequence(kind, first)), Some(Object::Sequence(other, second)))
                if kind == other && *kind != Kind::Split =>
            {
                self.afford(first.len() + second.len(), ITEM)?;
                let mut items = Items::with_capacity(first.len() + second.len());
                items.extend_from_slice(first);
                items.extend_from_slice(second);
                self.sequence(*kind, items)
            }
            (Binary::Multiply, Some(&Object::Sequence(kind, _)), None) if kind != Kind::Split => {
                let (items, times) = (self.slice_of(left), usize::try_from(self.integer(right)?).unwrap_or(0));
                self.afford(items.len().saturating_mul(times), ITEM)?;
                let repeated = self.sequence(kind, Items::from_vec(items.repeat(times)))?;
                if in_place && kind == Kind::List {
                    return self.set_slice(left, [Value::None; 3], repeated).map(|()| left);
                }
                Ok(repeated)
            }
            (Binary::Multiply, None, Some(Object::Sequence(..))) => self.binary(operator, false, right, left),
            (
                Binary::And | Binary::Or | Binary::Xor | Binary::Subtract,
                Some(Object::Set { .. }),
                Some(Object::Set { .. }),
            ) => self.combine(operator, in_place, left, right),
            (Binary::Add, Some(Object::Sequence(..)), _) | (Binary::Add, _, Some(Object::Sequence(..))) => {
                Err(Error::input(format!("{} cannot be added to {}", self.noun(right), self.noun(left))).with_hint(
                    "`+` joins two tuples or two lists; a tuple of one is `(x,)`, and a sum of games is `split(a, b)`",
                ))
            }
            _ => Err(Error::input(format!("this does not apply to {} and {}", self.noun(left), self.noun(right)))),
        }
    }

    pub(super) fn method(&mut self, method: Method, this: Value, arguments: &[Value]) -> Result<Value> {
        let result = match self.heap.get(this) {
            Some(&Object::Sequence(kind, _)) => self.sequence_method(method, this, kind, arguments)?,
            Some(&Object::Set { frozen, .. }) => self.set_method(method, this, frozen, arguments)?,
            Some(&Object::Dict { missing, .. }) => self.dict_method(method, this, missing, arguments)?,
            _ => None,
        };
        result.ok_or_else(|| {
            let (noun, count) = (self.noun(this), plural(arguments.len() as u64, "argument"));
            let error = Error::input(format!("{noun} has no method `{}` that takes {count}", method.name()));
            match (noun, method) {
                ("a tuple", _) => error.with_hint("a tuple cannot be changed; `list(...)` makes a copy that can"),
                ("a list", Method::Add) => error.with_hint("a list has `append`"),
                ("a set", Method::Append) => error.with_hint("a set has `add`"),
                _ => error,
            }
        })
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Result<Value> {
        let first = arguments.first().copied();
        match (builtin, arguments) {
            (Builtin::Len, &[value]) => {
                let length = self.length(value).ok_or_else(|| self.expected("something with a length", value))?;
                Ok(Value::Int(length as i64))
            }
            (Builtin::Unary(Unary::Truth) | Builtin::Int, []) => Ok(Value::Int(0)),
            (Builtin::Unary(operator), &[operand]) => self.unary(operator, operand),
            (Builtin::Binary(operator @ (Binary::Min | Binary::Max)), [_, ..]) => {
                let items = if let [iterable] = *arguments { self.items(iterable)? } else { arguments.into() };
                let empty = || {
                    Error::input(format!("{}() was given nothing to choose from", builtin.name()))
                        .with_hint("add `default=0`, or test for this case first")
                };
                self.fold(operator, *items.first().ok_or_else(empty)?, &items[1..])
            }
            (Builtin::Binary(Binary::Gcd), _) => self.fold(Binary::Gcd, Value::Int(0), arguments),
            (Builtin::Binary(Binary::Lcm), _) => self.fold(Binary::Lcm, Value::Int(1), arguments),
            (Builtin::Binary(operator), &[left, right]) => self.binary(operator, false, left, right),
            (Builtin::Range, [_] | [_, _] | [_, _, _]) => {
                let mut bounds = [0, 0, 1];
                for (bound, &argument) in bounds[usize::from(arguments.len() == 1)..].iter_mut().zip(arguments) {
                    *bound = self.integer(argument)?;
                }
                self.allocate(Object::Range(range(bounds[0], bounds[1], bounds[2])?))
            }
            (Builtin::Sum, &[items] | &[items, _]) => {
                let items = self.items(items)?;
                self.fold(Binary::Add, arguments.get(1).copied().unwrap_or(Value::Int(0)), &items)
            }
            (Builtin::Sorted, &[items]) => {
                let mut items = self.items(items)?;
                self.sort(&mut items)?;
                self.sequence(Kind::List, items)
            }
            (Builtin::Tuple | Builtin::List, [] | [_]) => {
                let items = first.map_or(Ok(Items::new()), |items| self.items(items))?;
                self.sequence(if builtin == Builtin::Tuple { Kind::Tuple } else { Kind::List }, items)
            }
            (Builtin::Set | Builtin::FrozenSet, [] | [_]) => self.new_set(builtin == Builtin::FrozenSet, first),
            (Builtin::Dict, [] | [_]) => self.new_dict(Missing::Fail, first),
            (Builtin::Counter, [] | [_]) => self.new_dict(Missing::Zero, first),
            (Builtin::DefaultDict, &[Value::Builtin(make)]) => self.new_dict(Missing::Make(make), None),
            (Builtin::DefaultDict, [_]) => {
                Err(Error::input("this defaultdict is not supported").with_hint("give it `int`, `list` or `set`"))
            }
            (Builtin::Divmod, &[left, right]) => {
                let quotient = self.binary(Binary::Divide, false, left, right)?;
                let remainder = self.binary(Binary::Remainder, false, left, right)?;
                self.sequence(Kind::Tuple, smallvec![quotient, remainder])
            }
            (Builtin::Pow, &[base, exponent]) => self.binary(Binary::Power, false, base, exponent),
            (Builtin::Pow, &[base, exponent, modulus]) => {
                self.spend(256)?;
                let power = modular_power(self.integer(base)?, self.integer(exponent)?, self.integer(modulus)?);
                power.map(Value::Int).ok_or_else(|| Error::input("the modulus is zero, or the base has no inverse"))
            }
            (Builtin::Int, &[integer @ Value::Int(_)]) => Ok(integer),
            (Builtin::Int, &[text]) => self.parse(text, 10),
            (Builtin::Int, &[text, Value::Int(base @ 2..=36)]) => self.parse(text, base as u32),
            (Builtin::Str, &[value]) if self.is_instance(value, Value::Builtin(Builtin::Str))? => Ok(value),
            (Builtin::Str | Builtin::Bin, &[value]) => {
                let integer = self.integer(value)?;
                let (sign, size) = (if integer < 0 { "-" } else { "" }, integer.unsigned_abs());
                let text = if builtin == Builtin::Str { integer.to_string() } else { format!("{sign}{size:#b}") };
                self.sequence(Kind::Text, text.bytes().map(|letter| Value::Int(letter.into())).collect())
            }
            (Builtin::IsInstance, &[value, types]) => {
                let types = if let Value::Object(_) = types { self.items(types)? } else { smallvec![types] };
                let found =
                    types.iter().try_fold(false, |found, &one| self.is_instance(value, one).map(|is| found | is));
                found.map(Value::from)
            }
            (Builtin::Gain, &[points] | &[points, _]) => {
                self.integer(points).and_then(|_| self.sequence(Kind::Gain, arguments.into()))
            }
            (Builtin::Again, [_]) => self.sequence(Kind::Again, arguments.into()),
            (Builtin::Split, _) => self.sequence(Kind::Split, arguments.into()),
            (Builtin::Divisors | Builtin::Factors, &[number]) => {
                let number = self.integer(number)?;
                let numbers = if builtin == Builtin::Factors { self.factors(number)? } else { self.divisors(number)? };
                self.sequence(Kind::List, numbers.into_iter().map(Value::Int).collect())
            }
            _ => Err(Error::input(format!(
                "{}() cannot take these {}",
                builtin.name(),
                plural(arguments.len() as u64, "argument")
            ))),
        }
    }

    fn fold(&mut self, operator: Binary, first: Value, rest: &[Value]) -> Result<Value> {
        rest.iter().try_fold(first, |total, &item| self.binary(operator, false, total, item))
    }

    fn is_instance(&self, value: Value, class: Value) -> Result<bool> {
        let noun = match class {
            Value::Builtin(Builtin::Int) => "an integer",
            Value::Builtin(Builtin::Tuple) => "a tuple",
            Value::Builtin(Builtin::List) => "a list",
            Value::Builtin(Builtin::Set) => "a set",
            Value::Builtin(Builtin::FrozenSet) => "a frozenset",
            Value::Builtin(Builtin::Dict) => "a dictionary",
            Value::Builtin(Builtin::Range) => "a range",
            Value::Builtin(Builtin::Str) => "a string",
            _ => return Err(self.expected("a type such as `int` or `tuple`", class)),
        };
        Ok(self.noun(value) == noun)
    }

    fn parse(&self, text: Value, base: u32) -> Result<Value> {
        let Some(Object::Sequence(Kind::Text, letters)) = self.heap.get(text) else {
            return Err(self.expected("an integer or a string", text));
        };
        self.spend(letters.len())?;
        let letter = |&letter: &Value| self.integer(letter).ok().and_then(|code| char::from_u32(code as u32));
        let text: String = letters.iter().filter_map(letter).collect();
        let digits = text.trim().strip_prefix("0b").filter(|_| base == 2).unwrap_or(text.trim());
        i64::from_str_radix(digits, base)
            .map(Value::Int)
            .map_err(|_| Error::input("the string is not a 64-bit integer"))
    }

    fn factors(&self, number: i64) -> Result<Vec<i64>> {
        self.spend(factoring_steps(number))?;
        Ok(primes::factors(number.max(0) as u64).into_iter().map(|factor| factor as i64).collect())
    }

    fn divisors(&self, number: i64) -> Result<Vec<i64>> {
        self.spend(factoring_steps(number))?;
        Ok(primes::divisors(number.max(0) as u64).into_iter().map(|divisor| divisor as i64).collect())
    }
}
