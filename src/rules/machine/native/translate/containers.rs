//! Translates the reading, building and changing of containers.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value as Word};

use super::bounds::Bounds;
use super::builder::{Translator, library};
use super::expression::literals;
use crate::rules::machine::native::runtime::{CAPACITY, Context, HEADER, ITEMS, LENGTH};
use crate::rules::typed::{Change, Expression, Piece, Term, Type};

/// The address of some items, and their number.
pub(super) type View = (Word, Word);

/// The room for items in a container that starts empty.
const FIRST_ROOM: i64 = 12;
/// A loop over a known number of items is written out if there are at most so many.
const MOST_UNROLLED: i64 = 8;

/// The items of a display that has no `*`.
fn displayed(expression: &Expression) -> Option<Vec<&Expression>> {
    match &expression.term {
        Term::Tuple(fields) => Some(fields.iter().collect()),
        Term::Build(pieces) if matches!(expression.ty, Type::Text | Type::Sequence(..)) => {
            pieces.iter().map(|piece| if let Piece::Item(item) = piece { Some(item) } else { None }).collect()
        }
        _ => None,
    }
}

impl Translator<'_, '_> {
    /// The items of a container, without a copy even if it is a slice. They must be read before anything changes.
    pub(super) fn view(&mut self, container: &Expression) -> View {
        let numbers = match &container.term {
            Term::Text(text) => Some(text.chars().map(|letter| letter as i64).collect()),
            _ => displayed(container).and_then(literals),
        };
        match (numbers, &container.term, &container.ty) {
            (Some(numbers), ..) => (self.literal(&numbers), self.constant(numbers.len() as i64)),
            (_, Term::Slice(whole, start, stop), _) => {
                let ((items, count), zero) = (self.view(whole), self.constant(0));
                let start = start.as_ref().map_or(zero, |start| self.slice_bound(start, zero, count));
                let stop = stop.as_ref().map_or(count, |stop| self.slice_bound(stop, start, count));
                let length = self.builder.ins().isub(stop, start);
                (self.builder.ins().iadd(items, start), self.bounded(length, Bounds::LENGTH))
            }
            (.., Type::Tuple(fields)) => (self.value(container), self.constant(fields.len() as i64)),
            (.., Type::Char) => {
                let letter = self.value(container);
                (self.boxed(&[letter]), self.constant(1))
            }
            (.., Type::Text | Type::Sequence(..) | Type::Set(..) | Type::Dict(..)) => {
                let list = self.value(container);
                self.view_at(list)
            }
            (.., other) => (self.refuse(&format!("the items of {other}")), self.constant(0)),
        }
    }

    pub(super) fn view_at(&mut self, list: Word) -> View {
        let length = self.read(list, LENGTH);
        (self.read(list, ITEMS), self.bounded(length, Bounds::LENGTH))
    }

    /// An index, counted from the end if it is negative.
    fn wrapped(&mut self, index: &Expression, count: Word) -> Word {
        let index = self.value(index);
        if self.bounds(index).low >= 0 {
            return index;
        }
        let sign = self.builder.ins().sshr_imm_u(index, 63);
        let shift = self.builder.ins().band(sign, count);
        self.builder.ins().iadd(index, shift)
    }

    fn slice_bound(&mut self, bound: &Expression, least: Word, count: Word) -> Word {
        let bound = self.wrapped(bound, count);
        let bound = self.builder.ins().smin(bound, count);
        self.builder.ins().smax(bound, least)
    }

    /// The address of the item at an index, which is checked.
    fn item_address(&mut self, (items, count): View, index: &Expression) -> Word {
        let index = self.wrapped(index, count);
        self.leave_when(index, IntCC::UnsignedGreaterThanOrEqual, count, self.failure);
        self.builder.ins().iadd(items, index)
    }

    pub(super) fn index(&mut self, container: &Expression, index: &Expression) -> Word {
        if let Type::Dict(_, key_type, _) = &container.ty {
            let (dictionary, key, ty) = (self.value(container), self.value(index), self.type_word(key_type));
            return self.call(library!(memory.get(dictionary, key, ty)));
        }
        let view = self.view(container);
        let address = self.item_address(view, index);
        self.read(address, 0)
    }

    pub(super) fn set_item(&mut self, container: &Expression, index: &Expression, value: Word) {
        let list = self.value(container);
        if let Type::Dict(_, key_type, _) = &container.ty {
            let (key, ty) = (self.value(index), self.type_word(key_type));
            self.call(library!(memory.put(list, key, value, ty)));
            if matches!(container.term, Term::Global(_)) {
                let top = self.load(self.context, offset_of!(Context, memory.top));
                self.store(top, self.context, offset_of!(Context, memory.floor));
            }
        } else if matches!(container.ty, Type::Text | Type::Sequence(..)) {
            let view = self.view_at(list);
            let address = self.item_address(view, index);
            self.write(value, address, 0);
        } else {
            self.refuse("this assignment");
        }
    }

    /// Runs `body` on each index below `count`, and spends a step on each.
    fn each(&mut self, count: Word, mut body: impl FnMut(&mut Self, Word)) {
        if let Some(count @ ..=MOST_UNROLLED) = self.bounds(count).known() {
            return (0..count).for_each(|index| {
                let index = self.constant(index);
                body(self, index);
            });
        }
        let (top, after, zero) = (self.block(), self.block(), self.constant(0));
        let counter = self.variable(zero);
        self.spend(count);
        self.leave_when(count, IntCC::Equal, zero, after);
        self.jump(top, top);
        let index = self.builder.use_var(counter);
        body(self, index);
        let next = self.plus(index, 1);
        self.builder.def_var(counter, next);
        self.leave_when(next, IntCC::NotEqual, count, top);
        self.jump(after, after);
    }

    fn item(&mut self, items: Word, index: Word) -> Word {
        let address = self.builder.ins().iadd(items, index);
        self.read(address, 0)
    }

    /// Whether a container has an item. It may jump to `yes` instead.
    pub(super) fn contains(&mut self, container: &Expression, item: &Expression, yes: Block) -> Word {
        let wanted = self.value(item);
        if let Type::Set(_, ty) | Type::Dict(_, ty, _) = &container.ty {
            let (is_set, ty) = (matches!(container.ty, Type::Set(..)), self.type_word(ty));
            let container = self.value(container);
            return match is_set {
                true => self.call(library!(memory.has(container, wanted, ty))),
                false => self.call(library!(memory.has_key(container, wanted, ty))),
            };
        }
        if container.ty.item().is_none_or(|own| own.is_scalar() != item.ty.is_scalar()) {
            return self.refuse("this use of `in`");
        }
        if let Some(candidates) = displayed(container).filter(|items| item.ty.is_scalar() && items.len() <= 8) {
            // All are computed first, since one may fail.
            for candidate in Vec::from_iter(candidates.into_iter().map(|candidate| self.value(candidate))) {
                self.leave_when(candidate, IntCC::Equal, wanted, yes);
            }
            return self.constant(0);
        }
        let (items, count) = self.view(container);
        if !item.ty.is_scalar() {
            let ty = self.type_word(&item.ty);
            return self.call(library!(memory.contains(items, count, wanted, ty)));
        }
        self.each(count, |this, index| {
            let candidate = this.item(items, index);
            this.leave_when(candidate, IntCC::Equal, wanted, yes);
        });
        self.constant(0)
    }

    /// Whether two values that are not scalars are equal. It may jump to `no` instead.
    pub(super) fn equals(&mut self, left: &Expression, right: &Expression, no: Block) -> Word {
        let is_flat = matches!(left.ty, Type::Text | Type::Tuple(_) | Type::Sequence(..) | Type::Set(..));
        if !is_flat || !left.ty.children().iter().all(|item| item.is_scalar()) {
            let (ty, left, right) = (self.type_word(&left.ty), self.value(left), self.value(right));
            let differ = self.call(library!(memory.differ(left, right, ty)));
            return self.builder.ins().bxor_imm_u(differ, 1);
        }
        let ((left, count), (right, other)) = (self.view(left), self.view(right));
        self.leave_when(count, IntCC::NotEqual, other, no);
        self.each(if self.bounds(count).known().is_some() { count } else { other }, |this, index| {
            let (left, right) = (this.item(left, index), this.item(right, index));
            this.leave_when(left, IntCC::NotEqual, right, no);
        });
        self.constant(1)
    }

    /// A new sequence of the items of `container`.
    pub(super) fn copy(&mut self, container: &Expression) -> Word {
        let (items, count) = self.view(container);
        self.joined(&[(items, Some(count))])
    }

    pub(super) fn build(&mut self, pieces: &[Piece], ty: &Type) -> Word {
        if matches!(ty, Type::Dict(..)) {
            return if pieces.is_empty() {
                self.call(library!(memory.dictionary()))
            } else {
                self.refuse("this dictionary")
            };
        }
        let mut parts = Vec::new();
        pieces.iter().for_each(|piece| self.gather(piece, &mut parts));
        let list = self.joined(&parts);
        if let Type::Set(_, item) = ty
            && !matches!(pieces, [] | [Piece::Item(_)] | [Piece::Items(Expression { ty: Type::Set(..), .. })])
        {
            let ty = self.type_word(item);
            self.call(library!(memory.make_set(list, ty)));
        }
        list
    }

    /// Computes a piece, without building what is only a part of the whole.
    fn gather(&mut self, piece: &Piece, parts: &mut Vec<(Word, Option<Word>)>) {
        match piece {
            Piece::Item(item) => parts.push((self.value(item), None)),
            Piece::Items(Expression { term: Term::Build(inner), ty: Type::Text | Type::Sequence(..) }) => {
                inner.iter().for_each(|piece| self.gather(piece, parts));
            }
            Piece::Items(Expression { term: Term::Tuple(fields), .. }) => {
                parts.extend(self.values(fields).into_iter().map(|field| (field, None)));
            }
            Piece::Items(items) => {
                let (items, count) = self.view(items);
                parts.push((items, Some(count)));
            }
        }
    }

    /// A new sequence of some parts, each one item or else the address of several and their number.
    fn joined(&mut self, parts: &[(Word, Option<Word>)]) -> Word {
        let singles = self.constant(parts.iter().filter(|part| part.1.is_none()).count() as i64);
        let length =
            parts.iter().filter_map(|part| part.1).fold(singles, |sum, count| self.builder.ins().iadd(sum, count));
        let room = if parts.is_empty() { self.constant(FIRST_ROOM) } else { length };
        let size = self.plus(room, HEADER);
        let list = self.allocate(size);
        let mut end = self.plus(list, HEADER);
        [(end, ITEMS), (length, LENGTH), (room, CAPACITY)]
            .into_iter()
            .for_each(|(word, at)| self.write(word, list, at));
        for &(word, count) in parts {
            let Some(count) = count else {
                self.write(word, end, 0);
                end = self.plus(end, 1);
                continue;
            };
            self.each(count, |this, index| {
                let (item, place) = (this.item(word, index), this.builder.ins().iadd(end, index));
                this.write(item, place, 0);
            });
            end = self.builder.ins().iadd(end, count);
        }
        list
    }

    pub(super) fn change(&mut self, place: &Expression, change: &Change) {
        let list = self.value(place);
        let item_type = place.ty.item().unwrap_or(Type::Int);
        match (change, &place.ty) {
            (Change::Push(item), Type::Set(..)) => {
                let (item, ty) = (self.value(item), self.type_word(&item_type));
                self.call(library!(memory.add(list, item, ty)));
            }
            (Change::Extend(items), Type::Set(..)) => {
                let ((items, count), ty) = (self.view(items), self.type_word(&item_type));
                self.call(library!(memory.add_all(list, items, count, ty)));
            }
            (Change::Remove(item), Type::Set(..)) => {
                let (item, ty) = (self.value(item), self.type_word(&item_type));
                self.call(library!(memory.discard(list, item, ty)));
            }
            (Change::Remove(key), Type::Dict(..)) => {
                let (key, ty) = (self.value(key), self.type_word(&item_type));
                self.call(library!(memory.remove_key(list, key, ty)));
            }
            (Change::Clear, Type::Dict(..)) => {
                let ty = self.type_word(&item_type);
                self.call(library!(memory.clear_keys(list, ty)));
            }
            (Change::Clear, Type::Set(..)) => self.empty(list),
            (_, Type::Text | Type::Sequence(..)) => self.change_sequence(list, change, &item_type),
            _ => _ = self.refuse("this change"),
        }
    }

    fn empty(&mut self, list: Word) {
        let zero = self.constant(0);
        self.write(zero, list, LENGTH);
    }

    fn change_sequence(&mut self, list: Word, change: &Change, item_type: &Type) {
        match change {
            Change::Push(item) => {
                let (item, length, room) = (self.value(item), self.read(list, LENGTH), self.read(list, CAPACITY));
                self.allocations += 1;
                self.rarely(length, IntCC::Equal, room, |this| this.call_rarely(library!(grow(list))));
                let (items, longer) = (self.read(list, ITEMS), self.plus(length, 1));
                let end = self.builder.ins().iadd(items, length);
                self.write(item, end, 0);
                self.write(longer, list, LENGTH);
            }
            Change::Extend(items) => {
                let (items, count) = self.view(items);
                self.call(library!(memory.extend(list, items, count)));
            }
            Change::Insert(index, item) => {
                let (index, item) = (self.value(index), self.value(item));
                self.call(library!(memory.insert(list, index, item)));
            }
            Change::Remove(index) => {
                let index = self.value(index);
                self.call(library!(memory.remove(list, index)));
            }
            Change::Sort => {
                let ty = self.type_word(item_type);
                self.call(library!(memory.sort(list, ty)));
            }
            Change::Reverse => _ = self.call(library!(memory.reverse(list))),
            Change::Clear => self.empty(list),
        }
    }
}
