use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::{BruteForce, config};
use crate::{Convention, Outcome, Settings, Solver};

fn judged(solver: &mut Solver, format: Format, numbers: &[u64]) -> String {
    let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
    let mut output = Vec::new();
    Judge::new(format).with_words(Words::new("N", "P")).run(solver, input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().replace('\n', "")
}

fn searched(solver: &mut Solver, positions: &[Vec<u64>]) -> String {
    let mut brute_force = BruteForce::default();
    let letter = |numbers: &Vec<u64>| {
        let position = solver.position(numbers.iter().copied()).unwrap();
        Outcome::win_if(brute_force.value(solver, position.components()) != 0).letter()
    };
    positions.iter().map(letter).collect()
}

/// One game for each way of scoring.
const GAMES: &[&str] = &["nim", "sub:1,3,9", "sub:2..3", "sub:2,4,7", "sub:squares", "kayles", "wythoff", "staircase"];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_format_agrees_with_search(
        game in proptest::sample::select(GAMES),
        misere: bool,
        pairs in vec([0..5_u64, 0..5], 2..6),
        updates in vec((1..=4_u64, 0..5_u64), 0..8),
    ) {
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let solver = &mut Solver::open(game, &Settings::default().with_convention(convention)).unwrap();
        let (count, flat) = (pairs.len() as u64, pairs.concat());
        let counted: Vec<u64> = pairs.iter().flat_map(|&[a, b]| [2, a, b]).collect();
        let expected = searched(solver, &pairs.iter().map(|pair| pair.to_vec()).collect::<Vec<_>>());
        prop_assert_eq!(&judged(solver, Format::Pairs, &flat), &expected);
        prop_assert_eq!(&judged(solver, Format::Cases, &[&[count], &counted[..]].concat()), &expected);
        prop_assert_eq!(&judged(solver, Format::UntilZero, &counted), &expected);
        prop_assert_eq!(judged(solver, Format::Single, &counted[..3]), &expected[..1]);
        if let Ok(width) = Format::Each.width(game, solver.arity()) {
            let each: Vec<Vec<u64>> = flat.chunks(width).map(<[u64]>::to_vec).collect();
            let input = [&[each.len() as u64], &flat[..]].concat();
            prop_assert_eq!(judged(solver, Format::Each, &input), searched(solver, &each));
        }

        let (mut piles, mut positions) = (flat[..4].to_vec(), Vec::new());
        let mut input = [&[4, updates.len() as u64], &piles[..]].concat();
        for (pile, size) in updates {
            piles[pile as usize - 1] = size;
            positions.push(piles.clone());
            input.extend([pile, size]);
        }
        prop_assert_eq!(judged(solver, Format::Updates, &input), searched(solver, &positions));
    }
}
