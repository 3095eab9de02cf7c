//! States, moves, and the function that yields them.

use ruff_python_ast::Expr;

use super::translator::*;
use super::value::{Argument, Arguments, Closure, Key, Value, address, key};
use crate::rules::typed::form::*;
use crate::rules::typed::syntax::parameter_names;
use crate::rules::typed::types::{Kind, Type};

pub(super) fn field_key(place: usize) -> Key {
    key(("field", place))
}

/// The type of the plain positions that are yielded, or with `in_split` of the parts of a `split`.
fn yielded_key(in_split: bool) -> Key {
    key(("yielded", in_split))
}

fn made(points: Option<Expression>, again: bool, target: Target) -> Expression {
    Term::Move(Box::new(Move { points, again, target })).of(Type::Move)
}

impl<'a> Translator<'a> {
    pub(super) fn moves_function(&mut self) -> Step<Closure<'a>> {
        match self.read_module(FILE, "moves")? {
            Value::Function(closure) => Ok(closure),
            _ => self.refuse("`moves` is not a function of the file"),
        }
    }

    /// The names of the fields of a state, and whether the last is starred.
    pub(super) fn field_names(&mut self) -> Step<(Vec<&'a str>, bool)> {
        let parameters = self.moves_function()?.parameters;
        let mut names: Vec<&str> = parameter_names(parameters).into_iter().map(|name| name.as_str()).collect();
        names.truncate(names.len() - parameters.map_or(0, |parameters| parameters.kwonlyargs.len()));
        Ok((names, parameters.is_some_and(|parameters| parameters.vararg.is_some())))
    }

    /// The state whose `moves` takes these arguments.
    pub(super) fn state(&mut self, positional: Vec<Argument<'a>>) -> Step<Expression> {
        let (moves, (names, is_starred)) = (self.moves_function()?, self.field_names()?);
        let named = || moves.parameters.iter().flat_map(|it| it.posonlyargs.iter().chain(&it.args));
        let given = positional.iter().take_while(|argument| matches!(argument, Argument::One(_))).count();
        let is_whole = named().skip(given).all(|parameter| parameter.default.is_none());
        self.pass.written_fields.push(if is_whole {
            Some(names.len())
        } else {
            (given == positional.len()).then_some(given)
        });
        let values = self.match_positional(moves, &mut Arguments { positional, keywords: Vec::new() }, true)?;
        let mut fields = Vec::new();
        for (place, value) in values.into_iter().enumerate() {
            let mut value = self.data(value)?;
            if value.ty.any(&|inner| matches!(inner, Type::Dict(..) | Type::Outcome | Type::Move | Type::State)) {
                return self.refuse(format!("{} cannot be part of a position", value.ty));
            }
            if is_starred && place + 1 == names.len() {
                value = self.uniform(value)?;
            }
            let ty = self.grow(field_key(place), &value.ty.frozen())?;
            fields.push(self.coerce(value, &ty)?);
        }
        Ok(Term::State(fields).of(Type::State))
    }

    /// Passes `then` the arguments that a position holds: the items of a tuple or a list, or else the value itself.
    pub(super) fn with_arguments(
        &mut self,
        position: Value<'a>,
        then: &dyn Fn(&mut Self, Vec<Argument<'a>>) -> Step<Expression>,
    ) -> Step<Expression> {
        let position = self.data(position)?;
        let position = if position.ty == Type::Move { self.position_of(position)? } else { position };
        let is_items = match &position.ty {
            Type::Tuple(_) | Type::Sequence(..) => true,
            Type::Optional(inner) if matches!(**inner, Type::Tuple(_) | Type::Sequence(..)) => true,
            Type::Nested => {
                let position = self.at_hand(position)?;
                return self.choose(position.clone().unary(Unary::IsTuple, Type::Bool), &mut |this, is_tuple| {
                    let arguments = if is_tuple {
                        this.spread(position.clone().into())?
                    } else {
                        vec![Argument::One(position.clone().into())]
                    };
                    then(this, arguments)
                });
            }
            _ => false,
        };
        let arguments = if is_items { self.spread(position.into())? } else { vec![Argument::One(position.into())] };
        then(self, arguments)
    }

    /// The parts of a `split`, each made a state by `state_of`.
    pub(super) fn parts(
        &mut self,
        parts: Vec<Argument<'a>>,
        state_of: &dyn Fn(&mut Self, Value<'a>) -> Step<Expression>,
    ) -> Step<Parts> {
        let mut flat = Vec::new();
        let mut pending: Vec<_> = parts.into_iter().rev().collect();
        while let Some(part) = pending.pop() {
            match part {
                Argument::One(Value::Split(inner)) => pending.extend(inner.into_iter().rev()),
                other => flat.push(other),
            }
        }
        if let Some(parts) = (Arguments { positional: flat.clone(), keywords: Vec::new() }).simple() {
            let mut states = Vec::new();
            for part in parts {
                let next = self.after(states.iter_mut().collect(), |this| state_of(this, part))?;
                states.push(next);
            }
            if states.iter().all(|state| matches!(state.term, Term::State(_))) {
                return Ok(Parts::Listed(states));
            }
            return Ok(Parts::Spread(
                Term::Build(states.into_iter().map(Piece::Item).collect()).of(Type::row(Type::State)),
            ));
        }
        let states = self.temporary("parts", Expression::empty(Type::row(Type::State)));
        let add: Sink<'_, 'a> = &mut |this, part| {
            let state = state_of(this, part)?;
            this.emit(Action::Change(states.clone(), Change::Push(state)));
            Ok(())
        };
        for part in flat {
            match part {
                Argument::One(part) => add(self, part)?,
                Argument::Spread(parts) => self.iterate(parts.into(), add)?,
            }
        }
        Ok(Parts::Spread(states))
    }

    fn yielded_state(&mut self, position: Value<'a>, in_split: bool) -> Step<Expression> {
        let position = self.data(position)?;
        if position.ty == Type::Move {
            return self.refuse("a part of this `split` may itself be a `split`");
        }
        let known = self.fact(yielded_key(in_split));
        self.grow(
            yielded_key(in_split),
            if known.join(&position.ty).and_then(|it| it.bounded()).is_some() { &position.ty } else { &Type::Move },
        )?;
        self.with_arguments(position.into(), &Self::state)
    }

    pub(super) fn make_move(&mut self, value: Value<'a>) -> Step<Expression> {
        let target = match value {
            Value::Split(parts) => {
                self.pass.features.splits = true;
                Target::Parts(self.parts(parts, &|this, part| this.yielded_state(part, true))?)
            }
            Value::Data(data) if data.ty == Type::Move => return Ok(data),
            Value::Data(Expression { ty: Type::Optional(ref inner), .. })
                if matches!(**inner, Type::Move | Type::Outcome) =>
            {
                let (ty, data) = ((**inner).clone(), self.data(value)?);
                return self.make_move(data.convert(ty).into());
            }
            Value::Data(outcome) if outcome.ty == Type::Outcome => {
                self.pass.features.endings = true;
                Target::Ending(outcome)
            }
            position => return self.yielded_state(position, false).map(single),
        };
        Ok(made(None, false, target))
    }

    /// `gain` or `again`.
    pub(super) fn decorate(&mut self, name: &str, values: &[Value<'a>]) -> Step<Expression> {
        let (mut points, then) = match name {
            "gain" => (Some(self.integer(values[0].clone())?), values.get(1)),
            _ => (None, values.first()),
        };
        self.pass.features.gains |= points.is_some();
        self.pass.features.again |= points.is_none();
        let mut inner = match then {
            Some(then) => self.after(points.iter_mut().collect(), |this| this.make_move(then.clone()))?,
            None => made(None, false, Target::Stop),
        };
        fn add(inner: &mut Expression, points: &Option<Expression>) -> bool {
            match &mut inner.term {
                Term::Choice(_, then, otherwise) => add(then, points) && add(otherwise, points),
                Term::Move(own) if own.points.is_none() => {
                    (own.points, own.again) = (points.clone(), own.again || points.is_none());
                    true
                }
                _ => false,
            }
        }
        if add(&mut inner, &points) { Ok(inner) } else { self.refuse(format!("write the move out within `{name}`")) }
    }

    fn yield_move(&mut self, item: Value<'a>) -> Step {
        fn split_choices(this: &mut Translator<'_>, made: &Expression) -> Step {
            let Term::Choice(test, then, otherwise) = &made.term else {
                this.emit(Action::Yield(made.clone()));
                return Ok(());
            };
            this.branch((**test).clone(), &mut |this, side| split_choices(this, if side { then } else { otherwise }))
        }
        let made = self.make_move(item)?;
        split_choices(self, &made)
    }

    /// Yields what `moves` returns, with no list in between where that can make no difference.
    pub(super) fn return_moves(&mut self, node: &'a Expr) -> Step {
        let is_listed = key(("listed", address(node)));
        match node {
            Expr::If(choice) => {
                let test = self.condition(&choice.test)?;
                self.branch(test, &mut |this, side| this.return_moves(if side { &choice.body } else { &choice.orelse }))
            }
            Expr::ListComp(_) if !self.facts.marks.contains(&is_listed) => {
                let (first, items) = (self.draft.variables.len(), self.stream(node)?);
                let (mut block, ended) = self.capture(|this| this.iterate(items, &mut Self::yield_move));
                if self.surroundings().writes(&block).reaches_before(first) {
                    return self.mark(is_listed);
                }
                self.draft.block.append(&mut block);
                ended.ok_or(Dead)
            }
            _ => match self.value(node)? {
                Value::Data(Expression { ty: Type::None, .. }) => Ok(()),
                Value::Data(moves @ Expression { ty: Type::Optional(_), .. }) => {
                    let moves = self.at_hand(moves)?;
                    self.when(moves.is_none().negated(), &mut |this| {
                        this.iterate(moves.clone().into(), &mut Self::yield_move)
                    })
                }
                moves => self.iterate(moves, &mut Self::yield_move),
            },
        }
    }

    pub(super) fn write_game(&mut self) -> Step<Game> {
        let (closure, (names, is_starred)) = (self.moves_function()?, self.field_names()?);
        let types: Vec<Type> = (0..names.len()).map(|place| self.fact(field_key(place))).collect();
        if types.contains(&Type::Unknown) {
            return self.refuse("no position reaches `moves`");
        }
        let keywords = closure.parameters.map_or(&[][..], |parameters| &parameters.kwonlyargs);
        let is_player =
            |it: &ruff_python_ast::ParameterWithDefault| it.name().as_str() == "player" && it.default.is_none();
        self.pass.written_fields.clear();
        self.pass.features.partizan = keywords.iter().any(is_player);
        let own = key("moves");
        self.grow(own, &Type::None)?;
        let moves = self.write_function("moves", closure.span, own, &mut |this| {
            let mut bound: Vec<_> = parameter_names(closure.parameters).into_iter().zip(types.clone()).collect();
            bound.extend(keywords.iter().filter(|it| is_player(it)).map(|player| (player.name(), Type::Int)));
            for (name, ty) in &bound {
                this.declare(name, ty.clone(), Note::default());
            }
            this.draft.parameters = bound.len();
            let frame = this.open_call(closure, key((own, &types)));
            let yields = this.webs_of(closure).yields;
            this.pass.frames[frame].exit =
                if yields { Exit::Generator(Action::Return(Expression::none())) } else { Exit::Moves };
            this.within(frame, closure.span, |this| {
                for (variable, (name, _)) in bound.iter().enumerate() {
                    this.bind_parameter(name, name.range.start(), variable)?;
                }
                for keyword in keywords.iter().filter(|it| !is_player(it)) {
                    let value = this.keyword_or_default(closure, keyword, &mut Arguments::default(), false)?;
                    this.bind(keyword.name(), keyword.name().range.start(), value)?;
                }
                this.run(closure.body, &mut Self::yield_move)
            })
        });
        let Features { gains, again, endings, .. } = self.pass.features;
        self.facts.have_grown |= (gains || again || endings) && self.facts.marks.insert(key("decorated"));
        let field_count = names.len();
        let state = names.into_iter().map(str::to_owned).zip(types).collect();
        let first = self.pass.written_fields.first().copied().unwrap_or(Some(field_count));
        let written_fields = first.filter(|_| self.pass.written_fields.iter().all(|&other| other == first));
        Ok(Game { moves, state, is_starred, written_fields, features: self.pass.features })
    }

    /// A move as the position that was yielded for it, or as the sequence of the parts of a `split`.
    pub(super) fn position_of(&mut self, made: Expression) -> Step<Expression> {
        let [plain, in_split] = [false, true].map(|in_split| self.fact(yielded_key(in_split)));
        let parts = made.unary(Unary::Parts, Type::row(Type::State));
        match (plain, in_split) {
            (Type::Unknown, Type::Unknown) => self.fail("a move has no position"),
            (plain, Type::Unknown) => self.as_yielded(parts.index(Expression::integer(0), Type::State), &plain),
            (Type::Unknown, part) => self.gather(parts.into(), Type::row(Type::Unknown), &|this, all, state| {
                let state = this.data(state)?;
                let position = this.as_yielded(state, &part)?;
                this.push(all, position.into())
            }),
            _ => self.refuse("this move is sometimes a position and sometimes a `split`"),
        }
    }

    fn as_yielded(&mut self, state: Expression, yielded: &Type) -> Step<Expression> {
        let (names, is_starred) = self.field_names()?;
        let state = self.at_hand(state)?;
        let mut fields: Vec<_> =
            (0..names.len()).map(|place| state.clone().field(place, self.fact(field_key(place)))).collect();
        let rest = if is_starred { fields.pop() } else { None };
        let (count, kind) = match yielded {
            Type::Tuple(given) => (Some(given.len()), Kind::Frozen),
            Type::Sequence(kind, _) => (None, *kind),
            Type::Nested | Type::Move => return self.refuse("the moves of this rule have no one shape"),
            _ => {
                return fields
                    .into_iter()
                    .next()
                    .map_or_else(|| self.index(rest.ok_or(Dead)?, Expression::integer(0)), Ok);
            }
        };
        fields.truncate(count.unwrap_or(usize::MAX));
        let all = fields.into_iter().map(|field| Argument::One(field.into())).chain(rest.map(Argument::Spread));
        let tuple = self.pack(all.collect())?;
        self.collect_as(tuple.into(), kind)
    }

    /// Whether each move that is yielded is of one shape, which `position_of` gives back.
    pub(super) fn has_plain_moves(&self) -> bool {
        let [plain, in_split] = [false, true].map(|in_split| self.fact(yielded_key(in_split)));
        let is_plain = |ty: &Type| !matches!(ty, Type::Nested | Type::Move);
        !self.facts.marks.contains(&key("decorated"))
            && (plain == Type::Unknown || in_split == Type::Unknown)
            && is_plain(&plain)
            && is_plain(&in_split)
    }
}

/// The move to one state, which may be a choice of states.
fn single(state: Expression) -> Expression {
    match state.term {
        Term::Choice(test, then, otherwise) => test.choice(single(*then), single(*otherwise)),
        _ => made(None, false, Target::Parts(Parts::One(state))),
    }
}
