use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::Settings;
use crate::testing::config;

const GAMES: &[&str] = &["nim", "sub:1,3,4"];

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn edits_and_ranges_agree_with_solving_afresh(
        game in proptest::sample::select(GAMES),
        misere: bool,
        top in prop_oneof![Just(2_u64), Just(3), Just(40)],
        start in prop_oneof![vec(any::<u64>(), 0..4), vec(any::<u64>(), 120..135), vec(any::<u64>(), 500..520)],
        script in vec((0..7, any::<usize>(), any::<usize>(), any::<u64>()), 1..80),
    ) {
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let open = || Solver::open(game, &Settings::default().with_convention(convention)).unwrap();
        let mut afresh = open();
        let mut piles: Vec<u64> = start.iter().map(|size| size % top).collect();
        let mut live = Live::new(open(), &afresh.position(piles.clone()).unwrap()).unwrap();
        let mut history = Vec::new();
        for (verb, a, b, size) in script {
            let (index, size) = (a % piles.len().max(1), size % top);
            match verb {
                0 | 1 => {
                    history.push(piles.clone());
                    piles.push(size);
                    live.push([size]).unwrap();
                }
                2 => prop_assert_eq!(live.undo().is_ok(), history.pop().map(|old| piles = old).is_some()),
                _ if piles.is_empty() => prop_assert!(live.pop().is_err() && live.set(0, [1]).is_err()),
                3 => {
                    history.push(piles.clone());
                    piles.pop();
                    live.pop().unwrap();
                }
                4 if size > piles[index] => prop_assert!(live.take(index, size).is_err()),
                4 => {
                    history.push(piles.clone());
                    piles[index] -= size;
                    live.take(index, size).unwrap();
                }
                _ => {
                    history.push(piles.clone());
                    piles[index] = size;
                    live.set(index, [size]).unwrap();
                }
            }
            let whole = afresh.position(piles.clone()).unwrap();
            prop_assert_eq!(live.outcome().unwrap(), afresh.outcome(&whole).unwrap());
            if b % 3 == 0 {
                continue;
            }
            let first = index.min(piles.len());
            let range = first..first + b % (piles.len() - first + 1);
            let part = afresh.position(piles[range.clone()].to_vec()).unwrap();
            let mut expected = afresh.solve(&part).unwrap();
            expected.finding.moves.iter_mut().for_each(|played| played.component += first);
            expected.finding.component_values = None;
            prop_assert_eq!(live.solve(range.clone()).unwrap(), expected);
            let count = afresh.solve_all(&part, usize::MAX).unwrap().moves().len();
            prop_assert_eq!(live.count_winning_moves(range).unwrap(), count as u64);
        }
    }
}

#[test]
fn values_beyond_64_bits_stay_exact() {
    let mut nim = Solver::new("nim").unwrap();
    let position = nim.parse("18446744073709551616 1 3").unwrap();
    let mut live = Live::new(nim, &position).unwrap();
    assert_eq!(live.solve(..).unwrap().value().unwrap().to_string(), "18446744073709551618");
    assert_eq!(*live.solve(1..).unwrap().value().unwrap(), 2);
    live.take(0, u64::MAX - 1).unwrap();
    assert_eq!(live.outcome().unwrap(), Outcome::Loss);
}
