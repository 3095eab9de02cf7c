//! Gives a value the type that its place wants, and widens places to hold their values.

use super::translator::*;
use super::value::{Stream, Value, View};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Type};
use crate::rules::typed::walk::{Root, any_statement, each_expression};

/// Whether two types differ only in the kinds of their sequences.
fn is_alike(one: &Type, other: &Type) -> bool {
    matches!((one, other), (Type::Sequence(_, one), Type::Sequence(_, other)) if one == other || is_alike(one, other))
}

impl<'a> Translator<'a> {
    /// A value as something that a variable can hold.
    pub(super) fn data(&mut self, value: Value<'a>) -> Step<Expression> {
        match value {
            Value::Data(data) => Ok(data),
            Value::Range(_) => self.collect_as(value, Kind::Either),
            Value::Split(_) => self.make_move(value),
            Value::Stream(_) => {
                let items = self.collect_early(value)?;
                let Type::Sequence(_, item) = items.ty.clone() else { return Ok(items) };
                Ok(items.convert(Type::Sequence(Kind::Iterator, item)))
            }
            _ => self.refuse("a function is kept as a value here"),
        }
    }

    /// The items of a generator, computed before Python would, which must make no difference.
    fn collect_early(&mut self, stream: Value<'a>) -> Step<Expression> {
        let first = self.draft.variables.len();
        let (mut block, items) = self.capture(|this| this.collect(stream));
        let mut may_differ = !self.is_harmless(&block, first);
        each_expression(&block, &mut |each| {
            may_differ |= match each.as_root() {
                Some(Root::Variable(variable)) => {
                    variable < first && (!self.is_stable(each) || each.ty.holds_mutable())
                }
                Some(Root::Global(global)) => self.facts.globals[global].changes,
                None => false,
            };
        });
        if may_differ {
            return self.refuse("this generator is kept while what it reads may change: make it a list");
        }
        self.draft.block.append(&mut block);
        items.ok_or(Dead)
    }

    /// Whether a block surely ends, and acts only on the variables from `first` on.
    pub(super) fn is_harmless(&self, block: &[Statement], first: VariableId) -> bool {
        !self.surroundings().writes(block).reaches_before(first)
            && !any_statement(block, &|it| matches!(&it.action, Action::While(_, test, _) if test.constant().is_some()))
    }

    /// The value itself, where `None` or a nested value would be an error for what is done with it.
    pub(super) fn unwrap(&mut self, value: Expression, is_container: bool) -> Step<Expression> {
        match value.ty.clone() {
            Type::None => self.fail("this is None"),
            Type::Optional(inner) => self.unwrap(value.convert(*inner), is_container),
            Type::Nested => Ok(value.convert(if is_container { Type::row(Type::Nested) } else { Type::Int })),
            Type::Move => self.position_of(value),
            _ => Ok(value),
        }
    }

    pub(super) fn container(&mut self, value: Value<'a>) -> Step<Expression> {
        let data = match value {
            Value::Stream(stream) if matches!(*stream, Stream::View(..)) => self.collect(Value::Stream(stream))?,
            _ => self.data(value)?,
        };
        let data = self.unwrap(data, true)?;
        if data.ty == Type::Char { self.coerce(data, &Type::Text) } else { Ok(data) }
    }

    pub(super) fn integer(&mut self, value: Value<'a>) -> Step<Expression> {
        let data = self.data(value)?;
        let data = self.unwrap(data, false)?;
        match data.ty {
            Type::Int => Ok(data),
            Type::Bool => Ok(data.convert(Type::Int)),
            _ => self.refuse(format!("an integer is needed here, not {}", data.ty)),
        }
    }

    /// The fields of a value whose type is a tuple.
    pub(super) fn fields(&mut self, tuple: Expression) -> Step<Vec<Expression>> {
        if let Term::Tuple(fields) = tuple.term {
            return Ok(fields);
        }
        let tuple = self.at_hand(tuple)?;
        let types = tuple.ty.children().into_iter().enumerate();
        Ok(types.map(|(place, ty)| tuple.clone().field(place, ty.clone())).collect())
    }

    /// The same value, in a form that may be used more than once before anything else happens.
    pub(super) fn at_hand(&mut self, value: Expression) -> Step<Expression> {
        let is_cheap = |inner: &Expression| inner.is_plain() || inner.place().is_some();
        if value.any(&|inner| !is_cheap(inner)) { self.pin(value) } else { Ok(value) }
    }

    /// A container as a sequence, a string or a set. A tuple becomes one of any length.
    pub(super) fn uniform(&mut self, items: Expression) -> Step<Expression> {
        match (&items.ty, items.ty.item()) {
            (Type::Tuple(_), Some(item)) => self.coerce(items, &Type::row(item)),
            (Type::Dict(..), Some(item)) => Ok(items.unary(Unary::Keys, Type::list(item))),
            (_, Some(_)) => Ok(items),
            (Type::Tuple(_), None) => self.refuse(format!("the items of this {} have no one type", items.ty)),
            (_, None) => self.refuse(format!("{} has no items", items.ty)),
        }
    }

    /// Widens a place, and what it lies in, to hold `ty`. Returns whether it has a type of its own to widen.
    pub(super) fn widen(&mut self, place: &Expression, ty: &Type) -> Step<bool> {
        if place.ty.join(ty).as_ref() == Some(&place.ty) {
            return Ok(true);
        }
        match &place.term {
            &Term::Variable(variable) => match (self.draft.notes[variable].key, self.draft.origins[variable].clone()) {
                (Some(key), _) => self.draft.variables[variable].ty = self.grow(key, ty)?,
                (None, Some(origin)) => return self.widen(&origin, ty),
                (None, None) => return Ok(false),
            },
            &Term::Global(global) => self.widen_global(global, ty)?,
            Term::Index(outer, _) | Term::Field(outer, _) => {
                let wider = match (&outer.ty, &place.term) {
                    (Type::Dict(missing, key, _), _) => Type::Dict(*missing, key.clone(), Box::new(ty.clone())),
                    (Type::Tuple(fields), &Term::Field(_, field)) => {
                        let mut fields = fields.clone();
                        fields[field] = ty.clone();
                        Type::Tuple(fields)
                    }
                    (other, _) => other.map(|_| ty.clone()),
                };
                return self.widen(outer, &wider);
            }
            Term::Convert(inner) if place.place().is_some() => {
                let wider = match (&inner.ty, ty) {
                    (Type::Sequence(kind, _), Type::Sequence(_, item)) => Type::Sequence(*kind, item.clone()),
                    _ => ty.clone(),
                };
                return self.widen(inner, &wider);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Widens a place that is about to be changed.
    pub(super) fn admit(&mut self, place: &mut Expression, ty: &Type) -> Step {
        let wider = self.join(&place.ty, ty)?;
        if !self.widen(place, &wider)? {
            return self.refuse(format!("this {} would have to become {wider}", place.ty));
        }
        place.ty = wider;
        Ok(())
    }

    /// Two values at the least type that holds both.
    pub(super) fn unify(&mut self, left: Expression, right: Expression) -> Step<(Expression, Expression)> {
        let ty = self.join(&left.ty, &right.ty)?;
        Ok((self.coerce(left, &ty)?, self.coerce(right, &ty)?))
    }

    /// One of two values, of which `work` translates the one that it is told.
    pub(super) fn choose(
        &mut self,
        test: Expression,
        work: &mut dyn FnMut(&mut Self, bool) -> Step<Expression>,
    ) -> Step<Expression> {
        if let Some(truth) = test.constant() {
            return work(self, truth != 0);
        }
        let mut sides = [true, false].map(|side| self.capture(|this| work(this, side)));
        let mut ty = Type::Unknown;
        for value in sides.iter().filter_map(|side| side.1.as_ref()) {
            ty = self.join(&ty, &value.ty)?;
        }
        for (block, value) in &mut sides {
            let (more, coerced) = self.capture(|this| this.coerce(value.take().ok_or(Dead)?, &ty));
            block.extend(more);
            *value = coerced;
        }
        if let [(first, Some(then)), (second, Some(otherwise))] = &sides
            && first.is_empty()
            && second.is_empty()
        {
            return Ok(test.choice(then.clone(), otherwise.clone()));
        }
        let result = self.declare("result", ty, Note { is_stable: true, ..Note::default() });
        self.branch(test, &mut |this, side| {
            let (mut block, value) = std::mem::take(&mut sides[usize::from(!side)]);
            this.draft.block.append(&mut block);
            this.assign_variable(result, value.ok_or(Dead)?)
        })?;
        // It has no one origin through which to widen, so a change needs a variable of its own.
        self.draft.notes[result].is_stable = !self.draft.variables[result].ty.holds_mutable();
        Ok(self.variable(result))
    }

    /// The same value at a type that holds its own.
    pub(super) fn coerce(&mut self, value: Expression, to: &Type) -> Step<Expression> {
        use Type::{Bool, Char, Dict, Int, Nested, Optional, Sequence, Set, Text, Tuple};
        if value.ty == *to {
            return Ok(value);
        }
        if let Term::Choice(test, then, otherwise) = &value.term {
            return self.choose((**test).clone(), &mut |this, side| {
                this.coerce((**if side { then } else { otherwise }).clone(), to)
            });
        }
        match (&value.ty, to) {
            (Bool, Int) => Ok(Term::Convert(Box::new(value)).of(Int)),
            (Char, Text) => {
                Ok(value.letters().map_or_else(|| Term::Build(vec![Piece::Item(value)]), Term::Text).of(Text))
            }
            (Type::None, Optional(_) | Nested) => {
                self.discard(&value.into());
                Ok(Term::None.of(to.clone()))
            }
            (Optional(inner), Optional(_) | Nested) => {
                let (inner, value) = ((**inner).clone(), self.at_hand(value)?);
                self.choose(value.is_none(), &mut |this, is_none| {
                    this.coerce(if is_none { Expression::none() } else { value.clone().convert(inner.clone()) }, to)
                })
            }
            (_, Type::Move) => self.make_move(value.into()),
            (_, Optional(inner)) => Ok(self.coerce(value, inner)?.convert(to.clone())),
            (Bool | Int, Nested) => Ok(self.coerce(value, &Int)?.convert(Nested)),
            (Tuple(_) | Sequence(..), Nested) => Ok(self.coerce(value, &Type::row(Nested))?.convert(Nested)),
            (Tuple(own), Tuple(types)) if own.len() == types.len() => {
                let fields = self.fields(value)?.into_iter().zip(types).map(|(field, ty)| self.coerce(field, ty));
                Ok(Expression::tuple(fields.collect::<Step<_>>()?))
            }
            (Tuple(_), Sequence(..)) => self.build(vec![Piece::Items(value)], to),
            (Sequence(..), Sequence(..)) | (Set(..), Set(..)) => match value.term {
                Term::Build(pieces) => self.build(pieces, to),
                Term::Repeat(items, count) => {
                    Ok(Term::Repeat(Box::new(self.coerce(*items, to)?), count).of(to.clone()))
                }
                _ if value.ty.item() == to.item() || is_alike(&value.ty, to) => Ok(value.convert(to.clone())),
                _ => {
                    self.keep_identity(&value, to)?;
                    self.build(vec![Piece::Items(value)], to)
                }
            },
            (Dict(_, own, _), Dict(_, key, item)) => {
                self.keep_identity(&value, to)?;
                if **own == Type::Unknown {
                    return Ok(Expression::empty(to.clone()));
                }
                let copy = self.temporary("table", Expression::empty(to.clone()));
                let entries = Stream::View(self.pin(value)?, View::Items).into();
                self.iterate(entries, &mut |this, entry| {
                    let entry = this.data(entry)?;
                    let entry = this.coerce(entry, &Tuple(vec![(**key).clone(), (**item).clone()]))?;
                    let fields = this.fields(entry)?;
                    this.emit(Action::Assign(
                        copy.clone().index(fields[0].clone(), (**item).clone()),
                        fields[1].clone(),
                    ));
                    Ok(())
                })?;
                Ok(copy)
            }
            _ => self.refuse(format!("{} is used as {to} here", value.ty)),
        }
    }

    /// A mutable container cannot be copied to a wider type, so its own type widens, and the next pass needs no copy.
    fn keep_identity(&mut self, value: &Expression, to: &Type) -> Step {
        let wider = match (&value.ty, to) {
            _ if !value.ty.holds_mutable() || !to.holds_mutable() => return Ok(()),
            (Type::Sequence(kind, _), Type::Sequence(_, item)) => Type::Sequence(*kind, item.clone()),
            (Type::Set(kind, _), Type::Set(_, item)) => Type::Set(*kind, item.clone()),
            _ => to.clone(),
        };
        self.widen(value, &wider).map(drop)
    }

    /// A new sequence, string or set of type `ty`.
    pub(super) fn build(&mut self, pieces: Vec<Piece>, ty: &Type) -> Step<Expression> {
        let (item, mut built) = (ty.item().unwrap_or(Type::Unknown), Vec::new());
        for piece in pieces {
            let items = match piece {
                Piece::Item(one) => {
                    built.push(Piece::Item(self.coerce(one, &item)?));
                    continue;
                }
                Piece::Items(items) => items,
            };
            match (&items.ty, items.term.clone()) {
                (Type::Char, _) => built.push(Piece::Item(self.coerce(items, &item)?)),
                (Type::Tuple(_), _) => {
                    for field in self.fields(items)? {
                        built.push(Piece::Item(self.coerce(field, &item)?));
                    }
                }
                (_, Term::Text(text)) if text.is_empty() => {}
                (Type::Sequence(..) | Type::Text, Term::Build(inner)) if items.ty.item().as_ref() == Some(&item) => {
                    built.extend(inner);
                }
                _ if items.ty.item() == Some(Type::Unknown) => {}
                _ if items.ty.item().as_ref() == Some(&item) => {
                    if matches!(items.ty, Type::Set(..)) && !matches!(ty, Type::Set(..)) {
                        self.note_set_order(self.any_order);
                    }
                    built.push(Piece::Items(self.uniform(items)?));
                }
                _ => {
                    let copy = self.temporary("items", Expression::empty(Type::list(item.clone())));
                    let outer = self.any_order;
                    self.any_order |= matches!(ty, Type::Set(..));
                    let copied = self.iterate(items.into(), &mut |this, each| {
                        let each = this.data(each)?;
                        let each = this.coerce(each, &item)?;
                        this.emit(Action::Change(copy.clone(), Change::Push(each)));
                        Ok(())
                    });
                    self.any_order = outer;
                    copied?;
                    built.push(Piece::Items(copy));
                }
            }
        }
        Ok(Term::Build(built).of(ty.clone()))
    }

    /// The least type that holds all the items of some pieces.
    pub(super) fn item_of(&mut self, pieces: &[Piece]) -> Step<Type> {
        pieces.iter().try_fold(Type::Unknown, |all, piece| match piece {
            Piece::Item(item) => self.join(&all, &item.ty),
            Piece::Items(items) => match items.ty.item() {
                Some(item) => self.join(&all, &item),
                None => self.refuse(format!("the items of {} have no one type", items.ty)),
            },
        })
    }

    pub(super) fn sequence(&mut self, kind: Kind, pieces: Vec<Piece>) -> Step<Expression> {
        let item = self.item_of(&pieces)?;
        self.build(pieces, &Type::Sequence(kind, Box::new(item)))
    }

    pub(super) fn set(&mut self, kind: Kind, pieces: Vec<Piece>) -> Step<Expression> {
        let item = self.item_of(&pieces)?;
        self.build(pieces, &Type::Set(kind, Box::new(item)))
    }
}
