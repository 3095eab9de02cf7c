//! Assignment, unpacking, indexing and the changes of containers.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::translator::*;
use super::value::Value;
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type};

impl<'a> Translator<'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, value: Value<'a>) -> Step {
        match target {
            Expr::Name(name) => self.bind(&name.id, name.start(), value),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.unpack(elts, value)
            }
            Expr::Subscript(it) => match &*it.slice {
                Expr::Slice(slice) => {
                    let mut items = self.collect(value)?;
                    let (list, bounds) = self.after(vec![&mut items], |this| this.sliced(&it.value, slice))?;
                    self.use_library("_assign_slice", [vec![list, items], bounds.to_vec()].concat()).map(drop)
                }
                index => {
                    let mut item = self.data(value)?;
                    let (container, index) = self.after(vec![&mut item], |this| this.indexed(&it.value, index))?;
                    self.store(container, index, item)
                }
            },
            _ => self.refuse("this kind of target is not translated"),
        }
    }

    /// A container that is about to be changed, as a place.
    pub(super) fn changeable(&mut self, container: Value<'a>) -> Step<Expression> {
        let container = self.container(container)?;
        match container.ty {
            Type::Sequence(Kind::Mutable, _) | Type::Set(Kind::Mutable, _) | Type::Dict(..) => {}
            _ => return self.refuse(format!("this changes a value of type {}, which may be immutable", container.ty)),
        }
        if container.place().is_some() { Ok(container) } else { self.pin(container) }
    }

    fn indexed(&mut self, container: &'a Expr, index: &'a Expr) -> Step<(Expression, Expression)> {
        let container = self.value(container)?;
        let mut container = self.changeable(container)?;
        let index = self.after_place(&mut container, |this| this.expression(index))?;
        Ok((container, index))
    }

    /// Like `after`, for a container: it is the same one whatever happens to its items.
    pub(super) fn after_place<T>(
        &mut self,
        place: &mut Expression,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        let (mut block, result) = self.capture(work);
        let (around, writes) = (self.surroundings(), self.surroundings().writes(&block));
        let is_moved = match &place.term {
            Term::Index(outer, index) => around.reshapes(&writes, outer) || around.disturbs(&writes, index),
            _ => false,
        };
        if is_moved
            || around.disturbs(&writes, place)
                && place.place().is_none_or(|(root, depth)| depth > 1 || writes.assigned.contains(&root))
        {
            *place = self.pin(place.clone())?;
        }
        self.draft.block.append(&mut block);
        result.ok_or(Dead)
    }

    fn sliced(&mut self, list: &'a Expr, slice: &'a ast::ExprSlice) -> Step<(Expression, [Expression; 3])> {
        let list = self.value(list)?;
        let mut list = self.changeable(list)?;
        let bounds = self.after_place(&mut list, |this| this.bounds(slice))?;
        Ok((list, bounds))
    }

    /// The start, stop and step of a slice, each of which may be `None`.
    pub(super) fn bounds(&mut self, slice: &'a ast::ExprSlice) -> Step<[Expression; 3]> {
        let mut bounds = [(); 3].map(|()| Expression::none());
        for (place, bound) in [&slice.lower, &slice.upper, &slice.step].into_iter().enumerate() {
            if let Some(bound) = bound {
                bounds[place] = self.after(bounds[..place].iter_mut().collect(), |this| this.expression(bound))?;
            }
        }
        Ok(bounds)
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Value<'a>) -> Step {
        const MISMATCH: &str = "there are too many or too few values to unpack";
        let items = self.items(value)?;
        let star = targets.iter().position(Expr::is_starred_expr);
        let plain = targets.len() - usize::from(star.is_some());
        let mut values = if let Type::Tuple(_) = items.ty {
            let mut fields = self.fields(items)?;
            if fields.len() < plain || star.is_none() && fields.len() > plain {
                return self.fail(MISMATCH);
            }
            if let Some(star) = star {
                let rest = fields.drain(star..star + fields.len() - plain).map(Piece::Item).collect();
                fields.insert(star, self.sequence(Kind::Mutable, rest)?);
            }
            fields
        } else {
            let items = if let Type::Set(..) = items.ty { self.collect(items.into())? } else { self.uniform(items)? };
            let (items, count) = (self.pin(items)?, Expression::integer(plain as i64));
            let wrong = if star.is_some() { Comparison::Less } else { Comparison::NotEqual };
            self.fail_if(items.clone().length().compare(wrong, count), MISMATCH)?;
            let from_end = |place: usize| Expression::integer(place as i64 - targets.len() as i64);
            let value = |place: usize| match star {
                Some(star) if place == star => {
                    let stop = (star < plain).then(|| from_end(star + 1));
                    self.collect(items.clone().slice(Some(Expression::integer(star as i64)), stop).into())
                }
                Some(star) if place > star => self.index(items.clone(), from_end(place)),
                _ => self.index(items.clone(), Expression::integer(place as i64)),
            };
            (0..targets.len()).map(value).collect::<Step<Vec<_>>>()?
        };
        for target in targets {
            let (value, target) = (values.remove(0), target.as_starred_expr().map_or(target, |starred| &starred.value));
            self.after(values.iter_mut().collect(), |this| this.assign(target, value.into()))?;
        }
        Ok(())
    }

    /// A key at the type of the keys of a dictionary or a set, which widens if it must.
    pub(super) fn fit_key(&mut self, container: &mut Expression, key: Expression) -> Step<Expression> {
        let own = self.join(&container.ty.item().ok_or(Dead)?, &key.ty)?;
        let wider = match &container.ty {
            Type::Dict(missing, _, item) => Type::Dict(*missing, Box::new(own.clone()), item.clone()),
            other => other.map(|_| own.clone()),
        };
        match self.widen(container, &wider)? {
            true => container.ty = wider,
            false => *container = self.coerce(container.clone(), &wider)?,
        }
        self.coerce(key, &own)
    }

    pub(super) fn index(&mut self, mut container: Expression, index: Expression) -> Step<Expression> {
        if let Type::Dict(missing, _, item) = container.ty.clone() {
            let key = self.fit_key(&mut container, index)?;
            if missing == Missing::Fails {
                return if *item == Type::Unknown {
                    self.fail("a key is missing")
                } else {
                    Ok(container.index(key, *item))
                };
            }
            let (container, key) = (self.at_hand(container)?, self.at_hand(key)?);
            let (has, found) = (container.clone().contains(key.clone()), container.index(key, (*item).clone()));
            let default = match (missing, &*item) {
                (_, Type::Sequence(..) | Type::Set(..) | Type::Dict(..)) => Expression::empty(*item),
                (_, Type::Text) => Expression::text(""),
                (Missing::Stores(number), Type::Bool) => Expression::truth(number != 0),
                (Missing::Stores(number), _) => self.coerce(Expression::integer(number), &item)?,
                _ => self.coerce(Expression::integer(0), &item)?,
            };
            if missing == Missing::Zero {
                return Ok(has.choice(found, default));
            }
            let store = Statement { span: self.span, action: Action::Assign(found.clone(), default) };
            self.emit(Action::If(has.negated(), vec![store], Vec::new()));
            return Ok(found);
        }
        let index = self.integer(index.into())?;
        if let Type::Tuple(fields) = &container.ty {
            let count = fields.len() as i64;
            match index.constant() {
                Some(place) if (-count..count).contains(&place) => {
                    let place = place.rem_euclid(count) as usize;
                    let ty = fields[place].clone();
                    return Ok(container.field(place, ty));
                }
                Some(_) => return self.fail("an index is out of range"),
                None => {
                    let item = self.item_of(&[Piece::Items(container.clone())])?;
                    let ty = container.ty.map(|_| item.clone());
                    container = self.coerce(container, &ty)?;
                }
            }
        }
        match container.ty.item() {
            Some(Type::Unknown) => self.fail("an index is out of range"),
            Some(item) if !matches!(container.ty, Type::Set(..)) => Ok(container.index(index, item)),
            _ => self.refuse(format!("{} cannot be indexed", container.ty)),
        }
    }

    pub(super) fn store(&mut self, mut container: Expression, index: Expression, item: Expression) -> Step {
        let wider = match &container.ty {
            Type::Dict(missing, ..) => Type::Dict(*missing, Box::new(index.ty.clone()), Box::new(item.ty.clone())),
            _ => Type::list(item.ty.clone()),
        };
        self.admit(&mut container, &wider)?;
        let (index, ty) = match container.ty.clone() {
            Type::Dict(_, key, ty) => (self.coerce(index, &key)?, *ty),
            other => (self.integer(index.into())?, other.item().ok_or(Dead)?),
        };
        let item = self.coerce(item, &ty)?;
        self.emit(Action::Assign(container.index(index, ty), item));
        Ok(())
    }

    /// An item at the type of the items of a container that it is about to go into.
    pub(super) fn fit_item(&mut self, container: &mut Expression, item: Value<'a>) -> Step<Expression> {
        let item = self.data(item)?;
        let wider = container.ty.map(|_| item.ty.clone());
        self.admit(container, &wider)?;
        self.coerce(item, &container.ty.item().ok_or(Dead)?)
    }

    pub(super) fn push(&mut self, mut container: Expression, item: Value<'a>) -> Step {
        let item = self.fit_item(&mut container, item)?;
        self.emit(Action::Change(container, Change::Push(item)));
        Ok(())
    }

    pub(super) fn extend(&mut self, mut container: Expression, source: Value<'a>) -> Step {
        self.any_order = matches!(container.ty, Type::Set(..));
        if source.as_data().is_none() {
            let container = self.pin(container)?;
            return self.iterate(source, &mut |this, item| this.push(container.clone(), item));
        }
        let items = self.container(source)?;
        let item = self.item_of(&[Piece::Items(items.clone())])?;
        let wider = container.ty.map(|_| item.clone());
        self.admit(&mut container, &wider)?;
        let root = container.place().ok_or(Dead)?.0;
        let built = self.build(vec![Piece::Items(items)], &Type::list(container.ty.item().ok_or(Dead)?))?;
        let change = match &built.term {
            Term::Build(pieces) if let [Piece::Item(item)] = &pieces[..] => Change::Push(item.clone()),
            Term::Build(pieces)
                if let [Piece::Items(items)] = &pieces[..]
                    && !items.mentions(root)
                    && !self.has_origin(items)
                    && !self.has_origin(&container) =>
            {
                Change::Extend(items.clone())
            }
            _ => Change::Extend(built),
        };
        self.emit(Action::Change(container, change));
        Ok(())
    }

    /// Whether it names a variable that may be another name for some container.
    fn has_origin(&self, expression: &Expression) -> bool {
        expression
            .any(&|inner| matches!(inner.term, Term::Variable(variable) if self.draft.origins[variable].is_some()))
    }

    pub(super) fn update(&mut self, it: &'a ast::StmtAugAssign) -> Step {
        let (mut place, mut current) = match &*it.target {
            Expr::Subscript(target) if !target.slice.is_slice_expr() => {
                let container = self.value(&target.value)?;
                let mut container = self.changeable(container)?;
                let index = self.after_place(&mut container, |this| this.expression(&target.slice))?;
                let (container, index) = (self.at_hand(container)?, self.at_hand(index)?);
                (Some((container.clone(), index.clone())), self.index(container, index)?)
            }
            target => (None, self.expression(target)?),
        };
        let is_mutable =
            |ty: &Type| matches!(ty, Type::Sequence(Kind::Mutable, _) | Type::Set(Kind::Mutable, _) | Type::Dict(..));
        if let Type::Optional(_) = current.ty {
            current = self.unwrap(current, true)?;
        }
        if is_mutable(&current.ty) {
            let right = self.after_place(&mut current, |this| this.value(&it.value))?;
            return self.combine_into(it.op, current, right);
        }
        if matches!(current.ty, Type::Sequence(Kind::Either, _) | Type::Set(Kind::Either, _)) {
            return self.refuse(format!("this {} is sometimes changed in place and sometimes replaced", current.ty));
        }
        let mut work = |this: &mut Self, index: Option<&mut Expression>| {
            this.after(index.into_iter().chain([&mut current]).collect(), |this| this.value(&it.value))
        };
        let right = match &mut place {
            Some((container, index)) => self.after_place(container, |this| work(this, Some(index)))?,
            None => work(self, None)?,
        };
        let result = self.operate(it.op, current.into(), right)?;
        match place {
            Some((container, index)) => self.store(container, index, result),
            None => self.assign(&it.target, result.into()),
        }
    }

    pub(super) fn delete(&mut self, target: &'a Expr) -> Step {
        let Expr::Subscript(it) = target else { return self.refuse("only an item or a slice can be deleted here") };
        if let Expr::Slice(slice) = &*it.slice {
            let (list, bounds) = self.sliced(&it.value, slice)?;
            return self.use_library("_delete_slice", [vec![list], bounds.to_vec()].concat()).map(drop);
        }
        let (mut container, index) = self.indexed(&it.value, &it.slice)?;
        let index = match container.ty {
            Type::Dict(missing, ..) => {
                let key = self.fit_key(&mut container, index)?;
                let key = self.at_hand(key)?;
                if missing != Missing::Zero {
                    self.fail_if(container.clone().contains(key.clone()).negated(), "a key is missing")?;
                }
                key
            }
            _ => self.integer(index.into())?,
        };
        self.emit(Action::Change(container, Change::Remove(index)));
        Ok(())
    }
}
