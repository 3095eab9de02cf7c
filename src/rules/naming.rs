//! Between the states of a rule and the components that users see and type.
//!
//! A state is shown as its arguments if naming these gives it back. Otherwise some go by their names, as in
//! `(9, last=2)`, and a component with such names passes `valid` and `start` by.

use super::encoding::{self, ESCAPE};
use super::load::Loaded;
use super::state::Words;
use crate::engine::explain::brief;
use crate::text::plural;
use crate::theory::{Arity, Budget, Component, Datum, Error, ErrorKind, Number, Result};

fn too_large(number: &impl ToString) -> Error {
    Error::input(format!("{} is too large for a rule, whose integers go up to 2^63 - 1", brief(number)))
}

pub(super) fn signed(numbers: &[u64]) -> Result<Words> {
    numbers.iter().map(|number| i64::try_from(*number).map_err(|_| too_large(number))).collect()
}

fn plain(words: &[i64]) -> Component {
    if words.contains(&ESCAPE) {
        return Component::of_fields(encoding::decode(words), Vec::new());
    }
    Component::new(words.iter().copied().map(Number::from_i64))
}

impl Loaded {
    pub(super) fn arity(&self) -> Arity {
        match (self.named.least, self.named.most) {
            (_, usize::MAX) => Arity::Any,
            (0, most) => Arity::Fixed(most),
            (least, _) => Arity::Fixed(least),
        }
    }

    /// The arguments of a component, in the encoding of no fixed width.
    pub(super) fn words(&self, component: &Component) -> Result<Words> {
        let mut words = Vec::new();
        let Some((given, named)) = component.fields() else {
            let integer = |number: &Number| number.to_i64().ok_or_else(|| too_large(number));
            let integers: Words = component.numbers().iter().map(integer).collect::<Result<_>>()?;
            if !integers.contains(&ESCAPE) {
                return Ok(integers);
            }
            integers.into_iter().for_each(|integer| encoding::encode(&Datum::Int(integer), &mut words));
            return Ok(words.into());
        };
        given.iter().for_each(|field| encoding::encode(field, &mut words));
        for parameter in self.state_parameters.iter().skip(given.len()).take(named.len()) {
            let found = named.iter().find(|(name, _)| name == parameter.trim_start_matches('*'));
            let (_, field) = found.ok_or_else(|| self.misnamed())?;
            let fields = field.items().filter(|_| parameter.starts_with('*')).unwrap_or(std::slice::from_ref(field));
            fields.iter().for_each(|field| encoding::encode(field, &mut words));
        }
        if !named.is_empty() && given.len() + named.len() > self.state_parameters.len() {
            return Err(self.misnamed());
        }
        Ok(words.into())
    }

    fn misnamed(&self) -> Error {
        let (name, parameters) = (&self.machine.source.name, self.state_parameters.join(", "));
        Error::input(format!("that is not a position of {name}, whose `moves` takes ({parameters})"))
    }

    /// The component for a state.
    pub(super) fn component(&mut self, state: &[i64], budget: &Budget) -> Result<Component> {
        let count = if state.contains(&ESCAPE) { encoding::decode(state).len() } else { state.len() };
        let width = if let Arity::Fixed(width) = self.arity() { width } else { count };
        if count == width {
            match self.begin(state, budget) {
                Ok(named) if named[..] == *state => return Ok(plain(state)),
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                _ => {}
            }
        }
        let mut given = encoding::decode(state);
        let is_seen = width < count && given[..width].iter().all(|field| field.integer().is_some());
        let positional = self.state_parameters.iter().filter(|name| !name.starts_with('*')).count();
        let kept = if is_seen { width.min(positional) } else { 0 };
        let (mut rest, mut named) = (given.split_off(kept).into_iter(), Vec::new());
        for parameter in &self.state_parameters[kept..] {
            named.extend(match parameter.strip_prefix('*') {
                Some(name) => Some((name.to_owned(), Datum::Tuple(rest.by_ref().collect()))),
                None => rest.next().map(|field| (parameter.clone(), field)),
            });
        }
        Ok(Component::of_fields(given, named))
    }

    /// The state for a component that a user typed.
    pub(super) fn typed(&mut self, component: &Component, budget: &Budget) -> Result<Words> {
        let words = self.words(component)?;
        match component.fields() {
            Some((_, [_, ..])) if self.takes(&words) => Ok(words),
            Some((_, [_, ..])) => Err(self.misnamed()),
            _ => self.begin(&words, budget),
        }
    }

    fn takes(&self, state: &[i64]) -> bool {
        (self.machine.shape.least..=self.machine.shape.most).contains(&encoding::decode(state).len())
    }

    pub(super) fn accepts(&mut self, named: &[i64], budget: &Budget) -> Result<bool> {
        self.valid.map_or(Ok(true), |valid| self.machine.holds(valid, named, budget))
    }

    /// The state for the arguments that a user named. Strings and tuples that `start` cannot take are taken for the
    /// state that it would have made.
    pub(super) fn begin(&mut self, named: &[i64], budget: &Budget) -> Result<Words> {
        let is_structured = named.contains(&ESCAPE);
        match self.start_from(named, is_structured, budget) {
            Err(error)
                if error.kind() == ErrorKind::Input && is_structured && self.start.is_some() && self.takes(named) =>
            {
                Ok(named.into())
            }
            state => state,
        }
    }

    fn start_from(&mut self, named: &[i64], is_structured: bool, budget: &Budget) -> Result<Words> {
        let count = if is_structured { encoding::decode(named).len() } else { named.len() };
        if !(self.named.least..=self.named.most).contains(&count) {
            let takes = if self.named.most > self.named.least { "at least " } else { "" };
            let (name, needed) = (&self.machine.source.name, plural(self.named.least as u64, "number"));
            return Err(Error::input(format!("{name} takes {takes}{needed}, but was given {count}")));
        }
        if !self.accepts(named, budget)? {
            let (shown, name) = (brief(&plain(named)), &self.machine.source.name);
            return Err(Error::input(format!("{shown} is not a position of {name}: its `valid` says no")));
        }
        Ok(match self.start {
            Some(start) => self.machine.position(start, named, budget)?.into(),
            None => named.into(),
        })
    }
}
