//! Chooses between the interpreter and machine code.
//!
//! A rule is interpreted until that has taken about as long as compiling does. Its types are then inferred from the
//! position in hand and the present constants, and again, more widely, if a later one does not fit.

use foldhash::HashMap;

use super::Machine;
use super::host::{Host, Marks};
use super::native::{Halt, Native};
use super::run::FUEL;
use crate::rules::datum::Datum;
use crate::rules::typed::{self, Program, Type, Untyped};
use crate::theory::{Budget, Flow};

/// The steps of the interpreter that take about as long as compiling.
const WARM: u64 = 8 * FUEL as u64;
/// How often the types of a rule may be inferred.
const MOST_INFERENCES: u32 = 12;

struct Compiled {
    program: Program,
    native: Native,
    /// The version of the constants that it has, unless it needs them afresh.
    version: Option<u64>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Cold,
    Compiled(Box<Compiled>),
    Refused(Untyped),
}

/// How `moves` is run.
pub(super) struct Tier {
    stage: Stage,
    /// The count of steps until which the interpreter goes on, if there is anything to compile or to load.
    ready_at: u64,
    /// The first position that was met.
    sample: Option<Vec<i64>>,
    /// The least types that hold what the constants have been.
    constants: HashMap<String, Type>,
    inferences: u32,
}

impl Default for Tier {
    fn default() -> Self {
        Self { stage: Stage::Cold, ready_at: WARM, sample: None, constants: HashMap::default(), inferences: 0 }
    }
}

impl Machine {
    /// Hands `host` the moves from a position by machine code. `None` leaves the position to the interpreter.
    #[inline]
    pub(in crate::rules) fn compiled_moves(
        &mut self,
        position: &[i64],
        player: u8,
        host: &mut dyn Host,
        marks: Option<&Marks<'_>>,
    ) -> Option<Flow> {
        loop {
            let halt = match &mut self.tier.stage {
                Stage::Compiled(compiled) if compiled.version == Some(self.constants_version) => {
                    match compiled.native.run(position, player, host, marks, &self.fuel) {
                        Ok(()) => return Some(Ok(())),
                        Err(Halt::Stopped(stop)) => return Some(Err(stop)),
                        Err(halt) => Some(halt),
                    }
                }
                Stage::Refused(_) => return None,
                _ if self.fuel.spent() < self.tier.ready_at => {
                    self.tier.sample.get_or_insert_with(|| position.to_vec());
                    return None;
                }
                _ => None,
            };
            self.prepare(halt, position, host.budget())?;
        }
    }

    /// Does the next thing that machine code needs before it can take `position`, if there is any.
    #[cold]
    fn prepare(&mut self, halt: Option<Halt>, position: &[i64], budget: &Budget) -> Option<()> {
        let mut tries_again = true;
        let next = match (std::mem::take(&mut self.tier.stage), halt) {
            (Stage::Compiled(compiled), Some(halt)) => self.recover(compiled, halt, position, budget, &mut tries_again),
            (Stage::Compiled(compiled), None) => self.load(compiled, position, budget),
            _ => self.retype(None, position, budget),
        };
        self.tier.stage = next.map_or_else(Stage::Refused, Stage::Compiled);
        tries_again.then_some(())
    }

    /// Mends what has halted machine code, or else leaves this one position to the interpreter.
    fn recover(
        &mut self,
        mut compiled: Box<Compiled>,
        halt: Halt,
        position: &[i64],
        budget: &Budget,
        tries_again: &mut bool,
    ) -> Result<Box<Compiled>, Untyped> {
        if !matches!(halt, Halt::Mismatch) && compiled.program.globals.iter().any(|global| global.changes) {
            // A cache may be half changed.
            compiled.version = None;
        }
        match halt {
            Halt::Failed if compiled.native.is_narrow => return self.compile(compiled.program, false),
            Halt::Mismatch if self.tier.inferences < MOST_INFERENCES => {
                return self.retype(Some(&compiled), position, budget);
            }
            Halt::Full => *tries_again = compiled.native.grow(budget.bytes()),
            // The interpreter finds that out too at its next refill, and says where the rule was.
            Halt::Spent => (compiled.version, self.tier.ready_at) = (None, self.fuel.spent() + FUEL as u64 + 1),
            _ => *tries_again = false,
        }
        Ok(compiled)
    }

    /// Gives machine code the present constants.
    fn load(
        &mut self,
        mut compiled: Box<Compiled>,
        position: &[i64],
        budget: &Budget,
    ) -> Result<Box<Compiled>, Untyped> {
        let value = |global: &typed::Global| match global.changes {
            true => Some(Datum::Dict(Vec::new())),
            false => self.constant(&global.name, budget),
        };
        let values = compiled.program.globals.iter().map(value).collect::<Option<Vec<Datum>>>().ok_or(Halt::Mismatch);
        let (defaults, room) = (self.encoded_defaults(budget), budget.bytes());
        match values.and_then(|values| compiled.native.load(&compiled.program, &values, defaults, room)) {
            Ok(()) => {
                // Constants that change before they have paid for their copy are not copied again at once.
                self.tier.ready_at = self.fuel.spent() + 2 * compiled.native.loaded_words() as u64;
                compiled.version = Some(self.constants_version);
                Ok(compiled)
            }
            Err(Halt::Failed) => self.compile(compiled.program, false),
            Err(Halt::Mismatch) if self.tier.inferences < MOST_INFERENCES => {
                self.retype(Some(&compiled), position, budget)
            }
            Err(Halt::Mismatch) => Err(self.refusal("the constants keep changing their types")),
            Err(_) => Err(self.refusal("the constants are too large")),
        }
    }

    /// Infers the types afresh, so that they hold `position` and the present constants, and compiles the rule.
    fn retype(
        &mut self,
        before: Option<&Compiled>,
        position: &[i64],
        budget: &Budget,
    ) -> Result<Box<Compiled>, Untyped> {
        let mut constants = std::mem::take(&mut self.tier.constants);
        let program =
            self.infer(position, before.and_then(|before| before.program.game.as_ref()), &mut constants, budget);
        self.tier.constants = constants;
        self.tier.inferences += 1;
        self.compile(program?, before.is_none_or(|before| before.native.is_narrow))
    }

    fn compile(&mut self, program: Program, is_narrow: bool) -> Result<Box<Compiled>, Untyped> {
        let native = Native::new(&program, self.shape, is_narrow)?;
        self.tier.ready_at = 0;
        Ok(Box::new(Compiled { program, native, version: None }))
    }

    /// `FILE:LINE` and the reason, if `moves` cannot be compiled for the positions that it has been given.
    pub(in crate::rules) fn why_interpreted(&mut self, budget: &Budget) -> Option<String> {
        if matches!(self.tier.stage, Stage::Cold) {
            self.prepare(None, &self.tier.sample.clone()?, budget);
        }
        let Stage::Refused(Untyped { span, reason }) = &self.tier.stage else { return None };
        Some(format!("{}: {reason}", self.source.place(*span)))
    }

    /// Settles how `moves` is run, so that tests can compare the two ways.
    #[cfg(test)]
    pub(in crate::rules) fn with_tier(mut self, is_native: bool) -> Self {
        self.tier = Tier { ready_at: if is_native { 0 } else { u64::MAX }, ..Tier::default() };
        self
    }

    #[cfg(test)]
    pub(in crate::rules) fn is_native(&self) -> bool {
        matches!(self.tier.stage, Stage::Compiled(_))
    }
}
