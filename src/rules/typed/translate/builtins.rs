//! The functions of the library. Those that are not here are in the prelude.

use ruff_python_ast::{self as ast, Expr, Operator};

use super::translator::*;
use super::value::{Argument, Arguments, Stream, Value, View, key};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type, WIDEST};

const LOWER_CASE: &str = "abcdefghijklmnopqrstuvwxyz";

impl<'a> Translator<'a> {
    /// What a name of the library stands for.
    pub(super) fn library(&mut self, name: &'a str) -> Step<Value<'a>> {
        let outcome = |code| Term::Integer(code).of(Type::Outcome);
        Ok(Value::Data(match name {
            "LOSS" => outcome(0),
            "DRAW" => outcome(1),
            "WIN" => outcome(2),
            "maxsize" => Expression::integer(i64::MAX),
            "digits" => Expression::text("0123456789"),
            "ascii_lowercase" => Expression::text(LOWER_CASE),
            "ascii_uppercase" => Expression::text(&LOWER_CASE.to_uppercase()),
            "ascii_letters" => Expression::text(&(LOWER_CASE.to_owned() + &LOWER_CASE.to_uppercase())),
            "inf" => Expression::integer(INFINITY),
            _ => return Ok(Value::Library(name)),
        }))
    }

    /// A call that needs the syntax of its arguments.
    pub(super) fn special_form(&mut self, name: &'a str, call: &'a ast::ExprCall) -> Step<Option<Value<'a>>> {
        let is_simple = call.arguments.keywords.is_empty();
        Ok(Some(match (name, &call.arguments.args[..]) {
            ("isinstance", [value, class]) => {
                let value = self.value(value)?;
                self.is_instance(value, class)?.into()
            }
            // The list would be thrown away, so it need not be made.
            (
                "tuple" | "list" | "set" | "frozenset" | "sorted" | "sum" | "min" | "max",
                [items @ Expr::ListComp(_)],
            ) if is_simple => {
                let items = self.stream(items)?;
                self.builtin(name, Arguments::of([items]))?
            }
            ("print", nodes) if nodes.iter().any(Expr::is_if_expr) && !nodes.iter().any(Expr::is_starred_expr) => {
                self.print_choices(call)?;
                Expression::none().into()
            }
            ("read" | "read_list" | "read_word" | "read_tree" | "read_edges" | "more", _) => {
                self.reader(name, call)?.into()
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn builtin(&mut self, name: &'a str, mut arguments: Arguments<'a>) -> Step<Value<'a>> {
        let none = Expression::none().into();
        match name {
            "split" if arguments.keywords.is_empty() => {
                for data in arguments.data_mut() {
                    *data = self.pin_fields(data.clone())?;
                }
                return Ok(Value::Split(arguments.positional));
            }
            "wins" | "outcome" | "value" | "score" | "winning_moves" => {
                return self.question(name, arguments).map(Value::Data);
            }
            "constants" => return self.set_constants(arguments).map(|()| none),
            "print" => return self.print(arguments).map(|()| none),
            "product" => return self.make_product(arguments),
            "enumerate" if let Some(start) = arguments.take("start") => arguments.positional.push(Argument::One(start)),
            "sorted"
                if let Some(Value::Data(reverse)) =
                    arguments.keywords.iter().find(|it| it.0 == "reverse").map(|it| &it.1) =>
            {
                self.any_order = reverse.ty == Type::Bool && arguments.keywords.len() == 1;
            }
            "min" | "max" if arguments.keywords.iter().all(|keyword| keyword.0 != "key") => self.any_order = true,
            "sum" | "any" | "all" | "prod" => self.any_order = true,
            _ => {}
        }
        if let Some(values) = arguments.simple()
            && let Some(value) = self.simple_builtin(name, &values)?
        {
            return Ok(value);
        }
        let is_many = arguments.positional.len() > 1 || matches!(arguments.positional[..], [Argument::Spread(_)]);
        if is_many && matches!(name, "min" | "max" | "gcd" | "lcm" | "zip" | "chain") {
            arguments.positional = vec![Argument::One(self.pack(arguments.positional)?.into())];
        }
        let name = match name {
            "min" | "max" if arguments.keywords.iter().any(|keyword| keyword.0 == "default") => format!("{name}_or"),
            _ => name.to_owned(),
        };
        match self.prelude(&name) {
            Some(closure) => self.call_closure(closure, arguments),
            None => self.refuse(format!("`{name}` is not translated, or not with these arguments")),
        }
    }

    fn pin_fields(&mut self, value: Expression) -> Step<Expression> {
        match value.term {
            Term::Tuple(fields) => {
                Ok(Expression::tuple(fields.into_iter().map(|it| self.pin(it)).collect::<Step<_>>()?))
            }
            _ => self.pin(value),
        }
    }

    fn pinned(&mut self, values: &[Value<'a>]) -> Step<Vec<Value<'a>>> {
        values.iter().map(|value| self.pin_value(value.clone())).collect()
    }

    fn integers(&mut self, values: &[Value<'a>]) -> Step<Vec<Expression>> {
        values.iter().map(|value| self.integer(value.clone())).collect()
    }

    fn pinned_integers(&mut self, values: &[Value<'a>]) -> Step<Vec<Expression>> {
        self.integers(values)?.into_iter().map(|integer| self.pin(integer)).collect()
    }

    /// The functions that give something lazy.
    fn lazy_builtin(&mut self, name: &'a str, values: &[Value<'a>]) -> Step<Option<Value<'a>>> {
        let [zero, one] = [0, 1].map(Expression::integer);
        Ok(Some(match (name, values) {
            ("range", [_] | [_, _] | [_, _, _]) => {
                let mut bounds = self.pinned_integers(values)?;
                if let [_] = values {
                    bounds.insert(0, zero.clone());
                }
                let step = bounds.get(2).cloned().unwrap_or(one);
                self.fail_if(step.clone().compare(Comparison::Equal, zero), "the step of a range is 0")?;
                Value::Range(Box::new([bounds[0].clone(), bounds[1].clone(), step]))
            }
            ("count", [] | [_] | [_, _]) => {
                let given = self.pinned_integers(values)?;
                Stream::Count(given.first().cloned().unwrap_or(zero), given.get(1).cloned().unwrap_or(one)).into()
            }
            ("enumerate", [items, start @ ..]) => {
                let numbers = self.builtin("count", Arguments::of(start.to_vec()))?;
                Stream::Zip(vec![numbers, self.pin_value(items.clone())?]).into()
            }
            ("zip", _) => Stream::Zip(self.pinned(values)?).into(),
            ("chain", _) | ("iter", [_]) => Stream::Chain(self.pinned(values)?).into(),
            ("map", [function, pools @ ..]) if pools.len() > 1 => {
                let rows = Stream::Zip(self.pinned(pools)?).into();
                self.builtin("starmap", Arguments::of([function.clone(), rows]))?
            }
            ("reversed", [Value::Range(range)]) => {
                let [start, stop, step] = (**range).clone();
                let last = match step.constant() {
                    Some(step @ (1 | -1)) => stop.plus(-step),
                    _ => {
                        let count = self.range_length((**range).clone())?;
                        start.clone().binary(Binary::Add, count.plus(-1).binary(Binary::Multiply, step.clone()))
                    }
                };
                let before = match step.constant() {
                    Some(step @ (1 | -1)) => start.plus(-step),
                    _ => start.binary(Binary::Subtract, step.clone()),
                };
                let bounds = [last, before, step.unary(Unary::Negate, Type::Int)].map(Value::Data);
                Stream::Chain(vec![self.builtin("range", Arguments::of(bounds))?]).into()
            }
            _ => return Ok(None),
        }))
    }

    fn make_product(&mut self, mut arguments: Arguments<'a>) -> Step<Value<'a>> {
        let repeat = arguments.take("repeat").map_or(Ok(Expression::integer(1)), |repeat| self.integer(repeat))?;
        if let (Some(pools), Some(times @ 0..=6)) = (arguments.simple(), repeat.constant())
            && pools.len() * times as usize <= WIDEST
        {
            let mut pool = |pool: Value<'a>| match pool {
                Value::Range(_) | Value::Data(Expression { ty: Type::Text, .. }) => self.pin_value(pool),
                _ => self.collect_as(pool, Kind::Frozen).and_then(|items| self.pin(items)).map(Value::Data),
            };
            let pools = pools.into_iter().map(&mut pool).collect::<Step<Vec<_>>>()?;
            return Ok(Stream::Product((0..times).flat_map(|_| pools.clone()).collect()).into());
        }
        for argument in &mut arguments.positional {
            if let Argument::One(pool) = argument {
                *pool = self.collect_as(pool.clone(), Kind::Frozen)?.into();
            }
        }
        let pools = self.pack(arguments.positional)?;
        self.builtin("_product", Arguments::of([pools.into(), repeat.into()]))
    }

    fn simple_builtin(&mut self, name: &'a str, values: &[Value<'a>]) -> Step<Option<Value<'a>>> {
        if let Some(value) = self.arithmetic(name, values)? {
            return Ok(Some(value.into()));
        }
        let nothing = || Value::Data(Expression::tuple(Vec::new()));
        let items = values.first().cloned().unwrap_or_else(nothing);
        Ok(Some(Value::Data(match (name, values) {
            ("len", [Value::Range(range)]) => self.range_length((**range).clone())?,
            ("len", [Value::Stream(stream)]) if let Stream::View(dictionary, _) = &**stream => {
                dictionary.clone().length()
            }
            ("len", [Value::Split(parts)]) => self.pack(parts.clone())?.length(),
            ("len", [_]) => match self.container(items)? {
                items if items.ty.item().is_some() || matches!(items.ty, Type::Tuple(_)) => items.length(),
                other => return self.refuse(format!("{} has no length", other.ty)),
            },
            ("bool", [] | [_]) => self.truth_of(items)?,
            ("tuple", [] | [_]) => self.collect_as(items, Kind::Frozen)?,
            ("list" | "deque", [] | [_]) => self.collect(items)?,
            ("set", [] | [_]) => self.collect_set(items, Kind::Mutable)?,
            ("frozenset", [] | [_]) => self.collect_set(items, Kind::Frozen)?,
            ("sorted", [_]) => {
                self.any_order = true;
                let mut list = self.collect(items)?;
                self.require_order(&list.ty)?;
                if list.place().is_none() {
                    list = self.hold("ordered", self.key_here(("ordered", &list.ty)), list)?;
                }
                self.emit(Action::Change(list.clone(), Change::Sort));
                if let Term::Variable(variable) = list.term {
                    self.draft.notes[variable].is_fresh = true;
                }
                list
            }
            ("dict", []) => Expression::empty(Type::dictionary(Missing::Fails, Type::Unknown)),
            ("dict", [Value::Data(table @ Expression { ty: Type::Dict(..), .. })]) => {
                let entries = Stream::View(self.pin(table.clone())?, View::Items);
                self.collect_dictionary(entries.into())?
            }
            ("dict", [_]) => self.collect_dictionary(items)?,
            ("Counter", []) => Expression::empty(Type::dictionary(Missing::Zero, Type::Int)),
            ("defaultdict", [factory]) => self.default_dictionary(factory.clone())?,
            ("_emptied", [Value::Data(like)]) => Expression::empty(like.ty.clone()),

            ("_is_known", [Value::Data(test)]) => Expression::truth(test.constant() == Some(1)),
            ("_is_frozen", [Value::Data(data)]) => Expression::truth(!data.ty.holds_mutable()),
            ("_is_dictionary", [value]) => {
                Expression::truth(value.as_data().is_some_and(|it| matches!(it.ty, Type::Dict(..))))
            }
            ("_present", [Value::Data(data)]) => self.unwrap(data.clone(), false)?,
            ("_as_iterator", [_]) => self.collect_as(items, Kind::Iterator)?,
            ("int", [Value::Data(letter)]) if letter.ty == Type::Char => {
                self.use_library("_digit", vec![letter.clone()])?
            }
            ("str", []) => Expression::text(""),
            ("str", [_]) => self.data(items).and_then(|value| self.text_of(value, false))?,
            ("repr", [_]) => self.data(items).and_then(|value| self.text_of(value, true))?,
            ("format", [value, Value::Data(layout)]) if let Some(layout) = layout.letters() => {
                self.data(value.clone()).and_then(|value| self.formatted(value, &layout))?
            }
            ("flush", []) => Expression::none(),
            ("exit" | "quit", [] | [_]) if self.draft.key == key("main") => {
                return self.leave(Action::Return(Expression::none()));
            }
            ("write", [_]) => {
                let end = vec![("end", Expression::text("").into())];
                self.print(Arguments { keywords: end, ..Arguments::of([items]) }).map(|()| Expression::none())?
            }
            ("chr", [_]) => self.integer(items)?.convert(Type::Char),
            ("ord", [Value::Data(letter)]) if letter.ty == Type::Char => letter.clone().convert(Type::Int),
            ("type", [Value::Data(data)]) => {
                for class in ["bool", "int", "str", "tuple", "list", "set", "frozenset", "dict"] {
                    if (class != "bool" || data.ty == Type::Bool)
                        && self.has_class(data.clone(), class)?.constant() == Some(1)
                    {
                        return Ok(Some(Value::Library(class)));
                    }
                }
                return self.refuse("this type is not known until it runs: write `isinstance`");
            }
            ("gain", [_] | [_, _]) | ("again", [_]) => self.decorate(name, values)?,
            _ => return self.lazy_builtin(name, values),
        })))
    }

    fn arithmetic(&mut self, name: &'a str, values: &[Value<'a>]) -> Step<Option<Expression>> {
        let is_number = |value: &Value<'a>| value.as_data().is_some_and(|data| data.ty.is_number());
        let unary = match name {
            "abs" => Some((Unary::Abs, Type::Int)),
            "neg" => Some((Unary::Negate, Type::Int)),
            "isqrt" => Some((Unary::SquareRoot, Type::Int)),
            "factorial" => Some((Unary::Factorial, Type::Int)),
            "is_prime" => Some((Unary::IsPrime, Type::Bool)),
            "divisors" => Some((Unary::Divisors, Type::list(Type::Int))),
            "factors" => Some((Unary::Factors, Type::list(Type::Int))),
            _ => None,
        };
        let fold = match (name, values.len()) {
            ("min", 2..) => Some(Binary::Min),
            ("max", 2..) => Some(Binary::Max),
            ("gcd", 2..) => Some(Binary::Gcd),
            ("lcm", 2..) => Some(Binary::Lcm),
            ("comb", 2) => Some(Binary::Choose),
            _ => None,
        };
        let operator = match name {
            "add" => Some(Operator::Add),
            "sub" => Some(Operator::Sub),
            "mul" => Some(Operator::Mult),
            "floordiv" => Some(Operator::FloorDiv),
            "mod" => Some(Operator::Mod),
            "lshift" => Some(Operator::LShift),
            "rshift" => Some(Operator::RShift),
            "pow" => Some(Operator::Pow),
            "and_" => Some(Operator::BitAnd),
            "or_" => Some(Operator::BitOr),
            "xor" => Some(Operator::BitXor),
            _ => None,
        };
        let may_be_tuples = matches!(name, "min" | "max")
            && values.iter().all(|value| value.as_data().is_some_and(|data| data.ty == Type::Nested));
        let are_truths = values.iter().all(|value| value.as_data().is_some_and(|data| data.ty == Type::Bool));
        Ok(Some(match (name, values) {
            (_, [value]) if let Some((unary, ty)) = unary => self.integer(value.clone())?.unary(unary, ty),
            ("min" | "max", [Value::Data(left), Value::Data(right)]) if are_truths => {
                if name == "min" {
                    left.clone().and(right.clone())
                } else {
                    left.clone().or(right.clone())
                }
            }
            _ if let Some(fold) = fold.filter(|_| values.iter().all(is_number) && !may_be_tuples) => {
                self.integers(values)?.into_iter().reduce(|all, next| all.binary(fold, next)).ok_or(Dead)?
            }
            (_, [left, right]) if let Some(operator) = operator => {
                self.operate(operator, left.clone(), right.clone())?
            }
            ("gcd" | "lcm", [] | [_]) => {
                let number = self.integers(values)?.pop().unwrap_or(Expression::integer((name == "lcm").into()));
                number.unary(Unary::Abs, Type::Int)
            }
            ("float", [Value::Data(text)]) => match text.letters().map(|text| text.to_lowercase()).as_deref() {
                Some("inf" | "+inf" | "infinity") => Expression::integer(INFINITY),
                Some("-inf" | "-infinity") => Expression::integer(-INFINITY),
                _ => return Ok(None),
            },
            ("int", []) => Expression::integer(0),
            ("int" | "round", [Value::Data(truth)]) if are_truths => {
                truth.clone().choice(Expression::integer(1), Expression::integer(0))
            }
            ("int" | "round", [number]) if is_number(number) => self.integer(number.clone())?,
            _ => return Ok(None),
        }))
    }

    fn default_dictionary(&mut self, factory: Value<'a>) -> Step<Expression> {
        let (block, default) =
            self.capture(|this| this.call(factory, Arguments::default()).and_then(|it| this.data(it)));
        let number = match default.as_ref().filter(|_| block.is_empty()).map(|default| &default.term) {
            Some(Term::Integer(number))
                if default.as_ref().is_some_and(|it| matches!(it.ty, Type::Int | Type::Bool)) =>
            {
                *number
            }
            Some(Term::Build(pieces)) if pieces.is_empty() => 0,
            Some(Term::Text(text)) if text.is_empty() => 0,
            _ => return self.refuse("the default of this dictionary is neither a number nor an empty container"),
        };
        Ok(Expression::empty(Type::dictionary(Missing::Stores(number), default.ok_or(Dead)?.ty)))
    }
}
