//! Loops. Whatever produces the items is written around the body, so that a generator costs nothing.

use ruff_python_ast::{Comprehension, Expr};
use ruff_text_size::Ranged;

use super::translator::*;
use super::value::{Stream, Value, View, address, key};
use crate::rules::typed::form::*;
use crate::rules::typed::order::Order;
use crate::rules::typed::syntax::{comprehension, comprehension_names};
use crate::rules::typed::types::{Kind, Type, WIDEST};

impl<'a> Translator<'a> {
    pub(super) fn iterate(&mut self, source: Value<'a>, body: Sink<'_, 'a>) -> Step {
        let (frame, span, site) = (self.frame, self.span, self.site);
        let body: Sink<'_, 'a> = &mut |this, item| {
            this.within(frame, span, |this| {
                (this.site, this.any_order) = (site, false);
                body(this, item)
            })
        };
        let stream = match source {
            Value::Range(range) => return self.count(*range, &mut |this, number| body(this, number.into())),
            Value::Split(parts) => {
                let parts = self.pack(parts)?;
                return self.loop_over(parts, body);
            }
            Value::Stream(stream) => stream,
            _ => {
                let items = self.container(source)?;
                return self.loop_over(items, body);
            }
        };
        match &*stream {
            Stream::Generator(closure, arguments, key, caller) => self.expand(*closure, arguments, *key, *caller, body),
            Stream::Comprehension(node, first, creator) => {
                let (clauses, elements) = comprehension(node).ok_or(Dead)?;
                let names = comprehension_names(clauses, &elements);
                let own = key((self.pass.frames[*creator].key, address(*node), first.key()));
                let frame = self.open_frame(own, *creator, 0, Names::Comprehension(names));
                self.pass.frames[frame].caller = *creator;
                self.within(frame, node.range(), |this| this.clauses(clauses, first.clone(), &elements, body))
            }
            Stream::Count(..) => self.zip(&[Value::Stream(stream.clone())], &mut |this, row| {
                let row = this.data(row)?;
                let number = this.fields(row)?.remove(0);
                body(this, number.into())
            }),
            Stream::Zip(members) => self.zip(members, body),
            Stream::Product(pools) => self.product(pools, &[], body),
            Stream::Chain(members) => members.iter().try_for_each(|member| self.iterate(member.clone(), body)),
            Stream::View(dictionary, view) => self.loop_over(dictionary.clone(), &mut |this, key| {
                let (key, Type::Dict(_, _, item)) = (this.data(key)?, &dictionary.ty) else { return Err(Dead) };
                let item = dictionary.clone().index(key.clone(), (**item).clone());
                body(
                    this,
                    Value::Data(match view {
                        View::Keys => key,
                        View::Values => item,
                        View::Items => Expression::tuple(vec![key, item]),
                    }),
                )
            }),
        }
    }

    fn clauses(
        &mut self,
        clauses: &'a [Comprehension],
        source: Value<'a>,
        elements: &[&'a Expr],
        body: Sink<'_, 'a>,
    ) -> Step {
        let any_order = self.any_order;
        self.iterate(source, &mut |this, item| {
            this.assign(&clauses[0].target, item)?;
            this.filtered(&clauses[0].ifs, &mut |this| {
                if let Some(next) = clauses.get(1) {
                    let source = this.value(&next.iter)?;
                    this.any_order = any_order;
                    return this.clauses(&clauses[1..], source, elements, body);
                }
                let item = match elements {
                    [one] => this.value(one)?,
                    _ => Expression::tuple(this.expressions(elements)?).into(),
                };
                body(this, item)
            })
        })
    }

    fn filtered(&mut self, conditions: &'a [Expr], work: &mut dyn FnMut(&mut Self) -> Step) -> Step {
        let Some((first, rest)) = conditions.split_first() else { return work(self) };
        let condition = self.condition(first)?;
        self.when(condition, &mut |this| this.filtered(rest, work))
    }

    fn loop_variable(&mut self, name: &str, ty: Type) -> VariableId {
        self.declare(name, ty, Note { is_stable: true, ..Note::default() })
    }

    fn count(
        &mut self,
        [start, stop, step]: [Expression; 3],
        body: &mut dyn FnMut(&mut Self, Expression) -> Step,
    ) -> Step {
        let (label, variable) = (self.label(), self.loop_variable("i", Type::Int));
        let (block, _) = self.capture(|this| body(this, this.variable(variable)));
        self.emit(Action::For(label, variable, Source::Range(start, stop, step), block));
        Ok(())
    }

    fn loop_over(&mut self, mut items: Expression, body: Sink<'_, 'a>) -> Step {
        if let (Type::Sequence(..), Term::Build(pieces)) = (&items.ty, &items.term)
            && pieces.len() <= WIDEST
            && pieces.iter().all(|piece| matches!(piece, Piece::Item(_)))
        {
            items = Expression::tuple(pieces.iter().map(|piece| piece.expression().clone()).collect());
        }
        let item = items.ty.item();
        if let Type::Tuple(fields) = &items.ty {
            let is_awkward = |ty: &Type| {
                let is_made_up = !fields.contains(ty) && ty.any(&|inner| matches!(inner, Type::Nested | Type::Move));
                is_made_up || *ty == Type::Move || ty.holds_mutable() && matches!(items.term, Term::Tuple(_))
            };
            let Some(item) = item.as_ref().filter(|item| fields.len() > 1 && !is_awkward(item)) else {
                let fields = self.fields(items)?.into_iter().map(|field| self.pin(field)).collect::<Step<Vec<_>>>()?;
                return fields.into_iter().try_for_each(|field| body(self, field.into()));
            };
            let ty = items.ty.map(|_| item.clone());
            items = self.coerce(items, &ty)?;
        } else {
            items = self.uniform(items)?;
        }
        let Some(item) = item.filter(|item| *item != Type::Unknown) else {
            self.discard(&items.into());
            return Ok(());
        };
        if item.holds_mutable() && items.place().is_none() {
            items = self.pin(items)?;
        }
        let (first_frame, label, variable) =
            (self.pass.frames.len(), self.label(), self.loop_variable("item", item.clone()));
        if item.holds_mutable() {
            self.draft.origins[variable] = Some(items.clone().index(Expression::integer(0), item.clone()));
        }
        let (mut block, _) = self.capture(|this| body(this, this.variable(variable).into()));
        let writes = self.surroundings().writes(&block);
        let is_reshaped = self.surroundings().reshapes(&writes, &items);
        if is_reshaped || items.place().is_some_and(|(root, _)| writes.assigned.contains(&root)) {
            items = self.pin(items)?;
        }
        if let Type::Set(..) = items.ty {
            if is_reshaped {
                return self.refuse("this loop changes the set that it goes through");
            }
            self.judge_order(&block, variable, first_frame);
        }
        if !is_reshaped || !matches!(items.ty, Type::Sequence(..)) {
            self.emit(Action::For(label, variable, Source::Items(items), block));
            return Ok(());
        }
        // As in Python, the loop sees the items that its body adds.
        let next = self.temporary("next", Expression::integer(0));
        let fetch = Action::Assign(self.variable(variable), items.clone().index(next.clone(), item));
        let steps = [fetch, Action::Assign(next.clone(), next.clone().plus(1))];
        block.splice(..0, steps.map(|action| Statement { span: self.span, action }));
        self.emit(Action::While(label, next.compare(Comparison::Less, items.length()), block));
        Ok(())
    }

    fn judge_order(&mut self, body: &[Statement], first: VariableId, first_frame: usize) {
        let is_local = |variable: VariableId| {
            // A reader that does not care about the order may keep what it likes.
            self.any_order && self.draft.variables[variable].is_temporary
                || variable >= first
                    && self.draft.notes[variable].home.is_none_or(|(frame, extent)| {
                        frame >= first_frame
                            || frame == self.frame && extent.is_some_and(|it| self.span.contains_range(it))
                    })
        };
        match Order::of(first, body, self.surroundings(), &is_local) {
            Order::Hidden => {}
            Order::OfMoves => drop(self.pass.move_order.get_or_insert(self.span)),

            Order::OfKeys => drop(self.pass.key_order.get_or_insert(self.span)),
            Order::Matters => self.note_set_order(false),
        }
    }

    pub(super) fn note_set_order(&mut self, is_hidden: bool) {
        if !is_hidden {
            self.pass.set_order.get_or_insert(self.span);
        }
    }

    pub(super) fn range_length(&mut self, [start, stop, step]: [Expression; 3]) -> Step<Expression> {
        match step.constant() {
            Some(1) => Ok(stop.binary(Binary::Subtract, start).binary(Binary::Max, Expression::integer(0))),
            _ => self.use_library("_range_length", vec![start, stop, step]),
        }
    }

    /// Goes through the members that have indices by one index. The first that has none drives the loop.
    fn zip(&mut self, members: &[Value<'a>], body: Sink<'_, 'a>) -> Step {
        let (mut driver, mut columns, mut length) = (None, Vec::new(), None::<Expression>);
        self.any_order = false;
        for member in members {
            let column = match member {
                Value::Range(range) => {
                    let own = self.range_length((**range).clone())?;
                    Column::Numbers(range[0].clone(), range[2].clone(), Some(own))
                }
                Value::Stream(stream) if let Stream::Count(start, step) = &**stream => {
                    Column::Numbers(start.clone(), step.clone(), None)
                }
                Value::Data(data) if !matches!(data.ty, Type::Set(..) | Type::Dict(..)) => {
                    let items = self.container(member.clone())?;
                    let is_uniform =
                        matches!(&items.ty, Type::Tuple(fields) if fields.iter().all(|it| *it == fields[0]));
                    let items = if is_uniform { items } else { self.uniform(items)? };
                    Column::Items(self.pin(items)?)
                }
                _ if driver.is_none() => {
                    driver = Some(member.clone());
                    Column::Driver
                }
                _ => {
                    let first = self.draft.variables.len();
                    let (mut block, items) = self.capture(|this| this.collect(member.clone()));
                    if !self.is_harmless(&block, first) {
                        return self.refuse("this `zip` reads several generators in turn: make them lists");
                    }
                    self.draft.block.append(&mut block);
                    Column::Items(self.pin(items.ok_or(Dead)?)?)
                }
            };
            let own = match &column {
                Column::Items(items) if items.ty.item() == Some(Type::Unknown) => return Ok(()),
                Column::Items(items) => Some(items.clone().length()),
                Column::Numbers(_, _, own) => own.clone(),
                Column::Driver => None,
            };
            length = length.into_iter().chain(own).reduce(|one, other| one.binary(Binary::Min, other));
            columns.push(column);
        }
        let mut row = |this: &mut Self, index: Expression, driven: Option<Expression>| {
            let field = |column: &Column| match column {
                Column::Numbers(start, step, _) => {
                    Some(start.clone().binary(Binary::Add, index.clone().binary(Binary::Multiply, step.clone())))
                }
                Column::Items(items) => Some(items.clone().index(index.clone(), items.ty.item()?)),
                Column::Driver => driven.clone(),
            };
            body(this, Expression::tuple(columns.iter().filter_map(field).collect()).into())
        };
        let (mut block, ended) = self.capture(|this| match (driver, length) {
            _ if members.is_empty() => Ok(()),
            (None, Some(length)) => {
                this.count([Expression::integer(0), length, Expression::integer(1)], &mut |this, i| row(this, i, None))
            }
            (driver, length) => this.labelled(&mut |this, end| {
                let index = this.temporary("i", Expression::integer(-1));
                let mut turn = |this: &mut Self, driven: Option<Expression>| {
                    this.emit(Action::Assign(index.clone(), index.clone().plus(1)));
                    if let Some(length) = length.clone() {
                        let is_over = index.clone().compare(Comparison::GreaterOrEqual, length);
                        this.when(is_over, &mut |this| this.leave(Action::Break(end)))?;
                    }
                    row(this, index.clone(), driven)
                };
                match driver.clone() {
                    Some(driver) => {
                        this.iterate(driver, &mut |this, item| this.data(item).and_then(|it| turn(this, Some(it))))
                    }
                    None => {
                        let (label, (block, _)) = (this.label(), this.capture(|this| turn(this, None)));
                        this.leave(Action::While(label, Expression::truth(true), block))
                    }
                }
            }),
        });
        let writes = self.surroundings().writes(&block);
        if columns
            .iter()
            .any(|column| matches!(column, Column::Items(items) if self.surroundings().resizes(&writes, items)))
        {
            return self.refuse("this loop changes the length of a list that it goes through");
        }
        self.draft.block.append(&mut block);
        ended.ok_or(Dead)
    }

    fn product(&mut self, pools: &[Value<'a>], chosen: &[Expression], body: Sink<'_, 'a>) -> Step {
        let Some((first, rest)) = pools.split_first() else {
            return body(self, Expression::tuple(chosen.to_vec()).into());
        };
        self.iterate(first.clone(), &mut |this, item| {
            let item = this.data(item)?;
            let item = this.pin(item)?;
            this.product(rest, &[chosen, &[item]].concat(), body)
        })
    }

    /// A new variable that `fill` puts items into. `empty` is its type before any has been seen.
    pub(super) fn gather(
        &mut self,
        source: Value<'a>,
        empty: Type,
        fill: &dyn Fn(&mut Self, Expression, Value<'a>) -> Step,
    ) -> Step<Expression> {
        let key = self.key_here((source.key(), &empty));
        self.grow(key, &empty)?;
        let variable = self.declare_growing("items", key);
        self.emit(Action::Assign(self.variable(variable), Expression::empty(self.fact(key))));
        self.iterate(source, &mut |this, item| fill(this, this.variable(variable), item))?;
        self.draft.notes[variable] = Note { is_stable: true, is_fresh: true, ..self.draft.notes[variable] };
        Ok(self.variable(variable))
    }

    /// A new list of the items.
    pub(super) fn collect(&mut self, source: Value<'a>) -> Step<Expression> {
        self.collect_as(source, Kind::Mutable)
    }

    pub(super) fn collect_as(&mut self, source: Value<'a>, kind: Kind) -> Step<Expression> {
        if source.as_data().is_none() {
            return self.gather(source, Type::Sequence(kind, Box::new(Type::Unknown)), &Self::push);
        }
        let items = self.container(source)?;
        match (&items.ty, &items.term) {
            (Type::Tuple(_) | Type::Sequence(Kind::Frozen, _), _) if kind == Kind::Frozen => Ok(items),
            (Type::Sequence(own, item), &Term::Variable(variable)) if self.draft.notes[variable].is_fresh => {
                let ty = Type::Sequence(kind, item.clone());
                Ok(if *own == kind { items } else { items.convert(ty) })
            }
            _ => self.sequence(kind, vec![Piece::Items(items)]),
        }
    }

    pub(super) fn collect_set(&mut self, source: Value<'a>, kind: Kind) -> Step<Expression> {
        self.any_order = true;
        // A frozen set is made at once, so that it may be kept as a sorted array.
        if source.as_data().is_none() && kind == Kind::Mutable {
            return self.gather(source, Type::Set(kind, Box::new(Type::Unknown)), &Self::push);
        }
        let items = self.items(source)?;
        self.set(kind, vec![Piece::Items(items)])
    }

    /// The items as something that `Piece::Items` takes, with no copy if they are in a container already.
    pub(super) fn items(&mut self, source: Value<'a>) -> Step<Expression> {
        if source.as_data().is_some() { self.container(source) } else { self.collect(source) }
    }
}

/// A member of a `zip`.
enum Column {
    /// The first, the step, and how many there are.
    Numbers(Expression, Expression, Option<Expression>),
    Items(Expression),
    Driver,
}
