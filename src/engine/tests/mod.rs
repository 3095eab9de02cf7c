mod minimax;
mod misere;

use std::collections::{BTreeSet, HashMap};

use proptest::collection::vec;
use proptest::prelude::*;

use super::Search;
use crate::testing::config;
use crate::{Arity, Budget, Component, ErrorKind, Flow, Game, Nimber, NumberedGame, Outcome, Settings, Sink, Solver};

/// A game given by a function from a state to its moves. A state's index is the state times `spread`.
pub(crate) struct Listed<F> {
    pub(crate) moves: F,
    pub(crate) spread: Option<usize>,
}

impl<F: Fn(usize) -> Vec<Vec<usize>>> Game for Listed<F> {
    type State = usize;

    fn moves(&self, &state: &usize, sink: &mut impl Sink<usize>) -> Flow {
        (self.moves)(state).iter().try_for_each(|parts| sink.split(parts))
    }

    fn index(&self, state: &usize) -> Option<usize> {
        self.spread?.checked_mul(*state)
    }
}

impl<F: Fn(usize) -> Vec<Vec<usize>>> NumberedGame for Listed<F> {
    fn arity(&self) -> Arity {
        Arity::Fixed(1)
    }

    fn state(&self, numbers: &[u64]) -> Option<usize> {
        numbers[0].try_into().ok()
    }

    fn numbers(&self, &state: &usize) -> Vec<u64> {
        vec![state as u64]
    }
}

fn search(spread: Option<usize>, moves: impl Fn(usize) -> Vec<Vec<usize>>) -> Search<impl Game<State = usize>> {
    Search::new(Listed { moves, spread })
}

/// The moves of each state, which leave up to three lower ones, and the values that follow from the definition.
pub(crate) fn acyclic_game() -> impl Strategy<Value = (Vec<Vec<Vec<usize>>>, Vec<u64>)> {
    vec(vec(prop_oneof![4 => vec(0..999_usize, 1), 1 => vec(0..999_usize, 0..4)], 0..12), 40).prop_map(|mut game| {
        game[0].clear();
        let mut values = Vec::new();
        for (state, moves) in game.iter_mut().enumerate() {
            moves.iter_mut().flatten().for_each(|part| *part %= state);
            let total = |parts: &Vec<usize>| parts.iter().fold(0, |total, &part| total ^ values[part]);
            let reached: BTreeSet<u64> = moves.iter().map(total).collect();
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        (game, values)
    })
}

/// States 0 to 2 are Nim piles. States 3 to 7 move anywhere, and their splits leave two of the piles.
fn loopy_game() -> impl Strategy<Value = Vec<Vec<Vec<usize>>>> {
    let moves = prop_oneof![6 => vec(0..8_usize, 1), 1 => vec(0..3_usize, 2)];
    let piles = [vec![], vec![vec![0]], vec![vec![0], vec![1]]];
    vec(proptest::collection::btree_set(moves, 0..4), 5)
        .prop_map(move |rows| piles.iter().cloned().chain(rows.into_iter().map(Vec::from_iter)).collect())
}

/// Who wins each sum that `start` leads to, by repeating the definition until nothing changes. Draws are absent.
fn iterate(game: &[Vec<Vec<usize>>], start: &[usize]) -> impl Fn(&[usize]) -> Outcome + use<> {
    let sorted = |sum: &[usize]| {
        let mut sum = sum.to_vec();
        sum.sort_unstable();
        sum
    };
    let (mut graph, mut stack) = (HashMap::new(), vec![sorted(start)]);
    while let Some(sum) = stack.pop() {
        graph.entry(sum).or_insert_with_key(|sum: &Vec<usize>| {
            let after =
                |at: usize| game[sum[at]].iter().map(move |to| sorted(&[&sum[..at], to, &sum[at + 1..]].concat()));
            let next: Vec<_> = (0..sum.len()).flat_map(after).collect();
            stack.extend(next.iter().cloned());
            next
        });
    }
    let mut wins = HashMap::new();
    loop {
        let before = wins.len();
        for (sum, next) in &graph {
            let winning = next.iter().any(|to| wins.get(to) == Some(&false));
            if winning || next.iter().all(|to| wins.contains_key(to)) {
                wins.insert(sum.clone(), winning);
            }
        }
        if wins.len() == before {
            return move |sum| wins.get(&sorted(sum)).map_or(Outcome::Draw, |&wins| Outcome::win_if(wins));
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn values_and_outcomes_follow_the_mex_rule(
        (game, values) in acyclic_game(),
        spread in prop_oneof![Just(None), Just(Some(1)), Just(Some(1 << 40))],
        questions in vec((0..40_usize, 0..40_usize, 0..3), 12),
    ) {
        let (mut search, budget) = (search(spread, |state| game[state].clone()), Budget::default());
        for (a, b, kind) in questions {
            match kind {
                0 => prop_assert_eq!(search.value(&a, &budget)?, Some(Nimber::new(values[a]))),
                1 => prop_assert_eq!(search.outcome(&[a], &budget)?, Outcome::win_if(values[a] != 0)),
                _ => prop_assert_eq!(search.outcome(&[a, b], &budget)?, Outcome::win_if(values[a] != values[b])),
            }
        }
    }

    #[test]
    fn cycles_agree_with_iteration(game in loopy_game(), sums in vec(vec(0..8_usize, 1..3), 6)) {
        let (mut search, budget) = (search(Some(1), |state| game[state].clone()), Budget::default());
        let own = game.clone();
        let listed = Listed { moves: move |state: usize| own[state].clone(), spread: None };
        let mut solver = Solver::from_game("listed", listed, &Settings::default())?;
        for sum in sums {
            let outcome = iterate(&game, &sum);
            prop_assert_eq!(search.outcome(&sum, &budget)?, outcome(&sum));
            let after = |index: usize, to: &[usize]| outcome(&[&sum[..index], to, &sum[index + 1..]].concat());
            let heap = |&state: &usize| Component::heap(state as u64);
            let moves = |wanted: Outcome| -> Vec<_> {
                let all = (0..sum.len()).flat_map(|index| game[sum[index]].iter().map(move |to| (index, to)));
                let kept = all.filter(|&(index, to)| after(index, to) == wanted);
                kept.map(|(index, to)| crate::Move::new(index, &to.iter().map(heap).collect::<Vec<_>>())).collect()
            };
            let position = solver.position(sum.iter().map(|&state| state as u64))?;
            let (one, all) = (solver.solve(&position)?.finding, solver.solve_all(&position, 99)?.finding);
            prop_assert_eq!((one.outcome, all.outcome), (outcome(&sum), outcome(&sum)));
            prop_assert_eq!(&all.moves, &moves(Outcome::Loss));
            prop_assert_eq!(one.moves.first().is_some_and(|played| all.moves.contains(played)), !all.moves.is_empty());
            prop_assert_eq!(&solver.ask(position.components(), 0, true)?.finding.value, &all.value);
            if one.outcome == Outcome::Draw {
                prop_assert!(moves(Outcome::Draw).contains(&one.resistance.unwrap()));
            }
        }
    }
}

#[test]
fn play_may_be_a_million_moves_deep() {
    for spread in [None, Some(1), Some(3)] {
        let mut search = search(spread, |state| Vec::from_iter(state.checked_sub(1).map(|less| vec![less])));
        assert_eq!(search.value(&1_000_001, &Budget::default()).unwrap(), Some(Nimber::new(1)));
    }
}

#[test]
fn large_values_need_no_quadratic_stack() {
    let mut search = search(Some(1), |state| (0..state).map(|less| vec![less]).collect());
    assert_eq!(search.value(&1000, &Budget::default().with_megabytes(1)).unwrap(), Some(Nimber::new(1000)));
}

#[test]
fn a_lone_outcome_stops_at_the_first_winning_move() {
    let mut search = search(None, |state| if state == 0 { vec![] } else { vec![vec![], vec![state + 1]] });
    assert_eq!(search.outcome(&[1], &Budget::default().with_megabytes(1)).unwrap(), Outcome::Win);
}

#[test]
fn play_without_end_stops_at_the_budget_and_leaves_the_search_usable() {
    let mut search = search(Some(1), |state| if state == 0 { vec![] } else { vec![vec![state + 1]] });
    let budget = Budget::default().with_megabytes(8);
    for _ in 0..2 {
        let error = search.value(&1, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Memory);
        assert!(error.to_string().contains("without an end"), "{error}");
    }
    assert_eq!(search.value(&0, &budget).unwrap(), Some(Nimber::ZERO));
}
