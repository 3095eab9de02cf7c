//! The rules of a game, in terms of components.

use super::facts::Facts;
use crate::theory::{Budget, Component, Effect, Flow, Move, Result, Stop, until_stopped};

/// Receives each move as the components that it leaves.
pub(crate) type MoveSink<'a> = dyn FnMut(&[Component]) -> Flow + 'a;

/// The same, with whatever else the move does.
pub(crate) type EffectSink<'a> = dyn FnMut(&[Component], Effect) -> Flow + 'a;

/// The positions of a game and the moves between them.
pub(crate) trait Moves {
    /// What holds for the whole game. It never changes.
    fn facts(&self) -> Facts;

    /// Emits every legal move once, the smallest take first. The sink must not call back into the game.
    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow;

    /// The same where the players may differ, and a move may score, end the game or give another turn.
    fn moves_for(&self, _player: u8, from: &Component, budget: &Budget, sink: &mut EffectSink<'_>) -> Flow {
        self.moves(from, budget, &mut |parts| sink(parts, Effect::NONE))
    }

    /// Whether tables, counts and discovery visit the component with these numbers.
    fn valid(&self, _numbers: &[u64], _budget: &Budget) -> Result<bool> {
        Ok(true)
    }

    /// Turns a component that a user named, of the right arity, into a state, or says what is wrong with it.
    fn start(&self, named: Component, _budget: &Budget) -> Result<Component> {
        Ok(named)
    }

    /// The numbers in the definition of the game, beyond which its moves may be of a new kind.
    fn landmarks(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Independent parts that add up to `component` under either convention, if moves do not already leave them apart.
    fn parts(&self, _component: &Component) -> Option<Vec<Component>> {
        None
    }
}

/// Every move from a component, within the budget.
pub(crate) fn all_moves(
    rules: &(impl Moves + ?Sized),
    from: &Component,
    budget: &Budget,
) -> Result<Vec<Vec<Component>>> {
    let (mut moves, mut bytes, mut meter) = (Vec::new(), 0, budget.meter());
    until_stopped(rules.moves(from, budget, &mut |parts| {
        meter.spend(16)?;
        bytes += 64 + parts.iter().map(Component::bytes).sum::<u64>();
        budget.fit(bytes, "the list of moves")?;
        moves.push(parts.to_vec());
        Ok(())
    }))?;
    Ok(moves)
}

/// The first `limit` moves that `player` has in the component at `index` of a position, within the budget.
pub(crate) fn first_moves(
    rules: &(impl Moves + ?Sized),
    position: &[Component],
    index: usize,
    player: u8,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Move>> {
    let (mut moves, mut bytes, mut meter) = (Vec::new(), 0, budget.meter());
    until_stopped(rules.moves_for(player, &position[index], budget, &mut |parts, effect| {
        if moves.len() == limit {
            return Err(Stop::ENOUGH);
        }
        let played = Move::with_effect(index, parts, effect);
        meter.spend(16)?;
        bytes += played.bytes();
        budget.fit(bytes, "the list of moves")?;
        moves.push(played);
        Ok(())
    }))?;
    Ok(moves)
}
