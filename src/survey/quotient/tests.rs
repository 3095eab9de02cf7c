//! Quotients against published ones, canonical forms and brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::Quotient;
use crate::engine::misere::quotient::QuotientSearch;
use crate::engine::ruleset::Moves;
use crate::engine::searcher::{Memory, Searcher};
use crate::engine::searches::{ByMoves, Searches};
use crate::testing::{BruteForce, config};
use crate::{Budget, Component, Convention, ErrorKind, Live, Number, Outcome, Rule, Settings, Solver};

/// A budget with no time would get the usual ten seconds.
fn unhurried() -> Budget {
    Budget::default().with_time(Duration::MAX)
}

fn misere(game: &str) -> Solver {
    let settings = Settings::default().with_convention(Convention::Misere).with_budget(unhurried());
    Solver::open(game, &settings).unwrap()
}

fn with_checks(game: &str, checks: u64) -> Solver {
    let mut solver = misere(game);
    solver.set_budget(unhurried().with_checks(checks));
    solver
}

fn code() -> impl Strategy<Value = String> {
    prop_oneof!["0\\.[0-7]{2,3}", "4\\.[0-7]{1,2}", "0\\.[0-3]{4}", "0\\.[0-9a-f]{2}", "0\\.[0-7]\\[[0-7]0\\]"]
        .prop_map(String::from)
}

fn wild_game() -> impl Strategy<Value = String> {
    let named = ["kayles", "0.123", "0.15", "0.34", "0.07", "0.152", "0.75", "grundys-game", "0.3102", "0.1[02]"];
    proptest::sample::select(named.to_vec()).prop_map(String::from)
}

fn by_canonical_forms(rules: &dyn Moves, memory: &mut Memory<Component>, sum: &[Component]) -> u64 {
    let mut searcher = Searcher { game: &ByMoves(rules), memory };
    Searches::acyclic_value(&mut searcher, sum, Convention::Misere, &Budget::default()).unwrap().unwrap()
}

type Word = BTreeMap<char, i32>;

fn multiply(word: &mut Word, by: &str, sign: i32) {
    for (at, letter) in by.char_indices().filter(|(_, letter)| letter.is_alphabetic()) {
        let digits = by[at + 1..].strip_prefix('^').and_then(|rest| rest.split(char::is_alphabetic).next());
        *word.entry(letter).or_default() += sign * digits.map_or(1, |digits| digits.parse().unwrap());
    }
    word.retain(|_, exponent| *exponent != 0);
}

/// The product of some words as a reader would find it, from the relations alone.
fn product<'a>(quotient: &Quotient, words: impl IntoIterator<Item = &'a str>) -> Word {
    let mut word = Word::new();
    words.into_iter().for_each(|factor| multiply(&mut word, factor, 1));
    let rewritten = |word: &Word, (left, right): &(String, String)| {
        let mut word = word.clone();
        multiply(&mut word, left, -1);
        let divides = word.values().all(|&exponent| exponent > 0);
        multiply(&mut word, right, 1);
        divides.then_some(word)
    };
    while let Some(next) = quotient.relations().iter().find_map(|relation| rewritten(&word, relation)) {
        word = next;
    }
    word
}

fn is_lost(quotient: &Quotient, heaps: &[u64]) -> bool {
    let word = product(quotient, heaps.iter().map(|&heap| quotient.element(heap).unwrap()));
    quotient.losing().iter().any(|losing| product(quotient, [losing.as_str()]) == word)
}

/// The figures are Plambeck and Siegel's, as MisereSolver computes them.
#[test]
fn published_quotients() {
    for (game, order, losing, period) in [("kayles", 40, 9, (71, 12)), ("0.123", 20, 5, (5, 5))] {
        let quotient = Quotient::new(&mut misere(game)).unwrap();
        let found = quotient.period().map(|period| (period.preperiod(), period.length()));
        assert_eq!((quotient.order(), quotient.losing().len(), found), (order, losing, Some(period)));
    }
    for (to, order, losing) in [(14, 24, 5), (25, 144, 23), (33, 638, 109)] {
        let quotient = Quotient::up_to(&mut misere("0.07"), to).unwrap();
        assert_eq!((quotient.order(), quotient.losing().len()), (order, losing));
        assert!(quotient.period().is_none() && quotient.obstacle().is_none() && quotient.element(to + 1).is_none());
    }
}

#[test]
fn the_relations_leave_one_word_for_each_element() {
    for (game, to) in [("kayles", 30), ("0.07", 25), ("nim", 8)] {
        let quotient = Quotient::up_to(&mut misere(game), to).unwrap();
        let (mut words, mut waiting) = (BTreeSet::from([Word::new()]), vec![Vec::new()]);
        while let Some(factors) = waiting.pop() {
            for (generator, _) in quotient.generators() {
                let factors = [&factors[..], &[generator.as_str()]].concat();
                waiting.extend(words.insert(product(&quotient, factors.iter().copied())).then_some(factors));
            }
            assert!(words.len() <= quotient.order());
        }
        assert_eq!(words.len(), quotient.order());
    }
}

#[test]
fn a_complete_quotient_stays_as_it_is_far_past_its_proof() {
    let octal = (1..0o100).flat_map(|digits| [format!("0.{digits:02o}"), format!("0.1{digits:02o}")]);
    let others = ["0.1[02]", "0.[12]", "4.[04]", "0.b", "0.c", "sub:2..5", "sub:pow2", "sub:2,5,7", "0.04", "0.004"];
    let mut complete = 0;
    for game in octal.chain(others.map(String::from)) {
        let quotient = Quotient::new(&mut with_checks(&game, 400)).unwrap();
        let Some(period) = quotient.period() else { continue };
        let (solver, mut search) = (misere(&game), QuotientSearch::new());
        let to = 4 * (period.preperiod() + period.length()) + 20;
        (0..to).for_each(|_| search.step(&*solver.rules, &Budget::default()).unwrap());
        let (heaps, name) = (&search.found().heaps, |heap| quotient.element(heap).unwrap());
        let pairs: BTreeSet<(u64, &str)> = heaps.iter().zip((0..).map(name)).collect();
        assert_eq!(search.found().monoid.order(), quotient.order(), "{game}");
        assert_eq!(pairs.len(), heaps.iter().collect::<BTreeSet<_>>().len(), "{game}");
        assert_eq!(pairs.len(), quotient.heaps().collect::<BTreeSet<_>>().len(), "{game}");
        complete += 1;
    }
    assert!(complete > 60, "{complete}");
}

#[test]
fn a_search_that_ends_early_keeps_what_it_has() {
    let officers = Quotient::new(&mut misere("officers")).unwrap();
    assert!(officers.obstacle().unwrap().to_string().contains("at pile 17: the quotient seems infinite"));
    assert_eq!((officers.heaps().len(), officers.period()), (17, None));
    assert!(Quotient::new(&mut misere("nim")).unwrap().obstacle().unwrap().to_string().contains("is infinite"));

    let hurried = Quotient::up_to(&mut with_checks("0.07", 150), 33).unwrap();
    assert_eq!(hurried.obstacle().unwrap().kind(), ErrorKind::Time);
    let again = Quotient::up_to(&mut misere("0.07"), hurried.heaps().len() as u64 - 1).unwrap();
    assert_eq!(hurried.relations(), again.relations());
    let mut cramped = misere("0.07");
    cramped.set_budget(unhurried().with_megabytes(1));
    assert_eq!(Quotient::up_to(&mut cramped, 33).unwrap().obstacle().unwrap().kind(), ErrorKind::Memory);
}

#[test]
fn a_rule_file_answers_as_its_code_does() {
    let text =
        "def moves(n):\n    return [split(a, n - hit - a) for hit in (1, 2) for a in range((n - hit) // 2 + 1)]\n";
    let settings = Settings::default().with_convention(Convention::Misere);
    let (mut written, mut code) =
        (Solver::from_rule(&Rule::new("kayles.py", text), &settings).unwrap(), misere("kayles"));
    for heaps in [[30_u64, 31, 32], [20, 15, 9], [150, 150, 1], [99, 4, 60]] {
        let [own, expected] = [&mut written, &mut code].map(|solver| {
            let position = solver.position(heaps).unwrap();
            let verdict = solver.solve_all(&position, usize::MAX).unwrap();
            (verdict.outcome(), verdict.value().cloned(), verdict.moves().len())
        });
        assert_eq!(own, expected, "{heaps:?}");
    }
}

#[test]
fn only_games_on_shrinking_piles_have_one() {
    let of_rule = |moves| Solver::from_rule(&Rule::from_moves(moves).unwrap(), &Settings::default()).unwrap();
    for mut solver in
        [misere("wythoff"), misere("fibonacci"), misere("coins:ruler"), of_rule("[n + 1] if n < 5 else []")]
    {
        assert_eq!(Quotient::new(&mut solver).unwrap_err().kind(), ErrorKind::Input, "{}", solver.name());
    }
    let mut kayles = of_rule("[split(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]");
    let quotient = Quotient::up_to(&mut kayles, 200).unwrap();
    assert_eq!((quotient.order(), quotient.period()), (40, None));
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn sums_agree_with_brute_force(game in code(), sums in vec(vec(0..9_u64, 0..4), 12)) {
        let quotient = Quotient::up_to(&mut with_checks(&game, 60), 9).unwrap();
        let (solver, mut brute) = (misere(&game), BruteForce::default());
        for mut heaps in sums {
            heaps.retain(|&heap| quotient.element(heap).is_some());
            let value = brute.value(&solver, &heaps.iter().copied().map(Component::heap).collect::<Vec<_>>());
            prop_assert_eq!(is_lost(&quotient, &heaps), value == 0, "{:?}", heaps);
        }
    }

    #[test]
    fn answers_agree_with_canonical_forms(game in wild_game(), heaps in vec(7..12_u64, 3)) {
        let (mut solver, mut memory) = (misere(&game), Memory::default());
        let position = solver.position(heaps).unwrap();
        let mut winning = solver.moves(&position, usize::MAX).unwrap();
        winning.retain(|played| by_canonical_forms(&*solver.rules, &mut memory, position.after(played).components()) == 0);
        let value = by_canonical_forms(&*solver.rules, &mut memory, position.components());
        let verdict = solver.solve_all(&position, usize::MAX).unwrap();
        prop_assert_eq!((verdict.value(), verdict.moves()), (Some(&value.into()), &winning[..]));
        prop_assert_eq!(solver.outcome(&position).unwrap(), Outcome::win_if(value != 0));
        prop_assert!(!solver.explain(&position, &verdict).unwrap().is_empty());
        prop_assert_eq!(Live::new(solver, &position).unwrap().count_winning_moves(..).unwrap(), winning.len() as u64);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn moves_past_the_period_are_those_to_a_loss(
        game in proptest::sample::select(vec!["kayles", "0.123", "0.15", "0.34", "0.1[02]"]),
        large in 200..2000_u64,
        small in vec(0..40_u64, 0..3),
    ) {
        let (mut solver, budget) = (misere(game), Budget::default());
        let (quotient, position) = (Quotient::new(&mut solver).unwrap(), [&[large], &small[..]].concat());
        let sum = solver.position(position.iter().copied()).unwrap();
        let verdict = solver.solve_all(&sum, usize::MAX).unwrap();
        prop_assert_eq!(verdict.outcome() == Outcome::Loss, is_lost(&quotient, &position));
        let mut winning = solver.moves(&sum, usize::MAX).unwrap();
        winning.retain(|played| solver.outcome(&sum.after(played)).unwrap() == Outcome::Loss);
        prop_assert_eq!(verdict.moves(), &winning[..]);
        prop_assert_eq!(winning.is_empty(), verdict.outcome() == Outcome::Loss);
        let count = solver.rules.count_winning_moves(sum.components(), Convention::Misere, &budget).unwrap();
        prop_assert_eq!(count, Some(Number::from(winning.len() as u64)));

        let mut tally = solver.rules.tally(Convention::Misere).unwrap();
        position.iter().chain(&[7]).for_each(|&heap| tally.insert(0, heap));
        tally.remove(0, 7);
        prop_assert_eq!(Outcome::win_if(tally.wins()), verdict.outcome());
    }
}
