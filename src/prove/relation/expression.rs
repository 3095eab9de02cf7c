//! The expressions of the typed form, as terms.

use super::run::{Branch, Run, is_ordered};
use super::value::{Item, NOT_FOLLOWED, Step, Value};
use crate::prove::logic::{BitOperator, Logic, Term};
use crate::rules::typed::{self, Binary, Comparison, Expression, Parts, Piece, Target, Type, Unary};

impl Run<'_> {
    pub(super) fn number(&mut self, expression: &Expression, branch: &Branch) -> Step<Term> {
        self.evaluate(expression, branch)?.number()
    }

    /// The value of an expression that is computed only where `condition` holds.
    fn only_if(&mut self, condition: Term, expression: &Expression, branch: &Branch) -> Step<Value> {
        let path = self.logic.all([branch.path, condition]);
        self.evaluate(expression, &Branch { path, variables: branch.variables.clone() })
    }

    fn all_of(&mut self, expressions: &[Expression], branch: &Branch) -> Step<Vec<Value>> {
        expressions.iter().map(|expression| self.evaluate(expression, branch)).collect()
    }

    pub(super) fn evaluate(&mut self, expression: &Expression, branch: &Branch) -> Step<Value> {
        use typed::Term as Typed;
        let logic = self.logic;
        if expression.ty.any(&|inner| matches!(inner, Type::Text | Type::Char | Type::Nested)) {
            return Err("a string or a nested tuple");
        }
        Ok(match &expression.term {
            Typed::Integer(integer) => Value::Number(logic.integer(*integer)),
            Typed::None if expression.ty == Type::None => Value::Fields(Vec::new()),
            Typed::None => Value::Items(Vec::new()),
            Typed::Variable(variable) if branch.variables[*variable] == Value::Unknown => return Err(NOT_FOLLOWED),
            Typed::Variable(variable) => branch.variables[*variable].clone(),
            Typed::Global(global) => {
                let (own, datum) = (&self.closed.program.globals[*global], &self.closed.globals[*global]);
                if own.changes {
                    return Err("a global that changes");
                }
                self.globals[*global].get_or_init(|| Value::of_datum(logic, datum, &own.ty)).clone()
            }
            Typed::Unary(operator, operand) => self.unary(*operator, operand, branch)?,
            Typed::Binary(operator, left, right) => {
                let (left, right) = (self.number(left, branch)?, self.number(right, branch)?);
                Value::Number(self.binary(*operator, left, right, branch.path))
            }
            Typed::Compare(comparison, left, right) if is_ordered(&left.ty) => {
                let (left, right) = (self.evaluate(left, branch)?, self.evaluate(right, branch)?);
                Value::Number(match comparison {
                    Comparison::Equal => left.compare(logic, &right)?.1,
                    Comparison::NotEqual => logic.not(left.compare(logic, &right)?.1),
                    Comparison::Less => left.compare(logic, &right)?.0,
                    Comparison::GreaterOrEqual => logic.not(left.compare(logic, &right)?.0),
                    Comparison::Greater => right.compare(logic, &left)?.0,
                    Comparison::LessOrEqual => logic.not(right.compare(logic, &left)?.0),
                })
            }
            Typed::And(left, right) | Typed::Or(left, right) => {
                // By De Morgan's law an `or` is an `and` of opposites.
                let is_or = matches!(expression.term, Typed::Or(..));
                let signed = |condition: Term| if is_or { logic.not(condition) } else { condition };
                let left = signed(self.number(left, branch)?);
                let right =
                    if logic.is_false(left) { left } else { signed(self.only_if(left, right, branch)?.number()?) };
                Value::Number(signed(logic.all([left, right])))
            }
            Typed::Choice(test, then, otherwise) => match self.number(test, branch)? {
                test if logic.is_true(test) => self.evaluate(then, branch)?,
                test if logic.is_false(test) => self.evaluate(otherwise, branch)?,
                test => {
                    let then = self.only_if(test, then, branch)?;
                    Value::choice(logic, test, &then, &self.only_if(logic.not(test), otherwise, branch)?)
                }
            },
            Typed::Tuple(fields) | Typed::State(fields) => Value::Fields(self.all_of(fields, branch)?),
            Typed::Field(whole, place) => {
                self.evaluate(whole, branch)?.fields()?.get(*place).ok_or(NOT_FOLLOWED)?.clone()
            }
            Typed::Build(pieces) => {
                let mut added = Vec::new();
                for piece in pieces {
                    match piece {
                        Piece::Item(item) => added.push(Item::always(logic, self.evaluate(item, branch)?)),
                        Piece::Items(items) => added.extend(self.items(items, branch)?),
                    }
                }
                self.extended(Vec::new(), added, &expression.ty)
            }
            Typed::Repeat(items, times) => {
                let (items, times) = (self.items(items, branch)?, logic.constant(self.number(times, branch)?));
                let times = times
                    .filter(|&times| times * items.len().max(1) as i128 <= 4096)
                    .ok_or("a list of unknown length")?;
                Value::Items((0..times).flat_map(|_| items.iter().cloned()).collect())
            }
            Typed::Index(container, key) if matches!(container.ty, Type::Dict(..)) => {
                self.look_up(container, key, branch)?
            }
            Typed::Index(container, index) => {
                let (container, index) = (self.evaluate(container, branch)?, self.number(index, branch)?);
                self.item_at(&container, index, branch.path)?
            }
            Typed::Slice(items, start, stop) => {
                let mut bound =
                    |bound: &Option<Box<Expression>>| bound.as_ref().map(|it| self.number(it, branch)).transpose();
                let (start, stop) = (bound(start)?, bound(stop)?);
                self.evaluate(items, branch)?.by_shape(logic, |_, list| Ok(Some(slice(logic, list, start, stop))))?
            }
            Typed::Contains(container, wanted) if is_ordered(&wanted.ty) => {
                let (items, wanted) = (self.evaluate(container, branch)?.items(logic)?, self.evaluate(wanted, branch)?);
                let is_it = |item: &Item| {
                    let item = item.renamed(logic);
                    let own =
                        if matches!(container.ty, Type::Dict(..)) { &item.value.fields()?[0] } else { &item.value };
                    Ok(logic.exists(&item.variables, logic.all([item.guard, own.compare(logic, &wanted)?.1])))
                };
                Value::Number(logic.any(items.iter().map(is_it).collect::<Step<Vec<_>>>()?))
            }
            Typed::Convert(inner) => match (self.evaluate(inner, branch)?, &inner.ty, &expression.ty) {
                (value, Type::Optional(_), Type::Optional(_)) => value,
                (value, _, Type::Optional(_)) => Value::list(logic, [value]),
                (value, Type::Optional(_), _) => self.item_at(&value, logic.integer(0), branch.path)?,
                (value, ..) => value,
            },
            Typed::Call(function, arguments) => {
                let (arguments, span) = (self.all_of(arguments, branch)?, self.span);
                let result = self.call(*function, arguments, branch.path)?;
                self.span = span;
                result
            }
            Typed::Move(made) if made.points.is_none() && !made.again => {
                let goes_on = logic.integer(-1);
                let (ending, parts) = match &made.target {
                    Target::Parts(Parts::One(part)) => (goes_on, Value::list(logic, [self.evaluate(part, branch)?])),
                    Target::Parts(Parts::Listed(parts)) => (goes_on, Value::list(logic, self.all_of(parts, branch)?)),
                    Target::Parts(Parts::Spread(parts)) => (goes_on, self.evaluate(parts, branch)?),
                    Target::Ending(outcome) => (self.number(outcome, branch)?, Value::Items(Vec::new())),
                    Target::Stop => return Err("a score"),
                };
                Value::Fields(vec![Value::Number(ending), parts])
            }
            Typed::Move(_) => return Err("a score or an extra turn"),
            Typed::Compare(..) | Typed::Contains(..) => return Err("a comparison of sets"),
            _ => return Err("input, or a question"),
        })
    }

    fn unary(&mut self, operator: Unary, operand: &Expression, branch: &Branch) -> Step<Value> {
        let (logic, value) = (self.logic, self.evaluate(operand, branch)?);
        Ok(Value::Number(match operator {
            Unary::Negate => logic.times(value.number()?, -1),
            Unary::Invert => logic.sum(-1, [(value.number()?, -1)]),
            Unary::Abs => logic.absolute(value.number()?),
            Unary::BitLength => logic.bit_length(value.number()?),
            Unary::BitCount => logic.bit_count(value.number()?),
            Unary::SquareRoot => {
                self.fail_if(branch.path, logic.less(value.number()?, logic.integer(0)));
                logic.square_root(value.number()?)
            }
            Unary::Not => logic.not(value.number()?),
            Unary::Length | Unary::IsNone => {
                let items = value.items(logic)?;
                if items.iter().any(|item| !item.variables.is_empty()) {
                    return Err("the length of a list that a long loop has built");
                }
                let length = logic.sum(0, items.iter().map(|item| (item.guard, 1)));
                if operator == Unary::IsNone { logic.is_zero(length) } else { length }
            }
            Unary::Keys => {
                let key = |item: Item| Ok(Item { value: item.value.fields()?[0].clone(), ..item });
                return Ok(Value::Items(value.items(logic)?.into_iter().map(key).collect::<Step<_>>()?));
            }
            Unary::IsPrime | Unary::Divisors | Unary::Factors => return Err("primes or divisors"),
            _ => return Err("a function that the proofs do not cover"),
        }))
    }

    fn binary(&mut self, operator: Binary, left: Term, right: Term, path: Term) -> Term {
        let logic = self.logic;
        match operator {
            Binary::Divide | Binary::Remainder => self.fail_if(path, logic.is_zero(right)),
            Binary::Power | Binary::ShiftLeft | Binary::ShiftRight => {
                self.fail_if(path, logic.less(right, logic.integer(0)))
            }
            _ => {}
        }
        match operator {
            Binary::Add => logic.add(left, right),
            Binary::Subtract => logic.subtract(left, right),
            Binary::Multiply => logic.product(left, right),
            Binary::Divide => logic.divide(left, right),
            Binary::Remainder => logic.modulo(left, right),
            Binary::And => logic.bits(BitOperator::And, left, right),
            Binary::Or => logic.bits(BitOperator::Or, left, right),
            Binary::Xor => logic.bits(BitOperator::Xor, left, right),
            Binary::ShiftLeft => logic.product(left, logic.power_of_two(right)),
            Binary::ShiftRight => logic.shifted(left, logic.power_of_two(right)),
            Binary::Min => logic.min(left, right),
            Binary::Max => logic.max(left, right),
            Binary::Gcd => logic.gcd(left, right),
            Binary::Power if logic.constant(left) == Some(2) => logic.power_of_two(right),
            Binary::Power => {
                let power =
                    |exponent: i128| (0..exponent).fold(logic.integer(1), |power, _| logic.product(power, left));
                let is_small = logic.range(right).most.is_some_and(|most| most <= 64);
                let known = if is_small { logic.by_cases(right, power) } else { None };
                known.unwrap_or_else(|| logic.unknown("a power with an unknown exponent", &[left, right]))
            }
            Binary::Lcm | Binary::Choose => {
                // Such a call may also fail, which the logic cannot tell.
                let result = logic.unknown("a least common multiple or a binomial coefficient", &[left, right]);
                self.fail_if(path, logic.less(result, logic.integer(0)));
                result
            }
        }
    }

    /// The place from the front that an index means in a list of this length.
    pub(super) fn place_in(&mut self, length: usize, index: Term, path: Term) -> Term {
        let (logic, length) = (self.logic, length as i128);
        let fits = logic.all([logic.at_most(logic.integer(-length), index), logic.less(index, logic.integer(length))]);
        self.fail_if(path, logic.not(fits));
        from_front(logic, index, length)
    }

    fn item_at(&mut self, container: &Value, index: Term, path: Term) -> Step<Value> {
        let logic = self.logic;
        container.by_shape(logic, |condition, list| {
            let place = self.place_in(list.len(), index, logic.all([path, condition]));
            Ok((!list.is_empty()).then(|| pick(logic, place, 0, &list)))
        })
    }

    fn look_up(&mut self, dictionary: &Expression, key: &Expression, branch: &Branch) -> Step<Value> {
        let logic = self.logic;
        if !is_ordered(&key.ty) {
            return Err("a comparison of sets");
        }
        let (entries, key) = (self.evaluate(dictionary, branch)?.items(logic)?, self.evaluate(key, branch)?);
        let (mut found, mut present) = (None, Vec::new());
        for entry in entries {
            let ([own, value], true) = (entry.value.fields()?, entry.variables.is_empty()) else {
                return Err(NOT_FOLLOWED);
            };
            let is_it = logic.all([entry.guard, own.compare(logic, &key)?.1]);
            found = Some(found.map_or_else(|| value.clone(), |rest| Value::choice(logic, is_it, value, &rest)));
            present.push(is_it);
        }
        self.fail_if(branch.path, logic.not(logic.any(present)));
        found.ok_or("an item of an empty dictionary")
    }
}

fn from_front(logic: &Logic, index: Term, length: i128) -> Term {
    logic.choice(logic.less(index, logic.integer(0)), logic.plus(index, length), index)
}

/// The item at `place` of a list that is not empty and starts at `first`.
fn pick(logic: &Logic, place: Term, first: i128, list: &[Value]) -> Value {
    let (low, high) = list.split_at(list.len() / 2);
    let middle = first + low.len() as i128;
    match logic.less(place, logic.integer(middle)) {
        _ if low.is_empty() => high[0].clone(),
        is_low if logic.is_true(is_low) => pick(logic, place, first, low),
        is_low if logic.is_false(is_low) => pick(logic, place, middle, high),
        is_low => Value::choice(logic, is_low, &pick(logic, place, first, low), &pick(logic, place, middle, high)),
    }
}

fn slice(logic: &Logic, list: Vec<Value>, start: Option<Term>, stop: Option<Term>) -> Value {
    let length = list.len() as i128;
    let [start, stop] = [(start, 0), (stop, length)]
        .map(|(bound, end)| bound.map_or(logic.integer(end), |it| from_front(logic, it, length)));
    let item = |(value, at): (Value, i128)| {
        let guard = logic.all([logic.at_most(start, logic.integer(at)), logic.less(logic.integer(at), stop)]);
        (!logic.is_false(guard)).then_some(Item { variables: Vec::new(), guard, value })
    };
    Value::Items(list.into_iter().zip(0..).filter_map(item).collect())
}
