//! Names the mistake, where a model of it prints what the program printed on every input that was tried.

use super::subject::{Bench, Trial};
use crate::engine::heaps::HeapFormula;
use crate::judge::generate::Input;
use crate::judge::stress::compare::same_tokens;
use crate::judge::stress::hints::{OVERFLOW, breaks_at_32_bits};
use crate::judge::stress::strategy::Hint;
use crate::judge::{Format, Judge};
use crate::solver::Solver;
use crate::text::decode;
use crate::theory::{Convention, ErrorKind, Result, Setting};

/// A model must explain this many wrong outputs, besides contradicting none.
const ENOUGH: usize = 3;

/// The positions that a mistaken program would be answering about, unless the mistake leaves that open.
/// The flag says that negative piles behave as in two's complement, which holds for Nim's XOR.
type Model = fn(&Input, bool) -> Option<Vec<Vec<u64>>>;

const NOT_PERSISTING: &str =
    "the output matches a program whose updates do not persist: pile x must stay y, so store it";

const UPDATE_MODELS: &[(Model, &str)] = &[
    (subtracting, "the output matches a program that subtracts y from pile x; the update sets pile x to y"),
    (restoring, NOT_PERSISTING),
    (not_storing, NOT_PERSISTING),
    (counting_from_zero, "the output matches a program that counts piles from 0; x counts from 1"),
];

fn after_each(input: &Input, mut update: impl FnMut(&mut Vec<u64>, usize, u64) -> Option<()>) -> Option<Vec<Vec<u64>>> {
    let mut piles = input.positions[0].clone();
    input.updates.iter().map(|&(place, size)| update(&mut piles, place, size).map(|()| piles.clone())).collect()
}

fn subtracting(input: &Input, wraps: bool) -> Option<Vec<Vec<u64>>> {
    // Larger numbers would wrap in a way that depends on the program's types.
    let wraps = wraps && input.sizes().all(|size| size < 1 << 20);
    after_each(input, |piles, place, size| {
        piles[place] = if wraps { piles[place].wrapping_sub(size) } else { piles[place].checked_sub(size)? };
        Some(())
    })
}

fn restoring(input: &Input, _: bool) -> Option<Vec<Vec<u64>>> {
    after_each(input, |piles, place, size| {
        piles.clone_from(&input.positions[0]);
        piles[place] = size;
        Some(())
    })
}

/// The running XOR is kept, but the pile that is taken out of it is always the first one read.
fn not_storing(input: &Input, _: bool) -> Option<Vec<Vec<u64>>> {
    after_each(input, |piles, place, size| {
        piles.extend([input.positions[0][place], size]);
        Some(())
    })
}

fn counting_from_zero(input: &Input, _: bool) -> Option<Vec<Vec<u64>>> {
    after_each(input, |piles, place, size| piles.get_mut(place + 1).map(|pile| *pile = size))
}

fn as_given(input: &Input, _: bool) -> Option<Vec<Vec<u64>>> {
    Some((0..input.answers()).map(|index| input.asked(index)).collect())
}

fn truncated(input: &Input, _: bool) -> Option<Vec<Vec<u64>>> {
    let mut positions = as_given(input, false)?;
    positions.iter_mut().flatten().for_each(|size| *size &= u64::from(u32::MAX));
    Some(positions)
}

fn matches(model: Model, solver: &mut Solver, judge: &Judge, history: &[Trial]) -> Result<bool> {
    let (rules, budget) = solver.begin();
    let wraps = rules.heap_formula(budget)? == Some(HeapFormula::Size);
    let (judge, mut explained) = (Judge::new(Format::Cases).with_words(judge.words.clone()), 0);
    for trial in history.iter().filter(|trial| trial.expected.is_some()) {
        let Some(positions) = model(&trial.input, wraps) else { continue };
        let (text, mut output) = (Input { positions, updates: Vec::new() }.text(Format::Cases)?, Vec::new());
        match judge.run(solver, &text[..], &mut output) {
            Ok(()) if !same_tokens(&decode(&output), &trial.got) => return Ok(false),
            Ok(()) => explained += usize::from(trial.fault.is_some()),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            // A mistake may lead to positions that the game does not have.
            Err(error) if error.kind() == ErrorKind::Input => {}
            Err(_) => break,
        }
    }
    Ok(explained >= ENOUGH)
}

/// The mistakes that the runs so far point to. `smallest` is the shrunk failure.
pub(super) fn hints(bench: &mut Bench<'_, '_>, smallest: &Trial) -> Result<Vec<Hint>> {
    let (solver, judge, history) = (&mut *bench.subject.solver, bench.subject.judge, &bench.history);
    let mut hints = Vec::new();
    for &(model, hint) in UPDATE_MODELS.iter().filter(|_| judge.format == Format::Updates) {
        if matches(model, solver, judge, history)? {
            hints.push((hint.to_owned(), None));
        }
    }
    hints.dedup();
    if matches(truncated, solver, judge, history)? || breaks_at_32_bits(history, smallest) {
        hints.push((OVERFLOW.to_owned(), None));
    }
    let (other, remedy) = match solver.convention() {
        Convention::Normal => (Convention::Misere, "add"),
        Convention::Misere => (Convention::Normal, "drop"),
    };
    let mut other_solver = solver.reopen(&solver.settings.clone().with_convention(other))?;
    if matches(as_given, &mut other_solver, judge, history)? {
        let hint = format!("the output matches {other}; if the statement asks for that, {remedy} the setting");
        hints.push((hint, Some(Setting::Misere)));
    }
    Ok(hints)
}
