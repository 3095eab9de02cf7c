use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::engine::facts::Facts;
use crate::engine::misere::Genus;
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::testing::{BruteForce, config};
use crate::theory::{Budget, Component, Convention, ErrorKind, Flow, Move, Number, Outcome, Result};
use crate::{Settings, Solver};

/// A game on heaps, given by a function from a heap to its moves.
struct Listed<F>(F);

impl<F: Fn(u64) -> Vec<Vec<u64>> + Send + 'static> Moves for Listed<F> {
    fn facts(&self) -> Facts {
        Facts::PILE
    }

    fn moves(&self, from: &Component, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let moves = self.0(from.numbers()[0].to_u64().unwrap());
        moves.iter().try_for_each(|parts| sink(&parts.iter().copied().map(Component::heap).collect::<Vec<_>>()))
    }
}

impl<F: Fn(u64) -> Vec<Vec<u64>> + Send + 'static> Theory for Listed<F> {
    fn value(&mut self, _: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(None)
    }
}

impl<F: Fn(u64) -> Vec<Vec<u64>> + Send + 'static> Wording for Listed<F> {}

fn solver(moves: impl Fn(u64) -> Vec<Vec<u64>> + Clone + Send + Sync + 'static) -> Solver {
    let settings = Settings::default().with_convention(Convention::Misere);
    Solver::assemble("listed", None, &settings, move |_| Ok(Box::new(Listed(moves.clone())))).unwrap()
}

fn kayles(heap: u64) -> Vec<Vec<u64>> {
    let rests = [1, 2].into_iter().filter_map(|take| heap.checked_sub(take));
    rests.flat_map(|rest| (0..=rest / 2).map(move |left| vec![left, rest - left])).collect()
}

fn genus(solver: &mut Solver, heap: u64) -> Genus {
    solver.rules.genus(&Component::heap(heap), &Budget::default()).unwrap().unwrap()
}

/// Heaps 1 to 7, each move of which leaves one smaller heap, or two that add up to less.
fn random_game() -> impl Strategy<Value = Vec<Vec<Vec<u64>>>> {
    vec(vec((0..99_u64, 0..99_u64, 0..4), 0..5), 7).prop_map(|rows| {
        let rows = rows.iter().zip(1..).map(|(row, heap)| {
            let parts = |&(a, b, kind)| if kind == 0 { vec![a % heap, b % (heap - a % heap)] } else { vec![a % heap] };
            row.iter().map(parts).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
        });
        std::iter::once(Vec::new()).chain(rows).collect()
    })
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn sums_agree_with_brute_force(game in random_game(), sums in vec(vec(0..8_u64, 0..4), 3)) {
        let (mut solver, mut brute) = (solver(move |heap| game[heap as usize].clone()), BruteForce::default());
        for heaps in sums {
            let position = solver.sum_of(heaps.into_iter().map(Component::heap).collect());
            brute.check(&mut solver, &position);
        }
    }

    #[test]
    fn the_genus_lists_the_values_beside_piles_of_two(game in random_game()) {
        // Heaps 8 and 9 are Nim piles of 1 and 2.
        let game = [game, vec![vec![vec![0]], vec![vec![0], vec![8]]]].concat();
        let (mut solver, mut brute) = (solver(move |heap| game[heap as usize].clone()), BruteForce::default());
        let text = genus(&mut solver, 7).to_string();
        let mut exponents: Vec<u64> = text.split_once('^').unwrap().1.bytes().map(|digit| (digit - b'0').into()).collect();
        let mut sum = vec![Component::heap(7)];
        for piles in 0..7 {
            exponents.push(exponents[exponents.len() - 2]);
            prop_assert_eq!(exponents[piles], brute.value(&solver, &sum));
            sum.push(Component::heap(9));
        }
    }

    #[test]
    fn sums_with_cycles_agree_with_iteration(game in vec(vec(0..5_u64, 0..3), 5), a in 0..5_u64, b in 0..5_u64) {
        let next = |(a, b): (u64, u64)| {
            game[a as usize].iter().map(move |&to| (to, b)).chain(game[b as usize].iter().map(move |&to| (a, to)))
        };
        let mut wins = HashMap::new();
        for pair in (0..25 * 25).map(|step| (step / 5 % 5, step % 5)) {
            if next(pair).next().is_none() || next(pair).any(|to| wins.get(&to) == Some(&false)) {
                wins.insert(pair, true);
            } else if next(pair).all(|to| wins.contains_key(&to)) {
                wins.insert(pair, false);
            }
        }
        let moves = game.clone();
        let mut solver = solver(move |heap| moves[heap as usize].iter().map(|&to| vec![to]).collect());
        let position = solver.position([a, b]).unwrap();
        let verdict = solver.solve_all(&position, 99).unwrap();
        prop_assert_eq!(verdict.outcome(), wins.get(&(a, b)).map_or(Outcome::Draw, |&wins| Outcome::win_if(wins)));
        prop_assert_eq!(verdict.moves().len(), next((a, b)).filter(|to| wins.get(to) == Some(&false)).count());
    }
}

#[test]
fn kayles_has_the_genera_of_winning_ways() {
    let mut solver = solver(kayles);
    let genera: Vec<Genus> = (0..12).map(|heap| genus(&mut solver, heap)).collect();
    let texts: Vec<String> = genera.iter().map(Genus::to_string).collect();
    assert_eq!(texts.join(" "), "0^120 1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046 2^20 6^46");
    assert_eq!(genera.iter().position(|genus| !genus.is_hereditarily_tame()), Some(5));
}

#[test]
fn kayles_is_wild_only_where_a_wild_option_cannot_be_answered() {
    let mut solver = solver(kayles);
    let genera: Vec<Genus> = (0..16).map(|heap| genus(&mut solver, heap)).collect();
    let heaps = |test: fn(&Genus) -> bool| (0..16).filter(|&heap| test(&genera[heap])).collect::<Vec<_>>();
    assert_eq!(heaps(Genus::is_wild), [5, 9, 11, 12, 15]);
    assert_eq!(heaps(|genus| !genus.is_wild() && !genus.is_hereditarily_tame()), [7, 10, 13, 14]);
}

#[test]
fn wild_sums_of_kayles_agree_with_brute_force() {
    let (mut solver, mut brute) = (solver(kayles), BruteForce::default());
    for heaps in [&[1, 5][..], &[5, 5], &[4, 5, 6], &[9, 7], &[14]] {
        let position = solver.position(heaps.iter().copied()).unwrap();
        brute.check(&mut solver, &position);
    }
}

#[test]
fn long_chains_and_many_tame_piles_are_cheap() {
    let mut solver = solver(|heap| (1..=heap.min(3)).map(|take| vec![heap - take]).collect());
    let position = solver.position([200_001]).unwrap();
    assert_eq!(solver.outcome(&position).unwrap(), Outcome::Loss);
    solver.set_budget(Budget::default().with_megabytes(40));
    let position = solver.position((0..50_000).map(|index| index % 2 * 1001).chain([7])).unwrap();
    assert_eq!(solver.solve(&position).unwrap().moves(), [Move::new(1, &[Component::heap(998)])]);
}

#[test]
fn play_without_end_stops_at_the_budget() {
    let mut solver = solver(|heap| vec![vec![heap + 1]]);
    solver.set_budget(Budget::default().with_megabytes(2));
    let position = solver.position([0]).unwrap();
    assert_eq!(solver.solve(&position).unwrap_err().kind(), ErrorKind::Memory);
}
