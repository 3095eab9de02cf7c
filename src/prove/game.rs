//! A rule as the proofs see it.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::logic::{Logic, Term};
use super::relation::{self, Family, Partial};
use crate::rules::{Closed, Rule};
use crate::theory::{Budget, Convention, Error, ErrorKind, Result};

/// Says why there is no proof.
pub(super) fn undecided(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Undecided, reason)
}

/// A rule with its constants, under one convention.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) rule: Rule,
    pub(super) constants: Vec<(String, String)>,
    pub(super) convention: Convention,
    /// The names of the numbers of a position; a starred one is last, with its star.
    pub(super) parameters: Vec<String>,
    pub(super) has_valid: bool,
}

impl Game {
    pub(super) fn is_list(&self) -> bool {
        self.parameters.last().is_some_and(|name| name.starts_with('*'))
    }

    /// The fewest numbers of a position.
    pub(super) fn shortest(&self) -> usize {
        (self.parameters.len() - usize::from(self.is_list())).max(1)
    }

    /// What the number at `place` is called.
    pub(super) fn name(&self, place: usize) -> String {
        let last = self.parameters.len() - 1;
        match self.parameters[place.min(last)].strip_prefix('*') {
            Some(list) => format!("{list}[{}]", place - last),
            None => self.parameters[place.min(last)].clone(),
        }
    }
}

/// Translates a game into one logic. It types the rule once for each length of a position.
pub(super) struct Translation<'a> {
    pub(super) logic: &'a Logic,
    pub(super) game: &'a Game,
    pub(super) budget: &'a Budget,
    typed: RefCell<HashMap<usize, Rc<Closed>>>,
}

impl<'a> Translation<'a> {
    pub(super) fn new(logic: &'a Logic, game: &'a Game, budget: &'a Budget) -> Self {
        Self { logic, game, budget, typed: RefCell::default() }
    }

    /// The moves from a position, whose numbers may have any sign.
    pub(super) fn moves(&self, position: &[Term]) -> Result<Partial<Vec<Family>>> {
        self.budget.check()?;
        let known = self.typed.borrow().get(&position.len()).cloned();
        let typed =
            || Closed::of_moves(&self.game.rule, &self.game.constants, position.len(), self.budget).map(Rc::new);
        let closed = known.map_or_else(typed, Ok)?;
        self.typed.borrow_mut().insert(position.len(), Rc::clone(&closed));
        relation::moves(self.logic, &closed, position)
    }

    /// Whether a user may name the position with these variables.
    pub(super) fn is_valid(&self, position: &[Term]) -> Result<Term> {
        let Game { rule, constants, has_valid, .. } = self.game;
        if !has_valid {
            return Ok(self.logic.truth(true));
        }
        let names: Vec<String> = (0..position.len()).map(|place| format!("_{place}")).collect();
        let call = format!("1 if valid({}) else 0", names.join(", "));
        let closed = Closed::of_expression(&call, &names, names.len(), Some(rule), constants, self.budget)?;
        let Partial { value, fails } = relation::result(self.logic, &closed, position)?;
        Ok(self.logic.all([self.logic.not(fails), self.logic.is_not_zero(value)]))
    }
}

/// Whether some move of `families` meets `condition`.
pub(super) fn some_move(logic: &Logic, families: &[Family], mut condition: impl FnMut(&Family) -> Term) -> Term {
    logic.any(
        families.iter().map(|family| logic.exists(&family.variables, logic.all([family.guard, condition(family)]))),
    )
}
