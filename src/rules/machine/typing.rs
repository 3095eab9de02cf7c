//! Finds the typed form of a rule from the values that the interpreter has in hand.

use foldhash::HashMap;

use super::Machine;
use super::heap::Object;
use crate::rules::code::Value;
use crate::rules::datum::Datum;
use crate::rules::encoding;
use crate::rules::plan::bit_of;
use crate::rules::typed::{self, Game, Program, Type, Untyped};
use crate::theory::Budget;

/// A longer range is not written out as a constant.
const LONGEST_RANGE: u64 = 1 << 20;

impl Machine {
    /// The typed form for a position. `constants` are the types that the constants have had, and `before` is the game
    /// of an earlier inference: the new types hold their values too.
    pub(super) fn infer(
        &mut self,
        position: &[i64],
        before: Option<&Game>,
        constants: &mut HashMap<String, Type>,
        budget: &Budget,
    ) -> Result<Program, Untyped> {
        for slot in self.program.library_globals..self.program.globals.len() {
            let (name, plan) = (self.program.globals[slot].clone(), &self.program.plan);
            let is_used = plan.of_rule == 0 || plan.of_rule >> bit_of(slot) & 1 == 1;
            let earlier = constants.remove(&name);
            if let Some(ty) = is_used.then(|| Type::of(&self.constant(&name, budget)?)).flatten() {
                constants.insert(name, earlier.and_then(|earlier| earlier.join(&ty)).unwrap_or(ty));
            }
        }
        let global = |name: &str| constants.get(name).cloned();
        let arguments: Option<Vec<Type>> = match self.shape.fixed {
            true => Some(vec![Type::Int; position.len()]),
            false => encoding::decode(position).iter().map(Type::of).collect(),
        };
        let untyped = || self.refusal("the values in its positions have no one type");
        let arguments = arguments.ok_or_else(untyped)?;
        let program = match before {
            Some(game) => typed::infer_game_from(&self.source, &joined(game, arguments).ok_or_else(untyped)?, &global),
            None => typed::infer_game(&self.source, &arguments, &global),
        }?;
        if let Some(span) = program.set_order {
            return Err(Untyped { span, reason: "the moves may depend on the order of this set: sort it".to_owned() });
        }
        match program.globals.iter().find(|global| global.changes && !global.name.starts_with('@')) {
            Some(global) => Err(self.refusal(&format!("`moves` changes `{}`, a variable of the file", global.name))),
            None => Ok(program),
        }
    }

    /// A reason that concerns `moves` as a whole.
    pub(super) fn refusal(&self, reason: &str) -> Untyped {
        Untyped { span: self.program.codes[self.emitter.1 as usize].span, reason: reason.to_owned() }
    }

    /// A copy of a variable of the file, if it holds plain data.
    pub(super) fn constant(&mut self, name: &str, budget: &Budget) -> Option<Datum> {
        self.copied(self.global(name)?, budget)
    }

    fn copied(&mut self, value: Value, budget: &Budget) -> Option<Datum> {
        if matches!(self.heap.get(value), Some(Object::Range(range)) if range.length > LONGEST_RANGE) {
            return None;
        }
        self.run(&mut &*budget, |run| run.datum(value, 0).ok())
    }

    /// The encoded default of each positional parameter of `moves`, or no words where it has none.
    pub(super) fn encoded_defaults(&mut self, budget: &Budget) -> Vec<Vec<i64>> {
        let Some(Object::Function { code, values }) = self.heap.get(self.emitter.0) else { return Vec::new() };
        let defaults = values[..self.program.codes[*code as usize].positional].to_vec();
        let encoded = |default: Value| {
            let (mut words, datum) = (Vec::new(), (default != Value::Unset).then(|| self.copied(default, budget)));
            datum.flatten().iter().for_each(|datum| encoding::encode(datum, &mut words));
            words
        };
        defaults.into_iter().map(encoded).collect()
    }
}

/// The least types for the fields of a state that hold these arguments too.
fn joined(game: &Game, arguments: Vec<Type>) -> Option<Vec<Type>> {
    let mut fields: Vec<Type> = game.state.iter().map(|field| field.1.clone()).collect();
    let last = fields.len().checked_sub(1)?;
    for (place, argument) in arguments.into_iter().enumerate() {
        let argument = if game.is_starred && place >= last { Type::row(argument) } else { argument };
        fields[place.min(last)] = fields[place.min(last)].join(&argument)?;
    }
    Some(fields)
}
