//! `collections.deque`.

use super::heap::{Deque, ITEM, Object};
use super::run::Run;
use super::sequences::place;
use crate::rules::code::Value;
use crate::rules::library::{Builtin, Method};
use crate::theory::{Error, Result, saturated_size};

impl Run<'_> {
    pub(super) fn new_deque(&mut self, items: Option<Value>, longest: Option<Value>) -> Result<Value> {
        let longest =
            longest.filter(|&longest| longest != Value::None).map(|longest| self.integer(longest)).transpose()?;
        let longest = longest.map(u64::try_from).transpose().map_err(|_| Error::input("`maxlen` is negative"))?;
        let longest = longest.map(saturated_size);
        let deque = self.allocate(Object::Deque(Box::new(Deque { longest, ..Deque::default() })))?;
        items.map_or(Ok(()), |items| self.for_each(items, |run, item| run.enqueue(deque, item, false)))?;
        Ok(deque)
    }

    fn deque_mut(&mut self, deque: Value) -> &mut Deque {
        match self.heap.get_mut(deque) {
            Some(Object::Deque(deque)) => deque,
            _ => unreachable!("callers check for a deque"),
        }
    }

    /// A deque whose items are about to move.
    fn moving(&mut self, deque: Value) -> &mut Deque {
        let deque = self.deque_mut(deque);
        deque.changes = deque.changes.wrapping_add(1);
        deque
    }

    fn enqueue(&mut self, this: Value, item: Value, in_front: bool) -> Result<()> {
        let items = &self.deque_mut(this).items;
        if items.len() == items.capacity() {
            let more = items.len().max(4);
            self.reserve(more, ITEM)?;
        }
        let Deque { items, longest, .. } = self.moving(this);
        if in_front {
            items.push_front(item)
        } else {
            items.push_back(item)
        }
        if longest.is_some_and(|longest| items.len() > longest) {
            _ = if in_front { items.pop_back() } else { items.pop_front() };
        }
        Ok(())
    }

    /// Deletes the item if `value` is unset.
    pub(super) fn set_in_deque(&mut self, deque: Value, index: Value, value: Value) -> Result<()> {
        let length = self.length(deque).unwrap_or(0);
        let place = place(self.integer(index)?, length)?;
        if value == Value::Unset {
            self.moving(deque).items.remove(place);
            return self.spend(place.min(length - place));
        }
        self.deque_mut(deque).items[place] = value;
        Ok(())
    }

    /// `None` if deques have no such method, or it takes other arguments.
    pub(super) fn deque_method(&mut self, method: Method, this: Value, arguments: &[Value]) -> Result<Option<Value>> {
        let length = self.length(this).unwrap_or(0);
        let empty = || Error::input("the deque is empty");
        match (method, arguments) {
            (Method::Append | Method::AppendLeft, &[item]) => self.enqueue(this, item, method == Method::AppendLeft)?,
            (Method::Pop, []) => return self.moving(this).items.pop_back().ok_or_else(empty).map(Some),
            (Method::PopLeft, []) => return self.moving(this).items.pop_front().ok_or_else(empty).map(Some),
            (Method::Extend | Method::ExtendLeft, &[more]) => {
                for item in self.items(more)? {
                    self.enqueue(this, item, method == Method::ExtendLeft)?;
                }
            }
            (Method::Rotate, [] | [_]) => {
                let steps = arguments.first().map_or(Ok(1), |&steps| self.integer(steps))?;
                let steps = steps.checked_rem_euclid(length as i64).unwrap_or(0) as usize;
                self.moving(this).items.rotate_right(steps);
                self.spend(steps.min(length - steps))?;
            }
            (Method::Clear, []) => self.moving(this).items.clear(),
            (Method::Copy, []) => return self.shallow_copy(this).map(Some),
            (Method::Reverse, []) => {
                self.moving(this).items.make_contiguous().reverse();
                self.spend(length)?;
            }
            (Method::Count | Method::Index, _) => {
                let list = self.builtin(Builtin::List, &[this])?;
                return self.method(method, list, arguments).map(Some);
            }
            (Method::Remove, &[item]) => {
                let items = self.items(this)?;
                let place = self.position(&items, item)?.ok_or_else(|| self.absent(item))?;
                self.moving(this).items.remove(place);
            }
            (Method::Insert, &[index, item]) => {
                if self.deque_mut(this).longest == Some(length) {
                    return Err(Error::input("the deque is full"));
                }
                let place = self.places(length, [Value::Int(self.integer(index)?), Value::None, Value::None])?.start;
                self.reserve(2, ITEM).and_then(|()| self.spend(length))?;
                self.moving(this).items.insert(place as usize, item);
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::None))
    }
}
