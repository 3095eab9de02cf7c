//! Dictionaries, with `Counter` and `defaultdict`.

use super::heap::{ITEM, Items, Missing, Object, View};
use super::run::Run;
use super::table::SMALLEST;
use crate::rules::code::{Binary, Kind, Value};
use crate::rules::library::{Builtin, Method};
use crate::theory::{Error, Result, clamped_size};

impl Run<'_> {
    pub(super) fn new_dict(&mut self, missing: Missing, items: Option<Value>) -> Result<Value> {
        let dictionary = self.allocate(Object::Dict { missing, table: self.heap.table(SMALLEST, true) })?;
        let counting = matches!(missing, Missing::Zero).then_some(Binary::Add);
        items.map_or(Ok(()), |items| self.update(dictionary, items, counting))?;
        Ok(dictionary)
    }

    pub(super) fn pairs(&self, dictionary: Value) -> Result<Vec<(Value, Value)>> {
        let table = self.table(dictionary);
        self.afford(table.slots.len(), ITEM)?;
        Ok(table.entries().map(|slot| (slot.key, slot.value)).collect())
    }

    /// Takes in a dictionary or some pairs; or with an operator, adds or subtracts the counts of a dictionary or of
    /// some items.
    fn update(&mut self, dictionary: Value, other: Value, counting: Option<Binary>) -> Result<()> {
        let put = |run: &mut Self, key: Value, value: Value| match counting {
            Some(operator) => {
                let table = run.table(dictionary);
                if let Ok(place) = run.find(table, key, run.hash(key, 0)?, 0)? {
                    let count = table.slots[place].value;
                    run.table_mut(dictionary).slots[place].value = run.binary(operator, false, count, value)?;
                    return Ok(());
                }
                run.binary(operator, false, Value::Int(0), value).and_then(|count| run.insert(dictionary, key, count))
            }
            None => run.insert(dictionary, key, value),
        };
        if let Some(Object::Dict { .. }) = self.heap.get(other) {
            // An empty counter takes the values as they are.
            let copies = counting == Some(Binary::Add) && !self.truth(dictionary);
            return self.pairs(other)?.into_iter().try_for_each(|(key, value)| {
                if copies { self.insert(dictionary, key, value) } else { put(self, key, value) }
            });
        }
        self.for_each(other, |run, item| {
            if counting.is_some() {
                return put(run, item, Value::Int(1));
            }
            if let (&[key, value], None) = (run.slice_of(item), run.type_of(item).filter(|&kind| kind == Builtin::Str))
            {
                return put(run, key, value);
            }
            match run.items(item)?[..] {
                [key, value] => put(run, key, value),
                _ => Err(Error::input("a dictionary is made from pairs")),
            }
        })
    }

    /// `|` on two dictionaries.
    pub(super) fn merged(&mut self, in_place: bool, left: Value, right: Value) -> Result<Value> {
        let makes = |dictionary| match self.heap.get(dictionary) {
            Some(&Object::Dict { missing: missing @ Missing::Make(_), .. }) => Some(missing),
            _ => None,
        };
        let missing = makes(left).or(makes(right)).unwrap_or(Missing::Fail);
        let result = if in_place { left } else { self.new_dict(missing, Some(left))? };
        self.update(result, right, None).map(|()| result)
    }

    /// `+`, `-`, `&` or `|` on counters, which keeps the positive counts.
    pub(super) fn combine_counts(
        &mut self,
        operator: Binary,
        in_place: bool,
        left: Value,
        right: Value,
    ) -> Result<Value> {
        let operator = match operator {
            Binary::And => Binary::Min,
            Binary::Or => Binary::Max,
            _ => operator,
        };
        let (mut entries, zero) = (self.pairs(left)?, Value::Int(0));
        for (key, _) in self.pairs(right)? {
            entries.extend(self.lookup(left, key)?.is_none().then_some((key, zero)));
        }
        let result = self.new_dict(Missing::Zero, None)?;
        for (key, count) in entries {
            let count = self.binary(operator, false, count, self.lookup(right, key)?.unwrap_or(zero))?;
            if self.is_less(zero, count)? {
                self.insert(result, key, count)?;
            }
        }
        if in_place {
            self.table_mut(left).clear();
            return self.update(left, result, None).map(|()| left);
        }
        Ok(result)
    }

    /// `None` if the dictionary has no such method, or it takes other arguments.
    pub(super) fn dict_method(
        &mut self,
        method: Method,
        this: Value,
        missing: Missing,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        let (default, counts) = (arguments.get(1).copied(), matches!(missing, Missing::Zero));
        Ok(Some(match (method, arguments) {
            (Method::Get, &[key] | &[key, _]) => self.lookup(this, key)?.or(default).unwrap_or(Value::None),
            (Method::Pop, &[key] | &[key, _]) => self.remove(this, key)?.or(default).ok_or_else(|| self.absent(key))?,
            (Method::SetDefault, &[key] | &[key, _]) => match (self.lookup(this, key)?, default.unwrap_or(Value::None))
            {
                (Some(value), _) => value,
                (None, value) => self.insert(this, key, value).map(|()| value)?,
            },
            (Method::PopItem, []) => {
                let slot = self.table_mut(this).pop_last().ok_or_else(|| Error::input("the dictionary is empty"))?;
                self.sequence_of(Kind::Tuple, &[slot.key, slot.value])?
            }
            (Method::Keys, []) => self.allocate(Object::View(View::Keys, this))?,
            (Method::Values, []) => self.allocate(Object::View(View::Values, this))?,
            (Method::Items, []) => self.allocate(Object::View(View::Items, this))?,
            (Method::Copy, []) => self.shallow_copy(this)?,
            (Method::Update, &[other]) => {
                self.update(this, other, counts.then_some(Binary::Add)).map(|()| Value::None)?
            }
            (Method::Clear, []) => {
                self.table_mut(this).clear();
                Value::None
            }
            _ if counts => return self.counter_method(method, this, arguments),
            _ => return Ok(None),
        }))
    }

    fn counter_method(&mut self, method: Method, this: Value, arguments: &[Value]) -> Result<Option<Value>> {
        Ok(Some(match (method, arguments) {
            (Method::Subtract, &[other]) => self.update(this, other, Some(Binary::Subtract)).map(|()| Value::None)?,
            (Method::Total, []) => {
                let counts = self.allocate(Object::View(View::Values, this))?;
                self.builtin(Builtin::Sum, &[counts])?
            }
            (Method::MostCommon, [] | [_]) => {
                let most = arguments.first().filter(|&&most| most != Value::None).map(|&most| self.integer(most));
                let most = most.transpose()?.map_or(usize::MAX, clamped_size);
                let mut list = |view| {
                    self.allocate(Object::View(view, this)).and_then(|view| self.builtin(Builtin::List, &[view]))
                };
                let (pairs, counts) = (list(View::Items)?, list(View::Values)?);
                self.sort_by(pairs, counts, true)?;
                self.items_mut(pairs).truncate(most);
                pairs
            }
            (Method::Elements, []) => {
                let mut items = Items::new();
                for (key, count) in self.pairs(this)? {
                    let count = clamped_size(self.integer(count)?);
                    self.fit(items.len().saturating_add(count), 2 * ITEM).and_then(|()| self.spend(count))?;
                    items.extend(std::iter::repeat_n(key, count));
                }
                self.sequence(Kind::Tuple, items).and_then(|items| self.forwards(items))?
            }
            _ => return Ok(None),
        }))
    }
}
