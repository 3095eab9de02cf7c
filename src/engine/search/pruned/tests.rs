use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::engine::Search;
use crate::engine::tests::{Listed, acyclic_game};
use crate::testing::config;
use crate::theory::ErrorKind;

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn answers_follow_the_mex_rule(
        (game, values) in acyclic_game(),
        spread in prop_oneof![Just(None), Just(Some(1))],
        questions in vec((0..40_usize, 0..40_usize, proptest::option::of(0..6_u64)), 8),
    ) {
        let mut search = PrunedSearch::new(Listed { moves: |state: usize| game[state].clone(), spread });
        let budget = Budget::default().with_threads(1);
        for (a, b, guess) in questions {
            if let Some(guess) = guess {
                let (expected, guess) = (values[a] ^ values[b] == guess, Nimber::new(guess));
                prop_assert_ne!(search.recall(&[a, b], guess), Some(!expected));
                prop_assert_eq!(search.has_value(&[a, b], guess, &budget)?, expected);
            } else {
                prop_assert_eq!(search.value(&a, &budget)?, Nimber::new(values[a]));
            }
        }
    }
}

/// Clear one, two or three bits in a row: a sum of rows that the search cannot see through.
fn pins(state: usize) -> Vec<Vec<usize>> {
    let masks = (0..20).flat_map(|shift| [1 << shift, 3 << shift, 7 << shift]);
    masks.filter(|mask| state & mask == *mask).map(|mask| vec![state ^ mask]).collect()
}

#[test]
fn threads_and_a_table_that_is_too_small_change_no_answer() {
    let mut plain = Search::new(Listed { moves: pins, spread: Some(1) });
    for (threads, bytes, spread) in [(1, 70_000, None), (3, 70_000, None), (4, 1 << 24, Some(1))] {
        let budget = Budget::default().with_threads(threads).with_bytes(bytes);
        let mut search = PrunedSearch::new(Listed { moves: pins, spread });
        for state in [0xFFF, 0x3BDF, 0x1FFF, 0x77F7] {
            assert_eq!(Some(search.value(&state, &budget).unwrap()), plain.value(&state, &Budget::default()).unwrap());
        }
    }
}

#[test]
fn values_may_be_large() {
    let nim = |state: usize| (0..state).rev().map(|less| vec![less]).collect();
    let (mut search, budget) = (PrunedSearch::new(Listed { moves: nim, spread: Some(1) }), Budget::default());
    assert!(search.has_value(&[70, 33], Nimber::new(70 ^ 33), &budget).unwrap());
    assert_eq!(search.value(&600, &budget).unwrap(), Nimber::new(600));
}

#[test]
fn a_cycle_stops_at_the_budget() {
    let mut search = PrunedSearch::new(Listed { moves: |state: usize| vec![vec![state ^ 1]], spread: None });
    assert_eq!(search.value(&0, &Budget::default().with_megabytes(1)).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn packed_entries_survive_growth_and_never_pass_for_each_other() {
    use super::packed::{Packed, key};
    let mut table = Packed::default();
    let value = |index: usize| Knowledge::exact(index as u64 % 500);
    table.grow();
    (0..200_000).for_each(|index| table.put(key(index), value(index), 1));
    let kept = |table: &Packed| {
        let known = (0..400_000).map(|index| (index, table.get(key(index))));
        let known: Vec<_> = known.filter(|(_, known)| *known != Knowledge::default()).collect();
        assert!(known.iter().all(|&(index, known)| index < 200_000 && known == value(index)));
        known.len()
    };
    let before = kept(&table);
    assert!(before > 64_000 && table.vacancies() == 0);
    (0..3).for_each(|_| table.grow());
    assert!(kept(&table) == before && table.vacancies() > 0);
}
