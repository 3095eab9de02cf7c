//! From the typed form of a rule to a relation between a position and its moves. Whatever is not understood is an
//! error, never an approximation. Integers have no bound here, as in Python.

mod course;
mod expression;
mod loops;
mod run;
mod value;

use self::run::Run;
use self::value::{Item, Step, Value, ending_code};
use super::logic::{Logic, Term};
use crate::rules::Closed;
use crate::rules::typed::Type;
use crate::theory::{Outcome, Result};

/// A move for each choice of `variables` that meets `guard`.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub(crate) variables: Vec<Term>,
    pub(crate) guard: Term,
    /// The numbers of each component that it leaves.
    pub(crate) parts: Vec<Vec<Term>>,
    /// The result for the mover, if it ends the game.
    pub(crate) ending: Option<Outcome>,
}

/// A value, and where computing it would fail.
#[derive(Clone, Debug)]
pub(crate) struct Partial<T> {
    pub(crate) value: T,
    pub(crate) fails: Term,
}

fn run<T>(logic: &Logic, closed: &Closed, work: impl FnOnce(&mut Run<'_>) -> Step<T>) -> Result<Partial<T>> {
    let mut run = Run::new(logic, closed);
    let value = work(&mut run).map_err(|reason| closed.refusal(run.span, &format!("it has {reason}")))?;
    Ok(Partial { value, fails: logic.any(run.scope.failures) })
}

/// The result of a function of integers.
pub(crate) fn result(logic: &Logic, closed: &Closed, arguments: &[Term]) -> Result<Partial<Term>> {
    let arguments = arguments.iter().copied().map(Value::Number).collect();
    run(logic, closed, |run| run.call(closed.entry, arguments, logic.truth(true))?.number())
}

/// The moves from the position with these numbers.
pub(crate) fn moves(logic: &Logic, closed: &Closed, position: &[Term]) -> Result<Partial<Vec<Family>>> {
    run(logic, closed, |run| {
        let game = closed.program.game.as_ref().ok_or("no moves")?;
        run.span = closed.program.functions[closed.entry].span;
        let plain = game.state.len() - usize::from(game.is_starred);
        let is_numbers = |(place, (_, ty)): (usize, &(String, Type))| match ty {
            Type::Sequence(_, item) if place == plain => **item == Type::Int,
            _ => *ty == Type::Int,
        };
        let fits = plain == position.len() || (game.is_starred && plain < position.len());
        if game.features.partizan {
            return Err("two different players");
        } else if !fits || !game.state.iter().enumerate().all(is_numbers) {
            return Err("positions that hold more than the numbers that a user names");
        }
        let mut arguments: Vec<Value> = position.iter().copied().map(Value::Number).collect();
        let rest = arguments.split_off(plain);
        arguments.extend(game.is_starred.then(|| Value::list(logic, rest)));
        run.call(closed.entry, arguments, logic.truth(true))?;

        let mut all = Vec::new();
        for made in run.scope.moves.iter().filter(|made| !logic.is_false(made.guard)) {
            all.extend(
                families(logic, made, game.is_starred)?.into_iter().filter(|family| !logic.is_false(family.guard)),
            );
        }
        Ok(all)
    })
}

/// What one `yield` gives, apart by the ending and by the lengths of the parts.
fn families(logic: &Logic, made: &Item, is_starred: bool) -> Step<Vec<Family>> {
    let [ending, parts] = made.value.fields()? else { return Err(value::NOT_FOLLOWED) };
    let ending = ending.number()?;
    let family = |code: i128, guard: Term, parts, outcome| {
        let guard = logic.all([made.guard, guard, logic.equal(ending, logic.integer(code))]);
        Family { variables: made.variables.clone(), guard, parts, ending: outcome }
    };
    let ends = |outcome| family(ending_code(outcome), logic.truth(true), Vec::new(), Some(outcome));
    let mut families = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(ends).to_vec();
    for (guard, parts) in parts.shapes(logic)? {
        let mut ways = vec![(guard, Vec::new())];
        for part in parts {
            let own = numbers(logic, &part, is_starred)?;
            let extend = |(guard, earlier): &(Term, Vec<Vec<Term>>)| {
                let with = |(own, numbers): &(Term, Vec<Term>)| {
                    (logic.all([*guard, *own]), [&earlier[..], std::slice::from_ref(numbers)].concat())
                };
                Vec::from_iter(own.iter().map(with))
            };
            ways = ways.iter().flat_map(extend).collect();
            if ways.len() > 256 {
                return Err("too many cases");
            }
        }
        families.extend(ways.into_iter().map(|(guard, parts)| family(-1, guard, parts, None)));
    }
    Ok(families)
}

/// The numbers that a state may have, each with their condition.
fn numbers(logic: &Logic, state: &Value, is_starred: bool) -> Step<Vec<(Term, Vec<Term>)>> {
    let fields = state.fields()?;
    let (plain, shapes) = match fields.split_last().filter(|_| is_starred) {
        Some((rest, plain)) => (plain, rest.shapes(logic)?),
        None => (fields, vec![(logic.truth(true), Vec::new())]),
    };
    let all = |(guard, rest): (Term, Vec<Value>)| {
        Ok((guard, plain.iter().chain(&rest).map(Value::number).collect::<Step<_>>()?))
    };
    shapes.into_iter().map(all).collect()
}
