//! Comparing and sorting values of one type.

use std::cmp::Ordering;
use std::ops::Range;

use super::memory::Memory;
use crate::rules::typed::Type;

/// How far into nested tuples the library recurses.
pub(super) const DEEPEST: u32 = 100;
/// Up to so many numbers are sorted by insertion, which is at its best on the nearly sorted piles of a move.
const FEW: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// That of the encodings. It is total, and puts a shorter sequence first.
    Encoded,
    /// Python's `<`, which fails on values of different kinds.
    Python,
}

impl Memory {
    /// Compares in the order of the encodings.
    #[inline]
    pub(super) fn order(&mut self, left: i64, right: i64, ty: &Type) -> Option<Ordering> {
        self.compare(left, right, ty, Order::Encoded, 0)
    }

    #[inline]
    fn compare(&mut self, left: i64, right: i64, ty: &Type, order: Order, depth: u32) -> Option<Ordering> {
        if ty.is_scalar() {
            return Some(left.cmp(&right));
        }
        self.compare_containers(left as usize, right as usize, ty, order, depth + 1)
    }

    fn compare_containers(
        &mut self,
        left: usize,
        right: usize,
        ty: &Type,
        order: Order,
        depth: u32,
    ) -> Option<Ordering> {
        self.spend(4).filter(|()| depth < DEEPEST)?;
        let unless_python = |ordering: Ordering| (order == Order::Encoded || ordering.is_eq()).then_some(ordering);
        match ty {
            Type::Tuple(fields) => {
                for (index, field) in fields.iter().enumerate() {
                    let ordering =
                        self.compare(self.words[left + index], self.words[right + index], field, order, depth)?;
                    if ordering.is_ne() {
                        return Some(ordering);
                    }
                }
                Some(Ordering::Equal)
            }
            Type::Text => self.compare_items(self.items(left), self.items(right), &Type::Char, order, depth),
            Type::Sequence(_, item) => self.compare_items(self.items(left), self.items(right), item, order, depth),
            Type::Set(_, item) => {
                unless_python(self.compare_items(self.items(left), self.items(right), item, Order::Encoded, depth)?)
            }
            // Python cannot even say that `None` is at most `None`.
            Type::Optional(_) | Type::Nested if left == 0 || right == 0 => {
                (order == Order::Encoded).then(|| left.cmp(&right))
            }
            Type::Optional(value) => self.compare(self.words[left], self.words[right], value, order, depth),
            Type::Nested => match (self.words[left], self.words[right]) {
                (0, 0) => Some(self.words[left + 1].cmp(&self.words[right + 1])),
                (1, 1) => {
                    let [left, right] = [left, right].map(|node| self.items(self.address(node + 1)));
                    self.compare_items(left, right, ty, order, depth)
                }
                (left, right) => unless_python(right.cmp(&left)),
            },
            _ => None,
        }
    }

    fn compare_items(
        &mut self,
        left: Range<usize>,
        right: Range<usize>,
        item: &Type,
        order: Order,
        depth: u32,
    ) -> Option<Ordering> {
        let lengths = left.len().cmp(&right.len());
        if order == Order::Encoded && lengths.is_ne() {
            return Some(lengths);
        }
        self.spend(left.len().min(right.len()))?;
        if item.is_scalar() {
            return Some(self.words[left].cmp(&self.words[right]));
        }
        for (left, right) in left.zip(right) {
            let ordering = self.compare(self.words[left], self.words[right], item, order, depth)?;
            if ordering.is_ne() {
                return Some(ordering);
            }
        }
        Some(lengths)
    }

    pub(in crate::rules) fn differ(&mut self, left: i64, right: i64, ty: &Type) -> Option<bool> {
        self.order(left, right, ty).map(Ordering::is_ne)
    }

    /// -1, 0 or 1, as Python orders them.
    pub(in crate::rules) fn sign(&mut self, left: i64, right: i64, ty: &Type) -> Option<i64> {
        self.compare(left, right, ty, Order::Python, 0).map(|ordering| ordering as i64)
    }

    pub(in crate::rules) fn sort(&mut self, list: usize, item: &Type) -> Option<()> {
        self.sort_by(self.items(list), item, Order::Python)
    }

    pub(super) fn sort_by(&mut self, items: Range<usize>, item: &Type, order: Order) -> Option<()> {
        self.spend(items.len() * (items.len() | 1).ilog2() as usize)?;
        if !item.is_scalar() {
            let (top, spare) = (self.top, self.allocate(items.len() / 2)?);
            self.merge_sort(items, spare, item, order)?;
            self.top = top;
        } else if items.len() > FEW {
            self.words[items].sort_unstable();
        } else {
            let numbers = &mut self.words[items];
            for end in 1..numbers.len() {
                let (number, mut place) = (numbers[end], end);
                while place > 0 && numbers[place - 1] > number {
                    numbers[place] = numbers[place - 1];
                    place -= 1;
                }
                numbers[place] = number;
            }
        }
        Some(())
    }

    /// The standard sorts cannot stop when a comparison fails. `spare` has room for half of the items.
    fn merge_sort(&mut self, items: Range<usize>, spare: usize, item: &Type, order: Order) -> Option<()> {
        if items.len() < 2 {
            return Some(());
        }
        let middle = items.start + items.len() / 2;
        self.merge_sort(items.start..middle, spare, item, order)?;
        self.merge_sort(middle..items.end, spare, item, order)?;
        self.words.copy_within(items.start..middle, spare);
        let (mut left, mut right) = (spare..spare + items.len() / 2, middle..items.end);
        for place in items {
            if left.is_empty() {
                break;
            }
            let takes_right = !right.is_empty()
                && self.compare(self.words[right.start], self.words[left.start], item, order, 0)?.is_lt();
            self.words[place] = self.words[if takes_right { right.next() } else { left.next() }?];
        }
        Some(())
    }
}
